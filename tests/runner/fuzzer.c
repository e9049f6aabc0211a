// The entry point for libFuzzer; fuzz.py prepares and starts it. An input's first byte chooses how
// the rest is read.
//
// With FUZZ_FILES, a file that lists pairs of lines (a project, and one of its files), the byte
// picks a pair, and the rest stands in for that file. Otherwise the rest is GML.
#include "base/os.h"
#include "project/project.h"
#include "runner/runner.h"

#include <stdlib.h>
#include <string.h>

enum { MODERN = 1, LEFT_TO_RIGHT = 2, HTML5 = 4, PROFILED = 8 };

// Made-up GML must reach no real socket.
bool __wrap_os_socket_open(OsProtocol protocol, const OsAddress *local, OsSocket *opened)
{
    (void)protocol, (void)local, (void)opened;
    return false;
}

static RunnerOptions quiet_options(void)
{
    static FILE *sink;
    sink = sink ? sink : fopen("/dev/null", "w");
    return (RunnerOptions){
        .frames = 2, .output = sink, .errors = sink, .recording = sink, .ops_limit = 20000};
}

static void try_gml(int choice, Str code)
{
    RunnerOptions options = quiet_options();
    options.target = choice & MODERN ? TARGET_MODERN : TARGET_CLASSIC;
    options.left_to_right = choice & LEFT_TO_RIGHT;
    options.html5 = choice & HTML5;
    Runner *runner = runner_create(&options);
    if (choice & PROFILED) {
        runner_enable_profile(runner, (NameVec){0});
    }
    runner_add_script(runner, "main", code);
    runner_run(runner, NULL);
    runner_destroy(runner);
}

// Unlike os_write_file, this does not wait for the disk.
static void overwrite(const char *path, Str text)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(text.bytes, 1, text.length, file) != text.length || fclose(file) != 0) {
        abort();
    }
}

// All that a build does short of writing, and then a run.
static void read_project(Arena *arena, const char *path)
{
    Diagnostics diagnostics = {.arena = arena};
    Project *project = project_open(arena, &diagnostics, path, PROJECT_READ);
    if (project && project_host(project)) {
        Bundle bundle = {.target = project_target(project)};
        BundleScript script = {.name = "added", .code = str_from("")};
        BundleObject object = {.name = "Added"};
        VEC_PUSH(arena, bundle.scripts, script);
        VEC_PUSH(arena, bundle.objects, object);
        project_check(project, &bundle);
    }
    project_close(project);

    RunnerOptions options = quiet_options();
    Runner *runner = runner_create(&options);
    runner_add_project(runner, path);
    runner_run(runner, NULL);
    runner_destroy(runner);
}

static void try_project_file(const char *list, int choice, Str text)
{
    Arena *arena = arena_create();
    Str original = {0};
    NameVec lines = {0};
    os_read_file(arena, list, &original);
    for (const char *at = original.bytes; *at; at += strcspn(at, "\n") + 1) {
        VEC_PUSH(arena, lines, text_copy(arena, at, strcspn(at, "\n")));
    }
    const char **pair = lines.items + choice % (lines.count / 2) * 2;
    os_read_file(arena, pair[1], &original);
    overwrite(pair[1], text);
    read_project(arena, pair[0]);
    overwrite(pair[1], original);
    arena_destroy(arena);
}

// pygml runs on a large stack. A new one for each input would be slow, so fuzz.py raises the limit.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) {
        return 0;
    }
    Str rest = {(const char *)data + 1, size - 1};
    const char *list = getenv("FUZZ_FILES");
    if (list) {
        try_project_file(list, data[0], rest);
    } else {
        try_gml(data[0], rest);
    }
    return 0;
}
