// The text of --help. tools/manual.py reads it, so keep its headings and indentation.
#ifndef PYGML_HELP_H
#define PYGML_HELP_H

#include "cli/command.h"

Str help_overview(Arena *arena, const Command *const *commands, int count);
Str help_for_command(Arena *arena, const Command *command);

#endif
