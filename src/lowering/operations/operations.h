// Operators, subscripts, displays and loops: where known types turn into plain GML.
#ifndef PYGML_LOWERING_OPERATIONS_H
#define PYGML_LOWERING_OPERATIONS_H

#include "lowering/language.h"

// arithmetic.c

Value lower_binary(Lowerer *lw, Expr *expr);
Value lower_unary(Lowerer *lw, Expr *expr);
Value apply_binary(Lowerer *lw, BinaryOp op, Value left, Value right, bool in_place);
Value apply_unary(Lowerer *lw, UnaryOp op, Value operand);

bool right_may_go_first(Lowerer *lw, Value left, Value right, const char *reflected);

// Calls an operator's method if the types show that it takes the argument, and says so.
bool try_operator_method(Lowerer *lw, Value receiver, const char *name, Value argument,
                         Value *result);

// mixed_values.c

// Whether it may be a str or a number, as the arguments of commands in a script may.
bool is_text_or_number(const Lowerer *lw, Value value);

// An `if` on whether it is a str. The first two give the value as it is in each arm, and the last
// two take the results of the arms.
typedef struct {
    Branch branch;
    Choice choice;
    Value whole;
    int diagnostic_count;
} Split;

Value split_begin(Lowerer *lw, Split *split, Value value);
Value split_else(Lowerer *lw, Split *split, Value result);
Value split_end(Lowerer *lw, Split *split, Value result);

// numbers.c

// A raw number or bool.
bool is_raw_number(Value value);
Value as_raw_number(Lowerer *lw, Value value);
Value number_as_float(Lowerer *lw, Value value);

// `int(left // right)`, or GENERAL unless a float is divided by a whole constant.
Value int_of_quotient(Lowerer *lw, Value left, Value right);

// Whether the int is a constant such as 255, with only its lowest bits set.
bool is_low_bits(Value mask);

// modular.c

// `(a * b + c) % m` and its like, computed exactly. False if the expression is not of that kind.
bool lower_modular(Lowerer *lw, Expr *expr, Value *result);

// comparisons.c

Value lower_compare(Lowerer *lw, Expr *expr, bool as_condition);
Value apply_compare(Lowerer *lw, CompareOp op, Value left, Value right, bool as_condition);
const char *comparison_symbol(CompareOp op);

// NULL unless a few uses of `==` will do.
IrExpr *test_in_short_tuple(Lowerer *lw, Value tuple, Value item);

// equality.c

// For `==` and `!=`. GENERAL if the types do not help.
Value compare_unlike_objects(Lowerer *lw, CompareOp op, Value left, Value right, bool as_condition);

// number_comparisons.c

IrExpr *compare_numbers(Lowerer *lw, CompareOp op, Value left, Value right);

// The comparison itself, not yet evaluated.
IrExpr *compare_ints(Lowerer *lw, IrExpr *left, const char *symbol, IrExpr *right);

// tuple_comparisons.c

// Gives a bool. False unless both are short tuples of one length.
bool try_tuple_comparison(Lowerer *lw, CompareOp op, Value left, Value right, Value *result);

// displays.c

typedef struct {
    IrExpr *count;  // none if it is negative; NULL if it is not known
    IrExpr *source; // a list whose length that is, and holds only if it stays so; or NULL
} TurnCount;

Value lower_display(Lowerer *lw, Expr *expr);
Value lower_comprehension(Lowerer *lw, Expr *expr);
Value make_list(Lowerer *lw, ValueVec items);

typedef struct {
    Value value;
    bool is_counted; // its length was known before its first item
} FilledContainer;

// An empty list, that gets an item in each of so many turns before the program sees it.
FilledContainer make_list_to_fill(Lowerer *lw, TurnCount turns);
void fill_list(Lowerer *lw, FilledContainer list, Expr *item);

Value make_tuple(Lowerer *lw, ValueVec items);
Value make_dict(Lowerer *lw);

// `[item] * count`. False if the expression is not of that kind.
bool lower_repeated_item(Lowerer *lw, Expr *expr, Value *result);
IrExpr *make_raw_list(Lowerer *lw, IrExprVec items);
IrExpr *make_raw_tuple(Lowerer *lw, IrExprVec items);
void list_append(Lowerer *lw, Value list, Value item);
Value list_as_tuple(Lowerer *lw, Value list);
Value lower_items_to_list(Lowerer *lw, ValueVec leading, ExprVec items);
void free_list(Lowerer *lw, Value list);

// Handlers of a loop's items. The last argument points to the container's Value.
void append_item(Lowerer *lw, Value item, void *list);
void add_to_set(Lowerer *lw, Value item, void *set);

bool is_fixed_tuple(Type type);
Value tuple_item(Lowerer *lw, Value tuple, int index);

// concatenations.c

// Whether nothing else refers to the expression's value, if that is a list.
bool makes_new_list(const Lowerer *lw, const Expr *expr);

// False, with nothing evaluated, unless they spare a list. `left` is the sum's left operand.
bool try_concatenation(Lowerer *lw, const Expr *expr, Value left, Value *result);
bool try_extend_by_display(Lowerer *lw, Value list, Expr *display);

// key_sets.c

// A set's operators on `keys()`. False, with nothing evaluated, for any other expression.
bool lower_key_sets(Lowerer *lw, Expr *expr, Value *result);
bool lower_key_comparison(Lowerer *lw, Expr *expr, bool as_condition, Value *result);

// own_lists.c

// `name = []`, and then a loop that names it only to append once in each turn.
struct Filling {
    const Stmt *start;
    const Stmt *loop;
    const Stmt *append;
    Expr *name;
    FilledContainer list;
};

// Whether that statement starts one.
bool find_filling(const Lowerer *lw, StmtVec body, int index, Filling *filling);

// Whether nothing could tell if `name + ...` changed the variable's list in place.
bool sum_may_take_its_list(Lowerer *lw, const Expr *sum);

// constant_tables.c

// Whether a loop over it reads a table that is made once.
bool is_kept_for_loops(Lowerer *lw, const Expr *display);

// Each is `lower_expr`, but may make a display of constants only once.

// What a loop goes through, and what only a subscript, `get` or `in` looks into.
Value lower_looped_over(Lowerer *lw, Expr *expr);
Value lower_looked_into(Lowerer *lw, Expr *expr);
Value lower_assigned(Lowerer *lw, const Expr *only_target, Expr *expr);

// empty_defaults.c

// False, with nothing evaluated, for a call of any other kind.
bool try_set_default(Lowerer *lw, Value receiver, Expr *call, Value *result);

bool try_get_or_empty(Lowerer *lw, Value receiver, Expr *call, Value *result);

// For what only a loop or an `in` sees.
bool has_empty_fallback(Lowerer *lw, const Expr *expr);
Value lower_with_empty_fallback(Lowerer *lw, Expr *expr);

// subscripts.c

// An evaluated index, or the three parts of a slice.
typedef struct {
    Value parts[3];
    bool is_slice;
    bool is_pair; // `grid[x, y]`
} Index;

Index lower_index(Lowerer *lw, Value container, Expr *index);
Value index_value(Lowerer *lw, Index index);

// What was found under a constant key of a dict has the kinds that were stored under that key, or
// the other kinds.
Value narrow_by_key(Lowerer *lw, Value found, Value container, Value key, unsigned other_kinds);
Value subscript_get(Lowerer *lw, Value container, Index index);
void subscript_set(Lowerer *lw, Value container, Index index, Value value);
void subscript_delete(Lowerer *lw, Value container, Index index);
IrExpr *test_contains(Lowerer *lw, Value container, Value item);

// loops.c

typedef void (*ItemHandler)(Lowerer *lw, Value item, void *context);

void lower_for(Lowerer *lw, Stmt *stmt);
void lower_while(Lowerer *lw, Stmt *stmt);

// Makes a raw call of the runtime that many times.
void repeat_call(Lowerer *lw, IrExpr *count, const char *name, IrExprVec args);

// Runs the comprehension's loops, and calls `handle` (with no item) in the innermost.
void comprehension_each(Lowerer *lw, Expr *expr, ItemHandler handle, void *context);

// The same for a list comprehension, whose list is made as soon as its length may be known.
void comprehension_fill(Lowerer *lw, Expr *expr, FilledContainer *list, ItemHandler handle,
                        void *context);

// Calls `handle` in a loop over the iterable. A generator expression, `map` or `filter` is inlined.
void iterable_each(Lowerer *lw, Expr *iterable, ItemHandler handle, void *context);

// For a call's first argument. `start`, which may be NULL, evaluates the others: after the
// iterable, and before its first item is taken.
typedef void (*LoopStart)(Lowerer *lw, void *context);
void argument_each(Lowerer *lw, Expr *argument, LoopStart start, ItemHandler handle, void *context);

// The same for `owner.items()` and its kin, once the owner has been evaluated.
void view_each(Lowerer *lw, Expr *view, Value owner, LoopStart start, ItemHandler handle,
               void *context);

// Whether the method that gives the view is `dict`'s own.
bool is_view_of_dict(Lowerer *lw, const Expr *view, Value owner);

void value_each(Lowerer *lw, Value iterable, ItemHandler handle, void *context);

// stages.c

// A function that is only called, so it needs no function object or bound method.
typedef struct {
    Expr *expr;
    Value value;
    const char *method; // of `value`, or NULL
} Applied;

// Whether it is an attribute of a variable, as a bound method is.
bool is_of_a_value(Lowerer *lw, const Expr *expr);
Applied lower_applied(Lowerer *lw, Expr *expr);
Value apply_function(Lowerer *lw, const Applied *callee, ValueVec items);

// None stands for the function that gives its argument back.
Value apply_key(Lowerer *lw, const Applied *callee, Value item);

typedef struct {
    ItemHandler handle;
    void *context;
} ItemSink;

// Whether it is a `map` that needs no object; and the same for a `map` or `filter` of one iterable.
bool is_map_call(Lowerer *lw, const Expr *expr);
bool is_stage(Lowerer *lw, const Expr *expr);

// Gives what is inside any calls of `map` and `filter`, and puts those in front of the sink.
Expr *peel_stages(Lowerer *lw, Expr *iterable, ItemSink *sink);

// cursors.c

typedef struct Cursor Cursor;

// Of that built-in, with so many arguments by position and any keywords.
bool is_call_of(Lowerer *lw, const Expr *expr, const char *name, int least, int most);
bool is_range_call(Lowerer *lw, const Expr *expr, int most_arguments);

// `value.items()` and its kin, on what may be a dict.
bool is_view(Lowerer *lw, const Expr *expr);

// Whether a loop over it makes no object for it.
bool cursor_takes_apart(Lowerer *lw, const Expr *iterable);

// `loop` is the `for` statement, or NULL.
Cursor *cursor_open(Lowerer *lw, Expr *iterable, const Stmt *loop);
Cursor *cursor_open_argument(Lowerer *lw, Expr *iterable, LoopStart start, void *context);
Cursor *cursor_open_view(Lowerer *lw, Expr *view, Value owner, LoopStart start, void *context);
Cursor *cursor_open_value(Lowerer *lw, Value iterable);

// Whether `iter` may give an object that is not a built-in iterator.
bool may_have_own_iterator(Lowerer *lw, Type iterable);

TurnCount cursor_count(const Cursor *cursor);

// Leaves the loop if there is no next item.
void cursor_fetch(Lowerer *lw, Cursor *cursor, IrStmt *loop);
Value cursor_value(Lowerer *lw, Cursor *cursor);
void cursor_assign(Lowerer *lw, Cursor *cursor, Expr *target);
void cursor_step(Lowerer *lw, Cursor *cursor);
// The value of `item`, which is any one of the items of a list or tuple of that type.
Value load_any_item(Lowerer *lw, Type sequence, IrExpr *item);
Value iterate_value(Lowerer *lw, Value iterable);

// The next item of a built-in iterator. If there is none, leaves `exit`.
Value advance_stepper(Lowerer *lw, Value iterator, IrStmt *exit);

#endif
