// tree-sitter's parse of a shape: the words of a statement, in which all names are alike, and all
// literals. Each shape is parsed once.
#ifndef PYGML_SHAPES_H
#define PYGML_SHAPES_H

#include "frontend/frontend.h"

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

// A shape is a letter for its form, then a word and a space for each token.
static inline void shape_start(Buffer *shape, Form form)
{
    shape->length = 0;
    buffer_add_char(shape, (char)('A' + form));
}

static inline Form shape_form(const char *shape)
{
    return (Form)(shape[0] - 'A');
}

// The word may be empty, to keep the token from the grammar.
static inline void shape_add(Buffer *shape, const char *word)
{
    enum { LONGEST_WORD = sizeof "continue" };
    if (shape->length + LONGEST_WORD >= shape->capacity)
        buffer_make_room(shape, LONGEST_WORD);
    char *end = shape->bytes + shape->length;
    while (*word)
        *end++ = *word++;
    *end++ = ' ';
    *end = '\0';
    shape->length = (size_t)(end - shape->bytes);
}

typedef struct ShapeParser ShapeParser;

// Results live in the cache. The caller must also call shape_parser_destroy().
ShapeParser *shape_parser_create(Arena *arena, ParseCache *cache);
void shape_parser_destroy(ShapeParser *parser);

// Returns a node whose children are the statement's parts, or NULL.
const Node *shape_parse(ShapeParser *parser, const char *shape);

// Once that has failed: the first token that does not fit, unless the tree was only too deep.
enum { SHAPE_TOO_DEEP = -1 };
int shape_find_fault(ShapeParser *parser);

#endif
