// The user's classes: their bases, their decorators and what they define.
#include "expansion/model.h"

#include <string.h>

void exprs_remove(ExprVec *exprs, int index)
{
    for (int i = index + 1; i < exprs->count; i++)
        exprs->items[i - 1] = exprs->items[i];
    exprs->count--;
}

static unsigned traits_of_library_base(const char *name)
{
    if (text_equal(name, "builtins.object"))
        return 0;
    if (text_equal(name, "abc.ABC"))
        return TRAIT_ABC;
    if (text_equal(name, "typing.Protocol"))
        return TRAIT_ABC | TRAIT_GENERIC;
    if (text_equal(name, "typing.NamedTuple"))
        return TRAIT_NAMED_TUPLE | TRAIT_FOREIGN_BASE;
    if (text_equal(name, "typing.TypedDict"))
        return TRAIT_TYPED_DICT;
    if (text_starts_with(name, "enum."))
        return TRAIT_ENUM | TRAIT_FOREIGN_BASE;
    if (text_starts_with(name, "gm.") || text_equal(name, "builtins.GameObject"))
        return TRAIT_ENGINE_BASE;
    // Python's own classes in lower case have no underscore; a project's objects nearly always do.
    if (text_starts_with(name, "builtins."))
        return strchr(name, '_') ? TRAIT_ENGINE_BASE : TRAIT_FOREIGN_BASE;
    return TRAIT_FOREIGN_BASE | TRAIT_LIBRARY_ABC;
}

// Returns whether the base stays.
static bool read_base(Expansion *expansion, Outline *outline, Expr *base)
{
    Namespace *outer = outline->names->parent;
    bool has_arguments = base->kind == EXPR_SUBSCRIPT;
    Referent referent = referent_of(expansion, outer, has_arguments ? base->subscript.value : base);
    if (referent.kind == REFERENT_CLASS && !referent.may_be_subclass &&
        referent.outline != outline) {
        outline_study(expansion, referent.outline);
        erasure_apply(expansion, outer, base, true);
        outline->traits |= referent.outline->traits;
        VEC_PUSH(expansion->arena, outline->parents, ((Parent){referent.outline, base}));
        return true;
    }
    if (referent.kind != REFERENT_LIBRARY) {
        const char *maker =
            base->kind == EXPR_CALL ? library_name(expansion, outer, base->call.callee) : NULL;
        outline->traits |= maker && !text_starts_with(maker, "builtins.") ? TRAIT_FOREIGN_BASE
                                                                          : TRAIT_UNKNOWN_BASE;
        return true;
    }
    outline->traits |= has_arguments ? TRAIT_GENERIC : 0;
    if (text_equal(referent.name, "typing.Generic"))
        return false;
    if (has_arguments)
        *base = *base->subscript.value;
    unsigned traits = traits_of_library_base(referent.name);
    outline->traits |= traits;
    outline->library_base = referent.name;
    outline->abc_base = traits & TRAIT_ABC ? base : outline->abc_base;
    outline->is_protocol |= text_equal(referent.name, "typing.Protocol");
    return true;
}

// `metaclass=ABCMeta` becomes the base ABC.
static void read_metaclass(Expansion *expansion, Outline *outline)
{
    KeywordVec *keywords = &outline->def->keywords;
    VEC_EACH (i, *keywords) {
        Keyword keyword = keywords->items[i];
        if (!text_equal(keyword.name, "metaclass") ||
            !text_equal(library_name(expansion, outline->names->parent, keyword.value),
                        "abc.ABCMeta"))
            continue;
        keywords->items[i] = VEC_LAST(*keywords);
        keywords->count--;
        if (outline->traits & TRAIT_ABC)
            return;
        outline->traits |= TRAIT_ABC;
        outline->abc_base =
            node_helper(expansion, outline->names->unit, keyword.span, "_py_abc", "ABC");
        ExprVec *bases = &outline->def->bases;
        if (bases->count && expr_is_name(VEC_LAST(*bases), "object"))
            bases->count--;
        VEC_PUSH(expansion->arena, *bases, outline->abc_base);
        return;
    }
}

static bool is_in_a_tail(const OutlineVec *lines, int count, const Outline *outline)
{
    for (int i = 0; i < count; i++) {
        for (int j = 1; j < lines[i].count; j++) {
            if (lines[i].items[j] == outline)
                return true;
        }
    }
    return false;
}

// C3. Bases that contradict each other cut it short, and fail when the program runs.
static void linearise(Expansion *expansion, Outline *outline)
{
    int count = outline->parents.count + 1;
    OutlineVec *lines = ARENA_ARRAY(expansion->arena, OutlineVec, count);
    VEC_EACH (i, outline->parents) {
        lines[i] = outline->parents.items[i].outline->mro;
        VEC_PUSH(expansion->arena, lines[count - 1], outline->parents.items[i].outline);
    }
    for (int i = 0; i < count; i++) {
        Outline *next = lines[i].count ? lines[i].items[0] : NULL;
        if (!next || next == outline || is_in_a_tail(lines, count, next))
            continue;
        VEC_PUSH(expansion->arena, outline->mro, next);
        VEC_PUSH(expansion->arena, next->descendants, outline);
        for (int j = 0; j < count; j++) {
            if (lines[j].count && lines[j].items[0] == next) {
                lines[j].items++;
                lines[j].count--;
            }
        }
        i = -1;
    }
}

static bool can_expand_ordering(const Outline *outline)
{
    bool may_inherit_order = outline->traits & (TRAIT_FOREIGN_BASE | TRAIT_UNKNOWN_BASE) &&
                             !text_equal(outline->library_base, "enum.Enum");
    if (may_inherit_order || outline->def->decorators.count >
                                 1 + !!decorator_find(outline->def->decorators, "dataclass"))
        return false;
    for (int i = COMPARISON_LT; i < COMPARISON_COUNT; i++) {
        if (outline_find_definer(outline, record_comparisons[i].method))
            return true;
    }
    return false;
}

static void read_decorators(Expansion *expansion, Outline *outline)
{
    Namespace *outer = outline->names->parent;
    ExprVec *decorators = &outline->def->decorators;
    erasure_of_decorators(expansion, outer, decorators);
    for (int i = decorators->count; i-- > 0;) {
        Expr *decorator = decorators->items[i];
        const Expr *callee = decorator->kind == EXPR_CALL ? decorator->call.callee : decorator;
        const char *name = library_name(expansion, outer, callee);
        if (text_equal(name, "dataclasses.dataclass")) {
            outline->dataclass = decorator;
            const Expr *frozen = call_keyword(decorator, "frozen");
            if (frozen && frozen->kind == EXPR_BOOL && frozen->boolean)
                outline->traits |= TRAIT_FROZEN;
        } else if (text_equal(name, "typing.runtime_checkable") && outline->is_protocol) {
            outline->is_runtime_checkable = true;
            outline->traits |= TRAIT_LIBRARY_ABC;
        } else if (text_equal(name, "functools.total_ordering") && can_expand_ordering(outline)) {
            outline->has_total_ordering = true;
        } else {
            continue;
        }
        exprs_remove(decorators, i);
    }
}

// CPython would draw its ints from these methods too.
static void refuse_own_generator(Expansion *expansion, const Outline *outline)
{
    if (text_equal(outline->library_base, "random.Random") &&
        (outline_defines(outline, "random") || outline_defines(outline, "getrandbits")))
        dataclass_refuse(expansion, outline->def->name_span,
                         "a subclass of `Random` cannot replace `random` or `getrandbits`",
                         "write a class of your own, with the methods that you need");
}

void outline_study(Expansion *expansion, Outline *outline)
{
    if (outline->mro.count)
        return;
    VEC_PUSH(expansion->arena, outline->mro, outline);
    ClassDef *def = outline->def;
    outline->traits |= def->type_params.count ? TRAIT_GENERIC : 0;
    for (int i = 0; i < def->bases.count; i++) {
        if (!read_base(expansion, outline, def->bases.items[i]))
            exprs_remove(&def->bases, i--);
    }
    read_metaclass(expansion, outline);
    refuse_own_generator(expansion, outline);
    if (def->bases.count > 1)
        outline->library_base = NULL;
    linearise(expansion, outline);
    read_decorators(expansion, outline);
}

const Stmt *outline_definition(const Outline *outline, const char *name)
{
    const Binding *binding = map_get(&outline->names->bindings, name);
    return binding && binding->origins.count ? VEC_LAST(binding->origins).stmt : NULL;
}

bool outline_defines(const Outline *outline, const char *name)
{
    const Binding *binding = map_get(&outline->names->bindings, name);
    return (binding && binding->origins.count) || map_get(&outline->added_names, name);
}

const Outline *outline_find_definer(const Outline *outline, const char *name)
{
    VEC_EACH (i, outline->mro) {
        if (outline_defines(outline->mro.items[i], name))
            return outline->mro.items[i];
    }
    return NULL;
}

Expr *outline_base_towards(const Outline *outline, const Outline *ancestor)
{
    VEC_EACH (i, outline->parents) {
        const Parent *parent = &outline->parents.items[i];
        VEC_EACH (j, parent->outline->mro) {
            if (parent->outline->mro.items[j] == ancestor)
                return parent->expr;
        }
    }
    return NULL;
}

bool outline_is_settled(const Outline *outline)
{
    const Namespace *outer = outline->names->parent;
    const Binding *binding = map_get(&outer->bindings, outline->def->name);
    return outer->kind == NAMESPACE_MODULE && binding->origins.count == 1 &&
           binding->origins.items[0].top == outline->stmt;
}

bool outline_escapes(const Outline *outline)
{
    VEC_EACH (i, outline->uses) {
        UseKind kind = outline->uses.items[i].kind;
        if (kind == USE_VALUE || kind == USE_ITERATED || kind == USE_SEARCHED ||
            kind == USE_SUBSCRIPT)
            return true;
    }
    // A nested class can be reached through any instance of the class around it.
    return outline->def->decorators.count || outline->names->parent->kind == NAMESPACE_CLASS;
}

bool outline_is_final(const Outline *outline)
{
    return outline_is_settled(outline) && !outline->descendants.count && !outline_escapes(outline);
}

bool use_is_of_added_constant(const Outline *outline, const Use *use)
{
    if (use->kind != USE_ATTRIBUTE && use->kind != USE_STORE)
        return false;
    const char *name = use->parent->attribute.name;
    return name[0] != '_' && !strpbrk(name, "abcdefghijklmnopqrstuvwxyz") &&
           !outline_find_definer(outline, name);
}

// The targets of `A, B, C = 0, 1, 2`, or none.
static ExprVec listed_names(const Stmt *stmt)
{
    if (stmt->kind != STMT_ASSIGN || stmt->assign.targets.count != 1 ||
        stmt->assign.targets.items[0]->kind != EXPR_TUPLE || stmt->assign.value->kind != EXPR_TUPLE)
        return (ExprVec){0};
    ExprVec names = stmt->assign.targets.items[0]->items;
    ExprVec values = stmt->assign.value->items;
    bool is_plain = names.count == values.count;
    for (int i = 0; is_plain && i < names.count; i++)
        is_plain = names.items[i]->kind == EXPR_NAME && expr_is_constant(values.items[i]);
    return is_plain ? names : (ExprVec){0};
}

void outline_split_constants(Expansion *expansion, const Outline *outline)
{
    Arena *arena = expansion->arena;
    StmtVec old = outline->def->body;
    StmtVec body = {0};
    VEC_EACH (i, old) {
        ExprVec names = listed_names(old.items[i]);
        if (!names.count)
            VEC_PUSH(arena, body, old.items[i]);
        VEC_EACH (j, names) {
            Stmt *stmt = stmt_create(arena, STMT_ASSIGN, old.items[i]->span);
            VEC_PUSH(arena, stmt->assign.targets, names.items[j]);
            stmt->assign.value = old.items[i]->assign.value->items.items[j];
            VEC_PUSH(arena, body, stmt);
        }
    }
    outline->def->body = body;
}
