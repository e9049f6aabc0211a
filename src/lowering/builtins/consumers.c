// Built-ins that use up an iterable at once, as loops in place. A generator expression, `map` or
// `filter` that feeds one makes no object:
//
//     sum(map(len, words))    becomes    total = 0; for (...) { total += string_length(word); }
#include "analysis/scopes.h"
#include "lowering/constructs.h"

#include <math.h>

static bool is_path(const Expr *expr)
{
    return expr->kind == EXPR_NAME ||
           (expr->kind == EXPR_ATTRIBUTE && is_path(expr->attribute.value));
}

// Whether no property, and no `__getattr__`, can run on the way.
static bool is_plain_path(const Lowerer *lw, const Expr *expr)
{
    const Map *names = &lw->program->method_names;
    return expr->kind == EXPR_NAME ||
           (expr->kind == EXPR_ATTRIBUTE && !map_get(names, expr->attribute.name) &&
            !map_get(names, "__getattr__") && is_plain_path(lw, expr->attribute.value));
}

// Whether it may be evaluated while a loop over the first argument is being opened.
static bool is_quiet(const Expr *expr)
{
    return is_path(expr) || expr_is_literal(expr) || expr->kind == EXPR_LAMBDA;
}

static bool names_generator_method(const Module *module, const char *name)
{
    VEC_EACH (i, module->scope->symbols.entries) {
        const Symbol *symbol = module->scope->symbols.entries.items[i].value;
        const Member *member =
            symbol->meaning == MEANING_CLASS ? map_get(&symbol->cls->members, name) : NULL;
        if (member && member->function && member->function->is_generator)
            return true;
    }
    return false;
}

// A guess by the name. A loop is right for any iterable, and can take in a generator's code.
static bool may_call_generator(Lowerer *lw, const Expr *items)
{
    if (items->kind != EXPR_CALL || lw->scope->module->kind != MODULE_USER)
        return false;
    const Expr *callee = items->call.callee;
    const Symbol *symbol = symbol_of_expr(lw->program, lw->scope, callee);
    if (symbol && symbol->meaning == MEANING_FUNCTION)
        return symbol->function->is_generator && (symbol->scope->module == lw->scope->module ||
                                                  symbol->scope->module->kind == MODULE_LIBRARY);
    return callee->kind == EXPR_ATTRIBUTE &&
           names_generator_method(lw->scope->module, callee->attribute.name);
}

static bool needs_no_object(Lowerer *lw, const Expr *items)
{
    return cursor_takes_apart(lw, items) || is_stage(lw, items) || may_call_generator(lw, items);
}

// any, all and sum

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
    bool starts_as_int; // so that adding False changes nothing
} Sum;

static void add_item(Lowerer *lw, Value item, void *context)
{
    const Sum *sum = context;
    place_add(lw->program, sum->items, item.type);
    if (!sum->items->type.kinds)
        return;
    bool counts = sum->starts_as_int && type_kinds(item.type) == KIND_BOOL;
    Branch branch = branch_begin(lw, counts ? item.expr : ir_bool(lw->arena, true));
    Value total = place_load(lw, sum->place, hold(lw, sum->total));
    total = apply_binary(lw, OP_ADD, total, counts ? int_value(lw, 1) : item, false);
    add_assign(lw, sum->total, place_store(lw, sum->place, total));
    branch_end(lw, &branch);
    if (sum->is_float)
        add_assign(lw, sum->is_float, ir_bool(lw->arena, true));
}

static bool needs_flag(const Sum *sum, Value start)
{
    return type_kinds(start.type) == KIND_INT && type_kinds(sum->items->type) == KIND_FLOAT;
}

static Value lower_sum(Lowerer *lw, Expr *items, Value start, bool may_give_float)
{
    Place **places = site_places(lw, items, 3);
    Sum sum = {.items = places[0], .total = new_temporary(lw)};
    sum.starts_as_int = type_kinds(start.type) == KIND_INT;
    bool is_flagged = needs_flag(&sum, start);
    sum.place = places[is_flagged ? 1 : 2];
    if (is_flagged && !may_give_float) {
        sum.is_float = new_temporary(lw);
        add_assign(lw, sum.is_float, ir_bool(lw->arena, false));
    }
    sum.place->keeps_kinds |= !sum.place->is_fixed;
    Value first = is_flagged ? convert(lw, start, TYPE_FLOAT) : start;
    add_assign(lw, sum.total, place_store(lw, sum.place, first));
    iterable_each(lw, items, add_item, &sum);
    // Watching the items' place would cost every sum a second run.
    if (is_flagged != needs_flag(&sum, start))
        agenda_add(&lw->program->agenda, &lw->instance->task);
    Value total = place_load(lw, sum.place, sum.total);
    if (!sum.is_float)
        return total;
    Choice choice = {.keeps_kinds = true};
    Branch branch = branch_begin(lw, sum.is_float);
    choice_add(lw, &choice, total);
    branch_else(lw, &branch);
    choice_add(lw, &choice, (Value){total.expr, TYPE_INT});
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

// min and max

enum { MOST_RANK_PARTS = 4 };

typedef struct {
    const Expr *call;
    Applied key;
    Value fallback; // or GENERAL
    bool is_min;
    Place **places; // of the item and of its rank
    IrExpr *is_empty;
    IrExpr *item;
    IrExpr *rank;
    bool ranks_are_ints; // so any beats an infinity, and `item` is MISSING in place of `is_empty`
    IrStmt *start;       // an empty block before the loop
    IrExprVec parts; // in place of `rank`, if that is a short tuple, which then need not be made
} Best;

static void split_rank(Lowerer *lw, Best *best, Type ranks)
{
    if (!best->key.expr || !is_fixed_tuple(ranks) || ranks.count > MOST_RANK_PARTS ||
        best->parts.count)
        return;
    IrBlock *block = lw->block;
    lw->block = &best->start->body;
    for (int i = 0; i < ranks.count; i++) {
        IrExpr *part = new_temporary(lw);
        add_assign(lw, part, ir_number(lw->arena, 0));
        VEC_PUSH(lw->arena, best->parts, part);
    }
    lw->block = block;
}

static IrExpr *load_rank(Lowerer *lw, const Best *best)
{
    if (!best->parts.count)
        return hold(lw, best->key.expr ? best->rank : best->item);
    IrExprVec parts = {0};
    VEC_EACH (i, best->parts) {
        IrExpr *part = hold(lw, best->parts.items[i]);
        VEC_PUSH(lw->arena, parts, part);
    }
    return make_raw_tuple(lw, parts);
}

static void store_rank(Lowerer *lw, const Best *best, IrExpr *rank)
{
    if (!best->parts.count)
        add_assign(lw, best->rank, rank);
    VEC_EACH (i, best->parts)
        add_assign(lw, best->parts.items[i],
                   call_raw(lw, "tuple_field", EXPRS(rank, ir_number(lw->arena, i))));
}

// A plain number can be compared with the 0 that stands for the rank before the first item.
static IrExpr *test_better(Lowerer *lw, Best *best, Place *ranks, Value rank)
{
    best->ranks_are_ints = type_kinds(place_type(lw->program, ranks)) == KIND_INT;
    if (best->ranks_are_ints)
        return hold(lw, compare_ints(lw, rank.expr, best->is_min ? "<" : ">", best->rank));
    bool is_safe = type_form(place_type(lw->program, ranks)) == FORM_NUMBER &&
                   !place_read(lw->program, ranks)->is_tagged;
    IrExpr *is_better = hold(lw, best->is_empty);
    Branch branch =
        branch_begin(lw, is_safe ? ir_bool(lw->arena, true) : ir_not(lw->arena, is_better));
    Value rival = place_load(lw, ranks, load_rank(lw, best));
    IrExpr *wins =
        test_truth(lw, apply_compare(lw, best->is_min ? CMP_LT : CMP_GT, rank, rival, true));
    if (is_safe)
        is_better = hold(lw, ir_or(lw->arena, is_better, wins));
    else
        add_assign(lw, is_better, wins);
    branch_end(lw, &branch);
    return is_better;
}

static void keep_if_better(Lowerer *lw, Value item, void *context)
{
    Best *best = context;
    Value rank = apply_key(lw, &best->key, item);
    Place *ranks = best->places[best->key.expr != NULL];
    place_add(lw->program, ranks, rank.type);
    split_rank(lw, best, place_type(lw->program, ranks));
    Branch branch = branch_begin(lw, test_better(lw, best, ranks, rank));
    add_assign(lw, best->item, place_store(lw, best->places[0], item));
    if (best->key.expr || best->ranks_are_ints)
        store_rank(lw, best, place_store(lw, ranks, rank));
    add_assign(lw, best->is_empty, ir_bool(lw->arena, false));
    branch_end(lw, &branch);
}

static void start_search(Lowerer *lw, void *context)
{
    Best *best = context;
    VEC_EACH (i, best->call->call.keywords) {
        const Keyword *option = &best->call->call.keywords.items[i];
        if (text_equal(option->name, "key"))
            best->key = lower_applied(lw, option->value);
        else
            best->fallback = lower_expr(lw, option->value);
    }
}

static Value lower_best(Lowerer *lw, const char *name, const Expr *call)
{
    Best best = {.call = call,
                 .is_min = text_equal(name, "min"),
                 .places = site_places(lw, call, 2),
                 .is_empty = new_temporary(lw),
                 .item = new_temporary(lw)};
    best.rank = new_temporary(lw);
    best.places[0]->keeps_kinds = true;
    add_assign(lw, best.is_empty, ir_bool(lw->arena, true));
    IrExpr *zero = ir_number(lw->arena, 0);
    IrStmt *no_item = add_stmt(lw, (IrStmt){IR_ASSIGN, .target = best.item, .value = zero});
    IrStmt *no_rank = add_stmt(lw, (IrStmt){IR_ASSIGN, .target = best.rank, .value = zero});
    best.start = add_stmt(lw, (IrStmt){.kind = IR_BLOCK});
    argument_each(lw, call->call.args.items[0], start_search, keep_if_better, &best);
    if (best.ranks_are_ints) {
        no_item->value = lw->missing;
        no_rank->value = ir_number(lw->arena, best.is_min ? INFINITY : -INFINITY);
        best.is_empty = test_missing(lw, best.item);
    }
    Choice choice = {.keeps_kinds = true};
    Branch branch = branch_begin(lw, best.is_empty);
    const char *complaint = text_format(lw->arena, "%s() arg is an empty sequence", name);
    choice_add(lw, &choice,
               best.fallback.expr
                   ? best.fallback
                   : raise_builtin(lw, "ValueError", ARGUMENTS(str_value(lw, complaint))));
    branch_else(lw, &branch);
    choice_add(lw, &choice, place_load(lw, best.places[0], best.item));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

// next

typedef struct {
    Place *place;
    IrExpr *is_empty;
    IrExpr *item;
    IrStmt *exit;
} First;

static void take_first(Lowerer *lw, Value item, void *context)
{
    const First *first = context;
    add_assign(lw, first->item, place_store(lw, first->place, item));
    add_assign(lw, first->is_empty, ir_bool(lw->arena, false));
    add_jump(lw, IR_LEAVE, first->exit);
}

// What `next` would take its item from, if that needs no iterator object; else NULL. A default is
// evaluated first here, so either it or the source must not mind.
static Expr *source_of_first(Lowerer *lw, ExprVec args)
{
    Expr *items = args.items[0];
    bool is_opened = knows_types(lw) && is_builtin_call(lw->program, lw->scope, items, "iter", 1);
    bool is_lazy = is_lazy_generator_expression(items);
    if (args.count > 2 ||
        !(items->kind == EXPR_GENERATOR || is_opened || is_lazy || is_stage(lw, items)))
        return NULL;
    if (args.count == 2 && !expr_is_literal(args.items[1]) &&
        !(is_lazy && is_plain_path(lw, args.items[1]) &&
          is_plain_path(lw, items->call.args.items[0])))
        return NULL;
    return is_opened ? items->call.args.items[0] : items;
}

static Value lower_first(Lowerer *lw, ExprVec args)
{
    Value otherwise = args.count == 2 ? lower_expr(lw, args.items[1]) : GENERAL;
    First first = {site_place(lw, args.items[0]), new_temporary(lw), new_temporary(lw), NULL};
    first.place->keeps_kinds = true;
    add_assign(lw, first.is_empty, ir_bool(lw->arena, true));
    add_assign(lw, first.item, ir_undefined(lw->arena));
    flow_forget(lw, &(Stmt){.kind = STMT_EXPR, .value = args.items[0]});
    Region block = region_begin(lw, IR_BLOCK);
    first.exit = block.stmt;
    iterable_each(lw, source_of_first(lw, args), take_first, &first);
    region_end(lw, &block);
    Choice choice = {.keeps_kinds = true};
    Branch branch = branch_begin(lw, first.is_empty);
    choice_add(lw, &choice,
               args.count == 2 ? otherwise : raise_builtin(lw, "StopIteration", NO_ARGUMENTS));
    branch_else(lw, &branch);
    choice_add(lw, &choice, place_load(lw, first.place, first.item));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

// Collections

static Value gather(Lowerer *lw, Expr *items)
{
    Value list = make_list(lw, NO_VALUES);
    iterable_each(lw, items, append_item, &list);
    return list;
}

typedef struct {
    const Expr *call;
    bool applies_key; // here, as it is a method that would otherwise have to be bound
    Applied key;
    Value reverse;
    Value items;
    Value ranks;
} Sorting;

static void start_sorting(Lowerer *lw, void *context)
{
    Sorting *sorting = context;
    VEC_EACH (i, sorting->call->call.keywords) {
        const Keyword *option = &sorting->call->call.keywords.items[i];
        if (text_equal(option->name, "reverse"))
            sorting->reverse = lower_expr(lw, option->value);
        else if (sorting->applies_key)
            sorting->key = lower_applied(lw, option->value);
        else
            sorting->key.value = lower_expr(lw, option->value);
    }
}

static void append_unsorted(Lowerer *lw, Value item, void *context)
{
    list_append(lw, ((const Sorting *)context)->items, item);
}

static void append_rank(Lowerer *lw, Value item, void *context)
{
    const Sorting *sorting = context;
    list_append(lw, sorting->ranks, apply_key(lw, &sorting->key, item));
}

static void check_reverse(Lowerer *lw, Sorting *sorting)
{
    if (type_kinds(sorting->reverse.type) != KIND_BOOL)
        sorting->reverse = check_index(lw, sorting->reverse);
}

// `sorted(table.items())` on keys that are all ints or all strs never compares the values.
static bool is_sorted_by_keys(Lowerer *lw, const Expr *call, Value table)
{
    const Expr *view = call->call.args.items[0];
    if (call_keyword(call, "key") || !text_equal(view->call.callee->attribute.name, "items") ||
        (table.type.kinds & KIND_INEXACT) || !is_view_of_dict(lw, view, table))
        return false;
    unsigned keys = type_kinds(place_type(lw->program, table.type.items[0]));
    return keys == KIND_STR || keys == KIND_INT;
}

static Value lower_sorted(Lowerer *lw, const Expr *call)
{
    Expr *source = call->call.args.items[0];
    Sorting sorting = {call, call_keyword(call, "key") && !needs_no_object(lw, source),
                       .key.value = none_value(lw), .reverse = bool_value(lw, false)};
    Value owner =
        is_view(lw, source) ? lower_expr(lw, source->call.callee->attribute.value) : GENERAL;
    if (owner.expr && is_sorted_by_keys(lw, call, owner)) {
        start_sorting(lw, &sorting);
        check_reverse(lw, &sorting);
        return call_runtime(lw, "sorted_items", VALUES(owner, sorting.reverse));
    }
    sorting.items = make_list(lw, NO_VALUES);
    if (owner.expr)
        view_each(lw, source, owner, start_sorting, append_unsorted, &sorting);
    else
        argument_each(lw, source, start_sorting, append_unsorted, &sorting);
    check_reverse(lw, &sorting);
    if (!sorting.applies_key) {
        call_runtime(lw, "sort_list", VALUES(sorting.items, sorting.key.value, sorting.reverse));
        return sorting.items;
    }
    lw->node = sorting.key.expr;
    sorting.ranks = make_list(lw, NO_VALUES);
    lw->node = call;
    value_each(lw, sorting.items, append_rank, &sorting);
    call_runtime(lw, "sort_by_ranks", VALUES(sorting.items, sorting.ranks, sorting.reverse));
    return sorting.items;
}

typedef struct {
    Value list;
    int most;
    IrStmt *exit;
} Taking;

static void take_item(Lowerer *lw, Value item, void *context)
{
    const Taking *taking = context;
    list_append(lw, taking->list, item);
    IrExpr *size = call_raw(lw, "list_size", EXPRS(taking->list.expr));
    add_leave_if(lw, compare_ints(lw, size, ">", ir_number(lw->arena, taking->most)), taking->exit);
}

// `xs, ys = zip(*points)`, so that each column keeps its own type.
static Value lower_unzipped(Lowerer *lw, int width, Value rows)
{
    bool is_list = !lw->is_dead && type_is_instance(rows.type, CLASS_LIST);
    Type row = is_list ? place_type(lw->program, rows.type.items[0]) : TYPE_ANY;
    bool fits = !row.kinds || (is_fixed_tuple(row) && row.count == width);
    const char *helper = !fits ? "zip_all" : width == 2 ? "unzipped_pairs" : "unzipped_triples";
    return call_runtime(lw, helper, VALUES(rows));
}

Value lower_unpacked(Lowerer *lw, ExprVec targets, Expr *items)
{
    Expr *rows = lw->scope->module->kind == MODULE_USER ? zipped_rows(lw, items) : NULL;
    if (rows && (targets.count == 2 || targets.count == 3) && !exprs_have_star(targets))
        return lower_unzipped(lw, targets.count, lower_expr(lw, rows));
    if (!is_lazy_generator_expression(items) && !is_stage(lw, items) && !is_map_call(lw, items))
        return GENERAL;
    const void *node = lw->node;
    lw->node = items;
    Taking taking = {make_list(lw, NO_VALUES), targets.count, NULL};
    Region block = region_begin(lw, IR_BLOCK);
    taking.exit = block.stmt;
    if (exprs_have_star(targets))
        iterable_each(lw, items, append_item, &taking.list);
    else
        iterable_each(lw, items, take_item, &taking);
    region_end(lw, &block);
    lw->node = node;
    return taking.list;
}

static bool is_sure_to_give_pairs(Lowerer *lw, const Expr *items)
{
    if (items->kind == EXPR_GENERATOR) {
        const Expr *element = items->comprehension.element;
        return element->kind == EXPR_TUPLE && element->items.count == 2 &&
               !exprs_have_star(element->items);
    }
    return is_builtin_call(lw->program, lw->scope, items, "zip", 2);
}

static void store_pair(Lowerer *lw, Value pair, void *dict)
{
    Index key = {.parts = {tuple_item(lw, pair, 0)}};
    subscript_set(lw, *(Value *)dict, key, tuple_item(lw, pair, 1));
}

static bool lower_collection(Lowerer *lw, const char *name, Expr *items, Value *result)
{
    if (text_equal(name, "set")) {
        *result = construct(lw, core_class(lw->program, "set"), NO_ARGUMENTS);
        iterable_each(lw, items, add_to_set, result);
    } else if (text_equal(name, "list")) {
        *result = gather(lw, items);
    } else if (text_equal(name, "dict") && is_sure_to_give_pairs(lw, items)) {
        *result = make_dict(lw);
        iterable_each(lw, items, store_pair, result);
    } else if (may_call_generator(lw, items) && items->call.callee->kind == EXPR_ATTRIBUTE) {
        // If the guess is wrong, `dict` may get a mapping, and the others what they give back as
        // is.
        return false;
    } else if (text_equal(name, "tuple")) {
        *result = list_as_tuple(lw, gather(lw, items));
    } else if (text_equal(name, "dict") || text_equal(name, "frozenset")) {
        *result = construct(lw, core_class(lw->program, name), ARGUMENTS(gather(lw, items)));
    } else {
        return false;
    }
    return true;
}

// Whether its keywords are `key` and the other one at most, and are quiet.
static bool has_quiet_options(const Expr *call, const char *other)
{
    VEC_EACH (i, call->call.keywords) {
        const Keyword *keyword = &call->call.keywords.items[i];
        if (!(text_equal(keyword->name, "key") || text_equal(keyword->name, other)) ||
            !is_quiet(keyword->value))
            return false;
    }
    return true;
}

static bool lower_ordering(Lowerer *lw, const char *name, const Expr *call, Value *result)
{
    bool sorts = text_equal(name, "sorted");
    const Expr *key = call_keyword(call, "key");
    if (!knows_types(lw) || call->call.args.count != 1 ||
        !has_quiet_options(call, sorts ? "reverse" : "default") ||
        !(needs_no_object(lw, call->call.args.items[0]) ||
          (key && (!sorts || is_of_a_value(lw, key)))))
        return false;
    *result = sorts ? lower_sorted(lw, call) : lower_best(lw, name, call);
    return true;
}

bool lower_consumer(Lowerer *lw, const char *name, Expr *call, Value *result)
{
    ExprVec args = call->call.args;
    if (!args.count || exprs_have_star(args))
        return false;
    if (text_equal(name, "sorted") || text_equal(name, "min") || text_equal(name, "max"))
        return lower_ordering(lw, name, call, result);
    if (call->call.keywords.count)
        return false;
    if (args.count == 1 && (text_equal(name, "any") || text_equal(name, "all")))
        *result = lower_any_or_all(lw, args.items[0], text_equal(name, "any"));
    else if (text_equal(name, "next") && source_of_first(lw, args))
        *result = lower_first(lw, args);
    else if (text_equal(name, "sum") &&
             (args.count == 1 || (args.count == 2 && expr_is_number(args.items[1], &(double){0}))))
        *result = lower_sum(lw, args.items[0],
                            args.count == 2 ? lower_expr(lw, args.items[1]) : int_value(lw, 0),
                            lw->dividend == call);
    else
        return args.count == 1 && needs_no_object(lw, args.items[0]) &&
               lower_collection(lw, name, args.items[0], result);
    return true;
}

bool lower_join(Lowerer *lw, Expr *call, Value *result)
{
    const Expr *callee = call->call.callee;
    if (!expr_is_literal_join(callee) || call->call.args.count != 1 || call->call.keywords.count ||
        !needs_no_object(lw, call->call.args.items[0]))
        return false;
    Value separator = lower_expr(lw, callee->attribute.value);
    *result = call_method(lw, separator, "join", ARGUMENTS(gather(lw, call->call.args.items[0])));
    return true;
}
