// Functions that meet in one place, as in a list of listeners or a table of commands. Their type
// no longer names a function. It has places for the arguments and the result of a call, which
// every caller and every one of the functions share.
#ifndef PYGML_CALLBACKS_H
#define PYGML_CALLBACKS_H

#include "analysis/types.h"

// The places are one for each positional argument, and then the result's.
enum { MOST_CALLBACK_ARGUMENTS = 3, CALLBACK_RESULT = MOST_CALLBACK_ARGUMENTS };

// A method has other places for the calls of its bound form, but the same for its result.
Place **callback_places(Program *program, Function *function, bool is_bound);

// Its script gets arguments from elsewhere too, or the runtime looks at its result.
void callback_tag(Program *program, Function *function);

// Whether those places can hold all that it is given.
bool callback_fits(const Function *function, bool is_bound);
Type callback_type(Program *program, Function *function, bool is_bound);

// Joins two types of KIND_FUNCTION. False if that takes a type that is unknown.
bool callbacks_join(Program *program, Type *into, Type other);

// Anything may call it with anything.
void callback_escape(Program *program, Type type);

#endif
