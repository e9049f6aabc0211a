// The classes that the compiler lays out itself: primitive ones from the runtime, and the user's
// static ones. A dynamic class has no Class; it is a value that the program builds as it runs.
#ifndef PYGML_CLASSES_H
#define PYGML_CLASSES_H

#include "analysis/types.h"

enum { CLASS_NONE, CLASS_BOOL, CLASS_INT, CLASS_FLOAT, CLASS_STR, CLASS_LIST, CLASS_TUPLE };
enum { CLASS_CELL = 9, CLASS_GML_STRUCT = 11 };
enum { FIRST_FIELD_SLOT = 5, MOST_TYPE_PARAMETERS = 4 };

typedef enum {
    MEMBER_METHOD,   // function
    MEMBER_PROPERTY, // function, and setter and deleter or NULL
    MEMBER_DATA,     // symbol, value; either may be NULL
    MEMBER_ADDED,    // place: assigned after the class statement, so it may be unset
    MEMBER_FIELD,    // a primitive class's: slot, annotation
} MemberKind;

typedef struct {
    MemberKind kind;
    const char *name;
    Class *owner;
    Function *function;
    Function *setter;
    Function *deleter;
    Symbol *symbol;
    Expr *value;
    Expr *annotation;
    Place *place;
    int slot;
    bool is_exception_field; // a property that needs no setter of its own
    bool is_promised;        // added, but before anything can read it
} Member;

typedef struct {
    const char *name;
    const char *stored_name; // in a struct, where the fields of a primitive base come first
    int slot;
    Place *place;
    Fact is_stored;
    Fact is_deleted;
    Fact is_shown; // as text, so its ints and floats have to be told apart
} Field;

// Static classes that inheritance connects. They share one layout, so a field has one slot and one
// type whatever the class.
typedef struct {
    ClassVec classes;
    Map fields;
    int slot_count;
    Watch fields_changed;
    Watch members_changed;
    ClassVec tagged; // these two are owners.c's
    Watch tagged_changed;
    Fact may_close_a_cycle; // by a field that holds no tracked container
    Fact is_exposed; // GameMaker objects cannot be dynamic, so they are reached by name instead
} Family;

struct Class {
    const char *name;
    int id;
    ClassDef *def;
    Module *module;
    ClassVec bases;
    ClassVec mro;         // itself first, `object` last
    ClassVec descendants; // itself too
    Map members;
    bool is_primitive;

    // Primitive classes.
    char parameters[MOST_TYPE_PARAMETERS];
    int parameter_count;
    bool passes_parameters; // to its base, as they are
    int field_count;
    bool has_attributes;
    bool is_cyclic;

    // Static classes.
    Family *family;
    Map *initialised_fields;
    Map tested_fields; // an instance may be asked for these before they are set
    Watch tested_fields_changed;
    Fact takes_any_name; // see owners_open_class()

    Fact is_instantiated;
    Fact is_tagged;
    int tag_order; // in `tagged_classes`
    bool tags_subclasses;
    bool is_at_large; // the user's code may hold an instance as a value of unknown type
    bool has_subclasses_at_large;
    bool exposes_subclasses; // the class of any instance that is at large may escape
    bool is_joined;          // as a value, it has met another class
    bool is_pooled;
    Fact has_escaped;  // the class itself, as a value
    bool is_described; // it needs a class object
    Fact is_complete;  // with members
    Watch descendants_changed;
    Watch descendant_was_tagged;

    // `object` alone.
    Reach pool_reach;
    Map extra_fields;
};

// Gives the symbol its class, unless the class has to be dynamic.
void class_resolve(Program *program, Symbol *symbol, ClassDef *def);

// The steps of that. The first two return false if the class has to be dynamic; the last makes its
// functions and names static, once nothing stands in the way.
bool class_read_bases(Program *program, Class *cls);
bool class_read_members(Program *program, Class *cls);
void class_settle_members(Program *program, Class *cls);

bool class_is_object(const Class *cls);
bool class_is_exception(const Class *cls);
bool class_is_static(const Class *cls); // and no game object
bool class_inherits(const Class *cls, const Class *base);

// For the class that core_class() would give, without loading it. The first accepts NULL.
bool class_is_core(const Class *cls, const char *name);
bool class_inherits_core(const Class *cls, const char *name);

// The class itself if it is primitive, else `object` or a built-in exception.
Class *class_primitive_base(const Class *cls);

// NULL if they share only `object`.
Class *class_common_base(Class *a, Class *b);

// Searches the method resolution order; with `after`, from past that class. NULL if there is none.
const Member *class_find_member(const Class *cls, const char *name, const Class *after);

// Whether it has the member from a class other than `object`.
bool class_overrides(const Class *cls, const char *name);

// A member that programs can see: no field or private member of a primitive class.
bool member_is_public(const Member *member);

// `NAME: __pygml_later__ = None`, by which the expansion announces an attribute that it adds.
bool stmt_promises_member(const Stmt *stmt);

// The member for `cls.name = value` outside the class body; NULL if only a dynamic class will do.
const Member *class_add_member(Program *program, Class *cls, const char *name);

Field *class_field(Program *program, Class *cls, const char *name);

// An attribute that the program gives to functions or built-in exceptions. It has no slot.
Field *class_extra_field(Program *program, const char *name);

// Gives the field its slot, if it has none yet.
void class_store_field(Program *program, Class *cls, Field *field);

void class_test_field(Program *program, Class *cls, Field *field);

// Whether __init__ sets the field before anything can read it.
bool class_initialises(Program *program, Class *cls, const char *name);

// Makes a field of each name in __slots__.
void class_declare_slots(Program *program, Class *cls);

// Whether __slots__ leaves room for the field.
bool class_allows_field(const Class *cls, const char *name);

// What the program does with classes. All of it is watched.
void class_instantiate(Program *program, Class *cls);
void class_tag(Program *program, Class *cls, bool with_subclasses);
void class_set_at_large(Program *program, Class *cls, bool with_subclasses);
void class_describe(Program *program, Class *cls);
void class_escape(Program *program, Class *cls);
void class_escape_as_value(Program *program, Class *cls);
void class_notify_ancestors(Program *program, const Class *cls);
void classes_reflect(Program *program);

// The same for a search that the compiler itself makes in static classes.
void classes_reflect_on_builtins(Program *program);
bool class_is_tagged(Program *program, Class *cls);

// Whether it or a subclass is tagged.
bool class_has_tagged_instances(Program *program, Class *cls);

// Watch `classes_changed`, or use owners_find(), to hear of more.
bool class_is_at_large(const Class *cls);

void class_expose_subclasses(Program *program, Class *cls);

// Classes as values. Static ones that meet with no base in common go into one pool, whose type is
// an inexact `object`. A class value with no `cls` may be one of the pool too.
bool class_value_is_pool(Type type);
bool class_values_join(Program *program, Type *into, Type other);
void class_value_spread(Program *program, Type type, Reach reach);

// The classes that a value of the type may be, which has a `cls`.
ClassVec class_value_options(Program *program, Arena *arena, Type type);

// The class and its subclasses that have instances.
ClassVec class_instantiated_descendants(Program *program, Arena *arena, Class *cls);

// The class cannot be static after all, nor can its family.
void class_demote(Program *program, const Class *cls);
Span class_revision_place(const ClassDef *def);

#endif
