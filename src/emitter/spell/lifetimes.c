// Time is the number of yields passed in the text. A local lives from its first mention to its
// last, and through all of any loop that may carry its value round.
#include "emitter/spell/lifetimes.h"

typedef struct {
    int start;
    int end;
} LoopTime;

typedef struct {
    bool is_mentioned;
    bool is_read;
    int first_statement;
    int start;
    int end;
    const Scope *scope;     // where its first mention assigns it, or NULL
    bool strays;            // it is mentioned where that assignment may not have run
    const LoopTime *inner;  // the last loop that mentions it and began after that assignment
    const LoopTime *opener; // the outermost loops round its first mention, and round a later one
    const LoopTime *closer;
} Mentions;

typedef struct {
    Unit *unit;
    Lifetime *lifetimes;
    Mentions *mentions;
    int time;
    int statement_count;
    VEC(LoopTime *) loops;
} Walk;

// `scope` is NULL for a read.
static void mention(Walk *walk, const Local *local, const Scope *scope)
{
    Mentions *mentions = &walk->mentions[local->index];
    const LoopTime *outermost = walk->loops.count ? walk->loops.items[0] : NULL;
    if (!mentions->is_mentioned)
        *mentions = (Mentions){true, .first_statement = walk->statement_count, .start = walk->time,
                               .scope = scope, .opener = outermost};
    mentions->is_read |= !scope;
    mentions->end = walk->time;
    if (outermost)
        mentions->closer = outermost;
    if (!mentions->scope || !mentions->scope->is_open)
        mentions->strays = true;
    else if (walk->loops.count > mentions->scope->loop_depth)
        mentions->inner = walk->loops.items[mentions->scope->loop_depth];
}

static void walk_expr(Walk *walk, const Expr *expr)
{
    if (expr->kind == EXPR_LOCAL)
        mention(walk, expr->local, NULL);
    for (int i = 0; i < expr->count; i++)
        walk_expr(walk, expr->args[i]);
}

static const Local *walk_block(Walk *walk, Block *block, int weight);

static void walk_loop(Walk *walk, Stmt *loop)
{
    LoopTime *time = ARENA_NEW(walk->unit->arena, LoopTime);
    time->start = walk->time;
    VEC_PUSH(walk->unit->arena, walk->loops, time);
    walk_block(walk, &loop->body, 1);
    walk_block(walk, &loop->otherwise, 2);
    walk->loops.count--;
    time->end = walk->time;
}

// An if whose arms both end by giving a local its first value is as good as one assignment.
static const Local *walk_if(Walk *walk, Stmt *stmt, const Scope *scope)
{
    int position = walk->statement_count;
    const Local *local = walk_block(walk, &stmt->body, 1);
    if (local != walk_block(walk, &stmt->otherwise, 1) || !local)
        return NULL;
    Mentions *mentions = &walk->mentions[local->index];
    if (!mentions->is_read && mentions->first_statement > position) {
        mentions->scope = scope;
        mentions->strays = false;
        walk->lifetimes[local->index].may_be_unset = true;
    }
    return local;
}

// Returns the local that the statement surely assigns last, or NULL.
static const Local *walk_stmt(Walk *walk, Stmt *stmt, const Scope *scope, int weight)
{
    const Local *local = expr_local(stmt->target);
    walk->statement_count++;
    if (stmt->value)
        walk_expr(walk, stmt->value);
    if (stmt->kind == STMT_ASSIGN && local) {
        mention(walk, local, scope);
        walk->lifetimes[local->index].assignments += weight;
        return local;
    }
    if (stmt->kind == STMT_IF)
        return walk_if(walk, stmt, scope);
    if (stmt->kind == STMT_ASSIGN) {
        walk_expr(walk, stmt->target);
    } else if (stmt->kind == STMT_YIELD) {
        walk->time++;
    } else if (stmt->kind == STMT_LOOP) {
        walk_loop(walk, stmt);
    } else if (stmt->kind == STMT_TRY) {
        walk_block(walk, &stmt->body, 1);
        Scope *handler = ARENA_NEW(walk->unit->arena, Scope);
        *handler = (Scope){true, walk->loops.count};
        mention(walk, local, handler);
        walk->lifetimes[local->index].assignments += 2;
        walk_block(walk, &stmt->otherwise, 1);
        handler->is_open = false;
    } else {
        for (int i = 0; i < stmt_block_count(stmt); i++)
            walk_block(walk, stmt_block(stmt, i), 1);
    }
    return NULL;
}

static const Local *walk_block(Walk *walk, Block *block, int weight)
{
    Scope *scope = ARENA_NEW(walk->unit->arena, Scope);
    *scope = (Scope){true, walk->loops.count};
    const Local *assigned = NULL;
    VEC_EACH (i, *block) {
        int before = walk->time;
        assigned = walk_stmt(walk, block->items[i], scope, weight);
        block->items[i]->last_yield = walk->time > before ? walk->time : 0;
    }
    scope->is_open = false;
    return assigned;
}

Lifetime *lifetimes_find(Unit *unit)
{
    Walk walk = {.unit = unit};
    walk.lifetimes = ARENA_ARRAY(unit->arena, Lifetime, unit->locals.count + 1);
    walk.mentions = ARENA_ARRAY(unit->arena, Mentions, unit->locals.count + 1);
    VEC_EACH (i, unit->frame_inputs)
        mention(&walk, unit->frame_inputs.items[i], NULL);
    walk_block(&walk, &unit->body, 1);
    VEC_EACH (i, unit->locals) {
        const Mentions *mentions = &walk.mentions[i];
        const LoopTime *loop = mentions->strays ? mentions->closer : mentions->inner;
        int start =
            mentions->strays && mentions->opener ? mentions->opener->start : mentions->start;
        walk.lifetimes[i].may_be_unset |= mentions->strays;
        walk.lifetimes[i].first = start + 1;
        walk.lifetimes[i].last = loop && loop->end > mentions->end ? loop->end : mentions->end;
    }
    return walk.lifetimes;
}
