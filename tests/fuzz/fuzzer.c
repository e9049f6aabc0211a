// The entry points for libFuzzer. fuzz.py prepares and starts it, and names a target in
// FUZZ_TARGET. pygml runs on a large stack. A new one for each input would be slow, so fuzz.py
// raises the limit.
#include "base/os.h"
#include "frontend/frontend.h"
#include "project/project.h"
#include "runner/runner.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

// An input's first byte is a choice, and the rest is the text.
typedef void FuzzTarget(int choice, Str text);

static void try_python(int choice, Str text)
{
    (void)choice;
    Arena *arena = arena_create();
    Diagnostics diagnostics = {.arena = arena};
    Str copy = {text_copy(arena, text.bytes, text.length), text.length};
    const SyntaxTree *tree = frontend_parse(arena, &diagnostics, "input.py", copy);
    if (!tree != (diagnostics.error_count > 0)) {
        abort();
    }
    arena_destroy(arena);
}

// GML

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
        .frames = 2, .output = sink, .errors = sink, .recording = sink, .ops_limit = 5000};
}

static void run_gml(int choice, Str code, const char *entry)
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
    runner_run(runner, entry);
    runner_destroy(runner);
}

// The runner looks for its entry after compiling and before running.
static void try_gml_parser(int choice, Str code)
{
    run_gml(choice, code, "no such entry");
}

static void try_runner(int choice, Str code)
{
    run_gml(choice, code, NULL);
}

// Projects. FUZZ_FILES names a file of pairs of lines: a project, and one of its files. The choice
// picks a pair, and the text is read in place of that file.

static NameVec project_files;
static const char *replaced_path;
static Str replacement;

OsError __real_os_read_file(Arena *arena, const char *path, Str *text);

OsError __wrap_os_read_file(Arena *arena, const char *path, Str *text)
{
    if (!replaced_path || !text_equal(path, replaced_path)) {
        return __real_os_read_file(arena, path, text);
    }
    *text = (Str){text_copy(arena, replacement.bytes, replacement.length), replacement.length};
    return NULL;
}

static void list_project_files(const char *listing)
{
    static Arena *arena;
    arena = arena_create();
    Str text = {0};
    if (os_read_file(arena, listing, &text)) {
        abort();
    }
    for (const char *at = text.bytes; *at; at += strcspn(at, "\n") + 1) {
        VEC_PUSH(arena, project_files, text_copy(arena, at, strcspn(at, "\n")));
    }
}

// All that a build does short of writing.
static void check_project(const char *path)
{
    Arena *arena = arena_create();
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
    arena_destroy(arena);
}

static void try_projects(int choice, Str text)
{
    const char **pair = project_files.items + choice % (project_files.count / 2) * 2;
    replaced_path = pair[1];
    replacement = text;
    check_project(pair[0]);
    RunnerOptions options = quiet_options();
    Runner *runner = runner_create(&options);
    runner_add_project(runner, pair[0]);
    runner_run(runner, NULL);
    runner_destroy(runner);
}

// libFuzzer

static FuzzTarget *target;

// Its own limit is on the clock, of which a busy machine leaves little. This signal ends it in
// order.
static void stop_fuzzing(int number)
{
    signal(number, SIG_IGN);
    raise(SIGUSR1);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    static const struct {
        const char *name;
        FuzzTarget *run;
    } targets[] = {
        {"python", try_python},
        {"gml-parser", try_gml_parser},
        {"runner", try_runner},
        {"projects", try_projects},
    };
    (void)count, (void)arguments;
    const char *name = getenv("FUZZ_TARGET");
    for (int i = 0; name && i < COUNT_OF(targets); i++) {
        target = text_equal(name, targets[i].name) ? targets[i].run : target;
    }
    const char *listing = getenv("FUZZ_FILES");
    if (!target || (target == try_projects && !listing)) {
        fputs("fuzzer: start this with fuzz.py\n", stderr);
        exit(EXIT_FAILURE);
    }
    if (listing) {
        list_project_files(listing);
    }
    signal(SIGXCPU, stop_fuzzing);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0) {
        target(data[0], (Str){(const char *)data + 1, size - 1});
    }
    return 0;
}
