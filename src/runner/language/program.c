#include "runner/language/program.h"

#include "runner/builtins/builtins.h"
#include "runner/engine/engine.h"
#include "runner/language/generator.h"

#include <ctype.h>
#include <string.h>

static Meaning engine_meaning(Vm *vm, Symbol *name, const ApiName *api)
{
    if (api->is_deprecated && vm->is_classic) {
        return MEANING_OBSOLETE;
    }
    switch (api->kind) {
    case API_FUNCTION:
        name->function = library_function(vm, name);
        return MEANING_FUNCTION;
    case API_GLOBAL_VARIABLE:
        name->variable = world_variable_number(name->text);
        return MEANING_ENGINE_VARIABLE;
    case API_INSTANCE_VARIABLE:
        name->variable = instance_variable_number(name->text);
        return MEANING_INSTANCE_VARIABLE;
    default:
        name->value = library_constant(vm, name->text);
        return MEANING_CONSTANT;
    }
}

Meaning program_meaning(Vm *vm, Symbol *name)
{
    if (name->meaning == MEANING_UNKNOWN) {
        name->api = api_find(vm->arena, vm->options.target, name->text);
        name->meaning = name->api ? engine_meaning(vm, name, name->api) : MEANING_NONE;
    }
    return name->meaning;
}

void program_declare(Program *program, Symbol *name, Meaning meaning, const char *unit, int line)
{
    Vm *vm = program->vm;
    bool is_name = name->text[0] && !isdigit((unsigned char)name->text[0]) && !name->keyword;
    for (const char *at = name->text; *at; at++) {
        is_name &= isalnum((unsigned char)*at) || *at == '_';
    }
    if (!is_name) {
        vm_invalid(vm, unit, line, "`%s` cannot be a name", name->text);
    }
    if (name->string->size > MAX_NAME_LENGTH) {
        vm_invalid(vm, unit, line, "`%s` is longer than %d characters", name->text,
                   MAX_NAME_LENGTH);
    }
    if (program_meaning(vm, name) != MEANING_NONE) {
        vm_invalid(vm, unit, line, name->api ? "`%s` is a built-in name" : "`%s` is defined twice",
                   name->text);
    }
    name->meaning = meaning;
}

Function *program_function(Program *program, const char *name, const char *title, const char *unit)
{
    Function *function = ARENA_NEW(program->vm->arena, Function);
    function->name = name;
    function->title = title;
    function->unit = unit;
    return function;
}

void program_number(Program *program, Function *function)
{
    Vm *vm = program->vm;
    function->index = vm->functions.count + (vm->is_classic ? 0 : FIRST_SCRIPT_INDEX);
    VEC_PUSH(vm->arena, vm->functions, function);
}

static Function *add_unit(Program *program, UnitKind kind, const char *name, const char *title,
                          Str text)
{
    Arena *arena = program->vm->arena;
    Unit *unit = ARENA_NEW(arena, Unit);
    unit->kind = kind;
    unit->text = (Str){text_copy(arena, text.length ? text.bytes : "", text.length), text.length};
    unit->function = program_function(program, name, title, name);
    VEC_PUSH(arena, program->units, unit);
    return unit->function;
}

static void add_classic_script(Program *program, Symbol *name, Str text)
{
    const char *title = text_format(program->vm->arena, "gml_Script_%s", name->text);
    program_declare(program, name, MEANING_FUNCTION, name->text, 0);
    name->function = add_unit(program, UNIT_SCRIPT, name->text, title, text);
    program_number(program, name->function);
    if (!program->first_script) {
        program->first_script = name->function;
    }
}

// The next line that starts with `#define`, or `end`.
static const char *find_define(const char *at, const char *end)
{
    static const size_t length = sizeof "#define" - 1;
    while (at < end) {
        if ((size_t)(end - at) > length && memcmp(at, "#define", length) == 0 &&
            isblank((unsigned char)at[length])) {
            return at;
        }
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        at = line_end ? line_end + 1 : end;
    }
    return end;
}

static void add_classic_scripts(Program *program, const char *name, Str text)
{
    Vm *vm = program->vm;
    const char *end = text.bytes + text.length;
    const char *at = find_define(text.bytes, end);
    size_t before = (size_t)(at - text.bytes);
    Str preamble = {text_copy(vm->arena, text.bytes, before), before};
    if (at == end || lexer_scan(vm, name, preamble).count > 1) {
        add_classic_script(program, symbol_from(vm, name), preamble);
    }
    while (at < end) {
        const char *first = at + strlen("#define");
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        const char *body = line_end ? line_end + 1 : end;
        const char *last = body;
        while (first < last && isspace((unsigned char)*first)) {
            first++;
        }
        while (first < last && isspace((unsigned char)last[-1])) {
            last--;
        }
        at = find_define(body, end);
        add_classic_script(program, symbol_intern(vm, first, (size_t)(last - first)),
                           (Str){body, (size_t)(at - body)});
    }
}

void program_add_script(Program *program, const char *name, Str text)
{
    Vm *vm = program->vm;
    if (text.length == 0) {
        text.bytes = "";
    } else if (text.length >= 3 && memcmp(text.bytes, "\xEF\xBB\xBF", 3) == 0) {
        text = (Str){text.bytes + 3, text.length - 3};
    }
    if (vm->is_classic) {
        add_classic_scripts(program, name, text);
        return;
    }
    Function *code = add_unit(program, UNIT_SCRIPT, symbol_from(vm, name)->text,
                              text_format(vm->arena, "gml_GlobalScript_%s", name), text);
    VEC_PUSH(vm->arena, program->initialisers, code);
}

Function *program_add_event(Program *program, const char *title, Str text)
{
    return add_unit(program, UNIT_EVENT, title, title, text);
}

void program_add_macro(Program *program, const char *name, Str text)
{
    Vm *vm = program->vm;
    Macro *macro = ARENA_NEW(vm->arena, Macro);
    Symbol *symbol = symbol_from(vm, name);
    Str copy = {text_copy(vm->arena, text.bytes, text.length), text.length};
    macro->tokens = lexer_scan(vm, symbol->text, copy);
    macro->tokens.count--;
    symbol->macro = macro;
}

void program_add_asset(Program *program, const char *name, Value value)
{
    Symbol *symbol = symbol_from(program->vm, name);
    program_declare(program, symbol, MEANING_ASSET, symbol->text, 0);
    symbol->value = value;
}

// Code for gml_pragma("global") turns up while compiling, so this may take several rounds.
static void compile_units(Program *program)
{
    Vm *vm = program->vm;
    int parsed = 0;
    int generated = 0;
    while (parsed < program->units.count) {
        for (int i = parsed; i < program->units.count; i++) {
            Unit *unit = program->units.items[i];
            unit->tokens = lexer_scan(vm, unit->function->unit, unit->text);
        }
        while (parsed < program->units.count) {
            parser_parse(program, program->units.items[parsed++]);
        }
        for (int i = generated; i < program->definitions.count; i++) {
            generator_lay_out(program, program->definitions.items[i]);
        }
        while (generated < program->definitions.count) {
            generator_compile(program, program->definitions.items[generated++]);
        }
    }
}

void program_compile(Program *program)
{
    Vm *vm = program->vm;
    compile_units(program);
    int count = program->constants.count;
    Value *constants = ARENA_ARRAY(vm->arena, Value, count + 1) + count;
    for (int i = 0; i < count; i++) {
        constants[-1 - i] = program->constants.items[i];
    }
    vm->constants = constants;
    VEC_EACH (i, program->definitions) {
        const Definition *definition = program->definitions.items[i];
        if (definition->is_global) {
            struct_set(vm, vm->globals, definition->name,
                       value_struct(method_create(vm, definition->function, NULL)));
        }
    }
}
