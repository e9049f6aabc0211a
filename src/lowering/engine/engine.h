// Where Python meets GML: engine names, and the scripts and objects that GML reaches.
#ifndef PYGML_LOWERING_ENGINE_H
#define PYGML_LOWERING_ENGINE_H

#include "lowering/language.h"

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

// entries.c

void add_entries(Lowering *lowering);

#endif
