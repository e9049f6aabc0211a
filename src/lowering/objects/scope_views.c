// `locals()`, `globals()`, and `vars()` and `dir()` without an argument. A scope is no dict here,
// so each call makes a copy. A copy of a module's names is allowed only where it is read at once.
#include "analysis/refusals.h"
#include "analysis/scopes.h"
#include "frontend/walk.h"
#include "lowering/constructs.h"

// What the code around a call does with its result.
typedef struct {
    Walker walker;
    const Expr *call;
    const Expr *key; // the one thing that is looked up, or NULL
    bool is_read;
} Use;

static void find_in_call(Use *use, const Expr *call)
{
    const Expr *callee = call->call.callee;
    bool is_method = callee->kind == EXPR_ATTRIBUTE && call->call.args.count;
    if (is_method && callee->attribute.value == use->call &&
        text_equal(callee->attribute.name, "get"))
        use->key = call->call.args.items[0];
    use->is_read |= is_method && call->call.args.items[0] == use->call &&
                    text_equal(callee->attribute.name, "format_map");
    VEC_EACH (i, call->call.keywords)
        use->is_read |=
            call->call.keywords.items[i].value == use->call && !call->call.keywords.items[i].name;
}

static void find_in_expr(Walker *walker, Expr *expr)
{
    Use *use = (Use *)walker;
    const Comparison *link = expr->kind == EXPR_COMPARE ? expr->compare.rest.items : NULL;
    if (link && link->right == use->call && (link->op == CMP_IN || link->op == CMP_NOT_IN))
        use->key = expr->compare.left;
    else if (expr->kind == EXPR_SUBSCRIPT && expr->subscript.value == use->call)
        use->key = expr->subscript.index;
    else if (expr->kind == EXPR_BINARY)
        use->is_read |= expr->binary.op == OP_MOD && expr->binary.right == use->call;
    else if (expr->kind == EXPR_CALL)
        find_in_call(use, expr);
    walk_expr_children(walker, expr);
}

static bool writes_to(const Expr *target, const Expr *call)
{
    bool is_display = target->kind == EXPR_TUPLE || target->kind == EXPR_LIST;
    for (int i = 0; is_display && i < target->items.count; i++) {
        if (writes_to(target->items.items[i], call))
            return true;
    }
    return target->kind == EXPR_SUBSCRIPT && target->subscript.value == call;
}

static void find_in_stmt(Walker *walker, Stmt *stmt)
{
    Use *use = (Use *)walker;
    walk_stmt_children(walker, stmt);
    ExprVec targets = stmt->kind == STMT_ASSIGN       ? stmt->assign.targets
                      : stmt->kind == STMT_DELETE     ? stmt->targets
                      : stmt->kind == STMT_AUG_ASSIGN ? (ExprVec){&stmt->aug_assign.target, 1, 0}
                      : stmt->kind == STMT_ANN_ASSIGN ? (ExprVec){&stmt->ann_assign.target, 1, 0}
                      : stmt->kind == STMT_FOR        ? (ExprVec){&stmt->loop.target, 1, 0}
                                                      : (ExprVec){0};
    VEC_EACH (i, targets) {
        if (writes_to(targets.items[i], use->call))
            use->key = NULL;
    }
}

static Use find_use(Lowerer *lw, const Expr *call)
{
    Use use = {{find_in_expr, find_in_stmt}, .call = call};
    walk_body(&use.walker, lw->scope->module->body);
    use.is_read |= use.key != NULL;
    return use;
}

static const char *constant_key(Lowerer *lw, const Use *use)
{
    const Expr *key = use->key;
    return key && key->kind == EXPR_STR ? text_copy(lw->arena, key->text.bytes, key->text.length)
                                        : NULL;
}

static void add_entry(Lowerer *lw, Value dict, const char *name, Value value)
{
    subscript_set(lw, dict, (Index){.parts = {str_value(lw, name)}}, value);
}

static void add_symbol(Lowerer *lw, Value dict, Symbol *symbol, bool with_value)
{
    Symbol *meant = symbol_resolve(lw->program, symbol);
    bool is_variable = meant == symbol && symbol->meaning == MEANING_VARIABLE;
    bool is_to_come = symbol_is_private(lw, symbol) && !local_of(lw, symbol)->was_stored;
    if (!symbol->binding_count || symbol->name[0] == '.' || meant->meaning == MEANING_ENGINE ||
        is_to_come)
        return;
    Branch branch =
        branch_begin(lw, is_variable ? test_bound(lw, symbol) : ir_bool(lw->arena, true));
    add_entry(lw, dict, symbol->name,
              with_value ? to_any(lw, symbol_load(lw, meant)) : none_value(lw));
    branch_end(lw, &branch);
}

// With `only`, just that name.
static Value copy_scope(Lowerer *lw, const Scope *scope, const char *only, bool with_values)
{
    Value dict = make_dict(lw);
    const char *special = only ? only : "__name__";
    if (scope->kind == SCOPE_MODULE && name_is_module_attribute(special))
        add_entry(lw, dict, special, module_attribute(lw, scope->module, special));
    SymbolVec symbols = {0};
    VEC_EACH (i, scope->symbols.entries)
        VEC_PUSH(lw->arena, symbols, (Symbol *)scope->symbols.entries.items[i].value);
    for (int i = 0; scope->function && i < scope->function->free_symbols.count; i++)
        VEC_PUSH(lw->arena, symbols, scope->function->free_symbols.items[i]);
    VEC_EACH (i, symbols) {
        if (!only || text_equal(only, symbols.items[i]->name))
            add_symbol(lw, dict, symbols.items[i], with_values);
    }
    return dict;
}

static Value view_scope(Lowerer *lw, const char *function, const Expr *call)
{
    const Scope *scope = text_equal(function, "globals") ? lw->scope->module->scope : lw->scope;
    bool is_dir = text_equal(function, "dir");
    Use use = find_use(lw, call);
    if (scope->kind == SCOPE_COMPREHENSION || (scope->kind == SCOPE_MODULE && !use.is_read)) {
        report(lw, "E0211", "pygml does not support this use of `%s()`", function)->help =
            "look up one name at a time, as in `globals()[name]`, or keep the values in a dict";
        return unreachable(lw);
    }
    if (scope->cls) {
        class_demote(lw->program, scope->cls);
        return unreachable(lw);
    }
    Value names = scope->kind == SCOPE_CLASS
                      ? lw->namespace
                      : copy_scope(lw, scope, constant_key(lw, &use), !is_dir);
    return is_dir ? call_runtime(lw, "sorted_names", VALUES(names)) : names;
}

// `"name" in dir(value)`, where the runtime has no list of the names.
static bool try_asking_dir(Lowerer *lw, const Expr *call, Value *result)
{
    Use use = find_use(lw, call);
    const char *name = constant_key(lw, &use);
    const Symbol *symbol = symbol_of_expr(lw->program, lw->scope, call->call.args.items[0]);
    if (!name || !symbol || name_is_special(name))
        return false;
    bool is_there = false;
    if (symbol->meaning == MEANING_MODULE && symbol_in_module(lw->program, symbol->module, name) &&
        symbol->module->kind == MODULE_LIBRARY)
        is_there = true;
    else if (symbol->meaning == MEANING_CLASS && symbol->cls->is_primitive)
        is_there = find_member(lw, symbol->cls, (Access){.name = name});
    else
        return false;
    *result = make_list(lw, is_there ? VALUES(str_value(lw, name)) : NO_VALUES);
    return true;
}

bool lower_scope_builtin(Lowerer *lw, const char *name, Expr *call, Value *result)
{
    bool is_dir = text_equal(name, "dir");
    if (is_dir && call->call.args.count == 1)
        return try_asking_dir(lw, call, result);
    if (call->call.args.count || !(is_dir || text_equal(name, "vars") ||
                                   text_equal(name, "locals") || text_equal(name, "globals")))
        return false;
    *result = view_scope(lw, name, call);
    return true;
}
