// Loops over a dict or a set, straight through its list of entries: code, key, code, key...
#include "frontend/walk.h"
#include "lowering/operations/cursor_kinds.h"

typedef struct {
    Walker walker;
    const char *name;
    bool may_remove;
} RemovalFinder;

static void note_removal(Walker *walker, const Expr *container)
{
    RemovalFinder *finder = (RemovalFinder *)walker;
    finder->may_remove |= text_equal(expr_last_name(container), finder->name);
}

static void find_in_expr(Walker *walker, Expr *expr)
{
    if (expr->kind == EXPR_ATTRIBUTE && (text_starts_with(expr->attribute.name, "pop") ||
                                         text_equal(expr->attribute.name, "clear")))
        note_removal(walker, expr->attribute.value);
    walk_expr_children(walker, expr);
}

static void find_in_stmt(Walker *walker, Stmt *stmt)
{
    for (int i = 0; stmt->kind == STMT_DELETE && i < stmt->targets.count; i++) {
        if (stmt->targets.items[i]->kind == EXPR_SUBSCRIPT)
            note_removal(walker, stmt->targets.items[i]->subscript.value);
    }
    walk_stmt_children(walker, stmt);
}

// Where one key makes way for another, only an iterator object goes on as far as CPython does. This
// loop raises its RuntimeError at once.
static bool may_remove_keys(const Expr *dict, const Stmt *loop)
{
    RemovalFinder finder = {{find_in_expr, find_in_stmt}, expr_last_name(dict), false};
    if (loop)
        walk_body(&finder.walker, loop->loop.body);
    return finder.may_remove;
}

// Whether the code is not needed, or is the key itself.
static bool reads_keys_alone(const Lowerer *lw, const Cursor *cursor)
{
    Type key = place_type(lw->program, cursor->source.type.items[0]);
    if (cursor->gives == GIVES_KEYS)
        return !(key.kinds & (KIND_NONE | KIND_ANY));
    return key.kinds == KIND_INT || (lw->is_classic && type_kinds(key) == KIND_STR);
}

static bool is_set(Type type)
{
    return class_inherits_core(type.cls, "AnySet");
}

// It grows when one key makes way for another, whether or not the gap was closed.
static IrExpr *length_with_gaps(Lowerer *lw, const Cursor *cursor)
{
    IrExpr *length = call_raw(lw, "list_size", EXPRS(cursor->entries));
    IrExpr *closed = read_field_named(lw, cursor->source, "closed");
    return hold(lw, ir_binary(lw->arena, length, "+", closed));
}

bool can_open_dict(Lowerer *lw, Value dict, const char *method, const Stmt *loop)
{
    if (lw->is_dead || type_kinds(dict.type) != KIND_OBJECT || dict.type.count < 1 ||
        !dict.type.cls->is_primitive)
        return false;
    const Member *member = shared_member(lw, dict.type, method);
    const Expr *iterable = lw->node;
    bool is_view = !text_equal(method, "__iter__");
    return member && class_is_core(member->owner, is_set(dict.type) ? "AnySet" : "dict") &&
           !may_remove_keys(is_view ? iterable->call.callee->attribute.value : iterable, loop);
}

Cursor *open_dict(Lowerer *lw, Value dict, const char *method, const Stmt *loop)
{
    if (!can_open_dict(lw, dict, method, loop))
        return NULL;
    const Member *member = shared_member(lw, dict.type, method);
    Cursor cursor = {.kind = CURSOR_ENTRIES, .source = dict, .step = ir_number(lw->arena, 1)};
    cursor.source.type = type_as_class(lw->program, dict.type, member->owner);
    cursor.gives = text_equal(method, "items")    ? GIVES_ITEMS
                   : text_equal(method, "values") ? GIVES_VALUES
                                                  : GIVES_KEYS;
    cursor.entries = read_field_named(lw, dict, "entries");
    cursor.limit = read_field_named(lw, dict, "size");
    cursor.entries_length = length_with_gaps(lw, &cursor);
    cursor.position = new_counter(lw, ir_number(lw->arena, 0));
    cursor.place = new_counter(lw, ir_number(lw->arena, reads_keys_alone(lw, &cursor)));
    for (int i = 0; cursor.gives == GIVES_ITEMS && i < 2; i++)
        VEC_PUSH(lw->arena, cursor.parts, new_cursor(lw, (Cursor){.kind = CURSOR_STEPPER}));
    return new_cursor(lw, cursor);
}

static Branch branch_if_changing(Lowerer *lw, const Cursor *cursor, bool counts_new_keys)
{
    IrExprVec args = EXPRS(cursor->source.expr, ir_bool(lw->arena, counts_new_keys), cursor->limit);
    return branch_begin(lw, call_raw(lw, "dict_may_change", args));
}

static void pass_entry(Lowerer *lw, const Cursor *cursor)
{
    add_assign(lw, cursor->place,
               ir_binary(lw->arena, cursor->place, "+", ir_number(lw->arena, 2)));
}

// A removed key leaves a gap of two Nones, though never at the end.
static IrExpr *read_past_gaps(Lowerer *lw, const Cursor *cursor)
{
    IrExprVec args = EXPRS(cursor->entries, cursor->place);
    IrExpr *found = new_counter(lw, call_raw(lw, "list_get", args));
    Branch may_have_gaps = branch_if_changing(lw, cursor, false);
    Region gaps = region_begin(lw, IR_LOOP);
    add_leave_if(lw, ir_not(lw->arena, test_none(lw, (Value){found, TYPE_ANY})), gaps.stmt);
    pass_entry(lw, cursor);
    add_assign(lw, found, call_raw(lw, "list_get", args));
    region_end(lw, &gaps);
    branch_end(lw, &may_have_gaps);
    return found;
}

// A loop may take a member out of a set and put it back, as a backtracking search does. The
// other members then have to keep their places.
static void raise_if_set_changed(Lowerer *lw, const Cursor *cursor, bool is_before_item)
{
    // A set's own methods change no operand that they walk, unless a key's `__eq__` does.
    const Class *owner = lw->instance->function ? lw->instance->function->owner : NULL;
    if (owner && owner->is_primitive && class_inherits_core(owner, "AnySet") &&
        !may_have_custom_keys(lw))
        return;
    Branch may_change = branch_if_changing(lw, cursor, true);
    if (is_before_item) {
        const Member *flag = class_find_member(cursor->source.type.cls, "keeps_places", NULL);
        add_assign(lw, ir_field(lw->arena, cursor->source.expr, flag->slot, flag->name),
                   ir_bool(lw->arena, true));
    }
    IrExpr *left = is_before_item ? cursor->place : read_field_named(lw, cursor->source, "size");
    IrExpr *right =
        is_before_item ? call_raw(lw, "list_size", EXPRS(cursor->entries)) : cursor->limit;
    Branch branch = branch_begin(lw, compare_ints(lw, left, is_before_item ? ">=" : "!=", right));
    raise_builtin(lw, "RuntimeError",
                  ARGUMENTS(str_value(lw, "Set changed size during iteration")));
    branch_end(lw, &branch);
    branch_end(lw, &may_change);
}

// So that a look-up of the key in the loop needs no test.
static void note_key(Lowerer *lw, const Cursor *cursor, IrExpr *code)
{
    Value key = cursor->item;
    if (key.type.kinds != KIND_INT && type_kinds(key.type) != KIND_STR)
        return;
    if (cursor->gives == GIVES_KEYS)
        code = known_key_code(lw, cursor->source.type, key);
    if (code)
        note_key_held(lw, cursor->source, code);
}

// `first` is the first part of the entry that was read.
static void note_code(Lowerer *lw, Cursor *cursor, IrExpr *first)
{
    if (!has_dear_code(lw, cursor->item.type))
        return;
    IrExpr *code = hold(lw, first);
    if (reads_keys_alone(lw, cursor)) {
        IrExpr *before =
            hold(lw, ir_binary(lw->arena, cursor->place, "-", ir_number(lw->arena, 1)));
        code = call_raw(lw, "list_get", EXPRS(cursor->entries, before));
    }
    cursor->item = with_key_code(lw, cursor->item, code);
}

void fetch_entry(Lowerer *lw, Cursor *cursor, IrStmt *loop)
{
    Arena *arena = lw->arena;
    Place **places = cursor->source.type.items;
    add_leave_if(lw, ir_not(arena, compare_ints(lw, cursor->position, "<", cursor->limit)), loop);
    if (is_set(cursor->source.type))
        raise_if_set_changed(lw, cursor, true);
    IrExpr *code = read_past_gaps(lw, cursor);
    IrExpr *key = code;
    if (cursor->gives != GIVES_VALUES && !reads_keys_alone(lw, cursor)) {
        IrExpr *next = hold(lw, ir_binary(arena, cursor->place, "+", ir_number(arena, 1)));
        key = call_raw(lw, "list_get", EXPRS(cursor->entries, next));
        if (type_kinds(place_type(lw->program, places[0])) == KIND_STR)
            code = call_raw(lw, "code_for_key", EXPRS(code, key));
    }
    if (cursor->gives != GIVES_VALUES) {
        cursor->item = place_load(lw, places[0], key);
        note_code(lw, cursor, code);
    }
    if (cursor->gives != GIVES_VALUES && !is_set(cursor->source.type))
        note_key(lw, cursor, code);
    if (cursor->gives == GIVES_ITEMS)
        cursor->parts.items[0]->item = cursor->item;
    if (cursor->gives != GIVES_KEYS)
        cursor->item =
            place_load(lw, places[1], call_raw(lw, "keyed_get", EXPRS(cursor->source.expr, code)));
    if (cursor->gives == GIVES_ITEMS)
        cursor->parts.items[1]->item = cursor->item;
}

static void raise_if_dict_changed(Lowerer *lw, const Cursor *cursor, IrExpr *has_swapped_keys)
{
    IrExpr *size = read_field_named(lw, cursor->source, "size");
    IrExpr *is_resized = compare_ints(lw, size, "!=", cursor->limit);
    Branch branch = branch_begin(lw, hold(lw, ir_or(lw->arena, is_resized, has_swapped_keys)));
    size = read_field_named(lw, cursor->source, "size");
    call_raw(lw, "raise_dict_changed", EXPRS(ir_binary(lw->arena, size, "-", cursor->limit)));
    branch_end(lw, &branch);
}

void step_dict(Lowerer *lw, const Cursor *cursor)
{
    pass_entry(lw, cursor);
    if (is_set(cursor->source.type)) {
        raise_if_set_changed(lw, cursor, false);
        return;
    }
    Branch may_shrink = branch_if_changing(lw, cursor, false);
    IrExpr *length = length_with_gaps(lw, cursor);
    raise_if_dict_changed(lw, cursor, compare_ints(lw, length, "!=", cursor->entries_length));
    branch_else(lw, &may_shrink);
    Branch may_grow = branch_if_changing(lw, cursor, true);
    raise_if_dict_changed(lw, cursor, ir_bool(lw->arena, false));
    branch_end(lw, &may_grow);
    branch_end(lw, &may_shrink);
}
