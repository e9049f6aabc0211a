// A GameMaker project on disk: a `.yyp` of any dialect since 2.3, or a 1.4 `.project.gmx`. pygml
// reads what the project holds, and keeps its own scripts and objects in it up to date without
// touching a byte that is not its own. docs/projects.md describes the guarantees.
#ifndef PYGML_PROJECT_H
#define PYGML_PROJECT_H

#include "base/bundle.h"
#include "base/diagnostics.h"
#include "base/host.h"

typedef struct Project Project;

typedef enum {
    PROJECT_NONE,      // the path is not a project; nothing was reported
    PROJECT_FOUND,     // `*file` is the project file, which may yet prove unreadable
    PROJECT_AMBIGUOUS, // a folder with several project files; reported
} ProjectSearch;

// `path` names a project if it ends in `.yyp` or `.project.gmx`, or is a folder that holds such a
// file.
ProjectSearch project_find(Arena *arena, Diagnostics *diagnostics, const char *path,
                           const char **file);

typedef enum {
    PROJECT_READ,  // creates nothing on disk and takes no lock
    PROJECT_WRITE, // waits for any other build of the project, and holds it off until closed
} ProjectAccess;

// NULL if it reported an error. Later errors go to `diagnostics` too. The result must be closed.
Project *project_open(Arena *arena, Diagnostics *diagnostics, const char *file,
                      ProjectAccess access);

// Releases the lock. Accepts NULL. What the project gave out lives as long as the arena.
void project_close(Project *project);

Target project_target(const Project *project);

// `python` beside the project file. It may not exist.
const char *project_python_folder(const Project *project);

// Whether there is any `.py` file to compile. If not, writing an empty bundle takes pygml's
// assets out of the project.
bool project_has_python(const Project *project);

// The user's own names. NULL if it reported an error.
const Host *project_host(Project *project);

// Counts of scripts and objects.
typedef struct {
    int added;
    int updated;
    int removed;
    int unchanged;
} ProjectChanges;

// Makes pygml's assets in the project those of `bundle`. False if it reported an error: a refusal
// changes nothing, and a failed write leaves a project that loads and that the next build mends.
// Call it once, on a project opened with PROJECT_WRITE.
bool project_write(Project *project, const Bundle *bundle, ProjectChanges *changes);

// Reports what project_write() would refuse, and writes nothing.
bool project_check(Project *project, const Bundle *bundle);

#endif
