// Classic needs a local for each link of a chain of accessors. In hot code, what such a local
// already holds is not read from the heap again:
//
//     t = a.rows; r = t[y]; ...; u = a.rows; s = u[y]; f(s);      t = a.rows; r = t[y]; ...; f(r);
//
// The walk follows the text. What is learnt in a block ends with it, and what a statement spoils
// stays spoilt, even for the other arm of its `if`.
#include "emitter/improve/access.h"
#include "emitter/passes.h"

enum { MOST_HELD = 16 };

// A local that holds the value of a read. Also one that stands for a temporary's copy of it.
typedef struct {
    const Expr *read;
    Expr *holder;
    int depth; // of its block
    Access access;
    bool reads_elements;
} Held;

typedef struct {
    Unit *unit;
    Held held[MOST_HELD]; // oldest first
    int count;
    int depth;
    bool has_reused;
} Reuser;

static bool is_load(const Expr *expr)
{
    return access_is_load(expr) || expr->kind == EXPR_GLOBAL || expr_native(expr) == NATIVE_ELEMENT;
}

static bool is_same(const Unit *unit, const Expr *a, const Expr *b)
{
    if (a->kind != b->kind || a->count != b->count || a->own != b->own)
        return false;
    for (int i = 0; i < a->count; i++) {
        if (!is_same(unit, a->args[i], b->args[i]))
            return false;
    }
    switch (a->kind) {
    case EXPR_NUMBER:
        return a->number == b->number;
    case EXPR_STRING:
        return str_equal(*a->text, *b->text);
    case EXPR_GLOBAL:
        return a->global == b->global;
    case EXPR_BINARY:
        return text_equal(a->op, b->op);
    case EXPR_FIELD:
        return expr_same_part(unit, a, b);
    case EXPR_TEMPLATE:
        return a->template == b->template;
    default:
        return a->kind == EXPR_HANDLE || a == b;
    }
}

// Notes what the expression depends on. False if that is not known.
static bool survey_read(const Unit *unit, Held *held, const Expr *expr)
{
    if (!is_load(expr) && expr->kind != EXPR_BINARY)
        return expr->kind <= EXPR_LOCAL && expr != held->holder;
    held->access |= access_read(unit, expr);
    held->reads_elements |= expr_native(expr) == NATIVE_ELEMENT;
    for (int i = 0; i < expr->count; i++) {
        if (!survey_read(unit, held, expr->args[i]))
            return false;
    }
    return expr->own <= IMPACT_READS;
}

static void learn(Reuser *reuser, const Expr *read, Expr *holder)
{
    Held held = {read, holder, .depth = reuser->depth};
    if (!survey_read(reuser->unit, &held, read))
        return;
    if (reuser->count == MOST_HELD)
        memmove(reuser->held, reuser->held + 1, (size_t)--reuser->count * sizeof held);
    reuser->held[reuser->count++] = held;
}

// Forgets what the statement itself may change.
static void spoil(Reuser *reuser, const Stmt *stmt)
{
    const Local *local = expr_local(stmt->target);
    bool writes = (stmt->value && stmt->value->impact == IMPACT_WRITES) || stmt->kind == STMT_TRY ||
                  (stmt->target && stmt->target->kind == EXPR_TEMPLATE);
    // A ds index does not keep its list alive, and a generator would have to save the local.
    if (stmt->kind == STMT_YIELD || expr_native(stmt->value) == NATIVE_COLLECT)
        reuser->count = 0;
    if (!reuser->count || (!writes && !stmt->target))
        return;
    Access written =
        access_written(reuser->unit, stmt) | (access_resized(stmt) ? ACCESS_LENGTHS : 0);
    int count = 0;
    for (int i = 0; i < reuser->count; i++) {
        Held held = reuser->held[i];
        bool is_spoilt = held.access & written || (held.reads_elements && writes) ||
                         (local && (held.holder == local->expr || expr_mentions(held.read, local)));
        if (!is_spoilt)
            reuser->held[count++] = held;
    }
    reuser->count = count;
}

// A loop's later statements have already run when its earlier ones run again.
static void spoil_inside(Reuser *reuser, Stmt *owner)
{
    for (int i = 0; i < stmt_block_count(owner); i++) {
        const Block *block = stmt_block(owner, i);
        for (int j = 0; j < block->count && reuser->count; j++) {
            spoil(reuser, block->items[j]);
            spoil_inside(reuser, block->items[j]);
        }
    }
}

static Expr *reuse_expr(Reuser *reuser, Expr *expr);

static void reuse_arguments(Reuser *reuser, Expr *expr, int first)
{
    for (int i = first; i < expr->count; i++)
        expr->args[i] = reuse_expr(reuser, expr->args[i]);
    if (expr->count && reuser->has_reused)
        expr_finish(expr);
}

static Expr *reuse_expr(Reuser *reuser, Expr *expr)
{
    if (expr->count)
        reuse_arguments(reuser, expr, 0);
    if (expr->kind == EXPR_LOCAL ? !expr->local->is_foldable : !is_load(expr))
        return expr;
    for (int i = 0; i < reuser->count; i++) {
        const Expr *read = reuser->held[i].read;
        if (expr->kind == EXPR_LOCAL ? read == expr : is_same(reuser->unit, read, expr)) {
            reuser->has_reused = true;
            return reuser->held[i].holder;
        }
    }
    return expr;
}

static void reuse_operands(Reuser *reuser, Stmt *stmt)
{
    Expr *value = stmt->value;
    // In `f() && a.x` the call comes first.
    for (int i = 0; i < value->count; i++) {
        if (value->args[i]->impact == IMPACT_WRITES)
            spoil(reuser, stmt);
    }
    // `a.x += 1` is no dearer than `a.x = t + 1`.
    if (stmt->target && value->kind == EXPR_BINARY &&
        is_same(reuser->unit, stmt->target, value->args[0])) {
        reuse_arguments(reuser, value->args[0], 0);
        reuse_arguments(reuser, value, 1);
    } else if (stmt->kind == STMT_EVALUATE) {
        reuse_arguments(reuser, value, 0);
    } else {
        stmt->value = reuse_expr(reuser, value);
    }
    if (stmt->target)
        reuse_arguments(reuser, stmt->target, 0);
}

static void learn_from(Reuser *reuser, const Stmt *assignment)
{
    Expr *target = assignment->target;
    Expr *value = assignment->value;
    if (expr_local(target) && is_load(value))
        learn(reuser, value, target);
    else if (expr_local(value) &&
             (expr_local(target) ? target->local->is_foldable : is_load(target)))
        learn(reuser, target, value);
}

static void reuse_block(Reuser *reuser, const Block *block, bool is_hot)
{
    reuser->depth++;
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (is_hot && reuser->count && stmt->value)
            reuse_operands(reuser, stmt);
        spoil(reuser, stmt);
        if (stmt->kind == STMT_ASSIGN)
            learn_from(reuser, stmt);
        if (stmt->kind == STMT_LOOP || stmt->kind == STMT_WITH)
            spoil_inside(reuser, stmt);
        for (int j = 0; j < stmt_block_count(stmt); j++) {
            reuse_block(reuser, stmt_block(stmt, j), is_hot || stmt->kind == STMT_LOOP);
        }
    }
    reuser->depth--;
    while (reuser->count && reuser->held[reuser->count - 1].depth > reuser->depth)
        reuser->count--;
}

void reuse_loads(Unit *unit)
{
    Reuser reuser = {.unit = unit};
    reuse_block(&reuser, &unit->body, unit->routine->is_hot);
    if (reuser.has_reused)
        prune_unused(unit);
}
