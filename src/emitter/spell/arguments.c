// Classic: copying an argument to a local costs as much as a short statement. So a helper of the
// runtime reads `argument0` itself, unless it changes it or writes through it.
#include "emitter/passes.h"

static void note_written(const Expr *base)
{
    if (base->kind == EXPR_LOCAL)
        base->local->is_argument = false;
}

static void survey_block(const Block *block)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (stmt->target)
            note_written(stmt->target);
        for (int j = 0; stmt->target && j < stmt->target->count; j++) {
            if (stmt->target->kind != EXPR_TEMPLATE ||
                template_argument(stmt->target->template, j)->is_base)
                note_written(stmt->target->args[j]);
        }
        const Expr *value = stmt->value;
        bool is_spelt = value && value->kind == EXPR_TEMPLATE && value->template->is_statement;
        for (int j = 0; is_spelt && j < value->count; j++)
            note_written(value->args[j]);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            survey_block(stmt_block(stmt, j));
    }
}

void arguments_choose(Unit *unit)
{
    for (int i = 0; i < unit->function->parameter_count; i++)
        unit->locals.items[i]->is_argument = true;
    survey_block(&unit->body);
}
