// What the files that write a dataclass share. Each group below is one file.
#ifndef PYGML_EXPANSION_DATACLASSES_H
#define PYGML_EXPANSION_DATACLASSES_H

#include "expansion/model.h"

// The default of a parameter that the method works out itself, and the test for it.
#define ABSENT "_py_absent.ABSENT"
#define IS_ABSENT "$isinstance(%s, _py_absent.Absent)"

// dataclass_fields.c

typedef enum {
    FIELDS_OF_INSTANCE,
    FIELDS_STORED,
    FIELDS_INIT_ONLY,
    FIELDS_SHOWN,
    FIELDS_COMPARED,
    FIELDS_HASHED,
    FIELDS_POSITIONAL,
    FIELDS_KEYWORD_ONLY,
} FieldChoice;

// Fills in the outline's fields, and rewrites the statements that declare them.
void dataclass_read_fields(Snippet *snippet, bool has_slots);
RecordFields dataclass_select(const Snippet *snippet, FieldChoice choice);
void dataclass_refuse_class(const Snippet *snippet, const char *message, const char *help);

// dataclasses.c

// As a method sees it, through `self`.
const char *dataclass_default(Snippet *snippet, const RecordField *field, const char *self);

// dataclass_freezing.c and dataclass_reflection.c

void dataclass_add_freezing(Snippet *snippet);
void dataclass_add_reflection(Snippet *snippet);

#endif
