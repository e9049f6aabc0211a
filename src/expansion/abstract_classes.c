// Erases ABC, Protocol and @abstractmethod, and makes each call of an abstract class raise its
// TypeError. If an abstract class can be called out of sight, all of them are left to abc.py.
#include "expansion/model.h"

#include <string.h>

// The abstract methods that the class has not replaced, sorted.
static NameVec missing_methods(Expansion *expansion, const Outline *outline)
{
    NameVec missing = {0};
    VEC_EACH (i, outline->mro) {
        const Outline *ancestor = outline->mro.items[i];
        VEC_EACH (j, ancestor->abstract_names.entries) {
            const char *name = ancestor->abstract_names.entries.items[j].key;
            if (outline_find_definer(outline, name) == ancestor)
                VEC_PUSH(expansion->arena, missing, name);
        }
    }
    names_sort(missing);
    return missing;
}

static bool may_call_itself(const Outline *outline, const char *method)
{
    const Outline *definer = outline_find_definer(outline, method);
    if (!definer)
        return !word_is_among(method, "__name__ __qualname__ __doc__");
    const Stmt *stmt = outline_definition(definer, method);
    return stmt && stmt->kind == STMT_FUNCTION_DEF &&
           decorator_find(stmt->function->decorators, "classmethod");
}

static bool is_called_only_in_sight(const Outline *outline)
{
    VEC_EACH (i, outline->uses) {
        const Use *use = &outline->uses.items[i];
        if (use->kind == USE_FACTORY ||
            (use->kind == USE_STORE && outline_find_definer(outline, use->parent->attribute.name) &&
             map_get(&outline_find_definer(outline, use->parent->attribute.name)->abstract_names,
                     use->parent->attribute.name)) ||
            (use->kind == USE_ATTRIBUTE && !use->may_be_subclass &&
             may_call_itself(outline, use->parent->attribute.name)))
            return false;
    }
    return !outline_escapes(outline) && !outline_find_definer(outline, "__new__");
}

static bool can_erase(Expansion *expansion, const Outline *outline)
{
    bool inherits_abstract_methods = false;
    for (int i = 1; i < outline->mro.count; i++) {
        const Outline *ancestor = outline->mro.items[i];
        inherits_abstract_methods |=
            ancestor->abstract_names.entries.count && !(ancestor->traits & TRAIT_LIBRARY_ABC);
    }
    if (outline->traits & TRAIT_LIBRARY_ABC)
        return !inherits_abstract_methods;
    NameVec missing = missing_methods(expansion, outline);
    if (outline->traits & TRAIT_UNKNOWN_BASE)
        return !missing.count;
    if (!(outline->traits & TRAIT_ABC) || (outline->traits & TRAIT_ENGINE_BASE))
        return true;
    if (outline_defines(outline, "__subclasshook__"))
        return false;
    VEC_EACH (i, outline->uses) {
        const Use *use = &outline->uses.items[i];
        if (use->kind == USE_ATTRIBUTE && text_equal(use->parent->attribute.name, "register") &&
            !outline_find_definer(outline, "register"))
            return false;
    }
    // The methods that are still to be written may be among the missing ones.
    VEC_EACH (i, missing) {
        for (int j = 0; name_is_special(missing.items[i]) && j < outline->mro.count; j++) {
            if (outline->mro.items[j]->dataclass || outline->mro.items[j]->has_total_ordering)
                return false;
        }
    }
    return !missing.count ||
           (!(outline->traits & TRAIT_FOREIGN_BASE) && is_called_only_in_sight(outline));
}

// Shape(1)  becomes  _refuse("Can't instantiate...", 1)
static void refuse_calls(Expansion *expansion, const Outline *outline, const char *message)
{
    VEC_EACH (i, outline->uses) {
        const Use *use = &outline->uses.items[i];
        if (use->kind != USE_CALL || use->may_be_subclass)
            continue;
        Expr *call = use->parent;
        Expr *text = node_text(expansion, call->span, message);
        ExprVec args = {0};
        VEC_PUSH(expansion->arena, args, text);
        VEC_EACH (j, call->call.args)
            VEC_PUSH(expansion->arena, args, call->call.args.items[j]);
        call->call.args = args;
        call->call.callee = node_helper(expansion, use->unit, call->span, "_py_abc", "_refuse");
    }
}

typedef struct {
    Walker walker;
    Expansion *expansion;
    const Outline *outline;
} Stripper;

static void strip_decorator(Walker *walker, Stmt *stmt)
{
    const Stripper *stripper = (Stripper *)walker;
    if (stmt->kind != STMT_FUNCTION_DEF) {
        if (stmt->kind != STMT_CLASS_DEF)
            walk_stmt_children(walker, stmt);
        return;
    }
    ExprVec *decorators = &stmt->function->decorators;
    for (int i = decorators->count; i-- > 0;) {
        if (text_equal(
                library_name(stripper->expansion, stripper->outline->names, decorators->items[i]),
                "abc.abstractmethod"))
            exprs_remove(decorators, i);
    }
}

static void erase(Expansion *expansion, Outline *outline)
{
    ClassDef *def = outline->def;
    VEC_EACH (i, def->bases) {
        if (def->bases.items[i] == outline->abc_base)
            exprs_remove(&def->bases, i);
    }
    Stripper stripper = {{walk_ignore_expr, strip_decorator}, expansion, outline};
    walk_body(&stripper.walker, def->body);

    NameVec missing = missing_methods(expansion, outline);
    if (!missing.count || !(outline->traits & TRAIT_ABC))
        return;
    Buffer message = {.arena = expansion->arena};
    buffer_format(&message, "Can't instantiate abstract class %s with abstract method%s", def->name,
                  missing.count > 1 ? "s" : "");
    VEC_EACH (i, missing)
        buffer_format(&message, "%s %s", i ? "," : "", missing.items[i]);
    refuse_calls(expansion, outline, buffer_str(&message).bytes);
}

static void add_member_test(Expansion *expansion, Outline *outline)
{
    Snippet snippet = snippet_for_class(expansion, outline);
    snippet_line(&snippet, "@$staticmethod\ndef __pygml_accepts__(value):\n    return (True");
    VEC_EACH (i, outline->mro) {
        const Map *members = &outline->mro.items[i]->names->bindings;
        VEC_EACH (j, members->entries) {
            const char *name = members->entries.items[j].key;
            if (!word_is_among(name, "__slots__ __init__ __class_getitem__"))
                snippet_line(&snippet, "and $hasattr(value, '%s')", name);
        }
    }
    snippet_line(&snippet, ")");
    snippet_flush(&snippet, &outline->def->body);
}

static void expand_protocol(Expansion *expansion, Outline *outline)
{
    if (!missing_methods(expansion, outline).count && !outline_defines(outline, "__init__"))
        refuse_calls(expansion, outline, "Protocols cannot be instantiated");
    bool is_checkable = false;
    VEC_EACH (i, outline->mro)
        is_checkable |= outline->mro.items[i]->is_runtime_checkable;
    if (is_checkable)
        add_member_test(expansion, outline);
    for (int i = 0; !is_checkable && i < outline->uses.count; i++) {
        const Use *use = &outline->uses.items[i];
        if (use->kind == USE_TESTED && !use->may_be_subclass)
            diagnostics_report(expansion->diagnostics, "E0221", use->expr->span,
                               "a value cannot be tested against the protocol `%s`",
                               outline->def->name)
                ->help = "decorate the protocol with `@runtime_checkable`";
    }
}

void abstract_classes_expand(Expansion *expansion)
{
    bool is_erased =
        !survey_found_any(&expansion->mentions,
                          "abc abc.ABC abc.abstractmethod abc.abstractproperty "
                          "abc.abstractclassmethod abc.abstractstaticmethod typing.Protocol") &&
        !survey_found_any(&expansion->read_attributes, "__abstractmethods__ __isabstractmethod__ "
                                                       "__subclasses__ __mro__ __bases__ mro");
    VEC_EACH (i, expansion->outlines)
        is_erased = is_erased && can_erase(expansion, expansion->outlines.items[i]);
    VEC_EACH (i, expansion->outlines) {
        Outline *outline = expansion->outlines.items[i];
        if (outline->is_protocol)
            expand_protocol(expansion, outline);
        if ((is_erased || (outline->traits & TRAIT_ENGINE_BASE)) &&
            !(outline->traits & TRAIT_LIBRARY_ABC))
            erase(expansion, outline);
    }
}
