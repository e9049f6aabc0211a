// A member of an expanded StrEnum or `(str, Enum)` is no str, but hands every operation on to its
// value. Where a built-in wants a str, it asks the member's `__pygml_str__`.
#include "expansion/model.h"

#include <string.h>

#define PLAIN_METHODS                                                                     \
    "capitalize casefold isalnum isalpha isascii isdecimal isdigit isidentifier islower " \
    "isnumeric isprintable isspace istitle isupper lower swapcase title upper"
#define SEARCHING_METHODS "count endswith find index rfind rindex startswith"
#define OTHER_METHODS                                                                      \
    "center encode expandtabs format format_map join ljust lstrip partition removeprefix " \
    "removesuffix replace rjust rpartition rsplit rstrip split splitlines strip translate zfill"

EnumKind text_enum_kind(Expansion *expansion, const Outline *outline)
{
    ExprVec bases = outline->def->bases;
    Namespace *outer = outline->names->parent;
    bool is_mixed = bases.count == 2 &&
                    text_equal(library_name(expansion, outer, bases.items[0]), "builtins.str") &&
                    text_equal(library_name(expansion, outer, bases.items[1]), "enum.Enum");
    if ((!is_mixed && !text_equal(outline->library_base, "enum.StrEnum")) ||
        outline_defines(outline, "__eq__") || outline_defines(outline, "__hash__") ||
        outline_defines(outline, "__rmod__") ||
        survey_found_any(&expansion->mentions,
                         "builtins.str enum.StrEnum enum.ReprEnum functools.singledispatch "
                         "functools.singledispatchmethod collections collections.abc typing "
                         "collections.abc.Sequence typing.Sequence collections.abc.Reversible "
                         "typing.Reversible collections.UserString"))
        return ENUM_OTHER;
    return is_mixed ? ENUM_MIXED_TEXT : ENUM_TEXT;
}

bool is_method_of_text(const char *name)
{
    return word_is_among(name, "maketrans " PLAIN_METHODS " " SEARCHING_METHODS " " OTHER_METHODS);
}

static void hand_on(Snippet *snippet, const char *names, const char *parameters,
                    const char *arguments)
{
    Arena *arena = snippet->expansion->arena;
    while (*names) {
        size_t length = strcspn(names, " ");
        const char *name = text_copy(arena, names, length);
        snippet_result(snippet, name, parameters,
                       text_format(arena, "self.%s.%s(%s)", record_storage(snippet, "value"), name,
                                   arguments));
        names += length + (names[length] == ' ');
    }
}

// With anything but a str it declines, so that the other operand sees the member itself.
static void add_operator(Snippet *snippet, const char *name, const char *with_member,
                         const char *with_text)
{
    if (!snippet_method(snippet, name, "self, other"))
        return;
    snippet_line(snippet, "    if $isinstance(other, %s):\n        return %s",
                 snippet->outline->def->name, with_member);
    snippet_line(snippet, "    return %s if $isinstance(other, $str) else $NotImplemented",
                 with_text);
}

static void add_comparison(Snippet *snippet, const char *value, int comparison)
{
    Arena *arena = snippet->expansion->arena;
    const char *method = record_comparisons[comparison].method;
    const char *symbol = record_comparisons[comparison].symbol;
    bool is_order = comparison >= COMPARISON_LT;
    const char *with_member = is_order
                                  ? text_format(arena, "self.%s %s other.%s", value, symbol, value)
                              : text_equal(symbol, "==") ? "self is other"
                                                         : "self is not other";
    // A subclass of str has the first word against a plain str, but not against a member.
    bool may_be_overridden =
        survey_found_any(&snippet->expansion->member_names,
                         is_order ? "__lt__ __le__ __gt__ __ge__" : "__eq__ __ne__");
    add_operator(snippet, method, with_member,
                 text_format(arena, "self.%s %s %s", value, symbol,
                             may_be_overridden ? "_py_classes.bare_text(other)" : "other"));
}

static void add_operators(Snippet *snippet, const char *value)
{
    Arena *arena = snippet->expansion->arena;
    for (int i = 0; i < COMPARISON_COUNT; i++)
        add_comparison(snippet, value, i);
    add_operator(snippet, "__add__", text_format(arena, "self.%s + other.%s", value, value),
                 text_format(arena, "self.%s + other", value));
    add_operator(snippet, "__radd__", text_format(arena, "other.%s + self.%s", value, value),
                 text_format(arena, "other + self.%s", value));
}

void text_enum_add_methods(Snippet *snippet, EnumKind kind)
{
    // Only a StrEnum has the first two.
    static const ValueMethod methods[] = {
        {"__str__", "self", "", ""},
        {"__format__", "self, spec", "$format(", ", spec) if spec else $str(self)"},
        {"__pygml_str__", "self", "", ""},
        {"__hash__", "self", "$hash(", ")"},
        {"__len__", "self", "$len(", ")"},
        {"__iter__", "self", "$iter(", ")"},
        {"__getitem__", "self, key", "", "[key]"},
        {"__contains__", "self, part", "part in ", ""},
        {"__mod__", "self, values", "", " % values"},
        {"__mul__", "self, count", "", " * count"},
        {"__rmul__", "self, count", "count * ", ""},
    };
    const char *value = record_storage(snippet, "value");
    record_add_key(snippet, text_format(snippet->expansion->arena, "self.%s", value));
    for (int i = kind == ENUM_TEXT ? 0 : 2; i < COUNT_OF(methods); i++)
        snippet_value_method(snippet, methods[i], value);
    add_operators(snippet, value);
    hand_on(snippet, PLAIN_METHODS, "self", "");
    hand_on(snippet, SEARCHING_METHODS, "self, part, start=None, end=None, /", "part, start, end");
    hand_on(snippet, OTHER_METHODS, "self, /, *args, **kwargs", "*args, **kwargs");
}
