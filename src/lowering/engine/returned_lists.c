// GML may change a list that an entry returns, or hand it to Python that knows no types. That only
// matters if Python keeps the list too, which is not known until everything has been lowered.
#include "lowering/engine/game.h"

typedef struct {
    Program *program;
    uint16_t search; // with which it marks them
} KeptPlaces;

static bool is_kept(const KeptPlaces *kept, Place *place)
{
    return place_root(place)->last_search == kept->search;
}

static void keep(KeptPlaces *kept, Place *place)
{
    if (!place || is_kept(kept, place))
        return;
    place_root(place)->last_search = kept->search;
    Type type = place_root(place)->type;
    for (int i = 0; (type.kinds & KIND_OBJECT) && i < type.count; i++)
        keep(kept, type.items[i]);
    PlaceVec hidden = place_hidden_objects(place_root(place));
    VEC_EACH (i, hidden)
        keep(kept, hidden.items[i]);
}

static void keep_fields(KeptPlaces *kept, const Map *fields)
{
    VEC_EACH (i, fields->entries)
        keep(kept, ((Field *)fields->entries.items[i].value)->place);
}

static void keep_class(KeptPlaces *kept, const Class *cls)
{
    keep_fields(kept, &cls->extra_fields);
    if (cls->family && cls == cls->family->classes.items[0])
        keep_fields(kept, &cls->family->fields);
    VEC_EACH (i, cls->members.entries) {
        const Member *member = cls->members.entries.items[i].value;
        keep(kept, member->place);
        keep(kept, member->symbol ? member->symbol->place : NULL);
    }
}

static void keep_function(KeptPlaces *kept, const Instance *instance)
{
    const Function *function = instance->function;
    VEC_EACH (i, function->free_symbols)
        keep(kept, function->free_symbols.items[i]->place);
    for (int i = 0; function->defaults && i < function->def->params.count; i++)
        keep(kept, function->defaults[i]);
    for (int i = 0; function->is_generator && i < instance->parameters.count; i++)
        keep(kept, instance->parameters.items[i]);
    if (function->is_generator)
        keep(kept, instance->result);
}

// The places that outlive a call from GML, with those of their items.
static KeptPlaces find_kept_places(Lowering *lowering)
{
    Program *program = lowering->program;
    KeptPlaces kept = {program, ++lowering->list_searches};
    VEC_EACH (i, program->user_modules) {
        const Map *symbols = &program->user_modules.items[i]->scope->symbols;
        VEC_EACH (j, symbols->entries)
            keep(&kept, ((Symbol *)symbols->entries.items[j].value)->place);
    }
    VEC_EACH (i, program->classes)
        keep_class(&kept, program->classes.items[i]);
    VEC_EACH (i, lowering->reached) {
        if (lowering->reached.items[i]->function)
            keep_function(&kept, lowering->reached.items[i]);
    }
    return kept;
}

static bool is_typed_list(Program *program, Type type)
{
    return (type.kinds & KIND_OBJECT) && type.cls->id == CLASS_LIST &&
           place_read(program, type.items[0])->reach != REACH_ESCAPED;
}

bool open_returned_lists(Lowering *lowering)
{
    enum { DEEPEST_LIST = 16 }; // a list's type may hold itself
    Program *program = lowering->program;
    KeptPlaces kept = {0};
    bool has_opened = false;
    VEC_EACH (i, lowering->roots) {
        Type type = place_type(program, lowering->roots.items[i]->result);
        for (int depth = 0; depth < DEEPEST_LIST && is_typed_list(program, type); depth++) {
            if (!kept.program)
                kept = find_kept_places(lowering);
            if (is_kept(&kept, type.items[0])) {
                type_spread(program, type, REACH_ESCAPED);
                has_opened = true;
            }
            type = place_type(program, type.items[0]);
        }
    }
    return has_opened;
}
