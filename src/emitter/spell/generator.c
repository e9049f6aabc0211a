// A generator keeps its loops, ifs and trys. To resume, it walks back in through them, skipping
// all but the way to the yield that `state` names; from there on `state` is 0:
//
//     while (i < n) {          while (true) {
//         yield i;                 if (_state == 0) { if (!(i < n)) ...; frame[@ 1] = 1; return i;
//         } i += 1;                  _state = 0;
//     }                            i += 1;
//                              }
#include "emitter/passes.h"
#include "emitter/spell/lifetimes.h"

// A local that lives across more yields is loaded once, at the start.
enum { MOST_LOADS = 2 };

typedef struct {
    Unit *unit;
    Expr *frame;
    Expr *state;
    const Lifetime *lifetimes;
    int *slots;           // by the local's index, or 0
    VEC(Local *) varying; // those in the frame that are saved at each yield, not when assigned
    VEC(Local *) brief;   // those that are loaded after each yield that they live across
} Generator;

static Expr *frame_slot(const Generator *generator, int slot)
{
    Unit *unit = generator->unit;
    const char *text = text_format(unit->emitter->arena, "$0[%d]", slot);
    return expr_template(unit, text, IMPACT_READS, generator->frame);
}

static void add_save(const Generator *generator, Block *out, const Local *local)
{
    block_add_assign(generator->unit, out, frame_slot(generator, generator->slots[local->index]),
                     local->expr, 0);
}

static void add_load(const Generator *generator, Block *out, const Local *local)
{
    block_add_assign(generator->unit, out, local->expr,
                     frame_slot(generator, generator->slots[local->index]), 0);
}

static bool lives_across(const Generator *generator, const Local *local, const Stmt *yield)
{
    const Lifetime *lifetime = &generator->lifetimes[local->index];
    return lifetime->first <= yield->last_yield && yield->last_yield <= lifetime->last;
}

static void add_state_store(const Generator *generator, Block *out, int state)
{
    block_add_assign(generator->unit, out, frame_slot(generator, FRAME_STATE_SLOT),
                     expr_number(generator->unit, state), 0);
}

static Expr *test_state(const Generator *generator, const char *op, int state)
{
    return expr_binary(generator->unit, op, generator->state, expr_number(generator->unit, state));
}

static bool is_saved_when_assigned(const Generator *generator, const Local *local, bool is_input)
{
    return generator->lifetimes[local->index].assignments + is_input <= 1;
}

static void save_assignments(const Generator *generator, Block *block)
{
    Block out = {0};
    int first_plain_slot = FRAME_FIRST_SLOT + generator->unit->frame_inputs.count;
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        for (int j = 0; j < stmt_block_count(stmt); j++)
            save_assignments(generator, stmt_block(stmt, j));
        block_add(generator->unit, &out, stmt);
        const Local *local = stmt_assigned_local(stmt);
        if (local && generator->slots[local->index] >= first_plain_slot &&
            is_saved_when_assigned(generator, local, false))
            add_save(generator, &out, local);
    }
    *block = out;
}

static void add_suspension(const Generator *generator, Block *out, const Stmt *yield)
{
    VEC_EACH (i, generator->varying) {
        if (lives_across(generator, generator->varying.items[i], yield))
            add_save(generator, out, generator->varying.items[i]);
    }
    add_state_store(generator, out, yield->last_yield);
    block_add_new(generator->unit, out, STMT_RETURN, yield->value, yield->line);
}

static void add_resumption(const Generator *generator, Block *out, const Stmt *yield)
{
    block_add_assign(generator->unit, out, generator->state, expr_number(generator->unit, 0), 0);
    VEC_EACH (i, generator->brief) {
        if (lives_across(generator, generator->brief.items[i], yield))
            add_load(generator, out, generator->brief.items[i]);
    }
}

static int last_yield_in(const Block *block)
{
    for (int i = block->count - 1; i >= 0; i--) {
        if (block->items[i]->last_yield)
            return block->items[i]->last_yield;
    }
    return 0;
}

// While resuming, the state picks the arm and the condition does not run.
static Expr *resumable_condition(const Generator *generator, const Stmt *stmt)
{
    Unit *unit = generator->unit;
    int last_in_body = last_yield_in(&stmt->body);
    if (!last_yield_in(&stmt->otherwise))
        return expr_guard(unit, false, test_state(generator, "!=", 0), stmt->value);
    Expr *running = expr_guard(unit, true, test_state(generator, "==", 0), stmt->value);
    if (!last_in_body)
        return running;
    Expr *resuming = expr_binary(unit, "&&", test_state(generator, ">", 0),
                                 test_state(generator, "<=", last_in_body));
    return expr_guard(unit, false, resuming, running);
}

// `tail` is the guarded block that ends just before the run, in state 0; or NULL.
static void add_run(const Generator *generator, Block *out, Block *run, int state, Block *tail)
{
    if (tail)
        block_extend(generator->unit, tail, run);
    else if (run->count)
        block_add_new(generator->unit, out, STMT_IF, test_state(generator, "==", state), 0)->body =
            *run;
    *run = (Block){0};
}

static void resume_block(const Generator *generator, Block *block)
{
    Unit *unit = generator->unit;
    int last_yield = last_yield_in(block);
    if (!last_yield)
        return;
    Block out = {0};
    Block run = {0}; // statements without a yield
    int state = 0;   // in which `run` starts
    Block *tail = NULL;
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (!stmt->last_yield) {
            block_add(unit, &run, stmt);
        } else if (stmt->kind == STMT_YIELD) {
            add_suspension(generator, &run, stmt);
            add_run(generator, &out, &run, state, tail);
            tail = NULL;
            state = stmt->last_yield;
            add_resumption(generator, &run, stmt);
        } else {
            add_run(generator, &out, &run, state, tail);
            state = 0;
            if (stmt->kind == STMT_IF)
                stmt->value = resumable_condition(generator, stmt);
            resume_block(generator, &stmt->body);
            resume_block(generator, &stmt->otherwise);
            Block *place = &out;
            if (stmt->last_yield < last_yield) {
                Expr *test = test_state(generator, "<=", stmt->last_yield);
                place = tail = &block_add_new(unit, &out, STMT_IF, test, 0)->body;
            }
            block_add(unit, place, stmt);
        }
    }
    block_extend(unit, &out, &run);
    *block = out;
}

// `loads` run at every resumption. `first_loads` run only at the start, and are NULL but for an
// input.
static void give_slot(Generator *generator, Block *loads, Block *first_loads, Local *local)
{
    Unit *unit = generator->unit;
    bool is_input = first_loads != NULL;
    generator->slots[local->index] = unit->routine->frame_size++;
    bool varies = !is_saved_when_assigned(generator, local, is_input);
    if (varies)
        VEC_PUSH(unit->arena, generator->varying, local);
    const Lifetime *lifetime = &generator->lifetimes[local->index];
    int yields = lifetime->last - lifetime->first + 1;
    if (is_input && !local->uses && !local->definitions)
        return;
    if (yields <= MOST_LOADS && yields < last_yield_in(&unit->body)) {
        VEC_PUSH(unit->arena, generator->brief, local);
        if (is_input)
            add_load(generator, first_loads, local);
        else if (varies && lifetime->may_be_unset)
            block_add_assign(unit, loads, local->expr, expr_number(unit, 0), 0);
    } else {
        add_load(generator, loads, local);
    }
}

void generator_resume(Unit *unit)
{
    Generator generator = {unit, unit->locals.items[0]->expr,
                           .state = local_create(unit, "_state")->expr};
    prune_unreachable(unit);
    generator.lifetimes = lifetimes_find(unit);
    generator.slots = ARENA_ARRAY(unit->arena, int, unit->locals.count);

    // Only a yield sets the state again, so a return or an exception finishes the generator.
    Block body = {0};
    block_add_assign(unit, &body, generator.state, frame_slot(&generator, FRAME_STATE_SLOT), 0);
    add_state_store(&generator, &body, -1);
    unit->routine->frame_size = FRAME_FIRST_SLOT;
    Block start = {0};
    VEC_EACH (i, unit->frame_inputs)
        give_slot(&generator, &body, &start, unit->frame_inputs.items[i]);
    VEC_EACH (i, unit->locals) {
        Local *local = unit->locals.items[i];
        const Lifetime *lifetime = &generator.lifetimes[i];
        if (!local->is_parameter && !generator.slots[i] && lifetime->first <= lifetime->last)
            give_slot(&generator, &body, NULL, local);
    }
    save_assignments(&generator, &unit->body);
    block_extend(unit, &start, &unit->body);
    resume_block(&generator, &start);
    block_extend(unit, &body, &start);
    unit->body = body;
}
