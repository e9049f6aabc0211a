// A function's instances, one for each way in which it is called, and its body.
#include "analysis/scopes.h"
#include "lowering/constructs.h"

#include <string.h>

bool needs_function_value(Program *program, const Function *function)
{
    VEC_EACH (i, function->free_symbols) {
        if (symbol_has_cell(program, function->free_symbols.items[i]))
            return true;
    }
    return false;
}

static const char *script_name(Arena *arena, const Function *function)
{
    const Module *module = function->scope->module;
    bool is_library = module->kind == MODULE_LIBRARY;
    char *name = text_format(arena, "%s%s%s%s", module->kind == MODULE_USER ? "" : "_py_",
                             is_library ? module->name : "", is_library ? "." : "",
                             function->scope->qualified_name);

    // Dots become one underscore, and `<locals>` and the brackets of `<lambda>` go.
    char *end = name;
    for (const char *at = name; *at; at++) {
        if (text_starts_with(at, "<locals>."))
            at += strlen("<locals>");
        else if (*at == '.')
            *end++ = '_';
        else if (*at != '<' && *at != '>')
            *end++ = *at;
    }
    *end = '\0';
    return name;
}

static const char *signature_text(Arena *arena, const Function *function)
{
    Buffer text = {.arena = arena};
    buffer_format(&text, "%s(", function->scope->qualified_name);
    VEC_EACH (i, function->def->params)
        buffer_format(&text, "%s%s", i ? ", " : "", function->def->params.items[i].name);
    buffer_add_char(&text, ')');
    return buffer_str(&text).bytes;
}

void describe_instance(Lowering *lowering, Instance *instance, Function *function)
{
    Arena *arena = lowering->program->arena;
    const Module *module = function->scope->module;
    scopes_complete_function(lowering->program, function);
    instance->function = function;
    instance->scope = function->scope;
    Instances *all = instances_of(lowering->program, function);
    if (!all->script_name)
        all->script_name = script_name(arena, function);
    instance->ir.name = all->script_name;
    // Comparing containers that hold themselves is the one way for a built-in to recurse for ever.
    instance->ir.counts_depth = !module->is_typed || text_equal(function->def->name, "__eq__");
    if (module->kind != MODULE_USER)
        return;
    instance->ir.module = module->name;
    instance->ir.python_name = WRITTEN_NAME(function->def);
    instance->ir.origin = function->span;
    if (!all->signature) {
        all->signature = signature_text(arena, function);
        all->docstring = body_docstring(arena, function->def->body);
    }
    instance->ir.signature = all->signature;
    instance->ir.docstring = all->docstring;
}

static void bind_parameter(Lowerer *lw, const char *name, Value value)
{
    Symbol *symbol = scope_find(lw->scope, name);
    IrExpr *expr = value.expr;
    if (!symbol->is_captured && expr->kind == IR_VARIABLE && text_equal(expr->variable->name, name))
        local_of(lw, symbol)->variable = expr;
    symbol_store(lw, symbol, value.type.kinds ? value : unreachable(lw));
}

void lower_plain_body(Lowerer *lw, ValueVec values)
{
    const Function *function = lw->instance->function;
    int cell_count = 0;
    VEC_EACH (i, function->free_symbols) {
        Symbol *symbol = function->free_symbols.items[i];
        if (!symbol_has_cell(lw->program, symbol))
            continue;
        IrExprVec args = EXPRS(lw->function_value, ir_number(lw->arena, cell_count++));
        add_assign(lw, cell_variable(lw, symbol), call_raw(lw, "function_cell", args));
    }
    create_cells(lw, function->scope);
    VEC_EACH (i, values)
        bind_parameter(lw, function->def->params.items[i].name, values.items[i]);
    lower_body(lw, function->def->body);
    lower_return(lw, none_value(lw));
    initialise_locals(lw);
}

void lower_function_body(Lowerer *lw, ValueVec values)
{
    note_operands(lw, values);
    if (lw->instance->function->is_generator)
        lower_generator_body(lw, values);
    else
        lower_plain_body(lw, values);
}

static void build_function(Lowerer *lw)
{
    const Function *function = lw->instance->function;
    if (needs_function_value(lw->program, function))
        lw->function_value = next_parameter(lw, "closure").expr;
    ValueVec values = {0};
    VEC_EACH (i, function->def->params) {
        Value value = next_parameter(lw, function->def->params.items[i].name);
        VEC_PUSH(lw->arena, values, value);
    }
    lower_function_body(lw, values);
}

void add_type_key(Lowerer *lw, Buffer *key, Type type, int depth)
{
    unsigned kinds = type.kinds & (KINDS_ALL | KIND_TAGGED | KIND_VARIADIC | KIND_CALLBACK);
    buffer_add_code(key, kinds & KIND_OBJECT ? kinds & ~(unsigned)KIND_NONE : kinds);
    if ((kinds & KIND_FUNCTION) && !(kinds & KIND_CALLBACK))
        buffer_add_code(key, (uintptr_t)type.function);
    if (!(kinds & (KIND_OBJECT | KIND_CLASS)))
        return;
    const Class *cls = type.cls && type.cls->family && (kinds & KIND_OBJECT)
                           ? type.cls->family->classes.items[0]
                           : type.cls;
    buffer_add_code(key, cls ? (unsigned)cls->id + 1 : 0);
    buffer_add_code(key, cls ? (unsigned)type.count : 0);
    for (int i = 0; cls && i < type.count && depth > 0; i++) {
        const Place *items = place_peek(lw->program, type.items[i]);
        add_type_key(lw, key, items->hides_objects ? TYPE_ANY : items->type, depth - 1);
    }
}

const char *types_key(Lowerer *lw, const char *prefix, ValueVec values)
{
    Buffer key = {.arena = lw->arena};
    buffer_add(&key, prefix);
    VEC_EACH (i, values)
        add_type_key(lw, &key, values.items[i].type, 2);
    return buffer_str(&key).bytes;
}

Instance *function_instance(Lowerer *lw, Function *function, ValueVec args)
{
    Lowering *lowering = lw->lowering;
    Instances *instances = instances_of(lw->program, function);
    if (instances->entry)
        return instances->entry;
    bool is_new = false;
    Instance *instance =
        instance_for_types(lw, &instances->by_types, args, build_function, &is_new);
    if (!is_new)
        return instance;
    describe_instance(lowering, instance, function);
    if (needs_function_value(lw->program, function))
        VEC_PUSH(lw->program->arena, instance->parameters, lw->program->any_place);
    instance_add_parameters(lowering, instance, args.count);
    instance->result->keeps_kinds = true;
    return instance;
}

Instance *typed_instance(Lowering *lowering, Function *function)
{
    Program *program = lowering->program;
    Instances *instances = instances_of(program, function);
    if (instances->typed)
        return instances->typed;
    Instance *instance = instances->typed = instance_new(lowering, build_function);
    describe_instance(lowering, instance, function);
    VEC_EACH (i, function->def->params) {
        Place *place = place_declared(program, hint_parameter_type(program, function, i));
        VEC_PUSH(program->arena, instance->parameters, place);
    }
    const Hint *result = hint_of_result(program, function);
    instance->result = place_declared(program, hint_type(program, result));
    instance->ir.never_returns = result->kind == HINT_NEVER;
    instance->ir.is_cold |= decorator_find(function->def->decorators, "seldom") != NULL;
    return instance;
}
