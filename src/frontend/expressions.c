// Atoms, operators and assignment targets.
#include "frontend/explain.h"
#include "frontend/parser.h"

static Expr *new_expr(Parser *parser, ExprKind kind, const Node *node)
{
    return parser_new_expr(parser, kind, node_span(parser, node));
}

static Expr *parse_atom(Parser *parser, const Token *token)
{
    if (token->kind == TOKEN_NUMBER)
        return parse_number(parser, token);
    if (token->kind == TOKEN_STRING)
        return parse_string(parser, token);
    Expr *expr = parser_new_expr(parser, EXPR_NONE, token->span);
    if (token_is(token, "True") || token_is(token, "False")) {
        expr->kind = EXPR_BOOL;
        expr->boolean = token_is(token, "True");
    } else if (token_is(token, "...")) {
        expr->kind = EXPR_ELLIPSIS;
    } else if (!token_is(token, "None")) {
        expr->kind = EXPR_NAME;
        expr->name = parser_name(parser, token);
    }
    return expr;
}

BinaryOp parse_binary_op(const Token *token)
{
    static const char *const words[] = {
        [OP_ADD] = "+",     [OP_SUB] = "-",        [OP_MULT] = "*",    [OP_MAT_MULT] = "@",
        [OP_DIV] = "/",     [OP_FLOOR_DIV] = "//", [OP_MOD] = "%",     [OP_POW] = "**",
        [OP_LSHIFT] = "<<", [OP_RSHIFT] = ">>",    [OP_BIT_AND] = "&", [OP_BIT_OR] = "|",
        [OP_BIT_XOR] = "^",
    };
    Str word = {token->word, strcspn(token->word, "=")};
    BinaryOp op = OP_ADD;
    while (op < OP_BIT_XOR && !str_equal(word, str_from(words[op])))
        op++;
    return op;
}

static Expr *parse_binary(Parser *parser, const Node *node)
{
    Expr *expr = new_expr(parser, EXPR_BINARY, node);
    expr->binary.op = parse_binary_op(node_last(parser, &node->children[0]) + 1);
    expr->binary.left = parse_expr(parser, &node->children[0], LEVEL_ARITHMETIC);
    expr->binary.right = parse_expr(parser, &node->children[1], LEVEL_ARITHMETIC);
    return expr;
}

// The grammar reads `await a ** b` as `await (a ** b)`; Python, as `(await a) ** b`.
static Expr *parse_await(Parser *parser, const Node *node)
{
    const Node *operand = &node->children[0];
    if (operand->kind == NODE_BINARY) {
        const Node *base = &operand->children[0];
        Node parts[] = {{NODE_UNARY, node->first, base->last, 1, base}, operand->children[1]};
        return parse_binary(parser, &(Node){NODE_BINARY, node->first, node->last, 2, parts});
    }
    Expr *expr = new_expr(parser, EXPR_AWAIT, node);
    parser->may_have.await = true;
    expr->operand = parse_expr(parser, operand, LEVEL_PRIMARY);
    return expr;
}

static Expr *parse_unary(Parser *parser, const Node *node)
{
    const Token *token = node_first(parser, node);
    if (token_is(token, "await"))
        return parse_await(parser, node);
    Expr *expr = new_expr(parser, EXPR_UNARY, node);
    expr->unary.op = token_is(token, "not") ? OP_NOT
                     : token_is(token, "-") ? OP_USUB
                     : token_is(token, "+") ? OP_UADD
                                            : OP_INVERT;
    expr->unary.operand = parse_expr(parser, &node->children[0], LEVEL_BOOLEAN);
    return expr;
}

static bool is_and(const Parser *parser, const Node *node)
{
    return token_is(node_last(parser, &node->children[0]) + 1, "and");
}

// `a or b or c` is one node with three operands.
static void add_operands(Parser *parser, const Node *node, Expr *expr)
{
    if (node->kind == NODE_BOOLEAN && is_and(parser, node) == (expr->kind == EXPR_AND)) {
        add_operands(parser, &node->children[0], expr);
        add_operands(parser, &node->children[1], expr);
        return;
    }
    Expr *operand = parse_expr(parser, node, LEVEL_BOOLEAN);
    VEC_PUSH(parser->arena, expr->items, operand);
}

static Expr *parse_boolean(Parser *parser, const Node *node)
{
    Expr *expr = new_expr(parser, is_and(parser, node) ? EXPR_AND : EXPR_OR, node);
    add_operands(parser, node, expr);
    return expr;
}

static CompareOp parse_compare_op(const Token *token)
{
    static const char *const words[] = {
        [CMP_EQ] = "==", [CMP_NOT_EQ] = "!=",  [CMP_LT] = "<",  [CMP_LT_E] = "<=",
        [CMP_GT] = ">",  [CMP_GT_E] = ">=",    [CMP_IS] = "is", [CMP_IS_NOT] = "is not",
        [CMP_IN] = "in", [CMP_NOT_IN] = "not",
    };
    CompareOp op = CMP_EQ;
    while (op < CMP_NOT_IN && !token_is(token, words[op]))
        op++;
    return op == CMP_IS && token_is(token + 1, "not") ? CMP_IS_NOT : op;
}

static Expr *parse_comparison(Parser *parser, const Node *node)
{
    Expr *expr = new_expr(parser, EXPR_COMPARE, node);
    expr->compare.left = parse_expr(parser, &node->children[0], LEVEL_ARITHMETIC);
    VEC_RESERVE(parser->arena, expr->compare.rest, node->count - 1);
    for (int i = 1; i < node->count; i++) {
        Comparison comparison = {parse_compare_op(node_last(parser, &node->children[i - 1]) + 1),
                                 parse_expr(parser, &node->children[i], LEVEL_ARITHMETIC)};
        VEC_PUSH(parser->arena, expr->compare.rest, comparison);
    }
    return expr;
}

static Expr *parse_named(Parser *parser, const Node *node)
{
    Expr *expr = new_expr(parser, EXPR_NAMED, node);
    expr->named.target = parse_target(parser, &node->children[0]);
    expr->named.value = parse_expr(parser, &node->children[1], LEVEL_CONDITIONAL);
    return expr;
}

// The grammar reads `x := a if b else c` as `(x := a) if b else c`.
static bool is_misread_walrus(const Node *node)
{
    return node->kind == NODE_CONDITIONAL && node->children[0].kind == NODE_NAMED;
}

static Expr *parse_conditional(Parser *parser, const Node *node)
{
    if (is_misread_walrus(node)) {
        const Node *named = node->children[0].children;
        Node branches[] = {named[1], node->children[1], node->children[2]};
        Node parts[] = {named[0], {NODE_CONDITIONAL, named[1].first, node->last, 3, branches}};
        return parse_named(parser, &(Node){NODE_NAMED, node->first, node->last, 2, parts});
    }
    Expr *expr = new_expr(parser, EXPR_CONDITIONAL, node);
    expr->conditional.body = parse_expr(parser, &node->children[0], LEVEL_BOOLEAN);
    expr->conditional.test = parse_expr(parser, &node->children[1], LEVEL_BOOLEAN);
    expr->conditional.orelse = parse_expr(parser, &node->children[2], LEVEL_CONDITIONAL);
    return expr;
}

static Expr *parse_lambda(Parser *parser, const Node *node)
{
    Expr *expr = new_expr(parser, EXPR_LAMBDA, node);
    FunctionDef *function = expr->lambda = ARENA_NEW(parser->arena, FunctionDef);
    function->name = "<lambda>";
    function->name_span = node_first(parser, node)->span;
    if (node->count > 1)
        parse_parameters(parser, &node->children[0], function);
    Expr *value = parse_expr(parser, &node->children[node->count - 1], LEVEL_CONDITIONAL);
    Stmt *body = parser_new_stmt(parser, STMT_RETURN, value->span);
    body->value = value;
    VEC_PUSH(parser->arena, function->body, body);
    return expr;
}

static Expr *parse_yield(Parser *parser, const Node *node)
{
    bool is_from = token_is(node_first(parser, node) + 1, "from");
    Expr *expr = new_expr(parser, is_from ? EXPR_YIELD_FROM : EXPR_YIELD, node);
    parser->may_have.yield = true;
    if (node->count)
        expr->operand =
            parse_expr(parser, &node->children[0], is_from ? LEVEL_CONDITIONAL : LEVEL_TUPLE);
    return expr;
}

static Expr *parse_attribute(Parser *parser, const Node *node)
{
    Expr *expr = new_expr(parser, EXPR_ATTRIBUTE, node);
    expr->attribute.value = parse_expr(parser, &node->children[0], LEVEL_PRIMARY);
    expr->attribute.name = parser_name(parser, node_last(parser, node));
    return expr;
}

static Expr *parse_call(Parser *parser, const Node *node)
{
    Expr *expr = new_expr(parser, EXPR_CALL, node);
    expr->call.callee = parse_expr(parser, &node->children[0], LEVEL_PRIMARY);
    parse_arguments(parser, &node->children[1], &expr->call.args, &expr->call.keywords);
    return expr;
}

static Expr *parse_by_kind(Parser *parser, const Node *node)
{
    switch (node->kind) {
    case NODE_ATOM:
        return parse_atom(parser, node_first(parser, node));
    case NODE_ATTRIBUTE:
        return parse_attribute(parser, node);
    case NODE_BINARY:
        return parse_binary(parser, node);
    case NODE_BOOLEAN:
        return parse_boolean(parser, node);
    case NODE_CALL:
        return parse_call(parser, node);
    case NODE_COMPARISON:
        return parse_comparison(parser, node);
    case NODE_COMPREHENSION:
        return parse_comprehension(parser, node);
    case NODE_CONDITIONAL:
        return parse_conditional(parser, node);
    case NODE_DICT:
    case NODE_LIST:
    case NODE_PARENTHESES:
    case NODE_SET:
        return parse_display(parser, node);
    case NODE_LAMBDA:
        return parse_lambda(parser, node);
    case NODE_NAMED:
        return parse_named(parser, node);
    case NODE_NOT:
    case NODE_UNARY:
        return parse_unary(parser, node);
    case NODE_SUBSCRIPT:
        return parse_subscript(parser, node);
    case NODE_TUPLE:
        return parse_expr_list(parser, node, LEVEL_CONDITIONAL);
    case NODE_YIELD:
        return parse_yield(parser, node);
    default:
        // Such as `a as b`, or an assignment for a value: what follows the first part is at fault.
        parser_refuse(parser, node->count > 1 ? node_last(parser, &node->children[0]) + 1
                                              : node_first(parser, node));
        return new_expr(parser, EXPR_NONE, node);
    }
}

static Level level_of(const Node *node)
{
    switch (node->kind) {
    case NODE_YIELD:
        return LEVEL_YIELD;
    case NODE_TUPLE:
        return LEVEL_TUPLE;
    case NODE_NAMED:
        return LEVEL_NAMED;
    case NODE_CONDITIONAL:
    case NODE_LAMBDA:
        return is_misread_walrus(node) ? LEVEL_NAMED : LEVEL_CONDITIONAL;
    case NODE_BOOLEAN:
    case NODE_NOT:
    case NODE_COMPARISON:
        return LEVEL_BOOLEAN;
    case NODE_BINARY:
    case NODE_UNARY:
        return LEVEL_ARITHMETIC;
    default:
        return LEVEL_PRIMARY;
    }
}

Expr *parse_expr(Parser *parser, const Node *node, Level level)
{
    Level own = level_of(node);
    // A walrus is allowed in fewer places than its precedence suggests.
    if (own < level || (own == LEVEL_NAMED && level != LEVEL_NAMED))
        reporter_error(parser->reporter, ERROR_SYNTAX, node_span(parser, node),
                       "this expression needs parentheses here")
            ->help = own == LEVEL_NAMED ? "as a statement, write `=` rather than `:=`" : NULL;
    if (parser->depth >= MAX_TREE_DEPTH)
        explain_depth(parser->reporter, node_first(parser, node)->span);
    if (parser->reporter->has_failed)
        return new_expr(parser, EXPR_NONE, node);
    parser->depth++;
    Expr *expr = parse_by_kind(parser, node);
    parser->depth--;
    return expr;
}

Expr *parse_item(Parser *parser, const Node *node, Level level, Level starred_level)
{
    if (!parser_claim_star(parser, node))
        return parse_expr(parser, node, level);
    Span span = token_span(node_first(parser, node) - 1, node_last(parser, node));
    Expr *expr = parser_new_expr(parser, EXPR_STARRED, span);
    expr->operand = parse_expr(parser, node, starred_level);
    return expr;
}

static void check_target(Parser *parser, const Expr *target)
{
    if (target->kind == EXPR_TUPLE || target->kind == EXPR_LIST) {
        int stars = 0;
        VEC_EACH (i, target->items) {
            const Expr *item = target->items.items[i];
            stars += item->kind == EXPR_STARRED;
            if (item->kind == EXPR_STARRED && i > MAX_TARGETS_BEFORE_STAR)
                reporter_error(parser->reporter, ERROR_LIMIT, target->span,
                               "more than %d targets before the `*`", MAX_TARGETS_BEFORE_STAR);
            check_target(parser, item->kind == EXPR_STARRED ? item->operand : item);
        }
        if (stars > 1)
            reporter_error(parser->reporter, ERROR_TARGET, target->span,
                           "only one of these targets can have a `*`");
    } else if (target->kind != EXPR_NAME && target->kind != EXPR_ATTRIBUTE &&
               target->kind != EXPR_SUBSCRIPT) {
        reporter_error(parser->reporter, ERROR_TARGET, target->span,
                       "cannot assign to this expression");
    }
}

Expr *parse_target(Parser *parser, const Node *node)
{
    Expr *target = parse_expr(parser, node, LEVEL_TUPLE);
    check_target(parser, target);
    return target;
}

Expr *parse_tokens(Parser *parser, Tokens tokens, Level level)
{
    const Node *root = parser_begin(parser, FORM_EXPRESSION, tokens);
    if (!root)
        return parser_new_expr(parser, EXPR_NONE, tokens.first->span);
    Expr *expr = parse_expr(parser, &root->children[0], level);
    parser_finish(parser);
    return expr;
}
