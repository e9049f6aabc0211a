// raise, try and with.
#include "analysis/scopes.h"
#include "lowering/constructs.h"

// In a program that catches nothing an exception only ends the game, so it needs no object.
static bool try_failing_at_once(Lowerer *lw, const Class *cls, Arguments args)
{
    if (args.is_packed || args.keywords.count || args.values.count > 1 ||
        !class_inherits(cls, core_class(lw->program, "Exception")) ||
        holds(lw, &lw->lowering->catches))
        return false;
    Value message = str_value(lw, "");
    if (args.values.count)
        message =
            text_of_value(lw, args.values.items[0], text_equal(cls->name, "KeyError") ? 'r' : 's');
    call_raw(lw, "fail", EXPRS(ir_text(lw->arena, cls->name), message.expr));
    return true;
}

static Value raise_class(Lowerer *lw, Class *cls, Arguments args)
{
    if (!lw->is_dead && !try_failing_at_once(lw, cls, args))
        call_raw(lw, "raise_value", EXPRS(to_any(lw, construct(lw, cls, args)).expr));
    return unreachable(lw);
}

Value raise_builtin(Lowerer *lw, const char *class_name, Arguments args)
{
    return lw->is_dead ? unreachable(lw)
                       : raise_class(lw, core_class(lw->program, class_name), args);
}

Value raise_certainly(Lowerer *lw, const char *class_name, const char *message)
{
    report(lw, "W0401", "this always raises %s: %s", class_name, message);
    return raise_builtin(lw, class_name, ARGUMENTS(str_value(lw, message)));
}

Value reject_none(Lowerer *lw, Value value, const char *message)
{
    if (!(value.type.kinds & KIND_NONE))
        return value;
    if (!lw->is_typed) {
        Branch branch = branch_begin(lw, test_none(lw, value));
        raise_builtin(lw, "TypeError", ARGUMENTS(str_value(lw, message)));
        branch_end(lw, &branch);
    }
    return without_none(lw, value);
}

static void lower_bare_raise(Lowerer *lw)
{
    const Control *control = lw->control;
    while (control && control->kind == CONTROL_LOOP)
        control = control->outer;
    if (control && control->kind == CONTROL_HANDLER)
        call_raw(lw, "reraise", EXPRS(control->error));
    else
        call_raw(lw, "raise_current", NO_EXPRS);
}

void lower_raise(Lowerer *lw, Stmt *stmt)
{
    Expr *exception = stmt->raise.exception;
    if (!exception) {
        lower_bare_raise(lw);
        unreachable(lw);
        return;
    }
    bool is_call = exception->kind == EXPR_CALL;
    const Symbol *named =
        symbol_of_expr(lw->program, lw->scope, is_call ? exception->call.callee : exception);
    if (!stmt->raise.cause && named && named->meaning == MEANING_CLASS &&
        class_inherits(named->cls, core_class(lw->program, "BaseException"))) {
        raise_class(lw, named->cls,
                    is_call ? lower_arguments(lw, exception->call.args, exception->call.keywords)
                            : NO_ARGUMENTS);
        return;
    }
    IrExpr *value = to_any(lw, lower_expr(lw, exception)).expr;
    if (stmt->raise.cause)
        call_raw(lw, "raise_from",
                 EXPRS(value, to_any(lw, lower_expr(lw, stmt->raise.cause)).expr));
    else
        call_raw(lw, "raise_value", EXPRS(value));
    unreachable(lw);
}

static IrStmt *begin_try(Lowerer *lw)
{
    if (!lw->is_dead)
        establish(lw, &lw->lowering->catches);
    IrStmt *attempt = add_stmt(lw, (IrStmt){.kind = IR_TRY, .target = new_temporary(lw)});
    lw->block = &attempt->body;
    return attempt;
}

void leave_handler(Lowerer *lw, const Control *handler)
{
    if (handler->error_symbol)
        symbol_delete(lw, handler->error_symbol, false);
    call_raw(lw, "set_handled", EXPRS(handler->handled_before));
}

static Value caught_value(Lowerer *lw, const ExceptHandler *handler, IrExpr *error)
{
    const Symbol *named =
        lw->is_typed ? symbol_of_expr(lw->program, lw->scope, handler->type) : NULL;
    if (!named || named->meaning != MEANING_CLASS)
        return (Value){error, TYPE_ANY};
    Type type = type_of_instance(lw->program, named->cls, NULL);
    type.kinds |= KIND_INEXACT;
    return (Value){error, type};
}

static void lower_handlers(Lowerer *lw, const Stmt *stmt, int index, Control control)
{
    if (index == stmt->attempt.handlers.count) {
        call_raw(lw, "reraise", EXPRS(control.error));
        unreachable(lw);
        return;
    }
    const ExceptHandler *handler = &stmt->attempt.handlers.items[index];
    Value error = {control.error, TYPE_ANY};
    Branch branch =
        branch_begin(lw, handler->type ? test_instance_of(lw, error, handler->type, true)
                                       : ir_bool(lw->arena, true));
    control.error_symbol = handler->name ? scope_find(lw->scope, handler->name) : NULL;
    if (handler->name)
        name_store(lw, handler->name, caught_value(lw, handler, control.error));
    lw->control = &control;
    lower_body(lw, handler->body);
    lw->control = control.outer;
    leave_handler(lw, &control);
    branch_else(lw, &branch);
    lower_handlers(lw, stmt, index + 1, control);
    branch_end(lw, &branch);
}

static void forget_body(Lowerer *lw, StmtVec body)
{
    VEC_EACH (i, body)
        flow_forget(lw, body.items[i]);
}

//     { try { body } catch (error) { handlers; leave; }  else-body }
static void lower_try_except(Lowerer *lw, Stmt *stmt)
{
    Control control = {.kind = CONTROL_HANDLER, .outer = lw->control};
    control.handled_before = call_raw(lw, "get_handled", NO_EXPRS);
    Region whole = region_begin(lw, IR_BLOCK);
    IrStmt *attempt = begin_try(lw);
    lower_body(lw, stmt->attempt.body);
    lw->block = &whole.stmt->body;
    lower_body(lw, stmt->attempt.orelse);
    Outcome finished = flow_rewind(lw, whole.mark);

    lw->is_dead = whole.was_dead;
    lw->block = &attempt->otherwise;
    forget_body(lw, stmt->attempt.body);
    control.error = attempt->target;
    call_raw(lw, "set_handled", EXPRS(control.error));
    lower_handlers(lw, stmt, 0, control);
    if (stmt->attempt.orelse.count)
        add_stmt(lw, (IrStmt){.kind = IR_LEAVE, .construct = whole.stmt});
    Outcome handled = flow_rewind(lw, whole.mark);
    region_end(lw, &whole);
    flow_merge(lw, finished, handled);
}

// Code that has to run however a body ends. `reason` records the way:
//
//     { try { body } catch (error) { reason = 1; } }   a jump sets the reason and leaves the block
//     clean-up
//     if (reason == 1) raise again; if (reason == 2) break; ...
typedef struct {
    Control control;
    Region region;
    IrStmt *attempt;
    bool can_finish;
} Guard;

static void begin_guard(Lowerer *lw, Guard *guard, Stmt *stmt)
{
    flow_forget(lw, stmt);
    Control *control = &guard->control;
    *control = (Control){.kind = CONTROL_FINALLY, .outer = lw->control};
    control->handled_before = call_raw(lw, "get_handled", NO_EXPRS);
    control->reason = new_temporary(lw);
    control->returned = new_temporary(lw);
    add_assign(lw, control->reason, ir_number(lw->arena, REASON_FINISHED));
    guard->region = region_begin(lw, IR_BLOCK);
    control->exit = guard->region.stmt;
    guard->attempt = begin_try(lw);
    control->error = guard->attempt->target;
    lw->control = control;
}

static void end_guard(Lowerer *lw, Guard *guard)
{
    lw->control = guard->control.outer;
    guard->can_finish = !lw->is_dead;
    lw->is_dead = guard->region.was_dead;
    lw->block = &guard->attempt->otherwise;
    add_assign(lw, guard->control.reason, ir_number(lw->arena, REASON_RAISED));
    call_raw(lw, "set_handled", EXPRS(guard->control.error));
    region_end(lw, &guard->region);
}

static Branch begin_if_reason(Lowerer *lw, const Guard *guard, int reason)
{
    IrExpr *wanted = ir_number(lw->arena, reason);
    return branch_begin(lw, ir_binary(lw->arena, guard->control.reason, "==", wanted));
}

static void resume_jumps(Lowerer *lw, const Guard *guard)
{
    for (JumpKind kind = 0; kind < JUMP_KIND_COUNT; kind++) {
        if (!guard->control.was_taken[kind])
            continue;
        Branch branch = begin_if_reason(lw, guard, FIRST_JUMP_REASON + (int)kind);
        lower_jump(lw, kind, kind == JUMP_RETURN ? guard->control.returned : NULL);
        branch_end(lw, &branch);
    }
}

void lower_try(Lowerer *lw, Stmt *stmt)
{
    if (!stmt->attempt.finalbody.count) {
        lower_try_except(lw, stmt);
        return;
    }
    Guard guard;
    begin_guard(lw, &guard, stmt);
    if (stmt->attempt.handlers.count)
        lower_try_except(lw, stmt);
    else
        lower_body(lw, stmt->attempt.body);
    end_guard(lw, &guard);

    // A jump out of the clean-up drops the exception, if there is one.
    Control cleaning = {.kind = CONTROL_CLEAN_UP, .outer = lw->control};
    cleaning.handled_before = guard.control.handled_before;
    lw->control = &cleaning;
    lower_body(lw, stmt->attempt.finalbody);
    lw->control = cleaning.outer;
    Branch branch = begin_if_reason(lw, &guard, REASON_RAISED);
    call_raw(lw, "reraise", EXPRS(guard.control.error));
    unreachable(lw);
    branch_end(lw, &branch);
    resume_jumps(lw, &guard);
    lw->is_dead |= !guard.can_finish;
}

static void lower_with_items(Lowerer *lw, Stmt *stmt, int index)
{
    if (index == stmt->with.items.count) {
        lower_body(lw, stmt->with.body);
        return;
    }
    const WithItem *item = &stmt->with.items.items[index];
    Value manager = lower_expr(lw, item->context);
    bool is_known = type_kinds(manager.type) == KIND_OBJECT &&
                    shared_member(lw, manager.type, "__enter__") &&
                    shared_member(lw, manager.type, "__exit__");
    Value tagged = to_any(lw, manager);
    Value entered = is_known ? call_method(lw, manager, "__enter__", NO_ARGUMENTS)
                             : call_runtime(lw, "enter_context", VALUES(tagged));
    Guard guard;
    begin_guard(lw, &guard, stmt);
    if (item->target)
        assign_target(lw, item->target, entered);
    lower_with_items(lw, stmt, index + 1);
    end_guard(lw, &guard);

    Branch raised = begin_if_reason(lw, &guard, REASON_RAISED);
    IrExpr *is_swallowed = call_raw(lw, "exit_context", EXPRS(tagged.expr, guard.control.error));
    Branch passes = branch_begin(lw, ir_not(lw->arena, is_swallowed));
    call_raw(lw, "reraise", EXPRS(guard.control.error));
    unreachable(lw);
    branch_end(lw, &passes);
    leave_handler(lw, &guard.control);
    branch_else(lw, &raised);
    call_raw(lw, "exit_context", EXPRS(tagged.expr, ir_undefined(lw->arena)));
    resume_jumps(lw, &guard);
    branch_end(lw, &raised);
}

void lower_with(Lowerer *lw, Stmt *stmt)
{
    lower_with_items(lw, stmt, 0);
}
