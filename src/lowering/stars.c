// `f(*items)` for a function that is known, and has no `*` of its own. The items are counted and
// read where the call stands, so the function is called directly and its arguments keep their
// types:
//
//     Point(*numbers)     becomes     Point(numbers[0], numbers[1])
#include "lowering/constructs.h"

bool can_spread_items(const Function *function, int bound_count, const Expr *call)
{
    ExprVec args = call->call.args;
    if (!function || call->call.keywords.count || !args.count ||
        VEC_LAST(args)->kind != EXPR_STARRED || !function->is_static ||
        function->scope->module->kind != MODULE_USER ||
        exprs_have_star((ExprVec){args.items, args.count - 1, 0}) ||
        args.count + bound_count > function->def->params.count)
        return false;
    VEC_EACH (i, function->def->params) {
        if (function->def->params.items[i].kind > PARAM_ORDINARY)
            return false;
    }
    return true;
}

// The items are for the parameters from `first` on.
static void check_count(Lowerer *lw, const Function *function, int first, Value count)
{
    int most = function->def->params.count;
    int least = 0;
    Buffer needed = {.arena = lw->arena};
    buffer_add_char(&needed, ' ');
    for (; least < most && !function->def->params.items[least].default_value; least++)
        buffer_format(&needed, "%s ", function->def->params.items[least].name);
    IrExpr *fits =
        compare_numbers(lw, least == most ? CMP_EQ : CMP_LT_E, count, int_value(lw, most - first));
    if (first < least && least < most)
        fits = ir_and(lw->arena, fits,
                      compare_numbers(lw, CMP_GT_E, count, int_value(lw, least - first)));
    Branch branch = branch_begin(lw, ir_not(lw->arena, hold(lw, fits)));
    Value given = apply_binary(lw, OP_ADD, count, int_value(lw, first), false);
    call_runtime(lw, "refuse_count",
                 VALUES(str_value(lw, function->scope->qualified_name), given,
                        str_value(lw, buffer_str(&needed).bytes), int_value(lw, most)));
    branch_end(lw, &branch);
}

Arguments spread_items(Lowerer *lw, Function *function, int bound_count, const Expr *call)
{
    ExprVec listed = {call->call.args.items, call->call.args.count - 1, 0};
    Arguments args = lower_arguments(lw, listed, (KeywordVec){0});
    Value items = named_tuple_fields(lw, lower_expr(lw, VEC_LAST(call->call.args)->operand));
    if (is_fixed_tuple(items.type)) {
        arguments_add_tuple(lw, &args.values, items);
        return args;
    }
    if (!is_exact_builtin(lw, items.type, "list") && !is_exact_builtin(lw, items.type, "tuple"))
        items = call_runtime(lw, "list_of", VALUES(items));
    if (lw->is_dead)
        return args;
    // A 2.0 among ints must not become 2 on the way.
    type_tag_mixed_items(lw->program, items.type);
    int first = listed.count + bound_count;
    Value count = call_length_method(lw, items);
    check_count(lw, function, first, count);
    for (int i = first; i < function->def->params.count && !lw->is_dead; i++) {
        Value position = int_value(lw, i - first);
        IrExpr *is_given = function->def->params.items[i].default_value
                               ? compare_numbers(lw, CMP_LT, position, count)
                               : ir_bool(lw->arena, true);
        Value value = item_or_default(lw, function, i, is_given, items, position);
        VEC_PUSH(lw->arena, args.values, value);
    }
    return args;
}
