// A tuple or a record that is only ever taken apart is never made. Its parts become locals:
//
//     t = (a, b); x = t[0] + t[1];      t_0 = a; t_1 = b; x = t_0 + t_1;
#include "emitter/passes.h"

enum { MOST_PARTS = 16 };

typedef struct {
    const Expr *access; // the first
    Expr *local;
    bool starts_unset;
} Part;

typedef struct {
    bool is_whole; // it is used as a whole, or is not always new
    bool is_record;
    int item_count;
    const Block *block; // where a record is made
    VEC(Part) parts;
} Aggregate;

typedef struct {
    Unit *unit;
    Aggregate *aggregates; // by the local's index
} Splitter;

// What the expression takes a part of, or NULL.
static Aggregate *accessed(const Splitter *splitter, const Expr *expr)
{
    bool is_access = expr->kind == EXPR_FIELD || expr_is_constant_item(expr);
    return is_access && expr_local(expr->args[0])
               ? &splitter->aggregates[expr->args[0]->local->index]
               : NULL;
}

static Part *find_part(const Splitter *splitter, const Aggregate *aggregate, const Expr *access)
{
    VEC_EACH (i, aggregate->parts) {
        if (expr_same_part(splitter->unit, aggregate->parts.items[i].access, access))
            return &aggregate->parts.items[i];
    }
    return NULL;
}

static void survey_operation(Splitter *splitter, const Expr *expr, const Block *stored_in);

// `stored_in` is the block of the statement that assigns to the expression, or NULL.
static inline void survey_expr(Splitter *splitter, const Expr *expr, const Block *stored_in)
{
    if (expr->kind == EXPR_LOCAL)
        splitter->aggregates[expr->local->index].is_whole = true;
    else if (expr->count)
        survey_operation(splitter, expr, stored_in);
}

static void survey_operation(Splitter *splitter, const Expr *expr, const Block *stored_in)
{
    Aggregate *aggregate = accessed(splitter, expr);
    if (!aggregate) {
        for (int i = 0; i < expr->count; i++)
            survey_expr(splitter, expr->args[i], NULL);
        return;
    }
    bool fits = expr->kind == EXPR_FIELD
                    ? aggregate->is_record
                    : expr->args[1]->number >= 0 && expr->args[1]->number < aggregate->item_count;
    aggregate->is_whole |= !fits || aggregate->parts.count == MOST_PARTS;
    if (!aggregate->is_whole && !find_part(splitter, aggregate, expr)) {
        Part part = {expr, NULL, stored_in != aggregate->block};
        VEC_PUSH(splitter->unit->arena, aggregate->parts, part);
    }
}

static void survey_definition(Aggregate *aggregate, const Stmt *stmt, const Block *block)
{
    const Expr *value = stmt->value;
    if (expr_native(value) == NATIVE_TUPLE && value->count) {
        aggregate->is_whole |= aggregate->is_record ||
                               (aggregate->item_count && aggregate->item_count != value->count);
        aggregate->item_count = value->count;
        return;
    }
    aggregate->is_whole |=
        !expr_is_new_record(value) || aggregate->is_record || aggregate->item_count ||
        (value->count && value->impact > IMPACT_READS) || !stmt->target->local->is_confined;
    aggregate->is_record = true;
    aggregate->block = block;
}

static void survey_block(Splitter *splitter, const Block *block)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (stmt->value)
            survey_expr(splitter, stmt->value, NULL);
        if (stmt_assigned_local(stmt))
            survey_definition(&splitter->aggregates[stmt->target->local->index], stmt, block);
        else if (stmt->target)
            survey_expr(splitter, stmt->target, block);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            survey_block(splitter, stmt_block(stmt, j));
    }
}

static Expr *split_expr(const Splitter *splitter, Expr *expr)
{
    const Aggregate *aggregate = accessed(splitter, expr);
    if (aggregate && !aggregate->is_whole)
        return find_part(splitter, aggregate, expr)->local;
    for (int i = 0; i < expr->count; i++)
        expr->args[i] = split_expr(splitter, expr->args[i]);
    return expr->count ? expr_finish(expr) : expr;
}

static void add_parts(Unit *unit, Block *out, const Aggregate *aggregate, const Stmt *stmt)
{
    Expr **items = stmt->value->args;
    for (int i = 0; i < aggregate->item_count; i++)
        items[i] = block_add_temporary(unit, out, items[i], stmt->line);
    VEC_EACH (i, aggregate->parts) {
        const Part *part = &aggregate->parts.items[i];
        if (!aggregate->is_record)
            block_add_assign(unit, out, part->local, items[(int)part->access->args[1]->number],
                             stmt->line);
        else if (part->starts_unset)
            block_add_assign(unit, out, part->local,
                             expr_template(unit, "pointer_null", IMPACT_NONE, NULL), stmt->line);
    }
}

static void split_block(const Splitter *splitter, Block *block)
{
    Block out = {0};
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        const Local *local = stmt_assigned_local(stmt);
        if (stmt->value)
            stmt->value = split_expr(splitter, stmt->value);
        if (stmt->target)
            stmt->target = split_expr(splitter, stmt->target);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            split_block(splitter, stmt_block(stmt, j));
        if (local && !splitter->aggregates[local->index].is_whole)
            add_parts(splitter->unit, &out, &splitter->aggregates[local->index], stmt);
        else
            block_add(splitter->unit, &out, stmt);
    }
    *block = out;
}

static void create_parts(Unit *unit, const Local *whole, const Aggregate *aggregate)
{
    VEC_EACH (i, aggregate->parts) {
        Part *part = &aggregate->parts.items[i];
        part->local = local_create_part(unit, whole, part->access)->expr;
    }
}

bool scalars_replace(Unit *unit)
{
    int count = unit->locals.count;
    Splitter splitter = {unit, ARENA_ARRAY(unit->arena, Aggregate, count + 1)};
    for (int i = 0; i < unit->function->parameter_count; i++)
        splitter.aggregates[i].is_whole = true;
    VEC_EACH (i, unit->frame_inputs)
        splitter.aggregates[unit->frame_inputs.items[i]->index].is_whole = true;
    survey_block(&splitter, &unit->body);
    bool splits = false;
    for (int i = 0; i < count; i++) {
        Aggregate *aggregate = &splitter.aggregates[i];
        aggregate->is_whole |= !aggregate->parts.count;
        splits |= !aggregate->is_whole;
        if (!aggregate->is_whole)
            create_parts(unit, unit->locals.items[i], aggregate);
    }
    if (splits)
        split_block(&splitter, &unit->body);
    return splits;
}
