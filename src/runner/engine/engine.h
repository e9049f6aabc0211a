// The game around the code: objects, instances, rooms and frames. This is what the machine and the
// runner need of it; world.h is what its own files share.
#ifndef PYGML_RUNNER_ENGINE_H
#define PYGML_RUNNER_ENGINE_H

#include "runner/language/program.h"

void world_create(Vm *vm);
void world_destroy(Vm *vm);

// Call these before compiling: they add code and names to the program.
void world_load_project(Program *program, const char *path);
void world_add_object(Program *program, const BundleObject *given);
void world_link(Program *program);

// Enters the first room, calls `entry` there unless it is NULL, and plays the frames.
void world_play(Vm *vm, Function *entry);
int world_frames_played(const Vm *vm);
double world_seconds(const Vm *vm); // that those frames stand for

// Each ends with an empty entry.
extern const Builtin instance_builtins[], asset_builtins[], room_builtins[], collision_builtins[],
    input_builtins[], camera_builtins[], recording_builtins[], network_builtins[],
    transfer_builtins[];

// Stands in for a built-in whose only effect is to be seen or heard. NULL for any other.
const Builtin *recording_find(const ApiName *function);

void world_mark(Vm *vm);
// The instance with that id, or the first of that object. NULL if there is none.
Struct *world_find_scope(Vm *vm, int64_t number);
// The same for `variable_instance_get` and its kin, which overlook some instances.
Struct *world_find_scope_by_name(Vm *vm, Value owner);
bool world_has_object(const Vm *vm, int64_t number);
// The active instances of an object and its children, of `all`, or the one with that id.
Array *world_select(Vm *vm, int64_t number);

// Built-in variables. A number is 0 if the runner lacks the variable.
int world_variable_number(const char *name);
Value world_get(Vm *vm, const Symbol *name);
void world_set(Vm *vm, const Symbol *name, Value value);
int instance_variable_number(const char *name);
Value instance_get(Vm *vm, Instance *instance, const Symbol *name);
void instance_set(Vm *vm, Instance *instance, const Symbol *name, Value value);

int instance_id(const Instance *instance);
// Whether `with` goes to it: it is neither destroyed nor deactivated.
bool instance_is_visited(const Instance *instance);
void instance_mark(Vm *vm, Instance *instance);

#endif
