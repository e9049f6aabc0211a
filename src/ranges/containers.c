// What is known of the items of lists, tuples and dicts.
#include "ranges/flow.h"

// A loop over a list has as many turns as that had items, unless it is ever resized.
static Known *estimate_new_list(Flow *flow, const IrExpr *expr)
{
    Analysis *analysis = flow->analysis;
    const Family *source = expr->count > 1 ? family_of(analysis, expr->args[1]) : NULL;
    Known *list = known_new(flow, RANGE_EMPTY);
    Range length = {0, expr->count ? INFINITY : 0};
    if (expr->count && !(source && (source->grows || source->shrinks))) {
        list->first_length = estimate(flow, expr->args[0]);
        length = range_max(range_of(0), known_range(list->first_length));
    }
    cell_add(analysis, &family_cells(analysis, family_of(analysis, expr))->length, length);
    return list;
}

static Known *estimate_new_sequence(Flow *flow, const IrExpr *expr, Operation operation)
{
    Analysis *analysis = flow->analysis;
    Family *family = family_of(analysis, expr);
    FamilyCells *cells = family_cells(analysis, family);
    bool is_display = operation == OPERATION_LIST_OF || operation == OPERATION_TUPLE_OF;
    Known *sequence = known_new(flow, RANGE_EMPTY);
    if (operation == OPERATION_TUPLE_OF)
        sequence->fields = ARENA_ARRAY(flow->arena, Known *, expr->count + 1);
    Range length = range_of(is_display ? expr->count : 0);
    for (int i = 0; i < expr->count; i++) {
        Known *argument = estimate(flow, expr->args[i]);
        if (sequence->fields) {
            sequence->fields[sequence->field_count++] = known_without_test(flow, argument);
            IrExpr index = {.kind = IR_NUMBER, .number = i};
            cell_add(analysis, family_part_cell(analysis, family, &index), known_range(argument));
        }
        if (is_display || i < expr->count - 1) {
            cell_add(analysis, &cells->items, known_range(argument));
        } else {
            sequence->first_length = argument;
            length = range_max(range_of(0), known_range(argument));
        }
    }
    cell_add(analysis, &cells->length, length);
    return sequence;
}

static Known *estimate_tuple_field(Flow *flow, const IrExpr *expr)
{
    const Known *tuple = estimate(flow, expr->args[0]);
    const IrExpr *index = expr->args[1];
    if (index->kind == IR_NUMBER && index->number < tuple->field_count)
        return tuple->fields[(int)index->number];
    Family *family = family_of(flow->analysis, expr->args[0]);
    Recollection field = {.place = &flow->analysis->tuple_fields, tuple, estimate(flow, index)};
    field.is_lasting = field.only_names = true;
    return load_place(flow, field, family_part_cell(flow->analysis, family, index));
}

static Known *estimate_list_use(Flow *flow, const IrExpr *expr, Operation operation)
{
    Analysis *analysis = flow->analysis;
    Family *family = family_of(analysis, expr->args[0]);
    Cell *items = &family_cells(analysis, family)->items;
    const Known *list = estimate(flow, expr->args[0]);
    if (operation == OPERATION_LENGTH)
        return known_length(flow, list, family);
    if (operation == OPERATION_FIND) {
        Known *length = known_length(flow, list, family);
        Known *found = known_new(flow, (Range){-1, known_range(length).high - 1});
        found->bounds.limits = limit_new(flow, length, 1, NULL);
        return found;
    }
    bool adds = operation == OPERATION_PUSH || operation == OPERATION_FILL;
    Known *index = adds ? NULL : estimate(flow, expr->args[1]);
    if (operation == OPERATION_CHECKED_GET || operation == OPERATION_CHECKED_SET)
        assume_inside(flow, index, known_length(flow, list, family));
    if (operation == OPERATION_GET || operation == OPERATION_CHECKED_GET)
        return load_place(flow, (Recollection){.place = family, list, index}, items);
    for (int i = index ? 2 : 1; i < expr->count; i++)
        cell_add(analysis, items, known_range(estimate(flow, expr->args[i])));
    forget_place(flow, family);
    if (adds)
        forget_place(flow, family->cells);
    return known_new(flow, RANGE_EMPTY);
}

static Known *estimate_reshaping(Flow *flow, const IrExpr *expr, Operation operation)
{
    Analysis *analysis = flow->analysis;
    Range added = RANGE_EMPTY;
    for (int i = 0; i < expr->count; i++)
        added = known_range(estimate(flow, expr->args[i]));
    if (operation == OPERATION_COPY)
        added = cell_read(analysis,
                          &family_cells(analysis, family_of(analysis, copied_list(expr)))->items);
    FamilyCells *cells = family_cells(analysis, family_of(analysis, expr->args[0]));
    if (operation == OPERATION_INSERT || operation == OPERATION_COPY)
        cell_add(analysis, &cells->items, added);
    forget_place(flow, NULL);
    return known_new(flow,
                     operation == OPERATION_POP ? cell_read(analysis, &cells->items) : RANGE_EMPTY);
}

// Gives the source's length.
static Range take_items(Flow *flow, FamilyCells *cells, const IrExpr *source)
{
    Analysis *analysis = flow->analysis;
    Family *family = family_of(analysis, source);
    cell_add(analysis, &cells->items, cell_read(analysis, &family_cells(analysis, family)->items));
    return known_range(known_length(flow, estimate(flow, source), family));
}

static Known *estimate_derived_list(Flow *flow, const IrExpr *expr, Operation operation)
{
    FamilyCells *cells = family_cells(flow->analysis, family_of(flow->analysis, expr));
    IrExpr *const *args = expr->args;
    Range length = take_items(flow, cells, args[0]);
    if (operation == OPERATION_JOINED_ITEMS)
        length = range_add(length, take_items(flow, cells, args[1]));
    else if (operation == OPERATION_SOME_ITEMS && !range_is_empty(length))
        length.low = 0;
    else if (operation == OPERATION_PADDED_ITEMS)
        length = (Range){known_range(estimate(flow, args[1])).low, INFINITY};
    else if (operation == OPERATION_REPEATED_ITEMS)
        length = range_multiply(
            length, range_meet(range_max(known_range(estimate(flow, args[1])), range_of(0)),
                               (Range){0, INFINITY}));
    cell_add(flow->analysis, &cells->length, length);
    return known_new(flow, RANGE_EMPTY);
}

static void add_dict_value(Analysis *analysis, const IrExpr *dict, const Known *value)
{
    FamilyCells *cells = family_cells(analysis, family_of(analysis, dict));
    cell_add(analysis, &cells->items, known_range(value));
    cell_add(analysis, &cells->holds_none, range_of(!value->is_defined));
}

// A look-up that finds something shows that the key is there, and so does a store.
static Known *estimate_dict_use(Flow *flow, const IrExpr *expr, Operation operation)
{
    Analysis *analysis = flow->analysis;
    const Known *dict = estimate(flow, expr->args[0]);
    const Known *code = estimate(flow, expr->args[1]);

    Recollection entry = {.place = &analysis->dict_values, dict, code};
    Recollection presence = {.place = &analysis->dict_keys, dict, code};
    if (operation == OPERATION_DICT_HOLDS) {
        presence.value = known_new(flow, range_of(true));
        remember_place(flow, presence);
        return presence.value;
    }
    if (operation == OPERATION_DICT_SET) {
        entry.value = estimate(flow, expr->args[2]);
        add_dict_value(analysis, expr->args[0], entry.value);
        entry.value = known_without_test(flow, entry.value);
        presence.value = known_new(flow, range_of(true));
        forget_place(flow, entry.place);
        forget_place(flow, presence.place);
        remember_place(flow, entry);
        remember_place(flow, presence);
        return known_new(flow, RANGE_EMPTY);
    }
    Family *family = family_of(analysis, expr->args[0]);
    presence.only_names = true;
    Known *is_present = family_has_key(family, expr->args[1]) ? known_new(flow, range_of(true))
                                                              : load_place(flow, presence, NULL);
    if (operation == OPERATION_DICT_HAS)
        return is_present;
    Known *value = recall_place(flow, entry.place, dict, code);
    if (!value) {
        FamilyCells *cells = family_cells(analysis, family);
        value = load_place(flow, entry, &cells->items);
        value->is_defined = range_is(known_range(is_present), true) &&
                            cell_read(analysis, &cells->holds_none).high < 1;
        value->is_found = is_present;
    }
    return value;
}

static Known *estimate_put(Flow *flow, const IrExpr *call)
{
    add_dict_value(flow->analysis, call->args[0], estimate(flow, call->args[call->count - 1]));
    forget_place(flow, NULL);
    return known_new(flow, RANGE_EMPTY);
}

static bool dict_may_change(Flow *flow, const IrExpr *question)
{
    IrExpr *const *args = question->args;
    const Family *family = family_of(flow->analysis, args[0]);
    if (!ir_is_bool(args[1], true))
        return family->shrinks && flow->analysis->drops_keys;
    // Whatever adds or removes a key writes the size.
    const Store *sizes = map_get(&flow->analysis->fields, "size");
    return (family->shrinks || family->grows) &&
           recall_place(flow, sizes, estimate(flow, args[0]), NULL) != estimate(flow, args[2]);
}

Known *estimate_container(Flow *flow, const IrExpr *expr, Operation operation)
{
    switch (operation) {
    case OPERATION_NEW_LIST:
        return estimate_new_list(flow, expr);
    case OPERATION_LIST_OF:
    case OPERATION_TUPLE_OF:
    case OPERATION_REPEATED_ITEM:
        return estimate_new_sequence(flow, expr, operation);
    case OPERATION_TUPLE_FIELD:
        return estimate_tuple_field(flow, expr);
    case OPERATION_LENGTH:
    case OPERATION_FIND:
    case OPERATION_PUSH:
    case OPERATION_FILL:
    case OPERATION_GET:
    case OPERATION_SET:
    case OPERATION_CHECKED_GET:
    case OPERATION_CHECKED_SET:
        return estimate_list_use(flow, expr, operation);
    case OPERATION_REMOVE:
    case OPERATION_POP:
    case OPERATION_INSERT:
    case OPERATION_COPY:
        return estimate_reshaping(flow, expr, operation);
    case OPERATION_SAME_ITEMS:
    case OPERATION_SOME_ITEMS:
    case OPERATION_PADDED_ITEMS:
    case OPERATION_JOINED_ITEMS:
    case OPERATION_REPEATED_ITEMS:
        return estimate_derived_list(flow, expr, operation);
    case OPERATION_SPILLS_ITEMS:
        return known_new(flow, RANGE_ANY);
    case OPERATION_DICT_COPY:
        return known_new(flow, RANGE_EMPTY);
    case OPERATION_DICT_GET:
    case OPERATION_DICT_HAS:
    case OPERATION_DICT_HOLDS:
    case OPERATION_DICT_SET:
        return estimate_dict_use(flow, expr, operation);
    case OPERATION_DICT_PUT:
        return estimate_put(flow, expr);
    case OPERATION_REORDER:
    case OPERATION_DICT_DROP:
    case OPERATION_DICT_COUNT:
    case OPERATION_DICT_ORDER:
        forget_place(flow, NULL);
        return known_new(flow, RANGE_EMPTY);
    case OPERATION_HIDES_LAYOUT:
        return known_new(flow, RANGE_BOOL);
    case OPERATION_DICT_MAY_CHANGE:
        return known_new(flow, range_of(dict_may_change(flow, expr)));
    default:
        return NULL;
    }
}
