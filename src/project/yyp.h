// The `.yyp` format. GameMaker has spelled it in four ways, and the newest refuses to load a file
// with a key missing, added or out of order, so new text must match the project's own.
#ifndef PYGML_PROJECT_YYP_H
#define PYGML_PROJECT_YYP_H

#include "project/model.h"

typedef enum {
    KEYS_TYPE_LAST,  // 2.3 to mid 2022: a fixed order that ends in `resourceType`
    KEYS_TYPE_FIRST, // 2022 LTS: `resourceType`, `resourceVersion`, `name`, then the fixed order
    KEYS_SORTED,     // 2023: those three, then alphabetical
    KEYS_TAGGED,     // 2024 on: `$Type`, `%Name`, then alphabetical
} KeyOrder;

typedef struct Dialect {
    KeyOrder keys;
    bool has_order;   // entries hold their place in the asset browser
    bool has_managed; // objects do, since 2022.5
    const char *script_tag;
    const char *event_tag;
} Dialect;

// yyp_dialect.c

// From the project file alone. NULL if it reported an unknown format.
const Dialect *dialect_detect(Project *project, const Json *root);

// The project's dialect, corrected by its assets. NULL if it reported an unknown tag.
const Dialect *dialect_refine(Project *project);

// New text, with LF line ends. `folder` is the path of a folder of the asset browser.
const char *dialect_asset(Arena *arena, const Dialect *dialect, const Asset *asset,
                          const char *folder);
const char *dialect_event(Arena *arena, const Dialect *dialect, const BundleEvent *event);
const char *dialect_folder(Arena *arena, const Dialect *dialect, const char *path);
const char *dialect_entry(Arena *arena, const Dialect *dialect, const Asset *asset);

// A reference as a member of the outermost object, where it takes several lines.
const char *dialect_reference(Arena *arena, const Dialect *dialect, const char *path);

// The order of the newest dialect's lists: negative if `a` comes first.
int dialect_compare_paths(const char *a, const char *b);

// yyp_read.c

void yyp_read_index(Project *project);
void yyp_read_asset(Project *project, Asset *asset);

// "objects/N/N.yy"
const char *yyp_path(Arena *arena, const char *group, const char *name);

// Where the code for a script or for one of an object's events belongs.
const char *yyp_code_path(Arena *arena, const Asset *asset, const BundleEvent *event);

#endif
