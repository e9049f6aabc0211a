// The fields of a dataclass, read from its annotations and from its bases.
//
//     tags: list = field(default_factory=make_tags)      tags: list
//     size: Vec = Vec(1, 1)                              @staticmethod
//                                            become      def _py_make_tags(): return make_tags()
//                                                        _py_default_size = Vec(1, 1)
//                                                        size: Vec = _py_default_size
#include "expansion/dataclasses.h"

#include <string.h>

void dataclass_refuse(Expansion *expansion, Span span, const char *message, const char *help)
{
    diagnostics_report(expansion->diagnostics, "E0221", span, "%s", message)->help = help;
}

void dataclass_refuse_class(const Snippet *snippet, const char *message, const char *help)
{
    dataclass_refuse(snippet->expansion, snippet->outline->def->name_span, message, help);
}

bool dataclass_option(Expansion *expansion, const Expr *call, const char *name, bool otherwise)
{
    const Expr *value = call_keyword(call, name);
    if (value && value->kind != EXPR_BOOL && value->kind != EXPR_NONE)
        dataclass_refuse(expansion, value->span,
                         text_format(expansion->arena, "`%s` must be known at compile time", name),
                         "write `True` or `False`");
    return value && value->kind == EXPR_BOOL ? value->boolean : otherwise;
}

// Goes by the last name, as the module may be imported only for type checkers.
static bool annotation_is(Expansion *expansion, const RecordField *field, const char *name)
{
    const Expr *annotation = field->annotation;
    if (annotation->kind == EXPR_STR) {
        char *text = text_copy(expansion->arena, annotation->text.bytes, annotation->text.length);
        text[strcspn(text, "[")] = '\0';
        return text_equal(strchr(text, '.') ? strrchr(text, '.') + 1 : text, name);
    }
    const Expr *head =
        annotation->kind == EXPR_SUBSCRIPT ? annotation->subscript.value : annotation;
    const char *full_name = library_name(expansion, field->names, head);
    return text_equal(full_name ? strrchr(full_name, '.') + 1 : expr_last_name(head), name);
}

static const char *mangled(Expansion *expansion, const Outline *outline, const char *name)
{
    const char *owner = outline->def->name + strspn(outline->def->name, "_");
    bool is_private = text_starts_with(name, "__") && !text_ends_with(name, "__") && *owner;
    return is_private ? text_format(expansion->arena, "_%s%s", owner, name) : name;
}

static RecordField *find_field(RecordFields fields, const char *name)
{
    VEC_EACH (i, fields) {
        if (text_equal(fields.items[i].name, name))
            return &fields.items[i];
    }
    return NULL;
}

// A field that is declared again keeps its position, and its slot.
static void put_field(Expansion *expansion, Outline *outline, RecordField field)
{
    RecordField *earlier = find_field(outline->fields, field.name);
    field.has_slot |= earlier && earlier->has_slot;
    if (earlier)
        *earlier = field;
    else
        VEC_PUSH(expansion->scratch, outline->fields, field);
}

static void inherit_fields(Expansion *expansion, Outline *outline)
{
    for (int i = outline->mro.count; --i > 0;) {
        OutlineVec line = outline->mro.items[i]->mro;
        int nearest = 0;
        while (nearest < line.count && !line.items[nearest]->dataclass)
            nearest++;
        for (int j = 0; nearest < line.count && j < line.items[nearest]->fields.count; j++)
            put_field(expansion, outline, line.items[nearest]->fields.items[j]);
    }
}

// Whether looking the name up at each call gives what looking it up now would.
static bool is_steady_name(const Outline *outline, const Expr *expr)
{
    while (expr->kind == EXPR_ATTRIBUTE)
        expr = expr->attribute.value;
    if (expr->kind != EXPR_NAME || outline->names->parent->kind != NAMESPACE_MODULE ||
        outline_defines(outline, expr->name))
        return false;
    const Binding *binding = map_get(&outline->names->parent->bindings, expr->name);
    return !binding || binding->origins.count == 1;
}

static void take_factory(Snippet *snippet, RecordField *field, Expr *factory)
{
    const char *builtin = library_name(snippet->expansion, snippet->outline->names, factory);
    const char *name = field->name;
    field->has_factory = true;
    if (word_is_among(builtin, "builtins.list builtins.dict builtins.set")) {
        field->builtin_factory = builtin + sizeof "builtins";
    } else if (factory->kind == EXPR_LAMBDA && !factory->lambda->params.count) {
        snippet_line(snippet, "@$staticmethod\ndef _py_make_%s():\n    return %s", name,
                     snippet_hole(snippet, factory->lambda->body.items[0]->value));
    } else if (is_steady_name(snippet->outline, factory)) {
        snippet_line(snippet, "@$staticmethod\ndef _py_make_%s():\n    return %s()", name,
                     snippet_hole(snippet, factory));
    } else {
        // In a tuple, lest a function become a method.
        snippet_line(snippet, "_py_factory_%s = (%s,)", name, snippet_hole(snippet, factory));
        snippet_line(snippet, "@$classmethod\ndef _py_make_%s(cls):", name);
        snippet_line(snippet, "    return cls._py_factory_%s[0]()", name);
    }
}

// Returns the default, or NULL.
static Expr *read_field_call(Snippet *snippet, RecordField *field, Expr *call)
{
    Expansion *expansion = snippet->expansion;
    call->call.callee->kind = EXPR_NONE;
    bool is_understood = !call->call.args.count;
    VEC_EACH (i, call->call.keywords)
        is_understood &= word_is_among(call->call.keywords.items[i].name,
                                       "default default_factory init repr hash compare metadata "
                                       "kw_only");
    Expr *value = call_keyword(call, "default");
    Expr *factory = call_keyword(call, "default_factory");
    Expr *metadata = call_keyword(call, "metadata");
    if (!is_understood || (value && factory))
        dataclass_refuse(expansion, call->span, "`field` does not take these arguments",
                         "name each option, and give `default` or `default_factory` but not both");
    field->is_parameter = dataclass_option(expansion, call, "init", true);
    field->is_shown = dataclass_option(expansion, call, "repr", true);
    field->is_compared = dataclass_option(expansion, call, "compare", true);
    field->is_hashed = dataclass_option(expansion, call, "hash", field->is_compared);
    field->has_hash_option =
        call_keyword(call, "hash") && call_keyword(call, "hash")->kind == EXPR_BOOL;
    field->is_keyword_only = dataclass_option(expansion, call, "kw_only", field->is_keyword_only);
    if (factory)
        take_factory(snippet, field, factory);
    field->has_metadata = metadata != NULL;
    if (metadata)
        snippet_line(snippet, "_py_metadata_%s = %s", field->name, snippet_hole(snippet, metadata));
    return value;
}

static Expr *checked_default(Snippet *snippet, const RecordField *field, Expr *value)
{
    if (expr_is_literal(value) || value->kind == EXPR_TUPLE || value->kind == EXPR_LAMBDA ||
        field->role != FIELD_PLAIN)
        return value;
    Expansion *expansion = snippet->expansion;
    Expr *name = node_text(expansion, value->span, field->name);
    Expr *check =
        node_helper(expansion, snippet->unit, value->span, "_py_dataclasses", "_checked_default");
    Expr *call = node_call(expansion, check, name);
    VEC_PUSH(expansion->arena, call->call.args, value);
    return call;
}

// A field with no value takes the class attribute of its name from a base.
static void inherit_default(Snippet *snippet, RecordField *field)
{
    const Outline *outline = snippet->outline;
    for (int i = 1; i < outline->mro.count; i++) {
        const Outline *ancestor = outline->mro.items[i];
        const RecordField *same = find_field(ancestor->fields, field->name);
        if (same && same->role != FIELD_OF_CLASS) {
            if (same->default_owner != ancestor || call_keyword(ancestor->dataclass, "slots"))
                continue;
            field->default_owner = same->default_owner;
            field->literal_default = same->literal_default;
            return;
        }
        if (outline_defines(ancestor, field->name)) {
            field->default_owner = snippet->outline;
            snippet_line(snippet, "_py_default_%s = %s.%s", field->name,
                         snippet_hole(snippet, outline_base_towards(outline, ancestor)),
                         field->name);
            return;
        }
    }
}

static void read_default(Snippet *snippet, Snippet *at_end, RecordField *field, Stmt *stmt,
                         bool has_slots)
{
    const Binding *binding = map_get(&field->names->bindings, stmt->ann_assign.target->name);
    Expr *value = stmt->ann_assign.value;
    if (value && value->kind == EXPR_CALL &&
        text_equal(library_name(snippet->expansion, field->names, value->call.callee),
                   "dataclasses.field")) {
        value = read_field_call(snippet, field, value);
        stmt->ann_assign.value = NULL;
    } else if (!binding->origins.count) {
        inherit_default(snippet, field);
    }
    if (value)
        record_take_default(snippet, field, stmt, checked_default(snippet, field, value),
                            !has_slots || field->role != FIELD_PLAIN);
    // Something else in the body binds the name, such as a property, and that is the default.
    if (binding->origins.count && VEC_LAST(binding->origins).stmt != stmt &&
        VEC_LAST(binding->origins).stmt->kind != STMT_ANN_ASSIGN) {
        field->default_owner = snippet->outline;
        field->literal_default = NULL;
        field->has_factory = false;
        snippet_line(at_end, "_py_default_%s = %s", field->name, field->name);
    }
}

void dataclass_read_fields(Snippet *snippet, bool has_slots)
{
    Expansion *expansion = snippet->expansion;
    Outline *outline = snippet->outline;
    inherit_fields(expansion, outline);
    bool is_keyword_only = dataclass_option(expansion, outline->dataclass, "kw_only", false);
    Snippet at_end = snippet_for_class(expansion, outline);
    StmtVec body = {0};
    VEC_EACH (i, outline->def->body) {
        Stmt *stmt = outline->def->body.items[i];
        if (stmt->kind == STMT_ANN_ASSIGN && stmt->ann_assign.is_simple) {
            RecordField field = {mangled(expansion, outline, stmt->ann_assign.target->name),
                                 .annotation = stmt->ann_assign.annotation, .names = outline->names,
                                 .is_keyword_only = is_keyword_only};
            field.is_parameter = field.is_shown = field.is_compared = field.is_hashed = true;
            field.role = annotation_is(expansion, &field, "ClassVar")  ? FIELD_OF_CLASS
                         : annotation_is(expansion, &field, "InitVar") ? FIELD_INIT_ONLY
                                                                       : FIELD_PLAIN;
            if (annotation_is(expansion, &field, "KW_ONLY")) {
                is_keyword_only = true;
                continue;
            }
            if (field.role != FIELD_OF_CLASS)
                read_default(snippet, &at_end, &field, stmt, has_slots);
            put_field(expansion, outline, field);
            snippet_flush(snippet, &body);
        }
        VEC_PUSH(expansion->arena, body, stmt);
    }
    snippet_flush(&at_end, &body);
    outline->def->body = body;
}

static bool is_among(const RecordField *field, FieldChoice choice)
{
    bool is_stored = field->role == FIELD_PLAIN;
    bool is_parameter = field->role != FIELD_OF_CLASS && field->is_parameter;
    switch (choice) {
    case FIELDS_OF_INSTANCE:
        return field->role != FIELD_OF_CLASS;
    case FIELDS_STORED:
        return is_stored;
    case FIELDS_INIT_ONLY:
        return field->role == FIELD_INIT_ONLY;
    case FIELDS_SHOWN:
        return is_stored && field->is_shown;
    case FIELDS_COMPARED:
        return is_stored && field->is_compared;
    case FIELDS_HASHED:
        return is_stored && field->is_hashed;
    default:
        return is_parameter && field->is_keyword_only == (choice == FIELDS_KEYWORD_ONLY);
    }
}

RecordFields dataclass_select(const Snippet *snippet, FieldChoice choice)
{
    RecordFields chosen = {0};
    VEC_EACH (i, snippet->outline->fields) {
        if (is_among(&snippet->outline->fields.items[i], choice))
            VEC_PUSH(snippet->expansion->scratch, chosen, snippet->outline->fields.items[i]);
    }
    return chosen;
}
