// Names a function's locals, and finds where each is declared: at its first assignment if every
// other mention follows that in the same block, and else at the top.
#include "emitter/names.h"
#include "emitter/passes.h"

typedef struct {
    bool is_mentioned;
    bool is_declared; // as a parameter is
    Stmt *declaration;
    const Scope *scope;
} Sighting;

typedef struct {
    Unit *unit;
    Sighting *sightings; // by the local's index
    VEC(Local *) order;
    Map claimed; // by a local, or named by a template
    const Template *last_template;
} Survey;

static Sighting *sight(Survey *survey, Local *local)
{
    Sighting *sighting = &survey->sightings[local->index];
    if (!sighting->is_mentioned)
        VEC_PUSH(survey->unit->arena, survey->order, local);
    sighting->is_mentioned = true;
    if (sighting->declaration && !sighting->scope->is_open) {
        sighting->declaration->declares = false;
        sighting->declaration = NULL;
    }
    return sighting;
}

static void survey_expr(Survey *survey, const Expr *expr)
{
    if (expr->kind == EXPR_LOCAL)
        sight(survey, expr->local);
    if (expr->kind == EXPR_TEMPLATE && expr->template != survey->last_template) {
        survey->last_template = expr->template;
        VEC_EACH (i, expr->template->names)
            map_put(survey->unit->arena, &survey->claimed, expr->template->names.items[i], survey);
    }
    for (int i = 0; i < expr->count; i++)
        survey_expr(survey, expr->args[i]);
}

static void survey_block(Survey *survey, Block *block);

// `scope` is NULL where no `var` can stand.
static void survey_stmt(Survey *survey, Stmt *stmt, const Scope *scope)
{
    Local *local = expr_local(stmt->target);
    if (stmt->value)
        survey_expr(survey, stmt->value);
    if (stmt->kind == STMT_NATIVE_TRY) {
        sight(survey, local)->is_declared = true;
    } else if (local && scope && !survey->sightings[local->index].is_mentioned) {
        Sighting *sighting = sight(survey, local);
        sighting->declaration = stmt;
        sighting->scope = scope;
        stmt->declares = true;
    } else if (stmt->target) {
        survey_expr(survey, stmt->target);
    }
    if (stmt->kind == STMT_LOOP) {
        VEC_EACH (i, stmt->otherwise)
            survey_stmt(survey, stmt->otherwise.items[i], NULL);
        survey_block(survey, &stmt->body);
        return;
    }
    for (int i = 0; i < stmt_block_count(stmt); i++)
        survey_block(survey, stmt_block(stmt, i));
}

static void survey_block(Survey *survey, Block *block)
{
    if (!block->count)
        return;
    Scope *scope = ARENA_NEW(survey->unit->arena, Scope);
    scope->is_open = true;
    VEC_EACH (i, *block)
        survey_stmt(survey, block->items[i], scope);
    scope->is_open = false;
}

static bool claim(Survey *survey, Local *local, const char *name)
{
    Unit *unit = survey->unit;
    if (map_get(&survey->claimed, name) || !names_claim_local(unit->emitter, name))
        return false;
    map_put(unit->arena, &survey->claimed, name, survey);
    local->final_name = name;
    return true;
}

static void name_locals(Survey *survey)
{
    Arena *arena = survey->unit->arena;
    // Those who can keep their names choose first, so that `x` does not take the user's `x_`.
    VEC_EACH (i, survey->order) {
        Local *local = survey->order.items[i];
        if (local->name)
            claim(survey, local, names_legal(arena, local->name));
    }
    int temporary_count = 0;
    VEC_EACH (i, survey->order) {
        Local *local = survey->order.items[i];
        for (int attempt = 1; !local->final_name; attempt++) {
            if (local->name)
                claim(survey, local,
                      names_variant(arena, names_legal(arena, local->name), attempt));
            else
                claim(survey, local, text_format(arena, "_t%d", ++temporary_count));
        }
    }
}

NameVec locals_name(Unit *unit)
{
    Survey survey = {.unit = unit};
    survey.sightings = ARENA_ARRAY(unit->arena, Sighting, unit->locals.count + 1);
    for (int i = 0; i < unit->function->parameter_count; i++)
        sight(&survey, unit->locals.items[i])->is_declared = true;
    survey_block(&survey, &unit->body);
    name_locals(&survey);
    NameVec undeclared = {0};
    VEC_EACH (i, survey.order) {
        const Sighting *sighting = &survey.sightings[survey.order.items[i]->index];
        if (!sighting->is_declared && !sighting->declaration)
            VEC_PUSH(unit->arena, undeclared, survey.order.items[i]->final_name);
    }
    return undeclared;
}
