// The fields of static classes.
#include "analysis/classes.h"

#include "analysis/core.h"
#include "analysis/owners.h"

static Field *add_field(Program *program, Map *fields, const char *name)
{
    Field *field = ARENA_NEW(program->arena, Field);
    name = text_format(program->arena, "%s", name);
    *field = (Field){.name = name, .stored_name = name, .slot = -1, .place = place_create(program)};
    map_put(program->arena, fields, name, field);
    return field;
}

Field *class_field(Program *program, Class *cls, const char *name)
{
    Field *field = map_get(&cls->family->fields, name);
    if (field)
        return field;
    field = add_field(program, &cls->family->fields, name);
    field->place->keeps_kinds = module_keeps_kinds(cls->module);
    const Member *hidden = class_find_member(class_primitive_base(cls), name, NULL);
    if (hidden && hidden->kind == MEMBER_FIELD)
        field->stored_name = text_format(program->arena, "_py_own_%s", name);
    owners_add_name(program, cls->family, name);
    watch_notify(&program->agenda, &cls->family->fields_changed);
    return field;
}

Field *class_extra_field(Program *program, const char *name)
{
    Map *fields = &core_class(program, "object")->extra_fields;
    Field *field = map_get(fields, name);
    if (!field) {
        field = add_field(program, fields, name);
        place_make_tagged(program, field->place);
    }
    return field;
}

void class_store_field(Program *program, Class *cls, Field *field)
{
    if (fact_establish(&program->agenda, &field->is_stored)) {
        field->slot = FIRST_FIELD_SLOT + cls->family->slot_count++;
        watch_notify(&program->agenda, &cls->family->fields_changed);
    }
}

void class_test_field(Program *program, Class *cls, Field *field)
{
    if (map_get(&cls->tested_fields, field->name))
        return;
    map_put(program->arena, &cls->tested_fields, field->name, field);
    watch_notify(&program->agenda, &cls->tested_fields_changed);
}

static ExprVec slot_names(const Member *slots)
{
    return slots->value->kind == EXPR_STR ? (ExprVec){(Expr **)&slots->value, 1, 0}
                                          : slots->value->items;
}

static bool slots_list(const Member *slots, const char *name)
{
    ExprVec names = slot_names(slots);
    VEC_EACH (i, names) {
        Str text = names.items[i]->text;
        if (str_equal(text, str_from(name)) || str_equal(text, str_from("__dict__")))
            return true;
    }
    return false;
}

void class_declare_slots(Program *program, Class *cls)
{
    VEC_EACH (i, cls->mro) {
        const Member *slots = map_get(&cls->mro.items[i]->members, "__slots__");
        ExprVec names = slots ? slot_names(slots) : (ExprVec){0};
        VEC_EACH (j, names) {
            Str name = names.items[j]->text;
            class_field(program, cls, text_copy(program->arena, name.bytes, name.length));
        }
    }
}

bool class_allows_field(const Class *cls, const char *name)
{
    for (int i = 0; i < cls->mro.count - 1; i++) {
        const Member *slots = map_get(&cls->mro.items[i]->members, "__slots__");
        if (!slots || slots_list(slots, name))
            return true;
    }
    return false;
}
