// A class as one of the engine's objects: its name, its settings, and the code of its events.
#include "lowering/engine/game.h"

#include <ctype.h>
#include <stdio.h>

typedef struct {
    Class *cls;
    Event event;
    const Member *handler; // or NULL
    Instance *instance;
} EventCode;

typedef struct {
    Class *cls;
    BundleObject settings;
    VEC(EventCode *) events; // from the latest run
} GameObject;

bool object_introduces(const Class *cls, const char *name)
{
    const Member *member = class_find_member(cls, name, NULL);
    return member && member != class_find_member(game_object_parent(cls), name, NULL);
}

Fact *has_objects(Lowerer *lw)
{
    return named_fact(lw, "engine", "objects");
}

// Events

// Studio 1.4 has no Clean Up event, so each event that comes before an instance's end does its
// work. Returns the condition on which this one does, or NULL.
static const char *clean_up_condition(Event event)
{
    if (event.type == EVENT_OTHER && event.number == OTHER_ROOM_END)
        return "!persistent && !room_persistent";
    if (event.type == EVENT_OTHER && event.number == OTHER_GAME_END)
        return "persistent || room_persistent";
    return event.type == EVENT_DESTROY ? "" : NULL;
}

static bool cleans_up(const Program *program, const Class *cls, Event event)
{
    return program->target == TARGET_CLASSIC && class_find_member(cls, "clean_up", NULL) &&
           clean_up_condition(event);
}

static Value handler_argument(Lowerer *lw, const EventCode *code, int index)
{
    Function *function = code->handler->function;
    const Param *param = &function->def->params.items[index];
    if (param->kind == PARAM_VAR_POSITIONAL)
        return make_tuple(lw, NO_VALUES);
    if (param->kind == PARAM_VAR_KEYWORD)
        return make_dict(lw);
    if (index == 1 && code->event.collider)
        return bind_reference(
            lw, 1,
            reference_to(lw, other_id(lw), type_of_held_object(lw, code->event.collider, false)));
    if (param->default_value)
        return default_value(lw, function, NULL, index);
    const char *message = text_format(
        lw->arena, "%s.create() needs '%s', which a room or GML cannot give; add a default",
        code->cls->name, param->name);
    return raise_builtin(lw, "TypeError", ARGUMENTS(str_value(lw, message)));
}

// What fails with `create`'s defaults does not always fail, if Python gives it arguments.
static void drop_certain_failures(Diagnostics *diagnostics)
{
    int kept = 0;
    VEC_EACH (i, diagnostics->list) {
        if (!text_equal(diagnostics->list.items[i]->code, "W0401"))
            diagnostics->list.items[kept++] = diagnostics->list.items[i];
    }
    diagnostics->list.count = kept;
}

static void lower_handler(Lowerer *lw, const EventCode *code, Value self)
{
    if (code->event.type == EVENT_CREATE)
        skip_deferred_create(lw, code->cls);
    ValueVec values = {0};
    VEC_EACH (i, code->handler->function->def->params) {
        lw->node = &code->handler->function->def->params.items[i];
        Value value = i ? handler_argument(lw, code, i) : bind_reference(lw, 0, self);
        VEC_PUSH(lw->arena, values, value);
    }
    lower_function_body(lw, values);
    if (code->event.type == EVENT_CREATE && python_calls_create(lw, code->cls))
        drop_certain_failures(&lw->instance->diagnostics);
}

// For a decorated method, and one that has classic's clean-up to follow it.
static void call_handler(Lowerer *lw, const EventCode *code, Value self)
{
    if (code->event.type == EVENT_CREATE)
        skip_deferred_create(lw, code->cls);
    if (!code->event.collider || member_definition(code->handler)->params.count < 2) {
        call_member(lw, code->handler, self, NO_ARGUMENTS);
        return;
    }
    Type type = type_of_held_object(lw, code->event.collider, false);
    call_member(lw, code->handler, self, ARGUMENTS(reference_to(lw, other_id(lw), type)));
}

static void build_event(Lowerer *lw)
{
    const EventCode *code = lw->instance->subject;
    Value self = reference_to(lw, own_id(lw), type_of_object(code->cls, false));
    if (code->event.type == EVENT_CREATE)
        copy_defaults(lw, code->cls, self);
    if (lw->instance->function) {
        lower_handler(lw, code, self);
        return;
    }
    if (code->handler)
        call_handler(lw, code, self);
    else
        access_value(lw, self,
                     (Access){.kind = ACCESS_CALL,
                              .name = code->event.method,
                              .after = game_object_root(lw->program)});
    if (!cleans_up(lw->program, code->cls, code->event))
        return;
    const char *condition = clean_up_condition(code->event);
    Branch branch = branch_begin(lw, *condition ? gml_text(lw, condition, EFFECT_READS)
                                                : ir_bool(lw->arena, true));
    call_member(lw, class_find_member(code->cls, "clean_up", NULL), self, NO_ARGUMENTS);
    branch_end(lw, &branch);
}

bool is_event_code(const Instance *instance)
{
    return instance->build == build_event;
}

// As call stacks have it.
static const char *event_title(Lowerer *lw, Event event)
{
    static const char *const types[] = {"Create",     "Destroy", "Alarm",   "Step",   "Collision",
                                        "Keyboard",   "Mouse",   "Other",   "Draw",   "KeyPress",
                                        "KeyRelease", "Trigger", "CleanUp", "Gesture"};
    return event.collider ? text_format(lw->arena, "%s_%s", types[event.type],
                                        object_name(lw->lowering, event.collider))
                          : text_format(lw->arena, "%s_%d", types[event.type], event.number);
}

static void add_event(Lowerer *lw, GameObject *object, Event event)
{
    Program *program = lw->program;
    Class *cls = object->cls;
    const char *key = text_format(lw->arena, "event %d %d %d %d", cls->id, event.type, event.number,
                                  event.collider ? event.collider->id : 0);
    bool is_new = false;
    Instance *instance = instance_find(lw->lowering, key, build_event, &is_new);
    if (is_new) {
        EventCode *code = instance->subject = ARENA_NEW(program->arena, EventCode);
        const Member *handler = class_find_member(cls, event.method, NULL);
        *code = (EventCode){cls, event, handler, instance};

        instance->scope = cls->def->scope;
        if (handler && handler->function && !cleans_up(program, cls, event))
            describe_instance(lw->lowering, instance, handler->function);
        instance->ir.name = text_format(program->arena, "gml_Object_%s_%s", object->settings.name,
                                        event_title(lw, event));
        instance->ir.counts_depth = false;
    }
    if (event.collider)
        object_index(lw, event.collider);
    VEC_PUSH(lw->arena, lw->instance->uses, instance);
    VEC_PUSH(program->arena, object->events, instance->subject);
}

static const Event *find_event(EventVec events, Event wanted)
{
    VEC_EACH (i, events) {
        const Event *event = &events.items[i];
        if (event->type == wanted.type && event->number == wanted.number &&
            event->collider == wanted.collider)
            return event;
    }
    return NULL;
}

// The engine runs the parent's event where an object has none of its own.
static bool needs_own_event(Lowerer *lw, Class *cls, EventVec inherited, Event event)
{
    const Member *handler = class_find_member(cls, event.method, NULL);
    const Event *parents = find_event(inherited, event);
    if ((event.type == EVENT_CLEAN_UP && lw->is_classic) ||
        (handler && !member_definition(handler)))
        return false;
    if (handler && (!parents || !text_equal(parents->method, event.method) ||
                    object_introduces(cls, event.method)))
        return true;
    if (cleans_up(lw->program, cls, event))
        return object_introduces(cls, "clean_up");
    return event.type == EVENT_CREATE && has_own_defaults(lw, cls);
}

static void build_object(Lowerer *lw)
{
    static const char *const implied[] = {"create", "destroy", "room_end", "game_end"};
    Program *program = lw->program;
    GameObject *object = lw->instance->subject;
    Class *parent = game_object_parent(object->cls);
    EventVec events = events_of(program, object->cls, false);
    EventVec inherited = events_of(program, parent, false);
    for (int i = 0; i < COUNT_OF(implied); i++) {
        Event event;
        if (event_named(implied[i], &event) && !find_event(events, event))
            VEC_PUSH(program->arena, events, event);
    }
    object->events.count = 0;
    VEC_EACH (i, events) {
        if (needs_own_event(lw, object->cls, inherited, events.items[i]))
            add_event(lw, object, events.items[i]);
    }
    object_index(lw, parent);
    establish(lw, has_objects(lw));
}

// Names

static bool differ_only_by_case(const char *a, const char *b)
{
    while (*a && tolower((unsigned char)*a) == tolower((unsigned char)*b)) {
        a++;
        b++;
    }
    return !*a && !*b;
}

// What has the name before this class, or NULL. A clash with one of the project's assets is for
// the user to settle, so the project's writer reports it.
static const char *owner_of_name(Lowering *lowering, const Class *cls, const char *name)
{
    Program *program = lowering->program;
    const HostName *host = program->host ? map_get(&program->host->names, name) : NULL;
    if (api_has(program->target, name))
        return "GameMaker";
    if (host ? host->kind != HOST_OBJECT && host->kind != HOST_ASSET
             : program->host && map_get(&program->host->assigned, name))
        return "the project's GML";
    ClassVec objects = game_object_root(program)->descendants;
    for (int i = 0; objects.items[i] != cls; i++) {
        if (objects.items[i]->module->kind == MODULE_USER &&
            differ_only_by_case(object_name(lowering, objects.items[i]), name))
            return "another object";
    }
    return NULL;
}

static const char *choose_name(Lowering *lowering, const Class *cls)
{
    Program *program = lowering->program;
    Arena *arena = program->arena;
    const ClassDef *def = cls->def;
    if (cls->module->kind != MODULE_USER)
        return legal_name(arena, text_format(arena, "py_%s_%s", cls->module->name, cls->name));
    const char *pinned = exported_name(program, def->scope, def->decorators, cls->name);
    const char *wish = legal_name(arena, pinned ? pinned : cls->name);
    const char *owner = owner_of_name(lowering, cls, wish);
    if (!owner)
        return wish;
    const char *name = legal_name(arena, text_format(arena, "%s_%s", cls->module->name, wish));
    while (owner_of_name(lowering, cls, name))
        name = text_format(arena, "%s_", name);
    if (pinned)
        diagnostics_report(program->diagnostics, "E0501", def->name_span,
                           "`%s` cannot be exported, as the name is taken by %s", wish, owner)
            ->help = "rename the class, or remove `@export` and let pygml choose its name in GML";
    else if (host_mentions(program, wish))
        diagnostics_report(program->diagnostics, "W0501", def->name_span,
                           "`%s` is called `%s` in GML, as its name is taken by %s", wish, name,
                           owner)
            ->help = "rename the class if the project's GML should reach it";
    return name;
}

static Instance *object_instance(Lowering *lowering, Class *cls)
{
    Program *program = lowering->program;
    char key[32];
    snprintf(key, sizeof key, "game object %d", cls->id);
    bool is_new = false;
    Instance *instance = instance_find(lowering, key, build_object, &is_new);
    if (!is_new)
        return instance;
    GameObject *object = instance->subject = ARENA_NEW(program->arena, GameObject);
    Class *parent = game_object_parent(cls);
    object->cls = cls;
    object->settings.name = choose_name(lowering, cls);
    object->settings.origin = cls->def->name_span;
    object->settings.parent = game_object_parent(parent) ? object_name(lowering, parent) : NULL;
    settle_class_attributes(program, cls);
    read_settings(program, cls, &object->settings);
    class_instantiate(program, cls);
    return instance;
}

const char *object_name(Lowering *lowering, Class *cls)
{
    if (cls->module->kind == MODULE_ENGINE)
        return game_object_parent(cls) ? cls->name : "all";
    return ((GameObject *)object_instance(lowering, cls)->subject)->settings.name;
}

IrExpr *object_index(Lowerer *lw, Class *cls)
{
    if (cls->module->kind == MODULE_ENGINE) {
        reserve_name(lw, cls->name);
    } else {
        Instance *instance = object_instance(lw->lowering, cls);
        VEC_PUSH(lw->arena, lw->instance->uses, instance);
    }
    return gml_text(lw, object_name(lw->lowering, cls), EFFECT_NONE);
}

void add_object(Lowering *lowering, Class *cls)
{
    Instance *instance = object_instance(lowering, cls);
    VEC_PUSH(lowering->program->arena, lowering->roots, instance);
}

// The output

static bool has_create_event(Lowering *lowering, Class *cls)
{
    if (cls->module->kind == MODULE_ENGINE)
        return false;
    const GameObject *object = object_instance(lowering, cls)->subject;
    VEC_EACH (i, object->events) {
        if (object->events.items[i]->event.type == EVENT_CREATE)
            return true;
    }
    return has_create_event(lowering, game_object_parent(cls));
}

// Create comes first, so it alone starts the program, if there is one, unless the keeper needs
// waking. The events at the end of a game must not start the next.
static bool starts_program(Lowering *lowering, const EventCode *code, bool has_keeper)
{
    Event event = code->event;
    bool is_late = event.type == EVENT_CLEAN_UP ||
                   (event.type == EVENT_OTHER && event.number == OTHER_GAME_END);
    bool wakes = has_keeper && keeper_may_sleep(lowering->program);
    return event.type == EVENT_CREATE ||
           ((wakes || !has_create_event(lowering, code->cls)) && !(is_late && has_keeper));
}

void collect_objects(Lowering *lowering)
{
    Program *program = lowering->program;
    bool has_keeper = lowering->output.keeper != NULL;
    bool is_started = program->is_run || (!has_keeper && program->target == TARGET_MODERN);
    lowering->output.objects.count = 0;
    VEC_EACH (i, lowering->reached) {
        if (lowering->reached.items[i]->build != build_object)
            continue;
        const GameObject *object = lowering->reached.items[i]->subject;
        IrObject output = {.settings = object->settings};
        VEC_EACH (j, object->events) {
            const EventCode *code = object->events.items[j];
            Class *collider = code->event.collider;
            IrEvent event = {code->event.type, code->event.number,
                             collider ? object_name(lowering, collider) : NULL,
                             &code->instance->ir};
            event.code->is_entry = !is_started && starts_program(lowering, code, has_keeper);
            VEC_PUSH(program->arena, output.events, event);
        }
        VEC_PUSH(program->arena, lowering->output.objects, output);
    }
}
