// Every identifier that the emitter meets, once, with all that is known of it. names.h decides who
// gets which.
#ifndef PYGML_EMITTER_VOCABULARY_H
#define PYGML_EMITTER_VOCABULARY_H

#include "base/map.h"
#include "base/target.h"
#include "base/text.h"

typedef struct Name Name;

// The hold of one function's locals on a name.
typedef struct {
    int function; // counted from 1 as they are named. An earlier one's claim is void
    int until;    // the last statement that needs the name
    bool is_parameter;
} LocalClaim;

struct Name {
    Str text;          // ends in a NUL
    const char *owner; // finishes the sentence "it is taken by"; or NULL
    const Name *asset; // whose file has this name in lower case, or NULL
    Name *field;       // vocabulary_field()'s
    bool is_legal;
    bool is_wished;    // by a private function, as those are named last
    bool is_global;    // it follows `global.`
    bool is_local;     // of any function
    bool is_mentioned; // by any template
    bool is_looked_up; // among the built-ins
    bool is_builtin;
    int last_number; // that a variant of it was given
    LocalClaim claim;
};

enum { RECENT_NAMES = 509 };

typedef struct {
    Arena *arena;
    Target target;
    Map names;
    Name *recent[RECENT_NAMES]; // by the address that was asked for. The locals' are few among all
} Vocabulary;

// Copies the text if it is new.
Name *vocabulary_name(Vocabulary *vocabulary, const char *text);

// An identifier like the text: ASCII, and 64 characters at most.
Name *vocabulary_legal(Vocabulary *vocabulary, const char *text);

// The names to try when one is not free: `name_`, `name_2`, `name_3`...
Name *vocabulary_variant(Vocabulary *vocabulary, const Name *name, int attempt);

Name *vocabulary_lower_case(Vocabulary *vocabulary, const Name *name);

// What a struct's field of that name is called.
const Name *vocabulary_field(Vocabulary *vocabulary, const char *text);

bool vocabulary_is_builtin(const Vocabulary *vocabulary, Name *name);

#endif
