// The classes that are GameMaker objects: `GameObject`, the project's own objects, and whatever
// inherits them. They are always static. The first two kinds are declared in the module `gm`.
#ifndef PYGML_GAME_OBJECTS_H
#define PYGML_GAME_OBJECTS_H

#include "analysis/classes.h"

// A name for `GameObject` that no program can hide.
#define GAME_OBJECT_ROOT ".GameObject"

// The class that `gm` has under that name, resolved; or NULL.
Symbol *game_object_symbol(Program *program, const char *name);
Class *game_object_root(Program *program);

// In loose files: from the next round on, this unknown name is one of the user's objects.
void game_object_assume(Program *program, const char *name);

bool class_is_game_object(const Class *cls);
bool class_is_ide_object(const Class *cls);

// The base that is an object, which may be `GameObject`; NULL for that itself.
Class *game_object_parent(const Class *cls);

// An object shares a family with its parents, but with no plain class that it inherits.
void game_object_join_family(Program *program, Class *cls);

// The name of the decorator, if it is one of `gm`'s, which only the compiler reads. Else NULL.
const char *gm_decorator_name(Program *program, const Scope *scope, const Expr *decorator);
ExprVec decorators_without_gm(Program *program, const Scope *scope, ExprVec decorators);

#endif
