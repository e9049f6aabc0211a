// What the commands say on standard output and standard error.
#ifndef PYGML_CONSOLE_H
#define PYGML_CONSOLE_H

#include "base/diagnostics.h"
#include "cli/command.h"

// Writes to standard output. A reader that has gone, such as `head`, is no error.
ExitStatus console_print(Str text);

// Flushes standard output, and reports any write to it that failed.
ExitStatus console_flush(void);

// Says what is wrong with the command line. Returns STATUS_USAGE.
ExitStatus console_usage_error(const char *format, ...) PRINTF_LIKE(1);

// Prints the errors and warnings on standard error. Returns STATUS_REFUSED if there is an error.
ExitStatus console_report(const Diagnostics *diagnostics, const Options *options);

// The same for `check`: notes too, and as JSON on standard output if the options say so.
ExitStatus console_report_all(const Diagnostics *diagnostics, const Options *options);

#endif
