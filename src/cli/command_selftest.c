#include "base/embedded.h"
#include "cli/console.h"
#include "cli/listing.h"
#include "cli/output.h"
#include "compiler/compiler.h"

// No folder can have this name on Windows, and none should elsewhere, so imports find no stranger.
#define SAMPLES_PATH "<pygml>/selftest.py"

static const char *part(const char *path)
{
    return embedded_find(path)->text.bytes;
}

// The shared checks are a bare body, since each target has its own way to define a script.
static Str write_checks(Arena *arena, Target target)
{
    const char *shared = part("selftest/shared.gml");
    if (target == TARGET_CLASSIC)
        return str_from(text_format(arena, "%s\n#define pygml_check_shared\n%s\n",
                                    part("selftest/classic.gml"), shared));
    return str_from(text_format(arena, "%s\nfunction pygml_check_shared() {\n%s}\n\n",
                                part("selftest/modern.gml"), shared));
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
        "creation code. In modern GameMaker, paste it into a new script and run the game.\n",
    .examples = "pygml selftest --target modern -o selftest.gml\n",
    .options = OPTION_BIT(OPTION_OUTPUT),
    .run = selftest,
};
