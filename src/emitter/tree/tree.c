#include "emitter/tree/tree.h"

#include <string.h>

// What a name, a number or a call's punctuation is taken to add to a line.
enum { TYPICAL_WIDTH = 4, TYPICAL_NAME_WIDTH = 12 };

Local *local_create(Unit *unit, const char *name)
{
    Local *local = arena_alloc(unit->arena, sizeof(Local) + sizeof(Expr));
    local->name = name;
    local->index = unit->locals.count;
    local->is_foldable = !name;
    local->expr = (Expr *)(local + 1);
    local->expr->kind = EXPR_LOCAL;
    local->expr->local = local;
    local->expr->width = TYPICAL_WIDTH;
    VEC_PUSH(unit->arena, unit->locals, local);
    return local;
}

Local *local_create_part(Unit *unit, const Local *whole, const Expr *access)
{
    Arena *arena = unit->emitter->arena;
    const char *name = NULL;
    if (whole->name && access->kind == EXPR_FIELD)
        name = text_format(arena, "%s_%s", whole->name, access->op);
    else if (whole->name)
        name = text_format(arena, "%s_%.0f", whole->name, access->args[1]->number);
    Local *local = local_create(unit, name);
    local->is_foldable = true;
    return local;
}

bool local_pass_on_name(const Local *local, Local *temporary)
{
    if (!temporary->is_foldable)
        return false;
    temporary->name = local->name;
    temporary->is_foldable = false;
    // A counter or a choice has the variable's type. One value may be tested for MISSING first.
    if (temporary->definitions > 1)
        temporary->source = local->source;
    return true;
}

Expr *expr_clone(Unit *unit, const Expr *expr)
{
    Expr *copy = expr_blank(unit, expr->kind, expr->count);
    *copy = *expr;
    return copy;
}

static int own_width(const Expr *expr)
{
    static const signed char widths[EXPR_TEMPLATE] = {
        [EXPR_CALL] = TYPICAL_NAME_WIDTH,
        [EXPR_REFERENCE] = TYPICAL_NAME_WIDTH,
        [EXPR_GLOBAL] = TYPICAL_NAME_WIDTH,
        [EXPR_BINARY] = 1,
        [EXPR_NOT] = 1,
        [EXPR_NEGATIVE] = 1,
    };
    if (expr->kind == EXPR_STRING)
        return expr->text->length < INT16_MAX ? (int)expr->text->length + 2 : INT16_MAX;
    if (expr->kind == EXPR_TEMPLATE)
        return expr->template->width;
    return widths[expr->kind] ? widths[expr->kind] : TYPICAL_WIDTH;
}

Expr *expr_finish(Expr *expr)
{
    Impact impact = expr->own;
    int width = own_width(expr);
    bool may_stop = expr->stops;
    bool names_self = expr->kind == EXPR_TEMPLATE && expr->template->names_self;
    bool is_constant =
        impact == IMPACT_NONE && !names_self && expr->kind != EXPR_LOCAL && expr->kind != EXPR_CALL;
    for (int i = 0; i < expr->count; i++) {
        const Expr *argument = expr->args[i];
        impact = impact_max(impact, argument->impact);
        width += argument->width + 1;
        may_stop |= argument->may_stop;
        names_self |= argument->names_self;
        is_constant &= argument->is_constant;
    }
    expr->impact = impact;
    expr->width = width;
    expr->may_stop = may_stop;
    expr->names_self = names_self;
    expr->is_constant = is_constant;
    return expr;
}

Expr *expr_number(Unit *unit, double number)
{
    Expr *expr = expr_blank(unit, EXPR_NUMBER, 0);
    expr->number = number;
    expr->width = TYPICAL_WIDTH;
    expr->is_constant = true;
    return expr;
}

Expr *expr_bool(Unit *unit, bool value)
{
    Expr *expr = expr_number(unit, value);
    expr->kind = EXPR_BOOL;
    return expr;
}

Expr *expr_undefined(Unit *unit)
{
    return expr_finish(expr_blank(unit, EXPR_UNDEFINED, 0));
}

Expr *expr_string(Unit *unit, Str text)
{
    Str *copy = ARENA_NEW(unit->arena, Str);
    *copy = (Str){text_copy(unit->arena, text.bytes, text.length), text.length};
    Expr *expr = expr_blank(unit, EXPR_STRING, 0);
    expr->text = copy;
    return expr_finish(expr);
}

Expr *expr_handle(Unit *unit, Expr *container)
{
    Expr *expr = expr_blank(unit, EXPR_HANDLE, 1);
    expr->args[0] = container;
    return expr_finish(expr);
}

Expr *expr_not(Unit *unit, Expr *operand)
{
    Expr *expr = expr_blank(unit, EXPR_NOT, 1);
    expr->args[0] = operand;
    return expr_finish(expr);
}

Level operator_level(const char *op)
{
    bool is_doubled = op[0] == op[1];
    switch (op[0]) {
    case '|':
        return is_doubled ? LEVEL_OR : LEVEL_BITS;
    case '&':
        return is_doubled ? LEVEL_AND : LEVEL_BITS;
    case '^':
        return is_doubled ? LEVEL_XOR : LEVEL_BITS;
    case '<':
    case '>':
        return is_doubled ? LEVEL_SHIFT : LEVEL_COMPARISON;
    case '=':
    case '!':
        return LEVEL_COMPARISON;
    case '+':
    case '-':
        return LEVEL_SUM;
    default:
        return LEVEL_PRODUCT;
    }
}

Expr *expr_binary(Unit *unit, const char *op, Expr *left, Expr *right)
{
    Expr *expr = expr_blank(unit, EXPR_BINARY, 2);
    expr->op = op;
    expr->level = operator_level(op);
    expr->args[0] = left;
    expr->args[1] = right;
    return expr_finish(expr);
}

Expr *expr_guard(Unit *unit, bool is_and, Expr *left, Expr *right)
{
    Expr *expr = expr_binary(unit, is_and ? "&&" : "||", left, right);
    expr->kind = EXPR_GUARD;
    unit->holds |= HOLDS_GUARD;
    return expr;
}

Expr *expr_template(Unit *unit, const char *text, Impact impact, Expr *argument)
{
    Expr *expr = expr_blank(unit, EXPR_TEMPLATE, argument != NULL);
    expr->template = program_template(unit->emitter, text);
    expr->own = impact;
    if (argument)
        expr->args[0] = argument;
    return expr_finish(expr);
}

bool expr_mentions(const Expr *expr, const Local *local)
{
    for (int i = 0; i < expr->count; i++) {
        if (expr_mentions(expr->args[i], local))
            return true;
    }
    return expr == local->expr;
}

int expr_count_reads(const Expr *expr, const Local *local)
{
    if (!expr)
        return 0;
    int count = expr == local->expr;
    for (int i = 0; i < expr->count; i++)
        count += expr->args[i]->count ? expr_count_reads(expr->args[i], local)
                                      : expr->args[i] == local->expr;
    return count;
}

bool expr_is_call_to(const Expr *expr, const char *start)
{
    return expr->kind == EXPR_TEMPLATE && expr->template->is_call &&
           text_starts_with(expr->template->shape, start);
}

bool expr_is_new_list(const Expr *expr)
{
    Native native = expr_native(expr);
    return native == NATIVE_LIST || native == NATIVE_WRAP || native == NATIVE_BARE_LIST;
}

bool expr_same_part(const Unit *unit, const Expr *a, const Expr *b)
{
    if (a->kind != EXPR_FIELD)
        return a->args[1]->number == b->args[1]->number;
    return unit->is_classic ? a->slot == b->slot : text_equal(a->op, b->op);
}

bool expr_is_same(const Unit *unit, const Expr *a, const Expr *b)
{
    if (a->kind != b->kind || a->count != b->count || a->own != b->own)
        return false;
    for (int i = 0; i < a->count; i++) {
        if (a->args[i] != b->args[i] && !expr_is_same(unit, a->args[i], b->args[i]))
            return false;
    }
    switch (a->kind) {
    case EXPR_NUMBER:
        return a->number == b->number;
    case EXPR_STRING:
        return str_equal(*a->text, *b->text);
    case EXPR_GLOBAL:
        return a->global == b->global;
    case EXPR_BINARY:
        return text_equal(a->op, b->op);
    case EXPR_FIELD:
        return expr_same_part(unit, a, b);
    case EXPR_TEMPLATE:
        return a->template == b->template;
    default:
        return a->kind == EXPR_HANDLE || a == b;
    }
}

Stmt *stmt_blank(Unit *unit, StmtKind kind, int line)
{
    Stmt *stmt = ARENA_NEW(unit->arena, Stmt);
    stmt->kind = kind;
    stmt->line = line;
    if (stmt_is_construct(stmt))
        stmt->facts = ARENA_NEW(unit->arena, Construct);
    return stmt;
}

const Stmt *stmt_loop_test(const Stmt *loop)
{
    const Stmt *first = loop->body.count ? loop->body.items[0] : NULL;
    bool is_test = first && first->kind == STMT_IF && !first->otherwise.count &&
                   first->body.count == 1 && first->body.items[0]->kind == STMT_LEAVE;
    return is_test ? first : NULL;
}

// Passes change expressions where they stand.
static Expr *expr_copy(Unit *unit, Expr *expr)
{
    if (!expr || expr->kind == EXPR_LOCAL)
        return expr;
    Expr *copy = expr_clone(unit, expr);
    for (int i = 0; i < expr->count; i++)
        copy->args[i] = expr_copy(unit, expr->args[i]);
    return copy;
}

Stmt *stmt_copy(Unit *unit, const Stmt *stmt)
{
    Stmt *copy = ARENA_NEW(unit->arena, Stmt);
    *copy = *stmt;
    copy->target = expr_copy(unit, stmt->target);
    copy->value = expr_copy(unit, stmt->value);
    return copy;
}

void block_insert(Unit *unit, Block *block, int index, Stmt *stmt)
{
    block_add(unit, block, stmt);
    for (int i = block->count - 1; i > index; i--)
        block->items[i] = block->items[i - 1];
    block->items[index] = stmt;
}

void block_extend(Unit *unit, Block *block, const Block *more)
{
    VEC_EACH (i, *more)
        block_add(unit, block, more->items[i]);
}

Stmt *block_add_new(Unit *unit, Block *block, StmtKind kind, Expr *value, int line)
{
    Stmt *stmt = stmt_blank(unit, kind, line);
    stmt->value = value;
    block_add(unit, block, stmt);
    return stmt;
}

Stmt *block_add_assign(Unit *unit, Block *block, Expr *target, Expr *value, int line)
{
    Stmt *stmt = block_add_new(unit, block, STMT_ASSIGN, value, line);
    stmt->target = target;
    return stmt;
}

Stmt *block_add_jump(Unit *unit, Block *block, Exit exit, int line)
{
    StmtKind kind = exit.is_continue ? STMT_CONTINUE : STMT_LEAVE;
    Stmt *stmt = block_add_new(unit, block, kind, NULL, line);
    stmt->construct = exit.construct;
    return stmt;
}

Expr *block_add_temporary(Unit *unit, Block *block, Expr *value, int line)
{
    return block_add_assign(unit, block, local_create(unit, NULL)->expr, value, line)->target;
}

void block_compact(Block *block)
{
    int count = 0;
    VEC_EACH (i, *block) {
        if (block->items[i]->kind != STMT_NOTHING)
            block->items[count++] = block->items[i];
    }
    block->count = count;
}

bool block_ends_in_jump(const Block *block)
{
    const Stmt *last = block_last(block);
    if (!last)
        return false;
    if (last->kind == STMT_IF)
        return block_ends_in_jump(&last->body) && block_ends_in_jump(&last->otherwise);
    return stmt_is_jump(last) || last->kind == STMT_RETURN || last->kind == STMT_THROW;
}

bool block_never_ends(const Block *block)
{
    return block_ends_in_jump(block) ||
           (block->count && expr_never_returns(VEC_LAST(*block)->value));
}

bool block_is_one_short_statement(const Block *block)
{
    enum { WIDEST_COPIED = 60 };
    const Stmt *only = block->count == 1 ? block->items[0] : NULL;
    return only && !stmt_block_count(only) && (!only->value || only->value->width <= WIDEST_COPIED);
}
