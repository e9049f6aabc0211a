// Compiled GML, before it has a place on disk. The emitter makes a bundle; the file writer, the
// project writer and `pygml run` each take one.
#ifndef PYGML_BUNDLE_H
#define PYGML_BUNDLE_H

#include "base/source.h"
#include "base/target.h"

// One script asset. On classic it is one script's body, without a `#define` line; on modern, the
// functions of one Python module, or those of the runtime.
typedef struct {
    const char *name;
    Str code;
    bool is_runtime;
} BundleScript;

typedef struct {
    int type; // GameMaker's event numbers
    int number;
    const char *collision_object; // for a collision, else NULL
    Str code;
} BundleEvent;

// A property that the Python leaves alone keeps what the user set in the IDE.
typedef enum { SETTING_UNSET, SETTING_OFF, SETTING_ON } Setting;

// "true", "false", or NULL if it is unset.
static inline const char *setting_text(Setting setting)
{
    if (setting == SETTING_UNSET)
        return NULL;
    return setting == SETTING_ON ? "true" : "false";
}

typedef struct {
    const char *name;
    Span origin;
    const char *parent; // these three are asset names, or NULL if the Python sets none
    const char *sprite;
    const char *mask;
    Setting visible;
    Setting solid;
    Setting persistent;
    VEC(BundleEvent) events;
} BundleObject;

// A line of a function that was inlined, and of the one that was inlined there in turn.
typedef struct BundleInlined {
    const char *python_name;
    const char *title; // with its class
    const Source *source;
    int line;
    const struct BundleInlined *inner; // or NULL
} BundleInlined;

// From that line of a script on, the code comes from that line of the Python.
typedef struct {
    int gml;
    int python;
    const BundleInlined *inlined; // or NULL
} BundleLine;

// Where a GML function came from, for tracebacks.
typedef struct {
    const char *function; // or an event's name in call stacks
    int script;           // the index of the one that holds it, or -1 for an event
    const char *python_name;
    const char *title; // with its class
    const Source *source;
    VEC(BundleLine) lines; // in the order of the GML
} BundleOrigin;

// One of the user's classes that is built at run time, for a profile.
typedef struct {
    Span name;
    const char *reason;
    Span cause; // the code that the reason points to, or no place
} BundleDynamicClass;
typedef VEC(BundleDynamicClass) BundleDynamicClassVec;

typedef struct {
    Target target;
    VEC(BundleScript) scripts; // the user's first
    VEC(BundleObject) objects;
    VEC(BundleOrigin) origins;
    BundleDynamicClassVec dynamic_classes; // only if types are probed
} Bundle;

#endif
