// The functions of core/class_intrinsics.py, by which a program pays only for what it uses.
#include "lowering/constructs.h"

Fact *feature_is_needed(Lowerer *lw, const char *feature)
{
    return named_fact(lw, "needs", feature);
}

static bool is_defined_by_program(Lowerer *lw, const char *name)
{
    Program *program = lw->program;
    watch_add(&program->agenda, &program->classes_changed);
    VEC_EACH (i, program->tagged_classes) {
        const Member *member = class_find_member(program->tagged_classes.items[i], name, NULL);
        if (member && member->owner->module->kind != MODULE_CORE)
            return true;
    }
    return holds(lw, &lw->lowering->has_dynamic_classes);
}

bool lower_object_intrinsic(Lowerer *lw, const char *name, Expr *call, Value *result)
{
    const Expr *first = call->call.args.count ? call->call.args.items[0] : NULL;
    if (!first || first->kind != EXPR_STR)
        return false;
    const char *text = text_copy(lw->arena, first->text.bytes, first->text.length);
    *result = none_value(lw);
    if (text_equal(name, "need_feature"))
        establish(lw, feature_is_needed(lw, text));
    else if (text_equal(name, "needs_feature"))
        *result = bool_value(lw, holds(lw, feature_is_needed(lw, text)));
    else if (text_equal(name, "program_defines"))
        *result = bool_value(lw, is_defined_by_program(lw, text));
    else
        return false;
    return true;
}
