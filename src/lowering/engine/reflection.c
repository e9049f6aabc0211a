// What core/game_objects.py asks the compiler: which values are instances and objects, and
// their attributes by name. An object cannot become a dynamic class, so this stands in for one.
#include "lowering/engine/game.h"

typedef Value (*Intrinsic)(Lowerer *lw, ValueVec args);

static ClassVec all_objects(Lowerer *lw)
{
    return class_instantiated_descendants(lw->program, lw->arena, game_object_root(lw->program));
}

static Value any_instance(Lowerer *lw, IrExpr *reference)
{
    return (Value){reference, type_of_object(game_object_root(lw->program), false)};
}

static Value any_class(Lowerer *lw, IrExpr *id)
{
    return (Value){id, {.kinds = KIND_CLASS | KIND_INEXACT, .cls = game_object_root(lw->program)}};
}

static Value lower_is_reference(Lowerer *lw, ValueVec args)
{
    return (Value){test_tagged_instance(lw, args.items[0], game_object_root(lw->program), false),
                   TYPE_BOOL};
}

static Value lower_tag_reference(Lowerer *lw, ValueVec args)
{
    return to_any(lw, any_instance(lw, args.items[0].expr));
}

static Value lower_note_ids(Lowerer *lw, ValueVec args)
{
    (void)args;
    establish(lw, named_fact(lw, "engine", "gives ids"));
    return none_value(lw);
}

static Value lower_class_of_instance(Lowerer *lw, ValueVec args)
{
    IrExpr *object = instance_variable(lw, args.items[0].expr, "object_index", NULL);
    return (Value){nearest_class_id(lw, object), TYPE_INT};
}

static Value lower_root_id(Lowerer *lw, ValueVec args)
{
    (void)args;
    return int_value(lw, game_object_root(lw->program)->id);
}

static Value lower_is_object_id(Lowerer *lw, ValueVec args)
{
    return (Value){test_class_ids(lw, args.items[0].expr, all_objects(lw)), TYPE_BOOL};
}

static Value lower_exposes_objects(Lowerer *lw, ValueVec args)
{
    (void)args;
    ClassVec classes = all_objects(lw);
    bool is_exposed = false;
    VEC_EACH (i, classes)
        is_exposed |= holds(lw, &classes.items[i]->family->is_exposed);
    return bool_value(lw, is_exposed);
}

static Value lower_instances_change(Lowerer *lw, ValueVec args)
{
    (void)args;
    return bool_value(lw, instances_change(lw));
}

static Value lower_instances_are_copied(Lowerer *lw, ValueVec args)
{
    (void)args;
    return bool_value(lw, is_loose(lw->program) || host_mentions(lw->program, "instance_copy") ||
                              holds(lw, named_fact(lw, "engine", "copies instances")));
}

static Value lower_holds_scripts(Lowerer *lw, ValueVec args)
{
    (void)args;
    return bool_value(lw, holds_scripts(lw));
}

static Value lower_script_function(Lowerer *lw, ValueVec args)
{
    return script_function(lw, args.items[0].expr);
}

static Value lower_object_of_id(Lowerer *lw, ValueVec args)
{
    return (Value){object_of_class(lw, any_class(lw, args.items[0].expr)), TYPE_ANY};
}

static Value lower_create_by_id(Lowerer *lw, ValueVec args)
{
    Arguments packed = {.values = {args.items + 1, 2, 0}, .is_packed = true};
    return to_any(lw, call_value(lw, any_class(lw, args.items[0].expr), packed));
}

// Attributes by name

static void add_names(Lowerer *lw, Map *names, const Map *candidates)
{
    VEC_EACH (i, candidates->entries) {
        const char *name = candidates->entries.items[i].key;
        if (!name_is_special(name) &&
            (holds(lw, name_is_looked_up(lw, name)) || holds(lw, &lw->program->reflects)))
            map_put(lw->arena, names, name, names);
    }
}

static Map reflected_names(Lowerer *lw, bool of_instances)
{
    Map names = {0};
    ClassVec classes = all_objects(lw);
    VEC_EACH (i, classes) {
        Class *cls = classes.items[i];
        for (int j = 0; j < cls->mro.count - 1; j++)
            add_names(lw, &names, &cls->mro.items[j]->members);
        watch_add(&lw->program->agenda, &cls->family->fields_changed);
        if (of_instances)
            add_names(lw, &names, &cls->family->fields);
    }
    if (holds(lw, name_is_looked_up(lw, "all")))
        map_put(lw->arena, &names, "all", &names);
    // The engine finds its own variables only where they are spelt out.
    for (int i = 0; of_instances && i < lw->program->strings.entries.count; i++) {
        const char *name = lw->program->strings.entries.items[i].key;
        if (builtin_variable(lw, name) &&
            !text_starts_with(builtin_variable(lw, name)->type, "Array"))
            map_put(lw->arena, &names, name, &names);
    }
    return names;
}

// MISSING if the name is none of the known ones.
static Value access_by_name(Lowerer *lw, Value receiver, IrExpr *name, Access access)
{
    Map names = reflected_names(lw, type_kinds(receiver.type) == KIND_OBJECT);
    IrExpr *result = new_temporary(lw);
    add_assign(lw, result, lw->missing);
    VEC_EACH (i, names.entries) {
        access.name = names.entries.items[i].key;

        Branch branch =
            branch_begin(lw, ir_binary(lw->arena, name, "==", ir_text(lw->arena, access.name)));
        add_assign(lw, result, to_any(lw, access_value(lw, receiver, access)).expr);
        branch_end(lw, &branch);
    }
    return (Value){result, TYPE_ANY};
}

static Value lower_find_on_instance(Lowerer *lw, ValueVec args)
{
    return access_by_name(lw, any_instance(lw, args.items[0].expr), args.items[1].expr,
                          (Access){.kind = ACCESS_FIND});
}

static Value lower_find_on_object(Lowerer *lw, ValueVec args)
{
    return access_by_name(lw, any_class(lw, args.items[0].expr), args.items[1].expr,
                          (Access){.kind = ACCESS_FIND});
}

static Value lower_set_on_instance(Lowerer *lw, ValueVec args)
{
    if (holds(lw, &lw->program->reflects))
        open_variable(lw, NULL);
    return access_by_name(lw, any_instance(lw, args.items[0].expr), args.items[1].expr,
                          (Access){.kind = ACCESS_SET, .args = ARGUMENTS(args.items[2])});
}

bool lower_engine_intrinsic(Lowerer *lw, const char *name, Expr *call, Value *result)
{
    static const struct {
        const char *name;
        Intrinsic lower;
    } intrinsics[] = {
        {"is_reference", lower_is_reference},
        {"tag_reference", lower_tag_reference},
        {"note_bare_ids", lower_note_ids},
        {"class_id_of_instance", lower_class_of_instance},
        {"game_object_id", lower_root_id},
        {"is_object_id", lower_is_object_id},
        {"exposes_objects", lower_exposes_objects},
        {"instances_change", lower_instances_change},
        {"instances_are_copied", lower_instances_are_copied},
        {"holds_scripts", lower_holds_scripts},
        {"script_function", lower_script_function},
        {"object_of_class_id", lower_object_of_id},
        {"create_by_class_id", lower_create_by_id},
        {"find_on_instance", lower_find_on_instance},
        {"find_on_object", lower_find_on_object},
        {"set_on_instance", lower_set_on_instance},
    };
    for (int i = 0; i < COUNT_OF(intrinsics); i++) {
        if (text_equal(name, intrinsics[i].name)) {
            ValueVec args = lower_all(lw, call->call.args);
            *result = lw->is_dead ? unreachable(lw) : intrinsics[i].lower(lw, args);
            return true;
        }
    }
    return false;
}
