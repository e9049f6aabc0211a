// The program as analysis sees it: modules, scopes, symbols and functions.
#ifndef PYGML_PROGRAM_H
#define PYGML_PROGRAM_H

#include "analysis/facts.h"
#include "base/api.h"
#include "base/diagnostics.h"
#include "base/host.h"
#include "base/pair_map.h"
#include "frontend/frontend.h"

typedef struct Class Class;
typedef struct Function Function;
typedef struct GlobalVariable GlobalVariable;
typedef struct Hint Hint;
typedef struct Instances Instances;
typedef struct Module Module;
typedef struct Place Place;
typedef VEC(Class *) ClassVec;
typedef VEC(Module *) ModuleVec;
typedef VEC(Symbol *) SymbolVec;

typedef enum {
    MODULE_USER,
    MODULE_LIBRARY, // this kind and the next run only the definitions that the program reaches
    MODULE_CORE,
    MODULE_ENGINE, // `gm`
} ModuleKind;

struct Module {
    ModuleKind kind;
    const char *name;   // dotted
    const char *folder; // where its submodules are, if it is a package
    Module *parent;
    StmtVec body;
    const Source *source; // or NULL
    Scope *scope;
    int order;     // a module comes after those that it imports
    bool is_typed; // compiled by the rules for built-ins, in docs/runtime.md
    bool is_main;  // its __name__ is "__main__"
    bool is_given; // named on the command line, rather than only imported
    bool is_imported;
    bool is_loading;
    bool is_cyclic; // may be seen while half run
};

// Unrelated callers share the library's code, so there ints and floats are always told apart.
static inline bool module_keeps_kinds(const Module *module)
{
    return module->kind == MODULE_LIBRARY || module->kind == MODULE_CORE;
}

typedef enum {
    SCOPE_MODULE,
    SCOPE_FUNCTION,
    SCOPE_CLASS,         // this kind and the next run inside the frame of the code around them
    SCOPE_COMPREHENSION, // any but a generator expression that has to be lazy
} ScopeKind;

struct Scope {
    ScopeKind kind;
    uint32_t number; // unlike its address, no scope of a later round has the same
    Scope *parent;
    Module *module;
    Map symbols;
    Map outer_names;            // named by `global` or `nonlocal`, to that statement
    const char *qualified_name; // of the function or class
    const char *class_name;     // of the innermost class, for private names
    Function *function;         // of a function's scope
    Class *cls;                 // of a class's scope, once it is known not to be dynamic
    const Span *obstacle;       // or else what in its definition keeps it from being static
    bool has_definitions;       // of functions or classes, lambdas included
    Symbol *class_cell;         // a class scope's `__class__`, if a method needs it
};

typedef enum {
    MEANING_UNRESOLVED,
    MEANING_VARIABLE,
    MEANING_CONSTANT, // constant
    MEANING_FUNCTION, // function
    MEANING_CLASS,    // cls
    MEANING_MODULE,   // module
    MEANING_ALIAS,    // target: an imported name
    MEANING_ENGINE,   // api, host or neither (one of gm's own names)
} Meaning;

struct Symbol {
    const char *name;
    Scope *scope;
    Span span;
    StmtVec statements; // those directly in its scope's body that bind it
    Stmt *import;       // the last import that binds it, with its part
    const Alias *alias;
    Expr *annotation;
    int binding_count;
    bool is_parameter;
    bool is_captured;       // a function inside its scope uses it
    bool is_captured_early; // by one that may be made before the variable is first assigned
    bool is_deleted;
    bool is_bound_in_expression; // by `:=`
    bool is_assigned_elsewhere;  // by `global`, by `nonlocal` or from another module
    Fact may_be_unbound;         // when code outside its own frame reads it
    Fact is_read;

    Meaning meaning;
    Expr *constant;
    Function *function;
    Class *cls;
    Module *module;
    Symbol *target;
    const ApiName *api;
    const HostName *host;
    Place *place;           // of a variable that outlives a frame
    GlobalVariable *global; // the lowering's
};

typedef enum { METHOD_PLAIN, METHOD_STATIC, METHOD_CLASS } MethodKind;

struct Function {
    FunctionDef *def;
    Scope *scope;
    Span span;
    Class *owner; // the static or primitive class whose body defines it
    MethodKind method_kind;
    SymbolVec free_symbols; // in the order of its cells
    bool is_static;         // defined once and with no cells, so a call needs no function object
    bool is_generator;
    Instances *instances; // the lowering's
    Place **defaults;     // by parameter, for those that are not constants
    Fact is_seen;         // by the runtime, which may ask for its name
    Fact is_called_dynamically;
    Fact has_escaped;           // anything may call it with anything
    Fact takes_tagged_values;   // else its script has just the places of a callback
    Place **callback_places[2]; // as a function, and as a bound method

    // For built-ins.
    const char *public_name;
    const char *native; // the target's GML template, or NULL
    const char *effect;
    bool is_opaque;
    bool only_moves;
    const Hint **hints; // by parameter, then the result
};

// What outlasts a round. A finding that contradicts an earlier assumption, such as a class that
// cannot be static after all, is recorded here and the analysis starts again.
typedef struct {
    Arena *arena;
    Map trees; // by path
    PairMap revisions;
    PairMap wrong_guesses; // see guesses.h
    Map assumed_objects;
    uint32_t scope_count;
    ParseCache parses;
    bool is_expanded;
    int parse_diagnostics;   // how many there were before the expansion
    int lasting_diagnostics; // and after it; a later round finds the others again
} Memory;

// A function or class of the runtime. The name is kept in place, to be compared at little cost.
typedef struct {
    char name[48];
    Function *function;
    Class *cls;
} RecentName;

typedef struct {
    Arena *arena;     // for this round; the syntax trees outlast it
    Arena *inference; // for places and watches, which no fragment points to
    Diagnostics *diagnostics;
    Memory *memory;
    bool needs_another_round;
    const Span *user_code; // the innermost of the user's that is being lowered, or NULL
    Target target;
    const Host *host;
    bool is_run;
    bool probes_types; // for a profile: the program prints the types of its unknown values

    NameVec search_folders;
    Map modules;
    Map unhidden_modules; // the library's, for which the search folders have been searched
    ModuleVec user_modules;
    int loaded_count;
    Module *core;
    Module *engine;
    Map core_definitions; // these two index the built-ins, which may still be packed
    Map core_public_names;
    Map found_public_names; // to their symbols
    RecentName recent_names[509];

    // What the user's code and the library modules mention.
    Map strings;
    Map method_names;
    Map class_stores;     // such as "Enemy.count"
    Map definition_names; // of the functions and classes at the top of the user's modules
    bool formats_attributes;
    bool has_deepcopy_hooks;   // that the user wrote
    bool spells_special_names; // a string that starts with `__` may become a computed name
    bool exposes_builtins;     // any tagged class that is not static may escape
    bool mentions_not_implemented;
    bool takes_unknown_types; // these two are guesses.c's
    bool takes_types_of_operands;

    Agenda agenda;
    Place *any_place;
    ClassVec classes;
    ClassVec tagged_classes;
    Watch classes_changed;
    ClassVec custom_keys; // the tagged classes that hash or compare in a way of their own
    Fact has_custom_keys;
    Map owners; // these four are owners.c's
    PairMap listed_owners;
    ClassVec open_classes;
    Watch open_classes_changed;
    int next_class_id;
    Fact reflects;
} Program;

void program_start(Program *program);

// `place` identifies a definition from round to round.
void program_revise(Program *program, Span place);
bool program_was_revised(Program *program, Span place);

// The user's code that led to the revision, which may be no place; NULL if there was none.
const Span *program_revision_cause(Program *program, Span place);

// NULL after reporting errors. A path is parsed once, whatever the number of rounds.
SyntaxTree *program_parse(Program *program, const char *path, Str text);

#endif
