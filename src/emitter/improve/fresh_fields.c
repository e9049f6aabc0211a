#include "emitter/improve/fresh_fields.h"

enum { MOST_FIELDS = 8, MOST_STATEMENTS_AHEAD = 32 };

// The block is copied for each record.
enum { LONGEST_BLOCK = 200 };

typedef struct {
    const Unit *unit;
    Local *record;
    Stmt *stores[MOST_FIELDS];
    int store_count;
    int budget;
} Forwarder;

static Stmt *store_of(const Forwarder *forwarder, const Expr *field)
{
    if (field->kind != EXPR_FIELD || field->args[0] != forwarder->record->expr)
        return NULL;
    for (int i = 0; i < forwarder->store_count; i++) {
        if (expr_same_part(forwarder->unit, forwarder->stores[i]->target, field))
            return forwarder->stores[i];
    }
    return NULL;
}

static bool uses_whole(const Forwarder *forwarder, const Expr *expr)
{
    if (!expr || store_of(forwarder, expr))
        return false;
    for (int i = 0; i < expr->count; i++) {
        if (uses_whole(forwarder, expr->args[i]))
            return true;
    }
    return expr == forwarder->record->expr;
}

static bool may_change_fields(const Forwarder *forwarder, const Stmt *stmt)
{
    return uses_whole(forwarder, stmt->value) ||
           (stmt->target && expr_mentions(stmt->target, forwarder->record));
}

static Expr *forwarded(const Forwarder *forwarder, Expr *expr)
{
    const Stmt *store = store_of(forwarder, expr);
    if (store) {
        forwarder->record->uses--;
        return store->value;
    }
    for (int i = 0; i < expr->count; i++)
        expr->args[i] = forwarded(forwarder, expr->args[i]);
    return expr->count ? expr_finish(expr) : expr;
}

// False once the fields may have changed.
static bool forward_from(Forwarder *forwarder, const Block *block, int first)
{
    for (int i = first; i < block->count; i++) {
        Stmt *stmt = block->items[i];
        bool may_repeat =
            stmt_block_count(stmt) && stmt->kind != STMT_IF && stmt->kind != STMT_BLOCK;
        if (--forwarder->budget < 0 || may_repeat || may_change_fields(forwarder, stmt))
            return false;
        if (stmt->value)
            stmt->value = forwarded(forwarder, stmt->value);
        for (int j = 0; j < stmt_block_count(stmt); j++) {
            if (!forward_from(forwarder, stmt_block(stmt, j), 0))
                return false;
        }
    }
    return true;
}

// Returns the index after the last of the stores that follow the record's making.
static int find_stores(Forwarder *forwarder, const Block *block, int index)
{
    int end = index + 1;
    for (int i = end; i < block->count && i < index + MOST_STATEMENTS_AHEAD; i++) {
        Stmt *stmt = block->items[i];
        if (stmt->kind != STMT_ASSIGN || expr_mentions(stmt->value, forwarder->record))
            break;
        if (!expr_mentions(stmt->target, forwarder->record))
            continue;
        if (stmt->target->kind != EXPR_FIELD || stmt->target->args[0] != forwarder->record->expr ||
            store_of(forwarder, stmt->target) || forwarder->store_count == MOST_FIELDS)
            break;
        forwarder->stores[forwarder->store_count++] = stmt;
        end = i + 1;
    }
    return end;
}

// Each value is evaluated where its store stood. The making and the stores come after the last.
static void put_values_first(Unit *unit, const Forwarder *forwarder, Block *block, int index,
                             int end)
{
    Block out = {0};
    int stores_met = 0;
    block_extend(unit, &out, &(Block){block->items, index, 0});
    for (int i = index + 1; i < end; i++) {
        Stmt *stmt = block->items[i];
        if (stmt != forwarder->stores[stores_met]) {
            block_add(unit, &out, stmt);
            continue;
        }
        Local *part = local_create_part(unit, forwarder->record, stmt->target);
        part->is_confined = true;
        block_add_assign(unit, &out, part->expr, stmt->value, stmt->line);
        stmt->value = part->expr;
        stores_met++;
    }
    block_add(unit, &out, block->items[index]);
    for (int i = 0; i < forwarder->store_count; i++)
        block_add(unit, &out, forwarder->stores[i]);
    block_extend(unit, &out, &(Block){block->items + end, block->count - end, 0});
    *block = out;
    unit->has_litter = true;
}

static bool makes_record(const Stmt *stmt)
{
    const Local *local = stmt_assigned_local(stmt);
    if (!local || !local->is_confined || local->definitions != 1 ||
        !expr_is_new_record(stmt->value))
        return false;
    for (int i = 0; i < stmt->value->count; i++) {
        if (!stmt->value->args[i]->is_constant)
            return false;
    }
    return true;
}

Making fresh_fields_forward(Unit *unit, Block *block, int index)
{
    if (block->count > LONGEST_BLOCK || !makes_record(block->items[index]))
        return (Making){0};
    Forwarder forwarder = {unit, block->items[index]->target->local,
                           .budget = MOST_STATEMENTS_AHEAD};
    int end = find_stores(&forwarder, block, index);
    if (!forwarder.store_count || end == block->count ||
        may_change_fields(&forwarder, block->items[end]))
        return (Making){0};
    put_values_first(unit, &forwarder, block, index, end);
    forward_from(&forwarder, block, end + forwarder.store_count);
    return (Making){end - 1, 1 + forwarder.store_count};
}
