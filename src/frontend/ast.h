// The checked syntax tree of one Python file. It has the shape of CPython 3.11's `ast`, with that
// module's names, and holds only programs that CPython accepts. Nodes live in the arena.
#ifndef PYGML_AST_H
#define PYGML_AST_H

#include "base/source.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Pattern Pattern;
typedef VEC(Expr *) ExprVec;
typedef VEC(Stmt *) StmtVec;
typedef VEC(Pattern *) PatternVec;

// Later stages hang their results on the tree; the front end leaves them NULL.
typedef struct Scope Scope;
typedef struct Symbol Symbol;

typedef enum {
    OP_ADD,
    OP_SUB,
    OP_MULT,
    OP_MAT_MULT,
    OP_DIV,
    OP_FLOOR_DIV,
    OP_MOD,
    OP_POW,
    OP_LSHIFT,
    OP_RSHIFT,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
} BinaryOp;

typedef enum { OP_NOT, OP_INVERT, OP_UADD, OP_USUB } UnaryOp;

typedef enum {
    CMP_EQ,
    CMP_NOT_EQ,
    CMP_LT,
    CMP_LT_E,
    CMP_GT,
    CMP_GT_E,
    CMP_IS,
    CMP_IS_NOT,
    CMP_IN,
    CMP_NOT_IN,
} CompareOp;

typedef struct {
    CompareOp op;
    Expr *right;
} Comparison;

typedef struct {
    const char *name; // NULL for `**value`
    Expr *value;
    Span span;
} Keyword;
typedef VEC(Keyword) KeywordVec;

typedef enum {
    PARAM_POSITIONAL_ONLY,
    PARAM_ORDINARY,
    PARAM_VAR_POSITIONAL,
    PARAM_KEYWORD_ONLY,
    PARAM_VAR_KEYWORD,
} ParamKind;

typedef struct {
    ParamKind kind;
    const char *name;
    Expr *annotation;    // or NULL
    Expr *default_value; // or NULL
    Span span;
} Param;

// A `def` or a lambda. A lambda is named "<lambda>", and its body is one `return`.
typedef struct {
    const char *name;
    Span name_span;
    VEC(Param) params; // in source order
    Expr *returns;     // or NULL
    StmtVec body;
    ExprVec decorators;
    NameVec type_params; // `def f[T]`
    bool is_async;
    bool is_generated;             // by the expansion
    bool body_lacks_private_names; // if set, it surely has none such as `__x`
    uint32_t packed_body; // not 0 while the body is empty and waits there; see packed_runtime.h
    Scope *scope;
    const char *private_name; // as it was written, once `name` has its class's in front; or NULL
} FunctionDef;

// What the expansion has assumed of a class that it wrote out; see analysis/guesses.h.
typedef enum {
    GUESS_NONE,
    GUESS_NEEDS_NO_DICT,
    GUESS_STAYS_OUT_OF_SIGHT, // no instance's `type` is taken
    GUESS_STAYS_KNOWN,        // nor does one become a value of unknown type
} Guess;

typedef struct {
    const char *name;
    Span name_span;
    ExprVec bases;
    KeywordVec keywords;
    StmtVec body;
    ExprVec decorators;
    NameVec type_params;
    Scope *scope;
    const char *private_name; // as a function's
    Guess guess;
} ClassDef;

// The `__name__` of a FunctionDef or a ClassDef.
#define WRITTEN_NAME(def) ((def)->private_name ? (def)->private_name : (def)->name)

// One `for` of a comprehension, with the `if`s that follow it.
typedef struct {
    Expr *target;
    Expr *iter;
    ExprVec ifs;
    bool is_async;
} ForClause;

// Each kind names the member of the union that it uses.
typedef enum {
    EXPR_NONE,
    EXPR_ELLIPSIS,
    EXPR_BOOL,            // boolean
    EXPR_INT,             // number
    EXPR_FLOAT,           // number
    EXPR_IMAGINARY,       // number
    EXPR_STR,             // text, as UTF-8; a lone surrogate is encoded like any code point
    EXPR_BYTES,           // text
    EXPR_JOINED_STR,      // items, each an EXPR_STR or an EXPR_FORMATTED_VALUE
    EXPR_FORMATTED_VALUE, // formatted
    EXPR_NAME,            // name
    EXPR_ATTRIBUTE,       // attribute
    EXPR_SUBSCRIPT,       // subscript
    EXPR_SLICE,           // slice
    EXPR_STARRED,         // operand
    EXPR_LIST,            // items
    EXPR_TUPLE,           // items
    EXPR_SET,             // items
    EXPR_DICT,            // dict
    EXPR_LIST_COMP,       // comprehension
    EXPR_SET_COMP,        // comprehension
    EXPR_DICT_COMP,       // comprehension
    EXPR_GENERATOR,       // comprehension
    EXPR_AND,             // items, two or more
    EXPR_OR,              // items, two or more
    EXPR_BINARY,          // binary
    EXPR_UNARY,           // unary
    EXPR_COMPARE,         // compare
    EXPR_CONDITIONAL,     // conditional
    EXPR_NAMED,           // named
    EXPR_LAMBDA,          // lambda
    EXPR_CALL,            // call
    EXPR_YIELD,           // operand, or NULL
    EXPR_YIELD_FROM,      // operand
    EXPR_AWAIT,           // operand
} ExprKind;

struct Expr {
    ExprKind kind;
    Span span;
    union {
        bool boolean;
        struct {
            double value;
            bool is_too_large; // an int above 2^53, so `value` is rounded
        } number;
        Str text;
        struct {
            const char *name;
            struct {
                uint32_t scope; // its number, or 0
                Symbol *symbol;
            } memo; // of the last search for it; clear it when the name changes
        };
        Expr *operand;
        ExprVec items;
        FunctionDef *lambda;
        struct {
            Expr *value;
            char conversion; // 's', 'r', 'a' or 0
            Expr *spec;      // an EXPR_JOINED_STR, or NULL
        } formatted;
        struct {
            Expr *value;
            const char *name;
        } attribute;
        struct {
            Expr *value;
            Expr *index;
        } subscript;
        struct {
            Expr *lower, *upper, *step; // each may be NULL
        } slice;
        struct {
            ExprVec keys; // NULL for `**value`
            ExprVec values;
        } dict;
        struct {
            Expr *element; // a dict's key
            Expr *value;   // a dict's value, else NULL
            VEC(ForClause) clauses;
            Scope *scope;
        } comprehension;
        struct {
            BinaryOp op;
            Expr *left, *right;
        } binary;
        struct {
            UnaryOp op;
            Expr *operand;
        } unary;
        struct {
            Expr *left;
            VEC(Comparison) rest;
        } compare;
        struct {
            Expr *test, *body, *orelse;
        } conditional;
        struct {
            Expr *target, *value;
        } named;
        struct {
            Expr *callee;
            ExprVec args;
            KeywordVec keywords;
        } call;
    };
};

typedef enum {
    PATTERN_VALUE,     // value
    PATTERN_SINGLETON, // value: None, True or False
    PATTERN_SEQUENCE,  // patterns
    PATTERN_MAPPING,   // keys, patterns, and name for `**rest`
    PATTERN_CLASS,     // value is the class; patterns, then keyword_names with keyword_patterns
    PATTERN_STAR,      // name, NULL for `*_`
    PATTERN_AS,        // name, NULL for `_`; patterns holds the inner pattern, if there is one
    PATTERN_OR,        // patterns
} PatternKind;

struct Pattern {
    PatternKind kind;
    Span span;
    Expr *value;
    const char *name;
    ExprVec keys;
    PatternVec patterns;
    NameVec keyword_names;
    PatternVec keyword_patterns;
};

typedef struct {
    Pattern *pattern;
    Expr *guard; // or NULL
    StmtVec body;
} MatchCase;

typedef struct {
    Expr *type;       // or NULL
    const char *name; // or NULL
    StmtVec body;
    Span span;
} ExceptHandler;

typedef struct {
    Expr *context;
    Expr *target; // or NULL
} WithItem;

typedef struct {
    const char *name;    // dotted, or "*"
    const char *as_name; // or NULL
    Span span;
} Alias;

typedef enum {
    STMT_EXPR,       // value
    STMT_ASSIGN,     // assign
    STMT_AUG_ASSIGN, // aug_assign
    STMT_ANN_ASSIGN, // ann_assign
    STMT_TYPE_ALIAS, // ann_assign, with no annotation: `type X = ...`
    STMT_DELETE,     // targets
    STMT_PASS,
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_RETURN,       // value, or NULL
    STMT_RAISE,        // raise
    STMT_ASSERT,       // assertion
    STMT_GLOBAL,       // names
    STMT_NONLOCAL,     // names
    STMT_IMPORT,       // import
    STMT_IMPORT_FROM,  // import
    STMT_IF,           // branch; an `elif` is an `if` alone in `orelse`
    STMT_WHILE,        // branch
    STMT_FOR,          // loop
    STMT_TRY,          // attempt
    STMT_WITH,         // with
    STMT_MATCH,        // match
    STMT_FUNCTION_DEF, // function
    STMT_CLASS_DEF,    // class_def
} StmtKind;

struct Stmt {
    StmtKind kind;
    bool lacks_walrus; // if set, there is surely no `:=` in it
    bool lacks_import; // likewise no import
    Span span;
    NameVec comments; // the lines of comment above it and the one beside it, without their `#`
    union {
        Expr *value;
        ExprVec targets;
        NameVec names;
        FunctionDef *function;
        ClassDef *class_def;
        struct {
            ExprVec targets;
            Expr *value;
        } assign;
        struct {
            BinaryOp op;
            Expr *target, *value;
        } aug_assign;
        struct {
            Expr *target, *annotation;
            Expr *value;    // or NULL
            bool is_simple; // the target is a name without brackets
        } ann_assign;
        struct {
            Expr *exception, *cause; // each may be NULL
        } raise;
        struct {
            Expr *test;
            Expr *message; // or NULL
        } assertion;
        struct {
            const char *module; // after `from`; NULL in `from . import x`
            int level;          // leading dots
            VEC(Alias) aliases;
        } import;
        struct {
            Expr *test;
            StmtVec body, orelse;
        } branch;
        struct {
            Expr *target, *iter;
            StmtVec body, orelse;
            bool is_async;
        } loop;
        struct {
            StmtVec body, orelse, finalbody;
            VEC(ExceptHandler) handlers;
            bool is_star;
        } attempt;
        struct {
            VEC(WithItem) items;
            StmtVec body;
            bool is_async;
        } with;
        struct {
            Expr *subject;
            VEC(MatchCase) cases;
        } match;
    };
};

// What a file may have. Most have none of these, which spares a walk through the tree.
typedef struct {
    bool declaration; // `global` or `nonlocal`
    bool walrus;
    bool pattern;
    bool yield;
    bool await;         // or a comprehension's `async for`
    bool debug;         // the name `__debug__`
    bool type_checking; // the name `TYPE_CHECKING`
} Rarities;

typedef struct {
    const Source *source;
    StmtVec body;
    Rarities may_have;
} SyntaxTree;

#endif
