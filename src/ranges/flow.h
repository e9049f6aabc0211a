// What is known at one point of a function, during a walk through it. Private to this folder.
#ifndef PYGML_RANGES_FLOW_H
#define PYGML_RANGES_FLOW_H

#include "ranges/analysis.h"

// One value that the program computes. Variables that hold copies share it, and so share what a
// test reveals about it.
typedef struct Known Known;

// The value is at most `other - gap`.
typedef struct Limit Limit;
struct Limit {
    const Known *other;
    double gap;
    Limit *next;
    bool is_used; // something was concluded from it
};

typedef struct {
    Range range;
    Limit *limits;
} Bounds;

// A variable got the value `known`; or, with no variable, `known` got these bounds.
typedef struct {
    int variable;
    Known *known;
    Bounds bounds;
} Change;

typedef VEC(Change) ChangeVec;

typedef enum {
    TEST_NONE,
    TEST_LESS, // these three compare the ints `left` and `right`
    TEST_LESS_EQUAL,
    TEST_EQUAL,
    TEST_FLOAT_LESS, // these three compare any two numbers
    TEST_FLOAT_LESS_EQUAL,
    TEST_FLOAT_EQUAL,
    TEST_NOT,         // left
    TEST_SAME,        // as `left`, which learns only from an `if`, not from a comparison
    TEST_FALSE_SHOWS, // if it is false, `left` is true
    TEST_AND,
    TEST_OR,
    TEST_TRUE_IMPLIES, // if it is true, so is `left`, and the `implied` bounds hold
    TEST_FALSE_IMPLIES,
} TestKind;

typedef struct {
    TestKind kind;
    Known *left;
    Known *right;
    ChangeVec implied;
} Test;

typedef enum {
    DERIVED_SUM, // with `other`
    DERIVED_DIFFERENCE,
    DERIVED_LENGTH, // of a text
    DERIVED_IS_ZERO,
    DERIVED_FACTORS, // of a product: `other` and `value`
} DerivedKind;

// What has been computed from a value, and is the same when it is computed again.
typedef struct Derived Derived;
struct Derived {
    DerivedKind kind;
    const Known *other;
    Known *value;
    Derived *next;
};

struct Known {
    Bounds bounds;
    Known *base; // the value is `base + offset`; or NULL
    double offset;
    const Known *measured; // the list or text whose length it was, after that many calls
    int measured_at;
    const Known *first_length; // of a new list
    Known **fields;            // of a tuple that was made here
    int field_count;
    Known *is_none;  // once that has been tested
    Known *is_found; // of a look-up in a dict: whether the key is there
    IrExpr *holder;  // a temporary that has it, as long as `holder_is_set`; or NULL
    const bool *holder_is_set;
    bool has_two_forms;    // a bool and its number, which no one temporary can stand for
    const IrExpr *literal; // the string that it is, or NULL
    Derived *derived;
    bool is_defined;
    const Test *test; // or NULL
};

// What has been read or written, and has not changed since. Its place is a store, a kind of
// look-up, a family for an item, or a family's cells for a length.
typedef struct {
    const void *place;
    const Known *owner;
    const Known *index;
    Known *value;
    int depth;
    bool is_lasting; // nothing changes it
    // It only names what is there, and so is as true where it was not read. In
    // `if a and k not in s: s.add(k)`, that carries the outcome of the second test to the `add`.
    bool only_names;
} Recollection;

enum { MOST_RECOLLECTIONS = 32 };

typedef struct {
    Recollection items[MOST_RECOLLECTIONS]; // the oldest first
    int count;
} Recollections;

typedef struct Glimpse Glimpse;
typedef struct Passage Passage;

struct Flow {
    Analysis *analysis;
    Arena *arena; // cleared after each walk
    Procedure *procedure;
    Known **variables;
    ChangeVec trail;      // what to put back, to undo
    VEC(int) temporaries; // those set in the loops around here, of which the trail has no record
    int *joined_in;       // by variable: the last join that gave it a value
    int join_count;
    FindingVec findings;
    bool is_dead;
    int call_count;
    Recollections recollections;
    int depth;         // of blocks
    bool *is_in_block; // the innermost one; false once the walk has left it
    int loop_depth;
    int try_depth;
    Passage *passage; // the innermost construct that jumps can go to
    Glimpse *glimpse; // or NULL
};

// state.c

static inline Known *known_new(Flow *flow, Range range)
{
    Known *known = ARENA_NEW(flow->arena, Known);
    known->bounds.range = range;
    return known;
}

static inline Range known_range(const Known *known)
{
    return known ? known->bounds.range : RANGE_EMPTY;
}

static inline IrExpr *known_holder(const Known *known)
{
    return known->holder && *known->holder_is_set && !known->has_two_forms ? known->holder : NULL;
}

static inline Known *known_test(Flow *flow, Range truth, Test test)
{
    Test *kept = ARENA_NEW(flow->arena, Test);
    *kept = test;
    Known *known = known_new(flow, truth);
    known->test = kept;
    return known;
}

// A test for None may go only where another that plainly is one guards its place, because the
// emitter moves reads past any other guard (speculation.h). So a flag that is stored, or is passed
// to a function, is known by its range alone.
Known *known_without_test(Flow *flow, Known *known);

// For a value that is new, or whose bounds are about to be replaced.
Limit *limit_new(Flow *flow, const Known *other, double gap, Limit *next);

void state_assign(Flow *flow, int variable, Known *value);
void state_narrow(Flow *flow, Known *known, Range range);

// For a float, whose sums say too little about it.
void state_narrow_alone(Flow *flow, Known *known, Range range);
void state_limit(Flow *flow, Known *known, const Known *other, double gap);
void state_assume(Flow *flow, Known *condition, bool truth);

// What has been learnt of values since the trail had that length; and learning it again.
ChangeVec state_bounds_since(Flow *flow, int mark);
void state_assume_bounds(Flow *flow, ChangeVec changes);

// What a stretch of code did.
typedef struct {
    ChangeVec changes;
    bool is_dead;
} Outcome;

// Both undo what happened since the trail had that length. The second keeps it.
void state_undo(Flow *flow, int mark);
Outcome state_set_aside(Flow *flow, int mark);

// Goes on after one or the other.
void state_join(Flow *flow, Outcome a, Outcome b);

// relations.c

// Whether the value is at most `other - gap`.
bool is_at_most(const Known *value, const Known *other, double gap);

// Of `a - b`.
Range known_difference(const Known *a, const Known *b);

// NULL if it has not been computed lately.
Derived *recall_derived(const Known *source, DerivedKind kind, const Known *other);
Known *remember_derived(Flow *flow, Known *source, DerivedKind kind, const Known *other,
                        Known *value);

// Whether the index, if it is not negative, is below the list's length.
bool is_below_length(Flow *flow, const Known *index, const Known *list, Family *family);
bool is_below_text_length(const Known *index, const Known *text);

// After an access that would have raised.
void assume_inside(Flow *flow, Known *index, Known *length);
Known *known_length(Flow *flow, const Known *list, Family *family);

Known *recall_place(const Flow *flow, const void *place, const Known *owner, const Known *index);
void remember_place(Flow *flow, Recollection recollection);

// Recalls it, or else remembers a new value from the cell. With no cell it may be anything.
Known *load_place(Flow *flow, Recollection wanted, Cell *cell);

// NULL stands for every place, as after a call.
void forget_place(Flow *flow, const void *place);
void forget_inner_blocks(Flow *flow);

// The same after an arm of an `if`, but for what only names a value.
void forget_arm(Flow *flow);

// changes.c

// A variable that a construct assigns.
typedef struct {
    int variable;
    unsigned char growths;
    bool may_rise;
    signed char direction; // 1 or -1 if a loop counts with it
    Range head;            // what comes round from the end of a loop
} Carried;

// What a construct may change, found once.
typedef struct {
    VEC(Carried) variables;
    VEC(const void *) places;
    bool has_many_places; // too many to list
    bool has_unknown_effect;
} Changes;

Changes *changes_of(Flow *flow, IrStmt *construct);
void forget_changed_places(Flow *flow, const Changes *changes);

// As after any part of the construct.
void forget_changes(Flow *flow, const Changes *changes);

// estimate.c

// Of anything but a variable that has a value.
Known *estimate_anew(Flow *flow, const IrExpr *expr);

static inline Known *estimate(Flow *flow, const IrExpr *expr)
{
    Known *known = expr->kind == IR_VARIABLE ? flow->variables[expr->variable->index] : NULL;
    return known ? known : estimate_anew(flow, expr);
}

// To anything but a variable.
void estimate_store(Flow *flow, const IrExpr *target, Known *value);

// Whether it may run code, or write to places, that the walk does not follow.
bool has_unknown_effect(const IrExpr *expr);

// floats.c

// The two numbers of a comparison, the lesser first, and which test it is.
Test float_comparison_parts(Flow *flow, const IrExpr *expr, bool *is_negated);
Known *float_comparison(Flow *flow, Test test);
void float_assume(Flow *flow, const Test *test, bool truth);

// texts.c

Known *known_text_length(Flow *flow, Known *text);

// texts.c and floats.c: NULL if the operation is of another kind.
Known *estimate_on_text(Flow *flow, Operation operation, Known **args);
Known *estimate_on_floats(Flow *flow, Operation operation, Known **args);

// glimpses.c

enum { MOST_GLIMPSED_ARGUMENTS = 6 };

bool is_worth_a_glimpse(const Flow *flow, Procedure *callee, Known **args);

// The result of the call, for just these arguments.
Known *glimpse_call(Flow *flow, Procedure *callee, Known **args);
void glimpse_return(Flow *flow, Known *value);

// walk.c

void walk_block(Flow *flow, IrBlock *block);

// containers.c

// NULL if the operation is not one on a container.
Known *estimate_container(Flow *flow, const IrExpr *expr, Operation operation);

// findings.c

// Estimates the value of an assignment.
Known *findings_estimate(Flow *flow, IrStmt **assignment);

// False for most values, which findings_estimate() would only estimate.
static inline bool findings_may_concern(const IrExpr *value)
{
    return operation_of(value) != OPERATION_OTHER || value->kind == IR_BINARY;
}

void findings_add_decided_if(Flow *flow, IrStmt **slot, Range truth);

// Gives them to the procedure, in place of those of its last walk.
void findings_keep(Flow *flow);

#endif
