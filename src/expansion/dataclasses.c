// Writes the methods of a dataclass.
#include "expansion/dataclasses.h"

#define OPTIONS "init repr eq order unsafe_hash frozen match_args kw_only slots weakref_slot"
static bool option(const Snippet *snippet, const char *name, bool otherwise)
{
    const Expr *value = call_keyword(snippet->outline->dataclass, name);
    return value && value->kind == EXPR_BOOL ? value->boolean : otherwise;
}

static void add_slots(Snippet *snippet)
{
    Buffer names = {.arena = snippet->expansion->arena};
    buffer_add(&names, "(");
    VEC_EACH (i, snippet->outline->fields) {
        RecordField *field = &snippet->outline->fields.items[i];
        if (field->role == FIELD_PLAIN && !field->has_slot)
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
            dataclass_refuse_class(
                snippet,
                text_format(snippet->expansion->arena,
                            "field `%s` has no default, but follows one that has", field->name),
                "give it a default, move it up, or make it `kw_only`");
            return false;
        }
    }
    return true;
}

const char *dataclass_default(Snippet *snippet, const RecordField *field, const char *self)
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
                           dataclass_default(snippet, field, self), field->name, field->name);
    return field->has_factory || (field->default_owner && field->has_slot)
               ? dataclass_default(snippet, field, self)
               : NULL;
}

static void add_init(Snippet *snippet)
{
    const Outline *outline = snippet->outline;
    const char *self = record_self(outline->fields);
    RecordFields positional = dataclass_select(snippet, FIELDS_POSITIONAL);
    RecordFields by_keyword = dataclass_select(snippet, FIELDS_KEYWORD_ONLY);
    Buffer parameters = {.arena = snippet->expansion->arena};
    buffer_add(&parameters, self);
    add_parameters(snippet, &parameters, positional);
    buffer_add(&parameters, by_keyword.count ? ", *" : "");
    add_parameters(snippet, &parameters, by_keyword);
    if (!has_defaults_last(snippet, positional) ||
        !snippet_method(snippet, "__init__", buffer_str(&parameters).bytes))
        return;
    RecordFields fields = dataclass_select(snippet, FIELDS_STORED);
    VEC_EACH (i, fields) {
        const char *name = fields.items[i].name;
        const char *value = initial_value(snippet, &fields.items[i], self);
        if (value && (outline->traits & TRAIT_FROZEN) && outline->needs_dict)
            snippet_line(snippet, "    $object.__setattr__(%s, '%s', %s)", self, name, value);
        else if (value)
            snippet_line(snippet, "    %s.%s = %s", self, record_storage(snippet, name), value);
    }
    if (outline_find_definer(outline, "__post_init__"))
        snippet_line(snippet, "    %s.__post_init__(%s)", self,
                     record_list(snippet, dataclass_select(snippet, FIELDS_INIT_ONLY), "", ""));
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
    RecordFields fields = dataclass_select(snippet, FIELDS_SHOWN);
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
            dataclass_refuse_class(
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
    record_compare(snippet, dataclass_select(snippet, FIELDS_COMPARED), comparison, "    ");
    // For the compiler, once it has seen that both are of one class.
    if (comparison == COMPARISON_EQ && snippet_method(snippet, "__pygml_equals__", "self, other"))
        record_compare(snippet, dataclass_select(snippet, FIELDS_COMPARED), comparison, "    ");
}

// As a key it can then have a code, like a tuple. Its kind tells it from one.
static void add_key(Snippet *snippet)
{
    const OutlineVec *outlines = &snippet->expansion->outlines;
    const char *values = record_values(snippet, dataclass_select(snippet, FIELDS_HASHED));
    if (!outline_is_final(snippet->outline) ||
        !text_equal(values, record_values(snippet, dataclass_select(snippet, FIELDS_COMPARED))))
        return;
    int number = 0;
    while (outlines->items[number] != snippet->outline)
        number++;
    if (record_add_key(snippet, values))
        snippet_result(snippet, "__pygml_kind__", "self",
                       text_format(snippet->expansion->arena, "%d", number));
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
        dataclass_refuse_class(snippet, "a base of this dataclass is not known at compile time",
                               "name the base class itself, rather than a variable that holds it");
    if (outline->names->has_nested_annotation)
        dataclass_refuse_class(snippet,
                               "a field of this dataclass is declared inside another statement",
                               "declare the fields directly in the class body");
    if (option(snippet, "order", false) && !option(snippet, "eq", true))
        dataclass_refuse_class(snippet, "`order=True` needs `eq=True`", "remove `eq=False`");
    for (int i = 1; i < outline->mro.count; i++) {
        const Outline *ancestor = outline->mro.items[i];
        if (ancestor->dataclass &&
            !(ancestor->traits & TRAIT_FROZEN) == option(snippet, "frozen", false)) {
            dataclass_refuse_class(snippet,
                                   "a dataclass and its bases must be all frozen, or none of them",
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
    bool has_slots = option(&snippet, "slots", false) || (is_frozen && !outline->needs_dict);
    dataclass_read_fields(&snippet, has_slots);

    if (has_slots)
        add_slots(&snippet);
    if (map_get(&expansion->read_attributes, "__match_args__") &&
        option(&snippet, "match_args", true) && !outline_defines(outline, "__match_args__"))
        snippet_line(
            &snippet, "__match_args__ = (%s)",
            record_list(&snippet, dataclass_select(&snippet, FIELDS_POSITIONAL), "'", "'"));
    if (option(&snippet, "init", true))
        add_init(&snippet);
    if (option(&snippet, "repr", true))
        add_repr(&snippet);
    if (is_frozen && option(&snippet, "eq", true))
        add_key(&snippet);
    if (option(&snippet, "eq", true))
        add_comparison(&snippet, COMPARISON_EQ);
    for (int i = COMPARISON_LT; option(&snippet, "order", false) && i < COMPARISON_COUNT; i++)
        add_comparison(&snippet, i);
    if ((option(&snippet, "unsafe_hash", false) || (is_frozen && option(&snippet, "eq", true))) &&
        snippet_method(&snippet, "__hash__", "self"))
        snippet_line(&snippet, "    return $hash(%s)",
                     record_values(&snippet, dataclass_select(&snippet, FIELDS_HASHED)));
    if (is_frozen)
        dataclass_add_freezing(&snippet);
    dataclass_add_reflection(&snippet);
    snippet_line(&snippet, "pass");
    snippet_flush(&snippet, &outline->def->body);
}
