#include "runner/language/generator.h"

int generate_list(Generator *generator, const Node *first, const NodeVec *rest)
{
    int offset = first ? 1 : 0;
    int count = offset + rest->count;
    int slot = take_slots(generator, count);
    for (int turn = 0; turn < count; turn++) {
        int i = generator->vm->options.left_to_right ? turn : count - 1 - turn;
        generate_into(generator, i < offset ? first : rest->items[i - offset], slot + i);
    }
    return slot;
}

void emit_builtin(Generator *generator, const char *name, int slot, int first, int count)
{
    Symbol *symbol = symbol_from(generator->vm, name);
    program_meaning(generator->vm, symbol);
    generator->cost += COST_BUILTIN;
    emit(generator, OP_CALL_BUILTIN, slot, first, count)->function = symbol->function;
}

static void check_count(Generator *generator, const Function *function, int count)
{
    int least = function->least_arguments;
    int most = function->most_arguments;
    if (!function->run) {
        least = function->needs_exact_count ? function->parameter_count : 0;
        most = function->needs_exact_count ? least : API_VARIADIC;
    }
    if (generator->vm->is_classic && count > CLASSIC_ARGUMENT_LIMIT) {
        REFUSE(generator, "a classic call takes at most %d arguments", CLASSIC_ARGUMENT_LIMIT);
    }
    if (count < least || (most != API_VARIADIC && count > most)) {
        REFUSE(generator, "`%s` takes %s%d arguments, but is given %d", function->name,
               least == most   ? ""
               : count < least ? "at least "
                               : "at most ",
               count < least ? least : most, count);
    }
}

// The global function that the callee names, or NULL if it is a value to be found at run time.
static Function *named_function(Generator *generator, const Node *callee)
{
    if (callee->kind != NODE_NAME) {
        return NULL;
    }
    Vm *vm = generator->vm;
    Symbol *name = callee->name;
    if (!vm->is_classic &&
        (find_local(generator, name) || map_get(&generator->statics, name->text))) {
        return NULL;
    }
    Meaning meaning = program_meaning(vm, name);
    if (meaning == MEANING_OBSOLETE) {
        REFUSE(generator, "`%s` is obsolete", name->text);
    }
    if (meaning != MEANING_FUNCTION && (vm->is_classic || !name->is_assigned)) {
        REFUSE(generator, "unknown function `%s`", name->text);
    }
    return name->function;
}

static void note_pragma(Generator *generator, const NodeVec *arguments)
{
    Value command = arguments->items[0]->value;
    if (command.type != VALUE_STRING || !text_equal(command.string->bytes, "global")) {
        return;
    }
    if (arguments->count != 2 || arguments->items[1]->value.type != VALUE_STRING) {
        REFUSE(generator, "gml_pragma(\"global\") needs its code as one string literal");
    }
    Program *program = generator->program;
    Function *code = program_add_event(program, "gml_GlobalScript_pragma",
                                       str_from(arguments->items[1]->value.string->bytes));
    VEC_PUSH(generator->vm->arena, program->initialisers, code);
}

static const char *spelling_of(Generator *generator, const Node *node)
{
    if (node->kind == NODE_FIELD) {
        return text_format(generator->vm->arena, "%s.%s", spelling_of(generator, node->left),
                           node->name->text);
    }
    if (node->kind != NODE_NAME) {
        REFUSE(generator, "the runner has `nameof` only for variables, assets and enums");
    }
    return node->name->text;
}

static Instruction *generate_direct_call(Generator *generator, const Node *node, Function *function,
                                         int slot)
{
    int count = node->list.count;
    if (function->run && text_equal(function->name, "gml_pragma")) {
        note_pragma(generator, &node->list);
        return emit(generator, OP_MOVE, slot, constant(generator, value_undefined()), 0);
    }
    if (function->run && text_equal(function->name, "nameof")) {
        Symbol *name = symbol_from(generator->vm, spelling_of(generator, node->list.items[0]));
        return emit(generator, OP_MOVE, slot, constant(generator, value_string(name->string)), 0);
    }
    int first = generate_list(generator, NULL, &node->list);
    bool may_keep = !function->run || text_starts_with(function->name, "ds_");
    for (int i = 0; may_keep && i < count; i++) {
        generate_sharing(generator, node->list.items[i], first + i);
    }
    generator->cost += function->run ? COST_BUILTIN : COST_CALL;
    Instruction *call =
        emit(generator, function->run ? OP_CALL_BUILTIN : OP_CALL, slot, first, count);
    call->function = function;
    return call;
}

static Instruction *generate_indirect_call(Generator *generator, const Node *node,
                                           const Function *function, CallStyle style, int slot)
{
    const Node *callee = node->left;
    Node known = {.kind = NODE_LITERAL};
    bool is_field = callee->kind == NODE_FIELD && style == CALL_PLAIN;
    if (function) {
        known.value = vm_function_value(generator->vm, function);
        if (generator->vm->is_classic) {
            // Classic has no value for a built-in, so script_execute gets a method of its own.
            Struct *method = method_create(generator->vm, (Function *)function, NULL);
            known.value = value_struct(method);
            heap_keep(generator->vm, known.value);
        }
        callee = &known;
    }
    int first = generate_list(generator, is_field ? callee->left : callee, &node->list);
    generator->cost += COST_CALL + (is_field ? COST_STEP : 0);
    generator->cost += style == CALL_NEW ? COST_ALLOCATION : 0;
    Instruction *call =
        emit(generator, is_field ? OP_CALL_FIELD : OP_CALL_VALUE, slot, first, node->list.count);
    call->name = callee->name;
    call->flag = (uint8_t)style;
    return call;
}

void generate_call(Generator *generator, const Node *node, CallStyle style, int slot)
{
    int first_free = generator->next_slot;
    int result = slot == ANY_SLOT ? take_slots(generator, 1) : slot;
    Function *function = named_function(generator, node->left);
    if (function) {
        check_count(generator, function, node->list.count);
    }
    bool is_direct =
        function && style == CALL_PLAIN && !function->is_constructor && !function->forwarding;
    Instruction *call = is_direct
                            ? generate_direct_call(generator, node, function, result)
                            : generate_indirect_call(generator, node, function, style, result);
    call->flag |= slot == ANY_SLOT ? CALL_DISCARDS : 0;
    generator->next_slot = first_free;
}
