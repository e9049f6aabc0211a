// What the two halves of the parser share.
#ifndef PYGML_RUNNER_PARSER_H
#define PYGML_RUNNER_PARSER_H

#include "runner/language/syntax.h"

typedef struct {
    Program *program;
    Vm *vm;
    const Unit *unit;
    const Token *token;
    Definition *definition; // the innermost
    Definition *top;
    int depth;
} Parser;

_Noreturn void parser_reject(const Parser *parser, const char *message);
_Noreturn void parser_expected(const Parser *parser, const char *what);
bool parser_accept(Parser *parser, TokenKind kind);
void parser_expect(Parser *parser, TokenKind kind, const char *what);
Symbol *parser_take_name(Parser *parser);
void parser_descend(Parser *parser);

// The children may be NULL.
Node *parser_node(Parser *parser, NodeKind kind, Node *left, Node *right);
void parser_append(Parser *parser, Node *parent, Node *child);

Node *parse_expression(Parser *parser);
// What may start an assignment or a call: no binary operator, so that `=` is left unread.
Node *parse_unary(Parser *parser);
void parse_argument_list(Parser *parser, Node *call);
// After the keyword `function`.
Node *parse_function(Parser *parser, bool is_statement);

#endif
