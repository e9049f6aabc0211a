// Whatever can be assigned to: variables, fields, array elements and accessors.
#include "runner/language/generator.h"

typedef enum {
    PLACE_LOCAL,    // slot `base`
    PLACE_SELF,     // name
    PLACE_GLOBAL,   // name
    PLACE_ENGINE,   // name
    PLACE_FIELD,    // base.name
    PLACE_ELEMENT,  // base[index]
    PLACE_ARGUMENT, // argument[base]
    PLACE_ACCESSOR, // `index` slots from `base`: the structure and its keys
} PlaceKind;

// A place whose operands have been evaluated.
typedef struct {
    PlaceKind kind;
    Symbol *name;
    int base;
    int index;
    char accessor;
} Place;

static Place name_place(Generator *generator, Symbol *name, bool is_write)
{
    Vm *vm = generator->vm;
    const Local *local = find_local(generator, name);
    if (local) {
        return (Place){PLACE_LOCAL, .base = local->slot};
    }
    if (map_get(&generator->statics, name->text)) {
        Value statics = value_struct(vm_statics_of(vm, generator->function));
        return (Place){PLACE_FIELD, name, .base = constant(generator, statics)};
    }
    Meaning meaning = program_meaning(vm, name);
    // In modern GML `self` may be a struct, which is free to have a field called `id`.
    bool is_checked = meaning == MEANING_ENGINE_VARIABLE ||
                      (meaning == MEANING_INSTANCE_VARIABLE && vm->is_classic);
    if (is_write && is_checked && name->api->is_read_only) {
        REFUSE(generator, "`%s` is read-only", name->text);
    }
    switch (meaning) {
    case MEANING_NONE:
    case MEANING_INSTANCE_VARIABLE:
        return (Place){PLACE_SELF, .name = name};
    case MEANING_GLOBALVAR:
        return (Place){PLACE_GLOBAL, .name = name};
    case MEANING_ENGINE_VARIABLE:
        return (Place){PLACE_ENGINE, .name = name};
    case MEANING_OBSOLETE:
        REFUSE(generator, "`%s` is obsolete", name->text);
    default:
        REFUSE(generator, "`%s` is not a variable", name->text);
    }
}

static Place field_place(Generator *generator, const Node *node, bool is_write)
{
    Vm *vm = generator->vm;
    Meaning meaning = program_meaning(vm, node->name);
    if (vm->is_classic && meaning != MEANING_NONE && meaning != MEANING_GLOBALVAR) {
        if (meaning != MEANING_INSTANCE_VARIABLE && meaning != MEANING_ENGINE_VARIABLE) {
            REFUSE(generator, "`%s` cannot be a variable's name", node->name->text);
        }
        if (is_write && node->name->api->is_read_only) {
            REFUSE(generator, "`%s` is read-only", node->name->text);
        }
        if (meaning == MEANING_ENGINE_VARIABLE && !is_named(node->left, "global")) {
            return (Place){PLACE_ENGINE, .name = node->name};
        }
    }
    if (is_named(node->left, "global")) {
        return (Place){PLACE_GLOBAL, .name = node->name};
    }
    if (is_named(node->left, "self")) {
        return (Place){PLACE_SELF, .name = node->name};
    }
    return (Place){PLACE_FIELD, node->name, .base = generate_operand(generator, node->left)};
}

static const char *accessor_function(char accessor, bool is_write)
{
    switch (accessor) {
    case '|':
        return is_write ? "ds_list_set" : "ds_list_find_value";
    case '?':
        return is_write ? "ds_map_set" : "ds_map_find_value";
    case '#':
        return is_write ? "ds_grid_set" : "ds_grid_get";
    default:
        return is_write ? "variable_struct_set" : "variable_struct_get";
    }
}

static bool is_accessor(const Node *node)
{
    return node->kind == NODE_INDEX && node->accessor && node->accessor != '@';
}

// An accessor is a call, so its operands go in the order of arguments, `value` last if there is
// one.
static Place accessor_place(Generator *generator, const Node *node, const Node *value)
{
    Node *items[] = {node->right, node->extra, NULL};
    NodeVec rest = {.items = items, .count = node->extra ? 2 : 1};
    int count = rest.count + 1;
    if (value) {
        items[rest.count++] = (Node *)value;
    }
    return (Place){PLACE_ACCESSOR, .base = generate_list(generator, node->left, &rest),
                   .index = count, .accessor = node->accessor};
}

static Place prepare(Generator *generator, const Node *node, bool is_write);
static void load(Generator *generator, const Place *place, int slot);

// The array for `node[i] = v`: made if the variable holds none, and on classic copied if it is
// another variable's.
static int generate_owned_array(Generator *generator, const Node *node)
{
    bool is_place = node->kind == NODE_NAME || node->kind == NODE_FIELD || node->kind == NODE_INDEX;
    if (!is_place || is_accessor(node)) {
        return generate_operand(generator, node);
    }
    Place place = prepare(generator, node, node->kind == NODE_INDEX);
    if (place.kind == PLACE_LOCAL) {
        generator->cost += COST_STEP;
        emit(generator, OP_OWN_LOCAL, place.base, 0, 0);
        return place.base;
    }
    int slot = take_slots(generator, 1);
    if (place.kind == PLACE_ENGINE || place.kind == PLACE_ARGUMENT) {
        load(generator, &place, slot);
        return slot;
    }
    if (place.kind == PLACE_SELF || place.kind == PLACE_GLOBAL) {
        place.base =
            constant(generator, value_real(place.kind == PLACE_SELF ? SCOPE_SELF : SCOPE_GLOBAL));
    }
    generator->cost += COST_STEP;
    Opcode opcode = place.kind == PLACE_ELEMENT ? OP_OWN_ELEMENT : OP_OWN_FIELD;
    emit(generator, opcode, slot, place.base, place.index)->name = place.name;
    return slot;
}

static Place element_place(Generator *generator, const Node *node, bool is_write)
{
    if (is_named(node->left, "argument") && !node->extra) {
        return (Place){PLACE_ARGUMENT, .base = generate_operand(generator, node->right)};
    }
    Place place = {.kind = PLACE_ELEMENT};
    place.base = is_write && !node->accessor ? generate_owned_array(generator, node->left)
                                             : generate_operand(generator, node->left);
    if (!node->extra) {
        place.index = generate_operand(generator, node->right);
        return place;
    }
    int row = generate_operand_before(generator, node->right, node->extra);
    place.index = generate_operand(generator, node->extra);
    int slot = take_slots(generator, 1);
    generator->cost += COST_STEP;
    emit(generator, OP_GET_ROW, slot, place.base, row)->flag = is_write;
    place.base = slot;
    return place;
}

static Place prepare(Generator *generator, const Node *node, bool is_write)
{
    switch (node->kind) {
    case NODE_NAME:
        return name_place(generator, node->name, is_write);
    case NODE_FIELD:
        return field_place(generator, node, is_write);
    case NODE_INDEX:
        return is_accessor(node) ? accessor_place(generator, node, NULL)
                                 : element_place(generator, node, is_write);
    default:
        REFUSE(generator, "only a variable can be assigned to");
    }
}

static void load(Generator *generator, const Place *place, int slot)
{
    static const Opcode opcodes[] = {OP_MOVE,      OP_GET_SELF,  OP_GET_GLOBAL,  OP_GET_ENGINE,
                                     OP_GET_FIELD, OP_GET_INDEX, OP_GET_ARGUMENT};
    if (place->kind == PLACE_ACCESSOR) {
        emit_builtin(generator, accessor_function(place->accessor, false), slot, place->base,
                     place->index);
        return;
    }
    generator->cost += COST_STEP;
    emit(generator, opcodes[place->kind], slot, place->base, place->index)->name = place->name;
}

// An accessor's value must be in the slot after its keys.
static void store(Generator *generator, const Place *place, int value)
{
    static const Opcode opcodes[] = {OP_MOVE,      OP_SET_SELF,  OP_SET_GLOBAL,  OP_SET_ENGINE,
                                     OP_SET_FIELD, OP_SET_INDEX, OP_SET_ARGUMENT};
    if (place->kind == PLACE_ACCESSOR) {
        emit_builtin(generator, accessor_function(place->accessor, true), place->base, place->base,
                     place->index + 1);
        return;
    }
    generator->cost += COST_STEP;
    if (place->kind == PLACE_LOCAL) {
        emit_move(generator, place->base, value);
    } else {
        emit(generator, opcodes[place->kind], value, place->base, place->index)->name = place->name;
    }
}

// Reads a name that is no variable and yet has no constant value. False if this is not one.
static bool generate_special_name(Generator *generator, const Node *node, int slot)
{
    Vm *vm = generator->vm;
    if (is_named(node, "argument_count")) {
        generator->cost += COST_STEP;
        emit(generator, OP_ARGUMENT_COUNT, slot, 0, 0);
    } else if (is_named(node, "self") || is_named(node, "other")) {
        generator->cost += COST_STEP;
        emit(generator, is_named(node, "self") ? OP_SELF : OP_OTHER, slot, 0, 0);
    } else if (node->kind == NODE_NAME && !map_get(&generator->statics, node->name->text) &&
               program_meaning(vm, node->name) == MEANING_CONSTANT) {
        emit(generator, OP_REJECT, 0, 0, 0)->reason =
            text_format(vm->arena, "the runner lacks the constant `%s`", node->name->text);
    } else {
        return false;
    }
    return true;
}

void generate_read(Generator *generator, const Node *node, int slot)
{
    if (!generate_special_name(generator, node, slot)) {
        Place place = prepare(generator, node, false);
        load(generator, &place, slot);
    }
}

// No source says whether the variable that made a classic array still writes it in place once
// another holds it too. With one order of arguments it does, and with the other it copies, so that
// code which depends on either fails a test.
void generate_sharing(Generator *generator, const Node *node, int operand)
{
    const Vm *vm = generator->vm;
    if (vm->is_classic && vm->options.left_to_right &&
        (node->kind == NODE_NAME || node->kind == NODE_FIELD)) {
        emit(generator, OP_SHARE, operand, 0, 0);
    }
}

void generate_assignment(Generator *generator, const Node *node, const Node *value)
{
    const Local *local = node->kind == NODE_NAME ? find_local(generator, node->name) : NULL;
    if (local) {
        generator->cost += COST_STEP;
        generate_into(generator, value, local->slot);
        generate_sharing(generator, value, local->slot);
    } else if (is_accessor(node)) {
        Place place = accessor_place(generator, node, value);
        generate_sharing(generator, value, place.base + place.index);
        store(generator, &place, 0);
    } else if (generator->vm->options.left_to_right && value->has_call && node->has_call) {
        Place place = prepare(generator, node, true);
        store(generator, &place, generate_operand(generator, value));
    } else {
        // In `a[0] = a` the array may replace the variable's value.
        const Node *root = node;
        while (root->kind == NODE_INDEX) {
            root = root->left;
        }
        Node later = {.has_update = node->has_update || (value->name && value->name == root->name)};
        int operand = generate_operand_before(generator, value, &later);
        generate_sharing(generator, value, operand);
        Place place = prepare(generator, node, true);
        store(generator, &place, operand);
    }
}

// Classic narrows the operands of &=, |= and ^= to 32 bits: (x << 32) >> 32.
static int narrowed(Generator *generator, Operator operation, int operand)
{
    if (!generator->vm->is_classic || generator->vm->options.html5 ||
        operation < OPERATOR_BIT_AND || operation > OPERATOR_BIT_XOR) {
        return operand;
    }
    int slot = take_slots(generator, 1);
    int width = constant(generator, value_real(32));
    emit(generator, OP_BINARY, slot, operand, width)->operation = OPERATOR_SHIFT_LEFT;
    emit(generator, OP_BINARY, slot, slot, width)->operation = OPERATOR_SHIFT_RIGHT;
    return slot;
}

// Changes the value in `slot` as the node says.
static void modify(Generator *generator, const Node *node, int slot, Jumps *unchanged)
{
    if (node->kind != NODE_COMPOUND) {
        generator->cost += COST_STEP;
        emit(generator, OP_STEP, slot, slot, node->operation == OPERATOR_INCREMENT ? 1 : -1)
            ->operation = node->operation;
    } else if (node->operation == OPERATOR_NULLISH) {
        emit_jump(generator, unchanged, OP_JUMP_IF_DEFINED, slot, 0)->flag = true;
        generate_into(generator, node->right, slot);
    } else {
        int right = narrowed(generator, node->operation, generate_operand(generator, node->right));
        emit_binary(generator, node->operation, slot, narrowed(generator, node->operation, slot),
                    right);
    }
}

void generate_update(Generator *generator, const Node *node, int slot)
{
    Place place = prepare(generator, node->left, true);
    bool is_in_place = place.kind == PLACE_LOCAL && !(node->right && node->right->has_update);
    int value = is_in_place ? place.base : take_slots(generator, 1);
    if (is_in_place) {
        generator->cost += 2 * COST_STEP;
    } else {
        load(generator, &place, value);
    }
    int result = value;
    if (slot != ANY_SLOT && node->kind == NODE_POSTFIX) {
        result = take_slots(generator, 1);
        emit_move(generator, result, value);
    }
    Jumps unchanged = {0};
    modify(generator, node, value, &unchanged);
    if (!is_in_place) {
        store(generator, &place, value);
    }
    land_jumps(generator, &unchanged, label(generator));
    if (slot != ANY_SLOT) {
        emit_move(generator, slot, result);
    }
}
