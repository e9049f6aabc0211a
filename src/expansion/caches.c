// @cache and @lru_cache become a plain function around the user's, whose calls stay direct and
// whose types stay known. functools.py takes over if the program could tell the difference.
//
//     @cache                  def _py_compute_f(a, b): ...
//     def f(a, b): ...        _py_results_f = {}
//                             def f(a, b): ...looks `(a, b)` up, or calls _py_compute_f
#include "expansion/model.h"

#define CACHES "functools.cache functools.lru_cache"

enum { UNBOUNDED = -1, DEFAULT_SIZE = 128, LARGEST_SIZE = 1 << 30 };

// False if it is no cache, or its size is not plain to see.
static bool read_size(Expansion *expansion, Namespace *names, const Expr *decorator, int *size)
{
    bool is_call = decorator->kind == EXPR_CALL;
    const char *name = library_name(expansion, names, is_call ? decorator->call.callee : decorator);
    *size = text_equal(name, "functools.cache") ? UNBOUNDED : DEFAULT_SIZE;
    if (!is_call || !text_equal(name, "functools.lru_cache"))
        return !is_call && word_is_among(name, CACHES);
    ExprVec args = decorator->call.args;
    int count = args.count + decorator->call.keywords.count;
    const Expr *given = args.count ? args.items[0] : call_keyword(decorator, "maxsize");
    if (count != 1 || !given)
        return count == 0;
    bool is_bounded =
        given->kind == EXPR_INT && given->number.value > 0 && given->number.value < LARGEST_SIZE;
    *size = is_bounded ? (int)given->number.value : UNBOUNDED;
    return is_bounded || given->kind == EXPR_NONE;
}

// CPython keeps apart calls that pass the same values in different ways.
static bool is_called_one_way(const Expansion *expansion, const FunctionDef *def)
{
    bool is_plain = !def->is_async && !map_get(&expansion->keywords, "*");
    VEC_EACH (i, def->params) {
        const Param *param = &def->params.items[i];
        is_plain &= param->kind <= PARAM_ORDINARY && !param->default_value &&
                    !map_get(&expansion->keywords, param->name) &&
                    !text_equal(param->name, def->name);
    }
    return is_plain;
}

static void write_wrapper(Snippet *snippet, const FunctionDef *def, int size)
{
    Arena *arena = snippet->expansion->arena;
    Buffer text = {.arena = arena};
    buffer_add(&text, "(");
    VEC_EACH (i, def->params)
        buffer_format(&text, "%s, ", def->params.items[i].name);
    buffer_add(&text, ")");
    const char *args = buffer_str(&text).bytes;
    const char *cache = text_format(arena, "_py_results_%s", def->name);
    snippet_line(snippet, "%s = {}\ndef %s%s:", cache, def->name, args);
    if (body_docstring(arena, def->body))
        snippet_line(snippet, "    %s", snippet_hole(snippet, def->body.items[0]->value));
    if (def->params.count == 1)
        snippet_line(snippet, "    _py_key = _py_cache_keys.lone_key%s", args);
    else
        snippet_line(snippet, "    _py_key = %s", args);
    snippet_line(snippet, "    if _py_key in %s:", cache);
    if (size != UNBOUNDED)
        snippet_line(snippet, "        %s[_py_key] = %s.pop(_py_key)", cache, cache);
    snippet_line(snippet, "        return %s[_py_key]", cache);
    snippet_line(snippet, "    _py_result = _py_compute_%s%s", def->name, args);
    snippet_line(snippet, "    %s[_py_key] = _py_result", cache);
    if (size != UNBOUNDED)
        snippet_line(snippet, "    if $len(%s) > %d:\n        del %s[$next($iter(%s))]", cache,
                     size, cache, cache);
    snippet_line(snippet, "    return _py_result");
}

static void expand_function(Expansion *expansion, Namespace *names, Stmt *stmt, StmtVec *body)
{
    FunctionDef *def = stmt->function;
    const Binding *binding = map_get(&names->bindings, def->name);
    int size = 0;
    if (def->decorators.count != 1 || !binding || binding->origins.count != 1 ||
        !read_size(expansion, names, def->decorators.items[0], &size) ||
        !is_called_one_way(expansion, def))
        return;
    Snippet snippet = {expansion, names->unit, def->decorators.items[0]->span,
                       .text.arena = expansion->arena};
    write_wrapper(&snippet, def, size);
    snippet_flush(&snippet, body);
    def->decorators.count = 0;
    def->name = text_format(expansion->arena, "_py_compute_%s", def->name);
}

static void visit_stmt(Walker *walker, Stmt *stmt);

static void expand_body(Expansion *expansion, Namespace *names, StmtVec *body)
{
    Tour tour = {{walk_ignore_expr, visit_stmt}, expansion, names};
    walk_body(&tour.walker, *body);
    StmtVec expanded = {0};
    VEC_EACH (i, *body) {
        VEC_PUSH(expansion->arena, expanded, body->items[i]);
        if (body->items[i]->kind == STMT_FUNCTION_DEF)
            expand_function(expansion, names, body->items[i], &expanded);
    }
    *body = expanded;
}

static void visit_stmt(Walker *walker, Stmt *stmt)
{
    const Tour *tour = (Tour *)walker;
    if (stmt->kind == STMT_FUNCTION_DEF)
        expand_body(tour->expansion, namespace_of_function(tour, stmt->function),
                    &stmt->function->body);
    else if (stmt->kind == STMT_CLASS_DEF)
        tour_body(tour, namespace_outline(tour, stmt)->names, stmt->class_def->body);
    else
        walk_stmt_children(walker, stmt);
}

void caches_expand(Expansion *expansion)
{
    if (!survey_found_any(&expansion->mentions, CACHES) ||
        survey_found_any(&expansion->read_attributes,
                         "cache_clear cache_info cache_parameters __wrapped__"))
        return;
    VEC_EACH (i, expansion->units) {
        Unit *unit = expansion->units.items[i];
        expand_body(expansion, unit->names, &unit->parsed.tree->body);
    }
}
