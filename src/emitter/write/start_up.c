#include "emitter/kernel.h"
#include "emitter/passes.h"
#include "emitter/write/output.h"
#include "emitter/write/print.h"

void start_up_survey(const Unit *unit)
{
    Emitter *emitter = unit->emitter;
    bool is_first = true;
    VEC_EACH (i, unit->body) {
        const Stmt *stmt = unit->body.items[i];
        emitter->has_module_code |=
            stmt->kind != STMT_COMMENT && !(stmt->kind == STMT_RETURN && expr_is_atom(stmt->value));
        is_first &= stmt->kind == STMT_ASSIGN && stmt->value->impact == IMPACT_NONE;
        if (is_first && stmt->target->kind == EXPR_GLOBAL)
            map_put(emitter->arena, &emitter->defined_first, stmt->target->global->final_name,
                    emitter);
    }
}

static bool is_marked(const Emitter *emitter, const IrGlobal *global)
{
    return global->is_root && kernel_is_linked(emitter, KERNEL_MARK_ROOTS);
}

static void write_initial_values(Printer *printer)
{
    const Emitter *emitter = printer->unit->emitter;
    VEC_EACH (i, emitter->used_globals) {
        const IrGlobal *global = emitter->used_globals.items[i];
        if ((!global->initial && !is_marked(emitter, global)) ||
            map_get(&emitter->defined_first, global->final_name))
            continue;
        print_indent(&printer->out, printer->depth);
        buffer_format(&printer->out, "global.%s = ", global->final_name);
        print_expr(printer, global->initial ? flatten_constant(printer->unit, global->initial)
                                            : expr_undefined(printer->unit));
        buffer_add(&printer->out, ";\n");
    }
}

// An initial value may link the collector, so that earlier globals need a value after all.
static void link_initial_values(Unit *unit)
{
    Emitter *emitter = unit->emitter;
    Printer printer = {.unit = unit, .out = {.arena = unit->arena}};
    write_initial_values(&printer);
    kernel_link(emitter, buffer_str(&printer.out).bytes);
    if (kernel_is_linked(emitter, KERNEL_MARK_ROOTS))
        kernel_link(emitter, start_up_write_roots(emitter).bytes);
}

static void add_line(Buffer *out, int depth, const char *text)
{
    print_indent(out, depth);
    buffer_format(out, "%s\n", text);
}

// A project sets `_py_ready` to false for game_restart, which keeps globals.
static void write_guard(Buffer *out, int depth)
{
    add_line(out, depth, "if (variable_global_exists(\"_py_ready\")) {");
    add_line(out, depth + 1, "if (global._py_ready) {");
    add_line(out, depth + 2, "return undefined;");
    add_line(out, depth + 1, "}");
    add_line(out, depth, "}");
    add_line(out, depth, "global._py_ready = true;");
}

Draft start_up_write(Emitter *emitter)
{
    Unit unit = {emitter->scratch, emitter, emitter->indirect,
                 .is_classic = emitter->target == TARGET_CLASSIC};
    link_initial_values(&unit);
    KernelScriptVec starts = kernel_starts(emitter);

    Printer printer = {&unit, {.arena = emitter->arena}, .depth = !unit.is_classic};
    Buffer *out = &printer.out;
    if (unit.is_classic && emitter->program->host)
        add_line(out, printer.depth, "gml_pragma(\"global\", \"" INIT_NAME "()\");");
    write_guard(out, printer.depth);
    size_t idle_length = out->length;
    VEC_EACH (i, starts)
        add_line(out, printer.depth, text_format(unit.arena, "%s();", starts.items[i]->name));
    write_initial_values(&printer);
    emitter->has_start_up |= out->length > idle_length;
    return (Draft){buffer_str(out), printer.marks};
}

static void spread_need(Routine *callee)
{
    VEC_EACH (i, callee->callers) {
        Routine *caller = callee->callers.items[i].routine;
        if (!caller->needs_start_up) {
            caller->needs_start_up = true;
            spread_need(caller);
        }
    }
}

// Module code has to run before any of the program, and a project's keeper has to be made.
void start_up_find_needs(Emitter *emitter)
{
    bool is_for_all =
        emitter->has_module_code || emitter->program->host || emitter->program->keeper;
    VEC_EACH (i, emitter->linked) {
        if (emitter->linked.items[i]->needs_start_up && !is_for_all)
            spread_need(emitter->linked.items[i]);
    }
    VEC_EACH (i, emitter->linked) {
        Routine *routine = emitter->linked.items[i];
        routine->needs_start_up = emitter->has_start_up && (routine->needs_start_up || is_for_all);
    }
}

Str start_up_write_roots(Emitter *emitter)
{
    Buffer out = {.arena = emitter->arena};
    VEC_EACH (i, emitter->used_globals) {
        const IrGlobal *global = emitter->used_globals.items[i];
        if (global->is_root)
            buffer_format(&out, "_py_mark(global.%s);\n", global->final_name);
    }
    buffer_add(&out, "return undefined;\n");
    return buffer_str(&out);
}
