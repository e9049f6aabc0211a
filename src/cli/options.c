#include "cli/options.h"

#include "base/os.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

// Choices are listed in the order of the values that they stand for.
static const OptionInfo option_table[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"--output", "-o", "OUT", "Write one file (X.gml), or a folder of files"},
    [OPTION_FORMAT] = {"--format", NULL, "text|json", "With json, print on standard output"},
    [OPTION_FRAMES] = {"--frames", NULL, "N", "Play N frames after start-up (default 0)"},
    [OPTION_STATS] = {"--stats", NULL, NULL, "End standard error with counts, as JSON"},
    [OPTION_PROFILE] = {"--profile", NULL, NULL, "Report operations by Python function and line"},
    [OPTION_INPUT] = {"--input", NULL, "ACTIONS", "Scripted keys and mouse, by frame"},
    [OPTION_INPUT_FILE] = {"--input-file", NULL, "FILE", "The same, from a file"},
    [OPTION_RECORD] = {"--record", NULL, "FILE", "List drawing and sound calls; - prints them"},
    [OPTION_SAVE_FOLDER] = {"--save-folder", NULL, "DIR",
                            "Keep the game's files here, not in memory"},
    [OPTION_ENTRY] = {"--entry", NULL, "NAME", "Start GML by calling this script or function"},
    [OPTION_MAX_OPS] = {"--max-ops", NULL, "N", "Fail after N operations"},
    [OPTION_ARGUMENT_ORDER] = {"--argument-order", NULL, "right-to-left|left-to-right",
                               "As on GameMaker's VM (default), or as on YYC"},
    [OPTION_NO_SHORT_CIRCUIT] = {"--no-short-circuit", NULL, NULL,
                                 "Evaluate both sides of && and ||, as 1.4 can"},
    [OPTION_HTML5] = {"--html5", NULL, NULL, "Behave as GameMaker's HTML5 runtime does"},
    [OPTION_LISTEN] = {"--listen", NULL, "IP", "Open sockets on this address (default 127.0.0.1)"},
    [OPTION_NET_LOSS] = {"--net-loss", NULL, "PERCENT", "Drop this share of incoming datagrams"},
    [OPTION_NET_REORDER] = {"--net-reorder", NULL, "PERCENT", "Hold this share back a few frames"},
    [OPTION_NET_SPLIT] = {"--net-split", NULL, "PERCENT", "Cut this share of TCP reads in pieces"},
    [OPTION_NET_SEED] = {"--net-seed", NULL, "N", "Choose those faults from this seed"},
    [OPTION_TARGET] = {"--target", NULL, "classic|modern",
                       "Studio 1.4 (default), or 2022 LTS and later"},
    [OPTION_COLOR] = {"--color", NULL, "auto|always|never", "When to colour diagnostics"},
    [OPTION_HELP] = {"--help", "-h", NULL, "Show this help"},
    [OPTION_VERSION] = {"--version", "-V", NULL, "Show the version"},
};

const OptionInfo *option_info(Option option)
{
    return &option_table[option];
}

bool options_have(const Options *options, Option option)
{
    return (options->given & OPTION_BIT(option)) != 0;
}

const char *target_name(Target target)
{
    return target == TARGET_CLASSIC ? "classic" : "modern";
}

// The position of `value` among "a|b|c", or -1.
static int find_choice(const char *choices, const char *value)
{
    for (int index = 0; *choices; index++) {
        size_t length = strcspn(choices, "|");
        if (str_equal((Str){choices, length}, str_from(value)))
            return index;
        choices += length + (choices[length] == '|');
    }
    return -1;
}

static bool parse_count(const char *text, uint64_t most, uint64_t *count)
{
    errno = 0;
    *count = strtoull(text, NULL, 10);
    return !text[strspn(text, "0123456789")] && errno == 0 && *count <= most;
}

static void store(Options *options, Option option, const char *text, uint64_t number)
{
    options->given |= OPTION_BIT(option);
    switch (option) {
    case OPTION_OUTPUT:
        options->output = text;
        break;
    case OPTION_FORMAT:
        options->as_json = number == 1;
        break;
    case OPTION_FRAMES:
        options->runner.frames = (int)number;
        break;
    case OPTION_INPUT:
        options->runner.input = text;
        break;
    case OPTION_INPUT_FILE:
        options->input_file = text;
        break;
    case OPTION_RECORD:
        options->record_file = text;
        break;
    case OPTION_SAVE_FOLDER:
        options->runner.save_folder = text;
        break;
    case OPTION_ENTRY:
        options->entry = text;
        break;
    case OPTION_MAX_OPS:
        options->runner.ops_limit = number;
        break;
    case OPTION_ARGUMENT_ORDER:
        options->runner.left_to_right = number == 1;
        break;
    case OPTION_NO_SHORT_CIRCUIT:
        options->runner.no_short_circuit = true;
        break;
    case OPTION_HTML5:
        options->runner.html5 = true;
        break;
    case OPTION_LISTEN:
        options->runner.network.address = text;
        break;
    case OPTION_NET_LOSS:
        options->runner.network.loss = (int)number;
        break;
    case OPTION_NET_REORDER:
        options->runner.network.reorder = (int)number;
        break;
    case OPTION_NET_SPLIT:
        options->runner.network.split = (int)number;
        break;
    case OPTION_NET_SEED:
        options->runner.network.seed = number;
        break;
    case OPTION_TARGET:
        options->target = (Target)number;
        break;
    case OPTION_COLOR:
        options->color = (ColorChoice)number;
        break;
    default: // `given` says all there is to say
        break;
    }
}

static const char *accept(Arena *arena, Options *options, Option option, const char *value)
{
    const OptionInfo *info = option_info(option);
    uint64_t number = 0;
    if (!info->value) {
        if (value)
            return text_format(arena, "`%s` takes no value", info->name);
    } else if (!value || !*value) {
        return text_format(arena, "`%s` needs a value: %s", info->name, info->value);
    } else if (strchr(info->value, '|')) {
        int choice = find_choice(info->value, value);
        if (choice < 0)
            return text_format(arena, "`%s` takes %s, not `%s`", info->name, info->value, value);
        number = (uint64_t)choice;
    } else if (text_equal(info->value, "IP")) {
        if (!os_parse_host(value, &(OsAddress){0}))
            return text_format(arena, "`%s` takes an IPv4 address, not `%s`", info->name, value);
    } else if (text_equal(info->value, "N") || text_equal(info->value, "PERCENT")) {
        uint64_t most = option == OPTION_FRAMES ? INT_MAX : UINT64_MAX;
        most = text_equal(info->value, "PERCENT") ? 100 : most;
        if (!parse_count(value, most, &number))
            return text_format(arena, "`%s` takes a whole number from 0 to %" PRIu64 ", not `%s`",
                               info->name, most, value);
    }
    store(options, option, value, number);
    return NULL;
}

// OPTION_COUNT if there is none.
static Option find_option(const char *name)
{
    int option = 0;
    while (option < OPTION_COUNT && !text_equal(name, option_table[option].name) &&
           !text_equal(name, option_table[option].short_name))
        option++;
    return (Option)option;
}

static const char *unknown_option(Arena *arena, const char *name)
{
    Suggestion suggestion = {.wanted = name};
    for (int option = 0; option < OPTION_COUNT; option++)
        suggestion_offer(&suggestion, option_table[option].name);
    if (suggestion.best)
        return text_format(arena, "unknown option `%s`; did you mean `%s`?", name, suggestion.best);
    return text_format(arena, "unknown option `%s`", name);
}

// Reads "--name", "--name=value", "--name value" or "-o value", and moves `*next` past it.
static const char *parse_option(Arena *arena, NameVec arguments, int *next, Options *options)
{
    const char *argument = arguments.items[(*next)++];
    size_t length = strcspn(argument, "=");
    const char *name = text_copy(arena, argument, length);
    const char *value = argument[length] ? argument + length + 1 : NULL;
    Option option = find_option(name);
    if (option == OPTION_COUNT)
        return unknown_option(arena, name);
    if (!value && option_table[option].value && *next < arguments.count &&
        !text_starts_with(arguments.items[*next], "--"))
        value = arguments.items[(*next)++];
    return accept(arena, options, option, value);
}

const char *options_parse(Arena *arena, NameVec arguments, Options *options)
{
    bool only_paths = false;
    for (int next = 0; next < arguments.count;) {
        const char *argument = arguments.items[next];
        if (only_paths || argument[0] != '-') {
            VEC_PUSH(arena, options->paths, argument);
            next++;
        } else if (text_equal(argument, "--")) {
            only_paths = true;
            next++;
        } else {
            const char *mistake = parse_option(arena, arguments, &next, options);
            if (mistake)
                return mistake;
        }
    }
    return NULL;
}
