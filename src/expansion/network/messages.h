// What the files of this folder share.
#ifndef PYGML_EXPANSION_MESSAGES_H
#define PYGML_EXPANSION_MESSAGES_H

#include "expansion/network/network.h"

typedef struct Shape Shape;

// A field, a replicated attribute, or a member of an enum.
typedef struct {
    const char *name;
    Shape *shape; // NULL for a member
} Part;

typedef enum {
    SHAPE_SCALAR,   // name: "bool", "int", "float", "str" or "bytes"
    SHAPE_OPTIONAL, // one item
    SHAPE_LIST,     // one item
    SHAPE_SEQUENCE, // one item: `tuple[T, ...]`
    SHAPE_TUPLE,    // items
    SHAPE_DICT,     // two items

    // These have a name, and a pair of functions in their `unit`.
    SHAPE_ENUM,     // parts
    SHAPE_FLAGS,    // parts
    SHAPE_RECORD,   // parts
    SHAPE_INSTANCE, // of a replicated object
    SHAPE_REGISTERED,
} ShapeKind;

// What an annotation says of a value's bytes. A class has one, so shapes may form cycles.
struct Shape {
    ShapeKind kind;
    const char *name;
    VEC(Shape *) items;
    VEC(Part) parts;
    Outline *outline; // NULL if it is registered
    Unit *unit;
    const char *suffix; // of `_py_pack_` and `_py_unpack_`
    Expr *registration; // the call of `net.register`
};

// One `name: type = net.replicated(...)`.
typedef struct {
    Outline *outline;
    const char *name;
    Expr *annotation;
    bool is_reliable;
    int every;
} Mark;

typedef struct {
    Outline *outline;
    bool is_reliable;
} Request;

struct Network {
    Expansion *expansion;
    VEC(Request) requests;
    VEC(Mark) marks;
    VEC(Stmt *) registrations;
    Map shapes;    // of classes
    Map functions; // by the name of a unit: a StmtVec of the new ones
    Map type_ids;  // to the Outline that has it
    int name_count;
};

// declarations.c

Diagnostic *network_refuse(Network *network, Span span, const char *format, ...) PRINTF_LIKE(3);

// Reports a class that other modules could not name.
bool network_can_name(Network *network, const Outline *outline);

// As `net.signature` gives it. Reports a collision with another class of the `family`.
uint32_t network_type_id(Network *network, const char *family, Outline *outline);

// Moves the snippet's functions to the top of its module.
void network_add_functions(Network *network, Snippet *snippet);

// shapes.c

// NULL after reporting why such a value cannot be sent.
Shape *shape_of_annotation(Network *network, Namespace *names, const Expr *annotation);
Shape *shape_of_class(Network *network, Outline *outline, Span use);
void shape_register(Network *network, Unit *unit, Expr *call);

// What an annotation stands for, also when it is in quotes.
Referent referent_of_annotation(Network *network, Namespace *names, const Expr *annotation);

// The text by which peers compare their definitions: `Attack(target:@Player,power:int?)`.
const char *shapes_describe(Network *network, const char *name, const Part *parts, int count);

// The name of an object that the value may hold with no `| None`; else NULL.
const char *shape_find_certain_instance(Network *network, const Shape *shape);

// packers.c. The code has the variables `writer` and `reader`.

// The body of a function in the making.
typedef struct {
    Network *network;
    Snippet *snippet;
    const char *indent;
} Code;

// A name for a definition in any module, which this imports if need be.
const char *code_name(Code code, const Unit *home, const char *name);
void code_pack(Code code, const Shape *shape, const char *value);
const char *code_unpack(Code code, const Shape *shape);
void packers_add(Network *network, const Shape *shape);

// requests.c and replicated.c

void request_expand(Network *network, const Request *request);
bool object_is_replicated(const Network *network, const Outline *outline);
void replicated_object_expand(Network *network, Outline *outline);

#endif
