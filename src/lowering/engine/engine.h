// Where Python meets GML: engine names, and the scripts and objects that GML reaches. This is what
// the rest of the lowering calls. A function that returns a bool says whether the matter was its
// own.
#ifndef PYGML_LOWERING_ENGINE_H
#define PYGML_LOWERING_ENGINE_H

#include "analysis/game_objects.h"
#include "lowering/objects/objects.h"

// conversions.c

// For what an entry returns.
IrExpr *value_to_gml(Lowerer *lw, Value value);
Value value_from_gml(Lowerer *lw, IrExpr *expr);

// On classic a number from GML may be an instance's id. This is for a test against that class.
Value adopt_as_instance_of(Lowerer *lw, Value value, const Class *cls);

// For `==` and `is`. GML gives an object as a number, and on classic an instance too.
void match_engine_operands(Lowerer *lw, Value *left, Value *right);

// engine_names.c and engine_calls.c

Value engine_load(Lowerer *lw, const Symbol *symbol);
Value engine_call(Lowerer *lw, const Symbol *symbol, Expr *call);

// Reads or, given a value, writes `gm.name`, `gm.name[i]`, `gm.globals.name`, `bat.alarm[i]` or an
// enum's member.
bool engine_access(Lowerer *lw, Expr *expr, const Value *stored, Value *result);

// `bat.alarm[0]`, where evaluating it twice is harmless.
bool is_repeatable_element(const Expr *expr);

// A name that only GML can know, in loose files.
Value foreign_load(Lowerer *lw, const char *name);
Value foreign_call(Lowerer *lw, const char *name, Expr *call);

// object_members.c

bool access_game_object(Lowerer *lw, Value receiver, Access access, Value *result);
bool access_object_group(Lowerer *lw, Value receiver, const ClassGroup *group, Access access,
                         Value *result);
bool access_object_class(Lowerer *lw, Class *cls, Access access, Value *result);

// Whether an instance may answer to a name that is no member of its class.
bool object_may_have(Lowerer *lw, Class *cls, Access access);

// references.c, creation.c, methods.c and reflection.c

// On classic an id from GML is a mere number, until it is asked for an attribute.
Value adopt_instance_id(Lowerer *lw, Value receiver, Access access);
Value create_instance(Lowerer *lw, Class *cls, Arguments args);
bool call_object_method(Lowerer *lw, Function *function, ValueVec values, Value *result);
bool lower_engine_intrinsic(Lowerer *lw, const char *name, Expr *call, Value *result);

// returned_lists.c

// Makes the items unknown of each list that Python both keeps and returns to GML. False if there
// was none left.
bool open_returned_lists(Lowering *lowering);

// Sets at large the objects that GML can reach, and the output's `private_fields`.
void share_structs(Lowering *lowering);

// entries.c, objects.c and keeper.c

// Makes roots of all that GML can reach.
void add_entries(Lowering *lowering);

// Puts the objects that are reached in the output.
void collect_objects(Lowering *lowering);

// After the main block of a program that is run.
void start_frames(Lowerer *lw);

#endif
