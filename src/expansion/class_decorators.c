// A decorator makes a class dynamic, as it could give anything. One that plainly gives the class
// back, as that of a registry does, is called after the `class` statement instead:
//
//     @register("bat")        class Bat: ...
//     class Bat: ...          register("bat")(Bat)
#include "expansion/model.h"

typedef struct {
    Walker walker;
    const char *name;
    bool may_give_other;
} ResultCheck;

static void check_expr(Walker *walker, Expr *expr)
{
    ((ResultCheck *)walker)->may_give_other |=
        expr->kind == EXPR_YIELD || expr->kind == EXPR_YIELD_FROM;
    walk_expr_children(walker, expr);
}

static void check_stmt(Walker *walker, Stmt *stmt)
{
    ResultCheck *check = (ResultCheck *)walker;
    if (stmt->kind == STMT_RETURN)
        check->may_give_other |= !stmt->value || !expr_is_name(stmt->value, check->name);
    if (stmt->kind != STMT_FUNCTION_DEF)
        walk_stmt_children(walker, stmt);
}

static bool always_gives(const FunctionDef *def, const char *name)
{
    ResultCheck check = {{check_expr, check_stmt}, name, false};
    walk_body(&check.walker, def->body);
    return !check.may_give_other && !def->is_async && !def->decorators.count &&
           VEC_LAST(def->body)->kind == STMT_RETURN;
}

static bool gives_its_argument(const Tour *outer, FunctionDef *def)
{
    if (def->params.count != 1 || def->params.items[0].kind > PARAM_ORDINARY)
        return false;
    const char *name = def->params.items[0].name;
    const Binding *binding = map_get(&namespace_of_function(outer, def)->bindings, name);
    return binding->origins.count == 1 && always_gives(def, name);
}

// Whether it does no more than define such a decorator and return it.
static bool makes_decorator(const Tour *outer, FunctionDef *def)
{
    StmtVec body = def->body;
    int first = body_docstring(outer->expansion->scratch, body) ? 1 : 0;
    if (body.count != first + 2 || body.items[first]->kind != STMT_FUNCTION_DEF)
        return false;
    FunctionDef *made = body.items[first]->function;
    Tour inner = {.expansion = outer->expansion, .names = namespace_of_function(outer, def)};
    return always_gives(def, made->name) && !def_has_defaults(made) &&
           gives_its_argument(&inner, made);
}

// Whether it makes no difference if it is evaluated after the class's body.
static bool can_wait(const Tour *tour, const Expr *expr)
{
    if (expr->kind == EXPR_ATTRIBUTE) {
        Referent owner = referent_of(tour->expansion, tour->names, expr->attribute.value);
        return owner.kind == REFERENT_CLASS && owner.outline->traits & TRAIT_ENUM;
    }
    return expr_is_literal(expr) || (expr->kind == EXPR_NAME && name_is_steady(tour, expr));
}

static bool has_arguments_that_can_wait(const Tour *tour, const Expr *call)
{
    bool can_all_wait = true;
    VEC_EACH (i, call->call.args)
        can_all_wait &= can_wait(tour, call->call.args.items[i]);
    VEC_EACH (i, call->call.keywords)
        can_all_wait &=
            call->call.keywords.items[i].name && can_wait(tour, call->call.keywords.items[i].value);
    return can_all_wait;
}

static bool gives_class_back(const Tour *tour, const Expr *decorator)
{
    bool is_made = decorator->kind == EXPR_CALL;
    const Expr *named = is_made ? decorator->call.callee : decorator;
    const Binding *binding = referent_of(tour->expansion, tour->names, named).binding;
    const Stmt *stmt =
        binding && binding->origins.count == 1 ? binding->origins.items[0].stmt : NULL;
    if (named->kind != EXPR_NAME || !stmt || stmt->kind != STMT_FUNCTION_DEF ||
        !binding_is_surely_meant(tour->names, named->name, binding))
        return false;
    Tour home = {.expansion = tour->expansion, .names = binding->names};
    return is_made ? has_arguments_that_can_wait(tour, decorator) &&
                         makes_decorator(&home, stmt->function)
                   : gives_its_argument(&home, stmt->function);
}

static void move_decorators(const Tour *tour, Stmt *stmt, StmtVec *body)
{
    Expansion *expansion = tour->expansion;
    ClassDef *def = stmt->class_def;
    int count = 0;
    while (count < def->decorators.count && gives_class_back(tour, def->decorators.items[count]))
        count++;
    if (!count || !outline_is_settled(namespace_outline(tour, stmt)))
        return;
    while (count--) {
        Expr *decorator = def->decorators.items[count];
        Stmt *call = stmt_create(expansion->arena, STMT_EXPR, decorator->span);
        call->value =
            node_call(expansion, decorator, node_name(expansion, decorator->span, def->name));
        VEC_PUSH(expansion->arena, *body, call);
        exprs_remove(&def->decorators, count);
    }
}

void class_decorators_move(Expansion *expansion, Unit *unit)
{
    Tour tour = {.expansion = expansion, .names = unit->names};
    StmtVec old = unit->parsed.tree->body;
    StmtVec body = {0};
    VEC_EACH (i, old) {
        VEC_PUSH(expansion->arena, body, old.items[i]);
        if (old.items[i]->kind == STMT_CLASS_DEF)
            move_decorators(&tour, old.items[i], &body);
    }
    unit->parsed.tree->body = body;
}
