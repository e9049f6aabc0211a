#include "emitter/simplify/branches.h"

#include "emitter/tree/conditions.h"
#include "emitter/tree/constants.h"

// The arms of a `?:` are short.
enum { WIDEST_CHOICE = 80 };

// The value that `stmt` gives `local`, if it could be part of an expression on that line.
static Expr *movable_value(const Stmt *stmt, const Local *local, int line)
{
    if (stmt_assigned_local(stmt) != local || stmt->value->is_checked)
        return NULL;
    Expr *value = stmt->value;
    bool keeps_line = value->impact <= IMPACT_READS || stmt->line == line;
    return keeps_line && value->width <= WIDEST_NESTED && !expr_never_returns(value) ? value : NULL;
}

static Expr *arm_value(const Block *arm, const Local *local, int line)
{
    return arm->count == 1 ? movable_value(arm->items[0], local, line) : NULL;
}

static bool is_truth(const Local *local, const Expr *value)
{
    return local->is_only_tested || condition_is_boolean(value);
}

//     t = a; if (t) { t = b; }      t = a && b;
static Expr *join_with_previous(Unit *unit, const Stmt *previous, const Stmt *stmt, Local *local)
{
    Expr *left = movable_value(previous, local, stmt->line);
    Expr *right = arm_value(&stmt->body, local, stmt->line);
    if (!left || !right || expr_mentions(right, local) || !is_truth(local, right))
        return NULL;
    Expr *test = stmt->value;
    if (test == local->expr || (test->kind == EXPR_NOT && test->args[0] == local->expr)) {
        local->uses--;
        return condition_join(unit, test == local->expr, left, right);
    }
    return NULL;
}

static bool tests_for_none(const Expr *test, const Expr *value)
{
    return expr_local(value) && expr_is_call_to(test, "is_undefined(") && test->count == 1 &&
           test->args[0] == value;
}

// `??` also takes MISSING for None, but no table holds that.
//
//     v = table[$ k]; if (is_undefined(v)) { t = a; } else { t = v; }      ...; t = v ?? a;
static Expr *with_default(Unit *unit, const Stmt *previous, const Expr *test, Expr *yes, Expr *no)
{
    if (unit->is_classic || !yes || !tests_for_none(test, no) ||
        stmt_assigned_local(previous) != no->local ||
        expr_native(previous->value) != NATIVE_ELEMENT || !expr_is_idle(yes) ||
        yes->kind == EXPR_UNDEFINED || yes->width > WIDEST_CHOICE)
        return NULL;
    Expr *expr = expr_blank(unit, EXPR_TEMPLATE, 2);
    expr->template = program_template(unit->emitter, "($0 ?? $1)");
    expr->args[0] = no;
    expr->args[1] = yes;
    no->local->uses--;
    return expr_finish(expr);
}

//     if (a) { t = b; } else { t = c; }      t = a ? b : c;
static Expr *choose(Unit *unit, Expr *test, Expr *yes, Expr *no, const Local *local)
{
    if (!yes || !no || test->width > WIDEST_NESTED)
        return NULL;
    if (yes->kind == EXPR_UNDEFINED && tests_for_none(test, no))
        return no;
    if (yes->kind == EXPR_BOOL && no->kind == EXPR_BOOL && yes->number != no->number)
        return yes->number != 0 ? test : condition_negate(unit, test);
    if (no->kind == EXPR_BOOL && no->number == 0 && is_truth(local, yes))
        return condition_join(unit, true, test, yes);
    if (yes->kind == EXPR_BOOL && yes->number != 0 && is_truth(local, no))
        return condition_join(unit, false, test, no);
    if (yes->kind == EXPR_BOOL && yes->number == 0 && is_truth(local, no))
        return condition_join(unit, true, condition_negate(unit, test), no);
    if (no->kind == EXPR_BOOL && no->number != 0 && is_truth(local, yes))
        return condition_join(unit, false, condition_negate(unit, test), yes);
    if (unit->is_classic || yes->kind == EXPR_CHOICE || no->kind == EXPR_CHOICE ||
        test->width + yes->width + no->width > WIDEST_CHOICE)
        return NULL;
    Expr *choice = expr_blank(unit, EXPR_CHOICE, 3);
    choice->args[0] = test;
    choice->args[1] = yes;
    choice->args[2] = no;
    return expr_finish(choice);
}

void branches_to_value(Unit *unit, Block *out)
{
    Stmt *stmt = VEC_LAST(*out);
    Local *local = stmt->body.count == 1 ? stmt_assigned_local(stmt->body.items[0]) : NULL;
    if (!local || !local->is_foldable)
        return;
    Expr *value = NULL;
    if (stmt->otherwise.count) {
        Expr *yes = arm_value(&stmt->body, local, stmt->line);
        Expr *no = arm_value(&stmt->otherwise, local, stmt->line);
        if (out->count > 1)
            value = with_default(unit, out->items[out->count - 2], stmt->value, yes, no);
        if (!value)
            value = choose(unit, stmt->value, yes, no, local);
    } else if (out->count > 1) {
        value = join_with_previous(unit, out->items[out->count - 2], stmt, local);
        if (value)
            out->items[--out->count - 1] = stmt;
    }
    if (!value)
        return;
    if (condition_is_logical(value))
        value = constants_fold(unit, value);
    unit->has_litter |= !local->uses;
    local->definitions--;
    *stmt = (Stmt){.kind = STMT_ASSIGN, .line = stmt->line, .target = local->expr, .value = value};
}

// Collects the assignments to `local` with which the paths through `block` end. False if a path
// runs off its end in another way.
static bool find_last_assignments(Unit *unit, Block *block, const Local *local, Block *found)
{
    Stmt *last = block_last(block);
    if (!last)
        return false;
    if (stmt_assigned_local(last) == local) {
        block_add(unit, found, last);
        return true;
    }
    if (last->kind != STMT_IF && last->kind != STMT_SWITCH)
        return block_never_ends(block);
    if (!last->otherwise.count)
        return false;
    for (int i = 0; i < stmt_block_count(last); i++) {
        Block *arm = stmt_block(last, i);
        bool is_arm = last->kind == STMT_IF || arm != &last->body;
        if (is_arm && !find_last_assignments(unit, arm, local, found))
            return false;
    }
    return true;
}

bool branches_forward(Unit *unit, Block *out, const Stmt *stmt, bool is_in_try)
{
    Local *local = expr_local(stmt->value);
    const Stmt *previous = block_last(out);
    bool is_global = stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_GLOBAL;
    if (!local || !local->is_foldable || local->uses != 1 || !previous ||
        !stmt_block_count(previous))
        return false;
    if (stmt->kind != STMT_RETURN && !stmt_assigned_local(stmt) && !is_global)
        return false;
    Block found = {0};
    if (!find_last_assignments(unit, out, local, &found) || found.count != local->definitions)
        return false;
    VEC_EACH (i, found) {
        const Expr *value = found.items[i]->value;
        if (value->is_checked && (is_in_try || is_global))
            return false;
        if (unit->is_classic && condition_has_guard(value) && !stmt_assigned_local(stmt))
            return false;
    }
    VEC_EACH (i, found) {
        found.items[i]->kind = stmt->kind;
        found.items[i]->target = stmt->target;
        unit->has_litter |= found.items[i]->value == stmt->target;
    }
    if (stmt_assigned_local(stmt))
        stmt->target->local->definitions += found.count - 1;
    local->uses = local->definitions = 0;
    return true;
}
