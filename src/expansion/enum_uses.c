// A plain class has no metaclass, so the uses of an expanded enum become calls of its own methods.
//
//     Color(v)          Color._of_(v)
//     Color[k]          Color._named_(k)
//     for c in Color    for c in Color._members_()
#include "expansion/model.h"

static bool can_rewrite(const Expansion *expansion, const Outline *outline, const Use *use)
{
    const Expr *parent = use->parent;
    if (use_is_of_added_constant(outline, use))
        return true;
    switch (use->kind) {
    case USE_CALL:
        return call_has_plain_arguments(parent, 1);
    case USE_SUBSCRIPT:
        return parent->subscript.index->kind != EXPR_SLICE;
    case USE_ATTRIBUTE:
        return outline_defines(outline, parent->attribute.name) ||
               word_is_among(parent->attribute.name, "__name__ __members__");
    case USE_SEARCHED:
        // A flag's class also holds the named combinations, which it does not list.
        return !word_is_among(outline->library_base, "enum.Flag enum.IntFlag");
    case USE_VALUE:
        // With `keys`, it would pass for a mapping.
        return is_given_to_container(expansion, use) && !outline_defines(outline, "keys");
    default:
        return use->kind != USE_STORE && use->kind != USE_FACTORY;
    }
}

typedef struct {
    Walker walker;
    const Outline *outline;
    const char *self;
    bool is_found;
} ReachFinder;

static void find_reach(Walker *walker, Expr *expr)
{
    ReachFinder *finder = (ReachFinder *)walker;
    if (expr->kind == EXPR_ATTRIBUTE && expr_is_name(expr->attribute.value, finder->self)) {
        finder->is_found |= text_equal(expr->attribute.name, "__class__") ||
                            outline_defines(finder->outline, expr->attribute.name);
        return;
    }
    finder->is_found |= expr_is_name(expr, finder->self);
    walk_expr_children(walker, expr);
}

// There CPython's class has only the earlier members.
static bool may_reach_class_in_init(const Outline *outline)
{
    const Stmt *stmt = outline_definition(outline, "__init__");
    if (!stmt)
        return false;
    if (stmt->kind != STMT_FUNCTION_DEF || !stmt->function->params.count)
        return true;
    ReachFinder finder = {
        {find_reach, walk_stmt_children}, outline, stmt->function->params.items[0].name, false};
    walk_body(&finder.walker, stmt->function->body);
    return finder.is_found;
}

// Then `self` may be of another class, as in `Suit.next(rank)`.
static bool names_plain_method(const Outline *outline, const Use *use)
{
    const Stmt *stmt = use->kind == USE_ATTRIBUTE
                           ? outline_definition(outline, use->parent->attribute.name)
                           : NULL;
    return stmt && stmt->kind == STMT_FUNCTION_DEF && !stmt->function->decorators.count;
}

bool enum_can_rewrite_uses(const Expansion *expansion, const Outline *outline)
{
    bool sees_unfinished_class = may_reach_class_in_init(outline);
    VEC_EACH (i, outline->uses) {
        if (outline->uses.items[i].may_be_subclass && sees_unfinished_class)
            return false;
        if (outline->takes_type_of_self && names_plain_method(outline, &outline->uses.items[i]))
            return false;
        if (!can_rewrite(expansion, outline, &outline->uses.items[i]))
            return false;
    }
    return true;
}

static void rewrite_use(Expansion *expansion, const Use *use)
{
    Expr *parent = use->parent;
    Expr *cls = ARENA_NEW(expansion->arena, Expr);
    *cls = *use->expr;
    if (use->kind == USE_CALL)
        parent->call.callee = node_attribute(expansion, cls, "_of_");
    else if (use->kind == USE_SUBSCRIPT)
        *parent = *node_call(expansion, node_attribute(expansion, cls, "_named_"),
                             parent->subscript.index);
    else if (use->kind == USE_SEARCHED)
        *use->expr = *node_call(
            expansion, node_helper(expansion, use->unit, cls->span, "_py_flags", "Members"),
            node_call(expansion, node_attribute(expansion, cls, "_members_"), NULL));
    else if (use->kind == USE_ITERATED || use->kind == USE_VALUE)
        *use->expr = *node_call(expansion, node_attribute(expansion, cls, "_members_"), NULL);
    else if (use->kind == USE_ATTRIBUTE && text_equal(parent->attribute.name, "__members__"))
        *parent = *node_call(expansion, node_attribute(expansion, cls, "_member_map_"), NULL);
}

void enum_rewrite_uses(Expansion *expansion, const Outline *outline)
{
    VEC_EACH (i, outline->uses)
        rewrite_use(expansion, &outline->uses.items[i]);
}
