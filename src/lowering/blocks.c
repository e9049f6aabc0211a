// Statements, branches and regions, and what is known of variables as control flows through them.
#include "analysis/scopes.h"
#include "lowering/constructs.h"

static int current_line(Lowerer *lw)
{
    const Span *known = &lw->line_span;
    if (known->source != lw->span.source || lw->span.start < known->start ||
        lw->span.start > known->end) {
        lw->line = span_line(lw->span);
        lw->line_span = source_line_span(lw->span.source, lw->line);
    }
    return lw->line;
}

static inline IrStmt *append(Lowerer *lw, IrStmt *stmt)
{
    if (lw->is_dead)
        return stmt;
    if (lw->span.source && lw->span.source == lw->function->origin.source)
        stmt->line = current_line(lw);
    VEC_PUSH(lw->arena, *lw->block, stmt);
    return stmt;
}

IrStmt *add_stmt(Lowerer *lw, IrStmt stmt)
{
    IrStmt *copy = ARENA_NEW(lw->arena, IrStmt);
    *copy = stmt;
    return append(lw, copy);
}

void add_effect(Lowerer *lw, IrExpr *expr)
{
    add_stmt(lw, (IrStmt){.kind = IR_EVALUATE, .value = expr});
}

void add_assign(Lowerer *lw, IrExpr *target, IrExpr *value)
{
    IrStmt *stmt = ARENA_NEW(lw->arena, IrStmt);
    stmt->kind = IR_ASSIGN;
    stmt->target = target;
    stmt->value = value;
    append(lw, stmt);
}

void add_jump(Lowerer *lw, IrStmtKind kind, IrStmt *construct)
{
    add_stmt(lw, (IrStmt){.kind = kind, .construct = construct});
    lw->is_dead = true;
}

void add_leave_if(Lowerer *lw, IrExpr *condition, IrStmt *construct)
{
    Branch branch = branch_begin(lw, condition);
    add_jump(lw, IR_LEAVE, construct);
    branch_end(lw, &branch);
}

IrExpr *new_temporary(Lowerer *lw)
{
    return ir_new_variable(lw->arena, lw->function, NULL);
}

IrExpr *hold(Lowerer *lw, IrExpr *expr)
{
    if (lw->is_dead || ir_is_constant(expr) || expr == lw->missing)
        return expr;
    IrExpr *temporary = new_temporary(lw);
    add_assign(lw, temporary, expr);
    return temporary;
}

Value unreachable(Lowerer *lw)
{
    lw->is_dead = true;
    return (Value){ir_undefined(lw->arena), TYPE_NEVER};
}

void flow_set(Lowerer *lw, Local *local, LocalState state)
{
    VEC_PUSH(lw->arena, lw->trail, ((LocalChange){local, local->state}));
    local->state = state;
}

Outcome flow_rewind(Lowerer *lw, int mark)
{
    Outcome outcome = {.is_dead = lw->is_dead};
    int stamp = ++lw->stamp;
    while (lw->trail.count > mark) {
        LocalChange earlier = lw->trail.items[--lw->trail.count];
        Local *local = earlier.local;
        if (local->stamp != stamp)
            VEC_PUSH(lw->arena, outcome.changes, ((LocalChange){local, local->state}));
        local->stamp = stamp;
        local->state = earlier.state;
    }
    return outcome;
}

static void merge_states(Lowerer *lw, Local *local, LocalState a, LocalState b)
{
    LocalState merged = {.has_type = a.has_type && b.has_type,
                         .is_bound = a.is_bound && b.is_bound};
    if (merged.has_type)
        merged.type = type_join(lw->program, a.type, b.type);
    flow_set(lw, local, merged);
}

void flow_merge(Lowerer *lw, Outcome a, Outcome b)
{
    lw->is_dead = a.is_dead && b.is_dead;
    if (a.is_dead || b.is_dead) {
        Outcome live = a.is_dead ? b : a;
        VEC_EACH (i, live.changes)
            flow_set(lw, live.changes.items[i].local, live.changes.items[i].state);
        return;
    }
    int only_in_a = ++lw->stamp;
    VEC_EACH (i, a.changes) {
        a.changes.items[i].local->stamp = only_in_a;
        a.changes.items[i].local->other_state = a.changes.items[i].state;
    }
    VEC_EACH (i, b.changes) {
        Local *local = b.changes.items[i].local;
        LocalState other = local->stamp == only_in_a ? local->other_state : local->state;
        local->stamp = 0;
        merge_states(lw, local, other, b.changes.items[i].state);
    }
    VEC_EACH (i, a.changes) {
        Local *local = a.changes.items[i].local;
        if (local->stamp == only_in_a)
            merge_states(lw, local, local->other_state, local->state);
    }
}

typedef struct {
    BindingFinder finder;
    Lowerer *lw;
} Forgetter;

static void forget_symbol(Lowerer *lw, Symbol *symbol)
{
    Local *local = local_of(lw, symbol);
    local->was_stored = true;
    flow_set(lw, local, (LocalState){.is_bound = local->state.is_bound && !symbol->is_deleted});
}

static void forget_binding(BindingFinder *finder, const char *name, Span span, Stmt *stmt)
{
    (void)span;
    Lowerer *lw = ((Forgetter *)finder)->lw;
    for (int i = 0; !name && i < stmt->import.aliases.count; i++)
        forget_binding(finder, alias_bound_name(lw->arena, &stmt->import.aliases.items[i]), span,
                       stmt);
    Symbol *symbol = name ? scope_find(lw->scope, name) : NULL;
    if (symbol)
        forget_symbol(lw, symbol);
}

void flow_forget(Lowerer *lw, Stmt *stmt)
{
    Forgetter forgetter = {{forget_binding}, lw};
    if (stmt && !lw->is_dead)
        find_bindings(&forgetter.finder, stmt);
}

Branch branch_begin(Lowerer *lw, IrExpr *condition)
{
    Branch branch = {.outer = lw->block, .mark = lw->trail.count};
    branch.skips_else = lw->is_dead || ir_is_bool(condition, true);
    if (condition->kind == IR_BOOL) {
        lw->is_dead |= ir_is_bool(condition, false);
    } else {
        branch.stmt = add_stmt(lw, (IrStmt){.kind = IR_IF, .value = condition});
        lw->block = &branch.stmt->body;
    }
    return branch;
}

void branch_else(Lowerer *lw, Branch *branch)
{
    branch->first = flow_rewind(lw, branch->mark);
    branch->has_else = true;
    lw->is_dead = branch->skips_else;
    lw->block = branch->stmt ? &branch->stmt->otherwise : branch->outer;
    if (branch->test)
        flow_assume(lw, branch->test, false);
}

void branch_end(Lowerer *lw, Branch *branch)
{
    if (!branch->has_else)
        branch_else(lw, branch);
    flow_merge(lw, branch->first, flow_rewind(lw, branch->mark));
    lw->block = branch->outer;
}

Region region_begin(Lowerer *lw, IrStmtKind kind)
{
    Region region = {add_stmt(lw, (IrStmt){.kind = kind}), lw->block, lw->trail.count, lw->is_dead};
    lw->block = &region.stmt->body;
    return region;
}

void region_end(Lowerer *lw, const Region *region)
{
    flow_rewind(lw, region->mark);
    lw->block = region->outer;
    lw->is_dead = region->was_dead;
}

void choice_add(Lowerer *lw, Choice *choice, Value value)
{
    if (!lw->is_dead)
        VEC_PUSH(lw->arena, choice->arms, ((ChoiceArm){lw->block, value}));
}

Value choice_end(Lowerer *lw, Choice *choice)
{
    if (lw->is_dead || !choice->arms.count)
        return unreachable(lw);
    if (choice->arms.count == 1)
        return choice->arms.items[0].value;
    Type type = TYPE_NEVER;
    bool has_floats = false;
    VEC_EACH (i, choice->arms) {
        type = type_join(lw->program, type, choice->arms.items[i].value.type);
        has_floats |= type_kinds(choice->arms.items[i].value.type) == KIND_FLOAT;
    }
    if ((choice->keeps_kinds || module_keeps_kinds(lw->scope->module)) && has_floats &&
        type_kinds(type) == KINDS_NUMBER)
        type.kinds |= KIND_TAGGED;

    IrExpr *result = new_temporary(lw);
    IrBlock *after = lw->block;
    VEC_EACH (i, choice->arms) {
        lw->block = choice->arms.items[i].block;
        add_assign(lw, result, convert(lw, choice->arms.items[i].value, type).expr);
    }
    lw->block = after;
    return (Value){result, type};
}
