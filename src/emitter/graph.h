// The call graph: which functions the program reaches, what calling each may do, which can run
// under a `try`, and which can recurse.
#ifndef PYGML_EMITTER_GRAPH_H
#define PYGML_EMITTER_GRAPH_H

#include "emitter/program.h"

// Makes a routine for every function that is reached.
void graph_build(Emitter *emitter);

// Whether a function that counts depth is in a cycle. It reads only the functions' `links`, and
// leaves them as they were found. The graph is good for nothing else.
bool graph_links_recurse(Emitter *emitter);

// Whether the block runs straight into a raise, as one that builds an error's message does.
bool graph_is_doomed(const IrBlock *block);

#endif
