// Calls of the engine's functions and the project's, and `gml(...)`.
#include "frontend/walk.h"
#include "lowering/engine/game.h"

#include <ctype.h>
#include <string.h>

// The keeper collects in an event, which `event_perform` can run.
static bool is_way_to_collect(const char *name)
{
    return text_equal(name, "py_collect") || text_starts_with(name, "event_perform");
}

static Fact *gml_may_collect(Lowerer *lw)
{
    return named_fact(lw, "engine", "collects");
}

typedef struct {
    Walker walker;
    bool is_found;
} HandlerFinder;

static void find_handler(Walker *walker, Stmt *stmt)
{
    ((HandlerFinder *)walker)->is_found |= stmt->kind == STMT_TRY || stmt->kind == STMT_WITH;
    walk_stmt_children(walker, stmt);
}

// What GML calls starts with no handler.
bool may_catch(Lowerer *lw)
{
    const Instance *instance = lw->instance;
    if (!holds(lw, &lw->lowering->catches))
        return false;
    if (!instance->function || instance->function->is_generator ||
        (instance->role != ROLE_ENTRY && !is_event_code(instance)))
        return true;
    HandlerFinder finder = {{walk_expr_children, find_handler}, false};
    walk_body(&finder.walker, instance->function->def->body);
    return finder.is_found;
}

static bool needs_bracket(Lowerer *lw)
{
    const Program *program = lw->program;
    if (may_catch(lw))
        return true;
    return lw->is_classic &&
           (is_loose(program) || host_mentions(program, "py_collect") ||
            host_mentions(program, "event_perform") || holds(lw, gml_may_collect(lw)));
}

IrExpr *run_gml(Lowerer *lw, IrExpr *id, IrExpr *code, bool has_result)
{
    bool is_elsewhere = id && !is_own_id(id);
    // Destroying an instance twice does nothing, and so does `with` on one that is destroyed.
    if (is_elsewhere && !text_starts_with(code->op, "instance_destroy(")) {
        mark_cold(lw, "check_active");
        call_raw(lw, "check_active", EXPRS(id));
    }
    bool is_bracketed = code->effect == EFFECT_CALLS && needs_bracket(lw);
    IrExpr *saved = is_bracketed ? call_raw(lw, "leave_python", NO_EXPRS) : NULL;
    if (code->effect == EFFECT_CALLS)
        code->effect = EFFECT_WRITES;
    IrExpr *result = has_result ? new_temporary(lw) : ir_undefined(lw->arena);
    IrBlock *outer = lw->block;
    if (is_elsewhere) {
        VEC_EACH (i, code->args)
            code->args.items[i] = hold(lw, code->args.items[i]);
        lw->block = &add_stmt(lw, (IrStmt){.kind = IR_WITH, .value = id})->body;
    }
    if (has_result)
        add_assign(lw, result, code);
    else
        add_effect(lw, code);
    lw->block = outer;
    if (is_bracketed)
        call_raw(lw, "return_to_python", EXPRS(saved));
    return result;
}

// An instance that the engine has just found or made is of the object that it was asked about.
static Value found_instance(Lowerer *lw, const ApiName *api, ValueVec args, IrExpr *id)
{
    Type type = type_of_object(game_object_root(lw->program), false);
    bool is_new = text_starts_with(api->name, "instance_create");
    VEC_EACH (i, args) {
        Type given = args.items[i].type;
        if (type_kinds(given) == KIND_CLASS && class_is_game_object(given.cls))
            type = type_of_object(given.cls, is_new && !(given.kinds & KIND_INEXACT));
    }
    IrExpr *is_found = is_new ? ir_bool(lw->arena, true)
                              : ir_binary(lw->arena, id, "!=", gml_text(lw, "noone", EFFECT_NONE));
    if (lw->condition == lw->node)
        return held_value(lw, is_found, TYPE_BOOL);
    if (is_new)
        return held_value(lw, reference_to(lw, id, type).expr, type);
    type.kinds |= KIND_NONE;
    return untag(lw, call_raw(lw, "found_instance", EXPRS(id)), type);
}

static IrExpr *argument_for_gml(Lowerer *lw, const ApiName *api, int index, Value value)
{
    int at = api && index >= api->parameters.count ? api->parameters.count - 1 : index;
    return typed_to_gml(lw, value, api && at >= 0 ? api->parameters.items[at].type : NULL);
}

// What the rest of the program has to allow for, once this call is reached.
static void note_call(Lowerer *lw, const char *name, const Expr *call)
{
    ExprVec args = call->call.args;
    if (is_way_to_collect(name))
        establish(lw, gml_may_collect(lw));
    if (text_equal(name, "game_restart"))
        note_restart(lw);
    if (text_equal(name, "variable_instance_get") || text_equal(name, "variable_instance_set"))
        open_variable(
            lw, args.items[1]->kind == EXPR_STR
                    ? text_copy(lw->arena, args.items[1]->text.bytes, args.items[1]->text.length)
                    : NULL);
    if (text_equal(name, "instance_change") ||
        (text_starts_with(name, "instance_create_") && args.count > 4))
        open_variable(lw, NULL);
}

static Value call_gml(Lowerer *lw, const char *name, const ApiName *api, Expr *call)
{
    ValueVec values = lower_all(lw, call->call.args);
    IrExprVec args = {0};
    Effect effect = api ? engine_effect(name) : EFFECT_CALLS;
    bool may_be_all = !text_equal(name, "instance_deactivate_object");
    VEC_EACH (i, values) {
        effect = values.items[i].type.kinds & KIND_FUNCTION ? EFFECT_CALLS : effect;
        may_be_all |= !(values.items[i].type.kinds & (KIND_OBJECT | KIND_CLASS));
        IrExpr *expr = argument_for_gml(lw, api, i, values.items[i]);
        VEC_PUSH(lw->arena, args, expr);
    }
    if (lw->is_dead)
        return unreachable(lw);
    if (api || is_way_to_collect(name))
        note_call(lw, name, call);
    const char *type = !api ? NULL : engine_gives_int(name) ? "Int" : api->type;
    bool has_result = lw->discarded != call && !text_equal(type, "Undefined");
    IrExpr *id = !api || engine_uses_self(name, args.count) ? subject_id(lw) : NULL;
    IrExpr *code = ir_template(lw->arena, text_format(lw->arena, "%s($*)", name), effect, args);
    IrExpr *result = run_gml(lw, id, code, has_result);
    if (text_starts_with(name, "instance_deactivate_") && may_be_all)
        wake_keeper(lw);
    if (!has_result)
        return none_value(lw);
    return text_equal(type, "Id.Instance") ? found_instance(lw, api, values, result)
                                           : typed_from_gml(lw, result, type);
}

static bool has_plain_arguments(Lowerer *lw, const char *name, const Expr *call)
{
    if (!call->call.keywords.count && !exprs_have_star(call->call.args))
        return true;
    report(lw, "E0305", "`%s` is GML, and takes its arguments by position only", name)->help =
        "write the arguments out, in order and without names";
    return false;
}

static bool has_right_count(Lowerer *lw, const ApiName *api, int count)
{
    int least = api->least_arguments;
    int most = api->most_arguments;
    if (count >= least && (most == API_VARIADIC || count <= most))
        return true;
    const char *wanted = least == most          ? text_format(lw->arena, "%d", least)
                         : most == API_VARIADIC ? text_format(lw->arena, "at least %d", least)
                                                : text_format(lw->arena, "%d to %d", least, most);
    Buffer usage = {.arena = lw->arena};
    VEC_EACH (i, api->parameters)
        buffer_format(&usage, "%s%s", i ? ", " : "", api->parameters.items[i].name);
    report(lw, "E0302", "`%s` takes %s argument%s, not %d", api->name, wanted, most == 1 ? "" : "s",
           count)
        ->help = text_format(lw->arena, "write `%s(%s)`", api->name,
                             api->parameters.count ? buffer_str(&usage).bytes : "");
    return false;
}

Value foreign_call(Lowerer *lw, const char *name, Expr *call)
{
    if (!has_plain_arguments(lw, name, call))
        return unreachable(lw);
    reserve_name(lw, name);
    return call_gml(lw, name, NULL, call);
}

// Inserted text is GML like the project's: what it names is open.
static void note_words(Lowerer *lw, const char *code)
{
    while (*code) {
        size_t length = 0;
        while (isalnum((unsigned char)code[length]) || code[length] == '_')
            length++;
        const char *word = text_copy(lw->arena, code, length);
        open_variable(lw, word);
        if (is_way_to_collect(word))
            establish(lw, gml_may_collect(lw));
        if (text_equal(word, "game_restart"))
            note_restart(lw);
        code += length ? length : 1;
    }
}

static Value insert_gml(Lowerer *lw, Expr *call)
{
    ExprVec args = call->call.args;
    if (args.count != 1 || args.items[0]->kind != EXPR_STR) {
        report(lw, "E0306", "`gml` takes one string literal")->help =
            "the text is inserted when the program is built";
        return unreachable(lw);
    }
    Buffer text = {.arena = lw->arena};
    for (size_t i = 0; i < args.items[0]->text.length; i++) {
        char byte = args.items[0]->text.bytes[i];
        buffer_add_bytes(&text, byte == '$' ? "$$" : &byte, byte == '$' ? 2 : 1);
    }
    bool has_result = lw->discarded != call;
    if (!text.length)
        return none_value(lw);
    note_words(lw, text.bytes);
    IrExpr *code =
        gml_text(lw, has_result ? text_format(lw->arena, "(%s)", text.bytes) : text.bytes,
                 strchr(text.bytes, '(') ? EFFECT_CALLS : EFFECT_WRITES);
    IrExpr *result = run_gml(lw, subject_id(lw), code, has_result);
    return has_result ? value_from_gml(lw, result) : none_value(lw);
}

// A method may run outside its event, so this is `super().method()`.
static bool call_inherited(Lowerer *lw, Value *result)
{
    const Function *method = enclosing_method(lw);
    if (!method || !event_named(method->def->name, &(Event){0}))
        return false;
    IrExpr *id = subject_id(lw);
    if (id)
        *result = access_value(
            lw, lower_name(lw, method->def->params.items[0].name),
            (Access){.kind = ACCESS_CALL, .name = method->def->name, .after = method->owner});
    return id != NULL;
}

Value engine_call(Lowerer *lw, const Symbol *symbol, Expr *call)
{
    const char *name = symbol->name;
    const HostName *host = symbol->host;
    Value result;
    if (!has_plain_arguments(lw, name, call))
        return unreachable(lw);
    if (symbol_is(symbol, "gm", "gml"))
        return insert_gml(lw, call);
    if (symbol_is(symbol, "gm", "export"))
        return engine_load(lw, symbol);
    if (host && host->kind == HOST_CONSTRUCTOR)
        return call_gml(lw, text_format(lw->arena, "new %s", name), NULL, call);
    if (host && (host->kind == HOST_FUNCTION || host->kind == HOST_MACRO))
        return call_gml(lw, name, NULL, call);
    if (host && host->kind == HOST_GLOBALVAR) {
        Value callee = engine_load(lw, symbol);
        return call_value(lw, callee, lower_arguments(lw, call->call.args, call->call.keywords));
    }
    if (!symbol->api || symbol->api->kind != API_FUNCTION) {
        report(lw, "E0307", "`%s` is not a function", name);
        return unreachable(lw);
    }
    if (!has_right_count(lw, symbol->api, call->call.args.count))
        return unreachable(lw);
    if (text_equal(name, "event_inherited") && call_inherited(lw, &result))
        return result;
    return call_gml(lw, name, symbol->api, call);
}
