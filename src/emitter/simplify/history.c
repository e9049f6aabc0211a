#include "emitter/simplify/history.h"

enum { MOST_KNOWN_ITEMS = 4, PASSING_NAME_DEPTH = 2 };

bool history_is_unchanged(const Folder *folder, const Expr *expr, int time)
{
    for (int i = 0; i < expr->count; i++) {
        if (!history_is_unchanged(folder, expr->args[i], time))
            return false;
    }
    return expr->kind != EXPR_LOCAL || history_of(folder, expr->local)->assigned_at < time;
}

// The index of the item of a local that the expression reads, or -1.
static int known_index(const Expr *expr)
{
    if (!expr_is_constant_item(expr) || !expr_local(expr->args[0]))
        return -1;
    double index = expr->args[1]->number;
    return index >= 0 && index < MOST_KNOWN_ITEMS ? (int)index : -1;
}

Expr *history_item(Folder *folder, Expr *expr, Seat seat)
{
    if (known_index(expr) < 0)
        return expr;
    Local *tuple = expr->args[0]->local;
    const KnownItem *items = history_of(folder, tuple)->items;
    const KnownItem *item = items ? &items[known_index(expr)] : NULL;
    if (!item || !item->atom || !item->scope->is_open ||
        !history_is_unchanged(folder, item->atom, item->since) ||
        !seat_admits(folder->unit, seat, item->atom))
        return expr;
    tuple->uses--;
    folder->has_more = true;
    if (expr_local(item->atom))
        item->atom->local->uses++;
    return item->atom;
}

static void note_item(Folder *folder, const Local *tuple, int index, Expr *atom, int since)
{
    History *history = history_of(folder, tuple);
    if (!history->items)
        history->items = ARENA_ARRAY(folder->unit->arena, KnownItem, MOST_KNOWN_ITEMS);
    history->items[index] = (KnownItem){atom, since, folder->scope};
}

void history_note_items(Folder *folder, const Local *local, const Expr *value)
{
    if (known_index(value) >= 0 && !local->is_foldable && value->args[0] != local->expr)
        note_item(folder, value->args[0]->local, known_index(value), local->expr, ++folder->clock);
    int count = expr_native(value) == NATIVE_TUPLE ? value->count : 0;
    for (int i = 0; i < count && i < MOST_KNOWN_ITEMS; i++) {
        if (expr_is_atom(value->args[i]))
            note_item(folder, local, i, value->args[i], folder->clock);
    }
}

bool history_is_passing_name(const Folder *folder, const Local *local, const Expr *value)
{
    bool is_item = known_index(value) >= 0
                       ? !value->args[0]->local->name
                       : expr_is_list_element(value) && expr_local(value->args[1]) &&
                             value->args[1]->local->definitions > 1;
    return is_item && local->is_confined && local->uses == 1 && local->definitions == 1 &&
           folder->scope->loop_depth + folder->unit->routine->is_hot >= PASSING_NAME_DEPTH;
}
