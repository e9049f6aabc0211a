// `value.name(...)`, in Python's order of evaluation: the look-up comes before the arguments.
#include "lowering/constructs.h"

// Whether evaluating it can neither fail nor change anything.
static bool is_inert(Lowerer *lw, const Expr *expr)
{
    if (expr->kind != EXPR_NAME)
        return expr_is_literal(expr);
    Symbol *symbol = symbol_lookup(lw->program, lw->scope, expr->name);
    return symbol && !symbol_may_be_unbound(lw, symbol);
}

static bool has_inert_arguments(Lowerer *lw, const Expr *call)
{
    bool are_inert = true;
    VEC_EACH (i, call->call.args)
        are_inert &= is_inert(lw, call->call.args.items[i]);
    VEC_EACH (i, call->call.keywords) {
        const Keyword *keyword = &call->call.keywords.items[i];
        are_inert &= keyword->name && is_inert(lw, keyword->value);
    }
    return are_inert;
}

// Whether an argument could change what the name means, or run although it means nothing.
static bool is_looked_up_first(Lowerer *lw, Type type, Access access, const Expr *call)
{
    if ((type.kinds & (KIND_ANY | KIND_CLASS)) || access.after || lw->scope->module->is_typed ||
        ((type.kinds & KIND_OBJECT) && class_is_game_object(type.cls)))
        return false;
    ClassVec classes = classes_of_type(lw, type);
    VEC_EACH (i, classes) {
        const Member *member = find_member(lw, classes.items[i], access);
        if (member ? member->kind == MEMBER_METHOD || member->kind == MEMBER_DATA
                   : classes.items[i]->has_attributes)
            return false;
    }
    return classes.count && (classes.items[0]->is_primitive || !has_inert_arguments(lw, call));
}

static Value reject_none_receiver(Lowerer *lw, Value receiver, const char *name)
{
    if (!(receiver.type.kinds & KIND_NONE) || lw->is_typed || name_is_special(name))
        return receiver;
    Branch branch = branch_begin(lw, test_none(lw, receiver));
    Access access = {.kind = ACCESS_GET, .name = name};
    if (type_kinds(receiver.type) == KIND_NONE)
        access_value(lw, receiver, access);
    else
        access_absent(lw, none_value(lw), access);
    branch_end(lw, &branch);
    return without_none(lw, receiver);
}

// Whether the program could go on, and see that the arguments ran or failed before the look-up did.
static bool may_see_late_failure(Lowerer *lw, Type type, Access access, const Expr *call)
{
    bool is_handled_apart =
        (type.kinds & KIND_CLASS) || ((type.kinds & KIND_OBJECT) && class_is_game_object(type.cls));
    return ((type.kinds & KIND_ANY) || !is_handled_apart) && !access.after && !lw->is_dead &&
           lw->scope->module->kind == MODULE_USER && !has_inert_arguments(lw, call) &&
           holds(lw, class_is_caught(lw, NULL));
}

static Value call_after_look_up(Lowerer *lw, Value receiver, Access access, const Expr *call)
{
    IrExpr *found = look_up_before_call(lw, receiver, access);
    access.args = lower_arguments(lw, call->call.args, call->call.keywords);
    if (found == lw->missing)
        return access_value(lw, receiver, access);
    Choice choice = {.keeps_kinds = true};
    Branch branch = branch_begin(lw, test_missing(lw, found));
    choice_add(lw, &choice, access_value(lw, receiver, access));
    branch_else(lw, &branch);
    choice_add(lw, &choice, call_value(lw, (Value){found, TYPE_ANY}, access.args));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

static Arguments lower_method_arguments(Lowerer *lw, Value receiver, Access access, Expr *call)
{
    bool initialises = text_equal(access.name, "__init__");
    const Function *caller = lw->scope->function;
    if (initialises && lw->scope->module->kind == MODULE_USER &&
        !(caller && text_equal(caller->def->name, "__init__")))
        establish(lw, &lw->lowering->initialises_again);
    bool may_spread =
        (initialises && call->call.keywords.count) || exprs_have_star(call->call.args);
    Function *method =
        may_spread ? sure_method(lw, receiver.type, access.name, access.after) : NULL;
    return lower_arguments_of(lw, method, 1, call);
}

Value lower_call_on(Lowerer *lw, Value receiver, Access access, Expr *call)
{
    receiver = reject_none_receiver(lw, receiver, access.name);
    Value result;
    if (try_method_form(lw, receiver, call, &result))
        return result;
    if (is_looked_up_first(lw, receiver.type, access, call)) {
        Value value = get_attribute(lw, receiver, access.name);
        return call_value(lw, value, lower_arguments(lw, call->call.args, call->call.keywords));
    }
    if (may_see_late_failure(lw, receiver.type, access, call))
        return call_after_look_up(lw, receiver, access, call);
    access.args = lower_method_arguments(lw, receiver, access, call);
    access.passes_dynamic_self =
        call->call.args.count && is_dynamic_self(lw, call->call.args.items[0]);
    result = access_value(lw, receiver, access);
    const Value *values = access.args.values.items;
    if (text_equal(access.name, "get") && arguments_are_plain(access.args, 1))
        return narrow_by_key(lw, result, receiver, values[0], KIND_NONE);
    if (text_equal(access.name, "get") && arguments_are_plain(access.args, 2))
        return narrow_by_key(lw, result, receiver, values[0], values[1].type.kinds);
    return result;
}

Value lower_method_call(Lowerer *lw, Expr *call)
{
    Expr *callee = call->call.callee;
    const Symbol *owner = symbol_of_expr(lw->program, lw->scope, callee->attribute.value);
    if (owner && (owner->meaning == MEANING_MODULE || owner->meaning == MEANING_ENGINE)) {
        Value value = lower_expr(lw, callee);
        return call_value(lw, value, lower_arguments(lw, call->call.args, call->call.keywords));
    }
    Access access = {.kind = ACCESS_CALL, .name = callee->attribute.name};
    note_borrowing(lw, callee, call);
    Expr *table = callee->attribute.value;
    Value receiver = table->kind == EXPR_DICT && text_equal(access.name, "get")
                         ? lower_looked_into(lw, table)
                         : lower_receiver(lw, table, &access);
    return lower_call_on(lw, receiver, access, call);
}
