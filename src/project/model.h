// A project in memory, the same for both formats. Private to src/project.
//
//     read:   yyp_read.c, gmx_read.c -> assets -> project.c (which are ours?) -> host.c
//     write:  plan.c -> refusals.c -> update.c, with yyp_write.c or gmx_write.c -> steps.c
#ifndef PYGML_PROJECT_MODEL_H
#define PYGML_PROJECT_MODEL_H

#include "base/os.h"
#include "project/files.h"
#include "project/json.h"
#include "project/project.h"
#include "project/record.h"
#include "project/seal.h"
#include "project/steps.h"
#include "project/xml.h"

// Where new assets appear in the IDE's asset browser.
#define IDE_FOLDER "pygml"

// Classic's runtime takes a script a function, which would bury the user's own.
#define RUNTIME_FOLDER IDE_FOLDER "_runtime"

enum { EVENT_COLLISION = 4, EVENT_TRIGGER = 11, EVENT_GESTURE = 13 };

typedef enum { ASSET_SCRIPT, ASSET_OBJECT, ASSET_OTHER } AssetKind;

// What Python may set on an object. A value is an asset's name, "" for none, "true" or "false".
typedef enum {
    PROPERTY_PARENT,
    PROPERTY_SPRITE,
    PROPERTY_MASK,
    PROPERTY_VISIBLE, // the flags, from here on
    PROPERTY_SOLID,
    PROPERTY_PERSISTENT,
    PROPERTY_COUNT,
} Property;

typedef struct {
    const char *name; // in the record and in messages
    const char *yy_key;
    const char *gmx_element;
    const char *group; // of the asset that it names; NULL for a flag
    const char *initial;
} PropertySpelling;

extern const PropertySpelling property_spellings[PROPERTY_COUNT];

// A script's code, or one event's.
typedef struct {
    BundleEvent event; // for a script, only `code`, which is empty if the file is missing
    const char *path;  // NULL for a classic event, which lives in its object's file
    Span place;
    bool is_stray; // a file in an object's folder that the object does not list
    SealState seal;
} Code;

typedef struct {
    const char *name;
    Span place;
} Reference;

typedef struct {
    const char *name;
    AssetKind kind;
    const char *group;     // the usual folder on disk: "scripts", "sprites", "rooms"
    const char *path;      // of its `.yy` or `.gmx`; for a classic script, of its code
    Span entry;            // in the project file; no place if it is not listed there
    bool is_in_our_folder; // as far as the project file says, which only classic's does
    bool is_ours;

    const Source *source; // of `path`; NULL if that is missing, or of no interest
    const Json *json;
    const Xml *xml;
    const char *properties[PROPERTY_COUNT];
    VEC(Code) code;
    VEC(Str) other_code;       // creation code, timeline moments, variable definitions
    VEC(Reference) references; // to scripts and objects, apart from its parent and collisions
} Asset;

typedef VEC(Asset *) AssetVec;

// A script or object as the build wants it.
typedef struct {
    const char *name;
    Span origin;
    Asset *old; // what is in its place now, which may be nothing at all
    bool is_runtime;
    const char *properties[PROPERTY_COUNT];
    VEC(BundleEvent) code; // sealed
    int depth;             // how many ancestors it has
} Draft;

typedef VEC(Draft *) DraftVec;

// What differs between `.yyp` and `.project.gmx`. Functions report errors through the project.
typedef struct {
    Target target;
    // Fills in `assets`, and the names that the project file itself declares.
    void (*read_index)(Project *project);
    const char *(*asset_path)(Arena *arena, AssetKind kind, const char *name);
    // Fills in the asset from `source` on.
    void (*read_asset)(Project *project, Asset *asset);
    // Runs once every asset is read. May be NULL.
    void (*after_reading)(Project *project);
    // Adds a step for each file that must change. Those that delete go to `last`.
    void (*write_asset)(Project *project, const Draft *draft, Steps *steps, Steps *last);
    // Both edit the project file. The first notes in `record` what it had to make room with, and
    // the second takes that away again once it is empty.
    const Source *(*list)(Project *project, const Source *index, DraftVec drafts, Record *record);
    const Source *(*unlist)(Project *project, const Source *index, AssetVec leaving,
                            DraftVec drafts);
} Format;

extern const Format yyp_format;
extern const Format gmx_format;

struct Project {
    Arena *arena;
    Diagnostics *diagnostics;
    const char *file;
    const Format *format;
    bool is_locked;
    OsLock lock;

    Files files;
    const Source *index; // the project file
    const Json *index_json;
    const struct Dialect *dialect;
    Record record;
    AssetVec assets; // those listed, then ours that the project file lacks
    Host host;
    bool has_host;
};

// Reads the project afresh. False if it reported an error.
bool project_load(Project *project);

// Tells the host of a name that the project's files give. Accepts NULL, and any text.
void project_declare(Project *project, const char *name, HostKind kind);

// An asset that has not been read, nor added to the project.
Asset *asset_create(Project *project, AssetKind kind, const char *name);

// Reads the asset's files and checks their seals.
void asset_read(Project *project, Asset *asset);

void asset_add_reference(Project *project, Asset *asset, const char *name, Span place);

// Adds the file, if it exists, to the asset's `other_code`.
void asset_add_other_code(Project *project, Asset *asset, const char *path);

// The asset's listed code for the same event, or NULL.
const Code *asset_find_event(const Asset *asset, const BundleEvent *event);
const BundleEvent *draft_find_event(const Draft *draft, const BundleEvent *event);

// "script" or "object", and the folder on disk for each.
const char *kind_name(AssetKind kind);
const char *kind_group(AssetKind kind);

// As in the name of its file: "Step_0", "Collision_obj_wall". NULL for an unknown type.
const char *event_name(Arena *arena, const BundleEvent *event);

// Adds a step for a file of sealed code, unless it has that code already.
void write_code(Project *project, Steps *steps, const char *path, Str code);

void report_damage(Project *project, Span place, const char *lack);

#endif
