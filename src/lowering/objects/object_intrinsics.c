// The functions of core/class_intrinsics.py, by which a program pays only for what it uses.
#include "analysis/owners.h"
#include "lowering/constructs.h"

Fact *feature_is_needed(Lowerer *lw, const char *feature)
{
    return named_fact(lw, "needs", feature);
}

static bool is_defined_by_program(Lowerer *lw, const char *name)
{
    ClassVec owners = owners_find(lw->program, lw->arena, name);
    VEC_EACH (i, owners) {
        const Member *member = class_find_member(owners.items[i], name, NULL);
        if (member && member->owner->module->kind != MODULE_CORE)
            return true;
    }
    return holds(lw, &lw->lowering->has_dynamic_classes);
}

Fact *name_is_class_member(Lowerer *lw, const char *name)
{
    return named_fact(lw, "member", name);
}

static bool is_named_by_program(Lowerer *lw, const char *name)
{
    Map library = library_strings(lw);
    return map_get(&lw->program->strings, name) || map_get(&library, name) ||
           holds(lw, name_is_looked_up(lw, name)) || holds(lw, name_is_class_member(lw, name));
}

static const char *text_argument(Lowerer *lw, const Expr *call)
{
    Str text = call->call.args.items[0]->text;
    return text_copy(lw->arena, text.bytes, text.length);
}

bool lower_object_intrinsic(Lowerer *lw, const char *name, Expr *call, Value *result)
{
    ExprVec args = call->call.args;
    *result = none_value(lw);
    if (text_equal(name, "need_feature"))
        establish(lw, feature_is_needed(lw, text_argument(lw, call)));
    else if (text_equal(name, "needs_feature"))
        *result = bool_value(lw, holds(lw, feature_is_needed(lw, text_argument(lw, call))));
    else if (text_equal(name, "unwind_to_exit"))
        lw->lowering->output.unwinds_to_exit |= !lw->is_dead;
    else if (text_equal(name, "program_defines"))
        *result = bool_value(lw, is_defined_by_program(lw, text_argument(lw, call)));
    else if (text_equal(name, "program_names"))
        *result = bool_value(lw, is_named_by_program(lw, text_argument(lw, call)));
    else if (text_equal(name, "expose_classes"))
        class_expose_subclasses(lw->program,
                                symbol_of_expr(lw->program, lw->scope, args.items[0])->cls);
    else if (text_equal(name, "known_class_inherits"))
        *result = known_class_inherits(lw, lower_all(lw, args));
    else if (text_equal(name, "known_class_name"))
        *result = known_class_name(lw, lower_expr(lw, args.items[0]));
    else if (text_equal(name, "known_qualified_name"))
        *result = known_qualified_name(lw, lower_expr(lw, args.items[0]));
    else if (text_equal(name, "known_class_module"))
        *result = known_class_module(lw, lower_expr(lw, args.items[0]));
    else if (lower_copy_intrinsic(lw, name, call, result))
        establish(lw, feature_is_needed(lw, "copies"));
    else
        return false;
    return true;
}
