// Assignment, unpacking and `del`.
#include "analysis/scopes.h"
#include "lowering/constructs.h"

static int star_position(ExprVec targets)
{
    VEC_EACH (i, targets) {
        if (targets.items[i]->kind == EXPR_STARRED)
            return i;
    }
    return -1;
}

// Of a list, or of a tuple of unknown length.
static ValueVec list_items(Lowerer *lw, Value list, int count)
{
    const char *getter =
        list.type.cls && list.type.cls->id == CLASS_TUPLE ? "tuple_field" : "list_get";
    ValueVec items = {0};
    for (int i = 0; i < count && !lw->is_dead; i++) {
        IrExpr *expr = call_raw(lw, getter, EXPRS(list.expr, ir_number(lw->arena, i)));
        Value item = place_load(lw, list.type.items[0], expr);
        VEC_PUSH(lw->arena, items, item);
    }
    return items;
}

// One of the right length is read as it is.
static ValueVec unpack_list(Lowerer *lw, Value list, int count)
{
    IrExpr *size = call_raw(lw, list.type.cls->id == CLASS_TUPLE ? "tuple_size" : "list_size",
                            EXPRS(list.expr));
    IrExpr *wanted = ir_number(lw->arena, count);
    Branch branch = branch_begin(lw, ir_binary(lw->arena, size, "!=", wanted));
    call_raw(lw, "raise_unpack_count", EXPRS(wanted, size));
    branch_end(lw, &branch);
    return list_items(lw, list, count);
}

// `a, *b, c = xs` is `xs[0], xs[1:-1], xs[-1]`.
static ValueVec unpack_starred(Lowerer *lw, Value value, int count, int star)
{
    Value least = int_value(lw, count - 1);
    Value list = value;
    if (is_exact_builtin(lw, value.type, "list")) {
        Value length = call_length_method(lw, value);
        Branch branch = branch_begin(lw, compare_numbers(lw, CMP_LT, length, least));
        call_runtime(lw, "raise_too_few", VALUES(least, length));
        branch_end(lw, &branch);
    } else {
        Value pause = may_have_own_iterator(lw, value.type) ? int_value(lw, star) : none_value(lw);
        list = call_runtime(lw, "unpack_at_least", VALUES(value, least, pause));
    }
    Value stop = star == count - 1 ? none_value(lw) : int_value(lw, star + 1 - count);
    ValueVec items = {0};
    for (int i = 0; i < count; i++) {
        Index index = {{int_value(lw, i <= star ? i : i - count), stop, none_value(lw)},
                       .is_slice = i == star};
        Value item = subscript_get(lw, list, index);
        VEC_PUSH(lw->arena, items, item);
    }
    return items;
}

static ValueVec unpack_tuple(Lowerer *lw, Value tuple, int count, int star)
{
    ValueVec items = {0};
    int extra = tuple.type.count - count + 1;
    for (int i = 0, at = 0; i < count; i++) {
        ValueVec taken = {0};
        for (int j = 0; j < (i == star ? extra : 1); j++) {
            Value item = tuple_item(lw, tuple, at++);
            VEC_PUSH(lw->arena, taken, item);
        }
        Value item = i == star ? make_list(lw, taken) : taken.items[0];
        VEC_PUSH(lw->arena, items, item);
    }
    return items;
}

// The `a, b` of a method that is `yield a; yield b`, `yield from (a, b)` or `return iter((a, b))`.
static ExprVec listed_items(Lowerer *lw, const Function *method)
{
    StmtVec body = method->def->body;
    ExprVec items = {0};
    VEC_EACH (i, body) {
        StmtKind kind = body.items[i]->kind;
        const Expr *value = kind == STMT_EXPR || kind == STMT_RETURN ? body.items[i]->value : NULL;
        const Expr *all = NULL;
        if (value && kind == STMT_EXPR && value->kind == EXPR_STR)
            continue;
        if (value && kind == STMT_EXPR && value->kind == EXPR_YIELD && value->operand) {
            VEC_PUSH(lw->arena, items, value->operand);
            continue;
        }
        if (value && kind == STMT_EXPR && value->kind == EXPR_YIELD_FROM)
            all = value->operand;
        else if (value && kind == STMT_RETURN && !method->is_generator &&
                 is_builtin_call(lw->program, method->scope, value, "iter", 1))
            all = value->call.args.items[0];
        bool is_display = all && (all->kind == EXPR_TUPLE || all->kind == EXPR_LIST);
        return is_display && !items.count && i == body.count - 1 ? all->items : (ExprVec){0};
    }
    return items;
}

// A vector's `__iter__` only lists its fields, so they can be read without an iterator.
static Value listed_fields(Lowerer *lw, Value value, const Member *iteration)
{
    const Function *method = iteration->kind == MEMBER_METHOD ? iteration->function : NULL;
    if (!method || method->method_kind != METHOD_PLAIN || method->def->params.count != 1 ||
        method->def->params.items[0].kind > PARAM_ORDINARY || class_is_game_object(value.type.cls))
        return value;
    ExprVec items = listed_items(lw, method);
    VEC_EACH (i, items) {
        const Expr *item = items.items[i];
        if (item->kind != EXPR_ATTRIBUTE ||
            !expr_is_name(item->attribute.value, method->def->params.items[0].name) ||
            may_have_member(lw, value.type, item->attribute.name))
            return value;
    }
    ValueVec fields = {0};
    VEC_EACH (i, items) {
        Value field = get_attribute(lw, value, items.items[i]->attribute.name);
        VEC_PUSH(lw->arena, fields, field);
    }
    if (!items.count)
        return value;
    const void *node = lw->node;
    lw->node = method;
    Value tuple = make_tuple(lw, fields);
    lw->node = node;
    return tuple;
}

static const Member *static_iteration(Lowerer *lw, Type type)
{
    bool is_static = type_kinds(type) == KIND_OBJECT && !type.cls->is_primitive;
    return is_static ? shared_member(lw, type, "__iter__") : NULL;
}

static bool is_named_tuple(Lowerer *lw, Type type, const Member *iteration)
{
    const Member *as_tuple = iteration ? shared_member(lw, type, "__pygml_tuple__") : NULL;
    return as_tuple && iteration->owner == as_tuple->owner;
}

Value named_tuple_as_plain(Lowerer *lw, Value value)
{
    return is_named_tuple(lw, value.type, static_iteration(lw, value.type))
               ? call_method(lw, value, "__pygml_tuple__", NO_ARGUMENTS)
               : value;
}

Value named_tuple_fields(Lowerer *lw, Value value)
{
    value = named_tuple_as_plain(lw, value);
    const Member *iteration = static_iteration(lw, value.type);
    return iteration ? listed_fields(lw, value, iteration) : value;
}

static ValueVec unpack(Lowerer *lw, Value value, int count, int star)
{
    if (type_kinds(value.type) == (KIND_OBJECT | KIND_NONE) || type_kinds(value.type) == KIND_NONE)
        value = reject_none(lw, value, "cannot unpack non-iterable NoneType object");
    value = named_tuple_fields(lw, value);
    if (is_fixed_tuple(value.type) &&
        (star < 0 ? value.type.count == count : value.type.count >= count - 1))
        return unpack_tuple(lw, value, count, star);
    bool is_variadic = type_is_instance(value.type, CLASS_TUPLE) && !is_fixed_tuple(value.type);
    if (star < 0 && (is_variadic || type_is_instance(value.type, CLASS_LIST)))
        return unpack_list(lw, value, count);
    if (star >= 0)
        return unpack_starred(lw, value, count, star);
    return list_items(lw, call_runtime(lw, "unpack", VALUES(value, int_value(lw, count))), count);
}

static void assign_by_kind(Lowerer *lw, Expr *target, Value value)
{
    Value unused;
    switch (target->kind) {
    case EXPR_NAME:
        name_expr_store(lw, target, value);
        break;
    case EXPR_STARRED:
        assign_target(lw, target->operand, value);
        break;
    case EXPR_ATTRIBUTE:
        lower_attribute(lw, target, (Access){.kind = ACCESS_SET, .args = ARGUMENTS(value)});
        break;
    case EXPR_SUBSCRIPT:
        if (!engine_access(lw, target, &value, &unused)) {
            Value container = lower_expr(lw, target->subscript.value);
            subscript_set(lw, container, lower_index(lw, container, target->subscript.index),
                          value);
        }
        break;
    default: {
        ValueVec items = unpack(lw, value, target->items.count, star_position(target->items));
        VEC_EACH (i, items)
            assign_target(lw, target->items.items[i], items.items[i]);
    }
    }
}

void assign_target(Lowerer *lw, Expr *target, Value value)
{
    if (lw->is_dead)
        return;
    const void *node = lw->node;
    lw->node = target;
    assign_by_kind(lw, target, value);
    flow_note_success(lw, target);
    lw->node = node;
}

static bool is_parallel(const Expr *target, const Expr *value)
{
    return (target->kind == EXPR_TUPLE || target->kind == EXPR_LIST) && value->kind == EXPR_TUPLE &&
           target->items.count == value->items.count && !exprs_have_star(target->items) &&
           !exprs_have_star(value->items);
}

// `list[int]`, `Vec | None`, `TypeVar("T")` and the like: only for annotations, as a rule.
static bool is_type_expression(Lowerer *lw, const Expr *expr)
{
    if (expr->kind == EXPR_BINARY && expr->binary.op == OP_BIT_OR)
        return is_type_expression(lw, expr->binary.left);
    const Expr *head = expr->kind == EXPR_SUBSCRIPT ? expr->subscript.value
                       : expr->kind == EXPR_CALL    ? expr->call.callee
                                                    : expr;
    const Symbol *symbol = symbol_of_expr(lw->program, lw->scope, head);
    if (!symbol || symbol->meaning == MEANING_MODULE)
        return false;
    const Module *module = symbol->scope->module;
    if (module->kind == MODULE_LIBRARY && text_equal(module->name, "typing"))
        return !symbol_is(symbol, "typing", "cast");
    return expr->kind != EXPR_CALL && symbol->meaning == MEANING_CLASS;
}

static bool is_unused_type_alias(Lowerer *lw, const Expr *target, const Expr *value)
{
    if (target->kind != EXPR_NAME || lw->scope->kind != SCOPE_MODULE ||
        !is_type_expression(lw, value))
        return false;
    Symbol *symbol = scope_find(lw->scope, target->name);
    return symbol && symbol->binding_count == 1 && !holds(lw, &symbol->is_read);
}

void lower_assign(Lowerer *lw, ExprVec targets, Expr *expr, const Expr *annotation)
{
    if (targets.count == 1 && is_unused_type_alias(lw, targets.items[0], expr)) {
        local_of(lw, scope_find(lw->scope, targets.items[0]->name))->was_stored = true;
        return;
    }
    if (targets.count == 1 && is_parallel(targets.items[0], expr)) {
        ValueVec values = lower_all(lw, expr->items);
        VEC_EACH (i, values)
            assign_target(lw, targets.items[0]->items.items[i], values.items[i]);
        return;
    }
    Expr *only = targets.count == 1 ? targets.items[0] : NULL;
    bool unpacks = only && (only->kind == EXPR_TUPLE || only->kind == EXPR_LIST);
    Value value = unpacks ? lower_unpacked(lw, only->items, expr) : GENERAL;
    if (!value.expr)
        value = only ? lower_assigned(lw, only, expr) : lower_expr(lw, expr);
    value = believe_annotation(lw, annotation, value);
    VEC_EACH (i, targets)
        assign_target(lw, targets.items[i], value);
}

static Value updated(Lowerer *lw, const Stmt *stmt, Value old)
{
    if (stmt->aug_assign.op == OP_ADD && try_extend_by_display(lw, old, stmt->aug_assign.value))
        return old;
    return apply_binary(lw, stmt->aug_assign.op, old, lower_expr(lw, stmt->aug_assign.value), true);
}

// Whether evaluating the target's container again is harmless and the only way to reach it.
static bool is_named_statically(Lowerer *lw, const Expr *target)
{
    if (is_repeatable_element(target))
        return true;
    const Expr *owner =
        target->kind == EXPR_ATTRIBUTE ? target->attribute.value : target->subscript.value;
    const Symbol *symbol = symbol_of_expr(lw->program, lw->scope, owner);
    return symbol && (symbol->meaning == MEANING_MODULE || symbol->meaning == MEANING_ENGINE);
}

void lower_aug_assign(Lowerer *lw, Stmt *stmt)
{
    Expr *target = stmt->aug_assign.target;
    if (target->kind == EXPR_NAME || is_named_statically(lw, target)) {
        assign_target(lw, target, updated(lw, stmt, lower_expr(lw, target)));
    } else if (target->kind == EXPR_ATTRIBUTE) {
        Access access = {.kind = ACCESS_GET,
                         .name = target->attribute.name,
                         .is_on_dynamic_self = is_dynamic_self(lw, target->attribute.value)};
        Value owner = lower_expr(lw, target->attribute.value);
        Value value = updated(lw, stmt, access_value(lw, owner, access));
        if (!name_is_special(access.name))
            owner = without_none(lw, owner);
        access.kind = ACCESS_SET;
        access.args = ARGUMENTS(value);
        access_value(lw, owner, access);
    } else {
        Value container = lower_expr(lw, target->subscript.value);
        Index index = lower_index(lw, container, target->subscript.index);
        Value value = updated(lw, stmt, subscript_get(lw, container, index));
        subscript_set(lw, without_none(lw, container), index, value);
    }
    flow_note_success(lw, target);
}

void delete_target(Lowerer *lw, Expr *target)
{
    if (target->kind == EXPR_NAME) {
        symbol_delete(lw, scope_find(lw->scope, target->name), true);
    } else if (target->kind == EXPR_ATTRIBUTE) {
        lower_attribute(lw, target, (Access){.kind = ACCESS_DELETE});
    } else if (target->kind == EXPR_SUBSCRIPT) {
        Value container = lower_expr(lw, target->subscript.value);
        subscript_delete(lw, container, lower_index(lw, container, target->subscript.index));
    } else {
        VEC_EACH (i, target->items)
            delete_target(lw, target->items.items[i]);
    }
}
