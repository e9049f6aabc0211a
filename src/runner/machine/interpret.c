// The machine's loop. It does the common case of the common instructions in place; whatever else
// falls through to vm_execute(), which can do every instruction in full.
#include "runner/machine/vm.h"

#include <math.h>

static inline bool copy_if_set(Value *to, const Value *from)
{
    if (from->type == VALUE_UNSET) {
        return false;
    }
    value_copy(to, from);
    return true;
}

static inline bool assign_field(const Struct *scope, const Symbol *name, const Value *value)
{
    Field *field = struct_slot(scope, name);
    return field->name && copy_if_set(&field->value, value);
}

// The element, or NULL unless this is a real within an array's bounds.
static inline Value *plain_element(const Value *array, const Value *index)
{
    if (array->type == VALUE_ARRAY && index->type == VALUE_REAL && index->real >= 0 &&
        index->real < array->array->count) {
        return &array->array->items[(int)index->real];
    }
    return NULL;
}

static inline void set_real(Value *slot, double real)
{
    slot->real = real;
    slot->type = VALUE_REAL;
}

static inline double remainder_of(double left, double right)
{
    // fmod is slow, and most remainders are of whole numbers.
    if (left > 0 && left < 0x1p53 && right >= 1 && right < 0x1p53) {
        int64_t dividend = (int64_t)left;
        int64_t divisor = (int64_t)right;
        if ((double)dividend == left && (double)divisor == right) {
            return (double)(dividend % divisor);
        }
    }
    return fmod(left, right);
}

#define OPERAND(index) (((index) < 0 ? constants : slots) + (index))
#define ARE_REALS()                                 \
    (left = OPERAND(in->b), right = OPERAND(in->c), \
     left->type == VALUE_REAL && right->type == VALUE_REAL)

// NOLINTNEXTLINE(readability-function-size,readability-function-cognitive-complexity)
void vm_interpret(Vm *vm, const Frame *entry)
{
    const Value *const constants = vm->constants;
    Frame *frame = vm->frame;
    const Instruction *next = frame->next;
    Value *slots = frame->slots;
    uint64_t ops = vm->ops;
    const Value *left;
    const Value *right;
    Value *element;

    // In this switch `continue` has done the instruction, and `break` leaves it to vm_execute().
    for (;;) {
        const Instruction *in = next++;
        ops += in->cost;
        switch ((Opcode)in->opcode) {
        case OP_MOVE:
            if (copy_if_set(&slots[in->a], OPERAND(in->b))) {
                continue;
            }
            break;
        case OP_ADD:
            if (ARE_REALS()) {
                set_real(&slots[in->a], left->real + right->real);
                continue;
            }
            break;
        case OP_SUBTRACT:
            if (ARE_REALS()) {
                set_real(&slots[in->a], left->real - right->real);
                continue;
            }
            break;
        case OP_MULTIPLY:
            if (ARE_REALS()) {
                set_real(&slots[in->a], left->real * right->real);
                continue;
            }
            break;
        case OP_DIVIDE:
            if (ARE_REALS() && right->real != 0) {
                set_real(&slots[in->a], left->real / right->real);
                continue;
            }
            break;
        case OP_MOD:
            if (ARE_REALS() && right->real != 0) {
                set_real(&slots[in->a], remainder_of(left->real, right->real));
                continue;
            }
            break;
        case OP_STEP:
            if (slots[in->b].type == VALUE_REAL) {
                set_real(&slots[in->a], slots[in->b].real + in->c);
                continue;
            }
            break;
        case OP_JUMP:
            goto jump;
        case OP_JUMP_IF:
            left = OPERAND(in->b);
            if (left->type != VALUE_BOOL && (left->type != VALUE_REAL || left->real == 0.5)) {
                break;
            }
            if ((left->real > 0.5) == in->flag) {
                goto jump;
            }
            continue;
        case OP_JUMP_COMPARE:
            if (ARE_REALS() && !isnan(left->real - right->real)) {
                double difference = left->real - right->real;
                int rank = (difference >= -vm->epsilon) + (difference > vm->epsilon);
                if (in->flag >> rank & 1) {
                    goto jump;
                }
                continue;
            }
            break;
        case OP_REPEAT:
            if (slots[in->b].integer > 0) {
                slots[in->b].integer--;
                goto jump;
            }
            continue;
        case OP_GET_SELF:
            if (copy_if_set(&slots[in->a], &struct_slot(frame->self, in->name)->value)) {
                continue;
            }
            break;
        case OP_SET_SELF:
            if (assign_field(frame->self, in->name, OPERAND(in->a))) {
                continue;
            }
            break;
        case OP_GET_GLOBAL:
            if (copy_if_set(&slots[in->a], &struct_slot(vm->globals, in->name)->value)) {
                continue;
            }
            break;
        case OP_SET_GLOBAL:
            if (assign_field(vm->globals, in->name, OPERAND(in->a))) {
                continue;
            }
            break;
        case OP_GET_FIELD:
            left = OPERAND(in->b);
            if (left->type == VALUE_STRUCT &&
                copy_if_set(&slots[in->a], &struct_slot(left->structure, in->name)->value)) {
                continue;
            }
            break;
        case OP_SET_FIELD:
            left = OPERAND(in->b);
            if (left->type == VALUE_STRUCT &&
                assign_field(left->structure, in->name, OPERAND(in->a))) {
                continue;
            }
            break;
        case OP_GET_INDEX:
            element = plain_element(OPERAND(in->b), OPERAND(in->c));
            if (element) {
                value_copy(&slots[in->a], element);
                continue;
            }
            break;
        case OP_SET_INDEX:
            element = plain_element(OPERAND(in->b), OPERAND(in->c));
            if (element && copy_if_set(element, OPERAND(in->a))) {
                continue;
            }
            break;
        case OP_OWN_LOCAL:
            if (slots[in->a].type == VALUE_ARRAY &&
                (!vm->is_classic || slots[in->a].array->owner == frame_owner(frame, in->a))) {
                continue;
            }
            break;
        case OP_CALL_BUILTIN: {
            frame->next = next;
            vm->ops = ops;
            Value result = in->function->run(&(Call){vm, slots + in->b, in->c, in->function});
            value_copy(&slots[in->a], &result);
            ops = vm->ops;
            continue;
        }
        case OP_CALL:
            frame->next = next;
            vm->ops = ops;
            vm_enter(vm, in->function, slots + in->b, in->c, slots + in->a);
            goto resume;
        case OP_RETURN:
            if (frame->is_construction || !copy_if_set(frame->result, OPERAND(in->b))) {
                break;
            }
            vm->frame--;
            vm->ops = ops;
            goto resume;
        default:
            break;
        }
        frame->next = next;
        vm->ops = ops;
        vm_execute(vm, in);
    resume:
        frame = vm->frame;
        if (frame < entry) {
            return;
        }
        if (vm->ops >= vm->checkpoint) {
            vm_pause(vm);
        }
        next = frame->next;
        slots = frame->slots;
        ops = vm->ops;
        continue;
    jump:
        next += in->a;
        if (ops >= vm->checkpoint) {
            frame->next = next;
            vm->ops = ops;
            goto resume;
        }
    }
}
