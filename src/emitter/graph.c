#include "emitter/graph.h"

typedef struct {
    Emitter *emitter;
    Routine *routine;
    bool is_in_try;
    bool is_doomed;
    bool precedes_raise;
    bool is_in_loop;
} Place;

// GameMaker's numbers for the events that run in every frame.
enum { EVENT_STEP = 3, EVENT_DRAW = 8 };

static Routine *add_routine(Emitter *emitter, IrFunction *function)
{
    Routine *routine = ARENA_NEW(emitter->arena, Routine);
    routine->function = function;
    routine->id = emitter->routines.count;
    VEC_PUSH(emitter->arena, emitter->routines, routine);
    return routine;
}

static Routine *reach(Emitter *emitter, IrFunction *function)
{
    if (!function->emitter_data)
        function->emitter_data = add_routine(emitter, function);
    return function->emitter_data;
}

static void note_impact(const Place *place, Impact impact)
{
    if (place->is_doomed && impact > IMPACT_FAILS)
        impact = IMPACT_FAILS;
    place->routine->impact = impact_max(place->routine->impact, impact);
}

static bool is_same_edge(Edge a, Edge b)
{
    return a.routine == b.routine && a.is_in_try == b.is_in_try && a.is_doomed == b.is_doomed &&
           a.precedes_raise == b.precedes_raise && a.is_in_loop == b.is_in_loop;
}

static void note_call(const Place *place, Routine *callee)
{
    Edge edge = {place->routine, place->is_in_try, place->is_doomed, place->precedes_raise,
                 place->is_in_loop};
    if (callee->call_count++ && is_same_edge(edge, callee->latest_call))
        return;
    callee->latest_call = edge;
    callee->callers.capacity++; // keep_edges() fills them in
    edge.routine = callee;
    VEC_PUSH(place->emitter->scratch, place->routine->callees, edge);
}

static void note_reference(Emitter *emitter, Routine *routine)
{
    if (!routine->is_referenced)
        note_call(&(Place){.emitter = emitter, .routine = emitter->indirect}, routine);
    routine->is_referenced = true;
}

// A constant or a variable.
static bool is_inert(const IrExpr *expr)
{
    return expr->kind <= IR_VARIABLE;
}

static void visit_expr(const Place *place, const IrExpr *expr)
{
    Emitter *emitter = place->emitter;
    for (int i = 0; i < expr->count; i++) {
        if (!is_inert(expr->args[i]))
            visit_expr(place, expr->args[i]);
    }
    if (expr->may_stop)
        note_impact(place, IMPACT_FAILS);
    switch (expr->kind) {
    case IR_GLOBAL:
        if (!expr->global->final_name) {
            expr->global->final_name = expr->global->name; // until it gets one
            VEC_PUSH(emitter->arena, emitter->globals, expr->global);
        }
        if (expr->global->initial && expr->global->initial->kind == IR_REFERENCE)
            visit_expr(place, expr->global->initial);
        note_impact(place, IMPACT_READS);
        break;
    case IR_FIELD:
        note_impact(place, IMPACT_READS);
        break;
    case IR_REFERENCE:
        note_reference(emitter, reach(emitter, expr->function));
        break;
    case IR_FRAME:
        reach(emitter, expr->function);
        note_impact(place, IMPACT_WRITES);
        break;
    case IR_CALL:
        note_call(place, reach(emitter, expr->function));
        break;
    case IR_TEMPLATE:
        note_impact(place, impact_of_effect(expr->effect));
        if (program_template(emitter, expr->op)->is_statement)
            note_impact(place, IMPACT_WRITES);
        if (expr->effect == EFFECT_CALLS)
            note_call(place, emitter->indirect);
        break;
    default:
        break;
    }
}

static inline bool raises(const IrStmt *stmt)
{
    const IrExpr *value = stmt->value;
    return stmt->kind == IR_THROW ||
           (value && value->kind == IR_CALL && value->function->never_returns);
}

bool graph_is_doomed(const IrBlock *block)
{
    if (!block->count || !raises(VEC_LAST(*block)))
        return false;
    for (int i = 0; i < block->count - 1; i++) {
        IrStmtKind kind = block->items[i]->kind;
        if (kind != IR_EVALUATE && kind != IR_ASSIGN && kind != IR_COMMENT)
            return false;
    }
    return true;
}

static void visit_block(Place place, const IrBlock *block);

static void visit_compound(Place place, const IrStmt *stmt)
{
    place.is_in_loop |= stmt->kind == IR_LOOP;
    Place inside = place;
    if (stmt->kind == IR_TRY) {
        inside.is_in_try = place.routine->has_try = true;
        note_impact(&place, IMPACT_WRITES);
    } else if (stmt->kind == IR_THROW) {
        place.routine->can_throw |= !place.is_in_try;
        note_impact(&place, IMPACT_FAILS);
    } else if (stmt->kind == IR_WITH) {
        note_impact(&place, IMPACT_READS);
    }
    if (stmt->body.count)
        visit_block(inside, &stmt->body);
    VEC_EACH (i, stmt->cases)
        visit_block(place, &stmt->cases.items[i].body);
    if (stmt->otherwise.count)
        visit_block(place, &stmt->otherwise);
}

static void visit_block(Place place, const IrBlock *block)
{
    if (block->count && raises(VEC_LAST(*block))) {
        place.precedes_raise = true;
        place.is_doomed |= graph_is_doomed(block);
    }
    VEC_EACH (i, *block) {
        const IrStmt *stmt = block->items[i];
        if (stmt->value && !is_inert(stmt->value))
            visit_expr(&place, stmt->value);
        if (stmt->target && stmt->target->kind != IR_VARIABLE) {
            visit_expr(&place, stmt->target);
            note_impact(&place, IMPACT_WRITES);
        }
        if (!ir_is_plain(stmt))
            visit_compound(place, stmt);
    }
}

// Visits the routines from `first` on, and those that they add.
static void visit_routines(Emitter *emitter, int first)
{
    for (int i = first; i < emitter->routines.count; i++) {
        Routine *routine = emitter->routines.items[i];
        const IrFunction *function = routine->function;
        Place place = {emitter, routine, .is_doomed = function->never_returns};
        if (function->never_returns || function->is_generator)
            note_impact(&place, IMPACT_WRITES);
        visit_block(place, &function->body);
    }
}

// The edges are many, so they are kept with no room to spare.
static void keep_edges(Emitter *emitter)
{
    VEC_EACH (i, emitter->routines) {
        Routine *routine = emitter->routines.items[i];
        VEC_MOVE_TO(emitter->arena, routine->callees);
        routine->callers.items = ARENA_ARRAY(emitter->arena, Edge, routine->callers.capacity);
    }
    VEC_EACH (i, emitter->routines) {
        Routine *caller = emitter->routines.items[i];
        VEC_EACH (j, caller->callees) {
            Edge edge = caller->callees.items[j];
            Routine *callee = edge.routine;
            edge.routine = caller;
            VEC_PUSH(emitter->arena, callee->callers, edge);
        }
    }
    arena_clear(emitter->scratch);
}

// Cycles, by Tarjan's algorithm

typedef struct {
    Arena *arena;
    RoutineVec stack;
    int visited;
} Search;

static void search_cycles(Search *search, Routine *routine)
{
    int base = search->stack.count;
    routine->order = routine->lowest = ++search->visited;
    routine->is_on_stack = true;
    VEC_PUSH(search->arena, search->stack, routine);
    VEC_EACH (i, routine->callees) {
        Routine *callee = routine->callees.items[i].routine;
        routine->is_in_cycle |= callee == routine;
        if (!callee->order)
            search_cycles(search, callee);
        if (callee->is_on_stack && callee->lowest < routine->lowest)
            routine->lowest = callee->lowest;
    }
    if (routine->lowest != routine->order)
        return;
    for (int i = base; i < search->stack.count; i++) {
        search->stack.items[i]->is_on_stack = false;
        search->stack.items[i]->is_in_cycle |= search->stack.count - base > 1;
    }
    search->stack.count = base;
}

static void find_cycles(Emitter *emitter)
{
    Search search = {.arena = emitter->arena};
    VEC_EACH (i, emitter->routines)
        emitter->routines.items[i]->order = 0;
    VEC_EACH (i, emitter->routines) {
        if (!emitter->routines.items[i]->order)
            search_cycles(&search, emitter->routines.items[i]);
    }
}

// A function that counts its depth calls `recursion_error`, which may reach more of the program.
static void find_recursion(Emitter *emitter)
{
    IrFunction *raiser = emitter->program->recursion_error;
    int known;
    do {
        known = emitter->routines.count;
        find_cycles(emitter);
        for (int i = 1; i < known; i++) {
            Routine *routine = emitter->routines.items[i];
            if (routine->counts_depth || !routine->is_in_cycle || !routine->function->counts_depth)
                continue;
            emitter->counts_depth = true;
            routine->counts_depth = raiser != NULL;
            if (raiser)
                note_call(&(Place){emitter, routine, .is_doomed = true}, reach(emitter, raiser));
        }
        visit_routines(emitter, known);
    } while (known < emitter->routines.count);
}

// Effects

static void spread_to_callers(Emitter *emitter, const Routine *callee)
{
    if (callee->impact == IMPACT_NONE && !callee->can_throw)
        return;
    VEC_EACH (i, callee->callers) {
        Edge edge = callee->callers.items[i];
        Routine *caller = edge.routine;
        Impact impact = caller->impact;
        bool can_throw = caller->can_throw;
        note_impact(&(Place){emitter, caller, .is_doomed = edge.is_doomed}, callee->impact);
        caller->can_throw |= callee->can_throw && !edge.is_in_try;
        if (caller->impact != impact || caller->can_throw != can_throw)
            spread_to_callers(emitter, caller);
    }
}

static void spread_try(const Routine *caller)
{
    if (!caller->has_try && !caller->runs_under_try)
        return;
    VEC_EACH (i, caller->callees) {
        Edge edge = caller->callees.items[i];
        if ((edge.is_in_try || caller->runs_under_try) && !edge.routine->runs_under_try) {
            edge.routine->runs_under_try = true;
            spread_try(edge.routine);
        }
    }
}

static bool is_cold(const Routine *routine)
{
    return routine->function && routine->function->is_cold;
}

static void spread_heat(const Routine *caller)
{
    VEC_EACH (i, caller->callees) {
        Edge edge = caller->callees.items[i];
        bool repeats = edge.is_in_loop || caller->is_hot || edge.routine == caller;
        if (repeats && !edge.is_doomed && !edge.routine->is_hot && !is_cold(edge.routine)) {
            edge.routine->is_hot = true;
            spread_heat(edge.routine);
        }
    }
}

static void reach_object(Emitter *emitter, const IrObject *object)
{
    VEC_EACH (i, object->events) {
        const IrEvent *event = &object->events.items[i];
        Routine *routine = reach(emitter, event->code);
        routine->is_event = true;
        routine->is_hot = event->type == EVENT_STEP || event->type == EVENT_DRAW;
    }
}

static void reach_roots(Emitter *emitter)
{
    const IrProgram *program = emitter->program;
    emitter->indirect = add_routine(emitter, NULL);
    emitter->indirect->impact = IMPACT_WRITES;
    if (program->init)
        reach(emitter, program->init);
    VEC_EACH (i, program->entries)
        reach(emitter, program->entries.items[i]);
    VEC_EACH (i, program->objects)
        reach_object(emitter, &program->objects.items[i]);
    if (program->keeper) {
        reach_object(emitter, program->keeper);
        reach(emitter, program->enter);
    }
}

void graph_build(Emitter *emitter)
{
    const IrProgram *program = emitter->program;
    reach_roots(emitter);
    visit_routines(emitter, 1);
    find_recursion(emitter);
    keep_edges(emitter);
    // Classic's game_end lets the code run on, so SystemExit has to unwind all of it.
    for (int i = 0; program->unwinds_to_exit && i < emitter->routines.count; i++)
        emitter->routines.items[i]->runs_under_try = true;
    VEC_EACH (i, emitter->routines) {
        spread_to_callers(emitter, emitter->routines.items[i]);
        spread_try(emitter->routines.items[i]);
        spread_heat(emitter->routines.items[i]);
    }
}

static void follow_link(Emitter *emitter, Routine *routine, IrLink link)
{
    Routine *linked = link.function ? reach(emitter, link.function) : emitter->indirect;
    if (link.kind == IR_REFERENCE)
        note_reference(emitter, linked);
    else if (link.kind != IR_FRAME)
        VEC_PUSH(emitter->arena, routine->callees, (Edge){.routine = linked});
}

static bool search_links(Emitter *emitter)
{
    reach_roots(emitter);
    for (int i = 1; i < emitter->routines.count; i++) {
        Routine *routine = emitter->routines.items[i];
        const IrFunction *function = routine->function;
        VEC_EACH (j, function->links) {
            IrLink link = function->links.items[j];
            if (link.function == function && link.kind == IR_CALL && function->counts_depth)
                return true;
            follow_link(emitter, routine, link);
        }
    }
    find_cycles(emitter);
    for (int i = 1; i < emitter->routines.count; i++) {
        if (emitter->routines.items[i]->is_in_cycle &&
            emitter->routines.items[i]->function->counts_depth)
            return true;
    }
    return false;
}

bool graph_links_recurse(Emitter *emitter)
{
    bool recurses = search_links(emitter);
    for (int i = 1; i < emitter->routines.count; i++)
        emitter->routines.items[i]->function->emitter_data = NULL;
    return recurses;
}
