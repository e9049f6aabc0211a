// A report ends in the call stack, innermost first, after a rule of `#`:
//
//     Variable not set before reading it.
//      at gml_Script_move (line 4) -     x += speed_of;
//     ########################################
//     gml_Script_move (line 4)
//     gml_Object_Bat_Step_0 (line 1)
#include "base/os.h"
#include "cli/console.h"
#include "cli/input.h"
#include "cli/traceback.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

static RunnerCall read_call(Arena *arena, const char *text)
{
    size_t length = strspn(text, NAME_BYTES);
    RunnerCall entry = {.title = text_copy(arena, text, length)};
    text += strspn(text, NAME_BYTES "@");
    const char *number = text_starts_with(text, " (line ") ? text + strlen(" (line ")
                         : *text == ':'                    ? text + 1
                                                           : "";
    long line = strtol(number, NULL, 10);
    entry.line = line > 0 && line < INT_MAX ? (int)line : 0;
    return entry;
}

// The message is the last line before the stack that is not a rule.
static RunnerError read_report(Arena *arena, const char *text)
{
    RunnerError report = {.message = ""};
    bool is_after_rule = false;
    while (*text) {
        text += strspn(text, " \t\r\n");
        const char *line = text_copy(arena, text, strcspn(text, "\r\n"));
        text += strlen(line);
        const char *place = strstr(line, "gml_");
        if (text_starts_with(line, "####")) {
            is_after_rule = true;
        } else if (place && (place == line || text_starts_with(line, "at ") ||
                             text_starts_with(line, "called from"))) {
            // The stack under the rule repeats the place above it.
            if (is_after_rule)
                report.stack.count = 0;
            is_after_rule = false;
            VEC_PUSH(arena, report.stack, read_call(arena, place));
        } else if (!report.stack.count && line[strspn(line, "-_")] &&
                   !text_equal(line, "stack frame is")) {
            report.message = line;
        }
    }
    return report;
}

// The report of an uncaught exception holds its traceback, from where it was first raised.
static Str quoted_traceback(Arena *arena, const char *text)
{
    Buffer out = {.arena = arena};
    for (text = strstr(text, TRACEBACK_HEADING); text && *text;) {
        const char *start = text + strspn(text, " ");
        if (text_starts_with(start, "at gml_") || text_starts_with(start, "####"))
            break;
        size_t length = strcspn(text, "\r\n");
        buffer_format(&out, "%.*s\n", (int)length, text);
        text += length + strspn(text + length, "\r\n");
    }
    return buffer_str(&out);
}

static Str translate(Diagnostics *diagnostics, const Compiled *compiled)
{
    Arena *arena = diagnostics->arena;
    Str text;
    OsError error = os_read_stream(arena, stdin, &text);
    if (error) {
        diagnostics_report(diagnostics, "E0503", (Span){0}, "cannot read standard input: %s",
                           error);
        return (Str){0};
    }
    Str quoted = quoted_traceback(arena, text.bytes);
    if (quoted.length)
        return quoted;
    RunnerError report = read_report(arena, text.bytes);
    const Bundle *bundle = compiled->bundle;
    bool may_be_joined = !compiled->project && bundle->target == TARGET_MODERN;
    Str frames = traceback_frames(arena, bundle, &report, may_be_joined);
    const char *exception = traceback_exception(bundle, &report);
    if (frames.length)
        return str_from(
            text_format(arena, "%s%s\n", frames.bytes, exception ? exception : report.message));
    diagnostics_report(diagnostics, "E0504", (Span){0},
                       "the report names no function that comes from this Python")
        ->help = report.stack.count
                     ? "give the path and the target that the game was built from"
                     : "copy all of GameMaker's error window, with its `gml_Script_` lines";
    return (Str){0};
}

static ExitStatus trace(Arena *arena, const Options *options)
{
    Diagnostics diagnostics = {.arena = arena};
    const char *project_file;
    ExitStatus status = input_find_project(&diagnostics, options, &project_file);
    if (status == STATUS_USAGE)
        return status;
    Str traceback = {0};
    if (status == STATUS_SUCCESS) {
        Compiled compiled = input_compile(&diagnostics, options, project_file, PROJECT_READ);
        if (compiled.bundle)
            traceback = translate(&diagnostics, &compiled);
        project_close(compiled.project);
    }
    return traceback.length ? console_print(traceback) : console_report(&diagnostics, options);
}

const Command command_trace = {
    .name = "trace",
    .operands = "PATH...",
    .summary = "Turn a GameMaker error report into a Python traceback",
    .description =
        "Reads the text of GameMaker's error window on standard input, and prints the\n"
        "Python files and lines that its call stack came from. The paths are those that\n"
        "the game was built from, and the Python must not have changed since.\n",
    .examples = "pygml trace MyGame < error.txt\n",
    .run = trace,
};
