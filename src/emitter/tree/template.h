// What the text of an IR_TEMPLATE says about its syntax and about when its arguments run.
#ifndef PYGML_EMITTER_TEMPLATE_H
#define PYGML_EMITTER_TEMPLATE_H

#include "base/target.h"
#include "base/text.h"
#include "emitter/tree/natives.h"

// Stands for an argument in a template's shape. UTF-8 has no such byte.
#define TEMPLATE_HOLE '\xFF'

typedef struct {
    int argument;      // `numbered` for $*
    bool is_delimited; // any expression can stand here without parentheses
} TemplateHole;

typedef struct {
    int uses;
    bool is_base;    // of `[` or `.`
    bool is_written; // the base of the accessor that the template assigns to
    bool is_callee;
    bool is_divisor;
    bool is_modulus;
    bool is_parsed; // within a call of real()
    bool is_in_braces;
    bool runs_first; // before every call that the template makes
} TemplateArgument;

typedef struct Template Template;

struct Template {
    Native native;
    const Template *with_handles; // the same for arguments that are ds indexes already, or NULL
    unsigned handles;             // a bit for each of those arguments
    const Template *unwrapped;    // the same without the parentheses around it all, or NULL
    const char *shape;
    const char *store_shape; // the same as the target of an assignment
    int width;
    VEC(TemplateHole) holes;
    int numbered;                // how many arguments come before those of $*
    TemplateArgument *arguments; // one more, for $*
    NameVec names;               // the identifiers, but for those after a dot
    int call_count;
    int access_count;    // accessors and bare names
    bool is_primary;     // needs no parentheses as an operand
    bool is_chainable;   // an accessor may follow it
    bool is_name;        // `c_red` or `global.name`
    bool is_call;        // and so may stand as a statement
    bool is_call_of_one; // `f($0)`
    bool is_statement;   // and no expression
    bool is_closed;      // a statement that needs no `;`
    bool is_conditional; // an argument may not run, or may run after an effect
    bool repeats;        // an argument may run many times, or as another instance
    bool names_self;
    bool names_kernel; // perhaps
    bool has_comment;
};

const Template *template_parse(Arena *arena, Target target, const char *text);

static inline const TemplateArgument *template_argument(const Template *template, int index)
{
    return &template->arguments[index < template->numbered ? index : template->numbered];
}

#endif
