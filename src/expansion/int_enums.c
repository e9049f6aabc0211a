// A member of an expanded IntEnum is no int, but hands every operation on to its value.
#include "expansion/model.h"

bool int_enums_can_be_plain(const Expansion *expansion)
{
    return !survey_found_any(
               &expansion->mentions,
               "builtins.int enum.IntEnum enum.IntFlag json json.dump json.dumps json.JSONEncoder "
               "functools.singledispatch functools.singledispatchmethod "
               "itertools.islice") &&
           !survey_found_any(&expansion->read_attributes,
                             "as_integer_ratio bit_count bit_length conjugate denominator imag "
                             "numerator real to_bytes");
}

static void add_operators(Snippet *snippet, const char *value)
{
    static const char *const operators[][2] = {
        {"add", "+"},       {"sub", "-"}, {"mul", "*"},  {"truediv", "/"},
        {"floordiv", "//"}, {"mod", "%"}, {"pow", "**"}, {"lshift", "<<"},
        {"rshift", ">>"},   {"and", "&"}, {"or", "|"},   {"xor", "^"},
    };
    Arena *arena = snippet->expansion->arena;
    const char *other = text_format(arena, "(other.%s if $isinstance(other, %s) else other)", value,
                                    snippet->outline->def->name);
    snippet_result(
        snippet, "__pow__", "self, other, modulus=None",
        text_format(arena, "self.%s ** %s if modulus is None else $pow(self.%s, other, modulus)",
                    value, other, value));
    for (int i = 0; i < COUNT_OF(operators); i++) {
        const char *symbol = operators[i][1];
        // An IntFlag on the right must not make the result one of its own.
        const char *right = word_is_among(symbol, "& | ^") ? "_py_flags.as_number(other)" : other;
        snippet_result(snippet, text_format(arena, "__%s__", operators[i][0]), "self, other",
                       text_format(arena, "self.%s %s %s", value, symbol, right));
        snippet_result(snippet, text_format(arena, "__r%s__", operators[i][0]), "self, other",
                       text_format(arena, "other %s self.%s", symbol, value));
    }
    for (int i = 0; i < COMPARISON_COUNT; i++)
        snippet_result(
            snippet, record_comparisons[i].method, "self, other",
            text_format(arena, "self.%s %s %s", value, record_comparisons[i].symbol, other));
}

void int_enum_add_methods(Snippet *snippet)
{
    // The value goes between `before` and `after`.
    static const struct {
        const char *name, *parameters, *before, *after;
    } methods[] = {
        {"__pygml_number__", "self", "", ""},
        {"__index__", "self", "", ""},
        {"__int__", "self", "", ""},
        {"__floor__", "self", "", ""},
        {"__ceil__", "self", "", ""},
        {"__trunc__", "self", "", ""},
        {"__pos__", "self", "", ""},
        {"__neg__", "self", "-", ""},
        {"__invert__", "self", "~", ""},
        {"__abs__", "self", "$abs(", ")"},
        {"__bool__", "self", "", " != 0"},
        {"__float__", "self", "$float(", ")"},
        {"__hash__", "self", "$hash(", ")"},
        {"__str__", "self", "$str(", ")"},
        {"__format__", "self, spec", "$format(", ", spec) if spec else $str(self)"},
        {"__round__", "self, digits=0", "$round(", ", digits)"},
        {"__divmod__", "self, other", "$divmod(", ", other)"},
        {"__rdivmod__", "self, other", "$divmod(other, ", ")"},
    };
    const char *value = record_storage(snippet, "value");
    record_add_key(snippet, text_format(snippet->expansion->arena, "self.%s", value));
    for (int i = 0; i < COUNT_OF(methods); i++)
        snippet_result(snippet, methods[i].name, methods[i].parameters,
                       text_format(snippet->expansion->arena, "%sself.%s%s", methods[i].before,
                                   value, methods[i].after));
    add_operators(snippet, value);
}
