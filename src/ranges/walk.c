// Goes through a function's statements. A loop is walked once, with ranges at its head that are
// kept from walk to walk; if they turn out too narrow, the whole function is walked again.
#include "ranges/flow.h"

enum { MOST_EXACT_ROUNDS = 1 };

// A variable that a construct assigns.
typedef struct {
    int variable;
    Range head; // what comes round from the end of a loop
    int growths;
    bool may_rise;

    // At the head, in this walk.
    const Known *value;
    Bounds assumed;
} Carried;

// What a construct may change, found once.
typedef struct {
    VEC(Carried) variables;
    VEC(const void *) places;
    bool has_many_places; // too many to list
    bool has_unknown_effect;
} Changes;

// The variables of a construct on all the ways to one point.
typedef struct {
    int count;
    Known **values; // NULL where they differ
    Range *ranges;
} Meeting;

struct Passage {
    const IrStmt *stmt;
    Changes *changes;
    int mark;
    Meeting leaves;
    Meeting continues;
    Passage *outer;
};

static void walk_statements(Flow *flow, IrBlock *block);
static void walk_block(Flow *flow, IrBlock *block);

static void note_place(Flow *flow, Changes *changes, const void *place)
{
    VEC_EACH (i, changes->places) {
        if (changes->places.items[i] == place)
            return;
    }
    changes->has_many_places |= changes->places.count == MOST_RECOLLECTIONS;
    if (!changes->has_many_places)
        VEC_PUSH(flow->analysis->arena, changes->places, place);
}

static void note_effects(Flow *flow, Changes *changes, const IrExpr *expr)
{
    Operation operation = operation_of(flow->analysis, expr);
    bool adds = operation == OPERATION_PUSH || operation == OPERATION_FILL;
    if (adds || operation == OPERATION_SET || operation == OPERATION_CHECKED_SET) {
        Family *family = family_of(flow->analysis, expr->args.items[0]);
        note_place(flow, changes, family);
        if (adds)
            note_place(flow, changes, family_cells(flow->analysis, family));
    }
    if (operation == OPERATION_DICT_SET) {
        note_place(flow, changes, &flow->analysis->dict_keys);
        note_place(flow, changes, &flow->analysis->dict_values);
    }
    changes->has_unknown_effect |= has_unknown_effect(flow->analysis, expr);
    VEC_EACH (i, expr->args)
        note_effects(flow, changes, expr->args.items[i]);
}

static void note_target(Flow *flow, Changes *changes, const IrExpr *target)
{
    if (target->kind == IR_GLOBAL || target->kind == IR_FIELD) {
        note_place(flow, changes, store_of(flow->analysis, target));
    } else if (target->kind != IR_VARIABLE) {
        changes->has_unknown_effect = true;
    } else if (variable_may_change(flow->procedure, target->variable) &&
               flow->joined_in[target->variable->index] != flow->join_count) {
        flow->joined_in[target->variable->index] = flow->join_count;
        Carried carried = {.variable = target->variable->index, .head = RANGE_EMPTY};
        VEC_PUSH(flow->analysis->arena, changes->variables, carried);
    }
}

static void note_changes(Flow *flow, Changes *changes, const IrStmt *stmt)
{
    changes->has_unknown_effect |= stmt->kind == IR_YIELD;
    if (stmt->value)
        note_effects(flow, changes, stmt->value);
    if (stmt->target)
        note_target(flow, changes, stmt->target);
    VEC_EACH (i, stmt->body)
        note_changes(flow, changes, stmt->body.items[i]);
    VEC_EACH (i, stmt->otherwise)
        note_changes(flow, changes, stmt->otherwise.items[i]);
    VEC_EACH (i, stmt->cases) {
        VEC_EACH (j, stmt->cases.items[i].body)
            note_changes(flow, changes, stmt->cases.items[i].body.items[j]);
    }
}

static Changes *changes_of(Flow *flow, const IrStmt *stmt)
{
    Analysis *analysis = flow->analysis;
    void **slot = address_map_slot(analysis->arena, &analysis->by_address, stmt);
    Changes *changes = *slot;
    if (!changes) {
        *slot = changes = ARENA_NEW(analysis->arena, Changes);
        flow->join_count++;
        note_changes(flow, changes, stmt);
    }
    return changes;
}

static void forget_changed_places(Flow *flow, const Changes *changes)
{
    if (changes->has_unknown_effect)
        forget_place(flow, NULL);
    for (int i = 0; changes->has_many_places && i < MOST_RECOLLECTIONS; i++)
        flow->recollections[i].place = NULL;
    VEC_EACH (i, changes->places)
        forget_place(flow, changes->places.items[i]);
}

// As after any part of the construct.
static void forget_changes(Flow *flow, const Changes *changes)
{
    forget_changed_places(flow, changes);
    VEC_EACH (i, changes->variables)
        state_assign(flow, changes->variables.items[i].variable, known_new(flow, RANGE_ANY));
}

static void arrive(Flow *flow, const Changes *changes, Meeting *meeting)
{
    if (flow->is_dead)
        return;
    flow->is_dead = true;
    if (!meeting->count++) {
        meeting->values = ARENA_ARRAY(flow->arena, Known *, changes->variables.count + 1);
        meeting->ranges = ARENA_ARRAY(flow->arena, Range, changes->variables.count + 1);
    }
    VEC_EACH (i, changes->variables) {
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
        Known *value = meeting->values[i];
        if (value && !range_is_empty(meeting->ranges[i]))
            state_narrow(flow, value, meeting->ranges[i]);
        state_assign(flow, changes->variables.items[i].variable,
                     value ? value : known_new(flow, meeting->ranges[i]));
    }
}

static void come_round(Flow *flow, Carried *carried)
{
    const Known *at_head = carried->value;
    const Known *value = flow->variables[carried->variable];
    Range range = known_range(value);
    Range head = carried->assumed.range;
    if (!carried->may_rise && !is_at_most(value, at_head)) {
        carried->may_rise = true;
        flow->is_unsettled |= carried->assumed.limits != NULL;
    }
    if (range_is_empty(range) || range_within(range, head.low, head.high))
        return;
    bool leaps = value->base == at_head || ++carried->growths > MOST_EXACT_ROUNDS;
    carried->head = leaps ? range_widen(head, range) : range_hull(head, range);
    flow->is_unsettled = true;
}

static void enter_loop(Flow *flow, Carried *carried)
{
    const Known *before = flow->variables[carried->variable];
    // A variable that is first set inside the loop is seldom read before that, so it is not worth a
    // walk.
    Known *value =
        known_new(flow, before ? range_hull(known_range(before), carried->head) : RANGE_ANY);
    if (before && !carried->may_rise) {
        Limit *limit = ARENA_NEW(flow->arena, Limit);
        limit->other = before;
        value->bounds.limits = limit;
    }
    state_assign(flow, carried->variable, value);
    carried->value = value;
    carried->assumed = value->bounds;
}

static void walk_loop(Flow *flow, IrStmt *loop, Passage *passage)
{
    Changes *changes = passage->changes;
    forget_changed_places(flow, changes);
    VEC_EACH (i, changes->variables)
        enter_loop(flow, &changes->variables.items[i]);
    int mark = flow->trail.count;
    flow->loop_depth++;
    walk_block(flow, &loop->body);
    if (passage->continues.count) {
        arrive(flow, changes, &passage->continues);
        resume(flow, changes, &passage->continues, mark);
    }
    walk_block(flow, &loop->otherwise);
    flow->loop_depth--;
    bool comes_round = !flow->is_dead;
    for (int i = 0; comes_round && i < changes->variables.count; i++)
        come_round(flow, &changes->variables.items[i]);
    flow->is_dead = true;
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

static Outcome walk_branch(Flow *flow, IrBlock *block, Known *condition, bool truth)
{
    int mark = flow->trail.count;
    flow->is_dead = false;
    state_assume(flow, condition, truth);
    walk_block(flow, block);
    return state_undo(flow, mark);
}

static void walk_if(Flow *flow, IrStmt *stmt)
{
    Known *condition = estimate(flow, stmt->value);
    Range truth = known_range(condition);
    if (flow->is_dead)
        return;
    if (truth.low == truth.high) {
        if (flow->rewrites)
            rewrite_decided_if(flow, stmt, truth.low != 0);
        state_assume(flow, condition, truth.low != 0);
        walk_statements(flow, truth.low != 0 ? &stmt->body : &stmt->otherwise);
        return;
    }
    Outcome taken = walk_branch(flow, &stmt->body, condition, true);
    state_join(flow, taken, walk_branch(flow, &stmt->otherwise, condition, false));
}

static void walk_stmt(Flow *flow, IrStmt *stmt)
{
    switch (stmt->kind) {
    case IR_EVALUATE:
    case IR_THROW:
        estimate(flow, stmt->value);
        flow->is_dead |= stmt->kind == IR_THROW;
        break;
    case IR_ASSIGN:
        estimate_assignment(flow, stmt->target, estimate(flow, stmt->value));
        break;
    case IR_RETURN:
        if (stmt->value)
            cell_add(flow->analysis, &flow->procedure->result,
                     known_range(estimate(flow, stmt->value)));
        flow->is_dead = true;
        break;
    case IR_YIELD:
        estimate(flow, stmt->value);
        forget_place(flow, NULL);
        break;
    case IR_IF:
        walk_if(flow, stmt);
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
        IrStmt *stmt = block->items[i];
        IrStmt *rewritten = flow->rewrites ? rewrite_call(flow, stmt) : NULL;
        walk_stmt(flow, stmt);
        if (rewritten)
            block->items[i] = rewritten;
    }
}

static void walk_block(Flow *flow, IrBlock *block)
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
    forget_inner_blocks(flow);
}

static bool walk_once(Analysis *analysis, bool rewrites)
{
    Procedure *procedure = analysis->current;
    IrFunction *function = procedure->function;
    Flow flow = {analysis, arena_create(), procedure, .call_count = 1, .rewrites = rewrites};
    flow.variables = ARENA_ARRAY(flow.arena, Known *, function->variables.count + 1);
    flow.joined_in = ARENA_ARRAY(flow.arena, int, function->variables.count + 1);
    // A generator's parameters change at each yield, so they stay unknown.
    for (int i = 0; i < function->parameter_count && !function->is_generator; i++)
        flow.variables[i] = known_new(
            &flow, procedure->is_open ? RANGE_ANY : cell_read(analysis, &procedure->parameters[i]));
    VEC_EACH (i, function->frame_inputs)
        flow.variables[function->frame_inputs.items[i]->index] = known_new(&flow, RANGE_ANY);
    walk_block(&flow, &function->body);
    arena_destroy(flow.arena);
    return flow.is_unsettled && !rewrites;
}

void walk_procedure(Analysis *analysis, bool rewrites)
{
    while (walk_once(analysis, rewrites))
        continue;
}
