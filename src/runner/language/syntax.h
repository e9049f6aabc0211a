// GML text to tokens to a tree. Each dialect accepts only its own syntax, and the first mistake
// ends the run. Everything lives in the machine's arena.
#ifndef PYGML_RUNNER_SYNTAX_H
#define PYGML_RUNNER_SYNTAX_H

#include "runner/machine/vm.h"

enum { MAX_NAME_LENGTH = 64, MAX_NESTING = 2500 };

typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_LITERAL,
    TOKEN_OPERATOR, // `operation`
    TOKEN_ASSIGN,
    TOKEN_COMPOUND, // `operation` and =
    TOKEN_OPEN_PAREN,
    TOKEN_CLOSE_PAREN,
    TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_BRACE,
    TOKEN_OPEN_BRACKET, // `accessor`
    TOKEN_CLOSE_BRACKET,
    TOKEN_COMMA,
    TOKEN_SEMICOLON,
    TOKEN_COLON,
    TOKEN_DOT,
    TOKEN_QUESTION,
    TOKEN_IF,
    TOKEN_THEN,
    TOKEN_ELSE,
    TOKEN_SWITCH,
    TOKEN_CASE,
    TOKEN_DEFAULT,
    TOKEN_BREAK,
    TOKEN_CONTINUE,
    TOKEN_EXIT,
    TOKEN_RETURN,
    TOKEN_WHILE,
    TOKEN_FOR,
    TOKEN_REPEAT,
    TOKEN_DO,
    TOKEN_UNTIL,
    TOKEN_WITH,
    TOKEN_VAR,
    TOKEN_GLOBALVAR,
    TOKEN_ENUM,
    TOKEN_TRY, // the rest are modern's
    TOKEN_CATCH,
    TOKEN_FINALLY,
    TOKEN_THROW,
    TOKEN_NEW,
    TOKEN_DELETE,
    TOKEN_FUNCTION,
    TOKEN_STATIC,
    TOKEN_CONSTRUCTOR,
} TokenKind;

typedef struct {
    TokenKind kind;
    int line;
    Operator operation;
    char accessor; // one of @ | ? # $, or 0
    Str text;
    Symbol *name;
    Value value;
} Token;

typedef VEC(Token) TokenVec;

typedef struct Macro {
    TokenVec tokens;
    bool is_expanding;
} Macro;

// What each kind keeps in the fields of Node. Those in brackets may be NULL.
typedef enum {
    NODE_LITERAL,     // value
    NODE_NAME,        // name
    NODE_FIELD,       // left.name
    NODE_INDEX,       // left[accessor right, (extra)]
    NODE_CALL,        // left(list)
    NODE_NEW,         // left(list)
    NODE_UNARY,       // operation left
    NODE_BINARY,      // left operation right
    NODE_CONDITIONAL, // left ? right : extra
    NODE_PREFIX,      // operation left, for ++ and --
    NODE_POSTFIX,
    NODE_ARRAY,    // list
    NODE_STRUCT,   // list of NODE_MEMBER
    NODE_MEMBER,   // name, (left): also of an enum, a parameter list or `static`
    NODE_FUNCTION, // definition
    NODE_BLOCK,    // list
    NODE_VAR,      // name = (left)
    NODE_ASSIGN,   // left = right
    NODE_COMPOUND, // left operation= right
    NODE_IF,       // left, right, (extra)
    NODE_FOR,      // (left) is the test, right the body and (extra) the step; also `while`
    NODE_DO,       // right until left
    NODE_REPEAT,   // left, right
    NODE_WITH,     // left, right
    NODE_SWITCH,   // left, list
    NODE_CASE,     // (left)
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN, // (left)
    NODE_THROW,  // left
    NODE_TRY,    // left, catch (name) (right), finally (extra)
    NODE_ENUM,   // list of NODE_MEMBER
} NodeKind;

typedef struct Node Node;
typedef VEC(Node *) NodeVec;

// A script, an event or a function, parsed.
typedef struct {
    Function *function;
    Symbol *name; // NULL unless it is declared with one
    int line;
    NodeVec parameters;
    NodeVec variables; // every `var`, with repeats
    NodeVec statics;
    Node *parent; // a constructor's call to its parent, or NULL
    Node *body;
    bool is_global; // declared at the top of a modern script
} Definition;

struct Node {
    NodeKind kind;
    int line;
    int height;
    Operator operation;
    char accessor;
    bool has_call;   // anywhere inside
    bool has_update; // a ++ or -- anywhere inside
    bool is_grouped; // in parentheses
    Symbol *name;
    Value value;
    Node *left;
    Node *right;
    Node *extra;
    NodeVec list;
    Definition *definition;
};

typedef enum { UNIT_SCRIPT, UNIT_EVENT } UnitKind;

// One text to compile. Its `function` is its top-level code.
typedef struct {
    UnitKind kind;
    Str text;
    Function *function;
    TokenVec tokens;
} Unit;

typedef struct {
    Vm *vm;
    VEC(Unit *) units;
    VEC(Definition *) definitions;
    VEC(Value) constants;
    VEC(Function *) initialisers; // modern's top-level code, then that of gml_pragma("global")
    Function *first_script;
} Program;

void lexer_define_keywords(Vm *vm);

// Defines the macros that it meets. The result ends with TOKEN_END.
TokenVec lexer_scan(Vm *vm, const char *unit, Str text);

// Adds the unit and its functions to `definitions`, and declares its global names.
void parser_parse(Program *program, const Unit *unit);

#endif
