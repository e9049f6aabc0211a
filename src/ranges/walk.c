// Goes through a function's statements. The ranges at the head of a loop are kept from walk to
// walk; if they turn out too narrow, the loop is walked again.
#include "ranges/flow.h"

#include <string.h>

enum { MOST_EXACT_ROUNDS = 1 };

// Jumps times variables. Beyond this a meeting knows nothing, or time could grow as a square.
enum { MOST_MEETING_STEPS = 100000 };

// The variables of a construct on all the ways to one point.
typedef struct {
    int count;
    Known **values; // NULL where they differ
    Range *ranges;
} Meeting;

// What a variable is taken to hold at the head of a loop, in one round.
typedef struct {
    const Known *value;
    Bounds bounds;
} Assumption;

struct Passage {
    const IrStmt *stmt;
    Changes *changes;
    int mark;
    Meeting leaves;
    Meeting continues;
    Assumption *assumptions; // of a loop
    Passage *outer;
};

static void walk_statements(Flow *flow, IrBlock *block);
static void walk_inside(Flow *flow, IrBlock *block);

static bool is_crowded(const Changes *changes, const Meeting *meeting)
{
    return (int64_t)meeting->count * changes->variables.count > MOST_MEETING_STEPS;
}

static void arrive(Flow *flow, const Changes *changes, Meeting *meeting)
{
    if (flow->is_dead)
        return;
    flow->is_dead = true;
    if (!meeting->count++) {
        meeting->values = ARENA_ARRAY(flow->arena, Known *, changes->variables.count);
        meeting->ranges = ARENA_ARRAY(flow->arena, Range, changes->variables.count);
    }
    for (int i = 0; !is_crowded(changes, meeting) && i < changes->variables.count; i++) {
        Known *value = flow->variables[changes->variables.items[i].variable];
        bool is_first = meeting->count == 1;
        meeting->values[i] = is_first || meeting->values[i] == value ? value : NULL;
        meeting->ranges[i] =
            range_hull(is_first ? RANGE_EMPTY : meeting->ranges[i], known_range(value));
    }
}

// Goes on from the meeting. The walk is at a dead end.
static void resume(Flow *flow, const Changes *changes, const Meeting *meeting, int mark)
{
    state_undo(flow, mark);
    flow->is_dead = !meeting->count;
    for (int i = 0; meeting->count && i < changes->variables.count; i++) {
        Known *value = is_crowded(changes, meeting) ? NULL : meeting->values[i];
        Range range = is_crowded(changes, meeting) ? RANGE_ANY : meeting->ranges[i];
        if (value && !range_is_empty(range))
            state_narrow(flow, value, range);
        state_assign(flow, changes->variables.items[i].variable,
                     value ? value : known_new(flow, range));
    }
}

// A variable is taken not to rise until it does. Gives false if that has misled the walk.
static bool check_rise(Flow *flow, Carried *carried, const Assumption *assumed)
{
    if (carried->may_rise || is_at_most(flow->variables[carried->variable], assumed->value, 0))
        return true;
    carried->may_rise = true;
    Limit *limit = assumed->bounds.limits;
    if (limit)
        limit->gap = -INFINITY;
    return !limit || !limit->is_used;
}

// Gives false if the range at the head was too narrow.
static bool check_range(const Flow *flow, Carried *carried, const Assumption *assumed)
{
    const Known *value = flow->variables[carried->variable];
    Range range = known_range(value);
    Range head = assumed->bounds.range;
    if (range_is_empty(range) || range_within(range, head.low, head.high))
        return true;
    bool leaps = value->base == assumed->value || carried->growths == MOST_EXACT_ROUNDS;
    carried->growths += !leaps;
    carried->head = leaps ? range_widen(head, range) : range_hull(head, range);
    return false;
}

static bool comes_round_as_assumed(Flow *flow, const Passage *passage)
{
    const Changes *changes = passage->changes;
    bool holds = true;
    for (int i = 0; !flow->is_dead && i < changes->variables.count; i++) {
        holds &= check_rise(flow, &changes->variables.items[i], &passage->assumptions[i]);
        holds &= check_range(flow, &changes->variables.items[i], &passage->assumptions[i]);
    }
    return holds;
}

static Assumption enter_loop(Flow *flow, const Carried *carried)
{
    const Known *before = flow->variables[carried->variable];
    // A variable that is first set inside the loop is seldom read before that, so it is not worth a
    // walk. Nor is finding out that a counter counts.
    Range range = before ? range_hull(known_range(before), carried->head) : RANGE_ANY;
    if (carried->direction && range_is_empty(carried->head))
        range = range_widen(range, range_add(range, range_of(carried->direction)));
    Known *value = known_new(flow, range);
    if (before && !carried->may_rise)
        value->bounds.limits = limit_new(flow, before, 0, NULL);
    state_assign(flow, carried->variable, value);
    return (Assumption){value, value->bounds};
}

static void walk_round(Flow *flow, IrStmt *loop, Passage *passage)
{
    Changes *changes = passage->changes;
    VEC_EACH (i, changes->variables)
        passage->assumptions[i] = enter_loop(flow, &changes->variables.items[i]);
    int mark = flow->trail.count;
    flow->loop_depth++;
    walk_block(flow, &loop->body);
    if (passage->continues.count) {
        arrive(flow, changes, &passage->continues);
        resume(flow, changes, &passage->continues, mark);
    }
    walk_block(flow, &loop->otherwise);
    flow->loop_depth--;
}

static void walk_loop(Flow *flow, IrStmt *loop, Passage *passage)
{
    forget_changed_places(flow, passage->changes);
    passage->assumptions = ARENA_ARRAY(flow->arena, Assumption, passage->changes->variables.count);
    int known_count = flow->recollections.count;
    size_t known_size = (size_t)known_count * sizeof(Recollection);
    const Recollection *known = arena_copy(flow->arena, flow->recollections.items, known_size);
    int finding_count = flow->findings.count;
    int temporary_count = flow->temporaries.count;
    walk_round(flow, loop, passage);
    while (!comes_round_as_assumed(flow, passage)) {
        state_undo(flow, passage->mark);
        while (flow->temporaries.count > temporary_count)
            flow->variables[flow->temporaries.items[--flow->temporaries.count]] = NULL;
        memcpy(flow->recollections.items, known, known_size);
        flow->recollections.count = known_count;
        flow->findings.count = finding_count;
        passage->leaves.count = passage->continues.count = 0;
        walk_round(flow, loop, passage);
    }
}

static void walk_arm(Flow *flow, IrBlock *block, Passage *passage)
{
    walk_block(flow, block);
    arrive(flow, passage->changes, &passage->leaves);
    state_undo(flow, passage->mark);
    flow->is_dead = false;
}

static void walk_construct(Flow *flow, IrStmt *stmt)
{
    if (stmt->value)
        estimate(flow, stmt->value);
    Passage passage = {stmt, changes_of(flow, stmt), flow->trail.count, .outer = flow->passage};
    flow->passage = &passage;
    if (stmt->kind == IR_LOOP) {
        walk_loop(flow, stmt, &passage);
    } else if (stmt->kind == IR_SWITCH) {
        VEC_EACH (i, stmt->cases)
            walk_arm(flow, &stmt->cases.items[i].body, &passage);
        walk_arm(flow, &stmt->otherwise, &passage);
    } else if (stmt->kind == IR_BLOCK) {
        walk_arm(flow, &stmt->body, &passage);
    } else {
        // A `with` runs any number of times, and a `try` may be left anywhere.
        if (stmt->kind == IR_WITH)
            forget_changes(flow, passage.changes);
        flow->try_depth += stmt->kind == IR_TRY;
        walk_arm(flow, &stmt->body, &passage);
        flow->try_depth -= stmt->kind == IR_TRY;
        forget_changes(flow, passage.changes);
        forget_place(flow, NULL);
        walk_arm(flow, &stmt->otherwise, &passage);
    }
    flow->passage = passage.outer;
    flow->is_dead = true;
    resume(flow, passage.changes, &passage.leaves, passage.mark);
}

static void walk_jump(Flow *flow, const IrStmt *jump)
{
    Passage *passage = flow->passage;
    while (passage->stmt != jump->construct)
        passage = passage->outer;
    arrive(flow, passage->changes, jump->kind == IR_LEAVE ? &passage->leaves : &passage->continues);
}

static void walk_branch(Flow *flow, IrBlock *block, Known *condition, bool truth)
{
    flow->is_dead = false;
    state_assume(flow, condition, truth);
    walk_inside(flow, block);
    (flow->is_dead ? forget_inner_blocks : forget_arm)(flow);
}

static void walk_if(Flow *flow, IrStmt **slot)
{
    IrStmt *stmt = *slot;
    Known *condition = estimate(flow, stmt->value);
    Range truth = known_range(condition);
    if (flow->is_dead)
        return;
    if (truth.low == truth.high) {
        findings_add_decided_if(flow, slot, truth);
        state_assume(flow, condition, truth.low != 0);
        walk_statements(flow, truth.low != 0 ? &stmt->body : &stmt->otherwise);
        return;
    }
    int mark = flow->trail.count;
    walk_branch(flow, &stmt->body, condition, true);
    Outcome taken = state_set_aside(flow, mark);
    walk_branch(flow, &stmt->otherwise, condition, false);
    if (!taken.is_dead)
        state_join(flow, taken, state_set_aside(flow, mark));
}

static void walk_assignment(Flow *flow, IrStmt **slot)
{
    IrExpr *target = (*slot)->target;
    Known *value = findings_may_concern((*slot)->value) && !flow->glimpse
                       ? findings_estimate(flow, slot)
                       : estimate(flow, (*slot)->value);
    if (target->kind != IR_VARIABLE) {
        estimate_store(flow, target, value);
    } else if (variable_may_change(flow->procedure, target->variable)) {
        state_assign(flow, target->variable->index, value);
    } else {
        flow->variables[target->variable->index] = value;
        if (flow->loop_depth)
            VEC_PUSH(flow->analysis->arena, flow->temporaries, target->variable->index);
        if (!known_holder(value)) {
            value->holder = target;
            value->holder_is_set = flow->is_in_block;
        }
    }
}

static void walk_other(Flow *flow, IrStmt **slot)
{
    IrStmt *stmt = *slot;
    switch (stmt->kind) {
    case IR_EVALUATE:
    case IR_THROW:
        estimate(flow, stmt->value);
        flow->is_dead |= stmt->kind == IR_THROW;
        break;
    case IR_RETURN:
        if (flow->glimpse)
            glimpse_return(flow, stmt->value ? estimate(flow, stmt->value) : NULL);
        else if (stmt->value)
            cell_add(flow->analysis, &flow->procedure->result,
                     known_range(estimate(flow, stmt->value)));
        flow->is_dead = true;
        break;
    case IR_YIELD:
        estimate(flow, stmt->value);
        forget_place(flow, NULL);
        break;
    case IR_IF:
        walk_if(flow, slot);
        break;
    case IR_LEAVE:
    case IR_CONTINUE:
        walk_jump(flow, stmt);
        break;
    case IR_COMMENT:
        break;
    default:
        walk_construct(flow, stmt);
    }
}

static void walk_statements(Flow *flow, IrBlock *block)
{
    for (int i = 0; i < block->count && !flow->is_dead; i++) {
        if (block->items[i]->kind == IR_ASSIGN)
            walk_assignment(flow, &block->items[i]);
        else
            walk_other(flow, &block->items[i]);
    }
}

static void walk_inside(Flow *flow, IrBlock *block)
{
    if (!block->count || flow->is_dead)
        return;
    bool *is_in_outer = flow->is_in_block;
    flow->is_in_block = ARENA_NEW(flow->arena, bool);
    *flow->is_in_block = true;
    flow->depth++;
    walk_statements(flow, block);
    flow->depth--;
    *flow->is_in_block = false;
    flow->is_in_block = is_in_outer;
}

void walk_block(Flow *flow, IrBlock *block)
{
    walk_inside(flow, block);
    forget_inner_blocks(flow);
}

static Flow *flow_at_depth(Analysis *analysis)
{
    Flow **flow = &analysis->flows[analysis->visit_depth - 1];
    if (!*flow) {
        *flow = ARENA_NEW(analysis->arena, Flow);
        (*flow)->analysis = analysis;
        (*flow)->arena = arena_create();
    }
    return *flow;
}

void walk_procedure(Analysis *analysis)
{
    Procedure *procedure = analysis->current;
    IrFunction *function = procedure->function;
    Flow *flow = flow_at_depth(analysis);
    flow->procedure = procedure;
    flow->is_dead = false;
    flow->call_count = 1;
    flow->join_count = 0;
    flow->trail.count = flow->temporaries.count = flow->recollections.count = 0;
    flow->variables = ARENA_ARRAY(flow->arena, Known *, function->variables.count);
    flow->joined_in = ARENA_ARRAY(flow->arena, int, function->variables.count);
    // A generator's parameters change at each yield, so they stay unknown.
    for (int i = 0; i < function->parameter_count && !function->is_generator; i++)
        flow->variables[i] = known_new(
            flow, procedure->is_open ? RANGE_ANY : cell_read(analysis, &procedure->parameters[i]));
    VEC_EACH (i, function->frame_inputs)
        flow->variables[function->frame_inputs.items[i]->index] = known_new(flow, RANGE_ANY);
    walk_block(flow, &function->body);
    findings_keep(flow);
    arena_clear(flow->arena);
}

void walks_finish(Analysis *analysis)
{
    for (int i = 0; i < DEEPEST_VISIT && analysis->flows[i]; i++)
        arena_destroy(analysis->flows[i]->arena);
}
