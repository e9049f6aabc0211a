// Puts a syntax error into words, recognising the habits that people bring from GML, Python 2 and
// word processors.
#ifndef PYGML_EXPLAIN_H
#define PYGML_EXPLAIN_H

#include "frontend/tokenize.h"

// `refused` is the first token that cannot continue its statement; it may be the line's end.
void explain_syntax_error(Reporter *reporter, const Token *refused);

// A character that starts no token.
void explain_character(Reporter *reporter, Span span, int32_t code_point);

void explain_gml_comment(Reporter *reporter, Span span);
void explain_counting_loop(Reporter *reporter, Span span);

// The tree would be deeper than MAX_TREE_DEPTH.
void explain_depth(Reporter *reporter, Span span);

#endif
