// The whole pipeline, from Python files to a bundle of GML. It reads files and writes none.
#ifndef PYGML_COMPILER_H
#define PYGML_COMPILER_H

#include "base/bundle.h"
#include "base/diagnostics.h"
#include "base/host.h"

typedef enum {
    COMPILE_LOOSE,   // every public function is open to GML, and an unknown name is a warning
    COMPILE_PROJECT, // `host` says which names exist and which of ours the project's GML uses
    COMPILE_RUN,     // one program that nothing else calls; its `__main__` block runs
} CompileMode;

typedef struct {
    Target target;
    CompileMode mode;
    NameVec paths;     // files or folders of Python; to run, one file or a folder with a main.py
    const Host *host;  // for a project, else NULL
    Str text;          // if it has bytes, the text of the only path, which is then not read
    bool probes_types; // for a profile: the program prints the types of its unknown values
} CompileOptions;

// NULL if it reported an error. If the program has module code, the bundle's first script holds
// `py_init`, which runs it, and on modern that script also calls it. With COMPILE_RUN there is
// always a `py_init`, the `__main__` block is part of it, and calling it is left to the caller.
Bundle *compiler_compile(Arena *arena, Diagnostics *diagnostics, const CompileOptions *options);

#endif
