// A generator turns a StopIteration that leaves it into a RuntimeError, for which it has to catch
// it. A program that catches nothing else pays for that only if its generators can raise one.
// Those that stand in for iterators of `itertools` catch it too, and end.
#include "analysis/generator_expressions.h"
#include "lowering/constructs.h"

static const Function *users_function(const Instance *instance)
{
    const Function *function = instance->function;
    return function && function->scope->module->kind == MODULE_USER ? function : NULL;
}

typedef struct {
    Arena *arena;
    PairMap seen;
    VEC(Instance *) instances;
} Callees;

static void add_callee(Callees *callees, Instance *instance)
{
    void **slot = pair_map_slot(callees->arena, &callees->seen, instance, NULL);
    if (!*slot)
        VEC_PUSH(callees->arena, callees->instances, instance);
    *slot = instance;
}

static bool has_stand_ins(const Lowering *lowering)
{
    VEC_EACH (i, lowering->reached) {
        const Function *function = lowering->reached.items[i]->function;
        if (function && function->scope->module->is_typed &&
            text_equal(function->def->name, "stand_in"))
            return true;
    }
    return false;
}

bool catch_stops_in_generators(Lowering *lowering)
{
    if (lowering->catches.holds)
        return false;
    Callees callees = {.arena = lowering->program->arena};
    bool counts_library = has_stand_ins(lowering);
    VEC_EACH (i, lowering->reached) {
        Instance *instance = lowering->reached.items[i];
        const Function *function = counts_library ? instance->function : users_function(instance);
        if (function && function->is_generator)
            add_callee(&callees, instance);
    }
    // A generator may call any function value.
    for (int i = 0; callees.instances.count && i < lowering->reached.count; i++) {
        if (lowering->reached.items[i]->role == ROLE_DYNAMIC)
            add_callee(&callees, lowering->reached.items[i]);
    }
    VEC_EACH (i, callees.instances) {
        const Instance *instance = callees.instances.items[i];
        const Function *function = users_function(instance);
        if (function && body_may_raise_stop(function->def->body))
            return fact_establish(&lowering->program->agenda, &lowering->catches);
        VEC_EACH (j, instance->uses)
            add_callee(&callees, instance->uses.items[j]);
    }
    return false;
}
