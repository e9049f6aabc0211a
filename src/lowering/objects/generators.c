// A generator function is two scripts: one that makes the generator, and its body, which the
// emitter turns into a state machine.
#include "frontend/walk.h"
#include "lowering/constructs.h"

static IrFunction *reset_resume(Lowerer *lw)
{
    Instance *instance = lw->instance;
    if (!instance->resume) {
        instance->resume = ARENA_NEW(lw->program->arena, IrFunction);
        instance->resume->name = text_format(lw->program->arena, "%s_resume", instance->ir.name);
    }
    *instance->resume = (IrFunction){
        .name = instance->resume->name,
        .claim = NAME_PRIVATE,
        .module = instance->ir.module,
        .python_name = instance->ir.python_name,
        .origin = instance->ir.origin,
        .parameter_count = 3,
        .counts_depth = instance->ir.counts_depth,
        .is_generator = true,
    };
    return instance->resume;
}

static Type generator_type(Lowerer *lw)
{
    Function *function = lw->instance->function;
    if (is_builtin_function(function))
        return hint_type(lw->program, hint_of_result(lw->program, function));
    Type type = {.kinds = KIND_OBJECT, .cls = core_class(lw->program, "generator"), .count = 1};
    type.items = site_places(lw, function, 1);
    place_make_tagged(lw->program, type.items[0]);
    return type;
}

static IrExpr *frame_input(Lowerer *lw, const char *name)
{
    IrExpr *variable = ir_new_variable(lw->arena, lw->function, name);
    VEC_PUSH(lw->arena, lw->function->frame_inputs, variable->variable);
    return variable;
}

typedef struct {
    Walker walker;
    bool has_result;
} ResultFinder;

static void find_result(Walker *walker, Stmt *stmt)
{
    ((ResultFinder *)walker)->has_result |= stmt->kind == STMT_RETURN && stmt->value;
    if (stmt->kind != STMT_FUNCTION_DEF)
        walk_stmt_children(walker, stmt);
}

static void skip_expr(Walker *walker, Expr *expr)
{
    (void)walker;
    (void)expr;
}

static bool returns_a_value(const Function *function)
{
    ResultFinder finder = {{skip_expr, find_result}, false};
    walk_body(&finder.walker, function->def->body);
    return finder.has_result;
}

void lower_generator_body(Lowerer *lw, ValueVec values)
{
    Arena *arena = lw->arena;
    const Function *function = lw->instance->function;
    IrFunction *resume = reset_resume(lw);
    IrExprVec inputs = {0};
    VEC_EACH (i, values)
        VEC_PUSH(arena, inputs, values.items[i].expr);
    if (lw->function_value)
        VEC_PUSH(arena, inputs, lw->function_value);
    if (returns_a_value(function))
        establish(lw, feature_is_needed(lw, "generator results"));
    Type type = generator_type(lw);
    IrExpr *frame = hold(lw, ir_frame(arena, resume, inputs));
    IrExprVec args =
        EXPRS(ir_reference(arena, resume), frame, ir_text(arena, function->scope->qualified_name));
    lower_return(lw, (Value){call_raw(lw, "make_generator", args), type});

    lw->function = resume;
    lw->block = &resume->body;
    lw->is_dead = false;
    lw->yielded = type.items[0];
    ir_new_variable(arena, resume, "frame");
    lw->sent = ir_new_variable(arena, resume, "sent");
    lw->thrown = ir_new_variable(arena, resume, "thrown");
    VEC_EACH (i, values) {
        const char *name = function->def->params.items[i].name;
        values.items[i].expr = frame_input(lw, name[0] == '.' ? name + 1 : name);
    }
    if (lw->function_value)
        lw->function_value = frame_input(lw, "closure");
    lower_plain_body(lw, values);
}

static void add_yield(Lowerer *lw, Value value, void *unused)
{
    (void)unused;
    IrExpr *stored = place_store(lw, lw->yielded, value);
    add_stmt(lw, (IrStmt){.kind = IR_YIELD, .value = stored});
}

static IrExpr *step_by_steering(Lowerer *lw, Value generator, IrExpr *sent, IrExpr *thrown)
{
    Function *steer = class_find_member(generator.type.cls, "_steer", NULL)->function;
    return call_typed_raw(lw, steer, EXPRS(generator.expr, sent, thrown));
}

// Until something is sent or thrown it is a plain loop, which fusion.c can take in. That drops the
// `if` at its end, as the generator's own code then gets what is sent.
static void delegate_to_generator(Lowerer *lw, Value generator)
{
    Region plain = region_begin(lw, IR_LOOP);
    add_yield(lw, advance_stepper(lw, generator, plain.stmt), NULL);
    IrExpr *is_plain = ir_bool(lw->arena, true);
    if (holds(lw, &lw->lowering->steers_generators))
        is_plain = ir_and(lw->arena, test_missing(lw, lw->thrown),
                          test_none(lw, (Value){lw->sent, TYPE_ANY}));
    Branch branch = branch_begin(lw, ir_not(lw->arena, is_plain));
    if (!lw->is_dead) {
        Region steered = region_begin(lw, IR_LOOP);
        IrExpr *item = step_by_steering(lw, generator, lw->sent, lw->thrown);
        add_leave_if(lw, test_missing(lw, item), plain.stmt);
        add_yield(lw, place_load(lw, generator.type.items[0], item), NULL);
        region_end(lw, &steered);
    }
    branch_end(lw, &branch);
    region_end(lw, &plain);
}

static Value lower_delegation(Lowerer *lw, Expr *expr)
{
    bool is_discarded = lw->discarded == expr;
    Value source = lower_expr(lw, expr->operand);
    if (is_exact_builtin(lw, source.type, "generator")) {
        delegate_to_generator(lw, source);
        return is_discarded || lw->is_dead
                   ? none_value(lw)
                   : untag(lw, read_field_named(lw, source, "result"), TYPE_ANY);
    }
    IrExpr *delegate = call_runtime(lw, "start_delegate", VALUES(source)).expr;
    IrExpr *sent = new_temporary(lw);
    IrExpr *thrown = new_temporary(lw);
    add_assign(lw, sent, ir_undefined(lw->arena));
    add_assign(lw, thrown, lw->missing);
    Region loop = region_begin(lw, IR_LOOP);
    IrExpr *item = call_raw(lw, "step_delegate", EXPRS(delegate, sent, thrown));
    add_leave_if(lw, test_missing(lw, item), loop.stmt);
    add_yield(lw, (Value){item, TYPE_ANY}, NULL);
    add_assign(lw, sent, lw->sent);
    add_assign(lw, thrown, lw->thrown);
    region_end(lw, &loop);
    return untag(lw, call_raw(lw, "delegate_result", EXPRS(delegate)), TYPE_ANY);
}

Value lower_yield(Lowerer *lw, Expr *expr)
{
    bool is_steered = holds(lw, &lw->lowering->steers_generators);
    if (expr->kind == EXPR_YIELD_FROM && (is_steered || lw->discarded != expr))
        return lower_delegation(lw, expr);
    if (expr->kind == EXPR_YIELD_FROM)
        iterable_each(lw, expr->operand, add_yield, NULL);
    else
        add_yield(lw, expr->operand ? lower_expr(lw, expr->operand) : none_value(lw), NULL);
    if (!is_steered)
        return none_value(lw);
    Branch branch = branch_begin(lw, ir_not(lw->arena, test_missing(lw, lw->thrown)));
    call_raw(lw, "reraise", EXPRS(lw->thrown));
    branch_end(lw, &branch);
    return held_value(lw, lw->sent, TYPE_ANY);
}
