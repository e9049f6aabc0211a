// What the program does with its classes, as inference finds it out.
#include "analysis/classes.h"

#include "analysis/core.h"
#include "analysis/game_objects.h"
#include "analysis/guesses.h"
#include "analysis/owners.h"

// The end of its name: the start stands for its symbol.
Span class_revision_place(const ClassDef *def)
{
    return (Span){def->name_span.source, def->name_span.end, def->name_span.end};
}

void class_demote(Program *program, const Class *cls)
{
    if (class_is_game_object(cls)) {
        fact_establish(&program->agenda, &cls->family->is_exposed);
        return;
    }
    VEC_EACH (i, cls->family->classes) {
        program_revise(program, class_revision_place(cls->family->classes.items[i]->def));
        guess_withdraw(program, cls->family->classes.items[i]->def);
    }
}

void class_notify_ancestors(Program *program, const Class *cls)
{
    VEC_EACH (i, cls->mro)
        watch_notify(&program->agenda, &cls->mro.items[i]->descendants_changed);
}

void class_instantiate(Program *program, Class *cls)
{
    if (!fact_establish(&program->agenda, &cls->is_instantiated))
        return;
    class_notify_ancestors(program, cls);
    VEC_EACH (i, cls->mro) {
        if (cls->mro.items[i]->tags_subclasses)
            class_tag(program, cls, false);
    }
}

void class_escape_as_value(Program *program, Class *cls)
{
    VEC_EACH (i, cls->mro)
        fact_establish(&program->agenda, &cls->mro.items[i]->has_escaped);
    class_escape(program, cls);
}

// One that is not at large stays static. The runtime stops if it is asked for its members.
static bool is_exposed(const Class *cls)
{
    VEC_EACH (i, cls->mro) {
        if (cls->mro.items[i]->exposes_subclasses)
            return class_is_at_large(cls);
    }
    return false;
}

static bool is_custom_key(const Class *cls)
{
    const Member *hash = class_find_member(cls, "__hash__", NULL);
    bool is_unhashable = hash && hash->kind == MEMBER_DATA && hash->value->kind == EXPR_NONE;
    bool has_code = cls->id <= CLASS_TUPLE || class_overrides(cls, "__pygml_key__") ||
                    (cls->is_primitive && text_equal(cls->name, "frozenset"));
    return !is_unhashable && !has_code &&
           (class_overrides(cls, "__eq__") || class_overrides(cls, "__hash__"));
}

void class_tag(Program *program, Class *cls, bool with_subclasses)
{
    if (with_subclasses && !cls->tags_subclasses) {
        cls->tags_subclasses = true;
        VEC_EACH (i, cls->descendants) {
            if (cls->descendants.items[i]->is_instantiated.holds)
                class_tag(program, cls->descendants.items[i], false);
        }
    }
    if ((with_subclasses && !cls->is_primitive) ||
        !fact_establish(&program->agenda, &cls->is_tagged))
        return;
    cls->tag_order = program->tagged_classes.count;
    VEC_PUSH(program->arena, program->tagged_classes, cls);
    owners_add_class(program, cls);
    if (is_custom_key(cls)) {
        VEC_PUSH(program->arena, program->custom_keys, cls);
        fact_establish(&program->agenda, &program->has_custom_keys);
    }
    watch_notify(&program->agenda, &program->classes_changed);
    VEC_EACH (i, cls->mro)
        watch_notify(&program->agenda, &cls->mro.items[i]->descendant_was_tagged);
    class_describe(program, cls);
    guess_check(program, cls);
    if (is_exposed(cls))
        class_escape_as_value(program, cls);
    else if (program->exposes_builtins ? !class_is_static(cls)
                                       : cls->has_attributes && cls->id != CLASS_GML_STRUCT)
        class_escape(program, cls);
}

void class_set_at_large(Program *program, Class *cls, bool with_subclasses)
{
    bool *flag = with_subclasses ? &cls->has_subclasses_at_large : &cls->is_at_large;
    if (*flag || (cls->is_primitive && !with_subclasses))
        return;
    *flag = true;
    owners_notify(program, cls);
    guess_check(program, cls);
    watch_notify(&program->agenda, &program->classes_changed);
    for (int i = 0; !cls->is_primitive && i < cls->descendants.count; i++) {
        if (cls->descendants.items[i]->is_tagged.holds && is_exposed(cls->descendants.items[i]))
            class_escape_as_value(program, cls->descendants.items[i]);
    }
}

bool class_is_at_large(const Class *cls)
{
    VEC_EACH (i, cls->mro) {
        if (cls->mro.items[i]->has_subclasses_at_large)
            return true;
    }
    return cls->is_at_large || cls->is_primitive || class_is_exception(cls) ||
           class_is_game_object(cls);
}

bool class_is_tagged(Program *program, Class *cls)
{
    return fact_holds(&program->agenda, &cls->is_tagged);
}

bool class_has_tagged_instances(Program *program, Class *cls)
{
    watch_add(&program->agenda, &cls->descendant_was_tagged);
    VEC_EACH (i, cls->descendants) {
        if (cls->descendants.items[i]->is_tagged.holds)
            return true;
    }
    return false;
}

void class_describe(Program *program, Class *cls)
{
    if (cls->is_described)
        return;
    ClassVec related = cls->is_primitive ? (ClassVec){0} : cls->family->classes;
    cls->is_described = true;
    VEC_EACH (i, related)
        class_describe(program, related.items[i]);
    VEC_EACH (i, cls->mro)
        class_describe(program, cls->mro.items[i]);
    watch_notify(&program->agenda, &program->classes_changed);
}

void class_escape(Program *program, Class *cls)
{
    if (!cls->is_primitive) {
        class_demote(program, cls);
        return;
    }
    if (cls->is_complete.holds)
        return;
    VEC_EACH (i, cls->bases)
        class_escape(program, cls->bases.items[i]);
    fact_establish(&program->agenda, &cls->is_complete);
    class_instantiate(program, cls);
    class_tag(program, cls, false);
    watch_notify(&program->agenda, &program->classes_changed);
}

void class_expose_subclasses(Program *program, Class *cls)
{
    if (cls->exposes_subclasses)
        return;
    cls->exposes_subclasses = true;
    // The runtime may hand the program any of them, as a value of unknown type.
    class_tag(program, core_class(program, "type"), false);
    VEC_EACH (i, program->tagged_classes) {
        if (is_exposed(program->tagged_classes.items[i]))
            class_escape_as_value(program, program->tagged_classes.items[i]);
    }
}

void classes_reflect(Program *program)
{
    fact_establish(&program->agenda, &program->reflects);
    class_expose_subclasses(program, core_class(program, "object"));
}

void classes_reflect_on_builtins(Program *program)
{
    if (program->exposes_builtins)
        return;
    program->exposes_builtins = true;
    fact_establish(&program->agenda, &program->reflects);
    class_tag(program, core_class(program, "type"), false);
    VEC_EACH (i, program->tagged_classes) {
        if (!class_is_static(program->tagged_classes.items[i]))
            class_escape(program, program->tagged_classes.items[i]);
    }
}

ClassVec class_instantiated_descendants(Program *program, Arena *arena, Class *cls)
{
    ClassVec found = {0};
    watch_add(&program->agenda, &cls->descendants_changed);
    VEC_EACH (i, cls->descendants) {
        if (cls->descendants.items[i]->is_instantiated.holds)
            VEC_PUSH(arena, found, cls->descendants.items[i]);
    }
    return found;
}
