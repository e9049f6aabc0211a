// The patterns of `case` clauses. check_patterns.c has the rules that concern a whole pattern.
#include "frontend/parser.h"

static Pattern *parse_pattern(Parser *parser, const Node *node);

static Pattern *new_pattern(Parser *parser, PatternKind kind, const Node *node)
{
    Pattern *pattern = ARENA_NEW(parser->arena, Pattern);
    pattern->kind = kind;
    pattern->span = node_span(parser, node);
    return pattern;
}

static void refuse(Parser *parser, Span span, const char *message)
{
    reporter_error(parser->reporter, ERROR_PATTERN, span, "%s", message);
}

static void add_pattern(Parser *parser, PatternVec *patterns, Pattern *pattern)
{
    VEC_PUSH(parser->arena, *patterns, pattern);
}

// NULL for `_`.
static const char *parse_capture(Parser *parser, const Token *token)
{
    return token_is_name(token, "_") ? NULL : parser_name(parser, token);
}

static const char *parse_named_capture(Parser *parser, const Token *token)
{
    if (token_is_name(token, "_"))
        refuse(parser, token->span, "`_` captures nothing, so it cannot be used here");
    return parser_name(parser, token);
}

static Expr *parse_dotted(Parser *parser, const Node *node)
{
    Expr *value = parse_expr(parser, &node->children[0], LEVEL_PRIMARY);
    if (node->count > MAX_BRACKET_DEPTH)
        reporter_error(parser->reporter, ERROR_LIMIT, value->span,
                       "this name has more than %d parts", MAX_BRACKET_DEPTH);
    for (int i = 1; i < node->count; i++) {
        const Token *name = node_first(parser, &node->children[i]);
        Expr *attribute =
            parser_new_expr(parser, EXPR_ATTRIBUTE, token_span(node_first(parser, node), name));
        attribute->attribute.value = value;
        attribute->attribute.name = parser_name(parser, name);
        value = attribute;
    }
    return value;
}

// The grammar leaves a literal's minus sign outside its node.
static Expr *parse_signed(Parser *parser, const Node *node)
{
    const Token *token = node_first(parser, node);
    Expr *value = parse_expr(parser, node, LEVEL_PRIMARY);
    if (value->kind == EXPR_JOINED_STR)
        refuse(parser, value->span, "a pattern cannot be an f-string");
    if (!token_is(token - 1, "-"))
        return value;
    if (token->kind != TOKEN_NUMBER)
        parser_refuse(parser, token);
    Expr *negative = parser_new_expr(parser, EXPR_UNARY, token_span(token - 1, token));
    negative->unary.op = OP_USUB;
    negative->unary.operand = value;
    return negative;
}

static Expr *parse_complex(Parser *parser, const Node *node)
{
    Expr *sum = parser_new_expr(parser, EXPR_BINARY, node_span(parser, node));
    sum->binary.op = parse_binary_op(node_last(parser, &node->children[0]) + 1);
    sum->binary.left = parse_signed(parser, &node->children[0]);
    sum->binary.right = parse_expr(parser, &node->children[1], LEVEL_PRIMARY);
    const Expr *real = sum->binary.left;
    if (real->kind == EXPR_UNARY)
        real = real->unary.operand;
    if ((real->kind != EXPR_INT && real->kind != EXPR_FLOAT) ||
        sum->binary.right->kind != EXPR_IMAGINARY)
        refuse(parser, sum->span, "a pattern cannot do arithmetic");
    return sum;
}

static Expr *parse_value(Parser *parser, const Node *node)
{
    if (node->kind == NODE_ATOM)
        return parse_signed(parser, node);
    if (node->kind == NODE_COMPLEX)
        return parse_complex(parser, node);
    if (node->kind == NODE_DOTTED_NAME && node->count > 1)
        return parse_dotted(parser, node);
    refuse(parser, node_span(parser, node), "expected a literal or a dotted name");
    return parser_new_expr(parser, EXPR_NONE, node_span(parser, node));
}

static Pattern *parse_sequence(Parser *parser, const Node *node)
{
    Pattern *sequence = new_pattern(parser, PATTERN_SEQUENCE, node);
    int stars = 0;
    for (int i = 0; i < node->count; i++) {
        const Node *child = &node->children[i];
        if (child->first != child->last || !parser_claim_star(parser, child)) {
            add_pattern(parser, &sequence->patterns, parse_pattern(parser, child));
            continue;
        }
        Pattern *star = new_pattern(parser, PATTERN_STAR, child);
        star->name = parse_capture(parser, node_first(parser, child));
        star->span.start = node_first(parser, child)[-1].span.start;
        add_pattern(parser, &sequence->patterns, star);
        if (++stars > 1)
            refuse(parser, sequence->span, "only one of these patterns can have a `*`");
    }
    return sequence;
}

static Pattern *parse_mapping(Parser *parser, const Node *node)
{
    Pattern *mapping = new_pattern(parser, PATTERN_MAPPING, node);
    for (int i = 0; i < node->count; i++) {
        const Node *child = &node->children[i];
        if (mapping->name)
            refuse(parser, node_span(parser, child), "nothing can follow the `**` pattern");
        if (child->kind == NODE_DOUBLE_STAR) {
            mapping->name = parse_named_capture(parser, node_last(parser, child));
            continue;
        }
        Expr *key = parse_value(parser, child);
        VEC_PUSH(parser->arena, mapping->keys, key);
        add_pattern(parser, &mapping->patterns, parse_pattern(parser, &node->children[++i]));
    }
    return mapping;
}

static Pattern *parse_as(Parser *parser, const Node *node, const Node *inner)
{
    if (inner->kind == NODE_AS)
        parser_refuse(parser, node_last(parser, inner) + 1);
    Pattern *pattern = new_pattern(parser, PATTERN_AS, node);
    pattern->span.start = node_span(parser, inner).start;
    pattern->name = parse_named_capture(parser, node_last(parser, node));
    if (!parser->reporter->has_failed)
        add_pattern(parser, &pattern->patterns, parse_pattern(parser, inner));
    return pattern;
}

static Pattern *parse_class(Parser *parser, const Node *node)
{
    Pattern *pattern = new_pattern(parser, PATTERN_CLASS, node);
    pattern->value = parse_dotted(parser, &node->children[0]);
    for (int i = 1; i < node->count; i++) {
        const Node *child = &node->children[i];
        // The grammar reads `b=1 as c` as `(b=1) as c`.
        const Node *keyword = child->kind == NODE_AS ? &child->children[0] : child;
        if (keyword->kind != NODE_KEYWORD) {
            if (pattern->keyword_names.count)
                refuse(parser, node_span(parser, child),
                       "a positional pattern cannot follow a keyword pattern");
            add_pattern(parser, &pattern->patterns, parse_pattern(parser, child));
            continue;
        }
        const char *name = parser_name(parser, node_first(parser, keyword));
        // CPython takes this `_` for one more positional pattern.
        if (text_equal(name, "_") && pattern->patterns.count && !pattern->keyword_names.count)
            parser_refuse(parser, node_first(parser, keyword) + 1);
        VEC_PUSH(parser->arena, pattern->keyword_names, name);
        const Node *value = &keyword->children[1];
        add_pattern(parser, &pattern->keyword_patterns,
                    keyword == child ? parse_pattern(parser, value)
                                     : parse_as(parser, child, value));
    }
    return pattern;
}

static void add_alternatives(Parser *parser, const Node *node, Pattern *pattern)
{
    for (int i = 0; i < node->count; i++) {
        if (node->children[i].kind == NODE_UNION)
            add_alternatives(parser, &node->children[i], pattern);
        else
            add_pattern(parser, &pattern->patterns, parse_pattern(parser, &node->children[i]));
    }
}

static Pattern *parse_pattern(Parser *parser, const Node *node)
{
    if (node->kind == NODE_PARENTHESES || node->kind == NODE_TUPLE)
        return node_has_comma(parser, node) ? parse_sequence(parser, node)
                                            : parse_pattern(parser, &node->children[0]);
    if (node->kind == NODE_LIST)
        return parse_sequence(parser, node);
    if (node->kind == NODE_DICT)
        return parse_mapping(parser, node);
    if (node->kind == NODE_CLASS_PATTERN)
        return parse_class(parser, node);
    if (node->kind == NODE_AS)
        return parse_as(parser, node, &node->children[0]);
    Pattern *pattern = new_pattern(parser, PATTERN_VALUE, node);
    if (node->kind == NODE_UNION) {
        pattern->kind = PATTERN_OR;
        add_alternatives(parser, node, pattern);
    } else if (node->kind == NODE_DOTTED_NAME && node->count == 1) {
        pattern->kind = PATTERN_AS;
        pattern->name = parse_capture(parser, node_first(parser, node));
    } else {
        pattern->value = parse_value(parser, node);
        pattern->span = pattern->value->span;
        if (pattern->value->kind == EXPR_NONE || pattern->value->kind == EXPR_BOOL)
            pattern->kind = PATTERN_SINGLETON;
    }
    return pattern;
}

void parse_case_header(Parser *parser, Tokens tokens, MatchCase *match_case)
{
    const Node *root = parser_begin(parser, FORM_CASE, tokens);
    if (!root)
        return;
    Node patterns = *root;
    const Node *last = &root->children[root->count - 1];
    if (last->kind == NODE_IF_CLAUSE) {
        patterns.count--;
        patterns.last = last->first - 1;
    }
    match_case->pattern = parse_pattern(parser, &patterns);
    if (last->kind == NODE_IF_CLAUSE)
        match_case->guard = parse_expr(parser, &last->children[0], LEVEL_NAMED);
    parser_finish(parser);
}
