// Names, expressions, statements and calls, which every other construct is made of. Each group
// below is one file.
#ifndef PYGML_LANGUAGE_H
#define PYGML_LANGUAGE_H

#include "analysis/hints.h"
#include "lowering/lowerer.h"

typedef struct {
    const char *name;
    Value value;
} NamedValue;

// The evaluated arguments of a call. With `*` or `**` of unknown length they are packed: `values`
// is then a tuple, and a dict or None.
typedef struct {
    ValueVec values;
    VEC(NamedValue) keywords;
    bool is_packed;
    bool is_shown; // the result goes straight into text
} Arguments;

#define ARGUMENTS(...) ((Arguments){.values = VALUES(__VA_ARGS__)})
#define NO_ARGUMENTS ((Arguments){0})

// names.c

Local *local_of(Lowerer *lw, Symbol *symbol);
Value lower_name(Lowerer *lw, const char *name);
Value lower_name_expr(Lowerer *lw, const Expr *expr);
Value symbol_load(Lowerer *lw, Symbol *symbol);
bool symbol_may_be_unbound(Lowerer *lw, Symbol *symbol);

// A condition: whether the variable has a value now.
IrExpr *test_bound(Lowerer *lw, Symbol *symbol);

void symbol_store(Lowerer *lw, Symbol *symbol, Value value);
void symbol_delete(Lowerer *lw, Symbol *symbol, bool must_be_bound);
void name_store(Lowerer *lw, const char *name, Value value);
void name_expr_store(Lowerer *lw, const Expr *target, Value value);

// The symbol that the expression stands for, unless that is a variable or the expression has to
// be evaluated. Makes the test that it is defined by now.
Symbol *known_symbol(Lowerer *lw, const Expr *expr);

// For a definition that needs no variable.
void mark_defined(Lowerer *lw, Symbol *symbol);

// Whether only the code being lowered can assign to it.
bool symbol_is_private(const Lowerer *lw, const Symbol *symbol);

bool symbol_has_cell(Program *program, Symbol *symbol);
IrExpr *cell_variable(Lowerer *lw, Symbol *symbol);

// Gives each captured variable of the scope a new cell.
void create_cells(Lowerer *lw, Scope *scope);

// Call last: sets the variables that may be read before they are assigned.
void initialise_locals(Lowerer *lw);

// narrowing.c

// An `if` on a test of the program's. Each arm knows what the outcome shows about the variables.
Branch branch_on(Lowerer *lw, Expr *test);
void flow_assume(Lowerer *lw, const Expr *test, bool truth);
void flow_note_success(Lowerer *lw, const Expr *expr);

// probes.c

void probe_type(Lowerer *lw, const Expr *expr, Value value);

// expressions.c

Value lower_expr(Lowerer *lw, Expr *expr);
Value lower_shown(Lowerer *lw, Expr *expr);
Value lower_in_scope(Lowerer *lw, Expr *expr, Scope *scope);
IrExpr *lower_condition(Lowerer *lw, Expr *expr);
IrExpr *test_truth(Lowerer *lw, Value value);

// Whether it is an object whose length or truth a method of that name gives, whatever its class.
bool has_own_measure(Lowerer *lw, Type type, const char *name);
Value call_length_method(Lowerer *lw, Value value);

bool may_have_member(Lowerer *lw, Type type, const char *name);
ValueVec lower_all(Lowerer *lw, ExprVec exprs);

// assignments.c

// The plain tuple of a named tuple's or a vector's fields, which keeps their types. Any other value
// as it is.
Value named_tuple_fields(Lowerer *lw, Value value);

// The same for a named tuple alone, whose fields cannot change while a loop reads them.
Value named_tuple_as_plain(Lowerer *lw, Value value);

void assign_target(Lowerer *lw, Expr *target, Value value);
// `annotation` may be NULL.
void lower_assign(Lowerer *lw, ExprVec targets, Expr *expr, const Expr *annotation);
void lower_aug_assign(Lowerer *lw, Stmt *stmt);
void delete_target(Lowerer *lw, Expr *target);

// annotations.c

Value believe_annotation(Lowerer *lw, const Expr *annotation, Value value);

// statements.c

typedef enum { JUMP_BREAK, JUMP_CONTINUE, JUMP_RETURN, JUMP_KIND_COUNT } JumpKind;
typedef enum { CONTROL_LOOP, CONTROL_FINALLY, CONTROL_HANDLER, CONTROL_CLEAN_UP } ControlKind;

// Why a `finally` runs. A jump's reason is the last of these plus its kind.
enum { REASON_FINISHED, REASON_RAISED, FIRST_JUMP_REASON };

// What a jump has to pass on its way out.
struct Control {
    ControlKind kind;
    Control *outer;
    IrStmt *loop;
    IrStmt *exit; // left by `break`, or on the way to the `finally`
    bool was_taken[JUMP_KIND_COUNT];
    IrExpr *reason; // these two tell the `finally` what to go on with
    IrExpr *returned;
    IrExpr *error; // these three belong to an `except`
    IrExpr *handled_before;
    Symbol *error_symbol;
};

bool is_in_loop(const Lowerer *lw);
void lower_body(Lowerer *lw, StmtVec body);
void lower_stmt(Lowerer *lw, Stmt *stmt);
void lower_jump(Lowerer *lw, JumpKind kind, IrExpr *returned);
void lower_return(Lowerer *lw, Value value);

// arguments.c

Arguments lower_arguments(Lowerer *lw, ExprVec exprs, KeywordVec keywords);
Arguments arguments_with_self(Lowerer *lw, Value self, Arguments args);
Arguments arguments_with_options(Lowerer *lw, Arguments args, Value options);
Arguments arguments_pack(Lowerer *lw, Arguments args);
bool arguments_are_plain(Arguments args, int count);

// Exactly a dict, with keys of exactly those kinds.
bool is_plain_dict_of(Lowerer *lw, Value value, unsigned key_kinds);

// For the runtime, which passes on the values but neither changes nor keeps the dict.
IrExpr *pass_keywords(Lowerer *lw, Value keywords);

// Arguments by parameter; an absent one has no expression.
typedef struct {
    Value *values;
    Arguments surplus; // for `*args` and `**kwargs`
} Binding;

void arguments_add_tuple(Lowerer *lw, ValueVec *values, Value fixed_tuple);

// False after raising the TypeError.
bool arguments_bind(Lowerer *lw, const Function *function, Arguments args, Binding *binding);
Value surplus_keywords(Lowerer *lw, const Binding *binding);

// `container[key]` if it is given, and else the default of the function's parameter at that index.
Value item_or_default(Lowerer *lw, Function *function, int index, IrExpr *is_given, Value container,
                      Value key);

// stars.c

// Both take what lower_arguments_of() takes.
bool can_spread_items(const Function *function, int bound_count, const Expr *call);
Arguments spread_items(Lowerer *lw, Function *function, int bound_count, const Expr *call);

// keywords.c

// `lower_arguments`, for a call that is sure to reach `function`, which may be NULL. `bound_count`
// is 1 if its first parameter gets a value that the call does not list.
Arguments lower_arguments_of(Lowerer *lw, Function *function, int bound_count, const Expr *call);

// The method that the access is sure to call with the receiver as its `self`, or NULL.
Function *sure_method(Lowerer *lw, Type receiver, const char *name, Class *after);

// calls.c

// One that no built-in uses up at once, and that the analysis has made a call of a generator
// function.
bool is_lazy_generator_expression(const Expr *expr);

Value lower_call(Lowerer *lw, Expr *expr);
Value call_value(Lowerer *lw, Value callee, Arguments args);
Value call_dynamically(Lowerer *lw, Value callee, Arguments args);

// `function_value` may be NULL for a static function.
Value call_function(Lowerer *lw, Function *function, IrExpr *function_value, Arguments args);

// With a value for each parameter.
Value call_bound(Lowerer *lw, Function *function, IrExpr *function_value, ValueVec values);

// functions.c

void add_type_key(Lowerer *lw, Buffer *key, Type type, int depth);

// Equal for values that one instance can take.
const char *types_key(Lowerer *lw, const char *prefix, ValueVec values);
Instance *function_instance(Lowerer *lw, Function *function, ValueVec args);
Instance *typed_instance(Lowering *lowering, Function *function);
void describe_instance(Lowering *lowering, Instance *instance, Function *function);
bool needs_function_value(Program *program, const Function *function);

// Lowers the function's body, given the values of its parameters.
void lower_function_body(Lowerer *lw, ValueVec values);
void lower_plain_body(Lowerer *lw, ValueVec values);

#endif
