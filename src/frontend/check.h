// The rules that CPython applies after parsing, which depend on what surrounds a construct.
#ifndef PYGML_CHECK_H
#define PYGML_CHECK_H

#include "frontend/ast.h"
#include "frontend/reporter.h"

// Where `return`, `break`, `yield`, `await`, `import *` and `from __future__` may stand.
void check_placement(Reporter *reporter, const SyntaxTree *tree);

// `global`, `nonlocal` and `:=`, and what each pattern captures.
void check_scopes(Arena *scratch, Reporter *reporter, const SyntaxTree *tree);

// Returns the names that the case's pattern captures.
NameVec check_pattern(Arena *scratch, Reporter *reporter, const MatchCase *match_case,
                      bool is_last);

#endif
