// Calls: direct where the callee is known, and through the runtime otherwise.
#include "analysis/callbacks.h"
#include "analysis/refusals.h"
#include "lowering/constructs.h"

enum { MOST_UNPACKED_ARGUMENTS = 4 };

Value call_dynamically(Lowerer *lw, Value callee, Arguments args)
{
    IrExprVec exprs = {0};
    IrExpr *tagged = to_any(lw, callee).expr;
    VEC_PUSH(lw->arena, exprs, tagged);
    if (args.keywords.count || args.values.count > MOST_UNPACKED_ARGUMENTS)
        args = arguments_pack(lw, args);
    VEC_EACH (i, args.values) {
        bool is_keywords = args.is_packed && i == 1;
        IrExpr *expr = is_keywords ? pass_keywords(lw, args.values.items[i])
                                   : to_any(lw, args.values.items[i]).expr;
        VEC_PUSH(lw->arena, exprs, expr);
    }
    const char *name =
        args.is_packed ? "call" : text_format(lw->arena, "call%d", args.values.count);
    return untag(lw, call_raw(lw, name, exprs), TYPE_ANY);
}

static Value call_callback(Lowerer *lw, Value callee, Arguments args)
{
    if (args.is_packed || args.keywords.count || args.values.count > MOST_CALLBACK_ARGUMENTS)
        return call_dynamically(lw, callee, args);
    IrExprVec exprs = {0};
    IrExpr *tagged = spread(lw, callee, REACH_COMPARED).expr;
    VEC_PUSH(lw->arena, exprs, tagged);
    VEC_EACH (i, args.values) {
        IrExpr *expr = place_store(lw, callee.type.items[i], args.values.items[i]);
        VEC_PUSH(lw->arena, exprs, expr);
    }
    IrExpr *result = call_raw(lw, text_format(lw->arena, "call_back%d", args.values.count), exprs);
    return place_load(lw, callee.type.items[CALLBACK_RESULT], result);
}

Value call_bound(Lowerer *lw, Function *function, IrExpr *function_value, ValueVec values)
{
    if (lw->is_dead)
        return unreachable(lw);
    Value result;
    if (call_object_method(lw, function, values, &result))
        return result;
    // It hands their items on, and a 2.0 among ints must not become 2 on the way.
    bool is_adapter = function->is_generator && function->scope->module->kind == MODULE_LIBRARY;
    for (int i = 0; is_adapter && i < values.count; i++)
        type_tag_mixed_items(lw->program, values.items[i].type);
    Instance *instance = function_instance(lw, function, values);
    if (needs_function_value(lw->program, function))
        values = arguments_with_self(lw, (Value){function_value, TYPE_ANY},
                                     (Arguments){.values = values})
                     .values;
    return instance_call(lw, instance, values);
}

Value call_function(Lowerer *lw, Function *function, IrExpr *function_value, Arguments args)
{
    if (lw->is_dead)
        return unreachable(lw);
    if (is_builtin_function(function))
        return call_typed_method(lw, function, args);
    if (args.is_packed) {
        Value callee = {function_value, {.kinds = KIND_FUNCTION, .function = function}};
        return call_dynamically(lw, function_value ? callee : static_function_value(lw, function),
                                args);
    }
    Binding binding;
    if (!arguments_bind(lw, function, args, &binding))
        return unreachable(lw);
    VEC_EACH (i, function->def->params) {
        ParamKind kind = function->def->params.items[i].kind;
        if (kind == PARAM_VAR_POSITIONAL)
            binding.values[i] = make_tuple(lw, binding.surplus.values);
        else if (kind == PARAM_VAR_KEYWORD)
            binding.values[i] = surplus_keywords(lw, &binding);
        else if (!binding.values[i].expr)
            binding.values[i] = default_value(lw, function, function_value, i);
    }
    return call_bound(lw, function, function_value,
                      (ValueVec){binding.values, function->def->params.count, 0});
}

Value call_value(Lowerer *lw, Value callee, Arguments args)
{
    callee = reject_none(lw, callee, "'NoneType' object is not callable");
    if (lw->is_dead)
        return unreachable(lw);
    unsigned kinds = type_kinds(callee.type);
    if (kinds == KIND_FUNCTION && (callee.type.kinds & KIND_CALLBACK))
        return call_callback(lw, callee, args);
    if (kinds == KIND_FUNCTION)
        return call_function(lw, callee.type.function, callee.expr, args);
    if (kinds == KIND_CLASS && callee.type.cls)
        return access_value(lw, callee,
                            (Access){.kind = ACCESS_CONSTRUCT, .name = "new", .args = args});
    if (kinds == KIND_OBJECT && !callee.type.cls->is_primitive &&
        shared_member(lw, callee.type, "__call__"))
        return call_method(lw, callee, "__call__", args);
    // As the field `items` is, where a value of unknown type may be a dict. It need not escape.
    bool is_container =
        is_exact_builtin(lw, callee.type, "list") || is_exact_builtin(lw, callee.type, "dict");
    if (is_container ||
        (type_within(callee.type, KINDS_SCALAR) && type_class(lw->program, callee.type)))
        return raise_certainly(lw, "TypeError",
                               text_format(lw->arena, "'%s' object is not callable",
                                           type_name(lw->program, callee.type)));
    return call_dynamically(lw, callee, args);
}

static bool try_intrinsic(Lowerer *lw, const Symbol *symbol, Expr *expr, Value *result)
{
    Instances *known = symbol->function ? instances_of(lw->program, symbol->function) : NULL;
    if (known && known->is_no_intrinsic)
        return false;
    bool is_intrinsic = lower_intrinsic_call(lw, symbol->name, expr, result);
    if (known)
        known->is_no_intrinsic = !is_intrinsic;
    return is_intrinsic;
}

static Value call_symbol(Lowerer *lw, Symbol *symbol, Expr *expr)
{
    Value result;
    bool is_shown = lw->shown == expr;
    if (symbol->meaning == MEANING_ENGINE)
        return engine_call(lw, symbol, expr);
    if (symbol->scope->module->kind == MODULE_CORE && try_intrinsic(lw, symbol, expr, &result))
        return result;
    if (lower_builtin_call(lw, symbol, expr, &result))
        return result;
    Value callee = symbol->meaning == MEANING_FUNCTION ? none_value(lw) : symbol_load(lw, symbol);
    bool constructs = symbol->meaning == MEANING_CLASS &&
                      (expr->call.keywords.count || exprs_have_star(expr->call.args));
    Function *function =
        constructs
            ? sure_method(lw, (Type){.kinds = KIND_OBJECT, .cls = symbol->cls}, "__init__", NULL)
        : symbol->meaning == MEANING_FUNCTION ? symbol->function
                                              : NULL;
    Arguments args = lower_arguments_of(lw, function, constructs, expr);
    args.is_shown = is_shown;
    if (symbol->meaning == MEANING_FUNCTION)
        return call_function(lw, symbol->function, NULL, args);
    return call_value(lw, callee, args);
}

bool is_lazy_generator_expression(const Expr *expr)
{
    return expr->kind == EXPR_CALL && expr->call.callee->kind == EXPR_LAMBDA &&
           text_equal(expr->call.callee->lambda->name, "<genexpr>");
}

static Value start_generator_expression(Lowerer *lw, const Expr *expr)
{
    Function *function = expr->call.callee->lambda->scope->function;
    Value source = lower_expr(lw, expr->call.args.items[0]);
    // Nothing shows when a loop over a sequence was opened, and the generator can count through it.
    if (!type_is_sequence(source.type) && !is_exact_builtin(lw, source.type, "range"))
        source = iterate_value(lw, source);
    IrExpr *closure = needs_function_value(lw->program, function)
                          ? create_function_value(lw, function).expr
                          : NULL;
    return call_bound(lw, function, closure, VALUES(source));
}

Value lower_call(Lowerer *lw, Expr *expr)
{
    Expr *callee = expr->call.callee;
    Value result;
    Symbol *symbol = known_symbol(lw, callee);
    if (symbol && callee->kind == EXPR_ATTRIBUTE) {
        const Symbol *owner = symbol_of_expr(lw->program, lw->scope, callee->attribute.value);
        check_module_has(lw, owner->module, symbol, callee->attribute.name);
    }
    if (symbol)
        return call_symbol(lw, symbol, expr);
    if (callee->kind == EXPR_ATTRIBUTE && !text_equal(callee->attribute.name, "__class__"))
        return lower_join(lw, expr, &result) ? result : lower_method_call(lw, expr);
    if (is_lazy_generator_expression(expr))
        return start_generator_expression(lw, expr);
    if (callee->kind == EXPR_NAME && !symbol_lookup(lw->program, lw->scope, callee->name)) {
        if (lw->scope->module->is_typed && lower_intrinsic_call(lw, callee->name, expr, &result))
            return result;
        if (!lw->program->is_run && lw->scope->module->kind == MODULE_USER)
            return foreign_call(lw, callee->name, expr);
    }
    Value value = lower_class_or_value(lw, callee);
    return call_value(lw, value, lower_arguments(lw, expr->call.args, expr->call.keywords));
}
