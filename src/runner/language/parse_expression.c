#include "runner/language/parser.h"

#include <string.h>

enum { LEVEL_NONE, LEVEL_NULLISH, LEVEL_OR };

static int binary_level(const Token *token)
{
    static const int levels[] = {
        [OPERATOR_NULLISH] = LEVEL_NULLISH,
        [OPERATOR_OR] = LEVEL_OR,
        [OPERATOR_AND] = 3,
        [OPERATOR_XOR] = 4,
        [OPERATOR_EQUAL] = 5,
        [OPERATOR_NOT_EQUAL] = 5,
        [OPERATOR_LESS] = 5,
        [OPERATOR_LESS_EQUAL] = 5,
        [OPERATOR_GREATER] = 5,
        [OPERATOR_GREATER_EQUAL] = 5,
        [OPERATOR_BIT_AND] = 6,
        [OPERATOR_BIT_OR] = 6,
        [OPERATOR_BIT_XOR] = 6,
        [OPERATOR_SHIFT_LEFT] = 7,
        [OPERATOR_SHIFT_RIGHT] = 7,
        [OPERATOR_ADD] = 8,
        [OPERATOR_SUBTRACT] = 8,
        [OPERATOR_MULTIPLY] = 9,
        [OPERATOR_DIVIDE] = 9,
        [OPERATOR_MOD] = 9,
        [OPERATOR_DIV] = 9,
        [OPERATOR_TRUTH] = LEVEL_NONE,
    };
    if (token->kind == TOKEN_ASSIGN) {
        return levels[OPERATOR_EQUAL];
    }
    return token->kind == TOKEN_OPERATOR ? levels[token->operation] : LEVEL_NONE;
}

static void adopt(Parser *parser, Node *parent, const Node *child)
{
    if (!child) {
        return;
    }
    parent->has_call |= child->has_call;
    parent->has_update |= child->has_update;
    if (child->height >= parent->height) {
        parent->height = child->height + 1;
    }
    if (parent->height > MAX_NESTING) {
        parser_reject(parser, "the code is nested too deeply");
    }
}

Node *parser_node(Parser *parser, NodeKind kind, Node *left, Node *right)
{
    Node *node = ARENA_NEW(parser->vm->arena, Node);
    node->kind = kind;
    node->line = left ? left->line : parser->token->line;
    node->left = left;
    node->right = right;
    node->has_call = kind == NODE_CALL || kind == NODE_NEW;
    node->has_update = kind == NODE_PREFIX || kind == NODE_POSTFIX;
    adopt(parser, node, left);
    adopt(parser, node, right);
    return node;
}

void parser_append(Parser *parser, Node *parent, Node *child)
{
    VEC_PUSH(parser->vm->arena, parent->list, child);
    adopt(parser, parent, child);
}

static Node *literal(Parser *parser, Value value)
{
    Node *node = parser_node(parser, NODE_LITERAL, NULL, NULL);
    node->value = value;
    return node;
}

void parse_argument_list(Parser *parser, Node *call)
{
    parser_expect(parser, TOKEN_OPEN_PAREN, "`(`");
    while (!parser_accept(parser, TOKEN_CLOSE_PAREN)) {
        bool is_left_out = parser->token->kind == TOKEN_COMMA && !parser->vm->is_classic;
        parser_append(parser, call,
                      is_left_out ? literal(parser, value_undefined()) : parse_expression(parser));
        if (parser->token->kind != TOKEN_CLOSE_PAREN) {
            parser_expect(parser, TOKEN_COMMA, "`,` or `)`");
        }
    }
}

static Node *parse_array(Parser *parser)
{
    Node *array = parser_node(parser, NODE_ARRAY, NULL, NULL);
    while (!parser_accept(parser, TOKEN_CLOSE_BRACKET)) {
        parser_append(parser, array, parse_expression(parser));
        if (parser->token->kind != TOKEN_CLOSE_BRACKET) {
            parser_expect(parser, TOKEN_COMMA, "`,` or `]`");
        }
    }
    return array;
}

static Node *parse_struct(Parser *parser)
{
    Node *structure = parser_node(parser, NODE_STRUCT, NULL, NULL);
    while (!parser_accept(parser, TOKEN_CLOSE_BRACE)) {
        bool is_quoted = parser->token->value.type == VALUE_STRING;
        Symbol *name = is_quoted ? symbol_of_string(parser->vm, parser->token++->value.string)
                                 : parser_take_name(parser);
        Node *value = NULL;
        if (parser_accept(parser, TOKEN_COLON)) {
            value = parse_expression(parser);
        } else if (is_quoted) {
            parser_expected(parser, "`:`");
        } else {
            value = parser_node(parser, NODE_NAME, NULL, NULL);
            value->name = name;
        }
        Node *member = parser_node(parser, NODE_MEMBER, value, NULL);
        member->name = name;
        name->is_assigned = true;
        parser_append(parser, structure, member);
        if (parser->token->kind != TOKEN_CLOSE_BRACE) {
            parser_expect(parser, TOKEN_COMMA, "`,` or `}`");
        }
    }
    return structure;
}

static Node *parse_field(Parser *parser, Node *owner)
{
    Node *field = parser_node(parser, NODE_FIELD, owner, NULL);
    field->name = parser_take_name(parser);
    return field;
}

static Node *parse_index(Parser *parser, Node *base)
{
    bool is_classic = parser->vm->is_classic;
    if (is_classic && (base->is_grouped || (base->kind != NODE_NAME && base->kind != NODE_FIELD))) {
        parser_reject(parser, "classic GML can index only a variable: copy this to one first");
    }
    // GameMaker-Bugs 75, 4508 and 8041: the accessor is dropped, or does not compile.
    if (base->is_grouped || base->kind == NODE_ARRAY ||
        (base->kind == NODE_CALL && base->left->kind == NODE_INDEX)) {
        parser_reject(parser, "GameMaker misreads an accessor here: copy the value to a variable");
    }
    char accessor = parser->token++->accessor;
    Node *index = parser_node(parser, NODE_INDEX, base, parse_expression(parser));
    index->accessor = accessor;
    bool is_array = !accessor || accessor == '@';
    if (accessor == '#' || (is_array && parser->token->kind == TOKEN_COMMA)) {
        parser_expect(parser, TOKEN_COMMA, "`,`");
        Node *second = parse_expression(parser);
        if (is_array && !is_classic) {
            index = parser_node(parser, NODE_INDEX, index, second);
            index->accessor = accessor;
        } else {
            index->extra = second;
            adopt(parser, index, second);
        }
    }
    parser_expect(parser, TOKEN_CLOSE_BRACKET, "`]`");
    return index;
}

static Node *parse_primary(Parser *parser);

static Node *parse_new(Parser *parser)
{
    parser_descend(parser);
    Node *callee = parse_primary(parser);
    for (;;) {
        if (parser_accept(parser, TOKEN_DOT)) {
            callee = parse_field(parser, callee);
        } else if (parser->token->kind == TOKEN_OPEN_BRACKET) {
            callee = parse_index(parser, callee);
        } else {
            break;
        }
    }
    Node *node = parser_node(parser, NODE_NEW, callee, NULL);
    if (parser->token->kind == TOKEN_OPEN_PAREN) {
        parse_argument_list(parser, node);
    }
    parser->depth--;
    return node;
}

static Node *parse_primary(Parser *parser)
{
    const Token *token = parser->token;
    Node *node = NULL;
    if (token->kind == TOKEN_LITERAL || token->kind == TOKEN_NAME) {
        node =
            parser_node(parser, token->kind == TOKEN_NAME ? NODE_NAME : NODE_LITERAL, NULL, NULL);
        node->value = token->value;
        node->name = token->name;
        parser->token++;
    } else if (parser_accept(parser, TOKEN_OPEN_PAREN)) {
        node = parse_expression(parser);
        node->is_grouped = true;
        parser_expect(parser, TOKEN_CLOSE_PAREN, "`)`");
    } else if (parser->vm->is_classic) {
        parser_expected(parser, "a value (classic GML has no array or struct literals)");
    } else if (!token->accessor && parser_accept(parser, TOKEN_OPEN_BRACKET)) {
        node = parse_array(parser);
    } else if (parser_accept(parser, TOKEN_OPEN_BRACE)) {
        node = parse_struct(parser);
    } else if (parser_accept(parser, TOKEN_FUNCTION)) {
        node = parse_function(parser, false);
    } else if (parser_accept(parser, TOKEN_NEW)) {
        node = parse_new(parser);
    } else {
        parser_expected(parser, "a value");
    }
    return node;
}

// Modern GameMaker converts a literal while compiling, even in code that never runs.
static void check_conversion(Parser *parser, const Node *call)
{
    if (parser->vm->is_classic || call->left->kind != NODE_NAME || call->list.count != 1 ||
        !text_equal(call->left->name->text, "real")) {
        return;
    }
    const Node *argument = call->list.items[0];
    if (argument->kind == NODE_LITERAL && argument->value.type == VALUE_STRING) {
        const char *text = argument->value.string->bytes;
        size_t used = real_parse(parser->vm, text, &(double){0});
        if (used == 0 || text[used + strspn(text + used, " \t\r\n")]) {
            parser_reject(parser, "`real` cannot convert this literal to a number");
        }
    }
}

static bool is_update(const Token *token)
{
    return token->kind == TOKEN_OPERATOR &&
           (token->operation == OPERATOR_INCREMENT || token->operation == OPERATOR_DECREMENT);
}

static Node *parse_postfix(Parser *parser)
{
    Node *node = parse_primary(parser);
    while (node->kind != NODE_LITERAL || node->is_grouped) {
        const Token *token = parser->token;
        bool is_place =
            node->kind == NODE_NAME || node->kind == NODE_FIELD || node->kind == NODE_INDEX;
        if (parser_accept(parser, TOKEN_DOT)) {
            node = parse_field(parser, node);
        } else if (token->kind == TOKEN_OPEN_BRACKET) {
            node = parse_index(parser, node);
        } else if (token->kind == TOKEN_OPEN_PAREN &&
                   (!parser->vm->is_classic || (node->kind == NODE_NAME && !node->is_grouped))) {
            node = parser_node(parser, NODE_CALL, node, NULL);
            parse_argument_list(parser, node);
            check_conversion(parser, node);
        } else if (is_update(token) && is_place && !node->is_grouped) {
            node = parser_node(parser, NODE_POSTFIX, node, NULL);
            node->operation = parser->token++->operation;
            break;
        } else {
            break;
        }
    }
    return node;
}

Node *parse_unary(Parser *parser)
{
    const Token *token = parser->token;
    parser_descend(parser);
    Node *node = NULL;
    if (token->kind != TOKEN_OPERATOR) {
        node = parse_postfix(parser);
    } else {
        Operator operation = token->operation == OPERATOR_SUBTRACT ? OPERATOR_NEGATE
                             : token->operation == OPERATOR_ADD    ? OPERATOR_PLUS
                                                                   : token->operation;
        if (operation < OPERATOR_NEGATE) {
            parser_expected(parser, "a value");
        }
        parser->token++;
        node = parser_node(parser, is_update(token) ? NODE_PREFIX : NODE_UNARY, parse_unary(parser),
                           NULL);
        node->operation = operation;
    }
    parser->depth--;
    return node;
}

static Node *parse_binary(Parser *parser, int least_level)
{
    Node *left = parse_unary(parser);
    for (int level; (level = binary_level(parser->token)) >= least_level;) {
        const Token *token = parser->token++;
        if (level == LEVEL_NULLISH && left->kind == NODE_BINARY && !left->is_grouped &&
            left->operation == OPERATOR_NULLISH) {
            parser_reject(parser, "a chain of `??` needs parentheses");
        }
        left = parser_node(parser, NODE_BINARY, left, parse_binary(parser, level + 1));
        left->operation = token->kind == TOKEN_ASSIGN ? OPERATOR_EQUAL : token->operation;
    }
    return left;
}

Node *parse_expression(Parser *parser)
{
    Node *node = parse_binary(parser, LEVEL_NULLISH);
    if (!parser_accept(parser, TOKEN_QUESTION)) {
        return node;
    }
    node = parser_node(parser, NODE_CONDITIONAL, node, parse_binary(parser, LEVEL_NULLISH));
    if (parser->token->kind != TOKEN_QUESTION) {
        parser_expect(parser, TOKEN_COLON, "`:`");
        node->extra = parse_binary(parser, LEVEL_NULLISH);
        adopt(parser, node, node->extra);
    }
    if (parser->token->kind == TOKEN_QUESTION) {
        parser_reject(parser, "a `?:` inside another needs parentheses");
    }
    return node;
}
