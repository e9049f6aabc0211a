// The arguments of a call, and how they meet a function's parameters.
#include "lowering/constructs.h"

bool arguments_are_plain(Arguments args, int count)
{
    return !args.is_packed && !args.keywords.count && args.values.count == count;
}

static Value keywords_dict(Lowerer *lw, Arguments args)
{
    Value dict = make_dict(lw);
    VEC_EACH (i, args.keywords) {
        Index key = {.parts = {str_value(lw, args.keywords.items[i].name)}};
        Value value = args.keywords.items[i].value;
        if (!store_in_display(lw, ARGUMENTS(dict, key.parts[0], value), true))
            subscript_set(lw, dict, key, value);
    }
    return dict;
}

static Value any_tuple(Lowerer *lw, ValueVec values)
{
    IrExprVec items = {0};
    VEC_EACH (i, values) {
        IrExpr *item = to_any(lw, values.items[i]).expr;
        VEC_PUSH(lw->arena, items, item);
    }
    Class *tuple = core_class(lw->program, "tuple");
    return (Value){make_raw_tuple(lw, items), type_of_instance(lw->program, tuple, NULL)};
}

IrExpr *pass_keywords(Lowerer *lw, Value keywords)
{
    bool is_dict = (keywords.type.kinds & KIND_OBJECT) && keywords.type.count == 2;
    type_spread(lw->program, keywords.type, is_dict ? REACH_SHOWN : REACH_ESCAPED);
    if (is_dict)
        place_spread(lw->program, keywords.type.items[1], REACH_ESCAPED);
    return keywords.expr;
}

static Arguments packed(Lowerer *lw, Value tuple, Value keywords)
{
    Arguments args = {.is_packed = true};
    type_spread(lw->program, tuple.type, REACH_ESCAPED);
    pass_keywords(lw, keywords);
    VEC_PUSH(lw->arena, args.values, tuple);
    VEC_PUSH(lw->arena, args.values, keywords);
    return args;
}

Arguments arguments_pack(Lowerer *lw, Arguments args)
{
    if (args.is_packed)
        return args;
    Value tuple = any_tuple(lw, args.values);
    return packed(lw, tuple, args.keywords.count ? keywords_dict(lw, args) : none_value(lw));
}

Arguments arguments_with_self(Lowerer *lw, Value self, Arguments args)
{
    if (args.is_packed) {
        Value tuple =
            apply_binary(lw, OP_ADD, any_tuple(lw, VALUES(self)), args.values.items[0], false);
        return packed(lw, tuple, args.values.items[1]);
    }
    ValueVec values = {0};
    VEC_PUSH(lw->arena, values, self);
    VEC_EACH (i, args.values)
        VEC_PUSH(lw->arena, values, args.values.items[i]);
    args.values = values;
    return args;
}

void arguments_add_tuple(Lowerer *lw, ValueVec *values, Value fixed_tuple)
{
    for (int i = 0; i < fixed_tuple.type.count; i++) {
        Value item = tuple_item(lw, fixed_tuple, i);
        VEC_PUSH(lw->arena, *values, item);
    }
}

// Returns the tuple of them all if a `*` has no known length; else adds them to `values`.
static Value lower_positional(Lowerer *lw, ExprVec exprs, ValueVec *values)
{
    Value list = {0};
    VEC_EACH (i, exprs) {
        bool is_starred = exprs.items[i]->kind == EXPR_STARRED;
        Value value = lower_expr(lw, is_starred ? exprs.items[i]->operand : exprs.items[i]);
        value = is_starred ? named_tuple_fields(lw, value) : value;
        if (is_starred && !list.expr && is_fixed_tuple(value.type)) {
            arguments_add_tuple(lw, values, value);
        } else if (is_starred && exprs.count == 1 && type_is_instance(value.type, CLASS_TUPLE)) {
            return value;
        } else if (is_starred) {
            list = list.expr ? list : make_list(lw, *values);
            call_method(lw, list, "extend", ARGUMENTS(value));
        } else if (list.expr) {
            list_append(lw, list, value);
        } else {
            VEC_PUSH(lw->arena, *values, value);
        }
    }
    return list.expr ? list_as_tuple(lw, list) : list;
}

bool is_plain_dict_of(Lowerer *lw, Value value, unsigned key_kinds)
{
    return knows_types(lw) && !lw->is_dead && is_exact_builtin(lw, value.type, "dict") &&
           type_kinds(place_type(lw->program, value.type.items[0])) == key_kinds;
}

// `dict` has all the keywords so far, unless they are still those of `args`.
static void add_options(Lowerer *lw, Arguments args, Value *dict, Value options, bool is_last)
{
    // As the `**options` of a wrapper mostly are, this one is always empty.
    if (is_plain_dict_of(lw, options, 0))
        return;
    // Only a dynamic class runs any of the program's code before the keywords are bound.
    if (is_last && !dict->expr && !args.keywords.count && is_plain_dict_of(lw, options, KIND_STR) &&
        !holds(lw, &lw->lowering->has_dynamic_classes)) {
        *dict = options;
        return;
    }
    *dict = dict->expr ? *dict : keywords_dict(lw, args);
    call_runtime(lw, "dict_merge_keywords", VALUES(*dict, options));
}

Arguments arguments_with_options(Lowerer *lw, Arguments args, Value options)
{
    Value dict = {0};
    add_options(lw, args, &dict, options, true);
    return dict.expr ? packed(lw, any_tuple(lw, args.values), dict) : args;
}

Arguments lower_arguments(Lowerer *lw, ExprVec exprs, KeywordVec keywords)
{
    Arguments args = {0};
    Value tuple = lower_positional(lw, exprs, &args.values);
    Value dict = {0};
    VEC_EACH (i, keywords) {
        NamedValue keyword = {keywords.items[i].name, lower_expr(lw, keywords.items[i].value)};
        if (keyword.name && !dict.expr)
            VEC_PUSH(lw->arena, args.keywords, keyword);
        else
            add_options(lw, args, &dict,
                        keyword.name ? keywords_dict(lw, (Arguments){.keywords = {&keyword, 1, 0}})
                                     : keyword.value,
                        i == keywords.count - 1);
    }
    if (!tuple.expr && !dict.expr)
        return args;
    if (!dict.expr)
        dict = args.keywords.count ? keywords_dict(lw, args) : none_value(lw);
    return packed(lw, tuple.expr ? tuple : any_tuple(lw, args.values), dict);
}

Value surplus_keywords(Lowerer *lw, const Binding *binding)
{
    return keywords_dict(lw, binding->surplus);
}

Value item_or_default(Lowerer *lw, Function *function, int index, IrExpr *is_given, Value container,
                      Value key)
{
    Choice choice = {.keeps_kinds = true};
    Branch branch = branch_begin(lw, is_given);
    choice_add(lw, &choice, subscript_get(lw, container, (Index){.parts = {key}}));
    branch_else(lw, &branch);
    if (!lw->is_dead)
        choice_add(lw, &choice, default_value(lw, function, NULL, index));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

// Binding, with CPython's complaints

static bool complain(Lowerer *lw, const Function *function, const char *complaint)
{
    const char *name =
        function->public_name ? function->public_name : function->scope->qualified_name;
    if (function->owner && function->owner->is_primitive)
        name = text_format(lw->arena, "%s.%s", function->owner->name, function->def->name);
    if (lw->is_typed)
        report(lw, "E0499", "internal error: %s() %s", name, complaint);
    raise_certainly(lw, "TypeError", text_format(lw->arena, "%s() %s", name, complaint));
    return false;
}

static int count_parameters(const FunctionDef *def, ParamKind least, ParamKind most)
{
    int count = 0;
    VEC_EACH (i, def->params)
        count += def->params.items[i].kind >= least && def->params.items[i].kind <= most;
    return count;
}

static const char *too_many(Arena *arena, const FunctionDef *def, int most, int given)
{
    int least = 0;
    while (least < most && !def->params.items[least].default_value)
        least++;
    const char *wanted = least == most ? text_format(arena, "%d", most)
                                       : text_format(arena, "from %d to %d", least, most);
    return text_format(arena, "takes %s positional argument%s but %d %s given", wanted,
                       least == most && most == 1 ? "" : "s", given, given == 1 ? "was" : "were");
}

// NULL if none is missing.
static const char *missing(Arena *arena, const FunctionDef *def, const Value *values,
                           bool keyword_only)
{
    NameVec names = {0};
    VEC_EACH (i, def->params) {
        const Param *param = &def->params.items[i];
        bool is_asked =
            keyword_only ? param->kind == PARAM_KEYWORD_ONLY : param->kind <= PARAM_ORDINARY;
        if (is_asked && !values[i].expr && !param->default_value)
            VEC_PUSH(arena, names, param->name);
    }
    if (!names.count)
        return NULL;
    Buffer text = {.arena = arena};
    buffer_format(&text, "missing %d required %s argument%s: ", names.count,
                  keyword_only ? "keyword-only" : "positional", names.count == 1 ? "" : "s");
    VEC_EACH (i, names) {
        const char *last = names.count == 2 ? " and " : ", and ";
        buffer_format(&text, "%s'%s'",
                      i == 0                 ? ""
                      : i == names.count - 1 ? last
                                             : ", ",
                      names.items[i]);
    }
    return buffer_str(&text).bytes;
}

// Returns the complaint, or NULL.
static const char *bind_keyword(Arena *arena, const FunctionDef *def, NamedValue keyword,
                                Binding *binding)
{
    int index = def->params.count - 1;
    while (index >= 0 && !text_equal(def->params.items[index].name, keyword.name))
        index--;
    ParamKind kind = index < 0 ? PARAM_VAR_KEYWORD : def->params.items[index].kind;
    if (kind == PARAM_ORDINARY || kind == PARAM_KEYWORD_ONLY) {
        if (binding->values[index].expr)
            return text_format(arena, "got multiple values for argument '%s'", keyword.name);
        binding->values[index] = keyword.value;
    } else if (count_parameters(def, PARAM_VAR_KEYWORD, PARAM_VAR_KEYWORD)) {
        VEC_PUSH(arena, binding->surplus.keywords, keyword);
    } else if (kind == PARAM_POSITIONAL_ONLY) {
        return text_format(arena,
                           "got some positional-only arguments passed as keyword arguments: '%s'",
                           keyword.name);
    } else {
        return text_format(arena, "got an unexpected keyword argument '%s'", keyword.name);
    }
    return NULL;
}

bool arguments_bind(Lowerer *lw, const Function *function, Arguments args, Binding *binding)
{
    const FunctionDef *def = function->def;
    int positional = count_parameters(def, PARAM_POSITIONAL_ONLY, PARAM_ORDINARY);
    *binding = (Binding){.values = ARENA_ARRAY(lw->arena, Value, def->params.count + 1)};
    VEC_EACH (i, args.values) {
        if (i < positional)
            binding->values[i] = args.values.items[i];
        else
            VEC_PUSH(lw->arena, binding->surplus.values, args.values.items[i]);
    }
    const char *complaint = NULL;
    for (int i = 0; i < args.keywords.count && !complaint; i++)
        complaint = bind_keyword(lw->arena, def, args.keywords.items[i], binding);
    if (!complaint && binding->surplus.values.count &&
        !count_parameters(def, PARAM_VAR_POSITIONAL, PARAM_VAR_POSITIONAL))
        complaint = too_many(lw->arena, def, positional, args.values.count);
    complaint = complaint ? complaint : missing(lw->arena, def, binding->values, false);
    complaint = complaint ? complaint : missing(lw->arena, def, binding->values, true);
    return !complaint || complain(lw, function, complaint);
}
