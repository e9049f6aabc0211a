// Classic: the header that makes a list of a ds_list.
#ifndef PYGML_EMITTER_WRAPPING_H
#define PYGML_EMITTER_WRAPPING_H

#include "emitter/improve/ownership.h"

// The ds_list of a NATIVE_WRAP.
Expr *wrapping_remove(Unit *unit, const Expr *wrap);

// For the first `count` locals, once their owners have been freed. True if it changed anything.
bool wrapping_put_off(Unit *unit, const Extent *extents, const Holding *holdings, int count);

#endif
