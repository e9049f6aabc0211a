// Where a caller's values go inside a built-in, as its annotations tell. The built-in moves values
// without converting them, so places that exchange values must hold them in the same form.
#include "analysis/callbacks.h"
#include "lowering/constructs.h"

static bool holds_raw(const Place *place)
{
    return !place->is_tagged && type_form(place->type) != FORM_TAGGED;
}

void flow_items(Lowerer *lw, Place *from, Place *to)
{
    Program *program = lw->program;
    if (places_are_one(from, to))
        return;
    Type type = place_type(program, from);
    place_add(program, to, type);
    bool form_matters = type.kinds & (KIND_FLOAT | KIND_BOOL | KIND_CLASS);
    if (form_matters &&
        holds_raw(place_read(program, from)) != holds_raw(place_read_form(program, to))) {
        place_make_tagged(program, from);
        place_make_tagged(program, to);
    }
}

static Place *variable_place(Lowerer *lw, TypeVariables *variables, char letter)
{
    Place **place = &variables->places[letter - 'A'];
    if (!*place)
        *place = site_place(lw, (const char *)variables->function + (letter - 'A'));
    place_spread(lw->program, *place, variables->reach);
    return *place;
}

static Type as_hinted_class(Lowerer *lw, const Hint *hint, Type type)
{
    if ((type.kinds & KIND_OBJECT) && class_inherits(type.cls, hint->cls))
        return type_as_class(lw->program, type, hint->cls);
    return type_of_instance(lw->program, hint->cls, NULL);
}

void bind_type_variables(Lowerer *lw, TypeVariables *variables, const Hint *hint, Type type)
{
    if (hint->kind != HINT_CLASS || hint->cls->id == CLASS_TUPLE || type_kinds(type) == KIND_NONE)
        return;
    type = as_hinted_class(lw, hint, type);
    for (int i = 0; i < hint->args.count && i < type.count; i++) {
        if (hint->args.items[i]->kind != HINT_VARIABLE)
            continue;
        Place **place = &variables->places[hint->args.items[i]->letter - 'A'];
        if (*place)
            place_merge(lw->program, *place, type.items[i]);
        else
            *place = type.items[i];
    }
}

static void match_type(Lowerer *lw, TypeVariables *variables, const Hint *hint, Type type);

// The built-in reads the place's values as `hint`.
static void read_items(Lowerer *lw, TypeVariables *variables, const Hint *hint, Place *place)
{
    Program *program = lw->program;
    if (hint->kind == HINT_VARIABLE) {
        flow_items(lw, place, variable_place(lw, variables, hint->letter));
        return;
    }
    Reach reach = hint->kind == HINT_SCALAR ? REACH_SHOWN : variables->reach;
    place_spread(program, place, hint->kind == HINT_ANY ? REACH_ESCAPED : reach);
    if (place_type(program, place).kinds)
        match_type(lw, variables, hint, place_type(program, place));
}

// What iterating gives, for a value whose type has no place for its items.
static Type plain_item_type(Lowerer *lw, Type type)
{
    const Member *member =
        type.cls->is_primitive ? class_find_member(type.cls, "__iter__", NULL) : NULL;
    const Hint *iterator =
        member && member->function ? hint_of_result(lw->program, member->function) : NULL;
    bool is_scalar =
        iterator && iterator->args.count && iterator->args.items[0]->kind == HINT_SCALAR;
    return is_scalar ? hint_type(lw->program, iterator->args.items[0]) : TYPE_ANY;
}

static void match_iterable(Lowerer *lw, TypeVariables *variables, const Hint *hint, Type type)
{
    Program *program = lw->program;
    const Hint *item = hint->args.count ? hint->args.items[0] : hint_parse(program, NULL, NULL);
    type_spread(program, type, REACH_COMPARED);
    if (type.kinds & KIND_STR)
        read_items(lw, variables, item, place_fixed(program, TYPE_STR));
    if (type.kinds & (KIND_ANY | KIND_CLASS)) {
        type_spread(program, type, REACH_ESCAPED);
        read_items(lw, variables, item, program->any_place);
    }
    if (!(type.kinds & KIND_OBJECT))
        return;
    if (type.cls->id != CLASS_TUPLE && !type.count)
        read_items(lw, variables, item, place_fixed(program, plain_item_type(lw, type)));
    for (int i = 0; i < type.count && (i == 0 || type.cls->id == CLASS_TUPLE); i++)
        read_items(lw, variables, item, type.items[i]);
}

static void match_class(Lowerer *lw, TypeVariables *variables, const Hint *hint, Type type)
{
    Program *program = lw->program;
    if (type_kinds(type) == KIND_NONE)
        return;
    if (type_kinds(type_without(type, KIND_NONE)) != KIND_OBJECT ||
        !class_inherits(type.cls, hint->cls))
        type_spread(program, type, REACH_ESCAPED);
    type = as_hinted_class(lw, hint, type);
    bool is_tuple = hint->cls->id == CLASS_TUPLE;
    if (is_tuple && !hint->is_variadic && hint->args.count != type.count && hint->args.count) {
        for (int i = 0; i < hint->args.count * type.count; i++)
            read_items(lw, variables, hint->args.items[i / type.count], type.items[i % type.count]);
        return;
    }
    for (int i = 0; i < type.count; i++) {
        int at = hint->is_variadic ? 0 : i;
        const Hint *item =
            at < hint->args.count ? hint->args.items[at] : hint_parse(program, NULL, NULL);
        if (!is_tuple && item->kind != HINT_VARIABLE && item->kind != HINT_OBJECT)
            place_add(program, type.items[i],
                      item->kind == HINT_SCALAR ? hint_type(program, item) : TYPE_ANY);
        read_items(lw, variables, item, type.items[i]);
        if (!is_tuple && item->kind == HINT_VARIABLE)
            place_merge(program, variable_place(lw, variables, item->letter), type.items[i]);
    }
}

static Place *hinted_place(Lowerer *lw, TypeVariables *variables, const Hint *hint);

static bool takes_plainly(const Function *function, int count)
{
    const FunctionDef *def = function->def;
    bool fits = def->params.count >= count && def->params.count <= MOST_DYNAMIC_PARAMETERS;
    VEC_EACH (i, def->params)
        fits &= i < count ? def->params.items[i].kind <= PARAM_ORDINARY
                          : def->params.items[i].default_value != NULL;
    return fits;
}

static void match_callable(Lowerer *lw, TypeVariables *variables, const Hint *hint, Type type)
{
    Program *program = lw->program;
    int count = hint->args.count - 1;
    if (type_kinds(type) == KIND_NONE)
        return;
    Instance *script = NULL;
    if (type_within(type, KIND_FUNCTION | KIND_NONE) && type.function && !hint->is_variadic &&
        count >= 0 && takes_plainly(type.function, count)) {
        establish(lw, &type.function->is_called_dynamically);
        callback_tag(program, type.function);
        script = dynamic_instance(lw, type.function);
    }
    type_spread(program, type, script ? REACH_SHOWN : REACH_ESCAPED);
    for (int i = 0; i < count; i++) {
        Place *parameter = script ? script->parameters.items[i + 1] : program->any_place;
        flow_items(lw, hinted_place(lw, variables, hint->args.items[i]), parameter);
    }
    if (script)
        instance_use(lw, script);
    if (count >= 0)
        read_items(lw, variables, VEC_LAST(hint->args),
                   script ? script->result : program->any_place);
}

static void match_type(Lowerer *lw, TypeVariables *variables, const Hint *hint, Type type)
{
    switch (hint->kind) {
    case HINT_CLASS:
        match_class(lw, variables, hint, type);
        break;
    case HINT_ITERABLE:
        match_iterable(lw, variables, hint, type);
        break;
    case HINT_CALLABLE:
        match_callable(lw, variables, hint, type);
        break;
    case HINT_OBJECT:
    case HINT_UNION:
        type_spread(lw->program, type, variables->reach);
        break;
    case HINT_ANY:
        type_spread(lw->program, type, REACH_ESCAPED);
        break;
    default:
        break;
    }
}

IrExpr *pass_argument(Lowerer *lw, TypeVariables *variables, const Hint *hint, Value value)
{
    if (lw->is_dead || value.expr == lw->missing)
        return value.expr;
    if (hint->kind == HINT_VARIABLE)
        return place_store(lw, variable_place(lw, variables, hint->letter), value);
    if (hint->kind == HINT_SCALAR)
        return convert(lw, value, hint_type(lw->program, hint)).expr;
    match_type(lw, variables, hint, value.type);
    return tag(lw, value);
}

// Results

static Type hinted_class_type(Lowerer *lw, TypeVariables *variables, const Hint *hint)
{
    Type type = hint_type(lw->program, hint);
    if (!type.count)
        return type;
    Place **items = ARENA_ARRAY(lw->program->arena, Place *, type.count);
    for (int i = 0; i < type.count; i++) {
        const Hint *item = i < hint->args.count ? hint->args.items[i] : NULL;
        bool is_declared = lw->is_typed && item && item->kind != HINT_VARIABLE && !item->args.count;
        items[i] = !item || is_declared ? type.items[i] : hinted_place(lw, variables, item);
    }
    type.items = items;
    return type;
}

static void add_hinted(Lowerer *lw, TypeVariables *variables, const Hint *hint, Place *place)
{
    Program *program = lw->program;
    if (hint->is_optional)
        place_add(program, place, TYPE_NONE);
    if (hint->kind == HINT_VARIABLE) {
        flow_items(lw, variable_place(lw, variables, hint->letter), place);
    } else if (hint->kind == HINT_UNION) {
        VEC_EACH (i, hint->args)
            add_hinted(lw, variables, hint->args.items[i], place);
    } else if (hint->kind == HINT_CLASS) {
        place_add(program, place, hinted_class_type(lw, variables, hint));
    } else if (hint->kind == HINT_SCALAR) {
        flow_items(lw, place_fixed(program, hint_type(program, hint)), place);
    } else {
        place_add(program, place, TYPE_ANY);
        for (int i = 0; i < COUNT_OF(variables->places); i++) {
            if (variables->places[i])
                place_spread(program, variables->places[i], REACH_ESCAPED);
        }
    }
}

static Place *hinted_place(Lowerer *lw, TypeVariables *variables, const Hint *hint)
{
    if (hint->kind == HINT_VARIABLE && !hint->is_optional)
        return variable_place(lw, variables, hint->letter);
    Place *place = site_place(lw, hint);
    place->keeps_kinds |= !place->is_fixed;
    add_hinted(lw, variables, hint, place);
    return place;
}

Value take_result(Lowerer *lw, TypeVariables *variables, const Hint *hint, IrExpr *result)
{
    if (hint->kind == HINT_SCALAR)
        return (Value){result, hint_type(lw->program, hint)};
    if (hint->kind == HINT_CLASS)
        return (Value){result, hinted_class_type(lw, variables, hint)};
    if (lw->is_typed && hint->kind == HINT_VARIABLE && hint->is_optional) {
        Type type = place_type(lw->program, variable_place(lw, variables, hint->letter));
        return (Value){result, type_join(lw->program, type, TYPE_NONE)};
    }
    return place_load(lw, hinted_place(lw, variables, hint), result);
}
