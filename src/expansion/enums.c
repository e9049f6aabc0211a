// An Enum, IntEnum, StrEnum, Flag or IntFlag becomes a plain class with an instance for each
// member, if every use of the class itself can be rewritten. Any other enum is left to enum.py.
//
//     class Color(Enum):      class Color:
//         RED = auto()            RED = None
//                                 ...
//                             Color.RED = Color("RED", 1)
#include "analysis/guesses.h"
#include "expansion/model.h"

static void refuse_repeated_members(Expansion *expansion, const Outline *outline)
{
    VEC_EACH (i, outline->names->bindings.entries) {
        const MapEntry *entry = &outline->names->bindings.entries.items[i];
        const Binding *binding = entry->value;
        const Origin *origins = binding->origins.items;
        if (binding->origins.count > 1 && entry->key[0] != '_' &&
            origins[0].stmt == origins[0].top && origins[0].stmt->kind != STMT_FUNCTION_DEF)
            diagnostics_report(expansion->diagnostics, "E0221", origins[1].stmt->span,
                               "this enum already has a member `%s`", entry->key)
                ->help = "give it another name";
    }
}

static bool can_be_plain(Expansion *expansion, const Outline *outline)
{
    const ClassDef *def = outline->def;
    if (!outline_is_settled(outline) || outline->descendants.count || def->keywords.count ||
        outline->dataclass || outline->uses_super || outline_defines(outline, "name") ||
        outline_defines(outline, "value") || guess_was_wrong(expansion->memory, def) ||
        survey_found_any(&expansion->mentions, "enum enum.Enum enum.Flag") ||
        survey_found_any(&expansion->read_attributes, "_name_ _value_") ||
        survey_found_any(&expansion->stored_attributes, "_name_ _value_"))
        return false;
    VEC_EACH (i, def->decorators) {
        if (!text_equal(library_name(expansion, outline->names->parent, def->decorators.items[i]),
                        "enum.unique"))
            return false;
    }
    return enum_can_rewrite_uses(expansion, outline);
}

static uint64_t bits_of(const EnumMember *member)
{
    return (uint64_t)member->value->number.value;
}

static bool is_listed(const EnumMember *member, bool is_flag)
{
    return !member->first &&
           (!is_flag || (bits_of(member) && !(bits_of(member) & (bits_of(member) - 1))));
}

static uint64_t flag_mask(EnumMembers members, bool only_listed)
{
    uint64_t mask = 0;
    VEC_EACH (i, members)
        mask |= !only_listed || is_listed(&members.items[i], true) ? bits_of(&members.items[i]) : 0;
    return mask;
}

static void add_lookups(Snippet *snippet, EnumMembers members, bool is_flag)
{
    const char *cls = snippet->outline->def->name;
    snippet_line(snippet, "@$staticmethod\ndef _members_():\n    return [");
    VEC_EACH (i, members) {
        if (is_listed(&members.items[i], is_flag))
            snippet_line(snippet, "%s.%s,", cls, members.items[i].name);
    }
    snippet_line(snippet, "]\n@$staticmethod\ndef _member_map_():\n    return {");
    VEC_EACH (i, members)
        snippet_line(snippet, "'%s': %s.%s,", members.items[i].name, cls, members.items[i].name);
    snippet_line(snippet, "}\n@$staticmethod\ndef _named_(name):");
    VEC_EACH (i, members)
        snippet_line(snippet, "    if name == '%s':\n        return %s.%s", members.items[i].name,
                     cls, members.items[i].name);
    snippet_line(snippet, "    raise $KeyError(name)");
}

// Once the member exists. Only a constant may be evaluated again.
static const char *value_of(Snippet *snippet, const EnumMember *member)
{
    return expr_is_constant(member->value) ? snippet_hole(snippet, member->value)
                                           : text_format(snippet->expansion->arena, "%s.%s.value",
                                                         snippet->outline->def->name, member->name);
}

static void add_search(Snippet *snippet, EnumMembers members)
{
    VEC_EACH (i, members) {
        if (!members.items[i].first)
            snippet_line(snippet, "    if value == %s:\n        return %s.%s",
                         value_of(snippet, &members.items[i]), snippet->outline->def->name,
                         members.items[i].name);
    }
}

static void add_enum_methods(Snippet *snippet, EnumMembers members)
{
    Arena *arena = snippet->expansion->arena;
    const char *cls = snippet->outline->def->name;
    const char *name = record_storage(snippet, "name");
    add_search(snippet, members);
    snippet_line(snippet, "    raise $ValueError(f'{value!r} is not a valid %s')", cls);
    snippet_result(snippet, "__repr__", "self",
                   text_format(arena, "f'<%s.{self.%s}: {self.%s!r}>'", cls, name,
                               record_storage(snippet, "value")));
    snippet_result(snippet, "__str__", "self", text_format(arena, "'%s.' + self.%s", cls, name));
}

static const char *const BIT_OPERATORS[][2] = {{"or", "|"}, {"and", "&"}, {"xor", "^"}};

// These take any int, and keep the bits that have no name. A bool on the left gives an int.
static void add_int_flag_operators(Snippet *snippet)
{
    Arena *arena = snippet->expansion->arena;
    const char *cls = snippet->outline->def->name;
    const char *value = record_storage(snippet, "value");
    for (int i = 0; i < 2 * COUNT_OF(BIT_OPERATORS); i++) {
        const char *symbol = BIT_OPERATORS[i / 2][1];
        const char *name =
            text_format(arena, "__%s%s__", i % 2 ? "r" : "", BIT_OPERATORS[i / 2][0]);
        if (!snippet_method(snippet, name, "self, other"))
            continue;
        snippet_line(snippet, "    if $isinstance(other, %s):", cls);
        snippet_line(snippet, "        return %s._with_(self.%s %s other.%s)", cls, value, symbol,
                     value);
        if (i % 2)
            snippet_line(snippet,
                         "    if $isinstance(other, $bool):\n        return other %s self.%s",
                         symbol, value);
        snippet_line(snippet,
                     "    if not _py_flags.is_int(other):\n        return $NotImplemented");
        snippet_line(snippet, "    return %s._of_(self.%s %s $int(other))", cls, value, symbol);
    }
    snippet_result(snippet, "__invert__", "self",
                   text_format(arena, "%s._of_(~self.%s)", cls, value));
}

// A combination is made when it is first needed, and kept so that `is` works.
static void add_combinations(Snippet *snippet, EnumMembers members)
{
    const char *cls = snippet->outline->def->name;
    snippet_line(snippet, "_combined_ = {}\n@$staticmethod\ndef _with_(value):");
    snippet_line(snippet, "    if value not in %s._combined_:", cls);
    snippet_line(snippet, "        %s._combined_[value] = %s._combine_(value)", cls, cls);
    snippet_line(snippet, "    return %s._combined_[value]", cls);
    snippet_line(snippet, "@$staticmethod\ndef _combine_(value):");
    add_search(snippet, members);
    snippet_line(snippet,
                 "    name = _py_flags.combined_name(%s._members_(), %s._member_map_(), value)",
                 cls, cls);
    snippet_line(snippet, "    return %s(name, value)", cls);
}

static void add_flag_methods(Snippet *snippet, EnumMembers members, EnumKind kind)
{
    Arena *arena = snippet->expansion->arena;
    const char *cls = snippet->outline->def->name;
    const char *name = record_storage(snippet, "name");
    const char *value = record_storage(snippet, "value");
    double mask = (double)flag_mask(members, false);
    snippet_line(snippet, "    return %s._with_(_py_flags.%s_bits('%s', value, %.0f))", cls,
                 kind == ENUM_FLAG ? "checked" : "kept", cls, mask);
    add_combinations(snippet, members);
    for (int i = 0; i < COUNT_OF(BIT_OPERATORS); i++)
        snippet_result(snippet, text_format(arena, "__%s__", BIT_OPERATORS[i][0]), "self, other",
                       text_format(arena,
                                   "%s._with_(self.%s %s other.%s) if $isinstance(other, %s) "
                                   "else $NotImplemented",
                                   cls, value, BIT_OPERATORS[i][1], value, cls));
    if (snippet_method(snippet, "__contains__", "self, other")) {
        snippet_line(snippet, "    if not $isinstance(other, %s):", cls);
        snippet_line(snippet, "        _py_flags.refuse_operand($type(other).__name__, '%s')", cls);
        snippet_line(snippet, "    return other.%s & self.%s == other.%s", value, value, value);
    }
    snippet_result(snippet, "__invert__", "self",
                   text_format(arena, "%s._with_(%.0f - self.%s)", cls, mask, value));
    snippet_result(snippet, "__iter__", "self",
                   text_format(arena,
                               "$iter([flag for flag in %s._members_() if flag.%s & self.%s])", cls,
                               value, value));
    snippet_result(snippet, "__len__", "self", text_format(arena, "self.%s.bit_count()", value));
    snippet_result(snippet, "__bool__", "self", text_format(arena, "self.%s != 0", value));
    snippet_result(
        snippet, "__repr__", "self",
        text_format(arena, "_py_flags.flag_repr('%s', self.%s, self.%s)", cls, name, value));
    snippet_result(
        snippet, "__str__", "self",
        text_format(arena, "_py_flags.flag_str('%s', self.%s, self.%s)", cls, name, value));
}

static void add_methods(Snippet *snippet, EnumMembers members, EnumKind kind)
{
    bool is_flag = enum_is_flag(kind);
    static const char *const fields[] = {"name", "value"};
    Arena *arena = snippet->expansion->arena;
    snippet_line(snippet, "def __init__(self, name, value):");
    for (int i = 0; i < COUNT_OF(fields); i++)
        snippet_line(snippet, "    self.%s = %s", record_storage(snippet, fields[i]), fields[i]);
    for (int i = 0; i < COUNT_OF(fields); i++) {
        const char *start = "raise $AttributeError(\"<enum 'Enum'> cannot";
        record_guard(snippet, fields[i],
                     text_format(arena, "%s set attribute '%s'\")", start, fields[i]),
                     text_format(arena, "%s delete attribute '%s'\")", start, fields[i]));
    }
    add_lookups(snippet, members, is_flag);
    snippet_line(snippet, "@$staticmethod\ndef _of_(value):");
    snippet_line(snippet, "    if $isinstance(value, %s):\n        return value",
                 snippet->outline->def->name);
    if (is_flag)
        add_flag_methods(snippet, members, kind);
    else
        add_enum_methods(snippet, members);
    snippet_result(snippet, "__format__", "self, spec", "$format($str(self), spec)");
    snippet_result(snippet, "__pygml_member__", "self", "None");
    snippet_result(snippet, "__copy__", "self", "self");
    snippet_result(snippet, "__deepcopy__", "self, memo", "self");
}

// The annotation tells inference that nothing ever reads the None.
static void leave_placeholder(Expansion *expansion, const EnumMember *member)
{
    Stmt *stmt = member->stmt;
    Expr *target =
        stmt->kind == STMT_ASSIGN ? stmt->assign.targets.items[0] : stmt->ann_assign.target;
    *stmt = (Stmt){.kind = STMT_ANN_ASSIGN, .span = stmt->span};
    stmt->ann_assign.target = target;
    stmt->ann_assign.annotation = node_name(expansion, stmt->span, "__pygml_later__");
    stmt->ann_assign.value = expr_create(expansion->arena, EXPR_NONE, stmt->span);
    stmt->ann_assign.is_simple = true;
}

// As in CPython, an alias has an instance of its own for the time of the call.
static void initialise_member(Snippet *snippet, EnumMember *member)
{
    Arena *arena = snippet->expansion->arena;
    const char *cls = snippet->outline->def->name;
    const char *value = value_of(snippet, member);
    const char *self = member->first ? text_format(arena, "%s('%s', %s)", cls, member->name, value)
                                     : text_format(arena, "%s.%s", cls, member->name);
    bool is_tuple = member->value->kind == EXPR_TUPLE;
    if (!is_tuple || !expr_is_constant(member->value)) {
        snippet_line(snippet, "%s._init_(%s%s)", self, is_tuple ? "*" : "", value);
        return;
    }
    snippet_line(snippet, "%s._init_(", self);
    VEC_EACH (i, member->value->items)
        snippet_line(snippet, "%s,", snippet_hole(snippet, member->value->items.items[i]));
    snippet_line(snippet, ")");
}

// The user's __init__ is renamed, and called with each member's value.
static void create_members(Snippet *snippet, EnumMembers members)
{
    Outline *outline = snippet->outline;
    const char *cls = outline->def->name;
    const Binding *init = map_get(&outline->names->bindings, "__init__");
    for (int i = 0; init && i < init->origins.count; i++) {
        if (init->origins.items[i].stmt->kind == STMT_FUNCTION_DEF)
            init->origins.items[i].stmt->function->name = "_init_";
    }
    VEC_EACH (i, members) {
        EnumMember *member = &members.items[i];
        const char *value = snippet_hole(snippet, member->value);
        if (member->first)
            snippet_line(snippet, "%s.%s = %s.%s", cls, member->name, cls, member->first);
        else
            snippet_line(snippet, "%s.%s = %s('%s', %s)", cls, member->name, cls, member->name,
                         value);
        leave_placeholder(snippet->expansion, member);
    }
    for (int i = 0; init && i < members.count; i++)
        initialise_member(snippet, &members.items[i]);
    snippet_flush(snippet, &outline->sequel);
}

static EnumKind kind_of(Expansion *expansion, const Outline *outline)
{
    const char *base = outline->library_base;
    if (word_is_among(base, "enum.IntEnum enum.IntFlag") &&
        int_enum_can_be_plain(expansion, outline))
        return text_equal(base, "enum.IntEnum") ? ENUM_INT : ENUM_INT_FLAG;
    return text_equal(base, "enum.Enum")   ? ENUM_PLAIN
           : text_equal(base, "enum.Flag") ? ENUM_FLAG
                                           : text_enum_kind(expansion, outline);
}

static Guess guess_for(const Expansion *expansion, EnumKind kind)
{
    bool is_int = kind == ENUM_INT || kind == ENUM_INT_FLAG;
    if ((is_int && map_get(&expansion->passed_classes, "builtins.int")) ||
        (enum_is_text(kind) && map_get(&expansion->passed_classes, "builtins.str")))
        return GUESS_STAYS_KNOWN;
    return expansion->exposes_types ? GUESS_STAYS_OUT_OF_SIGHT : GUESS_NONE;
}

void enum_expand(Expansion *expansion, Outline *outline)
{
    if (!(outline->traits & TRAIT_ENUM))
        return;
    refuse_repeated_members(expansion, outline);
    EnumKind kind = kind_of(expansion, outline);
    bool is_flag = enum_is_flag(kind);
    EnumMembers members = {0};
    if (kind == ENUM_OTHER || !can_be_plain(expansion, outline) ||
        !enum_read_members(expansion, outline, kind, &members) ||
        (is_flag && flag_mask(members, true) != flag_mask(members, false)))
        return;
    VEC_EACH (i, members) {
        if (members.items[i].first && outline->def->decorators.count)
            return; // `unique` raises the error
    }
    outline->def->decorators.count = outline->def->bases.count = 0;
    outline->def->guess = guess_for(expansion, kind);
    enum_rewrite_uses(expansion, outline);
    Snippet snippet = snippet_for_class(expansion, outline);
    create_members(&snippet, members);
    // Of two methods with one name, the first counts.
    if (kind == ENUM_INT_FLAG)
        add_int_flag_operators(&snippet);
    if (kind == ENUM_INT || kind == ENUM_INT_FLAG)
        int_enum_add_methods(&snippet);
    if (enum_is_text(kind))
        text_enum_add_methods(&snippet, kind);
    add_methods(&snippet, members, kind);
    snippet_flush(&snippet, &outline->def->body);
}
