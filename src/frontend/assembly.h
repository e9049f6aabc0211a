// A statement's tree, put together from the trees of its pieces. tree-sitter is slow, and a program
// has several times fewer shapes of pieces than of statements. Each pair of brackets and each
// attribute is a piece, and stands as a name in the piece around it:
//
//     n . n = n ( n [ 0 ] - 0 )      n . n      n [ n ]      n ( n + n )      n = n
//
// Such a tree may have an expression where the grammar would allow only some, as in `f(x) = 1`.
#ifndef PYGML_ASSEMBLY_H
#define PYGML_ASSEMBLY_H

#include "frontend/shapes.h"

typedef struct Assembler Assembler;

// Its results go in `nodes`.
Assembler *assembler_create(Arena *scratch, Arena *nodes, ShapeParser *parser);

// Like shape_parse(). NULL also for a statement that has to be parsed whole.
const Node *assembler_run(Assembler *assembler, const char *shape);

#endif
