// try and with.
#include "analysis/scopes.h"
#include "frontend/walk.h"
#include "lowering/constructs.h"

// Few programs ever ask which exception is being handled, so the others do not keep track.
static IrExpr *save_handled(Lowerer *lw)
{
    bool is_tracked = holds(lw, feature_is_needed(lw, "handled exception"));
    return is_tracked ? call_raw(lw, "get_handled", NO_EXPRS) : NULL;
}

static void set_handled(Lowerer *lw, const Control *control, IrExpr *error)
{
    if (control->handled_before)
        call_raw(lw, "set_handled", EXPRS(error));
}

static IrStmt *begin_try(Lowerer *lw)
{
    if (!lw->is_dead)
        establish(lw, &lw->lowering->catches);
    IrStmt *attempt = add_stmt(lw, (IrStmt){.kind = IR_TRY, .target = new_temporary(lw)});
    lw->block = &attempt->body;
    return attempt;
}

Catch catch_begin(Lowerer *lw)
{
    Catch catch = {.region = region_begin(lw, IR_BLOCK)};
    catch.attempt = begin_try(lw);
    return catch;
}

void catch_only(Lowerer *lw, const Catch *catch, Class *cls)
{
    lw->block = &catch->attempt->otherwise;
    lw->is_dead = catch->region.was_dead;
    Value error = {catch->attempt->target, TYPE_ANY};
    Branch branch = branch_begin(lw, ir_not(lw->arena, test_instance(lw, error, cls)));
    call_raw(lw, "reraise", EXPRS(error.expr));
    branch_end(lw, &branch);
}

void catch_end(Lowerer *lw, const Catch *catch)
{
    region_end(lw, &catch->region);
}

void leave_handler(Lowerer *lw, const Control *handler)
{
    if (handler->error_symbol)
        symbol_delete(lw, handler->error_symbol, false);
    set_handled(lw, handler, handler->handled_before);
}

// `cls` may be NULL. Only the runtime may take an instance of a dynamic subclass for its base.
static Value caught_value(Lowerer *lw, Class *cls, IrExpr *error)
{
    cls = cls ? cls : core_class(lw->program, "BaseException");
    if (cls->is_primitive && !lw->is_typed && holds(lw, &lw->lowering->has_dynamic_classes))
        return (Value){error, TYPE_ANY};
    return (Value){error, {.kinds = KIND_OBJECT | KIND_INEXACT, .cls = cls}};
}

static Class *handled_class(Lowerer *lw, const ExceptHandler *handler)
{
    const Symbol *named = symbol_of_expr(lw->program, lw->scope, handler->type);
    bool is_class = named && named->meaning == MEANING_CLASS && class_is_exception(named->cls);
    return is_class ? named->cls : NULL;
}

// Looks for a use of the name outside the handlers that bind it.
typedef struct {
    Walker walker;
    const char *name;
    bool is_found;
} StrayUseFinder;

static void find_stray_expr(Walker *walker, Expr *expr)
{
    StrayUseFinder *finder = (StrayUseFinder *)walker;
    finder->is_found |= expr_is_name(expr, finder->name);
    walk_expr_children(walker, expr);
}

static void find_stray_stmt(Walker *walker, Stmt *stmt)
{
    if (stmt->kind != STMT_TRY) {
        walk_stmt_children(walker, stmt);
        return;
    }
    walk_body(walker, stmt->attempt.body);
    walk_body(walker, stmt->attempt.orelse);
    walk_body(walker, stmt->attempt.finalbody);
    VEC_EACH (i, stmt->attempt.handlers) {
        const ExceptHandler *handler = &stmt->attempt.handlers.items[i];
        if (!text_equal(handler->name, ((StrayUseFinder *)walker)->name))
            walk_body(walker, handler->body);
    }
}

static bool is_used_outside_handlers(Lowerer *lw, const Symbol *symbol)
{
    const Scope *scope = symbol->scope;
    if (scope->module->kind != MODULE_USER)
        return false;
    if (symbol->is_captured || scope->kind == SCOPE_CLASS)
        return true;
    Fact *is_searched = named_fact(lw, "searched for stray uses", key_of(lw, symbol));
    Fact *is_used = named_fact(lw, "has stray uses", key_of(lw, symbol));
    if (!is_searched->holds) {
        establish(lw, is_searched);
        StrayUseFinder finder = {{find_stray_expr, find_stray_stmt}, symbol->name, false};
        walk_body(&finder.walker,
                  scope->kind == SCOPE_MODULE ? scope->module->body : scope->function->def->body);
        if (finder.is_found)
            establish(lw, is_used);
    }
    return is_used->holds;
}

// An exception that leaves the handler unbinds its name too. That takes a `try` of its own, so it
// is done only where the program could tell.
static void lower_handler_body(Lowerer *lw, StmtVec body, Symbol *error_symbol)
{
    if (lw->is_dead || !error_symbol || !is_used_outside_handlers(lw, error_symbol)) {
        lower_body(lw, body);
        return;
    }
    IrBlock *outer = lw->block;
    int mark = lw->trail.count;
    IrStmt *attempt = begin_try(lw);
    lower_body(lw, body);
    Outcome finished = flow_rewind(lw, mark);
    lw->is_dead = false;
    lw->block = &attempt->otherwise;
    symbol_delete(lw, error_symbol, false);
    call_raw(lw, "reraise", EXPRS(attempt->target));
    unreachable(lw);
    Outcome failed = flow_rewind(lw, mark);
    lw->block = outer;
    flow_merge(lw, finished, failed);
}

Fact *class_is_caught(Lowerer *lw, const char *name)
{
    return feature_is_needed(lw, name ? text_format(lw->arena, "except %s", name) : "except");
}

// A clause whose classes are not known counts as one for BaseException.
static void note_caught_classes(Lowerer *lw, const Expr *classes)
{
    if (lw->is_dead || lw->scope->module->kind != MODULE_USER)
        return;
    if (classes && classes->kind == EXPR_TUPLE) {
        VEC_EACH (i, classes->items)
            note_caught_classes(lw, classes->items.items[i]);
        return;
    }
    const Symbol *named = classes ? symbol_of_expr(lw->program, lw->scope, classes) : NULL;
    bool is_known = named && named->meaning == MEANING_CLASS;
    establish(lw, class_is_caught(lw, is_known ? named->cls->name : "BaseException"));
    establish(lw, class_is_caught(lw, NULL));
}

static void lower_handlers(Lowerer *lw, const Stmt *stmt, int index, Control control)
{
    if (index == stmt->attempt.handlers.count) {
        call_raw(lw, "reraise", EXPRS(control.error));
        unreachable(lw);
        return;
    }
    const ExceptHandler *handler = &stmt->attempt.handlers.items[index];
    note_caught_classes(lw, handler->type);
    Value error = {control.error, TYPE_ANY};
    Branch branch =
        branch_begin(lw, handler->type ? test_instance_of(lw, error, handler->type, true)
                                       : ir_bool(lw->arena, true));
    control.error_symbol = handler->name ? scope_find(lw->scope, handler->name) : NULL;
    if (handler->name)
        name_store(lw, handler->name, caught_value(lw, handled_class(lw, handler), control.error));
    lw->control = &control;
    lower_handler_body(lw, handler->body, control.error_symbol);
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
    if (lower_stop_handler(lw, stmt))
        return;
    Control control = {.kind = CONTROL_HANDLER, .outer = lw->control};
    control.handled_before = save_handled(lw);
    Region whole = region_begin(lw, IR_BLOCK);
    IrStmt *attempt = begin_try(lw);
    VEC_EACH (i, stmt->attempt.body) {
        bool was_dead = lw->is_dead;
        lower_stmt(lw, stmt->attempt.body.items[i]);
        if (lw->is_dead && !was_dead)
            refuse_if_vital_import(lw, stmt, stmt->attempt.body.items[i]);
    }
    lw->block = &whole.stmt->body;
    lower_body(lw, stmt->attempt.orelse);
    Outcome finished = flow_rewind(lw, whole.mark);

    lw->is_dead = whole.was_dead;
    lw->block = &attempt->otherwise;
    forget_body(lw, stmt->attempt.body);
    control.error = attempt->target;
    set_handled(lw, &control, control.error);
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
    control->handled_before = save_handled(lw);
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
    set_handled(lw, &guard->control, guard->control.error);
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

// The method that every class of the manager has for it, or NULL.
static const Function *known_method(Lowerer *lw, Value manager, const char *name)
{
    const Member *member =
        type_kinds(manager.type) == KIND_OBJECT ? shared_member(lw, manager.type, name) : NULL;
    bool is_plain =
        member && member->kind == MEMBER_METHOD && member->function->method_kind == METHOD_PLAIN;
    return is_plain ? member->function : NULL;
}

static bool reads_argument(Lowerer *lw, const Function *function, int index)
{
    const FunctionDef *def = function->def;
    if (is_builtin_function(function))
        return true;
    for (int i = 0; i < def->params.count; i++) {
        if (i == index || def->params.items[i].kind == PARAM_VAR_POSITIONAL)
            return holds(lw, &scope_find(function->scope, def->params.items[i].name)->is_read);
    }
    return false;
}

// Whether the manager swallows the error. A known `__exit__` gets only what it looks at.
static IrExpr *exit_with_error(Lowerer *lw, Value manager, const Function *method, IrExpr *thrown)
{
    if (!method)
        return call_raw(lw, "exit_failed_context", EXPRS(to_any(lw, manager).expr, thrown));
    Value error = caught_value(lw, NULL, thrown);
    Value kind = reads_argument(lw, method, 1) ? type_of_value(lw, error) : none_value(lw);
    Value traceback = reads_argument(lw, method, 3)
                          ? untag(lw, call_raw(lw, "traceback_of", EXPRS(thrown)), TYPE_ANY)
                          : none_value(lw);
    return test_truth(lw, call_method(lw, manager, "__exit__", ARGUMENTS(kind, error, traceback)));
}

static void lower_with_items(Lowerer *lw, Stmt *stmt, int index)
{
    if (index == stmt->with.items.count) {
        lower_body(lw, stmt->with.body);
        return;
    }
    const WithItem *item = &stmt->with.items.items[index];
    Value manager = lower_expr(lw, item->context);
    const Function *exit_method =
        known_method(lw, manager, "__enter__") ? known_method(lw, manager, "__exit__") : NULL;
    Value entered = exit_method ? call_method(lw, manager, "__enter__", NO_ARGUMENTS)
                                : call_runtime(lw, "enter_context", VALUES(manager));
    Guard guard;
    begin_guard(lw, &guard, stmt);
    if (item->target)
        assign_target(lw, item->target, entered);
    lower_with_items(lw, stmt, index + 1);
    end_guard(lw, &guard);

    Branch raised = begin_if_reason(lw, &guard, REASON_RAISED);
    IrExpr *is_swallowed = exit_with_error(lw, manager, exit_method, guard.control.error);
    Branch passes = branch_begin(lw, ir_not(lw->arena, is_swallowed));
    call_raw(lw, "reraise", EXPRS(guard.control.error));
    unreachable(lw);
    branch_end(lw, &passes);
    leave_handler(lw, &guard.control);
    branch_else(lw, &raised);
    Value none = none_value(lw);
    if (exit_method)
        call_method(lw, manager, "__exit__", ARGUMENTS(none, none, none));
    else
        call_runtime(lw, "exit_context", VALUES(manager));
    resume_jumps(lw, &guard);
    branch_end(lw, &raised);
}

void lower_with(Lowerer *lw, Stmt *stmt)
{
    note_caught_classes(lw, NULL);
    lower_with_items(lw, stmt, 0);
}
