// `gm.net` sends values by their annotations, which are not kept at run time. So this writes a
// packer for each request and each replicated attribute, for runtime-gml/python/gm/net to call.
// That package's _reflection.py does the same under CPython, and must give the same bytes.
#ifndef PYGML_EXPANSION_NETWORK_H
#define PYGML_EXPANSION_NETWORK_H

#include "expansion/model.h"

typedef struct Network Network;

// Takes the marks out of the program, and makes each request a dataclass. Call it before the
// classes are studied.
Network *network_declare(Expansion *expansion);

// Call it once the classes have their fields, and while type aliases still have their values.
void network_expand(Network *network);

#endif
