// What the expansion knows of a program, and its steps. Each group below is one file. Private to
// this folder.
#ifndef PYGML_EXPANSION_MODEL_H
#define PYGML_EXPANSION_MODEL_H

#include "analysis/module_files.h"
#include "analysis/syntax.h"
#include "base/map.h"
#include "base/pair_map.h"
#include "expansion/expansion.h"
#include "frontend/walk.h"

typedef struct Binding Binding;
typedef struct Namespace Namespace;
typedef struct Outline Outline;
typedef VEC(Outline *) OutlineVec;

typedef struct {
    const char *name; // dotted
    bool is_package;
    SyntaxTree *tree;
} ParsedModule;

// One of the user's modules.
typedef struct {
    ParsedModule parsed;
    Namespace *names;
    Map helpers; // the library modules that new code in it needs, by the names that it uses
} Unit;

typedef enum { NAMESPACE_MODULE, NAMESPACE_CLASS, NAMESPACE_FUNCTION } NamespaceKind;

struct Namespace {
    NamespaceKind kind; // lambdas and comprehensions count as functions
    Namespace *parent;
    Unit *unit;
    Outline *outline; // of the innermost class, or NULL
    Map bindings;
    Map outer_names; // named by `global` or `nonlocal`, to that statement
    StmtVec star_imports;
    bool is_being_searched;
    bool names_generator;       // an assignment in it has a generator expression for its value
    bool has_nested_annotation; // in an `if` or the like
    int guard_depth;            // of the `try` and `with` statements that the survey is in
};

// One place where a name gets a value.
typedef struct {
    Stmt *stmt; // NULL for a parameter or a comprehension's target
    const Alias *alias;
    const Stmt *top; // the statement of the namespace's own body that holds it, or NULL
} Origin;

typedef enum { ALIAS_UNKNOWN, ALIAS_NONE, ALIAS_UNUSED, ALIAS_USED } AliasState;

// Whether a function is a generator that has something to do when it is closed.
typedef enum { CLEAN_UP_UNKNOWN, CLEAN_UP_NONE, CLEAN_UP_FOUND } CleanUp;

struct Binding {
    Namespace *names;
    VEC(Origin) origins;     // those that have a `top` are in its order
    Outline *receiver_class; // for a method's first parameter
    bool is_class_receiver;  // `cls` rather than `self`
    AliasState alias_state;  // whether it names a type, and whether running code needs that
    bool is_being_resolved;
    bool has_escaped;
    bool is_bound_from_afar;   // some origin has no `top`
    bool is_bound_from_inside; // by `global` or `nonlocal`
    CleanUp clean_up;
};

typedef enum {
    REFERENT_UNKNOWN, // binding, or NULL
    REFERENT_LIBRARY, // name, such as "enum.Enum"; "builtins.x" for a name that nothing binds
    REFERENT_LIBRARY_MODULE, // name
    REFERENT_MODULE,         // unit
    REFERENT_CLASS,          // outline
    REFERENT_TYPE_ALIAS,     // binding
} ReferentKind;

// What a name, or a chain of attributes from one, stands for.
typedef struct {
    ReferentKind kind;
    const char *name;
    Unit *unit;
    Outline *outline;
    Binding *binding;
    bool may_be_subclass;
} Referent;

typedef enum {
    USE_VALUE,     // anything may become of it; parent, if it is the argument of a call
    USE_CALL,      // parent
    USE_SUBSCRIPT, // parent
    USE_ATTRIBUTE, // parent
    USE_STORE,     // parent: an attribute that is set or deleted
    USE_ITERATED,
    USE_SEARCHED, // by `in`
    USE_COMPARED,
    USE_TESTED,  // by `isinstance` or a pattern
    USE_FACTORY, // as a field's `default_factory`
} UseKind;

typedef struct {
    UseKind kind;
    Expr *expr;
    Expr *parent;
    Unit *unit;
    bool may_be_subclass;
} Use;

typedef enum { FIELD_PLAIN, FIELD_INIT_ONLY, FIELD_OF_CLASS } FieldRole;

// Of a dataclass or a named tuple.
typedef struct {
    const char *name;
    FieldRole role;
    Expr *annotation;
    Namespace *names;       // where the annotation stands
    Outline *default_owner; // the class that holds its default, or NULL if it has none
    Expr *literal_default;  // or NULL
    bool has_factory;
    const char *builtin_factory; // "list", "dict", "set" or NULL
    bool has_metadata;
    bool is_parameter, is_keyword_only, is_shown, is_compared, is_hashed, has_hash_option;
    bool has_slot;
} RecordField;
typedef VEC(RecordField) RecordFields;

typedef struct {
    Outline *outline;
    Expr *expr;
} Parent;

// What the bases outside the program make of a class and its descendants.
enum {
    TRAIT_GENERIC = 1 << 0,
    TRAIT_ABC = 1 << 1,         // ABC, ABCMeta or Protocol, which can be erased
    TRAIT_LIBRARY_ABC = 1 << 2, // one that is always there at run time
    TRAIT_ENUM = 1 << 3,
    TRAIT_NAMED_TUPLE = 1 << 4,
    TRAIT_TYPED_DICT = 1 << 5,
    TRAIT_FROZEN = 1 << 6,
    TRAIT_ENGINE_BASE = 1 << 7,
    TRAIT_FOREIGN_BASE = 1 << 8, // any other class of the library
    TRAIT_UNKNOWN_BASE = 1 << 9,
};

// One of the user's classes.
struct Outline {
    Stmt *stmt;
    ClassDef *def;
    Namespace *names;
    VEC(Parent) parents;
    OutlineVec mro; // itself first; only the user's classes
    OutlineVec descendants;
    unsigned traits;
    const char *library_base; // its only base, if that is the library's
    Expr *abc_base;           // or NULL
    bool is_protocol;
    bool is_runtime_checkable;
    Expr *dataclass; // the decorator, which is no longer among the class's; or NULL
    bool has_total_ordering;
    Map abstract_names;

    VEC(Use) uses;
    ExprVec own_reads; // of the class's names, in its own body
    bool uses_super;
    bool takes_type_of_self; // only noted for an enum
    bool needs_dict;         // its instances do, so if it is frozen, that takes a `__setattr__`
    StmtVec forced_stores;   // each `object.__setattr__(self, "field", value)`

    Map added_names;
    RecordFields fields;
    bool has_fields;
    StmtVec sequel; // to run after the `class` statement
};

// A call of `isinstance` with a class of `collections.abc`.
typedef struct {
    Expr *call;
    Unit *unit;
    const char *name;
} ContainerTest;

// A `defaultdict` of a class.
typedef struct {
    Expr *call;
    Namespace *names;
    const char *library_class; // NULL for one of the program's
} ClassFactory;

// A class that a lambda has replaced as the first argument of a call.
typedef struct {
    Expr *call;
    Expr *cls;
    Outline *outline;
} MappedClass;

typedef struct {
    Arena *arena;
    Arena *scratch; // for all that no tree or diagnostic points to
    ParseCache *parses;
    const Memory *memory; // for the guesses that were wrong
    Diagnostics *diagnostics;
    VEC(Unit *) units;
    Map units_by_name;
    PairMap namespaces; // by their nodes
    OutlineVec outlines;
    Map bound_names;   // in any namespace
    Map member_names;  // those bound in a class
    Map builtin_names; // "len" to "builtins.len"
    VEC(Binding *) type_aliases;

    // From the survey.
    Map mentions;        // of the library's names, as run-time values
    Map passed_classes;  // `int`, `str` and `tuple` stand here instead, if they are only passed on
    Map read_attributes; // of any value
    Map stored_attributes;   // of any value that may be read-only
    Map assigned_attributes; // of any value
    Map replaced_fields;     // the keywords given to any `_replace`; "*" for those unknown
    Map keywords;            // given to any call; "*" for those unknown
    bool exposes_types;      // some `type(x)` is more than compared or named
    bool makes_classes;      // by calling `type`
    bool opens_instances;    // the program may look for the dict of any instance
    bool reads_dicts;        // the same, in a way that makes the instance's class dynamic
    VEC(ContainerTest) container_tests;
    VEC(ClassFactory) class_factories;
    VEC(MappedClass) mapped_classes;
    ExprVec starred_generators;
    ExprVec markers; // names that have a meaning only for the expansion

    int closed_loop_count;
} Expansion;

// namespaces.c

// A walker that knows which namespace it is in.
typedef struct {
    Walker walker;
    Expansion *expansion;
    Namespace *names;
} Tour;

void namespaces_declare(Expansion *expansion, Unit *unit);

// Declares the names in every nested namespace, and outlines the classes.
void namespaces_declare_nested(Expansion *expansion, Unit *unit);
Namespace *namespace_of_function(const Tour *tour, FunctionDef *def);
Namespace *namespace_of_comprehension(const Tour *tour, Expr *expr);
Outline *namespace_outline(const Tour *tour, Stmt *class_stmt);
void tour_body(const Tour *tour, Namespace *names, StmtVec body);
bool expr_is_comprehension(const Expr *expr);

// Whether no function that is called from here can assign it.
bool name_is_steady(const Tour *tour, const Expr *name);

bool name_is_bound_once(const Tour *tour, const Expr *name);

// referents.c

Referent referent_of(Expansion *expansion, Namespace *names, const Expr *expr);
Referent referent_of_import_source(Expansion *expansion, const Unit *importer, const Stmt *stmt);
Referent referent_of_binding(Expansion *expansion, Binding *binding);
Referent referent_of_origin(Expansion *expansion, Binding *binding, const Origin *origin);

// The dotted name of the library's definition that the expression stands for, or NULL.
const char *library_name(Expansion *expansion, Namespace *names, const Expr *expr);

// Whether no `import *` may replace the binding that the module's name was found to stand for.
bool binding_is_surely_meant(const Namespace *module, const char *name, const Binding *binding);

// The class whose method has the expression for its `self`, or NULL.
Outline *class_of_self(const Tour *tour, const Expr *expr);

// Whether the name is in the `__all__` of that module of the library.
bool library_exports(Expansion *expansion, const char *module, const char *name);

// `words` are separated by spaces. NULL is among none.
bool word_is_among(const char *word, const char *words);

// outlines.c

// Reads the bases and decorators, and erases those that are only for type checkers.
void outline_study(Expansion *expansion, Outline *outline);

// Gives each name of `IDLE, RUN = 0, 1` a statement of its own, as a static class needs.
void outline_split_constants(Expansion *expansion, const Outline *outline);

// The last statement of its own body that gives the name a value, or NULL.
const Stmt *outline_definition(const Outline *outline, const char *name);
bool outline_defines(const Outline *outline, const char *name);
const Outline *outline_find_definer(const Outline *outline, const char *name);

// The expression among its bases through which it inherits `ancestor`.
Expr *outline_base_towards(const Outline *outline, const Outline *ancestor);

// Defined once and for all in its module, so that its name means it wherever that is in scope.
bool outline_is_settled(const Outline *outline);
bool outline_escapes(const Outline *outline);

// Whether an instance of it can have no other class.
bool outline_is_final(const Outline *outline);

// As in `Vec.ZERO = Vec(0, 0)`. No class of the library has a name in capitals to hide.
bool use_is_of_added_constant(const Outline *outline, const Use *use);
void exprs_remove(ExprVec *exprs, int index);

// erasure.c

bool erasure_is_type(Expansion *expansion, Namespace *names, const Expr *expr);
void erasure_drop_checking_blocks(StmtVec body);

// `Stack[int]`, `cast(int, x)` and their like become what they evaluate to.
void erasure_apply(Expansion *expansion, Namespace *names, Expr *expr, bool is_called);
void erasure_of_decorators(Expansion *expansion, Namespace *names, ExprVec *decorators);
void erasure_drop_unused_aliases(Expansion *expansion);
void erasure_of_class(Expansion *expansion, Outline *outline);

// `@show.register` becomes `@show.register(int)`, since the annotation that it reads is not kept.
void erasure_keep_dispatch_types(Expansion *expansion, Namespace *names, FunctionDef *def);

// constructors.c

void constructors_rewrite(const Tour *tour, Expr *call, const char *callee);
void constructors_call_factories(Expansion *expansion);

// For any expression whose items are taken at once.
void constructors_rewrite_looped(const Tour *tour, Expr *call);

// The same for the argument of a call, if that is of a built-in that takes them at once.
void constructors_rewrite_consumed(const Tour *tour, const Expr *call, const char *callee);

// groups.c

// Both are for any loop, and change only one over `groupby`.
void groups_gather_for_loop(const Tour *tour, const Stmt *loop);
void groups_gather_for_comprehension(const Tour *inner, const Expr *expr);

// dataclass_freezing.c

// Whether reading it would show that a class is frozen by slots.
bool freezing_is_shown_by(const char *attribute);

// `library` is the library's name for the reference, or NULL.
void freezing_note_reference(const Tour *tour, const Expr *expr, const Expr *parent,
                             const char *library);

// If the statement forces a value into a field of a frozen `self`, gives that value; else NULL.
Expr *freezing_note_statement(const Tour *tour, Stmt *stmt);

// shortcuts.c

// For a function that is only ever called, such as the `key` of a sort.
void shortcut_key(const Tour *tour, Expr *key);
void shortcut_mapped_class(const Tour *tour, Expr *call, const char *callee);
void shortcut_counted(const Tour *tour, const Expr *targets, Expr *value);
bool shortcut_enum_test(const Tour *tour, Expr *call, const char *callee);
void shortcuts_note_test(const Tour *tour, Expr *call);

// Settles those that depend on the whole program.
void shortcuts_finish(Expansion *expansion);

// generator_closing.c

// Unless it has such a generator, there is nothing to close.
bool generators_have_clean_ups(const Expansion *expansion);
void generators_close_dropped(Expansion *expansion, Unit *unit);

// named_generators.c

// For a function's body, once that has been surveyed.
void named_generators_move(const Tour *tour, StmtVec body);

// star_imports.c

// Reports each `import *` from a module whose `__all__` cannot be read.
void exports_check(Expansion *expansion, Unit *unit);
bool unit_exports(Expansion *expansion, const Unit *unit, const char *name);

// imports.c

// Unloads the library's modules that only annotations and expanded classes named.
void imports_drop_unused(Expansion *expansion);

// argument_uses.c

// `callee` is the library's name for what is called, or NULL.
UseKind argument_use(const Expr *call, const char *callee, int index);

// For a USE_VALUE, once the survey is over: whether a container's method takes its items.
bool is_given_to_container(const Expansion *expansion, const Use *use);

// survey.c

void survey_unit(Expansion *expansion, Unit *unit);

// `names` are separated by spaces.
bool survey_found_any(const Map *found, const char *names);

// snippets.c

// Python text that becomes nodes at the place of the user's code. In it `$len` is the built-in
// whatever the program binds, and `_py_abc` and its like are modules of the library.
typedef struct {
    Expansion *expansion;
    Unit *unit;
    Span span;
    Outline *outline; // or NULL
    Buffer text;
    ExprVec holes;
} Snippet;

Snippet snippet_for_class(Expansion *expansion, Outline *outline);
void snippet_line(Snippet *snippet, const char *format, ...) PRINTF_LIKE(2);

// A name that stands for a copy of the expression's top node.
const char *snippet_hole(Snippet *snippet, Expr *expr);

// Starts a method, unless the class has its own.
bool snippet_method(Snippet *snippet, const char *name, const char *parameters);

// The same for a whole method, which returns `result`.
void snippet_result(Snippet *snippet, const char *name, const char *parameters, const char *result);

// A method whose result has the instance's value between `before` and `after`.
typedef struct {
    const char *name, *parameters, *before, *after;
} ValueMethod;

// `value` is the attribute that holds it.
void snippet_value_method(Snippet *snippet, ValueMethod method, const char *value);

// Moves the statements so far to the end of `body`.
void snippet_flush(Snippet *snippet, StmtVec *body);
void snippets_import_helpers(Expansion *expansion, Unit *unit);

Expr *node_name(Expansion *expansion, Span span, const char *name);
Expr *node_int(Expansion *expansion, Span span, double value);
Expr *node_text(Expansion *expansion, Span span, const char *text);
Expr *node_attribute(Expansion *expansion, Expr *value, const char *name);
Expr *node_call(Expansion *expansion, Expr *callee, Expr *argument_or_null);
Expr *node_lambda(Expansion *expansion, const char *parameter_or_null, Expr *result);
Expr *node_helper(Expansion *expansion, Unit *unit, Span span, const char *module,
                  const char *name);

// records.c

// The attribute in which an instance keeps the field.
const char *record_storage(const Snippet *snippet, const char *name);
const char *record_self(RecordFields fields);

// Moves a field's default out of the class attribute of its name, unless `stays_visible`.
void record_take_default(Snippet *snippet, RecordField *field, Stmt *stmt, Expr *value,
                         bool stays_visible);
const char *record_default(Snippet *snippet, const RecordField *field);

// Properties that refuse a change, where the program might try one.
void record_guard(Snippet *snippet, const char *name, const char *on_set, const char *on_delete);

// Tells dicts and sets which plain value an instance stands for. Call it before adding `__eq__`.
bool record_add_key(Snippet *snippet, const char *value);

// Each field's name between `before` and `after`, and followed by a comma.
const char *record_list(const Snippet *snippet, RecordFields fields, const char *before,
                        const char *after);
const char *record_values(const Snippet *snippet, RecordFields fields);
const char *record_repr(const Snippet *snippet, RecordFields fields);
bool record_field_is_scalar(const RecordField *field);

// The lines that compare `self` with `other`. `comparison` is an index into `record_comparisons`.
typedef struct {
    const char *method;
    const char *symbol;
} RecordComparison;
enum { COMPARISON_EQ, COMPARISON_NE, COMPARISON_LT, COMPARISON_COUNT = COMPARISON_LT + 4 };
extern const RecordComparison record_comparisons[COMPARISON_COUNT];
void record_compare(Snippet *snippet, RecordFields fields, int comparison, const char *indent);

// The features, in the order in which they run.

void class_calls_convert(Expansion *expansion, Unit *unit);
void class_decorators_move(Expansion *expansion, Unit *unit);
void enum_expand(Expansion *expansion, Outline *outline);
void abstract_classes_expand(Expansion *expansion);
void dataclasses_choose_freezing(Expansion *expansion);
void dataclass_expand(Expansion *expansion, Outline *outline);
void named_tuple_expand(Expansion *expansion, Outline *outline);
void total_ordering_expand(Expansion *expansion, Outline *outline);

void caches_expand(Expansion *expansion);
void cached_properties_expand(Expansion *expansion);

// int_enums.c

// An expanded IntEnum lacks these.
#define RARE_INT_ATTRIBUTES "as_integer_ratio conjugate denominator imag numerator real to_bytes"

// False if the program could tell a member from an int.
bool int_enum_can_be_plain(const Expansion *expansion, const Outline *outline);
void int_enum_add_methods(Snippet *snippet);

// likeness.c

typedef enum { LIKENESS_UNEQUAL, LIKENESS_UNKNOWN, LIKENESS_EQUAL } Likeness;

// A literal, or a tuple of constants.
bool expr_is_constant(const Expr *expr);

Likeness likeness_of(const Expr *a, const Expr *b);

// For two calls: whether they have as many positional arguments, and one pair of those is unequal.
bool arguments_surely_differ(const Expr *a, const Expr *b);

// enum_members.c

typedef struct {
    const char *name;
    Stmt *stmt;
    Expr *value;
    const char *first; // the earlier member that has the same value, or NULL
} EnumMember;
typedef VEC(EnumMember) EnumMembers;

typedef enum {
    ENUM_OTHER,
    ENUM_PLAIN,
    ENUM_INT,
    ENUM_FLAG,
    ENUM_INT_FLAG,
    ENUM_TEXT,
    ENUM_MIXED_TEXT, // `(str, Enum)`
} EnumKind;

static inline bool enum_is_text(EnumKind kind)
{
    return kind == ENUM_TEXT || kind == ENUM_MIXED_TEXT;
}

static inline bool enum_is_flag(EnumKind kind)
{
    return kind == ENUM_FLAG || kind == ENUM_INT_FLAG;
}

// False if the body has more than constant members and plain methods.
bool enum_read_members(Expansion *expansion, Outline *outline, EnumKind kind, EnumMembers *members);

// enum_uses.c

bool enum_can_rewrite_uses(const Expansion *expansion, const Outline *outline);
void enum_rewrite_uses(Expansion *expansion, const Outline *outline);

// text_enums.c

// ENUM_OTHER if it is no enum of strings, or if the program could tell a member from a str.
EnumKind text_enum_kind(Expansion *expansion, const Outline *outline);
bool is_method_of_text(const char *name);
void text_enum_add_methods(Snippet *snippet, EnumKind kind);

// dataclass_fields.c

// `otherwise` if the call does not give it; reports a value that is not True or False.
bool dataclass_option(Expansion *expansion, const Expr *call, const char *name, bool otherwise);

void dataclass_refuse(Expansion *expansion, Span span, const char *message, const char *help);

#endif
