// New code: nodes made by hand, and Python text with holes for the user's expressions.
#include "expansion/model.h"
#include "frontend/frontend.h"

#include <math.h>
#include <stdlib.h>

#define HOLE_PREFIX "_py_hole_"

static const struct {
    const char *alias;
    const char *module;
} helper_modules[] = {
    {"_py_abc", LIBRARY_MARK "abc"},
    {"_py_absent", LIBRARY_MARK "_absent"},
    {"_py_builtins", "builtins"},
    {"_py_classes", LIBRARY_MARK "_classes"},
    {"_py_closing", LIBRARY_MARK "_closing"},
    {"_py_counter", LIBRARY_MARK "collections._counter"},
    {"_py_counting", LIBRARY_MARK "collections._counting"},
    {"_py_defaultdict", LIBRARY_MARK "collections._defaultdict"},
    {"_py_deque", LIBRARY_MARK "collections._deque"},
    {"_py_ordered_dict", LIBRARY_MARK "collections._ordered_dict"},
    {"_py_dataclasses", LIBRARY_MARK "dataclasses"},
    {"_py_files", LIBRARY_MARK "_files"},
    {"_py_flags", LIBRARY_MARK "_flags"},
    {"_py_cache_keys", LIBRARY_MARK "_cache_keys"},
    {"_py_groups", LIBRARY_MARK "_groups"},
    {"_py_itertools", LIBRARY_MARK "itertools"},
    {"_py_named_tuple", LIBRARY_MARK "collections._named_tuple"},
    {"_py_net", LIBRARY_MARK "gm.net._generated"},
    {"_py_quick_tests", LIBRARY_MARK "collections._quick_tests"},
    {"_py_repr_guard", LIBRARY_MARK "_repr_guard"},
    {"_py_sys", LIBRARY_MARK "sys"},
};

Expr *node_name(Expansion *expansion, Span span, const char *name)
{
    Expr *expr = expr_create(expansion->arena, EXPR_NAME, span);
    expr->name = name;
    return expr;
}

Expr *node_int(Expansion *expansion, Span span, double value)
{
    Expr *digits = expr_create(expansion->arena, EXPR_INT, span);
    digits->number.value = fabs(value);
    if (value >= 0)
        return digits;
    Expr *negated = expr_create(expansion->arena, EXPR_UNARY, span);
    negated->unary.op = OP_USUB;
    negated->unary.operand = digits;
    return negated;
}

Expr *node_text(Expansion *expansion, Span span, const char *text)
{
    Expr *expr = expr_create(expansion->arena, EXPR_STR, span);
    expr->text = str_from(text);
    return expr;
}

Expr *node_attribute(Expansion *expansion, Expr *value, const char *name)
{
    Expr *expr = expr_create(expansion->arena, EXPR_ATTRIBUTE, value->span);
    expr->attribute.value = value;
    expr->attribute.name = name;
    return expr;
}

Expr *node_call(Expansion *expansion, Expr *callee, Expr *argument_or_null)
{
    Expr *expr = expr_create(expansion->arena, EXPR_CALL, callee->span);
    expr->call.callee = callee;
    if (argument_or_null)
        VEC_PUSH(expansion->arena, expr->call.args, argument_or_null);
    return expr;
}

Expr *node_lambda(Expansion *expansion, const char *parameter_or_null, Expr *result)
{
    Arena *arena = expansion->arena;
    Stmt *body = stmt_create(arena, STMT_RETURN, result->span);
    body->value = result;
    Expr *expr = expr_create(arena, EXPR_LAMBDA, result->span);
    FunctionDef *def = expr->lambda = ARENA_NEW(arena, FunctionDef);
    *def = (FunctionDef){.name = "<lambda>", .name_span = result->span};
    VEC_PUSH(arena, def->body, body);
    if (parameter_or_null)
        VEC_PUSH(
            arena, def->params,
            ((Param){.kind = PARAM_ORDINARY, .name = parameter_or_null, .span = result->span}));
    return expr;
}

Expr *node_helper(Expansion *expansion, Unit *unit, Span span, const char *module, const char *name)
{
    map_put(expansion->arena, &unit->helpers, module, unit);
    return node_attribute(expansion, node_name(expansion, span, module), name);
}

// The analysis tells definitions apart by where they start, and the class's own are at both ends of
// its name. So new members stand just before the name, or if it starts the line, inside the rest.
Snippet snippet_for_class(Expansion *expansion, Outline *outline)
{
    Span span = outline->def->name_span;
    span.start = span.start > outline->stmt->span.start ? span.start - 1 : span.end + 1;
    span.end = span.start > span.end ? outline->stmt->span.end : span.end;
    return (Snippet){expansion, outline->names->unit, span, outline,
                     .text.arena = expansion->scratch};
}

void snippet_line(Snippet *snippet, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = text_vformat(snippet->expansion->scratch, format, arguments);
    va_end(arguments);
    for (const char *mark; (mark = strchr(line, '$')); line = mark + 1) {
        buffer_add_bytes(&snippet->text, line, (size_t)(mark - line));
        buffer_add(&snippet->text, "_py_builtins.");
    }
    buffer_add(&snippet->text, line);
    buffer_add_char(&snippet->text, '\n');
}

const char *snippet_hole(Snippet *snippet, Expr *expr)
{
    VEC_PUSH(snippet->expansion->arena, snippet->holes, expr);
    return text_format(snippet->expansion->arena, HOLE_PREFIX "%d", snippet->holes.count - 1);
}

bool snippet_method(Snippet *snippet, const char *name, const char *parameters)
{
    if (outline_defines(snippet->outline, name))
        return false;
    map_put(snippet->expansion->arena, &snippet->outline->added_names, name, snippet->outline);
    snippet_line(snippet, "def %s(%s):", name, parameters);
    return true;
}

void snippet_result(Snippet *snippet, const char *name, const char *parameters, const char *result)
{
    if (snippet_method(snippet, name, parameters))
        snippet_line(snippet, "    return %s", result);
}

void snippet_value_method(Snippet *snippet, ValueMethod method, const char *value)
{
    snippet_result(
        snippet, method.name, method.parameters,
        text_format(snippet->expansion->arena, "%sself.%s%s", method.before, value, method.after));
}

typedef struct {
    Walker walker;
    Snippet *snippet;
} Placer;

static void place_function(const Snippet *snippet, FunctionDef *def)
{
    def->name_span = snippet->span;
    def->is_generated = true;
    def->body_lacks_private_names &= !snippet->holes.count;
    VEC_EACH (i, def->params)
        def->params.items[i].span = snippet->span;
}

static void place_expr(Walker *walker, Expr *expr)
{
    Snippet *snippet = ((Placer *)walker)->snippet;
    Expansion *expansion = snippet->expansion;
    if (expr->kind == EXPR_ATTRIBUTE && expr_is_name(expr->attribute.value, "_py_builtins") &&
        !map_get(&expansion->bound_names, expr->attribute.name))
        *expr = *node_name(expansion, snippet->span, expr->attribute.name);
    expr->span = snippet->span;
    if (expr->kind == EXPR_NAME && text_starts_with(expr->name, HOLE_PREFIX)) {
        *expr = *snippet->holes.items[strtol(expr->name + sizeof HOLE_PREFIX - 1, NULL, 10)];
        return;
    }
    if (expr->kind == EXPR_NAME && text_starts_with(expr->name, "_py_"))
        map_put(expansion->arena, &snippet->unit->helpers, expr->name, snippet->unit);
    if (expr->kind == EXPR_LAMBDA)
        place_function(snippet, expr->lambda);
    for (int i = 0; expr->kind == EXPR_CALL && i < expr->call.keywords.count; i++)
        expr->call.keywords.items[i].span = snippet->span;
    walk_expr_children(walker, expr);
}

static void place_stmt(Walker *walker, Stmt *stmt)
{
    const Snippet *snippet = ((Placer *)walker)->snippet;
    stmt->span = snippet->span;
    if (stmt->kind == STMT_FUNCTION_DEF)
        place_function(snippet, stmt->function);
    walk_stmt_children(walker, stmt);
}

void snippet_flush(Snippet *snippet, StmtVec *body)
{
    Expansion *expansion = snippet->expansion;
    if (!snippet->text.length)
        return;
    Diagnostics errors = {.arena = expansion->arena};
    const SyntaxTree *tree = frontend_parse_cached(expansion->arena, &errors, expansion->parses,
                                                   "<expansion>", buffer_str(&snippet->text));
    snippet->text = (Buffer){.arena = expansion->scratch};
    if (!tree) {
        diagnostics_report(expansion->diagnostics, "E0221", snippet->span,
                           "this definition cannot be written out: %s",
                           errors.list.items[0]->message);
        return;
    }
    Placer placer = {{place_expr, place_stmt}, snippet};
    walk_body(&placer.walker, tree->body);
    VEC_EACH (i, tree->body)
        VEC_PUSH(expansion->arena, *body, tree->body.items[i]);
}

void snippets_import_helpers(Expansion *expansion, Unit *unit)
{
    SyntaxTree *tree = unit->parsed.tree;
    if (!unit->helpers.entries.count)
        return;
    uint32_t end = (uint32_t)tree->source->text.length;
    Stmt *import = stmt_create(expansion->arena, STMT_IMPORT, (Span){tree->source, end, end});
    for (int i = 0; i < COUNT_OF(helper_modules); i++) {
        Alias alias = {helper_modules[i].module, helper_modules[i].alias, import->span};
        if (map_get(&unit->helpers, alias.as_name))
            VEC_PUSH(expansion->arena, import->import.aliases, alias);
    }
    StmtVec body = {0};
    int position = body_docstring(expansion->arena, tree->body) != NULL;
    VEC_EACH (i, tree->body) {
        if (i == position && import->import.aliases.count)
            VEC_PUSH(expansion->arena, body, import);
        VEC_PUSH(expansion->arena, body, tree->body.items[i]);
    }
    tree->body = body;
}
