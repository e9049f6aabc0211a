// One function while it is being compiled. The tree starts as the IR with every intermediate value
// in a temporary, and each pass brings it closer to GML:
//
//     flatten and inline; simplify; improve; spell for the target; name the locals; print
//
// passes.h lists them.
// An expression is nested only where GML runs it in the IR's order, so no pass has to split one.
#ifndef PYGML_EMITTER_TREE_H
#define PYGML_EMITTER_TREE_H

#include "emitter/program.h"

// Of a record's fields, a tuple's items and a generator's variables, on classic.
enum { FIRST_FIELD_SLOT = 5, OWNED_PART_COUNT = 2 };

// A longer value keeps its temporary, so that a line stays readable and GML's compiler shallow.
enum { WIDEST_NESTED = 100 };

// A wider constant keeps its temporary if that is read twice.
enum { WIDEST_REPEATED = 40 };

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef VEC(Stmt *) Block;

// A block that a pass has entered. While it is open, its earlier statements have surely run.
typedef struct {
    bool is_open;
    int loop_depth;
} Scope;

typedef struct {
    const char *name; // NULL for a temporary
    Expr *expr;       // the one node that reads it
    int index;        // in the unit's `locals`
    bool is_parameter;
    bool is_argument;         // a parameter that classic reads as `argument0` or the like
    bool is_foldable;         // its assignments need not show in the output
    bool is_confined;         // each use follows an assignment in that one's block
    const IrVariable *source; // what the lowering knows of its values, or NULL
    int uses;
    int value_uses; // those that neither test it nor copy it
    int definitions;
    bool is_aggregate;   // it is given a new tuple or record
    bool was_shared;     // it had several uses before the last pruning
    bool is_bypassed;    // some of its uses now read the local that it is a copy of
    bool is_only_tested; // and so are its copies
    const Name *final_name;

    // While the function is flattened.
    bool is_read_again;
    bool is_assigned_again;
} Local;

typedef enum {
    LEVEL_CHOICE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_XOR,
    LEVEL_COMPARISON,
    LEVEL_BITS,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_UNARY,
    LEVEL_PRIMARY,
} Level;

typedef enum {
    EXPR_NUMBER,
    EXPR_STRING,
    EXPR_BOOL,
    EXPR_UNDEFINED,
    EXPR_REFERENCE,
    EXPR_FRAME_SIZE, // routine
    EXPR_LOCAL,
    EXPR_GLOBAL,
    EXPR_CALL,
    EXPR_NOT,
    EXPR_NEGATIVE,
    EXPR_BINARY,
    EXPR_GUARD,  // `&&` or `||` whose right side must not run needlessly
    EXPR_CHOICE, // `?:`, on modern
    EXPR_FIELD,
    EXPR_HANDLE, // the ds index of one of classic's lists or tables, which never changes
    EXPR_TEMPLATE,
} ExprKind;

struct Expr {
    ExprKind kind : 8;
    Impact own : 8;    // beyond its arguments'
    Impact impact : 8; // with them
    bool is_checked;   // classic must test for an exception right after it, so it is never nested
    bool calls_back;   // a template that may run any of our functions
    bool never_returns;
    bool stops;    // as IrExpr's `may_stop`
    bool may_stop; // it, or an argument
    bool compares_ints;
    bool is_constant;
    bool names_self;
    int width; // roughly, in characters
    int count;
    union {
        double number;
        const Str *text;
        Local *local;
        IrGlobal *global;
        Routine *routine;
        const Template *template;
        struct {
            const char *op; // or a field's name
            union {
                Level level;
                int slot;
            };
        };
    };
    Expr *args[];
};

typedef enum {
    STMT_NOTHING, // removed
    STMT_COMMENT,
    STMT_EVALUATE,
    STMT_ASSIGN,
    STMT_IF,
    STMT_LOOP, // with a value, it runs that many times
    STMT_BLOCK,
    STMT_SWITCH,
    STMT_WITH,
    STMT_TRY,
    STMT_NATIVE_TRY, // GML's own: `otherwise` is the catch block. No jump crosses it
    STMT_LEAVE,
    STMT_CONTINUE,
    STMT_RETURN,
    STMT_THROW,
    STMT_YIELD,
} StmtKind;

// A jump's meaning. With no construct, it is none that a jump could have.
typedef struct {
    Stmt *construct;
    bool is_continue;
} Exit;

// What the passes know about a loop, a block or a switch.
typedef struct {
    int leaves;
    int continues;
    Exit after;   // the outermost jump that leaving it amounts to
    bool is_open; // a pass is inside it
    int try_depth;
    Local *flags[2]; // set while a leave, or a continue, is on its way out to it
} Construct;

typedef struct {
    const IrCase *source;
    Block body;
} Case;

// The fields are IrStmt's.
struct Stmt {
    StmtKind kind;
    int line;         // if negative, an InlinedLine
    int start, end;   // its number, and that of the last statement in it: extents.h
    int last_yield;   // the state of the last yield in it, or 0
    bool is_short;    // of a loop, as in the IR
    bool is_optional; // an assignment of the user's that only names a temporary
    bool declares;    // an assignment that is written with `var`
    Expr *target;
    Expr *value;
    Block body;
    Block otherwise;
    VEC(Case) cases;
    union {
        Stmt *construct;  // of a jump
        Construct *facts; // of a loop, a block or a switch
        const char *comment;
    };
};

// What a function may hold. A pass is spared the walk over one that has nothing for it.
typedef enum {
    HOLDS_LOOP = 1 << 0,
    HOLDS_FAR_JUMP = 1 << 1,  // one that `break` and `continue` may not be able to make
    HOLDS_AGGREGATE = 1 << 2, // a local that is given a new tuple or record
    HOLDS_FRESH_VALUE = 1 << 3,
    HOLDS_COLLECTION = 1 << 4, // a run of classic's collector
    HOLDS_GUARD = 1 << 5,
    HOLDS_UNWINDING = 1 << 6, // a try, a throw or a checked call
    HOLDS_FLAG = 1 << 7,      // a temporary that an `if` tests
    HOLDS_LOOK_UP = 1 << 8,
    HOLDS_DEEP_NESTING = 1 << 9,
    HOLDS_DISTANCE = 1 << 10,
    HOLDS_TUPLE = 1 << 11,
} Contents;

typedef struct {
    Arena *arena; // cleared when the function is printed
    Emitter *emitter;
    Routine *routine;
    const IrFunction *function;
    bool is_classic;
    VEC(Local *) locals; // the parameters come first, and then the frame's inputs
    VEC(Local *) frame_inputs;
    Block body;
    Local *caught;      // modern's catch variable, or NULL
    unsigned holds;     // Contents
    bool has_litter;    // since the last pruning: counts may be too high, or statements needless
    bool has_new_paths; // so that restructuring may find something
    int inlining_depth; // of the user's functions in it
} Unit;

Level operator_level(const char *op);

Local *local_create(Unit *unit, const char *name);

// A temporary for a field or a constant item of that local, named after both.
Local *local_create_part(Unit *unit, const Local *whole, const Expr *access);

// For a user's variable that was a copy of the temporary. False if that has a name to keep.
//
//     _t1 = []; push(_t1, 1); items = _t1;      items = []; push(items, 1);
bool local_pass_on_name(const Local *local, Local *temporary);

// A node whose `args` the caller fills in before calling expr_finish().
static inline Expr *expr_blank(Unit *unit, ExprKind kind, int count)
{
    Expr *expr = arena_alloc(unit->arena, sizeof(Expr) + sizeof(Expr *) * (size_t)count);
    expr->kind = kind;
    expr->count = count;
    return expr;
}

// A node like it, whose `args` the caller fills in.
Expr *expr_clone(Unit *unit, const Expr *expr);

// Works out what the node takes from its arguments. Call it again after changing one.
Expr *expr_finish(Expr *expr);

Expr *expr_number(Unit *unit, double number);
Expr *expr_bool(Unit *unit, bool value);
Expr *expr_undefined(Unit *unit);

// Copies the text.
Expr *expr_string(Unit *unit, Str text);

Expr *expr_handle(Unit *unit, Expr *container);
Expr *expr_not(Unit *unit, Expr *operand);
Expr *expr_binary(Unit *unit, const char *op, Expr *left, Expr *right);
Expr *expr_guard(Unit *unit, bool is_and, Expr *left, Expr *right);

// `argument` may be NULL.
Expr *expr_template(Unit *unit, const char *text, Impact impact, Expr *argument);

bool expr_mentions(const Expr *expr, const Local *local);

// Accepts NULL.
int expr_count_reads(const Expr *expr, const Local *local);

// Whether it is a template that is one call and starts like that.
bool expr_is_call_to(const Expr *expr, const char *start);

bool expr_is_new_list(const Expr *expr);

// Whether two fields, or two constant items, are the same part of whatever they are taken from.
bool expr_same_part(const Unit *unit, const Expr *a, const Expr *b);

// Whether both are the same read or sum of the same things. Calls never are.
bool expr_is_same(const Unit *unit, const Expr *a, const Expr *b);

Stmt *stmt_blank(Unit *unit, StmtKind kind, int line);

// The `if (...) { break; }` that opens a loop, or NULL.
const Stmt *stmt_loop_test(const Stmt *loop);

Stmt *stmt_copy(Unit *unit, const Stmt *stmt);

void block_extend(Unit *unit, Block *block, const Block *more);
void block_insert(Unit *unit, Block *block, int index, Stmt *stmt);

// Each adds a statement and returns it.
Stmt *block_add_new(Unit *unit, Block *block, StmtKind kind, Expr *value, int line);
Stmt *block_add_assign(Unit *unit, Block *block, Expr *target, Expr *value, int line);
Stmt *block_add_jump(Unit *unit, Block *block, Exit exit, int line);

// Stores the value in a new temporary.
Expr *block_add_temporary(Unit *unit, Block *block, Expr *value, int line);

// Drops the statements that were removed.
void block_compact(Block *block);

// Whether GML can see that control does not run off its end.
bool block_ends_in_jump(const Block *block);

// The same, or it ends in a call that always raises.
bool block_never_ends(const Block *block);

// Whether it may as well be written twice.
bool block_is_one_short_statement(const Block *block);

// Every pass asks these of every node.

// A constant or a local: it can be repeated, and no call can change it.
static inline bool expr_is_atom(const Expr *expr)
{
    if (expr->kind == EXPR_TEMPLATE)
        return expr->template->is_name && expr->is_constant;
    return expr->kind <= EXPR_LOCAL;
}

// Whether nobody could tell if it were not evaluated.
static inline bool expr_is_idle(const Expr *expr)
{
    return expr->impact <= IMPACT_READS && !expr->may_stop;
}

static inline bool expr_never_returns(const Expr *expr)
{
    return expr && expr->never_returns;
}

static inline Native expr_native(const Expr *expr)
{
    return expr && expr->kind == EXPR_TEMPLATE && !expr->calls_back ? expr->template->native
                                                                    : NATIVE_UNKNOWN;
}

static inline bool expr_is_new_record(const Expr *expr)
{
    return expr_native(expr) == NATIVE_RECORD ||
           (expr->kind == EXPR_CALL && !expr->count && expr->routine->function->is_constructor);
}

// Whether it reads the item of a tuple whose index is the number `args[1]`.
static inline bool expr_is_constant_item(const Expr *expr)
{
    return expr_native(expr) == NATIVE_ITEM && expr->own == IMPACT_NONE &&
           expr->args[1]->kind == EXPR_NUMBER;
}

static inline bool expr_is_list_element(const Expr *expr)
{
    return expr_native(expr) == NATIVE_LIST_ELEMENT ||
           (expr_native(expr) == NATIVE_ELEMENT && expr_is_call_to(expr, "ds_list_"));
}

// Whether that argument may not be evaluated.
static inline bool expr_may_skip(const Expr *expr, int index)
{
    if (expr->kind == EXPR_TEMPLATE)
        return expr->template->is_conditional || expr->template->repeats;
    return index > 0 && (expr->kind == EXPR_GUARD || expr->kind == EXPR_CHOICE);
}

// NULL unless the expression is a local.
static inline Local *expr_local(const Expr *expr)
{
    return expr && expr->kind == EXPR_LOCAL ? expr->local : NULL;
}

// NULL unless the statement is an assignment to a local.
static inline Local *stmt_assigned_local(const Stmt *stmt)
{
    return stmt && stmt->kind == STMT_ASSIGN ? expr_local(stmt->target) : NULL;
}

// Whether it has `facts`, and jumps can name it.
static inline bool stmt_is_construct(const Stmt *stmt)
{
    return stmt->kind == STMT_LOOP || stmt->kind == STMT_BLOCK || stmt->kind == STMT_SWITCH;
}

static inline bool stmt_is_jump(const Stmt *stmt)
{
    return stmt && (stmt->kind == STMT_LEAVE || stmt->kind == STMT_CONTINUE);
}

static inline Exit stmt_exit(const Stmt *jump)
{
    return (Exit){jump->construct, jump->kind == STMT_CONTINUE};
}

// False if either is no exit.
static inline bool exit_equal(Exit a, Exit b)
{
    return a.construct && a.construct == b.construct && a.is_continue == b.is_continue;
}

// For one that holds no others. block_compact() then drops it.
static inline void stmt_remove(Stmt *stmt)
{
    stmt->kind = STMT_NOTHING;
    stmt->target = stmt->value = NULL;
}

// The blocks directly in a statement, in the order of the text. An empty `otherwise` is left
// out; others may be empty.
static inline int stmt_block_count(const Stmt *stmt)
{
    bool is_compound = stmt->kind >= STMT_IF && stmt->kind <= STMT_NATIVE_TRY;
    return is_compound ? stmt->cases.count + 1 + (stmt->otherwise.count > 0) : 0;
}

static inline Block *stmt_block(Stmt *stmt, int index)
{
    if (index < stmt->cases.count)
        return &stmt->cases.items[index].body;
    return index == stmt->cases.count ? &stmt->body : &stmt->otherwise;
}

// An empty block that can take as many statements as that one has.
static inline Block block_with_room(Unit *unit, const Block *like)
{
    return (Block){ARENA_ARRAY(unit->arena, Stmt *, like->count), 0, like->count};
}

static inline void block_add(Unit *unit, Block *block, Stmt *stmt)
{
    VEC_PUSH(unit->arena, *block, stmt);
}

// NULL if it is empty.
static inline Stmt *block_last(const Block *block)
{
    return block->count ? VEC_LAST(*block) : NULL;
}

#endif
