// Tuples, lists, sets, dicts, comprehensions and subscripts.
#include "frontend/parser.h"

// Goes through a display's items, including those that the grammar left out.
typedef struct {
    const Node *display;
    int next_child;
    Tokens outer;
    Tokens left_out;
} ItemCursor;

static ItemCursor start_items(const Parser *parser, const Node *display)
{
    ItemCursor cursor = {display, .outer = parser->tokens};
    Token *comma = display->count == 1 ? node_last(parser, display->children) + 1 : NULL;
    if (comma && token_hides_items(comma)) {
        cursor.left_out = (Tokens){comma + 1, comma + comma->reach};
        comma->reach = 0;
    }
    return cursor;
}

static const Node *parse_left_out_item(Parser *parser, ItemCursor *cursor)
{
    Tokens item = {cursor->left_out.first, tokens_find(cursor->left_out, ",")};
    cursor->left_out.first = item.end + (item.end < cursor->left_out.end);
    bool is_of_dict = cursor->display->kind == NODE_DICT;
    const Node *root = parser_begin(parser, is_of_dict ? FORM_DICT_ITEM : FORM_LIST_ITEM, item);
    const Node *display = root ? root->children : NULL;
    if (display && display->count == 1 && is_of_dict == (display->kind == NODE_DICT))
        return display->children;
    parser_refuse(parser, item.end);
    return NULL;
}

// NULL at the end. Until then the current tokens are those that the item refers to.
static const Node *next_item(Parser *parser, ItemCursor *cursor)
{
    if (cursor->next_child < cursor->display->count)
        return &cursor->display->children[cursor->next_child++];
    bool has_more = cursor->left_out.first != cursor->left_out.end;
    const Node *item = has_more ? parse_left_out_item(parser, cursor) : NULL;
    if (!item)
        parser->tokens = cursor->outer;
    return item;
}

static Expr *parse_items(Parser *parser, ExprKind kind, const Node *node, Level level)
{
    Expr *expr = parser_new_expr(parser, kind, node_span(parser, node));
    VEC_RESERVE(parser->arena, expr->items, node->count);
    ItemCursor cursor = start_items(parser, node);
    for (const Node *child; (child = next_item(parser, &cursor));) {
        Expr *item = parse_item(parser, child, level, LEVEL_ARITHMETIC);
        VEC_PUSH(parser->arena, expr->items, item);
        // The node leaves out a star that comes first.
        if (item->span.start < expr->span.start)
            expr->span.start = item->span.start;
    }
    return expr;
}

Expr *parse_expr_list(Parser *parser, const Node *node, Level level)
{
    if (node_has_comma(parser, node))
        return parse_items(parser, EXPR_TUPLE, node, level);
    return parse_expr(parser, &node->children[0], level);
}

static Expr *parse_dict(Parser *parser, const Node *node)
{
    Expr *expr = parser_new_expr(parser, EXPR_DICT, node_span(parser, node));
    if (node->count == 0 && node->last > node->first + 1)
        parser_refuse(parser, node_first(parser, node) + 1);
    ItemCursor cursor = start_items(parser, node);
    for (const Node *child; (child = next_item(parser, &cursor));) {
        const Node *parts = child->children;
        bool is_pair = child->kind == NODE_PAIR;
        Expr *key = is_pair ? parse_expr(parser, &parts[0], LEVEL_CONDITIONAL) : NULL;
        Expr *value = is_pair ? parse_expr(parser, &parts[1], LEVEL_CONDITIONAL)
                              : parse_expr(parser, &parts[0], LEVEL_ARITHMETIC);
        VEC_PUSH(parser->arena, expr->dict.keys, key);
        VEC_PUSH(parser->arena, expr->dict.values, value);
    }
    return expr;
}

Expr *parse_display(Parser *parser, const Node *node)
{
    if (node->kind == NODE_DICT)
        return parse_dict(parser, node);
    if (node->kind != NODE_PARENTHESES)
        return parse_items(parser, node->kind == NODE_SET ? EXPR_SET : EXPR_LIST, node,
                           LEVEL_NAMED);
    if (node->count == 1 && node->children[0].kind == NODE_YIELD && !node_has_comma(parser, node))
        return parse_expr(parser, &node->children[0], LEVEL_YIELD);
    return parse_expr_list(parser, node, LEVEL_NAMED);
}

static ForClause parse_for_clause(Parser *parser, const Node *node)
{
    ForClause clause = {.is_async = token_is(node_first(parser, node), "async")};
    parser->may_have.await |= clause.is_async;
    clause.target = parse_target(parser, &node->children[0]);
    clause.iter = parse_expr(parser, &node->children[1], LEVEL_BOOLEAN);
    if (node->children[1].last < node->last)
        reporter_error(parser->reporter, ERROR_SYNTAX,
                       node_last(parser, &node->children[1])[1].span,
                       "a comma cannot follow a comprehension's `for`")
            ->help = "put the generator, or the values after `in`, in parentheses";
    return clause;
}

Expr *parse_comprehension(Parser *parser, const Node *node)
{
    const Token *bracket = node_first(parser, node);
    const Node *element = &node->children[0];
    ExprKind kind = token_is(bracket, "(")       ? EXPR_GENERATOR
                    : token_is(bracket, "[")     ? EXPR_LIST_COMP
                    : element->kind == NODE_PAIR ? EXPR_DICT_COMP
                                                 : EXPR_SET_COMP;
    Expr *expr = parser_new_expr(parser, kind, node_span(parser, node));
    VEC_RESERVE(parser->arena, expr->comprehension.clauses, 1);
    // Each clause becomes a block around the element.
    parser->depth += node->count;
    if (kind == EXPR_DICT_COMP) {
        expr->comprehension.element = parse_expr(parser, &element->children[0], LEVEL_CONDITIONAL);
        expr->comprehension.value = parse_expr(parser, &element->children[1], LEVEL_CONDITIONAL);
    } else {
        expr->comprehension.element = parse_expr(parser, element, LEVEL_NAMED);
    }
    for (int i = 1; i < node->count; i++) {
        const Node *part = &node->children[i];
        if (part->kind == NODE_FOR_CLAUSE) {
            ForClause clause = parse_for_clause(parser, part);
            VEC_PUSH(parser->arena, expr->comprehension.clauses, clause);
        } else if (expr->comprehension.clauses.count) {
            Expr *test = parse_expr(parser, &part->children[0], LEVEL_BOOLEAN);
            VEC_PUSH(parser->arena, VEC_LAST(expr->comprehension.clauses).ifs, test);
        }
    }
    parser->depth -= node->count;
    return expr;
}

static Expr *parse_slice(Parser *parser, const Node *node)
{
    Expr *expr = parser_new_expr(parser, EXPR_SLICE, node_span(parser, node));
    Expr *bounds[3] = {0};
    int colons = 0;
    int next_token = node->first;
    for (int i = 0; i < node->count; i++) {
        const Node *bound = &node->children[i];
        for (; next_token < bound->first; next_token++)
            colons += token_is(parser->tokens.first + next_token, ":");
        bounds[colons % COUNT_OF(bounds)] = parse_expr(parser, bound, LEVEL_CONDITIONAL);
        next_token = bound->last + 1;
    }
    expr->slice.lower = bounds[0];
    expr->slice.upper = bounds[1];
    expr->slice.step = bounds[2];
    return expr;
}

static Expr *parse_index(Parser *parser, const Node *node)
{
    return node->kind == NODE_SLICE ? parse_slice(parser, node)
                                    : parse_item(parser, node, LEVEL_NAMED, LEVEL_CONDITIONAL);
}

Expr *parse_subscript(Parser *parser, const Node *node)
{
    Expr *expr = parser_new_expr(parser, EXPR_SUBSCRIPT, node_span(parser, node));
    expr->subscript.value = parse_expr(parser, &node->children[0], LEVEL_PRIMARY);
    const Token *first = node_last(parser, &node->children[0]) + 2;
    const Token *last = node_last(parser, node) - 1;
    if (node->count == 2 && !token_is(last, ",") && !first->is_hidden) {
        expr->subscript.index = parse_index(parser, &node->children[1]);
        return expr;
    }
    expr->subscript.index = parser_new_expr(parser, EXPR_TUPLE, token_span(first, last));
    for (int i = 1; i < node->count; i++) {
        Expr *item = parse_index(parser, &node->children[i]);
        VEC_PUSH(parser->arena, expr->subscript.index->items, item);
    }
    return expr;
}
