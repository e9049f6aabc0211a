#include "base/embedded.h"
#include "cli/console.h"
#include "cli/listing.h"
#include "cli/output.h"
#include "compiler/compiler.h"

#include <string.h>

// No folder can have this name on Windows, and none should elsewhere, so imports find no stranger.
#define SAMPLES_PATH "<pygml>/selftest.py"

static const char *part(Arena *arena, const char *name)
{
    return embedded_find(text_format(arena, "selftest/%s.gml", name))->text.bytes;
}

// Modern has `argument0` too, so a script of classic's needs only another heading.
static void add_as_functions(Buffer *out, const char *scripts)
{
    static const char heading[] = "#define ";
    for (const char *line = scripts; *line;) {
        int length = (int)strcspn(line, "\n");
        const char *next = line + length + (line[length] == '\n');
        if (text_starts_with(line, heading))
            buffer_format(out, "function %.*s() {\n", length - (int)strlen(heading),
                          line + strlen(heading));
        else if (length && !text_starts_with(line, "///"))
            buffer_format(out, "    %.*s\n", length, line);
        if (!*next || text_starts_with(next, heading))
            buffer_add(out, "}\n\n");
        line = next;
    }
}

// Classic starts at its first script, and modern at the top of the text.
static Str write_checks(Arena *arena, Target target)
{
    static const char *const shared[] = {"report", "values", "instances", "sockets"};
    Buffer out = {.arena = arena};
    if (target == TARGET_MODERN)
        buffer_format(&out, "%s\n", part(arena, "modern"));
    for (int i = 0; i < COUNT_OF(shared); i++) {
        if (target == TARGET_MODERN)
            add_as_functions(&out, part(arena, shared[i]));
        else
            buffer_format(&out, "%s\n", part(arena, shared[i]));
    }
    if (target == TARGET_CLASSIC)
        buffer_format(&out, "%s\n", part(arena, "classic"));
    return buffer_str(&out);
}

static ExitStatus selftest(Arena *arena, const Options *options)
{
    Diagnostics diagnostics = {.arena = arena};
    CompileOptions request = {
        .target = options->target,
        .mode = COMPILE_LOOSE,
        .text = embedded_find("selftest/samples.py")->text,
    };
    VEC_PUSH(arena, request.paths, SAMPLES_PATH);
    const Bundle *samples = compiler_compile(arena, &diagnostics, &request);
    if (!samples) {
        console_report(&diagnostics, options);
        return STATUS_FAILED;
    }
    Str script = str_from(text_format(arena, "%s%s", write_checks(arena, options->target).bytes,
                                      listing_write(arena, samples).bytes));
    if (!options->output || text_equal(options->output, "-"))
        return console_print(script);
    output_write_text(&diagnostics, script, options->output, (NameVec){0});
    return console_report(&diagnostics, options);
}

const Command command_selftest = {
    .name = "selftest",
    .operands = "",
    .summary = "Write a script that checks pygml's assumptions in your GameMaker",
    .description =
        "Writes one GML text that tests what pygml's output assumes of GameMaker, runs a\n"
        "few compiled programs, and prints one verdict with show_debug_message.\n"
        "\n"
        "In Studio 1.4, import it as scripts and call pygml_selftest() from a room's\n"
        "creation code. In modern GameMaker, paste it into a new script and run the game.\n"
        "\n"
        "Checks that need an object are named as skipped. The script's first comments say\n"
        "how to add one.\n",
    .examples = "pygml selftest --target modern -o selftest.gml\n",
    .options = OPTION_BIT(OPTION_OUTPUT),
    .run = selftest,
};
