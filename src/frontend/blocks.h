// Groups lines into clauses and blocks. A clause with a faulty header still has its block read, so
// that the mistakes in there are found in the same run.
#ifndef PYGML_BLOCKS_H
#define PYGML_BLOCKS_H

#include "frontend/parser.h"

// One line that starts with a keyword such as `if` or `else`.
typedef struct {
    const Line *line;
    Token *keyword; // past any `async`
    Tokens header;  // between the keyword and the colon
    Tokens rest;    // after the colon
    bool is_async;
} Clause;

// NULL at the end of the file.
const Line *block_peek_line(const Parser *parser);
const Line *block_take_line(Parser *parser);

// Comments go to `stmt`, if there is one; otherwise they wait for the next statement.
Clause block_take_clause(Parser *parser, Stmt *stmt);

bool block_next_is_deeper(const Parser *parser, const Line *line);
bool block_next_is_clause(const Parser *parser, const Clause *previous, const char *keyword);

// Reports that `line` needs something after it. As in CPython, the blame falls on what came
// instead.
Diagnostic *block_report_missing(Parser *parser, const Line *line, const char *code,
                                 const char *message);

// Extends `stmt`'s span over the body.
StmtVec parse_body(Parser *parser, const Clause *clause, Stmt *stmt);

// Lines that are indented under nothing, or under a line that was refused. Where they were meant to
// be is unknown, so they are parsed but left out of the tree and its checks.
void parse_stray_block(Parser *parser, const Line *line);

// Returns false, having read nothing, if the next line does not start one.
bool parse_compound_statement(Parser *parser, const Line *line, StmtVec *body);

#endif
