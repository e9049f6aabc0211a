// The ways in which a loop goes through a value. Private to this folder.
#ifndef PYGML_LOWERING_CURSOR_KINDS_H
#define PYGML_LOWERING_CURSOR_KINDS_H

#include "lowering/constructs.h"

typedef enum {
    CURSOR_RANGE,
    CURSOR_SEQUENCE, // a list or a tuple, or a str backwards
    CURSOR_TEXT,
    CURSOR_ENTRIES, // of a dict
    CURSOR_DEQUE,
    CURSOR_PRODUCT, // these two give pairs. Their parts hold the items
    CURSOR_COMBINATIONS,
    CURSOR_ROWS, // likewise, of any width
    CURSOR_COLUMNS,
    CURSOR_STEPPER,
    CURSOR_GROUP, // gives a tuple with an item from each of its parts
    CURSOR_MAP,
} CursorKind;

typedef enum { GIVES_KEYS, GIVES_VALUES, GIVES_ITEMS } EntryPart;

struct Cursor {
    CursorKind kind;
    Expr *expr;
    Value source;
    IrExpr *position;
    bool is_follower; // another cursor steps its position
    bool starts_late; // not at the first item of its sequence
    bool is_strict;   // its parts must be of one length
    IrExpr *step;
    IrExpr *limit; // NULL if it never ends, or has to be read each time
    IrExpr *count; // of its items, or NULL
    Value item;
    VEC(Cursor *) parts;
    ValueVec cells; // of rows, one row after another
    IrExpr *turn;   // counts up to the limit in place of the position; or NULL
    IrExpr *place; // of a str's next character, a dict's next entry, a deque's head, a pair's first
    Region runs;   // the loop around that over a str, if there is one
    IrExpr *entries; // these three are a dict's; a deque's slots are the first
    IrExpr *entries_length;
    EntryPart gives;
    Cursor *arguments; // these two are a map's
    Applied function;
};

Cursor *new_cursor(Lowerer *lw, Cursor model);
IrExpr *new_counter(Lowerer *lw, IrExpr *start);

// range_cursor.c

Value one_below(Lowerer *lw, Value number);
Cursor *open_range(Lowerer *lw, Expr *call, bool is_reversed);
Cursor *open_range_object(Lowerer *lw, Value range);

// `(-1, 0, 1)` is as good as a range. NULL for anything but evenly spaced ints.
Cursor *open_progression(Lowerer *lw, const Expr *display);
void fetch_number(Lowerer *lw, Cursor *cursor, IrStmt *loop);

// text_cursor.c

Cursor *open_text(Lowerer *lw, Value text);

// Around the loop, if the cursor is over a str that may be long. Gives the outer loop, or NULL.
IrStmt *begin_runs(Lowerer *lw, Cursor *cursor);
void end_runs(Lowerer *lw, const Cursor *cursor);
void fetch_character(Lowerer *lw, Cursor *cursor, IrStmt *loop);

// pair_cursor.c

// NULL, with nothing evaluated, for any other call.
Cursor *open_pairs(Lowerer *lw, Expr *call);
void fetch_pair(Lowerer *lw, Cursor *cursor, IrStmt *loop);

// row_cursors.c

// NULL, with nothing evaluated, for anything but a few tuples that are written out.
Cursor *open_rows(Lowerer *lw, const Expr *display);
void fetch_row(Lowerer *lw, Cursor *cursor, IrStmt *loop);

// `zip(*rows)`. NULL unless they are a list of lists.
Cursor *open_columns(Lowerer *lw, Value rows);
void fetch_column(Lowerer *lw, Cursor *cursor, IrStmt *loop);

// deque_cursor.c

// NULL unless it is a plain deque.
Cursor *open_deque(Lowerer *lw, Value deque);
void fetch_slot(Lowerer *lw, Cursor *cursor, IrStmt *loop);

// dict_cursor.c

// For the current node. Both fail unless it is a plain dict or set whose keys the loop leaves in.
bool can_open_dict(Lowerer *lw, Value dict, const char *method, const Stmt *loop);
Cursor *open_dict(Lowerer *lw, Value dict, const char *method, const Stmt *loop);
void fetch_entry(Lowerer *lw, Cursor *cursor, IrStmt *loop);
void step_dict(Lowerer *lw, const Cursor *cursor);

#endif
