// What the library does with an argument. An enum that is only iterated can stay a plain class.
#include "expansion/model.h"

#define ITERATE_ALL "builtins.zip itertools.chain itertools.product itertools.zip_longest"

#define ITERATE_FIRST                                                               \
    "builtins.list builtins.tuple builtins.set builtins.frozenset builtins.sorted " \
    "builtins.enumerate builtins.len builtins.reversed "                            \
    "builtins.sum builtins.any builtins.all collections.Counter "                   \
    "collections.deque itertools.accumulate itertools.combinations "                \
    "itertools.combinations_with_replacement itertools.compress itertools.cycle "   \
    "itertools.groupby itertools.islice itertools.pairwise itertools.permutations itertools.tee"

#define ITERATE_REST                                                          \
    "builtins.map builtins.filter itertools.dropwhile itertools.filterfalse " \
    "itertools.takewhile"

#define ITERATING_METHODS                                                                \
    "fromkeys extend extendleft update subtract union intersection intersection_update " \
    "difference difference_update symmetric_difference symmetric_difference_update "     \
    "issubset issuperset isdisjoint"

static bool iterates_at(const Expr *call, const char *callee, int index)
{
    // With more arguments, these take the first as it is.
    if (word_is_among(callee, "builtins.min builtins.max builtins.iter"))
        return call->call.args.count == 1;
    return word_is_among(callee, index ? ITERATE_REST : ITERATE_FIRST) ||
           (index == 1 && text_equal(callee, "functools.reduce"));
}

UseKind argument_use(const Expr *call, const char *callee, int index)
{
    if (!callee)
        return expr_is_literal_join(call->call.callee) ? USE_ITERATED : USE_VALUE;
    if (index == 1 && word_is_among(callee, "builtins.isinstance builtins.issubclass"))
        return USE_TESTED;
    // After a star its position is not known.
    bool is_iterated = word_is_among(callee, ITERATE_ALL) ||
                       (iterates_at(call, callee, index) &&
                        !exprs_have_star((ExprVec){call->call.args.items, index, 0}));
    return is_iterated ? USE_ITERATED : USE_VALUE;
}

// Whether the program may have a function of its own under that attribute.
static bool may_have_own(const Expansion *expansion, const char *name)
{
    return map_get(&expansion->bound_names, name) || map_get(&expansion->keywords, name) ||
           map_get(&expansion->assigned_attributes, name) || expansion->reads_dicts ||
           expansion->makes_classes ||
           survey_found_any(&expansion->member_names, "__getattr__ __getattribute__") ||
           survey_found_any(&expansion->mentions, "builtins.setattr collections.namedtuple "
                                                  "typing.NamedTuple dataclasses.make_dataclass");
}

// As in `list.extend(bag, more)`.
static bool takes_receiver_first(const Expr *method)
{
    return word_is_among(expr_last_name(method->attribute.value),
                         "list set frozenset dict deque") &&
           !text_equal(method->attribute.name, "fromkeys");
}

bool is_given_to_container(const Expansion *expansion, const Use *use)
{
    const Expr *callee = use->parent ? use->parent->call.callee : NULL;
    return callee && callee->kind == EXPR_ATTRIBUTE && !takes_receiver_first(callee) &&
           use->parent->call.args.count && use->parent->call.args.items[0] == use->expr &&
           word_is_among(callee->attribute.name, ITERATING_METHODS) &&
           !may_have_own(expansion, callee->attribute.name);
}
