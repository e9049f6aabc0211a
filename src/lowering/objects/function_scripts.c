// The script of a function value, which the runtime calls with tagged arguments. One that only
// serves as a callback takes them as its callers hold them.
#include "analysis/callbacks.h"
#include "lowering/constructs.h"

static ValueVec dynamic_parameters(Lowerer *lw, Function *function)
{
    const FunctionDef *def = function->def;
    IrExprVec exprs = {0};
    bool is_packed = def->params.count > MOST_DYNAMIC_PARAMETERS;
    lw->function_value = next_parameter(lw, "closure").expr;
    IrExpr *tuple = is_packed ? next_parameter(lw, "values").expr : NULL;
    VEC_EACH (i, def->params) {
        IrExpr *expr = is_packed
                           ? call_raw(lw, "tuple_field", EXPRS(tuple, ir_number(lw->arena, i)))
                           : next_parameter(lw, def->params.items[i].name).expr;
        VEC_PUSH(lw->arena, exprs, expr);
    }
    ValueVec values = {0};
    VEC_EACH (i, exprs) {
        ParamKind kind = def->params.items[i].kind;
        Place *place = holds(lw, &function->takes_tagged_values)
                           ? lw->instance->parameters.items[is_packed ? 1 : i + 1]
                           : callback_places(lw->program, function, false)[i];
        Value value = place_load(lw, place, exprs.items[i]);
        if (kind == PARAM_VAR_POSITIONAL || kind == PARAM_VAR_KEYWORD)
            value.type = type_of_instance(
                lw->program, core_class(lw->program, kind == PARAM_VAR_KEYWORD ? "dict" : "tuple"),
                NULL);
        VEC_PUSH(lw->arena, values, value);
    }
    return values;
}

// A built-in gets MISSING for an argument that was left out.
static Value optional_argument(Lowerer *lw, Function *function, int index, Value given)
{
    const Hint *hint = hint_of_parameter(lw->program, function, index);
    Place *place = place_declared(lw->program, hint_type(lw->program, hint));
    IrExpr *result = new_temporary(lw);
    Branch branch = branch_begin(lw, test_missing(lw, given.expr));
    add_assign(lw, result, place_store(lw, place, default_value(lw, function, NULL, index)));
    branch_else(lw, &branch);
    add_assign(lw, result, place_store(lw, place, check_argument(lw, hint, given)));
    branch_end(lw, &branch);
    return (Value){result, place->type};
}

// Its `*args` and `**keywords` are packed already, so they are passed as they are.
static Value call_variadic_builtin(Lowerer *lw, Function *function, ValueVec values)
{
    Program *program = lw->program;
    IrExprVec exprs = {0};
    VEC_EACH (i, values) {
        const Param *param = &function->def->params.items[i];
        const Hint *hint = hint_of_parameter(program, function, i);
        Value value = values.items[i];
        if (param->kind == PARAM_VAR_POSITIONAL && hint->kind == HINT_SCALAR) {
            const char *checker = hint->kinds == KIND_INT   ? "as_indices"
                                  : hint->kinds == KIND_STR ? "as_strings"
                                                            : "as_floats";
            value.expr = call_raw(lw, checker, EXPRS(value.expr));
        } else if (param->kind != PARAM_VAR_POSITIONAL && param->kind != PARAM_VAR_KEYWORD &&
                   !param->default_value) {
            value = convert(lw, check_argument(lw, hint, value), hint_type(program, hint));
        }
        VEC_PUSH(lw->arena, exprs, value.expr);
    }
    Type type = hint_type(program, hint_of_result(program, function));
    IrExpr *result = call_typed_raw(lw, function, exprs);
    return lw->is_dead ? unreachable(lw) : to_any(lw, (Value){result, type});
}

static Value call_builtin_script(Lowerer *lw, Function *function, ValueVec values)
{
    Arguments args = {0};
    bool is_variadic = false;
    VEC_EACH (i, values) {
        const Param *param = &function->def->params.items[i];
        if (param->default_value)
            values.items[i] = optional_argument(lw, function, i, values.items[i]);
        is_variadic |= param->kind == PARAM_VAR_POSITIONAL || param->kind == PARAM_VAR_KEYWORD;
        if (param->kind == PARAM_KEYWORD_ONLY)
            VEC_PUSH(lw->arena, args.keywords, ((NamedValue){param->name, values.items[i]}));
        else
            VEC_PUSH(lw->arena, args.values, values.items[i]);
    }
    return is_variadic ? call_variadic_builtin(lw, function, values)
                       : call_typed_method(lw, function, args);
}

static Fact *is_bound_openly(Lowerer *lw, const Function *function)
{
    return named_fact(lw, "bound", key_of(lw, function));
}

// What the parameter gets where the function is called as a callback.
static void add_callback_arguments(Program *program, Function *function, int index, Place *place)
{
    for (int shift = 0; shift <= 1 && shift <= index; shift++) {
        if (callback_fits(function, shift))
            place_add(
                program, place,
                place_type(program, callback_places(program, function, shift)[index - shift]));
    }
}

// The runtime fills in defaults, so their types reach the parameters.
static void open_parameters(Lowerer *lw, Function *function)
{
    Program *program = lw->program;
    Instance *instance = lw->instance;
    bool has_escaped = holds(lw, &function->has_escaped);
    bool is_bound = holds(lw, is_bound_openly(lw, function));
    if (has_escaped || def_has_defaults(function->def) || !callback_fits(function, false))
        callback_tag(program, function);
    if (!holds(lw, &function->takes_tagged_values))
        return;
    if (has_escaped || is_bound)
        place_spread(program, instance->result, REACH_ESCAPED);
    VEC_EACH (i, function->def->params) {
        Place *place = instance->parameters.items[i + 1 < instance->parameters.count ? i + 1 : 1];
        Expr *literal = function->def->params.items[i].default_value;
        if (has_escaped || (is_bound && i > 0) || (literal && is_builtin_function(function)))
            place_add(program, place, TYPE_ANY);
        add_callback_arguments(program, function, i, place);
        if (has_stored_default(function, i))
            place_add(program, place, place_type(program, default_place(program, function, i)));
        else if (literal && !is_builtin_function(function))
            place_add(program, place, lower_expr(lw, literal).type);
    }
}

static void build_dynamic(Lowerer *lw)
{
    Function *function = lw->instance->subject;
    open_parameters(lw, function);
    ValueVec values = dynamic_parameters(lw, function);
    if (is_builtin_function(function))
        lower_return(lw, call_builtin_script(lw, function, values));
    else if (function->is_static)
        lower_return(lw, call_bound(lw, function, NULL, values));
    else
        lower_function_body(lw, values);
}

Instance *dynamic_instance(Lowerer *lw, Function *function)
{
    Program *program = lw->program;
    bool is_new = false;
    const char *key = text_format(lw->arena, "dynamic %s", key_of(lw, function));
    Instance *instance = instance_find(lw->lowering, key, build_dynamic, &is_new);
    if (!is_new)
        return instance;
    describe_instance(lw->lowering, instance, function);
    instance->subject = function;
    instance->role = ROLE_DYNAMIC;
    if (function->is_static) {
        instance->scope = program->engine->scope;
        instance->ir =
            (IrFunction){.name = text_format(program->arena, "%s%s_call",
                                             instance->ir.module ? "_py_" : "", instance->ir.name),
                         .claim = NAME_PRIVATE};
    }
    int count = function->def->params.count;
    VEC_PUSH(program->arena, instance->parameters, program->any_place);
    if (count > MOST_DYNAMIC_PARAMETERS)
        VEC_PUSH(program->arena, instance->parameters, program->any_place);
    else
        instance_add_parameters(lw->lowering, instance, count);
    VEC_EACH (i, instance->parameters)
        place_make_tagged(program, instance->parameters.items[i]);
    instance->result = callback_places(program, function, false)[CALLBACK_RESULT];
    return instance;
}

// The method can only get `first` as its first argument, so that keeps its type.
Value bind_method(Lowerer *lw, Function *function, Value first)
{
    const FunctionDef *def = function->def;
    Value value = static_function_value(lw, function);
    if (lw->is_dead || is_builtin_function(function) || !def->params.count ||
        def->params.count > MOST_DYNAMIC_PARAMETERS || def->params.items[0].kind > PARAM_ORDINARY ||
        holds(lw, feature_is_needed(lw, "method parts")))
        return to_any(lw, call_runtime(lw, "make_method", VALUES(value, first)));
    establish(lw, &function->is_called_dynamically);
    callback_tag(lw->program, function);
    place_add(lw->program, dynamic_instance(lw, function)->parameters.items[1], first.type);
    // A deep copy of the method takes the receiver out again, as a value of unknown type.
    if ((first.type.kinds & KIND_OBJECT) && holds(lw, feature_is_needed(lw, "copies")))
        class_set_at_large(lw->program, first.type.cls, first.type.kinds & KIND_INEXACT);
    IrExpr *callee = spread(lw, value, REACH_SHOWN).expr;
    IrExpr *method =
        call_raw(lw, "make_method", EXPRS(callee, spread(lw, first, REACH_SHOWN).expr));
    class_tag(lw->program, core_class(lw->program, "method"), false);
    if (callback_fits(function, true))
        return untag(lw, method, callback_type(lw->program, function, true));
    establish(lw, is_bound_openly(lw, function));
    return untag(lw, method, TYPE_ANY);
}
