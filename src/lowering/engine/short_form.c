// The short form of an object: a class with no base, whose methods have no `self`. It is rewritten
// to the long form, which the next round compiles.
//
//     class Foo:                class Foo(GameObject):
//         def hello(): ...          def hello(self): ...
#include "frontend/walk.h"
#include "lowering/engine/game.h"

// Finds the uses of classes that are neither as a base nor as an argument for the engine.
typedef struct {
    Walker walker;
    Program *program;
    const Scope *scope;
    Map used; // those classes and their bases
} UseFinder;

static const char *class_key(Arena *arena, const Class *cls)
{
    return text_format(arena, "%d", cls->id);
}

// NULL if it names no class.
static const Class *named_class(const UseFinder *finder, const Expr *expr)
{
    const Symbol *symbol = symbol_of_expr(finder->program, finder->scope, expr);
    return symbol && symbol->meaning == MEANING_CLASS ? symbol->cls : NULL;
}

static void note_use(UseFinder *finder, const Class *cls)
{
    Arena *arena = finder->program->arena;
    for (int i = 0; cls && !cls->is_primitive && i < cls->mro.count; i++)
        map_put(arena, &finder->used, class_key(arena, cls->mro.items[i]), finder);
}

static bool calls_engine(const UseFinder *finder, const Expr *call)
{
    const Symbol *callee = symbol_of_expr(finder->program, finder->scope, call->call.callee);
    return callee ? callee->meaning == MEANING_ENGINE
                  : call->call.callee->kind == EXPR_NAME && is_loose(finder->program);
}

static void find_in_expr(Walker *walker, Expr *expr)
{
    UseFinder *finder = (UseFinder *)walker;
    if (expr->kind != EXPR_CALL || !calls_engine(finder, expr)) {
        note_use(finder, named_class(finder, expr));
        walk_expr_children(walker, expr);
        return;
    }
    VEC_EACH (i, expr->call.args) {
        if (!named_class(finder, expr->call.args.items[i]))
            find_in_expr(walker, expr->call.args.items[i]);
    }
}

static void find_in_stmt(Walker *walker, Stmt *stmt)
{
    UseFinder *finder = (UseFinder *)walker;
    const Scope *outer = finder->scope;
    if (stmt->kind == STMT_FUNCTION_DEF)
        finder->scope = stmt->function->scope;
    if (stmt->kind == STMT_CLASS_DEF && stmt->class_def->scope->cls)
        walk_body(walker, stmt->class_def->body);
    else
        walk_stmt_children(walker, stmt);
    finder->scope = outer;
}

// Only its own module can name a class, unless that is imported.
static Map used_classes(Program *program, ClassVec candidates)
{
    UseFinder finder = {.walker = {find_in_expr, find_in_stmt}, .program = program};
    Map owners = {0};
    bool is_imported = false;
    VEC_EACH (i, candidates) {
        Module *module = candidates.items[i]->module;
        map_put(program->arena, &owners, module->name, module);
        is_imported |= module->is_imported;
    }
    VEC_EACH (i, program->user_modules) {
        const Module *module = program->user_modules.items[i];
        finder.scope = module->scope;
        if (is_imported || map_get(&owners, module->name))
            walk_body(&finder.walker, module->body);
    }
    return finder.used;
}

// NULL for any other statement, and for a method with one of Python's decorators.
static FunctionDef *plain_method(Program *program, const Stmt *stmt)
{
    FunctionDef *def = stmt->kind == STMT_FUNCTION_DEF ? stmt->function : NULL;
    return def && !decorators_without_gm(program, def->scope, def->decorators).count ? def : NULL;
}

static bool has_self(const FunctionDef *def)
{
    return def->params.count && text_equal(def->params.items[0].name, "self");
}

static bool has_short_form(Program *program, const Class *cls)
{
    bool has_methods = false;
    if (cls->module->kind != MODULE_USER || cls->def->bases.count)
        return false;
    VEC_EACH (i, cls->def->body) {
        const FunctionDef *def = plain_method(program, cls->def->body.items[i]);
        if (def && has_self(def))
            return false;
        has_methods |= def != NULL;
    }
    return has_methods;
}

static void add_self(Arena *arena, FunctionDef *def)
{
    VEC_PUSH(arena, def->params, (Param){0});
    Param *params = def->params.items;
    for (int i = def->params.count - 1; i > 0; i--)
        params[i] = params[i - 1];
    params[0] = (Param){.kind = PARAM_POSITIONAL_ONLY, .name = "self", .span = def->name_span};
}

static void rewrite(Program *program, const Class *cls)
{
    Arena *arena = program->memory->arena;
    Expr *base = expr_create(arena, EXPR_NAME, cls->def->name_span);
    base->name = GAME_OBJECT_ROOT;
    VEC_PUSH(arena, cls->def->bases, base);
    VEC_EACH (i, cls->descendants) {
        StmtVec body = cls->descendants.items[i]->def->body;
        VEC_EACH (j, body) {
            FunctionDef *def = plain_method(program, body.items[j]);
            if (def && !has_self(def))
                add_self(arena, def);
        }
    }
    program->needs_another_round = true;
}

void rewrite_short_forms(Program *program)
{
    ClassVec candidates = {0};
    VEC_EACH (i, program->classes) {
        Class *cls = program->classes.items[i];
        if (cls->def->bases.count && cls->module->kind == MODULE_USER &&
            expr_is_name(cls->def->bases.items[0], GAME_OBJECT_ROOT))
            diagnostics_report(program->diagnostics, "N0301", cls->def->name_span,
                               "`%s` is an object, as its methods have no `self`", cls->name)
                ->help = "for a plain class, add `self`, or mark the methods `@staticmethod`";
        else if (has_short_form(program, cls))
            VEC_PUSH(program->arena, candidates, cls);
    }
    Map used = used_classes(program, candidates);
    VEC_EACH (i, candidates) {
        if (!map_get(&used, class_key(program->arena, candidates.items[i])))
            rewrite(program, candidates.items[i]);
    }
}
