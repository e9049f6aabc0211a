// A function's variables and prologue, and the emitting of instructions.
#include "runner/language/generator.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static Instruction *append(Generator *generator, Instruction instruction)
{
    Function *function = generator->function;
    VEC_PUSH(generator->vm->arena, function->code, instruction);
    VEC_PUSH(generator->vm->arena, function->lines, generator->line);
    return &VEC_LAST(function->code);
}

static void note_line(Generator *generator)
{
    Vm *vm = generator->vm;
    ProfileLine *line = NULL;
    for (int i = vm->profile.count - 1;
         !line && i >= 0 && vm->profile.items[i]->function == generator->function; i--) {
        line = vm->profile.items[i]->line == generator->line ? vm->profile.items[i] : NULL;
    }
    if (!line) {
        line = ARENA_NEW(vm->arena, ProfileLine);
        const Function *function = generator->function;
        bool is_own = function->event || map_get(&vm->own_functions, function->name);
        *line = (ProfileLine){function, generator->line, .is_in_helper = !is_own};
        VEC_PUSH(vm->arena, vm->profile, line);
    }
    append(generator, (Instruction){.opcode = OP_PROFILE, .profile = line});
    generator->profile_line = line;
}

Instruction *emit(Generator *generator, Opcode opcode, int a, int b, int c)
{
    if (generator->vm->is_profiling &&
        (!generator->profile_line || generator->profile_line->line != generator->line)) {
        note_line(generator);
    }
    if (opcode >= OP_CALL && opcode <= OP_CALL_FIELD) {
        generator->profile_line = NULL;
    }
    uint16_t cost = (uint16_t)generator->cost;
    generator->cost = 0;
    return append(generator, (Instruction){.opcode = opcode, .cost = cost, .a = a, .b = b, .c = c});
}

Instruction *emit_jump(Generator *generator, Jumps *jumps, Opcode opcode, int b, int c)
{
    generator->cost += COST_STEP;
    Instruction *jump = emit(generator, opcode, 0, b, c);
    VEC_PUSH(generator->vm->arena, *jumps, generator->function->code.count - 1);
    return jump;
}

void emit_move(Generator *generator, int to, int from)
{
    emit(generator, OP_MOVE, to, from, 0);
}

int label(Generator *generator)
{
    if (generator->cost) {
        emit(generator, OP_JUMP, 0, 0, 0);
    }
    generator->profile_line = NULL;
    return generator->function->code.count;
}

void land_jumps(Generator *generator, const Jumps *jumps, int target)
{
    VEC_EACH (i, *jumps) {
        generator->function->code.items[jumps->items[i]].a = target - jumps->items[i] - 1;
    }
}

int take_slots(Generator *generator, int count)
{
    generator->next_slot += count;
    if (generator->next_slot > generator->function->slot_count) {
        generator->function->slot_count = generator->next_slot;
    }
    return generator->next_slot - count;
}

int constant(Generator *generator, Value value)
{
    VEC_PUSH(generator->vm->arena, generator->program->constants, value);
    return -generator->program->constants.count;
}

const Local *find_local(Generator *generator, const Symbol *name)
{
    const Local *local = map_get(&generator->locals, name->text);
    if (local && !local->is_declared) {
        REFUSE(generator, "`%s` is used before its `var`, which may or may not make it local",
               name->text);
    }
    return local;
}

int argument_number(const Symbol *name)
{
    const char *digits = name->text + strlen("argument");
    if (name->text[0] != 'a' || !text_starts_with(name->text, "argument") ||
        !isdigit((unsigned char)*digits) || (*digits == '0' && digits[1])) {
        return -1;
    }
    char *end = NULL;
    long number = strtol(digits, &end, 10);
    return !*end && number < CLASSIC_ARGUMENT_LIMIT ? (int)number : -1;
}

bool is_named(const Node *node, const char *name)
{
    return node->kind == NODE_NAME && text_equal(node->name->text, name);
}

typedef struct {
    uint32_t numbered; // a bit for each argumentN
    bool is_indexed;
    bool is_counted;
} ArgumentUse;

static void find_arguments(const Node *node, ArgumentUse *use)
{
    if (!node) {
        return;
    }
    if (node->kind == NODE_NAME && node->name->text[0] == 'a') {
        int number = argument_number(node->name);
        use->numbered |= number < 0 ? 0 : 1U << number;
        use->is_indexed |= is_named(node, "argument");
        use->is_counted |= is_named(node, "argument_count");
    }
    find_arguments(node->left, use);
    find_arguments(node->right, use);
    find_arguments(node->extra, use);
    VEC_EACH (i, node->list) {
        find_arguments(node->list.items[i], use);
    }
}

void generator_lay_out(Program *program, const Definition *definition)
{
    Vm *vm = program->vm;
    Function *function = definition->function;
    ArgumentUse use = {0};
    find_arguments(definition->body, &use);
    find_arguments(definition->parent, &use);
    int count = definition->parameters.count;
    while (count < CLASSIC_ARGUMENT_LIMIT && use.numbered >> count) {
        count++;
    }
    function->parameter_count = count;
    if (!vm->is_classic) {
        return;
    }
    if (use.numbered && use.is_indexed) {
        vm_invalid(vm, function->unit, 0, "a script cannot use both `argument0` and `argument[0]`");
    }
    if (use.numbered & (use.numbered + 1)) {
        vm_invalid(vm, function->unit, 0, "it uses `argument%d` but not every one before it",
                   count - 1);
    }
    function->needs_exact_count = use.numbered || !(use.is_indexed || use.is_counted);
}

static void check_local_name(Generator *generator, Symbol *name, bool is_parameter)
{
    Meaning meaning = program_meaning(generator->vm, name);
    bool may_hide =
        !generator->vm->is_classic && (is_parameter || generator->function->is_constructor);
    if (meaning != MEANING_NONE && !(meaning == MEANING_INSTANCE_VARIABLE && may_hide)) {
        REFUSE(generator, "a local variable cannot be called `%s`, which is %s", name->text,
               name->api ? "a built-in name" : "a global name of this game");
    }
}

static void add_local(Generator *generator, const Symbol *name, int slot, bool is_declared)
{
    Arena *arena = generator->vm->arena;
    Local *local = ARENA_NEW(arena, Local);
    *local = (Local){slot, is_declared};
    map_put(arena, &generator->locals, name->text, local);
    if (slot == generator->function->locals.count) {
        VEC_PUSH(arena, generator->function->locals, name);
    }
}

static void add_locals(Generator *generator)
{
    const Definition *definition = generator->definition;
    Vm *vm = generator->vm;
    for (int i = 0; i < generator->function->parameter_count; i++) {
        if (i < definition->parameters.count) {
            Symbol *name = definition->parameters.items[i]->name;
            check_local_name(generator, name, true);
            if (map_get(&generator->locals, name->text)) {
                REFUSE(generator, "two parameters are called `%s`", name->text);
            }
            add_local(generator, name, i, true);
        }
        if (i < CLASSIC_ARGUMENT_LIMIT) {
            add_local(generator, symbol_from(vm, text_format(vm->arena, "argument%d", i)), i, true);
        }
    }
    VEC_EACH (i, definition->variables) {
        Symbol *name = definition->variables.items[i]->name;
        generator->line = definition->variables.items[i]->line;
        if (!map_get(&generator->locals, name->text) || argument_number(name) >= 0) {
            check_local_name(generator, name, false);
            add_local(generator, name, generator->function->locals.count, false);
        }
    }
    VEC_EACH (i, definition->statics) {
        Node *variable = definition->statics.items[i];
        map_put(vm->arena, &generator->statics, variable->name->text, variable);
    }
    take_slots(generator, generator->function->locals.count);
}

static void generate_defaults(Generator *generator)
{
    VEC_EACH (i, generator->definition->parameters) {
        const Node *value = generator->definition->parameters.items[i]->left;
        if (value) {
            Jumps given = {0};
            generator->cost += 2 * COST_STEP;
            emit_jump(generator, &given, OP_JUMP_IF_DEFINED, i, 0);
            generator->cost += COST_STEP;
            generate_into(generator, value, i);
            land_jumps(generator, &given, label(generator));
        }
    }
}

static void generate_parent_call(Generator *generator, const Node *call)
{
    Vm *vm = generator->vm;
    Function *parent = call->left->name->function;
    if (!parent || !parent->is_constructor) {
        REFUSE(generator, "the parent `%s` is not a script's constructor", call->left->name->text);
    }
    Struct *statics = vm_statics_of(vm, generator->function);
    for (const Struct *link = vm_statics_of(vm, parent); link; link = link->statics) {
        if (link == statics) {
            REFUSE(generator, "`%s` inherits from itself", generator->function->name);
        }
    }
    statics->statics = parent->statics;
    generate_call(generator, call, CALL_PARENT, ANY_SLOT);
}

static void generate_statics(Generator *generator)
{
    Jumps done = {0};
    emit_jump(generator, &done, OP_STATICS_SET, 0, 0);
    int holder =
        constant(generator, value_struct(vm_statics_of(generator->vm, generator->function)));
    int slot = take_slots(generator, 1);
    VEC_EACH (i, generator->definition->statics) {
        const Node *variable = generator->definition->statics.items[i];
        generator->line = variable->line;
        if (variable->left->kind == NODE_FUNCTION) {
            generate_method(generator, variable->left, constant(generator, value_undefined()),
                            slot);
        } else {
            generate_into(generator, variable->left, slot);
        }
        generator->cost += COST_STEP;
        emit(generator, OP_SET_FIELD, slot, holder, 0)->name = variable->name;
    }
    generator->next_slot = slot;
    land_jumps(generator, &done, label(generator));
}

void generator_compile(Program *program, const Definition *definition)
{
    Generator generator = {
        .program = program,
        .vm = program->vm,
        .definition = definition,
        .function = definition->function,
        .line = definition->line,
    };
    add_locals(&generator);
    generator.line = definition->line;
    generate_defaults(&generator);
    if (definition->parent) {
        generate_parent_call(&generator, definition->parent);
    }
    if (definition->statics.count > 0) {
        generate_statics(&generator);
    }
    generate_statement(&generator, definition->body);
    generator.cost += COST_STEP;
    emit(&generator, OP_EXIT, 0, 0, 0);
}
