// The instances of functions, and the work of lowering them until nothing changes.
#include "lowering/constructs.h"

// Beyond this a callee waits its turn, so that a long chain of calls cannot overflow the stack.
enum { DEEPEST_EAGER_LOWERING = 400 };

// Further ways of calling share one instance. A function of the library serves the whole program,
// so to share one would mix the types of modules that have nothing to do with each other.
enum { MOST_INSTANCES = 24, MOST_LIBRARY_INSTANCES = 1000 };

static const char *lasting_text(Arena *arena, const char *text)
{
    return text ? text_copy(arena, text, strlen(text)) : NULL;
}

Instance *instance_new(Lowering *lowering, void (*build)(Lowerer *))
{
    Program *program = lowering->program;
    Instance *instance = ARENA_NEW(program->arena, Instance);
    instance->build = build;
    instance->scope = program->engine->scope;
    instance->result = place_create(program);
    instance->ir.claim = NAME_PRIVATE;
    agenda_add(&program->agenda, &instance->task);
    return instance;
}

Instance *instance_find(Lowering *lowering, const char *key, void (*build)(Lowerer *), bool *is_new)
{
    return instance_find_among(lowering, &lowering->instances, key, build, is_new);
}

Instance *instance_find_among(Lowering *lowering, Map *instances, const char *key,
                              void (*build)(Lowerer *), bool *is_new)
{
    Arena *arena = lowering->program->inference;
    Instance *instance = map_get(instances, key);
    *is_new = !instance;
    if (*is_new) {
        instance = instance_new(lowering, build);
        map_put(arena, instances, lasting_text(arena, key), instance);
    }
    return instance;
}

static bool are_too_many(const Map *instances)
{
    if (instances->entries.count < MOST_INSTANCES)
        return false;
    const Instance *first = instances->entries.items[0].value;
    return first->scope->module->kind != MODULE_LIBRARY ||
           instances->entries.count >= MOST_LIBRARY_INSTANCES;
}

Instance *instance_for_types(Lowerer *lw, Map *instances, ValueVec args, void (*build)(Lowerer *),
                             bool *is_new)
{
    const char *key = types_key(lw, "call ", args);
    bool is_shared = are_too_many(instances) && !map_get(instances, key);
    Instance *instance =
        instance_find_among(lw->lowering, instances, is_shared ? "shared" : key, build, is_new);
    instance->is_shared = is_shared;
    return instance;
}

void instance_add_parameters(Lowering *lowering, Instance *instance, int count)
{
    for (int i = 0; i < count; i++) {
        Place *place = place_create(lowering->program);
        place->keeps_kinds = instance->is_shared || module_keeps_kinds(instance->scope->module);
        VEC_PUSH(lowering->program->arena, instance->parameters, place);
    }
}

static void keep_results(const Lowerer *lw)
{
    Arena *arena = lw->program->arena;
    Instance *instance = lw->instance;
    ir_pack(lw->lowering->code, lw->arena, &instance->ir);
    if (lw->function != &instance->ir)
        ir_pack(lw->lowering->code, lw->arena, lw->function);
    VEC_MOVE_TO(arena, instance->uses);
    VEC_EACH (i, instance->diagnostics.list) {
        Diagnostic *diagnostic = instance->diagnostics.list.items[i];
        diagnostic->help = lasting_text(arena, diagnostic->help);
        diagnostic->note = lasting_text(arena, diagnostic->note);
    }
}

static void run(Lowering *lowering, Instance *instance)
{
    Program *program = lowering->program;
    if (lowering->depth == lowering->scratch.count)
        VEC_PUSH(program->arena, lowering->scratch, arena_create());
    instance->uses.count = instance->uses.capacity = 0;
    instance->diagnostics = (Diagnostics){.arena = program->arena};
    instance->ir.variables.count = instance->ir.variables.capacity = 0;
    instance->ir.parameter_count = 0;
    instance->ir.body = (IrBlock){0};

    Lowerer lw = {
        .lowering = lowering,
        .program = program,
        .instance = instance,
        .arena = lowering->scratch.items[lowering->depth],
        .function = &instance->ir,
        .block = &instance->ir.body,
        .scope = instance->scope,
        .is_typed = instance->scope->module->is_typed,
        .is_classic = program->target == TARGET_CLASSIC,
        .span = instance->ir.origin,
    };
    lw.missing = ir_template(lw.arena, "pointer_null", EFFECT_NONE, NO_EXPRS);
    sites_recall(&lw);

    int outer_run = program->agenda.current_run;
    const Span *outer_code = program->user_code;
    if (instance->scope->module->kind == MODULE_USER)
        program->user_code = &lw.span;
    agenda_start(&program->agenda, &instance->task);
    instance->is_active = true;
    lowering->depth++;
    instance->build(&lw);
    lowering->depth--;
    instance->is_active = false;
    program->agenda.current_run = outer_run;
    program->user_code = outer_code;
    // A run or a round that is already out of date is of no use.
    if (!instance->task.is_queued && !program->needs_another_round)
        keep_results(&lw);
    arena_clear(lw.arena);
}

void instances_settle(Lowering *lowering)
{
    for (Task *task; (task = agenda_take(&lowering->program->agenda));)
        run(lowering, (Instance *)task);
}

void instances_take_turn(Lowering *lowering, Turn turn)
{
    for (Task *task; (task = agenda_take_turn(&lowering->program->agenda, turn));) {
        run(lowering, (Instance *)task);
        if (turn != TURN_SOON)
            instances_take_turn(lowering, TURN_SOON);
    }
}

void instance_use(Lowerer *lw, Instance *instance)
{
    VEC_PUSH(lw->arena, lw->instance->uses, instance);
    // A few runs usually settle it, and save the caller as many.
    while (instance->task.is_queued && !task_is_restless(&instance->task) && !instance->is_active &&
           !instance->result->is_fixed && lw->lowering->depth < DEEPEST_EAGER_LOWERING)
        run(lw->lowering, instance);
}

static bool packs_parameters(const Lowerer *lw, const Instance *instance)
{
    return lw->is_classic && instance->parameters.count > MOST_SCRIPT_ARGUMENTS;
}

IrExpr *instance_call_raw(Lowerer *lw, Instance *instance, IrExprVec args)
{
    if (lw->is_dead)
        return ir_undefined(lw->arena);
    if (packs_parameters(lw, instance)) {
        int direct = MOST_SCRIPT_ARGUMENTS - 1;
        args.items[direct] =
            make_raw_tuple(lw, (IrExprVec){args.items + direct, args.count - direct, 0});
        args.count = MOST_SCRIPT_ARGUMENTS;
    }
    instance_use(lw, instance);
    return hold(lw, ir_call(lw->arena, &instance->ir, args));
}

Value instance_call(Lowerer *lw, Instance *instance, ValueVec args)
{
    IrExprVec exprs = {0};
    VEC_EACH (i, args) {
        IrExpr *expr = place_store(lw, instance->parameters.items[i], args.items[i]);
        VEC_PUSH(lw->arena, exprs, expr);
    }
    IrExpr *result = instance_call_raw(lw, instance, exprs);
    bool can_return = place_type(lw->program, instance->result).kinds;
    return can_return ? place_load(lw, instance->result, result) : unreachable(lw);
}

static IrExpr *declare_parameter(Lowerer *lw, const char *name)
{
    lw->function->parameter_count++;
    return ir_new_variable(lw->arena, lw->function, name);
}

Value next_parameter(Lowerer *lw, const char *name)
{
    int index = lw->parameters_taken++;
    Type type = place_type(lw->program, lw->instance->parameters.items[index]);
    int position = index - (MOST_SCRIPT_ARGUMENTS - 1);
    if (!packs_parameters(lw, lw->instance) || position < 0)
        return (Value){declare_parameter(lw, name), type};
    if (position == 0)
        lw->packed_parameters = declare_parameter(lw, "more");
    IrExprVec args = EXPRS(lw->packed_parameters, ir_number(lw->arena, position));
    return (Value){call_raw(lw, "tuple_field", args), type};
}

const char *key_of(Lowerer *lw, const void *thing)
{
    Buffer key = {.arena = lw->arena};
    buffer_add_code(&key, (uintptr_t)thing);
    return key.bytes;
}

typedef struct NamedFact NamedFact;
struct NamedFact {
    const char *kind;
    NamedFact *next;
    Fact fact;
};

Fact *named_fact(Lowerer *lw, const char *kind, const char *name)
{
    Arena *arena = lw->program->arena;
    NamedFact *first = map_get(&lw->lowering->facts, name);
    for (NamedFact *named = first; named; named = named->next) {
        if (named->kind == kind || text_equal(named->kind, kind))
            return &named->fact;
    }
    NamedFact *named = ARENA_NEW(arena, NamedFact);
    *named = (NamedFact){kind, .next = first};
    map_put(arena, &lw->lowering->facts, first ? name : lasting_text(arena, name), named);
    return &named->fact;
}

Diagnostic *report(Lowerer *lw, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = text_vformat(lw->arena, format, arguments);
    va_end(arguments);
    bool is_users = lw->scope->module->kind == MODULE_USER;
    if (lw->is_dead || (code[0] != 'E' && !is_users))
        return ARENA_NEW(lw->arena, Diagnostic);
    return diagnostics_report(&lw->instance->diagnostics, code, lw->span, "%s", message);
}
