// Arguments and parameters, which the grammar accepts in any order and with any repetition.
#include "base/map.h"
#include "frontend/parser.h"

static Diagnostic *refuse(Parser *parser, Span span, const char *message)
{
    return reporter_error(parser->reporter, ERROR_SIGNATURE, span, "%s", message);
}

static void check_unique(Parser *parser, Map *seen, const char *name, Span span, const char *what)
{
    if (map_get(seen, name))
        reporter_error(parser->reporter, ERROR_SIGNATURE, span, "the %s `%s` is repeated", what,
                       name);
    map_put(parser->scratch, seen, name, seen);
}

static Keyword parse_keyword(Parser *parser, const Node *node)
{
    Keyword keyword = {.span = node_span(parser, node)};
    if (node->kind == NODE_KEYWORD)
        keyword.name = parser_name(parser, node_first(parser, node));
    keyword.value = parse_expr(parser, &node->children[node->count - 1], LEVEL_CONDITIONAL);
    return keyword;
}

void parse_arguments(Parser *parser, const Node *node, ExprVec *args, KeywordVec *keywords)
{
    if (node->kind != NODE_ARGUMENTS) {
        Expr *generator = parse_expr(parser, node, LEVEL_PRIMARY);
        VEC_PUSH(parser->arena, *args, generator);
        return;
    }
    if (node->count == 0 && node->last > node->first + 1)
        parser_refuse(parser, node_first(parser, node) + 1);
    Map seen = {0};
    bool has_unpacked_keywords = false;
    for (int i = 0; i < node->count; i++) {
        const Node *child = &node->children[i];
        if (child->kind == NODE_KEYWORD || child->kind == NODE_DOUBLE_STAR) {
            Keyword keyword = parse_keyword(parser, child);
            if (keyword.name)
                check_unique(parser, &seen, keyword.name, keyword.span, "argument");
            has_unpacked_keywords |= !keyword.name;
            VEC_PUSH(parser->arena, *keywords, keyword);
            continue;
        }
        Expr *arg = parse_item(parser, child, LEVEL_NAMED, LEVEL_CONDITIONAL);
        if (has_unpacked_keywords || (keywords->count && arg->kind != EXPR_STARRED))
            refuse(parser, arg->span, "a positional argument cannot follow a keyword argument")
                ->help = "move it before the keyword arguments, or give it a name";
        VEC_RESERVE(parser->arena, *args, node->count);
        VEC_PUSH(parser->arena, *args, arg);
    }
}

// `kind` is what it is if it has no stars.
static Param parse_parameter(Parser *parser, const Node *node, ParamKind kind)
{
    const Node *name = node->kind == NODE_PARAMETER ? &node->children[0] : node;
    if (name->kind == NODE_DOUBLE_STAR) {
        kind = PARAM_VAR_KEYWORD;
        name = &name->children[0];
    } else if (parser_claim_star(parser, name)) {
        kind = PARAM_VAR_POSITIONAL;
    }
    Param param = {.kind = kind, .span = node_span(parser, name)};
    if (name->kind != NODE_ATOM)
        refuse(parser, param.span, "a parameter must be a plain name");
    param.name = parser_name(parser, node_first(parser, name));
    for (int i = 1; node->kind == NODE_PARAMETER && i < node->count; i++) {
        const Node *part = &node->children[i];
        if (token_is(node_last(parser, part - 1) + 1, "="))
            param.default_value = parse_expr(parser, part, LEVEL_CONDITIONAL);
        else if (kind == PARAM_VAR_POSITIONAL)
            param.annotation = parse_item(parser, part, LEVEL_CONDITIONAL, LEVEL_ARITHMETIC);
        else
            param.annotation = parse_expr(parser, part, LEVEL_CONDITIONAL);
    }
    return param;
}

// `stage` is the kind that the next plain name would have.
static void check_order(Parser *parser, const FunctionDef *function, Param param, ParamKind stage)
{
    bool is_variadic = param.kind == PARAM_VAR_POSITIONAL || param.kind == PARAM_VAR_KEYWORD;
    if (is_variadic && param.default_value)
        refuse(parser, param.span, "a parameter with `*` or `**` cannot have a default");
    if (param.kind == PARAM_VAR_POSITIONAL && stage != PARAM_ORDINARY)
        refuse(parser, param.span, "there can be only one `*` among the parameters");
    if (param.kind == PARAM_ORDINARY && !param.default_value && function->params.count &&
        VEC_LAST(function->params).default_value)
        refuse(parser, param.span, "a parameter without a default cannot follow one that has one")
            ->help = "move it earlier, or give it a default";
}

static void apply_slash(Parser *parser, FunctionDef *function, Span span, ParamKind stage)
{
    if (stage != PARAM_ORDINARY || function->params.count == 0 ||
        function->params.items[0].kind == PARAM_POSITIONAL_ONLY)
        refuse(parser, span, "`/` can come only once, after a parameter and before any `*`");
    VEC_EACH (i, function->params)
        function->params.items[i].kind = PARAM_POSITIONAL_ONLY;
}

static void check_lone_star(Parser *parser, const Token *star, ParamKind stage)
{
    if (stage != PARAM_ORDINARY)
        refuse(parser, star->span, "there can be only one `*` among the parameters");
    if (!token_is(star + 1, ",") || star[2].kind != TOKEN_NAME)
        refuse(parser, star->span, "a named parameter must follow a lone `*`");
}

void parse_parameters(Parser *parser, const Node *node, FunctionDef *function)
{
    Map seen = {0};
    ParamKind stage = PARAM_ORDINARY;
    VEC_RESERVE(parser->arena, function->params, node->count);
    bool is_lambda = text_equal(function->name, "<lambda>");
    for (int i = 0; i < node->count; i++) {
        const Node *child = &node->children[i];
        const Token *first = node_first(parser, child);
        if (stage == PARAM_VAR_KEYWORD) {
            refuse(parser, first->span, "nothing can follow the `**` parameter");
        } else if (token_is(first, "/")) {
            apply_slash(parser, function, first->span, stage);
        } else if (token_is(first, "*")) {
            check_lone_star(parser, first, stage);
            stage = PARAM_KEYWORD_ONLY;
        } else {
            Param param = parse_parameter(parser, child, stage);
            if (is_lambda && param.annotation)
                refuse(parser, param.span, "a lambda's parameters cannot have annotations");
            check_order(parser, function, param, stage);
            check_unique(parser, &seen, param.name, param.span, "parameter");
            stage = param.kind == PARAM_VAR_POSITIONAL ? PARAM_KEYWORD_ONLY : param.kind;
            VEC_PUSH(parser->arena, function->params, param);
        }
    }
}

// They are read as parameters, as the grammar's own rule for them has no defaults (#346).
Token *parse_type_parameters(Parser *parser, Token *token, NameVec *names)
{
    if (!token_is(token, "["))
        return token;
    Token *closer = token + token->reach;
    if (closer == token + 1)
        parser_refuse(parser, closer);
    const Node *root = parser_begin(parser, FORM_TYPE_PARAMETERS, (Tokens){token + 1, closer});
    if (!root)
        return closer + 1;
    Map seen = {0};
    const Node *list = &root->children[0];
    for (int i = 0; i < list->count; i++) {
        Param param = parse_parameter(parser, &list->children[i], PARAM_ORDINARY);
        check_unique(parser, &seen, param.name, param.span, "type parameter");
        VEC_PUSH(parser->arena, *names, param.name);
    }
    parser_finish(parser);
    return closer + 1;
}
