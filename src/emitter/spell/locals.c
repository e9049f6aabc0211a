// Names a function's locals, and finds where each is declared: at its first assignment if every
// other mention follows that in the same block, and else at the top. Two of one name share it if
// the first has served its purpose before the second is declared.
#include "emitter/names.h"
#include "emitter/passes.h"
#include "emitter/tree/extents.h"

#include <limits.h>

typedef struct {
    int until; // the last statement that needs the name
    bool is_parameter;
} Claim;

typedef struct {
    Unit *unit;
    const Extent *extents;
    Map claims;
    const Template *last_template;
    const char **kinds; // by the local's index: what a temporary holds, or NULL
} Namer;

static Claim lasting_claim = {INT_MAX, false};

static void claim_names_in(Namer *namer, const Expr *expr)
{
    if (expr->kind == EXPR_TEMPLATE && expr->template != namer->last_template) {
        namer->last_template = expr->template;
        VEC_EACH (i, expr->template->names)
            map_put(namer->unit->arena, &namer->claims, expr->template->names.items[i],
                    &lasting_claim);
    }
    for (int i = 0; i < expr->count; i++)
        claim_names_in(namer, expr->args[i]);
}

static const char *kind_of(const Local *local, const Expr *value)
{
    if (value->kind == EXPR_BINARY && value->level == LEVEL_SUM && value->args[0] == local->expr &&
        value->args[1]->kind == EXPR_NUMBER)
        return "i";
    if (value->kind == EXPR_HANDLE)
        return "ds";
    if (expr_native(value) == NATIVE_SIZE)
        return "size";
    if (expr_native(value) == NATIVE_TUPLE)
        return "tuple";
    return expr_is_new_list(value) ? "list" : NULL;
}

// Claims what templates name, which no local may shadow, and notes the kinds of temporaries.
static void survey_block(Namer *namer, const Block *block)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (stmt->value)
            claim_names_in(namer, stmt->value);
        const Local *local = stmt_assigned_local(stmt);
        if (local && !namer->kinds[local->index])
            namer->kinds[local->index] = kind_of(local, stmt->value);
        else if (stmt->target)
            claim_names_in(namer, stmt->target);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            survey_block(namer, stmt_block(stmt, j));
    }
}

static int needed_until(const Local *local, const Extent *extent)
{
    if (!extent->nest)
        return 0;
    if (!local->is_parameter)
        return extent->is_declared && local->name ? extent->last->end : INT_MAX;
    const Stmt *last = extent->last;
    for (const Nest *nest = extent->nest; nest->outer; nest = nest->outer)
        last = nest->owner;
    return last->end;
}

static bool claim(Namer *namer, Local *local, const char *name)
{
    Unit *unit = namer->unit;
    const Extent *extent = &namer->extents[local->index];
    const Claim *earlier = map_get(&namer->claims, name);
    if (earlier ? !extent->is_declared || earlier->until > extent->first->start
                : !names_claim_local(unit->emitter, name))
        return false;
    Claim *own = ARENA_NEW(unit->arena, Claim);
    *own = (Claim){needed_until(local, extent),
                   local->is_parameter || (earlier && earlier->is_parameter)};
    map_put(unit->arena, &namer->claims, name, own);
    local->final_name = name;
    if (extent->is_declared)
        extent->first->declares = !own->is_parameter;
    return true;
}

static const char *temporary_name(const Namer *namer, const Local *local, int number)
{
    const char *kind = namer->kinds[local->index];
    return kind ? text_format(namer->unit->arena, "_%s%d", kind, number)
                : names_temporary(namer->unit->emitter, number);
}

// An inlined function may have left any number of one name, so after a few they are numbered.
static void name_locals(Namer *namer, Local **locals, int count)
{
    enum { MOST_ATTEMPTS = 9 };
    Arena *arena = namer->unit->arena;
    // The user's choose first, so that `x` does not take their `x_`, nor a helper's local their
    // `x`.
    for (int i = 0; i < count; i++) {
        if (locals[i]->name && !locals[i]->is_foldable)
            claim(namer, locals[i], names_legal(arena, locals[i]->name));
    }
    int temporary_count = 0;
    for (int i = 0; i < count; i++) {
        Local *local = locals[i];
        const char *wish =
            local->name && !local->final_name ? names_legal(arena, local->name) : NULL;
        for (int attempt = !local->is_foldable; !local->final_name; attempt++) {
            if (!wish || attempt > MOST_ATTEMPTS)
                claim(namer, local, temporary_name(namer, local, ++temporary_count));
            else
                claim(namer, local, attempt ? names_variant(arena, wish, attempt) : wish);
        }
    }
}

NameVec locals_name(Unit *unit)
{
    Namer namer = {.unit = unit, .extents = extents_find(unit)};
    namer.kinds = ARENA_ARRAY(unit->arena, const char *, unit->locals.count + 1);
    survey_block(&namer, &unit->body);

    int parameter_count = unit->function->parameter_count;
    Local **locals = ARENA_ARRAY(unit->arena, Local *, parameter_count + unit->locals.count + 1);
    VEC_EACH (i, unit->locals) {
        if (i < parameter_count || namer.extents[i].nest)
            locals[i < parameter_count ? i : parameter_count + namer.extents[i].order] =
                unit->locals.items[i];
    }
    int count = 0;
    for (int i = 0; i < parameter_count + unit->locals.count; i++) {
        if (locals[i])
            locals[count++] = locals[i];
    }
    name_locals(&namer, locals, count);

    NameVec undeclared = {0};
    for (int i = parameter_count; i < count; i++) {
        if (!namer.extents[locals[i]->index].is_declared && locals[i] != unit->caught)
            VEC_PUSH(unit->arena, undeclared, locals[i]->final_name);
    }
    return undeclared;
}
