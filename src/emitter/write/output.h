// The passes over the whole program, once each function is text. Each is in the file of its name.
#ifndef PYGML_EMITTER_OUTPUT_H
#define PYGML_EMITTER_OUTPUT_H

#include "emitter/tree/tree.h"

// Notes what py_init's own body does.
void start_up_survey(const Unit *unit);

// The lines that open py_init. Links what they need, and settles `has_start_up`.
Draft start_up_write(Emitter *emitter);

// Settles `needs_start_up` of every linked routine.
void start_up_find_needs(Emitter *emitter);

// The body of classic's `_py_mark_roots`.
Str start_up_write_roots(Emitter *emitter);

// Gives a twin to each private routine whose text another has too.
void merge_twins(Emitter *emitter);

// The comment that opens a function.
void heading_write(Buffer *out, const Emitter *emitter, const Routine *routine);

int traceback_count_lines(Str text);

// The body of `_py_source_of`, the table from which the kernel makes a traceback.
void traceback_write_table(Buffer *out, Emitter *emitter, const Bundle *bundle);

// The body of modern's `_py_line_shift`, which starts on that line of its script.
void traceback_write_shift(Buffer *out, int line);

Bundle *layout_bundle(Emitter *emitter);

#endif
