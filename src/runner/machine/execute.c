// What each instruction does in full. interpret.c does the common cases faster.
#include "runner/engine/engine.h"

static Value operand(Vm *vm, int index)
{
    if (index < 0) {
        return vm->constants[index];
    }
    Value value = vm->frame->slots[index];
    if (value.type == VALUE_UNSET) {
        const Function *function = vm->frame->function;
        vm_error(vm, "local variable `%s` not set before reading it",
                 index < function->locals.count ? function->locals.items[index]->text : "?");
    }
    return value;
}

void vm_pause(Vm *vm)
{
    uint64_t limit = vm->options.ops_limit;
    if (limit && vm->ops > limit) {
        vm_fail(vm, "the game ran past the limit of %llu operations", (unsigned long long)limit);
    }
    if (vm->heap.allocated > vm->heap.threshold) {
        heap_collect(vm);
    }
    vm->checkpoint = limit ? limit : UINT64_MAX;
}

static void push_handler(Vm *vm, const Instruction *instruction)
{
    vm->handlers = heap_reserve(vm, vm->handlers, &vm->handler_capacity, vm->handler_count + 1,
                                sizeof(Handler));
    vm->handlers[vm->handler_count++] = (Handler){
        .landing = vm->landing,
        .frame = vm->frame,
        .instruction = instruction,
        .self = vm->frame->self,
        .other = vm->frame->other,
        .text_size = vm->text_size,
        .kept_count = vm->heap.kept_count,
        .reentry_depth = vm->reentry_depth,
    };
}

// The value of an instruction that computes one.
static Value evaluate(Vm *vm, const Instruction *in)
{
    Frame *frame = vm->frame;
    switch ((Opcode)in->opcode) {
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_DIVIDE:
    case OP_MOD:
    case OP_BINARY:
        return vm_binary(vm, in->operation, operand(vm, in->b), operand(vm, in->c));
    case OP_UNARY:
    case OP_STEP:
        return vm_unary(vm, in->operation, operand(vm, in->b));
    case OP_REPEAT_BEGIN: {
        Value count = vm_unary(vm, OPERATOR_PLUS, operand(vm, in->b));
        return value_int64(real_to_int64(value_number(count)));
    }
    case OP_GET_SELF:
        return vm_get(vm, frame->self, in->name);
    case OP_GET_GLOBAL:
        return vm_get(vm, vm->globals, in->name);
    case OP_GET_FIELD:
        return vm_get(vm, vm_scope(vm, operand(vm, in->b), in->name), in->name);
    case OP_GET_ENGINE:
        return world_get(vm, in->name);
    case OP_GET_INDEX:
        return vm_get_index(vm, operand(vm, in->b), operand(vm, in->c));
    case OP_GET_ROW:
        return vm_get_row(vm, operand(vm, in->b), operand(vm, in->c), in->flag);
    case OP_OWN_FIELD:
        return vm_own_field(vm, operand(vm, in->b), in->name);
    case OP_OWN_ELEMENT:
        return vm_own_element(vm, operand(vm, in->b), operand(vm, in->c));
    case OP_GET_ARGUMENT: {
        const Value *argument = vm_argument(vm, operand(vm, in->b), false);
        return argument ? *argument : value_undefined();
    }
    case OP_ARGUMENT_COUNT:
        return value_real(frame->argument_count);
    case OP_SELF:
        return value_struct(frame->self);
    case OP_OTHER:
        return value_struct(frame->other);
    case OP_ARRAY: {
        Array *array = array_create(vm, in->c);
        for (int i = 0; i < in->c; i++) {
            value_copy(&array->items[i], &frame->slots[in->b + i]);
        }
        vm_charge_moves(vm, in->c);
        return value_array(array);
    }
    case OP_STRUCT:
        return value_struct(struct_create(vm));
    case OP_METHOD:
        return value_struct(method_create(vm, in->function, vm_find_scope(vm, operand(vm, in->b))));
    default:
        return operand(vm, in->b);
    }
}

// Whether a conditional jump is taken.
static bool decide(Vm *vm, const Instruction *in)
{
    Frame *frame = vm->frame;
    switch ((Opcode)in->opcode) {
    case OP_JUMP_IF:
        return vm_truth(vm, operand(vm, in->b)) == in->flag;
    case OP_JUMP_COMPARE:
        return vm_compare(vm, in->operation, operand(vm, in->b), operand(vm, in->c)) & in->flag;
    case OP_JUMP_IF_DEFINED: {
        Value value = operand(vm, in->b);
        bool is_null = in->flag && value.type == VALUE_POINTER && value.integer == 0;
        return value.type != VALUE_UNDEFINED && !is_null;
    }
    case OP_WITH_NEXT:
        return vm_with_next(vm, frame->slots + in->b);
    default: {
        bool was_set = frame->function->has_set_statics;
        frame->function->has_set_statics = true;
        return was_set;
    }
    }
}

static void leave_without_value(Vm *vm)
{
    const Frame *frame = vm->frame;
    const Frame *caller = frame - 1;
    // A call whose value is not wanted is flagged, and a built-in's frame wants none.
    if (vm->is_classic && caller->function && frame->result >= vm->stack &&
        frame->result < vm->stack + STACK_SLOTS && !(caller->next[-1].flag & CALL_DISCARDS)) {
        vm_reject(vm, "the result of a classic script that returns none");
    }
    *frame->result = frame->is_construction ? value_struct(frame->self) : value_undefined();
    vm->frame--;
}

void vm_execute(Vm *vm, const Instruction *in)
{
    Frame *frame = vm->frame;
    Value *slots = frame->slots;
    switch ((Opcode)in->opcode) {
    case OP_JUMP_IF:
    case OP_JUMP_COMPARE:
    case OP_JUMP_IF_DEFINED:
    case OP_WITH_NEXT:
    case OP_STATICS_SET:
        frame->next += decide(vm, in) ? in->a : 0;
        break;
    case OP_SET_SELF:
        vm_set(vm, frame->self, in->name, operand(vm, in->a));
        break;
    case OP_SET_GLOBAL:
        struct_set(vm, vm->globals, in->name, operand(vm, in->a));
        break;
    case OP_SET_FIELD:
        vm_set_field(vm, operand(vm, in->b), in->name, operand(vm, in->a));
        break;
    case OP_SET_ENGINE:
        world_set(vm, in->name, operand(vm, in->a));
        break;
    case OP_SET_INDEX:
        vm_set_index(vm, operand(vm, in->b), operand(vm, in->c), operand(vm, in->a));
        break;
    case OP_SET_ARGUMENT:
        *vm_argument(vm, operand(vm, in->b), true) = operand(vm, in->a);
        break;
    case OP_OWN_LOCAL:
        vm_own(vm, &slots[in->a], frame_owner(frame, in->a));
        break;
    case OP_SHARE:
        if (in->a >= 0 && slots[in->a].type == VALUE_ARRAY) {
            slots[in->a].array->owner = 0;
        }
        break;
    case OP_CALL_VALUE:
        vm_begin_call(vm, slots[in->b], NULL, slots + in->b + 1, in->c, slots + in->a,
                      (CallStyle)(in->flag & ~CALL_DISCARDS));
        break;
    case OP_CALL_FIELD: {
        Struct *scope = vm_scope(vm, slots[in->b], in->name);
        vm_begin_call(vm, vm_get(vm, scope, in->name), scope, slots + in->b + 1, in->c,
                      slots + in->a, CALL_PLAIN);
        break;
    }
    case OP_RETURN: {
        Value value = operand(vm, in->b);
        *frame->result = frame->is_construction ? value_struct(frame->self) : value;
        vm->frame--;
        break;
    }
    case OP_EXIT:
        leave_without_value(vm);
        break;
    case OP_WITH_BEGIN:
        vm_with_begin(vm, slots + in->a, operand(vm, in->b));
        break;
    case OP_WITH_END:
        frame->self = slots[in->b].structure;
        frame->other = slots[in->b + 1].structure;
        break;
    case OP_TRY:
        push_handler(vm, in);
        break;
    case OP_TRY_END:
        vm->handler_count--;
        break;
    case OP_THROW:
        vm_throw(vm, operand(vm, in->b));
    case OP_REJECT:
        vm_fail(vm, "%s", in->reason);
    case OP_PROFILE:
        profile_enter_line(vm, in->profile);
        break;
    default:
        slots[in->a] = evaluate(vm, in);
        break;
    }
}
