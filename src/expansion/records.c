// What dataclasses, named tuples and enums have in common: fields, some of them read-only.
//
// `__setattr__` would make a class dynamic. So a read-only field is a plain one if the program
// never assigns to an attribute of that name, and otherwise a property over a hidden field.
#include "expansion/model.h"

const RecordComparison record_comparisons[COMPARISON_COUNT] = {
    {"__eq__", "=="}, {"__ne__", "!="}, {"__lt__", "<"},
    {"__le__", "<="}, {"__gt__", ">"},  {"__ge__", ">="},
};

static bool is_guarded(const Snippet *snippet, const char *name)
{
    const Expansion *expansion = snippet->expansion;
    unsigned traits = snippet->outline->traits;
    bool is_read_only = snippet->outline->dataclass
                            ? (traits & TRAIT_FROZEN) && !snippet->outline->needs_dict
                            : traits & (TRAIT_NAMED_TUPLE | TRAIT_ENUM);
    return is_read_only && (map_get(&expansion->stored_attributes, name) ||
                            map_get(&expansion->mentions, "builtins.setattr") ||
                            map_get(&expansion->mentions, "builtins.delattr"));
}

const char *record_storage(const Snippet *snippet, const char *name)
{
    return is_guarded(snippet, name) ? text_format(snippet->expansion->arena, "_py_fixed_%s", name)
                                     : name;
}

void record_guard(Snippet *snippet, const char *name, const char *on_set, const char *on_delete)
{
    if (!is_guarded(snippet, name))
        return;
    snippet_line(snippet, "@$property\ndef %s(self):\n    return self.%s", name,
                 record_storage(snippet, name));
    snippet_line(snippet, "@%s.setter\ndef %s(self, value):\n    %s", name, name, on_set);
    snippet_line(snippet, "@%s.deleter\ndef %s(self):\n    %s", name, name, on_delete);
}

bool record_add_key(Snippet *snippet, const char *value)
{
    if (outline_defines(snippet->outline, "__eq__") ||
        outline_defines(snippet->outline, "__hash__"))
        return false;
    snippet_result(snippet, "__pygml_key__", "self", value);
    return true;
}

const char *record_self(RecordFields fields)
{
    VEC_EACH (i, fields) {
        if (text_equal(fields.items[i].name, "self"))
            return "_py_self";
    }
    return "self";
}

// Returns whether later code in the class body read the field's own name.
static bool redirect_reads(const Outline *outline, const Stmt *stmt, const char *hidden_name)
{
    bool was_read = false;
    VEC_EACH (i, outline->own_reads) {
        Expr *read = outline->own_reads.items[i];
        if (expr_is_name(read, stmt->ann_assign.target->name) &&
            read->span.start >= stmt->span.end) {
            read->name = hidden_name;
            was_read = true;
        }
    }
    return was_read;
}

void record_take_default(Snippet *snippet, RecordField *field, Stmt *stmt, Expr *value,
                         bool stays_visible)
{
    Expansion *expansion = snippet->expansion;
    const char *hidden_name = text_format(expansion->arena, "_py_default_%s", field->name);
    field->default_owner = snippet->outline;
    field->literal_default = expr_is_literal(value) ? value : NULL;
    bool was_read = !stays_visible && redirect_reads(snippet->outline, stmt, hidden_name);
    if (!field->literal_default || was_read)
        snippet_line(snippet, "%s = %s", hidden_name, snippet_hole(snippet, value));
    if (!stays_visible)
        stmt->ann_assign.value = NULL;
    else if (field->literal_default)
        stmt->ann_assign.value = value;
    else
        stmt->ann_assign.value = node_name(expansion, value->span, hidden_name);
}

// As the class body sees it.
const char *record_default(Snippet *snippet, const RecordField *field)
{
    Arena *arena = snippet->expansion->arena;
    if (field->literal_default)
        return snippet_hole(snippet, field->literal_default);
    Expr *base = outline_base_towards(snippet->outline, field->default_owner);
    return text_format(arena, "%s%s_py_default_%s", base ? snippet_hole(snippet, base) : "",
                       base ? "." : "", field->name);
}

const char *record_list(const Snippet *snippet, RecordFields fields, const char *before,
                        const char *after)
{
    Buffer text = {.arena = snippet->expansion->arena};
    VEC_EACH (i, fields)
        buffer_format(&text, "%s%s%s, ", before, fields.items[i].name, after);
    return text.length ? buffer_str(&text).bytes : "";
}

const char *record_values(const Snippet *snippet, RecordFields fields)
{
    Buffer text = {.arena = snippet->expansion->arena};
    buffer_add_char(&text, '(');
    VEC_EACH (i, fields)
        buffer_format(&text, "self.%s, ", record_storage(snippet, fields.items[i].name));
    buffer_add_char(&text, ')');
    return buffer_str(&text).bytes;
}

// The part of an f-string after the class's name.
const char *record_repr(const Snippet *snippet, RecordFields fields)
{
    Buffer text = {.arena = snippet->expansion->arena};
    buffer_add_char(&text, '(');
    VEC_EACH (i, fields) {
        const char *name = fields.items[i].name;
        buffer_format(&text, "%s%s={self.%s!r}", i ? ", " : "", name,
                      record_storage(snippet, name));
    }
    buffer_add_char(&text, ')');
    return buffer_str(&text).bytes;
}

bool record_field_is_scalar(const RecordField *field)
{
    return field->annotation && field->annotation->kind == EXPR_NAME &&
           word_is_among(field->annotation->name, "int float str bool");
}

// As tuples compare, without making them.
void record_compare(Snippet *snippet, RecordFields fields, int comparison, const char *indent)
{
    Arena *arena = snippet->expansion->arena;
    const char *symbol = record_comparisons[comparison].symbol;
    bool holds_for_equals = symbol[1] == '=' && comparison != COMPARISON_NE;
    VEC_EACH (i, fields) {
        const char *name = record_storage(snippet, fields.items[i].name);
        if (record_field_is_scalar(&fields.items[i]))
            snippet_line(snippet, "%sif self.%s != other.%s:", indent, name, name);
        else
            snippet_line(snippet,
                         "%sif self.%s is not other.%s and not self.%s == other.%s:", indent, name,
                         name, name, name);
        snippet_line(snippet, "%s    return %s", indent,
                     comparison >= COMPARISON_LT
                         ? text_format(arena, "self.%s %s other.%s", name, symbol, name)
                     : holds_for_equals ? "False"
                                        : "True");
    }
    snippet_line(snippet, "%sreturn %s", indent, holds_for_equals ? "True" : "False");
}
