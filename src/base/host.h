// What a GameMaker project already holds, as far as the compiler needs to know. pygml's own
// earlier output is no part of it.
#ifndef PYGML_HOST_H
#define PYGML_HOST_H

#include "base/map.h"
#include "base/text.h"

#include <string.h>

typedef enum {
    HOST_OBJECT,
    HOST_ASSET,    // a sprite, sound, room or any other asset that is not code
    HOST_FUNCTION, // a classic script or a modern global function
    HOST_CONSTRUCTOR,
    HOST_SCRIPT_FILE, // a modern script asset with no function of its name
    HOST_MACRO,
    HOST_ENUM,
    HOST_GLOBALVAR,
} HostKind;

typedef struct {
    const char *name;
    HostKind kind;
    const char *parent; // an object's, or NULL
    NameVec members;    // an enum's
    bool is_instance;   // an asset that is the name of an instance in a room

    // What the text of a classic script shows.
    bool has_no_result;
    bool fixes_arguments;
    int argument_count;
} HostName;

typedef struct {
    Map names;           // to HostName
    Map identifiers;     // every identifier in the project's own GML, to any non-NULL pointer
    Map nonlocals;       // those of them that are somewhere neither a parameter nor a `var`
    Map uncalled;        // those of them that it uses other than by calling them as a script
    Map called;          // those that it calls by their bare names
    Map assigned;        // those that it assigns by their bare names, or as `global.name`
    Map members;         // those that it assigns after any other dot, or in a struct's literal
    bool adopts_objects; // one of pygml's objects has a parent that was set in the IDE
    bool has_enums;
    const char *python_folder; // as the paths of its sources start
} Host;

// A source's path for generated code, which must not depend on where the project is or on how the
// user named it. `host` may be NULL.
static inline const char *host_source_path(Arena *arena, const Host *host, const char *path)
{
    const char *folder = host ? host->python_folder : NULL;
    return folder && text_starts_with(path, folder)
               ? text_format(arena, "python%s", path + strlen(folder))
               : path;
}

#endif
