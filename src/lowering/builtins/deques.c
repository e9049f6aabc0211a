// A deque that serves as a queue is worked on in place, so that a local one need not be made at
// all:
//
//     while (queue_served < array_length(queue_waiting)) {
//         var cell = queue_waiting[queue_served];
//         queue_served += 1;
#include "lowering/constructs.h"

// Until then the slots of the items that have left are not worth giving up.
enum { MOST_IDLE_SLOTS = 255 };

static bool is_deque(const Lowerer *lw, Value value)
{
    return !lw->is_dead && type_kinds(value.type) == KIND_OBJECT && value.type.count == 1;
}

static void write_field(Lowerer *lw, Value deque, const char *name, IrExpr *value)
{
    const Member *member = class_find_member(deque.type.cls, name, NULL);
    add_assign(lw, ir_field(lw->arena, deque.expr, member->slot, member->name), value);
}

static Function *function_beside(Lowerer *lw, const Class *deque, const char *name)
{
    const Function *method = class_find_member(deque, "popleft", NULL)->function;
    return symbol_lookup(lw->program, method->scope->module->scope, name)->function;
}

// The argument is a display, whose list nothing else has.
Value short_new_deque(Lowerer *lw, Arguments args, const Function *maker)
{
    Value list = args.values.items[0];
    if (lw->is_dead || !type_is_instance(list.type, CLASS_LIST))
        return GENERAL;
    Class *cls = hint_of_result(lw->program, (Function *)maker)->cls;
    Value deque = allocate_primitive(lw, cls, ir_number(lw->arena, cls->id));
    deque.type.items = list.type.items;
    write_field(lw, deque, "waiting", list.expr);
    write_field(lw, deque, "served", ir_number(lw->arena, 0));
    write_field(lw, deque, "capacity", ir_number(lw->arena, -1));
    return deque;
}

typedef struct {
    IrExpr *waiting;
    IrExpr *served;
    IrExpr *end;
} Queue;

static Queue open_queue(Lowerer *lw, Value deque)
{
    Queue queue = {.served = read_field_named(lw, deque, "served")};
    queue.waiting = read_field_named(lw, deque, "waiting");
    queue.end = call_raw(lw, "list_size", EXPRS(queue.waiting));
    return queue;
}

static IrExpr *test_has_items(Lowerer *lw, Queue queue)
{
    return hold(lw, compare_ints(lw, queue.served, "<", queue.end));
}

static void raise_if_empty(Lowerer *lw, Queue queue, const char *message)
{
    Branch branch = branch_begin(lw, test_has_items(lw, queue));
    branch_else(lw, &branch);
    raise_builtin(lw, "IndexError", ARGUMENTS(str_value(lw, message)));
    branch_end(lw, &branch);
}

static IrExpr *plus(Lowerer *lw, IrExpr *number, const char *sign, int change)
{
    return hold(lw, ir_binary(lw->arena, number, sign, ir_number(lw->arena, change)));
}

Value short_deque_truth(Lowerer *lw, Arguments args)
{
    Value deque = args.values.items[0];
    return is_deque(lw, deque) ? (Value){test_has_items(lw, open_queue(lw, deque)), TYPE_BOOL}
                               : GENERAL;
}

Value short_deque_size(Lowerer *lw, Arguments args)
{
    if (!is_deque(lw, args.values.items[0]))
        return GENERAL;
    Queue queue = open_queue(lw, args.values.items[0]);
    return held_value(lw, ir_binary(lw->arena, queue.end, "-", queue.served), TYPE_INT);
}

Value short_deque_append(Lowerer *lw, Arguments args)
{
    Value deque = args.values.items[0];
    if (!is_deque(lw, deque) || holds(lw, feature_is_needed(lw, "bounded deques")))
        return GENERAL;
    IrExpr *item = place_store(lw, deque.type.items[0], args.values.items[1]);
    call_raw(lw, "list_push", EXPRS(read_field_named(lw, deque, "waiting"), item));
    return none_value(lw);
}

// Either end.
Value short_deque_item(Lowerer *lw, Arguments args)
{
    Value deque = args.values.items[0];
    Value index = args.values.items[1];
    if (!is_deque(lw, deque) || type_kinds(index.type) != KIND_INT ||
        index.expr->kind != IR_NUMBER || (index.expr->number != 0 && index.expr->number != -1))
        return GENERAL;
    Queue queue = open_queue(lw, deque);
    raise_if_empty(lw, queue, "deque index out of range");
    IrExpr *slot = index.expr->number == 0 ? queue.served : plus(lw, queue.end, "-", 1);
    return place_load(lw, deque.type.items[0],
                      call_raw(lw, "list_get", EXPRS(queue.waiting, slot)));
}

Value short_pop_left(Lowerer *lw, Arguments args)
{
    Value deque = args.values.items[0];
    if (!is_deque(lw, deque))
        return GENERAL;
    Queue queue = open_queue(lw, deque);
    raise_if_empty(lw, queue, "pop from an empty deque");
    queue = open_queue(lw, deque);
    IrExpr *most = ir_number(lw->arena, MOST_IDLE_SLOTS);
    Branch branch = branch_begin(lw, compare_ints(lw, queue.served, ">", most));
    Function *tidy = function_beside(lw, deque.type.cls, "tidy");
    queue = open_queue(lw, deque);
    write_field(lw, deque, "served", call_typed_raw(lw, tidy, EXPRS(queue.waiting, queue.served)));
    branch_end(lw, &branch);
    // Each step reads the fields anew, which takes less than keeping them in temporaries.
    queue = open_queue(lw, deque);
    IrExpr *item = call_raw(lw, "list_get", EXPRS(queue.waiting, queue.served));
    write_field(lw, deque, "served", plus(lw, read_field_named(lw, deque, "served"), "+", 1));
    return place_load(lw, deque.type.items[0], item);
}
