// How a loop gets its items. Ranges, sequences, dicts and deques are counted through, and
// enumerate, zip and reversed are taken apart, so that only the rest needs an iterator object.
#include "analysis/scopes.h"
#include "lowering/operations/cursor_kinds.h"

Cursor *new_cursor(Lowerer *lw, Cursor model)
{
    Cursor *cursor = ARENA_NEW(lw->arena, Cursor);
    *cursor = model;
    return cursor;
}

IrExpr *new_counter(Lowerer *lw, IrExpr *start)
{
    IrExpr *counter = new_temporary(lw);
    add_assign(lw, counter, start);
    return counter;
}

bool is_call_of(Lowerer *lw, const Expr *expr, const char *name, int least, int most)
{
    return expr->kind == EXPR_CALL && expr_is_name(expr->call.callee, name) &&
           expr->call.args.count >= least && expr->call.args.count <= most &&
           !exprs_have_star(expr->call.args) &&
           symbol_is(symbol_lookup(lw->program, lw->scope, name), "builtins", name);
}

bool is_range_call(Lowerer *lw, const Expr *expr, int most_arguments)
{
    return is_call_of(lw, expr, "range", 1, most_arguments) && !expr->call.keywords.count;
}

static IrExpr *sequence_length(Lowerer *lw, Value sequence)
{
    if (type_kinds(sequence.type) == KIND_STR)
        return hold(lw,
                    ir_template(lw->arena, "string_length($0)", EFFECT_NONE, EXPRS(sequence.expr)));
    if (is_fixed_tuple(sequence.type))
        return ir_number(lw->arena, sequence.type.count);
    return call_raw(lw, sequence.type.cls->id == CLASS_LIST ? "list_size" : "tuple_size",
                    EXPRS(sequence.expr));
}

static bool is_stepper(Type type)
{
    return type_kinds(type) == KIND_OBJECT && class_inherits_core(type.cls, "Stepper");
}

Value iterate_value(Lowerer *lw, Value iterable)
{
    if (lw->is_dead || is_stepper(iterable.type))
        return iterable;
    const Member *member = type_kinds(iterable.type) == KIND_OBJECT
                               ? shared_member(lw, iterable.type, "__iter__")
                               : NULL;
    if (member && member->kind == MEMBER_METHOD) {
        Value iterator = call_method(lw, iterable, "__iter__", NO_ARGUMENTS);
        if (lw->is_dead || is_stepper(iterator.type))
            return iterator;
        return call_runtime(lw, "stepper_of", VALUES(iterator));
    }
    return call_runtime(lw, "iterate", VALUES(iterable));
}

bool may_have_own_iterator(Lowerer *lw, Type iterable)
{
    if (iterable.kinds & (KIND_ANY | KIND_CLASS))
        return true;
    if (!(iterable.kinds & KIND_OBJECT))
        return false;
    if (iterable.cls->is_primitive)
        return iterable.kinds & KIND_INEXACT;
    const Member *member = shared_member(lw, iterable, "__iter__");
    return !member || member->kind != MEMBER_METHOD || !member->function->is_generator;
}

// The `items` of a class whose `__iter__` is just `return iter(self.items)`; else NULL.
static const char *iterated_attribute(Lowerer *lw, Type type)
{
    const Member *member = type_kinds(type) == KIND_OBJECT && !type.cls->is_primitive
                               ? shared_member(lw, type, "__iter__")
                               : NULL;
    if (!member || member->kind != MEMBER_METHOD)
        return NULL;
    const FunctionDef *def = member->function->def;
    const Stmt *only = def->body.count == 1 ? def->body.items[0] : NULL;
    const Expr *call = only && only->kind == STMT_RETURN ? only->value : NULL;
    if (!call || def->decorators.count || def->params.count != 1 ||
        def->params.items[0].kind > PARAM_ORDINARY ||
        !is_builtin_call(lw->program, def->scope, call, "iter", 1))
        return NULL;
    const Expr *items = call->call.args.items[0];
    return items->kind == EXPR_ATTRIBUTE &&
                   expr_is_name(items->attribute.value, def->params.items[0].name)
               ? items->attribute.name
               : NULL;
}

static Cursor *open_value(Lowerer *lw, Value source, bool is_reversed, const Stmt *loop)
{
    const char *attribute = lw->is_dead || is_reversed ? NULL : iterated_attribute(lw, source.type);
    if (attribute) {
        source = get_attribute(lw, source, attribute);
        if (!type_is_sequence(source.type))
            return new_cursor(
                lw, (Cursor){.kind = CURSOR_STEPPER, .source = iterate_value(lw, source)});
    }
    if (!lw->is_dead && (source.type.kinds & KIND_NONE)) {
        Branch branch =
            branch_begin(lw, lw->is_typed ? ir_bool(lw->arena, false) : test_none(lw, source));
        raise_builtin(lw, "TypeError",
                      ARGUMENTS(str_value(lw, "'NoneType' object is not iterable")));
        branch_end(lw, &branch);
        source = without_none(lw, source);
    }
    Cursor *own = is_reversed ? NULL : open_dict(lw, source, "__iter__", loop);
    if (!own && !is_reversed)
        own = is_exact_builtin(lw, source.type, "range") ? open_range_object(lw, source)
                                                         : open_deque(lw, source);
    if (own)
        return own;
    if (lw->is_dead || !type_is_sequence(source.type)) {
        if (is_reversed)
            source = call_value(
                lw, symbol_load(lw, symbol_builtin(lw->program, lw->program->engine, "reversed")),
                ARGUMENTS(source));
        return new_cursor(lw,
                          (Cursor){.kind = CURSOR_STEPPER, .source = iterate_value(lw, source)});
    }
    if (type_kinds(source.type) == KIND_STR && !is_reversed)
        return open_text(lw, source);
    Cursor cursor = {.kind = CURSOR_SEQUENCE, .source = source};
    cursor.step = ir_number(lw->arena, is_reversed ? -1 : 1);
    if (is_reversed) {
        Value length = {sequence_length(lw, source), TYPE_INT};
        cursor.position = new_counter(lw, one_below(lw, length).expr);
    } else {
        // A list's length is read in each round, unless the range analysis finds that this will do.
        cursor.count = sequence_length(lw, source);
        cursor.limit = type_is_instance(source.type, CLASS_LIST) ? NULL : cursor.count;
        cursor.position = new_counter(lw, ir_number(lw->arena, 0));
    }
    return new_cursor(lw, cursor);
}

static bool counts_from_zero(const Cursor *cursor)
{
    return cursor->kind == CURSOR_TEXT || cursor->kind == CURSOR_ENTRIES ||
           (cursor->kind == CURSOR_SEQUENCE && cursor->step->number > 0 && !cursor->starts_late);
}

bool is_view(Lowerer *lw, const Expr *expr)
{
    if (expr->kind != EXPR_CALL || expr->call.callee->kind != EXPR_ATTRIBUTE ||
        expr->call.args.count || expr->call.keywords.count)
        return false;
    const char *name = expr->call.callee->attribute.name;
    const Expr *owner = expr->call.callee->attribute.value;
    const Symbol *symbol = symbol_of_expr(lw->program, lw->scope, owner);
    return (text_equal(name, "items") || text_equal(name, "keys") || text_equal(name, "values")) &&
           (!symbol || symbol->meaning == MEANING_VARIABLE) &&
           (!lw->scope->module->is_typed || is_in_copy(lw)) &&
           !is_call_of(lw, owner, "super", 0, 2);
}

// An iterable is evaluated first and opened later: `zip(a, f())` calls `f` before `iter(a)`.
typedef struct {
    Expr *expr;
    Cursor *cursor; // if evaluating it is all that it takes
    Value value;
    const char *view; // the method to be called, if the value is a plain dict
} Iterable;

static Iterable evaluate_iterable(Lowerer *lw, Expr *expr, const Stmt *loop);

// Whether a list that it gives is new, so that only the loop can reach it.
static bool gives_own_list(Lowerer *lw, const Expr *expr)
{
    return makes_new_list(lw, expr) || is_call_of(lw, expr, "list", 1, 1) ||
           is_call_of(lw, expr, "sorted", 1, 1);
}

static Cursor *open_iterable(Lowerer *lw, Iterable iterable, const Stmt *loop)
{
    const void *node = lw->node;
    lw->node = iterable.expr;
    Cursor *cursor = iterable.cursor;
    if (iterable.view)
        cursor = open_dict(lw, iterable.value, iterable.view, loop);
    if (!cursor) {
        cursor = open_value(lw, named_tuple_as_plain(lw, iterable.value), false, loop);
        if (cursor->kind == CURSOR_SEQUENCE && !cursor->limit && gives_own_list(lw, iterable.expr))
            cursor->limit = sequence_length(lw, cursor->source);
    }
    cursor->expr = iterable.expr;
    lw->node = node;
    return cursor;
}

static Cursor *open_enumerate(Lowerer *lw, Expr *call, const Stmt *loop)
{
    Iterable iterable = evaluate_iterable(lw, call->call.args.items[0], loop);
    Expr *start =
        call->call.args.count > 1 ? call->call.args.items[1] : call_keyword(call, "start");
    Value first = start ? check_index(lw, lower_expr(lw, start)) : int_value(lw, 0);
    Cursor *items = open_iterable(lw, iterable, loop);
    Cursor *numbers =
        new_cursor(lw, (Cursor){.kind = CURSOR_RANGE, .step = ir_number(lw->arena, 1)});
    numbers->is_follower = !start && counts_from_zero(items);
    numbers->position = numbers->is_follower ? items->position : new_counter(lw, first.expr);
    Cursor *group = new_cursor(lw, (Cursor){.kind = CURSOR_GROUP});
    VEC_PUSH(lw->arena, group->parts, numbers);
    VEC_PUSH(lw->arena, group->parts, items);
    return group;
}

static Cursor *open_zip(Lowerer *lw, ExprVec args, bool is_strict, const Stmt *loop)
{
    Iterable iterables[MOST_DYNAMIC_PARAMETERS];
    VEC_EACH (i, args)
        iterables[i] = evaluate_iterable(lw, args.items[i], loop);
    Cursor *group = new_cursor(lw, (Cursor){.kind = CURSOR_GROUP, .is_strict = is_strict});
    VEC_EACH (i, args) {
        Cursor *part = open_iterable(lw, iterables[i], loop);
        part->is_follower = i && counts_from_zero(part) && counts_from_zero(group->parts.items[0]);
        if (part->is_follower)
            part->position = group->parts.items[0]->position;
        VEC_PUSH(lw->arena, group->parts, part);
    }
    return group;
}

static Cursor *open_map(Lowerer *lw, ExprVec args, const Stmt *loop)
{
    Cursor cursor = {.kind = CURSOR_MAP, .function = lower_applied(lw, args.items[0])};
    cursor.arguments = open_zip(lw, (ExprVec){args.items + 1, args.count - 1, 0}, false, loop);
    return new_cursor(lw, cursor);
}

static Cursor *open_zipped_rows(Lowerer *lw, Expr *expr, const Stmt *loop)
{
    Value rows = lower_expr(lw, expr);
    Cursor *cursor = open_columns(lw, rows);
    return cursor ? cursor : open_value(lw, call_runtime(lw, "zip_all", VALUES(rows)), false, loop);
}

// NULL, with nothing evaluated, for an expression of no such shape.
static Cursor *open_by_shape(Lowerer *lw, Expr *expr, const Stmt *loop)
{
    if (is_range_call(lw, expr, 3))
        return open_range(lw, expr, false);
    int keywords = expr->kind == EXPR_CALL ? expr->call.keywords.count : 0;
    if (is_call_of(lw, expr, "enumerate", 1, 2 - keywords) &&
        (!keywords || call_keyword(expr, "start")))
        return open_enumerate(lw, expr, loop);
    const Expr *strict = keywords == 1 ? call_keyword(expr, "strict") : NULL;
    if ((!keywords || (strict && strict->kind == EXPR_BOOL)) &&
        is_call_of(lw, expr, "zip", 1, MOST_DYNAMIC_PARAMETERS))
        return open_zip(lw, expr->call.args, strict && strict->boolean, loop);
    if (is_map_call(lw, expr))
        return open_map(lw, expr->call.args, loop);
    if (!keywords && is_call_of(lw, expr, "reversed", 1, 1)) {
        Expr *inner = expr->call.args.items[0];
        if (is_range_call(lw, inner, 2))
            return open_range(lw, inner, true);
        return open_value(lw, lower_expr(lw, inner), true, loop);
    }
    if (zipped_rows(lw, expr))
        return open_zipped_rows(lw, zipped_rows(lw, expr), loop);
    Cursor *cursor = expr->kind == EXPR_CALL ? open_pairs(lw, expr) : open_progression(lw, expr);
    return cursor ? cursor : open_rows(lw, expr);
}

static Iterable evaluate_view(Lowerer *lw, Expr *call, Value owner, const Stmt *loop)
{
    const char *name = call->call.callee->attribute.name;
    if (can_open_dict(lw, owner, name, loop))
        return (Iterable){.expr = call, .value = owner, .view = name};
    Value view = call_method(lw, owner, name, NO_ARGUMENTS);
    return (Iterable){.expr = call, .value = view};
}

// `items[first:]`, where `first` is computed.
static bool is_tail(const Lowerer *lw, const Expr *expr)
{
    const Expr *slice = expr->kind == EXPR_SUBSCRIPT ? expr->subscript.index : NULL;
    return slice && slice->kind == EXPR_SLICE && slice->slice.lower && !slice->slice.upper &&
           !slice->slice.step && !expr_is_literal(slice->slice.lower) &&
           !lw->scope->module->is_typed;
}

// Classic copies a whole list far faster than a part of it, so the loop starts late in a copy.
static Iterable evaluate_tail(Lowerer *lw, Expr *expr)
{
    Iterable tail = {.expr = expr};
    if (engine_access(lw, expr, NULL, &tail.value))
        return tail;
    Value list = lower_expr(lw, expr->subscript.value);
    Index index = lower_index(lw, list, expr->subscript.index);
    if (lw->is_dead || !type_is_instance(list.type, CLASS_LIST) ||
        type_kinds(index.parts[0].type) != KIND_INT) {
        tail.value = subscript_get(lw, list, index);
        return tail;
    }
    IrExpr *count =
        call_raw(lw, "tail_length", EXPRS(sequence_length(lw, list), index.parts[0].expr));
    Cursor cursor = {.kind = CURSOR_SEQUENCE, .starts_late = true, .step = ir_number(lw->arena, 1)};
    cursor.source = (Value){call_raw(lw, "list_with_tail", EXPRS(list.expr, count)), list.type};
    cursor.limit = sequence_length(lw, cursor.source);
    cursor.position = new_counter(lw, ir_binary(lw->arena, cursor.limit, "-", count));
    tail.cursor = new_cursor(lw, cursor);
    return tail;
}

static Iterable evaluate_iterable(Lowerer *lw, Expr *expr, const Stmt *loop)
{
    const void *node = lw->node;
    lw->node = expr;
    Iterable iterable = {.expr = expr, .cursor = open_by_shape(lw, expr, loop)};
    if (is_view(lw, expr))
        iterable =
            evaluate_view(lw, expr, lower_expr(lw, expr->call.callee->attribute.value), loop);
    else if (lw->is_classic && is_tail(lw, expr))
        iterable = evaluate_tail(lw, expr);
    else if (!iterable.cursor)
        iterable.value = lower_looped_over(lw, expr);
    lw->node = node;
    return iterable;
}

bool cursor_takes_apart(Lowerer *lw, const Expr *iterable)
{
    return iterable->kind == EXPR_GENERATOR || is_range_call(lw, iterable, 3) ||
           is_view(lw, iterable) || is_call_of(lw, iterable, "zip", 1, MOST_DYNAMIC_PARAMETERS) ||
           is_call_of(lw, iterable, "enumerate", 1, 2) || is_map_call(lw, iterable) ||
           is_call_of(lw, iterable, "reversed", 1, 1) || zipped_rows(lw, iterable);
}

Cursor *cursor_open(Lowerer *lw, Expr *iterable, const Stmt *loop)
{
    return open_iterable(lw, evaluate_iterable(lw, iterable, loop), loop);
}

Cursor *cursor_open_argument(Lowerer *lw, Expr *iterable, LoopStart start, void *context)
{
    Iterable evaluated = evaluate_iterable(lw, iterable, NULL);
    if (start)
        start(lw, context);
    return open_iterable(lw, evaluated, NULL);
}

Cursor *cursor_open_view(Lowerer *lw, Expr *view, Value owner, LoopStart start, void *context)
{
    const void *node = lw->node;
    lw->node = view;
    Iterable evaluated = evaluate_view(lw, view, owner, NULL);
    lw->node = node;
    start(lw, context);
    return open_iterable(lw, evaluated, NULL);
}

bool is_view_of_dict(Lowerer *lw, const Expr *view, Value owner)
{
    const void *node = lw->node;
    lw->node = view;
    bool is_dict = can_open_dict(lw, owner, view->call.callee->attribute.name, NULL);
    lw->node = node;
    return is_dict;
}

Cursor *cursor_open_value(Lowerer *lw, Value iterable)
{
    return open_value(lw, iterable, false, NULL);
}

TurnCount cursor_count(const Cursor *cursor)
{
    if (cursor->kind != CURSOR_SEQUENCE)
        return (TurnCount){.count = cursor->kind == CURSOR_RANGE ? cursor->count : NULL};
    return (TurnCount){cursor->count, cursor->limit ? NULL : cursor->source.expr};
}

// The items of a tuple each have a place of their own; here they are read as one.
Value load_any_item(Lowerer *lw, Type sequence, IrExpr *item)
{
    if (sequence.count == 1)
        return place_load(lw, sequence.items[0], item);
    Type type = TYPE_NEVER;
    bool is_uniform = true;
    for (int i = 0; i < sequence.count; i++) {
        const Place *place = place_read(lw->program, sequence.items[i]);
        type = type_join(lw->program, type, place_type(lw->program, sequence.items[i]));
        const Place *first = place_read(lw->program, sequence.items[0]);
        is_uniform &= !place->is_tagged && type_kinds(place->type) == type_kinds(first->type) &&
                      type_form(first->type) == type_form(type);
    }
    if (is_uniform)
        return type.kinds ? (Value){item, type} : unreachable(lw);
    for (int i = 0; i < sequence.count; i++)
        place_make_tagged(lw->program, sequence.items[i]);
    if (type_kinds(type) == KINDS_NUMBER)
        type.kinds |= KIND_TAGGED;
    return untag(lw, item, type);
}

static void fetch_from_sequence(Lowerer *lw, Cursor *cursor, IrStmt *loop)
{
    Arena *arena = lw->arena;
    Value source = cursor->source;
    IrExpr *position = cursor->position;
    if (cursor->step->number < 0)
        add_leave_if(lw, ir_not(arena, compare_ints(lw, position, ">", ir_number(arena, -1))),
                     loop);
    if (cursor->step->number > 0 || type_is_instance(source.type, CLASS_LIST)) {
        IrExpr *limit = cursor->limit ? cursor->limit : sequence_length(lw, source);
        IrExpr *is_outside = ir_not(arena, compare_ints(lw, position, "<", limit));
        // Going down, it can only be if the list shrinks, which the range analysis may rule out.
        bool goes_down = cursor->step->number < 0;
        Branch outside = branch_begin(lw, goes_down ? hold(lw, is_outside) : is_outside);
        if (outside.stmt)
            outside.stmt->is_ours = goes_down;
        add_jump(lw, IR_LEAVE, loop);
        branch_end(lw, &outside);
    }
    if (type_kinds(source.type) == KIND_STR) {
        IrExpr *from_one = ir_binary(arena, position, "+", ir_number(arena, 1));
        IrExprVec args = EXPRS(source.expr, from_one);
        cursor->item = held_value(
            lw, ir_template(arena, "string_char_at($0, $1)", EFFECT_NONE, args), TYPE_STR);
        return;
    }
    const char *getter = source.type.cls->id == CLASS_LIST ? "list_get"
                         : is_fixed_tuple(source.type)     ? "tuple_field"
                                                           : "tuple_get";
    cursor->item =
        load_any_item(lw, source.type, call_raw(lw, getter, EXPRS(source.expr, position)));
}

Value advance_stepper(Lowerer *lw, Value iterator, IrStmt *exit)
{
    // The call is made as if on a stepper of anything, since its result may be MISSING.
    Class *stepper = core_class(lw->program, "Stepper");
    Place *items = type_as_class(lw->program, iterator.type, stepper).items[0];
    place_make_tagged(lw->program, items);
    Value source = {iterator.expr, type_of_instance(lw->program, iterator.type.cls, NULL)};
    source.type.kinds |= iterator.type.kinds & KIND_INEXACT;
    IrExpr *item =
        access_value(lw, source,
                     (Access){.kind = ACCESS_CALL, .name = "_advance", .is_private = true})
            .expr;
    add_leave_if(lw, test_missing(lw, item), exit);
    return place_load(lw, items, item);
}

static void raise_uneven(Lowerer *lw, int position, const char *relation)
{
    Value text =
        call_runtime(lw, "zip_mismatch", VALUES(int_value(lw, position), str_value(lw, relation)));
    raise_builtin(lw, "ValueError", ARGUMENTS(text));
}

// All the parts must end where the first does.
static void fetch_evenly(Lowerer *lw, Cursor *group, IrStmt *loop)
{
    VEC_EACH (i, group->parts) {
        Region fetched = region_begin(lw, IR_BLOCK);
        Region ended = region_begin(lw, IR_BLOCK);
        cursor_fetch(lw, group->parts.items[i], ended.stmt);
        bool has_no_item = lw->is_dead;
        add_jump(lw, IR_LEAVE, fetched.stmt);
        region_end(lw, &ended);
        for (int other = 1; i == 0 && other < group->parts.count; other++) {
            Region also_ended = region_begin(lw, IR_BLOCK);
            cursor_fetch(lw, group->parts.items[other], also_ended.stmt);
            raise_uneven(lw, other, "longer");
            region_end(lw, &also_ended);
        }
        if (i == 0)
            add_jump(lw, IR_LEAVE, loop);
        else
            raise_uneven(lw, i, "shorter");
        region_end(lw, &fetched);
        if (has_no_item)
            unreachable(lw);
    }
}

static ValueVec values_of_parts(Lowerer *lw, const Cursor *cursor)
{
    ValueVec items = {0};
    VEC_EACH (i, cursor->parts) {
        Value item = cursor_value(lw, cursor->parts.items[i]);
        VEC_PUSH(lw->arena, items, item);
    }
    return items;
}

void cursor_fetch(Lowerer *lw, Cursor *cursor, IrStmt *loop)
{
    cursor->item = (Value){ir_undefined(lw->arena), TYPE_NEVER};
    loop->is_short |= cursor->kind == CURSOR_SEQUENCE || cursor->kind == CURSOR_TEXT ||
                      cursor->kind == CURSOR_ENTRIES || cursor->kind == CURSOR_DEQUE;
    if (lw->is_dead)
        return;
    switch (cursor->kind) {
    case CURSOR_RANGE:
        fetch_number(lw, cursor, loop);
        break;
    case CURSOR_TEXT:
        fetch_character(lw, cursor, loop);
        break;
    case CURSOR_ENTRIES:
        fetch_entry(lw, cursor, loop);
        break;
    case CURSOR_DEQUE:
        fetch_slot(lw, cursor, loop);
        break;
    case CURSOR_PRODUCT:
    case CURSOR_COMBINATIONS:
        fetch_pair(lw, cursor, loop);
        break;
    case CURSOR_ROWS:
        fetch_row(lw, cursor, loop);
        break;
    case CURSOR_COLUMNS:
        fetch_column(lw, cursor, loop);
        break;
    case CURSOR_SEQUENCE:
        fetch_from_sequence(lw, cursor, loop);
        break;
    case CURSOR_STEPPER:
        cursor->item = advance_stepper(lw, cursor->source, loop);
        break;
    case CURSOR_MAP:
        cursor_fetch(lw, cursor->arguments, loop);
        if (!lw->is_dead)
            cursor->item =
                apply_function(lw, &cursor->function, values_of_parts(lw, cursor->arguments));
        break;
    case CURSOR_GROUP:
        for (int i = 0; !cursor->is_strict && i < cursor->parts.count; i++)
            cursor_fetch(lw, cursor->parts.items[i], loop);
        if (cursor->is_strict)
            fetch_evenly(lw, cursor, loop);
        break;
    }
}

Value cursor_value(Lowerer *lw, Cursor *cursor)
{
    if (lw->is_dead)
        return unreachable(lw);
    if (!cursor->parts.count)
        return cursor->item;
    ValueVec items = values_of_parts(lw, cursor);
    const void *node = lw->node;
    lw->node = cursor->expr;
    Value tuple = make_tuple(lw, items);
    lw->node = node;
    return tuple;
}

void cursor_assign(Lowerer *lw, Cursor *cursor, Expr *target)
{
    if (cursor->parts.count && target->kind == EXPR_TUPLE &&
        target->items.count == cursor->parts.count && !exprs_have_star(target->items)) {
        VEC_EACH (i, cursor->parts)
            cursor_assign(lw, cursor->parts.items[i], target->items.items[i]);
    } else {
        assign_target(lw, target, cursor_value(lw, cursor));
    }
}

void cursor_step(Lowerer *lw, Cursor *cursor)
{
    VEC_EACH (i, cursor->parts)
        cursor_step(lw, cursor->parts.items[i]);
    if (cursor->arguments)
        cursor_step(lw, cursor->arguments);
    if (!cursor->position || lw->is_dead)
        return;
    if (cursor->kind == CURSOR_ENTRIES)
        step_dict(lw, cursor);
    if (cursor->is_follower)
        return;
    if (cursor->turn)
        add_assign(lw, cursor->turn,
                   ir_binary(lw->arena, cursor->turn, "+", ir_number(lw->arena, 1)));
    bool goes_down = cursor->step->kind == IR_NUMBER && cursor->step->number < 0;
    IrExpr *amount = goes_down ? ir_number(lw->arena, -cursor->step->number) : cursor->step;
    add_assign(lw, cursor->position,
               ir_binary(lw->arena, cursor->position, goes_down ? "-" : "+", amount));
}
