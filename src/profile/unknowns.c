// Finds the types that inference could not. The program is compiled again with a probe on each such
// value, which prints `PROBE_MARK type<tab>path:line<tab>source text` for each type that it sees.
#include "base/os.h"
#include "profile/tally.h"

#include <string.h>

// As in the runtime's `observe_type`.
#define PROBE_MARK "pygml saw "

// A probe costs far more than the read that it follows.
enum { PROBED_OPS_FACTOR = 50 };

static bool mentions(const Bundle *bundle, const char *text)
{
    VEC_EACH (i, bundle->scripts) {
        if (strstr(bundle->scripts.items[i].code.bytes, text))
            return true;
    }
    return false;
}

static bool run_probed(Arena *arena, const Bundle *bundle, RunnerOptions options, Str *printed)
{
    FILE *output = tmpfile();
    if (!output)
        return false;
    options.output = options.errors = output;
    options.recording = NULL;
    options.save_folder = NULL;
    options.explain_error = NULL;
    if (options.ops_limit < UINT64_MAX / PROBED_OPS_FACTOR)
        options.ops_limit *= PROBED_OPS_FACTOR;
    Runner *runner = runner_create(&options);
    runner_add_bundle(runner, bundle);
    runner_run(runner, "py_init");
    runner_destroy(runner);
    bool is_read = fseek(output, 0, SEEK_SET) == 0 && !os_read_stream(arena, output, printed);
    fclose(output);
    return is_read;
}

static const char *take_field(Arena *arena, const char **at)
{
    size_t length = strcspn(*at, "\t\r\n");
    const char *field = text_copy(arena, *at, length);
    *at += length + ((*at)[length] == '\t');
    return field;
}

static void note_sighting(Tally *tally, const char *at)
{
    Arena *arena = tally->arena;
    const char *type = take_field(arena, &at);
    Cost *line = map_get(&tally->lines, take_field(arena, &at));
    const char *text = take_field(arena, &at);
    if (!line)
        return;
    NameVec *types = map_get(&line->unknowns, text);
    if (!types) {
        types = ARENA_NEW(arena, NameVec);
        map_put(arena, &line->unknowns, text, types);
    }
    VEC_PUSH(arena, *types, type);
}

bool tally_unknowns(Tally *tally, const ProfiledRun *run)
{
    Diagnostics diagnostics = {.arena = tally->arena};
    CompileOptions options = run->compile;
    options.probes_types = true;
    const Bundle *bundle = compiler_compile(tally->arena, &diagnostics, &options);
    if (bundle)
        tally->dynamic_classes = bundle->dynamic_classes;
    if (bundle && !mentions(bundle, PROBE_MARK))
        return true;
    // Its peers would see the second run.
    Str printed;
    if (!bundle || mentions(bundle, "network_create_") ||
        !run_probed(tally->arena, bundle, run->play, &printed))
        return false;
    for (const char *at = printed.bytes; (at = strstr(at, PROBE_MARK));) {
        at += strlen(PROBE_MARK);
        note_sighting(tally, at);
    }
    return true;
}

// The one annotation that admits all the types and that the compiler acts on, or NULL.
static const char *annotation_for(const NameVec *types)
{
    static const char *const believed[] = {"int", "float", "str", "bool"};
    int numbers = 0;
    VEC_EACH (i, *types)
        numbers += text_equal(types->items[i], "int") || text_equal(types->items[i], "float");
    if (types->count > 1)
        return numbers == types->count ? "float" : NULL;
    for (int i = 0; i < COUNT_OF(believed); i++) {
        if (text_equal(types->items[0], believed[i]))
            return believed[i];
    }
    return NULL;
}

const char *unknown_remedy(Arena *arena, const char *text, const NameVec *types)
{
    Buffer out = {.arena = arena};
    buffer_format(&out, "`%s` was ", text);
    VEC_EACH (i, *types) {
        const char *joint = i + 1 == types->count ? " or " : ", ";
        buffer_format(&out, "%s%s", i ? joint : "", types->items[i]);
    }
    const char *annotation = annotation_for(types);
    if (annotation && !strpbrk(text, ".[("))
        buffer_format(&out, ": where it gets its value, write `%s: %s = ...`", text, annotation);
    else if (annotation)
        buffer_format(&out, ": write `value: %s = %s` and use that", annotation, text);
    else if (types->count > 1)
        buffer_add(&out, ": no annotation covers that, so keep the types apart");
    else
        buffer_add(&out, ": annotate the numbers and strings that you take from it");
    return buffer_str(&out).bytes;
}
