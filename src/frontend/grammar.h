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

#include "frontend/frontend.h"
#include "frontend/tokenize.h"

typedef enum {
    NODE_UNKNOWN, // accepted by the grammar but not by Python
    NODE_WRAPPER, // never in a result: its children take its place
    NODE_ATOM,    // a single token
    // Expressions
    NODE_ATTRIBUTE,
    NODE_BINARY,
    NODE_BOOLEAN,
    NODE_CALL,
    NODE_COMPARISON,
    NODE_COMPREHENSION,
    NODE_CONDITIONAL,
    NODE_DICT,
    NODE_LAMBDA,
    NODE_LIST,
    NODE_NAMED,
    NODE_NOT,
    NODE_PARENTHESES, // around one expression or a tuple
    NODE_SET,
    NODE_SUBSCRIPT,
    NODE_TUPLE, // without parentheses
    NODE_UNARY,
    NODE_YIELD,
    // Parts of expressions
    NODE_ARGUMENTS,
    NODE_DOUBLE_STAR,
    NODE_FOR_CLAUSE,
    NODE_IF_CLAUSE,
    NODE_KEYWORD,
    NODE_PAIR,
    NODE_PARAMETER, // with an annotation or a default
    NODE_PARAMETERS,
    NODE_SEPARATOR, // a lone `*` or `/`
    NODE_SLICE,
    // Parts of statements
    NODE_ALIAS,
    NODE_ASSIGNMENT,
    NODE_AUGMENTED_ASSIGNMENT,
    NODE_DOTTED_NAME,
    // Patterns
    NODE_AS,
    NODE_CLASS_PATTERN,
    NODE_COMPLEX,
    NODE_UNION,
} NodeKind;

// Punctuation and keywords have no nodes.
typedef struct Node Node;
struct Node {
    NodeKind kind;
    int first, last; // counted from the first of the parsed tokens
    int count;
    const Node *children;
};

// What the tokens are. A header comes without its keyword, name and colon.
typedef enum {
    FORM_STATEMENT,
    FORM_EXPRESSION,
    FORM_FOR,
    FORM_ITEMS, // of `with` or `except`; what follows `as` is a node of its own
    FORM_DEF,
    FORM_CLASS,
    FORM_TYPE_PARAMETERS, // without their brackets
    FORM_MATCH,
    FORM_CASE,
    FORM_LIST_ITEM, // these two give a display of one item
    FORM_DICT_ITEM,
} Form;

typedef struct Grammar Grammar;

// Results live in the cache. The caller must also call grammar_destroy().
Grammar *grammar_create(Arena *arena, Reporter *reporter, ParseCache *cache);
void grammar_destroy(Grammar *grammar);

// Returns a node whose children are the statement's parts, or reports an error and returns NULL.
// The tree leaves out every prefix `*`, on which this sets `is_hidden`. It also leaves out all but
// the first item of a long display, whose first comma gets a `reach` to the closing bracket: the
// items of a table have few shapes, and its whole tree would be slow and huge.
const Node *grammar_parse(Grammar *grammar, Form form, Tokens tokens);

#endif
