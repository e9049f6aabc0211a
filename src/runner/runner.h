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

typedef struct {
    const char *title; // as GameMaker shows it: "gml_Script_move"
    int line;          // or 0 if it is not known
} RunnerCall;

typedef struct {
    const char *message;
    VEC(RunnerCall) stack; // the innermost first
} RunnerError;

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
    // If not NULL, it is told first of a GML error that stops the run. It returns true if it has
    // reported the error as the game's own, and the status is then RUNNER_RAISED.
    bool (*explain_error)(void *context, const RunnerError *error);
    void *context;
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

// What one line of GML cost in the whole run, by itself or in one helper.
typedef struct {
    const char *script;   // the asset's name
    const char *function; // that of the classic script or modern function
    int line;             // from 1, as debug_get_callstack counts
    const char *object;   // if the line is in an event; else NULL
    BundleEvent event;    // without its code
    const char *helper;   // the function that the line called; NULL for its own work
    uint64_t ops;
} RunnerCost;

typedef void RunnerCostVisitor(void *context, const RunnerCost *cost);

// Call before runner_run() to have operations counted by line, which is slower. Events, and the
// functions that `own` names, have lines of their own. Any other function is a helper, whose work
// goes to the nearest such line on the call stack, if there is one.
void runner_enable_profile(Runner *runner, NameVec own);

// Call after runner_run(). Costs come in no particular order, each once.
void runner_visit_profile(const Runner *runner, RunnerCostVisitor *visit, void *context);

#endif
