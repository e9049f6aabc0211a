// The bases of a class, their type parameters, and its method resolution order.
#include "analysis/classes.h"

#include "analysis/core.h"
#include "analysis/symbols.h"
#include "analysis/syntax.h"

#include <string.h>

static bool is_in_a_tail(const ClassVec *lists, int count, const Class *cls)
{
    for (int i = 0; i < count; i++) {
        for (int j = 1; j < lists[i].count; j++) {
            if (lists[i].items[j] == cls)
                return true;
        }
    }
    return false;
}

// C3. False if the bases contradict each other.
static bool linearise(Program *program, Class *cls)
{
    int count = cls->bases.count + 1;
    ClassVec *lists = ARENA_ARRAY(program->arena, ClassVec, count);
    VEC_EACH (i, cls->bases)
        lists[i] = cls->bases.items[i]->mro;
    lists[count - 1] = cls->bases;
    VEC_PUSH(program->arena, cls->mro, cls);
    for (;;) {
        Class *next = NULL;
        bool is_done = true;
        for (int i = 0; i < count && !next; i++) {
            is_done &= !lists[i].count;
            if (lists[i].count && !is_in_a_tail(lists, count, lists[i].items[0]))
                next = lists[i].items[0];
        }
        if (!next)
            return is_done;
        VEC_PUSH(program->arena, cls->mro, next);
        for (int i = 0; i < count; i++) {
            if (lists[i].count && lists[i].items[0] == next) {
                lists[i].items++;
                lists[i].count--;
            }
        }
    }
}

static void collect_parameters(Class *cls, const Expr *expr)
{
    if (expr->kind == EXPR_NAME && !expr->name[1] &&
        !memchr(cls->parameters, expr->name[0], MOST_TYPE_PARAMETERS) &&
        cls->parameter_count < MOST_TYPE_PARAMETERS)
        cls->parameters[cls->parameter_count++] = expr->name[0];
    else if (expr->kind == EXPR_SUBSCRIPT)
        collect_parameters(cls, expr->subscript.index);
    for (int i = 0; expr->kind == EXPR_TUPLE && i < expr->items.count; i++)
        collect_parameters(cls, expr->items.items[i]);
}

static bool are_own_parameters(const Class *cls, Expr *index)
{
    ExprVec items = index->kind == EXPR_TUPLE ? index->items : (ExprVec){&index, 1, 0};
    bool are_same = items.count <= cls->parameter_count;
    for (int i = 0; are_same && i < items.count; i++)
        are_same = expr_is_name(items.items[i], (char[]){cls->parameters[i], '\0'});
    return are_same;
}

// Exceptions have fields of their own, so they cannot share a layout with other classes.
static bool may_be_static_base(const Class *cls, const Class *base)
{
    if (cls->bases.count && class_is_exception(cls->bases.items[0]) != class_is_exception(base))
        return false;
    return !base->is_primitive || class_is_object(base) || class_is_exception(base);
}

bool class_read_bases(Program *program, Class *cls)
{
    // Generic[...] comes last but gives the order of the parameters.
    for (int i = cls->def->bases.count; cls->is_primitive && i-- > 0;) {
        if (cls->def->bases.items[i]->kind == EXPR_SUBSCRIPT)
            collect_parameters(cls, cls->def->bases.items[i]);
    }
    VEC_EACH (i, cls->def->bases) {
        const Expr *base = cls->def->bases.items[i];
        const Expr *name = base->kind == EXPR_SUBSCRIPT ? base->subscript.value : base;
        if (cls->is_primitive && expr_is_name(name, "Generic"))
            continue;
        const Symbol *symbol = symbol_of_expr(program, cls->def->scope->parent, name);
        if (symbol_is(symbol, "typing", "Generic"))
            continue;
        if (!symbol || symbol->meaning != MEANING_CLASS ||
            (!cls->is_primitive && !may_be_static_base(cls, symbol->cls))) {
            cls->def->scope->obstacle = &base->span;
            return false;
        }
        VEC_PUSH(program->arena, cls->bases, symbol->cls);
        cls->passes_parameters = base != name && are_own_parameters(cls, base->subscript.index);
    }
    if (!cls->bases.count && !class_is_object(cls)) {
        Class *object = core_class(program, "object");
        VEC_PUSH(program->arena, cls->bases, object);
    }
    return linearise(program, cls);
}
