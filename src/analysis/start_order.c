#include "analysis/start_order.h"

#include "analysis/modules.h"
#include "analysis/scopes.h"
#include "analysis/syntax.h"
#include "frontend/walk.h"

// Goes through the module in order. A function cannot run until running code has mentioned it.
typedef struct {
    Walker walker;
    Program *program;
    Module *module;
    Arena *scratch;
    Map assigned;
    int assigned_count; // of the module's symbols
    Map mentioned;
    Scope *scope; // of the code being walked
} Timeline;

static void walk_in_scope(Timeline *timeline, Scope *scope, StmtVec body)
{
    Scope *outer = timeline->scope;
    timeline->scope = scope;
    walk_body(&timeline->walker, body);
    timeline->scope = outer;
}

static void walk_definition(Timeline *timeline, const Stmt *stmt)
{
    if (stmt->kind == STMT_FUNCTION_DEF)
        walk_in_scope(timeline, stmt->function->scope, stmt->function->body);
    else if (stmt->kind == STMT_CLASS_DEF)
        walk_in_scope(timeline, stmt->class_def->scope, stmt->class_def->body);
}

static bool has_assigned_all(const Timeline *timeline)
{
    return timeline->assigned_count == timeline->module->scope->symbols.entries.count;
}

static void mention(Timeline *timeline, Symbol *symbol)
{
    if (!symbol || symbol->scope != timeline->module->scope || has_assigned_all(timeline))
        return;
    const char *name = symbol->name;
    if (timeline->scope != symbol->scope && !map_get(&timeline->assigned, name))
        symbol->may_be_unbound.holds = true;
    if (map_get(&timeline->mentioned, name))
        return;
    map_put(timeline->scratch, &timeline->mentioned, name, symbol);
    VEC_EACH (i, symbol->statements)
        walk_definition(timeline, symbol->statements.items[i]);
}

static void visit_expr(Walker *walker, Expr *expr)
{
    Timeline *timeline = (Timeline *)walker;
    if (expr->kind == EXPR_NAME)
        mention(timeline, scope_find_name(timeline->scope, expr));
    if (expr->kind != EXPR_LAMBDA) {
        walk_expr_children(walker, expr);
        return;
    }
    walk_function_header(walker, expr->lambda);
    walk_in_scope(timeline, expr->lambda->scope, expr->lambda->body);
}

static void visit_stmt(Walker *walker, Stmt *stmt)
{
    // The names in a nested definition's heading are looked up in its scope too; that is close
    // enough, as its own names would hide those of the module.
    Timeline *timeline = (Timeline *)walker;
    Scope *outer = timeline->scope;
    if (stmt->kind == STMT_FUNCTION_DEF)
        timeline->scope = stmt->function->scope;
    else if (stmt->kind == STMT_CLASS_DEF)
        timeline->scope = stmt->class_def->scope;
    walk_stmt_children(walker, stmt);
    timeline->scope = outer;
}

// Walks what the statement evaluates at once, which leaves out the bodies of its functions.
static void run_statement(Timeline *timeline, Stmt *stmt)
{
    if (stmt->kind == STMT_FUNCTION_DEF) {
        walk_function_header(&timeline->walker, stmt->function);
    } else if (stmt->kind == STMT_CLASS_DEF) {
        walk_class_header(&timeline->walker, stmt->class_def);
        VEC_EACH (i, stmt->class_def->body)
            run_statement(timeline, stmt->class_def->body.items[i]);
    } else {
        visit_stmt(&timeline->walker, stmt);
    }
}

typedef struct {
    BindingFinder finder;
    Timeline *timeline;
} Assigner;

// `import *` passes over the names that are not bound when it runs.
static bool may_skip(const Timeline *timeline, const Stmt *import, const char *name)
{
    if (!text_equal(import->import.aliases.items[0].name, "*"))
        return false;
    Program *program = timeline->program;
    const Module *source =
        module_load(program, import_source_name(program, timeline->module, import));
    const Symbol *symbol = map_get(&source->scope->symbols, name);
    return symbol && symbol->may_be_unbound.holds;
}

static void note_assigned(BindingFinder *finder, const char *name, Span span, Stmt *stmt)
{
    (void)span;
    Timeline *timeline = ((Assigner *)finder)->timeline;
    Program *program = timeline->program;
    AliasVec aliases = name ? (AliasVec){0} : import_aliases(program, timeline->module, stmt);
    VEC_EACH (i, aliases) {
        if (!may_skip(timeline, stmt, aliases.items[i].name))
            note_assigned(finder, alias_bound_name(program->arena, &aliases.items[i]), span, stmt);
    }
    if (!name)
        return;
    timeline->assigned_count +=
        !map_get(&timeline->assigned, name) && map_get(&timeline->module->scope->symbols, name);
    map_put(timeline->scratch, &timeline->assigned, name, stmt);
}

static void run_body(Timeline *timeline, StmtVec body)
{
    Assigner assigner = {{note_assigned}, timeline};
    VEC_EACH (i, body) {
        Stmt *stmt = body.items[i];
        if (stmt_is_main_block(stmt)) {
            run_body(timeline, timeline->module->is_main ? stmt->branch.body : stmt->branch.orelse);
            continue;
        }
        run_statement(timeline, stmt);
        switch (stmt->kind) {
        case STMT_ASSIGN:
            VEC_EACH (j, stmt->assign.targets)
                find_target_bindings(&assigner.finder, stmt->assign.targets.items[j], stmt);
            break;
        case STMT_ANN_ASSIGN:
            if (stmt->ann_assign.value)
                find_target_bindings(&assigner.finder, stmt->ann_assign.target, stmt);
            break;
        case STMT_FUNCTION_DEF:
        case STMT_CLASS_DEF:
        case STMT_IMPORT:
        case STMT_IMPORT_FROM:
            find_bindings(&assigner.finder, stmt);
            break;
        default:
            break;
        }
        // A decorator or a base may run the body, at once or when it is next mentioned.
        if (stmt->kind == STMT_FUNCTION_DEF && stmt->function->decorators.count)
            mention(timeline, scope_find(timeline->scope, stmt->function->name));
        else if (stmt->kind == STMT_CLASS_DEF && stmt->class_def->decorators.count)
            mention(timeline, scope_find(timeline->scope, stmt->class_def->name));
    }
}

void start_order_analyse(Program *program, Module *module)
{
    Timeline timeline = {
        {visit_expr, visit_stmt}, program, module, arena_create(), .scope = module->scope};
    run_body(&timeline, module->body);
    VEC_EACH (i, module->scope->symbols.entries) {
        Symbol *symbol = module->scope->symbols.entries.items[i].value;
        const Stmt *stmt = map_get(&timeline.assigned, symbol->name);
        bool is_definition = stmt && symbol->binding_count == 1 && stmt_is_definition(stmt);
        if (!stmt || symbol->is_deleted || (module->is_cyclic && !is_definition))
            symbol->may_be_unbound.holds = true;
    }
    arena_destroy(timeline.scratch);
}
