// Links the target's kernel, runtime-gml/classic or modern, script by script: docs/runtime.md.
#ifndef PYGML_EMITTER_KERNEL_H
#define PYGML_EMITTER_KERNEL_H

#include "emitter/program.h"

typedef struct KernelScript KernelScript;
typedef VEC(KernelScript *) KernelScriptVec;

struct KernelScript {
    const char *name;
    const char *code; // classic: without the `#define` line. NULL for one that the emitter writes
    const char *file;
    bool is_linked;
    bool needs_start; // it is one, or what it names needs one
    bool is_ordered;
    int visit;
    KernelScriptVec needs;
};

// Those that the emitter writes, if linked code names them.
#define KERNEL_MARK_ROOTS "_py_mark_roots"
#define KERNEL_SOURCE_OF "_py_source_of"
#define KERNEL_LINE_SHIFT "_py_line_shift"

// Indexes the kernel, and links nothing yet.
void kernel_load(Emitter *emitter);

bool kernel_has(const Emitter *emitter, const char *name);
bool kernel_has_global(const Emitter *emitter, const char *name);
bool kernel_is_linked(const Emitter *emitter, const char *name);

// Links what the code names, and what that needs in turn. True if a `_py_start_` script is among
// it.
bool kernel_link(Emitter *emitter, const char *code);

// The same for a template, whose text is read only once.
bool kernel_link_template(Emitter *emitter, const Template *template);

// The linked scripts, in the order of their files.
KernelScriptVec kernel_linked(const Emitter *emitter);

// The linked `_py_start_` scripts, each after those whose globals it uses.
KernelScriptVec kernel_starts(Emitter *emitter);

// A script's code, with any local renamed that would shadow one of the program's names.
const char *kernel_code(Emitter *emitter, const KernelScript *script);

#endif
