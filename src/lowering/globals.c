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
    Program *program = lw->program;
    if (!symbol->global) {
        symbol->global = ARENA_NEW(program->arena, GlobalVariable);
        symbol->global->ir.name = global_name(program->arena, symbol);
        symbol->global->place = local_of(lw, symbol)->place;
        VEC_PUSH(program->inference, lw->lowering->variables, symbol->global);
    }
    return global_use(lw, &symbol->global->ir, starts_missing);
}

void globals_find_roots(Lowering *lowering)
{
    Program *program = lowering->program;
    for (int i = 0; program->target == TARGET_CLASSIC && i < lowering->variables.count; i++) {
        Type type = place_root(lowering->variables.items[i]->place)->type;
        if (type.kinds && type_form(type) == FORM_TAGGED && !type_within(type, KINDS_SCALAR))
            make_root(program->arena, &lowering->variables.items[i]->ir);
    }
}
