// Dead code: statements that control cannot reach, and values that nothing uses.
#include "emitter/passes.h"
#include "emitter/tree/conditions.h"

static bool trim_block(Block *block);

static void trim_loop(Stmt *loop)
{
    if (trim_block(&loop->body) || loop->facts->continues)
        trim_block(&loop->otherwise);
    else
        loop->otherwise.count = 0;
}

// Returns whether control can go on to the next statement.
static inline bool trim_stmt(Stmt *stmt)
{
    if (expr_never_returns(stmt->value) && !stmt_block_count(stmt)) {
        stmt->kind = STMT_EVALUATE;
        stmt->target = NULL;
        return false;
    }
    bool goes_on = false;
    switch (stmt->kind) {
    case STMT_IF:
    case STMT_WITH:
    case STMT_TRY:
    case STMT_NATIVE_TRY:
        goes_on = trim_block(&stmt->body);
        return trim_block(&stmt->otherwise) || goes_on;
    case STMT_LEAVE:
        stmt->construct->facts->leaves++;
        return false;
    case STMT_CONTINUE:
        stmt->construct->facts->continues++;
        return false;
    case STMT_RETURN:
    case STMT_THROW:
        return false;
    case STMT_LOOP:
        *stmt->facts = (Construct){0};
        trim_loop(stmt);
        return stmt->facts->leaves > 0 || stmt->value;
    case STMT_BLOCK:
        *stmt->facts = (Construct){0};
        goes_on = trim_block(&stmt->body);
        return goes_on || stmt->facts->leaves > 0;
    case STMT_SWITCH:
        *stmt->facts = (Construct){0};
        VEC_EACH (i, stmt->cases)
            goes_on |= trim_block(&stmt->cases.items[i].body);
        return trim_block(&stmt->otherwise) || goes_on || stmt->facts->leaves > 0;
    default:
        return true;
    }
}

static bool trim_block(Block *block)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        bool is_passed = stmt->kind == STMT_ASSIGN && !stmt->value->never_returns;
        if (!is_passed && !trim_stmt(stmt)) {
            block->count = i + 1;
            return false;
        }
    }
    return true;
}

void prune_unreachable(Unit *unit)
{
    trim_block(&unit->body);
}

static void count_arguments(const Expr *expr, int change);

static inline void count_expr(const Expr *expr, bool is_value, int change)
{
    if (expr->kind == EXPR_LOCAL) {
        expr->local->uses += change;
        expr->local->value_uses += is_value ? change : 0;
    } else if (expr->count) {
        count_arguments(expr, change);
    }
}

static void count_arguments(const Expr *expr, int change)
{
    bool are_values = expr->kind != EXPR_NOT && !condition_is_logical(expr);
    for (int i = 0; i < expr->count; i++)
        count_expr(expr->args[i], are_values, change);
}

static inline bool is_copy(const Stmt *stmt)
{
    return stmt_assigned_local(stmt) && stmt->value->kind == EXPR_LOCAL;
}

static inline void count_value(const Stmt *stmt, int change)
{
    count_expr(stmt->value, stmt->kind != STMT_IF && !is_copy(stmt), change);
}

void prune_count_block(Block *block, int change)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (stmt->value)
            count_value(stmt, change);
        if (expr_local(stmt->target))
            stmt->target->local->definitions += change;
        else if (stmt->target)
            count_arguments(stmt->target, change);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            prune_count_block(stmt_block(stmt, j), change);
    }
}

static bool can_stand_alone(const Expr *expr)
{
    if (expr->kind == EXPR_TEMPLATE)
        return expr->template->is_call || expr->template->is_statement;
    return expr->kind == EXPR_CALL;
}

// The one argument that does more than read, or NULL.
static Expr *only_active_argument(const Expr *expr)
{
    Expr *found = NULL;
    for (int i = 0; i < expr->count; i++) {
        if (expr_is_idle(expr->args[i]))
            continue;
        if (found || expr_may_skip(expr, i))
            return NULL;
        found = expr->args[i];
    }
    return found;
}

// Turns a statement whose value is not wanted into what remains of its effect.
static void discard_value(Unit *unit, Stmt *stmt)
{
    Expr *value = stmt->value;
    if (expr_is_idle(value)) {
        count_value(stmt, -1);
        stmt_remove(stmt);
        return;
    }
    while (value->own <= IMPACT_READS && !value->stops && only_active_argument(value))
        value = only_active_argument(value);
    if (value != stmt->value) {
        count_value(stmt, -1);
        count_expr(value, true, 1);
    }
    stmt->kind = STMT_EVALUATE;
    stmt->target = NULL;
    stmt->value = value;
    if (!can_stand_alone(value)) {
        stmt->kind = STMT_ASSIGN;
        stmt->target = local_create(unit, NULL)->expr;
        stmt->target->local->definitions = 1;
    }
}

// The user's own assignments stay, but for those that only put a name to a temporary.
static bool is_needless(const Stmt *assignment, const Local *local)
{
    const Local *source = expr_local(assignment->value);
    return source == local || (!local->uses && (local->is_foldable || assignment->is_optional ||
                                                (source && source->is_foldable)));
}

// Backwards, so that dropping a value drops those that only it used. Collects the copies that stay.
static void sweep_block(Unit *unit, Block *block, Block *copies)
{
    bool has_removed = false;
    for (int i = block->count - 1; i >= 0; i--) {
        Stmt *stmt = block->items[i];
        for (int j = stmt_block_count(stmt) - 1; j >= 0; j--)
            sweep_block(unit, stmt_block(stmt, j), copies);
        Local *local = stmt_assigned_local(stmt);
        if (local && is_needless(stmt, local)) {
            if (local->is_bypassed && !local->is_foldable && expr_local(stmt->value))
                local_pass_on_name(local, stmt->value->local);
            local->definitions--;
            discard_value(unit, stmt);
        } else if (stmt->kind == STMT_EVALUATE ||
                   (stmt->kind == STMT_IF && !stmt->body.count && !stmt->otherwise.count)) {
            discard_value(unit, stmt);
        } else if (is_copy(stmt)) {
            block_add(unit, copies, stmt);
        }
        has_removed |= stmt->kind == STMT_NOTHING;
    }
    if (has_removed)
        block_compact(block);
}

static void follow_copies(const Block *copies)
{
    for (bool changed = true; changed;) {
        changed = false;
        VEC_EACH (i, *copies) {
            Local *source = copies->items[i]->value->local;
            if (source->is_only_tested && !copies->items[i]->target->local->is_only_tested) {
                source->is_only_tested = false;
                changed = true;
            }
        }
    }
}

// Later passes have arrays by the local's index, and most temporaries are gone by now. True if one
// has come down to one use.
static bool keep_locals(Unit *unit)
{
    int inputs = unit->function->parameter_count + unit->frame_inputs.count;
    int count = 0;
    bool has_freed = false;
    VEC_EACH (i, unit->locals) {
        Local *local = unit->locals.items[i];
        local->index = count;
        local->is_only_tested = local->is_foldable & !local->value_uses;
        has_freed |= local->was_shared & (local->uses == 1) & local->is_foldable;
        unit->locals.items[count] = local;
        count += (local->uses | local->definitions | (i < inputs)) != 0;
    }
    unit->locals.count = count;
    return has_freed;
}

bool prune_unused(Unit *unit)
{
    VEC_EACH (i, unit->locals) {
        Local *local = unit->locals.items[i];
        local->was_shared = local->uses > 1;
        local->uses = local->value_uses = 0;
        local->definitions = local->is_parameter;
    }
    prune_count_block(&unit->body, 1);
    Block copies = {0};
    sweep_block(unit, &unit->body, &copies);
    bool has_freed = keep_locals(unit);
    follow_copies(&copies);
    unit->has_litter = false;
    return has_freed;
}
