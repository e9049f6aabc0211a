// An object with replicated attributes gets methods that pack and unpack each by its position, and
// is entered in the table of object types.
#include "expansion/network/messages.h"

typedef VEC(const Mark *) Marks;

static bool has_own_marks(const Network *network, const Outline *outline)
{
    VEC_EACH (i, network->marks) {
        if (network->marks.items[i].outline == outline)
            return true;
    }
    return false;
}

static bool inherits_marks(const Network *network, const Outline *outline)
{
    for (int i = 1; i < outline->mro.count; i++) {
        if (has_own_marks(network, outline->mro.items[i]))
            return true;
    }
    return false;
}

bool object_is_replicated(const Network *network, const Outline *outline)
{
    return has_own_marks(network, outline) || inherits_marks(network, outline);
}

// The bases' come first. One that is marked again keeps its position.
static Marks gather_marks(Network *network, const Outline *outline)
{
    Marks marks = {0};
    for (int i = outline->mro.count; i-- > 0;) {
        VEC_EACH (j, network->marks) {
            const Mark *mark = &network->marks.items[j];
            if (mark->outline != outline->mro.items[i])
                continue;
            int position = 0;
            while (position < marks.count && !text_equal(marks.items[position]->name, mark->name))
                position++;
            if (position == marks.count)
                VEC_PUSH(network->expansion->arena, marks, mark);
            marks.items[position] = mark;
        }
    }
    return marks;
}

static Shape *read_attribute(Network *network, const Mark *mark)
{
    Shape *shape = shape_of_annotation(network, mark->outline->names, mark->annotation);
    const char *object = shape ? shape_find_certain_instance(network, shape) : NULL;
    if (!object)
        return shape;
    network_refuse(network, mark->annotation->span,
                   "`%s` may still hold a `%s` after that is destroyed", mark->name, object)
        ->help = text_format(network->expansion->arena,
                             "write `%s | None`; clients get None for a destroyed one", object);
    return NULL;
}

static bool can_be_replicated(Network *network, const Outline *outline)
{
    if (outline->dataclass ||
        !(outline->traits & (TRAIT_ENGINE_BASE | TRAIT_FOREIGN_BASE | TRAIT_UNKNOWN_BASE))) {
        network_refuse(network, outline->def->name_span,
                       "`%s` has replicated attributes, but is no object", outline->def->name)
            ->help = "inherit `GameObject`";
        return false;
    }
    const Stmt *stmt = outline_definition(outline, "create");
    for (int i = 1; stmt && stmt->kind == STMT_FUNCTION_DEF && i < stmt->function->params.count;
         i++) {
        const Param *param = &stmt->function->params.items[i];
        if (!param->default_value && param->kind != PARAM_VAR_POSITIONAL &&
            param->kind != PARAM_VAR_KEYWORD)
            network_refuse(network, param->span, "a client has no `%s` to give to `create`",
                           param->name)
                ->help = "give it a default; the replicated attributes arrive right after `create`";
    }
    return network_can_name(network, outline);
}

// Whether `!=` sees every change. Anything else may change in place, and is packed to find out.
static bool is_immutable(const Shape *shape)
{
    if (shape->kind == SHAPE_OPTIONAL)
        return is_immutable(shape->items.items[0]);
    return shape->kind == SHAPE_ENUM || shape->kind == SHAPE_FLAGS ||
           (shape->kind == SHAPE_SCALAR && !text_equal(shape->name, "bytes"));
}

static void add_scan(Snippet *snippet, const Part *parts, int count)
{
    snippet_line(snippet, "def __pygml_scan__(self, entity, is_new):");
    for (int i = 0; i < count; i++) {
        const char *name = parts[i].name;
        if (!is_immutable(parts[i].shape)) {
            snippet_line(snippet, "    entity.touch(%d)", i);
            continue;
        }
        snippet_line(snippet, "    if is_new or self.%s != self._py_seen_%s:", name, name);
        snippet_line(snippet, "        self._py_seen_%s = self.%s", name, name);
        snippet_line(snippet, "        entity.touch(%d)", i);
    }
}

static void add_methods(Network *network, Outline *outline, const Part *parts, int count)
{
    Arena *arena = network->expansion->arena;
    Snippet snippet = snippet_for_class(network->expansion, outline);
    Code code = {network, &snippet, "        "};
    snippet_line(&snippet, "def __pygml_type_id__(self):\n    return %lu",
                 (unsigned long)network_type_id(network, "object", outline));
    add_scan(&snippet, parts, count);
    snippet_line(&snippet, "def __pygml_pack__(self, writer, index):");
    for (int i = 0; i < count; i++) {
        snippet_line(&snippet, "    %s index == %d:", i ? "elif" : "if", i);
        code_pack(code, parts[i].shape, text_format(arena, "self.%s", parts[i].name));
    }
    snippet_line(&snippet, "def __pygml_unpack__(self, reader, index):");
    for (int i = 0; i < count; i++) {
        snippet_line(&snippet, "    %s index == %d:", i ? "elif" : "if", i);
        snippet_line(&snippet, "        self.%s = %s", parts[i].name,
                     code_unpack(code, parts[i].shape));
    }
    snippet_flush(&snippet, &outline->def->body);
}

// A replica is persistent, so that the server alone says when it ends.
static void add_functions(Network *network, Outline *outline)
{
    const char *name = outline->def->name;
    Snippet snippet = snippet_for_class(network->expansion, outline);
    snippet_line(&snippet, "def _py_create_%s(x, y):\n    replica = %s(x, y)", name, name);
    snippet_line(&snippet, "    if _py_net.exists(replica):\n        replica.persistent = True");
    snippet_line(&snippet, "    return replica");
    snippet_line(&snippet, "def _py_find_%s():\n    return %s.all()", name, name);
    network_add_functions(network, &snippet);
}

void replicated_object_expand(Network *network, Outline *outline)
{
    Arena *arena = network->expansion->arena;
    const char *name = outline->def->name;
    if (!can_be_replicated(network, outline))
        return;
    Marks marks = gather_marks(network, outline);
    Part *parts = ARENA_ARRAY(arena, Part, marks.count);
    VEC_EACH (i, marks) {
        parts[i] = (Part){marks.items[i]->name, read_attribute(network, marks.items[i])};
        if (!parts[i].shape)
            return;
    }
    add_methods(network, outline, parts, marks.count);
    add_functions(network, outline);

    Snippet snippet = snippet_for_class(network->expansion, outline);
    snippet_line(&snippet, "_py_net.add_object_type(_py_net.ObjectType('%s', [", name);
    VEC_EACH (i, marks)
        snippet_line(&snippet, "_py_net.Attribute(%s, %d),",
                     marks.items[i]->is_reliable ? "True" : "False", marks.items[i]->every);
    snippet_line(&snippet, "], _py_create_%s, %s), '@%s')", name,
                 inherits_marks(network, outline) ? "None"
                                                  : text_format(arena, "_py_find_%s", name),
                 shapes_describe(network, name, parts, marks.count));
    snippet_flush(&snippet, &outline->sequel);
}
