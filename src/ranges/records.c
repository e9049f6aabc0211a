// The constant keys that every dict of a family is made with. Unless the family loses keys, a
// look-up by one of them cannot fail.
#include "ranges/analysis.h"

enum { MOST_KEYS = 32, LONGEST_DISPLAY = 400 };

static bool mentions(const IrExpr *expr, const IrVariable *variable)
{
    if (!expr)
        return false;
    for (int i = 0; i < expr->count; i++) {
        if (mentions(expr->args[i], variable))
            return true;
    }
    return expr->kind == IR_VARIABLE && expr->variable == variable;
}

// The code of the key that the operation stores, if it is a constant; else no bytes.
static Str stored_code(const Analysis *analysis, const IrExpr *store)
{
    Operation operation = operation_of(store);
    bool takes_key =
        operation == OPERATION_DICT_PUT && text_equal(store->function->name, "_py_Dict__put_text");
    if ((!takes_key && operation != OPERATION_DICT_SET) || store->args[1]->kind != IR_STRING)
        return (Str){0};
    Str text = store->args[1]->text;
    if (takes_key && analysis->program->target == TARGET_MODERN)
        return str_from(text_format(analysis->arena, "_%s", text.bytes));
    return text;
}

static bool fills_dict(Operation operation)
{
    return operation == OPERATION_DICT_SET || operation == OPERATION_DICT_PUT ||
           operation == OPERATION_DICT_COUNT || operation == OPERATION_DICT_ORDER;
}

// A display ends where anything else is done with its temporary.
void records_add(Analysis *analysis, const IrBlock *block, int index)
{
    const IrStmt *creation = block->items[index];
    Record record = {.family = family_of(analysis, creation->value)};
    const IrExpr *dict = creation->kind == IR_ASSIGN ? creation->target : NULL;
    bool is_display = dict && dict->kind == IR_VARIABLE &&
                      !variable_may_change(analysis->current, dict->variable);
    for (int i = index + 1; is_display && i < block->count && i < index + LONGEST_DISPLAY; i++) {
        const IrExpr *value = block->items[i]->value;
        if (block->items[i]->kind == IR_LOOP || record.codes.count == MOST_KEYS)
            break;
        if (!mentions(value, dict->variable))
            continue;
        if (!fills_dict(operation_of(value)) || !mentions(value->args[0], dict->variable))
            break;
        Str code = stored_code(analysis, value);
        if (code.bytes)
            VEC_PUSH(analysis->arena, record.codes, code);
    }
    VEC_PUSH(analysis->arena, analysis->records, record);
}

static bool has_code(const Record *record, Str code)
{
    VEC_EACH (i, record->codes) {
        if (str_equal(record->codes.items[i], code))
            return true;
    }
    return false;
}

void records_finish(const Analysis *analysis)
{
    VEC_EACH (i, analysis->records) {
        Record *record = &analysis->records.items[i];
        Family *family = family_root(record->family);
        if (!family->shared_keys)
            family->shared_keys = record;
        Record *shared = family->shared_keys;
        for (int j = shared->codes.count - 1; j >= 0; j--) {
            if (!has_code(record, shared->codes.items[j]))
                shared->codes.items[j] = shared->codes.items[--shared->codes.count];
        }
    }
}

bool family_has_key(const Family *family, const IrExpr *code)
{
    return code->kind == IR_STRING && family->shared_keys && !family->shrinks &&
           has_code(family->shared_keys, code->text);
}
