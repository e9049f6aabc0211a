// The pygml program: finds the command, checks its arguments and runs it.
#include "base/os.h"
#include "cli/console.h"
#include "cli/help.h"

#include <string.h>

static const Command *const commands[] = {
    &command_build, &command_check, &command_run,      &command_init,
    &command_watch, &command_trace, &command_selftest,
};

static const Command *find_command(const char *name)
{
    for (int i = 0; i < COUNT_OF(commands); i++) {
        if (text_equal(name, commands[i]->name))
            return commands[i];
    }
    return NULL;
}

static const char *first_word(const Options *options)
{
    return options->paths.count ? options->paths.items[0] : NULL;
}

static void drop_first_word(Options *options)
{
    options->paths.items++;
    options->paths.count--;
    options->paths.capacity--;
}

static ExitStatus refuse_command(const char *word)
{
    Suggestion suggestion = {.wanted = word};
    for (int i = 0; i < COUNT_OF(commands); i++)
        suggestion_offer(&suggestion, commands[i]->name);
    if (suggestion.best)
        return console_usage_error("unknown command `%s`; did you mean `%s`?", word,
                                   suggestion.best);
    return console_usage_error("unknown command `%s`", word);
}

static ExitStatus start(Arena *arena, const Command *command, const Options *options)
{
    for (int option = 0; option < OPTION_COUNT; option++) {
        if (options->given & ~(command->options | COMMON_OPTIONS) & OPTION_BIT(option))
            return console_usage_error("`%s` has no option `%s`", command->name,
                                       option_info((Option)option)->name);
    }
    if (options->paths.count && !*command->operands)
        return console_usage_error("`%s` takes no path, but was given `%s`", command->name,
                                   options->paths.items[0]);
    if (!options->paths.count && *command->operands)
        return console_usage_error("`%s` needs a path: pygml %s %s", command->name, command->name,
                                   command->operands);
    if (options->paths.count > 1 && !text_ends_with(command->operands, "..."))
        return console_usage_error("`%s` takes one path, but `%s` is a second", command->name,
                                   options->paths.items[1]);
    return command->run(arena, options);
}

static ExitStatus dispatch(Arena *arena, NameVec arguments)
{
    if (!arguments.count) {
        fputs(help_overview(arena, commands, COUNT_OF(commands)).bytes, stderr);
        return STATUS_USAGE;
    }
    Options options = {0};
    const char *mistake = options_parse(arena, arguments, &options);
    if (mistake)
        return console_usage_error("%s", mistake);
    if (options_have(&options, OPTION_VERSION))
        return console_print(str_from("pygml " PYGML_VERSION "\n"));

    bool wants_help = options_have(&options, OPTION_HELP);
    if (text_equal(first_word(&options), "help")) {
        wants_help = true;
        drop_first_word(&options);
    }
    const char *word = first_word(&options);
    const Command *command = find_command(word);
    if (command)
        drop_first_word(&options);
    else if (word && !strpbrk(word, "./\\") && !os_exists(word))
        return refuse_command(word);
    if (wants_help)
        return console_print(command ? help_for_command(arena, command)
                                     : help_overview(arena, commands, COUNT_OF(commands)));
    return start(arena, command ? command : &command_build, &options);
}

typedef struct {
    Arena *arena;
    NameVec arguments;
    ExitStatus status;
} Invocation;

static void invoke(void *context)
{
    Invocation *invocation = context;
    os_report_crashes();
    invocation->status = dispatch(invocation->arena, invocation->arguments);
}

int main(int argc, char **argv)
{
    Arena *arena = arena_create();
    Invocation invocation = {arena, os_start(arena, argc, argv), STATUS_FAILED};
    OsError error = os_run_on_large_stack(invoke, &invocation);
    if (error)
        fprintf(stderr, "error: cannot reserve memory for pygml's stack: %s\n", error);
    arena_destroy(arena);
    return (int)invocation.status;
}
