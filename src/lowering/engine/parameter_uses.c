// A parameter that GML fills has no known type, unless the body shows what it is.
#include "frontend/walk.h"
#include "lowering/engine/game.h"

// What the worst of the paths to some point has done with the parameter. Each is worse than the
// last.
typedef enum { PATH_PROVES_NUMBER, PATH_IGNORES_IT, PATH_USES_IT } Path;

// Looks for a use of a parameter that only a number allows, on every path that uses it at all.
typedef struct {
    Walker walker;
    Lowerer *lw;
    const char *name;
    Path path;
    bool is_guarded; // the expression being walked may be skipped
    bool is_number;
    bool may_be_other;
} NumberFinder;

// `self.x`, or a variable of the object in which the program keeps only numbers.
static bool is_number_of_self(Lowerer *lw, const Expr *expr)
{
    const Function *method = lw->instance->function;
    if (expr->kind != EXPR_ATTRIBUTE || !class_is_game_object(method->owner) ||
        !expr_is_name(expr->attribute.value, method->def->params.items[0].name))
        return false;
    const char *name = expr->attribute.name;
    const ApiName *api = builtin_variable(lw, name);
    if (api)
        return text_equal(api->type, "Real");
    Type type = place_type(lw->program, variable_field(lw, method->owner, name)->place);
    return create_sets_variable(method->owner, name) && !(type_kinds(type) & ~KINDS_NUMBER);
}

static bool needs_numbers(Lowerer *lw, BinaryOp op, const Expr *other)
{
    const char *method = op == OP_ADD         ? "add"
                         : op == OP_SUB       ? "sub"
                         : op == OP_DIV       ? "truediv"
                         : op == OP_FLOOR_DIV ? "floordiv"
                         : op == OP_POW       ? "pow"
                         : op == OP_MULT      ? "mul"
                                              : NULL;
    const Map *names = &lw->program->method_names;
    if (!method || map_get(names, text_format(lw->arena, "__%s__", method)) ||
        map_get(names, text_format(lw->arena, "__r%s__", method)))
        return false;
    if (op == OP_MULT)
        return other->kind == EXPR_FLOAT;
    return op > OP_MULT || expr_is_number(other, &(double){0}) || is_number_of_self(lw, other);
}

static bool call_needs_number(const NumberFinder *finder, const Expr *call)
{
    const Symbol *callee =
        symbol_of_expr(finder->lw->program, finder->lw->scope, call->call.callee);
    VEC_EACH (i, call->call.args) {
        bool takes_real = callee && callee->api && i < callee->api->parameters.count &&
                          text_equal(callee->api->parameters.items[i].type, "Real");
        if ((takes_real || symbol_is(callee, "builtins", "range")) &&
            expr_is_name(call->call.args.items[i], finder->name))
            return true;
    }
    return false;
}

static bool orders_by_number(Lowerer *lw, CompareOp op, const Expr *other)
{
    const Map *names = &lw->program->method_names;
    return (op == CMP_LT || op == CMP_LT_E || op == CMP_GT || op == CMP_GT_E) &&
           !map_get(names, "__lt__") && !map_get(names, "__le__") && !map_get(names, "__gt__") &&
           !map_get(names, "__ge__") && expr_is_number(other, &(double){0});
}

static bool needs_number(const NumberFinder *finder, const Expr *expr)
{
    Lowerer *lw = finder->lw;
    if (expr->kind == EXPR_BINARY) {
        const Expr *left = expr->binary.left;
        const Expr *right = expr->binary.right;
        return (expr_is_name(left, finder->name) && needs_numbers(lw, expr->binary.op, right)) ||
               (expr_is_name(right, finder->name) && needs_numbers(lw, expr->binary.op, left));
    }
    if (expr->kind == EXPR_COMPARE) {
        const Expr *left = expr->compare.left;
        const Expr *right = expr->compare.rest.items[0].right;
        CompareOp op = expr->compare.rest.items[0].op;
        return (expr_is_name(left, finder->name) && orders_by_number(lw, op, right)) ||
               (expr_is_name(right, finder->name) && orders_by_number(lw, op, left));
    }
    return expr->kind == EXPR_CALL && call_needs_number(finder, expr);
}

static void prove_number(NumberFinder *finder)
{
    finder->path = PATH_PROVES_NUMBER;
    finder->is_number = true;
}

static void find_in_expr(Walker *walker, Expr *expr)
{
    NumberFinder *finder = (NumberFinder *)walker;
    bool was_guarded = finder->is_guarded;
    if (expr_is_name(expr, finder->name) && finder->path == PATH_IGNORES_IT)
        finder->path = PATH_USES_IT;
    if (needs_number(finder, expr)) {
        if (!was_guarded)
            prove_number(finder);
        return;
    }
    // Other scopes may have a variable of that name, and a guarded use proves nothing.
    finder->is_guarded |= expr->kind == EXPR_CONDITIONAL || expr->kind == EXPR_AND ||
                          expr->kind == EXPR_OR || expr->kind == EXPR_LAMBDA ||
                          (expr->kind >= EXPR_LIST_COMP && expr->kind <= EXPR_GENERATOR);
    walk_expr_children(walker, expr);
    finder->is_guarded = was_guarded;
}

static void end_path(NumberFinder *finder)
{
    finder->may_be_other |= finder->path == PATH_USES_IT;
    if (!finder->is_guarded)
        finder->path = PATH_PROVES_NUMBER;
}

static void walk_either(NumberFinder *finder, StmtVec one, StmtVec other)
{
    Path before = finder->path;
    walk_body(&finder->walker, one);
    Path after_one = finder->path;
    finder->path = before;
    walk_body(&finder->walker, other);
    finder->path = after_one > finder->path ? after_one : finder->path;
}

static void find_number_in_stmt(Walker *walker, Stmt *stmt)
{
    NumberFinder *finder = (NumberFinder *)walker;
    bool was_guarded = finder->is_guarded;
    if (stmt->kind == STMT_IF || stmt->kind == STMT_WHILE) {
        find_in_expr(walker, stmt->branch.test);
        walk_either(finder, stmt->branch.body, stmt->branch.orelse);
        return;
    }
    if (stmt->kind == STMT_FOR) {
        find_in_expr(walker, stmt->loop.iter);
        walk_either(finder, stmt->loop.body, stmt->loop.orelse);
        return;
    }
    if (stmt->kind == STMT_AUG_ASSIGN && expr_is_name(stmt->aug_assign.value, finder->name) &&
        !was_guarded && needs_numbers(finder->lw, stmt->aug_assign.op, stmt->aug_assign.target))
        prove_number(finder);
    finder->is_guarded |= stmt->kind == STMT_TRY || stmt->kind == STMT_MATCH ||
                          stmt->kind == STMT_FUNCTION_DEF || stmt->kind == STMT_CLASS_DEF;
    walk_stmt_children(walker, stmt);
    finder->is_guarded = was_guarded;
    if (stmt->kind == STMT_RETURN || stmt->kind == STMT_RAISE || stmt->kind == STMT_BREAK ||
        stmt->kind == STMT_CONTINUE)
        end_path(finder);
}

typedef struct {
    Walker walker;
    const char *name;
    bool is_found;
} TypeTestFinder;

static void find_type_test(Walker *walker, Expr *expr)
{
    TypeTestFinder *finder = (TypeTestFinder *)walker;
    if (expr->kind == EXPR_COMPARE && expr_is_name(expr->compare.left, finder->name))
        finder->is_found |= expr->compare.rest.items[0].right->kind == EXPR_NONE ||
                            expr->compare.rest.items[0].right->kind == EXPR_STR;
    if (expr->kind == EXPR_CALL && expr->call.args.count &&
        expr_is_name(expr->call.args.items[0], finder->name))
        finder->is_found |= expr_is_name(expr->call.callee, "isinstance") ||
                            expr_is_name(expr->call.callee, "type") ||
                            text_starts_with(expr_last_name(expr), "is_");
    walk_expr_children(walker, expr);
}

static void find_in_stmt(Walker *walker, Stmt *stmt)
{
    if (stmt->kind != STMT_FUNCTION_DEF && stmt->kind != STMT_CLASS_DEF)
        walk_stmt_children(walker, stmt);
}

bool is_used_as_number(Lowerer *lw, const Param *param)
{
    const Symbol *symbol = map_get(&lw->scope->symbols, param->name);
    StmtVec body = lw->instance->function->def->body;
    NumberFinder uses = {
        {find_in_expr, find_number_in_stmt}, lw, param->name, .path = PATH_IGNORES_IT};
    TypeTestFinder tests = {{find_type_test, find_in_stmt}, param->name, false};
    if (symbol->binding_count != 1)
        return false;
    walk_body(&uses.walker, body);
    end_path(&uses);
    if (!uses.is_number || uses.may_be_other)
        return false;
    walk_body(&tests.walker, body);
    return !tests.is_found;
}

// Instances

typedef struct {
    Walker walker;
    Lowerer *lw;
    const char *name;
    bool is_instance;
    bool may_be_number;
} InstanceFinder;

static bool tests_for_number(const Expr *expr, const char *name)
{
    if (expr->kind != EXPR_CALL || !expr->call.args.count ||
        !expr_is_name(expr->call.args.items[0], name))
        return false;
    const Expr *last = VEC_LAST(expr->call.args);
    if (expr_is_name(expr->call.callee, "isinstance"))
        return last->kind != EXPR_NAME || expr_is_name(last, "int") || expr_is_name(last, "float");
    return expr_is_name(expr->call.callee, "type") || expr_is_name(expr->call.callee, "hasattr") ||
           text_starts_with(expr_last_name(expr), "is_");
}

// No number has the attributes that an instance is asked for.
static void find_instance_use(Walker *walker, Expr *expr)
{
    InstanceFinder *finder = (InstanceFinder *)walker;
    if (expr->kind == EXPR_ATTRIBUTE && expr_is_name(expr->attribute.value, finder->name))
        finder->is_instance |=
            some_object_has(finder->lw, (Access){.kind = ACCESS_GET, .name = expr->attribute.name});
    finder->may_be_number |= tests_for_number(expr, finder->name);

    walk_expr_children(walker, expr);
}

bool is_used_as_instance(Lowerer *lw, const Param *param)
{
    InstanceFinder uses = {{find_instance_use, find_in_stmt}, lw, param->name, false, false};
    walk_body(&uses.walker, lw->instance->function->def->body);
    return uses.is_instance && !uses.may_be_number;
}
