// Expressions, and truth.
#include "lowering/constructs.h"

bool has_own_measure(Lowerer *lw, Type type, const char *name)
{
    const Class *cls = type_class(lw->program, type);
    const Member *member = cls ? shared_member(lw, type, name) : NULL;
    return member && (cls->is_primitive || (member->kind == MEMBER_METHOD &&
                                            !class_is_game_object(cls) && !lw->is_typed));
}

Value call_length_method(Lowerer *lw, Value value)
{
    Value length = call_method(lw, value, "__len__", NO_ARGUMENTS);
    return type_class(lw->program, value.type)->is_primitive
               ? length
               : call_runtime(lw, "checked_length", VALUES(length));
}

static IrExpr *test_length(Lowerer *lw, Value value)
{
    Value length = call_length_method(lw, value);
    return hold(lw, ir_binary(lw->arena, length.expr, "!=", ir_number(lw->arena, 0)));
}

static IrExpr *call_truth_method(Lowerer *lw, Value value)
{
    Value truth = call_method(lw, value, "__bool__", NO_ARGUMENTS);
    if (type_kinds(truth.type) != KIND_BOOL && !value.type.cls->is_primitive)
        truth = call_runtime(lw, "checked_truth", VALUES(truth));
    return test_truth(lw, truth);
}

bool may_have_member(Lowerer *lw, Type type, const char *name)
{
    ClassVec classes = possible_classes(lw, type);
    VEC_EACH (i, classes) {
        if (class_find_member(classes.items[i], name, NULL))
            return true;
    }
    return false;
}

static IrExpr *test_object(Lowerer *lw, Value value)
{
    Class *cls = value.type.cls;
    if (cls->id == CLASS_TUPLE && is_fixed_tuple(value.type))
        return ir_bool(lw->arena, value.type.count > 0);
    if (!may_have_member(lw, value.type, "__bool__")) {
        if (!may_have_member(lw, value.type, "__len__"))
            return ir_bool(lw->arena, true);
        if (has_own_measure(lw, value.type, "__len__"))
            return test_length(lw, value);
    } else if (has_own_measure(lw, value.type, "__bool__")) {
        return call_truth_method(lw, value);
    }
    return call_runtime(lw, "truth", VALUES(value)).expr;
}

static IrExpr *test_optional(Lowerer *lw, Value value)
{
    Choice choice = {0};
    Branch branch = branch_begin(lw, ir_not(lw->arena, test_none(lw, value)));
    IrExpr *truth = test_truth(lw, without_none(lw, value));
    choice_add(lw, &choice, (Value){truth, TYPE_BOOL});
    branch_else(lw, &branch);
    choice_add(lw, &choice, bool_value(lw, false));
    branch_end(lw, &branch);
    return choice_end(lw, &choice).expr;
}

IrExpr *test_truth(Lowerer *lw, Value value)
{
    Arena *arena = lw->arena;
    unsigned kinds = type_kinds(value.type);
    if (lw->is_dead || kinds == KIND_NONE)
        return ir_bool(arena, false);
    if (kinds == KIND_BOOL)
        return value.expr;
    if (type_form(value.type) == FORM_NUMBER)
        return compare_numbers(lw, CMP_NOT_EQ, value, int_value(lw, 0));
    if (kinds == KIND_STR && value.expr->kind == IR_STRING)
        return ir_bool(arena, value.expr->text.length > 0);
    if (kinds == KIND_STR)
        return hold(lw, ir_binary(arena, value.expr, "!=", ir_text(arena, "")));
    if (kinds == KIND_FUNCTION || (kinds == KIND_CLASS && value.type.cls))
        return ir_bool(arena, true);
    if (kinds == KIND_OBJECT)
        return test_object(lw, value);
    if (kinds & KIND_NONE)
        return test_optional(lw, value);
    if (is_text_or_number(lw, value)) {
        Split split;
        Value text = split_begin(lw, &split, value);
        Value number = split_else(lw, &split, (Value){test_truth(lw, text), TYPE_BOOL});
        return split_end(lw, &split, (Value){test_truth(lw, number), TYPE_BOOL}).expr;
    }
    if (!lw->is_typed && type_within(value.type, KINDS_NUMBER | KIND_BOOL))
        return test_truth(lw, as_raw_number(lw, value));
    // Truth never depends on the items.
    type_spread(lw->program, value.type, REACH_COMPARED);
    return call_raw(lw, "truth", EXPRS(tag(lw, value)));
}

//     t = a; if (t) { t = b; }
static IrExpr *lower_logic_condition(Lowerer *lw, const Expr *expr, int index)
{
    bool is_and = expr->kind == EXPR_AND;
    IrExpr *first = lower_condition(lw, expr->items.items[index]);
    if (lw->is_dead || index == expr->items.count - 1 || ir_is_bool(first, !is_and))
        return first;
    if (first->kind == IR_BOOL)
        return lower_logic_condition(lw, expr, index + 1);
    IrExpr *result = hold(lw, first);
    Branch branch = branch_begin(lw, is_and ? result : ir_not(lw->arena, result));
    flow_assume(lw, expr->items.items[index], is_and);
    IrExpr *rest = lower_logic_condition(lw, expr, index + 1);
    add_assign(lw, result, rest);
    bool is_decided = !lw->is_dead && ir_is_bool(rest, !is_and);
    branch_end(lw, &branch);
    return is_decided ? rest : result;
}

IrExpr *lower_condition(Lowerer *lw, Expr *expr)
{
    if (expr->kind == EXPR_AND || expr->kind == EXPR_OR)
        return lower_logic_condition(lw, expr, 0);
    if (expr->kind == EXPR_UNARY && expr->unary.op == OP_NOT)
        return hold(lw, ir_not(lw->arena, lower_condition(lw, expr->unary.operand)));
    if (expr->kind == EXPR_COMPARE)
        return test_truth(lw, lower_compare(lw, expr, true));
    const Expr *outer = lw->condition;
    lw->condition = expr;
    Value value = lower_expr(lw, expr);
    lw->condition = outer;
    return test_truth(lw, value);
}

static bool is_plainly_bool(const Expr *expr)
{
    if (expr->kind == EXPR_AND || expr->kind == EXPR_OR) {
        VEC_EACH (i, expr->items) {
            if (!is_plainly_bool(expr->items.items[i]))
                return false;
        }
        return true;
    }
    return expr->kind == EXPR_BOOL || (expr->kind == EXPR_UNARY && expr->unary.op == OP_NOT);
}

// `a and b` yields an operand, not a boolean.
static void add_logic_arms(Lowerer *lw, Choice *choice, const Expr *expr, int index)
{
    Value value = lower_expr(lw, expr->items.items[index]);
    if (index == expr->items.count - 1) {
        choice_add(lw, choice, value);
        return;
    }
    bool is_and = expr->kind == EXPR_AND;
    IrExpr *truth = test_truth(lw, value);
    Branch branch = branch_begin(lw, is_and ? truth : ir_not(lw->arena, truth));
    flow_assume(lw, expr->items.items[index], is_and);
    add_logic_arms(lw, choice, expr, index + 1);
    branch_else(lw, &branch);
    choice_add(lw, choice, is_and || lw->is_dead ? value : without_none(lw, value));
    branch_end(lw, &branch);
}

static Value lower_logic(Lowerer *lw, Expr *expr)
{
    if (is_plainly_bool(expr))
        return (Value){lower_condition(lw, expr), TYPE_BOOL};
    Choice choice = {.keeps_kinds = lw->shown == expr};
    add_logic_arms(lw, &choice, expr, 0);
    return choice_end(lw, &choice);
}

static Value lower_conditional(Lowerer *lw, const Expr *expr)
{
    Choice choice = {.keeps_kinds = lw->shown == expr};
    Branch branch = branch_on(lw, expr->conditional.test);
    choice_add(lw, &choice, lower_expr(lw, expr->conditional.body));
    branch_else(lw, &branch);
    choice_add(lw, &choice, lower_expr(lw, expr->conditional.orelse));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

static Value lower_bytes(Lowerer *lw, Str bytes)
{
    Buffer hex = {.arena = lw->arena};
    for (size_t i = 0; i < bytes.length; i++)
        buffer_format(&hex, "%02x", (unsigned char)bytes.bytes[i]);
    return call_runtime(lw, "bytes_from_hex", VALUES(str_value(lw, buffer_str(&hex).bytes)));
}

static Value lower_subscript(Lowerer *lw, Expr *expr)
{
    Value result;
    if (engine_access(lw, expr, NULL, &result))
        return result;
    Value container = lower_looked_into(lw, expr->subscript.value);
    // A step of unknown type is a call, and reads best on a line of its own.
    if (lw->is_classic && !lw->is_typed && expr->subscript.value->kind == EXPR_SUBSCRIPT &&
        (container.type.kinds & KIND_ANY)) {
        IrExpr *step = ir_new_variable(lw->arena, lw->function, "item");
        add_assign(lw, step, container.expr);
        container.expr = step;
    }
    return subscript_get(lw, container, lower_index(lw, container, expr->subscript.index));
}

static bool is_not_implemented(Lowerer *lw, const Expr *name)
{
    const Symbol *symbol =
        text_ends_with(name->name, "NotImplemented") && lw->scope->module->kind == MODULE_USER
            ? symbol_of_expr(lw->program, lw->scope, name)
            : NULL;
    return symbol && symbol->scope->module->kind == MODULE_CORE;
}

// The runtime declares it as any value. With its class known, a comparison that may give it is
// still known to give nothing else but bools.
static Value lower_not_implemented(Lowerer *lw, const Expr *name)
{
    Type type = {.kinds = KIND_OBJECT, .cls = core_class(lw->program, "NotImplementedType")};
    return untag(lw, lower_name_expr(lw, name).expr, type);
}

static Value lower_by_kind(Lowerer *lw, Expr *expr)
{
    switch (expr->kind) {
    case EXPR_NONE:
        return none_value(lw);
    case EXPR_ELLIPSIS:
        return symbol_load(lw, symbol_resolve(lw->program, core_find(lw->program, "ELLIPSIS")));
    case EXPR_BOOL:
        return bool_value(lw, expr->boolean);
    case EXPR_INT:
        return int_value(lw, expr->number.value);
    case EXPR_FLOAT:
        return (Value){ir_number(lw->arena, expr->number.value), TYPE_FLOAT};
    case EXPR_STR:
        return (Value){ir_string(lw->arena, expr->text), TYPE_STR};
    case EXPR_BYTES:
        return lower_bytes(lw, expr->text);
    case EXPR_JOINED_STR:
        return lower_joined_str(lw, expr);
    case EXPR_NAME:
        return lw->program->mentions_not_implemented && is_not_implemented(lw, expr)
                   ? lower_not_implemented(lw, expr)
                   : lower_name_expr(lw, expr);
    case EXPR_ATTRIBUTE:
        return lower_attribute(lw, expr, (Access){.kind = ACCESS_GET});
    case EXPR_SUBSCRIPT:
        return lower_subscript(lw, expr);
    case EXPR_SLICE:
        return index_value(lw, lower_index(lw, none_value(lw), expr));
    case EXPR_LIST:
    case EXPR_TUPLE:
    case EXPR_SET:
    case EXPR_DICT:
        return lower_display(lw, expr);
    case EXPR_LIST_COMP:
    case EXPR_SET_COMP:
    case EXPR_DICT_COMP:
    case EXPR_GENERATOR:
        return lower_comprehension(lw, expr);
    case EXPR_AND:
    case EXPR_OR:
        return lower_logic(lw, expr);
    case EXPR_BINARY:
        return lower_binary(lw, expr);
    case EXPR_UNARY:
        return lower_unary(lw, expr);
    case EXPR_COMPARE:
        return lower_compare(lw, expr, false);
    case EXPR_CONDITIONAL:
        return lower_conditional(lw, expr);
    case EXPR_NAMED: {
        Value value = lower_expr(lw, expr->named.value);
        name_store(lw, expr->named.target->name, value);
        return value;
    }
    case EXPR_LAMBDA:
        return create_function_value(lw, expr->lambda->scope->function);
    case EXPR_CALL:
        return lower_call(lw, expr);
    case EXPR_YIELD:
    case EXPR_YIELD_FROM:
        return lower_yield(lw, expr);
    default:
        report(lw, "E0401", "pygml cannot compile this expression here");
        return unreachable(lw);
    }
}

Value lower_expr(Lowerer *lw, Expr *expr)
{
    if (lw->is_dead)
        return unreachable(lw);
    const void *node = lw->node;
    Span span = lw->span;
    lw->node = expr;
    lw->span = expr->span;
    Value value = lower_by_kind(lw, expr);
    flow_note_success(lw, expr);
    if (lw->program->probes_types)
        probe_type(lw, expr, value);
    lw->node = node;
    lw->span = span;
    return lw->is_dead || !value.type.kinds ? unreachable(lw) : value;
}

Value lower_shown(Lowerer *lw, Expr *expr)
{
    lw->shown = expr;
    return lower_expr(lw, expr);
}

Value lower_in_scope(Lowerer *lw, Expr *expr, Scope *scope)
{
    Scope *outer = lw->scope;
    lw->scope = scope;
    Value value = lower_expr(lw, expr);
    lw->scope = outer;
    return value;
}

ValueVec lower_all(Lowerer *lw, ExprVec exprs)
{
    ValueVec values = {0};
    VEC_EACH (i, exprs) {
        Value value = lower_expr(lw, exprs.items[i]);
        VEC_PUSH(lw->arena, values, value);
    }
    return values;
}
