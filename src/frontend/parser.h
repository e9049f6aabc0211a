// Builds our tree from the lines of tokens and the grammar's nodes, refusing what the grammar
// allows and Python does not. After an error these functions return a stand-in and carry on; the
// statement is then dropped.
#ifndef PYGML_PARSER_H
#define PYGML_PARSER_H

#include "frontend/ast.h"
#include "frontend/grammar.h"

typedef struct {
    Arena *arena;   // for the tree
    Arena *texts;   // for its names, literals and comments
    Arena *scratch; // for tokens and nodes
    Reporter *reporter;
    ParseCache *cache;
    Grammar *grammar;
    TokenizedFile file;
    int next_line;
    int next_comment;
    Tokens tokens;          // what the current nodes refer to
    Buffer spelling;        // of the name being read
    int depth;              // in the tree being built
    int import_count;       // so far
    int private_name_count; // so far
    Rarities may_have;      // so far, but `walrus` is for the whole file
} Parser;

// How tightly an expression holds together. The grammar allows any of these almost anywhere.
typedef enum {
    LEVEL_YIELD,
    LEVEL_TUPLE,
    LEVEL_NAMED,
    LEVEL_CONDITIONAL, // and lambda
    LEVEL_BOOLEAN,     // and `not` and comparisons
    LEVEL_ARITHMETIC,
    LEVEL_PRIMARY,
} Level;

// parser.c

// Parses `tokens` and makes them current. NULL after an error, even an earlier one in the
// statement.
const Node *parser_begin(Parser *parser, Form form, Tokens tokens);

// Reports what the grammar left out of the current tokens, if nothing has claimed it.
void parser_finish(Parser *parser);

// Whether a prefix `*` comes just before the node.
bool parser_claim_star(Parser *parser, const Node *node);

void parser_refuse(Parser *parser, const Token *token);
const char *parser_name(Parser *parser, const Token *token);
const char *parser_dotted_name(Parser *parser, const Node *node);
Expr *parser_new_expr(Parser *parser, ExprKind kind, Span span);
Stmt *parser_new_stmt(Parser *parser, StmtKind kind, Span span);

// Gives `stmt` the comments that are not yet taken, up to the end of the line that `last` is on.
void parser_attach_comments(Parser *parser, Stmt *stmt, const Token *last);

static inline Token *node_first(const Parser *parser, const Node *node)
{
    return parser->tokens.first + node->first;
}

static inline Token *node_last(const Parser *parser, const Node *node)
{
    return parser->tokens.first + node->last;
}

static inline Span node_span(const Parser *parser, const Node *node)
{
    return token_span(node_first(parser, node), node_last(parser, node));
}

// Whether the node's children are a tuple, rather than one value.
bool node_has_comma(const Parser *parser, const Node *node);

// expressions.c

// Refuses an expression that binds more loosely than `level`.
Expr *parse_expr(Parser *parser, const Node *node, Level level);

// An item that may have a `*`, in which case it must be of `starred_level` instead.
Expr *parse_item(Parser *parser, const Node *node, Level level, Level starred_level);

Expr *parse_target(Parser *parser, const Node *node);

// Tokens that must be one expression.
Expr *parse_tokens(Parser *parser, Tokens tokens, Level level);

// Accepts `+=` as well as `+`.
BinaryOp parse_binary_op(const Token *token);

// displays.c: what is written in brackets or with commas

Expr *parse_display(Parser *parser, const Node *node);
Expr *parse_comprehension(Parser *parser, const Node *node);
Expr *parse_subscript(Parser *parser, const Node *node);

// The node's children as a tuple if they have a comma, or else the only one.
Expr *parse_expr_list(Parser *parser, const Node *node, Level level);

// signatures.c

void parse_arguments(Parser *parser, const Node *node, ExprVec *args, KeywordVec *keywords);
void parse_parameters(Parser *parser, const Node *node, FunctionDef *function);

// Reads `[T, U]` if it is at `token`, and returns what follows.
Token *parse_type_parameters(Parser *parser, Token *token, NameVec *names);

// numbers.c, strings.c, patterns.c, statements.c, blocks.c

Expr *parse_number(Parser *parser, const Token *token);
Expr *parse_string(Parser *parser, const Token *token);
void parse_case_header(Parser *parser, Tokens tokens, MatchCase *match_case);

// Statements on one line, separated by `;`.
void parse_simple_statements(Parser *parser, Tokens tokens, StmtVec *body);

StmtVec parse_module(Parser *parser);

#endif
