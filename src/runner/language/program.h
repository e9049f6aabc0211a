// A whole game's GML: the texts, and the one namespace that scripts, assets, enums and built-ins
// share.
#ifndef PYGML_RUNNER_PROGRAM_H
#define PYGML_RUNNER_PROGRAM_H

#include "runner/language/syntax.h"

// These copy their text. Nothing is compiled before program_compile().
void program_add_script(Program *program, const char *name, Str text);
Function *program_add_event(Program *program, const char *title, Str text);
void program_add_macro(Program *program, const char *name, Str text);
void program_add_asset(Program *program, const char *name, Value value);

void program_compile(Program *program);

// What the name means globally, asking the engine's tables the first time.
Meaning program_meaning(Vm *vm, Symbol *name);

// Refuses a name that is taken.
void program_declare(Program *program, Symbol *name, Meaning meaning, const char *unit, int line);

Function *program_function(Program *program, const char *name, const char *title, const char *unit);

// Gives the function a value by which GML can call it.
void program_number(Program *program, Function *function);

#endif
