// Calls of built-ins that are lowered from their syntax: those that loop in place, and those whose
// arguments are names or classes.
#include "analysis/scopes.h"
#include "lowering/constructs.h"

typedef struct {
    bool stops_on;
    IrExpr *result;
    IrStmt *exit;
} Search;

static void test_item(Lowerer *lw, Value item, void *context)
{
    const Search *search = context;
    IrExpr *truth = test_truth(lw, item);
    Branch branch = branch_begin(lw, search->stops_on ? truth : ir_not(lw->arena, truth));
    add_assign(lw, search->result, ir_bool(lw->arena, search->stops_on));
    add_jump(lw, IR_LEAVE, search->exit);
    branch_end(lw, &branch);
}

static Value lower_any_or_all(Lowerer *lw, Expr *items, bool is_any)
{
    Search search = {is_any, new_temporary(lw), NULL};
    add_assign(lw, search.result, ir_bool(lw->arena, !is_any));
    flow_forget(lw, &(Stmt){.kind = STMT_EXPR, .value = items});
    Region block = region_begin(lw, IR_BLOCK);
    search.exit = block.stmt;
    iterable_each(lw, items, test_item, &search);
    region_end(lw, &block);
    return (Value){search.result, TYPE_BOOL};
}

// A sum of floats from an int is a float only if there was an item, so a flag remembers that.
typedef struct {
    Place *items;
    Place *place;
    IrExpr *total;
    IrExpr *is_float;
} Sum;

static void add_item(Lowerer *lw, Value item, void *context)
{
    const Sum *sum = context;
    place_add(lw->program, sum->items, item.type);
    if (!place_read(lw->program, sum->items)->type.kinds)
        return;
    Value total = place_load(lw, sum->place, hold(lw, sum->total));
    add_assign(lw, sum->total,
               place_store(lw, sum->place, apply_binary(lw, OP_ADD, total, item, false)));
    if (sum->is_float)
        add_assign(lw, sum->is_float, ir_bool(lw->arena, true));
}

static Value lower_sum(Lowerer *lw, Expr *items, Value start)
{
    Program *program = lw->program;
    Place **places = site_places(lw, items, 3);
    Sum sum = {.items = places[0], .total = new_temporary(lw)};
    bool is_flagged = type_kinds(start.type) == KIND_INT &&
                      type_kinds(place_type(program, sum.items)) == KIND_FLOAT;
    sum.place = places[is_flagged ? 1 : 2];
    if (is_flagged) {
        sum.is_float = new_temporary(lw);
        add_assign(lw, sum.is_float, ir_bool(lw->arena, false));
        start = convert(lw, start, TYPE_FLOAT);
    }
    sum.place->keeps_kinds |= !sum.place->is_fixed;
    add_assign(lw, sum.total, place_store(lw, sum.place, start));
    iterable_each(lw, items, add_item, &sum);
    Value total = place_load(lw, sum.place, sum.total);
    if (!is_flagged)
        return total;
    Choice choice = {.keeps_kinds = true};
    Branch branch = branch_begin(lw, sum.is_float);
    choice_add(lw, &choice, total);
    branch_else(lw, &branch);
    choice_add(lw, &choice, (Value){total.expr, TYPE_INT});
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

static void append_item(Lowerer *lw, Value item, void *list)
{
    list_append(lw, *(Value *)list, item);
}

static void add_member(Lowerer *lw, Value item, void *set)
{
    call_method(lw, *(Value *)set, "add", ARGUMENTS(item));
}

static bool lower_collection(Lowerer *lw, const char *name, Expr *items, Value *result)
{
    bool is_set = text_equal(name, "set");
    if ((!is_set && !text_equal(name, "list") && !text_equal(name, "tuple")) ||
        !cursor_takes_apart(lw, items))
        return false;
    *result = is_set ? construct(lw, core_class(lw->program, "set"), NO_ARGUMENTS)
                     : make_list(lw, NO_VALUES);
    iterable_each(lw, items, is_set ? add_member : append_item, result);
    if (text_equal(name, "tuple"))
        *result = list_as_tuple(lw, *result);
    return true;
}

static Value lower_getattr_or(Lowerer *lw, Value receiver, Access access, Value otherwise)
{
    access.kind = ACCESS_FIND;
    IrExpr *found = access_value(lw, receiver, access).expr;
    Choice choice = {0};
    Branch branch = branch_begin(lw, test_missing(lw, found));
    choice_add(lw, &choice, to_any(lw, otherwise));
    branch_else(lw, &branch);
    choice_add(lw, &choice, (Value){found, TYPE_ANY});
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

static bool lower_named_attribute(Lowerer *lw, const char *name, ExprVec args, Value *result)
{
    AccessKind kind = text_equal(name, "getattr")   ? ACCESS_GET
                      : text_equal(name, "hasattr") ? ACCESS_HAS
                      : text_equal(name, "setattr") ? ACCESS_SET
                      : text_equal(name, "delattr") ? ACCESS_DELETE
                                                    : ACCESS_CALL;
    bool has_third = args.count == 3 && (kind == ACCESS_GET || kind == ACCESS_SET);
    if (kind == ACCESS_CALL || !(has_third || (args.count == 2 && kind != ACCESS_SET)) ||
        args.items[1]->kind != EXPR_STR)
        return false;
    Access access = {
        .kind = kind,
        .name = text_copy(lw->arena, args.items[1]->text.bytes, args.items[1]->text.length)};
    Value receiver = lower_expr(lw, args.items[0]);
    ValueVec third = lower_all(lw, (ExprVec){args.items + 2, args.count - 2, 0});
    if (kind == ACCESS_GET && has_third) {
        *result = lower_getattr_or(lw, receiver, access, third.items[0]);
        return true;
    }
    access.args.values = third;
    *result = access_value(lw, receiver, access);
    if (kind == ACCESS_SET || kind == ACCESS_DELETE)
        *result = none_value(lw);
    return true;
}

static Value lower_super(Lowerer *lw)
{
    Symbol *cell = scope_find(lw->scope, "__class__");
    Value self = lower_first_parameter(lw);
    if (!cell)
        return raise_certainly(lw, "RuntimeError", "super(): __class__ cell not found");
    return to_any(lw, call_runtime(lw, "make_super", VALUES(lower_name(lw, "__class__"), self)));
}

// Only module code has no callers whose values the collector would miss. It is shown the
// temporaries of the statement around the call, such as the list that a loop goes through.
static Value lower_collect(Lowerer *lw)
{
    const Scope *frame = lw->instance->scope;
    if (lw->is_classic && frame->kind == SCOPE_MODULE && frame->module->is_given &&
        !holds(lw, named_fact(lw, "imported", frame->module->name))) {
        lw->function->keeps_variables = true;
        for (int i = lw->first_variable, count = lw->function->variables.count; i < count; i++) {
            IrExpr *variable = ARENA_NEW(lw->arena, IrExpr);
            *variable = (IrExpr){.kind = IR_VARIABLE, .variable = lw->function->variables.items[i]};
            call_raw(lw, "pin", EXPRS(variable));
        }
        call_raw(lw, "collect_garbage", NO_EXPRS);
    }
    return int_value(lw, 0);
}

static bool lower_core_call(Lowerer *lw, const char *name, Expr *call, Value *result)
{
    ExprVec args = call->call.args;
    *result = none_value(lw);
    if (text_equal(name, "print"))
        return lower_print(lw, call);
    if (call->call.keywords.count || exprs_have_star(args))
        return false;
    if (lower_object_builtin(lw, name, call, result))
        return true;
    if (args.count == 2 && text_equal(name, "isinstance"))
        *result = (Value){test_instance_of(lw, lower_expr(lw, args.items[0]), args.items[1], false),
                          TYPE_BOOL};
    else if (args.count == 1 && (text_equal(name, "any") || text_equal(name, "all")))
        *result = lower_any_or_all(lw, args.items[0], text_equal(name, "any"));
    else if (text_equal(name, "sum") &&
             (args.count == 1 || (args.count == 2 && expr_is_number(args.items[1], &(double){0}))))
        *result = lower_sum(lw, args.items[0],
                            args.count == 2 ? lower_expr(lw, args.items[1]) : int_value(lw, 0));
    else if (args.count == 1 && (text_equal(name, "str") || text_equal(name, "repr")))
        *result = text_of_value(lw, lower_shown(lw, args.items[0]), name[0]);
    else if (args.count == 0 && text_equal(name, "super"))
        *result = lower_super(lw);
    else
        return (args.count == 1 && lower_collection(lw, name, args.items[0], result)) ||
               lower_named_attribute(lw, name, args, result);
    return true;
}

bool lower_builtin_call(Lowerer *lw, const Symbol *callee, Expr *call, Value *result)
{
    const char *name = callee->meaning == MEANING_CLASS      ? callee->cls->name
                       : callee->meaning == MEANING_FUNCTION ? callee->function->public_name
                                                             : NULL;
    if (name && callee->scope->module->kind == MODULE_CORE)
        return lower_core_call(lw, name, call, result);
    if (symbol_is(callee, "gc", "collect") && !call->call.args.count)
        *result = lower_collect(lw);
    else if (symbol_is(callee, "typing", "cast") && call->call.args.count == 2)
        *result = lower_expr(lw, call->call.args.items[1]);
    else
        return false;
    return true;
}
