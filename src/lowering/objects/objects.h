// Classes, attributes, and the other objects with behaviour of their own: functions, generators and
// exceptions.
#ifndef PYGML_LOWERING_OBJECTS_H
#define PYGML_LOWERING_OBJECTS_H

#include "lowering/language.h"

// type_tests.c

IrExpr *test_instance(Lowerer *lw, Value value, Class *cls);

IrExpr *test_tagged_instance(Lowerer *lw, Value value, Class *cls, bool counts_dynamic);

// `classes` is a class or a tuple of them.
IrExpr *test_instance_of(Lowerer *lw, Value value, Expr *classes, bool in_except);

// Whether `isinstance` may take such a value for an int, a str or a tuple, which it is not.
bool may_pass_for(Lowerer *lw, Type type, int id);
void tag_common_scalars(Lowerer *lw, Class *cls);
void warn_of_lost_kind(Lowerer *lw, Type type);

// Every class that a value of the type may have. The type is not ANY.
ClassVec classes_of_type(Lowerer *lw, Type type);
IrExpr *test_class_ids(Lowerer *lw, IrExpr *id, ClassVec classes);
ClassVec tagged_descendants(Lowerer *lw, Class *cls);
Value type_of_value(Lowerer *lw, Value value);

// exceptions.c and raising.c

void lower_try(Lowerer *lw, Stmt *stmt);
void lower_with(Lowerer *lw, Stmt *stmt);
void lower_raise(Lowerer *lw, Stmt *stmt);
void leave_handler(Lowerer *lw, const Control *handler);
Value raise_builtin(Lowerer *lw, const char *class_name, Arguments args);

// An `except` of the user's names the class; with NULL, any. A `with` counts as one for
// BaseException.
Fact *class_is_caught(Lowerer *lw, const char *name);

// A `try` that the compiler writes: its body follows `catch_begin`, and its handler `catch_only`.
typedef struct {
    Region region;
    IrStmt *attempt;
} Catch;

Catch catch_begin(Lowerer *lw);
void catch_only(Lowerer *lw, const Catch *catch, Class *cls);
void catch_end(Lowerer *lw, const Catch *catch);

// What `raise` does to an exception class. Any other value comes back as it is.
Value instantiate_if_exception(Lowerer *lw, Value value);

// The arguments from `first` on become the `args` of an exception.
void note_exception_arguments(Lowerer *lw, Arguments args, int first);

// Raises TypeError if the value is None.
Value reject_none(Lowerer *lw, Value value, const char *message);

// As above for a number that may be None; any other value stays as it is.
Value reject_none_number(Lowerer *lw, Value value, const char *complaint);

// For an operation that is certain to fail: warns, and raises.
Value raise_certainly(Lowerer *lw, const char *class_name, const char *message);

// patterns.c

void lower_match(Lowerer *lw, Stmt *stmt);

// stop_handlers.c

// By a `raise` that names the class, which may need no instance.
Fact *stop_is_raised(Lowerer *lw);

// False, with nothing lowered, unless the `try` only serves to notice that a generator has ended.
bool lower_stop_handler(Lowerer *lw, Stmt *stmt);

// generators.c and generator_stops.c

void lower_generator_body(Lowerer *lw, ValueVec values);
Value lower_yield(Lowerer *lw, Expr *expr);

// Call it once all is lowered. True if there is more to lower.
bool catch_stops_in_generators(Lowering *lowering);

// function_values.c and function_scripts.c

void lower_function_def(Lowerer *lw, FunctionDef *def);
Value create_function_value(Lowerer *lw, Function *function);
Value static_function_value(Lowerer *lw, Function *function);
Value bind_method(Lowerer *lw, Function *function, Value first);
Value default_value(Lowerer *lw, Function *function, IrExpr *function_value, int index);
// A default that is no literal is evaluated once, and kept.
bool has_stored_default(const Function *function, int index);
Place *default_place(Program *program, Function *function, int index);

Instance *dynamic_instance(Lowerer *lw, Function *function);
Value apply_decorators(Lowerer *lw, ValueVec decorators, Value value);

// Returns the global, after setting it by `create` if this is the first time.
void return_cached(Lowerer *lw, const char *key, Value (*create)(Lowerer *));

// attributes.c, members.c, class_attributes.c and dispatch.c

typedef enum {
    ACCESS_GET,
    ACCESS_FIND, // MISSING if there is none
    ACCESS_HAS,
    ACCESS_SET, // the value is the one argument
    ACCESS_DELETE,
    ACCESS_CALL,
    ACCESS_CONSTRUCT,
    ACCESS_SPECIAL, // these three look only at the class
    ACCESS_HAS_SPECIAL,
    ACCESS_BOUND_SPECIAL,
} AccessKind;

typedef struct {
    AccessKind kind;
    const char *name;
    Arguments args;
    Class *after;     // for super()
    bool is_private;  // sees the fields and private members of primitive classes
    bool is_at_large; // of a dispatch script: so are the classes of its unknown receivers
    bool spills;      // of a dispatch script: see spills_attribute()
    bool is_on_dynamic_self;
    bool passes_dynamic_self; // a method of a dynamic class gives `self` as the first argument
} Access;

bool access_writes(Access access);
// `__iter__ = None` has to raise TypeError, where a class without it falls back on `__getitem__`.
bool calls_even_none(Access access);

Value access_value(Lowerer *lw, Value receiver, Access access);
Value get_attribute(Lowerer *lw, Value receiver, const char *name);
Value call_method(Lowerer *lw, Value receiver, const char *name, Arguments args);
Value lower_attribute(Lowerer *lw, Expr *expr, Access access);
Value lower_first_parameter(Lowerer *lw);

// Notes in the access if it is a call of super(), or the `self` of a dynamic class.
Value lower_receiver(Lowerer *lw, Expr *expr, Access *access);
Value lower_method_call(Lowerer *lw, Expr *call);

// The rest of such a call, once the receiver has been evaluated.
Value lower_call_on(Lowerer *lw, Value receiver, Access access, Expr *call);

// A field of a primitive class, as it is stored.
IrExpr *read_field_named(Lowerer *lw, Value primitive, const char *name);

// The member that all values of the type have, or NULL.
const Member *shared_member(Lowerer *lw, Type type, const char *name);
ClassVec possible_classes(Lowerer *lw, Type type);

// The member that the access finds in the class, or NULL.
const Member *find_member(Lowerer *lw, const Class *cls, Access access);

// Whether the attribute shows the whole of an instance, which only a dynamic class can do.
bool exposes_layout(const char *name);

// Whether it is a primitive class whose instances take any attribute.
bool has_extra_fields(const Class *cls);

// An attribute that the receiver keeps in its dict.
Value access_extra_field(Lowerer *lw, Value receiver, Access access);
IrExpr *static_field(Lowerer *lw, IrExpr *record, const Field *field);

// The attribute goes straight into text, so a 2.0 in it has to stay one.
void note_shown_attribute(Lowerer *lw, Type receiver, const char *name);

// A class with a descriptor among its attributes has to be dynamic.
void demote_if_descriptor(Lowerer *lw, Class *cls, Type type);

// Classes on which an access does the same.
typedef struct {
    ClassVec classes;
    const Member *member; // or NULL
    bool is_dynamic;      // only the runtime's own search can tell
} ClassGroup;

typedef VEC(ClassGroup) ClassGroupVec;

ClassGroupVec group_classes(Lowerer *lw, ClassVec classes, Access access);
Value access_group(Lowerer *lw, Value receiver, const ClassGroup *group, Access access);
Value access_class(Lowerer *lw, Class *cls, Access access);
Value access_absent(Lowerer *lw, Value receiver, Access access);

// `member` may be NULL. The receiver is an instance or a class.
Value read_class_attribute(Lowerer *lw, Value receiver, const Member *member, Access access);

// These finish an access that reads. `first` is what the function is bound to, or NULL.
Value use_found(Lowerer *lw, Value found, Access access);
Value use_function(Lowerer *lw, Function *function, const Value *first, Access access);

// A call in a loop, among a few classes, saves the cost of a dispatch script.
bool is_worth_choosing_in_place(const Lowerer *lw, ClassGroupVec groups, Access access);
Value choose_in_place(Lowerer *lw, Value receiver, ClassGroupVec groups, Access access);

// Through a script that switches on the receiver's class, or through the runtime's own search.
Value access_by_dispatch(Lowerer *lw, Value receiver, Access access);
Value access_dynamically(Lowerer *lw, Value receiver, Access access);
IrExpr *test_dynamic_id(Lowerer *lw, IrExpr *id);

// The first half of a method call: raises if the receiver's class lacks the name. Gives what an
// instance of a dynamic class has by that name, and MISSING for any other.
IrExpr *look_up_before_call(Lowerer *lw, Value receiver, Access access);

// Members of that name have to be in the run-time class objects.
Fact *name_is_looked_up(Lowerer *lw, const char *name);

// The same, but only in the classes that a dynamic one may inherit.
Fact *name_is_special_method(Lowerer *lw, const char *name);

// Adds a case to the switch, and goes on lowering inside it.
void begin_case(Lowerer *lw, IrStmt *choice, ClassVec classes);
void begin_default_case(Lowerer *lw, IrStmt *choice);

// dynamic_self.c

bool is_dynamic_self(Lowerer *lw, const Expr *expr);

// For each `value.name` that is read. `call` is the call of it, or NULL.
void note_borrowing(Lowerer *lw, const Expr *attribute, const Expr *call);

// As lower_expr(), but the `type(self)` of a dynamic class is not taken for any class at all.
Value lower_class_or_value(Lowerer *lw, Expr *expr);

// These stop the program if the method was borrowed in a way that could not be seen.
Value checked_dynamic_self(Lowerer *lw, Value self);
Value access_dynamic_self(Lowerer *lw, Value self, Access access);

// attribute_dicts.c

// For a copy of a value of that type, whose static classes are those.
bool copy_needs_attribute_dict(Lowerer *lw, Type type, ClassVec classes);

// By a computed name for which the static class has no member or field.
Value access_unnamed(Lowerer *lw, Value receiver, Value name, Access access);

// Whether a dispatch script for unknown receivers leaves out the classes that lack the name.
bool spills_attribute(Lowerer *lw, Access access);

// For the classes that have no case in a dispatch script.
Value access_without_slot(Lowerer *lw, Value receiver, IrExpr *id, Access access);
IrExpr *test_spilled(Lowerer *lw, Value receiver, const char *name);

// computed_names.c

// `values` are the arguments of `getattr` or its kin, and `name` is the second. False, with nothing
// done, if the classes have to be dynamic for it.
bool access_by_computed_name(Lowerer *lw, ValueVec values, const Expr *name, Access access,
                             Value *result);

// object_intrinsics.c, reflection.c and scope_views.c: false for a call that is not theirs.

bool lower_object_intrinsic(Lowerer *lw, const char *name, Expr *call, Value *result);
bool lower_object_builtin(Lowerer *lw, const char *name, Expr *call, Value *result);
bool lower_scope_builtin(Lowerer *lw, const char *name, Expr *call, Value *result);

// The body of a dynamic class binds that name.
Fact *name_is_class_member(Lowerer *lw, const char *name);

// One of the features that core/class_intrinsics.py lists.
Fact *feature_is_needed(Lowerer *lw, const char *feature);

// name_hints.c

Map library_strings(Lowerer *lw);

// Those, and the words in the user's strings, of which a computed name is likely to be made.
Map collect_words(Lowerer *lw);
bool is_among_words(Lowerer *lw, const Map *words, const char *name);

// class_defs.c and class_objects.c

void lower_class_def(Lowerer *lw, Stmt *stmt);
Value construct(Lowerer *lw, Class *cls, Arguments args);
IrExpr *allocate_static(Lowerer *lw, Class *cls);

// On classic an enum's members do, as they are few and are compared all the time.
bool has_serial_from_birth(const Class *cls);
Value allocate_primitive(Lowerer *lw, Class *cls, IrExpr *id);
Value module_name(Lowerer *lw, Module *module);
Value define_class(Lowerer *lw, Value id);
Value known_class_inherits(Lowerer *lw, ValueVec ids);
Value known_class_name(Lowerer *lw, Value id);
Value known_qualified_name(Lowerer *lw, Value id);
Value known_class_module(Lowerer *lw, Value id);
// Lets the runtime ask for the name and bases of any class that a value of the type may be.
void describe_class_value(Lowerer *lw, Type type);
Value class_name_of(Lowerer *lw, Value cls, const char *attribute);

// strangers.c

bool is_comparison_method(const char *name);

// For an access of that name on a receiver of unknown type.
bool meets_only_classes_at_large(Lowerer *lw, const char *name);
void note_member_use(Lowerer *lw, const ClassGroup *group, Access access);
void note_dynamic_comparisons(Lowerer *lw, const ClassDef *def);
void note_assigned_attribute(Lowerer *lw, const char *name);

// For `type(name, bases, members)`, whose members may be comparisons that no string names.
void note_built_class(Lowerer *lw);

ClassVec static_classes_at_large(Lowerer *lw);

// Stops the program if the value has any other static class, as a comparison's operand may.
void refuse_strangers(Lowerer *lw, Value value);

// Those among tagged classes. The rest are added to `others`.
ClassVec classes_at_large(Lowerer *lw, ClassVec classes, ClassVec *others);

// operands.c

// For the parameters of a function that is being lowered.
void note_operands(Lowerer *lw, ValueVec values);

#endif
