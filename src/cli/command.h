// What a command of the pygml program is. Each lives in its own command_NAME.c, with its help; to
// add one, declare it here and list it in main.c and meson.build. The manual page and the shell
// completions are made from the help.
#ifndef PYGML_COMMAND_H
#define PYGML_COMMAND_H

#include "cli/options.h"

// `pygml run` may also end with the number that the game gave to game_end.
typedef enum {
    STATUS_SUCCESS,
    STATUS_REFUSED, // the input has a mistake, or a file cannot be read or written
    STATUS_USAGE,
    STATUS_RAISED,
    STATUS_FAILED, // the GML is invalid, or pygml itself failed
} ExitStatus;

typedef struct {
    const char *name;
    const char *operands;    // "" for none, "PATH" for one, "PATH..." for one or more
    const char *summary;     // a few words, without a full stop
    const char *description; // lines of up to 80 columns, each ending in "\n"
    const char *examples;    // the same
    OptionSet options;       // those it takes besides COMMON_OPTIONS
    // Prints its own diagnostics and keeps no state, so it may be called again with a new arena.
    ExitStatus (*run)(Arena *arena, const Options *options);
} Command;

extern const Command command_build;
extern const Command command_check;
extern const Command command_run;
extern const Command command_init;
extern const Command command_selftest;
extern const Command command_trace;
extern const Command command_watch;

#endif
