// Replaces calls of the runtime by plain GML, with a test for each doubt that the ranges leave:
//
//     x = _py_int_mod(n, 7);     x = (n < 0) ? _py_int_mod(n, 7) : n mod 7;
#include "ranges/site.h"

#include <string.h>

enum { LONGEST_FIELD_NAME = 64 };

static IrExpr *length_of_list(const Site *site)
{
    if (site->finding->extent.low == site->finding->extent.high)
        return ir_number(site->arena, site->finding->extent.low);
    return apply(site, site->is_classic ? "ds_list_size($0[1])" : "array_length($0)", EFFECT_READS,
                 EXPRS(site->args.items[0]));
}

// An index that is always negative is counted from the end here.
static bool count_from_end(Site *site)
{
    IrExpr **index = &site->args.items[1];
    if (range_at(site, 1).high >= 0)
        return false;
    *index = (*index)->kind == IR_NUMBER
                 ? against(site, length_of_list(site), "-", -(*index)->number)
                 : ir_binary(site->arena, length_of_list(site), "+", *index);
    return true;
}

static bool is_inside(const Site *site)
{
    Range index = range_at(site, 1);
    return index.high < 0 ? -index.low <= site->finding->extent.low
                          : index.low >= 0 && site->finding->is_below_length;
}

static void require_inside(Site *site, bool may_pass_end)
{
    if (count_from_end(site)) {
        if (!may_pass_end && !is_inside(site))
            add_doubt(site, against(site, site->args.items[1], "<", 0));
        return;
    }
    require_within(site, 1, 0, INFINITY);
    if (!may_pass_end && !site->finding->is_below_length)
        add_doubt(site, ir_binary(site->arena, site->args.items[1], ">=", length_of_list(site)));
}

static IrExpr *read_from_ds_list(const Site *site)
{
    return apply(site, "ds_list_find_value($0[1], $1)", EFFECT_READS, site->args);
}

static IrExpr *test_undefined(const Site *site)
{
    return apply(site, "is_undefined($0)", EFFECT_NONE, EXPRS(site->stmt->target));
}

// Where None is an item, only an `undefined` result needs a look at the index.
static IrStmt *rewrite_optional_get(Site *site)
{
    require_inside(site, false);
    IrExpr *is_outside = site->doubt;
    if (ir_is_bool(is_outside, false))
        return new_stmt(site, IR_ASSIGN, read_from_ds_list(site));
    site->doubt = ir_bool(site->arena, false);
    IrStmt *both = with_repair(site, read_from_ds_list(site), test_undefined(site));
    if (both)
        VEC_LAST(both->body)->body.items[0] = new_call_if(site, is_outside, IR_ASSIGN);
    return both;
}

static IrStmt *rewrite_get(Site *site)
{
    if (site->finding->holder && range_at(site, 1).low < 0)
        return new_stmt(site, IR_ASSIGN, site->finding->holder);
    if (!site->is_classic) {
        // GameMaker itself stops at a read outside an array, which will do if nothing can catch it
        // and a traceback can name the function.
        bool may_stop = runs_often(site) && !site->finding->is_in_try &&
                        !site->procedure->runs_under_try && site->procedure->function->python_name;
        require_inside(site, may_stop);
        IrExpr *plain = apply(site, "$0[$1]", EFFECT_READS, site->args);
        plain->may_stop = may_stop && !site->finding->is_below_length && !is_inside(site);
        return unless_in_doubt(site, IR_ASSIGN, plain);
    }
    if (text_equal(site->stmt->value->function->name, "_py_optional_item"))
        return rewrite_optional_get(site);
    // Outside a ds_list there is only `undefined`.
    count_from_end(site);
    IrExpr *plain = read_from_ds_list(site);
    if (is_inside(site))
        return new_stmt(site, IR_ASSIGN, plain);
    return with_repair(site, plain, test_undefined(site));
}

static IrStmt *rewrite_set(Site *site)
{
    require_inside(site, false);
    const char *text = site->is_classic ? "ds_list_replace($0[1], $1, $2)" : "$0[@ $1] = $2";
    return unless_in_doubt(site, IR_EVALUATE, apply(site, text, EFFECT_WRITES, site->args));
}

// These two tests choose between a plain form and a call that is always right. They fail for NaN.
static IrStmt *rewrite_test(const Site *site, Operation operation)
{
    Arena *arena = site->arena;
    Range value = range_at(site, 0);
    bool is_index = operation == OPERATION_IS_WITHIN;
    IrExpr *holds = ir_bool(arena, true);
    if (is_index ? value.low < 0 : value.low <= -INT_LIMIT / 2)
        holds = ir_binary(arena, ir_number(arena, 0), "<=", site->args.items[0]);
    if (value.high >= (is_index ? range_at(site, 1).low : INT_LIMIT)) {
        IrExpr *end = is_index ? site->args.items[1] : ir_number(arena, INT_LIMIT);
        holds = ir_and(arena, holds, ir_binary(arena, site->args.items[0], "<", end));
    }
    bool is_worth_it = runs_often(site) || ir_is_bool(holds, true);
    return new_stmt(site, IR_ASSIGN, is_worth_it ? holds : ir_bool(arena, false));
}

// The runtime's function for a short tuple of any ints calls one for small ones.
static IrStmt *rewrite_key_code(const Site *site)
{
    // By the number of arguments. That many such ints pass the tests of core/key_codes.py.
    static const int largest[MOST_KEY_OPERANDS + 1] = {[2] = 340000, [4] = 2800, [5] = 170};
    bool is_small = range_within(range_at(site, 0), 0, largest[site->args.count]);
    const Procedure *general = procedure_of(site->stmt->value->function);
    for (int i = 0; is_small && i < general->calls.count; i++) {
        Procedure *narrow = general->calls.items[i].callee;
        if (text_starts_with(narrow->function->name, "_py_narrow_"))
            return new_stmt(site, IR_ASSIGN, ir_call(site->arena, narrow->function, site->args));
    }
    return NULL;
}

// A struct's field is found far sooner by its name than by a string, but it has to be there.
static IrStmt *rewrite_as_field(const Site *site)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    const IrExpr *code = site->args.items[1];
    if (site->is_classic || !site->finding->is_present || code->kind != IR_STRING ||
        code->text.length > LONGEST_FIELD_NAME || code->text.bytes[0] != '_' ||
        strspn(code->text.bytes, letters) != code->text.length)
        return NULL;
    const char *text = text_format(site->arena, "$0.table.%s", code->text.bytes);
    return new_stmt(site, IR_ASSIGN, apply(site, text, EFFECT_READS, EXPRS(site->args.items[0])));
}

// A look-up or a test whose outcome is at hand.
static IrStmt *rewrite_repetition(const Site *site, Operation operation)
{
    IrExpr *holder = site->finding->holder;
    Range range = site->finding->value;
    bool is_length = operation == OPERATION_LENGTH || operation == OPERATION_TEXT_LENGTH ||
                     operation == OPERATION_LEN_OF_TEXT;
    if (operation == OPERATION_KEY_CODE && !holder)
        return rewrite_key_code(site);
    if (operation == OPERATION_DICT_GET && !holder)
        return rewrite_as_field(site);
    if (operation == OPERATION_KEY_CODE || operation == OPERATION_TEXT_CODE ||
        operation == OPERATION_DICT_GET || operation == OPERATION_TUPLE_FIELD ||
        (is_length && range.low != range.high))
        return holder ? new_stmt(site, IR_ASSIGN, holder) : NULL;
    if (range.low != range.high)
        return NULL;
    return new_stmt(site, IR_ASSIGN,
                    is_length ? ir_number(site->arena, range.low)
                              : ir_bool(site->arena, range.low != 0));
}

static IrStmt *rewrite_operation(Site *site, Operation operation)
{
    switch (operation) {
    case OPERATION_CHECKED_GET:
        return rewrite_get(site);
    case OPERATION_CHECKED_SET:
        return rewrite_set(site);
    case OPERATION_KEY_CODE:
    case OPERATION_TEXT_CODE:
    case OPERATION_TUPLE_FIELD:
    case OPERATION_DICT_GET:
    case OPERATION_DICT_HAS:
    case OPERATION_DICT_MAY_CHANGE:
    case OPERATION_LENGTH:
    case OPERATION_TEXT_LENGTH:
    case OPERATION_LEN_OF_TEXT:
    case OPERATION_IS_EMPTY_TEXT:
    case OPERATION_IS_FINITE:
    case OPERATION_IS_EXACT_FLOAT:
    case OPERATION_ARE_ORDINARY:
    case OPERATION_IS_NONE:
        return rewrite_repetition(site, operation);
    case OPERATION_CODE_FOR_KEY:
        return new_stmt(site, IR_ASSIGN,
                        site->finding->holder ? site->finding->holder : site->args.items[0]);
    case OPERATION_IS_BEFORE:
        return range_at(site, 2).low >= 0
                   ? new_stmt(site, IR_ASSIGN,
                              ir_binary(site->arena, site->args.items[0], "<", site->args.items[1]))
                   : NULL;
    case OPERATION_IS_EXACT:
    case OPERATION_IS_WITHIN:
        return rewrite_test(site, operation);
    case OPERATION_CHARACTER:
    case OPERATION_TEXT_AFTER:
    case OPERATION_TEXT_BETWEEN:
    case OPERATION_INT_TEXT:
    case OPERATION_IS_ASCII:
        return rewrite_on_text(site, operation);
    default:
        return rewrite_on_numbers(site, operation);
    }
}

static void rewrite_assignment(Site site)
{
    const IrExpr *value = site.stmt->value;
    IrExpr *operands[MOST_KEY_OPERANDS];
    for (int i = 0; i < value->count; i++)
        operands[i] = value->args[i];
    if (site.finding->index_holder)
        operands[1] = site.finding->index_holder;
    site.args = (IrExprVec){operands, value->count, value->count};
    site.doubt = ir_bool(site.arena, false);
    Operation operation = operation_of(value);
    IrStmt *rewritten = rewrite_operation(&site, operation);
    if (rewritten)
        *site.finding->stmt = rewritten;
    // The calls that are left are for what is rare.
    if (operation == OPERATION_WIDE_MODULO ||
        (rewritten && value->kind == IR_CALL && operation != OPERATION_KEY_CODE &&
         operation != OPERATION_INT_TEXT && operation != OPERATION_LEN_OF_TEXT))
        value->function->is_cold = true;
}

void rewrite_procedure(Arena *arena, Target target, const Procedure *procedure)
{
    VEC_EACH (i, procedure->findings) {
        const Finding *finding = &procedure->findings.items[i];
        IrStmt *stmt = *finding->stmt;
        Site site = {arena, procedure, finding, stmt, .is_classic = target == TARGET_CLASSIC};
        if (stmt->kind == IR_IF)
            stmt->value = ir_bool(arena, finding->value.low != 0);
        else
            rewrite_assignment(site);
    }
}
