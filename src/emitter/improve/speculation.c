#include "emitter/improve/speculation.h"

#include "emitter/improve/access.h"
#include "emitter/tree/conditions.h"

#include <string.h>

static Way at_most(Way way, Way most)
{
    return way < most ? way : most;
}

static bool is_safe_divisor(const Expr *expr)
{
    return expr->kind == EXPR_NUMBER && expr->number >= 1;
}

bool speculation_is_arithmetic(const Expr *expr)
{
    static const char *const functions[] = {"abs(", "ceil(", "floor(",
                                            "max(", "min(",  "string_length("};
    if (expr->kind == EXPR_BINARY)
        return expr->level == LEVEL_SUM || (expr->level == LEVEL_PRODUCT &&
                                            (expr->op[0] == '*' || is_safe_divisor(expr->args[1])));
    if (expr->kind != EXPR_TEMPLATE || expr->own != IMPACT_NONE || !expr->template->is_call)
        return expr->kind == EXPR_NEGATIVE;
    for (int i = 0; i < expr->count; i++) {
        if (template_argument(expr->template, i)->is_divisor && !is_safe_divisor(expr->args[i]))
            return false;
    }
    for (int i = 0; i < COUNT_OF(functions) && expr->template->call_count == 1; i++) {
        if (expr_is_call_to(expr, functions[i]))
            return true;
    }
    return false;
}

Way speculation_needs(const Expr *expr)
{
    if (expr->stops)
        return WAY_IS_UNSEEN;
    bool has_index = expr_native(expr) == NATIVE_ITEM || expr_is_list_element(expr);
    return has_index ? WAY_IS_TAKEN : WAY_TELLS_NO_TYPE;
}

// By what it mentions, so that a new spelling of such a question is not missed.
static bool asks_for_type(const Expr *template)
{
    const char *shape = template->template->shape;
    return expr_native(template) == NATIVE_INSPECT || strstr(shape, "_py_type") ||
           strstr(shape, "typeof(");
}

static bool gives_class(const Speculator *speculator, const Expr *expr)
{
    if (expr->kind == EXPR_LOCAL)
        return expr->local->index < speculator->count &&
               speculator->holds_class[expr->local->index];
    if (expr->kind == EXPR_CHOICE)
        return gives_class(speculator, expr->args[1]) || gives_class(speculator, expr->args[2]);
    if (expr->kind == EXPR_CALL)
        return !expr->routine->function->module;
    return expr->kind == EXPR_TEMPLATE && asks_for_type(expr);
}

void speculation_note(Speculator *speculator, const Stmt *assignment)
{
    int index = assignment->target->local->index;
    if (index < speculator->count && gives_class(speculator, assignment->value))
        speculator->holds_class[index] = true;
}

// Anything but a comparison of plain values, or a bool from the heap, counts as a test of a type.
static bool may_test_type(const Speculator *speculator, const Expr *test)
{
    if (test->kind == EXPR_NOT)
        return may_test_type(speculator, test->args[0]);
    if (condition_is_logical(test))
        return may_test_type(speculator, test->args[0]) || may_test_type(speculator, test->args[1]);
    if (test->kind == EXPR_BINARY && test->level == LEVEL_COMPARISON)
        return gives_class(speculator, test->args[0]) || gives_class(speculator, test->args[1]);
    if (test->kind == EXPR_CALL)
        return !test->routine->function->module;
    // Of two records.
    bool is_identity = test->kind == EXPR_TEMPLATE && test->count == 2 &&
                       !test->template->is_call && strstr(test->template->shape, " == ") &&
                       !test->args[0]->is_constant && !test->args[1]->is_constant;
    return !is_identity && test->kind != EXPR_FIELD && !expr_is_list_element(test);
}

Way speculation_past_test(const Speculator *speculator, Way way, const Expr *left)
{
    return way && !may_test_type(speculator, left) ? WAY_TELLS_NO_TYPE : WAY_UNKNOWN;
}

// The test that raises after a look-up is only of what was found. Any other may also stand for a
// test of a local that has the same value.
static bool tests_look_up(const Stmt *stmt, const Stmt *previous)
{
    return stmt_assigned_local(previous) && expr_native(previous->value) == NATIVE_ELEMENT &&
           expr_is_call_to(stmt->value, "is_undefined(") &&
           stmt->value->args[0] == previous->target && stmt->body.count &&
           expr_never_returns(VEC_LAST(stmt->body)->value);
}

static Way past_block(const Speculator *speculator, Way way, const Block *block)
{
    for (int i = 0; way && i < block->count; i++)
        way = speculation_past(speculator, way, block->items[i], i ? block->items[i - 1] : NULL);
    return way;
}

// After a call or a push, an index may be inside a list that it was outside before the loop.
static bool has_call_or_resizing(const Expr *expr)
{
    for (int i = 0; i < expr->count; i++) {
        if (expr->args[i]->impact > IMPACT_READS && has_call_or_resizing(expr->args[i]))
            return true;
    }
    Native native = expr_native(expr);
    return expr->own > IMPACT_READS && (native == NATIVE_UNKNOWN || native == NATIVE_RESIZE);
}

static bool has_exit(Stmt *stmt)
{
    for (int i = 0; i < stmt_block_count(stmt); i++) {
        const Block *block = stmt_block(stmt, i);
        VEC_EACH (j, *block) {
            if (has_exit(block->items[j]))
                return true;
        }
    }
    return stmt_is_jump(stmt) || stmt->kind == STMT_RETURN || expr_never_returns(stmt->value);
}

Way speculation_past(const Speculator *speculator, Way way, Stmt *stmt, const Stmt *previous)
{
    const Expr *value = stmt->value;
    if (value && value->impact > IMPACT_READS) {
        // The runtime has functions that only check their argument.
        bool may_check = stmt->kind == STMT_EVALUATE && value->kind == EXPR_CALL &&
                         !value->never_returns && !value->routine->function->module &&
                         value->own == IMPACT_FAILS;
        way = at_most(way, may_check                     ? WAY_UNKNOWN
                           : has_call_or_resizing(value) ? WAY_TELLS_NO_TYPE
                                                         : WAY_IS_TAKEN);
    }
    switch (stmt->kind) {
    case STMT_COMMENT:
    case STMT_EVALUATE:
        return expr_never_returns(value) ? at_most(way, WAY_TELLS_NO_TYPE) : way;
    case STMT_ASSIGN:
        return stmt_assigned_local(stmt) ? way : at_most(way, WAY_IS_TAKEN);
    case STMT_LEAVE:
    case STMT_CONTINUE:
    case STMT_RETURN:
        return at_most(way, WAY_TELLS_NO_TYPE);
    case STMT_IF:
        way = past_block(speculator, past_block(speculator, way, &stmt->body), &stmt->otherwise);
        // An arm that does not come back makes the test a guard.
        return way == WAY_TELLS_NO_TYPE && may_test_type(speculator, value) &&
                       !tests_look_up(stmt, previous) && has_exit(stmt)
                   ? WAY_UNKNOWN
                   : way;
    case STMT_LOOP:
    case STMT_BLOCK:
        return past_block(speculator, at_most(way, WAY_TELLS_NO_TYPE), &stmt->body);
    default:
        return WAY_UNKNOWN;
    }
}
