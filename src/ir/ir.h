// Fragments: the program between lowering and the emitter. A fragment is a GML expression together
// with the statements that must run before it, so lowering appends statements to a block and hands
// back an expression.
//
// The tree means what it says in strict left-to-right order, with Python's control flow: a jump may
// leave any enclosing statement, any call may throw, and a generator suspends where it stands.
// Lowering is free with temporaries. The emitter folds away those that are not needed, adds those
// that GML's evaluation order and syntax require, and spells the rest for the target.
//
// A new field that bears on the output must also be compared in emitter/twins.c.
#ifndef PYGML_IR_H
#define PYGML_IR_H

#include "base/bundle.h"
#include "base/host.h"

typedef struct IrExpr IrExpr;
typedef struct IrStmt IrStmt;
typedef struct IrFunction IrFunction;
typedef VEC(IrExpr *) IrExprVec;
typedef VEC(IrStmt *) IrBlock;

// A local variable of one function, though functions may share the record of a temporary. The
// emitter makes the name unique and legal.
typedef struct {
    const char *name;     // the user's, or NULL for a temporary
    int index;            // in the function's `variables`
    bool is_inlined;      // it was another function's, so its assignments need not show
    bool holds_list;      // it is never given anything else: neither None nor MISSING
    bool holds_scalar;    // likewise only numbers, only bools or only strings, untagged
    int16_t tuple_length; // if it likewise holds tuples, all of one length; else 0
} IrVariable;

typedef struct {
    const char *name; // wished for; printed as `global.name`
    IrExpr *initial;  // a constant or a template without arguments, stored at start-up; or NULL
    bool is_root;     // may hold a heap value, so classic's collector marks from it
    bool is_used;     // these two are the emitter's
    const char *final_name;
    void *ranges_data;
} IrGlobal;

// What evaluating an expression may do, beyond what its arguments do. Each includes those before.
typedef enum {
    EFFECT_NONE,   // may be moved or dropped, but not repeated (it may allocate)
    EFFECT_READS,  // depends on the heap, on globals or on the engine
    EFFECT_WRITES, // may change those; never a local, and never throws
    EFFECT_CALLS,  // may call any function whose reference is taken, and so may throw
} Effect;

typedef enum {
    IR_NUMBER,    // number, which may be huge, tiny, infinite or -0
    IR_STRING,    // text, UTF-8 without NUL
    IR_BOOL,      // number, 0 or 1
    IR_UNDEFINED, // op, which is NULL unless it was written as `noone`
    IR_VARIABLE,  // variable
    IR_GLOBAL,    // global
    IR_REFERENCE, // function, as a value for script_execute
    IR_CALL,      // function, args; `new` if the function is a constructor. The emitter works out
                  // its effect. On classic lowering keeps to 16 arguments
    IR_UNARY,     // op ("-" or "!"), args[0]
    IR_BINARY,    // op as GML spells it, args[0], args[1]. Both sides of "&&" and "||" are safe to
                  // evaluate. An IR_IF with one statement in it is the way to guard
    IR_FIELD,     // args[0], a record: `args[0][slot]` on classic, `args[0].op` on modern, where
                  // the emitter renames a field that is a keyword. Reads the heap
    IR_TEMPLATE,  // op, args, effect: GML text in which $0, $1... stand for arguments, $* for all
                  // those after the highest numbered one, and $$ for a dollar sign. Arguments are
                  // evaluated once each, in order. Kernel scripts that it names are linked
    IR_FRAME,     // function, args: a new frame for that generator, whose `frame_inputs` get args
} IrExprKind;

// Lowering may use one node in several places, so the emitter copies before it changes any.
struct IrExpr {
    IrExprKind kind : 8; // narrow, as fragments are most of a build's memory
    Effect effect : 8;
    bool compares_ints : 1;   // of an IR_BINARY: both operands are whole numbers
    bool compares_floats : 1; // of an IR_BINARY in one of the forms of number_comparisons.c
    bool subtracts_ints : 1;
    bool gives_scalar : 1; // of a look-up in a dict, whose other values may be containers
    // A read at which GameMaker may stop, in place of an exception. It is made even if its value
    // is not used.
    bool may_stop : 1;
    uint8_t operation; // the range analysis's
    int count;         // of `args`
    union {
        double number;
        Str text;
        IrVariable *variable;
        struct {
            union {
                const char *op;
                IrGlobal *global;
                IrFunction *function;
            };
            int slot;
            // Of what the range analysis keeps for it. Lowering sets it for a numbered field.
            int ranges_index;
        };
    };
    IrExpr *args[];
};

typedef struct {
    VEC(int) values;
    IrBlock body; // does not fall through
} IrCase;

typedef enum {
    IR_EVALUATE, // value, for its effect. A template here may be a GML statement, without its `;`
    IR_ASSIGN,   // value, then stored in target: a variable, global, field or template
    IR_RETURN,   // value
    IR_IF,       // value, a true GML boolean; body, otherwise
    IR_LOOP,     // body, then otherwise (the step), for ever. It usually opens with the statements
                 // of its condition and `if (!condition) leave`, and is printed as while or for
    IR_BLOCK,    // body; exists to be left
    IR_LEAVE,    // goes on after `construct`, an enclosing loop or block
    IR_CONTINUE, // goes on at the step of `construct`, an enclosing loop
    IR_SWITCH,   // value, a small integer; cases, otherwise
    IR_TRY,      // body; if it throws, the exception goes in target, a variable, and otherwise runs
    IR_THROW,    // value
    IR_YIELD,    // value; the generator returns it, and is later resumed after this statement
    IR_WITH,     // value, an instance; body, which holds no jump and nothing that throws
    IR_COMMENT,  // comment, one line of any text
} IrStmtKind;

// Once it is packed, a plain statement ends after `value`: see ir_is_plain().
struct IrStmt {
    IrStmtKind kind : 8;
    bool is_short; // a loop that surely ends before 2^31 rounds
    bool is_ours;  // an `if` that the compiler made, so that it may go once its outcome is known
    int line;      // in the function's source, or 0; if negative, an InlinedLine
    IrExpr *target;
    IrExpr *value;
    IrBlock body;
    IrBlock otherwise;
    union {
        VEC(IrCase) cases; // the others leave its count alone, so it may be walked with `body`
        IrStmt *construct;
        const char *comment;
    };
    void *ranges_data;
};

// Four statements in five are plain. The fields that they lack would be a third of all fragments.
static inline bool ir_is_plain(const IrStmt *stmt)
{
    return stmt->kind <= IR_RETURN;
}

// That a function calls another, refers to it or makes its frame.
typedef struct {
    IrExprKind kind;      // or IR_TEMPLATE, for one with EFFECT_CALLS
    IrFunction *function; // NULL for a template
} IrLink;

// A stretch of memory that pack.c has used for a function.
typedef struct {
    char *start;
    char *end;
} IrRoom;

// How strongly a function holds on to its name. Names are given out in this order.
typedef enum {
    NAME_PINNED,  // a clash is an error
    NAME_PUBLIC,  // on a clash it becomes module_name, with a warning if the host's GML uses it
    NAME_PRIVATE, // on a clash it gets a number. A function whose text equals another's is merged
    NAME_SPARE,   // on a clash with anything the function is left out
} NameClaim;

// Control never runs off the end of a function that lowering made, except in a constructor or an
// event; but it may seem to, after a call that never returns.
struct IrFunction {
    const char *name;
    NameClaim claim;
    const char *module;      // the user's module that it belongs to, or NULL for the runtime
    const char *python_name; // for tracebacks, or NULL to leave it out of them
    Span origin;             // output follows the order of the source; may be no place
    const char *signature;   // "veclen3(x, y, z)", for the opening comment; or NULL
    const char *docstring;   // or NULL
    const char *self_object; // the object as whose instance it runs, or NULL
    VEC(IrVariable *) variables;
    VEC(IrVariable *) frame_inputs;
    VEC(IrLink) links; // of the body as it was lowered; some may stand twice
    VEC(IrRoom) rooms;
    IrBlock body;
    int parameter_count; // the first variables
    bool is_entry;       // GML calls it, so it first calls py_init() if there is anything to start
    bool is_constructor; // modern only. It sets no more than the class, and fields to MISSING
    bool counts_depth;   // if it can recurse, it counts towards the recursion limit
    bool never_returns;
    bool may_raise_stop; // by a `raise` of its own; only the lowering reads this
    // It changes and keeps nothing that it is given, and gives a scalar. It may look at any depth.
    bool only_reads;
    bool is_cold; // it seldom runs, so it is never inlined and its calls are not hot

    // A generator's body. Its parameters are (frame, sent, thrown), fresh at each resumption; all
    // its other variables survive a yield. frame[1] is its state: 0 before the first resumption,
    // positive while suspended, and -1 once it has returned.
    bool is_generator;

    void *ranges_data;
    void *emitter_data;
};

typedef struct {
    int type;
    int number;
    const char *collision_object;
    IrFunction *code; // a bare body without parameters, named as call stacks name the event
} IrEvent;

typedef struct {
    BundleObject settings; // with no events yet; its name is final
    VEC(IrEvent) events;
} IrObject;

// What a negative line number stands for.
typedef struct {
    const IrFunction *function;
    int line;
    int caller; // the line of the call, which may be negative too
} InlinedLine;

typedef struct {
    Target target;
    const Host *host;          // or NULL
    NameVec modules;           // the user's, in the order of the output
    NameVec reserved_names;    // what the program passes through to GML; nothing may take these
    NameVec wanted_kernel;     // kernel scripts to link although no code names them
    int numbered_fields;       // see numbered_field() in the lowering
    Map private_fields;        // the names of those that no GML can reach
    VEC(IrFunction *) entries; // the output is what these, `init` and the objects reach
    VEC(IrObject) objects;
    VEC(InlinedLine) inlined_lines; // the first is line -1
    // Both or neither. They are written only if the program has something to start without them.
    // Then entries call `enter`, itself an entry, in place of py_init.
    IrObject *keeper;
    IrFunction *enter;
    IrFunction *init;            // becomes py_init; its body runs the module code, and may be empty
    bool is_run_by_caller;       // py_init is always written, and modern does not call it
    bool unwinds_to_exit;        // SystemExit may be thrown with no `try` active
    bool may_sort_heaps;         // see ranges/heaps.c
    IrFunction *recursion_error; // throws it; there whenever a counted function can recurse
    IrFunction *plane_length;    // `math.hypot` of two floats, or NULL
} IrProgram;

// Of valid text, in code points.
static inline int utf8_length(Str text)
{
    int length = 0;
    for (size_t i = 0; i < text.length; i++)
        length += ((unsigned char)text.bytes[i] & 0xC0U) != 0x80;
    return length;
}

#endif
