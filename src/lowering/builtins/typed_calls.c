// Calls of built-ins, which are compiled once and tell their callers what they do by annotations.
#include "lowering/constructs.h"

#include <string.h>

bool is_builtin_function(const Function *function)
{
    return function->is_static && function->scope->module->is_typed;
}

static Effect effect_named(const char *name)
{
    return text_equal(name, "none")    ? EFFECT_NONE
           : text_equal(name, "reads") ? EFFECT_READS
           : text_equal(name, "calls") ? EFFECT_CALLS
                                       : EFFECT_WRITES;
}

// What the rest of the program has to allow for, once this function is reached.
static void note_reached(Lowerer *lw, Function *function)
{
    Program *program = lw->program;
    Instances *instances = instances_of(program, function);
    if (instances->is_reached || function->scope->module->kind != MODULE_CORE)
        return;
    instances->is_reached = true;
    const char *name = function->def->name;
    bool is_from_gml = text_equal(name, "from_gml");
    if (is_from_gml || text_equal(name, "box_float") || text_equal(name, "untagged_number"))
        class_tag(program, core_class(program, "float"), false);
    if (is_from_gml || text_equal(name, "box_bool"))
        class_tag(program, core_class(program, "bool"), false);
    if (text_equal(name, "write_text") || text_equal(name, "start_line"))
        establish(lw, &lw->lowering->has_partial_lines);
    if (text_equal(name, "key_code") || text_equal(name, "first_entry"))
        establish(lw, &lw->lowering->meets_codeless_keys);
    if (text_equal(name, "build_class")) {
        establish(lw, &lw->lowering->has_dynamic_classes);
        class_escape(program, core_class(program, "type"));
    }
    if (function->owner && text_equal(function->owner->name, "generator") &&
        (text_equal(name, "send") || text_equal(name, "throw") || text_equal(name, "close")))
        establish(lw, &lw->lowering->steers_generators);
}

IrExpr *call_typed_raw(Lowerer *lw, Function *function, IrExprVec args)
{
    if (lw->is_dead)
        return ir_undefined(lw->arena);
    note_reached(lw, function);
    const Hint *hint = hint_of_result(lw->program, function);
    bool has_result =
        hint->kind != HINT_NEVER && !(hint->kind == HINT_SCALAR && hint->kinds == KIND_NONE);
    IrExpr *result = NULL;
    if (function->native) {
        result = ir_template(lw->arena, function->native, effect_named(function->effect), args);
        if (has_result)
            result = text_equal(function->native, "$0") ? args.items[0] : hold(lw, result);
        else
            add_effect(lw, result);
    } else {
        result = instance_call_raw(lw, typed_instance(lw->lowering, function), args);
    }
    lw->is_dead |= hint->kind == HINT_NEVER;
    return has_result ? result : ir_undefined(lw->arena);
}

IrExpr *call_raw(Lowerer *lw, const char *name, IrExprVec args)
{
    if (lw->is_dead)
        return ir_undefined(lw->arena);
    return call_typed_raw(lw, core_function(lw->program, name), args);
}

Value raw_result(Lowerer *lw, const char *name, IrExprVec args, Type type)
{
    IrExpr *result = call_raw(lw, name, args);
    return lw->is_dead ? unreachable(lw) : (Value){result, type};
}

Value call_runtime(Lowerer *lw, const char *name, ValueVec args)
{
    if (lw->is_dead)
        return unreachable(lw);
    return call_typed(lw, core_function(lw->program, name), (Arguments){.values = args});
}

static Reach reach_of(const Function *function, int argument_count)
{
    bool only_builds =
        argument_count <= (int)text_equal(function->def->name, "__init__") &&
        (text_equal(function->def->name, "__init__") || text_equal(function->def->name, "_create"));
    if (function->native || function->only_moves || only_builds)
        return REACH_PRIVATE;
    return function->is_opaque ? REACH_COMPARED : REACH_SHOWN;
}

static Value fit_argument(Lowerer *lw, const Function *function, const Hint *hint, Value value)
{
    // The kernel's own values carry no class that could be tested.
    if (lw->is_typed && function->native && hint->kind == HINT_CLASS &&
        (value.type.kinds & KIND_ANY))
        return convert(lw, value, hint_type(lw->program, hint));
    return check_argument(lw, hint, value);
}

static void check_arguments(Lowerer *lw, TypeVariables *variables, Binding *binding)
{
    Function *function = variables->function;
    VEC_EACH (i, function->def->params) {
        const Hint *hint = hint_of_parameter(lw->program, function, i);
        ParamKind kind = function->def->params.items[i].kind;
        ValueVec values = kind == PARAM_VAR_POSITIONAL
                              ? binding->surplus.values
                              : (ValueVec){&binding->values[i], kind != PARAM_VAR_KEYWORD, 0};
        VEC_EACH (j, values) {
            Value value =
                values.items[j].expr ? values.items[j] : default_value(lw, function, NULL, i);
            values.items[j] = fit_argument(lw, function, hint, value);
            if (!lw->is_dead && value.expr != lw->missing)
                bind_type_variables(lw, variables, hint, values.items[j].type);
        }
    }
}

static void pass_surplus(Lowerer *lw, TypeVariables *variables, const Hint *hint, ValueVec values,
                         IrExprVec *exprs)
{
    IrExprVec rest = {0};
    IrExprVec *into = variables->function->native ? exprs : &rest;
    VEC_EACH (i, values) {
        IrExpr *expr = pass_argument(lw, variables, hint, values.items[i]);
        if (hint->kind == HINT_SCALAR && into == &rest)
            expr = tag(lw, (Value){expr, hint_type(lw->program, hint)});
        VEC_PUSH(lw->arena, *into, expr);
    }
    if (into == &rest) {
        IrExpr *tuple = make_raw_tuple(lw, rest);
        VEC_PUSH(lw->arena, *exprs, tuple);
    }
}

// A field such as "{0.name}" may ask any of them for any attribute.
static void note_format_arguments(Lowerer *lw, const Function *function, Arguments args)
{
    if (!lw->program->formats_attributes || !class_is_core(function->owner, "str") ||
        !(text_starts_with(function->def->name, "format") ||
          text_equal(function->def->name, "_format_fields")))
        return;
    VEC_EACH (i, args.values)
        type_spread(lw->program, args.values.items[i].type, REACH_ESCAPED);
    VEC_EACH (i, args.keywords)
        type_spread(lw->program, args.keywords.items[i].value.type, REACH_ESCAPED);
}

Value call_typed(Lowerer *lw, Function *function, Arguments args)
{
    if (lw->is_dead)
        return unreachable(lw);
    if (args.is_packed)
        return call_dynamically(lw, static_function_value(lw, function), args);
    Value known = short_cut(lw, function, args);
    if (known.expr)
        return known;
    note_format_arguments(lw, function, args);
    const char *complaint = lw->is_typed ? NULL : wrong_count(lw, function, args);
    if (complaint)
        return raise_certainly(lw, "TypeError", complaint);
    Binding binding;
    if (!arguments_bind(lw, function, args, &binding))
        return unreachable(lw);
    if (wants_copy(lw, function, &binding))
        return call_copy(lw, function, &binding);
    TypeVariables variables = {
        function, reach_of(function, args.values.count + args.keywords.count), {0}};
    check_arguments(lw, &variables, &binding);
    IrExprVec exprs = {0};
    for (int i = 0; i < function->def->params.count && !lw->is_dead; i++) {
        const Hint *hint = hint_of_parameter(lw->program, function, i);
        ParamKind kind = function->def->params.items[i].kind;
        if (kind == PARAM_VAR_POSITIONAL) {
            pass_surplus(lw, &variables, hint, binding.surplus.values, &exprs);
            continue;
        }
        IrExpr *expr = kind == PARAM_VAR_KEYWORD
                           ? spread(lw, surplus_keywords(lw, &binding),
                                    hint->kind == HINT_OBJECT ? REACH_SHOWN : REACH_ESCAPED)
                                 .expr
                           : pass_argument(lw, &variables, hint, binding.values[i]);
        VEC_PUSH(lw->arena, exprs, expr);
    }
    IrExpr *result = call_typed_raw(lw, function, exprs);
    if (lw->is_dead)
        return unreachable(lw);
    Value value = take_result(lw, &variables, hint_of_result(lw->program, function), result);
    if ((value.type.kinds & KIND_INEXACT) && decorator_find(function->def->decorators, "exact"))
        value.type.kinds &= ~(unsigned)KIND_INEXACT;
    return value;
}

static bool is_operator_method(const char *name)
{
    static const char *const operators[] = {
        "add__",    "sub__", "mul__",    "matmul__", "truediv__", "floordiv__", "mod__",
        "divmod__", "pow__", "lshift__", "rshift__", "and__",     "or__",       "xor__",
        "eq__",     "ne__",  "lt__",     "le__",     "gt__",      "ge__",
    };
    if (!text_starts_with(name, "__"))
        return false;
    for (int i = 0; i < COUNT_OF(operators); i++) {
        if (text_equal(name + 2, operators[i]) ||
            (name[2] && strchr("ri", name[2]) && text_equal(name + 3, operators[i])))
            return true;
    }
    return false;
}

Value call_typed_method(Lowerer *lw, Function *function, Arguments args)
{
    Value result;
    if (function->public_name && function->scope->module->kind == MODULE_CORE &&
        specialise_builtin(lw, function->public_name, args, &result))
        return result;
    if (!function->owner || !is_operator_method(function->def->name) || args.is_packed ||
        args.values.count < 2)
        return call_typed(lw, function, args);
    const Hint *hint = hint_of_parameter(lw->program, function, 1);
    Value other = args.values.items[1];
    bool is_count = text_ends_with(function->def->name, "mul__") &&
                    function->owner->id > CLASS_FLOAT && hint->kind == HINT_SCALAR &&
                    (other.type.kinds & KIND_ANY);
    Choice choice = {0};
    Branch branch = branch_begin(lw, is_count ? call_raw(lw, "is_index", EXPRS(other.expr))
                                              : test_fit(lw, hint, other));
    Value self = args.values.items[0];
    // Only an instance of a dynamic subclass would still need converting.
    if ((other.type.kinds & KIND_ANY) && args.values.count == 2 && !args.keywords.count &&
        (hint->kind == HINT_CLASS || (hint->kinds & (KIND_STR | KIND_FLOAT))) &&
        !holds(lw, &lw->lowering->has_dynamic_classes))
        args = arguments_with_self(lw, self,
                                   ARGUMENTS(convert(lw, other, hint_type(lw->program, hint))));
    result = call_typed(lw, function, args);
    // The list that `+=` gives back may stand inside an instance of a subclass.
    bool updates_list = function->owner->id == CLASS_LIST && function->def->name[2] == 'i';
    choice_add(lw, &choice, updates_list ? self : result);
    branch_else(lw, &branch);
    choice_add(lw, &choice,
               symbol_load(lw, symbol_builtin(lw->program, lw->program->core, "NotImplemented")));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}
