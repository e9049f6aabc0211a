// For `pygml run --profile`: makes the program say which types its values of unknown type have.
#include "lowering/constructs.h"

#include <string.h>

enum { LONGEST_PROBED_TEXT = 60 };

// One kind, perhaps with None, needs no helper to tell what it is.
static bool is_unknown(Type type)
{
    unsigned kinds = type_kinds(type) & ~(unsigned)KIND_NONE;
    return (kinds & KIND_ANY) || (type_form(type) == FORM_TAGGED && (kinds & (kinds - 1)));
}

void probe_type(Lowerer *lw, const Expr *expr, Value value)
{
    bool is_read = expr->kind == EXPR_NAME || expr->kind == EXPR_ATTRIBUTE ||
                   expr->kind == EXPR_SUBSCRIPT || expr->kind == EXPR_CALL;
    Span span = expr->span;
    if (lw->is_dead || !is_read || expr == lw->discarded || !span.source ||
        span.source != lw->function->origin.source || !is_unknown(value.type))
        return;
    const char *text = span.source->text.bytes + span.start;
    size_t length = span.end - span.start;
    if (length > LONGEST_PROBED_TEXT || strcspn(text, "\t\r\n") < length)
        return;
    const char *site = text_format(lw->arena, "%s:%d\t%.*s", span.source->path, span_line(span),
                                   (int)length, text);
    call_raw(lw, "observe_type", EXPRS(ir_text(lw->arena, site), tag(lw, value)));
}
