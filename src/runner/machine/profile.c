// Charges operations to lines of GML. Those of a helper go to the line that called it.
#include "runner/machine/vm.h"

static ProfileCost *cost_at(Vm *vm, ProfileLine *line, const Function *helper)
{
    VEC_EACH (i, line->costs) {
        if (line->costs.items[i]->helper == helper) {
            return line->costs.items[i];
        }
    }
    ProfileCost *cost = ARENA_NEW(vm->arena, ProfileCost);
    cost->helper = helper;
    VEC_PUSH(vm->arena, line->costs, cost);
    return cost;
}

void profile_settle(Vm *vm)
{
    if (vm->profile_cost) {
        vm->profile_cost->ops += vm->ops - vm->profiled_ops;
    }
    vm->profiled_ops = vm->ops;
}

void profile_enter_line(Vm *vm, ProfileLine *line)
{
    profile_settle(vm);
    vm->frame->profile_line = line;
    const Function *helper = NULL;
    for (const Frame *frame = vm->frame; frame > vm->frames; frame--) {
        if (frame->function && !frame->profile_line->is_in_helper) {
            vm->profile_cost = cost_at(vm, frame->profile_line, helper);
            return;
        }
        helper = frame->function ? frame->function : helper;
    }
    vm->profile_cost = cost_at(vm, line, NULL);
}
