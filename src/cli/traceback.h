// Turns the call stack of a GML error into a Python traceback.
#ifndef PYGML_TRACEBACK_H
#define PYGML_TRACEBACK_H

#include "runner/runner.h"

#define TRACEBACK_HEADING "Traceback (most recent call last):"

// The heading and a frame for each call that is Python's; empty if none is. `may_be_joined` says
// that the scripts may have been built into one text.
Str traceback_frames(Arena *arena, const Bundle *bundle, const RunnerError *error,
                     bool may_be_joined);

// Where nothing could catch an exception, compiled code may leave the check to GameMaker. Returns
// the last line of the traceback for such an error, or NULL for any other.
const char *traceback_exception(const Bundle *bundle, const RunnerError *error);

#endif
