// `print` to standard output, as one text built in place.
#include "lowering/constructs.h"

static bool has_plain_options(const Expr *call)
{
    VEC_EACH (i, call->call.keywords) {
        const Keyword *keyword = &call->call.keywords.items[i];
        bool is_text = text_equal(keyword->name, "sep") || text_equal(keyword->name, "end");
        if (is_text ? keyword->value->kind != EXPR_STR
                    : !text_equal(keyword->name, "flush") || !expr_is_literal(keyword->value))
            return false;
    }
    return true;
}

// CPython writes each piece before it asks for the next one's text, which may print or raise.
static bool may_interrupt(Lowerer *lw, Type type)
{
    const Map *names = &lw->program->method_names;
    return (map_get(names, "__str__") || map_get(names, "__repr__")) && !is_plain_data(lw, type);
}

static Value write_so_far(Lowerer *lw, Value line)
{
    if (!lw->is_dead && (line.expr->kind != IR_STRING || line.expr->text.length))
        call_raw(lw, "start_line", EXPRS(line.expr));
    return str_value(lw, "");
}

static Value lower_printed(Lowerer *lw, Expr *expr)
{
    if (expr->kind != EXPR_STARRED)
        return lower_shown(lw, expr);
    return call_runtime(lw, "list_of", VALUES(lower_expr(lw, expr->operand)));
}

static void end_line(Lowerer *lw, Value line, Expr *end)
{
    if (end && !str_equal(end->text, str_from("\n")))
        call_raw(lw, "write_text", EXPRS(join_text(lw, line, lower_expr(lw, end)).expr));
    else
        call_raw(lw, holds(lw, &lw->lowering->has_partial_lines) ? "write_line" : "show_line",
                 EXPRS(line.expr));
}

bool lower_print(Lowerer *lw, Expr *call)
{
    if (!has_plain_options(call))
        return false;
    ValueVec values = {0};
    VEC_EACH (i, call->call.args) {
        Value value = lower_printed(lw, call->call.args.items[i]);
        VEC_PUSH(lw->arena, values, value);
    }
    Expr *option = call_keyword(call, "sep");
    Value separator = option ? lower_expr(lw, option) : str_value(lw, " ");
    Value line = str_value(lw, "");
    Value gap = line;
    for (int i = 0; i < values.count && !lw->is_dead; i++) {
        if (call->call.args.items[i]->kind == EXPR_STARRED) {
            line = write_so_far(lw, line);
            gap = call_runtime(lw, "print_items", VALUES(values.items[i], gap, separator));
            continue;
        }
        if (may_interrupt(lw, values.items[i].type))
            line = gap = write_so_far(lw, join_text(lw, line, gap));
        Value text = text_of_value(lw, values.items[i], 's');
        if (!lw->is_dead && text.expr->kind == IR_STRING)
            line = join_text(lw, line, join_text(lw, gap, text));
        else
            line = join_text(lw, join_text(lw, line, gap), text);
        gap = separator;
    }
    end_line(lw, line, call_keyword(call, "end"));
    return true;
}
