// The expansion knows no types. Where a program has `vars(thing)` or `type(thing)`, it cannot tell
// whether `thing` may be an enum's member, or an instance that is frozen or has a cached property,
// for which its plain classes would not do. Nor can it tell whether a `tuple` that is passed around
// ever meets a named tuple. It guesses not, and inference checks that. After a wrong guess the next
// round expands the program again, and leaves that class to the library.
#ifndef PYGML_GUESSES_H
#define PYGML_GUESSES_H

#include "analysis/classes.h"

bool guess_was_wrong(const Memory *memory, const ClassDef *def);

// The class has to be dynamic, or its `type` is taken. Does nothing if there was no guess.
void guess_withdraw(Program *program, const ClassDef *def);

// The program takes the `type` of such a value. An unknown one has a class that is at large, or
// any tagged one if a comparison method looks into its operand or passes it on.
void guesses_note_type_taken(Program *program, Type type);
void guesses_note_open_operand(Program *program);

// For each class when it is tagged, and when it is at large.
void guess_check(Program *program, const Class *cls);

#endif
