// From shapes to the code that writes and reads them. It is plain Python with the types in plain
// sight, so inference knows what a decoded field holds.
//
//     class Give:                 def _py_pack_Give(writer, value):
//         counts: list[int]           writer.write_count(len(value.counts))
//                                     for item in value.counts:
//                                         writer.write_int(item)
//                                 def _py_unpack_Give(reader):
//                                     return Give(counts=[reader.read_int() for _ in range(...)])
#include "expansion/network/messages.h"

#define EACH_ITEM "for _ in $range(reader.read_length())"

static Arena *arena_of(Code code)
{
    return code.network->expansion->arena;
}

static const char *new_name(Code code, const char *stem)
{
    return text_format(arena_of(code), "_%s_%d", stem, ++code.network->name_count);
}

static Code indented(Code code)
{
    code.indent = text_format(arena_of(code), "%s    ", code.indent);
    return code;
}

const char *code_name(Code code, const Unit *home, const char *name)
{
    if (home == code.snippet->unit)
        return name;
    const char *alias = new_name(code, "imported");
    snippet_line(code.snippet, "%sfrom %s import %s as %s", code.indent, home->parsed.name, name,
                 alias);
    return alias;
}

static const char *function_name(Code code, const Shape *shape, const char *verb)
{
    return code_name(code, shape->unit,
                     text_format(arena_of(code), "_py_%s_%s", verb, shape->suffix));
}

// Packing

static void pack_optional(Code code, const Shape *inner, const char *value)
{
    const char *item = new_name(code, "item");
    snippet_line(code.snippet, "%s%s = %s", code.indent, item, value);
    if (inner->kind == SHAPE_INSTANCE)
        snippet_line(code.snippet, "%sif %s is not None and _py_net.exists(%s):", code.indent, item,
                     item);
    else
        snippet_line(code.snippet, "%sif %s is not None:", code.indent, item);
    snippet_line(code.snippet, "%s    writer.write_bool(True)", code.indent);
    code_pack(indented(code), inner, item);
    snippet_line(code.snippet, "%selse:\n%s    writer.write_bool(False)", code.indent, code.indent);
}

static void pack_items(Code code, const Shape *shape, const char *value)
{
    NameVec items = {0};
    Buffer targets = {.arena = arena_of(code)};
    VEC_EACH (i, shape->items) {
        VEC_PUSH(arena_of(code), items, new_name(code, "item"));
        buffer_format(&targets, "%s%s", i ? ", " : "", items.items[i]);
    }
    if (shape->kind == SHAPE_TUPLE) {
        snippet_line(code.snippet, "%s(%s,) = %s", code.indent, targets.bytes, value);
    } else {
        snippet_line(code.snippet, "%swriter.write_count($len(%s))", code.indent, value);
        snippet_line(code.snippet, "%sfor %s in %s%s:", code.indent, targets.bytes, value,
                     shape->kind == SHAPE_DICT ? ".items()" : "");
        code = indented(code);
    }
    VEC_EACH (i, items)
        code_pack(code, shape->items.items[i], items.items[i]);
}

void code_pack(Code code, const Shape *shape, const char *value)
{
    if (shape->kind == SHAPE_SCALAR)
        snippet_line(code.snippet, "%swriter.write_%s(%s)", code.indent, shape->name, value);
    else if (shape->kind == SHAPE_OPTIONAL)
        pack_optional(code, shape->items.items[0], value);
    else if (shape->items.count)
        pack_items(code, shape, value);
    else
        snippet_line(code.snippet, "%s%s(writer, %s)", code.indent,
                     function_name(code, shape, "pack"), value);
}

// Unpacking

const char *code_unpack(Code code, const Shape *shape)
{
    Arena *arena = arena_of(code);
    Buffer items = {.arena = arena};
    VEC_EACH (i, shape->items) {
        buffer_add(&items, !i ? "" : shape->kind == SHAPE_DICT ? ": " : ", ");
        buffer_add(&items, code_unpack(code, shape->items.items[i]));
    }
    switch (shape->kind) {
    case SHAPE_SCALAR:
        return text_format(arena, "reader.read_%s()", shape->name);
    case SHAPE_OPTIONAL:
        return text_format(arena, "(%s if reader.read_bool() else None)", items.bytes);
    case SHAPE_LIST:
        return text_format(arena, "[%s " EACH_ITEM "]", items.bytes);
    case SHAPE_SEQUENCE:
        return text_format(arena, "$tuple([%s " EACH_ITEM "])", items.bytes);
    case SHAPE_TUPLE:
        return text_format(arena, "(%s,)", items.bytes);
    case SHAPE_DICT:
        return text_format(arena, "{%s " EACH_ITEM "}", items.bytes);
    default:
        return text_format(arena, "%s(reader)", function_name(code, shape, "unpack"));
    }
}

// A class's two functions

static void begin_unpacker(Snippet *snippet, const Shape *shape)
{
    snippet_line(snippet, "def _py_unpack_%s(reader):", shape->suffix);
}

static void add_enum_packers(Snippet *snippet, const Shape *shape)
{
    const char *kind = shape->kind == SHAPE_FLAGS ? "flags" : "member";
    Buffer members = {.arena = snippet->expansion->arena};
    buffer_add(&members, "");
    VEC_EACH (i, shape->parts)
        buffer_format(&members, "%s.%s, ", shape->name, shape->parts.items[i].name);
    snippet_line(snippet, "    _py_net.write_%s(writer, [%s], value)", kind, members.bytes);
    begin_unpacker(snippet, shape);
    snippet_line(snippet, "    return _py_net.read_%s(reader, [%s])", kind, members.bytes);
}

static void add_instance_packers(Snippet *snippet, const Shape *shape)
{
    const char *name = shape->name;
    snippet_line(snippet, "    if not $isinstance(value, %s):", name);
    snippet_line(snippet, "        _py_net.refuse_value('%s')", name);
    snippet_line(snippet, "    writer.write_instance(value)");
    begin_unpacker(snippet, shape);
    snippet_line(snippet, "    value = reader.read_instance()");
    snippet_line(snippet, "    if $isinstance(value, %s):\n        return value", name);
    snippet_line(snippet, "    _py_net.refuse_instance('%s')", name);
}

// A child class would lose its own fields on the way, so only the class itself will do.
static void add_record_packers(Code code, const Shape *shape)
{
    Snippet *snippet = code.snippet;
    if (shape->outline->descendants.count)
        snippet_line(snippet, "    if $type(value) is not %s:", shape->name);
    else
        snippet_line(snippet, "    if not $isinstance(value, %s):", shape->name);
    snippet_line(snippet, "        _py_net.refuse_value('%s')\n    writer.enter()", shape->name);
    VEC_EACH (i, shape->parts)
        code_pack(code, shape->parts.items[i].shape,
                  text_format(arena_of(code), "value.%s", shape->parts.items[i].name));
    snippet_line(snippet, "    writer.leave()");
    begin_unpacker(snippet, shape);
    Buffer arguments = {.arena = arena_of(code)};
    buffer_add(&arguments, "");
    VEC_EACH (i, shape->parts)
        buffer_format(&arguments, "%s=%s, ", shape->parts.items[i].name,
                      code_unpack(code, shape->parts.items[i].shape));
    snippet_line(snippet, "    reader.enter()\n    value = %s(%s)", shape->name, arguments.bytes);
    snippet_line(snippet, "    reader.leave()\n    return value");
}

static void add_registered_packers(Snippet *snippet, const Shape *shape)
{
    ExprVec args = shape->registration->call.args;
    snippet_line(snippet, "    writer.enter()\n    %s(writer, value)\n    writer.leave()",
                 snippet_hole(snippet, args.items[1]));
    begin_unpacker(snippet, shape);
    snippet_line(snippet, "    reader.enter()\n    value = %s(reader)",
                 snippet_hole(snippet, args.items[2]));
    snippet_line(snippet, "    reader.leave()\n    return value");
}

void packers_add(Network *network, const Shape *shape)
{
    Expansion *expansion = network->expansion;
    Snippet snippet = shape->outline ? snippet_for_class(expansion, shape->outline)
                                     : (Snippet){expansion, shape->unit, shape->registration->span,
                                                 .text.arena = expansion->arena};
    snippet_line(&snippet, "def _py_pack_%s(writer, value):", shape->suffix);
    if (shape->kind == SHAPE_RECORD)
        add_record_packers((Code){network, &snippet, "    "}, shape);
    else if (shape->kind == SHAPE_INSTANCE)
        add_instance_packers(&snippet, shape);
    else if (shape->kind == SHAPE_REGISTERED)
        add_registered_packers(&snippet, shape);
    else
        add_enum_packers(&snippet, shape);
    network_add_functions(network, &snippet);
}
