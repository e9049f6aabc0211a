// Tells the operations that matter from their GML, or from the name of the runtime's function. One
// that is spelt otherwise counts as unknown, which costs speed and nothing else.
#include "ranges/analysis.h"

typedef struct {
    const char *text;
    Operation operation;
} Spelling;

static const Spelling templates[] = {
    {"pointer_null", OPERATION_MISSING},
    {"is_undefined($0)", OPERATION_IS_NONE},
    {"is_ptr($0)", OPERATION_LOOKS},
    {"is_string($0)", OPERATION_LOOKS},
    {"($0 == $1)", OPERATION_LOOKS},
    {"($0[2] == $1[2])", OPERATION_LOOKS},
    {"(($0[2] == $1[2]) && (($0[2] != 0) || (_py_serial($0) == _py_serial($1))))", OPERATION_LOOKS},
    {"_py_same($0, $1)", OPERATION_LOOKS},
    {"_py_type_id($0)", OPERATION_COUNT},
    {"_py_list_free($0)", OPERATION_LOOKS},
    {"array_equals($0, $1)", OPERATION_LOOKS},
    {"(ds_list_find_index($0[1], $1) >= 0)", OPERATION_LOOKS},
    {"string_length($0)", OPERATION_TEXT_LENGTH},
    {"string_pos($0, $1)", OPERATION_COUNT},
    {"string_count($1, $0)", OPERATION_COUNT},
    {"(string_pos($1, $0) - 1)", OPERATION_POSITION},
    {"ds_list_find_index($0[1], $1)", OPERATION_FIND},
    {"ord($0)", OPERATION_CODE_OF_CHARACTER},
    {"string_ord_at($0, $1 + 1)", OPERATION_CODE_OF_CHARACTER},
    {"chr($0)", OPERATION_CHARACTER_OF_CODE},
    {"string_upper($0)", OPERATION_TEXT_CASE},
    {"string_lower($0)", OPERATION_TEXT_CASE},
    {"string_copy($0, 1, $1)", OPERATION_TEXT_PART},
    {"string_copy($0, $1 + 1, $2)", OPERATION_TEXT_PART},
    {"(string_byte_length($0) == string_length($0))", OPERATION_IS_ASCII},
    {"_py_list($0)", OPERATION_IDENTITY},
    {"real($0)", OPERATION_REAL},
    {"abs($0)", OPERATION_ABS},
    {"min($0, $1)", OPERATION_MIN},
    {"max($0, $1)", OPERATION_MAX},
    {"clamp($0, $1, $2)", OPERATION_CLAMP},
    {"floor($0)", OPERATION_FLOOR},
    {"ceil($0)", OPERATION_CEIL},
    {"power($0, $1)", OPERATION_POWER},
    {"arctan2($0, $1)", OPERATION_ANGLE},
    {"(($0 * 0) == 0)", OPERATION_IS_FINITE},
    {"(abs($0) < 4503599627370496)", OPERATION_IS_EXACT_FLOAT},
    {"(sign($0) != 0)", OPERATION_IS_NONZERO},
    {"_py_is_nonzero($0)", OPERATION_IS_NONZERO},
    {"(false)", OPERATION_ARE_ORDINARY},
    {"((-4503599627370496 < $0) && ($0 < 9007199254740992))", OPERATION_IS_EXACT},
    {"((0 <= $0) && ($0 < $1))", OPERATION_IS_WITHIN},
    {"string_char_at($0, $1)", OPERATION_CHARACTER_AT},
    {"($0 == \"\")", OPERATION_IS_EMPTY_TEXT},
    {"((($1 - $0) * $2) > 0)", OPERATION_IS_BEFORE},
    {"[]", OPERATION_NEW_LIST},
    {"ds_list_create()", OPERATION_NEW_LIST},
    {"[$*]", OPERATION_LIST_OF},
    {"array_length($0)", OPERATION_LENGTH},
    {"ds_list_size($0[1])", OPERATION_LENGTH},
    {"array_push($0, $1)", OPERATION_PUSH},
    {"ds_list_add($0[1], $1)", OPERATION_PUSH},
    {"array_push($0, $*)", OPERATION_FILL},
    {"ds_list_add($0, $*)", OPERATION_FILL},
    {"ds_list_add($0[1], $*)", OPERATION_FILL},
    {"array_delete($0, $1, 1)", OPERATION_REMOVE},
    {"array_delete($0, $1, $2)", OPERATION_REMOVE},
    {"array_pop($0)", OPERATION_POP},
    {"array_resize($0, 0)", OPERATION_REMOVE},
    {"ds_list_delete($0[1], $1)", OPERATION_REMOVE},
    {"ds_list_clear($0[1])", OPERATION_REMOVE},
    {"array_insert($0, $1, $2)", OPERATION_INSERT},
    {"ds_list_insert($0[1], $1, $2)", OPERATION_INSERT},
    {"array_copy($0, $1, $2, $3, $4)", OPERATION_COPY},
    {"ds_list_copy($0[1], $1[1])", OPERATION_COPY},
    {"ds_list_sort($0[1], true)", OPERATION_REORDER},
    {"ds_list_sort($0[1], false)", OPERATION_REORDER},
    {"array_sort($0, true)", OPERATION_REORDER},
    {"array_sort($0, false)", OPERATION_REORDER},
    {"(($0))", OPERATION_PADDED_ITEMS},
    {"_py_tuple_to_list($0)", OPERATION_SAME_ITEMS},
    {"_py_list_to_tuple($0)", OPERATION_SPILLS_ITEMS},
    {"$0[$1]", OPERATION_GET},
    {"ds_list_find_value($0[1], $1)", OPERATION_GET},
    {"$0[@ $1] = $2", OPERATION_SET},
    {"ds_list_replace($0[1], $1, $2)", OPERATION_SET},
    {"_py_tuple($*)", OPERATION_TUPLE_OF},
    {"[$*, pointer_null]", OPERATION_TUPLE_OF},
    {"$0[$1 + 5]", OPERATION_TUPLE_FIELD},
    {"$0[$01]", OPERATION_TUPLE_FIELD},
    {"ds_map_find_value($0[1], $1)", OPERATION_DICT_GET},
    {"$0.table[$$ $1]", OPERATION_DICT_GET},
    {"ds_map_exists($0[1], $1)", OPERATION_DICT_HAS},
    {"variable_struct_exists($0.table, $1)", OPERATION_DICT_HAS},
    {"ds_map_replace($0[1], $1, $2)", OPERATION_DICT_SET},
    {"$0.table[$$ $1] = $2", OPERATION_DICT_SET},
    {"(1 == 1)", OPERATION_DICT_MAY_CHANGE},
    {"(2 == 2)", OPERATION_DICT_HOLDS},
    {"(0 == 1)", OPERATION_HIDES_LAYOUT},
    {"($0)", OPERATION_CODE_FOR_KEY},
    {"($0 ?? $1)", OPERATION_OR_ELSE},
};

// Lists that met in the parameter of a shared helper would be of one family, so those are all here.
static const Spelling helpers[] = {
    {"_py_List_copy", OPERATION_SAME_ITEMS},
    {"_py_List__reversed", OPERATION_SAME_ITEMS},
    {"_py_List__part", OPERATION_SOME_ITEMS},
    {"_py_List__slice", OPERATION_SOME_ITEMS},
    {"_py_list_with_tail", OPERATION_SOME_ITEMS},
    {"_py_list_range", OPERATION_SOME_ITEMS},
    {"_py_List___add__", OPERATION_JOINED_ITEMS},
    {"_py_List___mul__", OPERATION_REPEATED_ITEMS},
    {"_py_List__append_list", OPERATION_COPY},
    {"_py_List__set_all", OPERATION_COPY},
    {"_py_list_push_range", OPERATION_COPY},
    {"_py_list_assign", OPERATION_COPY},
    {"_py_arrange", OPERATION_COPY},
    {"_py_List__pop_last", OPERATION_POP},
    {"_py_pad_list", OPERATION_INSERT},
    {"_py_List_clear", OPERATION_REMOVE},
    {"_py_List__delete_item", OPERATION_REMOVE},
    {"_py_List__delete_part", OPERATION_REMOVE},
    {"_py_list_delete_range", OPERATION_REMOVE},
    {"_py_List_reverse", OPERATION_REORDER},
    {"_py_release", OPERATION_LOOKS},
    {"_py_join_pieces", OPERATION_SPILLS_ITEMS},
    {"_py_Dict_copy", OPERATION_DICT_COPY},
    {"_py_repeated_item", OPERATION_REPEATED_ITEM},
    {"_py_repeated_zero", OPERATION_REPEATED_ITEM},
    {"_py_List__item", OPERATION_CHECKED_GET},
    {"_py_optional_item", OPERATION_CHECKED_GET},
    {"_py_List__set_item", OPERATION_CHECKED_SET},
    {"_py_Str___len__", OPERATION_LEN_OF_TEXT},
    {"_py_Str__item", OPERATION_CHARACTER},
    {"_py_text_after", OPERATION_TEXT_AFTER},
    {"_py_text_between", OPERATION_TEXT_BETWEEN},
    {"_py_int_text", OPERATION_INT_TEXT},
    {"_py_new_dict", OPERATION_NEW_DICT},
    {"_py_new_set", OPERATION_NEW_DICT},
    {"_py_new_frozenset", OPERATION_NEW_DICT},
    {"_py_collections__counter_new_counter", OPERATION_NEW_DICT},
    {"_py_collections__counter_empty_counter", OPERATION_NEW_DICT},
    {"_py_collections__defaultdict_new_defaultdict", OPERATION_NEW_DICT},
    {"_py_collections__defaultdict_defaultdict_of_builtin", OPERATION_NEW_DICT},
    {"_py_collections__ordered_dict_new_ordered_dict", OPERATION_NEW_DICT},
    {"_py_collections__ordered_dict_empty_ordered_dict", OPERATION_NEW_DICT},
    {"_py_Dict__put", OPERATION_DICT_PUT},
    {"_py_Dict__put_text", OPERATION_DICT_PUT},
    {"_py_AnySet__put", OPERATION_DICT_PUT},
    {"_py_Keyed__drop", OPERATION_DICT_DROP},
    {"_py_Dict_clear", OPERATION_DICT_DROP},
    {"_py_Set_clear", OPERATION_DICT_DROP},
    {"_py_Keyed__count", OPERATION_DICT_COUNT},
    {"_py_Keyed__enter", OPERATION_DICT_ORDER},
    {"_py_Keyed__strike", OPERATION_DICT_ORDER},
    {"_py_pair_key_code", OPERATION_KEY_CODE},
    {"_py_triple_key_code", OPERATION_KEY_CODE},
    {"_py_quad_key_code", OPERATION_KEY_CODE},
    {"_py_identity_key_code", OPERATION_KEY_CODE},
    {"_py_int_tuple_key_code", OPERATION_KEY_CODE},
    {"_py_given_serial", OPERATION_KEY_CODE},
    {"_py_key_serial", OPERATION_KEY_CODE},
    {"_py_marked_code", OPERATION_KEY_CODE},
    {"_py_joined_code", OPERATION_KEY_CODE},
    {"_py_closed_code", OPERATION_KEY_CODE},
    {"_py_kind_code", OPERATION_KEY_CODE},
    {"_py_text_code", OPERATION_KEY_CODE},
    {"_py_int_part_code", OPERATION_KEY_CODE},
    {"_py_identity_code", OPERATION_KEY_CODE},
    {"_py_int_mod", OPERATION_MODULO},
    {"_py_add_mod", OPERATION_WIDE_MODULO},
    {"_py_mul_mod", OPERATION_WIDE_MODULO},
    {"_py_pow_mod", OPERATION_WIDE_MODULO},
    {"_py_int_floordiv", OPERATION_FLOOR_DIVIDE},
    {"_py_int_and", OPERATION_BIT_AND},
    {"_py_int_or", OPERATION_BIT_OR},
    {"_py_int_xor", OPERATION_BIT_XOR},
    {"_py_float_to_int", OPERATION_FLOAT_TO_INT},
    {"_py_float_floor", OPERATION_FLOAT_FLOOR},
    {"_py_float_ceil", OPERATION_FLOAT_CEIL},
    {"_py_float_round", OPERATION_FLOAT_ROUND},
    {"_py_float_mod", OPERATION_FLOAT_MODULO},
    {"_py_number_mod", OPERATION_FLOAT_MODULO},
    {"_py_int_lshift", OPERATION_SHIFT_LEFT},
    {"_py_int_rshift", OPERATION_SHIFT_RIGHT},
    {"_py_math_sqrt", OPERATION_ROOT},
    {"_py_math_sin", OPERATION_SINE},
    {"_py_math_cos", OPERATION_COSINE},
};

// On modern the code of a key is "_" + key.
static bool is_text_code(const IrExpr *expr)
{
    const IrExpr *prefix = expr->args[0];
    return prefix->kind == IR_STRING && expr->op[0] == '+' &&
           str_equal(prefix->text, str_from("_"));
}

static void index_spellings(Arena *arena, Map *index, const Spelling *spellings, int count)
{
    for (int i = 0; i < count; i++)
        map_put(arena, index, spellings[i].text, (void *)&spellings[i]);
}

void index_operations(Analysis *analysis)
{
    index_spellings(analysis->arena, &analysis->spellings, templates, COUNT_OF(templates));
    index_spellings(analysis->arena, &analysis->helpers, helpers, COUNT_OF(helpers));
}

static Operation operation_named(const Map *index, const char *text)
{
    const Spelling *spelling = map_get(index, text);
    return spelling ? spelling->operation : OPERATION_OTHER;
}

Operation operation_of_function(const Analysis *analysis, const IrFunction *function)
{
    bool is_helper = !function->module && function->name;
    return is_helper ? operation_named(&analysis->helpers, function->name) : OPERATION_OTHER;
}

static Operation operation_of_template(Analysis *analysis, const char *text)
{
    void **slot = pair_map_slot(analysis->arena, &analysis->spellings_at, text, NULL);
    if (!*slot) {
        Operation operation = operation_named(&analysis->spellings, text);
        *slot = arena_copy(analysis->arena, &operation, sizeof operation);
    }
    return *(Operation *)*slot;
}

Operation operation_as_spelt(Analysis *analysis, const IrExpr *expr)
{
    if (expr->kind == IR_TEMPLATE)
        return operation_of_template(analysis, expr->op);
    return expr->kind == IR_BINARY && is_text_code(expr) ? OPERATION_TEXT_CODE : OPERATION_OTHER;
}
