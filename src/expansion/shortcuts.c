// Calls of the library that have a far cheaper form, where the program cannot tell the difference.
#include "expansion/model.h"

#include <string.h>

#define QUICK_TESTS                                                                    \
    "Callable Collection Container Hashable Iterable Iterator Mapping MutableMapping " \
    "MutableSequence Sequence Sized"

static bool is_attribute_path(const Expr *expr)
{
    if (expr->kind != EXPR_STR || !expr->text.length)
        return false;
    bool is_path = true;
    for (size_t i = 0; i < expr->text.length; i++)
        is_path &= expr->text.bytes[i] != '_' || i + 1 == expr->text.length ||
                   expr->text.bytes[i + 1] != '_';
    return is_path; // a private name would be mangled inside a class
}

static Expr *follow_path(Expansion *expansion, Expr *value, Str path)
{
    const char *at = text_copy(expansion->arena, path.bytes, path.length);
    for (;; at++) {
        size_t length = strcspn(at, ".");
        value = node_attribute(expansion, value, text_copy(expansion->arena, at, length));
        at += length;
        if (!*at)
            return value;
    }
}

// key=attrgetter("a", "b.c")  becomes  key=lambda item: (item.a, item.b.c)
void shortcut_key(const Tour *tour, Expr *key)
{
    Expansion *expansion = tour->expansion;
    const char *callee =
        key->kind == EXPR_CALL ? library_name(expansion, tour->names, key->call.callee) : NULL;
    bool takes_items = text_equal(callee, "operator.itemgetter");
    if ((!takes_items && !text_equal(callee, "operator.attrgetter")) || key->call.keywords.count ||
        !key->call.args.count)
        return;
    Expr *parts = expr_create(expansion->arena, EXPR_TUPLE, key->span);
    VEC_EACH (i, key->call.args) {
        Expr *arg = key->call.args.items[i];
        if (takes_items ? !expr_is_literal(arg) : !is_attribute_path(arg))
            return;
        Expr *item = node_name(expansion, arg->span, "item");
        Expr *part = takes_items ? expr_create(expansion->arena, EXPR_SUBSCRIPT, arg->span)
                                 : follow_path(expansion, item, arg->text);
        if (takes_items) {
            part->subscript.value = item;
            part->subscript.index = arg;
        }
        VEC_PUSH(expansion->arena, parts->items, part);
    }
    *key = *node_lambda(expansion, "item", parts->items.count > 1 ? parts : parts->items.items[0]);
}

// map(Point, xs, ys)  becomes  map(lambda a, b: Point(a, b), xs, ys), so that the class is no
// value.
void shortcut_mapped_class(const Tour *tour, Expr *call, const char *callee)
{
    Expansion *expansion = tour->expansion;
    bool is_starred = text_equal(callee, "itertools.starmap");
    if ((!is_starred && !text_equal(callee, "builtins.map")) || call->call.args.count < 2 ||
        (is_starred && call->call.args.count > 2) || exprs_have_star(call->call.args) ||
        tour->names->kind == NAMESPACE_CLASS)
        return;
    Expr *cls = call->call.args.items[0];
    Referent referent = referent_of(expansion, tour->names, cls);
    if (cls->kind != EXPR_NAME || referent.kind != REFERENT_CLASS ||
        !outline_is_settled(referent.outline) || !name_is_bound_once(tour, cls))
        return;
    const Stmt *definition = referent.outline->stmt;
    if (tour->names == referent.outline->names->parent && cls->span.start < definition->span.start)
        return;
    VEC_PUSH(expansion->scratch, expansion->mapped_classes,
             ((MappedClass){call, cls, referent.outline}));
    Expr *making = node_call(expansion, cls, NULL);
    Expr *lambda = call->call.args.items[0] = node_lambda(expansion, NULL, making);
    for (int i = 1; i < call->call.args.count; i++) {
        Param param = {.kind = is_starred ? PARAM_VAR_POSITIONAL : PARAM_ORDINARY,
                       .name = text_format(expansion->arena, "%s_%d", cls->name, i),
                       .span = cls->span};
        VEC_PUSH(expansion->arena, lambda->lambda->params, param);
        Expr *argument = node_name(expansion, cls->span, param.name);
        if (is_starred) {
            Expr *star = expr_create(expansion->arena, EXPR_STARRED, cls->span);
            star->operand = argument;
            argument = star;
        }
        VEC_PUSH(expansion->arena, making->call.args, argument);
    }
}

// A, B, C = range(3)  becomes  A, B, C = 0, 1, 2, which makes them constants.
void shortcut_counted(const Tour *tour, const Expr *targets, Expr *value)
{
    Expansion *expansion = tour->expansion;
    if (value->kind != EXPR_CALL || !call_has_plain_arguments(value, 1) ||
        exprs_have_star(targets->items))
        return;
    const Expr *stop = value->call.args.items[0];
    if (stop->kind != EXPR_INT || stop->number.value != targets->items.count ||
        !text_equal(library_name(expansion, tour->names, value->call.callee), "builtins.range"))
        return;
    *value = (Expr){.kind = EXPR_TUPLE, .span = value->span};
    VEC_EACH (i, targets->items)
        VEC_PUSH(expansion->arena, value->items, node_int(expansion, value->span, i));
}

static const char *abstract_container(const char *name)
{
    bool is_abstract =
        name && (text_starts_with(name, "collections.abc.") || text_starts_with(name, "typing."));
    return is_abstract && word_is_among(strrchr(name, '.') + 1, QUICK_TESTS)
               ? strrchr(name, '.') + 1
               : NULL;
}

// isinstance(x, Enum)  becomes  is_enum_member(x), which holds for the expanded enums too.
bool shortcut_enum_test(const Tour *tour, Expr *call, const char *callee)
{
    Expansion *expansion = tour->expansion;
    if (!text_equal(callee, "builtins.isinstance") || !call_has_plain_arguments(call, 2) ||
        !text_equal(library_name(expansion, tour->names, call->call.args.items[1]), "enum.Enum"))
        return false;
    call->call.callee =
        node_helper(expansion, tour->names->unit, call->span, "_py_classes", "is_enum_member");
    call->call.args.count = 1;
    return true;
}

void shortcuts_note_test(const Tour *tour, Expr *call)
{
    Expansion *expansion = tour->expansion;
    if (call->call.args.count != 2 || call->call.keywords.count || exprs_have_star(call->call.args))
        return;
    const char *name =
        abstract_container(library_name(expansion, tour->names, call->call.args.items[1]));
    if (name)
        VEC_PUSH(expansion->arena, expansion->container_tests,
                 ((ContainerTest){call, tour->names->unit, name}));
}

// isinstance(x, Sequence)  becomes  is_Sequence(x)
static void rewrite_tests(Expansion *expansion)
{
    bool has_other_members =
        map_get(&expansion->read_attributes, "register") ||
        survey_found_any(&expansion->mentions,
                         "collections collections.abc typing collections.ChainMap typing.ChainMap "
                         "collections.UserDict collections.UserList collections.UserString");
    VEC_EACH (i, expansion->outlines)
        has_other_members |=
            (expansion->outlines.items[i]->traits & (TRAIT_LIBRARY_ABC | TRAIT_UNKNOWN_BASE)) != 0;
    for (int i = 0; !has_other_members && i < expansion->container_tests.count; i++) {
        const ContainerTest *test = &expansion->container_tests.items[i];
        test->call->call.callee =
            node_helper(expansion, test->unit, test->call->span, "_py_quick_tests",
                        text_format(expansion->arena, "is_%s", test->name));
        test->call->call.args.count = 1;
    }
}

// Only a generator turns a StopIteration into a RuntimeError.
static bool may_raise_stop(const Expansion *expansion)
{
    return survey_found_any(&expansion->mentions, "builtins.next builtins.StopIteration") ||
           survey_found_any(&expansion->read_attributes, "__next__ send throw");
}

void shortcuts_finish(Expansion *expansion)
{
    rewrite_tests(expansion);
    bool can_gather = !may_raise_stop(expansion);
    for (int i = 0; can_gather && i < expansion->starred_generators.count; i++)
        expansion->starred_generators.items[i]->kind = EXPR_LIST_COMP;
    // The lambda would see a class that another module has put in its place since.
    VEC_EACH (i, expansion->mapped_classes) {
        const MappedClass *mapped = &expansion->mapped_classes.items[i];
        if (!map_get(&expansion->assigned_attributes, mapped->cls->name))
            continue;
        mapped->call->call.args.items[0] = mapped->cls;
        VEC_PUSH(expansion->scratch, mapped->outline->uses,
                 ((Use){.kind = USE_VALUE, .expr = mapped->cls}));
    }
}
