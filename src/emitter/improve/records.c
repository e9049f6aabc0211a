// Classic marks a new record's fields as unset one by one. There is no need if the statements that
// follow, those of an inlined `__init__`, set them all before anything can look.
#include "emitter/passes.h"

enum { MOST_FIELDS = 32, MOST_STATEMENTS_AHEAD = 64 };

static bool sets_every_field(const Block *block, int index, int field_count)
{
    const Local *record = block->items[index]->target->local;
    uint64_t unset = ((uint64_t)1 << field_count) - 1;
    for (int i = index + 1; unset && i < block->count && i < index + MOST_STATEMENTS_AHEAD; i++) {
        const Stmt *stmt = block->items[i];
        if (stmt->kind != STMT_ASSIGN || stmt->value->is_checked ||
            expr_mentions(stmt->value, record))
            return false;
        const Expr *target = stmt->target;
        int field = target->kind == EXPR_FIELD ? target->slot - FIRST_FIELD_SLOT : -1;
        if (field >= 0 && field < field_count && target->args[0] == record->expr)
            unset &= ~((uint64_t)1 << field);
        else if (expr_mentions(target, record))
            return false;
    }
    return !unset;
}

static void skip_marking(Unit *unit, const Block *block)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        for (int j = 0; j < stmt_block_count(stmt); j++)
            skip_marking(unit, stmt_block(stmt, j));
        if (!stmt_assigned_local(stmt) || expr_native(stmt->value) != NATIVE_RECORD)
            continue;
        const Expr *count = stmt->value->args[1];
        if (count->kind != EXPR_NUMBER || count->number > MOST_FIELDS ||
            !sets_every_field(block, i, (int)count->number))
            continue;
        bool is_tracked = expr_is_call_to(stmt->value, "_py_tracked_record(");
        stmt->value->template =
            program_template(unit->emitter, is_tracked ? "_py_blank_tracked_record($0, $1)"
                                                       : "_py_blank_record($0, $1)");
    }
}

void records_skip_marking(Unit *unit)
{
    skip_marking(unit, &unit->body);
}
