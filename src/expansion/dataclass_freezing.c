// `frozen=True`: by slots and properties where those will do, since `__setattr__` makes a class
// dynamic.
#include "analysis/guesses.h"
#include "expansion/dataclasses.h"

static const char *kind_of_annotation(const Stmt *stmt)
{
    const Expr *annotation = stmt->ann_assign.annotation;
    return expr_last_name(annotation->kind == EXPR_SUBSCRIPT ? annotation->subscript.value
                                                             : annotation);
}

// The latest that is no class variable. Without a name, of any field.
static const Stmt *find_declaration(const Outline *outline, const char *name, bool with_value)
{
    VEC_EACH (i, outline->mro) {
        StmtVec body = outline->mro.items[i]->def->body;
        for (int j = body.count - 1; j >= 0; j--) {
            const Stmt *stmt = body.items[j];
            if (stmt->kind == STMT_ANN_ASSIGN && (stmt->ann_assign.value || !with_value) &&
                (!name || expr_is_name(stmt->ann_assign.target, name)) &&
                !text_equal(kind_of_annotation(stmt), "ClassVar"))
                return stmt;
        }
    }
    return NULL;
}

static bool declares_field(const Outline *outline, const char *name, bool with_value)
{
    return find_declaration(outline, name, with_value) != NULL;
}

static bool declares_stored_field(const Outline *outline, const char *name)
{
    const Stmt *stmt = find_declaration(outline, name, false);
    return stmt && stmt->ann_assign.annotation->kind != EXPR_STR &&
           !word_is_among(kind_of_annotation(stmt), "InitVar KW_ONLY");
}

static bool may_intercept_stores(const Expansion *expansion, const Stmt *stmt)
{
    if (stmt->kind == STMT_FUNCTION_DEF && (decorator_find(stmt->function->decorators, "setter") ||
                                            decorator_find(stmt->function->decorators, "deleter")))
        return true;
    if (survey_found_any(&expansion->member_names, "__set__ __delete__"))
        return stmt->kind == STMT_FUNCTION_DEF ? stmt->function->decorators.count > 0
                                               : stmt->kind == STMT_ASSIGN;
    return stmt->kind == STMT_ASSIGN && text_equal(expr_last_name(stmt->assign.value), "property");
}

// CPython refuses the store before it asks a setter or another descriptor.
static bool has_setter(const Expansion *expansion, const Outline *outline)
{
    VEC_EACH (i, outline->mro) {
        StmtVec body = outline->mro.items[i]->def->body;
        VEC_EACH (j, body) {
            if (may_intercept_stores(expansion, body.items[j]))
                return true;
        }
    }
    return false;
}

// Slots keep other attributes out, but leave no room for class attributes of the fields' names.
static bool can_freeze_by_slots(const Outline *outline)
{
    if (outline->traits & (TRAIT_FOREIGN_BASE | TRAIT_ENGINE_BASE | TRAIT_LIBRARY_ABC) ||
        outline_defines(outline, "__slots__") ||
        (outline_escapes(outline) && declares_field(outline, NULL, true)))
        return false;
    for (int i = 1; outline->dataclass && i < outline->mro.count; i++) {
        if (!outline->mro.items[i]->dataclass)
            return false;
    }
    VEC_EACH (i, outline->uses) {
        const Use *use = &outline->uses.items[i];
        if (use->kind != USE_STORE && use->kind != USE_ATTRIBUTE)
            continue;
        if (declares_field(outline, use->parent->attribute.name, false) ||
            (use->kind == USE_STORE && !use_is_of_added_constant(outline, use)))
            return false;
    }
    VEC_EACH (i, outline->names->bindings.entries) {
        const MapEntry *entry = &outline->names->bindings.entries.items[i];
        const Binding *binding = entry->value;
        if (binding->origins.count && VEC_LAST(binding->origins).stmt->kind != STMT_ANN_ASSIGN &&
            declares_field(outline, entry->key, false))
            return false;
    }
    return true;
}

// Who needs a dict

bool freezing_is_shown_by(const char *attribute)
{
    return attribute[0] == '_' &&
           word_is_among(attribute, "__dict__ __setattr__ __delattr__ __slots__");
}

static Outline *class_of_first_argument(const Tour *tour, const Expr *callee, const Expr *call)
{
    bool is_called = call && call->kind == EXPR_CALL && call->call.callee == callee;
    return is_called && call->call.args.count ? class_of_self(tour, call->call.args.items[0])
                                              : NULL;
}

// Of `self.name`, `super().name` or `object.name(self, ...)`.
static Outline *class_of_owner(const Tour *tour, const Expr *attribute, const Expr *parent)
{
    const Expr *owner = attribute->attribute.value;
    if (text_equal(library_name(tour->expansion, tour->names, owner), "builtins.object"))
        return class_of_first_argument(tour, attribute, parent);
    bool is_super = owner->kind == EXPR_CALL && !owner->call.args.count &&
                    text_equal(library_name(tour->expansion, tour->names, owner->call.callee),
                               "builtins.super");
    Outline *outline = is_super ? tour->names->outline : class_of_self(tour, owner);
    return outline && !(outline->traits & TRAIT_UNKNOWN_BASE) ? outline : NULL;
}

void freezing_note_reference(const Tour *tour, const Expr *expr, const Expr *parent,
                             const char *library)
{
    Outline *opened = NULL;
    if (expr->kind == EXPR_ATTRIBUTE && freezing_is_shown_by(expr->attribute.name))
        opened = class_of_owner(tour, expr, parent);
    else if (text_equal(library, "builtins.vars") || text_equal(library, "builtins.dir"))
        opened = class_of_first_argument(tour, expr, parent);
    else if (text_equal(library, "functools.cached_property"))
        opened = tour->names->kind == NAMESPACE_CLASS ? tour->names->outline : NULL;
    else if (!text_equal(library, "dataclasses.FrozenInstanceError"))
        return;
    if (opened)
        opened->needs_dict = true;
    else if (library ? word_is_among(library, "builtins.vars builtins.dir")
                     : text_equal(expr->attribute.name, "__dict__"))
        tour->expansion->reads_dicts = true;
    else
        tour->expansion->opens_instances = true;
}

static const char *forced_name(Expansion *expansion, const Stmt *stmt)
{
    Str name = stmt->value->call.args.items[1]->text;
    return text_copy(expansion->arena, name.bytes, name.length);
}

Expr *freezing_note_statement(const Tour *tour, Stmt *stmt)
{
    Expansion *expansion = tour->expansion;
    const Expr *call = stmt->kind == STMT_EXPR ? stmt->value : NULL;
    if (!call || call->kind != EXPR_CALL || call->call.callee->kind != EXPR_ATTRIBUTE ||
        !text_equal(call->call.callee->attribute.name, "__setattr__") ||
        !call_has_plain_arguments(call, 3) || call->call.args.items[1]->kind != EXPR_STR ||
        !text_equal(library_name(expansion, tour->names, call->call.callee->attribute.value),
                    "builtins.object"))
        return NULL;
    Outline *outline = class_of_self(tour, call->call.args.items[0]);
    if (!outline || !outline->dataclass || !(outline->traits & TRAIT_FROZEN))
        return NULL;
    VEC_PUSH(expansion->scratch, outline->forced_stores, stmt);
    return call->call.args.items[2];
}

static bool forces_only_fields(Expansion *expansion, const Outline *outline)
{
    VEC_EACH (i, outline->forced_stores) {
        const char *name = forced_name(expansion, outline->forced_stores.items[i]);
        if (text_starts_with(name, "__") || !declares_stored_field(outline, name))
            return false;
    }
    return true;
}

// Related classes have to be frozen alike.
static void share_need(Outline *outline)
{
    outline->needs_dict = true;
    const OutlineVec relatives[] = {outline->mro, outline->descendants};
    for (int i = 0; i < COUNT_OF(relatives); i++) {
        VEC_EACH (j, relatives[i]) {
            if (!relatives[i].items[j]->needs_dict)
                share_need(relatives[i].items[j]);
        }
    }
}

void dataclasses_choose_freezing(Expansion *expansion)
{
    VEC_EACH (i, expansion->outlines) {
        Outline *outline = expansion->outlines.items[i];
        bool is_frozen = outline->traits & TRAIT_FROZEN;
        if (outline->needs_dict ||
            (is_frozen &&
             (guess_was_wrong(expansion->memory, outline->def) || expansion->opens_instances ||
              !can_freeze_by_slots(outline) || has_setter(expansion, outline) ||
              !forces_only_fields(expansion, outline))))
            share_need(outline);
    }
}

// Writing it

// object.__setattr__(self, "area", 4)  becomes  self.area = 4
static void rewrite_forced_stores(Snippet *snippet)
{
    Expansion *expansion = snippet->expansion;
    StmtVec stores = snippet->outline->forced_stores;
    VEC_EACH (i, stores) {
        Stmt *stmt = stores.items[i];
        Expr **args = stmt->value->call.args.items;
        Expr *field = node_attribute(expansion, args[0],
                                     record_storage(snippet, forced_name(expansion, stmt)));
        stmt->kind = STMT_ASSIGN;
        stmt->assign.targets = (ExprVec){0};
        stmt->assign.value = args[2];
        VEC_PUSH(expansion->arena, stmt->assign.targets, field);
    }
    if (stores.count)
        snippet_result(snippet, "__pygml_changes__", "self", "None");
}

void dataclass_add_freezing(Snippet *snippet)
{
    Arena *arena = snippet->expansion->arena;
    RecordFields fields = dataclass_select(snippet, FIELDS_STORED);
    bool needs_hooks = snippet->outline->needs_dict;
    if (!needs_hooks)
        rewrite_forced_stores(snippet);
    if (!needs_hooks && snippet->expansion->reads_dicts)
        snippet->outline->def->guess = GUESS_NEEDS_NO_DICT;
    for (int i = 0; !needs_hooks && i < fields.count; i++) {
        const char *name = fields.items[i].name;
        record_guard(snippet, name,
                     text_format(arena, "_py_dataclasses._refuse_change('assign to', '%s')", name),
                     text_format(arena, "_py_dataclasses._refuse_change('delete', '%s')", name));
    }
    for (int deletes = 0; deletes < 2; deletes++) {
        const char *method = deletes ? "__delattr__" : "__setattr__";
        const char *arguments = deletes ? "name" : "name, value";
        if (outline_defines(snippet->outline, method))
            dataclass_refuse_class(
                snippet, text_format(arena, "a frozen dataclass cannot define `%s`", method),
                "remove the method, or `frozen=True`");
        if (!needs_hooks ||
            !snippet_method(snippet, method, text_format(arena, "self, %s", arguments)))
            continue;
        snippet_line(snippet, "    if $type(self) is __class__ or name in (%s):",
                     record_list(snippet, fields, "'", "'"));
        snippet_line(snippet, "        _py_dataclasses._refuse_change('%s', name)",
                     deletes ? "delete" : "assign to");
        snippet_line(snippet, "    $super(__class__, self).%s(%s)", method, arguments);
    }
}
