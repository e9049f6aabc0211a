#include "cli/console.h"

#include "base/os.h"
#include "cli/render.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

ExitStatus console_print(Str text)
{
    fwrite(text.bytes, 1, text.length, stdout);
    return console_flush();
}

ExitStatus console_flush(void)
{
    if ((fflush(stdout) == 0 && !ferror(stdout)) || os_pipe_was_closed())
        return STATUS_SUCCESS;
    fprintf(stderr, "error: cannot write to standard output: %s\n", strerror(errno));
    return STATUS_REFUSED;
}

ExitStatus console_usage_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\nTry `pygml --help`.\n", stderr);
    va_end(arguments);
    return STATUS_USAGE;
}

static bool wants_color(const Options *options)
{
    if (options->color != COLOR_AUTO)
        return options->color == COLOR_ALWAYS;
    const char *no_color = getenv("NO_COLOR");
    return !(no_color && *no_color) && os_is_terminal(stderr);
}

static ExitStatus report(const Diagnostics *diagnostics, const Options *options, Severity mildest)
{
    DiagnosticVec shown = render_select(diagnostics, mildest);
    ExitStatus status = STATUS_SUCCESS;
    if (options->as_json)
        status = console_print(render_json(diagnostics->arena, shown));
    else
        fputs(render_text(diagnostics->arena, shown, wants_color(options)).bytes, stderr);
    return diagnostics->error_count ? STATUS_REFUSED : status;
}

ExitStatus console_report(const Diagnostics *diagnostics, const Options *options)
{
    return report(diagnostics, options, SEVERITY_WARNING);
}

ExitStatus console_report_all(const Diagnostics *diagnostics, const Options *options)
{
    return report(diagnostics, options, SEVERITY_NOTE);
}
