// The engine's functions and the project's scripts as values. Each gets a Python function that
// calls it. A script stays its index, which GML may need back, until Python calls it.
#include "analysis/scopes.h"
#include "lowering/engine/game.h"

enum { MOST_VARIADIC_ARGUMENTS = 8 };

typedef struct {
    const char *name;
    int least;
    int most;
} Callee;

const char *parameter_names(Arena *arena, int count)
{
    Buffer text = {.arena = arena};
    buffer_add(&text, "");
    for (int i = 0; i < count; i++)
        buffer_format(&text, "%svalue_%d", i ? ", " : "", i + 1);
    return text.bytes;
}

// GML fixes the number of arguments in each call.
static Str wrapper_source(Arena *arena, const char *wrapper, Callee callee)
{
    Buffer text = {.arena = arena};
    if (callee.least == callee.most) {
        const char *names = parameter_names(arena, callee.most);
        buffer_format(&text, "def %s(%s):\n return %s(%s)\n", wrapper, names, callee.name, names);
        return buffer_str(&text);
    }
    buffer_format(&text, "def %s(*values):\n", wrapper);
    for (int count = callee.least; count <= callee.most; count++) {
        const char *names = parameter_names(arena, count);
        buffer_format(&text, " if len(values) == %d:\n  [%s] = values\n  return %s(%s)\n", count,
                      names, callee.name, names);
    }
    buffer_format(&text, " raise TypeError('as a value, %s() takes %d to %d arguments')\n",
                  callee.name, callee.least, callee.most);
    return buffer_str(&text);
}

Value written_function(Lowerer *lw, const char *name, const char *source)
{
    Program *program = lw->program;
    Scope *scope = program->engine->scope;
    if (!map_get(&scope->symbols, name)) {
        const char *path = text_format(program->arena, "%s", name);
        Str text = str_from(text_format(program->arena, "%s", source));
        scopes_analyse(program, program->engine, program_parse(program, path, text)->body);
    }
    return symbol_load(lw, symbol_resolve(program, map_get(&scope->symbols, name)));
}

static Value wrapper_value(Lowerer *lw, Callee callee)
{
    const char *name = text_format(lw->arena, "engine_%s", callee.name);
    return written_function(lw, name, wrapper_source(lw->arena, name, callee).bytes);
}

Value engine_function_value(Lowerer *lw, const ApiName *api)
{
    int most = api->most_arguments == API_VARIADIC ? MOST_VARIADIC_ARGUMENTS : api->most_arguments;
    return wrapper_value(lw, (Callee){api->name, api->least_arguments, most});
}

// Scripts

static Fact *script_is_held(Lowerer *lw, const HostName *script)
{
    return named_fact(lw, "held script", script->name);
}

void note_script_value(Lowerer *lw, const HostName *script)
{
    establish(lw, script_is_held(lw, script));
}

static bool is_held_script(Lowerer *lw, const HostName *name)
{
    return name->kind == HOST_FUNCTION && (map_get(&lw->program->host->uncalled, name->name) ||
                                           holds(lw, script_is_held(lw, name)));
}

typedef VEC(const HostName *) ScriptVec;

static ScriptVec held_scripts(Lowerer *lw)
{
    ScriptVec scripts = {0};
    const Host *host = lw->program->host;
    for (int i = 0; host && i < host->names.entries.count; i++) {
        const HostName *name = host->names.entries.items[i].value;
        if (is_held_script(lw, name))
            VEC_PUSH(lw->arena, scripts, name);
    }
    return scripts;
}

bool holds_scripts(Lowerer *lw)
{
    return held_scripts(lw).count > 0;
}

static Value callable_script(Lowerer *lw, const HostName *script)
{
    const char *name = script->name;
    if (!lw->is_classic)
        return value_from_gml(
            lw, hold(lw, gml_text(lw, text_format(lw->arena, "method(undefined, %s)", name),
                                  EFFECT_READS)));
    return wrapper_value(lw, script->fixes_arguments
                                 ? (Callee){name, script->argument_count, script->argument_count}
                                 : (Callee){name, 0, MOST_VARIADIC_ARGUMENTS});
}

Value script_function(Lowerer *lw, IrExpr *index)
{
    ScriptVec scripts = held_scripts(lw);
    IrExpr *found = new_temporary(lw);
    add_assign(lw, found, lw->missing);
    VEC_EACH (i, scripts) {
        const HostName *script = scripts.items[i];

        IrExpr *own = gml_text(lw, script->name, EFFECT_NONE);
        Branch branch = branch_begin(lw, ir_binary(lw->arena, index, "==", own));
        add_assign(lw, found, to_any(lw, callable_script(lw, script)).expr);
        branch_end(lw, &branch);
    }
    return (Value){found, TYPE_ANY};
}
