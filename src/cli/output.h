// Writes a bundle where `-o` says, when there is no project.
#ifndef PYGML_OUTPUT_H
#define PYGML_OUTPUT_H

#include "base/bundle.h"
#include "base/diagnostics.h"

// `path` is a .gml file or a folder. No file changes until all have been written out, none of
// `inputs` is ever replaced, and a file that already has the right text is not touched.
void output_write(Diagnostics *diagnostics, const Bundle *bundle, const char *path, NameVec inputs);

// The same for a text, which only a .gml file can take.
void output_write_text(Diagnostics *diagnostics, Str text, const char *path, NameVec inputs);

// Reports an error, and returns false, if writing `path` would destroy source code.
bool output_spares_inputs(Diagnostics *diagnostics, const char *path, NameVec inputs);

// Reports that the system would not write `path`.
void output_report_failure(Diagnostics *diagnostics, const char *path, const char *reason);

#endif
