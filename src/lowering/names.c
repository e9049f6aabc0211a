// Reading and writing names. A variable lives in a GML local, in a cell if closures share it, in a
// GML global if it is a module's or a static class's, or in a dynamic class's namespace.
#include "analysis/enum_members.h"
#include "analysis/refusals.h"
#include "analysis/scopes.h"
#include "lowering/constructs.h"

static bool is_global(const Symbol *symbol)
{
    const Scope *scope = symbol->scope;
    return scope->kind == SCOPE_MODULE || (scope->kind == SCOPE_CLASS && scope->cls);
}

static bool is_in_namespace(const Symbol *symbol)
{
    const Scope *scope = symbol->scope;
    return scope->kind == SCOPE_CLASS && !scope->cls && symbol != scope->class_cell;
}

// A variable that has its one value before any closure is made needs no cell: they carry the value.
static bool lives_in_cell(const Symbol *symbol)
{
    bool is_fixed = !symbol->is_captured_early && symbol->binding_count == 1 &&
                    !symbol->is_deleted && !symbol->is_assigned_elsewhere &&
                    !symbol->is_bound_in_expression && symbol->scope->kind == SCOPE_FUNCTION;
    return symbol->is_captured && !is_fixed;
}

static Place *new_variable_place(Lowerer *lw, const Symbol *symbol)
{
    Program *program = lw->program;
    const Hint *hint = NULL;
    Function *function = symbol->scope->function;
    bool is_typed = symbol->scope->module->is_typed && (lw->is_typed || is_global(symbol));
    if (is_typed && symbol->annotation)
        hint = hint_parse(program, symbol->scope, symbol->annotation);
    if (is_typed && symbol->is_parameter && function->is_static) {
        int index = 0;
        while (!text_equal(function->def->params.items[index].name, symbol->name))
            index++;
        return place_declared(program, hint_parameter_type(program, function, index));
    }
    if (hint)
        return place_declared(program, hint_type(program, hint));
    Place *place = place_create(program);
    place->keeps_kinds = module_keeps_kinds(symbol->scope->module);
    return place;
}

Local *local_of(Lowerer *lw, Symbol *symbol)
{
    void **slot = pair_map_slot(lw->arena, &lw->locals_by_symbol, symbol, NULL);
    if (*slot)
        return *slot;
    Local *local = *slot = ARENA_NEW(lw->arena, Local);
    VEC_PUSH(lw->arena, lw->locals, local);
    bool is_shared = is_global(symbol) || symbol->is_captured;
    Place **place = is_shared ? &symbol->place : site_of_variable(lw, symbol);
    if (!*place)
        *place = new_variable_place(lw, symbol);
    local->symbol = symbol;
    local->place = *place;
    return local;
}

static IrExpr *variable_of(Lowerer *lw, Local *local)
{
    if (local->variable)
        return local->variable;
    const char *name = local->symbol->name;
    if (lives_in_cell(local->symbol))
        name = text_format(lw->arena, "%s_cell", name);
    local->variable = ir_new_variable(lw->arena, lw->function, name);
    return local->variable;
}

// Whether the code being lowered is the code that owns the variable.
static bool owns(const Lowerer *lw, const Symbol *symbol)
{
    if (symbol->scope->kind == SCOPE_MODULE && symbol->scope->module->kind != MODULE_USER)
        return false;
    return scope_frame(symbol->scope) == lw->instance->scope && !symbol->scope->cls;
}

bool symbol_is_private(const Lowerer *lw, const Symbol *symbol)
{
    return owns(lw, symbol) && !symbol->is_assigned_elsewhere;
}

static void require_symbol(Lowerer *lw, const Symbol *symbol)
{
    const Scope *scope = symbol->scope;
    if (scope->module->kind != MODULE_USER && is_global(symbol))
        require_definition(lw, scope->module, scope->cls ? scope->cls->def->name : symbol->name);
}

static void raise_unbound(Lowerer *lw, const Symbol *symbol)
{
    // To CPython a comprehension or a class body is a function, though it shares our frame.
    const char *raiser = is_global(symbol)            ? "raise_name_error"
                         : symbol->scope == lw->scope ? "raise_unbound_local"
                                                      : "raise_unbound_free";
    call_raw(lw, raiser, EXPRS(ir_text(lw->arena, symbol->name)));
}

static bool may_be_unbound(Lowerer *lw, const Local *local)
{
    Symbol *symbol = local->symbol;
    if (lw->is_typed)
        return false;
    if (symbol->is_deleted && symbol->is_assigned_elsewhere)
        return true;
    if (local->state.is_bound && (owns(lw, symbol) || !symbol->is_deleted))
        return false;
    return owns(lw, symbol) || symbol->is_deleted || holds(lw, &symbol->may_be_unbound);
}

// Where closures only read a cell, its owner keeps the value in a local as well. Else NULL.
static IrExpr *owners_copy(Lowerer *lw, Local *local)
{
    const Symbol *symbol = local->symbol;
    if (!symbol_is_private(lw, symbol) || symbol->scope->kind == SCOPE_CLASS)
        return NULL;
    if (!local->copy)
        local->copy = ir_new_variable(lw->arena, lw->function, symbol->name);
    return local->copy;
}

// A cell is a record with one field, so that the later stages know as much of it as of any other.
static IrExpr *cell_content(Lowerer *lw, Local *local)
{
    const Symbol *symbol = local->symbol;
    return numbered_field(lw, variable_of(lw, local), FIRST_FIELD_SLOT, symbol->name, symbol);
}

static IrExpr *read_cell(Lowerer *lw, Local *local, bool is_tested)
{
    // The runtime makes and fills the cell of `__class__`.
    if (local->symbol == local->symbol->scope->class_cell)
        return call_raw(lw, "cell_get", EXPRS(variable_of(lw, local)));
    IrExpr *copy = is_tested ? NULL : owners_copy(lw, local);
    return hold(lw, copy ? copy : cell_content(lw, local));
}

static void write_cell(Lowerer *lw, Local *local, IrExpr *expr)
{
    IrExpr *copy = owners_copy(lw, local);
    if (copy)
        add_assign(lw, copy, expr);
    add_assign(lw, cell_content(lw, local), copy ? copy : expr);
}

static IrExpr *read_storage(Lowerer *lw, Local *local, bool is_tested)
{
    Symbol *symbol = local->symbol;
    if (local->alias)
        return local->alias;
    if (is_global(symbol))
        return hold(lw, global_of(lw, symbol, is_tested));
    if (lives_in_cell(symbol))
        return read_cell(lw, local, is_tested);
    local->is_tested |= is_tested;
    bool is_steady =
        (symbol->is_parameter && symbol->binding_count == 1) ||
        (lw->reads_before_it_binds && !symbol->is_bound_in_expression && !symbol->is_deleted);
    return is_steady ? variable_of(lw, local) : hold(lw, variable_of(lw, local));
}

static bool is_own_parameter(const Local *local, const IrExpr *expr)
{
    return !local->variable && expr->kind == IR_VARIABLE &&
           text_equal(expr->variable->name, local->symbol->name);
}

static void write_storage(Lowerer *lw, Local *local, IrExpr *expr)
{
    if (local->alias && !local->symbol->is_captured)
        return;
    if (is_global(local->symbol))
        add_assign(lw, global_of(lw, local->symbol, false), expr);
    else if (lives_in_cell(local->symbol))
        write_cell(lw, local, expr);
    else if (local->symbol->is_captured && is_own_parameter(local, expr))
        local->variable = expr;
    else if (expr != local->variable)
        add_assign(lw, variable_of(lw, local), expr);
}

static Value narrowed(Lowerer *lw, const Local *local, IrExpr *expr)
{
    if (!local->state.has_type)
        return place_load(lw, local->place, expr);
    unsigned held = place_root(local->place)->type.kinds;
    bool is_held = (held & KIND_ANY) || !(type_kinds(local->state.type) & ~held);
    if (type_has_one_form(local->state.type) && is_held && !lw->is_dead)
        return (Value){expr, local->state.type};
    const Place *place = place_read_form(lw->program, local->place);
    Value value = place->is_tagged || !place->type.kinds || lw->is_dead
                      ? place_load(lw, local->place, expr)
                      : (Value){expr, place->type};
    if (lw->is_dead)
        return value;
    Type type = local->state.type;
    if (type_form(value.type) == FORM_TAGGED && type_kinds(type) == KINDS_NUMBER)
        type.kinds |= KIND_TAGGED;
    if (type_form(value.type) == FORM_TAGGED)
        return untag(lw, value.expr, type);
    return (Value){value.expr, type};
}

// A module's variable hides the built-in of the same name only once it is set.
static Symbol *hidden_builtin(Lowerer *lw, const Symbol *symbol)
{
    if (symbol->scope->kind != SCOPE_MODULE || !core_has_public(lw->program, symbol->name))
        return NULL;
    return symbol_builtin(lw->program, symbol->scope->module, symbol->name);
}

static bool is_yet_to_be_set(Lowerer *lw, Symbol *symbol)
{
    return symbol_is_private(lw, symbol) && !local_of(lw, symbol)->was_stored;
}

static Value load_variable(Lowerer *lw, Symbol *symbol)
{
    establish(lw, &symbol->is_read);
    Local *local = local_of(lw, symbol);
    require_symbol(lw, symbol);
    if (!may_be_unbound(lw, local))
        return with_key_code(lw, narrowed(lw, local, read_storage(lw, local, false)),
                             local->state.key_code);

    IrExpr *expr = read_storage(lw, local, true);
    Symbol *builtin = hidden_builtin(lw, symbol);
    Choice choice = {0};
    Branch branch = branch_begin(lw, test_missing(lw, expr));
    if (builtin)
        choice_add(lw, &choice, symbol_load(lw, builtin));
    else
        raise_unbound(lw, symbol);
    if (!builtin) {
        branch_end(lw, &branch);
        flow_set(lw, local, (LocalState){.is_bound = true});
        return narrowed(lw, local, expr);
    }
    branch_else(lw, &branch);
    choice_add(lw, &choice, narrowed(lw, local, expr));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

bool symbol_may_be_unbound(Lowerer *lw, Symbol *symbol)
{
    return symbol->meaning == MEANING_VARIABLE && may_be_unbound(lw, local_of(lw, symbol));
}

IrExpr *test_bound(Lowerer *lw, Symbol *symbol)
{
    if (!symbol_may_be_unbound(lw, symbol))
        return ir_bool(lw->arena, true);
    return ir_not(lw->arena, test_missing(lw, read_storage(lw, local_of(lw, symbol), true)));
}

// A definition that needs no variable gets one all the same if it may be used too early.
static void test_defined(Lowerer *lw, Symbol *symbol)
{
    if (!is_global(symbol) || symbol->scope->module->kind != MODULE_USER || symbol->scope->cls)
        return;
    if (is_yet_to_be_set(lw, symbol)) {
        raise_unbound(lw, symbol);
    } else if (!owns(lw, symbol) && symbol->may_be_unbound.holds && !symbol->import) {
        Branch branch = branch_begin(lw, test_missing(lw, global_of(lw, symbol, true)));
        raise_unbound(lw, symbol);
        branch_end(lw, &branch);
    }
}

void mark_defined(Lowerer *lw, Symbol *symbol)
{
    local_of(lw, symbol)->was_stored = true;
    if (symbol->may_be_unbound.holds && is_global(symbol) && !symbol->import)
        add_assign(lw, global_of(lw, symbol, true), ir_bool(lw->arena, true));
}

static Value load_from_namespace(Lowerer *lw, Symbol *symbol)
{
    Value key = str_value(lw, symbol->name);
    if (local_of(lw, symbol)->state.is_bound)
        return subscript_get(lw, lw->namespace, (Index){.parts = {key}});
    Choice choice = {0};
    Branch branch = branch_begin(lw, test_contains(lw, lw->namespace, key));
    choice_add(lw, &choice, subscript_get(lw, lw->namespace, (Index){.parts = {key}}));
    branch_else(lw, &branch);
    Symbol *outer = symbol_lookup(lw->program, symbol->scope->module->scope, symbol->name);
    if (outer)
        choice_add(lw, &choice, symbol_load(lw, outer));
    else
        call_raw(lw, "raise_name_error", EXPRS(key.expr));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

Value symbol_load(Lowerer *lw, Symbol *symbol)
{
    if (lw->is_dead)
        return unreachable(lw);
    switch (symbol->meaning) {
    case MEANING_CONSTANT:
        return lower_expr(lw, symbol->constant);
    case MEANING_FUNCTION:
        return static_function_value(lw, symbol->function);
    case MEANING_CLASS:
        if (!lw->is_typed && symbol_is(symbol, "builtins", "slice"))
            establish(lw, &lw->lowering->has_slice_objects);
        return class_value(lw, symbol->cls);
    case MEANING_MODULE:
        return module_value(lw, symbol->module);
    case MEANING_ENGINE:
        return engine_load(lw, symbol);
    default:
        if (symbol_is(symbol, "builtins", "MISSING"))
            return missing_value(lw);
        return is_in_namespace(symbol) ? load_from_namespace(lw, symbol)
                                       : load_variable(lw, symbol);
    }
}

// The symbol that the name means right now; NULL if it means nothing.
static Symbol *find_name(Lowerer *lw, const Expr *expr)
{
    Program *program = lw->program;
    const char *name = expr->name;
    Symbol *symbol = scope_find_name(lw->scope, expr);
    if (symbol && symbol->scope->cls && !local_of(lw, symbol)->was_stored &&
        symbol != symbol->scope->class_cell && !lw->is_typed)
        symbol = scope_find(lw->scope->module->scope, name);
    if (symbol && is_global(symbol) && is_yet_to_be_set(lw, symbol) && hidden_builtin(lw, symbol))
        return hidden_builtin(lw, symbol);
    if (!symbol)
        return symbol_builtin(program, lw->scope->module, name);
    Symbol *resolved = symbol_resolve(program, symbol);
    if (resolved != symbol || resolved->meaning != MEANING_VARIABLE)
        test_defined(lw, symbol);
    return resolved;
}

Value lower_name(Lowerer *lw, const char *name)
{
    return lower_name_expr(lw, &(Expr){.kind = EXPR_NAME, .name = name});
}

Value lower_name_expr(Lowerer *lw, const Expr *expr)
{
    const char *name = expr->name;
    Symbol *symbol = find_name(lw, expr);
    const Scope *scope = lw->scope;
    if (symbol)
        return symbol_load(lw, symbol);
    if (name_is_module_attribute(name))
        return module_attribute(lw, scope->module, name);
    if (scope->kind == SCOPE_CLASS && text_equal(name, "__module__"))
        return module_attribute(lw, scope->module, "__name__");
    if (scope->kind == SCOPE_CLASS && text_equal(name, "__qualname__"))
        return str_value(lw, scope->qualified_name);
    if (scope->module->kind != MODULE_USER)
        report(lw, "E0499", "internal error: the runtime uses `%s`, which it lacks", name);
    else if (!lw->program->is_run)
        return foreign_load(lw, name);
    call_raw(lw, "raise_name_error", EXPRS(ir_text(lw->arena, name)));
    return unreachable(lw);
}

Symbol *known_symbol(Lowerer *lw, const Expr *expr)
{
    Symbol *symbol = NULL;
    if (expr->kind == EXPR_NAME) {
        const Symbol *own = symbol_resolve(lw->program, scope_find_name(lw->scope, expr));
        bool is_variable = own && own->meaning == MEANING_VARIABLE;
        symbol = is_variable && !hidden_builtin(lw, own) ? NULL : find_name(lw, expr);
    } else if (expr->kind == EXPR_ATTRIBUTE) {
        symbol = symbol_of_expr(lw->program, lw->scope, expr);
    }
    return symbol && symbol->meaning != MEANING_VARIABLE ? symbol : NULL;
}

// Of what is being stored in a static class's attribute.
static bool is_surely_no_descriptor(Lowerer *lw, const Symbol *symbol)
{
    const Stmt *only =
        symbol->binding_count == 1 && symbol->statements.count ? symbol->statements.items[0] : NULL;
    bool is_inner_class =
        only && only->kind == STMT_CLASS_DEF && !only->class_def->decorators.count;
    return is_inner_class ? lw->scope == symbol->scope
                          : symbol_holds_enum_member(lw->program, symbol);
}

void symbol_store(Lowerer *lw, Symbol *symbol, Value value)
{
    if (lw->is_dead)
        return;
    symbol_resolve(lw->program, symbol);
    if (symbol->meaning != MEANING_VARIABLE) {
        mark_defined(lw, symbol);
        return;
    }
    Local *local = local_of(lw, symbol);
    local->was_stored = true;
    if (is_in_namespace(symbol)) {
        subscript_set(lw, lw->namespace, (Index){.parts = {str_value(lw, symbol->name)}}, value);
        flow_set(lw, local, (LocalState){.is_bound = true});
        return;
    }
    if (symbol->scope->cls) {
        if (!(value.type.kinds & KIND_ANY) || !is_surely_no_descriptor(lw, symbol))
            demote_if_descriptor(lw, symbol->scope->cls, value.type);
    } else if (symbol->is_assigned_elsewhere && !owns(lw, symbol)) {
        require_symbol(lw, symbol);
    }
    write_storage(lw, local, place_store(lw, local->place, value));
    bool has_type = symbol_is_private(lw, symbol) && !local->place->is_fixed;
    flow_set(
        lw, local,
        (LocalState){value.type, has_type, true, has_type ? walked_key_code(lw, value) : NULL});
}

void name_store(Lowerer *lw, const char *name, Value value)
{
    name_expr_store(lw, &(Expr){.kind = EXPR_NAME, .name = name}, value);
}

void name_expr_store(Lowerer *lw, const Expr *target, Value value)
{
    Symbol *symbol = scope_find_name(lw->scope, target);
    symbol_store(lw, symbol ? symbol : core_find(lw->program, target->name), value);
}

void symbol_delete(Lowerer *lw, Symbol *symbol, bool must_be_bound)
{
    if (lw->is_dead)
        return;
    Local *local = local_of(lw, symbol);
    if (is_in_namespace(symbol)) {
        Value key = str_value(lw, symbol->name);
        Branch branch = branch_begin(lw, test_contains(lw, lw->namespace, key));
        subscript_delete(lw, lw->namespace, (Index){.parts = {key}});
        branch_else(lw, &branch);
        if (must_be_bound)
            call_raw(lw, "raise_name_error", EXPRS(key.expr));
        branch_end(lw, &branch);
    } else {
        if (must_be_bound && may_be_unbound(lw, local)) {
            Branch branch = branch_begin(lw, test_missing(lw, read_storage(lw, local, true)));
            raise_unbound(lw, symbol);
            branch_end(lw, &branch);
        }
        write_storage(lw, local, lw->missing);
    }
    flow_set(lw, local, (LocalState){0});
}

bool symbol_has_cell(Program *program, Symbol *symbol)
{
    return symbol->is_captured && symbol_resolve(program, symbol) == symbol &&
           symbol->meaning == MEANING_VARIABLE;
}

static void create_cell(Lowerer *lw, Local *local)
{
    bool may_close_a_cycle = lw->is_classic && (place_read(lw->program, local->place)->type.kinds &
                                                ~KINDS_SCALAR & KINDS_ALL);
    IrExprVec args = EXPRS(ir_number(lw->arena, CLASS_CELL), ir_number(lw->arena, 1));
    add_assign(lw, variable_of(lw, local),
               call_raw(lw, may_close_a_cycle ? "new_tracked_record" : "new_record", args));
    add_assign(lw, cell_content(lw, local), lw->missing);
}

void create_cells(Lowerer *lw, Scope *scope)
{
    VEC_EACH (i, scope->symbols.entries) {
        Symbol *symbol = scope->symbols.entries.items[i].value;
        if (symbol_has_cell(lw->program, symbol) && lives_in_cell(symbol))
            create_cell(lw, local_of(lw, symbol));
    }
}

IrExpr *cell_variable(Lowerer *lw, Symbol *symbol)
{
    return variable_of(lw, local_of(lw, symbol));
}

// Any other variable of a built-in may be MISSING, whatever its type.
static bool is_required_parameter(const Lowerer *lw, const Symbol *symbol)
{
    const Function *function = lw->instance->function;
    if (!symbol->is_parameter || symbol->binding_count > 1 || !function)
        return false;
    VEC_EACH (i, function->def->params) {
        if (text_equal(function->def->params.items[i].name, symbol->name))
            return !function->def->params.items[i].default_value;
    }
    return false;
}

// Tells the emitter which uses of the variable cannot fail, so that it may move them.
static void describe_variable(Lowerer *lw, const Local *local)
{
    const Symbol *symbol = local->symbol;
    if (!local->variable || local->variable->kind != IR_VARIABLE || local->is_tested ||
        lives_in_cell(symbol) || symbol->is_deleted ||
        (lw->is_typed && !is_required_parameter(lw, symbol)))
        return;
    Type type = place_read(lw->program, local->place)->type;
    IrVariable *variable = local->variable->variable;
    variable->holds_list = type_is_instance(type, CLASS_LIST);
    if (lw->is_typed)
        return;
    variable->holds_scalar = type_form(type) != FORM_TAGGED || type_kinds(type) == KIND_STR;
    variable->tuple_length = is_fixed_tuple(type) ? type.count : 0;
}

void initialise_locals(Lowerer *lw)
{
    IrBlock rest = lw->function->body;
    lw->function->body = (IrBlock){0};
    lw->block = &lw->function->body;
    lw->is_dead = false;
    lw->span = lw->function->origin;
    VEC_EACH (i, lw->locals) {
        const Local *local = lw->locals.items[i];
        describe_variable(lw, local);
        if (local->is_tested && !local->symbol->is_parameter)
            add_assign(lw, local->variable, lw->missing);
    }
    if (!lw->function->body.count) {
        lw->function->body = rest;
        return;
    }
    VEC_EACH (i, rest)
        VEC_PUSH(lw->arena, lw->function->body, rest.items[i]);
}
