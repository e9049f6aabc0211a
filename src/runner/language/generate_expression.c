#include "runner/language/generator.h"

enum { MAX_FOLD_HEIGHT = 64 };

static const Value NOT_CONSTANT = {.type = VALUE_UNSET};

static bool is_comparison(Operator operation)
{
    return operation >= OPERATOR_EQUAL && operation <= OPERATOR_GREATER_EQUAL;
}

static Value fold_name(Generator *generator, Symbol *name)
{
    if (map_get(&generator->locals, name->text) || map_get(&generator->statics, name->text)) {
        return NOT_CONSTANT;
    }
    Vm *vm = generator->vm;
    switch (program_meaning(vm, name)) {
    case MEANING_CONSTANT:
    case MEANING_ASSET:
        return name->value;
    case MEANING_FUNCTION:
        if (name->api && vm->is_classic) {
            REFUSE(generator, "the built-in function `%s` can only be called", name->text);
        }
        return vm_function_value(vm, name->function);
    default:
        return NOT_CONSTANT;
    }
}

static Value fold_enum_member(Generator *generator, const Symbol *owner, const Symbol *name)
{
    if (++generator->fold_depth > MAX_FOLD_HEIGHT) {
        REFUSE(generator, "the enum `%s` is defined by itself", owner->text);
    }
    int64_t next = 0;
    VEC_EACH (i, owner->enumeration->list) {
        Node *member = owner->enumeration->list.items[i];
        if (member->value.type == VALUE_UNSET) {
            Value given = member->left ? fold(generator, member->left) : value_int64(next);
            if (!value_is_number(given)) {
                REFUSE(generator, "`%s.%s` is not a constant number", owner->text,
                       member->name->text);
            }
            member->value =
                given.type == VALUE_INT64 ? given : value_int64(real_to_int64(value_number(given)));
        }
        if (member->name == name) {
            generator->fold_depth--;
            return generator->vm->is_classic ? value_real(value_number(member->value))
                                             : member->value;
        }
        next = (int64_t)((uint64_t)member->value.integer + 1);
    }
    REFUSE(generator, "the enum `%s` has no member `%s`", owner->text, name->text);
}

static Value fold_binary(Generator *generator, const Node *node)
{
    Vm *vm = generator->vm;
    Operator operation = node->operation;
    Value right = fold(generator, node->right);
    Value left = right.type == VALUE_UNSET ? right : fold(generator, node->left);
    if (!value_is_number(left) || !value_is_number(right) || operation > OPERATOR_GREATER_EQUAL) {
        return NOT_CONSTANT;
    }
    if (operation >= OPERATOR_DIVIDE && operation <= OPERATOR_DIV && value_number(right) == 0) {
        REFUSE(generator, "division of constants by zero");
    }
    if (operation == OPERATOR_DIV && real_to_int64(value_number(right)) == 0) {
        return NOT_CONSTANT;
    }
    // GameMaker's compiler compares constants exactly.
    double epsilon = vm->epsilon;
    vm->epsilon = 0;
    Value value = vm_binary(vm, operation, left, right);
    vm->epsilon = epsilon;
    return value;
}

Value fold(Generator *generator, const Node *node)
{
    if (node->has_call || node->height > MAX_FOLD_HEIGHT) {
        const Node *text = node->list.count == 1 ? node->list.items[0] : NULL;
        bool is_ord = node->kind == NODE_CALL && is_named(node->left, "ord") && text &&
                      text->value.type == VALUE_STRING && text->value.string->size == 1;
        return is_ord ? value_real((unsigned char)text->value.string->bytes[0]) : NOT_CONSTANT;
    }
    switch (node->kind) {
    case NODE_LITERAL:
        return node->value;
    case NODE_NAME:
        return fold_name(generator, node->name);
    case NODE_FIELD:
        if (node->left->kind == NODE_NAME && node->left->name->enumeration) {
            return fold_enum_member(generator, node->left->name, node->name);
        }
        return NOT_CONSTANT;
    case NODE_UNARY: {
        Value operand = fold(generator, node->left);
        return value_is_number(operand) ? vm_unary(generator->vm, node->operation, operand)
                                        : NOT_CONSTANT;
    }
    case NODE_BINARY:
        return fold_binary(generator, node);
    default:
        return NOT_CONSTANT;
    }
}

int generate_operand(Generator *generator, const Node *node)
{
    const Local *local = node->kind == NODE_NAME ? find_local(generator, node->name) : NULL;
    if (local) {
        generator->cost += COST_STEP;
        return local->slot;
    }
    Value value = fold(generator, node);
    if (value.type != VALUE_UNSET) {
        return constant(generator, value);
    }
    int slot = take_slots(generator, 1);
    generate_into(generator, node, slot);
    return slot;
}

int generate_operand_before(Generator *generator, const Node *node, const Node *later)
{
    if (!later->has_update) {
        return generate_operand(generator, node);
    }
    int slot = take_slots(generator, 1);
    generate_into(generator, node, slot);
    return slot;
}

void emit_binary(Generator *generator, Operator operation, int slot, int left, int right)
{
    generator->cost += COST_STEP;
    Opcode opcode = operation <= OPERATOR_MOD ? (Opcode)(OP_ADD + (int)operation) : OP_BINARY;
    emit(generator, opcode, slot, left, right)->operation = operation;
}

static bool short_circuits(const Generator *generator, const Node *node)
{
    const Vm *vm = generator->vm;
    return node->kind == NODE_BINARY &&
           (node->operation == OPERATOR_AND || node->operation == OPERATOR_OR) &&
           !(vm->is_classic && vm->options.no_short_circuit);
}

void generate_branch(Generator *generator, const Node *condition, bool when, Jumps *jumps)
{
    int first_free = generator->next_slot;
    if (short_circuits(generator, condition)) {
        bool decisive = condition->operation == OPERATOR_OR;
        Jumps decided = {0};
        generate_branch(generator, condition->left, decisive, decisive == when ? jumps : &decided);
        generate_branch(generator, condition->right, when, jumps);
        land_jumps(generator, &decided, label(generator));
    } else if (condition->kind == NODE_UNARY && condition->operation == OPERATOR_NOT) {
        generator->cost += COST_STEP;
        generate_branch(generator, condition->left, !when, jumps);
    } else if (condition->kind == NODE_BINARY && is_comparison(condition->operation) &&
               fold(generator, condition).type == VALUE_UNSET) {
        int left = generate_operand_before(generator, condition->left, condition->right);
        int right = generate_operand(generator, condition->right);
        int orders = operator_orders(condition->operation);
        generator->cost += COST_STEP;
        Instruction *jump = emit_jump(generator, jumps, OP_JUMP_COMPARE, left, right);
        jump->operation = condition->operation;
        jump->flag = (uint8_t)(when ? orders : ~orders);
    } else {
        int value = generate_operand(generator, condition);
        emit_jump(generator, jumps, OP_JUMP_IF, value, 0)->flag = when;
    }
    generator->next_slot = first_free;
}

static void generate_logical(Generator *generator, const Node *node, int slot)
{
    bool decisive = node->operation == OPERATOR_OR;
    Jumps decided = {0};
    Jumps done = {0};
    generate_branch(generator, node->left, decisive, &decided);
    emit(generator, OP_UNARY, slot, generate_operand(generator, node->right), 0)->operation =
        OPERATOR_TRUTH;
    emit_jump(generator, &done, OP_JUMP, 0, 0);
    land_jumps(generator, &decided, label(generator));
    emit_move(generator, slot, constant(generator, value_bool(decisive)));
    land_jumps(generator, &done, label(generator));
}

static void generate_nullish(Generator *generator, const Node *node, int slot)
{
    Jumps done = {0};
    int value = take_slots(generator, 1);
    generate_into(generator, node->left, value);
    generator->cost += COST_STEP;
    emit_jump(generator, &done, OP_JUMP_IF_DEFINED, value, 0)->flag = true;
    generate_into(generator, node->right, value);
    land_jumps(generator, &done, label(generator));
    emit_move(generator, slot, value);
}

static void generate_binary(Generator *generator, const Node *node, int slot)
{
    if (short_circuits(generator, node)) {
        generate_logical(generator, node, slot);
    } else if (node->operation == OPERATOR_NULLISH) {
        generate_nullish(generator, node, slot);
    } else {
        int left = generate_operand_before(generator, node->left, node->right);
        int right = generate_operand(generator, node->right);
        emit_binary(generator, node->operation, slot, left, right);
    }
}

static void generate_conditional(Generator *generator, const Node *node, int slot)
{
    Jumps otherwise = {0};
    Jumps done = {0};
    generate_branch(generator, node->left, false, &otherwise);
    generate_into(generator, node->right, slot);
    emit_jump(generator, &done, OP_JUMP, 0, 0);
    land_jumps(generator, &otherwise, label(generator));
    generate_into(generator, node->extra, slot);
    land_jumps(generator, &done, label(generator));
}

void generate_method(Generator *generator, const Node *node, int bound, int slot)
{
    generator->cost += COST_ALLOCATION;
    emit(generator, OP_METHOD, slot, bound, 0)->function = node->definition->function;
}

// A function written in a struct literal is bound to the new struct.
static void generate_struct(Generator *generator, const Node *node, int slot)
{
    int structure = take_slots(generator, 1);
    int first = take_slots(generator, node->list.count);
    generator->cost += COST_ALLOCATION;
    emit(generator, OP_STRUCT, structure, 0, 0);
    VEC_EACH (turn, node->list) {
        int i = generator->vm->options.left_to_right ? turn : node->list.count - 1 - turn;
        const Node *value = node->list.items[i]->left;
        if (value->kind == NODE_FUNCTION) {
            generate_method(generator, value, structure, first + i);
        } else {
            generate_into(generator, value, first + i);
        }
    }
    VEC_EACH (i, node->list) {
        generator->cost += COST_STEP;
        emit(generator, OP_SET_FIELD, first + i, structure, 0)->name = node->list.items[i]->name;
    }
    emit_move(generator, slot, structure);
}

static void generate_value(Generator *generator, const Node *node, int slot)
{
    switch (node->kind) {
    case NODE_CALL:
    case NODE_NEW:
        generate_call(generator, node, node->kind == NODE_NEW ? CALL_NEW : CALL_PLAIN, slot);
        break;
    case NODE_UNARY: {
        int operand = generate_operand(generator, node->left);
        generator->cost += COST_STEP;
        emit(generator, OP_UNARY, slot, operand, 0)->operation = node->operation;
        break;
    }
    case NODE_BINARY:
        generate_binary(generator, node, slot);
        break;
    case NODE_CONDITIONAL:
        generate_conditional(generator, node, slot);
        break;
    case NODE_PREFIX:
    case NODE_POSTFIX:
        generate_update(generator, node, slot);
        break;
    case NODE_ARRAY: {
        int first = generate_list(generator, NULL, &node->list);
        generator->cost += COST_ALLOCATION;
        emit(generator, OP_ARRAY, slot, first, node->list.count);
        break;
    }
    case NODE_STRUCT:
        generate_struct(generator, node, slot);
        break;
    case NODE_FUNCTION:
        generate_method(generator, node, constant(generator, value_real(SCOPE_SELF)), slot);
        break;
    default:
        generate_read(generator, node, slot);
        break;
    }
}

void generate_into(Generator *generator, const Node *node, int slot)
{
    int first_free = generator->next_slot;
    Value value = fold(generator, node);
    if (value.type != VALUE_UNSET) {
        emit_move(generator, slot, constant(generator, value));
    } else {
        generate_value(generator, node, slot);
    }
    generator->next_slot = first_free;
}
