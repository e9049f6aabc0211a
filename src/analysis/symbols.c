#include "analysis/symbols.h"

#include "analysis/classes.h"
#include "analysis/constants.h"
#include "analysis/core.h"
#include "analysis/game_objects.h"
#include "analysis/hints.h"
#include "analysis/modules.h"
#include "analysis/scopes.h"
#include "analysis/syntax.h"

// The names that `gm` adds to the engine's.
static bool is_gm_name(const char *name)
{
    static const char *const names[] = {"collision",   "event",        "export",
                                        "globals",     "gml",          "key_down",
                                        "key_pressed", "key_released", "mouse"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (text_equal(name, names[i]))
            return true;
    }
    return false;
}

static Symbol *engine_symbol(Program *program, const char *name)
{
    Scope *scope = program->engine->scope;
    Symbol *symbol = map_get(&scope->symbols, name);
    if (symbol)
        return symbol;
    if (text_equal(name, "Grid") || text_equal(name, "ds_handle"))
        return symbol_resolve(program, core_find_public(program, name, true));
    symbol = game_object_symbol(program, name);
    if (symbol)
        return symbol;
    const HostName *host = program->host ? map_get(&program->host->names, name) : NULL;
    const ApiName *api = host ? NULL : api_find(program->arena, program->target, name);
    if (api &&
        (api->kind == API_KEYWORD || text_equal(name, "true") || text_equal(name, "false")) &&
        !text_equal(name, "noone") && !text_equal(name, "all"))
        api = NULL;
    if (!host && !api && !is_gm_name(name))
        return NULL;
    symbol = scope_declare(program, scope, name, (Span){0});
    symbol->meaning = MEANING_ENGINE;
    symbol->api = api;
    symbol->host = host;
    return symbol;
}

static Symbol *module_symbol(Program *program, Module *module)
{
    if (!module)
        return NULL;
    Symbol *symbol = ARENA_NEW(program->arena, Symbol);
    *symbol = (Symbol){.name = module->name, .scope = module->scope, .module = module};
    symbol->meaning = MEANING_MODULE;
    return symbol;
}

Symbol *symbol_in_module(Program *program, const Module *module, const char *name)
{
    if (module->kind == MODULE_ENGINE) {
        Symbol *symbol = engine_symbol(program, name);
        return symbol ? symbol : module_symbol(program, module_submodule(program, module, name));
    }
    if (module->kind == MODULE_CORE)
        return symbol_resolve(program, core_find_public(program, name, false));
    Symbol *symbol = map_get(&module->scope->symbols, name);
    Symbol *resolved = symbol && symbol->binding_count ? symbol_resolve(program, symbol) : NULL;
    // `from . import part` in a package's own __init__.py leads back to itself.
    if (resolved && resolved->meaning != MEANING_ALIAS)
        return resolved;
    return module_symbol(program, module_submodule(program, module, name));
}

Symbol *symbol_imported(Program *program, const Module *importer, const Stmt *stmt,
                        const Alias *alias)
{
    if (stmt->kind == STMT_IMPORT) {
        const char *name = alias->as_name ? alias->name : alias_bound_name(program->arena, alias);
        return module_symbol(program, module_load(program, name));
    }
    const char *name = import_source_name(program, importer, stmt);
    const Module *source = name ? module_load(program, name) : NULL;
    if (source == program->core && importer->kind != MODULE_USER && core_find(program, alias->name))
        return symbol_resolve(program, core_find(program, alias->name));
    return source ? symbol_in_module(program, source, alias->name) : NULL;
}

static bool is_bound_once(Program *program, const Symbol *symbol)
{
    return symbol->binding_count == 1 && !symbol->is_assigned_elsewhere &&
           !symbol->is_bound_in_expression && !program_was_revised(program, symbol->span);
}

static void resolve_import(Program *program, Symbol *symbol)
{
    symbol->meaning = MEANING_ALIAS; // with no target yet, in case the imports go round
    Symbol *target = symbol_imported(program, symbol->scope->module, symbol->import, symbol->alias);
    // Importing a variable that changes takes a copy.
    bool is_steady = target && (target->meaning != MEANING_VARIABLE ||
                                target->scope->module->kind != MODULE_USER ||
                                (is_bound_once(program, target) && !target->may_be_unbound.holds));
    if (is_steady && target->meaning != MEANING_ALIAS)
        symbol->target = target;
    else
        symbol->meaning = MEANING_VARIABLE;
}

// The part of `value` that an assignment to `target` gives to `name`, if that is plain to see.
static Expr *assigned_value(const Expr *target, Expr *value, const char *name)
{
    if (expr_is_name(target, name))
        return value;
    if (target->kind != EXPR_TUPLE || value->kind != EXPR_TUPLE ||
        target->items.count != value->items.count || exprs_have_star(target->items) ||
        exprs_have_star(value->items))
        return NULL;
    VEC_EACH (i, target->items) {
        if (expr_is_name(target->items.items[i], name))
            return value->items.items[i];
    }
    return NULL;
}

static void resolve_assignment(Program *program, Symbol *symbol, const Stmt *stmt)
{
    Expr *value = NULL;
    if (stmt->kind == STMT_ANN_ASSIGN)
        value = stmt->ann_assign.value;
    for (int i = 0; stmt->kind == STMT_ASSIGN && !value && i < stmt->assign.targets.count; i++)
        value = assigned_value(stmt->assign.targets.items[i], stmt->assign.value, symbol->name);
    if (!value || symbol->may_be_unbound.holds)
        return;
    symbol->constant = constants_evaluate(program, symbol->scope, value);
    if (symbol->constant) {
        symbol->meaning = MEANING_CONSTANT;
    } else if (symbol->scope->module->kind != MODULE_USER) {
        Symbol *target = symbol_of_expr(program, symbol->scope, value);
        if (target && target->meaning != MEANING_VARIABLE) {
            symbol->meaning = MEANING_ALIAS;
            symbol->target = target;
        }
    }
}

static void resolve_function(Program *program, Symbol *symbol, const FunctionDef *def)
{
    bool is_typed = symbol->scope->module->is_typed;
    for (int i = 0; !is_typed && i < def->decorators.count; i++) {
        const Expr *decorator = def->decorators.items[i];
        decorator = decorator->kind == EXPR_CALL ? decorator->call.callee : decorator;
        if (!symbol_is(symbol_of_expr(program, symbol->scope, decorator), "gm", "export"))
            return;
    }
    symbol->meaning = MEANING_FUNCTION;
    symbol->function = def->scope->function;
    symbol->function->is_static = true;
    if (is_typed)
        hints_read_decorators(program, symbol->function);
}

static void resolve(Program *program, Symbol *symbol)
{
    symbol->meaning = MEANING_VARIABLE;
    if (!is_bound_once(program, symbol) || symbol->scope->kind == SCOPE_CLASS) {
        symbol->is_assigned_elsewhere |= program_was_revised(program, symbol->span);
        return;
    }
    if (symbol->import) {
        resolve_import(program, symbol);
        return;
    }
    if (symbol->scope->kind != SCOPE_MODULE || symbol->statements.count != 1)
        return;
    const Stmt *stmt = symbol->statements.items[0];
    if (stmt->kind == STMT_FUNCTION_DEF)
        resolve_function(program, symbol, stmt->function);
    else if (stmt->kind == STMT_CLASS_DEF)
        class_resolve(program, symbol, stmt->class_def);
    else
        resolve_assignment(program, symbol, stmt);
}

Symbol *symbol_resolve(Program *program, Symbol *symbol)
{
    if (symbol && symbol->meaning == MEANING_UNRESOLVED)
        resolve(program, symbol);
    return symbol && symbol->target ? symbol->target : symbol;
}

Symbol *symbol_builtin(Program *program, const Module *module, const char *name)
{
    Symbol *symbol = module->is_typed ? core_find(program, name) : NULL;
    symbol = symbol ? symbol : core_find_public(program, name, false);
    if (symbol)
        return symbol_resolve(program, symbol);
    return text_equal(name, "globals") ? NULL : engine_symbol(program, name);
}

Symbol *symbol_lookup(Program *program, const Scope *scope, const char *name)
{
    Symbol *symbol = scope_find(scope, name);
    return symbol ? symbol_resolve(program, symbol) : symbol_builtin(program, scope->module, name);
}

Symbol *symbol_of_expr(Program *program, const Scope *scope, const Expr *expr)
{
    if (expr->kind == EXPR_NAME) {
        Symbol *symbol = scope_find_name(scope, expr);
        return symbol ? symbol_resolve(program, symbol)
                      : symbol_builtin(program, scope->module, expr->name);
    }
    if (expr->kind != EXPR_ATTRIBUTE)
        return NULL;
    const Symbol *owner = symbol_of_expr(program, scope, expr->attribute.value);
    if (!owner || owner->meaning != MEANING_MODULE)
        return NULL;
    return symbol_in_module(program, owner->module, expr->attribute.name);
}

bool symbol_is(const Symbol *symbol, const char *module, const char *name)
{
    if (!symbol || symbol->meaning == MEANING_MODULE || symbol->scope->kind != SCOPE_MODULE)
        return false;
    const Module *owner = symbol->scope->module;
    if (owner->kind == MODULE_USER || !text_equal(owner->name, module))
        return false;
    if (symbol->meaning == MEANING_CLASS)
        return text_equal(symbol->cls->name, name);
    if (symbol->meaning == MEANING_FUNCTION && symbol->function->public_name)
        return text_equal(symbol->function->public_name, name);
    return text_equal(symbol->name, name);
}

const Stmt *symbol_only_statement(const Symbol *symbol)
{
    bool is_single = symbol && symbol->binding_count == 1 && symbol->statements.count == 1 &&
                     !symbol->is_assigned_elsewhere;
    return is_single ? symbol->statements.items[0] : NULL;
}

bool is_builtin_call(Program *program, const Scope *scope, const Expr *expr, const char *name,
                     int count)
{
    return expr->kind == EXPR_CALL && call_has_plain_arguments(expr, count) &&
           symbol_is(symbol_of_expr(program, scope, expr->call.callee), "builtins", name);
}
