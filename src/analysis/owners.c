#include "analysis/owners.h"

#include "analysis/game_objects.h"

#include <stdlib.h>

// Those that have one name, and a tagged class.
typedef struct {
    VEC(Family *) families;
    Watch watch;
} Owners;

// Their attributes are not all members and fields.
static bool may_have_any_name(const Class *cls)
{
    return !class_is_static(cls) || cls->takes_any_name.holds;
}

static Owners *owners_of(Program *program, const char *name)
{
    Owners *owners = map_get(&program->owners, name);
    if (!owners) {
        owners = ARENA_NEW(program->inference, Owners);
        name = text_copy(program->inference, name, strlen(name));
        map_put(program->inference, &program->owners, name, owners);
    }
    return owners;
}

void owners_add_name(Program *program, Family *family, const char *name)
{
    if (!family->tagged.count)
        return;
    Owners *owners = owners_of(program, name);
    void **listed = pair_map_slot(program->inference, &program->listed_owners, owners, family);
    if (*listed)
        return;
    *listed = family;
    VEC_PUSH(program->inference, owners->families, family);
    watch_notify(&program->agenda, &owners->watch);
}

static void add_names(Program *program, Family *family, const Map *names)
{
    VEC_EACH (i, names->entries)
        owners_add_name(program, family, names->entries.items[i].key);
}

void owners_notify(Program *program, const Class *cls)
{
    if (cls->family)
        watch_notify(&program->agenda, &cls->family->tagged_changed);
    if (may_have_any_name(cls))
        watch_notify(&program->agenda, &program->open_classes_changed);
}

void owners_add_class(Program *program, Class *cls)
{
    owners_notify(program, cls);
    if (may_have_any_name(cls)) {
        VEC_PUSH(program->inference, program->open_classes, cls);
        return;
    }
    VEC_PUSH(program->inference, cls->family->tagged, cls);
    if (cls->family->tagged.count == 1)
        add_names(program, cls->family, &cls->family->fields);
    for (int i = 0; i < cls->mro.count - 1; i++)
        add_names(program, cls->family, &cls->mro.items[i]->members);
}

void owners_open_class(Program *program, Class *cls)
{
    if (fact_establish(&program->agenda, &cls->takes_any_name) && cls->is_tagged.holds)
        owners_add_class(program, cls);
}

void owners_dissolve(Program *program, Family *family)
{
    VEC_EACH (i, family->tagged) {
        if (!may_have_any_name(family->tagged.items[i]))
            owners_add_class(program, family->tagged.items[i]);
    }
    family->tagged.count = 0;
    watch_notify(&program->agenda, &family->tagged_changed);
}

static int compare_tag_order(const void *left, const void *right)
{
    return (*(Class *const *)left)->tag_order - (*(Class *const *)right)->tag_order;
}

ClassVec owners_find(Program *program, Arena *arena, const char *name)
{
    Owners *owners = owners_of(program, name);
    watch_add(&program->agenda, &owners->watch);
    watch_add(&program->agenda, &program->open_classes_changed);
    ClassVec found = {0};
    VEC_EACH (i, program->open_classes)
        VEC_PUSH(arena, found, program->open_classes.items[i]);
    VEC_EACH (i, owners->families) {
        Family *family = owners->families.items[i];
        watch_add(&program->agenda, &family->tagged_changed);
        VEC_EACH (j, family->tagged) {
            if (!family->tagged.items[j]->takes_any_name.holds)
                VEC_PUSH(arena, found, family->tagged.items[j]);
        }
    }
    if (owners->families.count)
        qsort((void *)found.items, (size_t)found.count, sizeof(Class *), compare_tag_order);
    return found;
}
