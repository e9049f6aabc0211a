#include "emitter/tree/inlining.h"

// A wider expression reads worse than the name of its function, so it is only for hot calls.
enum { WIDEST_TINY = 48, MOST_STATEMENTS = 12, WIDEST_BODY = 480 };

// Among the user's own lines, less is welcome.
enum { MOST_STATEMENTS_OF_HELPER = 5, MOST_STATEMENTS_OF_USER = 9 };

// In an inner loop it is a little more.
enum { INNER_HEAT = 2, MOST_INNER_STATEMENTS_OF_HELPER = 8 };

// A function of the user's may be longer if few call it. With a loop, its call is a smaller part of
// its cost.
enum {
    MOST_STATEMENTS_IF_FEW_CALL = 48,
    MOST_STATEMENTS_WITH_LOOP = 24,
    MOST_COPIED_STATEMENTS = 48,
    MOST_INNER_COPIED_STATEMENTS = 72,
    WIDEST_IF_FEW_CALL = 2000,
};

// So many labels of a switch count as one statement.
enum { LABELS_PER_STATEMENT = 8 };

// A traceback has to name every function that a line was inlined from.
enum { DEEPEST_INLINING = 4 };

typedef struct {
    int statement_count;
    int return_count;
    int width;
    bool can_fail; // and so show in a traceback
    bool returns_early;
    bool needs_jump; // as no else can skip what follows a return
    bool has_loop;
    bool gives_tuple;
    const Stmt *search; // the loop that it may return from, or NULL
} Measure;

struct Pattern {
    Unit unit;
    Measure measure;
    bool is_tiny;
};

// Measuring

static bool can_fail(const Expr *expr)
{
    if (expr_is_idle(expr))
        return false;
    for (int i = 0; i < expr->count; i++) {
        if (can_fail(expr->args[i]))
            return true;
    }
    return (expr->stops && expr_native(expr) != NATIVE_WRAP) ||
           (expr->own > IMPACT_READS && expr_native(expr) == NATIVE_UNKNOWN);
}

// A loop that only a constant's return follows can be left by `break`, if that is given first:
//
//     loop { if (a) { return b; } } return 0;      t = 0; loop { if (a) { t = b; break; } }
static const Stmt *search_in(const Block *body)
{
    const Stmt *last = block_last(body);
    bool ends_in_constant = body->count > 1 && last->kind == STMT_RETURN && last->value &&
                            expr_is_atom(last->value) && last->value->is_constant;
    const Stmt *loop = ends_in_constant ? body->items[body->count - 2] : NULL;
    return loop && loop->kind == STMT_LOOP ? loop : NULL;
}

static bool measure_block(Measure *measure, Block *block, bool is_last);

static bool measure_loop(Measure *measure, Stmt *loop)
{
    int returns_before = measure->return_count;
    measure->has_loop |= loop->kind == STMT_LOOP;
    if (!measure_block(measure, &loop->body, false) ||
        !measure_block(measure, &loop->otherwise, false))
        return false;
    measure->returns_early |= measure->return_count > returns_before;
    return measure->return_count == returns_before || loop == measure->search;
}

static int label_count(const Stmt *stmt)
{
    int count = 0;
    VEC_EACH (i, stmt->cases)
        count += stmt->cases.items[i].source->values.count;
    return count;
}

// False if the block cannot be inlined. `is_last` if nothing but an else need skip what follows it.
static bool measure_block(Measure *measure, Block *block, bool is_last)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (stmt->kind == STMT_COMMENT || stmt_is_jump(stmt))
            continue;
        if (stmt->kind == STMT_LOOP || stmt->kind == STMT_BLOCK) {
            if (!measure_loop(measure, stmt))
                return false;
            continue;
        }
        bool is_choice = stmt->kind == STMT_IF || stmt->kind == STMT_SWITCH;
        if (!is_choice && stmt->kind != STMT_ASSIGN && stmt->kind != STMT_EVALUATE &&
            stmt->kind != STMT_RETURN)
            return false;
        measure->needs_jump |= stmt->kind == STMT_RETURN && !is_last;
        measure->statement_count += stmt->kind != STMT_RETURN || !expr_is_atom(stmt->value);
        measure->statement_count += label_count(stmt) / LABELS_PER_STATEMENT;
        int returns_before = measure->return_count;
        measure->return_count += stmt->kind == STMT_RETURN;
        measure->gives_tuple |=
            stmt->kind == STMT_RETURN && expr_native(stmt->value) == NATIVE_TUPLE;
        measure->width += stmt->value->width;
        if (measure->statement_count > MOST_STATEMENTS_IF_FEW_CALL ||
            measure->width > WIDEST_IF_FEW_CALL)
            return false;
        measure->can_fail = measure->can_fail || can_fail(stmt->value);
        bool ends = i + 1 == block->count;
        for (int j = 0; j < stmt_block_count(stmt); j++) {
            Block *arm = stmt_block(stmt, j);
            bool leaves = stmt->kind == STMT_IF && block_never_ends(arm);
            if (!measure_block(measure, arm, is_last && (ends || leaves)))
                return false;
        }
        measure->returns_early |= !ends && measure->return_count > returns_before;
    }
    return true;
}

// Copying

// A construct that is being copied.
typedef struct Enclosing {
    const Stmt *source;
    Stmt *copy;
    const struct Enclosing *outer;
} Enclosing;

typedef struct {
    Unit *to;
    const Unit *from;
    Local **locals; // by their index in `from`
    const Enclosing *enclosing;

    // These serve a copy that stands for a call.
    Expr *result;
    Stmt *block; // which a return leaves, or NULL if none has to
    CallSite site;
    int last_line;
    int last_line_copied;
} Copier;

static Expr *copy_local(Copier *copier, const Local *local)
{
    Local **copy = &copier->locals[local->index];
    if (!*copy) {
        *copy = local_create(copier->to, local->name);
        (*copy)->is_foldable = true;
        (*copy)->is_confined = local->is_confined || local->is_parameter || !local->name;
        (*copy)->source = local->source;
        (*copy)->definitions = local->definitions;
    }
    return (*copy)->expr;
}

static Expr *copy_expr(Copier *copier, const Expr *expr)
{
    if (!expr || expr->kind == EXPR_LOCAL)
        return expr ? copy_local(copier, expr->local) : NULL;
    Expr *copy = expr_clone(copier->to, expr);
    copy->is_checked &= copier->site.is_under_try;
    if (expr->kind == EXPR_STRING && !copier->result)
        copy->text = expr_string(copier->to, *expr->text)->text;
    for (int i = 0; i < expr->count; i++)
        copy->args[i] = copy_expr(copier, expr->args[i]);
    return copy;
}

static int line_at_site(const Copier *copier, int line)
{
    Emitter *emitter = copier->to->emitter;
    const IrFunction *function = copier->from->function;
    if (line >= 0 && (!line || !function->python_name))
        return copier->site.line;
    InlinedLine inlined = {function, line, copier->site.line};
    if (line < 0) {
        inlined = *program_inlined_line(emitter, line);
        inlined.caller = line_at_site(copier, inlined.caller);
    }
    VEC_PUSH(emitter->arena, emitter->inlined_lines, inlined);
    return -emitter->inlined_lines.count;
}

static int copy_line(Copier *copier, int line)
{
    if (!copier->result)
        return line;
    if (line != copier->last_line || !copier->last_line_copied)
        copier->last_line_copied = line_at_site(copier, line);
    copier->last_line = line;
    return copier->last_line_copied;
}

static Stmt *copy_of_construct(const Copier *copier, const Stmt *construct)
{
    const Enclosing *enclosing = copier->enclosing;
    while (enclosing->source != construct)
        enclosing = enclosing->outer;
    return enclosing->copy;
}

static void copy_block(Copier *copier, Block *out, const Block *block);

static void copy_stmt(Copier *copier, Block *out, const Stmt *stmt)
{
    Unit *unit = copier->to;
    int line = copy_line(copier, stmt->line);
    Expr *value = copy_expr(copier, stmt->value);
    if (stmt->kind == STMT_RETURN && copier->result) {
        block_add_assign(unit, out, copier->result, value, line);
        if (copier->block)
            block_add_jump(unit, out, (Exit){.construct = copier->block}, line);
        return;
    }
    Stmt *copy = block_add_new(unit, out, stmt->kind, value, line);
    copy->is_short = stmt->is_short;
    copy->target = copy_expr(copier, stmt->target);
    if (stmt_is_jump(stmt))
        copy->construct = copy_of_construct(copier, stmt->construct);
    Enclosing enclosing = {stmt, copy, copier->enclosing};
    copier->enclosing = &enclosing;
    VEC_EACH (i, stmt->cases) {
        Case branch = {.source = stmt->cases.items[i].source};
        copy_block(copier, &branch.body, &stmt->cases.items[i].body);
        VEC_PUSH(unit->arena, copy->cases, branch);
    }
    copy_block(copier, &copy->body, &stmt->body);
    copy_block(copier, &copy->otherwise, &stmt->otherwise);
    copier->enclosing = enclosing.outer;
}

static void copy_block(Copier *copier, Block *out, const Block *block)
{
    VEC_EACH (i, *block) {
        if (block->items[i]->kind != STMT_COMMENT)
            copy_stmt(copier, out, block->items[i]);
    }
}

// For a call. The constant that follows a search is given before it.
static void copy_body(Copier *copier, Block *out, Block body)
{
    const Stmt *search = copier->block ? search_in(&body) : NULL;
    body.count -= search ? 2 : 0;
    copy_block(copier, out, &body);
    if (!search)
        return;
    const Stmt *last = body.items[body.count + 1];
    block_add_assign(copier->to, out, copier->result, copy_expr(copier, last->value),
                     copy_line(copier, last->line));
    copy_stmt(copier, out, search);
}

// Deciding

static bool may_inline(const Unit *unit)
{
    const IrFunction *function = unit->function;
    const Routine *routine = unit->routine;
    return routine->call_count && !function->is_entry && !function->is_constructor &&
           !function->is_generator && !function->never_returns && !function->is_cold &&
           !function->self_object && !routine->is_event && !routine->counts_depth &&
           !(unit->holds & HOLDS_COLLECTION) && unit->inlining_depth < DEEPEST_INLINING;
}

static bool is_small(const Measure *measure)
{
    return measure->statement_count <= MOST_STATEMENTS && measure->width <= WIDEST_BODY &&
           !measure->needs_jump && !measure->has_loop;
}

static bool suits_inner_loop(const Routine *callee, const Measure *measure)
{
    bool spares_tuple = measure->gives_tuple && callee->call_count == 1;
    if (measure->has_loop && measure->statement_count > MOST_STATEMENTS_WITH_LOOP && !spares_tuple)
        return false;
    if (callee->function->module)
        return measure->statement_count * callee->call_count <= MOST_INNER_COPIED_STATEMENTS;
    return is_small(measure) && measure->statement_count <= MOST_INNER_STATEMENTS_OF_HELPER;
}

void inlining_offer(const Unit *unit)
{
    if (unit->function->module && !unit->routine->is_hot)
        return;
    Block body = unit->body;
    Measure measure = {.search = search_in(&body)};
    if (!may_inline(unit) || !measure_block(&measure, &body, true))
        return;
    if (!is_small(&measure) && !suits_inner_loop(unit->routine, &measure))
        return;
    bool is_tiny = !unit->function->module && measure.statement_count <= 1 && !measure.has_loop &&
                   (measure.width <= WIDEST_TINY || unit->routine->call_count == 1);
    if (!is_tiny && !unit->routine->is_hot)
        return;
    Arena *lasting = unit->emitter->arena;
    Pattern *pattern = unit->routine->pattern = ARENA_NEW(lasting, Pattern);
    *pattern = (Pattern){{lasting, unit->emitter, unit->routine, unit->function,
                          .holds = unit->holds, .inlining_depth = unit->inlining_depth},
                         measure,
                         is_tiny};
    Copier copier = {&pattern->unit, unit,
                     ARENA_ARRAY(unit->arena, Local *, unit->locals.count + 1),
                     .site = {.is_under_try = true}};
    for (int i = 0; i < unit->function->parameter_count; i++)
        copy_local(&copier, unit->locals.items[i]);
    copy_block(&copier, &pattern->unit.body, &unit->body);
}

static bool is_welcome(const IrFunction *caller, const Routine *callee, CallSite site)
{
    const Measure *measure = &callee->pattern->measure;
    int most = callee->function->module ? MOST_STATEMENTS_OF_USER : MOST_STATEMENTS_OF_HELPER;
    if (is_small(measure) && (!caller->module || measure->statement_count <= most))
        return true;
    if (site.heat >= INNER_HEAT)
        return suits_inner_loop(callee, measure);
    // On classic, a list that is made in place may need no record.
    bool gains_enough = !measure->has_loop || (callee->fresh_result == FRESH_LIST &&
                                               measure->statement_count <= MOST_STATEMENTS);
    return callee->function->module && gains_enough && !measure->needs_jump &&
           measure->statement_count * callee->call_count <= MOST_COPIED_STATEMENTS;
}

bool inlining_suits(const IrFunction *caller, const Routine *callee, CallSite site)
{
    const Pattern *pattern = callee->pattern;
    if (!pattern || !(pattern->is_tiny || site.heat))
        return false;
    if (!is_welcome(caller, callee, site))
        return false;
    // A list that one of several arms gives would not be freed.
    if (callee->fresh_result >= FRESH_LIST && pattern->measure.return_count > 1)
        return false;
    // The table for tracebacks has one file for each function.
    return !pattern->measure.can_fail || !callee->function->python_name ||
           (caller->python_name && caller->origin.source == callee->function->origin.source);
}

bool inlining_suits_all_calls(const Routine *callee)
{
    if (!callee->pattern || callee->is_referenced || callee->has_compiled_caller ||
        callee->calls_itself)
        return false;
    VEC_EACH (i, callee->callers) {
        Edge edge = callee->callers.items[i];
        CallSite site = {.heat = edge.precedes_raise ? 0 : edge.routine->is_hot + edge.is_in_loop};
        if (!inlining_suits(edge.routine->function, callee, site))
            return false;
    }
    return true;
}

// The caller's variable can stand for a parameter that the callee never assigns. A temporary is
// copied, so that its value gets the parameter's name.
static void pass_argument(Copier *copier, Block *out, const Local *parameter, Expr *argument)
{
    if (expr_local(argument) && argument->local->name && parameter->definitions == 1)
        copier->locals[parameter->index] = argument->local;
    else
        block_add_assign(copier->to, out, copy_local(copier, parameter), argument,
                         copier->site.line);
}

Expr *inlining_expand(Unit *unit, Block *out, const Routine *callee, Expr **arguments,
                      CallSite site)
{
    const Unit *from = &callee->pattern->unit;
    Copier copier = {unit, from, ARENA_ARRAY(unit->arena, Local *, from->locals.count + 1),
                     .result = local_create(unit, NULL)->expr, .site = site};
    for (int i = 0; i < callee->function->parameter_count; i++)
        pass_argument(&copier, out, from->locals.items[i], arguments[i]);
    if (callee->pattern->measure.returns_early)
        copier.block = block_add_new(unit, out, STMT_BLOCK, NULL, site.line);
    copy_body(&copier, copier.block ? &copier.block->body : out, from->body);
    int depth = from->inlining_depth + (callee->function->python_name != NULL);
    if (depth > unit->inlining_depth)
        unit->inlining_depth = depth;
    unit->holds |= from->holds;
    return copier.result;
}
