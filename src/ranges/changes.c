// What a loop or another construct may change, which a walk must know before it goes in.
#include "ranges/flow.h"

static void note_place(Flow *flow, Changes *changes, const void *place)
{
    VEC_EACH (i, changes->places) {
        if (changes->places.items[i] == place)
            return;
    }
    changes->has_many_places |= changes->places.count == MOST_RECOLLECTIONS;
    if (!changes->has_many_places)
        VEC_PUSH(flow->arena, changes->places, place);
}

static void note_effects(Flow *flow, Changes *changes, const IrExpr *expr)
{
    Operation operation = operation_of(expr);
    bool adds = operation == OPERATION_PUSH || operation == OPERATION_FILL;
    if (adds || operation == OPERATION_SET || operation == OPERATION_CHECKED_SET) {
        Family *family = family_of(flow->analysis, expr->args[0]);
        note_place(flow, changes, family);
        if (adds)
            note_place(flow, changes, family_cells(flow->analysis, family));
    }
    if (operation == OPERATION_DICT_SET) {
        note_place(flow, changes, &flow->analysis->dict_keys);
        note_place(flow, changes, &flow->analysis->dict_values);
    }
    changes->has_unknown_effect |= has_unknown_effect(expr);
    for (int i = 0; i < expr->count; i++) {
        if (expr->args[i]->kind > IR_VARIABLE)
            note_effects(flow, changes, expr->args[i]);
    }
}

static void note_target(Flow *flow, Changes *changes, const IrExpr *target)
{
    if (target->kind == IR_GLOBAL || target->kind == IR_FIELD) {
        note_place(flow, changes, store_of(flow->analysis, target));
    } else if (target->kind != IR_VARIABLE) {
        changes->has_unknown_effect = true;
    } else if (variable_may_change(flow->procedure, target->variable) &&
               flow->joined_in[target->variable->index] != flow->join_count) {
        flow->joined_in[target->variable->index] = flow->join_count;
        Carried carried = {.variable = target->variable->index, .head = RANGE_EMPTY};
        VEC_PUSH(flow->arena, changes->variables, carried);
    }
}

static void note_changes(Flow *flow, Changes *changes, const IrStmt *stmt)
{
    changes->has_unknown_effect |= stmt->kind == IR_YIELD;
    if (stmt->value && stmt->value->kind > IR_VARIABLE)
        note_effects(flow, changes, stmt->value);
    if (stmt->target)
        note_target(flow, changes, stmt->target);
    if (!has_blocks(stmt))
        return;
    VEC_EACH (i, stmt->body)
        note_changes(flow, changes, stmt->body.items[i]);
    VEC_EACH (i, stmt->otherwise)
        note_changes(flow, changes, stmt->otherwise.items[i]);
    VEC_EACH (i, stmt->cases) {
        VEC_EACH (j, stmt->cases.items[i].body)
            note_changes(flow, changes, stmt->cases.items[i].body.items[j]);
    }
}

// Of `i = i + 1` or `i = i - 1`, as the step of a counted loop has it; else 0.
static signed char direction_of(const IrStmt *stmt)
{
    if (stmt->kind != IR_ASSIGN || stmt->target->kind != IR_VARIABLE ||
        stmt->value->kind != IR_BINARY)
        return 0;
    const IrExpr *left = stmt->value->args[0];
    const IrExpr *step = stmt->value->args[1];
    bool adds = text_equal(stmt->value->op, "+");
    if (left->kind != IR_VARIABLE || left->variable != stmt->target->variable ||
        step->kind != IR_NUMBER || !(adds || text_equal(stmt->value->op, "-")))
        return 0;
    return adds == (step->number > 0) ? 1 : -1;
}

static void note_counters(Changes *changes, const IrBlock *step)
{
    VEC_EACH (i, *step) {
        signed char direction = direction_of(step->items[i]);
        for (int j = 0; direction && j < changes->variables.count; j++) {
            Carried *carried = &changes->variables.items[j];
            if (carried->variable == step->items[i]->target->variable->index) {
                carried->direction = direction;
                carried->may_rise = direction > 0;
            }
        }
    }
}

Changes *changes_of(Flow *flow, IrStmt *construct)
{
    Analysis *analysis = flow->analysis;
    Changes *changes = construct->ranges_data;
    if (!changes) {
        construct->ranges_data = changes = ARENA_NEW(analysis->arena, Changes);
        flow->join_count++;
        note_changes(flow, changes, construct);
        if (construct->kind == IR_LOOP)
            note_counters(changes, &construct->otherwise);
        VEC_MOVE_TO(analysis->arena, changes->variables);
        VEC_MOVE_TO(analysis->arena, changes->places);
    }
    return changes;
}

void forget_changed_places(Flow *flow, const Changes *changes)
{
    if (changes->has_unknown_effect)
        forget_place(flow, NULL);
    if (changes->has_many_places)
        flow->recollections.count = 0;
    VEC_EACH (i, changes->places)
        forget_place(flow, changes->places.items[i]);
}

void forget_changes(Flow *flow, const Changes *changes)
{
    forget_changed_places(flow, changes);
    VEC_EACH (i, changes->variables)
        state_assign(flow, changes->variables.items[i].variable, known_new(flow, RANGE_ANY));
}
