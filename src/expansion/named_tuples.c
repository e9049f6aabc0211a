// A named tuple becomes a plain class that acts as a tuple. The runtime knows it by its method
// `__pygml_tuple__`. If the program could tell that it is no real tuple, it inherits a class made
// by `collections.namedtuple` instead.
#include "analysis/guesses.h"
#include "expansion/model.h"

static bool declares_field(const Stmt *stmt)
{
    return stmt->kind == STMT_ANN_ASSIGN && stmt->ann_assign.is_simple;
}

static bool is_field(const Outline *outline, const char *name)
{
    VEC_EACH (i, outline->fields) {
        if (text_equal(outline->fields.items[i].name, name))
            return true;
    }
    return false;
}

static bool read_fields(Expansion *expansion, Outline *outline)
{
    const char *fault = NULL;
    bool has_default = false;
    VEC_EACH (i, outline->def->body) {
        const Stmt *stmt = outline->def->body.items[i];
        if (!declares_field(stmt))
            continue;
        RecordField field = {stmt->ann_assign.target->name,
                             .annotation = stmt->ann_assign.annotation};
        if (field.name[0] == '_' || is_field(outline, field.name))
            fault = "give each field its own name, with no underscore in front";
        if (has_default && !stmt->ann_assign.value)
            fault = "put the fields that have defaults last";
        has_default |= stmt->ann_assign.value != NULL;
        VEC_PUSH(expansion->scratch, outline->fields, field);
    }
    if (outline_defines(outline, "__new__") || outline_defines(outline, "__init__"))
        fault = "define `__new__` or `__init__` in a subclass of it";
    if (outline->names->has_nested_annotation)
        fault = "declare the fields directly in the class body";
    if (fault)
        dataclass_refuse(expansion, outline->def->name_span, "this is no valid named tuple", fault);
    return !fault;
}

static bool can_be_plain(const Expansion *expansion, const Outline *outline)
{
    if (!outline_is_final(outline) || outline_defines(outline, "__iter__") ||
        guess_was_wrong(expansion->memory, outline->def) ||
        survey_found_any(&expansion->mentions, "builtins.tuple typing.Tuple"))
        return false;
    VEC_EACH (i, outline->uses) {
        const Use *use = &outline->uses.items[i];
        const char *name = use->kind == USE_ATTRIBUTE ? use->parent->attribute.name : NULL;
        bool is_offered = word_is_among(name, "_fields _field_defaults _make __name__ __doc__") ||
                          (name && outline_defines(outline, name) && !is_field(outline, name));
        if (use_is_of_added_constant(outline, use) &&
            !is_field(outline, use->parent->attribute.name))
            continue;
        if (use->kind == USE_STORE || (name && !is_offered))
            return false;
    }
    return true;
}

static void inherit_real_tuple(Snippet *snippet)
{
    Expansion *expansion = snippet->expansion;
    ClassDef *def = snippet->outline->def;
    Buffer defaults = {.arena = expansion->arena};
    buffer_add(&defaults, "(");
    VEC_EACH (i, def->body) {
        Stmt *stmt = def->body.items[i];
        if (declares_field(stmt) && stmt->ann_assign.value)
            buffer_format(&defaults, "%s, ", snippet_hole(snippet, stmt->ann_assign.value));
        if (declares_field(stmt))
            stmt->kind = STMT_PASS;
    }
    StmtVec base = {0};
    snippet_line(snippet, "_py_named_tuple.namedtuple('%s', (%s), defaults=%s))", def->name,
                 record_list(snippet, snippet->outline->fields, "'", "'"),
                 buffer_str(&defaults).bytes);
    snippet_flush(snippet, &base);
    def->bases.count = 0;
    VEC_PUSH(expansion->arena, def->bases, base.items[0]->value);
    snippet_line(snippet, "__slots__ = ()");
}

static void take_defaults(Snippet *snippet)
{
    Outline *outline = snippet->outline;
    RecordField *field = outline->fields.items;
    StmtVec body = {0};
    VEC_EACH (i, outline->def->body) {
        Stmt *stmt = outline->def->body.items[i];
        if (declares_field(stmt) && stmt->ann_assign.value)
            record_take_default(snippet, field, stmt, stmt->ann_assign.value, false);
        if (declares_field(stmt))
            field++;
        snippet_flush(snippet, &body);
        VEC_PUSH(snippet->expansion->arena, body, stmt);
    }
    outline->def->body = body;
}

// Some members cost something at start-up, whether or not they are used.
static bool may_read(const Expansion *expansion, const char *names)
{
    return survey_found_any(&expansion->read_attributes, names) ||
           survey_found_any(&expansion->mentions,
                            "builtins.getattr builtins.hasattr operator.methodcaller");
}

static void add_fields_and_init(Snippet *snippet)
{
    Arena *arena = snippet->expansion->arena;
    RecordFields fields = snippet->outline->fields;
    const char *self = record_self(fields);
    if (may_read(snippet->expansion, "_fields __match_args__"))
        snippet_line(snippet, "_fields = __match_args__ = (%s)",
                     record_list(snippet, fields, "'", "'"));
    snippet_line(snippet, "__slots__ = (");
    VEC_EACH (i, fields)
        snippet_line(snippet, "'%s',", record_storage(snippet, fields.items[i].name));
    snippet_line(snippet, ")");
    if (may_read(snippet->expansion, "_field_defaults")) {
        snippet_line(snippet, "_field_defaults = {");
        VEC_EACH (i, fields) {
            if (fields.items[i].default_owner)
                snippet_line(snippet, "'%s': %s,", fields.items[i].name,
                             record_default(snippet, &fields.items[i]));
        }
        snippet_line(snippet, "}");
    }
    snippet_line(snippet, "def __init__(%s,", self);
    VEC_EACH (i, fields) {
        const RecordField *field = &fields.items[i];
        snippet_line(
            snippet, "%s%s,", field->name,
            field->default_owner ? text_format(arena, "=%s", record_default(snippet, field)) : "");
    }
    snippet_line(snippet, "):\n    pass");
    VEC_EACH (i, fields)
        snippet_line(snippet, "    %s.%s = %s", self, record_storage(snippet, fields.items[i].name),
                     fields.items[i].name);
    VEC_EACH (i, fields)
        record_guard(snippet, fields.items[i].name,
                     "raise $AttributeError(\"can't set attribute\")",
                     "raise $AttributeError(\"can't delete attribute\")");
}

static void add_tuple_methods(Snippet *snippet)
{
    static const struct {
        const char *name, *parameters, *result;
    } methods[] = {
        {"__iter__", "self", "$iter(self.__pygml_tuple__())"},
        {"__getitem__", "self, index", "self.__pygml_tuple__()[index]"},
        {"__contains__", "self, item", "item in self.__pygml_tuple__()"},
        {"__hash__", "self", "$hash(self.__pygml_tuple__())"},
        {"__mul__", "self, count", "self.__pygml_tuple__() * count"},
        {"__rmul__", "self, count", "self.__pygml_tuple__() * count"},
        {"__add__", "self, other",
         "self.__pygml_tuple__() + $tuple(other) if _py_named_tuple.is_any_tuple(other) "
         "else $NotImplemented"},
        {"__radd__", "self, other",
         "other + self.__pygml_tuple__() if $isinstance(other, $tuple) else $NotImplemented"},
        {"count", "self, item", "self.__pygml_tuple__().count(item)"},
        {"index", "self, item, *bounds", "self.__pygml_tuple__().index(item, *bounds)"},
        {"__pygml_sequence__", "self", "None"},
    };
    const Outline *outline = snippet->outline;
    // Another object's `__rmul__` has to get the named tuple itself.
    if (survey_found_any(&snippet->expansion->member_names, "__rmul__"))
        snippet_result(snippet, "__mul__", "self, count",
                       "self.__pygml_tuple__() * count if $hasattr(count, '__index__') "
                       "else $NotImplemented");
    snippet_line(snippet, "def __pygml_tuple__(self):\n    return %s",
                 record_values(snippet, outline->fields));
    record_add_key(snippet, record_values(snippet, outline->fields));
    if (!outline_defines(outline, "__getitem__"))
        snippet_result(snippet, "__pygml_indexed__", "self", "None");
    for (int i = 0; i < COUNT_OF(methods); i++) {
        if (!is_field(outline, methods[i].name))
            snippet_result(snippet, methods[i].name, methods[i].parameters, methods[i].result);
    }
    if (snippet_method(snippet, "__len__", "self"))
        snippet_line(snippet, "    return %d", outline->fields.count);
    if (snippet_method(snippet, "__repr__", "self"))
        snippet_line(snippet, "    return f'%s%s'", outline->def->name,
                     record_repr(snippet, outline->fields));
    for (int i = 0; i < COMPARISON_COUNT; i++) {
        if (!snippet_method(snippet, record_comparisons[i].method, "self, other"))
            continue;
        snippet_line(snippet, "    if $isinstance(other, %s):", outline->def->name);
        record_compare(snippet, outline->fields, i, "        ");
        if (i < COMPARISON_LT)
            snippet_line(
                snippet,
                "    if $type(other) is $tuple:\n        return self.__pygml_tuple__() %s other",
                record_comparisons[i].symbol);
        snippet_line(snippet, "    if _py_named_tuple.is_any_tuple(other):");
        snippet_line(snippet, "        return self.__pygml_tuple__() %s $tuple(other)",
                     record_comparisons[i].symbol);
        snippet_line(snippet, "    return $NotImplemented");
    }
}

static void add_named_methods(Snippet *snippet)
{
    const Outline *outline = snippet->outline;
    RecordFields fields = outline->fields;
    snippet_line(snippet, "@$staticmethod\ndef _make(iterable):");
    snippet_line(snippet, "    items = _py_named_tuple.counted_items(iterable, %d)", fields.count);
    snippet_line(snippet, "    return %s(", outline->def->name);
    VEC_EACH (i, fields)
        snippet_line(snippet, "items[%d],", i);
    snippet_line(snippet, ")\ndef _asdict(self):\n    return {");
    VEC_EACH (i, fields)
        snippet_line(snippet, "'%s': self.%s,", fields.items[i].name,
                     record_storage(snippet, fields.items[i].name));
    snippet_line(snippet, "}");
}

static void add_replace(Snippet *snippet)
{
    const Outline *outline = snippet->outline;
    RecordFields fields = outline->fields;
    const char *self = record_self(fields);

    // Gathering other keywords costs a dict a call, so it is left out where there can be none.
    const Map *replaced = &snippet->expansion->replaced_fields;
    bool meets_strangers = false;
    VEC_EACH (i, replaced->entries)
        meets_strangers |= !is_field(outline, replaced->entries.items[i].key);
    snippet_line(snippet, "def _replace(%s, %s%s):", self,
                 record_list(snippet, fields, "", "=_py_absent.ABSENT"),
                 meets_strangers ? "**_others" : "");
    if (meets_strangers)
        snippet_line(snippet, "    _py_named_tuple.refuse_strangers(_others)");
    snippet_line(snippet, "    return %s(", outline->def->name);
    VEC_EACH (i, fields) {
        const char *name = fields.items[i].name;
        snippet_line(snippet, "%s.%s if $isinstance(%s, _py_absent.Absent) else %s,", self,
                     record_storage(snippet, name), name, name);
    }
    snippet_line(snippet, ")");
}

static void add_docstring(Expansion *expansion, Outline *outline)
{
    ClassDef *def = outline->def;
    if (!map_get(&expansion->read_attributes, "__doc__") ||
        body_docstring(expansion->arena, def->body))
        return;
    Snippet snippet = snippet_for_class(expansion, outline);
    const char *names = record_list(&snippet, outline->fields, "", "");
    int surplus = outline->fields.count > 1 ? 2 : outline->fields.count;
    snippet_line(&snippet, "'%s(%.*s)'", def->name, (int)strlen(names) - surplus, names);
    StmtVec body = {0};
    snippet_flush(&snippet, &body);
    VEC_EACH (i, def->body)
        VEC_PUSH(expansion->arena, body, def->body.items[i]);
    def->body = body;
}

void named_tuple_expand(Expansion *expansion, Outline *outline)
{
    if (!text_equal(outline->library_base, "typing.NamedTuple") || !read_fields(expansion, outline))
        return;
    add_docstring(expansion, outline);
    Snippet snippet = snippet_for_class(expansion, outline);
    if (can_be_plain(expansion, outline) && !is_field(outline, outline->def->name)) {
        outline->def->bases.count = 0;
        if (map_get(&expansion->passed_classes, "builtins.tuple"))
            outline->def->guess = GUESS_STAYS_KNOWN;
        take_defaults(&snippet);
        add_fields_and_init(&snippet);
        add_tuple_methods(&snippet);
        add_named_methods(&snippet);
        if (may_read(expansion, "_replace"))
            add_replace(&snippet);
    } else {
        inherit_real_tuple(&snippet);
    }
    snippet_flush(&snippet, &outline->def->body);
}
