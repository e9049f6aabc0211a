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

// What a read depends on, or what a statement changes.
typedef struct {
    Access access;
    uint64_t locals; // several share a bit
    bool has_elements;
} Footprint;

// A local that holds the value of a read. Also one that stands for a temporary's copy of it.
typedef struct {
    const Expr *read;
    Expr *holder;
    int depth; // of its block
    Footprint footprint;
} Held;

typedef struct {
    Unit *unit;
    Held held[MOST_HELD]; // oldest first
    int count;
    Footprint footprint; // includes that of each
    int depth;
    int reuse_count;
} Reuser;

static bool is_load(const Expr *expr)
{
    return access_is_load(expr) || expr->kind == EXPR_GLOBAL || expr_native(expr) == NATIVE_ELEMENT;
}

static uint64_t bit_of(const Local *local)
{
    return (uint64_t)1 << local->index % 64;
}

static void include(Footprint *all, Footprint more)
{
    all->access |= more.access;
    all->locals |= more.locals;
    all->has_elements |= more.has_elements;
}

static bool may_meet(Footprint a, Footprint b)
{
    return (a.access & b.access) | (a.locals & b.locals) | (a.has_elements & b.has_elements);
}

// Notes what the expression depends on. False if that is not known.
static bool survey_read(const Unit *unit, Held *held, const Expr *expr)
{
    if (expr->kind == EXPR_LOCAL)
        held->footprint.locals |= bit_of(expr->local);
    if (!is_load(expr) && expr->kind != EXPR_BINARY)
        return expr->kind <= EXPR_LOCAL && expr != held->holder;
    held->footprint.access |= access_read(expr);
    held->footprint.has_elements |= expr_native(expr) == NATIVE_ELEMENT;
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
    held.footprint.locals |= bit_of(holder->local);
    reuser->held[reuser->count++] = held;
    include(&reuser->footprint, held.footprint);
}

static bool is_spoilt(const Held *held, Footprint changed, const Local *local)
{
    if (!may_meet(held->footprint, changed))
        return false;
    changed.locals = 0;
    return may_meet(held->footprint, changed) || held->holder == local->expr ||
           expr_mentions(held->read, local);
}

// Forgets what the statement itself may change.
static void spoil(Reuser *reuser, const Stmt *stmt)
{
    // A ds index does not keep its list alive, and a generator would have to save the local.
    if (stmt->kind == STMT_YIELD || expr_native(stmt->value) == NATIVE_COLLECT)
        reuser->count = 0;
    const Local *local = expr_local(stmt->target);
    bool writes = (stmt->value && stmt->value->impact == IMPACT_WRITES) || stmt->kind == STMT_TRY;
    Footprint changed = {.locals = local ? bit_of(local) : 0};
    if (writes || (stmt->target && !local)) {
        changed.has_elements = writes || stmt->target->kind == EXPR_TEMPLATE;
        if (reuser->footprint.access)
            changed.access = access_written(stmt) | (access_resized(stmt) ? ACCESS_LENGTHS : 0);
    }
    if (!may_meet(reuser->footprint, changed))
        return;
    int count = 0;
    reuser->footprint = (Footprint){0};
    for (int i = 0; i < reuser->count; i++) {
        if (is_spoilt(&reuser->held[i], changed, local))
            continue;
        include(&reuser->footprint, reuser->held[i].footprint);
        reuser->held[count++] = reuser->held[i];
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
            if (stmt_block_count(block->items[j]))
                spoil_inside(reuser, block->items[j]);
        }
    }
}

static Expr *reuse_operation(Reuser *reuser, Expr *expr);

static Expr *holder_of(Reuser *reuser, Expr *expr)
{
    for (int i = 0; i < reuser->count; i++) {
        const Expr *read = reuser->held[i].read;
        if (read->kind == expr->kind && expr_is_same(reuser->unit, read, expr)) {
            reuser->reuse_count++;
            return reuser->held[i].holder;
        }
    }
    return expr;
}

static inline Expr *reuse_expr(Reuser *reuser, Expr *expr)
{
    if (expr->kind > EXPR_LOCAL)
        return reuse_operation(reuser, expr);
    bool may_be_copy = expr->kind == EXPR_LOCAL && expr->local->is_foldable &&
                       reuser->footprint.locals & bit_of(expr->local);
    return may_be_copy ? holder_of(reuser, expr) : expr;
}

static void reuse_arguments(Reuser *reuser, Expr *expr, int first)
{
    int reuses_before = reuser->reuse_count;
    for (int i = first; i < expr->count; i++)
        expr->args[i] = reuse_expr(reuser, expr->args[i]);
    if (reuser->reuse_count > reuses_before)
        expr_finish(expr);
}

static Expr *reuse_operation(Reuser *reuser, Expr *expr)
{
    reuse_arguments(reuser, expr, 0);
    return is_load(expr) ? holder_of(reuser, expr) : expr;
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
        expr_is_same(reuser->unit, stmt->target, value->args[0])) {
        reuse_arguments(reuser, value->args[0], 0);
        reuse_arguments(reuser, value, 1);
        expr_finish(value);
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
        if (reuser->count)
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
    if (reuser.reuse_count)
        prune_unused(unit);
}
