#include "analysis/guesses.h"

static const char *place_of(const ClassDef *def)
{
    return span_text(def->name_span).bytes;
}

bool guess_was_wrong(const Memory *memory, const ClassDef *def)
{
    return pair_map_get(&memory->wrong_guesses, place_of(def), NULL) != NULL;
}

void guess_withdraw(Program *program, const ClassDef *def)
{
    Memory *memory = program->memory;
    if (def->guess == GUESS_NONE)
        return;
    *pair_map_slot(memory->arena, &memory->wrong_guesses, place_of(def), NULL) = memory;
    memory->is_expanded = false;
    program->needs_another_round = true;
}

void guess_check(Program *program, const Class *cls)
{
    Guess guess = cls->def->guess;
    bool minds = guess == GUESS_STAYS_KNOWN ||
                 (guess == GUESS_STAYS_OUT_OF_SIGHT && program->takes_unknown_types);
    if (minds && (program->takes_types_of_operands || class_is_at_large(cls)))
        guess_withdraw(program, cls->def);
}

static void check_all(Program *program, bool *finding)
{
    if (*finding)
        return;
    *finding = true;
    VEC_EACH (i, program->tagged_classes)
        guess_check(program, program->tagged_classes.items[i]);
}

void guesses_note_open_operand(Program *program)
{
    check_all(program, &program->takes_types_of_operands);
}

void guesses_note_type_taken(Program *program, Type type)
{
    if (type.kinds & KIND_ANY)
        check_all(program, &program->takes_unknown_types);
    else if ((type.kinds & KIND_OBJECT) && type.cls->def->guess >= GUESS_STAYS_OUT_OF_SIGHT)
        guess_withdraw(program, type.cls->def);
}
