// A key that a loop takes from a dict or a set comes with its code, which need not be made again:
//
//     for cell in burning:            var _t2 = _t1[_i - 1];
//         if cell in trees:           if (variable_struct_exists(trees.table, _t2)) {
#include "lowering/constructs.h"

Value with_key_code(Lowerer *lw, Value key, IrExpr *code)
{
    if (!code || lw->is_dead)
        return key;
    if (!lw->key_codes)
        lw->key_codes = ARENA_NEW(lw->arena, PairMap);
    // A temporary of its own, which is never given another key.
    IrExpr *own = new_temporary(lw);
    add_assign(lw, own, key.expr);
    *pair_map_slot(lw->arena, lw->key_codes, own, NULL) = code;
    return (Value){own, key.type};
}

IrExpr *walked_key_code(Lowerer *lw, Value key)
{
    bool may_have_one = lw->key_codes && type_kinds(key.type) == KIND_OBJECT;
    return may_have_one ? pair_map_get(lw->key_codes, key.expr, NULL) : NULL;
}
