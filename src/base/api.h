// The engine's built-in names, from runtime-gml/api/*.tsv.
#ifndef PYGML_API_H
#define PYGML_API_H

#include "base/target.h"
#include "base/text.h"

typedef enum {
    API_FUNCTION,
    API_CONSTANT,
    API_GLOBAL_VARIABLE,
    API_INSTANCE_VARIABLE,
    API_KEYWORD,
} ApiKind;

typedef struct {
    const char *name;
    const char *type; // as the table spells it, or NULL
    bool is_optional;
} ApiParameter;

enum { API_VARIADIC = -1 };

typedef struct {
    const char *name;
    ApiKind kind;
    const char *type;             // of the value or the result, as the table spells it, or NULL
    VEC(ApiParameter) parameters; // a variadic tail is the last of them, named "..."
    int least_arguments;
    int most_arguments; // or API_VARIADIC
    bool is_read_only;
    bool is_deprecated; // on classic such a name is reserved but unusable
} ApiName;

// NULL if the target has no such name. Classic's table has no types, so its names take theirs
// from modern's. Searches the table in place: nothing is loaded beforehand.
const ApiName *api_find(Arena *arena, Target target, const char *name);

// Whether the target has the name, without building its description.
bool api_has(Target target, const char *name);

// Offers every usable name of the target.
void api_suggest(Arena *arena, Target target, Suggestion *suggestion);

#endif
