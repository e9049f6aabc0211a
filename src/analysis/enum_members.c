#include "analysis/enum_members.h"

#include "analysis/scopes.h"
#include "analysis/symbols.h"
#include "analysis/syntax.h"

static const Expr *only_value(const Symbol *symbol)
{
    const Stmt *stmt = symbol_only_statement(symbol);
    return stmt ? stmt_assigned_value(stmt) : NULL;
}

static bool is_ordinary_enum(Program *program, const ClassDef *def)
{
    static const char *const hooks[] = {"__get__", "__set__", "__delete__", "__set_name__"};
    bool is_enum = false;
    VEC_EACH (i, def->bases) {
        const Symbol *base = symbol_of_expr(program, def->scope->parent, def->bases.items[i]);
        if (!base || base->scope->module->kind == MODULE_USER)
            return false;
        is_enum |= text_equal(base->scope->module->name, "enum");
    }
    for (int i = 0; i < COUNT_OF(hooks); i++)
        is_enum &= !map_get(&def->scope->symbols, hooks[i]);
    return is_enum && !def->decorators.count;
}

static bool names_member(Program *program, const Scope *scope, const Expr *attribute)
{
    const Stmt *stmt =
        symbol_only_statement(symbol_of_expr(program, scope, attribute->attribute.value));
    if (!stmt || stmt->kind != STMT_CLASS_DEF || !is_ordinary_enum(program, stmt->class_def))
        return false;
    const Expr *value =
        only_value(map_get(&stmt->class_def->scope->symbols, attribute->attribute.name));
    return value && (expr_is_literal(value) || value->kind == EXPR_TUPLE ||
                     (value->kind == EXPR_CALL && text_equal(expr_last_name(value), "auto")));
}

bool symbol_holds_enum_member(Program *program, const Symbol *symbol)
{
    const Scope *scope = symbol->scope;
    const Expr *value = only_value(symbol);
    // A dataclass's default goes through a hidden attribute and a check.
    if (value && value->kind == EXPR_NAME)
        value = only_value(map_get(&scope->symbols, value->name));
    if (value && value->kind == EXPR_CALL &&
        symbol_is(symbol_of_expr(program, scope, value->call.callee), "dataclasses",
                  "_checked_default"))
        value = VEC_LAST(value->call.args);
    return value && value->kind == EXPR_ATTRIBUTE && names_member(program, scope, value);
}
