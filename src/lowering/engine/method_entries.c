// An object's methods as GML calls them: `Bat_die()` on the running instance, and plain `die()`,
// which picks the method by `object_index`.
#include "lowering/engine/game.h"

typedef struct {
    Class *cls;
    Instance *entry;
} Implementation;

typedef VEC(Implementation) ImplementationVec;

static void forward_arguments(Lowerer *lw, Instance *entry, int count)
{
    IrExprVec args = {0};
    for (int i = 0; i < count; i++)
        VEC_PUSH(lw->arena, args,
                 gml_text(lw, text_format(lw->arena, "argument[%d]", i), EFFECT_READS));
    lower_jump(lw, JUMP_RETURN, instance_call_raw(lw, entry, args));
}

// Studio 1.4 fixes the number of arguments in each call.
static void forward(Lowerer *lw, Instance *entry)
{
    const FunctionDef *def = entry->function->def;
    int least = 0;
    int most = 0;
    for (int i = 1; i < def->params.count && def->params.items[i].kind <= PARAM_VAR_POSITIONAL;
         i++) {
        bool is_rest = def->params.items[i].kind == PARAM_VAR_POSITIONAL;
        least += !is_rest && !def->params.items[i].default_value;
        most = is_rest ? MOST_SCRIPT_ARGUMENTS + 1 : most + 1;
    }
    for (int count = least; count < most; count++) {
        Branch branch = branch_begin(
            lw, gml_text(lw, text_format(lw->arena, "argument_count <= %d", count), EFFECT_READS));
        forward_arguments(lw, entry, count);
        branch_end(lw, &branch);
    }
    forward_arguments(lw, entry, most);
}

static void build_dispatch(Lowerer *lw)
{
    const ImplementationVec *all = lw->instance->subject;
    // A child comes after its parent, and has to be tried before it.
    for (int i = all->count; i-- > 0;) {
        const char *name = object_name(lw->lowering, all->items[i].cls);
        const char *test = text_format(
            lw->arena, "(object_index == %s) || object_is_ancestor(object_index, %s)", name, name);
        Branch branch = branch_begin(lw, gml_text(lw, test, EFFECT_READS));
        forward(lw, all->items[i].entry);
        branch_end(lw, &branch);
    }
    add_effect(lw, gml_text(lw, "show_error(\"Method not implemented!\", true)", EFFECT_WRITES));
    lower_jump(lw, JUMP_RETURN, ir_undefined(lw->arena));
}

static void add_implementation(Lowering *lowering, const char *name, Implementation implementation)
{
    Arena *arena = lowering->program->arena;
    bool is_new = false;
    Instance *dispatch =
        instance_find(lowering, text_format(arena, "bare %s", name), build_dispatch, &is_new);
    if (is_new) {
        dispatch->subject = ARENA_NEW(arena, ImplementationVec);
        dispatch->ir = (IrFunction){.name = name,
                                    .claim = NAME_SPARE,
                                    .module = implementation.entry->ir.module,
                                    .signature = text_format(arena, "%s(...)", name)};
        VEC_PUSH(arena, lowering->roots, dispatch);
        VEC_PUSH(arena, lowering->output.entries, &dispatch->ir);
    }
    ImplementationVec *all = dispatch->subject;
    VEC_PUSH(arena, *all, implementation);
}

static bool is_event(EventVec events, const char *name)
{
    VEC_EACH (i, events) {
        if (text_equal(events.items[i].method, name))
            return true;
    }
    return false;
}

// A name that the project's GML also uses for a variable must not become a script's.
static bool wants_bare_name(const Program *program, const char *name)
{
    return program->host ? host_mentions(program, name) && !map_get(&program->host->uncalled, name)
                         : is_loose(program) && name[0] != '_';
}

static void add_method(Lowering *lowering, Class *cls, const Member *member, bool is_handler)
{
    Program *program = lowering->program;
    Function *function = member->function;
    bool is_plain = function->method_kind == METHOD_PLAIN && function->def->params.count;
    const char *name =
        text_format(program->arena, "%s_%s", object_name(lowering, cls), member->name);
    const char *pinned = exported_name(program, function->scope, function->def->decorators, name);
    bool is_bare = is_plain && !is_handler && wants_bare_name(program, member->name);
    bool is_public = is_loose(program) && !is_handler && member->name[0] != '_';
    if ((!is_plain && function->method_kind != METHOD_STATIC) ||
        (!pinned && !is_bare && !is_public && !host_mentions(program, name)))
        return;
    Instance *entry =
        add_entry(lowering, function, is_plain ? cls : NULL, pinned ? pinned : name, pinned);
    if (entry && is_bare)
        add_implementation(lowering, member->name, (Implementation){cls, entry});
}

void add_method_entries(Lowering *lowering, ClassVec objects)
{
    Program *program = lowering->program;
    ClassVec all = objects.count ? game_object_root(program)->descendants : objects;
    VEC_EACH (i, all) {
        Class *cls = all.items[i];
        if (cls->module->kind != MODULE_USER)
            continue;
        EventVec events = events_of(program, cls, false);
        for (int j = 0; j < cls->mro.count - 1; j++) {
            const Map *members = &cls->mro.items[j]->members;
            VEC_EACH (k, members->entries) {
                const Member *member = members->entries.items[k].value;
                if (member->kind == MEMBER_METHOD && object_introduces(cls, member->name) &&
                    class_find_member(cls, member->name, NULL) == member)
                    add_method(lowering, cls, member, is_event(events, member->name));
            }
        }
    }
}
