#include "analysis/modules.h"

#include "analysis/exports.h"
#include "analysis/scopes.h"
#include "analysis/start_order.h"
#include "analysis/syntax.h"
#include "frontend/walk.h"

static bool declares_itself_typed(StmtVec body)
{
    VEC_EACH (i, body) {
        const Stmt *stmt = body.items[i];
        if (stmt->kind == STMT_ASSIGN &&
            expr_is_name(stmt->assign.targets.items[0], "__pygml_typed__"))
            return true;
    }
    return false;
}

// Every module now being loaded may be seen half run, or sees one that is.
static void note_cycle(Program *program)
{
    VEC_EACH (i, program->user_modules)
        program->user_modules.items[i]->is_cyclic |= program->user_modules.items[i]->is_loading;
}

typedef struct {
    Walker walker;
    Arena *arena;
    Map names;
} NameGatherer;

static void gather_name(Walker *walker, Expr *expr)
{
    NameGatherer *gatherer = (NameGatherer *)walker;
    if (expr->kind == EXPR_NAME)
        map_put(gatherer->arena, &gatherer->names, expr->name, expr);
    walk_expr_children(walker, expr);
}

// A place that is no definition's.
static Span eager_loading_mark(void)
{
    static const Source library = {LIBRARY_FOLDER, .text = {"", 0}};
    return (Span){&library, 0, 0};
}

void modules_load_eagerly(Program *program)
{
    program_revise(program, eager_loading_mark());
}

// What the library imports for annotations, or only to hand it on, is loaded if it is asked for.
static bool needs_import(Program *program, const Module *module, const Stmt *stmt, const Map *used)
{
    if (module->is_typed)
        return module_imports_library(program, module, stmt);
    bool is_needed =
        module->kind == MODULE_USER || stmt->kind != STMT_IMPORT_FROM ||
        (program_was_revised(program, eager_loading_mark()) &&
         (module_imports_library(program, module, stmt) || text_equal(module->name, "typing")));
    for (int i = 0; !is_needed && i < stmt->import.aliases.count; i++)
        is_needed = map_get(used, alias_bound_name(program->arena, &stmt->import.aliases.items[i]));
    return is_needed;
}

static Module *load(Program *program, Module *module);

static Module *load_imported(Program *program, Module *module)
{
    for (Module *at = module; at; at = at->parent)
        at->is_imported = true;
    return load(program, module);
}

// In the order in which they run, as a rule, since that decides what `import *` finds in a circle.
static void load_imports(Program *program, Module *module)
{
    NameGatherer used = {{gather_name, walk_stmt_children}, program->arena, .names = {{0}}};
    if (module->kind == MODULE_LIBRARY && !module->is_typed)
        walk_body(&used.walker, module->body);
    for (int in_definitions = 0; in_definitions < 2; in_definitions++) {
        VEC_EACH (i, module->body) {
            Stmt *stmt = module->body.items[i];
            if (stmt_is_definition(stmt) == in_definitions &&
                needs_import(program, module, stmt, &used.names))
                module_find_imports(program, module, stmt, load_imported);
        }
    }
}

static Module *load(Program *program, Module *module)
{
    if (!module)
        return NULL;
    if (module->parent && !module->parent->scope)
        load(program, module->parent);
    if (module->is_loading && module->kind == MODULE_USER)
        note_cycle(program);
    if (module->scope)
        return module;
    module->scope = scope_create(program, SCOPE_MODULE, NULL, module);
    if (module->kind == MODULE_USER)
        VEC_PUSH(program->arena, program->user_modules, module);
    if (module->source) {
        module->body = module_tree(program, module)->body;
        module->is_typed = module->kind == MODULE_LIBRARY && declares_itself_typed(module->body);
        module->is_loading = true;
        scopes_analyse(program, module, module->body);
        load_imports(program, module);
        module->is_loading = false;
        if (module->kind == MODULE_USER)
            start_order_analyse(program, module);
    }
    module->order = ++program->loaded_count;
    return module;
}

void modules_load_given(Program *program)
{
    VEC_EACH (i, program->modules.entries) {
        Module *module = program->modules.entries.items[i].value;
        if (module->is_given)
            load(program, module);
    }
}

Module *module_submodule(Program *program, const Module *package, const char *name)
{
    return load(program, module_find_within(program, package, name));
}

Module *module_load(Program *program, const char *name)
{
    return load(program, module_find(program, name));
}

bool module_imports_library(Program *program, const Module *importer, const Stmt *stmt)
{
    const char *name =
        stmt->kind == STMT_IMPORT_FROM ? import_source_name(program, importer, stmt) : NULL;
    return name && !text_equal(name, "builtins") && !text_equal(name, LIBRARY_MARK "typing") &&
           !text_equal(name, LIBRARY_MARK "__future__") &&
           !text_equal(name, LIBRARY_MARK "collections.abc");
}

bool module_lists_names(const Module *module)
{
    return map_get(&module->scope->symbols, "__all__") != NULL;
}

static NameVec public_names(Program *program, const Module *module)
{
    NameVec names = {0};
    if (module_lists_names(module)) {
        exports_read(program->arena, module->body, &names);
        return names;
    }
    VEC_EACH (i, module->scope->symbols.entries) {
        const Symbol *symbol = module->scope->symbols.entries.items[i].value;
        if (symbol->name[0] != '_' && symbol->binding_count)
            VEC_PUSH(program->arena, names, symbol->name);
    }
    return names;
}

AliasVec import_aliases(Program *program, Module *importer, const Stmt *stmt)
{
    Alias alias = stmt->import.aliases.items[0];
    if (!text_equal(alias.name, "*"))
        return (AliasVec){stmt->import.aliases.items, stmt->import.aliases.count, 0};

    AliasVec aliases = {0};
    const char *name = import_source_name(program, importer, stmt);
    const Module *source = name ? module_load(program, name) : NULL;
    if (!source || source == program->engine || source == program->core)
        return aliases;
    NameVec names = public_names(program, source);
    VEC_EACH (i, names) {
        alias.name = names.items[i];
        load_imported(program, module_find_within(program, source, alias.name));
        VEC_PUSH(program->arena, aliases, alias);
    }
    return aliases;
}
