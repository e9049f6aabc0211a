#include "base/os.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/input.h"
#include "cli/listing.h"
#include "cli/output.h"
#include "cli/traceback.h"
#include "profile/profile.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

// What is to be played: a project, or else a bundle.
typedef struct {
    Arena *arena;
    const char *project_file;
    const Bundle *bundle;
    const char *entry;
    CompileOptions compile; // has paths if the bundle is of Python
    RunnerOptions runner;
} Game;

static bool read_file(Diagnostics *diagnostics, const char *path, Str *text)
{
    OsError error = os_read_file(diagnostics->arena, path, text);
    if (error)
        diagnostics_report(diagnostics, "E0050", (Span){0}, "cannot read `%s`: %s", path, error);
    return !error;
}

static const Bundle *read_gml(Diagnostics *diagnostics, const char *path, Target target)
{
    Arena *arena = diagnostics->arena;
    BundleScript script = {.name = path_stem(arena, path)};
    if (!read_file(diagnostics, path, &script.code))
        return NULL;
    Bundle *bundle = ARENA_NEW(arena, Bundle);
    bundle->target = target;
    VEC_PUSH(arena, bundle->scripts, script);
    listing_read_objects(arena, script.code, bundle);
    return bundle;
}

static bool explain_error(void *context, const RunnerError *error)
{
    const Game *game = context;
    const char *exception = traceback_exception(game->bundle, error);
    fputs(traceback_frames(game->arena, game->bundle, error, false).bytes, stderr);
    if (exception)
        fprintf(stderr, "%s\n", exception);
    return exception != NULL;
}

static ExitStatus load(Diagnostics *diagnostics, const Options *options, Game *game)
{
    const char *path = options->paths.items[0];
    ExitStatus status = input_find_project(diagnostics, options, &game->project_file);
    if (status != STATUS_SUCCESS)
        return status;
    if (game->project_file) {
        // Opening it refuses a missing file or an unknown format, by name.
        project_close(
            project_open(diagnostics->arena, diagnostics, game->project_file, PROJECT_READ));
    } else if (path_has_extension(path, ".gml") && !os_is_directory(path)) {
        game->bundle = read_gml(diagnostics, path, options->target);
    } else if (options->entry) {
        return console_usage_error("`--entry` applies to GML and projects, not to Python");
    } else {
        game->compile = (CompileOptions){
            .target = options->target,
            .mode = COMPILE_RUN,
            .paths = options->paths,
        };
        game->bundle = compiler_compile(diagnostics->arena, diagnostics, &game->compile);
        game->entry = "py_init";
        game->runner.explain_error = explain_error;
        game->runner.context = game;
    }
    if (options_have(options, OPTION_PROFILE) && !game->compile.paths.count)
        return console_usage_error("`--profile` applies to Python, not to GML or projects");
    return diagnostics->error_count ? STATUS_REFUSED : STATUS_SUCCESS;
}

static void open_files(Diagnostics *diagnostics, const Options *options, RunnerOptions *runner)
{
    Str input;
    if (options->input_file && read_file(diagnostics, options->input_file, &input))
        runner->input = input.bytes;
    if (runner->save_folder && !diagnostics->error_count) {
        OsError error = os_make_directories(diagnostics->arena, runner->save_folder);
        if (error)
            output_report_failure(diagnostics, runner->save_folder, error);
    }
    const char *path = options->record_file;
    if (text_equal(path, "-")) {
        runner->recording = stdout;
    } else if (path && !diagnostics->error_count &&
               output_spares_inputs(diagnostics, path, options->paths)) {
        OsError error = os_create_stream(diagnostics->arena, path, &runner->recording);
        if (error)
            output_report_failure(diagnostics, path, error);
    }
}

static ExitStatus close_recording(Arena *arena, const Options *options, FILE *recording)
{
    if (!recording || recording == stdout)
        return STATUS_SUCCESS;
    Diagnostics diagnostics = {.arena = arena};
    bool has_failed = ferror(recording);
    if (fclose(recording) != 0 || has_failed)
        output_report_failure(&diagnostics, options->record_file, strerror(errno));
    return console_report(&diagnostics, options);
}

static RunnerOutcome play(const Game *game, bool profiles)
{
    Runner *runner = runner_create(&game->runner);
    if (game->project_file)
        runner_add_project(runner, game->project_file);
    else
        runner_add_bundle(runner, game->bundle);
    if (profiles)
        profile_enable(game->arena, game->bundle, runner);
    RunnerOutcome outcome = runner_run(runner, game->entry);
    // The runner gives up when it cannot print, which is no fault of the GML.
    ExitStatus printing = console_flush();
    if (ferror(stdout) && outcome.status != RUNNER_RAISED)
        outcome.exit_code = (int)printing;
    if (profiles) {
        ProfiledRun profiled = {game->bundle, runner, game->compile, game->runner};
        // The second run, if there is one, is silent.
        profiled.play.explain_error = NULL;
        fputs(profile_report(game->arena, &profiled).bytes, stderr);
    }
    runner_destroy(runner);
    return outcome;
}

static ExitStatus run(Arena *arena, const Options *options)
{
    if (options->input_file && options->runner.input)
        return console_usage_error("give `--input` or `--input-file`, not both");
    Diagnostics diagnostics = {.arena = arena};
    Game game = {arena, .entry = options->entry, .runner = options->runner};
    game.runner.target = options->target;
    ExitStatus status = load(&diagnostics, options, &game);
    if (status == STATUS_USAGE)
        return status;
    if (status == STATUS_SUCCESS)
        open_files(&diagnostics, options, &game.runner);
    if (console_report(&diagnostics, options) != STATUS_SUCCESS)
        return STATUS_REFUSED;

    RunnerOutcome outcome = play(&game, options_have(options, OPTION_PROFILE));
    status = close_recording(arena, options, game.runner.recording);
    if (options_have(options, OPTION_STATS))
        fprintf(stderr,
                "{\"ops\": %" PRIu64 ", \"peak_structures\": %d, \"live_structures\": %d}\n",
                outcome.ops, outcome.peak_structures, outcome.live_structures);
    return outcome.exit_code ? (ExitStatus)outcome.exit_code : status;
}

const Command command_run = {
    .name = "run",
    .operands = "PATH",
    .summary = "Run Python, GML or a project, without GameMaker",
    .description =
        "Compiles a .py file, or a folder with a main.py, and runs the GML on pygml's own\n"
        "interpreter, in an empty room. It also runs a .gml file (on classic, its first\n"
        "script), or a project as it was last built.\n"
        "\n"
        "What the program prints goes to standard output, and all else to standard error.\n",
    .examples = "pygml run game.py\n"
                "pygml run game.py --target modern --stats\n"
                "pygml run MyGame/MyGame.yyp --frames 600 --input \"10 press vk_left; 40 tap A\"\n",
    .options =
        OPTION_BIT(OPTION_FRAMES) | OPTION_BIT(OPTION_STATS) | OPTION_BIT(OPTION_PROFILE) |
        OPTION_BIT(OPTION_INPUT) | OPTION_BIT(OPTION_INPUT_FILE) | OPTION_BIT(OPTION_RECORD) |
        OPTION_BIT(OPTION_SAVE_FOLDER) | OPTION_BIT(OPTION_ENTRY) | OPTION_BIT(OPTION_MAX_OPS) |
        OPTION_BIT(OPTION_ARGUMENT_ORDER) | OPTION_BIT(OPTION_NO_SHORT_CIRCUIT) |
        OPTION_BIT(OPTION_HTML5) | OPTION_BIT(OPTION_LISTEN) | OPTION_BIT(OPTION_NET_LOSS) |
        OPTION_BIT(OPTION_NET_REORDER) | OPTION_BIT(OPTION_NET_SPLIT) | OPTION_BIT(OPTION_NET_SEED),
    .run = run,
};
