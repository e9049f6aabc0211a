#include "analysis/game_objects.h"

#include "analysis/scopes.h"
#include "analysis/symbols.h"
#include "analysis/syntax.h"

void game_object_assume(Program *program, const char *name)
{
    Memory *memory = program->memory;
    map_put(memory->arena, &memory->assumed_objects, text_format(memory->arena, "%s", name),
            memory);
    program->needs_another_round = true;
}

// `class name(base): pass`
static Symbol *declare_class(Program *program, const char *name, const char *base)
{
    Arena *arena = program->arena;
    Stmt *stmt = stmt_create(arena, STMT_CLASS_DEF, (Span){0});
    stmt->class_def = ARENA_NEW(arena, ClassDef);
    stmt->class_def->name = text_format(arena, "%s", name);
    if (base) {
        Expr *expr = expr_create(arena, EXPR_NAME, (Span){0});
        expr->name = base;
        VEC_PUSH(arena, stmt->class_def->bases, expr);
    }
    scopes_analyse(program, program->engine, (StmtVec){&stmt, 1, 0});
    Symbol *symbol = symbol_resolve(program, map_get(&program->engine->scope->symbols, name));
    if (symbol->cls)
        class_instantiate(program, symbol->cls);
    else
        symbol->meaning = MEANING_ENGINE; // its parents go round in a circle
    return symbol;
}

// The name in `gm` of an IDE object's parent, which may itself come from the Python.
static const char *parent_name(Program *program, const char *parent)
{
    if (!parent)
        return GAME_OBJECT_ROOT;
    if (map_get(&program->host->names, parent))
        return parent;
    VEC_EACH (i, program->user_modules) {
        Symbol *symbol = symbol_resolve(
            program, map_get(&program->user_modules.items[i]->scope->symbols, parent));
        if (!symbol || symbol->meaning != MEANING_CLASS || !class_is_game_object(symbol->cls))
            continue;
        const char *name = text_format(program->arena, ".%s", parent);
        Symbol *alias = scope_declare(program, program->engine->scope, name, (Span){0});
        alias->meaning = MEANING_ALIAS;
        alias->target = symbol;
        return name;
    }
    return GAME_OBJECT_ROOT;
}

Symbol *game_object_symbol(Program *program, const char *name)
{
    if (text_equal(name, GAME_OBJECT_ROOT) || text_equal(name, "GameObject")) {
        Symbol *root = map_get(&program->engine->scope->symbols, "GameObject");
        return root ? root : declare_class(program, "GameObject", NULL);
    }
    const HostName *host = program->host ? map_get(&program->host->names, name) : NULL;
    if (host ? host->kind != HOST_OBJECT : !map_get(&program->memory->assumed_objects, name))
        return NULL;
    const char *base = parent_name(program, host ? host->parent : NULL);
    Symbol *symbol = map_get(&program->engine->scope->symbols, name);
    symbol = symbol ? symbol : declare_class(program, name, base);
    symbol->host = host;
    return symbol;
}

Class *game_object_root(Program *program)
{
    return game_object_symbol(program, GAME_OBJECT_ROOT)->cls;
}

bool class_is_game_object(const Class *cls)
{
    for (int i = 0; cls && !cls->is_primitive && i < cls->mro.count; i++) {
        if (cls->mro.items[i]->module->kind == MODULE_ENGINE)
            return true;
    }
    return false;
}

Class *game_object_parent(const Class *cls)
{
    VEC_EACH (i, cls->bases) {
        if (class_is_game_object(cls->bases.items[i]))
            return cls->bases.items[i];
    }
    return NULL;
}

bool class_is_ide_object(const Class *cls)
{
    return cls->module->kind == MODULE_ENGINE && game_object_parent(cls);
}

void game_object_join_family(Program *program, Class *cls)
{
    const Class *parent = game_object_parent(cls);
    bool is_first = !parent || (!game_object_parent(parent) && !class_is_ide_object(cls));
    cls->family = is_first ? ARENA_NEW(program->arena, Family) : parent->family;
    VEC_PUSH(program->arena, cls->family->classes, cls);
}

const char *gm_decorator_name(Program *program, const Scope *scope, const Expr *decorator)
{
    static const char *const names[] = {"collision",   "event",        "export", "key_down",
                                        "key_pressed", "key_released", "mouse"};
    if (scope->module->is_typed)
        return NULL;
    const Expr *callee = decorator->kind == EXPR_CALL ? decorator->call.callee : decorator;
    const Symbol *symbol = symbol_of_expr(program, scope->module->scope, callee);
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (symbol_is(symbol, "gm", names[i]))
            return names[i];
    }
    return NULL;
}

ExprVec decorators_without_gm(Program *program, const Scope *scope, ExprVec decorators)
{
    ExprVec others = {0};
    VEC_EACH (i, decorators) {
        if (!gm_decorator_name(program, scope, decorators.items[i]))
            VEC_PUSH(program->arena, others, decorators.items[i]);
    }
    return others;
}
