// Calls of built-ins that are lowered from their syntax.
#include "analysis/scopes.h"
#include "lowering/constructs.h"

static Value lower_super(Lowerer *lw)
{
    Symbol *cell = scope_find(lw->scope, "__class__");
    Value self = lower_first_parameter(lw);
    if (!cell)
        return raise_certainly(lw, "RuntimeError", "super(): __class__ cell not found");
    return to_any(lw, call_runtime(lw, "make_super", VALUES(lower_name(lw, "__class__"), self)));
}

// Only module code has no callers whose values the collector would miss.
static Value lower_collect(Lowerer *lw)
{
    const Scope *frame = lw->instance->scope;
    if (lw->is_classic && frame->kind == SCOPE_MODULE && frame->module->is_given &&
        !holds(lw, named_fact(lw, "imported", frame->module->name)))
        call_raw(lw, "collect_garbage", NO_EXPRS);
    return int_value(lw, 0);
}

static bool is_constant(Lowerer *lw, const Expr *expr, double *number)
{
    const Symbol *symbol = symbol_of_expr(lw->program, lw->scope, expr);
    return expr_is_number(symbol && symbol->meaning == MEANING_CONSTANT ? symbol->constant : expr,
                          number);
}

// The position of the one constant among a call's two arguments, or -1.
static int find_limit(Lowerer *lw, const Expr *call, double *limit)
{
    return is_constant(lw, call->call.args.items[0], limit)   ? 0
           : is_constant(lw, call->call.args.items[1], limit) ? 1
                                                              : -1;
}

// `max(0, min(9, n))`, in any order.
static bool lower_clamp(Lowerer *lw, const char *name, const Expr *call, Value *result)
{
    bool is_max = text_equal(name, "max");
    const char *inner_name = is_max ? "min" : "max";
    double limits[2];
    int outer_at = find_limit(lw, call, &limits[!is_max]);
    const Expr *inner = call->call.args.items[outer_at == 0];
    if (outer_at < 0 || !is_builtin_call(lw->program, lw->scope, inner, inner_name, 2))
        return false;
    int inner_at = find_limit(lw, inner, &limits[is_max]);
    if (inner_at < 0 || limits[0] > limits[1])
        return false;
    bool is_shown = lw->shown == call;
    ValueVec within = lower_all(lw, inner->call.args);
    Value outer[2];
    outer[outer_at] = lower_expr(lw, call->call.args.items[outer_at]);
    Value value = within.items[!inner_at];
    if (type_kinds(value.type) == KIND_INT && type_kinds(within.items[inner_at].type) == KIND_INT &&
        type_kinds(outer[outer_at].type) == KIND_INT) {
        IrExprVec args =
            EXPRS(value.expr, ir_number(lw->arena, limits[0]), ir_number(lw->arena, limits[1]));
        *result = held_value(lw, ir_template(lw->arena, "clamp($0, $1, $2)", EFFECT_NONE, args),
                             value.type);
        return true;
    }
    Function *first = core_function(lw->program, inner_name);
    outer[!outer_at] =
        call_function(lw, first, NULL, (Arguments){.values = within, .is_shown = is_shown});
    *result = call_function(lw, core_function(lw->program, name), NULL,
                            (Arguments){.values = {outer, 2, 0}, .is_shown = is_shown});
    return true;
}

static Value lower_int_of_quotient(Lowerer *lw, const Expr *quotient)
{
    Value left = lower_expr(lw, quotient->binary.left);
    Value right = lower_expr(lw, quotient->binary.right);
    Value result = int_of_quotient(lw, left, right);
    if (result.expr)
        return result;
    result = apply_binary(lw, OP_FLOOR_DIV, left, right, false);
    return call_value(lw, class_value(lw, core_class(lw->program, "int")), ARGUMENTS(result));
}

static bool is_builtin(Lowerer *lw, const Expr *expr, const char *name)
{
    return expr_is_name(expr, name) &&
           symbol_is(symbol_of_expr(lw->program, lw->scope, expr), "builtins", name);
}

Expr *zipped_rows(Lowerer *lw, const Expr *expr)
{
    bool fits = expr->kind == EXPR_CALL && expr->call.args.count == 1 &&
                !expr->call.keywords.count && exprs_have_star(expr->call.args) &&
                is_builtin(lw, expr->call.callee, "zip");
    return fits ? expr->call.args.items[0]->operand : NULL;
}

// Those of `[list(column) for column in zip(*rows)]` or of `list(map(list, zip(*rows)))`.
static Expr *transposed_rows(Lowerer *lw, const Expr *expr)
{
    if (expr->kind == EXPR_CALL) {
        const Expr *map = call_has_plain_arguments(expr, 1) ? expr->call.args.items[0] : NULL;
        return map && is_builtin_call(lw->program, lw->scope, map, "map", 2) &&
                       is_builtin(lw, map->call.args.items[0], "list")
                   ? zipped_rows(lw, map->call.args.items[1])
                   : NULL;
    }
    const ForClause *clause = expr->comprehension.clauses.items;
    const Expr *element = expr->comprehension.element;
    bool fits = expr->comprehension.clauses.count == 1 && !clause->ifs.count &&
                clause->target->kind == EXPR_NAME && !expr_is_name(clause->target, "list") &&
                element->kind == EXPR_CALL && call_has_plain_arguments(element, 1) &&
                expr_is_name(element->call.args.items[0], clause->target->name) &&
                lw->scope->kind != SCOPE_CLASS && is_builtin(lw, element->call.callee, "list");
    return fits ? zipped_rows(lw, clause->iter) : NULL;
}

bool lower_transposition(Lowerer *lw, const Expr *expr, Value *result)
{
    Expr *rows = lw->scope->module->kind == MODULE_USER ? transposed_rows(lw, expr) : NULL;
    if (rows)
        *result = call_runtime(lw, "transposed", VALUES(lower_expr(lw, rows)));
    return rows != NULL;
}

static bool lower_core_call(Lowerer *lw, const char *name, Expr *call, Value *result)
{
    ExprVec args = call->call.args;
    *result = none_value(lw);
    if (text_equal(name, "print"))
        return lower_print(lw, call);
    if (text_equal(name, "list") && lower_transposition(lw, call, result))
        return true;
    if (text_equal(name, "zip") && args.count == 1 && exprs_have_star(args) &&
        !call->call.keywords.count) {
        *result = call_runtime(lw, "zip_all", VALUES(lower_expr(lw, args.items[0]->operand)));
        return true;
    }
    if (lower_consumer(lw, name, call, result))
        return true;
    if (call->call.keywords.count || exprs_have_star(args))
        return false;
    if (lower_object_builtin(lw, name, call, result))
        return true;
    if (args.count == 2 && (text_equal(name, "min") || text_equal(name, "max")))
        return lower_clamp(lw, name, call, result);
    if (args.count == 2 && text_equal(name, "isinstance"))
        *result = (Value){test_instance_of(lw, lower_expr(lw, args.items[0]), args.items[1], false),
                          TYPE_BOOL};
    else if (args.count == 1 && (text_equal(name, "str") || text_equal(name, "repr")))
        *result = text_of_value(lw, lower_shown(lw, args.items[0]), name[0]);
    else if (args.count == 1 && text_equal(name, "int") && args.items[0]->kind == EXPR_BINARY &&
             args.items[0]->binary.op == OP_FLOOR_DIV)
        *result = lower_int_of_quotient(lw, args.items[0]);
    else if (args.count == 0 && text_equal(name, "super"))
        *result = lower_super(lw);
    else
        return false;
    return true;
}

// Unlike a call, it is a constant for a known type.
static Value test_special(Lowerer *lw, const Expr *call, const char *method)
{
    return access_value(lw, lower_expr(lw, call->call.args.items[0]),
                        (Access){.kind = ACCESS_HAS_SPECIAL, .name = method});
}

bool lower_builtin_call(Lowerer *lw, const Symbol *callee, Expr *call, Value *result)
{
    const char *name = callee->meaning == MEANING_CLASS      ? callee->cls->name
                       : callee->meaning == MEANING_FUNCTION ? callee->function->public_name
                                                             : NULL;
    if (name && callee->scope->module->kind == MODULE_CORE)
        return lower_core_call(lw, name, call, result);
    if (symbol_is(callee, "gc", "collect") && !call->call.args.count)
        *result = lower_collect(lw);
    else if (symbol_is(callee, "_classes", "is_enum_member"))
        *result = test_special(lw, call, "__pygml_member__");
    else if (symbol_is(callee, "_classes", "is_hashable"))
        *result = test_special(lw, call, "__hash__");
    else if (symbol_is(callee, "typing", "cast") && call->call.args.count == 2)
        *result = lower_expr(lw, call->call.args.items[1]);
    else
        return false;
    return true;
}
