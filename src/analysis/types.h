// What inference knows of a value, and the places where values are kept.
//
// A type is a set of kinds, of which at most one refers to more: a class with the places of its
// items, or a function. Where two such meet and have nothing in common, the type is ANY. Every
// holder of one list must agree on how its items are stored, so joining two list types merges
// their places.
#ifndef PYGML_TYPES_H
#define PYGML_TYPES_H

#include "analysis/program.h"

enum {
    KIND_NONE = 1 << 0,
    KIND_BOOL = 1 << 1,
    KIND_INT = 1 << 2,
    KIND_FLOAT = 1 << 3,
    KIND_STR = 1 << 4,
    KIND_OBJECT = 1 << 5,   // an instance of `cls`
    KIND_FUNCTION = 1 << 6, // `function`
    KIND_CLASS = 1 << 7,    // `cls` itself; with no `cls`, the class of some tagged value
    KIND_ANY = 1 << 8,

    // These qualify the kinds above.
    KIND_TAGGED = 1 << 9,       // ints and floats that can still be told apart
    KIND_SIGNED_ZERO = 1 << 10, // an int that may be -0, which shows if it becomes a float
    KIND_INEXACT = 1 << 11,     // or any subclass of `cls`
    KIND_VARIADIC = 1 << 12,    // a tuple of unknown length, with one place for all its items
    KIND_CALLBACK = 1 << 13,    // one of several functions: `items` are the places of callbacks.h
    KIND_BOUND = 1 << 14,       // a callback that may be a bound method

    KINDS_NUMBER = KIND_INT | KIND_FLOAT,
    KINDS_SCALAR = KIND_NONE | KIND_BOOL | KINDS_NUMBER | KIND_STR,
    KINDS_REFERENCE = KIND_OBJECT | KIND_FUNCTION | KIND_CLASS,
    KINDS_ALL = KINDS_SCALAR | KINDS_REFERENCE | KIND_ANY,
};

// With no kinds, no value has been seen: the code is not reached.
typedef struct {
    unsigned kinds;
    int count;
    Place **items;
    Class *cls;
    Function *function;
} Type;

#define TYPE_OF(set) ((Type){.kinds = (set)})
#define TYPE_NEVER TYPE_OF(0)
#define TYPE_ANY TYPE_OF(KIND_ANY)
#define TYPE_NONE TYPE_OF(KIND_NONE)
#define TYPE_BOOL TYPE_OF(KIND_BOOL)
#define TYPE_INT TYPE_OF(KIND_INT)
#define TYPE_FLOAT TYPE_OF(KIND_FLOAT)
#define TYPE_NUMBER TYPE_OF(KINDS_NUMBER)
#define TYPE_STR TYPE_OF(KIND_STR)

// How a value of a type is held in GML. A raw class is its id.
typedef enum { FORM_TAGGED, FORM_NUMBER, FORM_BOOL, FORM_CLASS } Form;

// How much code that knows no types may do with a value. Each includes those before.
typedef enum {
    REACH_PRIVATE,
    REACH_COMPARED, // the runtime may compare, hash and move it
    REACH_SHOWN,    // and ask for its exact class, so floats and bools in it are tagged
    REACH_ESCAPED,  // anything may happen to it
} Reach;

typedef struct KeyKinds KeyKinds;

struct Place {
    Place *merged_into;
    Type type;
    Reach reach : 2;
    unsigned watched_form : 4;
    bool is_read : 1;       // other than by a constant key
    bool hides_objects : 1; // `type` lacks those under constant keys: see key_kinds.h
    bool is_fixed;          // by an annotation in a built-in
    bool is_tagged;         // holds tagged values even if its type has a raw form
    bool keeps_kinds;       // if ints and floats meet here, they are tagged
    bool tags_mixes;        // if they do, here or in its items, that whole place is
    bool has_floats;        // some value here is known to be a float
    uint16_t last_search;   // for lists that Python keeps, that came upon it
    Watch watch;
    Watch form_watch;
    KeyKinds *keys; // of a dict's values, once one was stored under a constant key
};

static inline unsigned type_kinds(Type type)
{
    return type.kinds & KINDS_ALL;
}

// Whether the type is one or more of these kinds, and no other.
static inline bool type_within(Type type, unsigned kinds)
{
    return type_kinds(type) && !(type_kinds(type) & ~kinds);
}

static inline Form type_form(Type type)
{
    if (type_within(type, KINDS_NUMBER) && !(type.kinds & KIND_TAGGED))
        return FORM_NUMBER;
    if (type_kinds(type) == KIND_BOOL)
        return FORM_BOOL;
    return type_kinds(type) == KIND_CLASS ? FORM_CLASS : FORM_TAGGED;
}

// Whether its values are held alike in any place, so that code need not watch the place's form.
static inline bool type_has_one_form(Type type)
{
    return type_kinds(type) == KIND_INT ||
           (type_kinds(type) && type_kinds(type) != KINDS_NUMBER && type_form(type) == FORM_TAGGED);
}

static inline Place *place_root(Place *place)
{
    Place *root = place;
    while (root->merged_into)
        root = root->merged_into;
    while (place->merged_into) {
        Place *next = place->merged_into;
        place->merged_into = root;
        place = next;
    }
    return root;
}

static inline bool types_equal(Type a, Type b)
{
    return a.kinds == b.kinds && a.count == b.count && a.cls == b.cls && a.function == b.function &&
           a.items == b.items;
}

Type type_without(Type type, unsigned kinds);
Type type_join(Program *program, Type a, Type b);
void type_spread(Program *program, Type type, Reach reach);

// Where ints and floats meet among its items, at any depth, they can be told apart.
void type_tag_mixed_items(Program *program, Type type);

// The class of all values of the type, or NULL if they have no one class.
Class *type_class(Program *program, Type type);
bool type_is_instance(Type type, int class_id);
bool type_is_static_instance(Type type);

// A str, a list or a tuple.
bool type_is_sequence(Type type);

Type type_of_instance(Program *program, Class *cls, Place *item_or_null);

// The same value as an instance of a base or of a subclass. Items that do not carry over escape.
Type type_as_class(Program *program, Type type, Class *cls);

// As Python would name it in a message.
const char *type_name(Program *program, Type type);

Place *place_create(Program *program);

// The type of these two never changes. The first holds its values tagged.
Place *place_fixed(Program *program, Type type);
Place *place_declared(Program *program, Type type);

void place_make_tagged(Program *program, Place *place);
void place_add(Program *program, Place *place, Type type);

// For the values of a dict, and a key that is a constant string.
void place_add_under(Program *program, Place *place, Str key, Type type);
unsigned place_kinds_under(Program *program, Place *place, Str key);

// The type of the objects among those values, or ANY. Ask for their kinds first, to be told of
// more.
Type place_object_under(Program *program, Place *place, Str key);

void place_merge(Program *program, Place *a, Place *b);
void place_spread(Program *program, Place *place, Reach reach);

// The place as it now stands. The current task is run again if it changes.
const Place *place_read(Program *program, Place *place);

// The same for a task that takes no value from it but by a constant key. The result may hide
// objects.
const Place *place_peek(Program *program, Place *place);

// The same for a task that only needs to know how values are held there: the form of the type,
// `is_tagged`, and whether a bool has any reach.
const Place *place_read_form(Program *program, Place *place);

bool places_are_one(Place *a, Place *b);

// The type of a value taken out of it.
Type place_type(Program *program, Place *place);

// The same for a place that was read or peeked at: ANY if it hides objects.
Type place_seen_type(const Place *place);

typedef VEC(Place *) PlaceVec;
PlaceVec place_hidden_objects(const Place *place);

#endif
