#include "runner/language/parser.h"
#include "runner/language/program.h"

enum { MAX_EXPANDED_TOKENS = 1 << 22 };

void parser_reject(const Parser *parser, const char *message)
{
    vm_invalid(parser->vm, parser->unit->function->unit, parser->token->line, "%s", message);
}

void parser_expected(const Parser *parser, const char *what)
{
    Str found = parser->token->kind == TOKEN_END ? str_from("the end") : parser->token->text;
    vm_invalid(parser->vm, parser->unit->function->unit, parser->token->line,
               "expected %s, but found `%.*s`", what, (int)found.length, found.bytes);
}

bool parser_accept(Parser *parser, TokenKind kind)
{
    bool matches = parser->token->kind == kind;
    parser->token += matches;
    return matches;
}

void parser_expect(Parser *parser, TokenKind kind, const char *what)
{
    if (!parser_accept(parser, kind)) {
        parser_expected(parser, what);
    }
}

Symbol *parser_take_name(Parser *parser)
{
    parser_expect(parser, TOKEN_NAME, "a name");
    return parser->token[-1].name;
}

void parser_descend(Parser *parser)
{
    if (++parser->depth > MAX_NESTING) {
        parser_reject(parser, "the code is nested too deeply");
    }
}

static Node *leaf(Parser *parser, NodeKind kind)
{
    return parser_node(parser, kind, NULL, NULL);
}

static void declare(Parser *parser, Symbol *name, Meaning meaning)
{
    program_declare(parser->program, name, meaning, parser->unit->function->unit,
                    parser->token[-1].line);
}

static void skip_semicolons(Parser *parser)
{
    while (parser_accept(parser, TOKEN_SEMICOLON)) {
    }
}

static Node *parse_statement(Parser *parser);

static Node *parse_block(Parser *parser, TokenKind last)
{
    Node *block = leaf(parser, NODE_BLOCK);
    while (!parser_accept(parser, last)) {
        parser_append(parser, block, parse_statement(parser));
    }
    return block;
}

// name, or name = value
static Node *parse_member(Parser *parser, NodeKind kind)
{
    Node *member = leaf(parser, kind);
    member->name = parser_take_name(parser);
    if (parser_accept(parser, TOKEN_ASSIGN)) {
        member->left = parse_expression(parser);
    }
    return member;
}

static void parse_signature(Parser *parser, Definition *definition)
{
    parser_expect(parser, TOKEN_OPEN_PAREN, "`(`");
    while (!parser_accept(parser, TOKEN_CLOSE_PAREN)) {
        Node *parameter = parse_member(parser, NODE_MEMBER);
        VEC_PUSH(parser->vm->arena, definition->parameters, parameter);
        if (parser->token->kind != TOKEN_CLOSE_PAREN) {
            parser_expect(parser, TOKEN_COMMA, "`,` or `)`");
        }
    }
    if (parser_accept(parser, TOKEN_COLON)) {
        Node *parent = leaf(parser, NODE_NAME);
        parent->name = parser_take_name(parser);
        definition->parent = parser_node(parser, NODE_CALL, parent, NULL);
        parse_argument_list(parser, definition->parent);
        if (parser->token->kind != TOKEN_CONSTRUCTOR) {
            parser_expected(parser, "`constructor`");
        }
    }
    definition->function->is_constructor = parser_accept(parser, TOKEN_CONSTRUCTOR);
}

Node *parse_function(Parser *parser, bool is_statement)
{
    Arena *arena = parser->vm->arena;
    Definition *outer = parser->definition;
    Definition *definition = ARENA_NEW(arena, Definition);
    Node *node = leaf(parser, NODE_FUNCTION);
    node->definition = definition;
    definition->line = node->line;
    definition->name = parser->token->kind == TOKEN_NAME ? parser_take_name(parser) : NULL;
    definition->is_global = is_statement && definition->name && outer == parser->top &&
                            parser->unit->kind == UNIT_SCRIPT;
    const char *name =
        definition->name ? definition->name->text : text_format(arena, "anon@%d", definition->line);
    const char *title = definition->is_global
                            ? text_format(arena, "gml_Script_%s", name)
                            : text_format(arena, "gml_Script_%s@%s", name, outer->function->name);
    definition->function = program_function(parser->program, name, title, outer->function->unit);
    program_number(parser->program, definition->function);
    if (definition->is_global) {
        declare(parser, definition->name, MEANING_FUNCTION);
        definition->name->function = definition->function;
    } else if (definition->name) {
        definition->name->is_assigned = true;
    }
    VEC_PUSH(arena, parser->program->definitions, definition);

    parser->definition = definition;
    parse_signature(parser, definition);
    parser_expect(parser, TOKEN_OPEN_BRACE, "`{`");
    definition->body = parse_block(parser, TOKEN_CLOSE_BRACE);
    parser->definition = outer;
    return node;
}

static Node *parse_declarations(Parser *parser, TokenKind keyword)
{
    Arena *arena = parser->vm->arena;
    Node *block = leaf(parser, NODE_BLOCK);
    do {
        Node *variable = parse_member(parser, NODE_VAR);
        if (keyword == TOKEN_VAR) {
            VEC_PUSH(arena, parser->definition->variables, variable);
            parser_append(parser, block, variable);
        } else if (keyword == TOKEN_STATIC) {
            if (parser->definition == parser->top || !variable->left) {
                parser_reject(parser, "a static variable needs a value, and a function to be in");
            }
            variable->name->is_assigned = true;
            VEC_PUSH(arena, parser->definition->statics, variable);
        } else if (variable->left) {
            parser_reject(parser, "`globalvar` takes no value");
        } else if (variable->name->meaning != MEANING_GLOBALVAR) {
            declare(parser, variable->name, MEANING_GLOBALVAR);
        }
    } while (parser_accept(parser, TOKEN_COMMA));
    return block;
}

static Node *parse_enum(Parser *parser)
{
    Node *enumeration = leaf(parser, NODE_ENUM);
    Symbol *name = parser_take_name(parser);
    declare(parser, name, MEANING_ENUM);
    name->enumeration = enumeration;
    parser_expect(parser, TOKEN_OPEN_BRACE, "`{`");
    while (!parser_accept(parser, TOKEN_CLOSE_BRACE)) {
        parser_append(parser, enumeration, parse_member(parser, NODE_MEMBER));
        if (parser->token->kind != TOKEN_CLOSE_BRACE) {
            parser_expect(parser, TOKEN_COMMA, "`,` or `}`");
        }
    }
    return leaf(parser, NODE_BLOCK);
}

// A statement and the semicolons after it, so that an `else` or `until` may follow.
static Node *parse_body(Parser *parser)
{
    Node *body = parse_statement(parser);
    skip_semicolons(parser);
    return body;
}

static Node *parse_headed(Parser *parser, NodeKind kind)
{
    Node *head = parse_expression(parser);
    parser_accept(parser, kind == NODE_IF ? TOKEN_THEN : TOKEN_DO);
    Node *node = parser_node(parser, kind, head, parse_body(parser));
    if (kind == NODE_IF && parser_accept(parser, TOKEN_ELSE)) {
        node->extra = parse_body(parser);
    }
    return node;
}

static Node *parse_for(Parser *parser)
{
    Node *block = leaf(parser, NODE_BLOCK);
    Node *loop = leaf(parser, NODE_FOR);
    parser_expect(parser, TOKEN_OPEN_PAREN, "`(`");
    if (parser->token->kind != TOKEN_SEMICOLON) {
        parser_append(parser, block, parse_statement(parser));
    }
    parser_expect(parser, TOKEN_SEMICOLON, "`;`");
    if (parser->token->kind != TOKEN_SEMICOLON) {
        loop->left = parse_expression(parser);
    }
    parser_expect(parser, TOKEN_SEMICOLON, "`;`");
    if (parser->token->kind != TOKEN_CLOSE_PAREN) {
        loop->extra = parse_body(parser);
    }
    parser_expect(parser, TOKEN_CLOSE_PAREN, "`)`");
    loop->right = parse_statement(parser);
    parser_append(parser, block, loop);
    return block;
}

static Node *parse_do(Parser *parser)
{
    Node *body = parse_body(parser);
    parser_expect(parser, TOKEN_UNTIL, "`until`");
    return parser_node(parser, NODE_DO, parse_expression(parser), body);
}

static Node *parse_switch(Parser *parser)
{
    Node *node = parser_node(parser, NODE_SWITCH, parse_expression(parser), NULL);
    parser_expect(parser, TOKEN_OPEN_BRACE, "`{`");
    while (!parser_accept(parser, TOKEN_CLOSE_BRACE)) {
        if (parser_accept(parser, TOKEN_CASE)) {
            parser_append(parser, node,
                          parser_node(parser, NODE_CASE, parse_expression(parser), NULL));
            parser_expect(parser, TOKEN_COLON, "`:`");
        } else if (parser_accept(parser, TOKEN_DEFAULT)) {
            parser_append(parser, node, leaf(parser, NODE_CASE));
            parser_expect(parser, TOKEN_COLON, "`:`");
        } else if (node->list.count == 0) {
            parser_expected(parser, "`case`");
        } else {
            parser_append(parser, node, parse_statement(parser));
        }
    }
    return node;
}

static Node *parse_try(Parser *parser)
{
    Node *node = parser_node(parser, NODE_TRY, parse_body(parser), NULL);
    if (parser_accept(parser, TOKEN_CATCH)) {
        parser_expect(parser, TOKEN_OPEN_PAREN, "`(`");
        Node *variable = leaf(parser, NODE_VAR);
        node->name = variable->name = parser_take_name(parser);
        VEC_PUSH(parser->vm->arena, parser->definition->variables, variable);
        parser_expect(parser, TOKEN_CLOSE_PAREN, "`)`");
        node->right = parse_body(parser);
    }
    if (parser_accept(parser, TOKEN_FINALLY)) {
        node->extra = parse_statement(parser);
    }
    if (!node->right && !node->extra) {
        parser_expected(parser, "`catch` or `finally`");
    }
    return node;
}

static Node *parse_return(Parser *parser)
{
    TokenKind next = parser->token->kind;
    bool is_bare = next == TOKEN_SEMICOLON || next == TOKEN_CLOSE_BRACE || next == TOKEN_END ||
                   (next >= TOKEN_IF && next != TOKEN_NEW && next != TOKEN_FUNCTION);
    if (is_bare && parser->vm->is_classic) {
        parser_reject(parser, "classic GML needs a value after `return`: use `exit`");
    }
    return parser_node(parser, NODE_RETURN, is_bare ? NULL : parse_expression(parser), NULL);
}

static Node *parse_simple(Parser *parser)
{
    Node *target = parse_unary(parser);
    const Token *token = parser->token;
    if (parser_accept(parser, TOKEN_ASSIGN) || parser_accept(parser, TOKEN_COMPOUND)) {
        NodeKind kind = token->kind == TOKEN_ASSIGN ? NODE_ASSIGN : NODE_COMPOUND;
        Node *node = parser_node(parser, kind, target, parse_expression(parser));
        node->operation = token->operation;
        if (target->name) {
            target->name->is_assigned = true;
        }
        return node;
    }
    if (target->kind != NODE_CALL && target->kind != NODE_NEW && target->kind != NODE_PREFIX &&
        target->kind != NODE_POSTFIX) {
        parser_expected(parser, "an assignment or a call");
    }
    return target;
}

static Node *parse_delete(Parser *parser)
{
    Node *nothing = leaf(parser, NODE_LITERAL);
    nothing->value = value_undefined();
    return parser_node(parser, NODE_ASSIGN, parse_unary(parser), nothing);
}

static Node *parse_by_keyword(Parser *parser, TokenKind keyword)
{
    switch (keyword) {
    case TOKEN_SEMICOLON:
        return leaf(parser, NODE_BLOCK);
    case TOKEN_OPEN_BRACE:
        return parse_block(parser, TOKEN_CLOSE_BRACE);
    case TOKEN_VAR:
    case TOKEN_STATIC:
    case TOKEN_GLOBALVAR:
        return parse_declarations(parser, keyword);
    case TOKEN_ENUM:
        return parse_enum(parser);
    case TOKEN_IF:
        return parse_headed(parser, NODE_IF);
    case TOKEN_WHILE:
        return parse_headed(parser, NODE_FOR);
    case TOKEN_REPEAT:
        return parse_headed(parser, NODE_REPEAT);
    case TOKEN_WITH:
        return parse_headed(parser, NODE_WITH);
    case TOKEN_FOR:
        return parse_for(parser);
    case TOKEN_DO:
        return parse_do(parser);
    case TOKEN_SWITCH:
        return parse_switch(parser);
    case TOKEN_TRY:
        return parse_try(parser);
    case TOKEN_BREAK:
        return leaf(parser, NODE_BREAK);
    case TOKEN_CONTINUE:
        return leaf(parser, NODE_CONTINUE);
    case TOKEN_EXIT:
        return leaf(parser, NODE_RETURN);
    case TOKEN_RETURN:
        return parse_return(parser);
    case TOKEN_THROW:
        return parser_node(parser, NODE_THROW, parse_expression(parser), NULL);
    case TOKEN_DELETE:
        return parse_delete(parser);
    case TOKEN_FUNCTION:
        return parse_function(parser, true);
    default:
        parser->token--;
        return parse_simple(parser);
    }
}

static Node *parse_statement(Parser *parser)
{
    if (parser->token->kind == TOKEN_END) {
        parser_expected(parser, "a statement or `}`");
    }
    parser_descend(parser);
    const Token *first = parser->token++;
    Node *statement = parse_by_keyword(parser, first->kind);
    statement->line = first->line;
    parser->depth--;
    return statement;
}

// `line` is that of the outermost macro's use, or 0.
static void expand(Parser *parser, TokenVec *out, const TokenVec *tokens, int line)
{
    parser_descend(parser);
    VEC_EACH (i, *tokens) {
        Token token = tokens->items[i];
        token.line = line ? line : token.line;
        Macro *macro = token.kind == TOKEN_NAME ? token.name->macro : NULL;
        if (!macro) {
            VEC_PUSH(parser->vm->arena, *out, token);
            continue;
        }
        if (macro->is_expanding || out->count > MAX_EXPANDED_TOKENS) {
            vm_invalid(parser->vm, parser->unit->function->unit, token.line,
                       "the macro `%s` expands without end", token.name->text);
        }
        macro->is_expanding = true;
        expand(parser, out, &macro->tokens, token.line);
        macro->is_expanding = false;
    }
    parser->depth--;
}

void parser_parse(Program *program, const Unit *unit)
{
    Definition *top = ARENA_NEW(program->vm->arena, Definition);
    Parser parser = {program, program->vm, unit, unit->tokens.items, top, top, 0};
    VEC_EACH (i, unit->tokens) {
        if (unit->tokens.items[i].kind == TOKEN_NAME && unit->tokens.items[i].name->macro) {
            TokenVec expanded = {0};
            expand(&parser, &expanded, &unit->tokens, 0);
            parser.token = expanded.items;
            break;
        }
    }
    top->function = unit->function;
    top->line = 1;
    VEC_PUSH(program->vm->arena, program->definitions, top);
    top->body = leaf(&parser, NODE_BLOCK);
    while (parser.token->kind != TOKEN_END) {
        parser_append(&parser, top->body, parse_statement(&parser));
    }
}
