// A finished tree as GML text, with marks.
#ifndef PYGML_EMITTER_PRINT_H
#define PYGML_EMITTER_PRINT_H

#include "emitter/tree/tree.h"

typedef struct {
    Unit *unit;
    Buffer out;
    MarkVec marks;
    GlobalVec globals;
    TemplateVec templates;
    int depth;             // of indentation
    int line;              // in the Python, as last marked
    const Expr *discarded; // the latest expression that stood as a statement
    InlinedLine announced; // the latest call that a comment has named
} Printer;

// Sets the routine's `parameters` and `body`, and notes the globals and templates that it uses.
void print_unit(Unit *unit);

static inline void print_name(Printer *printer, const Name *name)
{
    buffer_add_bytes(&printer->out, name->text.bytes, name->text.length);
}

void print_operation(Printer *printer, const Expr *expr);

static inline void print_expr(Printer *printer, const Expr *expr)
{
    if (expr->kind == EXPR_LOCAL)
        print_name(printer, expr->local->final_name);
    else
        print_operation(printer, expr);
}

// Where no operator stands beside it, as in a condition or an argument.
void print_alone(Printer *printer, const Expr *expr);

// As the left side of an assignment.
void print_target(Printer *printer, const Expr *target);

void print_mark(Printer *printer, MarkKind kind, int number);

void print_indent(Buffer *out, int depth);

#endif
