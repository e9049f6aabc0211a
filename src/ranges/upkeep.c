// A dict or a set that nothing walks need not keep its keys in order, and one that nothing measures
// need not count them. What is left of `seen.add(key)` is a test and a store.
#include "ranges/analysis.h"

void upkeep_drop_needless(Arena *arena, const Analysis *analysis)
{
    VEC_EACH (i, analysis->upkeep) {
        IrStmt *stmt = analysis->upkeep.items[i].stmt;
        const Family *family = family_root(analysis->upkeep.items[i].family);
        bool counts = operation_of(stmt->value) == OPERATION_DICT_COUNT;
        if (!family->is_walked && !(counts && family->is_counted))
            stmt->value = ir_undefined(arena);
    }
}
