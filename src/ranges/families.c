// Sorts containers into families, by merging the families of whatever is assigned to each other.
// One that is used in any way not known here joins the unknown family, with all that it holds.
#include "ranges/analysis.h"

Family *family_root(Family *family)
{
    while (family->merged_into) {
        if (family->merged_into->merged_into)
            family->merged_into = family->merged_into->merged_into;
        family = family->merged_into;
    }
    return family;
}

static Family *family_in(Analysis *analysis, Family **slot)
{
    if (!*slot)
        *slot = ARENA_NEW(analysis->arena, Family);
    return *slot = family_root(*slot);
}

static void merge_into(Analysis *analysis, Family **slot, Family *other);

static FamilyParts *parts_of(Analysis *analysis, Family *family)
{
    if (!family->parts)
        family->parts = ARENA_NEW(analysis->arena, FamilyParts);
    return family->parts;
}

static Family **part_slot(Analysis *analysis, Family *tuple, int index)
{
    tuple = family_root(tuple);
    return tuple->is_blurred || index >= MOST_TUPLE_PARTS
               ? &tuple->items
               : &parts_of(analysis, tuple)->items[index];
}

static Family **entries_slot(Analysis *analysis, Family *dict)
{
    return &parts_of(analysis, family_root(dict))->entries;
}

// A merge may change which slot is the right one, so that is found anew for each.
static void merge_parts(Analysis *analysis, Family *family, FamilyParts parts)
{
    for (int i = 0; i < MOST_TUPLE_PARTS; i++) {
        if (parts.items[i])
            merge_into(analysis, part_slot(analysis, family, i), parts.items[i]);
    }
    if (parts.entries)
        merge_into(analysis, entries_slot(analysis, family), parts.entries);
}

static Family *blurred(Analysis *analysis, Family *family)
{
    bool has_parts = !family->is_blurred && family->parts;
    family->is_blurred = true;
    if (has_parts)
        merge_parts(analysis, family, *family->parts);
    return family_root(family);
}

// NULL is the family of what is no list.
static void merge_into(Analysis *analysis, Family **slot, Family *other)
{
    while (other && *slot && family_root(*slot) != family_root(other)) {
        Family *kept = family_root(*slot);
        Family *merged = family_root(other);
        if (merged->rank > kept->rank) {
            merged = kept;
            kept = family_root(other);
        }
        kept->rank += kept->rank == merged->rank;
        merged->merged_into = kept;
        kept->grows |= merged->grows;
        kept->shrinks |= merged->shrinks;
        kept->is_counted |= merged->is_counted;
        kept->is_walked |= merged->is_walked;
        kept->is_untracked |= merged->is_untracked;
        kept->is_pushed_to |= merged->is_pushed_to;
        kept->is_reshaped |= merged->is_reshaped;
        kept->is_heap |= merged->is_heap;
        kept->shows_layout |= merged->shows_layout;
        if (merged->is_blurred)
            blurred(analysis, kept);
        if (merged->parts)
            merge_parts(analysis, kept, *merged->parts);
        slot = &family_root(kept)->items;
        other = merged->items;
    }
    if (!*slot)
        *slot = other;
}

static Family **variable_slot(const Analysis *analysis, const IrExpr *expr)
{
    return &analysis->current->families[expr->variable->index];
}

static Family *follow_compound(Analysis *analysis, const IrExpr *expr);

static inline Family *follow(Analysis *analysis, const IrExpr *expr)
{
    if (expr->kind == IR_VARIABLE)
        return family_in(analysis, variable_slot(analysis, expr));
    return expr->kind > IR_VARIABLE ? follow_compound(analysis, expr) : NULL;
}

// Most variables hold no container, so one gets a family of its own only if there is none to share.
static void follow_into(Analysis *analysis, Family **slot, const IrExpr *expr)
{
    if (expr->kind == IR_VARIABLE && *slot)
        merge_into(analysis, variable_slot(analysis, expr), *slot);
    else
        merge_into(analysis, slot, follow(analysis, expr));
}

static void escape(Analysis *analysis, const IrExpr *expr)
{
    follow_into(analysis, &analysis->unknown, expr);
}

// Follows the arguments from `first` on for what they do, not for what they give.
static void follow_arguments(Analysis *analysis, const IrExpr *expr, int first)
{
    for (int i = first; i < expr->count; i++) {
        if (expr->args[i]->kind > IR_VARIABLE)
            follow(analysis, expr->args[i]);
    }
}

static Family *follow_list(Analysis *analysis, const IrExpr *expr)
{
    Family *family = follow(analysis, expr);
    return family_in(analysis, &family);
}

static void add_items(Analysis *analysis, Family *list, const IrExpr *expr, int first, int end)
{
    for (int i = first; i < end; i++) {
        Family *item = follow(analysis, expr->args[i]);
        merge_into(analysis, &family_root(list)->items, item);
    }
}

static Family *family_of_site(Analysis *analysis, const IrExpr *expr)
{
    if (!expr->ranges_index) {
        VEC_PUSH(analysis->arena, analysis->sites, ARENA_NEW(analysis->arena, Family));
        ((IrExpr *)expr)->ranges_index = analysis->sites.count; // as 0 is for none yet
    }
    return family_root(analysis->sites.items[expr->ranges_index - 1]);
}

static void note_read_whole(Analysis *analysis, Family *family)
{
    if (family && !analysis->knows_families)
        VEC_PUSH(analysis->arena, analysis->read_whole, family);
}

static Family *follow_call(Analysis *analysis, const IrExpr *call)
{
    Procedure *callee = call->kind == IR_CALL ? procedure_of(call->function) : NULL;
    bool is_open = !callee || callee->is_open;
    if (callee && callee->only_reports) {
        follow_arguments(analysis, call, 0);
        return NULL;
    }
    if (callee && call->function->only_reads) {
        for (int i = 0; i < call->count; i++)
            note_read_whole(analysis, follow(analysis, call->args[i]));
        return NULL;
    }
    for (int i = 0; i < call->count; i++) {
        if (is_open)
            escape(analysis, call->args[i]);
        else
            follow_into(analysis, &callee->families[i], call->args[i]);
    }
    return is_open ? analysis->unknown : family_in(analysis, &callee->result_family);
}

static bool is_display(const Analysis *analysis, const IrExpr *expr)
{
    return expr->kind == IR_VARIABLE && analysis->current->displays[expr->variable->index];
}

static bool starts_display(Analysis *analysis, const IrExpr *expr)
{
    Operation operation = operation_of(expr);
    return operation == OPERATION_NEW_DICT || operation == OPERATION_NEW_LIST ||
           operation == OPERATION_LIST_OF ||
           (operation == OPERATION_IDENTITY && is_display(analysis, expr->args[0]));
}

// The program cannot name the temporary of a display, so nothing else sees that grow.
static void follow_growth(Analysis *analysis, const IrExpr *expr, int first_item)
{
    const IrExpr *owner = expr->args[0];
    add_items(analysis, follow_list(analysis, owner), expr, first_item, expr->count);
    follow_list(analysis, owner)->grows |= !is_display(analysis, owner);
}

static Family *items_of(Analysis *analysis, const IrExpr *list)
{
    return family_in(analysis, &blurred(analysis, follow_list(analysis, list))->items);
}

static void share_items(Analysis *analysis, Family *list, const IrExpr *source)
{
    Family *items = items_of(analysis, source);
    merge_into(analysis, &family_root(list)->items, items);
}

static Family *follow_derived_list(Analysis *analysis, const IrExpr *expr)
{
    Family *list = family_of_site(analysis, expr);
    follow_arguments(analysis, expr, 1);
    share_items(analysis, list, expr->args[0]);
    if (operation_of(expr) == OPERATION_JOINED_ITEMS)
        share_items(analysis, list, expr->args[1]);
    list = family_root(list);
    list->shows_layout = true;
    return list;
}

static void follow_reshaping(Analysis *analysis, const IrExpr *expr, Operation operation)
{
    Family *list = follow_list(analysis, expr->args[0]);
    list->grows = list->shrinks = list->is_reshaped = true;
    follow_arguments(analysis, expr, 1);
    if (operation == OPERATION_INSERT)
        add_items(analysis, list, expr, expr->count - 1, expr->count);
    if (operation == OPERATION_COPY)
        share_items(analysis, list, copied_list(expr));
}

static Family *follow_new_tuple(Analysis *analysis, const IrExpr *expr)
{
    Family *tuple = family_of_site(analysis, expr);
    for (int i = 0; i < expr->count; i++) {
        Family *item = follow(analysis, expr->args[i]);
        if (item)
            merge_into(analysis, part_slot(analysis, tuple, i), item);
    }
    return family_root(tuple);
}

static bool is_part_index(const IrExpr *index)
{
    return index->kind == IR_NUMBER && index->number >= 0 && index->number < MOST_TUPLE_PARTS;
}

static Family *follow_item(Analysis *analysis, const IrExpr *expr)
{
    const IrExpr *index = expr->args[1];
    follow_arguments(analysis, expr, 1);
    Family *owner = follow_list(analysis, expr->args[0]);
    if (expr->gives_scalar)
        return NULL;
    if (operation_of(expr) == OPERATION_TUPLE_FIELD && is_part_index(index))
        return family_in(analysis, part_slot(analysis, owner, (int)index->number));
    return family_in(analysis, &blurred(analysis, owner)->items);
}

static Family *follow_new_dict(Analysis *analysis, const IrExpr *expr)
{
    Family *dict = family_of_site(analysis, expr);
    Family *entries = family_in(analysis, entries_slot(analysis, dict));
    entries->grows = entries->shrinks = entries->is_untracked = true;
    return dict;
}

static void add_key(Analysis *analysis, const IrExpr *expr, int index)
{
    Family *dict = follow_list(analysis, expr->args[0]);
    add_items(analysis, family_in(analysis, entries_slot(analysis, dict)), expr, index, index + 1);
}

static Family *follow_operation(Analysis *analysis, const IrExpr *expr)
{
    Operation operation = operation_of(expr);
    IrExpr *const *args = expr->args;
    Family *list = NULL;
    switch (operation) {
    case OPERATION_OTHER:
        return follow_call(analysis, expr);
    case OPERATION_OR_ELSE:
        list = follow(analysis, args[0]);
        follow_into(analysis, &list, args[1]);
        return list;
    case OPERATION_IDENTITY:
        return follow(analysis, args[0]);
    case OPERATION_NEW_LIST:
        return family_of_site(analysis, expr);
    case OPERATION_NEW_DICT:
        return follow_new_dict(analysis, expr);
    case OPERATION_TUPLE_OF:
        return follow_new_tuple(analysis, expr);
    case OPERATION_LIST_OF:
    case OPERATION_REPEATED_ITEM:
        list = family_of_site(analysis, expr);
        add_items(analysis, list, expr, 0, operation == OPERATION_REPEATED_ITEM ? 1 : expr->count);
        return list;
    case OPERATION_SAME_ITEMS:
    case OPERATION_SOME_ITEMS:
    case OPERATION_PADDED_ITEMS:
    case OPERATION_JOINED_ITEMS:
    case OPERATION_REPEATED_ITEMS:
        return follow_derived_list(analysis, expr);
    case OPERATION_SPILLS_ITEMS:
        follow_arguments(analysis, expr, 0);
        merge_into(analysis, &analysis->unknown, items_of(analysis, expr->args[expr->count - 1]));
        return analysis->unknown;
    case OPERATION_DICT_COPY:
        list = follow_list(analysis, args[0]);
        list->is_counted = list->is_walked = true;
        return list;
    case OPERATION_PUSH:
    case OPERATION_FILL:
        follow_growth(analysis, expr, 1);
        follow_list(analysis, args[0])->is_pushed_to |= operation == OPERATION_PUSH;
        return NULL;
    case OPERATION_POP:
        follow_reshaping(analysis, expr, operation);
        return family_in(analysis, &follow_list(analysis, args[0])->items);
    case OPERATION_REMOVE:
    case OPERATION_INSERT:
    case OPERATION_COPY:
        follow_reshaping(analysis, expr, operation);
        return NULL;
    case OPERATION_DICT_PUT:
        add_key(analysis, expr, expr->count - 2);
        follow_growth(analysis, expr, expr->count - 1);
        return NULL;
    case OPERATION_DICT_DROP:
        follow_list(analysis, args[0])->shrinks = true;
        return NULL;
    case OPERATION_DICT_COUNT:
        follow_growth(analysis, expr, expr->count);
        return NULL;
    case OPERATION_DICT_ORDER:
        add_key(analysis, expr, expr->count - 1);
        return NULL;
    case OPERATION_SET:
    case OPERATION_CHECKED_SET:
    case OPERATION_DICT_SET:
        add_items(analysis, follow_list(analysis, args[0]), expr, 2, 3);
        return NULL;
    case OPERATION_DICT_GET:
    case OPERATION_GET:
    case OPERATION_CHECKED_GET:
    case OPERATION_TUPLE_FIELD:
        return follow_item(analysis, expr);
    default:
        follow_arguments(analysis, expr, 0);
        return NULL;
    }
}

// Through its table the runtime may do anything with a dict.
static void note_field(Analysis *analysis, const IrExpr *field)
{
    const IrExpr *owner = field->args[0];
    KeyedPart part = store_of(analysis, field)->part;
    if (part == KEYED_TABLE)
        escape(analysis, owner);
    else if (part == KEYED_SIZE)
        follow_list(analysis, owner)->is_counted = true;
    else if (part == KEYED_ENTRIES || part == KEYED_GAPS)
        follow_list(analysis, owner)->is_walked = true;
}

// Of a global or a field. Each family of dicts has entries of its own.
static Family **stored_slot(Analysis *analysis, const IrExpr *expr)
{
    if (store_of(analysis, expr)->part == KEYED_ENTRIES)
        return entries_slot(analysis, follow_list(analysis, expr->args[0]));
    return &store_of(analysis, expr)->family;
}

static Family *follow_compound(Analysis *analysis, const IrExpr *expr)
{
    Family *family = NULL;
    switch (expr->kind) {
    case IR_GLOBAL:
    case IR_FIELD:
        follow_arguments(analysis, expr, 0);
        if (expr->kind == IR_FIELD)
            note_field(analysis, expr);
        return family_in(analysis, stored_slot(analysis, expr));
    case IR_CALL:
    case IR_FRAME:
    case IR_TEMPLATE:
        family = follow_operation(analysis, expr);
        if (analysis->program->may_sort_heaps && !analysis->knows_families)
            heaps_note_use(analysis, expr, family);
        return family;
    default:
        follow_arguments(analysis, expr, 0);
        return NULL;
    }
}

static void follow_assignment(Analysis *analysis, const IrExpr *target, const IrExpr *value)
{
    Family *family = follow(analysis, value);
    if (target->kind == IR_VARIABLE) {
        if (!family)
            return;
        merge_into(analysis, variable_slot(analysis, target), family);
        analysis->current->displays[target->variable->index] =
            !variable_may_change(analysis->current, target->variable) &&
            starts_display(analysis, value);
    } else if (target->kind == IR_TEMPLATE) {
        merge_into(analysis, &analysis->unknown, family);
        follow_call(analysis, target);
    } else {
        follow(analysis, target);
        merge_into(analysis, stored_slot(analysis, target), family);
    }
}

static void follow_block(Analysis *analysis, const IrBlock *block)
{
    VEC_EACH (i, *block) {
        IrStmt *stmt = block->items[i];
        Operation operation = stmt->value ? operation_of(stmt->value) : OPERATION_OTHER;
        if (operation == OPERATION_DICT_COUNT || operation == OPERATION_DICT_ORDER) {
            Upkeep upkeep = {stmt, follow_list(analysis, stmt->value->args[0])};
            VEC_PUSH(analysis->arena, analysis->upkeep, upkeep);
        }
        if (operation == OPERATION_NEW_DICT)
            records_add(analysis, block, i);
        if (stmt->kind == IR_ASSIGN)
            follow_assignment(analysis, stmt->target, stmt->value);
        else if (stmt->kind == IR_RETURN && stmt->value)
            follow_into(analysis, &analysis->current->result_family, stmt->value);
        else if (stmt->kind == IR_YIELD || stmt->kind == IR_THROW)
            escape(analysis, stmt->value);
        else if (stmt->kind == IR_TRY && stmt->target)
            escape(analysis, stmt->target);
        else if (stmt->value && stmt->value->kind > IR_VARIABLE)
            follow(analysis, stmt->value);
        if (!has_blocks(stmt))
            continue;
        follow_block(analysis, &stmt->body);
        follow_block(analysis, &stmt->otherwise);
        VEC_EACH (j, stmt->cases)
            follow_block(analysis, &stmt->cases.items[j].body);
    }
}

void families_start(Analysis *analysis)
{
    Family *unknown = family_in(analysis, &analysis->unknown);
    unknown->items = unknown;
    unknown->rank = UINT8_MAX; // so it stays a root
    unknown->grows = unknown->shrinks = unknown->is_counted = unknown->is_walked = true;
    unknown->is_blurred = unknown->is_untracked = unknown->shows_layout = true;
}

void families_follow(Analysis *analysis, Procedure *procedure)
{
    analysis->current = procedure;
    follow_block(analysis, &procedure->function->body);
}

static void open_procedure(Analysis *analysis, Procedure *procedure)
{
    const IrFunction *function = procedure->function;
    merge_into(analysis, &procedure->result_family, analysis->unknown);
    for (int i = 0; i < function->parameter_count; i++)
        merge_into(analysis, &procedure->families[i], analysis->unknown);
    VEC_EACH (i, function->frame_inputs)
        merge_into(analysis, &procedure->families[function->frame_inputs.items[i]->index],
                   analysis->unknown);
}

static void spread_whole_reads(Analysis *analysis)
{
    VEC_EACH (i, analysis->read_whole) {
        Family *family = family_root(analysis->read_whole.items[i]);
        if (family->is_read_whole)
            continue;
        family->is_read_whole = family->is_walked = family->is_counted = family->shows_layout =
            true;
        note_read_whole(analysis, family->items);
        for (int j = 0; family->parts && j < MOST_TUPLE_PARTS; j++)
            note_read_whole(analysis, family->parts->items[j]);
        if (family->parts)
            note_read_whole(analysis, family->parts->entries);
    }
}

void families_finish(Analysis *analysis)
{
    Store *entries = map_get(&analysis->fields, "entries");
    merge_into(analysis, entries_slot(analysis, analysis->unknown),
               entries ? family_in(analysis, &entries->family) : analysis->unknown);
    VEC_EACH (i, analysis->stores) {
        if (analysis->stores.items[i]->is_open)
            merge_into(analysis, &analysis->stores.items[i]->family, analysis->unknown);
    }
    VEC_EACH (i, analysis->procedures) {
        if (analysis->procedures.items[i]->is_open)
            open_procedure(analysis, analysis->procedures.items[i]);
    }
    spread_whole_reads(analysis);
    records_finish(analysis);
    analysis->knows_families = true;
}

Family *family_of(Analysis *analysis, const IrExpr *expr)
{
    return follow_list(analysis, expr);
}

// A walk that came upon these only on its way would have to start again.
static Range lengths_after_changes(const Family *family)
{
    if (family->is_untracked || family->is_reshaped)
        return (Range){0, INFINITY};
    return family->is_pushed_to ? (Range){NARROW_LIMIT - 1, INFINITY} : RANGE_EMPTY;
}

FamilyCells *family_cells(Analysis *analysis, Family *family)
{
    if (!family->cells) {
        family->cells = ARENA_NEW(analysis->arena, FamilyCells);
        *family->cells = (FamilyCells){EMPTY_CELL, EMPTY_CELL, EMPTY_CELL, NULL};
        family->cells->length.range = lengths_after_changes(family);
        if (family->is_untracked) {
            family->cells->items.range = RANGE_ANY;
            family->cells->holds_none.range = RANGE_BOOL;
        }
    }
    return family->cells;
}

Cell *family_part_cell(Analysis *analysis, Family *tuple, const IrExpr *index)
{
    FamilyCells *cells = family_cells(analysis, tuple);
    if (tuple->is_untracked || !is_part_index(index))
        return &cells->items;
    if (!cells->parts) {
        cells->parts = ARENA_ARRAY(analysis->arena, Cell, MOST_TUPLE_PARTS);
        for (int i = 0; i < MOST_TUPLE_PARTS; i++)
            cells->parts[i] = EMPTY_CELL;
    }
    return &cells->parts[(int)index->number];
}
