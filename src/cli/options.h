// The command line, parsed. One table in options.c describes every option, for the parser and for
// --help alike.
#ifndef PYGML_OPTIONS_H
#define PYGML_OPTIONS_H

#include "runner/runner.h"

typedef enum {
    OPTION_OUTPUT,
    OPTION_FORMAT,
    OPTION_FRAMES,
    OPTION_STATS,
    OPTION_PROFILE,
    OPTION_INPUT,
    OPTION_INPUT_FILE,
    OPTION_RECORD,
    OPTION_SAVE_FOLDER,
    OPTION_ENTRY,
    OPTION_MAX_OPS,
    OPTION_ARGUMENT_ORDER,
    OPTION_NO_SHORT_CIRCUIT,
    OPTION_HTML5,
    OPTION_LISTEN,
    OPTION_NET_LOSS,
    OPTION_NET_REORDER,
    OPTION_NET_SPLIT,
    OPTION_NET_SEED,
    OPTION_TARGET,
    OPTION_COLOR,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} Option;

typedef uint32_t OptionSet;

#define OPTION_BIT(option) ((OptionSet)1 << (option))
#define COMMON_OPTIONS                                                                \
    (OPTION_BIT(OPTION_TARGET) | OPTION_BIT(OPTION_COLOR) | OPTION_BIT(OPTION_HELP) | \
     OPTION_BIT(OPTION_VERSION))

typedef struct {
    const char *name; // with its dashes
    const char *short_name;
    const char *value; // a placeholder, or the choices as "a|b"; NULL if it takes none
    const char *help;
} OptionInfo;

const OptionInfo *option_info(Option option);

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

typedef struct {
    OptionSet given;
    NameVec paths; // every word that is no option, less the command's name
    Target target;
    ColorChoice color;
    const char *output;
    bool as_json;
    const char *input_file;
    const char *record_file;
    const char *entry;
    RunnerOptions runner; // those that need no file opened; its target is not set
} Options;

// Returns what is wrong with the arguments, or NULL.
const char *options_parse(Arena *arena, NameVec arguments, Options *options);

bool options_have(const Options *options, Option option);

// As --target spells it.
const char *target_name(Target target);

#endif
