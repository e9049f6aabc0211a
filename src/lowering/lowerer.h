// The state of lowering, and the steps that every construct is built from. Private to this folder.
//
// A lowering function appends statements to the current block and returns a Value whose expression
// is a constant or a temporary, so it can be used later and more than once. Once code turns out to
// be unreachable, `is_dead` is set and everything does nothing until control flows in again.
#ifndef PYGML_LOWERER_H
#define PYGML_LOWERER_H

#include "analysis/classes.h"
#include "analysis/core.h"
#include "analysis/symbols.h"
#include "analysis/syntax.h"
#include "analysis/types.h"
#include "base/pair_map.h"
#include "ir/build.h"
#include "ir/pack.h"
#include "lowering/lowering.h"

typedef struct Control Control;
typedef struct Filling Filling;
typedef struct Instance Instance;
typedef struct Lowerer Lowerer;
typedef struct Site Site;

typedef struct {
    IrExpr *expr;
    Type type;
} Value;

typedef VEC(Value) ValueVec;

#define VALUES(...) \
    ((ValueVec){.items = (Value[]){__VA_ARGS__}, .count = COUNT_OF(((Value[]){__VA_ARGS__}))})
#define NO_VALUES ((ValueVec){0})

typedef enum {
    ROLE_PLAIN,
    ROLE_DYNAMIC, // the script of a function value
    ROLE_ENTRY,   // GML calls it
} Role;

struct Instance {
    Task task;
    void (*build)(Lowerer *lw);
    Role role;
    Function *function; // what it is an instance of, if anything
    void *subject;      // for `build`
    Scope *scope;
    VEC(Place *) parameters;
    Place *result;
    Site *sites;
    Fact has_code;
    IrFunction ir;
    IrFunction *resume; // a generator's body
    Stmt *definition;   // the statement of a library module that it runs at start-up
    bool is_shared;     // by calls with any types
    bool is_active;
    bool is_reached;

    // From the latest run.
    VEC(Instance *) uses;
    Diagnostics diagnostics;
};

// Those of one function.
struct Instances {
    const char *script_name; // these three are the same for all
    const char *signature;
    const char *docstring;
    Map by_types;
    Map copies;
    Instance *typed; // the only one of a built-in, but for its copies
    Instance *entry; // if that serves Python's calls too
    bool is_reached; // of a built-in: the program has allowed for it

    // These spare a search by name at each call.
    bool is_no_intrinsic;
    int short_cut_row;
};

static inline bool serves_python(const Instance *entry)
{
    const Instances *instances = entry->function->instances;
    return instances && instances->entry == entry;
}

// A GML global that holds a variable of the program.
struct GlobalVariable {
    IrGlobal ir;
    Place *place;
};

struct Lowering {
    Program *program;
    bool opens_public_functions;
    IrProgram output;
    IrStore *code;
    VEC(Arena *) scratch; // for the run at each depth
    Map instances;
    Map dispatches; // by the access, a map of instances by types
    Map globals;
    VEC(GlobalVariable *) variables;
    Map facts; // by name, a list with one of each kind
    PairMap field_numbers;
    VEC(Instance *) roots;
    VEC(Instance *) reached;
    int depth;
    uint16_t list_searches;
    Fact all_are_at_large; // see strangers.c
    Fact catches;
    Fact has_dynamic_classes;
    Fact has_partial_lines;
    Fact has_slice_objects;
    Fact initialises_again;   // code outside an `__init__` calls one
    Fact meets_codeless_keys; // some dict or set may be given one, if the program has any
    Fact spills_attributes;   // these two are attribute_dicts.c's
    Fact reads_attribute_dicts;
    Fact steers_generators; // by send, throw or close
    Instance *start;
};

// What is known of a variable at this point of the code.
typedef struct {
    Type type;
    bool has_type; // else its place tells
    bool is_bound;
    IrExpr *key_code; // see walked_keys.c; or NULL
} LocalState;

typedef struct {
    Symbol *symbol;
    IrExpr *variable; // holds the cell, if it is captured; NULL for a module's variable
    IrExpr *copy;     // of the value in its cell, which its owner reads
    IrExpr *alias;    // what reading it gives, for the `self` of an object's method
    Place *place;
    LocalState state;
    bool was_stored;
    bool is_tested; // so it has to start as MISSING
    int stamp;      // these two serve the merging of branches
    LocalState other_state;
} Local;

typedef struct {
    Local *local;
    LocalState state;
} LocalChange;

struct Lowerer {
    Lowering *lowering;
    Program *program;
    Instance *instance;
    Arena *arena; // lasts for this run
    IrFunction *function;
    IrBlock *block;
    Scope *scope;
    bool is_typed; // by the rules for built-ins
    bool is_classic;
    bool is_dead;
    bool reads_before_it_binds; // the statement is done with its values once it assigns a name

    const void *node; // being lowered; with `span`, its place
    Span span;
    Span line_span; // all of the line whose number was needed last
    int line;
    const Expr *condition; // only its truth matters
    const Expr *discarded; // its value is not used
    const Expr *shown;     // its value goes straight into text, so a 2.0 in it has to stay one
    const Expr *dividend;  // of `/` by a number, so a 0 in it may as well be 0.0

    PairMap sites;
    PairMap locals_by_symbol;
    PairMap *key_codes; // by the temporary that holds a key; or NULL
    VEC(Local *) locals;
    VEC(LocalChange) trail; // earlier states, to go back to
    int stamp;
    int parameters_taken;
    IrExpr *packed_parameters; // classic's scripts take only so many
    Control *control;
    int guard_depth;  // of `try` and `with` statements
    Filling *filling; // the innermost, or NULL
    IrExpr *missing;
    IrExpr *function_value; // whose cells and defaults this instance uses
    IrExpr *sent;           // these three in a generator
    IrExpr *thrown;
    Place *yielded;
    Value namespace;    // in the body of a dynamic class
    int first_variable; // of the current statement of a module
};

enum { MOST_SCRIPT_ARGUMENTS = 15, MOST_DYNAMIC_PARAMETERS = 8 };

// instances.c

Instance *instance_new(Lowering *lowering, void (*build)(Lowerer *));

// The instance with that key; `*is_new` asks the caller to describe it. The key is copied.
Instance *instance_find(Lowering *lowering, const char *key, void (*build)(Lowerer *),
                        bool *is_new);

// The same among those of one function.
Instance *instance_find_among(Lowering *lowering, Map *instances, const char *key,
                              void (*build)(Lowerer *), bool *is_new);

// The same for a call with those arguments.
Instance *instance_for_types(Lowerer *lw, Map *instances, ValueVec args, void (*build)(Lowerer *),
                             bool *is_new);

static inline Instances *instances_of(Program *program, Function *function)
{
    if (!function->instances)
        function->instances = ARENA_NEW(program->arena, Instances);
    return function->instances;
}

void instance_add_parameters(Lowering *lowering, Instance *instance, int count);

// The current code needs it. Lowers it now if that is due, so that its result is known.
void instance_use(Lowerer *lw, Instance *instance);
Value instance_call(Lowerer *lw, Instance *instance, ValueVec args);
IrExpr *instance_call_raw(Lowerer *lw, Instance *instance, IrExprVec args);
void instances_settle(Lowering *lowering);
void instances_take_turn(Lowering *lowering, Turn turn);

// Declares the next parameter of a function that the compiler writes.
Value next_parameter(Lowerer *lw, const char *name);

// A text that stands for that symbol or function alone.
const char *key_of(Lowerer *lw, const void *thing);

// `kind` is a literal.
Fact *named_fact(Lowerer *lw, const char *kind, const char *name);

// A field that only compiled code reaches, and always with the same `identity`. Its number keeps
// what the range analysis learns of it apart from all others of that name.
IrExpr *numbered_field(Lowerer *lw, IrExpr *record, int slot, const char *name,
                       const void *identity);

static inline bool holds(Lowerer *lw, Fact *fact)
{
    return fact_holds(&lw->program->agenda, fact);
}

static inline void establish(Lowerer *lw, Fact *fact)
{
    fact_establish(&lw->program->agenda, fact);
}

// Whether a dynamic class may inherit it. Only a class object with members can serve as a base.
static inline bool may_be_subclassed(Lowerer *lw, Class *cls)
{
    return cls->is_primitive && holds(lw, &cls->is_complete) &&
           holds(lw, &lw->lowering->has_dynamic_classes);
}

// Shown only if the instance is part of the final program. The caller may add a remedy.
Diagnostic *report(Lowerer *lw, const char *code, const char *format, ...) PRINTF_LIKE(3);

// globals.c

IrExpr *global_variable(Lowerer *lw, const char *key, const char *name, bool starts_missing,
                        bool is_root);
IrExpr *global_of(Lowerer *lw, Symbol *symbol, bool starts_missing);

// Once the types are settled, tells classic's collector which variables to mark from.
void globals_find_roots(Lowering *lowering);

// sites.c

// Starts a run.
void sites_recall(Lowerer *lw);

// A place that belongs to the current node of this instance, the same in every run.
Place *site_place(Lowerer *lw, const void *purpose);
Place **site_places(Lowerer *lw, const void *purpose, int count);

// Where this instance keeps the place of a local variable, which is NULL at first.
Place **site_of_variable(Lowerer *lw, const Symbol *symbol);

// blocks.c

IrStmt *add_stmt(Lowerer *lw, IrStmt stmt);
void add_effect(Lowerer *lw, IrExpr *expr);
void add_assign(Lowerer *lw, IrExpr *target, IrExpr *value);
void add_jump(Lowerer *lw, IrStmtKind kind, IrStmt *construct);
void add_leave_if(Lowerer *lw, IrExpr *condition, IrStmt *construct);
IrExpr *new_temporary(Lowerer *lw);

// Evaluates the expression here, into a temporary unless it is a constant.
IrExpr *hold(Lowerer *lw, IrExpr *expr);

// Marks the code from here on as unreachable.
Value unreachable(Lowerer *lw);

// The variables that a stretch of code changed, and whether control reaches its end.
typedef struct {
    VEC(LocalChange) changes;
    bool is_dead;
} Outcome;

void flow_set(Lowerer *lw, Local *local, LocalState state);

// Undoes what happened since the trail had that length.
Outcome flow_rewind(Lowerer *lw, int mark);
void flow_merge(Lowerer *lw, Outcome a, Outcome b);

// Forgets what is known of the variables that the statement binds, as in a loop.
void flow_forget(Lowerer *lw, Stmt *stmt);

// An `if`. A constant condition leaves only its live arm.
typedef struct {
    IrStmt *stmt;
    IrBlock *outer;
    int mark;
    bool skips_else;
    bool has_else;
    const Expr *test; // as the program has it, or NULL
    Outcome first;
} Branch;

Branch branch_begin(Lowerer *lw, IrExpr *condition);
void branch_else(Lowerer *lw, Branch *branch);
void branch_end(Lowerer *lw, Branch *branch);

// A loop or a block to be left. What is learnt inside it is dropped at its end.
typedef struct {
    IrStmt *stmt;
    IrBlock *outer;
    int mark;
    bool was_dead;
} Region;

Region region_begin(Lowerer *lw, IrStmtKind kind);
void region_end(Lowerer *lw, const Region *region);

// One value from several arms. Add each at the very end of its arm.
typedef struct {
    IrBlock *block;
    Value value;
} ChoiceArm;

typedef struct {
    VEC(ChoiceArm) arms;
    bool keeps_kinds;
} Choice;

void choice_add(Lowerer *lw, Choice *choice, Value value);
Value choice_end(Lowerer *lw, Choice *choice);

// values.c

// Inference shows that this is not reached. Should that be wrong, the program stops.
Value ruled_out(Lowerer *lw);

Value none_value(Lowerer *lw);
Value missing_value(Lowerer *lw);
Value bool_value(Lowerer *lw, bool truth);
Value int_value(Lowerer *lw, double number);
Value str_value(Lowerer *lw, const char *text);
Value class_value(Lowerer *lw, Class *cls);
Value held_value(Lowerer *lw, IrExpr *expr, Type type);

// The value of a GML template that has no effect.
Value pure_value(Lowerer *lw, const char *text, IrExprVec args, Type type);

IrExpr *test_missing(Lowerer *lw, IrExpr *expr);
IrExpr *test_none(Lowerer *lw, Value value);
IrExpr *class_id_of(Lowerer *lw, Value value);

// Between a type's own form and the tagged one.
IrExpr *tag(Lowerer *lw, Value value);
Value untag(Lowerer *lw, IrExpr *tagged, Type type);

// To a wider type, or to a narrower one that the value is known to have.
Value convert(Lowerer *lw, Value value, Type type);
Value spread(Lowerer *lw, Value value, Reach reach);
Value to_any(Lowerer *lw, Value value);

// The value, known not to be None.
Value without_none(Lowerer *lw, Value value);

// What to write into the place, and the value of what was read from it.
IrExpr *place_store(Lowerer *lw, Place *place, Value value);
Value place_load(Lowerer *lw, Place *place, IrExpr *expr);

// For the values of a dict.
IrExpr *place_store_under(Lowerer *lw, Place *place, const IrExpr *key, Value value);
Value place_load_under(Lowerer *lw, Place *place, const IrExpr *key, IrExpr *expr);

// The value, known to have been stored under that key or to be of one of the other kinds.
Value narrow_under(Lowerer *lw, Value found, Place *place, Str key, unsigned other_kinds);

// The value, known to be of one of those kinds.
Value narrow_to_kinds(Lowerer *lw, Value value, unsigned kinds);

#endif
