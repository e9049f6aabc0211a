// What folding remembers of the statements that it has passed.
#ifndef PYGML_EMITTER_HISTORY_H
#define PYGML_EMITTER_HISTORY_H

#include "emitter/tree/seat.h"

// An atom that held an item of a tuple at that time, and does while that scope is open.
typedef struct {
    Expr *atom;
    int since;
    const Scope *scope;
} KnownItem;

typedef struct {
    int assigned_at;
    KnownItem *items; // the first few, or NULL
    Stmt *definition; // if it is the only one, and has been passed
    const Scope *scope;
    bool is_obstacle; // its definition has kept another value from moving
    Expr *known;      // true or false, in the arm of an `if` that tests it
} History;

typedef struct {
    Unit *unit;
    History *histories; // by the local's index
    int clock;
    int depth;       // of the block being folded
    int written_at;  // when the heap, a global or the engine last changed
    int branched_at; // when control last took one of several ways
    int freed_at;    // when classic last gave a list or a record back
    bool is_in_try;
    bool has_more; // for another round
    Scope *scope;
    Block *out; // the statements so far of the block being folded
    const Stmt *current;
} Folder;

static inline History *history_of(const Folder *folder, const Local *local)
{
    return &folder->histories[local->index];
}

// Whether no local in the expression has been assigned at that time or since.
bool history_is_unchanged(const Folder *folder, const Expr *expr, int time);

// Notes the items of a tuple that is made, or the one that a user's variable is given.
void history_note_items(Folder *folder, const Local *local, const Expr *value);

// An atom that holds that constant item of a tuple, or else the expression itself.
Expr *history_item(Folder *folder, Expr *expr, Seat seat);

// In an inner loop, a name that a tuple is unpacked to and that is read once costs too much.
bool history_is_passing_name(const Folder *folder, const Local *local, const Expr *value);

#endif
