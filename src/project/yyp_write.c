// Splices pygml's entries into a `.yyp`, and its events and properties into their `.yy` files.
#include "project/yyp.h"

#include "project/splice.h"

#include <stdlib.h>
#include <string.h>

#define FOLDER_PATH "folders/" IDE_FOLDER ".yy"

// Lists. Removing undoes inserting to the byte, however the list is laid out.

typedef struct {
    const char *text;
    const char *path; // to sort by, or NULL to append
} Item;

typedef VEC(Item) ItemVec;

static const char *entry_path(const Json *entry)
{
    const char *path = json_string(json_member(entry, "id"), "path");
    path = path ? path : json_string(entry, "folderPath");
    return path ? path : "";
}

static int compare_items(const void *a, const void *b)
{
    return dialect_compare_paths(((const Item *)a)->path, ((const Item *)b)->path);
}

static void fill_empty_list(Splices *splices, const Json *list, ItemVec items)
{
    const char *indent = span_indent(splices->arena, list->span);
    Buffer text = {.arena = splices->arena};
    VEC_EACH (i, items)
        buffer_format(&text, "\n%s  %s,", indent, items.items[i].text);
    buffer_format(&text, "\n%s", indent);
    splice_replace(splices, list->span.start + 1, list->span.end - 1, buffer_str(&text).bytes);
}

static void insert_items(Splices *splices, const Json *list, ItemVec items)
{
    if (!items.count)
        return;
    if (items.items[0].path)
        qsort(items.items, (size_t)items.count, sizeof(Item), compare_items);
    if (!list->children.count) {
        fill_empty_list(splices, list, items);
        return;
    }
    Span first = json_item(list, 0)->span;
    const char *indent = span_indent(splices->arena, first);
    int place = 0;
    VEC_EACH (i, items) {
        Item item = items.items[i];
        while (place < list->children.count &&
               (!item.path ||
                dialect_compare_paths(entry_path(json_item(list, place)), item.path) <= 0))
            place++;
        if (place == 0)
            splice_insert(splices, first.start,
                          text_format(splices->arena, "%s,\n%s", item.text, indent));
        else
            splice_insert(splices, json_item(list, place - 1)->span.end,
                          text_format(splices->arena, ",\n%s%s", indent, item.text));
    }
}

static void remove_items(Splices *splices, const Json *list, const bool *is_removed)
{
    int count = list->children.count;
    Json *const *items = list->children.items;
    int first_kept = 0;
    while (first_kept < count && is_removed[first_kept])
        first_kept++;
    if (first_kept > 0 && first_kept == count)
        splice_replace(splices, list->span.start, list->span.end, "[]");
    else if (first_kept > 0)
        splice_replace(splices, items[0]->span.start, items[first_kept]->span.start, "");
    for (int i = first_kept + 1; i < count; i++)
        if (is_removed[i])
            splice_replace(splices, items[i - 1]->span.end, items[i]->span.end, "");
}

// For text that was read once already, or is pygml's own.
static const Json *reparse(Project *project, const Source *source)
{
    return json_parse(project->arena, project->diagnostics, source);
}

// The asset browser's folders

// The path as the project spells it, or NULL.
static const char *find_folder(const Json *root, const char *path)
{
    const Json *folders = json_member(root, "Folders");
    for (int i = 0; i < json_count(folders); i++)
        if (equal_without_case(entry_path(json_item(folders, i)), path))
            return entry_path(json_item(folders, i));
    return NULL;
}

static const char *our_folder(const Project *project)
{
    const char *path = find_folder(project->index_json, FOLDER_PATH);
    return path ? path : FOLDER_PATH;
}

static const char *folder_of(const Json *asset)
{
    return json_string(json_member(asset, "parent"), "path");
}

// An asset stays where the user put it, unless that folder is gone.
static const char *choose_folder(const Project *project, const Asset *asset)
{
    const char *path = folder_of(asset->json);
    bool is_top_level = path && !text_starts_with(path, "folders/");
    return is_top_level || find_folder(project->index_json, path) ? path : our_folder(project);
}

static bool drafts_use_our_folder(const Project *project, DraftVec drafts)
{
    VEC_EACH (i, drafts)
        if (equal_without_case(choose_folder(project, drafts.items[i]->old), FOLDER_PATH))
            return true;
    return false;
}

static bool user_uses_our_folder(Project *project)
{
    const Json *folders = json_member(project->index_json, "Folders");
    for (int i = 0; i < json_count(folders); i++)
        if (text_starts_with(fold_case(project->arena, entry_path(json_item(folders, i))),
                             "folders/" IDE_FOLDER "/"))
            return true;
    VEC_EACH (i, project->assets) {
        const Asset *asset = project->assets.items[i];
        const Source *source = asset->is_ours ? NULL : files_read(&project->files, asset->path);
        if (source && strstr(fold_case(project->arena, source->text.bytes), FOLDER_PATH))
            return true;
    }
    return false;
}

// The project file

static const Source *list_drafts(Project *project, const Source *index, DraftVec drafts,
                                 Record *record)
{
    Arena *arena = project->arena;
    const Dialect *dialect = project->dialect;
    bool is_sorted = dialect->keys == KEYS_TAGGED;
    ItemVec entries = {0};
    VEC_EACH (i, drafts) {
        const Asset *asset = drafts.items[i]->old;
        if (!asset->entry.source)
            VEC_PUSH(
                arena, entries,
                ((Item){dialect_entry(arena, dialect, asset), is_sorted ? asset->path : NULL}));
    }
    ItemVec folders = {0};
    if (!find_folder(project->index_json, FOLDER_PATH) && drafts_use_our_folder(project, drafts)) {
        VEC_PUSH(
            arena, folders,
            ((Item){dialect_folder(arena, dialect, FOLDER_PATH), is_sorted ? FOLDER_PATH : NULL}));
        record_add(record, "made folder " IDE_FOLDER);
    }
    Splices splices = {.arena = arena, .source = index};
    insert_items(&splices, json_member(project->index_json, "resources"), entries);
    insert_items(&splices, json_member(project->index_json, "Folders"), folders);
    return splice_apply(&splices);
}

static void remove_paths(Splices *splices, const Json *list, const Map *paths)
{
    bool *is_removed = ARENA_ARRAY(splices->arena, bool, json_count(list) + 1);
    VEC_EACH (i, list->children)
        is_removed[i] = map_get(paths, entry_path(json_item(list, i))) != NULL;
    remove_items(splices, list, is_removed);
}

static const Source *unlist_assets(Project *project, const Source *index, AssetVec leaving,
                                   DraftVec drafts)
{
    Map paths = {0};
    VEC_EACH (i, leaving)
        map_put(project->arena, &paths, leaving.items[i]->path, project);
    if (!drafts.count && record_has(&project->record, "made folder " IDE_FOLDER) &&
        !user_uses_our_folder(project))
        map_put(project->arena, &paths, FOLDER_PATH, project);
    if (!paths.entries.count)
        return index;
    const Json *root = reparse(project, index);
    Splices splices = {.arena = project->arena, .source = index};
    remove_paths(&splices, json_member(root, "resources"), &paths);
    remove_paths(&splices, json_member(root, "Folders"), &paths);
    return splice_apply(&splices);
}

// Assets

static void replace_member(Project *project, Splices *splices, const Json *root, const char *key,
                           const char *text)
{
    const Json *member = json_member(root, key);
    if (member)
        splice_replace(splices, member->span.start, member->span.end, text);
    else
        report_damage(project, (Span){root->span.source, 0, 0},
                      text_format(project->arena, "a member `%s`", key));
}

static const Source *set_properties(Project *project, const Draft *draft, const Source *source)
{
    Arena *arena = project->arena;
    const Json *root = reparse(project, source);
    Splices splices = {.arena = arena, .source = source};
    const char *folder = choose_folder(project, draft->old);
    if (!text_equal(folder, folder_of(root)))
        replace_member(project, &splices, root, "parent",
                       dialect_reference(arena, project->dialect, folder));
    for (int property = 0; draft->old->kind == ASSET_OBJECT && property < PROPERTY_COUNT;
         property++) {
        const PropertySpelling *spelling = &property_spellings[property];
        const char *value = draft->properties[property];
        if (text_equal(value, draft->old->properties[property]))
            continue;
        if (spelling->group)
            value = *value ? dialect_reference(arena, project->dialect,
                                               yyp_path(arena, spelling->group, value))
                           : "null";
        replace_member(project, &splices, root, spelling->yy_key, value);
    }
    return splice_apply(&splices);
}

// An event whose file is gone has no seal left, and nothing to lose either.
static bool is_dropped(Project *project, const Draft *draft, const Code *code)
{
    if (draft_find_event(draft, &code->event))
        return false;
    return code->seal == SEAL_INTACT || (code->path && !files_read(&project->files, code->path));
}

static const Source *set_events(Project *project, const Draft *draft, const Source *source)
{
    Arena *arena = project->arena;
    const Json *list = json_member(reparse(project, source), "eventList");
    if (!list || list->kind != JSON_ARRAY) {
        report_damage(project, (Span){source, 0, 0}, "a list `eventList`");
        return source;
    }
    // The old asset's code starts with the listed events, in the list's order.
    bool *is_removed = ARENA_ARRAY(arena, bool, json_count(list) + 1);
    VEC_EACH (i, list->children)
        is_removed[i] = is_dropped(project, draft, &draft->old->code.items[i]);
    Splices removals = {.arena = arena, .source = source};
    remove_items(&removals, list, is_removed);

    ItemVec added = {0};
    VEC_EACH (i, draft->code)
        if (!asset_find_event(draft->old, &draft->code.items[i]))
            VEC_PUSH(arena, added,
                     ((Item){dialect_event(arena, project->dialect, &draft->code.items[i]), NULL}));
    Splices insertions = {.arena = arena, .source = splice_apply(&removals)};
    insert_items(&insertions, json_member(reparse(project, insertions.source), "eventList"), added);
    return splice_apply(&insertions);
}

static void delete_dropped_events(Project *project, const Draft *draft, Steps *last)
{
    VEC_EACH (i, draft->old->code) {
        const Code *code = &draft->old->code.items[i];
        bool is_wanted = false;
        VEC_EACH (j, draft->code)
            is_wanted |= equal_without_case(
                code->path, yyp_code_path(project->arena, draft->old, &draft->code.items[j]));
        if (code->seal == SEAL_INTACT && !is_wanted)
            steps_delete(last, code->path);
    }
}

static void write_asset(Project *project, const Draft *draft, Steps *steps, Steps *last)
{
    Arena *arena = project->arena;
    const Asset *old = draft->old;
    VEC_EACH (i, draft->code)
        write_code(project, steps, yyp_code_path(arena, old, &draft->code.items[i]),
                   draft->code.items[i].code);

    const Source *source = old->source;
    if (!source) {
        const char *text = dialect_asset(arena, project->dialect, old, our_folder(project));
        source =
            source_create(arena, old->path, str_from(with_line_ends(arena, text, project->index)));
    }
    source = set_properties(project, draft, source);
    if (old->kind == ASSET_OBJECT) {
        source = set_events(project, draft, source);
        delete_dropped_events(project, draft, last);
    }
    if (source != old->source)
        steps_write(steps, old->path, source->text);
}

static const char *asset_path(Arena *arena, AssetKind kind, const char *name)
{
    return yyp_path(arena, kind_group(kind), name);
}

static void refine_dialect(Project *project)
{
    project->dialect = dialect_refine(project);
}

const Format yyp_format = {
    .target = TARGET_MODERN,
    .read_index = yyp_read_index,
    .asset_path = asset_path,
    .read_asset = yyp_read_asset,
    .after_reading = refine_dialect,
    .write_asset = write_asset,
    .list = list_drafts,
    .unlist = unlist_assets,
};
