// `def`, `lambda` and functions as values, with their defaults and their cells.
#include "analysis/scopes.h"
#include "lowering/constructs.h"

bool has_stored_default(const Function *function, int index)
{
    const Expr *value = function->def->params.items[index].default_value;
    return value && !expr_is_literal(value) && !is_builtin_function(function);
}

Place *default_place(Program *program, Function *function, int index)
{
    if (!function->defaults)
        function->defaults = ARENA_ARRAY(program->arena, Place *, function->def->params.count);
    if (!function->defaults[index]) {
        function->defaults[index] = place_create(program);
        if (!function->is_static)
            place_make_tagged(program, function->defaults[index]);
    }
    return function->defaults[index];
}

static IrExpr *default_global(Lowerer *lw, const Function *function, int index)
{
    const char *prefix = function->scope->module->kind == MODULE_USER ? "" : "_py_";
    const char *name = text_format(lw->arena, "%s%s_%s", prefix, function->def->name,
                                   function->def->params.items[index].name);
    return global_variable(lw, text_format(lw->arena, "default %s %d", key_of(lw, function), index),
                           name, false, true);
}

Value default_value(Lowerer *lw, Function *function, IrExpr *function_value, int index)
{
    Module *module = function->scope->module;
    if (!has_stored_default(function, index))
        return lower_in_scope(lw, function->def->params.items[index].default_value, module->scope);
    Place *place = default_place(lw->program, function, index);
    if (!function->is_static)
        return place_load(
            lw, place,
            call_raw(lw, "function_default", EXPRS(function_value, ir_number(lw->arena, index))));
    if (module->kind != MODULE_USER)
        require_definition(lw, module,
                           function->owner ? function->owner->def->name : function->def->name);
    return place_load(lw, place, hold(lw, default_global(lw, function, index)));
}

static const char *runtime_signature(Arena *arena, const Function *function, int *arity)
{
    const FunctionDef *def = function->def;
    Buffer text = {.arena = arena};
    *arity = def->params.count > MOST_DYNAMIC_PARAMETERS ? -1 : def->params.count;
    VEC_EACH (i, def->params) {
        const Param *param = &def->params.items[i];
        ParamKind before = i ? param[-1].kind : PARAM_ORDINARY;
        *arity = param->kind > PARAM_ORDINARY ? -1 : *arity;
        const char *stars = param->kind == PARAM_VAR_POSITIONAL                             ? "*"
                            : param->kind == PARAM_VAR_KEYWORD                              ? "**"
                            : param->kind == PARAM_KEYWORD_ONLY && before <= PARAM_ORDINARY ? "*,"
                                                                                            : "";
        buffer_format(&text, "%s%s%s%s", i ? "," : "", stars, param->name,
                      param->default_value && is_builtin_function(function) ? "?" : "");
        if (param->kind == PARAM_POSITIONAL_ONLY &&
            (i + 1 == def->params.count || param[1].kind != param->kind))
            buffer_add(&text, ",/");
    }
    return buffer_str(&text).bytes;
}

static IrExpr *defaults_tuple(Lowerer *lw, Function *function)
{
    IrExprVec items = {0};
    bool is_needed = false;
    VEC_EACH (i, function->def->params) {
        Expr *expr = function->def->params.items[i].default_value;
        bool is_stored = has_stored_default(function, i);
        IrExpr *item = lw->missing;
        if (is_stored && !function->is_static)
            item = place_store(lw, default_place(lw->program, function, i), lower_expr(lw, expr));
        else if (expr && !is_builtin_function(function) &&
                 holds(lw, &function->is_called_dynamically))
            item = spread(lw, default_value(lw, function, NULL, i), REACH_COMPARED).expr;
        is_needed |= item != lw->missing;
        VEC_PUSH(lw->arena, items, item);
    }
    return is_needed ? make_raw_tuple(lw, items) : ir_undefined(lw->arena);
}

// A cell that is still empty when a closure takes it may be empty when the closure reads it.
static IrExpr *cells_tuple(Lowerer *lw, const Function *function)
{
    IrExprVec cells = {0};
    VEC_EACH (i, function->free_symbols) {
        Symbol *symbol = function->free_symbols.items[i];
        if (!symbol_has_cell(lw->program, symbol))
            continue;
        bool is_itself = symbol->binding_count == 1 &&
                         text_equal(symbol->name, function->def->name) &&
                         !function->def->decorators.count;
        if (scope_frame(symbol->scope) == lw->instance->scope && !is_itself &&
            !local_of(lw, symbol)->state.is_bound)
            establish(lw, &symbol->may_be_unbound);
        IrExpr *cell = hold(lw, cell_variable(lw, symbol));
        VEC_PUSH(lw->arena, cells, cell);
    }
    return cells.count ? make_raw_tuple(lw, cells) : ir_undefined(lw->arena);
}

static IrExpr *make_unseen_function(Lowerer *lw, const Function *function, IrExpr *defaults)
{
    IrExpr *cells = cells_tuple(lw, function);
    if (cells->kind == IR_UNDEFINED && defaults->kind == IR_UNDEFINED)
        return call_raw(lw, "make_bare_function", NO_EXPRS);
    return call_raw(lw, "make_closure", EXPRS(cells, defaults));
}

Value create_function_value(Lowerer *lw, Function *function)
{
    Arena *arena = lw->arena;
    IrExpr *defaults = defaults_tuple(lw, function);
    if (lw->is_dead)
        return unreachable(lw);
    Type type = {.kinds = KIND_FUNCTION, .function = function};
    if (!holds(lw, &function->is_seen) && !holds(lw, &function->is_called_dynamically))
        return (Value){make_unseen_function(lw, function, defaults), type};
    IrExpr *script = ir_undefined(arena);
    if (holds(lw, &function->is_called_dynamically)) {
        Instance *instance = dynamic_instance(lw, function);
        VEC_PUSH(arena, lw->instance->uses, instance);
        script = ir_reference(arena, &instance->ir);
        if (function->def->params.count &&
            VEC_LAST(function->def->params).kind == PARAM_VAR_KEYWORD)
            establish(lw, feature_is_needed(lw, "keyword collectors"));
    }
    bool shows_doc =
        function->scope->module->kind == MODULE_USER && holds(lw, name_is_looked_up(lw, "__doc__"));
    const char *doc = shows_doc ? body_docstring(arena, function->def->body) : NULL;
    const char *name = function->public_name ? function->public_name : WRITTEN_NAME(function->def);
    const char *qualified_name = function->public_name ? name
                                 : function->owner && function->owner->is_primitive
                                     ? text_format(arena, "%s.%s", function->owner->name, name)
                                     : function->scope->qualified_name;
    IrExpr *doc_expr = doc ? ir_text(arena, doc) : ir_undefined(arena);
    if (is_builtin_function(function) && !function->owner) {
        doc_expr = lw->missing;
        establish(lw, feature_is_needed(lw, "built-in functions"));
    }
    int arity = 0;
    IrExpr *signature = ir_text(arena, runtime_signature(arena, function, &arity));
    IrExprVec args = EXPRS(script, ir_text(arena, name), ir_text(arena, qualified_name), doc_expr,
                           signature, ir_number(arena, arity), defaults, cells_tuple(lw, function));
    IrExpr *object = call_raw(lw, "make_function", args);
    if (holds(lw, name_is_looked_up(lw, "__module__")))
        call_raw(lw, "set_function_module",
                 EXPRS(object, module_name(lw, function->scope->module).expr));
    return (Value){object, type};
}

void return_cached(Lowerer *lw, const char *key, Value (*create)(Lowerer *))
{
    IrExpr *global = global_variable(lw, key, lw->function->name, true, true);
    Branch branch = branch_begin(lw, test_missing(lw, global));
    add_assign(lw, global, create(lw).expr);
    branch_end(lw, &branch);
    lower_jump(lw, JUMP_RETURN, global);
}

static Value create_subject(Lowerer *lw)
{
    return create_function_value(lw, lw->instance->subject);
}

static void build_static_value(Lowerer *lw)
{
    const Function *function = lw->instance->subject;
    return_cached(lw, text_format(lw->arena, "value %s", key_of(lw, function)), create_subject);
}

Value static_function_value(Lowerer *lw, Function *function)
{
    if (lw->is_dead)
        return unreachable(lw);
    bool is_new = false;
    const char *key = text_format(lw->arena, "value %s", key_of(lw, function));
    Instance *instance = instance_find(lw->lowering, key, build_static_value, &is_new);
    if (is_new) {
        instance->subject = function;
        instance->ir.is_cold = true;
        instance->ir.name = text_format(lw->program->arena, "_py_function_%s", function->def->name);
        instance->result =
            place_declared(lw->program, (Type){.kinds = KIND_FUNCTION, .function = function});
    }
    return instance_call(lw, instance, NO_VALUES);
}

Value apply_decorators(Lowerer *lw, ValueVec decorators, Value value)
{
    const void *node = lw->node;
    for (int i = decorators.count; i-- > 0;) {
        lw->node = (const char *)node + i + 1;
        value = call_value(lw, decorators.items[i], ARGUMENTS(value));
    }
    lw->node = node;
    return value;
}

void lower_function_def(Lowerer *lw, FunctionDef *def)
{
    Function *function = def->scope->function;
    if (decorator_find(def->decorators, "overload"))
        return;
    Symbol *symbol = scope_find(lw->scope, def->name);
    symbol_resolve(lw->program, symbol);
    if (!function->is_static) {
        ValueVec decorators = lower_all(lw, def->decorators);
        symbol_store(lw, symbol,
                     apply_decorators(lw, decorators, create_function_value(lw, function)));
        return;
    }
    VEC_EACH (i, def->params) {
        if (!has_stored_default(function, i))
            continue;
        Value value = lower_expr(lw, def->params.items[i].default_value);
        add_assign(lw, default_global(lw, function, i),
                   place_store(lw, default_place(lw->program, function, i), value));
    }
    mark_defined(lw, symbol);
}
