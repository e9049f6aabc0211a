// Reads before a loop the lengths, ds indexes and fields that the loop leaves alone:
//
//     while (i < ds_list_size(a[1])) {      a_ds = a[1]; a_size = ds_list_size(a_ds);
//         f(ds_list_find_value(a[1], i));   while (i < a_size) { f(ds_list_find_value(a_ds, i));
//
// A read that the loop might not have made must not fail. So it has to open the loop's body, or be
// of a local that is known to hold a list.
#include "emitter/improve/access.h"
#include "emitter/passes.h"

enum { MOST_HOISTED = 12 };

// What is known of a local at this point of the walk.
typedef struct {
    int assigned_at;
    const Scope *has_value; // while that is open
    const Scope *is_list;   // likewise
    const Scope *is_new;    // likewise: the list was made at `assigned_at`
    bool may_be_old;        // in the loop at hand, which assigns it
    Expr *replacement;      // a hoisted local that it is a copy of, or NULL
} Knowledge;

typedef struct {
    Unit *unit;
    VEC(Knowledge) knowledge; // by the local's index
    Scope *scope;
    int clock;
    int change_count;
    bool has_hoisted;
    bool has_narrowed; // a value that was too wide to be folded

    // Of the loop at hand.
    int loop_start;
    int resized_since; // the oldest list that it resizes was made then, or 0 if at any time
    Access written;
    Block *before;
    int first_hoisted; // in `before`
    bool is_certain;   // nothing has happened in the body yet
} Hoister;

static Knowledge *knowledge_of(Hoister *hoister, const Local *local)
{
    return &hoister->knowledge.items[local->index];
}

static bool holds(const Scope *scope)
{
    return scope && scope->is_open;
}

// The local whose ds index or length the expression is, or NULL.
static Local *list_in(const Expr *expr)
{
    if (expr->kind != EXPR_HANDLE && expr_native(expr) != NATIVE_SIZE)
        return NULL;
    return expr->args[0]->kind == EXPR_HANDLE ? list_in(expr->args[0]) : expr_local(expr->args[0]);
}

// A list that was made after a local was last assigned is not that local's.
static bool keeps_length(Hoister *hoister, const Expr *size)
{
    const Local *list = list_in(size);
    return (list ? knowledge_of(hoister, list)->assigned_at : hoister->loop_start) <
           hoister->resized_since;
}

static bool is_invariant(Hoister *hoister, const Expr *expr)
{
    if (expr->kind == EXPR_LOCAL)
        return knowledge_of(hoister, expr->local)->assigned_at < hoister->loop_start;
    if (hoister->written & access_read(hoister->unit, expr))
        return false;
    if (access_read(hoister->unit, expr) == ACCESS_LENGTHS && !keeps_length(hoister, expr))
        return false;
    return access_is_load(expr) ? is_invariant(hoister, expr->args[0]) : expr->kind == EXPR_GLOBAL;
}

static bool cannot_fail(Hoister *hoister, const Expr *load)
{
    bool is_item = expr_is_constant_item(load);
    const Local *local = is_item ? expr_local(load->args[0]) : list_in(load);
    if (!local)
        return false;
    const Knowledge *knowledge = knowledge_of(hoister, local);
    if (!is_item && holds(knowledge->is_list))
        return true;
    if (!local->source || !(local->is_parameter || holds(knowledge->has_value)))
        return false;
    return is_item
               ? load->args[1]->number >= 0 && load->args[1]->number < local->source->tuple_length
               : local->source->holds_list;
}

static const char *name_for(Arena *arena, const Expr *expr)
{
    if (expr->kind == EXPR_FIELD)
        return expr->op;
    if (!access_is_load(expr))
        return expr->kind == EXPR_LOCAL ? expr->local->name : expr->global->name;
    const char *whole = name_for(arena, expr->args[0]);
    if (!whole || expr_native(expr) == NATIVE_ITEM)
        return NULL;
    size_t length = str_from(whole).length - (text_ends_with(whole, "_ds") ? sizeof "ds" : 0);
    return text_format(arena, "%.*s_%s", (int)length, whole,
                       expr->kind == EXPR_HANDLE ? "ds" : "size");
}

static Expr *hoist_load(Hoister *hoister, Expr *load, int line)
{
    Unit *unit = hoister->unit;
    Block *before = hoister->before;
    for (int i = hoister->first_hoisted; i < before->count; i++) {
        if (expr_is_same(unit, before->items[i]->value, load))
            return before->items[i]->target;
    }
    if (before->count - hoister->first_hoisted >= MOST_HOISTED ||
        !(hoister->is_certain || cannot_fail(hoister, load)))
        return load;
    Local *local = local_create(unit, name_for(unit->arena, load));
    local->is_foldable = hoister->has_hoisted = true;
    block_add_assign(unit, before, local->expr, load, line);
    Knowledge known = {hoister->loop_start - 1, .has_value = hoister->scope};
    if (load->kind == EXPR_HANDLE)
        known.is_list = hoister->scope;
    if (list_in(load)) {
        knowledge_of(hoister, list_in(load))->is_list = hoister->scope;
        known.assigned_at = knowledge_of(hoister, list_in(load))->assigned_at;
        known.is_new = knowledge_of(hoister, list_in(load))->is_new;
    }
    VEC_PUSH(unit->arena, hoister->knowledge, known);
    return local->expr;
}

static Expr *hoist_operation(Hoister *hoister, Expr *expr, int line);

static inline Expr *hoist_expr(Hoister *hoister, Expr *expr, int line)
{
    if (expr->kind == EXPR_LOCAL && knowledge_of(hoister, expr->local)->replacement)
        return knowledge_of(hoister, expr->local)->replacement;
    return expr->count ? hoist_operation(hoister, expr, line) : expr;
}

static Expr *hoist_operation(Hoister *hoister, Expr *expr, int line)
{
    bool was_certain = hoister->is_certain;
    int changes_before = hoister->change_count;
    for (int i = 0; i < expr->count; i++) {
        hoister->is_certain = was_certain && !expr_may_skip(expr, i);
        Expr *argument = hoist_expr(hoister, expr->args[i], line);
        hoister->change_count += argument != expr->args[i];
        expr->args[i] = argument;
    }
    hoister->is_certain = was_certain;
    if (hoister->change_count > changes_before) {
        bool was_wide = expr->width > WIDEST_NESTED;
        hoister->has_narrowed |= expr_finish(expr)->width <= WIDEST_NESTED && was_wide;
    }
    return access_is_load(expr) && is_invariant(hoister, expr) ? hoist_load(hoister, expr, line)
                                                               : expr;
}

static void hoist_from(Hoister *hoister, const Block *block)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        const Expr *value = stmt->value;
        hoister->is_certain &= !value || value->impact <= IMPACT_READS;
        if (value)
            stmt->value = hoist_expr(hoister, stmt->value, stmt->line);
        const Local *local = stmt_assigned_local(stmt);
        if (local && local->is_foldable && local->is_confined && local->definitions == 1 &&
            !expr_local(value) && expr_local(stmt->value))
            knowledge_of(hoister, local)->replacement = stmt->value;
        hoister->is_certain &= local || stmt->kind == STMT_COMMENT;
        for (int j = 0; stmt->target && j < stmt->target->count; j++)
            stmt->target->args[j] = hoist_expr(hoister, stmt->target->args[j], stmt->line);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            hoist_from(hoister, stmt_block(stmt, j));
    }
}

static void note_resizing(Hoister *hoister, const Local *list)
{
    const Knowledge *knowledge = knowledge_of(hoister, list);
    bool is_made_in_loop = knowledge->assigned_at == hoister->loop_start && !knowledge->may_be_old;
    int made_at = holds(knowledge->is_new) || is_made_in_loop ? knowledge->assigned_at : 0;
    if (made_at < hoister->resized_since)
        hoister->resized_since = made_at;
}

// False if the collector may run in it, as a ds index does not keep its list alive.
static bool survey_loop(Hoister *hoister, Stmt *stmt, Block *resizings)
{
    if (hoister->written != ACCESS_ALL)
        hoister->written |= access_written(hoister->unit, stmt);
    const Local *local = expr_local(stmt->target);
    if (local) {
        bool is_new =
            local->definitions == 1 && expr_is_new_list(stmt->value) && local->is_confined;
        *knowledge_of(hoister, local) = (Knowledge){hoister->clock, .may_be_old = !is_new};
    }
    if (access_resized(stmt))
        block_add(hoister->unit, resizings, stmt);
    bool is_steady = stmt->kind != STMT_YIELD && expr_native(stmt->value) != NATIVE_COLLECT;
    for (int i = 0; i < stmt_block_count(stmt); i++) {
        const Block *block = stmt_block(stmt, i);
        VEC_EACH (j, *block)
            is_steady &= survey_loop(hoister, block->items[j], resizings);
    }
    return is_steady;
}

static void hoist_loop(Hoister *hoister, Block *out, Stmt *loop)
{
    hoister->clock += 2;
    hoister->loop_start = hoister->clock;
    hoister->resized_since = hoister->clock + 1;
    hoister->written = 0;
    Block resizings = {0};
    if (!survey_loop(hoister, loop, &resizings))
        return;
    VEC_EACH (i, resizings)
        note_resizing(hoister, access_resized(resizings.items[i]));
    hoister->before = out;
    hoister->first_hoisted = out->count;
    hoister->is_certain = true;
    hoist_from(hoister, &loop->body);
}

static void note_lists(Hoister *hoister, const Expr *expr)
{
    Knowledge *knowledge = list_in(expr) ? knowledge_of(hoister, list_in(expr)) : NULL;
    if (knowledge && !holds(knowledge->is_list))
        knowledge->is_list = hoister->scope;
    for (int i = 0; i < expr->count; i++) {
        if (expr->args[i]->count && !expr_may_skip(expr, i))
            note_lists(hoister, expr->args[i]);
    }
}

static void note_assignment(Hoister *hoister, const Stmt *stmt)
{
    Knowledge *knowledge = knowledge_of(hoister, stmt->target->local);
    const Scope *is_new = expr_is_new_list(stmt->value) ? hoister->scope : NULL;
    *knowledge = (Knowledge){++hoister->clock, hoister->scope, is_new, is_new,
                             .replacement = knowledge->replacement};
}

static void walk_block(Hoister *hoister, Block *block)
{
    if (!block->count)
        return;
    Scope *outer = hoister->scope;
    hoister->scope = ARENA_NEW(hoister->unit->arena, Scope);
    hoister->scope->is_open = true;
    Block out = block_with_room(hoister->unit, block);
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (stmt->kind == STMT_LOOP)
            hoist_loop(hoister, &out, stmt);
        if (stmt->value)
            note_lists(hoister, stmt->value);
        if (stmt_assigned_local(stmt))
            note_assignment(hoister, stmt);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            walk_block(hoister, stmt_block(stmt, j));
        block_add(hoister->unit, &out, stmt);
    }
    *block = out;
    hoister->scope->is_open = false;
    hoister->scope = outer;
}

bool hoisting_move_loads(Unit *unit)
{
    int room = unit->locals.count + MOST_HOISTED;
    Hoister hoister = {
        unit, .knowledge = {ARENA_ARRAY(unit->arena, Knowledge, room), unit->locals.count, room}};
    walk_block(&hoister, &unit->body);
    return hoister.has_hoisted && (prune_unused(unit) || hoister.has_narrowed);
}
