#include "cli/help.h"

#include <string.h>

enum { TERM_WIDTH = 27 };

static void add_entry(Buffer *text, const char *term, const char *meaning)
{
    if (strlen(term) > TERM_WIDTH) {
        buffer_format(text, "  %s\n", term);
        term = "";
    }
    buffer_format(text, "  %-*s  %s\n", TERM_WIDTH, term, meaning);
}

static void add_options(Buffer *text, OptionSet options)
{
    buffer_add(text, "\nOptions:\n");
    for (int option = 0; option < OPTION_COUNT; option++) {
        if (!(options & OPTION_BIT(option)))
            continue;
        const OptionInfo *info = option_info((Option)option);
        Buffer term = {.arena = text->arena};
        if (info->short_name)
            buffer_format(&term, "%s, ", info->short_name);
        buffer_add(&term, info->name);
        if (info->value)
            buffer_format(&term, " %s", info->value);
        add_entry(text, term.bytes, info->help);
    }
}

static void add_examples(Buffer *text, const char *lines)
{
    buffer_add(text, "\nExamples:\n");
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        buffer_format(text, "  %.*s\n", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

Str help_overview(Arena *arena, const Command *const *commands, int count)
{
    Buffer text = {.arena = arena};
    buffer_add(&text,
               "Usage: pygml COMMAND [OPTIONS] PATH...\n"
               "\n"
               "pygml compiles Python to GameMaker Language. `pygml FILE.py...` is short for\n"
               "`pygml build FILE.py...`, and `pygml COMMAND --help` describes a command.\n"
               "\n"
               "Commands:\n");
    for (int i = 0; i < count; i++) {
        const Command *command = commands[i];
        add_entry(&text, text_format(arena, "%s %s", command->name, command->operands),
                  command->summary);
    }
    add_options(&text, COMMON_OPTIONS);
    add_examples(&text, "pygml vectors.py                  # print GML for Studio 1.4\n"
                        "pygml vectors.py --target modern  # and for today's GameMaker\n"
                        "pygml run game.py                 # compile it and run the GML\n"
                        "pygml build MyGame/MyGame.yyp     # compile python/ into the project\n");
    buffer_add(&text, "\nExit status:\n"
                      "  0  Success\n"
                      "  1  The input was refused, or a file could not be read or written\n"
                      "  2  Wrong usage\n"
                      "  3  The program raised an exception\n"
                      "  4  The GML is invalid, or pygml itself failed\n");
    return buffer_str(&text);
}

Str help_for_command(Arena *arena, const Command *command)
{
    Buffer text = {.arena = arena};
    buffer_format(&text, "Usage: pygml %s [OPTIONS]%s%s\n\n%s", command->name,
                  *command->operands ? " " : "", command->operands, command->description);
    add_options(&text, (command->options | COMMON_OPTIONS) & ~OPTION_BIT(OPTION_VERSION));
    add_examples(&text, command->examples);
    return buffer_str(&text);
}
