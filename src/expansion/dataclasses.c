// Writes the methods of a dataclass.
#include "expansion/model.h"

#define OPTIONS "init repr eq order unsafe_hash frozen match_args kw_only slots weakref_slot"
#define ABSENT "_py_absent.ABSENT"
#define IS_ABSENT "$isinstance(%s, _py_absent.Absent)"

typedef bool (*FieldTest)(const RecordField *field);

static bool is_stored(const RecordField *field)
{
    return field->role == FIELD_PLAIN;
}

static bool is_shown(const RecordField *field)
{
    return is_stored(field) && field->is_shown;
}

static bool is_compared(const RecordField *field)
{
    return is_stored(field) && field->is_compared;
}

static bool is_hashed(const RecordField *field)
{
    return is_stored(field) && field->is_hashed;
}

static bool is_init_only(const RecordField *field)
{
    return field->role == FIELD_INIT_ONLY;
}

static bool is_positional(const RecordField *field)
{
    return field->role != FIELD_OF_CLASS && field->is_parameter && !field->is_keyword_only;
}

static bool is_keyword_only(const RecordField *field)
{
    return field->role != FIELD_OF_CLASS && field->is_parameter && field->is_keyword_only;
}

static bool is_of_instance(const RecordField *field)
{
    return field->role != FIELD_OF_CLASS;
}

static RecordFields select_fields(const Snippet *snippet, FieldTest test)
{
    RecordFields chosen = {0};
    VEC_EACH (i, snippet->outline->fields) {
        if (test(&snippet->outline->fields.items[i]))
            VEC_PUSH(snippet->expansion->arena, chosen, snippet->outline->fields.items[i]);
    }
    return chosen;
}

static bool option(const Snippet *snippet, const char *name, bool otherwise)
{
    const Expr *value = call_keyword(snippet->outline->dataclass, name);
    return value && value->kind == EXPR_BOOL ? value->boolean : otherwise;
}

static void refuse(const Snippet *snippet, const char *message, const char *help)
{
    dataclass_refuse(snippet->expansion, snippet->outline->def->name_span, message, help);
}

// Freezing

static bool declares_field(const Outline *outline, const char *name, bool with_value)
{
    VEC_EACH (i, outline->mro) {
        StmtVec body = outline->mro.items[i]->def->body;
        VEC_EACH (j, body) {
            const Stmt *stmt = body.items[j];
            if (stmt->kind == STMT_ANN_ASSIGN && (stmt->ann_assign.value || !with_value) &&
                (!name || expr_is_name(stmt->ann_assign.target, name)) &&
                !text_equal(expr_last_name(stmt->ann_assign.annotation->kind == EXPR_SUBSCRIPT
                                               ? stmt->ann_assign.annotation->subscript.value
                                               : stmt->ann_assign.annotation),
                            "ClassVar"))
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
        if (use->kind == USE_STORE || (use->kind == USE_ATTRIBUTE &&
                                       declares_field(outline, use->parent->attribute.name, false)))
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

// One choice for the whole program keeps related classes alike.
void dataclasses_choose_freezing(Expansion *expansion)
{
    expansion->freezes_by_hook =
        survey_found_any(&expansion->mentions, "builtins.vars builtins.dir builtins.setattr "
                                               "builtins.delattr functools.cached_property "
                                               "dataclasses.FrozenInstanceError") ||
        survey_found_any(&expansion->read_attributes, "__dict__ __setattr__ __delattr__ __slots__");
    VEC_EACH (i, expansion->outlines) {
        const Outline *outline = expansion->outlines.items[i];
        if ((outline->traits & TRAIT_FROZEN) && !can_freeze_by_slots(outline))
            expansion->freezes_by_hook = true;
    }
}

static void add_freezing(Snippet *snippet)
{
    Arena *arena = snippet->expansion->arena;
    RecordFields fields = select_fields(snippet, is_stored);
    for (int i = 0; !snippet->expansion->freezes_by_hook && i < fields.count; i++) {
        const char *name = fields.items[i].name;
        record_guard(snippet, name,
                     text_format(arena, "_py_dataclasses._refuse_change('assign to', '%s')", name),
                     text_format(arena, "_py_dataclasses._refuse_change('delete', '%s')", name));
    }
    for (int deletes = 0; deletes < 2; deletes++) {
        const char *method = deletes ? "__delattr__" : "__setattr__";
        const char *arguments = deletes ? "name" : "name, value";
        if (outline_defines(snippet->outline, method))
            refuse(snippet, text_format(arena, "a frozen dataclass cannot define `%s`", method),
                   "remove the method, or `frozen=True`");
        if (!snippet->expansion->freezes_by_hook ||
            !snippet_method(snippet, method, text_format(arena, "self, %s", arguments)))
            continue;
        snippet_line(snippet, "    if $type(self) is __class__ or name in (%s):",
                     record_list(snippet, fields, "'", "'"));
        snippet_line(snippet, "        _py_dataclasses._refuse_change('%s', name)",
                     deletes ? "delete" : "assign to");
        snippet_line(snippet, "    $super(__class__, self).%s(%s)", method, arguments);
    }
}

static void add_slots(Snippet *snippet)
{
    Buffer names = {.arena = snippet->expansion->arena};
    buffer_add(&names, "(");
    VEC_EACH (i, snippet->outline->fields) {
        RecordField *field = &snippet->outline->fields.items[i];
        if (is_stored(field) && !field->has_slot)
            buffer_format(&names, "'%s', ", record_storage(snippet, field->name));
        field->has_slot = true;
    }
    snippet_line(snippet, "__slots__ = %s)", buffer_str(&names).bytes);
}

// __init__

static void add_parameters(Snippet *snippet, Buffer *text, RecordFields fields)
{
    VEC_EACH (i, fields) {
        const RecordField *field = &fields.items[i];
        buffer_format(text, ", %s", field->name);
        if (field->has_factory || field->default_owner)
            buffer_format(text, "=%s",
                          field->has_factory ? ABSENT : record_default(snippet, field));
    }
}

static bool has_defaults_last(const Snippet *snippet, RecordFields fields)
{
    for (int i = 1; i < fields.count; i++) {
        const RecordField *field = &fields.items[i];
        if (!field->has_factory && !field->default_owner &&
            (field[-1].has_factory || field[-1].default_owner)) {
            refuse(snippet,
                   text_format(snippet->expansion->arena,
                               "field `%s` has no default, but follows one that has", field->name),
                   "give it a default, move it up, or make it `kw_only`");
            return false;
        }
    }
    return true;
}

static const char *default_at_run_time(Snippet *snippet, const RecordField *field, const char *self)
{
    Arena *arena = snippet->expansion->arena;
    if (field->builtin_factory)
        return text_equal(field->builtin_factory, "set")    ? "$set()"
               : text_equal(field->builtin_factory, "list") ? "[]"
                                                            : "{}";
    if (field->has_factory)
        return text_format(arena, "%s._py_make_%s()", self, field->name);
    return field->literal_default ? snippet_hole(snippet, field->literal_default)
                                  : text_format(arena, "%s._py_default_%s", self, field->name);
}

// NULL if __init__ leaves the field alone.
static const char *initial_value(Snippet *snippet, const RecordField *field, const char *self)
{
    if (field->is_parameter && !field->has_factory)
        return field->name;
    if (field->is_parameter)
        return text_format(snippet->expansion->arena, "%s if " IS_ABSENT " else %s",
                           default_at_run_time(snippet, field, self), field->name, field->name);
    return field->has_factory || (field->default_owner && field->has_slot)
               ? default_at_run_time(snippet, field, self)
               : NULL;
}

static void add_init(Snippet *snippet)
{
    const Outline *outline = snippet->outline;
    const char *self = record_self(outline->fields);
    RecordFields positional = select_fields(snippet, is_positional);
    RecordFields by_keyword = select_fields(snippet, is_keyword_only);
    Buffer parameters = {.arena = snippet->expansion->arena};
    buffer_add(&parameters, self);
    add_parameters(snippet, &parameters, positional);
    buffer_add(&parameters, by_keyword.count ? ", *" : "");
    add_parameters(snippet, &parameters, by_keyword);
    if (!has_defaults_last(snippet, positional) ||
        !snippet_method(snippet, "__init__", buffer_str(&parameters).bytes))
        return;
    RecordFields fields = select_fields(snippet, is_stored);
    VEC_EACH (i, fields) {
        const char *name = fields.items[i].name;
        const char *value = initial_value(snippet, &fields.items[i], self);
        if (value && (outline->traits & TRAIT_FROZEN) && snippet->expansion->freezes_by_hook)
            snippet_line(snippet, "    $object.__setattr__(%s, '%s', %s)", self, name, value);
        else if (value)
            snippet_line(snippet, "    %s.%s = %s", self, record_storage(snippet, name), value);
    }
    if (outline_find_definer(outline, "__post_init__"))
        snippet_line(snippet, "    %s.__post_init__(%s)", self,
                     record_list(snippet, select_fields(snippet, is_init_only), "", ""));
    else
        snippet_line(snippet, "    pass");
}

// Showing and comparing

static bool is_named_plainly(const Outline *outline)
{
    bool is_plain = outline->names->parent->kind == NAMESPACE_MODULE;
    VEC_EACH (i, outline->descendants)
        is_plain &= outline->descendants.items[i]->names->parent->kind == NAMESPACE_MODULE;
    return is_plain;
}

static void add_repr(Snippet *snippet)
{
    const Outline *outline = snippet->outline;
    RecordFields fields = select_fields(snippet, is_shown);
    if (!snippet_method(snippet, "__repr__", "self"))
        return;
    bool may_recur = false;
    VEC_EACH (i, fields)
        may_recur |= !record_field_is_scalar(&fields.items[i]);
    if (may_recur) {
        snippet_line(snippet, "    return _py_repr_guard.guarded_repr(self)");
        snippet_method(snippet, "__pygml_text__", "self");
    }
    const char *name = outline_is_final(outline)   ? outline->def->name
                       : is_named_plainly(outline) ? "{$type(self).__name__}"
                                                   : "{$type(self).__qualname__}";
    snippet_line(snippet, "    return f'%s%s'", name, record_repr(snippet, fields));
}

static void add_comparison(Snippet *snippet, int comparison)
{
    const char *method = record_comparisons[comparison].method;
    if (!snippet_method(snippet, method, "self, other")) {
        if (comparison != COMPARISON_EQ)
            refuse(
                snippet,
                text_format(snippet->expansion->arena, "`order=True` would replace `%s`", method),
                "use `functools.total_ordering` instead");
        return;
    }
    if (outline_is_final(snippet->outline))
        snippet_line(snippet, "    if not $isinstance(other, %s):", snippet->outline->def->name);
    else
        snippet_line(snippet, "    if $type(other) is not $type(self):");
    snippet_line(snippet, "        return $NotImplemented");
    record_compare(snippet, select_fields(snippet, is_compared), comparison, "    ");
}

// For the functions in dataclasses.py

static bool is_builtin_type(Expansion *expansion, Namespace *names, const Expr *expr)
{
    if (expr->kind == EXPR_SUBSCRIPT)
        return is_builtin_type(expansion, names, expr->subscript.value) &&
               is_builtin_type(expansion, names, expr->subscript.index);
    if (expr->kind == EXPR_BINARY)
        return is_builtin_type(expansion, names, expr->binary.left) &&
               is_builtin_type(expansion, names, expr->binary.right);
    bool is_builtin = expr->kind == EXPR_TUPLE || expr->kind == EXPR_NONE ||
                      expr->kind == EXPR_ELLIPSIS || expr->kind == EXPR_STR;
    for (int i = 0; expr->kind == EXPR_TUPLE && i < expr->items.count; i++)
        is_builtin &= is_builtin_type(expansion, names, expr->items.items[i]);
    return is_builtin ||
           (expr->kind == EXPR_NAME && !map_get(&expansion->bound_names, expr->name) &&
            text_starts_with(library_name(expansion, names, expr), "builtins."));
}

static const char *kept_annotation(Snippet *snippet, const RecordField *field)
{
    Expansion *expansion = snippet->expansion;
    if (!map_get(&expansion->read_attributes, "type"))
        return "_py_dataclasses.MISSING";
    Binding *future = map_get(&field->names->unit->names->bindings, "annotations");
    if (future &&
        text_equal(referent_of_binding(expansion, future).name, "__future__.annotations")) {
        Expr *text = expr_create(expansion->arena, EXPR_STR, snippet->span);
        text->text = span_text(field->annotation->span);
        return snippet_hole(snippet, text);
    }
    return is_builtin_type(expansion, field->names, field->annotation)
               ? snippet_hole(snippet, field->annotation)
               : "_py_dataclasses.MISSING";
}

static const char *bool_text(bool value)
{
    return value ? "True" : "False";
}

static void add_field_objects(Snippet *snippet)
{
    Arena *arena = snippet->expansion->arena;
    RecordFields fields = select_fields(snippet, is_stored);
    snippet_line(snippet, "@$classmethod\ndef __pygml_fields__(cls):\n    return (");
    VEC_EACH (i, fields) {
        const RecordField *field = &fields.items[i];
        const char *missing = "_py_dataclasses.MISSING";
        const char *factory =
            field->builtin_factory ? text_format(arena, "$%s", field->builtin_factory)
            : field->has_factory   ? text_format(arena, "cls._py_make_%s", field->name)
                                   : missing;
        snippet_line(
            snippet, "_py_dataclasses.Field('%s', %s, %s, %s, %s, %s, %s, %s, %s, %s),",
            field->name, kept_annotation(snippet, field),
            field->default_owner ? default_at_run_time(snippet, field, "cls") : missing, factory,
            field->has_metadata ? text_format(arena, "cls._py_metadata_%s", field->name) : "None",
            bool_text(field->is_parameter), bool_text(field->is_shown),
            field->has_hash_option ? bool_text(field->is_hashed) : "None",
            bool_text(field->is_compared), bool_text(field->is_keyword_only));
    }
    snippet_line(snippet, ")");
}

static void add_replace(Snippet *snippet)
{
    Arena *arena = snippet->expansion->arena;
    const Outline *outline = snippet->outline;
    const char *self = record_self(outline->fields);
    RecordFields fields = select_fields(snippet, is_of_instance);
    snippet_line(snippet, "def __pygml_replace__(%s, %s):", self,
                 record_list(snippet, fields, "", "=" ABSENT));
    Buffer arguments = {.arena = arena};
    buffer_add(&arguments, "(");
    VEC_EACH (i, fields) {
        const RecordField *field = &fields.items[i];
        const char *name = field->name;
        if (!field->is_parameter) {
            snippet_line(snippet, "    if not " IS_ABSENT ":", name);
            snippet_line(snippet,
                         "        raise $ValueError('field %s is declared with init=False, it "
                         "cannot be specified with replace()')",
                         name);
        } else if (is_init_only(field) && !field->default_owner) {
            snippet_line(snippet, "    if " IS_ABSENT ":", name);
            snippet_line(
                snippet,
                "        raise $ValueError(\"InitVar '%s' must be specified with replace()\")",
                name);
            buffer_format(&arguments, "%s=%s, ", name, name);
        } else {
            buffer_format(&arguments, "%s=%s.%s if " IS_ABSENT " else %s, ", name, self,
                          is_stored(field) ? record_storage(snippet, name) : name, name, name);
        }
    }
    snippet_line(snippet, "    return %s%s)",
                 outline_is_final(outline) ? outline->def->name
                                           : text_format(arena, "$type(%s)", self),
                 buffer_str(&arguments).bytes);
}

// A dynamic class compiles every method, so these are there only if the program may want them.
static void add_reflection(Snippet *snippet)
{
    const Map *mentions = &snippet->expansion->mentions;
    if (survey_found_any(mentions, "dataclasses dataclasses.asdict dataclasses.astuple "
                                   "dataclasses.is_dataclass dataclasses.fields "
                                   "dataclasses.replace")) {
        RecordFields fields = select_fields(snippet, is_stored);
        snippet_line(snippet, "def __pygml_items__(self):\n    return [");
        VEC_EACH (i, fields)
            snippet_line(snippet, "('%s', self.%s),", fields.items[i].name, fields.items[i].name);
        snippet_line(snippet, "]");
    }
    if (survey_found_any(mentions, "dataclasses dataclasses.fields"))
        add_field_objects(snippet);
    if (survey_found_any(mentions, "dataclasses dataclasses.replace"))
        add_replace(snippet);
}

static void check_class(const Snippet *snippet)
{
    Expansion *expansion = snippet->expansion;
    const Outline *outline = snippet->outline;
    const Expr *call = outline->dataclass;
    bool is_understood = call->kind != EXPR_CALL || !call->call.args.count;
    for (int i = 0; call->kind == EXPR_CALL && i < call->call.keywords.count; i++) {
        const char *name = call->call.keywords.items[i].name;
        is_understood &= word_is_among(name, OPTIONS);
        if (name && !text_equal(name, "kw_only"))
            dataclass_option(expansion, call, name, false);
    }
    if (!is_understood)
        dataclass_refuse(expansion, call->span, "`dataclass` does not take these arguments",
                         "name each option, as in `@dataclass(frozen=True)`");
    if (outline->traits & TRAIT_UNKNOWN_BASE)
        refuse(snippet, "a base of this dataclass is not known at compile time",
               "name the base class itself, rather than a variable that holds it");
    if (outline->names->has_nested_annotation)
        refuse(snippet, "a field of this dataclass is declared inside another statement",
               "declare the fields directly in the class body");
    if (option(snippet, "order", false) && !option(snippet, "eq", true))
        refuse(snippet, "`order=True` needs `eq=True`", "remove `eq=False`");
    for (int i = 1; i < outline->mro.count; i++) {
        const Outline *ancestor = outline->mro.items[i];
        if (ancestor->dataclass &&
            !(ancestor->traits & TRAIT_FROZEN) == option(snippet, "frozen", false)) {
            refuse(snippet, "a dataclass and its bases must be all frozen, or none of them",
                   "give them the same `frozen` option");
            break;
        }
    }
}

void dataclass_expand(Expansion *expansion, Outline *outline)
{
    if (!outline->dataclass || outline->has_fields)
        return;
    outline->has_fields = true;
    VEC_EACH (i, outline->mro)
        dataclass_expand(expansion, outline->mro.items[i]);
    Snippet snippet = snippet_for_class(expansion, outline);
    check_class(&snippet);
    bool is_frozen = option(&snippet, "frozen", false);
    bool has_slots = option(&snippet, "slots", false) || (is_frozen && !expansion->freezes_by_hook);
    dataclass_read_fields(&snippet, has_slots);

    if (has_slots)
        add_slots(&snippet);
    if (map_get(&expansion->read_attributes, "__match_args__") &&
        option(&snippet, "match_args", true) && !outline_defines(outline, "__match_args__"))
        snippet_line(&snippet, "__match_args__ = (%s)",
                     record_list(&snippet, select_fields(&snippet, is_positional), "'", "'"));
    if (option(&snippet, "init", true))
        add_init(&snippet);
    if (option(&snippet, "repr", true))
        add_repr(&snippet);
    if (option(&snippet, "eq", true))
        add_comparison(&snippet, COMPARISON_EQ);
    for (int i = COMPARISON_LT; option(&snippet, "order", false) && i < COMPARISON_COUNT; i++)
        add_comparison(&snippet, i);
    if ((option(&snippet, "unsafe_hash", false) || (is_frozen && option(&snippet, "eq", true))) &&
        snippet_method(&snippet, "__hash__", "self"))
        snippet_line(&snippet, "    return $hash(%s)",
                     record_values(&snippet, select_fields(&snippet, is_hashed)));
    if (is_frozen)
        add_freezing(&snippet);
    add_reflection(&snippet);
    snippet_line(&snippet, "pass");
    snippet_flush(&snippet, &outline->def->body);
}
