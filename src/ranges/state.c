// The variables' values and their bounds, as tests narrow them and branches part and meet.
#include "ranges/flow.h"

enum { NO_VARIABLE = -1, DEEPEST_ASSUMPTION = 24 };

Known *known_without_test(Flow *flow, Known *known)
{
    return known->test ? known_new(flow, known_range(known)) : known;
}

Limit *limit_new(Flow *flow, const Known *other, double gap, Limit *next)
{
    Limit *limit = ARENA_NEW(flow->arena, Limit);
    *limit = (Limit){other, gap, .next = next};
    return limit;
}

static void make(Flow *flow, const Change *change)
{
    if (change->variable == NO_VARIABLE)
        change->known->bounds = change->bounds;
    else
        flow->variables[change->variable] = change->known;
}

// Fills in the change that would give the same variable or value what it has now.
static inline void note_present(const Flow *flow, const Change *change, Change *present)
{
    present->variable = change->variable;
    if (change->variable == NO_VARIABLE) {
        present->known = change->known;
        present->bounds = change->known->bounds;
    } else {
        present->known = flow->variables[change->variable];
    }
}

static inline Change *add_change(Arena *arena, ChangeVec *changes)
{
    if (changes->count == changes->capacity)
        changes->items =
            arena_grow(arena, changes->items, changes->count, &changes->capacity, sizeof(Change));
    return &changes->items[changes->count++];
}

static inline void apply(Flow *flow, Change change)
{
    note_present(flow, &change, add_change(flow->analysis->arena, &flow->trail));
    make(flow, &change);
}

void state_assign(Flow *flow, int variable, Known *value)
{
    apply(flow, (Change){variable, .known = value});
}

void state_narrow_alone(Flow *flow, Known *known, Range range)
{
    Range before = known->bounds.range;
    if (range_within(before, range.low, range.high))
        return;
    range = range_meet(before, range);
    apply(flow, (Change){NO_VARIABLE, known, {range, known->bounds.limits}});
    flow->is_dead |= range_is_empty(range);
}

void state_narrow(Flow *flow, Known *known, Range range)
{
    if (range_within(known_range(known), range.low, range.high))
        return;
    state_narrow_alone(flow, known, range);
    range = known_range(known);
    // A sum may have been rounded, so only bounds near zero carry over.
    if (known->base && !flow->is_dead)
        state_narrow(
            flow, known->base,
            (Range){fabs(range.low) < NARROW_LIMIT ? range.low - known->offset : -INFINITY,
                    fabs(range.high) < NARROW_LIMIT ? range.high - known->offset : INFINITY});
}

void state_limit(Flow *flow, Known *known, const Known *other, double gap)
{
    if (known->base) {
        gap += known->offset;
        known = known->base;
    }
    Limit *limit = limit_new(flow, other, gap, known->bounds.limits);
    apply(flow, (Change){NO_VARIABLE, known, {known->bounds.range, limit}});
}

static void assume_ordered(Flow *flow, Known *low, Known *high, double gap)
{
    state_narrow(flow, low, (Range){-INFINITY, known_range(high).high - gap});
    state_narrow(flow, high, (Range){known_range(low).low + gap, INFINITY});
    state_limit(flow, low, high, gap);
}

static void assume_unequal(Flow *flow, Known *known, Range other)
{
    Range range = known_range(known);
    if (range_is(other, range.low))
        state_narrow(flow, known, (Range){range.low + 1, INFINITY});
    else if (range_is(other, range.high))
        state_narrow(flow, known, (Range){-INFINITY, range.high - 1});
}

void state_assume_bounds(Flow *flow, ChangeVec changes)
{
    for (int i = changes.count - 1; i >= 0 && !flow->is_dead; i--) {
        Change change = changes.items[i];
        if (change.variable != NO_VARIABLE)
            continue;
        change.bounds.range = range_meet(change.bounds.range, known_range(change.known));
        flow->is_dead |= range_is_empty(change.bounds.range);
        apply(flow, change);
    }
}

static void assume(Flow *flow, Known *condition, bool truth, int depth)
{
    const Test *test = condition->test;
    state_narrow(flow, condition, range_of(truth));
    if (flow->is_dead || !test || depth > DEEPEST_ASSUMPTION)
        return;
    if (test->kind == TEST_LESS || test->kind == TEST_LESS_EQUAL) {
        assume_ordered(flow, truth ? test->left : test->right, truth ? test->right : test->left,
                       truth == (test->kind == TEST_LESS));
    } else if (test->kind == TEST_EQUAL && truth) {
        state_narrow(flow, test->left, known_range(test->right));
        state_narrow(flow, test->right, known_range(test->left));
    } else if (test->kind == TEST_EQUAL) {
        assume_unequal(flow, test->left, known_range(test->right));
        assume_unequal(flow, test->right, known_range(test->left));
    } else if (test->kind >= TEST_FLOAT_LESS && test->kind <= TEST_FLOAT_EQUAL) {
        float_assume(flow, test, truth);
    } else if (test->kind == TEST_NOT || test->kind == TEST_SAME) {
        assume(flow, test->left, truth == (test->kind == TEST_SAME), depth + 1);
    } else if (test->kind == TEST_FALSE_SHOWS && !truth) {
        assume(flow, test->left, true, depth + 1);
    } else if (test->kind == (truth ? TEST_AND : TEST_OR)) {
        assume(flow, test->left, truth, depth + 1);
        assume(flow, test->right, truth, depth + 1);
    } else if (test->kind == (truth ? TEST_TRUE_IMPLIES : TEST_FALSE_IMPLIES)) {
        state_assume_bounds(flow, test->implied);
        assume(flow, test->left, truth, depth + 1);
    }
}

void state_assume(Flow *flow, Known *condition, bool truth)
{
    assume(flow, condition, truth, 0);
}

ChangeVec state_bounds_since(Flow *flow, int mark)
{
    ChangeVec changes = {0};
    for (int i = mark; i < flow->trail.count; i++) {
        if (flow->trail.items[i].variable == NO_VARIABLE)
            note_present(flow, &flow->trail.items[i], add_change(flow->arena, &changes));
    }
    return changes;
}

void state_undo(Flow *flow, int mark)
{
    while (flow->trail.count > mark)
        make(flow, &flow->trail.items[--flow->trail.count]);
}

// The changes come out with the latest first.
Outcome state_set_aside(Flow *flow, int mark)
{
    int count = flow->is_dead ? 0 : flow->trail.count - mark;
    Outcome outcome = {{ARENA_ARRAY(flow->arena, Change, count), count, count}, flow->is_dead};
    VEC_EACH (i, outcome.changes) {
        const Change *undoing = &flow->trail.items[--flow->trail.count];
        note_present(flow, undoing, &outcome.changes.items[i]);
        make(flow, undoing);
    }
    state_undo(flow, mark);
    return outcome;
}

static void redo(Flow *flow, ChangeVec changes)
{
    for (int i = changes.count - 1; i >= 0; i--)
        apply(flow, changes.items[i]);
}

// Fills in what the variables hold after the changes.
static void look_after(Flow *flow, ChangeVec changes, ChangeVec variables)
{
    int mark = flow->trail.count;
    redo(flow, changes);
    VEC_EACH (i, variables) {
        Known *known = flow->variables[variables.items[i].variable];
        variables.items[i].known = known;
        variables.items[i].bounds = known ? known->bounds : (Bounds){RANGE_EMPTY, NULL};
    }
    state_undo(flow, mark);
}

// `a and b` reaches here as a variable that one arm leaves false. If it is true, the other arm ran.
static const Test *test_of_arms(Flow *flow, Change deciding, Change other, ChangeVec other_arm)
{
    Range decided = deciding.bounds.range;
    if (!range_within(other.bounds.range, 0, 1) || !(range_is(decided, 0) || range_is(decided, 1)))
        return NULL;
    Test *test = ARENA_NEW(flow->arena, Test);
    *test = (Test){range_is(decided, 0) ? TEST_TRUE_IMPLIES : TEST_FALSE_IMPLIES, other.known, NULL,
                   other_arm};
    return test;
}

static void add_assigned(Flow *flow, ChangeVec changes, ChangeVec *in_a, ChangeVec *in_b)
{
    VEC_EACH (i, changes) {
        if (changes.items[i].variable != NO_VARIABLE) {
            VEC_PUSH(flow->arena, *in_a, changes.items[i]);
            VEC_PUSH(flow->arena, *in_b, changes.items[i]);
        }
    }
}

void state_join(Flow *flow, Outcome a, Outcome b)
{
    flow->is_dead = a.is_dead && b.is_dead;
    if (a.is_dead || b.is_dead) {
        redo(flow, a.is_dead ? b.changes : a.changes);
        return;
    }
    ChangeVec in_a = {0};
    ChangeVec in_b = {0};
    add_assigned(flow, a.changes, &in_a, &in_b);
    add_assigned(flow, b.changes, &in_a, &in_b);
    if (!in_a.count)
        return;
    look_after(flow, a.changes, in_a);
    look_after(flow, b.changes, in_b);

    int mark = ++flow->join_count;
    VEC_EACH (i, in_a) {
        Change first = in_a.items[i];
        Change second = in_b.items[i];
        if (flow->joined_in[first.variable] == mark)
            continue;
        flow->joined_in[first.variable] = mark;
        Known *joined = known_new(flow, range_hull(first.bounds.range, second.bounds.range));
        joined->test = test_of_arms(flow, second, first, a.changes);
        if (!joined->test)
            joined->test = test_of_arms(flow, first, second, b.changes);
        state_assign(flow, first.variable, joined);
    }
}
