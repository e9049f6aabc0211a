#include "project/stub_types.h"

#include "base/map.h"
#include "project/files.h"

#include <string.h>

// Everything is reached through a private name, as the engine has a `bool` of its own and the
// project may have anything.
const char stub_preamble[] =
    "import builtins as _b\n"
    "import typing as _t\n"
    "\n"
    "from gm import _objects, _types\n"
    "\n"
    "_Same = _t.TypeVar(\"_Same\")\n"
    "_Number = _t.TypeVar(\"_Number\", bound=_b.float)\n"
    "_Target: _t.TypeAlias = GameObject | _b.type[GameObject] | _b.int | None\n";

#define ANY "_t.Any"

typedef struct {
    const char *table; // a final `.` matches anything after it
    const char *value;
    const char *parameter;
} TypeSpelling;

// -1 means "none" wherever an asset is expected.
static const TypeSpelling spellings[] = {
    {"Real", "_b.float", "_b.float"},
    {"String", "_b.str", "_b.str"},
    {"Bool", "_b.bool", "_b.float"},
    {"Undefined", "None", "None"},
    {"Constant.", "_b.int", "_b.float"},
    {"Function", ANY, "_t.Callable[..., _t.Any]"},
    {"Array[Real]", "_b.list[_b.float]", ANY},
    {"Array[String]", "_b.list[_b.str]", ANY},
    {"Array[Bool]", "_b.list[_b.bool]", ANY},
    {"Asset.GMObject", ANY, "_Target"},
    {"Id.Instance", ANY, "_Target"},
    {"Asset.GMSprite", "_types.Sprite | _b.int", "_types.Sprite | _b.int"},
    {"Asset.GMSound", "_types.Sound", "_types.Sound | _b.int"},
    {"Id.Sound", "_types.Sound", "_types.Sound | _b.int"},
    {"Asset.GMRoom", "_types.Room", "_types.Room | _b.int"},
    {"Asset.GMFont", "_types.Font", "_types.Font | _b.int"},
    {"Asset.GMPath", "_types.Path", "_types.Path | _b.int"},
    {"Asset.GMShader", "_types.Shader", "_types.Shader | _b.int"},
    {"Asset.GMTimeline", "_types.Timeline | _b.int", "_types.Timeline | _b.int"},
};

static const TypeSpelling *find_spelling(const char *type)
{
    for (int i = 0; type && i < COUNT_OF(spellings); i++) {
        const char *table = spellings[i].table;
        if (text_ends_with(table, ".") ? text_starts_with(type, table) : text_equal(type, table))
            return &spellings[i];
    }
    return NULL;
}

// `words` has a space before and after each.
static bool is_among(const char *words, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = strstr(words, name); at && length > 0; at = strstr(at + 1, name))
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

bool is_python_keyword(const char *name)
{
    return is_among(
        " False None True and as assert async await break class continue def del elif else except "
        "finally for from global if import in is lambda nonlocal not or pass raise return try "
        "while "
        "with yield ",
        name);
}

bool is_python_builtin(const char *name)
{
    return is_among(
        " abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr "
        "classmethod "
        "compile complex copyright credits delattr dict dir divmod enumerate eval exec exit filter "
        "float "
        "format frozenset getattr globals hasattr hash help hex id input int isinstance issubclass "
        "iter "
        "len license list locals map max memoryview min next object oct open ord pow print "
        "property quit "
        "range repr reversed round set setattr slice sorted staticmethod str sum super tuple type "
        "vars "
        "zip ArithmeticError AssertionError AttributeError BaseException Ellipsis Exception "
        "IndexError "
        "KeyError LookupError NameError NotImplemented NotImplementedError OSError OverflowError "
        "RecursionError RuntimeError StopIteration TypeError ValueError Warning ZeroDivisionError ",
        name);
}

// The tables have one type of number, but an index or a `range` needs an int.
static bool is_whole(const ApiName *entry)
{
    const char *name = entry->name;
    if (entry->kind == API_CONSTANT)
        return !is_among(" pi infinity NaN GM_build_date ", name);
    return is_among(" floor ceil round sign ord irandom irandom_range string_pos string_last_pos "
                    "string_ord_at "
                    "string_width string_height room_width room_height room_speed "
                    "ds_list_find_index fps ",
                    name) ||
           text_ends_with(name, "_number") || text_ends_with(name, "_count") ||
           text_ends_with(name, "_size") || text_ends_with(name, "_get_width") ||
           text_ends_with(name, "_get_height") || text_starts_with(name, "current_") ||
           text_starts_with(name, "ds_grid_width") || text_starts_with(name, "ds_grid_height") ||
           text_starts_with(name, "array_length") || text_equal(name, "string_length");
}

const char *stub_value_type(const ApiName *entry)
{
    const TypeSpelling *spelling = find_spelling(entry->type);
    if (text_equal(entry->type, "Real") && is_whole(entry))
        return "_b.int";
    return spelling ? spelling->value : ANY;
}

const char *stub_asset_type(const char *group)
{
    static const char *const types[][2] = {
        {"sprites", "_types.Sprite"},     {"sounds", "_types.Sound"}, {"rooms", "_types.Room"},
        {"fonts", "_types.Font"},         {"paths", "_types.Path"},   {"shaders", "_types.Shader"},
        {"timelines", "_types.Timeline"},
    };
    for (int i = 0; i < COUNT_OF(types); i++)
        if (text_equal(group, types[i][0]))
            return types[i][1];
    return ANY;
}

// A union takes whatever any of its parts does.
static const char *parameter_type(Arena *arena, const char *type)
{
    Buffer text = {.arena = arena};
    for (const char *part = type; part && *part; part += *part == '|') {
        const char *name = text_copy(arena, part, strcspn(part, "|"));
        const TypeSpelling *spelling = find_spelling(name);
        part += strlen(name);
        if (!spelling || text_equal(spelling->parameter, ANY))
            return ANY;
        if (!strstr(buffer_str(&text).bytes, spelling->parameter))
            buffer_format(&text, "%s%s", text.length ? " | " : "", spelling->parameter);
    }
    return text.length ? text.bytes : ANY;
}

static const char *parameter_name(Arena *arena, const char *name, Map *taken)
{
    while (is_python_keyword(name) || map_get(taken, name))
        name = text_format(arena, "%s_", name);
    map_put(arena, taken, name, (void *)name);
    return name;
}

static const char *special_signature(const char *name)
{
    if (text_equal(name, "clamp"))
        return "(value: _Number, lowest: _Number, highest: _Number, /) -> _Number";
    if (text_equal(name, "choose"))
        return "(*values: _Same) -> _Same";
    // The table says text, but the engine shows any value.
    if (text_equal(name, "draw_text"))
        return "(x: _b.float, y: _b.float, string: _b.object, /) -> None";
    return NULL;
}

const char *stub_function(Arena *arena, const ApiName *entry)
{
    if (special_signature(entry->name))
        return text_format(arena, "def %s%s: ...", entry->name, special_signature(entry->name));
    Buffer list = {.arena = arena};
    Map taken = {0};
    const char *rest = NULL;
    VEC_EACH (i, entry->parameters) {
        const ApiParameter *parameter = &entry->parameters.items[i];
        const char *type = parameter_type(arena, parameter->type);
        if (is_identifier(parameter->name))
            buffer_format(&list, "%s: %s%s, ", parameter_name(arena, parameter->name, &taken), type,
                          i >= entry->least_arguments ? " = ..." : "");
        else
            rest = text_format(arena, "*%s: %s", parameter_name(arena, "rest", &taken), type);
    }
    // The engine takes no keyword arguments.
    if (list.length)
        buffer_add(&list, rest ? "/, " : "/");
    return text_format(arena, "def %s(%s%s) -> %s: ...", entry->name, buffer_str(&list).bytes,
                       rest ? rest : "", stub_value_type(entry));
}
