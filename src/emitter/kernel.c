#include "emitter/kernel.h"

#include "base/embedded.h"
#include "emitter/tree/skim.h"

#include <string.h>

#define START_PREFIX "_py_start_"

enum { LONGEST_NAME = 64 };

struct Kernel {
    Map scripts;       // to KernelScript
    Map starts;        // from a global's name to the script that assigns it at start-up
    PairMap templates; // from each that is linked to whether it needs a start
    int visit;
};

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

static bool is_blank_or_comment(const char *line)
{
    return *line == '\n' || text_starts_with(line, "//");
}

static KernelScript *add_script(Emitter *emitter, const char *name, const char *file)
{
    KernelScript *script = ARENA_NEW(emitter->arena, KernelScript);
    *script = (KernelScript){.name = name, .file = file};
    map_put(emitter->arena, &emitter->kernel->scripts, name, script);
    return script;
}

static void index_start(Emitter *emitter, KernelScript *script)
{
    Skimmer skimmer = {.target = emitter->target, .at = script->code};
    for (Lexeme token; (token = skim_next(&skimmer)).kind != LEXEME_END;) {
        if (!skim_is(token, "global") || !skim_is(skim_next(&skimmer), "."))
            continue;
        Lexeme name = skim_next(&skimmer);
        Lexeme after = skim_peek(&skimmer);
        const char *key = text_copy(emitter->arena, name.text.bytes, name.text.length);
        bool is_assigned = skim_is(after, "=") && after.text.bytes[1] != '=';
        if (is_assigned || (skim_is(after, "[") && !map_get(&emitter->kernel->starts, key)))
            map_put(emitter->arena, &emitter->kernel->starts, key, script);
    }
}

// A script ends with its last line of code. On modern it takes the comment right above it along.
static void index_file(Emitter *emitter, const EmbeddedFile *file)
{
    bool is_classic = emitter->target == TARGET_CLASSIC;
    const char *opener = is_classic ? "#define " : "function ";
    KernelScript *script = NULL;
    const char *start = NULL;
    const char *end = NULL;
    const char *comment = file->text.bytes;
    for (const char *line = file->text.bytes;; line = next_line(line)) {
        bool opens = text_starts_with(line, opener);
        if (script && (opens || !*line))
            script->code = text_copy(emitter->arena, start, (size_t)(end - start));
        if (!*line)
            return;
        if (opens) {
            const char *name = line + strlen(opener);
            script = add_script(emitter, text_copy(emitter->arena, name, strcspn(name, " (\n")),
                                file->path);
            start = is_classic ? next_line(line) : comment;
        }
        if (!is_blank_or_comment(line))
            end = next_line(line);
        if (!text_starts_with(line, "//"))
            comment = next_line(line);
    }
}

void kernel_load(Emitter *emitter)
{
    Kernel *kernel = emitter->kernel = ARENA_NEW(emitter->arena, Kernel);
    const char *folder = emitter->target == TARGET_CLASSIC ? "classic/" : "modern/";
    for (int i = 0; i < embedded_file_count; i++) {
        if (text_starts_with(embedded_files[i].path, folder))
            index_file(emitter, &embedded_files[i]);
    }
    VEC_EACH (i, kernel->scripts.entries) {
        if (text_starts_with(kernel->scripts.entries.items[i].key, START_PREFIX))
            index_start(emitter, kernel->scripts.entries.items[i].value);
    }
    add_script(emitter, KERNEL_MARK_ROOTS, NULL);
    add_script(emitter, KERNEL_LINE_SHIFT, NULL);
    add_script(emitter, KERNEL_SOURCE_OF, NULL);
}

bool kernel_has(const Emitter *emitter, const char *name)
{
    return map_get(&emitter->kernel->scripts, name);
}

bool kernel_has_global(const Emitter *emitter, const char *name)
{
    return map_get(&emitter->kernel->starts, name) || text_equal(name, "_py_ready");
}

bool kernel_is_linked(const Emitter *emitter, const char *name)
{
    const KernelScript *script = map_get(&emitter->kernel->scripts, name);
    return script && script->is_linked;
}

static bool is_start(const KernelScript *script)
{
    return text_starts_with(script->name, START_PREFIX);
}

static bool link_code(Emitter *emitter, const char *code, KernelScript *user);

static void link_script(Emitter *emitter, KernelScript *script)
{
    if (script->is_linked)
        return;
    script->is_linked = true;
    if (!script->code)
        return;
    // It may be asked about while it is being linked.
    script->needs_start = true;
    script->needs_start = link_code(emitter, script->code, script) || is_start(script);
    if (emitter->program->is_run_by_caller)
        return;
    VEC_EACH (i, emitter->kernel->scripts.entries) {
        KernelScript *other = emitter->kernel->scripts.entries.items[i].value;
        if (other->file == script->file && text_starts_with(other->name, "py_"))
            link_script(emitter, other);
    }
}

// `user` is the script whose code it is, or NULL.
static bool link_code(Emitter *emitter, const char *code, KernelScript *user)
{
    bool needs_start = false;
    const Kernel *kernel = emitter->kernel;
    Skimmer skimmer = {.target = emitter->target, .at = code};
    for (Lexeme token; (token = skim_next(&skimmer)).kind != LEXEME_END;) {
        const char *text = token.text.bytes;
        if (token.kind != LEXEME_NAME || token.text.length > LONGEST_NAME ||
            !text_starts_with(text + (*text == '_'), "py_"))
            continue;
        char name[LONGEST_NAME + 1] = {0};
        memcpy(name, text, token.text.length);
        if (text_equal(name, INIT_NAME))
            emitter->has_start_up = true;
        KernelScript *script =
            map_get(token.follows_dot ? &kernel->starts : &kernel->scripts, name);
        if (script && user)
            VEC_PUSH(emitter->arena, user->needs, script);
        if (script)
            link_script(emitter, script);
        needs_start |= script && script->needs_start;
    }
    return needs_start;
}

bool kernel_link(Emitter *emitter, const char *code)
{
    return link_code(emitter, code, NULL);
}

bool kernel_link_template(Emitter *emitter, const Template *template)
{
    void **slot = pair_map_slot(emitter->arena, &emitter->kernel->templates, template, NULL);
    if (!*slot) {
        bool needs_start = kernel_link(emitter, template->shape);
        *slot = arena_copy(emitter->arena, &needs_start, sizeof needs_start);
    }
    return *(bool *)*slot;
}

KernelScriptVec kernel_linked(const Emitter *emitter)
{
    KernelScriptVec linked = {0};
    VEC_EACH (i, emitter->kernel->scripts.entries) {
        KernelScript *script = emitter->kernel->scripts.entries.items[i].value;
        if (script->is_linked)
            VEC_PUSH(emitter->arena, linked, script);
    }
    return linked;
}

// Collects the starts whose globals `script`, or a script that it calls, mentions.
static void find_starts(Emitter *emitter, const KernelScript *script, KernelScriptVec *found)
{
    VEC_EACH (i, script->needs) {
        KernelScript *needed = script->needs.items[i];
        if (needed->visit == emitter->kernel->visit)
            continue;
        needed->visit = emitter->kernel->visit;
        if (is_start(needed))
            VEC_PUSH(emitter->arena, *found, needed);
        else
            find_starts(emitter, needed, found);
    }
}

static void order_start(Emitter *emitter, KernelScript *start, KernelScriptVec *ordered)
{
    if (start->is_ordered)
        return;
    start->is_ordered = true;
    KernelScriptVec earlier = {0};
    emitter->kernel->visit++;
    find_starts(emitter, start, &earlier);
    VEC_EACH (i, earlier)
        order_start(emitter, earlier.items[i], ordered);
    VEC_PUSH(emitter->arena, *ordered, start);
}

KernelScriptVec kernel_starts(Emitter *emitter)
{
    KernelScriptVec linked = kernel_linked(emitter);
    KernelScriptVec ordered = {0};
    VEC_EACH (i, linked)
        linked.items[i]->is_ordered = false;
    VEC_EACH (i, linked) {
        if (is_start(linked.items[i]))
            order_start(emitter, linked.items[i], &ordered);
    }
    return ordered;
}

// Maps each local of the code that has to be renamed to its new name.
static Map find_shadowing(Emitter *emitter, const char *code)
{
    Map renamed = {0};
    Skimmer skimmer = {.target = emitter->target, .at = code};
    int depth = 0;
    int list_depth = -1; // of the list of declarations that is open
    Lexeme before = {0};
    for (Lexeme token; (token = skim_next(&skimmer)).kind != LEXEME_END; before = token) {
        depth += skim_is_among(token, "([{") - skim_is_among(token, ")]}");
        if (skim_is(token, "var") || skim_is(token, "function") || skim_is(token, "catch"))
            list_depth = depth + !skim_is(token, "var");
        else if (skim_is(token, ";") || (skim_is(token, ")") && depth < list_depth))
            list_depth = -1;
        if (token.kind != LEXEME_NAME || depth != list_depth ||
            !(skim_is(before, "var") || skim_is_among(before, "(,")))
            continue;
        const Name *name = vocabulary_name(
            &emitter->vocabulary, text_copy(emitter->scratch, token.text.bytes, token.text.length));
        const Name *unique = name;
        for (int i = 1; unique->owner || (i > 1 && strstr(code, unique->text.bytes)); i++)
            unique = vocabulary_variant(&emitter->vocabulary, name, i);
        if (unique != name)
            map_put(emitter->arena, &renamed, name->text.bytes, (void *)unique->text.bytes);
    }
    return renamed;
}

const char *kernel_code(Emitter *emitter, const KernelScript *script)
{
    Map renamed = find_shadowing(emitter, script->code);
    if (!renamed.entries.count)
        return script->code;
    Buffer out = {.arena = emitter->arena};
    Skimmer skimmer = {.target = emitter->target, .at = script->code};
    const char *copied = script->code;
    Lexeme before = {0};
    for (Lexeme token; (token = skim_next(&skimmer)).kind != LEXEME_END; before = token) {
        bool is_key = skim_is_among(before, "{,") && skim_is(skim_peek(&skimmer), ":");
        if (token.kind != LEXEME_NAME || token.follows_dot || is_key)
            continue;
        const char *name =
            map_get(&renamed, text_copy(emitter->arena, token.text.bytes, token.text.length));
        if (name) {
            buffer_add_bytes(&out, copied, (size_t)(token.text.bytes - copied));
            buffer_add(&out, name);
            copied = skimmer.at;
        }
    }
    buffer_add(&out, copied);
    return buffer_str(&out).bytes;
}
