// One walk through the program, which notes how it uses its classes and the library, and erases
// types on the way.
#include "expansion/model.h"

#include <assert.h>
#include <string.h>

#define MARKERS                                            \
    "dataclasses.dataclass dataclasses.field abc.ABCMeta " \
    "gm.net.register gm.net.replicated gm.net.request"

// The members of expanded enums, and named tuples, only pass for these.
#define IMITATED_CLASSES "builtins.int builtins.str builtins.tuple"

enum { LONGEST_SOUGHT_NAME = 63 };

static void visit(Tour *tour, Expr *expr, UseKind kind, Expr *parent);

static void note(Expansion *expansion, Map *found, const char *name)
{
    map_put(expansion->arena, found, name, expansion);
}

bool survey_found_any(const Map *found, const char *names)
{
    char name[LONGEST_SOUGHT_NAME + 1];
    while (*names) {
        size_t length = strcspn(names, " ");
        assert(length < sizeof name);
        memcpy(name, names, length);
        name[length] = '\0';
        if (map_get(found, name))
            return true;
        names += length + (names[length] == ' ');
    }
    return false;
}

static void visit_all(Tour *tour, ExprVec exprs, UseKind kind)
{
    VEC_EACH (i, exprs)
        visit(tour, exprs.items[i], kind, NULL);
}

// Uses

static void note_use(Tour *tour, Referent referent, Use use);

// Whatever the name may stand for is out of sight from here on.
static void let_escape(Tour *tour, Binding *binding)
{
    if (binding->has_escaped)
        return;
    binding->has_escaped = true;
    Referent whole = referent_of_binding(tour->expansion, binding);
    if (whole.kind == REFERENT_TYPE_ALIAS)
        note_use(tour, whole, (Use){.kind = USE_VALUE});
    VEC_EACH (i, binding->origins) {
        Referent referent =
            referent_of_origin(tour->expansion, binding, &binding->origins.items[i]);
        note_use(tour, referent, (Use){.kind = USE_VALUE});
    }
}

static bool is_harmless_use(const char *name, Use use)
{
    if (use.kind == USE_ATTRIBUTE && text_equal(name, "builtins.str"))
        return is_method_of_text(use.parent->attribute.name);
    return (use.kind == USE_CALL || use.kind == USE_COMPARED || use.kind == USE_FACTORY) &&
           word_is_among(name, IMITATED_CLASSES);
}

static void note_use(Tour *tour, Referent referent, Use use)
{
    Expansion *expansion = tour->expansion;
    Binding *binding = referent.binding;
    switch (referent.kind) {
    case REFERENT_CLASS:
        use.unit = tour->names->unit;
        use.may_be_subclass = referent.may_be_subclass;
        VEC_PUSH(expansion->scratch, referent.outline->uses, use);
        break;
    case REFERENT_LIBRARY:
        if (use.kind == USE_VALUE && word_is_among(referent.name, IMITATED_CLASSES))
            note(expansion, &expansion->passed_classes, referent.name);
        else if (!is_harmless_use(referent.name, use))
            note(expansion, &expansion->mentions, referent.name);
        if (use.expr && word_is_among(referent.name, MARKERS))
            VEC_PUSH(expansion->arena, expansion->markers, use.expr);
        break;
    case REFERENT_LIBRARY_MODULE:
        if (use.kind != USE_ATTRIBUTE)
            note(expansion, &expansion->mentions, referent.name);
        break;
    case REFERENT_MODULE:
        for (int i = 0; use.kind != USE_ATTRIBUTE && use.kind != USE_STORE &&
                        i < referent.unit->names->bindings.entries.count;
             i++)
            let_escape(tour, referent.unit->names->bindings.entries.items[i].value);
        break;
    case REFERENT_TYPE_ALIAS:
        if (binding->alias_state == ALIAS_UNUSED) {
            binding->alias_state = ALIAS_USED;
            Tour there = {tour->walker, expansion, binding->names};
            visit(&there, stmt_assigned_value(binding->origins.items[0].stmt), USE_VALUE, NULL);
        }
        break;
    case REFERENT_UNKNOWN:
        if (binding)
            let_escape(tour, binding);
        break;
    }
}

// These built-ins, and the constant, live in the library.
static bool replace_name(const Tour *tour, Expr *expr, const char *name)
{
    Unit *unit = tour->names->unit;
    if (text_equal(name, "typing.TYPE_CHECKING"))
        *expr = (Expr){.kind = EXPR_BOOL, .span = expr->span};
    else if (text_equal(name, "builtins.open"))
        *expr = *node_helper(tour->expansion, unit, expr->span, "_py_files", "open");
    else if (word_is_among(name, "builtins.exit builtins.quit"))
        *expr = *node_helper(tour->expansion, unit, expr->span, "_py_sys", "exit");
    else
        return false;
    return true;
}

// Whether it is `self` in a class that has none of these traits.
static bool is_self_without(const Tour *tour, const Expr *expr, unsigned traits)
{
    const Outline *owner = class_of_self(tour, expr);
    return owner && !(owner->traits & traits);
}

// `use` is of `type(value)` or `value.__class__`.
static void note_class_of_value(Tour *tour, const Expr *value, Use use)
{
    bool is_named = use.kind == USE_ATTRIBUTE &&
                    word_is_among(use.parent->attribute.name, "__name__ __qualname__");
    if (is_named || use.kind == USE_COMPARED || use.kind == USE_TESTED)
        return;
    Outline *owner = class_of_self(tour, value);
    tour->expansion->exposes_types |= !owner;
    if (!owner || !(owner->traits & TRAIT_ENUM))
        return;
    owner->takes_type_of_self = true;
    note_use(tour, (Referent){REFERENT_CLASS, .outline = owner, .may_be_subclass = true}, use);
}

static void visit_reference(Tour *tour, Expr *expr, UseKind kind, Expr *parent)
{
    Expansion *expansion = tour->expansion;
    Namespace *names = tour->names;
    if (expr->kind == EXPR_ATTRIBUTE) {
        note(expansion, &expansion->read_attributes, expr->attribute.name);
        visit(tour, expr->attribute.value, USE_ATTRIBUTE, expr);
        if (text_equal(expr->attribute.name, "__class__"))
            note_class_of_value(tour, expr->attribute.value,
                                (Use){.kind = kind, .expr = expr, .parent = parent});
    } else if (names->outline) {
        names->outline->uses_super |=
            expr_is_name(expr, "super") || expr_is_name(expr, "__class__");
        if (names->kind == NAMESPACE_CLASS && outline_defines(names->outline, expr->name))
            VEC_PUSH(expansion->arena, names->outline->own_reads, expr);
    }
    Referent referent = referent_of(expansion, names, expr);
    const char *library = referent.kind == REFERENT_LIBRARY ? referent.name : NULL;
    freezing_note_reference(tour, expr, parent, library);
    expansion->exposes_types |= kind == USE_VALUE && text_equal(library, "builtins.type");
    if (!library || !replace_name(tour, expr, library))
        note_use(tour, referent, (Use){.kind = kind, .expr = expr, .parent = parent});
}

// It may be read of any value.
static void note_quoted_attribute(Expansion *expansion, const char *name)
{
    note(expansion, &expansion->read_attributes, name);
    expansion->exposes_types |= text_equal(name, "__class__");
    if (text_equal(name, "__dict__"))
        expansion->reads_dicts = true;
    else
        expansion->opens_instances |= freezing_is_shown_by(name);
}

// For a string such as "name", "owner.name" or "{0.name}".
static void note_quoted_attributes(Expansion *expansion, const char *rest)
{
    while (*rest) {
        size_t length = strcspn(rest, ".[]{}!: ");
        note_quoted_attribute(expansion, text_copy(expansion->arena, rest, length));
        rest += length + strcspn(rest + length, ".");
        rest += *rest == '.';
    }
}

// Any string may reach `getattr` or `format` by way of a variable. These may name an attribute that
// expanded classes lack.
static bool may_quote_attribute(const char *chars)
{
    const char *field = strchr(chars, '{');
    return chars[0] == '_' || strstr(chars, "._") || (field && strchr(field, '.')) ||
           word_is_among(chars, RARE_INT_ATTRIBUTES);
}

static void visit_string(Expansion *expansion, Str text, bool names_attribute)
{
    const char *chars = text_copy(expansion->scratch, text.bytes, text.length);
    if (names_attribute || may_quote_attribute(chars))
        note_quoted_attributes(expansion, chars);
}

// Calls

static bool takes_attribute_name(const char *callee, int index)
{
    return word_is_among(callee, index == 1 ? "builtins.getattr builtins.hasattr"
                                            : "operator.methodcaller") ||
           text_equal(callee, "operator.attrgetter");
}

// replace(item, count=2)  becomes  _replaceable(item).__pygml_replace__(count=2), in which
// inference can follow the arguments.
static void rewrite_replace(const Tour *tour, Expr *call)
{
    Expansion *expansion = tour->expansion;
    if (call->call.args.count != 1 || exprs_have_star(call->call.args))
        return;
    Expr *check =
        node_helper(expansion, tour->names->unit, call->span, "_py_dataclasses", "_replaceable");
    call->call.callee = node_attribute(
        expansion, node_call(expansion, check, call->call.args.items[0]), "__pygml_replace__");
    call->call.args.count = 0;
}

static bool is_imitated(const Tour *tour, const Expr *expr)
{
    return (expr_is_name(expr, "int") || expr_is_name(expr, "str") ||
            expr_is_name(expr, "tuple")) &&
           word_is_among(library_name(tour->expansion, tour->names, expr), IMITATED_CLASSES);
}

// In `defaultdict(int)` or `map(tuple, rows)` the class is no more than called, so nothing can be
// tested against it.
static bool is_only_called(const Tour *tour, const char *callee, const Expr *first)
{
    return is_imitated(tour, first) &&
           word_is_among(callee, "builtins.map collections.defaultdict");
}

// The second argument of `isinstance`. Lowering lets an expanded class pass for an `int`, a
// `str` or a `tuple` that is spelt so.
static void visit_tested(Tour *tour, Expr *classes)
{
    if (classes->kind == EXPR_TUPLE) {
        VEC_EACH (i, classes->items)
            visit_tested(tour, classes->items.items[i]);
    } else if (classes->kind == EXPR_BINARY && classes->binary.op == OP_BIT_OR) {
        visit_tested(tour, classes->binary.left);
        visit_tested(tour, classes->binary.right);
    } else if (!is_imitated(tour, classes)) {
        visit(tour, classes, USE_TESTED, NULL);
    }
}

static void visit_call(Tour *tour, Expr *call, UseKind kind, Expr *parent)
{
    Expansion *expansion = tour->expansion;
    visit(tour, call->call.callee, USE_CALL, call);
    const char *callee = library_name(expansion, tour->names, call->call.callee);
    if (shortcut_enum_test(tour, call, callee))
        callee = NULL;
    if (call->call.args.count && text_equal(callee, "builtins.map"))
        shortcut_key(tour, call->call.args.items[0]);
    shortcut_mapped_class(tour, call, callee);
    VEC_EACH (i, call->call.args) {
        if (call->call.args.items[i]->kind == EXPR_STR && takes_attribute_name(callee, i))
            visit_string(expansion, call->call.args.items[i]->text, true);
        if (i && text_equal(callee, "builtins.isinstance") && call_has_plain_arguments(call, 2))
            visit_tested(tour, call->call.args.items[i]);
        else if (i || !is_only_called(tour, callee, call->call.args.items[0]))
            visit(tour, call->call.args.items[i], argument_use(call, callee, i), call);
    }
    VEC_EACH (i, call->call.keywords) {
        const Keyword *keyword = &call->call.keywords.items[i];
        bool is_factory =
            text_equal(callee, "dataclasses.field") && text_equal(keyword->name, "default_factory");
        if (text_equal(keyword->name, "key") &&
            (callee || text_equal(expr_last_name(call), "sort")))
            shortcut_key(tour, keyword->value);
        is_factory |= text_equal(keyword->name, "key") && is_imitated(tour, keyword->value) &&
                      word_is_among(callee, "builtins.sorted builtins.min builtins.max");
        visit(tour, keyword->value, is_factory ? USE_FACTORY : USE_VALUE, NULL);
        note(expansion, &expansion->keywords, keyword->name ? keyword->name : "*");
        if (text_equal(expr_last_name(call), "_replace"))
            note(expansion, &expansion->replaced_fields, keyword->name ? keyword->name : "*");
    }
    constructors_rewrite_consumed(tour, call, callee);
    expansion->makes_classes |=
        text_equal(callee, "builtins.type") && !call_has_plain_arguments(call, 1);
    if (text_equal(callee, "builtins.type") && call->call.args.count == 1)
        note_class_of_value(tour, call->call.args.items[0],
                            (Use){.kind = kind, .expr = call, .parent = parent});
    else if (text_equal(callee, "builtins.isinstance"))
        shortcuts_note_test(tour, call);
    else if (text_equal(callee, "dataclasses.replace"))
        rewrite_replace(tour, call);
    else
        constructors_rewrite(tour, call, callee);
}

// Targets

static void visit_target(Tour *tour, Expr *target)
{
    Expansion *expansion = tour->expansion;
    if (target->kind == EXPR_TUPLE || target->kind == EXPR_LIST) {
        VEC_EACH (i, target->items)
            visit_target(tour, target->items.items[i]);
    } else if (target->kind == EXPR_STARRED) {
        visit_target(tour, target->operand);
    } else if (target->kind == EXPR_SUBSCRIPT) {
        walk_expr_children(&tour->walker, target);
    } else if (target->kind == EXPR_ATTRIBUTE) {
        visit(tour, target->attribute.value, USE_STORE, target);
        note(expansion, &expansion->assigned_attributes, target->attribute.name);
        if (!is_self_without(tour, target->attribute.value,
                             TRAIT_FROZEN | TRAIT_NAMED_TUPLE | TRAIT_ENUM))
            note(expansion, &expansion->stored_attributes, target->attribute.name);
        Referent old = referent_of(expansion, tour->names, target);
        note_use(tour, old, (Use){.kind = USE_VALUE});
        if (text_equal(old.name, "sys.stdout") || text_equal(old.name, "sys.stdin"))
            diagnostics_report(expansion->diagnostics, "E0222", target->span,
                               "pygml does not support replacing `%s`", old.name)
                ->help =
                "pass the stream to the code that uses it, as in `print(..., file=stream)`";
    }
}

// Expressions

static void visit_function(Tour *tour, FunctionDef *def)
{
    Namespace *inner = namespace_of_function(tour, def);
    VEC_EACH (i, def->params) {
        if (def->params.items[i].default_value)
            visit(tour, def->params.items[i].default_value, USE_VALUE, NULL);
    }
    tour_body(tour, inner, def->body);
    if (inner->names_generator)
        named_generators_move(&(Tour){.expansion = tour->expansion, .names = inner}, def->body);
}

static void visit_comprehension(Tour *tour, Expr *expr)
{
    Tour inner = {tour->walker, tour->expansion, namespace_of_comprehension(tour, expr)};
    VEC_EACH (i, expr->comprehension.clauses) {
        const ForClause *clause = &expr->comprehension.clauses.items[i];
        visit(i ? &inner : tour, clause->iter, USE_ITERATED, NULL);
        if (i || expr->kind != EXPR_GENERATOR)
            constructors_rewrite_looped(i ? &inner : tour, clause->iter);
        visit_target(&inner, clause->target);
        visit_all(&inner, clause->ifs, USE_VALUE);
    }
    visit(&inner, expr->comprehension.element, USE_VALUE, NULL);
    if (expr->comprehension.value)
        visit(&inner, expr->comprehension.value, USE_VALUE, NULL);
    groups_gather_for_comprehension(&inner, expr);
}

static void visit_comparison(Tour *tour, Expr *expr)
{
    visit(tour, expr->compare.left, USE_COMPARED, NULL);
    VEC_EACH (i, expr->compare.rest) {
        const Comparison *comparison = &expr->compare.rest.items[i];
        bool is_searched = comparison->op == CMP_IN || comparison->op == CMP_NOT_IN;
        visit(tour, comparison->right, is_searched ? USE_SEARCHED : USE_COMPARED, NULL);
    }
}

static void visit(Tour *tour, Expr *expr, UseKind kind, Expr *parent)
{
    erasure_apply(tour->expansion, tour->names, expr, kind == USE_CALL);
    if (expr->kind == EXPR_NAME || expr->kind == EXPR_ATTRIBUTE) {
        visit_reference(tour, expr, kind, parent);
    } else if (expr->kind == EXPR_CALL) {
        visit_call(tour, expr, kind, parent);
    } else if (expr->kind == EXPR_SUBSCRIPT) {
        visit(tour, expr->subscript.value, USE_SUBSCRIPT, expr);
        visit(tour, expr->subscript.index, USE_VALUE, NULL);
    } else if (expr->kind == EXPR_STR) {
        visit_string(tour->expansion, expr->text, false);
    } else if (expr->kind == EXPR_STARRED) {
        if (expr->operand->kind == EXPR_GENERATOR)
            VEC_PUSH(tour->expansion->scratch, tour->expansion->starred_generators, expr->operand);
        visit(tour, expr->operand, USE_ITERATED, NULL);
    } else if (expr->kind == EXPR_YIELD_FROM) {
        visit(tour, expr->operand, USE_ITERATED, NULL);
    } else if (expr->kind == EXPR_COMPARE) {
        visit_comparison(tour, expr);
    } else if (expr->kind == EXPR_LAMBDA) {
        visit_function(tour, expr->lambda);
    } else if (expr_is_comprehension(expr)) {
        visit_comprehension(tour, expr);
    } else if (expr->kind == EXPR_NAMED) {
        visit(tour, expr->named.value, USE_VALUE, NULL);
    } else if (kind == USE_TESTED && expr->kind == EXPR_TUPLE) {
        visit_all(tour, expr->items, kind);
    } else if (kind == USE_TESTED && expr->kind == EXPR_BINARY) {
        visit(tour, expr->binary.left, kind, NULL);
        visit(tour, expr->binary.right, kind, NULL);
    } else {
        walk_expr_children(&tour->walker, expr);
    }
}

static void visit_value(Walker *walker, Expr *expr)
{
    visit((Tour *)walker, expr, USE_VALUE, NULL);
}

// Statements

static void visit_def(Tour *tour, Stmt *stmt)
{
    Expansion *expansion = tour->expansion;
    FunctionDef *def = stmt->function;
    erasure_of_decorators(expansion, tour->names, &def->decorators);
    erasure_keep_dispatch_types(expansion, tour->names, def);
    VEC_EACH (i, def->decorators) {
        const char *name = library_name(expansion, tour->names, def->decorators.items[i]);
        if (text_equal(name, "typing.overload")) {
            stmt->kind = STMT_PASS;
            return;
        }
        if (text_equal(name, "abc.abstractmethod") && tour->names->kind == NAMESPACE_CLASS)
            note(expansion, &tour->names->outline->abstract_names, def->name);
        else
            visit(tour, def->decorators.items[i], USE_VALUE, NULL);
    }
    visit_function(tour, def);
}

static bool is_parent(const Outline *outline, const Expr *base)
{
    VEC_EACH (i, outline->parents) {
        if (outline->parents.items[i].expr == base)
            return base->kind != EXPR_SUBSCRIPT;
    }
    return false;
}

static void visit_class(Tour *tour, Stmt *stmt)
{
    const Outline *outline = namespace_outline(tour, stmt);
    const ClassDef *def = outline->def;
    visit_all(tour, def->decorators, USE_VALUE);
    VEC_EACH (i, def->bases) {
        Expr *base = def->bases.items[i];
        if (base != outline->abc_base && !is_parent(outline, base) &&
            !library_name(tour->expansion, tour->names, base))
            visit(tour, base, USE_VALUE, NULL);
    }
    VEC_EACH (i, def->keywords)
        visit(tour, def->keywords.items[i].value, USE_VALUE, NULL);
    tour_body(tour, outline->names, def->body);
}

static void visit_pattern(Tour *tour, const Pattern *pattern)
{
    if (pattern->value)
        visit(tour, pattern->value, pattern->kind == PATTERN_CLASS ? USE_TESTED : USE_COMPARED,
              NULL);
    if (pattern->kind == PATTERN_CLASS && pattern->patterns.count)
        note(tour->expansion, &tour->expansion->read_attributes, "__match_args__");
    visit_all(tour, pattern->keys, USE_VALUE);
    VEC_EACH (i, pattern->patterns)
        visit_pattern(tour, pattern->patterns.items[i]);
    VEC_EACH (i, pattern->keyword_patterns)
        visit_pattern(tour, pattern->keyword_patterns.items[i]);
}

static void visit_match(Tour *tour, const Stmt *stmt)
{
    visit(tour, stmt->match.subject, USE_VALUE, NULL);
    VEC_EACH (i, stmt->match.cases) {
        const MatchCase *arm = &stmt->match.cases.items[i];
        visit_pattern(tour, arm->pattern);
        if (arm->guard)
            visit(tour, arm->guard, USE_VALUE, NULL);
        walk_body(&tour->walker, arm->body);
    }
}

// A type alias is visited only if running code turns out to use it.
static void visit_assignment(Tour *tour, ExprVec targets, Expr *value)
{
    const Expr *first = targets.items[0];
    Binding *binding =
        first->kind == EXPR_NAME ? map_get(&tour->names->bindings, first->name) : NULL;
    if (!value ||
        (binding && referent_of_binding(tour->expansion, binding).kind == REFERENT_TYPE_ALIAS))
        return;
    bool is_unpacked = targets.count == 1 && first->kind == EXPR_TUPLE;
    if (is_unpacked)
        shortcut_counted(tour, first, value);
    visit(tour, value, is_unpacked ? USE_ITERATED : USE_VALUE, NULL);
    VEC_EACH (i, targets)
        visit_target(tour, targets.items[i]);
}

static void visit_stmt(Walker *walker, Stmt *stmt)
{
    Tour *tour = (Tour *)walker;
    switch (stmt->kind) {
    case STMT_FUNCTION_DEF:
        visit_def(tour, stmt);
        break;
    case STMT_CLASS_DEF:
        visit_class(tour, stmt);
        break;
    case STMT_MATCH:
        visit_match(tour, stmt);
        break;
    case STMT_ASSIGN:
        tour->names->names_generator |= stmt->assign.value->kind == EXPR_GENERATOR;
        visit_assignment(tour, stmt->assign.targets, stmt->assign.value);
        break;
    case STMT_ANN_ASSIGN:
        visit_assignment(tour, (ExprVec){&stmt->ann_assign.target, 1, 0}, stmt->ann_assign.value);
        break;
    case STMT_AUG_ASSIGN:
        visit_assignment(tour, (ExprVec){&stmt->aug_assign.target, 1, 0}, stmt->aug_assign.value);
        break;
    case STMT_EXPR: {
        Expr *forced = freezing_note_statement(tour, stmt);
        visit(tour, forced ? forced : stmt->value, USE_VALUE, NULL);
        break;
    }
    case STMT_DELETE:
        VEC_EACH (i, stmt->targets)
            visit_target(tour, stmt->targets.items[i]);
        break;
    case STMT_FOR:
        visit(tour, stmt->loop.iter, USE_ITERATED, NULL);
        constructors_rewrite_looped(tour, stmt->loop.iter);
        visit_target(tour, stmt->loop.target);
        walk_body(walker, stmt->loop.body);
        groups_gather_for_loop(tour, stmt);
        walk_body(walker, stmt->loop.orelse);
        break;
    case STMT_WITH:
        VEC_EACH (i, stmt->with.items) {
            visit(tour, stmt->with.items.items[i].context, USE_VALUE, NULL);
            if (stmt->with.items.items[i].target)
                visit_target(tour, stmt->with.items.items[i].target);
        }
        tour->names->guard_depth++;
        walk_body(walker, stmt->with.body);
        tour->names->guard_depth--;
        break;
    case STMT_TRY:
        tour->names->guard_depth++;
        walk_stmt_children(walker, stmt);
        tour->names->guard_depth--;
        break;
    default:
        walk_stmt_children(walker, stmt);
        break;
    }
}

void survey_unit(Expansion *expansion, Unit *unit)
{
    Tour tour = {{visit_value, visit_stmt}, expansion, unit->names};
    walk_body(&tour.walker, unit->parsed.tree->body);
}
