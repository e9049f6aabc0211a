// Compiled GML: names, functions and the instructions of a register machine.
//
// A function's slots hold its parameters, then its `var`s, then temporaries. An operand is a slot
// or, if negative, a constant of the program.
#ifndef PYGML_RUNNER_CODE_H
#define PYGML_RUNNER_CODE_H

#include "base/api.h"
#include "runner/machine/value.h"

// What each thing adds to `ops`. docs/runner.md gives the reasons.
enum {
    COST_STEP = 1, // an operator, a variable access or a jump
    COST_BUILTIN = 2,
    COST_CALL = 5,
    COST_ALLOCATION = 3,
    BYTES_PER_OP = 8, // of text scanned or copied
    MOVES_PER_OP = 4, // of values copied, shifted or filled
};

typedef enum {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_MOD,
    OPERATOR_DIV,
    OPERATOR_BIT_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_XOR,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_NULLISH,
    OPERATOR_NEGATE, // the rest take one operand
    OPERATOR_PLUS,
    OPERATOR_NOT,
    OPERATOR_BIT_NOT,
    OPERATOR_INCREMENT,
    OPERATOR_DECREMENT,
    OPERATOR_TRUTH,
} Operator;

// Bits, so that a comparison is the set of orders that satisfy it.
typedef enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4, ORDER_NONE = 8 } Order;

// `a` is the destination, or the distance of a jump, unless the comment says otherwise.
typedef enum {
    OP_MOVE, // b
    OP_ADD,  // b, c; these six are in the order of their operators
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MOD,
    OP_BINARY, // b `operation` c
    OP_UNARY,  // `operation` b
    OP_STEP,   // b plus the number c, for ++ and --
    OP_JUMP,
    OP_JUMP_IF,         // the truth of b is `flag`
    OP_JUMP_COMPARE,    // the order of b and c is among the bits of `flag`
    OP_JUMP_IF_DEFINED, // b
    OP_REPEAT_BEGIN,    // the count in b, made whole
    OP_REPEAT,          // jumps unless the count in slot b has run out
    OP_GET_SELF,        // `name`
    OP_SET_SELF,        // `name` = a
    OP_GET_GLOBAL,
    OP_SET_GLOBAL,
    OP_GET_FIELD,  // b.`name`
    OP_SET_FIELD,  // b.`name` = a
    OP_GET_ENGINE, // the built-in global variable `name`
    OP_SET_ENGINE,
    OP_GET_INDEX,    // b[c]
    OP_SET_INDEX,    // b[c] = a
    OP_GET_ROW,      // classic: row c of array b, which is made if `flag` is set
    OP_OWN_LOCAL,    // makes slot a an array that `a[i] = v` may write
    OP_OWN_FIELD,    // the same for b.`name`, giving the array
    OP_OWN_ELEMENT,  // and for b[c]
    OP_SHARE,        // classic: if a is an array, no variable owns it any longer
    OP_GET_ARGUMENT, // argument[b]
    OP_SET_ARGUMENT, // argument[b] = a
    OP_ARGUMENT_COUNT,
    OP_SELF,
    OP_OTHER,
    OP_ARRAY,  // of the c slots from b
    OP_STRUCT, // empty
    OP_METHOD, // `function` bound to b, which may be undefined
    OP_CALL,   // `function` with the c slots from b
    OP_CALL_BUILTIN,
    OP_CALL_VALUE,  // slot b with the c slots after it; `flag` is a CallStyle
    OP_CALL_FIELD,  // slot b's `name`, likewise
    OP_RETURN,      // b
    OP_EXIT,        // returns nothing
    OP_STATICS_SET, // jumps if the function's statics are initialised, and notes that they now are
    OP_WITH_BEGIN,  // over b; the loop's state is in the WITH_SLOTS slots from a
    OP_WITH_NEXT,   // jumps if the loop in slots b has another instance
    OP_WITH_END,    // b
    OP_TRY,         // an exception goes to slot b, and jumps
    OP_TRY_END,
    OP_THROW,   // b
    OP_REJECT,  // `reason`
    OP_PROFILE, // operations from here on belong to `profile`
} Opcode;

enum { WITH_SLOTS = 4 };

typedef enum {
    CALL_PLAIN,
    CALL_NEW,
    CALL_PARENT, // a constructor, on the struct under construction
} CallStyle;

enum { CALL_DISCARDS = 0x80 }; // in the `flag` of a call that is a statement

typedef struct {
    const Function *helper; // NULL for the line's own work
    uint64_t ops;
} ProfileCost;

typedef struct {
    const Function *function;
    int line;
    bool is_in_helper;
    VEC(ProfileCost *) costs;
} ProfileLine;

typedef struct {
    uint8_t opcode;
    uint8_t flag;
    uint16_t cost;
    int32_t a;
    int32_t b;
    int32_t c;
    union {
        Symbol *name;
        Function *function;
        Operator operation;
        const char *reason;
        ProfileLine *profile;
    };
} Instruction;

typedef struct {
    Vm *vm;
    Value *arguments; // temporaries, which the collector sees
    int count;
    const Function *function;
} Call;

// `variant` tells apart the built-ins that share one C function.
typedef struct {
    const char *name;
    Value (*run)(const Call *call);
    int variant;
} Builtin;

// Built-ins that call their first argument. The machine does that itself, to keep off the C stack.
typedef enum { FORWARD_NONE, FORWARD_ARGUMENTS, FORWARD_ARRAY, FORWARD_METHOD_ARRAY } Forwarding;

// A script, a function, an event or a built-in.
struct Function {
    const char *name;
    const char *title; // in a call stack: "gml_Script_name"
    const char *unit;  // the script asset or event that holds it
    int index;         // its value in GML
    VEC(Instruction) code;
    VEC(int) lines; // of each instruction
    VEC(const Symbol *) locals;
    int parameter_count;
    int slot_count;
    bool needs_exact_count; // classic, unless it uses `argument[i]` or `argument_count`
    bool is_constructor;
    bool has_set_statics;
    Struct *statics;
    const struct Event *event; // if this is the code of one

    Value (*run)(const Call *call);            // NULL unless this is a built-in
    Value (*run_on_desktop)(const Call *call); // where `run` is HTML5's, and calls this
    int variant;
    Forwarding forwarding;
    int least_arguments;
    int most_arguments;
};

enum { FIRST_SCRIPT_INDEX = 100000 }; // on modern, where the built-in functions come first

// What a name means wherever no local variable hides it.
typedef enum {
    MEANING_UNKNOWN, // the engine's tables have not been asked yet
    MEANING_NONE,    // a variable of `self`
    MEANING_CONSTANT,
    MEANING_ASSET,
    MEANING_FUNCTION,
    MEANING_ENUM,
    MEANING_GLOBALVAR,
    MEANING_ENGINE_VARIABLE,
    MEANING_INSTANCE_VARIABLE,
    MEANING_OBSOLETE,
} Meaning;

// An interned name. Symbols live as long as the runner, as GameMaker's variable names do.
struct Symbol {
    uint32_t hash;
    int index;
    String *string;
    const char *text;
    Meaning meaning;
    const ApiName *api; // or NULL
    Value value;        // of a constant or an asset; unset if the runner lacks it
    Function *function;
    int variable; // the engine's number for a built-in variable, or 0
    int keyword;  // a TokenKind, or 0
    struct Macro *macro;
    struct Node *enumeration;
    bool is_assigned; // somewhere, so that calling it may be calling a method
};

typedef struct {
    Symbol **buckets;
    uint32_t mask;
    VEC(Symbol *) list;
} Symbols;

Symbol *symbol_intern(Vm *vm, const char *bytes, size_t size);
Symbol *symbol_from(Vm *vm, const char *text);
Symbol *symbol_of_string(Vm *vm, String *string);

// NULL if no variable ever had that name.
Symbol *symbol_find(const Vm *vm, String *string);

// The slot that holds `name`, or else the free one where it would go.
static inline Field *struct_slot(const Struct *structure, const Symbol *name)
{
    uint32_t index = name->hash & structure->mask;
    while (structure->fields[index].name != name && structure->fields[index].name) {
        index = (index + 1) & structure->mask;
    }
    return &structure->fields[index];
}

#endif
