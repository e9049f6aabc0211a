// On modern an object is a struct. GML that is handed one can write its fields, and can do the same
// with the objects that it holds, or hand those back to Python.
#include "lowering/engine/game.h"

typedef struct {
    Program *program;
    Arena *arena;
    PairMap reached; // families and places
    Map names;       // of the fields of those families
    bool is_remote;  // GML could get them only through a comparison method or an exception
} Search;

static bool is_new(Search *search, const void *thing)
{
    void **slot = pair_map_slot(search->arena, &search->reached, thing, NULL);
    bool was_reached = *slot;
    *slot = search;
    return !was_reached;
}

static void reach_family(Search *search, const Family *family);

static void reach_place(Search *search, Place *place)
{
    place = place_root(place);
    Type type = place->type;
    PlaceVec hidden = place_hidden_objects(place);
    if (!((type.kinds & KIND_OBJECT) || hidden.count) || !is_new(search, place))
        return;
    VEC_EACH (i, hidden)
        reach_place(search, hidden.items[i]);
    for (int i = 0; i < type.count; i++)
        reach_place(search, type.items[i]);
    if (type.kinds & KIND_OBJECT)
        reach_family(search, type.cls->family);
}

static void reach_family(Search *search, const Family *family)
{
    if (!family || !is_new(search, family))
        return;
    VEC_EACH (i, family->classes) {
        Class *cls = family->classes.items[i];
        if (!search->is_remote)
            class_set_at_large(search->program, cls, false);
        if (cls->is_instantiated.holds && !class_is_game_object(cls))
            class_tag(search->program, cls, false);
    }
    VEC_EACH (i, family->fields.entries) {
        Field *field = family->fields.entries.items[i].value;
        map_put(search->arena, &search->names, field->stored_name, field);
        reach_place(search, field->place);
    }
}

static Map private_fields(Search *search)
{
    Program *program = search->program;
    Map found = {0};
    VEC_EACH (i, program->classes) {
        const Family *family = program->classes.items[i]->family;
        if (!family || !is_new(search, family))
            continue;
        VEC_EACH (j, family->fields.entries) {
            Field *field = family->fields.entries.items[j].value;
            if (!map_get(&search->names, field->stored_name))
                map_put(program->arena, &found, field->stored_name, field);
        }
    }
    return found;
}

void share_structs(Lowering *lowering)
{
    Program *program = lowering->program;
    if (program->target != TARGET_MODERN || !(program->host || lowering->output.entries.count))
        return;
    Search search = {program, .arena = program->inference};
    VEC_EACH (i, program->classes) {
        if (class_is_at_large(program->classes.items[i]))
            reach_family(&search, program->classes.items[i]->family);
    }
    search.is_remote = true;
    for (int i = 0; lowering->all_are_at_large.holds && i < program->tagged_classes.count; i++)
        reach_family(&search, program->tagged_classes.items[i]->family);
    lowering->output.private_fields = private_fields(&search);
}
