// `f(**options)` for a function that is known, and has no `**` of its own. Each parameter is looked
// up where the call stands, so the function is called directly and its arguments keep their types:
//
//     Monster(**template)     becomes     Monster(name=template["name"], hp=template.get("hp", 1))
#include "analysis/game_objects.h"
#include "lowering/constructs.h"

static bool takes_by_name(const Param *param)
{
    return param->kind == PARAM_ORDINARY || param->kind == PARAM_KEYWORD_ONLY;
}

static bool can_spread(const Function *function, int bound_count, const Expr *call)
{
    KeywordVec keywords = call->call.keywords;
    if (!function || !keywords.count || VEC_LAST(keywords).name || !function->is_static ||
        function->scope->module->kind != MODULE_USER || exprs_have_star(call->call.args) ||
        call->call.args.count + bound_count > function->def->params.count)
        return false;
    for (int i = 0; i < keywords.count - 1; i++) {
        if (!keywords.items[i].name)
            return false;
    }
    VEC_EACH (i, function->def->params) {
        const Param *param = &function->def->params.items[i];
        bool is_listed = i < call->call.args.count + bound_count;
        if (is_listed ? param->kind != PARAM_ORDINARY : !takes_by_name(param))
            return false;
    }
    return true;
}

static bool is_given(Arguments args, const char *name)
{
    VEC_EACH (i, args.keywords) {
        if (text_equal(args.keywords.items[i].name, name))
            return true;
    }
    return false;
}

typedef struct {
    Function *function;
    Value options;
    int first; // of the parameters that may come by name
    Arguments given;
} Spreading;

static bool is_open(const Spreading *spreading, int index)
{
    return index >= spreading->first &&
           !is_given(spreading->given, spreading->function->def->params.items[index].name);
}

static IrExpr *test_has(Lowerer *lw, const Spreading *spreading, int index)
{
    const char *name = spreading->function->def->params.items[index].name;
    return test_contains(lw, spreading->options, str_value(lw, name));
}

// The runtime words the TypeError, from the names of the parameters that are open or have a value.
static void refuse_keys(Lowerer *lw, const Spreading *spreading)
{
    Buffer names[3] = {{.arena = lw->arena}, {.arena = lw->arena}, {.arena = lw->arena}};
    VEC_EACH (i, spreading->function->def->params) {
        const Param *param = &spreading->function->def->params.items[i];
        Buffer *list = &names[!is_open(spreading, i) ? 0 : param->default_value ? 1 : 2];
        buffer_format(list, "%s%s ",
                      list == &names[2] && param->kind == PARAM_KEYWORD_ONLY ? "*" : "",
                      param->name);
    }
    Value texts[3];
    for (int i = 0; i < 3; i++)
        texts[i] = str_value(lw, names[i].length ? buffer_str(&names[i]).bytes : "");
    Value keys = call_runtime(lw, "list_of", VALUES(spreading->options));
    call_runtime(lw, "refuse_keys",
                 VALUES(str_value(lw, spreading->function->scope->qualified_name), keys, texts[0],
                        texts[1], texts[2]));
}

static void check_keys(Lowerer *lw, const Spreading *spreading)
{
    Value count = int_value(lw, 0);
    IrExpr *fits = ir_bool(lw->arena, true);
    VEC_EACH (i, spreading->function->def->params) {
        if (!is_open(spreading, i))
            continue;
        Value has = {test_has(lw, spreading, i), TYPE_BOOL};
        bool is_needed = !spreading->function->def->params.items[i].default_value;
        if (is_needed)
            fits = hold(lw, ir_and(lw->arena, fits, has.expr));
        count = apply_binary(lw, OP_ADD, count, is_needed ? int_value(lw, 1) : has, false);
    }
    Value size = call_length_method(lw, spreading->options);
    fits = hold(lw, ir_and(lw->arena, fits, compare_numbers(lw, CMP_EQ, count, size)));
    Branch branch = branch_begin(lw, ir_not(lw->arena, fits));
    refuse_keys(lw, spreading);
    branch_end(lw, &branch);
}

static Value value_of_parameter(Lowerer *lw, const Spreading *spreading, int index)
{
    const Param *param = &spreading->function->def->params.items[index];
    Value key = str_value(lw, param->name);
    bool is_never_there =
        !place_kinds_under(lw->program, spreading->options.type.items[1], key.expr->text);
    IrExpr *has_key = !param->default_value ? ir_bool(lw->arena, true)
                      : is_never_there      ? ir_bool(lw->arena, false)
                                            : test_has(lw, spreading, index);
    return item_or_default(lw, spreading->function, index, has_key, spreading->options, key);
}

Arguments lower_arguments_of(Lowerer *lw, Function *function, int bound_count, const Expr *call)
{
    KeywordVec keywords = call->call.keywords;
    if (can_spread_items(function, bound_count, call))
        return spread_items(lw, function, bound_count, call);
    if (!can_spread(function, bound_count, call))
        return lower_arguments(lw, call->call.args, keywords);
    keywords.count--;
    Spreading spreading = {function, .first = call->call.args.count + bound_count};
    spreading.given = lower_arguments(lw, call->call.args, keywords);
    spreading.options = lower_expr(lw, keywords.items[keywords.count].value);
    if (!is_plain_dict_of(lw, spreading.options, KIND_STR))
        return arguments_with_options(lw, spreading.given, spreading.options);
    check_keys(lw, &spreading);
    Arguments args = spreading.given;
    for (int i = 0; i < function->def->params.count && !lw->is_dead; i++) {
        if (!is_open(&spreading, i))
            continue;
        NamedValue keyword = {function->def->params.items[i].name,
                              value_of_parameter(lw, &spreading, i)};
        VEC_PUSH(lw->arena, args.keywords, keyword);
    }
    return args;
}

Function *sure_method(Lowerer *lw, Type receiver, const char *name, Class *after)
{
    if (!type_is_static_instance(receiver) || (receiver.kinds & KIND_INEXACT) ||
        class_is_exception(receiver.cls))
        return NULL;
    const Member *member =
        find_member(lw, receiver.cls, (Access){.kind = ACCESS_CALL, .name = name, .after = after});
    bool is_method =
        member && member->kind == MEMBER_METHOD && member->function->method_kind == METHOD_PLAIN;
    return is_method ? member->function : NULL;
}
