// Classic: a local list of tuples that are only ever taken apart becomes a list for each item, as
// a tuple costs far more than a second store:
//
//     ds_list_add(open, _py_pair(x, y));      ds_list_add(open_0, x); ds_list_add(open_1, y);
//     t = ds_list_find_value(open, i);        t_0 = ds_list_find_value(open_0, i); t_1 = ...
#include "emitter/improve/access.h"
#include "emitter/passes.h"

enum { MOST_COLUMNS = 4 };

// The locals that hold one list, its ds index or its tuples share a root.
typedef struct Member Member;
struct Member {
    Member *joined;
    int width;  // of the tuples that are added; in the root
    int widest; // that the reads need
    bool is_whole;
    Expr *columns[MOST_COLUMNS];
};

typedef struct {
    Unit *unit;
    Member *members; // by the local's index
    int count;
} Splitter;

static Member *root_of(const Splitter *splitter, const Local *local)
{
    Member *member = &splitter->members[local->index];
    while (member->joined)
        member = member->joined;
    return member;
}

static void set_width(Member *root, int width)
{
    root->is_whole |= width && root->width && root->width != width;
    root->width = width ? width : root->width;
}

static void join(const Splitter *splitter, const Local *a, const Local *b)
{
    Member *kept = root_of(splitter, a);
    Member *other = root_of(splitter, b);
    if (kept == other)
        return;
    other->joined = kept;
    kept->is_whole |= other->is_whole;
    kept->widest = kept->widest > other->widest ? kept->widest : other->widest;
    set_width(kept, other->width);
}

static bool takes_item(const Expr *expr)
{
    if (expr->kind != EXPR_CALL)
        return expr_is_list_element(expr);
    const IrFunction *helper = expr->routine->function;
    return !helper->module && (text_equal(helper->name, "_py_List__item") ||
                               text_equal(helper->name, "_py_List__pop_last"));
}

static bool is_empty_list(const Expr *expr)
{
    if (expr_native(expr) == NATIVE_WRAP)
        return !expr->count || is_empty_list(expr->args[0]);
    return expr_native(expr) == NATIVE_BARE_LIST;
}

static bool is_addition(const Stmt *stmt)
{
    return stmt->kind == STMT_EVALUATE && expr_native(stmt->value) == NATIVE_RESIZE &&
           expr_is_call_to(stmt->value, "ds_list_add(");
}

static bool is_removal(const Stmt *stmt)
{
    return stmt->kind == STMT_EVALUATE && expr_native(stmt->value) == NATIVE_RESIZE &&
           (expr_is_call_to(stmt->value, "ds_list_delete(") ||
            expr_is_call_to(stmt->value, "ds_list_clear("));
}

// `if (is_undefined(t)) { t = _py_List__item(...); }` is also right for an item that is None.
static bool is_second_look(const Stmt *stmt)
{
    const Stmt *only = stmt->kind == STMT_IF && stmt->body.count == 1 ? stmt->body.items[0] : NULL;
    return stmt_assigned_local(only) && only->value->kind == EXPR_CALL && takes_item(only->value) &&
           !stmt->otherwise.count && expr_is_call_to(stmt->value, "is_undefined(") &&
           stmt->value->args[0] == only->target &&
           text_equal(only->value->routine->function->name, "_py_List__item");
}

// Surveying

static void survey_expr(const Splitter *splitter, const Expr *expr)
{
    if (expr->kind == EXPR_LOCAL) {
        root_of(splitter, expr->local)->is_whole = true;
    } else if (expr_is_constant_item(expr) && expr_local(expr->args[0]) &&
               expr->args[1]->number >= 0 && expr->args[1]->number < MOST_COLUMNS) {
        Member *root = root_of(splitter, expr->args[0]->local);
        if (root->widest <= expr->args[1]->number)
            root->widest = (int)expr->args[1]->number + 1;
    } else if (expr_native(expr) != NATIVE_SIZE || !expr_is_call_to(expr, "ds_list_size(") ||
               !access_subject(expr)) {
        for (int i = 0; i < expr->count; i++)
            survey_expr(splitter, expr->args[i]);
    }
}

static void survey_other_arguments(const Splitter *splitter, const Expr *expr)
{
    for (int i = 1; i < expr->count; i++)
        survey_expr(splitter, expr->args[i]);
}

// A tuple that goes to the local, or into its list.
static void survey_tuple(const Splitter *splitter, const Local *local, const Expr *tuple)
{
    if (expr_local(tuple)) {
        join(splitter, local, tuple->local);
        return;
    }
    Member *root = root_of(splitter, local);
    bool fits = expr_native(tuple) == NATIVE_TUPLE && tuple->count && tuple->count <= MOST_COLUMNS;
    root->is_whole |= !fits;
    set_width(root, fits ? tuple->count : 0);
    survey_expr(splitter, tuple);
}

static void survey_assignment(const Splitter *splitter, const Local *target, const Expr *value)
{
    Native native = expr_native(value);
    if ((native == NATIVE_WRAP || takes_item(value)) && access_subject(value)) {
        join(splitter, target, access_subject(value));
        survey_other_arguments(splitter, value);
    } else if (!is_empty_list(value)) {
        survey_tuple(splitter, target, value);
    }
}

static void survey_addition(const Splitter *splitter, const Expr *addition)
{
    for (int i = 1; i < addition->count; i++)
        survey_tuple(splitter, access_subject(addition), addition->args[i]);
}

static void survey_block(const Splitter *splitter, const Block *block)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (stmt_assigned_local(stmt))
            survey_assignment(splitter, stmt->target->local, stmt->value);
        else if (is_addition(stmt) && access_subject(stmt->value))
            survey_addition(splitter, stmt->value);
        else if (is_removal(stmt) && access_subject(stmt->value))
            survey_other_arguments(splitter, stmt->value);
        else if (stmt->value && !is_second_look(stmt))
            survey_expr(splitter, stmt->value);
        if (stmt->target && !stmt_assigned_local(stmt))
            survey_expr(splitter, stmt->target);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            survey_block(splitter, stmt_block(stmt, j));
    }
}

// Splitting

// 0 unless the local is split. Accepts NULL.
static int width_of(const Splitter *splitter, const Local *local)
{
    const Member *root = local && local->index < splitter->count ? root_of(splitter, local) : NULL;
    return root && !root->is_whole && root->widest <= root->width ? root->width : 0;
}

static Expr *column_of(const Splitter *splitter, const Local *local, int column)
{
    Expr **made = &splitter->members[local->index].columns[column];
    if (!*made) {
        Arena *arena = splitter->unit->emitter->arena;
        Local *part = local_create(
            splitter->unit, local->name ? text_format(arena, "%s_%d", local->name, column) : NULL);
        part->source = local->source && local->source->holds_list ? local->source : NULL;
        part->is_foldable = local->is_foldable || !part->source;
        part->is_confined = local->is_confined;
        *made = part->expr;
    }
    return *made;
}

// A copy of the expression that goes by that column.
static Expr *in_column(const Splitter *splitter, Expr *expr, int column)
{
    if (expr->kind == EXPR_LOCAL)
        return width_of(splitter, expr->local) ? column_of(splitter, expr->local, column) : expr;
    if (expr_is_constant_item(expr) && width_of(splitter, expr_local(expr->args[0])))
        return column_of(splitter, expr->args[0]->local, (int)expr->args[1]->number);
    Expr *copy = expr_clone(splitter->unit, expr);
    for (int i = 0; i < expr->count; i++)
        copy->args[i] = in_column(splitter, expr->args[i], column);
    return expr->count ? expr_finish(copy) : copy;
}

// One column's statement may change what the next would read.
static void evaluate_arguments(const Splitter *splitter, Block *out, Expr *expr, int first,
                               int line)
{
    for (int i = first; i < expr->count; i++)
        expr->args[i] =
            block_add_temporary(splitter->unit, out, in_column(splitter, expr->args[i], 0), line);
}

static Expr *item_in_column(const Splitter *splitter, Expr *tuple, int column)
{
    return expr_native(tuple) == NATIVE_TUPLE ? tuple->args[column]
                                              : in_column(splitter, tuple, column);
}

static void split_addition(const Splitter *splitter, Block *out, const Stmt *stmt, int width)
{
    Expr *addition = stmt->value;
    for (int i = 1; i < addition->count; i++)
        evaluate_arguments(splitter, out, addition->args[i], 0, stmt->line);
    for (int column = 0; column < width; column++) {
        Expr *part = expr_clone(splitter->unit, addition);
        for (int i = 0; i < part->count; i++)
            part->args[i] = item_in_column(splitter, addition->args[i], column);
        block_add_new(splitter->unit, out, STMT_EVALUATE, expr_finish(part), stmt->line);
    }
}

static void split_stmt(const Splitter *splitter, Block *out, const Stmt *stmt, int width)
{
    evaluate_arguments(splitter, out, stmt->value, expr_native(stmt->value) != NATIVE_TUPLE,
                       stmt->line);
    for (int column = 0; column < width; column++) {
        Expr *part = item_in_column(splitter, stmt->value, column);
        Stmt *copy = block_add_new(splitter->unit, out, stmt->kind, part, stmt->line);
        copy->target = stmt->target ? in_column(splitter, stmt->target, column) : NULL;
    }
}

static void split_block(const Splitter *splitter, Block *block)
{
    Block out = block_with_room(splitter->unit, block);
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        bool resizes = is_addition(stmt) || is_removal(stmt);
        int width =
            width_of(splitter, resizes ? access_subject(stmt->value) : stmt_assigned_local(stmt));
        if (width) {
            (is_addition(stmt) ? split_addition : split_stmt)(splitter, &out, stmt, width);
            continue;
        }
        if (stmt->value)
            stmt->value = in_column(splitter, stmt->value, 0);
        if (stmt->target)
            stmt->target = in_column(splitter, stmt->target, 0);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            split_block(splitter, stmt_block(stmt, j));
        block_add(splitter->unit, &out, stmt);
    }
    *block = out;
}

bool columns_split(Unit *unit)
{
    // A list that the collector has to know of costs more than it would save.
    if (unit->holds & (HOLDS_UNWINDING | HOLDS_COLLECTION) || unit->function->is_generator)
        return false;
    Splitter splitter = {unit, ARENA_ARRAY(unit->arena, Member, unit->locals.count + 1),
                         unit->locals.count};
    for (int i = 0; i < unit->function->parameter_count; i++)
        splitter.members[i].is_whole = true;
    survey_block(&splitter, &unit->body);
    VEC_EACH (i, unit->locals) {
        if (width_of(&splitter, unit->locals.items[i])) {
            split_block(&splitter, &unit->body);
            return true;
        }
    }
    return false;
}
