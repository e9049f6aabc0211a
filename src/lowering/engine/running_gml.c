// Handing control to GML, which `gml(...)` does too. It runs as the method's instance, no exception
// may cross it, and nothing may be collected beneath it.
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
        (instance->role != ROLE_ENTRY && !is_event_code(instance)) || serves_python(instance))
        return true;
    HandlerFinder finder = {{walk_ignore_expr, find_handler}, false};
    walk_body(&finder.walker, instance->function->def->body);
    return finder.is_found;
}

void note_gml_name(Lowerer *lw, const char *name)
{
    if (is_way_to_collect(name))
        establish(lw, gml_may_collect(lw));
    if (text_equal(name, "game_restart"))
        note_restart(lw);
    if (text_starts_with(name, "instance_deactivate_"))
        establish(lw, named_fact(lw, "engine", "deactivates"));
    if (text_equal(name, "instance_copy"))
        establish(lw, named_fact(lw, "engine", "copies instances"));
    if (text_equal(name, "instance_change"))
        establish(lw, named_fact(lw, "engine", "changes objects"));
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
        for (int i = 0; i < code->count; i++)
            code->args[i] = hold(lw, code->args[i]);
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

// Inserted text is GML like the project's: what it names is open.
static void note_words(Lowerer *lw, const char *code)
{
    while (*code) {
        size_t length = 0;
        while (isalnum((unsigned char)code[length]) || code[length] == '_')
            length++;
        const char *word = text_copy(lw->arena, code, length);
        open_variable(lw, word);
        note_gml_name(lw, word);
        code += length ? length : 1;
    }
}

Value insert_gml(Lowerer *lw, Expr *call)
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
