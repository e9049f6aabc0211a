#include "emitter/twins.h"

#include "base/hash.h"

#include <math.h>

// Generated helpers may share a name and a size by the thousand, and differ in a constant.
enum { MOST_COMPARED = 8 };

// A loop or block that the comparison is inside, in both functions.
typedef struct Constructs {
    const IrStmt *a;
    const IrStmt *b;
    const struct Constructs *outer;
} Constructs;

typedef struct {
    const Emitter *emitter;
    const Routine *a;
    const Routine *b;
    const Constructs *constructs;
} Comparison;

static bool is_same_name(const char *a, const char *b)
{
    return a == b || text_equal(a, b);
}

static bool is_same_callee(const Comparison *comparison, const IrFunction *a, const IrFunction *b)
{
    const Routine *first = program_survivor(program_routine(a));
    const Routine *second = program_survivor(program_routine(b));
    return first == second || (first == comparison->a && second == comparison->b);
}

static bool is_same_operation(const Comparison *comparison, const IrExpr *a, const IrExpr *b);

static inline bool is_same_expr(const Comparison *comparison, const IrExpr *a, const IrExpr *b)
{
    return a == b || (a && b && a->kind == b->kind && is_same_operation(comparison, a, b));
}

static bool is_same_operation(const Comparison *comparison, const IrExpr *a, const IrExpr *b)
{
    switch (a->kind) {
    case IR_NUMBER:
    case IR_BOOL:
        return a->number == b->number && !signbit(a->number) == !signbit(b->number);
    case IR_STRING:
        return str_equal(a->text, b->text);
    case IR_VARIABLE:
        return a->variable->index == b->variable->index;
    case IR_GLOBAL:
        return a->global == b->global;
    case IR_REFERENCE:
    case IR_CALL:
    case IR_FRAME:
        if (!is_same_callee(comparison, a->function, b->function))
            return false;
        break;
    case IR_UNDEFINED:
        return true;
    default:
        if (!is_same_name(a->op, b->op))
            return false;
    }
    if (a->effect != b->effect || a->compares_ints != b->compares_ints ||
        a->may_stop != b->may_stop || a->slot != b->slot || a->count != b->count)
        return false;
    for (int i = 0; i < a->count; i++) {
        if (!is_same_expr(comparison, a->args[i], b->args[i]))
            return false;
    }
    return true;
}

static bool is_same_block(Comparison *comparison, const IrBlock *a, const IrBlock *b);

static bool have_same_cases(Comparison *comparison, const IrStmt *a, const IrStmt *b)
{
    if (a->cases.count != b->cases.count)
        return false;
    VEC_EACH (i, a->cases) {
        const IrCase *first = &a->cases.items[i];
        const IrCase *second = &b->cases.items[i];
        if (first->values.count != second->values.count ||
            !is_same_block(comparison, &first->body, &second->body))
            return false;
        VEC_EACH (j, first->values) {
            if (first->values.items[j] != second->values.items[j])
                return false;
        }
    }
    return true;
}

static bool have_same_blocks(Comparison *comparison, const IrStmt *a, const IrStmt *b)
{
    Constructs constructs = {a, b, comparison->constructs};
    if (a->kind == IR_LOOP || a->kind == IR_BLOCK)
        comparison->constructs = &constructs;
    bool is_same = a->is_short == b->is_short && is_same_block(comparison, &a->body, &b->body) &&
                   (a->kind != IR_SWITCH || have_same_cases(comparison, a, b)) &&
                   is_same_block(comparison, &a->otherwise, &b->otherwise);
    comparison->constructs = constructs.outer;
    return is_same;
}

static bool is_same_jump(const Comparison *comparison, const IrStmt *a, const IrStmt *b)
{
    const Constructs *constructs = comparison->constructs;
    while (constructs->a != a->construct)
        constructs = constructs->outer;
    return constructs->b == b->construct;
}

static bool is_same_stmt(Comparison *comparison, const IrStmt *a, const IrStmt *b)
{
    if (a->kind != b->kind || !is_same_expr(comparison, a->value, b->value) ||
        !is_same_expr(comparison, a->target, b->target))
        return false;
    if (a->line != b->line && !program_same_line(comparison->emitter, a->line, b->line))
        return false;
    if (ir_is_plain(a))
        return true;
    if (a->kind == IR_LEAVE || a->kind == IR_CONTINUE)
        return is_same_jump(comparison, a, b);
    if (a->kind == IR_COMMENT)
        return is_same_name(a->comment, b->comment);
    return have_same_blocks(comparison, a, b);
}

static bool is_same_block(Comparison *comparison, const IrBlock *a, const IrBlock *b)
{
    if (a->count != b->count)
        return false;
    VEC_EACH (i, *a) {
        if (!is_same_stmt(comparison, a->items[i], b->items[i]))
            return false;
    }
    return true;
}

static bool is_same_variable(const IrVariable *a, const IrVariable *b)
{
    return a == b || (is_same_name(a->name, b->name) && a->is_inlined == b->is_inlined &&
                      a->holds_list == b->holds_list && a->holds_scalar == b->holds_scalar &&
                      a->tuple_length == b->tuple_length);
}

static bool have_same_variables(const IrFunction *a, const IrFunction *b)
{
    if (a->variables.count != b->variables.count || a->parameter_count != b->parameter_count ||
        a->frame_inputs.count != b->frame_inputs.count)
        return false;
    VEC_EACH (i, a->variables) {
        if (!is_same_variable(a->variables.items[i], b->variables.items[i]))
            return false;
    }
    VEC_EACH (i, a->frame_inputs) {
        if (a->frame_inputs.items[i]->index != b->frame_inputs.items[i]->index)
            return false;
    }
    return true;
}

static bool have_same_origin(const IrFunction *a, const IrFunction *b)
{
    return a->origin.source == b->origin.source && a->origin.start == b->origin.start &&
           is_same_name(a->name, b->name) && is_same_name(a->module, b->module) &&
           is_same_name(a->python_name, b->python_name) &&
           is_same_name(a->self_object, b->self_object);
}

// A bit for each thing, apart from its fragments, that decides how a routine is compiled.
static unsigned circumstances_of(const Routine *routine)
{
    const IrFunction *function = routine->function;
    bool is_lone_helper = !function->module && routine->call_count == 1;
    bool facts[] = {routine->runs_under_try, routine->is_in_cycle,    routine->counts_depth,
                    routine->is_hot,         function->never_returns, function->is_cold,
                    function->is_generator,  is_lone_helper};
    unsigned bits = 0;
    for (int i = 0; i < COUNT_OF(facts); i++)
        bits |= (unsigned)facts[i] << i;
    return bits;
}

static bool are_twins(const Emitter *emitter, const Routine *a, const Routine *b)
{
    Comparison comparison = {emitter, a, b, NULL};
    return circumstances_of(a) == circumstances_of(b) &&
           have_same_origin(a->function, b->function) &&
           have_same_variables(a->function, b->function) &&
           is_same_block(&comparison, &a->function->body, &b->function->body);
}

// It reads no fragments, as most routines have no twin.
static uint64_t hash_of(const Routine *routine)
{
    const IrFunction *function = routine->function;
    uint64_t hash = hash_text((uintptr_t)function->origin.source, str_from(function->name));
    hash = hash_word(hash, (uint64_t)function->variables.count << 32U | circumstances_of(routine));
    VEC_EACH (i, routine->callees) {
        Routine *callee = routine->callees.items[i].routine;
        hash = hash_word(hash, callee == routine ? 0 : (uint64_t)program_survivor(callee)->id);
    }
    return hash;
}

// Whether it has a name or a duty of its own, and so cannot give way to another.
static bool must_stay(const Routine *routine)
{
    return routine->function->is_entry || routine->function->claim != NAME_PRIVATE;
}

static bool may_have_twin(const Emitter *emitter, const Routine *routine)
{
    const IrFunction *function = routine->function;
    if (routine->is_event || function->is_constructor || function == emitter->program->init ||
        function->claim == NAME_SPARE)
        return false;
    // An entry is never inlined, but its twin might have been.
    return !must_stay(routine) || (function->module && !routine->is_hot);
}

static void give_way(Emitter *emitter, Routine *routine, Routine *twin)
{
    routine->twin = twin;
    twin->is_referenced |= routine->is_referenced;
    if (routine->call_count > twin->call_count)
        twin->call_count = routine->call_count;
    VEC_EACH (i, routine->callers)
        VEC_PUSH(emitter->arena, twin->callers, routine->callers.items[i]);
}

typedef struct Candidate {
    Routine *routine;
    uint64_t hash;
    struct Candidate *next;
} Candidate;

typedef struct {
    Emitter *emitter;
    bool *is_visited; // by a routine's id
    Candidate **buckets;
} Search;

static void match(const Search *search, Routine *routine)
{
    Emitter *emitter = search->emitter;
    uint64_t hash = hash_of(routine);
    Candidate **bucket = &search->buckets[hash % (size_t)emitter->routines.count];
    Candidate *other = *bucket;
    for (int compared = 0; other && compared < MOST_COMPARED; other = other->next) {
        compared += other->hash == hash;
        if (other->hash != hash || (must_stay(routine) && must_stay(other->routine)) ||
            !are_twins(emitter, other->routine, routine))
            continue;
        if (must_stay(routine)) {
            give_way(emitter, other->routine, routine);
            other->routine = routine;
        } else {
            give_way(emitter, routine, other->routine);
        }
        return;
    }
    Candidate *candidate = ARENA_NEW(emitter->scratch, Candidate);
    *candidate = (Candidate){routine, hash, *bucket};
    *bucket = candidate;
}

// Callees come first, so callers that differ only in which twin they call are twins too.
static void visit(const Search *search, Routine *routine)
{
    if (search->is_visited[routine->id] || !routine->function)
        return;
    search->is_visited[routine->id] = true;
    VEC_EACH (i, routine->callees)
        visit(search, routine->callees.items[i].routine);
    if (may_have_twin(search->emitter, routine))
        match(search, routine);
}

void twins_find(Emitter *emitter)
{
    int count = emitter->routines.count;
    Search search = {emitter, ARENA_ARRAY(emitter->scratch, bool, count),
                     ARENA_ARRAY(emitter->scratch, Candidate *, count)};
    VEC_EACH (i, emitter->routines)
        visit(&search, emitter->routines.items[i]);
    VEC_EACH (i, emitter->routines) {
        Routine *routine = emitter->routines.items[i];
        if (routine->twin)
            routine->function->emitter_data = program_survivor(routine);
    }
}
