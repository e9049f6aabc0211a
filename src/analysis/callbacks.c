#include "analysis/callbacks.h"

#include "analysis/syntax.h"

static Place *new_place(Program *program, bool is_tagged)
{
    Place *place = place_create(program);
    place->is_tagged = is_tagged;
    place->keeps_kinds = true;
    return place;
}

Place **callback_places(Program *program, Function *function, bool is_bound)
{
    if (function->callback_places[is_bound])
        return function->callback_places[is_bound];
    Place **places = ARENA_ARRAY(program->arena, Place *, CALLBACK_RESULT + 1);
    for (int i = 0; i < MOST_CALLBACK_ARGUMENTS; i++)
        places[i] = new_place(program, is_bound);
    places[CALLBACK_RESULT] = is_bound ? callback_places(program, function, false)[CALLBACK_RESULT]
                                       : new_place(program, false);
    return function->callback_places[is_bound] = places;
}

void callback_tag(Program *program, Function *function)
{
    if (!fact_establish(&program->agenda, &function->takes_tagged_values))
        return;
    Place **places = callback_places(program, function, false);
    for (int i = 0; i <= CALLBACK_RESULT; i++)
        place_make_tagged(program, places[i]);
}

bool callback_fits(const Function *function, bool is_bound)
{
    const FunctionDef *def = function->def;
    return !function->scope->module->is_typed &&
           def->params.count <= MOST_CALLBACK_ARGUMENTS + is_bound &&
           (!def->params.count || VEC_LAST(def->params).kind <= PARAM_ORDINARY);
}

Type callback_type(Program *program, Function *function, bool is_bound)
{
    fact_establish(&program->agenda, &function->is_called_dynamically);
    return (Type){.kinds = KIND_FUNCTION | KIND_CALLBACK | (is_bound ? KIND_BOUND : 0),
                  .items = callback_places(program, function, is_bound)};
}

static bool can_be_callback(Type type)
{
    return (type.kinds & KIND_CALLBACK) || callback_fits(type.function, false);
}

static Place **places_of(Program *program, Type type)
{
    return (type.kinds & KIND_CALLBACK ? type : callback_type(program, type.function, false)).items;
}

bool callbacks_join(Program *program, Type *into, Type other)
{
    if (into->function && into->function == other.function)
        return true;
    if (!can_be_callback(*into) || !can_be_callback(other))
        return false;
    Place **own = places_of(program, *into);
    Place **theirs = places_of(program, other);
    *into = (Type){.kinds = into->kinds | KIND_CALLBACK, .items = own};
    for (int i = 0; i <= CALLBACK_RESULT; i++)
        place_merge(program, own[i], theirs[i]);
    return true;
}

void callback_escape(Program *program, Type type)
{
    for (int i = 0; i < MOST_CALLBACK_ARGUMENTS; i++)
        place_add(program, type.items[i], TYPE_ANY);
    place_spread(program, type.items[CALLBACK_RESULT], REACH_ESCAPED);
}
