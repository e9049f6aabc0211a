// tree-sitter's parse of one simple statement, or of the header of one clause.
//
// The grammar is made for editors: it accepts broken indentation and builds the wrong tree for some
// valid code. So it is shown one statement at a time, respelt in a way that it cannot misread:
//
//     total = type(x).hp ^ mask & f(*rest, "text")
//     n     = n   (n).n  & n    ^ n( n   , 0     )
//
// grammar.c gives the reason for each respelling. Nodes refer to tokens, so the meaning is always
// read from the real ones. Statements that are respelt alike share one parse, and a syntax error
// cannot spread beyond its statement.
#ifndef PYGML_GRAMMAR_H
#define PYGML_GRAMMAR_H

#include "frontend/shapes.h"
#include "frontend/tokenize.h"

typedef struct Grammar Grammar;

// Results live in the cache. The caller must also call grammar_destroy(). With `assembles` it is
// several times as fast, but leaves to its caller some mistakes that it would explain better.
Grammar *grammar_create(Arena *arena, Reporter *reporter, ParseCache *cache, bool assembles);
void grammar_destroy(Grammar *grammar);

// Returns a node whose children are the statement's parts, or reports an error and returns NULL.
// The tree leaves out every prefix `*`, on which this sets `is_hidden`. It also leaves out all but
// the first item of a long display, whose first comma gets a `reach` to the closing bracket: the
// items of a table have few shapes, and its whole tree would be slow and huge.
const Node *grammar_parse(Grammar *grammar, Form form, Tokens tokens);

#endif
