// The keeper is an invisible, persistent object of pygml's own. On classic it collects between
// frames. When a game ends it lets the module code run again, as `game_restart` keeps globals.
#include "lowering/engine/game.h"

#define KEEPER_NAME "py_keeper"

static Fact *game_restarts(Lowerer *lw)
{
    return named_fact(lw, "engine", "restarts");
}

static bool collects(Lowerer *lw)
{
    const Program *program = lw->program;
    return lw->is_classic && (program->host || (program->is_run && holds(lw, has_objects(lw))));
}

static bool has_keeper(Lowerer *lw)
{
    return collects(lw) || holds(lw, game_restarts(lw)) ||
           host_mentions(lw->program, "game_restart") ||
           host_mentions(lw->program, "action_restart_game") ||
           host_mentions(lw->program, KEEPER_NAME);
}

// The first function in the project's GML that may deactivate the keeper, or NULL.
static const char *deactivating_function(const Program *program)
{
    static const char *const names[] = {"instance_deactivate_all", "instance_deactivate_region"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (host_mentions(program, names[i]))
            return names[i];
    }
    return NULL;
}

bool keeper_may_sleep(const Program *program)
{
    return deactivating_function(program) != NULL;
}

static IrExpr *keeper_id(Lowerer *lw)
{
    IrExpr *global = global_variable(lw, "keeper", "_py_keeper", false, false);
    global->global->initial = ir_template(lw->program->arena, "noone", EFFECT_NONE, NO_EXPRS);
    return global;
}

static IrExpr *test_absent(Lowerer *lw, IrExpr *instance)
{
    return hold(lw, ir_template(lw->arena, "!instance_exists($0)", EFFECT_READS, EXPRS(instance)));
}

static Instance *keeper_part(Lowering *lowering, const char *name, void (*build)(Lowerer *))
{
    bool is_new = false;
    Instance *instance = instance_find(lowering, name, build, &is_new);
    instance->ir.name = name;
    return instance;
}

static void build_wake(Lowerer *lw)
{
    IrExpr *object = gml_text(lw, KEEPER_NAME, EFFECT_NONE);
    add_effect(lw, gml_text(lw, "instance_activate_object(" KEEPER_NAME ")", EFFECT_WRITES));
    Branch branch = branch_begin(lw, test_absent(lw, object));
    add_assign(lw, keeper_id(lw),
               gml_text(lw,
                        lw->is_classic ? "instance_create(0, 0, " KEEPER_NAME ")"
                                       : "instance_create_depth(0, 0, 0, " KEEPER_NAME ")",
                        EFFECT_WRITES));
    branch_end(lw, &branch);
    lower_jump(lw, JUMP_RETURN, ir_undefined(lw->arena));
}

void wake_keeper(Lowerer *lw)
{
    if (has_keeper(lw))
        instance_call_raw(lw, keeper_part(lw->lowering, "_py_wake_keeper", build_wake), NO_EXPRS);
}

void note_restart(Lowerer *lw)
{
    establish(lw, game_restarts(lw));
    wake_keeper(lw);
}

void start_frames(Lowerer *lw)
{
    if (lw->program->is_run)
        wake_keeper(lw);
}

IrExpr *test_not_keeper(Lowerer *lw, IrExpr *id)
{
    return has_keeper(lw) ? ir_binary(lw->arena, id, "!=", keeper_id(lw))
                          : ir_bool(lw->arena, true);
}

// With no instance there may be no room yet.
static void build_enter(Lowerer *lw)
{
    Branch absent = branch_begin(lw, test_absent(lw, keeper_id(lw)));
    Branch in_room = branch_begin(lw, gml_text(lw, "instance_count > 0", EFFECT_READS));
    wake_keeper(lw);
    branch_end(lw, &in_room);
    branch_end(lw, &absent);
    lower_jump(lw, JUMP_RETURN, ir_undefined(lw->arena));
}

static void build_collection(Lowerer *lw)
{
    call_raw(lw, "collect_garbage_if_due", NO_EXPRS);
}

// Classic's `clean_up` follows events that a deactivated instance does not get.
static ClassVec objects_to_clean_up(Lowerer *lw)
{
    ClassVec found = {0};
    if (!lw->is_classic || !(holds(lw, named_fact(lw, "engine", "deactivates")) ||
                             deactivating_function(lw->program) ||
                             host_mentions(lw->program, "instance_deactivate_object")))
        return found;
    ClassVec objects = game_object_root(lw->program)->descendants;
    VEC_EACH (i, objects) {
        Class *cls = objects.items[i];
        if (cls->module->kind == MODULE_USER && class_find_member(cls, "clean_up", NULL) &&
            !class_find_member(game_object_parent(cls), "clean_up", NULL))
            VEC_PUSH(lw->arena, found, cls);
    }
    return found;
}

static void clean_up_deactivated(Lowerer *lw, const char *condition)
{
    static const char source[] = "def clean_up_deactivated(kind):\n"
                                 " active = set(kind.all())\n"
                                 " instance_activate_object(kind)\n"
                                 " for instance in kind.all():\n"
                                 "  if instance not in active and instance_exists(instance):\n"
                                 "   instance.clean_up()\n"
                                 "   instance_deactivate_object(instance)\n";
    ClassVec objects = objects_to_clean_up(lw);
    if (!objects.count)
        return;
    Branch branch = branch_begin(lw, gml_text(lw, condition, EFFECT_READS));
    VEC_EACH (i, objects)
        call_value(lw, written_function(lw, "clean_up_deactivated", source),
                   ARGUMENTS(class_value(lw, objects.items[i])));
    branch_end(lw, &branch);
}

static void build_room_end(Lowerer *lw)
{
    clean_up_deactivated(lw, "!room_persistent");
}

static void build_game_end(Lowerer *lw)
{
    clean_up_deactivated(lw, "room_persistent");
    add_assign(lw, gml_text(lw, "global._py_ready", EFFECT_READS), ir_bool(lw->arena, false));
}

static void add_event(Lowerer *lw, IrObject *keeper, Instance *code, int type, int number)
{
    instance_use(lw, code);
    VEC_PUSH(lw->program->arena, keeper->events, ((IrEvent){type, number, NULL, &code->ir}));
}

static const Symbol *first_module_variable(Program *program)
{
    VEC_EACH (i, program->user_modules) {
        const Map *symbols = &program->user_modules.items[i]->scope->symbols;
        VEC_EACH (j, symbols->entries) {
            Symbol *symbol = symbols->entries.items[j].value;
            if (symbol_resolve(program, symbol) == symbol && symbol->meaning == MEANING_VARIABLE &&
                symbol->span.source)
                return symbol;
        }
    }
    return NULL;
}

// Nothing else tells a restart from a change of room, if the keeper sleeps through both.
static void warn_of_missed_restart(Lowerer *lw)
{
    Program *program = lw->program;
    const Symbol *variable = keeper_may_sleep(program) && host_mentions(program, "game_restart") &&
                                     !host_mentions(program, KEEPER_NAME)
                                 ? first_module_variable(program)
                                 : NULL;
    if (!variable)
        return;
    diagnostics_report(&lw->instance->diagnostics, "W0302", variable->span,
                       "`%s` is not reset if GML restarts the game just after `%s`", variable->name,
                       deactivating_function(program))
        ->help =
        "in the GML, call `instance_activate_object(" KEEPER_NAME ")` before `game_restart`";
}

static void build_keeper(Lowerer *lw)
{
    Lowering *lowering = lw->lowering;

    if (!has_keeper(lw))
        return;
    warn_of_missed_restart(lw);
    IrObject *keeper = ARENA_NEW(lw->program->arena, IrObject);
    keeper->settings =
        (BundleObject){.name = KEEPER_NAME, .visible = SETTING_OFF, .persistent = SETTING_ON};
    if (collects(lw))
        add_event(lw, keeper, keeper_part(lowering, "keeper collects", build_collection),
                  EVENT_STEP, STEP_BEGIN);
    if (objects_to_clean_up(lw).count)
        add_event(lw, keeper, keeper_part(lowering, "keeper leaves", build_room_end), EVENT_OTHER,
                  OTHER_ROOM_END);
    add_event(lw, keeper, keeper_part(lowering, "keeper ends", build_game_end), EVENT_OTHER,
              OTHER_GAME_END);
    Instance *enter = keeper_part(lowering, "_py_enter", build_enter);
    instance_use(lw, enter);
    enter->ir.is_entry = true;
    lowering->output.keeper = keeper;
    lowering->output.enter = &enter->ir;
}

void add_keeper(Lowering *lowering)
{
    Instance *instance = keeper_part(lowering, "keeper", build_keeper);
    VEC_PUSH(lowering->program->arena, lowering->roots, instance);
}
