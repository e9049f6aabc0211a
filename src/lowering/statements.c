// Statements, and jumps through the constructs around them.
#include "lowering/constructs.h"

void lower_jump(Lowerer *lw, JumpKind kind, IrExpr *returned)
{
    if (lw->is_dead)
        return;
    for (Control *control = lw->control; control; control = control->outer) {
        if (control->kind == CONTROL_HANDLER || control->kind == CONTROL_CLEAN_UP) {
            leave_handler(lw, control);
        } else if (control->kind == CONTROL_FINALLY) {
            control->was_taken[kind] = true;
            if (returned)
                add_assign(lw, control->returned, returned);
            add_assign(lw, control->reason, ir_number(lw->arena, FIRST_JUMP_REASON + kind));
            add_jump(lw, IR_LEAVE, control->exit);
            return;
        } else if (kind != JUMP_RETURN) {
            control->was_taken[kind] = true;
            add_jump(lw, kind == JUMP_BREAK ? IR_LEAVE : IR_CONTINUE,
                     kind == JUMP_BREAK ? control->exit : control->loop);
            return;
        }
    }
    add_stmt(lw, (IrStmt){.kind = IR_RETURN, .value = returned});
    lw->is_dead = true;
}

bool is_in_loop(const Lowerer *lw)
{
    const Control *control = lw->control;
    while (control && control->kind != CONTROL_LOOP)
        control = control->outer;
    return control != NULL;
}

void lower_return(Lowerer *lw, Value value)
{
    if (lw->is_dead)
        return;
    IrExpr *returned = NULL;
    if (lw->function->is_generator)
        returned = to_any(lw, value).expr;
    else if (lw->instance->role == ROLE_ENTRY && !serves_python(lw->instance))
        returned = value_to_gml(lw, value);
    else
        returned = place_store(lw, lw->instance->result, value);
    lower_jump(lw, JUMP_RETURN, returned);
}

// `return a if c else b` is two returns, so that an int and a float do not meet in it.
static void lower_return_of(Lowerer *lw, Expr *expr)
{
    if (!expr || expr->kind != EXPR_CONDITIONAL) {
        lower_return(lw, expr ? lower_expr(lw, expr) : none_value(lw));
        return;
    }
    Branch branch = branch_on(lw, expr->conditional.test);
    lower_return_of(lw, expr->conditional.body);
    branch_else(lw, &branch);
    lower_return_of(lw, expr->conditional.orelse);
    branch_end(lw, &branch);
}

static void lower_if(Lowerer *lw, const Stmt *stmt)
{
    Branch branch = branch_on(lw, stmt->branch.test);
    lower_body(lw, stmt->branch.body);
    branch_else(lw, &branch);
    lower_body(lw, stmt->branch.orelse);
    branch_end(lw, &branch);
}

static void lower_assert(Lowerer *lw, const Stmt *stmt)
{
    Branch branch = branch_begin(lw, ir_not(lw->arena, lower_condition(lw, stmt->assertion.test)));
    Expr *message = stmt->assertion.message;
    raise_builtin(lw, "AssertionError",
                  message ? ARGUMENTS(lower_expr(lw, message)) : NO_ARGUMENTS);
    branch_end(lw, &branch);
    flow_assume(lw, stmt->assertion.test, true);
}

static void lower_by_kind(Lowerer *lw, Stmt *stmt)
{
    if (lw->filling && lw->filling->start == stmt)
        return;
    switch (stmt->kind) {
    case STMT_EXPR:
        if (lw->filling && lw->filling->append == stmt) {
            fill_list(lw, lw->filling->list, stmt->value->call.args.items[0]);
        } else if (stmt->value->kind != EXPR_ELLIPSIS) {
            lw->discarded = stmt->value;
            lower_expr(lw, stmt->value);
        }
        break;
    case STMT_ASSIGN:
        lower_assign(lw, stmt->assign.targets, stmt->assign.value, NULL);
        break;
    case STMT_ANN_ASSIGN:
        if (stmt->ann_assign.value)
            lower_assign(lw, (ExprVec){&stmt->ann_assign.target, 1, 0}, stmt->ann_assign.value,
                         stmt->ann_assign.annotation);
        break;
    case STMT_AUG_ASSIGN:
        lower_aug_assign(lw, stmt);
        break;
    case STMT_DELETE:
        VEC_EACH (i, stmt->targets)
            delete_target(lw, stmt->targets.items[i]);
        break;
    case STMT_BREAK:
    case STMT_CONTINUE:
        lower_jump(lw, stmt->kind == STMT_BREAK ? JUMP_BREAK : JUMP_CONTINUE, NULL);
        break;
    case STMT_RETURN:
        lower_return_of(lw, stmt->value);
        break;
    case STMT_RAISE:
        lower_raise(lw, stmt);
        break;
    case STMT_ASSERT:
        lower_assert(lw, stmt);
        break;
    case STMT_IMPORT:
    case STMT_IMPORT_FROM:
        lower_import(lw, stmt);
        break;
    case STMT_IF:
        lower_if(lw, stmt);
        break;
    case STMT_WHILE:
        lower_while(lw, stmt);
        break;
    case STMT_FOR:
        lower_for(lw, stmt);
        break;
    case STMT_TRY:
    case STMT_WITH:
        lw->guard_depth++;
        (stmt->kind == STMT_TRY ? lower_try : lower_with)(lw, stmt);
        lw->guard_depth--;
        break;
    case STMT_MATCH:
        lower_match(lw, stmt);
        break;
    case STMT_FUNCTION_DEF:
        lower_function_def(lw, stmt->function);
        break;
    case STMT_CLASS_DEF:
        lower_class_def(lw, stmt);
        break;
    case STMT_TYPE_ALIAS:
    case STMT_PASS:
    case STMT_GLOBAL:
    case STMT_NONLOCAL:
        break;
    }
}

static bool reads_before_it_binds(const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_ASSIGN:
        return stmt->assign.targets.count == 1 &&
               stmt->assign.targets.items[0]->kind != EXPR_TUPLE &&
               stmt->assign.targets.items[0]->kind != EXPR_LIST;
    case STMT_EXPR:
    case STMT_ANN_ASSIGN:
    case STMT_AUG_ASSIGN:
    case STMT_RETURN:
    case STMT_RAISE:
    case STMT_ASSERT:
    case STMT_IF:
    case STMT_WHILE:
        return true;
    default:
        return false;
    }
}

void lower_stmt(Lowerer *lw, Stmt *stmt)
{
    if (lw->is_dead)
        return;
    const void *node = lw->node;
    Span span = lw->span;
    lw->node = stmt;
    lw->span = stmt->span;
    if (lw->scope->module->kind == MODULE_USER && !stmt_is_definition(stmt)) {
        VEC_EACH (i, stmt->comments) {
            const char *text = stmt->comments.items[i];
            add_stmt(lw, (IrStmt){.kind = IR_COMMENT, .comment = text + (text[0] == ' ')});
        }
    }
    int error_count = lw->instance->diagnostics.error_count;
    bool outer_reads_first = lw->reads_before_it_binds;
    lw->reads_before_it_binds = reads_before_it_binds(stmt);
    lower_by_kind(lw, stmt);
    lw->reads_before_it_binds = outer_reads_first;
    // What follows a mistake may hold others.
    lw->is_dead &= lw->instance->diagnostics.error_count == error_count;
    lw->node = node;
    lw->span = span;
}

void lower_body(Lowerer *lw, StmtVec body)
{
    Filling filling;
    Filling *outer = lw->filling;
    VEC_EACH (i, body) {
        Stmt *stmt = body.items[i];
        bool may_start = stmt->kind == STMT_ASSIGN || stmt->kind == STMT_ANN_ASSIGN;
        if (may_start && lw->filling == outer && find_filling(lw, body, i, &filling))
            lw->filling = &filling;
        lower_stmt(lw, stmt);
        if (lw->filling != outer && stmt == filling.loop)
            lw->filling = outer;
    }
}
