#include "frontend/reporter.h"

Diagnostic *reporter_error(Reporter *reporter, const char *code, Span span, const char *format, ...)
{
    bool is_wanted = !reporter->has_failed && !reporter_is_full(reporter);
    reporter->has_failed = true;
    if (!is_wanted)
        return &reporter->discarded;
    va_list arguments;
    va_start(arguments, format);
    const char *message = text_vformat(reporter->errors.arena, format, arguments);
    va_end(arguments);
    return diagnostics_report(&reporter->errors, code, span, "%s", message);
}

bool reporter_is_full(const Reporter *reporter)
{
    return reporter->errors.list.count >= MAX_ERRORS;
}

static void sort_by_position(Diagnostic **errors, int count)
{
    for (int sorted = 1; sorted < count; sorted++) {
        Diagnostic *error = errors[sorted];
        int place = sorted;
        for (; place > 0 && errors[place - 1]->span.start > error->span.start; place--)
            errors[place] = errors[place - 1];
        errors[place] = error;
    }
}

void reporter_publish(Reporter *reporter, Diagnostics *diagnostics)
{
    sort_by_position(reporter->errors.list.items, reporter->errors.list.count);
    Diagnostic *last = NULL;
    VEC_EACH (i, reporter->errors.list) {
        const Diagnostic *error = reporter->errors.list.items[i];
        if (last && span_line(last->span) == span_line(error->span))
            continue;
        last = diagnostics_report(diagnostics, error->code, error->span, "%s", error->message);
        last->help = error->help;
        last->note = error->note;
    }
    if (last && reporter_is_full(reporter))
        last->note = "the file has too many errors to list the rest";
}
