// The methods through which the functions in dataclasses.py look into a dataclass.
#include "expansion/dataclasses.h"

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
    RecordFields fields = dataclass_select(snippet, FIELDS_STORED);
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
            field->default_owner ? dataclass_default(snippet, field, "cls") : missing, factory,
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
    RecordFields fields = dataclass_select(snippet, FIELDS_OF_INSTANCE);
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
        } else if (field->role == FIELD_INIT_ONLY && !field->default_owner) {
            snippet_line(snippet, "    if " IS_ABSENT ":", name);
            snippet_line(
                snippet,
                "        raise $ValueError(\"InitVar '%s' must be specified with replace()\")",
                name);
            buffer_format(&arguments, "%s=%s, ", name, name);
        } else {
            buffer_format(&arguments, "%s=%s.%s if " IS_ABSENT " else %s, ", name, self,
                          field->role == FIELD_PLAIN ? record_storage(snippet, name) : name, name,
                          name);
        }
    }
    snippet_line(snippet, "    return %s%s)",
                 outline_is_final(outline) ? outline->def->name
                                           : text_format(arena, "$type(%s)", self),
                 buffer_str(&arguments).bytes);
}

// A dynamic class compiles every method, so these are there only if the program may want them.
void dataclass_add_reflection(Snippet *snippet)
{
    const Map *mentions = &snippet->expansion->mentions;
    if (survey_found_any(mentions, "dataclasses dataclasses.asdict dataclasses.astuple "
                                   "dataclasses.is_dataclass dataclasses.fields "
                                   "dataclasses.replace")) {
        RecordFields fields = dataclass_select(snippet, FIELDS_STORED);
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
