// Simple statements: those that have no block.
#include "frontend/parser.h"

static bool is_single_target(const Expr *target)
{
    return target->kind == EXPR_NAME || target->kind == EXPR_ATTRIBUTE ||
           target->kind == EXPR_SUBSCRIPT;
}

static Expr *parse_single_target(Parser *parser, const Node *node, const char *purpose)
{
    Expr *target = parse_target(parser, node);
    if (!is_single_target(target))
        reporter_error(parser->reporter, ERROR_TARGET, target->span,
                       "only a single target can have %s", purpose);
    return target;
}

static bool is_annotated(const Parser *parser, const Node *assignment)
{
    return token_is(node_last(parser, &assignment->children[0]) + 1, ":");
}

// With no value to store, CPython evaluates each part of an index alone, where no star can stand.
static void refuse_stars(Parser *parser, const Expr *index)
{
    if (index->kind == EXPR_STARRED)
        reporter_error(parser->reporter, ERROR_TARGET, index->span,
                       "a target with a star in its index needs a value as well as an annotation");
    for (int i = 0; index->kind == EXPR_TUPLE && i < index->items.count; i++)
        refuse_stars(parser, index->items.items[i]);
}

static void parse_annotated_assignment(Parser *parser, const Node *node, Stmt *stmt)
{
    stmt->kind = STMT_ANN_ASSIGN;
    stmt->ann_assign.target = parse_single_target(parser, &node->children[0], "an annotation");
    stmt->ann_assign.is_simple = node->children[0].kind == NODE_ATOM;
    stmt->ann_assign.annotation = parse_expr(parser, &node->children[1], LEVEL_CONDITIONAL);
    if (node->count > 2)
        stmt->ann_assign.value = parse_expr(parser, &node->children[2], LEVEL_YIELD);
    else if (stmt->ann_assign.target->kind == EXPR_SUBSCRIPT)
        refuse_stars(parser, stmt->ann_assign.target->subscript.index);
}

static void parse_assignment(Parser *parser, const Node *node, Stmt *stmt)
{
    stmt->kind = STMT_ASSIGN;
    VEC_RESERVE(parser->arena, stmt->assign.targets, 1);
    for (; node->kind == NODE_ASSIGNMENT && !is_annotated(parser, node);
         node = &node->children[1]) {
        Expr *target = parse_target(parser, &node->children[0]);
        VEC_PUSH(parser->arena, stmt->assign.targets, target);
    }
    stmt->assign.value = parse_expr(parser, node, LEVEL_YIELD);
}

static void parse_augmented_assignment(Parser *parser, const Node *node, Stmt *stmt)
{
    const Token *symbol = node_last(parser, &node->children[0]) + 1;
    stmt->kind = STMT_AUG_ASSIGN;
    stmt->aug_assign.op = parse_binary_op(symbol);
    stmt->aug_assign.target =
        parse_single_target(parser, &node->children[0], "an operator such as `+=`");
    stmt->aug_assign.value = parse_expr(parser, &node->children[1], LEVEL_YIELD);
}

static void parse_expression_statement(Parser *parser, const Node *root, Stmt *stmt)
{
    const Node *node = &root->children[0];
    if (node->kind == NODE_AUGMENTED_ASSIGNMENT) {
        parse_augmented_assignment(parser, node, stmt);
    } else if (node->kind == NODE_ASSIGNMENT && is_annotated(parser, node)) {
        parse_annotated_assignment(parser, node, stmt);
    } else if (node->kind == NODE_ASSIGNMENT) {
        parse_assignment(parser, node, stmt);
    } else {
        stmt->kind = STMT_EXPR;
        stmt->value = parse_expr(parser, node_has_comma(parser, root) ? root : node, LEVEL_YIELD);
    }
}

static void parse_return(Parser *parser, const Node *root, Stmt *stmt)
{
    if (root->count)
        stmt->value = parse_expr(parser, &root->children[0], LEVEL_TUPLE);
}

static void parse_raise(Parser *parser, const Node *root, Stmt *stmt)
{
    if (root->count == 0)
        return;
    if (token_is(parser->tokens.first + 1, "from"))
        parser_refuse(parser, parser->tokens.first + 1);
    if (root->children[0].kind == NODE_TUPLE)
        reporter_error(parser->reporter, ERROR_HABIT, stmt->span, "`raise` takes one exception")
            ->help = "write `raise Error(message)`";
    stmt->raise.exception = parse_expr(parser, &root->children[0], LEVEL_CONDITIONAL);
    if (root->count > 1)
        stmt->raise.cause = parse_expr(parser, &root->children[1], LEVEL_CONDITIONAL);
}

static void parse_assert(Parser *parser, const Node *root, Stmt *stmt)
{
    stmt->assertion.test = parse_expr(parser, &root->children[0], LEVEL_CONDITIONAL);
    if (root->count > 1)
        stmt->assertion.message = parse_expr(parser, &root->children[1], LEVEL_CONDITIONAL);
    if (root->count > 2)
        parser_refuse(parser, node_last(parser, &root->children[1]) + 1);
}

static void check_deletable(Parser *parser, const Expr *target)
{
    if (target->kind == EXPR_TUPLE || target->kind == EXPR_LIST) {
        VEC_EACH (i, target->items)
            check_deletable(parser, target->items.items[i]);
    } else if (!is_single_target(target)) {
        reporter_error(parser->reporter, ERROR_TARGET, target->span,
                       "only a name, an attribute or an item can be deleted");
    }
}

static void parse_delete(Parser *parser, const Node *root, Stmt *stmt)
{
    Expr *target = parse_expr(parser, &root->children[0], LEVEL_TUPLE);
    check_deletable(parser, target);
    if (root->children[0].kind == NODE_TUPLE)
        stmt->targets = target->items;
    else
        VEC_PUSH(parser->arena, stmt->targets, target);
}

static void parse_names(Parser *parser, const Node *root, Stmt *stmt)
{
    parser->may_have.declaration = true;
    for (int i = 0; i < root->count; i++) {
        const char *name = parser_name(parser, node_first(parser, &root->children[i]));
        VEC_PUSH(parser->arena, stmt->names, name);
    }
}

static void add_alias(Parser *parser, const Node *node, Stmt *stmt)
{
    const Node *name = node->kind == NODE_ALIAS ? &node->children[0] : node;
    Alias alias = {.span = node_span(parser, node)};
    alias.name = name->kind == NODE_ATOM ? "*" : parser_dotted_name(parser, name);
    if (node->kind == NODE_ALIAS)
        alias.as_name = parser_name(parser, node_last(parser, node));
    if (stmt->kind == STMT_IMPORT_FROM && name->count > 1)
        parser_refuse(parser, node_first(parser, name) + 1);
    VEC_PUSH(parser->arena, stmt->import.aliases, alias);
}

static void parse_import(Parser *parser, const Node *root, Stmt *stmt)
{
    int next = 0;
    if (stmt->kind == STMT_IMPORT_FROM) {
        const Token *token = parser->tokens.first + 1;
        for (; token->word[0] == '.'; token++)
            stmt->import.level += (int)strlen(token->word);
        if (!token_is(token, "import"))
            stmt->import.module = parser_dotted_name(parser, &root->children[next++]);
    }
    for (; next < root->count; next++)
        add_alias(parser, &root->children[next], stmt);
    if (token_is(parser->tokens.end - 1, ","))
        parser_refuse(parser, parser->tokens.end);
}

static void parse_type_alias(Parser *parser, Tokens tokens, Stmt *stmt)
{
    Token *name = tokens.first + 1;
    stmt->kind = STMT_TYPE_ALIAS;
    stmt->ann_assign.target = parser_new_expr(parser, EXPR_NAME, name->span);
    stmt->ann_assign.target->name = parser_name(parser, name);
    stmt->ann_assign.is_simple = true;
    NameVec type_params = {0};
    Token *equals = parse_type_parameters(parser, name + 1, &type_params);
    if (token_is(equals, "="))
        stmt->ann_assign.value =
            parse_tokens(parser, (Tokens){equals + 1, tokens.end}, LEVEL_CONDITIONAL);
    else
        parser_refuse(parser, equals);
}

static const struct {
    const char *keyword;
    StmtKind kind;
    void (*parse)(Parser *parser, const Node *root, Stmt *stmt);
} keyword_statements[] = {
    {"return", STMT_RETURN, parse_return},
    {"raise", STMT_RAISE, parse_raise},
    {"assert", STMT_ASSERT, parse_assert},
    {"del", STMT_DELETE, parse_delete},
    {"global", STMT_GLOBAL, parse_names},
    {"nonlocal", STMT_NONLOCAL, parse_names},
    {"import", STMT_IMPORT, parse_import},
    {"from", STMT_IMPORT_FROM, parse_import},
    {"pass", STMT_PASS, NULL},
    {"break", STMT_BREAK, NULL},
    {"continue", STMT_CONTINUE, NULL},
};

// The grammar would accept a compound statement here, after `;` or another's `:`.
static bool can_start_simple_statement(const Token *token)
{
    static const char *const compound[] = {"if",  "while", "for",   "try", "with",
                                           "def", "class", "async", "@",   ";"};
    for (int i = 0; i < COUNT_OF(compound); i++) {
        if (token_is(token, compound[i]))
            return false;
    }
    return true;
}

static void parse_statement(Parser *parser, Tokens tokens, Stmt *stmt)
{
    if (!can_start_simple_statement(tokens.first))
        parser_refuse(parser, tokens.first);
    if (token_is_name(tokens.first, "type") && tokens.first[1].kind == TOKEN_NAME) {
        parse_type_alias(parser, tokens, stmt);
        return;
    }
    const Node *root = parser_begin(parser, FORM_STATEMENT, tokens);
    if (!root)
        return;
    int i = 0;
    while (i < COUNT_OF(keyword_statements) &&
           !token_is(tokens.first, keyword_statements[i].keyword))
        i++;
    if (i == COUNT_OF(keyword_statements)) {
        parse_expression_statement(parser, root, stmt);
    } else {
        stmt->kind = keyword_statements[i].kind;
        if (keyword_statements[i].parse)
            keyword_statements[i].parse(parser, root, stmt);
    }
    parser_finish(parser);
}

void parse_simple_statements(Parser *parser, Tokens tokens, StmtVec *body)
{
    while (tokens.first < tokens.end) {
        Tokens own = {tokens.first, tokens_find(tokens, ";")};
        Stmt *stmt = parser_new_stmt(parser, STMT_PASS, token_span(own.first, own.end - 1));
        parser->reporter->has_failed = false;
        parse_statement(parser, own, stmt);
        parser->import_count += stmt->kind == STMT_IMPORT || stmt->kind == STMT_IMPORT_FROM;
        if (parser->reporter->has_failed) {
            // The rest of the line may be more of the same mistake.
            VEC_PUSH(parser->arena, *body, parser_new_stmt(parser, STMT_PASS, own.first->span));
            return;
        }
        parser_attach_comments(parser, stmt, own.end - 1);
        VEC_PUSH(parser->arena, *body, stmt);
        tokens.first = own.end + 1;
    }
}
