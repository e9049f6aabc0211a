// The constructors in `collections` and `itertools` take anything, so inference would lose the
// types of the items. Their commonest calls become calls of functions that keep those types.
#include "analysis/generator_expressions.h"
#include "expansion/model.h"

#include <string.h>

// defaultdict(list)  becomes  defaultdict_of(lambda: list(), "list")
static void rewrite_defaultdict(const Tour *tour, Expr *call)
{
    Expansion *expansion = tour->expansion;
    Arena *arena = expansion->arena;
    Expr *factory = call->call.args.items[0];
    const char *name = library_name(expansion, tour->names, factory);
    Expr *title = expr_create(arena, EXPR_STR, call->span);
    title->text = str_from("");
    if (word_is_among(name, "builtins.int builtins.float builtins.bool builtins.str "
                            "builtins.list builtins.dict builtins.set")) {
        title->text = str_from(strchr(name, '.') + 1);
        factory = node_lambda(expansion, NULL, node_call(expansion, factory, NULL));
    }
    call->call.args.items[0] = factory;
    VEC_PUSH(arena, call->call.args, title);
    call->call.callee =
        node_helper(expansion, tour->names->unit, call->span, "_py_defaultdict", "defaultdict_of");
}

// Counter(f(x) for x in xs)  becomes  Counter([f(x) for x in xs]), which needs no generator
static void gather_at_once(Expr *items)
{
    Stmt *stmt = &(Stmt){.kind = STMT_EXPR, .value = items};
    if (items->kind == EXPR_GENERATOR && !body_may_raise_stop((StmtVec){&stmt, 1, 0}))
        items->kind = EXPR_LIST_COMP;
}

// deque([start])  becomes  deque_around([start]), which keeps that list
static void rewrite_deque(const Tour *tour, Expr *call)
{
    Arena *arena = tour->expansion->arena;
    if (!call->call.args.count)
        VEC_PUSH(arena, call->call.args, expr_create(arena, EXPR_LIST, call->span));
    ExprKind kind = call->call.args.items[0]->kind;
    if (call->call.args.count == 1 && (kind == EXPR_LIST || kind == EXPR_LIST_COMP))
        call->call.callee = node_helper(tour->expansion, tour->names->unit, call->span, "_py_deque",
                                        "deque_around");
}

void constructors_rewrite(const Tour *tour, Expr *call, const char *callee)
{
    static const struct {
        const char *callee;
        int count;
        const char *module, *function;
    } plain[] = {
        {"collections.Counter", 0, "_py_counter", "empty_counter"},
        {"collections.Counter", 1, "_py_counting", "counter_of"},
        {"collections.OrderedDict", 0, "_py_ordered_dict", "empty_ordered_dict"},
        {"itertools.product", 2, "_py_itertools", "_pairs"},
    };
    if (call->call.keywords.count || exprs_have_star(call->call.args))
        return;
    if (call->call.args.count == 1 && word_is_among(callee, "collections.Counter collections.deque"))
        gather_at_once(call->call.args.items[0]);
    if (text_equal(callee, "collections.defaultdict") && call->call.args.count == 1)
        rewrite_defaultdict(tour, call);
    if (text_equal(callee, "collections.deque"))
        rewrite_deque(tour, call);
    if (text_equal(callee, "itertools.combinations") && call->call.args.count == 2 &&
        call->call.args.items[1]->kind == EXPR_INT && call->call.args.items[1]->number.value == 2) {
        call->call.callee = node_helper(tour->expansion, tour->names->unit, call->span,
                                        "_py_itertools", "_couples");
        call->call.args.count = 1;
    }
    for (int i = 0; i < COUNT_OF(plain); i++) {
        if (text_equal(callee, plain[i].callee) && call->call.args.count == plain[i].count)
            call->call.callee = node_helper(tour->expansion, tour->names->unit, call->span,
                                            plain[i].module, plain[i].function);
    }
}
