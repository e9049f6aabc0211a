// A member of an expanded IntEnum is no int, but hands every operation on to its value.
#include "expansion/model.h"

// A float or a bool on the left takes a real int for its value, and never asks such a method.
static bool has_reflected_method(const Outline *outline)
{
    return survey_found_any(
        &outline->names->bindings,
        "__radd__ __rsub__ __rmul__ __rtruediv__ __rfloordiv__ __rmod__ "
        "__rdivmod__ __rpow__ __rlshift__ __rrshift__ __rand__ __ror__ __rxor__ "
        "__eq__ __ne__ __lt__ __le__ __gt__ __ge__");
}

bool int_enum_can_be_plain(const Expansion *expansion, const Outline *outline)
{
    return !has_reflected_method(outline) &&
           !survey_found_any(&expansion->mentions,
                             "builtins.int enum.IntEnum enum.IntFlag "
                             "functools.singledispatch functools.singledispatchmethod") &&
           !survey_found_any(&expansion->read_attributes, RARE_INT_ATTRIBUTES);
}

// Like an int, it leaves other objects to their `reflected` methods, which then get the member.
static const char *for_numbers(const Snippet *snippet, const char *reflected, const char *result)
{
    return survey_found_any(&snippet->expansion->member_names, reflected)
               ? text_format(snippet->expansion->arena,
                             "%s if $isinstance(other, ($int, $float)) else $NotImplemented",
                             result)
               : result;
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
        text_format(
            arena, "$pow(self.%s, other, modulus) if modulus is not None else %s", value,
            for_numbers(snippet, "__rpow__", text_format(arena, "self.%s ** %s", value, other))));
    for (int i = 0; i < COUNT_OF(operators); i++) {
        const char *symbol = operators[i][1];
        // An IntFlag on the right must not make the result one of its own.
        const char *right = word_is_among(symbol, "& | ^") ? "_py_flags.as_number(other)" : other;
        const char *reflected = text_format(arena, "__r%s__", operators[i][0]);
        snippet_result(snippet, text_format(arena, "__%s__", operators[i][0]), "self, other",
                       for_numbers(snippet, reflected,
                                   text_format(arena, "self.%s %s %s", value, symbol, right)));
        snippet_result(snippet, reflected, "self, other",
                       text_format(arena, "other %s self.%s", symbol, value));
    }
    for (int i = 0; i < COMPARISON_COUNT; i++) {
        const char *symbol = record_comparisons[i].symbol;
        const char *reflected =
            word_is_among(symbol, "== !=") ? "__eq__ __ne__" : "__lt__ __le__ __gt__ __ge__";
        snippet_result(snippet, record_comparisons[i].method, "self, other",
                       for_numbers(snippet, reflected,
                                   text_format(arena, "self.%s %s %s", value, symbol, other)));
    }
}

void int_enum_add_methods(Snippet *snippet)
{
    static const ValueMethod methods[] = {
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
        {"__rdivmod__", "self, other", "$divmod(other, ", ")"},
        {"bit_count", "self", "", ".bit_count()"},
        {"bit_length", "self", "", ".bit_length()"},
    };
    const char *value = record_storage(snippet, "value");
    record_add_key(snippet, text_format(snippet->expansion->arena, "self.%s", value));
    for (int i = 0; i < COUNT_OF(methods); i++)
        snippet_value_method(snippet, methods[i], value);
    const char *division = text_format(snippet->expansion->arena, "$divmod(self.%s, other)", value);
    snippet_result(snippet, "__divmod__", "self, other",
                   for_numbers(snippet, "__rdivmod__", division));
    add_operators(snippet, value);
}
