// Which parts of the heap a statement may change, in enough detail to tell that a loop leaves a
// length or a field alone.
#ifndef PYGML_EMITTER_ACCESS_H
#define PYGML_EMITTER_ACCESS_H

#include "emitter/tree/tree.h"

// A set of parts: the lengths of all lists, their items, and fields and globals, several of which
// share a bit. Rows are the items that are containers themselves.
typedef uint64_t Access;

#define ACCESS_LENGTHS ((Access)1)
#define ACCESS_ITEMS ((Access)1 << 62U)
#define ACCESS_ROWS ((Access)1 << 63U)
#define ACCESS_ALL (~(Access)0)

// Whether it takes a field, a ds index, a length or a constant item from `args[0]`.
static inline bool access_is_load(const Expr *expr)
{
    return expr->kind == EXPR_FIELD || expr->kind == EXPR_HANDLE ||
           expr_native(expr) == NATIVE_SIZE || expr_is_constant_item(expr);
}

// What a field, a global or a list's length reads, apart from its arguments. 0 for all else.
Access access_read(const Expr *expr);

// The local that the first argument is, or whose ds index it is; or NULL.
static inline Local *access_subject(const Expr *expr)
{
    const Expr *first = expr->count ? expr->args[0] : NULL;
    return expr_local(first && first->kind == EXPR_HANDLE ? first->args[0] : first);
}

// The local whose list the statement lengthens or shortens, or NULL.
static inline Local *access_resized(const Stmt *stmt)
{
    return expr_native(stmt->value) == NATIVE_RESIZE ? access_subject(stmt->value) : NULL;
}

// What the statement changes, apart from those in it and from the list of access_resized().
Access access_written(const Stmt *stmt);

// Notes in the routine what it may change, and whether it can still raise.
void access_summarise(const Unit *unit);

#endif
