// Which of the user's classes a value of unknown type may have in the user's own code.
//
// The runtime meets far more: a list's items are tagged as soon as a built-in moves or compares
// them. Were `thing.hp = value` to allow for all of those, one function without annotations would
// widen the fields of the whole program. The runtime gives such a value back in two ways alone: as
// the operand of a comparison method, and inside an exception.
#include "analysis/owners.h"
#include "lowering/constructs.h"

static const char *const COMPARISONS[] = {"__eq__", "__ne__", "__lt__",      "__le__",
                                          "__gt__", "__ge__", "__contains__"};

bool is_comparison_method(const char *name)
{
    for (int i = 0; i < COUNT_OF(COMPARISONS); i++) {
        if (text_equal(name, COMPARISONS[i]))
            return true;
    }
    return false;
}

// The expansion's comparisons pass their operands only to each other, to their helpers and to the
// library.
static bool takes_operands(const FunctionDef *def)
{
    return is_comparison_method(def->name) ||
           (def->is_generated && text_starts_with(def->name, "__pygml_"));
}

static bool is_in_comparison(const Scope *scope)
{
    while (scope && !(scope->function && takes_operands(scope->function->def)))
        scope = scope->parent;
    return scope != NULL;
}

// As `other.pop()` would, if the operand is a list.
static bool may_take_from_builtin(Lowerer *lw, const char *name)
{
    ClassVec owners = owners_find(lw->program, lw->arena, name);
    VEC_EACH (i, owners) {
        const Member *member = class_find_member(owners.items[i], name, NULL);
        if (member && member->owner->is_primitive && !class_is_object(member->owner))
            return true;
    }
    return false;
}

bool meets_only_classes_at_large(Lowerer *lw, const char *name)
{
    // The runtime finds its hooks on whatever it compares; those of `dataclasses` serve no operand.
    const Module *module = lw->scope->module;
    if (module->kind != MODULE_USER)
        return (!name_is_special(name) || text_equal(module->name, "dataclasses")) &&
               !is_in_comparison(lw->scope);
    if (!is_in_comparison(lw->scope))
        return true;
    if (may_take_from_builtin(lw, name))
        establish(lw, &lw->lowering->all_are_at_large);
    return false;
}

static bool may_be_key_error(Lowerer *lw, ClassVec classes)
{
    const Class *key_error = core_class(lw->program, "KeyError");
    VEC_EACH (i, classes) {
        if (class_inherits(key_error, classes.items[i]))
            return true;
    }
    return false;
}

void note_member_use(Lowerer *lw, const ClassGroup *group, Access access)
{
    const Member *member = group->member;
    // A KeyError holds its key, which the runtime was only to look at.
    bool opens_exception = member->owner->is_primitive && !access.is_private &&
                           access.kind <= ACCESS_FIND && text_equal(access.name, "args") &&
                           may_be_key_error(lw, group->classes);
    // After `__eq__ = same`, or a decorator, the operand goes to a function of any name.
    bool compares_elsewhere =
        access.kind == ACCESS_SPECIAL && !member->owner->is_primitive &&
        is_comparison_method(access.name) &&
        !(member->kind == MEMBER_METHOD && is_comparison_method(member->function->def->name));
    if (opens_exception || compares_elsewhere)
        establish(lw, &lw->lowering->all_are_at_large);
}

static bool is_plain_def(const Symbol *symbol)
{
    const Stmt *stmt = symbol_only_statement(symbol);
    return stmt && stmt->kind == STMT_FUNCTION_DEF && !stmt->function->decorators.count;
}

void note_dynamic_comparisons(Lowerer *lw, const ClassDef *def)
{
    for (int i = 0; def->scope->module->kind == MODULE_USER && i < COUNT_OF(COMPARISONS); i++) {
        const Symbol *member = map_get(&def->scope->symbols, COMPARISONS[i]);
        if (member && !is_plain_def(member))
            establish(lw, &lw->lowering->all_are_at_large);
    }
}

void note_assigned_attribute(Lowerer *lw, const char *name)
{
    if (is_comparison_method(name) && lw->scope->module->kind == MODULE_USER)
        establish(lw, &lw->lowering->all_are_at_large);
}

void note_built_class(Lowerer *lw)
{
    if (lw->scope->module->kind == MODULE_USER)
        establish(lw, &lw->lowering->all_are_at_large);
}

// By `setattr` or `type`, a function of any name can become a comparison of a dynamic class.
static bool may_install_comparisons(Lowerer *lw)
{
    if (!holds(lw, &lw->lowering->has_dynamic_classes))
        return false;
    bool is_named = lw->program->spells_special_names;
    for (int i = 0; i < COUNT_OF(COMPARISONS); i++)
        is_named |= map_get(&lw->program->strings, COMPARISONS[i]) != NULL;
    return is_named;
}

// The tagged static classes that are at large, or those that are not.
static ClassVec static_classes(Lowerer *lw, bool are_at_large)
{
    Program *program = lw->program;
    ClassVec found = {0};
    watch_add(&program->agenda, &program->classes_changed);
    VEC_EACH (i, program->tagged_classes) {
        Class *cls = program->tagged_classes.items[i];
        if (class_is_static(cls) && class_is_at_large(cls) == are_at_large)
            VEC_PUSH(lw->arena, found, cls);
    }
    return found;
}

ClassVec static_classes_at_large(Lowerer *lw)
{
    return static_classes(lw, true);
}

void refuse_strangers(Lowerer *lw, Value value)
{
    ClassVec strangers = value.type.kinds & KIND_ANY ? static_classes(lw, false) : (ClassVec){0};
    if (!strangers.count)
        return;
    IrBlock *outer = lw->block;
    IrStmt *choice = add_stmt(lw, (IrStmt){.kind = IR_SWITCH, .value = class_id_of(lw, value)});
    begin_case(lw, choice, strangers);
    call_raw(lw, "refuse_stranger", EXPRS(value.expr));
    lw->block = outer;
    lw->is_dead = false;
}

ClassVec classes_at_large(Lowerer *lw, ClassVec classes, ClassVec *others)
{
    if (holds(lw, &lw->lowering->all_are_at_large) || may_install_comparisons(lw) ||
        holds(lw, &lw->program->reflects))
        return classes;
    ClassVec found = {0};
    VEC_EACH (i, classes) {
        ClassVec *into = class_is_at_large(classes.items[i]) ? &found : others;
        VEC_PUSH(lw->arena, *into, classes.items[i]);
    }
    return found;
}
