// for, while, and the loops of comprehensions.
#include "lowering/operations/cursor_kinds.h"

static void end_cursor_loop(Lowerer *lw, const Region *loop, Cursor *cursor)
{
    lw->is_dead = loop->was_dead;
    lw->block = &loop->stmt->otherwise;
    cursor_step(lw, cursor);
    region_end(lw, loop);
    end_runs(lw, cursor);
}

// With an `else`, the loop stands in a block that `break` leaves.
typedef struct {
    Control control;
    Region exit;
    Region loop;
    StmtVec orelse;
} UserLoop;

static void begin_user_loop(Lowerer *lw, UserLoop *loop, Stmt *stmt, StmtVec orelse, Cursor *cursor)
{
    flow_forget(lw, stmt);
    loop->orelse = orelse;
    if (orelse.count)
        loop->exit = region_begin(lw, IR_BLOCK);
    IrStmt *runs = cursor ? begin_runs(lw, cursor) : NULL;
    loop->loop = region_begin(lw, IR_LOOP);
    loop->control = (Control){.kind = CONTROL_LOOP, .outer = lw->control, .loop = loop->loop.stmt};
    loop->control.exit = orelse.count ? loop->exit.stmt : runs ? runs : loop->loop.stmt;
    lw->control = &loop->control;
}

static void end_user_loop(Lowerer *lw, UserLoop *loop, bool can_finish)
{
    lw->control = loop->control.outer;
    lw->is_dead |= !can_finish;
    lower_body(lw, loop->orelse);
    bool is_dead = lw->is_dead && !loop->control.was_taken[JUMP_BREAK];
    if (loop->orelse.count)
        region_end(lw, &loop->exit);
    lw->is_dead = is_dead;
}

static void run_body(Lowerer *lw, Value item, void *context)
{
    const Stmt *stmt = context;
    assign_target(lw, stmt->loop.target, item);
    lower_body(lw, stmt->loop.body);
}

static void feed(Lowerer *lw, Cursor *cursor, ItemSink sink)
{
    Value item = cursor_value(lw, cursor);
    if (!lw->is_dead)
        sink.handle(lw, item, sink.context);
}

static FilledContainer make_list_for(Lowerer *lw, const Cursor *cursor, bool keeps_all)
{
    return make_list_to_fill(lw, keeps_all ? cursor_count(cursor) : (TurnCount){0});
}

void lower_for(Lowerer *lw, Stmt *stmt)
{
    ItemSink sink = {run_body, stmt};
    Expr *source = peel_stages(lw, stmt->loop.iter, &sink);
    Cursor *cursor = cursor_open(lw, source, stmt);
    Filling *filling = lw->filling && lw->filling->loop == stmt ? lw->filling : NULL;
    if (filling)
        filling->list = make_list_for(lw, cursor, source == stmt->loop.iter);
    UserLoop loop;
    begin_user_loop(lw, &loop, stmt, stmt->loop.orelse, cursor);
    cursor_fetch(lw, cursor, loop.loop.stmt);
    if (source == stmt->loop.iter) {
        cursor_assign(lw, cursor, stmt->loop.target);
        lower_body(lw, stmt->loop.body);
    } else {
        feed(lw, cursor, sink);
    }
    end_cursor_loop(lw, &loop.loop, cursor);
    end_user_loop(lw, &loop, true);
    if (filling)
        assign_target(lw, filling->name, filling->list.value);
}

void repeat_call(Lowerer *lw, IrExpr *count, const char *name, IrExprVec args)
{
    Cursor cursor = {.kind = CURSOR_RANGE, .step = ir_number(lw->arena, 1), .limit = count};
    cursor.position = new_counter(lw, ir_number(lw->arena, 0));
    Region loop = region_begin(lw, IR_LOOP);
    cursor_fetch(lw, &cursor, loop.stmt);
    call_raw(lw, name, args);
    end_cursor_loop(lw, &loop, &cursor);
}

void lower_while(Lowerer *lw, Stmt *stmt)
{
    UserLoop loop;
    begin_user_loop(lw, &loop, stmt, stmt->branch.orelse, NULL);
    IrExpr *condition = lower_condition(lw, stmt->branch.test);
    bool can_finish = !lw->is_dead && !ir_is_bool(condition, true);
    add_leave_if(lw, ir_not(lw->arena, condition), loop.loop.stmt);
    flow_assume(lw, stmt->branch.test, true);
    lower_body(lw, stmt->branch.body);
    region_end(lw, &loop.loop);
    end_user_loop(lw, &loop, can_finish);
}

typedef struct {
    Expr *expr;
    ItemHandler handle;
    void *context;
    FilledContainer *list; // to be made, or NULL
    LoopStart start;
    void *start_context;
} Comprehension;

static void lower_clauses(Lowerer *lw, const Comprehension *comprehension, int index);

static void lower_filters(Lowerer *lw, const Comprehension *comprehension, int index, int filter)
{
    ExprVec filters = comprehension->expr->comprehension.clauses.items[index].ifs;
    if (filter == filters.count) {
        lower_clauses(lw, comprehension, index + 1);
        return;
    }
    Branch branch = branch_on(lw, filters.items[filter]);
    lower_filters(lw, comprehension, index, filter + 1);
    branch_end(lw, &branch);
}

typedef struct {
    const Comprehension *comprehension;
    int index;
} ClauseAt;

static void run_clause(Lowerer *lw, Value item, void *context)
{
    const ClauseAt *at = context;
    assign_target(lw, at->comprehension->expr->comprehension.clauses.items[at->index].target, item);
    lower_filters(lw, at->comprehension, at->index, 0);
}

static void lower_clauses(Lowerer *lw, const Comprehension *comprehension, int index)
{
    Expr *expr = comprehension->expr;
    if (index == expr->comprehension.clauses.count) {
        comprehension->handle(lw, none_value(lw), comprehension->context);
        return;
    }
    const ForClause *clause = &expr->comprehension.clauses.items[index];
    ItemSink sink = {run_clause, &(ClauseAt){comprehension, index}};
    Expr *source = peel_stages(lw, clause->iter, &sink);
    Cursor *cursor = cursor_open(lw, source, NULL);
    if (index == 0 && comprehension->list) {
        bool keeps_all =
            expr->comprehension.clauses.count == 1 && !clause->ifs.count && source == clause->iter;
        *comprehension->list = make_list_for(lw, cursor, keeps_all);
    }
    if (index == 0 && comprehension->start)
        comprehension->start(lw, comprehension->start_context);
    if (index == 0) {
        lw->scope = expr->comprehension.scope;
        create_cells(lw, lw->scope);
    }
    flow_forget(lw, &(Stmt){.kind = STMT_EXPR, .value = expr});
    begin_runs(lw, cursor);
    Region loop = region_begin(lw, IR_LOOP);
    cursor_fetch(lw, cursor, loop.stmt);
    if (source == clause->iter) {
        cursor_assign(lw, cursor, clause->target);
        lower_filters(lw, comprehension, index, 0);
    } else {
        feed(lw, cursor, sink);
    }
    end_cursor_loop(lw, &loop, cursor);
}

static void lower_all_clauses(Lowerer *lw, const Comprehension *comprehension)
{
    Scope *outer = lw->scope;
    lower_clauses(lw, comprehension, 0);
    lw->scope = outer;
}

void comprehension_fill(Lowerer *lw, Expr *expr, FilledContainer *list, ItemHandler handle,
                        void *context)
{
    lower_all_clauses(lw, &(Comprehension){expr, handle, context, .list = list});
}

void comprehension_each(Lowerer *lw, Expr *expr, ItemHandler handle, void *context)
{
    comprehension_fill(lw, expr, NULL, handle, context);
}

static void handle_element(Lowerer *lw, Value unused, void *context)
{
    (void)unused;
    const Comprehension *consumer = context;
    Value item = lower_expr(lw, consumer->expr->comprehension.element);
    if (!lw->is_dead)
        consumer->handle(lw, item, consumer->context);
}

static void cursor_each(Lowerer *lw, Cursor *cursor, ItemSink sink)
{
    begin_runs(lw, cursor);
    Region loop = region_begin(lw, IR_LOOP);
    cursor_fetch(lw, cursor, loop.stmt);
    feed(lw, cursor, sink);
    end_cursor_loop(lw, &loop, cursor);
}

void argument_each(Lowerer *lw, Expr *argument, LoopStart start, ItemHandler handle, void *context)
{
    ItemSink sink = {handle, context};
    Expr *iterable = peel_stages(lw, argument, &sink);
    if (iterable->kind == EXPR_GENERATOR) {
        Comprehension consumer = {iterable, sink.handle, .context = sink.context};
        lower_all_clauses(
            lw, &(Comprehension){iterable, handle_element, &consumer, NULL, start, context});
        return;
    }
    // `map` and `filter` take their iterator at once; the callee does after all its arguments.
    bool is_staged = iterable != argument;
    Cursor *cursor = cursor_open_argument(lw, iterable, is_staged ? NULL : start, context);
    if (is_staged && start)
        start(lw, context);
    cursor_each(lw, cursor, sink);
}

void view_each(Lowerer *lw, Expr *view, Value owner, LoopStart start, ItemHandler handle,
               void *context)
{
    cursor_each(lw, cursor_open_view(lw, view, owner, start, context), (ItemSink){handle, context});
}

void iterable_each(Lowerer *lw, Expr *iterable, ItemHandler handle, void *context)
{
    argument_each(lw, iterable, NULL, handle, context);
}

void value_each(Lowerer *lw, Value iterable, ItemHandler handle, void *context)
{
    cursor_each(lw, cursor_open_value(lw, iterable), (ItemSink){handle, context});
}
