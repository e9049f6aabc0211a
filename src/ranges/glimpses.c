// A function's result cell covers all its calls. A short function is also walked as a part of its
// caller, for what holds at that call alone:
//
//     if in_bounds(x, y): grid[y][x] = 0      the test tells about x and y
//     deck[rand_below(len(deck))]             the result is below this argument
//
// The callee's own findings still come from its own walk.
#include "ranges/flow.h"

typedef struct {
    Known *value;
    Range range;
    Limit *limits;
    ChangeVec bounds; // what held on the way there
} Exit;

struct Glimpse {
    int mark;
    VEC(Exit) exits;
};

// A recursion counts as too long.
static int size_in_full(Procedure *procedure, int room)
{
    if (procedure->size_in_full)
        return procedure->size_in_full;
    int size = procedure->size + 1;
    procedure->size_in_full = LONGEST_GLIMPSED + 1;
    for (int i = 0; i < procedure->calls.count && size <= room; i++) {
        Procedure *callee = procedure->calls.items[i].callee;
        if (callee->function->module)
            size += size_in_full(callee, room - size);
    }
    return procedure->size_in_full = size > room ? LONGEST_GLIMPSED + 1 : size;
}

bool is_worth_a_glimpse(const Flow *flow, Procedure *callee, Known **args)
{
    Range result = callee->result.range;
    if (!(flow->loop_depth || flow->procedure->runs_often) || range_is_empty(result) ||
        !callee->function->module || callee->function->is_generator ||
        size_in_full(callee, LONGEST_GLIMPSED) > LONGEST_GLIMPSED)
        return false;
    bool is_test = range_within(result, 0, 1);
    for (int i = 0; i < callee->function->parameter_count; i++) {
        Range range = known_range(args[i]);
        if (!range_is_empty(range) && (is_test || range.low > -INFINITY))
            return true;
    }
    return false;
}

void glimpse_return(Flow *flow, Known *value)
{
    if (flow->is_dead)
        return;
    Exit exit = {value, known_range(value), value ? value->bounds.limits : NULL,
                 state_bounds_since(flow, flow->glimpse->mark)};
    VEC_PUSH(flow->arena, flow->glimpse->exits, exit);
}

static const Exit *only_exit_for(const Glimpse *glimpse, bool truth)
{
    const Exit *found = NULL;
    VEC_EACH (i, glimpse->exits) {
        if (range_is(glimpse->exits.items[i].range, !truth))
            continue;
        if (found)
            return NULL;
        found = &glimpse->exits.items[i];
    }
    return found && range_within(found->range, 0, 1) ? found : NULL;
}

static Known *join_exits(Flow *flow, const Glimpse *glimpse)
{
    flow->is_dead = !glimpse->exits.count;
    const Exit *exit = glimpse->exits.items;
    // That the call did not raise must tell nothing of its arguments: a read may overtake it.
    if (glimpse->exits.count == 1 && exit->value) {
        Known *result = known_new(flow, exit->range);
        result->bounds.limits = exit->limits;
        result->test = exit->value->test;
        return result;
    }
    Range range = RANGE_EMPTY;
    VEC_EACH (i, glimpse->exits)
        range = range_hull(range, glimpse->exits.items[i].range);
    if ((exit = only_exit_for(glimpse, true)))
        return known_test(flow, range, (Test){TEST_TRUE_IMPLIES, exit->value, NULL, exit->bounds});
    if ((exit = only_exit_for(glimpse, false)))
        return known_test(flow, range, (Test){TEST_FALSE_IMPLIES, exit->value, NULL, exit->bounds});
    return known_new(flow, range);
}

Known *glimpse_call(Flow *flow, Procedure *callee, Known **args)
{
    if (flow->is_dead)
        return known_new(flow, RANGE_EMPTY);
    IrFunction *function = callee->function;
    Procedure *caller = flow->procedure;
    Known **variables = flow->variables;
    int *joined_in = flow->joined_in;
    Glimpse *outer = flow->glimpse;
    int loop_depth = flow->loop_depth;
    int finding_count = flow->findings.count;

    Glimpse glimpse = {.mark = flow->trail.count};
    flow->procedure = flow->analysis->current = callee;
    flow->variables = ARENA_ARRAY(flow->arena, Known *, function->variables.count);
    flow->joined_in = ARENA_ARRAY(flow->arena, int, function->variables.count);
    flow->glimpse = &glimpse;
    flow->loop_depth = 0;
    for (int i = 0; i < function->parameter_count; i++)
        flow->variables[i] = known_without_test(flow, args[i]);
    walk_block(flow, &function->body);
    glimpse_return(flow, NULL);
    state_undo(flow, glimpse.mark);

    flow->procedure = flow->analysis->current = caller;
    flow->variables = variables;
    flow->joined_in = joined_in;
    flow->glimpse = outer;
    flow->loop_depth = loop_depth;
    flow->findings.count = finding_count;
    return join_exits(flow, &glimpse);
}
