// What the user's Python does with a name anywhere, reached or not. Unlike what inference finds,
// this is known from the start, so a decision that rests on it never has to be taken back.
#include "frontend/walk.h"
#include "lowering/engine/game.h"

typedef struct {
    Walker walker;
    Lowerer *lw;
} UseFinder;

static Fact *use_fact(Lowerer *lw, NameUse use, const char *name)
{
    static const char *const kinds[] = {
        [USE_CALLS] = "called", [USE_ASSIGNS_ATTRIBUTE] = "assigned", [USE_AS_OWNER] = "owner"};
    return named_fact(lw, kinds[use], name);
}

static void note_target(Lowerer *lw, const Expr *target)
{
    if (target->kind == EXPR_ATTRIBUTE)
        establish(lw, use_fact(lw, USE_ASSIGNS_ATTRIBUTE, target->attribute.name));
    for (int i = 0; target->kind == EXPR_TUPLE && i < target->items.count; i++)
        note_target(lw, target->items.items[i]);
}

static void find_in_stmt(Walker *walker, Stmt *stmt)
{
    Lowerer *lw = ((UseFinder *)walker)->lw;
    for (int i = 0; stmt->kind == STMT_ASSIGN && i < stmt->assign.targets.count; i++)
        note_target(lw, stmt->assign.targets.items[i]);
    if (stmt->kind == STMT_ANN_ASSIGN && stmt->ann_assign.value)
        note_target(lw, stmt->ann_assign.target);
    walk_stmt_children(walker, stmt);
}

static bool numbers_have(Program *program, const char *name)
{
    return class_find_member(core_class(program, "int"), name, NULL) ||
           class_find_member(core_class(program, "float"), name, NULL);
}

static void find_in_expr(Walker *walker, Expr *expr)
{
    Lowerer *lw = ((UseFinder *)walker)->lw;
    if (expr->kind == EXPR_CALL && expr_last_name(expr))
        establish(lw, use_fact(lw, USE_CALLS, expr_last_name(expr)));
    if (expr->kind == EXPR_ATTRIBUTE && expr->attribute.value->kind == EXPR_ATTRIBUTE &&
        !numbers_have(lw->program, expr->attribute.name))
        establish(lw, use_fact(lw, USE_AS_OWNER, expr->attribute.value->attribute.name));
    walk_expr_children(walker, expr);
}

bool python_uses(Lowerer *lw, NameUse use, const char *name)
{
    Program *program = lw->program;
    if (fact_establish(&program->agenda, named_fact(lw, "engine", "found uses"))) {
        UseFinder finder = {{find_in_expr, find_in_stmt}, lw};
        VEC_EACH (i, program->user_modules)
            walk_body(&finder.walker, program->user_modules.items[i]->body);
    }
    return holds(lw, use_fact(lw, use, name));
}
