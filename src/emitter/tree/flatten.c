// Copies a function out of the IR, giving every intermediate value a temporary:
//
//     x = f(a) + g(b);      _t1 = f(a); _t2 = g(b); x = _t1 + _t2;
//
// Half of the IR's statements only hand a value on, or stand behind a constant. Those are left out
// here, which spares every later pass its visit.
#include "emitter/graph.h"
#include "emitter/passes.h"
#include "emitter/tree/constants.h"
#include "emitter/tree/inlining.h"
#include "emitter/tree/seat.h"
#include "emitter/tree/variables.h"

#include <assert.h>

// A loop or block that is being copied.
typedef struct Enclosing {
    const IrStmt *source;
    Stmt *copy;
    const struct Enclosing *outer;
} Enclosing;

typedef struct {
    Unit *unit;
    Variable *variables;
    const Scope *scope;
    const Enclosing *enclosing;
    bool is_in_try;
    int line;
    int yield_count;
    int heat; // as in a CallSite
} Flattener;

static Expr *flatten_operation(Flattener *flattener, Block *out, const IrExpr *source,
                               bool is_target);
static void flatten_block(Flattener *flattener, Block *out, const IrBlock *source);

// The result's arguments are atoms.
static inline Expr *flatten_expr(Flattener *flattener, Block *out, const IrExpr *source)
{
    if (source->kind != IR_VARIABLE)
        return flatten_operation(flattener, out, source, false);
    Variable *variable = &flattener->variables[source->variable->index];
    return variable->atom ? variable->atom
                          : variables_local(flattener->unit, variable, source->variable, NULL);
}

static inline Expr *flatten_atom(Flattener *flattener, Block *out, const IrExpr *source)
{
    Expr *expr = flatten_expr(flattener, out, source);
    if (expr_is_atom(expr))
        return expr;
    return block_add_temporary(flattener->unit, out, expr, flattener->line);
}

// If the last statement gives a temporary its value just for this read, removes it and returns that
// value.
static inline Expr *take_back(const Flattener *flattener, Block *out, Expr *read, Seat seat)
{
    const Local *local = expr_local(read);
    if (!local || !local->is_foldable || local->is_read_again)
        return read;
    const Stmt *last = block_last(out);
    if (!last || last->target != read || last->kind != STMT_ASSIGN ||
        (last->line != flattener->line && last->value->impact > IMPACT_READS) ||
        !seat_admits(flattener->unit, seat, last->value))
        return read;
    out->count--;
    return last->value;
}

// Only an operation on a constant can be computed while its arguments are atoms.
static Expr *computed(Unit *unit, Expr *expr)
{
    for (int i = 0; i < expr->count; i++) {
        if (expr->args[i]->is_constant)
            return constants_fold(unit, expr);
    }
    return expr;
}

static Expr *with_arguments(Flattener *flattener, Block *out, const IrExpr *source, Expr *expr,
                            bool is_target)
{
    Unit *unit = flattener->unit;
    for (int i = 0; i < source->count; i++) {
        Expr *argument = flatten_atom(flattener, out, source->args[i]);
        if (expr->kind == EXPR_TEMPLATE && !template_argument(expr->template, i)->uses)
            argument = expr_undefined(unit);
        else if (argument->kind != EXPR_LOCAL && expr->kind != EXPR_CALL &&
                 !seat_admits(unit, seat_of_argument(expr, i, is_target), argument))
            argument = block_add_temporary(unit, out, argument, flattener->line);
        expr->args[i] = argument;
    }
    return expr_finish(expr);
}

static void check_call(const Flattener *flattener, Expr *call, const Routine *callee)
{
    Unit *unit = flattener->unit;
    call->is_checked = unit->is_classic && callee->can_throw &&
                       (flattener->is_in_try || unit->routine->runs_under_try);
    if (call->is_checked)
        unit->holds |= HOLDS_UNWINDING;
}

static unsigned contents_of(Native native)
{
    switch (native) {
    case NATIVE_COLLECT:
        return HOLDS_COLLECTION;
    case NATIVE_ELEMENT:
        return HOLDS_LOOK_UP;
    case NATIVE_TUPLE:
        return HOLDS_TUPLE;
    case NATIVE_KEYED:
    case NATIVE_LIST:
    case NATIVE_WRAP:
        return HOLDS_FRESH_VALUE;
    default:
        return 0;
    }
}

static Expr *with_bare_lists(Unit *unit, Block *out, Expr *call, int line)
{
    for (int i = 0; i < call->count; i++) {
        if (!(call->routine->bare_parameters >> i & 1))
            continue;
        Expr *list = call->args[i];
        if (!expr_local(list))
            list = block_add_temporary(unit, out, list, line);
        call->args[i] = expr_handle(unit, list);
    }
    return expr_finish(call);
}

static Expr *flatten_call(Flattener *flattener, Block *out, const IrExpr *source)
{
    Unit *unit = flattener->unit;
    Routine *callee = program_routine(source->function);
    Expr *call = expr_blank(unit, EXPR_CALL, source->count);
    call->routine = callee;
    if (callee->fresh_result != FRESH_NOT)
        unit->holds |= HOLDS_FRESH_VALUE;
    if (source->function == unit->emitter->program->plane_length)
        unit->holds |= HOLDS_DISTANCE;
    call->own = callee->impact;
    call->never_returns = source->function->never_returns;
    check_call(flattener, call, callee);
    with_arguments(flattener, out, source, call, false);
    CallSite site = {flattener->line, flattener->heat,
                     flattener->is_in_try || unit->routine->runs_under_try};
    if (call->count == source->function->parameter_count &&
        inlining_suits(unit->function, callee, site))
        return inlining_expand(unit, out, callee, call->args, site);
    callee->has_compiled_caller |= callee != unit->routine;
    callee->calls_itself |= callee == unit->routine;
    if (callee->bare_parameters)
        call = with_bare_lists(unit, out, call, site.line);
    if (!callee->returns_bare_list)
        return call;
    // Even an unused list has to be wrapped or destroyed.
    return expr_template(unit, "_py_list($0)", IMPACT_WRITES,
                         block_add_temporary(unit, out, call, site.line));
}

// `ds_list_size($0[1])` becomes `ds_list_size($0)` of a handle, which later passes can keep.
static Expr *with_handles(Unit *unit, Expr *expr)
{
    const Template *template = expr->template;
    for (int i = 0; i < template->numbered; i++) {
        if (template->handles >> i & 1)
            expr->args[i] = expr_handle(unit, expr->args[i]);
    }
    expr->template = template->with_handles;
    return expr_finish(expr);
}

static Expr *flatten_template(Flattener *flattener, Block *out, const IrExpr *source,
                              bool is_target)
{
    Unit *unit = flattener->unit;
    const Template *template = program_template(unit->emitter, source->op);
    assert(source->count >= template->numbered);
    Expr *expr = expr_blank(unit, EXPR_TEMPLATE, source->count);
    expr->template = template;
    expr->stops = source->may_stop;
    expr->own = template->is_statement ? IMPACT_WRITES : impact_of_effect(source->effect);
    expr->calls_back = source->effect == EFFECT_CALLS;
    if (expr->calls_back)
        check_call(flattener, expr, unit->emitter->indirect);
    with_arguments(flattener, out, source, expr, is_target);
    unit->holds |= contents_of(template->native);
    // The items of a ds_list must not wait for their list while the collector may run.
    // Nor may it go without one, as nothing would free it then.
    if (template->native == NATIVE_WRAP && expr->count) {
        expr->impact = expr->own = impact_max(expr->own, IMPACT_READS);
        expr->may_stop = expr->stops = true;
    }
    if (template->native == NATIVE_SAME && !is_target)
        return expr->args[0];
    if (template->with_handles)
        return with_handles(unit, expr);
    return is_target ? expr : computed(unit, expr);
}

static Expr *flatten_frame(Flattener *flattener, Block *out, const IrExpr *source)
{
    Unit *unit = flattener->unit;
    Expr *inputs = expr_blank(unit, EXPR_CALL, source->count);
    with_arguments(flattener, out, source, inputs, false);
    Expr *size = expr_blank(unit, EXPR_FRAME_SIZE, 0);
    size->routine = program_routine(source->function);
    Expr *frame = expr_template(unit, "_py_frame($0)", IMPACT_WRITES, expr_finish(size));
    frame = block_add_temporary(unit, out, frame, flattener->line);
    for (int i = 0; i < inputs->count; i++) {
        const char *slot = text_format(unit->emitter->arena, "$0[%d]", FRAME_FIRST_SLOT + i);
        block_add_assign(unit, out, expr_template(unit, slot, IMPACT_READS, frame), inputs->args[i],
                         flattener->line);
    }
    return frame;
}

static Expr *flatten_leaf(Unit *unit, const IrExpr *source)
{
    Expr *expr = expr_blank(unit, EXPR_UNDEFINED, 0);
    if (source->kind == IR_STRING) {
        expr->kind = EXPR_STRING;
        expr->text = &source->text;
    } else if (source->kind == IR_REFERENCE) {
        expr->kind = EXPR_REFERENCE;
        expr->routine = program_routine(source->function);
    } else if (source->kind == IR_GLOBAL) {
        expr->kind = EXPR_GLOBAL;
        expr->own = IMPACT_READS;
        expr->global = source->global;
    }
    return expr_finish(expr);
}

static Expr *flatten_operation(Flattener *flattener, Block *out, const IrExpr *source,
                               bool is_target)
{
    Unit *unit = flattener->unit;
    Expr *expr;
    switch (source->kind) {
    case IR_NUMBER:
        return expr_number(unit, source->number);
    case IR_BOOL:
        return expr_bool(unit, source->number != 0);
    case IR_CALL:
        return flatten_call(flattener, out, source);
    case IR_TEMPLATE:
        return flatten_template(flattener, out, source, is_target);
    case IR_FRAME:
        return flatten_frame(flattener, out, source);
    case IR_UNARY:
        expr = expr_blank(unit, source->op[0] == '!' ? EXPR_NOT : EXPR_NEGATIVE, 1);
        break;
    case IR_BINARY:
        expr = expr_blank(unit, EXPR_BINARY, 2);
        expr->op = source->op;
        expr->level = operator_level(source->op);
        expr->compares_ints = source->compares_ints;
        break;
    case IR_FIELD:
        expr = expr_blank(unit, EXPR_FIELD, 1);
        expr->own = IMPACT_READS;
        expr->op = source->op;
        expr->slot = source->slot;
        expr->stops = source->may_stop;
        break;
    default:
        return flatten_leaf(unit, source);
    }
    return computed(unit, with_arguments(flattener, out, source, expr, is_target));
}

Expr *flatten_constant(Unit *unit, const IrExpr *constant)
{
    Flattener flattener = {.unit = unit};
    return flatten_expr(&flattener, &unit->body, constant);
}

// Adds a statement that has its value, after the temporary that the value may need.
static Stmt *add_stmt(Flattener *flattener, Block *out, StmtKind kind, Expr *target, Expr *value)
{
    Unit *unit = flattener->unit;
    Stmt *stmt = stmt_blank(unit, kind, flattener->line);
    stmt->target = target;
    stmt->value = value;
    if (value->kind == EXPR_LOCAL)
        stmt->value = take_back(flattener, out, value, seat_of_value(stmt, flattener->is_in_try));
    else if (!expr_is_atom(value) &&
             !seat_admits(unit, seat_of_value(stmt, flattener->is_in_try), value))
        stmt->value = block_add_temporary(unit, out, value, flattener->line);
    block_add(unit, out, stmt);
    return stmt;
}

static inline bool is_foldable(const Flattener *flattener, const IrExpr *source)
{
    return source->kind == IR_VARIABLE &&
           variables_is_foldable(flattener->unit, &flattener->variables[source->variable->index],
                                 source->variable);
}

static void flatten_evaluation(Flattener *flattener, Block *out, const IrExpr *source)
{
    Expr *value = flatten_expr(flattener, out, source);
    if (!expr_is_idle(value))
        block_add_new(flattener->unit, out, STMT_EVALUATE, value, flattener->line);
}

static void flatten_definition(Flattener *flattener, Block *out, const IrStmt *source)
{
    Unit *unit = flattener->unit;
    Variable *variable = &flattener->variables[source->target->variable->index];
    bool is_temporary = is_foldable(flattener, source->target);
    if (is_temporary && !variable->reads) {
        flatten_evaluation(flattener, out, source->value);
        return;
    }
    Expr *value = flatten_expr(flattener, out, source->value);
    bool is_optional =
        is_foldable(flattener, source->value) || (expr_local(value) && value->local->is_foldable);
    // A call that throws still gives classic a value, which a handler must not find in the target.
    Seat seat = {IMPACT_WRITES, .takes_guard = true,
                 .takes_checked = !flattener->is_in_try || (is_temporary && variable->writes == 1)};
    if (value->is_checked && !seat.takes_checked)
        value = block_add_temporary(unit, out, value, flattener->line);
    Expr *taken = take_back(flattener, out, value, seat);
    if (is_temporary && taken == value &&
        variables_replace(variable, source->target->variable, value))
        return;
    Expr *target = variables_local(unit, variable, source->target->variable, flattener->scope);
    block_add_assign(unit, out, target, taken, flattener->line)->is_optional = is_optional;
}

static void flatten_store(Flattener *flattener, Block *out, const IrStmt *source)
{
    Expr *value = flatten_atom(flattener, out, source->value);
    add_stmt(flattener, out, STMT_ASSIGN, flatten_operation(flattener, out, source->target, true),
             value);
}

static void flatten_if(Flattener *flattener, Block *out, const IrStmt *source)
{
    Expr *test = flatten_expr(flattener, out, source->value);
    if (test->kind == EXPR_BOOL) {
        flatten_block(flattener, out, test->number != 0 ? &source->body : &source->otherwise);
        return;
    }
    Stmt *stmt = add_stmt(flattener, out, STMT_IF, NULL, test);
    flatten_block(flattener, &stmt->body, &source->body);
    flatten_block(flattener, &stmt->otherwise, &source->otherwise);
}

static void flatten_construct(Flattener *flattener, Block *out, const IrStmt *source)
{
    StmtKind kind = source->kind == IR_LOOP ? STMT_LOOP : STMT_BLOCK;
    Stmt *stmt = block_add_new(flattener->unit, out, kind, NULL, flattener->line);
    stmt->is_short = source->is_short;
    Enclosing enclosing = {source, stmt, flattener->enclosing};
    flattener->enclosing = &enclosing;
    flattener->heat += kind == STMT_LOOP;
    if (kind == STMT_LOOP)
        flattener->unit->holds |= HOLDS_LOOP;
    flatten_block(flattener, &stmt->body, &source->body);
    flatten_block(flattener, &stmt->otherwise, &source->otherwise);
    flattener->heat -= kind == STMT_LOOP;
    flattener->enclosing = enclosing.outer;
}

static void flatten_jump(Flattener *flattener, Block *out, const IrStmt *source)
{
    const Enclosing *enclosing = flattener->enclosing;
    while (enclosing && enclosing->source != source->construct)
        enclosing = enclosing->outer;
    assert(enclosing);
    Exit exit = {enclosing->copy, source->kind == IR_CONTINUE};
    block_add_jump(flattener->unit, out, exit, flattener->line);
}

// A generator cannot be resumed inside a switch, so there it is a chain of ifs.
static void flatten_switch_to_ifs(Flattener *flattener, Block *out, const IrStmt *source,
                                  Expr *value)
{
    Unit *unit = flattener->unit;
    int line = flattener->line;
    VEC_EACH (i, source->cases) {
        const IrCase *branch = &source->cases.items[i];
        Expr *test = expr_bool(unit, false);
        VEC_EACH (j, branch->values) {
            Expr *match =
                expr_binary(unit, "==", value, expr_number(unit, branch->values.items[j]));
            test = j ? expr_binary(unit, "||", test, match) : match;
        }
        Stmt *choice = block_add_new(unit, out, STMT_IF, test, line);
        flatten_block(flattener, &choice->body, &branch->body);
        out = &choice->otherwise;
    }
    flatten_block(flattener, out, &source->otherwise);
}

static void flatten_switch(Flattener *flattener, Block *out, const IrStmt *source)
{
    Unit *unit = flattener->unit;
    Expr *value = flatten_atom(flattener, out, source->value);
    bool is_one_test = source->cases.count == 1 && source->cases.items[0].values.count == 1;
    if (unit->function->is_generator || !source->cases.count || is_one_test) {
        flatten_switch_to_ifs(flattener, out, source, value);
        return;
    }
    Stmt *stmt = block_add_new(unit, out, STMT_SWITCH, value, flattener->line);
    VEC_EACH (i, source->cases) {
        Case branch = {.source = &source->cases.items[i]};
        if (!branch.source->values.count)
            continue;
        flatten_block(flattener, &branch.body, &branch.source->body);
        VEC_PUSH(unit->arena, stmt->cases, branch);
    }
    flatten_block(flattener, &stmt->otherwise, &source->otherwise);
}

static void flatten_try(Flattener *flattener, Block *out, const IrStmt *source)
{
    Unit *unit = flattener->unit;
    int line = flattener->line;
    Stmt *stmt = stmt_blank(unit, STMT_TRY, line);
    unit->holds |= HOLDS_UNWINDING;
    stmt->target = source->target ? flatten_expr(flattener, out, source->target)
                                  : local_create(unit, NULL)->expr;
    bool was_in_try = flattener->is_in_try;
    flattener->is_in_try = true;
    flatten_block(flattener, &stmt->body, &source->body);
    flattener->is_in_try = was_in_try;

    int yields_before = flattener->yield_count;
    Block handler = {0};
    flatten_block(flattener, &handler, &source->otherwise);
    if (flattener->yield_count == yields_before) {
        stmt->otherwise = handler;
        block_add(unit, out, stmt);
        return;
    }
    // Only an exception leads into a handler, so one that can be resumed moves after the try.
    Expr *caught = block_add_temporary(unit, out, expr_bool(unit, false), line);
    block_add_assign(unit, &stmt->otherwise, caught, expr_bool(unit, true), line);
    block_add(unit, out, stmt);
    block_add_new(unit, out, STMT_IF, caught, line)->body = handler;
}

static void flatten_return(Flattener *flattener, Block *out, const IrStmt *source)
{
    Unit *unit = flattener->unit;
    if (!unit->routine->is_event && !unit->function->is_constructor) {
        add_stmt(flattener, out, STMT_RETURN, NULL,
                 source->value ? flatten_expr(flattener, out, source->value)
                               : expr_undefined(unit));
        return;
    }
    if (source->value)
        flatten_evaluation(flattener, out, source->value);
    block_add_new(unit, out, STMT_RETURN, NULL, flattener->line);
}

static void flatten_plain(Flattener *flattener, Block *out, const IrStmt *source, StmtKind kind)
{
    Expr *value = flatten_atom(flattener, out, source->value);
    Stmt *stmt = block_add_new(flattener->unit, out, kind, value, flattener->line);
    flatten_block(flattener, &stmt->body, &source->body);
    flatten_block(flattener, &stmt->otherwise, &source->otherwise);
}

static void flatten_stmt(Flattener *flattener, Block *out, const IrStmt *source)
{
    if (source->line)
        flattener->line = source->line;
    switch (source->kind) {
    case IR_EVALUATE:
        flatten_evaluation(flattener, out, source->value);
        break;
    case IR_IF:
        flatten_if(flattener, out, source);
        break;
    case IR_THROW:
        flattener->unit->holds |= HOLDS_UNWINDING;
        flatten_plain(flattener, out, source, STMT_THROW);
        break;
    case IR_WITH:
        flatten_plain(flattener, out, source, STMT_WITH);
        break;
    case IR_YIELD:
        flattener->yield_count++;
        flatten_plain(flattener, out, source, STMT_YIELD);
        break;
    case IR_ASSIGN:
        if (source->target->kind == IR_VARIABLE)
            flatten_definition(flattener, out, source);
        else
            flatten_store(flattener, out, source);
        break;
    case IR_LOOP:
    case IR_BLOCK:
        flatten_construct(flattener, out, source);
        break;
    case IR_LEAVE:
    case IR_CONTINUE:
        flatten_jump(flattener, out, source);
        break;
    case IR_SWITCH:
        flatten_switch(flattener, out, source);
        break;
    case IR_RETURN:
        flatten_return(flattener, out, source);
        break;
    case IR_TRY:
        flatten_try(flattener, out, source);
        break;
    case IR_COMMENT:
        block_add_new(flattener->unit, out, STMT_COMMENT, NULL, 0)->comment = source->comment;
        break;
    }
}

// A function's own body may end in a raise that it seldom comes to.
static bool leads_to_raise(const Flattener *flattener, const IrBlock *block)
{
    IrBlock last = {block->items + block->count - 1, 1, 1};
    bool is_inner = block != &flattener->unit->function->body;
    return graph_is_doomed(is_inner ? &last : block);
}

static void flatten_block(Flattener *flattener, Block *out, const IrBlock *source)
{
    if (!source->count)
        return;
    int heat = flattener->heat;
    if (heat && leads_to_raise(flattener, source))
        flattener->heat = 0;
    if (!out->capacity) {
        out->capacity = source->count * 2;
        out->items = ARENA_ARRAY(flattener->unit->arena, Stmt *, out->capacity);
    }
    const Scope *outer = flattener->scope;
    Scope *scope = ARENA_NEW(flattener->unit->arena, Scope);
    scope->is_open = true;
    flattener->scope = scope;
    VEC_EACH (i, *source)
        flatten_stmt(flattener, out, source->items[i]);
    scope->is_open = false;
    flattener->scope = outer;
    flattener->heat = heat;
}

Unit *flatten_routine(Emitter *emitter, Routine *routine)
{
    Arena *arena = emitter->scratch;
    const IrFunction *function = routine->function;
    Unit *unit = ARENA_NEW(arena, Unit);
    *unit =
        (Unit){arena, emitter, routine, function, .is_classic = emitter->target == TARGET_CLASSIC};
    Flattener flattener = {unit, variables_survey(unit), .heat = routine->is_hot};
    flatten_block(&flattener, &unit->body, &function->body);
    return unit;
}
