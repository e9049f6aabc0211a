// `Point = namedtuple("Point", "x y")` and `State = Enum("State", "IDLE RUN")` become `class`
// statements, which can be expanded like any other.
#include "expansion/model.h"

#include <ctype.h>
#include <string.h>

#define KEYWORDS                                                                                  \
    "False None True and as assert async await break class continue def del elif else except "    \
    "finally for from global if import in is lambda nonlocal not or pass raise return try while " \
    "with yield"

typedef struct {
    Expansion *expansion;
    Span span;
    StmtVec body;
    Map names;
} Converter;

static bool add_field(Converter *converter, const char *bytes, size_t length)
{
    Arena *arena = converter->expansion->arena;
    const char *name = text_copy(arena, bytes, length);
    bool is_plain = isalpha((unsigned char)*name) && !word_is_among(name, KEYWORDS) &&
                    !map_get(&converter->names, name);
    for (size_t i = 0; i < length; i++)
        is_plain &= isalnum((unsigned char)bytes[i]) || bytes[i] == '_';
    map_put(arena, &converter->names, name, converter);
    Stmt *stmt = stmt_create(arena, STMT_ANN_ASSIGN, converter->span);
    stmt->ann_assign.target = node_name(converter->expansion, converter->span, name);
    stmt->ann_assign.annotation = node_name(converter->expansion, converter->span, "object");
    stmt->ann_assign.is_simple = true;
    VEC_PUSH(arena, converter->body, stmt);
    return is_plain;
}

static bool is_display(const Expr *expr)
{
    return (expr->kind == EXPR_LIST || expr->kind == EXPR_TUPLE) && !exprs_have_star(expr->items);
}

static bool add_fields(Converter *converter, const Expr *names, bool are_pairs)
{
    if (names->kind == EXPR_STR && !are_pairs) {
        const char *at =
            text_copy(converter->expansion->arena, names->text.bytes, names->text.length);
        for (size_t length; (length = strcspn(at += strspn(at, ", \n\t"), ", \n\t"));
             at += length) {
            if (!add_field(converter, at, length))
                return false;
        }
        return true;
    }
    for (int i = 0; is_display(names) && i < names->items.count; i++) {
        const Expr *name = names->items.items[i];
        if (are_pairs)
            name = is_display(name) && name->items.count == 2 ? name->items.items[0] : names;
        if (name->kind != EXPR_STR || !add_field(converter, name->text.bytes, name->text.length))
            return false;
    }
    return is_display(names);
}

static bool add_defaults(const Converter *converter, const Expr *defaults)
{
    StmtVec fields = converter->body;
    if (!is_display(defaults) || defaults->items.count > fields.count)
        return false;
    VEC_EACH (i, defaults->items)
        fields.items[fields.count - defaults->items.count + i]->ann_assign.value =
            defaults->items.items[i];
    return true;
}

static void number_members(const Converter *converter)
{
    VEC_EACH (i, converter->body)
        converter->body.items[i]->ann_assign.value =
            node_int(converter->expansion, converter->span, i + 1);
}

static void convert_call(Expansion *expansion, Unit *unit, Stmt *stmt)
{
    const Expr *call = stmt->kind == STMT_ASSIGN ? stmt_assigned_value(stmt) : NULL;
    if (!call || call->kind != EXPR_CALL || call->call.args.count != 2)
        return;
    const char *maker = library_name(expansion, unit->names, call->call.callee);
    const Expr *target = stmt->assign.targets.items[0];
    const Expr *title = call->call.args.items[0];
    bool is_plain = text_equal(maker, "collections.namedtuple");
    bool is_typed = text_equal(maker, "typing.NamedTuple");
    bool is_enum = word_is_among(maker, "enum.Enum enum.IntEnum");
    const Expr *defaults = is_plain ? call_keyword(call, "defaults") : NULL;
    Converter converter = {expansion, call->span, .body = {0}};
    if (!(is_plain || is_typed || is_enum) || title->kind != EXPR_STR ||
        !str_equal(title->text, str_from(target->name)) ||
        call->call.keywords.count > (defaults != NULL) ||
        !add_fields(&converter, call->call.args.items[1], is_typed) ||
        (defaults && !add_defaults(&converter, defaults)) || (is_enum && !converter.body.count))
        return;
    ClassDef *def = ARENA_NEW(expansion->arena, ClassDef);
    *def = (ClassDef){.name = target->name, .name_span = target->span, .body = converter.body};
    if (is_enum) {
        number_members(&converter);
        VEC_PUSH(expansion->arena, def->bases, call->call.callee);
    }
    stmt->kind = STMT_CLASS_DEF;
    stmt->class_def = def;
    Outline *outline =
        namespace_outline(&(Tour){.expansion = expansion, .names = unit->names}, stmt);
    if (is_enum)
        return;
    outline->traits = TRAIT_NAMED_TUPLE | TRAIT_FOREIGN_BASE;
    outline->library_base = "typing.NamedTuple";
}

void class_calls_convert(Expansion *expansion, Unit *unit)
{
    VEC_EACH (i, unit->parsed.tree->body)
        convert_call(expansion, unit, unit->parsed.tree->body.items[i]);
}
