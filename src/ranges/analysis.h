// What is known of the program as a whole. Private to this folder.
//
//     survey.c     finds the functions, and which of them run often or under a `try`
//     families.c   finds which containers may be the same one, and which are seen only here
//     walk.c       goes through a function, again whenever a cell that it read has grown
//     findings.c   notes on the way what holds where the code might be improved
//     rewrite.c    changes the code, by the findings of each function's last walk
//
// All this holds only while fields and globals are written by IR_ASSIGN alone, and while a function
// is reached only by a call, as a root of the program, or through an IR_REFERENCE or an IR_FRAME.
#ifndef PYGML_RANGES_ANALYSIS_H
#define PYGML_RANGES_ANALYSIS_H

#include "base/pair_map.h"
#include "ir/build.h"
#include "ranges/interval.h"

typedef struct Finding Finding;
typedef struct Flow Flow;
typedef struct Procedure Procedure;
typedef VEC(Finding) FindingVec;
typedef VEC(Procedure *) ProcedureVec;

// The numbers that some function puts in a place, for the functions that take them out.
typedef struct {
    Range range;
    int growths;
    int last_grown; // in which visit
    ProcedureVec readers;
    const Procedure *last_reader; // or NULL
} Cell;

// So many of a tuple's first items are told apart.
enum { MOST_TUPLE_PARTS = 4 };

typedef struct {
    Cell items;
    Cell length;
    Cell holds_none; // of a dict: 1 if a value may be None
    Cell *parts;     // of a tuple; or NULL
} FamilyCells;

// Lists, tuples or dicts that may stand in the same variable. Other values have a family too, which
// says nothing.
typedef struct Family Family;
typedef struct Record Record;
typedef struct {
    Family *items[MOST_TUPLE_PARTS]; // of a tuple, until it is blurred
    Family *entries;                 // of a dict or a set: its list of codes and keys
} FamilyParts;

struct Family {
    Family *merged_into;
    Family *items;
    FamilyParts *parts; // or NULL
    FamilyCells *cells;
    Record *shared_keys; // of dicts, once all families are known
    uint8_t rank;        // at least the length of any chain of merges that ends here
    bool grows;          // after its display
    bool shrinks;        // these three are for dicts and sets
    bool is_counted;     // its size is read
    bool is_walked;      // its entries are read
    bool is_blurred;     // all its items have one family, as they are read by any index
    bool is_untracked;   // a list that the runtime fills and empties unseen
    bool is_read_whole;  // by a function that only reads
    bool is_pushed_to;
    bool is_reshaped; // so that it may have any length
    bool is_heap;
    bool shows_layout; // something may depend on where its items lie
};

// A new dict, with the codes of the constant keys in its display.
struct Record {
    Family *family;
    VEC(Str) codes;
};

// What a field of that name shows of a dict or a set.
typedef enum {
    KEYED_NOTHING,
    KEYED_TABLE,
    KEYED_SIZE,
    KEYED_ENTRIES,
    KEYED_PLACES,
    KEYED_GAPS
} KeyedPart;

// A global, a numbered field, or all the runtime's fields of one name.
typedef struct {
    Cell cell;
    Family *family;
    int index; // in the analysis's `stores`
    KeyedPart part;
    bool is_met;
    bool is_written;
    bool is_open; // code that is not seen here may write it
} Store;

typedef struct {
    Procedure *callee;
    bool is_in_loop;
    bool is_in_try;
} CallSite;

// Whether a call that returns may have changed the heap or a global.
typedef enum { WRITES_UNDECIDED, WRITES_SOMETHING, WRITES_NOTHING } Writes;

struct Procedure {
    IrFunction *function;
    VEC(CallSite) calls;
    int caller_count;
    uint8_t operation; // of a call of it
    bool is_open;      // called by code that is not seen here
    bool is_referenced;
    bool only_reports; // what it is given is a key, which nothing can change
    bool keeps_heaps;  // it is of library/_heap.py
    bool calls_indirectly;
    bool runs_often;
    bool runs_under_try;
    Writes writes;
    int size;         // in statements, or more than LONGEST_GLIMPSED if it has a loop or its like
    int size_in_full; // with its callees; 0 until that is needed

    unsigned char *assignments; // by variable: 0, 1 or more
    Family **families;          // by variable
    bool *displays;             // by variable: it holds a list or dict that is being written out
    Family *result_family;
    Cell *parameters;
    Cell result;
    bool is_queued;
    int visits;
    int latest_visit;
    FindingVec findings;
};

// A call that keeps up the size or the entries of a dict or a set.
typedef struct {
    IrStmt *stmt;
    Family *family;
} Upkeep;

// In statements: see glimpses.c.
enum { LONGEST_GLIMPSED = 64 };

// A question or a peek whose answer depends on whether a heap is kept sorted.
typedef struct {
    IrExpr *expr;
    Family *family;
} HeapUse;

// Beyond this a callee waits its turn, so that a long chain of calls cannot overflow the stack.
enum { DEEPEST_VISIT = 32 };

typedef struct {
    Arena *arena;
    Arena *scratch; // for the survey of one function
    const IrProgram *program;
    ProcedureVec procedures; // callers first, where there is no recursion
    PairMap by_field_name;
    Map spellings;        // of operations that are templates
    Map helpers;          // and of those that are calls
    PairMap spellings_at; // of templates, by the address of their text
    Map fields;
    VEC(Store *) stores; // those of numbered fields first, from 1
    VEC(Family *) sites; // of the expressions that make containers
    bool has_indirect_call_under_try;
    bool drops_keys; // anything does, from any dict or set
    Family *unknown; // the lists that code not seen here can reach
    VEC(Family *) read_whole;
    VEC(Upkeep) upkeep;
    VEC(Record) records;
    VEC(HeapUse) heap_uses;
    bool knows_families;
    ProcedureVec queue;
    Procedure *current; // whose statements are being read
    Procedure *visited; // the same, or the caller during a glimpse
    int visit_count;
    int visit_depth;
    Flow *flows[DEEPEST_VISIT]; // so that a walk reuses the memory of an earlier one that deep

    // Only their addresses matter: they name what is remembered.
    char tuple_fields;
    char text_codes;
    char dict_keys;
    char dict_values;
} Analysis;

static inline bool has_blocks(const IrStmt *stmt)
{
    return stmt->kind == IR_IF || stmt->kind == IR_LOOP || stmt->kind == IR_BLOCK ||
           stmt->kind == IR_SWITCH || stmt->kind == IR_TRY || stmt->kind == IR_WITH;
}

// operations.c

// The templates and the runtime's functions whose meaning matters here.
typedef enum {
    OPERATION_OTHER,
    OPERATION_MISSING,
    OPERATION_LOOKS, // only looks at its arguments
    OPERATION_COUNT, // likewise, and gives a size
    OPERATION_TEXT_LENGTH,
    OPERATION_IDENTITY, // gives its argument
    OPERATION_REAL,
    OPERATION_IS_NONE, // with a second argument: of a look-up in a dict that holds no None
    OPERATION_ABS,
    OPERATION_MIN,
    OPERATION_MAX,
    OPERATION_CLAMP,
    OPERATION_FLOOR,
    OPERATION_CEIL,
    OPERATION_POWER,
    OPERATION_ANGLE,
    OPERATION_IS_FINITE,
    OPERATION_IS_EXACT_FLOAT,
    OPERATION_IS_NONZERO,
    OPERATION_ARE_ORDINARY, // two floats, and whether the sign of a zero matters; may be false
    OPERATION_CODE_OF_CHARACTER,
    OPERATION_CHARACTER_OF_CODE,
    OPERATION_TEXT_PART, // some of its first argument
    OPERATION_TEXT_CASE,
    OPERATION_POSITION, // in a text, or -1
    OPERATION_IS_ASCII,
    OPERATION_CHARACTER_AT, // with a third argument: the character is there
    OPERATION_IS_EMPTY_TEXT,
    OPERATION_IS_EXACT,  // may also be false for a negative int
    OPERATION_IS_WITHIN, // index, length
    OPERATION_IS_BEFORE, // position, stop, step
    OPERATION_NEW_LIST,  // with the arguments of a TurnCount: so many items come before its use
    OPERATION_LIST_OF,
    OPERATION_LENGTH,
    OPERATION_FIND, // an item's index, or -1
    OPERATION_PUSH,
    OPERATION_FILL,   // pushes what a new list's length has allowed for
    OPERATION_REMOVE, // these four may leave the list with any length
    OPERATION_POP,
    OPERATION_INSERT, // the item last
    OPERATION_COPY,   // see copied_list()
    OPERATION_REORDER,
    OPERATION_SAME_ITEMS, // these five make a new list from the items of their first argument
    OPERATION_SOME_ITEMS,
    OPERATION_PADDED_ITEMS,   // list, least length
    OPERATION_JOINED_ITEMS,   // and of their second
    OPERATION_REPEATED_ITEMS, // list, count
    OPERATION_SPILLS_ITEMS,   // may do anything with the items of its last argument, a list
    OPERATION_GET,
    OPERATION_SET,
    OPERATION_TUPLE_OF,
    OPERATION_TUPLE_FIELD,
    OPERATION_DICT_GET, // these three take the dict and a key's code
    OPERATION_DICT_HAS,
    OPERATION_DICT_SET,
    OPERATION_DICT_MAY_CHANGE, // dict, whether new keys count as well, and its first size
    OPERATION_DICT_HOLDS,      // dict, code: the key is known to be there
    OPERATION_HIDES_LAYOUT,    // heap, whether it could be kept sorted
    OPERATION_TEXT_CODE,
    OPERATION_CODE_FOR_KEY, // gives its first argument, which is the code of the second
    OPERATION_OR_ELSE,
    OPERATION_REPEATED_ITEM, // item, count
    OPERATION_CHECKED_GET,
    OPERATION_CHECKED_SET,
    OPERATION_LEN_OF_TEXT,
    OPERATION_CHARACTER,
    OPERATION_TEXT_AFTER,   // text, start
    OPERATION_TEXT_BETWEEN, // text, start, stop
    OPERATION_INT_TEXT,
    OPERATION_NEW_DICT,
    OPERATION_DICT_COPY,
    OPERATION_DICT_PUT,   // the dict first, the value last; the key may be new
    OPERATION_DICT_DROP,  // of some keys from its first argument
    OPERATION_DICT_COUNT, // keeps up the dict's size
    OPERATION_DICT_ORDER, // keeps up its entries
    OPERATION_KEY_CODE,
    OPERATION_MODULO,
    OPERATION_WIDE_MODULO, // two operands and the modulus
    OPERATION_FLOOR_DIVIDE,
    OPERATION_BIT_AND,
    OPERATION_BIT_OR,
    OPERATION_BIT_XOR,
    OPERATION_FLOAT_TO_INT,
    OPERATION_FLOAT_FLOOR,
    OPERATION_FLOAT_CEIL,
    OPERATION_FLOAT_ROUND,
    OPERATION_FLOAT_MODULO,
    OPERATION_SHIFT_LEFT,
    OPERATION_SHIFT_RIGHT,
    OPERATION_ROOT,
    OPERATION_SINE,
    OPERATION_COSINE,
} Operation;

void index_operations(Analysis *analysis);
Operation operation_of_function(const Analysis *analysis, const IrFunction *function);

// Of anything but an IR_CALL.
Operation operation_as_spelt(Analysis *analysis, const IrExpr *expr);

// The survey has marked every expression.
static inline Operation operation_of(const IrExpr *expr)
{
    return (Operation)expr->operation;
}

enum { ARRAY_COPY_ARGUMENTS = 5 };

// The list whose items go into the first argument: `ds_list_copy(to, from)`, `array_copy(to, at,
// from, ...)`. The runtime never copies to beyond the end, which would fill the gap with zeros.
static inline const IrExpr *copied_list(const IrExpr *copy)
{
    return copy->args[copy->count == ARRAY_COPY_ARGUMENTS ? 2 : 1];
}

// survey.c

// Finds the families too.
void survey_program(Analysis *analysis);

static inline Procedure *procedure_of(const IrFunction *function)
{
    return function->ranges_data;
}

// Whether it can be assigned again after it was read. Most temporaries cannot.
static inline bool variable_may_change(const Procedure *procedure, const IrVariable *variable)
{
    return variable->name || procedure->assignments[variable->index] > 1;
}

// Of an IR_GLOBAL or an IR_FIELD that the survey has met.
static inline Store *store_of(const Analysis *analysis, const IrExpr *expr)
{
    return analysis->stores.items[expr->ranges_index];
}

// families.c

void families_start(Analysis *analysis);
void families_follow(Analysis *analysis, Procedure *procedure);

// Once it is known which procedures and stores are open.
void families_finish(Analysis *analysis);

// The family of what the expression gives, in the current procedure.
Family *family_of(Analysis *analysis, const IrExpr *expr);
Family *family_root(Family *family);
FamilyCells *family_cells(Analysis *analysis, Family *family);

// The cell of a tuple's item, or that of all its items.
Cell *family_part_cell(Analysis *analysis, Family *tuple, const IrExpr *index);

// heaps.c

// For each call and template. `made` is the family of what it gives.
void heaps_note_use(Analysis *analysis, const IrExpr *expr, Family *made);
void heaps_decide(Arena *arena, const Analysis *analysis);

// records.c

// For a statement that makes a dict.
void records_add(Analysis *analysis, const IrBlock *block, int index);
void records_finish(const Analysis *analysis);
bool family_has_key(const Family *family, const IrExpr *code);

// upkeep.c

void upkeep_drop_needless(Arena *arena, const Analysis *analysis);

// cells.c

#define EMPTY_CELL ((Cell){.range = RANGE_EMPTY})

void queue_procedure(Analysis *analysis, Procedure *procedure);
void visit_procedure(Analysis *analysis, Procedure *procedure);

// So that its caller knows a result the first time round.
void visit_new_callee(Analysis *analysis, Procedure *callee);
// By a range that it does not cover.
void cell_grow(Analysis *analysis, Cell *cell, Range range);

static inline void cell_add(Analysis *analysis, Cell *cell, Range range)
{
    if (!range_is_empty(range) && (range.low < cell->range.low || range.high > cell->range.high))
        cell_grow(analysis, cell, range);
}

static inline Range cell_read(Analysis *analysis, Cell *cell)
{
    bool may_grow = cell->range.low != -INFINITY || cell->range.high != INFINITY;
    if (may_grow && cell->last_reader != analysis->visited) {
        cell->last_reader = analysis->visited;
        VEC_PUSH(analysis->arena, cell->readers, analysis->visited);
    }
    return cell->range;
}

// walk.c

// Goes through the current procedure until the ranges in its loops are settled.
void walk_procedure(Analysis *analysis);

void walks_finish(Analysis *analysis);

// rewrite.c

// As many as any operation has. Those of a key's code count as one: the size of the largest.
enum { MOST_OPERANDS = 3, MOST_KEY_OPERANDS = 5 };

// What is known at an operation whose value goes to a temporary, or at an `if` that is decided.
struct Finding {
    IrStmt **stmt;
    Range operands[MOST_OPERANDS];
    Range value;
    Range extent; // of an index, the length of what is indexed; of a slice, its stop less its start
    IrExpr *holder;       // another temporary that has the value; or NULL
    IrExpr *index_holder; // likewise for an index, which a test would need in a temporary
    bool is_in_loop;
    bool is_in_try;
    bool is_below_length; // its second operand, an index into its first
    bool is_present;      // its second operand, a code in its first
};

void rewrite_procedure(Arena *arena, Target target, const Procedure *procedure);

#endif
