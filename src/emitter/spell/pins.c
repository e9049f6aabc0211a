// Classic's collector knows the module variables. When module code runs it, it also has to be shown
// the locals that are still needed, such as the list that a loop goes through.
#include "emitter/passes.h"
#include "emitter/tree/extents.h"

typedef struct {
    Unit *unit;
    const Extent *extents;
    bool *is_cleared; // by the local's index
    Block clearing;   // gives a value to those that may have none yet
} Pinner;

static void add_pins(Pinner *pinner, Block *out, const Stmt *collection)
{
    Unit *unit = pinner->unit;
    VEC_EACH (i, unit->locals) {
        const Extent *extent = &pinner->extents[i];
        Expr *local = unit->locals.items[i]->expr;
        if (!extent->nest || (extent->is_confined && (extent->first->start > collection->start ||
                                                      extent->last->end < collection->start)))
            continue;
        if (!extent->is_declared && !local->local->is_parameter && !pinner->is_cleared[i])
            block_add_assign(unit, &pinner->clearing, local, expr_number(unit, 0), 0);
        pinner->is_cleared[i] = true;
        Expr *pin = expr_template(unit, "_py_mark($0)", IMPACT_WRITES, local);
        block_add_new(unit, out, STMT_EVALUATE, pin, collection->line);
    }
}

static void pin_in_block(Pinner *pinner, Block *block)
{
    Block out = {0};
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (expr_native(stmt->value) == NATIVE_COLLECT)
            add_pins(pinner, &out, stmt);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            pin_in_block(pinner, stmt_block(stmt, j));
        block_add(pinner->unit, &out, stmt);
    }
    *block = out;
}

void pins_add(Unit *unit)
{
    Pinner pinner = {.unit = unit, .extents = extents_find(unit)};
    pinner.is_cleared = ARENA_ARRAY(unit->arena, bool, unit->locals.count + 1);
    pin_in_block(&pinner, &unit->body);
    block_extend(unit, &pinner.clearing, &unit->body);
    unit->body = pinner.clearing;
}
