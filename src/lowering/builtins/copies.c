// Private copies of a @specialised built-in. A copy is lowered like the user's own functions, with
// the caller's types, so `item < best` in it is a native comparison and `key(item)` a direct call.
// Copies that come out the same are merged by the emitter.
#include "analysis/scopes.h"
#include "lowering/constructs.h"

// A list that holds its own kind would ask for copies without end.
enum { DEEPEST_COPY = 10 };

typedef enum { GIVEN_VALUE, GIVEN_NONE, GIVEN_MISSING, GIVEN_FALSE, GIVEN_TRUE } Given;

typedef struct {
    int depth;
    Given *given; // by parameter; only a GIVEN_VALUE is passed
} Copy;

static Value constant_value(Lowerer *lw, Given given)
{
    return given == GIVEN_NONE      ? none_value(lw)
           : given == GIVEN_MISSING ? missing_value(lw)
                                    : bool_value(lw, given == GIVEN_TRUE);
}

// The annotations describe the general version, and a built-in never reads an unset variable.
static void declare_locals(Lowerer *lw)
{
    VEC_EACH (i, lw->scope->symbols.entries) {
        Symbol *symbol = lw->scope->symbols.entries.items[i].value;
        Place **place = site_of_variable(lw, symbol);
        if (!*place) {
            *place = place_create(lw->program);
            (*place)->keeps_kinds = true;
        }
        flow_set(lw, local_of(lw, symbol), (LocalState){.is_bound = true});
    }
}

static void build_copy(Lowerer *lw)
{
    const Copy *copy = lw->instance->subject;
    const FunctionDef *def = lw->instance->function->def;
    lw->is_typed = false;
    declare_locals(lw);
    ValueVec values = {0};
    VEC_EACH (i, def->params) {
        const char *name = def->params.items[i].name;
        Value value =
            copy->given[i] ? constant_value(lw, copy->given[i]) : next_parameter(lw, name);
        if (copy->given[i])
            local_of(lw, scope_find(lw->scope, name))->variable = value.expr;
        VEC_PUSH(lw->arena, values, value);
    }
    lower_function_body(lw, values);
}

bool is_in_copy(const Lowerer *lw)
{
    return lw->instance->build == build_copy;
}

static int copy_depth(const Lowerer *lw)
{
    return is_in_copy(lw) ? ((const Copy *)lw->instance->subject)->depth + 1 : 0;
}

bool knows_types(const Lowerer *lw)
{
    return !lw->is_typed && lw->instance->scope->module->kind != MODULE_ENGINE;
}

static bool is_known_enough(Lowerer *lw, const Hint *hint, Value value)
{
    if (hint->kind == HINT_ITERABLE)
        return type_within(value.type, KIND_OBJECT | KIND_STR | KIND_NONE);
    return hint->kind != HINT_CLASS || hint_fit(lw, hint, value.type) == FITS_ALWAYS;
}

bool wants_copy(Lowerer *lw, Function *function, const Binding *binding)
{
    if (!knows_types(lw) || copy_depth(lw) > DEEPEST_COPY ||
        !decorator_find(function->def->decorators, "specialised"))
        return false;
    VEC_EACH (i, function->def->params) {
        if (binding->values[i].expr &&
            !is_known_enough(lw, hint_of_parameter(lw->program, function, i), binding->values[i]))
            return false;
    }
    return true;
}

static Given classify(Lowerer *lw, const Function *function, int index, Value value)
{
    scopes_complete_function(lw->program, function);
    if (scope_find(function->scope, function->def->params.items[index].name)->binding_count > 1)
        return GIVEN_VALUE;
    if (value.expr->kind == IR_BOOL && type_kinds(value.type) == KIND_BOOL)
        return ir_is_bool(value.expr, true) ? GIVEN_TRUE : GIVEN_FALSE;
    return value.expr == lw->missing             ? GIVEN_MISSING
           : type_kinds(value.type) == KIND_NONE ? GIVEN_NONE
                                                 : GIVEN_VALUE;
}

static bool only_reads(const Function *function)
{
    return decorator_find(function->def->decorators, "only_reads");
}

// Whether the copy can go by shape.
static bool add_shape_keys(Lowerer *lw, Buffer *key, const Function *function, ValueVec passed)
{
    if (!only_reads(function) && !decorator_find(function->def->decorators, "by_shape"))
        return false;
    size_t length = key->length;
    buffer_add_char(key, 's');
    VEC_EACH (i, passed) {
        if (!add_shape_key(lw, key, passed.items[i].type, only_reads(function))) {
            key->length = length;
            buffer_add_char(key, 'p');
            return false;
        }
    }
    return true;
}

// Containers that met in one copy would have to agree on their items, so the key names their
// places.
static void add_place_keys(Lowerer *lw, Buffer *key, ValueVec passed)
{
    VEC_EACH (i, passed) {
        Type type = passed.items[i].type;
        add_type_key(lw, key, type, 0);
        buffer_add_code(key, type.kinds);
        for (int j = 0; j < type.count; j++)
            buffer_add_code(key, (uintptr_t)type.items[j]);
    }
}

static bool has_plain_result(Program *program, Function *function)
{
    const Hint *result = hint_of_result(program, function);
    return result->kind == HINT_SCALAR || result->kind == HINT_NEVER;
}

static void describe_copy(Lowerer *lw, Instance *instance, Function *function, const Given *given)
{
    Program *program = lw->program;
    const Hint *result = hint_of_result(program, function);
    Copy *copy = ARENA_NEW(program->arena, Copy);
    *copy = (Copy){copy_depth(lw), ARENA_ARRAY(program->arena, Given, function->def->params.count)};
    VEC_EACH (i, function->def->params)
        copy->given[i] = given[i];
    describe_instance(lw->lowering, instance, function);
    instance->subject = copy;
    instance->result->keeps_kinds = true;
    if (has_plain_result(program, function))
        instance->result = place_declared(program, hint_type(program, result));
    instance->ir.never_returns = result->kind == HINT_NEVER;
}

// If it goes by shape, the values get the types of its parameters.
static Instance *find_copy(Lowerer *lw, Function *function, const Given *given, ValueVec passed)
{
    Program *program = lw->program;
    Buffer key = {.arena = lw->arena};
    VEC_EACH (i, function->def->params)
        buffer_add_code(&key, given[i]);
    bool goes_by_shape = add_shape_keys(lw, &key, function, passed);
    if (!goes_by_shape) {
        add_place_keys(lw, &key, passed);
        // A container that the copy makes belongs to this call alone.
        if (!has_plain_result(program, function))
            buffer_add_code(&key, (uintptr_t)site_place(lw, function->def));
    }
    bool is_new = false;
    Instance *instance = instance_find_among(lw->lowering, &instances_of(program, function)->copies,
                                             buffer_str(&key).bytes, build_copy, &is_new);
    if (is_new) {
        describe_copy(lw, instance, function, given);
        instance->ir.only_reads = goes_by_shape && only_reads(function);
        instance_add_parameters(lw->lowering, instance, passed.count);
    }
    for (int i = 0; goes_by_shape && i < passed.count; i++) {
        if (is_new)
            place_add(program, instance->parameters.items[i],
                      new_shape(program, passed.items[i].type));
        passed.items[i].type = place_type(program, instance->parameters.items[i]);
    }
    return instance;
}

Value call_copy(Lowerer *lw, Function *function, const Binding *binding)
{
    const Hint *result = hint_of_result(lw->program, function);
    bool shows_items = (result->kind != HINT_SCALAR || !(result->kinds & (KIND_BOOL | KIND_INT))) &&
                       !function->only_moves;
    Given *given = ARENA_ARRAY(lw->arena, Given, function->def->params.count);
    ValueVec passed = {0};
    VEC_EACH (i, function->def->params) {
        Value value =
            binding->values[i].expr ? binding->values[i] : default_value(lw, function, NULL, i);
        value = check_argument(lw, hint_of_parameter(lw->program, function, i), value);
        if (lw->is_dead)
            return unreachable(lw);
        if (shows_items)
            type_tag_mixed_items(lw->program, value.type);
        given[i] = classify(lw, function, i, value);
        if (given[i] == GIVEN_VALUE)
            VEC_PUSH(lw->arena, passed, value);
    }
    Instance *copy = find_copy(lw, function, given, passed);
    Value value = instance_call(lw, copy, passed);
    return type_kinds(value.type) == KIND_NONE ? none_value(lw) : value;
}
