// A request's class gets the methods by which `gm.net` calls its hooks, and is entered in the table
// of request types.
#include "expansion/network/messages.h"

typedef enum { HOOK_ALLOW, HOOK_CHECK, HOOK_APPLY, HOOK_ANNOUNCE, HOOK_COUNT } HookKind;

static const char *const hook_names[HOOK_COUNT] = {"allow", "check", "apply", "announce"};

typedef struct {
    bool exists;
    Outline *avatar; // the class that it wants its sender as; NULL for the peer
} Hook;

static const FunctionDef *find_method(const Outline *outline, const char *name)
{
    const Stmt *stmt = outline_definition(outline, name);
    return stmt && stmt->kind == STMT_FUNCTION_DEF ? stmt->function : NULL;
}

static Outline *read_sender(Network *network, const Outline *definer, const Expr *annotation)
{
    if (!annotation)
        return NULL;
    Referent referent = referent_of_annotation(network, definer->names, annotation);
    if (referent.kind == REFERENT_CLASS && object_is_replicated(network, referent.outline))
        return referent.outline;
    if (!text_equal(referent.name, "gm.net.Peer"))
        network_refuse(network, annotation->span, "a request's sender cannot be of this type")
            ->help = "write `net.Peer`, or the replicated object that is the peer's avatar";
    return NULL;
}

static Hook read_hook(Network *network, const Outline *outline, HookKind kind)
{
    const char *name = hook_names[kind];
    const Outline *definer = outline_find_definer(outline, name);
    const FunctionDef *def = definer ? find_method(definer, name) : NULL;
    if (!def)
        return (Hook){0};
    bool is_static = decorator_find(def->decorators, "staticmethod") != NULL;
    bool is_of_class = is_static || decorator_find(def->decorators, "classmethod");
    if (def->params.count != 2 - is_static || (kind == HOOK_ALLOW && !is_of_class)) {
        network_refuse(network, def->name_span, "a request's `%s` takes only the sender", name)
            ->help =
            kind == HOOK_ALLOW
                ? "it runs before the request is decoded: write `@staticmethod` and "
                  "`def allow(sender)`"
                : text_format(network->expansion->arena, "write `def %s(self, sender)`", name);
        return (Hook){0};
    }
    return (Hook){true, read_sender(network, definer, VEC_LAST(def->params).annotation)};
}

// Leaves the function unless the peer has the avatar that the hook wants. Returns the argument.
static const char *find_sender(Code code, HookKind kind, Hook hook)
{
    if (!hook.avatar)
        return "peer";
    const char *cls = code_name(code, hook.avatar->names->unit, hook.avatar->def->name);
    const char *sender = text_format(code.network->expansion->arena, "_to_%s", hook_names[kind]);
    snippet_line(code.snippet, "    %s = peer.avatar", sender);
    snippet_line(code.snippet, "    if not $isinstance(%s, %s):\n        return False", sender,
                 cls);
    return sender;
}

static void add_methods(Network *network, Outline *outline, const Hook *hooks)
{
    Snippet snippet = snippet_for_class(network->expansion, outline);
    snippet_line(&snippet, "def __pygml_request__(self, writer):\n    writer.write_id(%lu)",
                 (unsigned long)network_type_id(network, "request", outline));
    snippet_line(&snippet, "    _py_pack_%s(writer, self)", outline->def->name);
    for (HookKind kind = HOOK_CHECK; kind < HOOK_COUNT; kind++) {
        const char *name = hook_names[kind];
        snippet_line(&snippet, "def __pygml_%s__(self, peer):", name);
        const char *sender = find_sender((Code){network, &snippet, "    "}, kind, hooks[kind]);
        if (hooks[kind].exists)
            snippet_line(&snippet, "    %s(self.%s(%s))", kind == HOOK_CHECK ? "return $bool" : "",
                         name, sender);
        snippet_line(&snippet, "    return True");
    }
    snippet_flush(&snippet, &outline->def->body);
}

// It also asks for the avatar that any later hook wants, so that none is skipped on the server.
static void add_allow(Network *network, Outline *outline, const Hook *hooks)
{
    const char *name = outline->def->name;
    Snippet snippet = snippet_for_class(network->expansion, outline);
    Code code = {network, &snippet, "    "};
    snippet_line(&snippet, "def _py_allow_%s(peer):", name);
    const char *sender = find_sender(code, HOOK_ALLOW, hooks[HOOK_ALLOW]);
    const Outline *tested = hooks[HOOK_ALLOW].avatar;
    for (HookKind kind = HOOK_CHECK; kind < HOOK_COUNT; kind++) {
        if (hooks[kind].avatar && hooks[kind].avatar != tested) {
            find_sender(code, kind, hooks[kind]);
            tested = hooks[kind].avatar;
        }
    }
    if (hooks[HOOK_ALLOW].exists)
        snippet_line(&snippet, "    return $bool(%s.allow(%s))", name, sender);
    else
        snippet_line(&snippet, "    return True");
    network_add_functions(network, &snippet);
}

void request_expand(Network *network, const Request *request)
{
    Outline *outline = request->outline;
    const char *name = outline->def->name;
    const Shape *shape = shape_of_class(network, outline, outline->def->name_span);
    if (shape && shape->kind != SHAPE_RECORD)
        network_refuse(network, outline->def->name_span, "`%s` cannot be a request", name)->help =
            "make it a field of a request; a request is a plain class with annotated fields";
    if (!shape || shape->kind != SHAPE_RECORD)
        return;
    Hook hooks[HOOK_COUNT];
    for (HookKind kind = 0; kind < HOOK_COUNT; kind++)
        hooks[kind] = read_hook(network, outline, kind);
    add_methods(network, outline, hooks);
    bool has_check = hooks[HOOK_ALLOW].exists || hooks[HOOK_CHECK].exists;
    if (has_check)
        add_allow(network, outline, hooks);

    Snippet snippet = snippet_for_class(network->expansion, outline);
    snippet_line(&snippet, "_py_net.add_request_type(_py_net.RequestType('%s', %s, %s,", name,
                 request->is_reliable ? "True" : "False",
                 hooks[HOOK_ANNOUNCE].exists ? "True" : "False");
    snippet_line(&snippet, "_py_unpack_%s, %s%s), '%s')", name, has_check ? "_py_allow_" : "None",
                 has_check ? name : "",
                 shapes_describe(network, name, shape->parts.items, shape->parts.count));
    snippet_flush(&snippet, &outline->sequel);
}
