#include "analysis/scopes.h"

#include "analysis/generator_expressions.h"
#include "analysis/modules.h"
#include "analysis/packed_runtime.h"
#include "analysis/private_names.h"
#include "analysis/syntax.h"
#include "frontend/walk.h"

#include <ctype.h>
#include <string.h>

Scope *scope_create(Program *program, ScopeKind kind, Scope *parent, Module *module)
{
    Scope *scope = ARENA_NEW(program->arena, Scope);
    *scope = (Scope){.kind = kind, .parent = parent, .module = module};
    scope->number = ++program->memory->scope_count;
    scope->class_name = parent ? parent->class_name : NULL;
    return scope;
}

Symbol *scope_declare(Program *program, Scope *scope, const char *name, Span span)
{
    Symbol *symbol = map_get(&scope->symbols, name);
    if (!symbol) {
        symbol = ARENA_NEW(program->arena, Symbol);
        *symbol = (Symbol){.name = name, .scope = scope, .span = span};
        map_put(program->arena, &scope->symbols, name, symbol);
    }
    return symbol;
}

Symbol *scope_find(const Scope *scope, const char *name)
{
    uint32_t hash = map_hash(name);
    for (const Scope *at = scope; at; at = at->parent) {
        if (at->kind == SCOPE_CLASS && at != scope) {
            if (at->class_cell && text_equal(name, "__class__"))
                return at->class_cell;
            continue;
        }
        const Stmt *outer = map_get_hashed(&at->outer_names, name, hash);
        if (outer && outer->kind == STMT_GLOBAL)
            return map_get_hashed(&scope->module->scope->symbols, name, hash);
        Symbol *symbol = map_get_hashed(&at->symbols, name, hash);
        if (symbol)
            return symbol;
    }
    return NULL;
}

// Each function between a use of a variable and its owner carries the variable's cell.
static void note_use(Program *program, Scope *scope, Symbol *symbol)
{
    if (!symbol || symbol->scope->kind == SCOPE_MODULE)
        return;
    for (Scope *at = scope; at != symbol->scope; at = at->parent) {
        if (at->kind != SCOPE_FUNCTION)
            continue;
        symbol->is_captured = true;
        SymbolVec *free_symbols = &at->function->free_symbols;
        bool is_known = false;
        VEC_EACH (i, *free_symbols)
            is_known |= free_symbols->items[i] == symbol;
        if (!is_known)
            VEC_PUSH(program->arena, *free_symbols, symbol);
    }
}

// Declaring

typedef struct {
    BindingFinder finder;
    Program *program;
    Scope *scope;
    Stmt *top; // the statement directly in the scope's body
} Declarer;

// As a definition does that binds `name` by `:=` in its header.
static bool defines_another_name(const Stmt *stmt, const char *name)
{
    if (stmt->kind == STMT_FUNCTION_DEF)
        return !text_equal(stmt->function->name, name);
    return stmt->kind == STMT_CLASS_DEF && !text_equal(stmt->class_def->name, name);
}

static Symbol *bind_name(const Declarer *declarer, const char *name, Span span, const Stmt *stmt)
{
    Program *program = declarer->program;
    Scope *scope = declarer->scope;
    const Stmt *outer = map_get(&scope->outer_names, name);
    Symbol *symbol = NULL;
    if (!outer)
        symbol = scope_declare(program, scope, name, span);
    else if (outer->kind == STMT_GLOBAL && scope->module->kind != MODULE_CORE)
        symbol = scope_declare(program, scope->module->scope, name, span);
    else if (outer->kind == STMT_NONLOCAL)
        symbol = scope_find(scope, name);
    if (!symbol)
        return NULL;
    note_use(program, scope, symbol);
    symbol->is_assigned_elsewhere |= outer != NULL;
    if (stmt && stmt->kind == STMT_ANN_ASSIGN) {
        symbol->annotation = stmt->ann_assign.annotation;
        if (!stmt->ann_assign.value)
            return symbol;
    }
    symbol->binding_count++;
    symbol->is_deleted |= stmt && (stmt->kind == STMT_DELETE || stmt->kind == STMT_TRY);
    if (stmt && stmt == declarer->top && !outer && !defines_another_name(stmt, name)) {
        VEC_RESERVE(program->arena, symbol->statements, 1);
        VEC_PUSH(program->arena, symbol->statements, declarer->top);
    }
    return symbol;
}

static bool is_same_import(const Symbol *symbol, const Stmt *stmt, const Alias *alias)
{
    const Stmt *earlier = symbol->import;
    if (!earlier || earlier->kind != stmt->kind || earlier->import.level != stmt->import.level)
        return false;
    if (stmt->kind == STMT_IMPORT && !alias->as_name && !symbol->alias->as_name)
        return true;
    return text_equal(symbol->alias->name, alias->name) &&
           (earlier->import.module == stmt->import.module ||
            text_equal(earlier->import.module, stmt->import.module));
}

static void bind_alias(const Declarer *declarer, Stmt *stmt, const Alias *alias)
{
    Symbol *symbol =
        bind_name(declarer, alias_bound_name(declarer->program->arena, alias), alias->span, stmt);
    if (!symbol)
        return;
    symbol->binding_count -= is_same_import(symbol, stmt, alias);
    symbol->import = stmt;
    symbol->alias = alias;
}

static void bind_import(const Declarer *declarer, Stmt *stmt)
{
    Module *module = declarer->scope->module;
    if (module->is_typed && !module_imports_library(declarer->program, module, stmt))
        return;
    AliasVec aliases = import_aliases(declarer->program, module, stmt);
    VEC_EACH (i, aliases)
        bind_alias(declarer, stmt, &aliases.items[i]);
}

static void found_binding(BindingFinder *finder, const char *name, Span span, Stmt *stmt)
{
    const Declarer *declarer = (Declarer *)finder;
    Scope *scope = declarer->scope;
    if (!name) {
        bind_import(declarer, stmt);
    } else if (stmt && (stmt->kind == STMT_GLOBAL || stmt->kind == STMT_NONLOCAL)) {
        if (scope->kind != SCOPE_MODULE)
            map_put(declarer->program->arena, &scope->outer_names, name, stmt);
    } else if (!stmt || stmt->kind != STMT_FUNCTION_DEF ||
               !decorator_find(stmt->function->decorators, "overload")) {
        bind_name(declarer, name, span, stmt);
    }
}

static void declare_body(Program *program, Scope *scope, StmtVec body)
{
    VEC_EACH (i, body) {
        Stmt *stmt = body.items[i];
        Declarer declarer = {{found_binding}, program, scope, stmt};
        if (scope == scope->module->scope && scope->module->is_main && stmt_is_main_block(stmt))
            declare_body(program, scope, stmt->branch.body);
        else
            find_bindings(&declarer.finder, stmt);
    }
}

// Building the scopes inside a body whose own names are declared

typedef struct Builder {
    Walker walker;
    Program *program;
    Scope *scope;
    const struct Builder *outer;
    StmtVec passed;        // of a function's own body
    const Expr *used_name; // the string of `hasattr(value, "name")`, which goes nowhere else
} Builder;

static void visit_expr(Walker *walker, Expr *expr);
static void visit_stmt(Walker *walker, Stmt *stmt);

static Builder enter_scope(const Builder *outer, ScopeKind kind, const char *name)
{
    Program *program = outer->program;
    Scope *parent = outer->scope;
    Scope *scope = scope_create(program, kind, parent, parent->module);
    parent->has_definitions |= kind != SCOPE_COMPREHENSION;
    scope->qualified_name = name ? name : parent->qualified_name;
    if (name && parent->qualified_name) {
        const char *between = parent->kind == SCOPE_CLASS ? "" : ".<locals>";
        scope->qualified_name =
            text_format(program->arena, "%s%s.%s", parent->qualified_name, between, name);
    }
    return (Builder){{visit_expr, visit_stmt}, program, scope, .outer = outer};
}

static void declare_parameters(Program *program, const FunctionDef *def)
{
    VEC_EACH (i, def->params) {
        const Param *param = &def->params.items[i];
        Symbol *symbol = scope_declare(program, def->scope, param->name, param->span);
        symbol->is_parameter = true;
        symbol->binding_count = 1;
    }
}

static void build_body(Builder *builder, StmtVec body)
{
    for (builder->passed.items = body.items; builder->passed.count < body.count;
         builder->passed.count++)
        visit_stmt(&builder->walker, body.items[builder->passed.count]);
}

static void build_function(Builder *outer, FunctionDef *def, Span span)
{
    Program *program = outer->program;
    walk_function_header(&outer->walker, def);
    Builder inner = enter_scope(outer, SCOPE_FUNCTION, WRITTEN_NAME(def));
    Scope *scope = def->scope = inner.scope;
    scope->function = ARENA_NEW(program->arena, Function);
    *scope->function = (Function){.def = def, .scope = scope, .span = span};
    if (def->packed_body)
        return;
    declare_parameters(program, def);
    if (text_equal(def->name, "<genexpr>")) {
        // Only the targets are its own: `:=` binds in the scope around it.
        Declarer declarer = {{found_binding}, program, scope, NULL};
        for (Stmt *stmt = def->body.items[0]; stmt->kind != STMT_EXPR;) {
            if (stmt->kind == STMT_FOR)
                find_target_bindings(&declarer.finder, stmt->loop.target, NULL);
            stmt = (stmt->kind == STMT_FOR ? stmt->loop.body : stmt->branch.body).items[0];
        }
    } else {
        declare_body(program, scope, def->body);
    }
    build_body(&inner, def->body);
}

static bool has_written_member(const Scope *scope, const char *name)
{
    const Symbol *member = map_get(&scope->symbols, name);
    if (!member || scope->module->kind != MODULE_USER)
        return false;
    const Stmt *first = member->statements.count ? member->statements.items[0] : NULL;
    return !first || first->kind != STMT_FUNCTION_DEF || !first->function->is_generated;
}

static void build_class(Builder *outer, ClassDef *def)
{
    walk_class_header(&outer->walker, def);
    private_names_rewrite(outer->program->memory->arena, def);
    Builder inner = enter_scope(outer, SCOPE_CLASS, WRITTEN_NAME(def));
    def->scope = inner.scope;
    def->scope->class_name = def->name;
    declare_body(outer->program, def->scope, def->body);
    outer->program->has_deepcopy_hooks |= has_written_member(def->scope, "__deepcopy__");
    // Any assignment may make a method: `__radd__ = __add__`.
    for (int i = 0; !def->scope->module->is_typed && i < def->scope->symbols.entries.count; i++)
        map_put(outer->program->arena, &outer->program->method_names,
                def->scope->symbols.entries.items[i].key, def);
    walk_body(&inner.walker, def->body);
}

static void build_comprehension(Builder *outer, Expr *expr)
{
    visit_expr(&outer->walker, expr->comprehension.clauses.items[0].iter);
    Builder inner = enter_scope(outer, SCOPE_COMPREHENSION, NULL);
    expr->comprehension.scope = inner.scope;
    Declarer declarer = {{found_binding}, outer->program, inner.scope, NULL};
    VEC_EACH (i, expr->comprehension.clauses)
        find_target_bindings(&declarer.finder, expr->comprehension.clauses.items[i].target, NULL);
    VEC_EACH (i, expr->comprehension.clauses) {
        const ForClause *clause = &expr->comprehension.clauses.items[i];
        if (i > 0)
            visit_expr(&inner.walker, clause->iter);
        visit_expr(&inner.walker, clause->target);
        walk_exprs(&inner.walker, clause->ifs);
    }
    visit_expr(&inner.walker, expr->comprehension.element);
    if (expr->comprehension.value)
        visit_expr(&inner.walker, expr->comprehension.value);
}

static void use_class_cell(const Builder *builder, Span span)
{
    Scope *frame = scope_frame(builder->scope);
    for (Scope *at = frame; at; at = at->parent) {
        if (at->kind != SCOPE_CLASS)
            continue;
        if (!at->class_cell) {
            at->class_cell = ARENA_NEW(builder->program->arena, Symbol);
            *at->class_cell = (Symbol){.name = "__class__", .scope = at, .span = span};
        }
        note_use(builder->program, builder->scope, at->class_cell);
        return;
    }
}

static void note_string(Program *program, Str text, bool is_used_up)
{
    char *copy = text_copy(program->arena, text.bytes, text.length);
    map_put(program->arena, &program->strings, copy, copy);
    program->has_deepcopy_hooks |= !is_used_up && text_equal(copy, "__deepcopy__");
    program->spells_special_names |=
        text_starts_with(copy, "__") && !is_used_up && !text_equal(copy, "__main__");
    for (const char *at = strchr(copy, '{'); at; at = strchr(at + 1, '{')) {
        const char *end = at + 1 + strcspn(at + 1, ".:!{} ");
        program->formats_attributes |=
            *end == '.' && (isalpha((unsigned char)end[1]) || end[1] == '_');
    }
}

// Whether the walk has passed an assignment or a `def` that binds it and that cannot be skipped.
static bool is_bound_by_now(const Builder *builder, const Symbol *symbol)
{
    const Stmt *stmt = symbol->statements.count ? symbol->statements.items[0] : NULL;
    if (!stmt || (stmt->kind != STMT_ASSIGN && stmt->kind != STMT_ANN_ASSIGN &&
                  stmt->kind != STMT_FUNCTION_DEF))
        return symbol->is_parameter;
    while (builder && builder->scope != symbol->scope)
        builder = builder->outer;
    for (int i = 0; builder && i < builder->passed.count; i++) {
        if (builder->passed.items[i] == stmt)
            return true;
    }
    return false;
}

static void visit_name(const Builder *builder, const Expr *expr)
{
    if (text_equal(expr->name, "super") || text_equal(expr->name, "__class__"))
        use_class_cell(builder, expr->span);
    if (!builder->scope->module->is_typed && text_equal(expr->name, "NotImplemented"))
        builder->program->mentions_not_implemented = true;
    Symbol *symbol = scope_find_name(builder->scope, expr);
    note_use(builder->program, builder->scope, symbol);
    if (symbol && symbol->is_captured && scope_frame(builder->scope) != scope_frame(symbol->scope))
        symbol->is_captured_early |= !is_bound_by_now(builder, symbol);
}

// `dict(__eq__=same)` spells a name as a string would.
static void note_special_keywords(Program *program, KeywordVec keywords)
{
    VEC_EACH (i, keywords) {
        const char *name = keywords.items[i].name;
        if (name && name_is_special(name))
            note_string(program, (Str){name, strlen(name)}, false);
    }
}

static void visit_call(Builder *builder, Expr *call)
{
    if (builder->scope->module->kind == MODULE_USER)
        note_special_keywords(builder->program, call->call.keywords);
    ExprVec args = call->call.args;
    if (args.count > 1 && args.items[1]->kind == EXPR_STR &&
        (text_equal(expr_last_name(call), "getattr") ||
         text_equal(expr_last_name(call), "hasattr")))
        builder->used_name = args.items[1];
    if (!args.count || args.items[0]->kind != EXPR_GENERATOR ||
        !call_consumes_generator(builder->scope, call)) {
        walk_expr_children(&builder->walker, call);
        return;
    }
    build_comprehension(builder, args.items[0]);
    for (int i = 1; i < args.count; i++)
        visit_expr(&builder->walker, args.items[i]);
    VEC_EACH (i, call->call.keywords)
        visit_expr(&builder->walker, call->call.keywords.items[i].value);
}

static void visit_expr(Walker *walker, Expr *expr)
{
    Builder *builder = (Builder *)walker;
    Scope *frame = scope_frame(builder->scope);
    switch (expr->kind) {
    case EXPR_NAME:
        visit_name(builder, expr);
        return;
    case EXPR_STR:
        if (frame->module->kind == MODULE_USER)
            note_string(builder->program, expr->text, expr == builder->used_name);
        return;
    case EXPR_ATTRIBUTE:
        builder->program->has_deepcopy_hooks |=
            frame->module->kind == MODULE_USER && text_equal(expr->attribute.name, "__deepcopy__");
        break;
    case EXPR_LAMBDA:
        build_function(builder, expr->lambda, expr->span);
        return;
    case EXPR_LIST_COMP:
    case EXPR_SET_COMP:
    case EXPR_DICT_COMP:
        build_comprehension(builder, expr);
        return;
    case EXPR_CALL:
        visit_call(builder, expr);
        return;
    case EXPR_GENERATOR:
        generator_expression_rewrite(builder->program->memory->arena, expr);
        break;
    case EXPR_YIELD:
    case EXPR_YIELD_FROM:
        frame->function->is_generator = true;
        break;
    case EXPR_NAMED: {
        Symbol *symbol = scope_find(builder->scope, expr->named.target->name);
        if (symbol) {
            symbol->is_bound_in_expression = true;
            symbol->is_assigned_elsewhere |= scope_frame(symbol->scope) != frame;
        }
        break;
    }
    default:
        break;
    }
    walk_expr_children(walker, expr);
}

// Lowering would find `Enemy.count += 1` too, but at the cost of another round.
static void note_class_store(const Builder *builder, const Expr *target)
{
    if (target->kind != EXPR_ATTRIBUTE || target->attribute.value->kind != EXPR_NAME ||
        builder->scope->module->kind != MODULE_USER)
        return;
    const Symbol *owner = scope_find_name(builder->scope, target->attribute.value);
    const char *name = !owner                               ? NULL
                       : owner->scope->kind == SCOPE_MODULE ? owner->name
                       : text_equal(owner->name, "cls")     ? builder->scope->class_name
                                                            : NULL;
    if (!name)
        return;
    Arena *arena = builder->program->arena;
    char *key = text_format(arena, "%s.%s", name, target->attribute.name);
    map_put(arena, &builder->program->class_stores, key, key);
}

static void visit_stmt(Walker *walker, Stmt *stmt)
{
    if (stmt->kind == STMT_AUG_ASSIGN)
        note_class_store((Builder *)walker, stmt->aug_assign.target);
    for (int i = 0; stmt->kind == STMT_ASSIGN && i < stmt->assign.targets.count; i++)
        note_class_store((Builder *)walker, stmt->assign.targets.items[i]);
    if (stmt->kind == STMT_FUNCTION_DEF)
        build_function((Builder *)walker, stmt->function, stmt->function->name_span);
    else if (stmt->kind == STMT_CLASS_DEF)
        build_class((Builder *)walker, stmt->class_def);
    else
        walk_stmt_children(walker, stmt);
}

void scopes_analyse(Program *program, Module *module, StmtVec body)
{
    // Such a block often holds tests that only CPython can run.
    VEC_EACH (i, body) {
        if (!module->is_main && stmt_is_main_block(body.items[i]))
            body.items[i]->branch.body.count = 0;
    }
    declare_body(program, module->scope, body);
    Builder builder = {{visit_expr, visit_stmt}, program, .scope = module->scope};
    walk_body(&builder.walker, body);
}

void scopes_complete_function(Program *program, const Function *function)
{
    if (!function->def->packed_body)
        return;
    unpack_function_body(program->arena, function->def);
    declare_parameters(program, function->def);
    declare_body(program, function->scope, function->def->body);
    build_body(&(Builder){{visit_expr, visit_stmt}, program, .scope = function->scope},
               function->def->body);
}
