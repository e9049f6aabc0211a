#include "frontend/headers.h"

void parse_for_header(Parser *parser, Tokens tokens, Stmt *stmt)
{
    const Node *root = parser_begin(parser, FORM_FOR, tokens);
    if (!root) {
        stmt->loop.target = stmt->loop.iter = parser_new_expr(parser, EXPR_TUPLE, stmt->span);
        return;
    }
    stmt->loop.target = parse_target(parser, &root->children[0]);
    stmt->loop.iter = parse_expr(parser, &root->children[1], LEVEL_TUPLE);
    parser_finish(parser);
}

// In `with (a, b):` the parentheses hold two items, unless what they hold can only be one value.
static Tokens unwrap_items(Tokens tokens)
{
    if (!token_is(tokens.first, "(") || token_skip(tokens.first) != tokens.end)
        return tokens;
    Tokens inner = {tokens.first + 1, tokens.end - 1};
    if (inner.first == inner.end || token_is(inner.first, "yield") ||
        tokens_find(inner, "for") != inner.end || tokens_find(inner, ":=") != inner.end)
        return tokens;
    for (Token *token = inner.first; token < inner.end; token = token_skip(token)) {
        if (token_is(token, "*") && (token == inner.first || token_is(token - 1, ",")))
            return tokens;
    }
    inner.end -= token_is(inner.end - 1, ",");
    return inner;
}

static bool is_followed_by_as(const Parser *parser, const Node *node)
{
    return token_is(node_last(parser, node) + 1, "as");
}

void parse_with_header(Parser *parser, Tokens tokens, Stmt *stmt)
{
    const Node *root = parser_begin(parser, FORM_ITEMS, unwrap_items(tokens));
    if (!root)
        return;
    for (int i = 0; i < root->count; i++) {
        WithItem item = {.context = parse_expr(parser, &root->children[i], LEVEL_CONDITIONAL)};
        if (is_followed_by_as(parser, &root->children[i])) {
            const Node *target = &root->children[++i];
            item.target = parse_target(parser, target);
            if (is_followed_by_as(parser, target))
                parser_refuse(parser, node_last(parser, target) + 1);
        }
        VEC_PUSH(parser->arena, stmt->with.items, item);
    }
    parser_finish(parser);
}

void parse_except_header(Parser *parser, Tokens tokens, ExceptHandler *handler)
{
    if (tokens.first == tokens.end)
        return;
    handler->type = parser_new_expr(parser, EXPR_NONE, handler->span);
    const Node *root = parser_begin(parser, FORM_ITEMS, tokens);
    if (!root)
        return;
    handler->type = parse_expr(parser, &root->children[0], LEVEL_CONDITIONAL);
    const Token *next = node_last(parser, &root->children[0]) + 1;
    if (token_is(next, "as")) {
        handler->name = parser_name(parser, next + 1);
        if (next + 2 < tokens.end)
            parser_refuse(parser, next + 2);
    } else if (next < tokens.end) {
        reporter_error(parser->reporter, ERROR_HABIT, token_span(tokens.first, tokens.end - 1),
                       "`except` takes one expression")
            ->help = "write `except (A, B):` for several types, or `except A as name:`";
    }
    parser_finish(parser);
}

// Reads the name and any type parameters, and parses the rest.
static const Node *begin_definition(Parser *parser, Form form, Tokens tokens, const char **name,
                                    NameVec *type_params)
{
    *name = parser_name(parser, tokens.first);
    if (parser->reporter->has_failed)
        return NULL;
    tokens.first = parse_type_parameters(parser, tokens.first + 1, type_params);
    if (form == FORM_DEF && tokens.first == tokens.end)
        reporter_error(parser->reporter, ERROR_SYNTAX, tokens.first[-1].span,
                       "the function has no parameter list")
            ->help = "add `()`";
    else if (tokens.first < tokens.end && !token_is(tokens.first, "("))
        parser_refuse(parser, tokens.first);
    return parser_begin(parser, form, tokens);
}

void parse_def_header(Parser *parser, Tokens tokens, FunctionDef *function)
{
    function->name_span = tokens.first->span;
    const Node *root =
        begin_definition(parser, FORM_DEF, tokens, &function->name, &function->type_params);
    if (!root)
        return;
    parse_parameters(parser, &root->children[0], function);
    if (root->count > 1)
        function->returns = parse_expr(parser, &root->children[1], LEVEL_CONDITIONAL);
    parser_finish(parser);
}

void parse_class_header(Parser *parser, Tokens tokens, ClassDef *class_def)
{
    class_def->name_span = tokens.first->span;
    const Node *root =
        begin_definition(parser, FORM_CLASS, tokens, &class_def->name, &class_def->type_params);
    if (!root || root->count == 0)
        return;
    parse_arguments(parser, &root->children[0], &class_def->bases, &class_def->keywords);
    parser_finish(parser);
}

Expr *parse_match_header(Parser *parser, Tokens tokens)
{
    if (tokens.first == tokens.end)
        parser_refuse(parser, tokens.end);
    const Node *root = parser_begin(parser, FORM_MATCH, tokens);
    if (!root)
        return parser_new_expr(parser, EXPR_NONE, tokens.first->span);
    Expr *subject = parse_expr_list(parser, root, LEVEL_NAMED);
    parser_finish(parser);
    return subject;
}
