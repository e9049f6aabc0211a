// The GML globals: the variables of modules and static classes, and those that the compiler adds.
#include "lowering/constructs.h"

static void start_as_missing(Arena *arena, IrGlobal *global)
{
    if (!global->initial)
        global->initial = ir_template(arena, "pointer_null", EFFECT_NONE, NO_EXPRS);
}

// The collector may look at a root before it is assigned.
static void make_root(Arena *arena, IrGlobal *global)
{
    global->is_root = true;
    start_as_missing(arena, global);
}

static IrExpr *global_use(Lowerer *lw, IrGlobal *global, bool starts_missing)
{
    if (starts_missing)
        start_as_missing(lw->program->arena, global);
    return ir_global(lw->arena, global);
}

IrExpr *global_variable(Lowerer *lw, const char *key, const char *name, bool starts_missing,
                        bool is_root)
{
    Arena *arena = lw->program->arena;
    IrGlobal *global = map_get(&lw->lowering->globals, key);
    if (!global) {
        global = ARENA_NEW(arena, IrGlobal);
        global->name = text_format(arena, "%s", name);
        map_put(arena, &lw->lowering->globals, text_format(arena, "%s", key), global);
    }
    if (is_root && lw->is_classic)
        make_root(arena, global);
    return global_use(lw, global, starts_missing);
}

static const char *global_name(Arena *arena, const Symbol *symbol)
{
    const Module *module = symbol->scope->module;
    const char *owner = symbol->scope->cls ? symbol->scope->cls->name : module->name;
    if (module->kind == MODULE_CORE)
        return text_format(arena, "_py_%s", symbol->name);
    return text_format(arena, "%s%s_%s", module->kind == MODULE_USER ? "" : "_py_", owner,
                       symbol->name);
}

IrExpr *global_of(Lowerer *lw, Symbol *symbol, bool starts_missing)
{
    Local *local = local_of(lw, symbol);
    Lowering *lowering = lw->lowering;
    Program *program = lw->program;
    if (!local->global) {
        void **slot = pair_map_slot(program->inference, &lowering->globals_by_symbol, symbol, NULL);
        if (!*slot) {
            GlobalVariable variable = { *slot = ARENA_NEW(program->arena, IrGlobal), local->place};
            variable.global->name = global_name(program->arena, symbol);
            VEC_PUSH(program->inference, lowering->variables, variable);
        }
        local->global = *slot;
    }
    return global_use(lw, local->global, starts_missing);
}

void globals_find_roots(Lowering *lowering)
{
    Program *program = lowering->program;
    for (int i = 0; program->target == TARGET_CLASSIC && i < lowering->variables.count; i++) {
        Type type = place_root(lowering->variables.items[i].place)->type;
        if (type.kinds && type_form(type) == FORM_TAGGED && !type_within(type, KINDS_SCALAR))
            make_root(program->arena, lowering->variables.items[i].global);
    }
}
