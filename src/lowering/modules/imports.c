// Running modules, `import`, and modules as values.
#include "analysis/modules.h"
#include "analysis/refusals.h"
#include "analysis/scopes.h"
#include "lowering/constructs.h"

#include <string.h>

static const char *flat_name(Arena *arena, const char *prefix, const char *name)
{
    char *flat = text_format(arena, "%s%s", prefix, name);
    for (char *dot = strchr(flat, '.'); dot; dot = strchr(dot, '.'))
        *dot = '_';
    return flat;
}

static bool has_code(IrBlock body)
{
    VEC_EACH (i, body) {
        if (body.items[i]->kind != IR_COMMENT)
            return true;
    }
    return false;
}

// In a circle of imports, module code may look into a module that is half run. A definition that
// has no variable gets a flag for that.
static IrExpr *definition_flag(Lowerer *lw, const Symbol *symbol)
{
    const char *name = text_format(lw->arena, "%s.%s", symbol->scope->module->name, symbol->name);
    return global_variable(lw, text_format(lw->arena, "defined %s", key_of(lw, symbol)),
                           flat_name(lw->arena, "_py_has_defined_", name), true, false);
}

static IrExpr *test_too_early(Lowerer *lw, const Module *module, const char *name)
{
    const Symbol *symbol = map_get(&module->scope->symbols, name);
    // A function that uses it too early gets it all the same, unless the program expects to fail.
    bool may_be_early = !lw->instance->function || holds(lw, class_is_caught(lw, "ImportError")) ||
                        holds(lw, class_is_caught(lw, "AttributeError"));
    if (!module->is_cyclic || !symbol || symbol->statements.count != 1 || symbol->import ||
        !may_be_early)
        return ir_bool(lw->arena, false);
    establish(lw, named_fact(lw, "flagged", key_of(lw, symbol)));
    return test_missing(lw, definition_flag(lw, symbol));
}

static IrExpr *test_absent(Lowerer *lw, const Module *module, Symbol *symbol, const char *name)
{
    if (symbol->meaning == MEANING_VARIABLE && module->kind == MODULE_USER &&
        (symbol->may_be_unbound.holds || symbol->is_deleted))
        return ir_not(lw->arena, test_bound(lw, symbol));
    return test_too_early(lw, module, name);
}

static void set_definition_flags(Lowerer *lw, const Module *module, const Stmt *stmt)
{
    for (int i = 0; module->is_cyclic && i < module->scope->symbols.entries.count; i++) {
        const Symbol *symbol = module->scope->symbols.entries.items[i].value;
        if (symbol->statements.count == 1 && symbol->statements.items[0] == stmt &&
            holds(lw, named_fact(lw, "flagged", key_of(lw, symbol))))
            add_assign(lw, definition_flag(lw, symbol), ir_bool(lw->arena, true));
    }
}

static void build_module(Lowerer *lw)
{
    const Module *module = lw->instance->subject;
    // One that has raised runs again at its next import, if it cannot be imported meanwhile.
    bool may_run_again =
        !module->is_cyclic && !module->folder && holds(lw, class_is_caught(lw, NULL));
    IrExpr *has_run = NULL;
    if (holds(lw, named_fact(lw, "imported", module->name))) {
        has_run = global_variable(lw, text_format(lw->arena, "module %s", module->name),
                                  flat_name(lw->arena, "_py_has_run_", module->name), true, false);
        Branch branch = branch_begin(lw, ir_not(lw->arena, test_missing(lw, has_run)));
        lower_jump(lw, JUMP_RETURN, ir_undefined(lw->arena));
        branch_end(lw, &branch);
        if (!may_run_again)
            add_assign(lw, has_run, ir_bool(lw->arena, true));
    }
    int start = lw->block->count;
    VEC_EACH (i, module->body) {
        lw->first_variable = lw->function->variables.count;
        lower_stmt(lw, module->body.items[i]);
        set_definition_flags(lw, module, module->body.items[i]);
    }
    if (has_code((IrBlock){lw->block->items + start, lw->block->count - start, 0}))
        establish(lw, &lw->instance->has_code);
    if (has_run && may_run_again)
        add_assign(lw, has_run, ir_bool(lw->arena, true));
    lower_jump(lw, JUMP_RETURN, ir_undefined(lw->arena));
    initialise_locals(lw);
}

Instance *module_instance(Lowering *lowering, Module *module)
{
    Arena *arena = lowering->program->arena;
    bool is_new = false;
    Instance *instance = instance_find(lowering, text_format(arena, "module %s", module->name),
                                       build_module, &is_new);
    if (is_new) {
        instance->subject = module;
        instance->scope = module->scope;
        instance->ir.name = flat_name(arena, "_py_module_", module->name);
        instance->ir.module = module->name;
        instance->ir.python_name = "<module>";
        instance->ir.origin = (Span){module->source, 0, 0};
    }
    return instance;
}

void run_module(Lowerer *lw, Module *module)
{
    if (!module || lw->is_dead)
        return;
    run_module(lw, module->parent);
    if (module->kind != MODULE_USER || !module->body.count)
        return;
    if (lw->instance != lw->lowering->start || module->folder)
        establish(lw, named_fact(lw, "imported", module->name));
    Instance *instance = module_instance(lw->lowering, module);
    instance_use(lw, instance);
    if (holds(lw, &instance->has_code))
        instance_call_raw(lw, instance, NO_EXPRS);
}

static void build_definition(Lowerer *lw)
{
    lower_stmt(lw, lw->instance->definition);
    if (has_code(*lw->block))
        establish(lw, &lw->instance->has_code);
    lower_jump(lw, JUMP_RETURN, ir_undefined(lw->arena));
    initialise_locals(lw);
}

void require_definition(Lowerer *lw, Module *module, const char *name)
{
    const Symbol *symbol = map_get(&module->scope->symbols, name);
    for (int i = 0; symbol && !lw->is_dead && i < symbol->statements.count; i++) {
        Stmt *stmt = symbol->statements.items[i];
        bool is_new = false;
        Instance *instance =
            instance_find(lw->lowering, text_format(lw->arena, "define %p", (void *)stmt),
                          build_definition, &is_new);
        if (is_new) {
            instance->definition = stmt;
            instance->scope = module->scope;
            instance->ir.name = text_format(lw->program->arena, "_py_define_%s", name);
        }
        instance_use(lw, instance);
    }
}

// Runs the module and its packages. One that is missing has been refused, unless a `try` guards it.
static Module *import_module(Lowerer *lw, const char *name)
{
    Module *module = module_load(lw->program, name);
    if (module) {
        run_module(lw, module);
        return module;
    }
    const char *dot = strrchr(name, '.');
    if (dot)
        import_module(lw, text_copy(lw->arena, name, (size_t)(dot - name)));
    raise_certainly(lw, "ModuleNotFoundError",
                    text_format(lw->arena, "No module named '%s'", name));
    return NULL;
}

static void raise_if(Lowerer *lw, IrExpr *condition, const char *class_name, const char *message)
{
    Branch branch = branch_begin(lw, condition);
    if (ir_is_bool(condition, true))
        raise_certainly(lw, class_name, message);
    else
        raise_builtin(lw, class_name, ARGUMENTS(str_value(lw, message)));
    branch_end(lw, &branch);
}

static void check_importable(Lowerer *lw, const Module *source, Symbol *imported, const char *name)
{
    IrExpr *is_absent =
        imported ? test_absent(lw, source, imported, name) : ir_bool(lw->arena, true);
    const char *state = imported && source->is_cyclic ? "partially initialized module " : "";
    raise_if(
        lw, is_absent, "ImportError",
        text_format(lw->arena, "cannot import name '%s' from %s'%s'", name, state, source->name));
}

// While a package has not set its variable, importing that name gives the submodule.
static bool import_hidden_submodule(Lowerer *lw, const Module *package, Symbol *imported,
                                    const Alias *alias)
{
    if (!imported || package->kind != MODULE_USER || !symbol_may_be_unbound(lw, imported))
        return false;
    Module *submodule = module_submodule(lw->program, package, alias->name);
    if (!submodule)
        return false;
    Choice choice = {0};
    Branch branch = branch_begin(lw, test_bound(lw, imported));
    choice_add(lw, &choice, symbol_load(lw, imported));
    branch_else(lw, &branch);
    run_module(lw, submodule);
    choice_add(lw, &choice, module_value(lw, submodule));
    branch_end(lw, &branch);
    name_store(lw, alias_bound_name(lw->arena, alias), choice_end(lw, &choice));
    return true;
}

static void bind_imported(Lowerer *lw, const char *name, Symbol *imported, bool may_be_absent)
{
    Symbol *symbol = scope_find(lw->scope, name);
    if (!symbol || lw->is_dead)
        return;
    symbol_resolve(lw->program, symbol);
    if (symbol->meaning != MEANING_VARIABLE) {
        mark_defined(lw, symbol);
    } else if (imported) {
        Branch branch =
            branch_begin(lw, may_be_absent ? test_bound(lw, imported) : ir_bool(lw->arena, true));
        symbol_store(lw, symbol, symbol_load(lw, imported));
        branch_end(lw, &branch);
    }
}

void lower_import(Lowerer *lw, Stmt *stmt)
{
    Program *program = lw->program;
    Module *importer = lw->scope->module;
    if (importer->is_typed && !module_imports_library(program, importer, stmt))
        return;
    const Module *source = NULL;
    if (stmt->kind == STMT_IMPORT_FROM) {
        const char *name = import_source_name(program, importer, stmt);
        source = name ? import_module(lw, name) : NULL;
        if (!name)
            raise_certainly(lw, "ImportError",
                            "attempted relative import with no known parent package");
    }
    bool takes_what_there_is = source && text_equal(stmt->import.aliases.items[0].name, "*") &&
                               !module_lists_names(source);
    AliasVec aliases = import_aliases(program, importer, stmt);
    for (int i = 0; i < aliases.count && !lw->is_dead; i++) {
        const Alias *alias = &aliases.items[i];
        Symbol *imported = symbol_imported(program, importer, stmt, alias);
        if (source && !takes_what_there_is && import_hidden_submodule(lw, source, imported, alias))
            continue;
        if (!source)
            import_module(lw, alias->name);
        else if (imported && imported->meaning == MEANING_MODULE)
            run_module(lw, imported->module);
        else if (source->kind != MODULE_ENGINE && !takes_what_there_is)
            check_importable(lw, source, imported, alias->name);
        bind_imported(lw, alias_bound_name(lw->arena, alias), imported, takes_what_there_is);
    }
}

static bool ends_program(const Stmt *stmt)
{
    const Expr *expr = stmt->kind == STMT_RAISE  ? stmt->raise.exception
                       : stmt->kind == STMT_EXPR ? stmt->value
                                                 : NULL;
    const char *name =
        !expr ? NULL : expr_last_name(expr->kind == EXPR_CALL ? expr->call.callee : expr);
    return text_equal(name, "SystemExit") || text_equal(name, "exit") || text_equal(name, "quit");
}

void refuse_if_vital_import(Lowerer *lw, const Stmt *attempt, const Stmt *failed)
{
    if (failed->kind != STMT_IMPORT && failed->kind != STMT_IMPORT_FROM)
        return;
    VEC_EACH (i, attempt->attempt.handlers) {
        const ExceptHandler *handler = &attempt->attempt.handlers.items[i];
        if (!handler->body.count || !ends_program(VEC_LAST(handler->body)))
            return;
    }
    Span span = lw->span;
    lw->span = failed->span;
    lw->is_dead = false;
    report(lw, "E0204", "this import always fails in pygml, and the program then only exits")
        ->help = "do without it; docs/library.md lists the modules that pygml has";
    lw->is_dead = true;
    lw->span = span;
}

Value module_attribute(Lowerer *lw, const Module *module, const char *name)
{
    if (text_equal(name, "__name__"))
        return str_value(lw, module->is_main ? "__main__" : module->name);
    if (text_equal(name, "__debug__"))
        return bool_value(lw, true);
    const char *text = body_docstring(lw->arena, module->body);
    if (text_equal(name, "__file__"))
        text = text_format(lw->arena, "%s.py", module->name);
    else if (text_equal(name, "__package__"))
        text = module->folder    ? module->name
               : module->parent  ? module->parent->name
               : module->is_main ? NULL
                                 : "";
    return text ? str_value(lw, text) : none_value(lw);
}

static Value change_module(Lowerer *lw, Module *module, Access access)
{
    Symbol *symbol = map_get(&module->scope->symbols, access.name);
    if (!symbol || !symbol->binding_count || module->is_typed || access.kind == ACCESS_DELETE) {
        report(lw, "E0402", "`%s.%s` cannot be %s from outside its module", module->name,
               access.name, access.kind == ACCESS_SET ? "created" : "deleted")
            ->help = "give it a first value in that module, and only assign to it here";
        return unreachable(lw);
    }
    program_revise(lw->program, symbol->span);
    symbol_store(lw, symbol, access.args.values.items[0]);
    return none_value(lw);
}

static const char *absence_text(Lowerer *lw, const Module *module, const char *name)
{
    return text_format(lw->arena, "module '%s' has no attribute '%s'", module->name, name);
}

void check_module_has(Lowerer *lw, const Module *module, Symbol *symbol, const char *name)
{
    raise_if(lw, test_absent(lw, module, symbol, name), "AttributeError",
             absence_text(lw, module, name));
}

Value access_module(Lowerer *lw, Module *module, Access access)
{
    if (access.kind != ACCESS_GET)
        return change_module(lw, module, access);
    Symbol *symbol = symbol_in_module(lw->program, module, access.name);
    if (symbol) {
        check_module_has(lw, module, symbol, access.name);
        return symbol_load(lw, symbol);
    }
    if (name_is_module_attribute(access.name))
        return module_attribute(lw, module, access.name);
    if (module->kind == MODULE_ENGINE)
        return foreign_load(lw, access.name);
    return raise_certainly(lw, "AttributeError", absence_text(lw, module, access.name));
}

static void build_getter(Lowerer *lw)
{
    Module *module = lw->instance->subject;
    next_parameter(lw, "closure");
    IrExpr *name = next_parameter(lw, "name").expr;
    VEC_EACH (i, module->scope->symbols.entries) {
        const char *own = module->scope->symbols.entries.items[i].key;
        Symbol *symbol = symbol_in_module(lw->program, module, own);
        if (!symbol ||
            !(holds(lw, name_is_looked_up(lw, own)) || holds(lw, &lw->program->reflects)))
            continue;
        Branch branch = branch_begin(lw, ir_binary(lw->arena, name, "==", ir_text(lw->arena, own)));
        Branch absent = branch_begin(lw, test_absent(lw, module, symbol, own));
        lower_return(lw, missing_value(lw));
        branch_end(lw, &absent);
        lower_return(lw, symbol_load(lw, symbol));
        branch_end(lw, &branch);
    }
    lower_return(lw, missing_value(lw));
}

static Value create_module(Lowerer *lw)
{
    Arena *arena = lw->arena;
    Program *program = lw->program;
    Module *module = lw->instance->subject;
    bool is_new = false;
    Instance *getter = instance_find(lw->lowering, text_format(arena, "getter %s", module->name),
                                     build_getter, &is_new);
    if (is_new) {
        getter->subject = module;
        getter->ir.name = flat_name(program->arena, "_py_attribute_of_", module->name);
        getter->result = program->any_place;
        VEC_PUSH(program->arena, getter->parameters, program->any_place);
        VEC_PUSH(program->arena, getter->parameters, program->any_place);
    }
    instance_use(lw, getter);
    Value name = module_attribute(lw, module, "__name__");
    Value none = to_any(lw, none_value(lw));
    ValueVec parts = VALUES({ir_reference(arena, &getter->ir), TYPE_ANY}, name, name,
                            none_value(lw), str_value(lw, "name"), int_value(lw, 1), none, none);
    return to_any(lw, call_runtime(lw, "make_module",
                                   VALUES(name, call_runtime(lw, "make_function", parts))));
}

static void build_module_value(Lowerer *lw)
{
    const Module *module = lw->instance->subject;
    return_cached(lw, text_format(lw->arena, "object %s", module->name), create_module);
}

Value module_value(Lowerer *lw, Module *module)
{
    if (module->kind == MODULE_ENGINE || module->kind == MODULE_CORE) {
        report(lw, "E0403", "`%s` cannot be used as a value", module->name)->help =
            "write out the name that you need of it";
        return unreachable(lw);
    }
    if (module->kind == MODULE_LIBRARY)
        modules_load_eagerly(lw->program);
    bool is_new = false;
    Instance *instance =
        instance_find(lw->lowering, text_format(lw->arena, "object %s", module->name),
                      build_module_value, &is_new);
    if (is_new) {
        instance->subject = module;
        instance->ir.name = flat_name(lw->program->arena, "_py_object_of_", module->name);
        instance->result = lw->program->any_place;
    }
    return instance_call(lw, instance, NO_VALUES);
}
