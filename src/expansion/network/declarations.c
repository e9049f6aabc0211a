// Finds `net.request`, `net.replicated` and `net.register`, and runs the other steps.
#include "expansion/network/messages.h"

enum { SLOWEST_EVERY = 1000000 };

Diagnostic *network_refuse(Network *network, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = text_vformat(network->expansion->arena, format, arguments);
    va_end(arguments);
    return diagnostics_report(network->expansion->diagnostics, "E0230", span, "%s", message);
}

bool network_can_name(Network *network, const Outline *outline)
{
    if (!outline_is_settled(outline))
        network_refuse(network, outline->def->name_span,
                       "`gm.net` needs `%s` at the top level of its module", outline->def->name)
            ->help = "define it there, once, and give nothing else its name";
    return outline_is_settled(outline);
}

uint32_t network_type_id(Network *network, const char *family, Outline *outline)
{
    Arena *arena = network->expansion->arena;
    uint32_t id = 0x811C9DC5;
    for (const char *byte = outline->def->name; *byte; byte++)
        id = (id ^ (unsigned char)*byte) * 0x01000193;
    const char *key = text_format(arena, "%s %lu", family, (unsigned long)id);
    const Outline *other = map_get(&network->type_ids, key);
    if (other)
        diagnostics_report(network->expansion->diagnostics, "E0231", outline->def->name_span,
                           "`%s` has the same type id as the %s `%s.%s`", outline->def->name,
                           family, other->names->unit->parsed.name, other->def->name)
            ->help = "rename one of them; the id is a hash of the class's name";
    map_put(arena, &network->type_ids, key, outline);
    return id;
}

void network_add_functions(Network *network, Snippet *snippet)
{
    Arena *arena = network->expansion->arena;
    const char *module = snippet->unit->parsed.name;
    if (!map_get(&network->functions, module))
        map_put(arena, &network->functions, module, ARENA_NEW(arena, StmtVec));
    snippet_flush(snippet, map_get(&network->functions, module));
}

// Reading the marks

static bool is_marker(Network *network, Namespace *names, const Expr *expr, const char *marker)
{
    const Expr *callee = expr->kind == EXPR_CALL ? expr->call.callee : expr;
    return text_equal(library_name(network->expansion, names, callee), marker);
}

static void check_arguments(Network *network, const Expr *call, int most, const char *keywords,
                            const char *example)
{
    bool is_understood = call->call.args.count <= most && !exprs_have_star(call->call.args);
    VEC_EACH (i, call->call.keywords)
        is_understood &= word_is_among(call->call.keywords.items[i].name, keywords);
    if (!is_understood)
        network_refuse(network, call->span, "`%s` does not take these arguments",
                       expr_last_name(call))
            ->help = text_format(network->expansion->arena, "write it as in `%s`", example);
}

static void declare_request(Network *network, Outline *outline)
{
    Expansion *expansion = network->expansion;
    ExprVec *decorators = &outline->def->decorators;
    VEC_EACH (i, *decorators) {
        const Expr *decorator = decorators->items[i];
        if (!is_marker(network, outline->names->parent, decorator, "gm.net.request"))
            continue;
        if (decorator->kind == EXPR_CALL)
            check_arguments(network, decorator, 0, "reliable", "@net.request(reliable=False)");
        Request request = {outline, dataclass_option(expansion, decorator, "reliable", true)};
        VEC_PUSH(expansion->arena, network->requests, request);
        // A `@dataclass` beside it takes the place of this one, with its options.
        outline->dataclass = node_name(expansion, decorator->span, "dataclass");
        exprs_remove(decorators, i);
        return;
    }
}

static int read_every(Network *network, const Expr *call)
{
    const Expr *every = call_keyword(call, "every");
    if (!every)
        return 1;
    if (every->kind == EXPR_INT && every->number.value >= 1 && every->number.value <= SLOWEST_EVERY)
        return (int)every->number.value;
    network_refuse(network, every->span, "`every` must be a number of frames, written out")->help =
        "write an int from 1 to a million";
    return 1;
}

// `hp: int = net.replicated(10)` becomes `hp: int = 10`.
static void declare_attribute(Network *network, Outline *outline, Stmt *stmt)
{
    Expr *call = stmt->kind == STMT_ANN_ASSIGN ? stmt_assigned_value(stmt) : NULL;
    if (!call || call->kind != EXPR_CALL ||
        !is_marker(network, outline->names, call, "gm.net.replicated"))
        return;
    check_arguments(network, call, 1, "default reliable every",
                    "net.replicated(0, reliable=False, every=5)");
    if (text_starts_with(stmt->ann_assign.target->name, "__"))
        network_refuse(network, stmt->ann_assign.target->span,
                       "a private attribute cannot be replicated")
            ->help = "start its name with one underscore at most";
    Mark mark = {outline, stmt->ann_assign.target->name, stmt->ann_assign.annotation,
                 dataclass_option(network->expansion, call, "reliable", true),
                 read_every(network, call)};
    VEC_PUSH(network->expansion->arena, network->marks, mark);
    stmt->ann_assign.value =
        call->call.args.count ? call->call.args.items[0] : call_keyword(call, "default");
}

// The statement stays for now, so that the survey sees the two functions.
static void declare_registration(Network *network, Unit *unit, Stmt *stmt)
{
    Expr *call = stmt->kind == STMT_EXPR ? stmt->value : NULL;
    if (!call || call->kind != EXPR_CALL ||
        !is_marker(network, unit->names, call, "gm.net.register"))
        return;
    if (call->call.args.count == 3 && !call->call.keywords.count &&
        !exprs_have_star(call->call.args))
        shape_register(network, unit, call);
    else
        network_refuse(network, call->span, "`register` takes a class and two functions")->help =
            "write it as in `net.register(Vector, pack_vector, unpack_vector)`";
    call->call.callee->kind = EXPR_NONE;
    VEC_PUSH(network->expansion->arena, network->registrations, stmt);
}

Network *network_declare(Expansion *expansion)
{
    Network *network = ARENA_NEW(expansion->arena, Network);
    network->expansion = expansion;
    VEC_EACH (i, expansion->outlines) {
        Outline *outline = expansion->outlines.items[i];
        declare_request(network, outline);
        VEC_EACH (j, outline->def->body)
            declare_attribute(network, outline, outline->def->body.items[j]);
    }
    VEC_EACH (i, expansion->units) {
        Unit *unit = expansion->units.items[i];
        VEC_EACH (j, unit->parsed.tree->body)
            declare_registration(network, unit, unit->parsed.tree->body.items[j]);
    }
    return network;
}

// Writing the code

static void refuse_stray_markers(Network *network)
{
    static const char *const remedies[][2] = {
        {"request", "use it as a class's decorator"},
        {"replicated", "use it in an object's class body, as in `hp: int = net.replicated(10)`"},
        {"register", "call it in a statement of its own, at the top level of a module"},
    };
    VEC_EACH (i, network->expansion->markers) {
        Expr *marker = network->expansion->markers.items[i];
        for (int j = 0; j < COUNT_OF(remedies); j++) {
            if (!text_equal(expr_last_name(marker), remedies[j][0]))
                continue;
            network_refuse(network, marker->span,
                           "pygml expands `%s` at compile time, and cannot do that here",
                           remedies[j][0])
                ->help = remedies[j][1];
            marker->kind = EXPR_NONE;
        }
    }
}

static void put_functions_first(Network *network, Unit *unit)
{
    Arena *arena = network->expansion->arena;
    const StmtVec *functions = map_get(&network->functions, unit->parsed.name);
    StmtVec old = unit->parsed.tree->body;
    StmtVec body = {0};
    if (!functions)
        return;
    int position = body_docstring(arena, old) != NULL;
    VEC_EACH (i, old) {
        for (int j = 0; i == position && j < functions->count; j++)
            VEC_PUSH(arena, body, functions->items[j]);
        VEC_PUSH(arena, body, old.items[i]);
    }
    unit->parsed.tree->body = body;
}

void network_expand(Network *network)
{
    Expansion *expansion = network->expansion;
    int earlier_errors = expansion->diagnostics->error_count;
    refuse_stray_markers(network);
    VEC_EACH (i, network->requests)
        request_expand(network, &network->requests.items[i]);
    VEC_EACH (i, expansion->outlines) {
        if (object_is_replicated(network, expansion->outlines.items[i]))
            replicated_object_expand(network, expansion->outlines.items[i]);
    }
    if (expansion->diagnostics->error_count > earlier_errors)
        return;
    VEC_EACH (i, network->shapes.entries)
        packers_add(network, network->shapes.entries.items[i].value);
    VEC_EACH (i, network->registrations)
        network->registrations.items[i]->kind = STMT_PASS;
    VEC_EACH (i, expansion->units)
        put_functions_first(network, expansion->units.items[i]);
}
