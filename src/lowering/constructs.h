// The lowering of Python's constructs, which call one another as freely as they nest. Each group
// below is one file. Private to this folder.
#ifndef PYGML_CONSTRUCTS_H
#define PYGML_CONSTRUCTS_H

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
Value symbol_load(Lowerer *lw, Symbol *symbol);
void symbol_store(Lowerer *lw, Symbol *symbol, Value value);
void symbol_delete(Lowerer *lw, Symbol *symbol, bool must_be_bound);
void name_store(Lowerer *lw, const char *name, Value value);

// The symbol that the expression stands for, unless that is a variable or the expression has to
// be evaluated. Makes the test that it is defined by now.
Symbol *known_symbol(Lowerer *lw, const Expr *expr);

// For a definition that needs no variable.
void mark_defined(Lowerer *lw, Symbol *symbol);

bool symbol_has_cell(Program *program, Symbol *symbol);
IrExpr *cell_variable(Lowerer *lw, Symbol *symbol);

// Gives each captured variable of the scope a new cell.
void create_cells(Lowerer *lw, Scope *scope);

// Call last: sets the variables that may be read before they are assigned.
void initialise_locals(Lowerer *lw);

// expressions.c

Value lower_expr(Lowerer *lw, Expr *expr);
Value lower_shown(Lowerer *lw, Expr *expr);
Value lower_in_scope(Lowerer *lw, Expr *expr, Scope *scope);
IrExpr *lower_condition(Lowerer *lw, Expr *expr);
IrExpr *test_truth(Lowerer *lw, Value value);
bool may_have_member(Lowerer *lw, Type type, const char *name);
ValueVec lower_all(Lowerer *lw, ExprVec exprs);

// arithmetic.c

Value lower_binary(Lowerer *lw, Expr *expr);
Value lower_unary(Lowerer *lw, Expr *expr);
Value apply_binary(Lowerer *lw, BinaryOp op, Value left, Value right, bool in_place);
Value apply_unary(Lowerer *lw, UnaryOp op, Value operand);

// A raw number or bool.
bool is_raw_number(Value value);
Value as_raw_number(Lowerer *lw, Value value);
bool right_may_go_first(const Lowerer *lw, Value left, Value right, const char *reflected);

// Calls an operator's method if the types show that it takes the argument, and says so.
bool try_operator_method(Lowerer *lw, Value receiver, const char *name, Value argument,
                         Value *result);

// modular.c

// `(a * b + c) % m` and its like, computed exactly. False if the expression is not of that kind.
bool lower_modular(Lowerer *lw, Expr *expr, Value *result);

// comparisons.c

Value lower_compare(Lowerer *lw, Expr *expr, bool as_condition);
Value apply_compare(Lowerer *lw, CompareOp op, Value left, Value right, bool as_condition);
IrExpr *compare_numbers(Lowerer *lw, CompareOp op, Value left, Value right);

// type_tests.c

IrExpr *test_instance(Lowerer *lw, Value value, Class *cls);

IrExpr *test_tagged_instance(Lowerer *lw, Value value, Class *cls, bool counts_dynamic);

// `classes` is a class or a tuple of them.
IrExpr *test_instance_of(Lowerer *lw, Value value, Expr *classes, bool in_except);
void tag_common_scalars(Lowerer *lw, Class *cls);
void warn_of_lost_kind(Lowerer *lw, Type type);

// Every class that a value of the type may have. The type is not ANY.
ClassVec classes_of_type(Lowerer *lw, Type type);
IrExpr *test_class_ids(Lowerer *lw, IrExpr *id, ClassVec classes);
ClassVec tagged_descendants(Lowerer *lw, Class *cls);
Value type_of_value(Lowerer *lw, Value value);

// displays.c

Value lower_display(Lowerer *lw, Expr *expr);
Value lower_comprehension(Lowerer *lw, Expr *expr);
Value make_list(Lowerer *lw, ValueVec items);
Value make_tuple(Lowerer *lw, ValueVec items);
Value make_dict(Lowerer *lw);
IrExpr *make_raw_list(Lowerer *lw, IrExprVec items);
IrExpr *make_raw_tuple(Lowerer *lw, IrExprVec items);
void list_append(Lowerer *lw, Value list, Value item);
Value list_as_tuple(Lowerer *lw, Value list);
Value lower_items_to_list(Lowerer *lw, ValueVec leading, ExprVec items);
void free_list(Lowerer *lw, Value list);
bool is_fixed_tuple(Type type);
Value tuple_item(Lowerer *lw, Value tuple, int index);

// subscripts.c

// An evaluated index, or the three parts of a slice.
typedef struct {
    Value parts[3];
    bool is_slice;
    bool is_pair; // `grid[x, y]`
} Index;

Index lower_index(Lowerer *lw, Value container, Expr *index);
Value index_value(Lowerer *lw, Index index);
Value subscript_get(Lowerer *lw, Value container, Index index);
void subscript_set(Lowerer *lw, Value container, Index index, Value value);
void subscript_delete(Lowerer *lw, Value container, Index index);
IrExpr *test_contains(Lowerer *lw, Value container, Value item);

// loops.c

typedef void (*ItemHandler)(Lowerer *lw, Value item, void *context);

void lower_for(Lowerer *lw, Stmt *stmt);
void lower_while(Lowerer *lw, Stmt *stmt);

// Runs the comprehension's loops, and calls `handle` (with no item) in the innermost.
void comprehension_each(Lowerer *lw, Expr *expr, ItemHandler handle, void *context);

// Calls `handle` in a loop over the iterable, which may be an inlined generator expression.
void iterable_each(Lowerer *lw, Expr *iterable, ItemHandler handle, void *context);

// cursors.c

typedef struct Cursor Cursor;

// Whether a loop over it makes no object for it.
bool cursor_takes_apart(Lowerer *lw, const Expr *iterable);

Cursor *cursor_open(Lowerer *lw, Expr *iterable);

// Leaves the loop if there is no next item.
void cursor_fetch(Lowerer *lw, Cursor *cursor, IrStmt *loop);
Value cursor_value(Lowerer *lw, Cursor *cursor);
void cursor_assign(Lowerer *lw, Cursor *cursor, Expr *target);
void cursor_step(Lowerer *lw, Cursor *cursor);
Value iterate_value(Lowerer *lw, Value iterable);

// assignments.c

void assign_target(Lowerer *lw, Expr *target, Value value);
void lower_assign(Lowerer *lw, ExprVec targets, Expr *expr);
void lower_aug_assign(Lowerer *lw, Stmt *stmt);
void delete_target(Lowerer *lw, Expr *target);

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

void lower_body(Lowerer *lw, StmtVec body);
void lower_stmt(Lowerer *lw, Stmt *stmt);
void lower_jump(Lowerer *lw, JumpKind kind, IrExpr *returned);
void lower_return(Lowerer *lw, Value value);

// exceptions.c

void lower_try(Lowerer *lw, Stmt *stmt);
void lower_with(Lowerer *lw, Stmt *stmt);
void lower_raise(Lowerer *lw, Stmt *stmt);
void leave_handler(Lowerer *lw, const Control *handler);
Value raise_builtin(Lowerer *lw, const char *class_name, Arguments args);

// Raises TypeError if the value is None.
Value reject_none(Lowerer *lw, Value value, const char *message);

// For an operation that is certain to fail: warns, and raises.
Value raise_certainly(Lowerer *lw, const char *class_name, const char *message);

// patterns.c

void lower_match(Lowerer *lw, Stmt *stmt);

// arguments.c

Arguments lower_arguments(Lowerer *lw, ExprVec args, KeywordVec keywords);
Arguments arguments_with_self(Lowerer *lw, Value self, Arguments args);
Arguments arguments_pack(Lowerer *lw, Arguments args);
bool arguments_are_plain(Arguments args, int count);

// Arguments by parameter; an absent one has no expression.
typedef struct {
    Value *values;
    Arguments surplus; // for `*args` and `**kwargs`
} Binding;

// False after raising the TypeError.
bool arguments_bind(Lowerer *lw, const Function *function, Arguments args, Binding *binding);
Value surplus_keywords(Lowerer *lw, const Binding *binding);

// calls.c

Value lower_call(Lowerer *lw, Expr *expr);
Value call_value(Lowerer *lw, Value callee, Arguments args);
Value call_dynamically(Lowerer *lw, Value callee, Arguments args);

// `function_value` may be NULL for a static function.
Value call_function(Lowerer *lw, Function *function, IrExpr *function_value, Arguments args);

// With a value for each parameter.
Value call_bound(Lowerer *lw, Function *function, IrExpr *function_value, ValueVec values);

// typed_calls.c

// Whether the function is compiled once, by its annotations.
bool is_builtin_function(const Function *function);

// A built-in, by its name in the runtime. The raw calls pass their arguments as they are.
Value call_runtime(Lowerer *lw, const char *name, ValueVec args);
IrExpr *call_raw(Lowerer *lw, const char *name, IrExprVec args);
IrExpr *call_typed_raw(Lowerer *lw, Function *function, IrExprVec args);
Value call_typed(Lowerer *lw, Function *function, Arguments args);

// As `call_typed`, but an operator's method answers NotImplemented to an unfit operand.
Value call_typed_method(Lowerer *lw, Function *function, Arguments args);

// type_variables.c

// The places that a built-in's type variables stand for, in one call.
typedef struct {
    Function *function;
    Reach reach;
    Place *places['Z' - 'A' + 1];
} TypeVariables;

// Call for every argument before `pass_argument` for any.
void bind_type_variables(Lowerer *lw, TypeVariables *variables, const Hint *hint, Type type);
IrExpr *pass_argument(Lowerer *lw, TypeVariables *variables, const Hint *hint, Value value);
Value take_result(Lowerer *lw, TypeVariables *variables, const Hint *hint, IrExpr *result);

// Values move from one place to the other as they are.
void flow_items(Lowerer *lw, Place *from, Place *to);

// checks.c

typedef enum { FITS_NEVER, FITS_MAYBE, FITS_ALWAYS } Fit;

Fit hint_fit(Lowerer *lw, const Hint *hint, Type type);
IrExpr *test_fit(Lowerer *lw, const Hint *hint, Value value);

// Converts an argument of a built-in to what its annotation asks for, or raises TypeError.
Value check_argument(Lowerer *lw, const Hint *hint, Value value);
Value check_index(Lowerer *lw, Value value);

// functions.c

void add_type_key(Lowerer *lw, Buffer *key, Type type, int depth);
Instance *function_instance(Lowerer *lw, Function *function, ValueVec args);
Instance *typed_instance(Lowering *lowering, Function *function);
void describe_instance(Lowering *lowering, Instance *instance, Function *function);
bool needs_function_value(Program *program, const Function *function);

// Lowers the function's body, given the values of its parameters.
void lower_function_body(Lowerer *lw, ValueVec values);
void lower_plain_body(Lowerer *lw, ValueVec values);

// generators.c

void lower_generator_body(Lowerer *lw, ValueVec values);
Value lower_yield(Lowerer *lw, Expr *expr);

// function_values.c

void lower_function_def(Lowerer *lw, FunctionDef *def);
Value create_function_value(Lowerer *lw, Function *function);
Value static_function_value(Lowerer *lw, Function *function);
Value default_value(Lowerer *lw, Function *function, IrExpr *function_value, int index);
Instance *dynamic_instance(Lowerer *lw, Function *function);
Value apply_decorators(Lowerer *lw, ValueVec decorators, Value value);

// Returns the global, after setting it by `create` if this is the first time.
void return_cached(Lowerer *lw, const char *key, Value (*create)(Lowerer *));

// attributes.c, members.c and dispatch.c

typedef enum {
    ACCESS_GET,
    ACCESS_FIND, // MISSING if there is none
    ACCESS_HAS,
    ACCESS_SET, // the value is the one argument
    ACCESS_DELETE,
    ACCESS_CALL,
    ACCESS_CONSTRUCT,
    ACCESS_SPECIAL, // these three look only at the class
    ACCESS_HAS_SPECIAL,
    ACCESS_BOUND_SPECIAL,
} AccessKind;

typedef struct {
    AccessKind kind;
    const char *name;
    Arguments args;
    Class *after;    // for super()
    bool is_private; // sees the fields and private members of primitive classes
} Access;

Value access_value(Lowerer *lw, Value receiver, Access access);
Value get_attribute(Lowerer *lw, Value receiver, const char *name);
Value call_method(Lowerer *lw, Value receiver, const char *name, Arguments args);
Value lower_attribute(Lowerer *lw, Expr *expr, Access access);
Value lower_first_parameter(Lowerer *lw);
Value lower_method_call(Lowerer *lw, Expr *call);

// The member that all values of the type have, or NULL.
const Member *shared_member(Lowerer *lw, Type type, const char *name);
ClassVec possible_classes(Lowerer *lw, Type type);

// Classes on which an access does the same.
typedef struct {
    ClassVec classes;
    const Member *member; // or NULL
    bool is_dynamic;      // only the runtime's own search can tell
} ClassGroup;

typedef VEC(ClassGroup) ClassGroupVec;

ClassGroupVec group_classes(Lowerer *lw, ClassVec classes, Access access);
Value access_group(Lowerer *lw, Value receiver, const ClassGroup *group, Access access);
Value access_class(Lowerer *lw, Class *cls, Access access);
Value access_absent(Lowerer *lw, Value receiver, Access access);

// Through a script that switches on the receiver's class, or through the runtime's own search.
Value access_by_dispatch(Lowerer *lw, Value receiver, Access access);
Value access_dynamically(Lowerer *lw, Value receiver, Access access);
IrExpr *test_dynamic_id(Lowerer *lw, IrExpr *id);

// Members of that name have to be in the run-time class objects.
Fact *name_is_looked_up(Lowerer *lw, const char *name);

// Adds a case to the switch, and goes on lowering inside it.
void begin_case(Lowerer *lw, IrStmt *choice, ClassVec classes);

// class_defs.c and class_objects.c

void lower_class_def(Lowerer *lw, Stmt *stmt);
Value construct(Lowerer *lw, Class *cls, Arguments args);
Value allocate_primitive(Lowerer *lw, Class *cls, IrExpr *id);
Value define_class(Lowerer *lw, Value id);
Value class_name_of(Lowerer *lw, Value cls, const char *attribute);

// imports.c

void lower_import(Lowerer *lw, Stmt *stmt);
void run_module(Lowerer *lw, Module *module);
Value module_value(Lowerer *lw, Module *module);
Value module_attribute(Lowerer *lw, const Module *module, const char *name);
Value access_module(Lowerer *lw, Module *module, Access access);

// A library's definitions run only if something asks for them.
void require_definition(Lowerer *lw, Module *module, const char *name);

// builtins.c, specialisations.c and intrinsics.c: false if the call has no lowering of its own.

bool lower_builtin_call(Lowerer *lw, const Symbol *callee, Expr *call, Value *result);
bool specialise_builtin(Lowerer *lw, const char *name, Arguments args, Value *result);
bool lower_intrinsic_call(Lowerer *lw, const char *name, Expr *call, Value *result);

// text.c

Value lower_joined_str(Lowerer *lw, Expr *expr);
Value text_of_value(Lowerer *lw, Value value, char conversion);
Value format_text(Lowerer *lw, Value value, Value spec);
Value join_text(Lowerer *lw, Value left, Value right);
bool lower_print(Lowerer *lw, Expr *call);

// engine.c

Value engine_load(Lowerer *lw, const Symbol *symbol);
Value engine_call(Lowerer *lw, const Symbol *symbol, Expr *call);

// Reads or, given a value, writes `gm.name`, `gm.name[i]`, `gm.globals.name` or an enum's member.
// False if the expression is none of those.
bool engine_access(Lowerer *lw, Expr *expr, const Value *stored, Value *result);

// A name that only GML can know, in loose files.
Value foreign_load(Lowerer *lw, const char *name);
Value foreign_call(Lowerer *lw, const char *name, Expr *call);
IrExpr *value_to_gml(Lowerer *lw, Value value);
Value value_from_gml(Lowerer *lw, IrExpr *expr);

// entries.c

void add_entries(Lowering *lowering);

#endif
