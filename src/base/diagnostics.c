#include "base/diagnostics.h"

Diagnostic *diagnostics_report(Diagnostics *diagnostics, const char *code, Span span,
                               const char *format, ...)
{
    Diagnostic *diagnostic = ARENA_NEW(diagnostics->arena, Diagnostic);
    diagnostic->severity = code[0] == 'E'   ? SEVERITY_ERROR
                           : code[0] == 'W' ? SEVERITY_WARNING
                                            : SEVERITY_NOTE;
    diagnostic->code = code;
    diagnostic->span = span;
    va_list arguments;
    va_start(arguments, format);
    diagnostic->message = text_vformat(diagnostics->arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(diagnostics->arena, diagnostics->list, diagnostic);
    diagnostics->error_count += diagnostic->severity == SEVERITY_ERROR;
    return diagnostic;
}
