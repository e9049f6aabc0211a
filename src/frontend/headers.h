// The headers of compound statements: `tokens` is what lies between the keyword and the colon.
#ifndef PYGML_HEADERS_H
#define PYGML_HEADERS_H

#include "frontend/parser.h"

void parse_for_header(Parser *parser, Tokens tokens, Stmt *stmt);
void parse_with_header(Parser *parser, Tokens tokens, Stmt *stmt);
void parse_except_header(Parser *parser, Tokens tokens, ExceptHandler *handler);
void parse_def_header(Parser *parser, Tokens tokens, FunctionDef *function);
void parse_class_header(Parser *parser, Tokens tokens, ClassDef *class_def);
Expr *parse_match_header(Parser *parser, Tokens tokens);

#endif
