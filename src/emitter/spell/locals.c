// Names a function's locals, and finds where each is declared: at its first assignment if every
// other mention follows that in the same block, and else at the top. Two of one name share it if
// the first has served its purpose before the second is declared.
#include "emitter/names.h"
#include "emitter/passes.h"
#include "emitter/tree/extents.h"

#include <limits.h>

typedef struct {
    Unit *unit;
    const Extent *extents;
    int function; // as in a LocalClaim
    bool has_read_templates;
} Namer;

static void claim_names_in(const Namer *namer, const Expr *expr)
{
    for (int i = 0; expr->kind == EXPR_TEMPLATE && i < expr->template->names.count; i++) {
        Name *name =
            vocabulary_name(&namer->unit->emitter->vocabulary, expr->template->names.items[i]);
        name->claim = (LocalClaim){namer->function, INT_MAX, false};
    }
    for (int i = 0; i < expr->count; i++)
        claim_names_in(namer, expr->args[i]);
}

// No local may shadow what a template names.
static void claim_for_templates(const Namer *namer, const Block *block)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (stmt->value)
            claim_names_in(namer, stmt->value);
        if (stmt->target)
            claim_names_in(namer, stmt->target);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            claim_for_templates(namer, stmt_block(stmt, j));
    }
}

static Role role_of(const Local *local, const Expr *value)
{
    if (value->kind == EXPR_BINARY && value->level == LEVEL_SUM && value->args[0] == local->expr &&
        value->args[1]->kind == EXPR_NUMBER)
        return ROLE_COUNTER;
    if (value->kind == EXPR_HANDLE)
        return ROLE_HANDLE;
    if (expr_native(value) == NATIVE_SIZE)
        return ROLE_SIZE;
    if (expr_native(value) == NATIVE_TUPLE)
        return ROLE_TUPLE;
    return expr_is_new_list(value) ? ROLE_LIST : ROLE_ANY;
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

static void claim(Namer *namer, Local *local, Name *name)
{
    if (!names_suits_local(namer->unit->emitter, name))
        return;
    if (name->is_mentioned && !namer->has_read_templates) {
        claim_for_templates(namer, &namer->unit->body);
        namer->has_read_templates = true;
    }
    const Extent *extent = &namer->extents[local->index];
    bool is_shared = name->claim.function == namer->function;
    if (is_shared && (!extent->is_declared || name->claim.until > extent->first->start))
        return;
    name->claim = (LocalClaim){namer->function, needed_until(local, extent),
                               local->is_parameter || (is_shared && name->claim.is_parameter)};
    name->is_local = true;
    local->final_name = name;
    if (extent->is_declared)
        extent->first->declares = !name->claim.is_parameter;
}

static Name *numbered_name(const Unit *unit, Role role, int number)
{
    static const char *const stems[ROLE_COUNT] = {"_t",     "_i",    "_ds",     "_size",
                                                  "_tuple", "_list", "argument"};
    Emitter *emitter = unit->emitter;
    while (emitter->temporaries[role].count <= number)
        VEC_PUSH(emitter->arena, emitter->temporaries[role], NULL);
    Name **name = &emitter->temporaries[role].items[number];
    if (!*name)
        *name = vocabulary_name(&emitter->vocabulary,
                                text_format(unit->arena, "%s%d", stems[role], number));
    return *name;
}

static Name *temporary_name(const Namer *namer, const Local *local, int number)
{
    const Extent *extent = &namer->extents[local->index];
    Role role = extent->is_declared ? role_of(local, extent->first->value) : ROLE_ANY;
    if (role == ROLE_ANY && extent->latest)
        role = role_of(local, extent->latest);
    return numbered_name(namer->unit, role, number);
}

// An inlined function may have left any number of one name, so after a few they are numbered.
static void name_locals(Namer *namer, Local **locals, int count)
{
    enum { MOST_ATTEMPTS = 9 };
    Vocabulary *vocabulary = &namer->unit->emitter->vocabulary;
    // The user's choose first, so that `x` does not take their `x_`, nor a helper's local their
    // `x`.
    for (int i = 0; i < count; i++) {
        if (locals[i]->name && !locals[i]->is_foldable && !locals[i]->final_name)
            claim(namer, locals[i], vocabulary_legal(vocabulary, locals[i]->name));
    }
    int temporary_count = 0;
    for (int i = 0; i < count; i++) {
        Local *local = locals[i];
        Name *wish =
            local->name && !local->final_name ? vocabulary_legal(vocabulary, local->name) : NULL;
        for (int attempt = !local->is_foldable; !local->final_name; attempt++) {
            if (!wish || attempt > MOST_ATTEMPTS)
                claim(namer, local, temporary_name(namer, local, ++temporary_count));
            else
                claim(namer, local, attempt ? vocabulary_variant(vocabulary, wish, attempt) : wish);
        }
    }
}

// Classic wants every argument mentioned, so one that nothing reads is still copied.
static void name_arguments(const Namer *namer)
{
    Unit *unit = namer->unit;
    for (int i = 0; i < unit->function->parameter_count; i++) {
        Local *local = unit->locals.items[i];
        local->is_argument &= namer->extents[i].nest && local->name;
        if (local->is_argument)
            local->final_name = numbered_name(unit, ROLE_ARGUMENT, i);
    }
}

NameVec locals_name(Unit *unit)
{
    Namer namer = {unit, extents_find(unit), .function = ++unit->emitter->named_unit_count};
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
    name_arguments(&namer);
    name_locals(&namer, locals, count);

    NameVec undeclared = {0};
    for (int i = parameter_count; i < count; i++) {
        if (!namer.extents[locals[i]->index].is_declared && locals[i] != unit->caught)
            VEC_PUSH(unit->arena, undeclared, locals[i]->final_name->text.bytes);
    }
    return undeclared;
}
