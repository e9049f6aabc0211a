// Reads the JSON of `.yy` and `.yyp` files, trailing commas included. Every value remembers its
// bytes, so that an edit can splice them and leave the rest of the file alone.
#ifndef PYGML_JSON_H
#define PYGML_JSON_H

#include "base/diagnostics.h"

typedef enum {
    JSON_NULL,
    JSON_BOOLEAN,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT,
} JsonKind;

typedef struct Json Json;
struct Json {
    JsonKind kind;
    Span span;
    const char *key;    // for a member of an object, else NULL
    uint32_t key_start; // where the key begins; with no key, where the value does
    bool boolean;
    double number;
    const char *string;
    VEC(Json *) children; // elements or members, in the file's order
};

// NULL if it reported an error. The source may hold any bytes.
Json *json_parse(Arena *arena, Diagnostics *diagnostics, const Source *source);

// These accept NULL and values of any kind, so that lookups chain.
const Json *json_member(const Json *object, const char *key);
int json_count(const Json *container);
const Json *json_item(const Json *container, int index);
const char *json_string(const Json *object, const char *key); // NULL unless it is a string
double json_number(const Json *object, const char *key, double otherwise);
bool json_boolean(const Json *object, const char *key, bool otherwise);

// The name in a member of the form `{"name":"N","path":"...",}`, or NULL.
const char *json_reference(const Json *object, const char *key);

// With its quotes.
const char *json_quote(Arena *arena, const char *text);

#endif
