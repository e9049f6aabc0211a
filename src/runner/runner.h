// A strict, headless GameMaker: it reads GML text in either dialect and plays it. It knows nothing
// of Python. Add code, objects or a project, call runner_run() once, read the outcome.
//
// The runner copies what it is given. A mistake found while adding is kept, and runner_run()
// reports it, so the runner_add_* functions need no checking.
#ifndef PYGML_RUNNER_H
#define PYGML_RUNNER_H

#include "base/bundle.h"

#include <stdio.h>

typedef struct Runner Runner;

// Where a game's sockets reach, and the faults that what they receive is to suffer.
typedef struct {
    const char *address; // to listen on; NULL is 127.0.0.1. A loopback one keeps the game there
    int loss;            // per cent of datagrams that are dropped
    int reorder;         // per cent that come a few frames late
    int split;           // per cent of TCP reads that are cut in two, and of their rests again
    uint64_t seed;
} RunnerNetwork;

// Zeroed, these are GameMaker's own VM running classic GML for no frames.
typedef struct {
    Target target;
    // The other order also takes the other reading of classic's copy on write (docs/runner.md).
    bool left_to_right;    // order of call arguments and literal items; the VM's is the reverse
    bool no_short_circuit; // classic's project option: `&&` and `||` evaluate both sides
    bool html5;            // the HTML5 runtime's differences; implies `left_to_right`
    int frames;            // to play after start-up, unless the game ends sooner
    // The only place that GML can read and write; NULL keeps files in memory.
    const char *save_folder;
    // Scripted input, or NULL. One action a line or between semicolons, frames counted from 1:
    // "10 press vk_left; 20 release vk_left; 25 tap A; 30 mouse 100 50; 31 tap mb_left".
    const char *input;
    FILE *output;       // show_debug_message; NULL is stdout
    FILE *errors;       // show_error, and mistakes in the GML; NULL is stderr
    FILE *recording;    // gets a line for each drawing and sound call, or NULL
    uint64_t ops_limit; // a run that executes more operations fails; 0 is no limit
    RunnerNetwork network;
} RunnerOptions;

typedef enum {
    RUNNER_FINISHED, // all the code ran and all the frames were played
    RUNNER_ENDED,    // the game called game_end
    RUNNER_RAISED,   // the game called show_error, or threw something that nothing caught
    RUNNER_FAILED,   // invalid GML, a GML run-time error, or a project that does not load
} RunnerStatus;

typedef struct {
    RunnerStatus status; // the reason for the last two is already written to `errors`
    int exit_code;       // for the process: 0, game_end's argument, 3 and 4, in that order
    uint64_t ops;        // weighted GML operations, the same on every run
    int peak_structures; // ds_* structures alive at once
    int live_structures; // and at the end
    int frames_played;
} RunnerOutcome;

// The caller owns the result. The options' strings and files must outlive it.
Runner *runner_create(const RunnerOptions *options);

// Accepts NULL.
void runner_destroy(Runner *runner);

// Classic: `#define` sections, each a script; text before the first, or without any, is a script
// called `name`. Modern: one script asset called `name`.
void runner_add_script(Runner *runner, const char *name, Str text);

void runner_add_object(Runner *runner, const BundleObject *object);

// All its scripts and objects.
void runner_add_bundle(Runner *runner, const Bundle *bundle);

// `path` is a .yyp or a .project.gmx, which decides the target whatever the options say.
void runner_add_project(Runner *runner, const char *path);

// Compiles everything and starts the game: top-level code (modern) and gml_pragma("global") code,
// then the project's first room, or an empty one. There it calls the script or function `entry`
// with no arguments, as room creation code would, and then plays the frames. With a NULL `entry`,
// classic without a project calls its first script, and nothing is called otherwise.
RunnerOutcome runner_run(Runner *runner, const char *entry);

// Receives the operations that one line of GML cost in the whole run. `script` is the
// asset's name and `function` that of the classic script or modern function; `line` counts from 1
// as debug_get_callstack does. Lines come in no particular order, each once.
typedef void RunnerLineVisitor(void *context, const char *script, const char *function, int line,
                               uint64_t ops);

// Call before runner_run() to have operations counted by line, which is slower.
void runner_enable_profile(Runner *runner);

// Call after runner_run().
void runner_visit_profile(const Runner *runner, RunnerLineVisitor *visit, void *context);

#endif
