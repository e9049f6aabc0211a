// Calls to Python's built-ins and to the typed runtime behind them.
#ifndef PYGML_LOWERING_BUILTINS_H
#define PYGML_LOWERING_BUILTINS_H

#include "lowering/language.h"

// typed_calls.c

// Whether the function is compiled once, by its annotations.
bool is_builtin_function(const Function *function);

// A built-in, by its name in the runtime. The raw calls pass their arguments as they are.
Value call_runtime(Lowerer *lw, const char *name, ValueVec args);
IrExpr *call_raw(Lowerer *lw, const char *name, IrExprVec args);
Value raw_result(Lowerer *lw, const char *name, IrExprVec args, Type type);
IrExpr *call_typed_raw(Lowerer *lw, Function *function, IrExprVec args);
Value call_typed(Lowerer *lw, Function *function, Arguments args);

// As `call_typed`, but an operator's method answers NotImplemented to an unfit operand.
Value call_typed_method(Lowerer *lw, Function *function, Arguments args);

// copies.c

// Whether the code being lowered has inferred types, unlike a built-in or a dispatch script.
bool knows_types(const Lowerer *lw);
bool is_in_copy(const Lowerer *lw);
bool wants_copy(Lowerer *lw, Function *function, const Binding *binding);
Value call_copy(Lowerer *lw, Function *function, const Binding *binding);

// shapes.c

// False if the type has no shape.
bool add_shape_key(Lowerer *lw, Buffer *key, Type type, bool is_only_read);
Type new_shape(Program *program, Type type);

// Ints, bools, strings or tuples of them: any two are in order, or else are alike.
bool has_total_order(Lowerer *lw, Type type, bool may_lead_with_float);

// key_codes.c

// The key's code in a dict or a set of that type, or NULL if only the runtime can tell.
IrExpr *known_key_code(Lowerer *lw, Type owner, Value key);

// Tells the range analysis that the dict or the set has a key with that code.
void note_key_held(Lowerer *lw, Value owner, IrExpr *code);

// As known_key_code(), but it may call the key's own `__hash__` and `__eq__`. The code of a key
// that is absent then lasts only until the owner is next searched.
IrExpr *key_code_in(Lowerer *lw, Value owner, Value key);

// Whether a key of that type has a code that is dear to make, and the same in every dict and set.
bool has_dear_code(Lowerer *lw, Type type);

// The code, or NULL, goes with the value into variables that only this frame can change.
Value with_key_code(Lowerer *lw, Value key, IrExpr *code);
IrExpr *walked_key_code(Lowerer *lw, Value key);

// short_cuts.c, deques.c, keys.c, key_stores.c and formats.c: each gives GENERAL to leave the call
// to the built-in itself.

#define GENERAL ((Value){0})

Value short_cut(Lowerer *lw, Function *function, Arguments args);
bool is_exact_builtin(Lowerer *lw, Type type, const char *name);
bool is_library_dict(Type type, const char *name);

Value short_new_deque(Lowerer *lw, Arguments args, const Function *maker);
Value short_deque_truth(Lowerer *lw, Arguments args);
Value short_deque_size(Lowerer *lw, Arguments args);
Value short_deque_append(Lowerer *lw, Arguments args);
Value short_deque_item(Lowerer *lw, Arguments args);
Value short_pop_left(Lowerer *lw, Arguments args);

Value short_key_code(Lowerer *lw, Arguments args);
Value short_item_code(Lowerer *lw, Arguments args);
Value short_contains(Lowerer *lw, Arguments args);
Value short_get(Lowerer *lw, Arguments args);
Value short_get_item(Lowerer *lw, Arguments args);
Value short_store(Lowerer *lw, Arguments args);
Value short_item_or_default(Lowerer *lw, Arguments args);
Value short_remove(Lowerer *lw, Arguments args);
Value short_size(Lowerer *lw, Arguments args);
Value short_add_members(Lowerer *lw, Arguments args);
Value short_merge(Lowerer *lw, Arguments args);
Value short_update(Lowerer *lw, Arguments args);
Value short_from_keys(Lowerer *lw, Arguments args);

// A display may be long, so an entry is one call unless its key is known to be new. The arguments
// are those of `add` or `__setitem__`. False if the key's code is not known.
bool store_in_display(Lowerer *lw, Arguments args, bool is_new_key);

// Whether `short_update` takes it.
bool is_known_dict_source(Lowerer *lw, Type type);

// The tagged classes whose instances, as keys, have no code.
ClassVec custom_key_classes(Lowerer *lw);
bool may_have_custom_keys(Lowerer *lw);

// Whether a value of the type may have another method of that name than `object`'s.
bool overrides(Lowerer *lw, Type type, const char *name);

// Ten to the power of a small constant count of decimal places.
Value scale_of_places(Lowerer *lw, Value places);

Value format_by_spec(Lowerer *lw, Value value, Str text);
Value format_to_width(Lowerer *lw, Value value, Str before, Value width, Str after);
Value format_by_percent(Lowerer *lw, Value template, Value values);
Value format_by_fields(Lowerer *lw, Arguments args);

// records.c

// Whether it is a dict whose values are of several types; and one whose objects are still apart.
bool is_record_dict(Lowerer *lw, Type type);
bool hides_objects(Lowerer *lw, Type dict);

// Each gives GENERAL for any other dict or key.
Value short_record_pop(Lowerer *lw, Arguments args);
Value short_record_set_default(Lowerer *lw, Arguments args);
Value short_record_merge(Lowerer *lw, Arguments args);
Value short_record_union(Lowerer *lw, Arguments args);

// `dict.update({"hp": 5})`. False, with nothing evaluated, for any other argument.
bool try_update_by_display(Lowerer *lw, Value dict, const Expr *display);

// method_forms.c: false, with nothing more evaluated, for a call that has no form of its own.

bool try_method_form(Lowerer *lw, Value receiver, Expr *call, Value *result);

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

// How CPython's own built-in would complain of the number of arguments, or NULL.
const char *wrong_count(Lowerer *lw, const Function *function, Arguments args);

// builtins.c, consumers.c, specialisations.c and intrinsics.c: false if the call has no lowering of
// its own.

bool lower_consumer(Lowerer *lw, const char *name, Expr *call, Value *result);
bool lower_join(Lowerer *lw, Expr *call, Value *result);

// For `a, b = map(...)` and the like: a list of the items that unpacking would ask for, or GENERAL.
Value lower_unpacked(Lowerer *lw, ExprVec targets, Expr *items);

// The `rows` of `zip(*rows)`, or NULL.
Expr *zipped_rows(Lowerer *lw, const Expr *expr);

// For a list comprehension, or a call of `list`.
bool lower_transposition(Lowerer *lw, const Expr *expr, Value *result);

bool lower_builtin_call(Lowerer *lw, const Symbol *callee, Expr *call, Value *result);
bool specialise_builtin(Lowerer *lw, const char *name, Arguments args, Value *result);
bool lower_intrinsic_call(Lowerer *lw, const char *name, Expr *call, Value *result);

// maths.c

Value short_floor(Lowerer *lw, Arguments args);
Value short_ceil(Lowerer *lw, Arguments args);
Value short_trunc(Lowerer *lw, Arguments args);
Value short_gcd(Lowerer *lw, Arguments args);
Value short_hypot(Lowerer *lw, Arguments args);
Value short_dist(Lowerer *lw, Arguments args);

// An int from a raw number, by that function of the runtime.
Value rounded_number(Lowerer *lw, Value number, const char *helper);

// text.c

Value lower_joined_str(Lowerer *lw, Expr *expr);
Value text_of_value(Lowerer *lw, Value value, char conversion);
Value format_text(Lowerer *lw, Value value, Value spec);
Value join_text(Lowerer *lw, Value left, Value right);

// Scalars, and built-in containers of plain data: showing it runs none of the user's code.
bool is_plain_data(Lowerer *lw, Type type);

// printing.c

bool lower_print(Lowerer *lw, Expr *call);

#endif
