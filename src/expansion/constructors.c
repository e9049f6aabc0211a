// The constructors in `collections` and `itertools` take anything, so inference would lose the
// types of the items. Their commonest calls become calls of functions that keep those types.
#include "analysis/generator_expressions.h"
#include "expansion/model.h"

#include <string.h>

static bool is_plain_class(Referent referent)
{
    unsigned harmless = TRAIT_GENERIC | TRAIT_NAMED_TUPLE | TRAIT_FROZEN;
    return referent.kind == REFERENT_CLASS && !referent.may_be_subclass &&
           !(referent.outline->traits & ~harmless);
}

// defaultdict(list)  becomes  defaultdict_of_builtin(lambda: list(), "list")
static void rewrite_defaultdict(const Tour *tour, Expr *call)
{
    Expansion *expansion = tour->expansion;
    Arena *arena = expansion->arena;
    Expr *factory = call->call.args.items[0];
    const char *name = library_name(expansion, tour->names, factory);
    Expr *title = node_text(expansion, call->span, "");
    bool is_builtin = word_is_among(name, "builtins.int builtins.float builtins.bool builtins.str "
                                          "builtins.list builtins.dict builtins.set");
    if (is_builtin) {
        title->text = str_from(strchr(name, '.') + 1);
        factory = node_lambda(expansion, NULL, node_call(expansion, factory, NULL));
    } else if (word_is_among(name, "collections.Counter collections.deque") ||
               is_plain_class(referent_of(expansion, tour->names, factory))) {
        VEC_PUSH(arena, expansion->class_factories, ((ClassFactory){call, tour->names, name}));
    }
    call->call.args.items[0] = factory;
    VEC_PUSH(arena, call->call.args, title);
    call->call.callee = node_helper(expansion, tour->names->unit, call->span, "_py_defaultdict",
                                    is_builtin ? "defaultdict_of_builtin" : "defaultdict_of");
}

static Expr *joined(Expansion *expansion, Expr *left, Expr *right)
{
    Expr *expr = expr_create(expansion->arena, EXPR_BINARY, left->span);
    expr->binary.left = left;
    expr->binary.op = OP_ADD;
    expr->binary.right = right;
    return expr;
}

// Cell.__module__ + "." + Cell.__qualname__, which fails as `Cell` would if it is not yet defined.
static Expr *title_of(Expansion *expansion, const Expr *cls)
{
    Expr *module =
        node_attribute(expansion, node_name(expansion, cls->span, cls->name), "__module__");
    Expr *name =
        node_attribute(expansion, node_name(expansion, cls->span, cls->name), "__qualname__");
    return joined(expansion, joined(expansion, module, node_text(expansion, cls->span, ".")), name);
}

// defaultdict_of(Cell, "")  becomes  defaultdict_of(lambda: Cell(), "main.Cell"), so that the class
// is no value. Only where nothing asks for the factory; to do so by a computed name is an error.
void constructors_call_factories(Expansion *expansion)
{
    if (map_get(&expansion->read_attributes, "default_factory") ||
        survey_found_any(&expansion->mentions, "dataclasses.asdict dataclasses.astuple"))
        return;
    VEC_EACH (i, expansion->class_factories) {
        const ClassFactory *factory = &expansion->class_factories.items[i];
        Expr **args = factory->call->call.args.items;
        if (factory->names->kind == NAMESPACE_CLASS ||
            (!factory->library_class && args[0]->kind != EXPR_NAME))
            continue;
        args[1] = factory->library_class
                      ? node_text(expansion, args[0]->span, factory->library_class)
                      : title_of(expansion, args[0]);
        Expr *call = node_call(expansion, args[0], NULL);
        constructors_rewrite(&(Tour){.expansion = expansion, .names = factory->names}, call,
                             factory->library_class);
        args[0] = node_lambda(expansion, NULL, call);
    }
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
    if (call->call.args.count == 1 &&
        word_is_among(callee, "collections.Counter collections.deque"))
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

// Where a loop takes the items at once, these need not start their inputs before the first. So
// each can be a plain generator, whose code the loop takes in.
void constructors_rewrite_looped(const Tour *tour, Expr *call)
{
    static const struct {
        const char *callee;
        int count;    // 0 for any, as one tuple
        int constant; // that the last argument has to be, and that is dropped; or 0
        const char *generator;
    } table[] = {
        {"itertools.accumulate", 1, 0, "_running_totals"},
        {"itertools.chain", 0, 0, "_flatten"},
        {"itertools.chain.from_iterable", 1, 0, "_flatten"},
        {"itertools.combinations", 2, 3, "_threesomes"},
        {"itertools.combinations", 2, 0, "_all_combinations"},
        {"itertools.islice", 2, 0, "_first_items"},
        {"itertools.pairwise", 1, 0, "_each_with_next"},
        {"itertools.permutations", 2, 2, "_each_with_others"},
        {"itertools.permutations", 1, 0, "_all_permutations"},
        {"itertools.product", 3, 0, "_triples"},
        {"itertools.zip_longest", 2, 0, "_filled_pairs"},
    };
    Expansion *expansion = tour->expansion;
    if (call->kind != EXPR_CALL || !call->call.args.count || exprs_have_star(call->call.args))
        return;
    const char *callee = library_name(expansion, tour->names, call->call.callee);
    if (call->call.keywords.count >
        (text_equal(callee, "itertools.zip_longest") && call_keyword(call, "fillvalue")))
        return;
    const Expr *method = call->call.callee;
    if (method->kind == EXPR_ATTRIBUTE && text_equal(method->attribute.name, "from_iterable") &&
        text_equal(library_name(expansion, tour->names, method->attribute.value),
                   "itertools.chain"))
        callee = "itertools.chain.from_iterable";
    ExprVec *args = &call->call.args;
    if (text_equal(callee, "builtins.enumerate") && args->count == 1)
        constructors_rewrite_looped(tour, args->items[0]);
    for (int i = 0; callee && callee[0] == 'i' && i < COUNT_OF(table); i++) {
        const Expr *last = VEC_LAST(*args);
        if (!text_equal(callee, table[i].callee) ||
            (table[i].count && table[i].count != args->count) ||
            (table[i].constant &&
             (last->kind != EXPR_INT || last->number.value != table[i].constant)))
            continue;
        args->count -= table[i].constant != 0;
        if (!table[i].count) {
            Expr *all = expr_create(expansion->arena, EXPR_TUPLE, call->span);
            all->items = *args;
            *args = (ExprVec){0};
            VEC_PUSH(expansion->arena, *args, all);
        }
        call->call.callee = node_helper(expansion, tour->names->unit, call->span, "_py_itertools",
                                        table[i].generator);
        return;
    }
}

// CPython evaluates them after the iterator has taken its inputs. Neither may change the other.
static bool has_quiet_keywords(const Tour *tour, const Expr *call)
{
    VEC_EACH (i, call->call.keywords) {
        const Keyword *keyword = &call->call.keywords.items[i];
        const Expr *value = keyword->value;
        if (!word_is_among(keyword->name, "key default reverse") ||
            !(expr_is_literal(value) || (value->kind == EXPR_NAME && name_is_steady(tour, value)) ||
              (value->kind == EXPR_LAMBDA && !def_has_defaults(value->lambda))))
            return false;
    }
    return true;
}

void constructors_rewrite_consumed(const Tour *tour, const Expr *call, const char *callee)
{
    if (call->call.args.count != 1)
        return;
    Expr *items = call->call.args.items[0];
    if (items->kind == EXPR_GENERATOR)
        items = items->comprehension.clauses.items[0].iter;
    if (items->kind == EXPR_CALL && has_quiet_keywords(tour, call) &&
        word_is_among(callee, "builtins.list builtins.tuple builtins.set builtins.sorted "
                              "builtins.min builtins.max builtins.sum builtins.any builtins.all"))
        constructors_rewrite_looped(tour, items);
}
