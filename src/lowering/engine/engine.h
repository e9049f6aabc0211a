// Where Python meets GML: engine names, and the scripts and objects that GML reaches.
#ifndef PYGML_LOWERING_ENGINE_H
#define PYGML_LOWERING_ENGINE_H

#include "analysis/game_objects.h"
#include "lowering/objects/objects.h"

// engine.c

Value engine_load(Lowerer *lw, const Symbol *symbol);
Value engine_call(Lowerer *lw, const Symbol *symbol, Expr *call);

// Reads or, given a value, writes `gm.name`, `gm.name[i]`, `gm.globals.name` or an enum's member.
// False if the expression is none of those.
bool engine_access(Lowerer *lw, Expr *expr, const Value *stored, Value *result);

// A name that only GML can know, in loose files.
Value foreign_load(Lowerer *lw, const char *name);
Value foreign_call(Lowerer *lw, const char *name, Expr *call);
IrExpr *value_to_gml(Lowerer *lw, Value value);
Value value_from_gml(Lowerer *lw, IrExpr *expr);

// Objects and their instances. Those that return a bool say whether they dealt with the matter.

bool access_game_object(Lowerer *lw, Value receiver, Access access, Value *result);
bool access_object_group(Lowerer *lw, Value receiver, const ClassGroup *group, Access access,
                         Value *result);
bool access_object_class(Lowerer *lw, Class *cls, Access access, Value *result);
bool object_may_have(Lowerer *lw, Class *cls, Access access);
Value adopt_instance_id(Lowerer *lw, Value receiver, Access access);
Value create_instance(Lowerer *lw, Class *cls, Arguments args);
bool call_object_method(Lowerer *lw, Function *function, ValueVec values, Value *result);
bool lower_engine_intrinsic(Lowerer *lw, const char *name, Expr *call, Value *result);
void collect_objects(Lowering *lowering);

// entries.c

void add_entries(Lowering *lowering);

#endif
