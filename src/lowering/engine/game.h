// What the files of this folder share.
//
// Python holds an instance as a reference: a record with its class's id and the instance's. An
// instance keeps its one reference, so identity, hashing and dispatch are those of any static
// class. Its attributes are instance variables, reached through the id.
//
// Where the id is at hand, as for `self`, the value is the call that would fetch the reference. An
// access takes the id back out of that call, so `self.x += 2` in an event is `x += 2`.
#ifndef PYGML_LOWERING_GAME_H
#define PYGML_LOWERING_GAME_H

#include "lowering/constructs.h"

// conversions.c. A `type` is as the table of the engine's names spells it, or NULL.

Value typed_from_gml(Lowerer *lw, IrExpr *expr, const char *type);
IrExpr *typed_to_gml(Lowerer *lw, Value value, const char *type);

// None, marked so that comparing with it also finds the number by which GML means it.
Value noone_value(Lowerer *lw);

// A variable that GML shares. `stored` collects what Python puts in it.
IrExpr *shared_to_gml(Lowerer *lw, Place *stored, Value value);
Value shared_from_gml(Lowerer *lw, const char *name, Place *stored, IrExpr *expr);

// Whether classic's collector has to know where such a value is kept.
bool needs_root(Lowerer *lw, Type type);

// annotations.c

// A scalar's type or an instance's; else ANY.
Type annotated_type(Lowerer *lw, const Scope *scope, const Expr *annotation);
Value believed_from_gml(Lowerer *lw, IrExpr *expr, Type type);

// Gives a value of unknown type that of a plain class or a list.
Value believe_parameter(Lowerer *lw, const Param *param, Value value);

// engine_names.c

IrExpr *gml_text(Lowerer *lw, const char *text, Effect effect);
void reserve_name(Lowerer *lw, const char *name);

// What `@export` or an event's decorator does at run time, among others.
Value inert_decorator(Lowerer *lw);

// An error in the user's own code. In a dispatch script, which serves other classes too, it raises.
Value refuse_access(Lowerer *lw, const char *code, const char *message, const char *remedy);

// Nothing of ours is known to the GML around it, and nothing of that to us.
bool is_loose(const Program *program);
bool host_mentions(const Program *program, const char *name);

// A built-in variable or an element of one. `id` is the instance's, or NULL for a global.
Value access_builtin(Lowerer *lw, IrExpr *id, const ApiName *api, IrExpr *index,
                     const Value *stored);

// engine_arguments.c. `api` is NULL for a function of the user's GML.

// These two report what is wrong.
bool has_positional_arguments(Lowerer *lw, const char *name, const Expr *call);
ValueVec lower_gml_arguments(Lowerer *lw, const ApiName *api, const Expr *call);
IrExpr *argument_for_gml(Lowerer *lw, const ApiName *api, int index, Value value);

// gml_functions.c

// `value_1, value_2`
const char *parameter_names(Arena *arena, int count);

// The function that the Python source defines, in the `gm` module.
Value written_function(Lowerer *lw, const char *name, const char *source);
Value engine_function_value(Lowerer *lw, const ApiName *api);
void note_script_value(Lowerer *lw, const HostName *script);
bool holds_scripts(Lowerer *lw);

// MISSING unless that is the index of a script that is used as a value.
Value script_function(Lowerer *lw, IrExpr *index);

// name_uses.c

typedef enum {
    USE_CALLS,             // `name(...)`
    USE_ASSIGNS_ATTRIBUTE, // `a.name = b`
    USE_AS_OWNER,          // `a.name.b`, where no number has a `b`
} NameUse;

bool python_uses(Lowerer *lw, NameUse use, const char *name);

// traits.c: what the table does not say of the engine's names.

Effect engine_effect(const char *name);
bool engine_gives_int(const char *name);
bool engine_keeps_ints(const char *name);
bool engine_shows_values(const char *name);
bool engine_stores_in_array(const char *name);
bool engine_uses_self(const char *name, int argument_count);

// The value of a `vk_*` or `ev_*` constant; -1 for any other name.
int engine_constant(const char *name);

// results.c

Value engine_result(Lowerer *lw, const ApiName *api, const Expr *call, ValueVec args,
                    IrExpr *result);
Value lower_choose(Lowerer *lw, ValueVec values);

// running_gml.c

Value insert_gml(Lowerer *lw, Expr *call);

// The program calls or mentions that function, and the rest of it has to allow for this.
void note_gml_name(Lowerer *lw, const char *name);

// Whether a `try` may be active around the code.
bool may_catch(Lowerer *lw);

// Runs a piece of GML as the instance, or as whoever is running if `id` is NULL. Returns its
// value if that is wanted.
IrExpr *run_gml(Lowerer *lw, IrExpr *id, IrExpr *code, bool has_result);

// references.c

bool type_is_game_object(Type type);
Type type_of_object(Class *cls, bool is_exact);
// Whether `instance_change` is used.
bool instances_change(Lowerer *lw);

// For an instance that the engine counts as that object's. Its class may yet be another: it may
// have changed, or the IDE may have given its object that parent.
Type type_of_held_object(Lowerer *lw, Class *cls, bool is_exact);
IrExpr *own_id(Lowerer *lw);
IrExpr *other_id(Lowerer *lw);
bool is_own_id(const IrExpr *id);

// The instance must exist whenever the value is used.
Value reference_to(Lowerer *lw, IrExpr *id, Type type);

// The id from which `reference_to` made the value, or NULL.
IrExpr *id_at_hand(Value reference);
IrExpr *id_of_instance(Lowerer *lw, Value reference);

// `text` after the instance's dot, if it needs one. Its $0 is `index`.
IrExpr *instance_variable(Lowerer *lw, IrExpr *id, const char *text, IrExpr *index);

bool some_object_has(Lowerer *lw, Access access);

// Between a class's id and the engine's object.
IrExpr *object_of_class(Lowerer *lw, Value cls);
Value class_of_object(Lowerer *lw, IrExpr *object);
IrExpr *nearest_class_id(Lowerer *lw, IrExpr *object);

// liveness.c

// Keeps that function of the runtime out of its callers.
void mark_cold(Lowerer *lw, const char *name);

// Raises ReferenceError if the instance is gone.
IrExpr *live_instance_id(Lowerer *lw, Value reference);

// variables.c

// NULL if the name is no built-in instance variable.
const ApiName *builtin_variable(Lowerer *lw, const char *name);

// In ASCII and short enough to take a suffix.
const char *legal_name(Arena *arena, const char *name);

// GML is known to use the variable. With no name: any variable.
void open_variable(Lowerer *lw, const char *name);
bool variable_may_exist(Lowerer *lw, Class *cls, const char *name);
Field *variable_field(Lowerer *lw, Class *cls, const char *name);
// Tells classic's collector of what `instance_copy` gave that instance.
void remember_copied_variables(Lowerer *lw, IrExpr *id);
Value access_variable(Lowerer *lw, Value receiver, const ClassGroup *group, Access access);

// defaults.c: class attributes.

void settle_class_attributes(Program *program, Class *cls);
Value load_class_attribute(Lowerer *lw, const Member *member);
Fact *class_attribute_changes(Lowerer *lw, const char *name);

// A class attribute that is neither a method, a class nor a descriptor.
bool is_data_attribute(Lowerer *lw, const Member *member);

// Whether Create gives each instance its own copy.
bool is_copied_attribute(Lowerer *lw, Class *cls, const Member *member);
bool has_own_defaults(Lowerer *lw, Class *cls);
void copy_defaults(Lowerer *lw, Class *cls, Value self);
void read_settings(Program *program, const Class *cls, BundleObject *settings);
bool create_sets_variable(const Class *cls, const char *name);

// descriptors.c

bool member_may_be_descriptor(Lowerer *lw, const Member *member);

// What the class has, through an instance or the class. `member` may be NULL.
Value read_object_member(Lowerer *lw, Value receiver, const Member *member, Access access);

// The instance variable, unless a data descriptor comes first.
Value access_past_descriptor(Lowerer *lw, Value receiver, const ClassGroup *group, Access access);

// methods.c

// Makes the parameter stand for the reference itself, where that is safe. Returns its value.
Value bind_reference(Lowerer *lw, int index, Value reference);

// NULL if the member is no method, with or without decorators.
const FunctionDef *member_definition(const Member *member);
void call_member(Lowerer *lw, const Member *member, Value self, Arguments args);

// The object's method that the code is part of, or NULL.
const Function *enclosing_method(const Lowerer *lw);

// The id of the instance on which an engine call here acts; NULL for whoever is running.
IrExpr *subject_id(Lowerer *lw);

// creation.c

bool python_calls_create(Lowerer *lw, const Class *cls);

// Opens a Create event. Leaves it if Python will call `create` itself.
void skip_deferred_create(Lowerer *lw, const Class *cls);
Value list_instances(Lowerer *lw, Class *cls);

// events.c

enum {
    EVENT_CREATE,
    EVENT_DESTROY,
    EVENT_ALARM,
    EVENT_STEP,
    EVENT_COLLISION,
    EVENT_KEY_DOWN,
    EVENT_MOUSE,
    EVENT_OTHER,
    EVENT_DRAW,
    EVENT_KEY_PRESSED,
    EVENT_KEY_RELEASED,
    EVENT_CLEAN_UP = 12,
    EVENT_GESTURE,
};
enum { STEP_BEGIN = 1, OTHER_GAME_END = 3, OTHER_ROOM_END = 5 };

typedef struct {
    int type;
    int number;
    Class *collider;
    const char *method;
} Event;

typedef VEC(Event) EventVec;

// False if no event has that name.
bool event_named(const char *name, Event *event);

// Those of the class and its bases. Mistakes in the decorators are reported only if `reports`.
EventVec events_of(Program *program, const Class *cls, bool reports);

// objects.c and object_checks.c

Fact *has_objects(Lowerer *lw);
const char *object_name(Lowering *lowering, Class *cls);

// The engine's object, which this makes part of the output.
IrExpr *object_index(Lowerer *lw, Class *cls);

// Whether the class has that member, and its parent has another or none.
bool object_introduces(const Class *cls, const char *name);
bool is_event_code(const Instance *instance);
void add_object(Lowering *lowering, Class *cls);

void warn_if_assumed(Program *program, const Class *cls, Span span);

// Finds the user's objects, reports what is wrong with them, and returns them.
ClassVec check_objects(Program *program);

// short_form.c

void rewrite_short_forms(Program *program);

// entries.c, method_entries.c and parameter_uses.c

bool is_used_as_number(Lowerer *lw, const Param *param);
bool is_used_as_instance(Lowerer *lw, const Param *param);

// The name that `@export` pins; NULL without that decorator.
const char *exported_name(Program *program, const Scope *scope, ExprVec decorators,
                          const char *name);

// NULL after reporting why GML cannot call it. With `cls`, it is a method of that object.
Instance *add_entry(Lowering *lowering, Function *function, Class *cls, const char *name,
                    bool is_exported);
void add_method_entries(Lowering *lowering, ClassVec objects);

// keeper.c

// Whether the project's GML may leave it deactivated.
bool keeper_may_sleep(const Program *program);
void note_restart(Lowerer *lw);

// Brings it back after instances were deactivated, if the program has one.
void wake_keeper(Lowerer *lw);
IrExpr *test_not_keeper(Lowerer *lw, IrExpr *id);
void add_keeper(Lowering *lowering);

#endif
