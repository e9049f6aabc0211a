// Which names each module, class and function binds, and where.
#include "expansion/model.h"

typedef struct {
    BindingFinder finder;
    Expansion *expansion;
    Namespace *names;
    const Stmt *top;
} Declarer;

static Namespace *enclosing_owner(Namespace *names, const char *name)
{
    do
        names = names->parent;
    while (names->parent && (names->kind == NAMESPACE_CLASS || !map_get(&names->bindings, name)));
    return names;
}

static Binding *declare(const Declarer *declarer, const char *name, Stmt *stmt, const Alias *alias)
{
    Arena *arena = declarer->expansion->scratch;
    Namespace *names = declarer->names;
    const Stmt *outer = map_get(&names->outer_names, name);
    if (outer)
        names = outer->kind == STMT_GLOBAL ? names->unit->names : enclosing_owner(names, name);
    Binding *binding = map_get(&names->bindings, name);
    if (!binding) {
        binding = ARENA_NEW(arena, Binding);
        binding->names = names;
        map_put(arena, &names->bindings, name, binding);
        map_put(arena, &declarer->expansion->bound_names, name, binding);
        if (names->kind == NAMESPACE_CLASS)
            map_put(arena, &declarer->expansion->member_names, name, binding);
    }
    binding->is_bound_from_inside |= outer != NULL;
    bool is_annotated = stmt && stmt->kind == STMT_ANN_ASSIGN;
    names->has_nested_annotation |= is_annotated && stmt != declarer->top;
    if (!is_annotated || stmt->ann_assign.value) {
        Origin origin = {stmt, alias, outer ? NULL : declarer->top};
        VEC_RESERVE(arena, binding->origins, 1);
        VEC_PUSH(arena, binding->origins, origin);
        binding->is_bound_from_afar |= !origin.top;
    }
    return binding;
}

static void found_binding(BindingFinder *finder, const char *name, Span span, Stmt *stmt)
{
    (void)span;
    const Declarer *declarer = (Declarer *)finder;
    Arena *arena = declarer->expansion->arena;
    if (!name) {
        VEC_EACH (i, stmt->import.aliases) {
            const Alias *alias = &stmt->import.aliases.items[i];
            if (text_equal(alias->name, "*"))
                VEC_PUSH(arena, declarer->names->star_imports, stmt);
            else
                declare(declarer, alias_bound_name(arena, alias), stmt, alias);
        }
    } else if (!stmt || (stmt->kind != STMT_GLOBAL && stmt->kind != STMT_NONLOCAL)) {
        declare(declarer, name, stmt, NULL);
    } else if (declarer->names->parent) {
        map_put(arena, &declarer->names->outer_names, name, stmt);
    }
}

static void declare_body(Expansion *expansion, Namespace *names, StmtVec body)
{
    VEC_EACH (i, body) {
        Declarer declarer = {{found_binding}, expansion, names, body.items[i]};
        find_bindings(&declarer.finder, body.items[i]);
    }
}

static Namespace *find_or_add(const Tour *tour, const void *node, NamespaceKind kind, bool *is_new)
{
    Arena *arena = tour->expansion->scratch;
    void **slot = pair_map_slot(arena, &tour->expansion->namespaces, node, NULL);
    Namespace *names = *slot;
    *is_new = !names;
    if (!names) {
        *slot = names = ARENA_NEW(arena, Namespace);
        *names = (Namespace){.kind = kind, .parent = tour->names};
        names->unit = tour->names ? tour->names->unit : NULL;
        names->outline = tour->names ? tour->names->outline : NULL;
    }
    return names;
}

void namespaces_declare(Expansion *expansion, Unit *unit)
{
    bool is_new = false;
    unit->names = find_or_add(&(Tour){.expansion = expansion}, unit, NAMESPACE_MODULE, &is_new);
    unit->names->unit = unit;
    declare_body(expansion, unit->names, unit->parsed.tree->body);
}

Namespace *namespace_of_function(const Tour *tour, FunctionDef *def)
{
    bool is_new = false;
    Namespace *names = find_or_add(tour, def, NAMESPACE_FUNCTION, &is_new);
    if (!is_new)
        return names;
    Declarer declarer = {{found_binding}, tour->expansion, names, NULL};
    VEC_EACH (i, def->params) {
        Binding *binding = declare(&declarer, def->params.items[i].name, NULL, NULL);
        if (i == 0 && def->params.items[0].kind <= PARAM_ORDINARY &&
            tour->names->kind == NAMESPACE_CLASS && !text_equal(def->name, "<lambda>") &&
            !decorator_find(def->decorators, "staticmethod")) {
            binding->receiver_class = names->outline;
            binding->is_class_receiver =
                decorator_find(def->decorators, "classmethod") ||
                word_is_among(def->name, "__new__ __init_subclass__ __class_getitem__");
        }
    }
    declare_body(tour->expansion, names, def->body);
    return names;
}

// Its first clause identifies it, since the erasure may move the node itself.
Namespace *namespace_of_comprehension(const Tour *tour, Expr *expr)
{
    bool is_new = false;
    const ForClause *clauses = expr->comprehension.clauses.items;
    Namespace *names = find_or_add(tour, clauses, NAMESPACE_FUNCTION, &is_new);
    Declarer declarer = {{found_binding}, tour->expansion, names, NULL};
    for (int i = 0; is_new && i < expr->comprehension.clauses.count; i++)
        find_target_bindings(&declarer.finder, clauses[i].target, NULL);
    return names;
}

Outline *namespace_outline(const Tour *tour, Stmt *class_stmt)
{
    bool is_new = false;
    Namespace *names = find_or_add(tour, class_stmt, NAMESPACE_CLASS, &is_new);
    if (is_new) {
        Expansion *expansion = tour->expansion;
        names->outline = ARENA_NEW(expansion->scratch, Outline);
        *names->outline =
            (Outline){.stmt = class_stmt, .def = class_stmt->class_def, .names = names};
        VEC_PUSH(expansion->arena, expansion->outlines, names->outline);
        declare_body(expansion, names, class_stmt->class_def->body);
    }
    return names->outline;
}

void tour_body(const Tour *tour, Namespace *names, StmtVec body)
{
    Tour inner = {tour->walker, tour->expansion, names};
    walk_body(&inner.walker, body);
}

bool name_is_steady(const Tour *tour, const Expr *name)
{
    for (const Namespace *names = tour->names; names; names = names->parent) {
        const Binding *binding = map_get(&names->bindings, name->name);
        if (binding && binding->is_bound_from_inside)
            return false;
        if (binding && names->kind != NAMESPACE_CLASS)
            break;
    }
    return true;
}

bool name_is_bound_once(const Tour *tour, const Expr *name)
{
    for (const Namespace *names = tour->names; names; names = names->parent) {
        const Binding *binding = map_get(&names->bindings, name->name);
        if (binding && binding->origins.count != 1)
            return false;
    }
    return true;
}

bool expr_is_comprehension(const Expr *expr)
{
    return expr->kind == EXPR_LIST_COMP || expr->kind == EXPR_SET_COMP ||
           expr->kind == EXPR_DICT_COMP || expr->kind == EXPR_GENERATOR;
}

// Lambdas and comprehensions can wait for the survey: they define no class and bind no outer name.
static void declare_definitions(Walker *walker, Stmt *stmt)
{
    const Tour *tour = (Tour *)walker;
    if (stmt->kind == STMT_FUNCTION_DEF)
        tour_body(tour, namespace_of_function(tour, stmt->function), stmt->function->body);
    else if (stmt->kind == STMT_CLASS_DEF)
        tour_body(tour, namespace_outline(tour, stmt)->names, stmt->class_def->body);
    else
        walk_stmt_children(walker, stmt);
}

void namespaces_declare_nested(Expansion *expansion, Unit *unit)
{
    Tour tour = {{walk_ignore_expr, declare_definitions}, expansion, unit->names};
    walk_body(&tour.walker, unit->parsed.tree->body);
}
