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
           host_mentions(lw->program, "action_restart_game");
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

static void build_game_end(Lowerer *lw)
{
    add_assign(lw, gml_text(lw, "global._py_ready", EFFECT_READS), ir_bool(lw->arena, false));
}

static void add_event(Lowerer *lw, IrObject *keeper, Instance *code, int type, int number)
{
    instance_use(lw, code);
    VEC_PUSH(lw->arena, keeper->events, ((IrEvent){type, number, NULL, &code->ir}));
}

static void build_keeper(Lowerer *lw)
{
    Lowering *lowering = lw->lowering;

    if (!has_keeper(lw))
        return;
    IrObject *keeper = ARENA_NEW(lw->arena, IrObject);
    keeper->settings =
        (BundleObject){.name = KEEPER_NAME, .visible = SETTING_OFF, .persistent = SETTING_ON};
    if (collects(lw))
        add_event(lw, keeper, keeper_part(lowering, "keeper collects", build_collection),
                  EVENT_STEP, STEP_BEGIN);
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
