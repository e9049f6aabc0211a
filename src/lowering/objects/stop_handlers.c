// Where nothing else in it can raise StopIteration, a `try` that only notices the end of a
// generator is a test, and makes no exception:
//
//     try: next(script)                    if (is_ptr(advance(script))) {
//     except StopIteration: finish()           finish();
//                                          }
#include "analysis/scopes.h"
#include "lowering/constructs.h"

Fact *stop_is_raised(Lowerer *lw)
{
    return named_fact(lw, "raised", "StopIteration");
}

static bool names_builtin(Lowerer *lw, const Expr *expr, const char *name)
{
    return expr && expr_is_name(expr, name) &&
           symbol_is(symbol_lookup(lw->program, lw->scope, name), "builtins", name);
}

// The argument of `next(...)` or `target = next(...)`, or NULL.
static Expr *stepped_by(Lowerer *lw, const Stmt *stmt)
{
    const Expr *call = stmt->kind == STMT_EXPR     ? stmt->value
                       : stmt->kind == STMT_ASSIGN ? stmt->assign.value
                                                   : NULL;
    bool is_step = call && call->kind == EXPR_CALL && call_has_plain_arguments(call, 1) &&
                   names_builtin(lw, call->call.callee, "next");
    return is_step ? call->call.args.items[0] : NULL;
}

// Nothing may ask for the exception, which a bare `raise` in an inner handler would.
static bool ignores_the_stop(Lowerer *lw, const Stmt *stmt)
{
    for (const Control *control = lw->control; control; control = control->outer) {
        if (control->kind == CONTROL_HANDLER)
            return false;
    }
    const ExceptHandler *handler = stmt->attempt.handlers.items;
    return lw->scope->module->kind == MODULE_USER && stmt->attempt.handlers.count == 1 &&
           !handler->name && names_builtin(lw, handler->type, "StopIteration") &&
           !holds(lw, feature_is_needed(lw, "handled exception"));
}

static void lower_step(Lowerer *lw, const Stmt *stmt, IrStmt *exit)
{
    Span span = lw->span;
    const void *node = lw->node;
    lw->span = stmt->span;
    lw->node = stmt;
    Value iterator = lower_expr(lw, stepped_by(lw, stmt));
    Value item;
    // Any other way raises StopIteration, and the statement is then lowered again as a `try`.
    if (is_exact_builtin(lw, iterator.type, "generator"))
        item = advance_stepper(lw, iterator, exit);
    else
        item = call_function(lw, core_function(lw->program, "next"), NULL, ARGUMENTS(iterator));
    for (int i = 0; stmt->kind == STMT_ASSIGN && i < stmt->assign.targets.count; i++)
        assign_target(lw, stmt->assign.targets.items[i], item);
    lw->span = span;
    lw->node = node;
}

static bool program_may_raise_stop(Lowerer *lw)
{
    return holds(lw, stop_is_raised(lw)) || holds(lw, &lw->lowering->has_dynamic_classes) ||
           class_has_tagged_instances(lw->program, core_class(lw->program, "StopIteration"));
}

// Whether it is no more than `next(script)` or `item = next(script)`, on a generator.
static bool only_steps_generator(Lowerer *lw, StmtVec body)
{
    const Stmt *step = body.items[0];
    Expr *name = body.count == 1 ? stepped_by(lw, step) : NULL;
    for (int i = 0; name && step->kind == STMT_ASSIGN && i < step->assign.targets.count; i++) {
        if (step->assign.targets.items[i]->kind != EXPR_NAME)
            return false;
    }
    return name && name->kind == EXPR_NAME &&
           is_exact_builtin(lw, lower_expr(lw, name).type, "generator");
}

bool lower_stop_handler(Lowerer *lw, Stmt *stmt)
{
    if (!ignores_the_stop(lw, stmt) ||
        (program_may_raise_stop(lw) && !only_steps_generator(lw, stmt->attempt.body)))
        return false;
    Region whole = region_begin(lw, IR_BLOCK);
    IrStmt *attempt = add_stmt(lw, (IrStmt){.kind = IR_BLOCK});
    lw->block = &attempt->body;
    VEC_EACH (i, stmt->attempt.body) {
        if (!lw->is_dead && stepped_by(lw, stmt->attempt.body.items[i]))
            lower_step(lw, stmt->attempt.body.items[i], attempt);
        else
            lower_stmt(lw, stmt->attempt.body.items[i]);
    }
    lower_body(lw, stmt->attempt.orelse);
    add_stmt(lw, (IrStmt){.kind = IR_LEAVE, .construct = whole.stmt});
    Outcome finished = flow_rewind(lw, whole.mark);

    lw->is_dead = whole.was_dead;
    lw->block = &whole.stmt->body;
    VEC_EACH (i, stmt->attempt.body)
        flow_forget(lw, stmt->attempt.body.items[i]);
    lower_body(lw, stmt->attempt.handlers.items[0].body);
    Outcome handled = flow_rewind(lw, whole.mark);
    region_end(lw, &whole);
    flow_merge(lw, finished, handled);
    return true;
}
