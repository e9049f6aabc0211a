// What a test, or a use that succeeded, shows about a variable: after `if bat is None: return`,
// `bat.hp` needs no check.
#include "analysis/scopes.h"
#include "lowering/constructs.h"

// The variable that the expression reads, if nothing but this code can change it.
static Local *steady_local(Lowerer *lw, const Expr *expr, bool is_whole_test)
{
    if (expr->kind == EXPR_NAMED)
        expr = expr->named.target;
    if (lw->is_dead || lw->is_typed || expr->kind != EXPR_NAME)
        return NULL;
    Symbol *symbol = scope_find_name(lw->scope, expr);
    if (!symbol || symbol->meaning != MEANING_VARIABLE || symbol->scope->kind == SCOPE_CLASS ||
        !symbol_is_private(lw, symbol) || (symbol->is_bound_in_expression && !is_whole_test))
        return NULL;
    Local *local = local_of(lw, symbol);
    return local->state.is_bound && !place_read(lw->program, local->place)->is_fixed ? local : NULL;
}

static Type current_type(Lowerer *lw, const Local *local)
{
    return local->state.has_type ? local->state.type : place_type(lw->program, local->place);
}

static void narrow(Lowerer *lw, Local *local, Type type)
{
    if (type.kinds)
        flow_set(lw, local, (LocalState){type, true, true, local->state.key_code});
}

static void exclude(Lowerer *lw, Local *local, unsigned kinds)
{
    if (local && (current_type(lw, local).kinds & kinds))
        narrow(lw, local, type_without(current_type(lw, local), kinds));
}

static void assume_none(Lowerer *lw, Local *local, bool truth)
{
    if (!truth)
        exclude(lw, local, KIND_NONE);
    else if (local && (current_type(lw, local).kinds & KIND_NONE))
        narrow(lw, local, TYPE_NONE);
}

static void assume_instance(Lowerer *lw, Local *local, Class *cls, bool truth)
{
    Type type = current_type(lw, local);
    bool is_unknown = type.kinds & KIND_ANY;
    if (cls->id == CLASS_INT && !is_unknown && !(type.kinds & KIND_FLOAT) &&
        !((type.kinds & KIND_OBJECT) && class_is_object(type.cls))) {
        unsigned ints = KIND_INT | KIND_BOOL | KIND_SIGNED_ZERO;
        if (!truth)
            exclude(lw, local, ints);
        else if ((type.kinds & ~ints) && !may_pass_for(lw, type, CLASS_INT))
            narrow(lw, local, TYPE_OF(type.kinds & ints));
    } else if (cls->id == CLASS_STR && !truth) {
        exclude(lw, local, KIND_STR);
    } else if (!truth) {
        if ((type.kinds & KIND_OBJECT) && class_inherits(type.cls, cls))
            exclude(lw, local, KIND_OBJECT | KIND_INEXACT | KIND_VARIADIC);
    } else if (cls->id == CLASS_STR) {
        if ((!is_unknown || !may_be_subclassed(lw, cls)) && !may_pass_for(lw, type, CLASS_STR))
            narrow(lw, local, TYPE_STR);
    } else if ((type.kinds & KIND_OBJECT) && class_inherits(type.cls, cls) && cls->id > CLASS_STR &&
               !class_is_object(cls)) {
        exclude(lw, local, KINDS_SCALAR);
    } else if (is_unknown && !cls->is_primitive) {
        narrow(lw, local, (Type){.kinds = KIND_OBJECT | KIND_INEXACT, .cls = cls});
    }
}

static void assume_call(Lowerer *lw, const Expr *call, bool truth, bool is_whole_test)
{
    if (call->call.args.count != 2 ||
        !symbol_is(symbol_of_expr(lw->program, lw->scope, call->call.callee), "builtins",
                   "isinstance"))
        return;
    Local *local = steady_local(lw, call->call.args.items[0], is_whole_test);
    const Symbol *symbol = symbol_of_expr(lw->program, lw->scope, call->call.args.items[1]);
    if (local && symbol && symbol->meaning == MEANING_CLASS)
        assume_instance(lw, local, symbol->cls, truth);
}

static void assume(Lowerer *lw, const Expr *test, bool truth, bool is_whole_test)
{
    if (test->kind == EXPR_UNARY && test->unary.op == OP_NOT) {
        assume(lw, test->unary.operand, !truth, is_whole_test);
    } else if (test->kind == (truth ? EXPR_AND : EXPR_OR)) {
        VEC_EACH (i, test->items)
            assume(lw, test->items.items[i], truth, false);
    } else if (test->kind == EXPR_COMPARE && test->compare.rest.count == 1) {
        const Comparison *link = test->compare.rest.items;
        if (link->right->kind == EXPR_NONE && (link->op == CMP_IS || link->op == CMP_IS_NOT))
            assume_none(lw, steady_local(lw, test->compare.left, is_whole_test),
                        truth == (link->op == CMP_IS));
    } else if (test->kind == EXPR_CALL) {
        assume_call(lw, test, truth, is_whole_test);
    } else if (truth) {
        exclude(lw, steady_local(lw, test, is_whole_test), KIND_NONE);
    }
}

void flow_assume(Lowerer *lw, const Expr *test, bool truth)
{
    assume(lw, test, truth, true);
}

void flow_note_success(Lowerer *lw, const Expr *expr)
{
    if (expr->kind == EXPR_CALL && expr->call.callee->kind == EXPR_ATTRIBUTE)
        expr = expr->call.callee;
    // None has the special attributes of any object.
    if (expr->kind == EXPR_ATTRIBUTE && !name_is_special(expr->attribute.name))
        exclude(lw, steady_local(lw, expr->attribute.value, false), KIND_NONE);
    else if (expr->kind == EXPR_SUBSCRIPT)
        exclude(lw, steady_local(lw, expr->subscript.value, false), KIND_NONE);
}

Branch branch_on(Lowerer *lw, Expr *test)
{
    Branch branch = branch_begin(lw, lower_condition(lw, test));
    branch.test = test;
    flow_assume(lw, test, true);
    return branch;
}
