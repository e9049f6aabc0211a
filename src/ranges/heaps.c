// A heap that is only pushed, popped, measured and peeked at never shows where its items lie. If
// their order is total, library/_heap.py keeps it sorted, as GML shifts a list much faster than it
// sifts one. That module asks `hides_layout(heap, ...)`, which is answered here for the heap's
// whole family. The least item of a sorted heap comes last, so `heap[0]` becomes `heap[-1]`.
#include "ranges/analysis.h"

static void show(Analysis *analysis, const IrExpr *list)
{
    if (!ir_is_constant(list))
        family_of(analysis, list)->shows_layout = true;
}

static Family *add_use(Analysis *analysis, const IrExpr *expr)
{
    HeapUse use = {(IrExpr *)expr, family_of(analysis, expr->args[0])};
    VEC_PUSH(analysis->arena, analysis->heap_uses, use);
    return use.family;
}

static bool is_peek(const IrExpr *read)
{
    const IrExpr *index = read->args[1];
    return index->kind == IR_NUMBER && index->number == 0;
}

// A display of one item is sorted.
static void note_new_items(Analysis *analysis, const IrExpr *expr, Family *made)
{
    if (operation_of(expr) != OPERATION_FILL)
        made->shows_layout |= expr->count > 1;
    else if (expr->count > 2 || !text_equal(expr->op, "ds_list_add($0, $*)"))
        show(analysis, expr->args[0]);
}

void heaps_note_use(Analysis *analysis, const IrExpr *expr, Family *made)
{
    IrExpr *const *args = expr->args;
    Operation operation = operation_of(expr);
    if (operation == OPERATION_HIDES_LAYOUT) {
        Family *heap = add_use(analysis, expr);
        heap->is_heap = true;
        heap->shows_layout |= !ir_is_bool(args[1], true);
    }
    if (analysis->current->keeps_heaps)
        return;
    switch (operation) {
    case OPERATION_OTHER:
    case OPERATION_IDENTITY:
    case OPERATION_IS_NONE:
    case OPERATION_LENGTH:
    case OPERATION_NEW_LIST:
    case OPERATION_TUPLE_OF:
    case OPERATION_DICT_SET:
    case OPERATION_DICT_PUT:
        return;
    case OPERATION_LIST_OF:
    case OPERATION_REPEATED_ITEM:
    case OPERATION_FILL:
        note_new_items(analysis, expr, made);
        return;
    case OPERATION_PUSH:
    case OPERATION_INSERT:
    case OPERATION_SET:
    case OPERATION_CHECKED_SET:
        show(analysis, args[0]);
        return;
    default:
        break;
    }
    if (operation == OPERATION_CHECKED_GET && is_peek(expr)) {
        add_use(analysis, expr);
    } else if (operation != OPERATION_LOOKS || expr->count > 1) {
        for (int i = 0; i < expr->count; i++)
            show(analysis, args[i]);
    }
}

void heaps_decide(Arena *arena, const Analysis *analysis)
{
    VEC_EACH (i, analysis->heap_uses) {
        IrExpr *expr = analysis->heap_uses.items[i].expr;
        const Family *family = family_root(analysis->heap_uses.items[i].family);
        bool is_sorted = family->is_heap && !family->shows_layout;
        if (operation_of(expr) != OPERATION_CHECKED_GET && expr->kind == IR_TEMPLATE)
            *expr = *ir_bool(arena, is_sorted);
        else if (is_sorted && expr->kind == IR_CALL)
            expr->args[1] = ir_number(arena, -1);
    }
}
