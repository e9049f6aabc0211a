#include "analysis/classes.h"

#include "analysis/game_objects.h"
#include "analysis/owners.h"
#include "analysis/syntax.h"

bool class_is_object(const Class *cls)
{
    return cls->is_primitive && text_equal(cls->def->name, "Object");
}

bool class_is_static(const Class *cls)
{
    return !cls->is_primitive && !class_is_game_object(cls);
}

bool class_inherits(const Class *cls, const Class *base)
{
    VEC_EACH (i, cls->mro) {
        if (cls->mro.items[i] == base)
            return true;
    }
    return false;
}

bool class_is_exception(const Class *cls)
{
    const Class *root = cls->mro.count > 1 ? cls->mro.items[cls->mro.count - 2] : cls;
    return root->is_primitive && text_equal(root->name, "BaseException");
}

Class *class_primitive_base(const Class *cls)
{
    int at = 0;
    while (!cls->mro.items[at]->is_primitive)
        at++;
    return cls->mro.items[at];
}

Class *class_common_base(Class *a, Class *b)
{
    VEC_EACH (i, a->mro) {
        if (!class_is_object(a->mro.items[i]) && class_inherits(b, a->mro.items[i]))
            return a->mro.items[i];
    }
    return NULL;
}

bool class_is_core(const Class *cls, const char *name)
{
    return cls && cls->module->kind == MODULE_CORE &&
           (text_equal(cls->name, name) || text_equal(cls->def->name, name));
}

bool class_inherits_core(const Class *cls, const char *name)
{
    VEC_EACH (i, cls->mro) {
        if (class_is_core(cls->mro.items[i], name))
            return true;
    }
    return false;
}

const Member *class_find_member(const Class *cls, const char *name, const Class *after)
{
    uint32_t hash = map_hash(name);
    VEC_EACH (i, cls->mro) {
        const Map *members = &cls->mro.items[i]->members;
        const Member *member = after ? NULL : map_get_hashed(members, name, hash);
        if (member && (cls->is_primitive || member_is_public(member)))
            return member;
        if (cls->mro.items[i] == after)
            after = NULL;
    }
    return NULL;
}

bool class_overrides(const Class *cls, const char *name)
{
    const Member *member = class_find_member(cls, name, NULL);
    return member && !class_is_object(member->owner);
}

bool member_is_public(const Member *member)
{
    return !member->owner->is_primitive ||
           (member->kind != MEMBER_FIELD && (member->name[0] != '_' || member->name[1] == '_'));
}

static bool is_true(const Expr *expr)
{
    return expr && expr->kind == EXPR_BOOL && expr->boolean;
}

static void read_builtin_decorator(Program *program, Class *cls)
{
    const Expr *builtin = decorator_find(cls->def->decorators, "builtin");
    const Expr *id = call_keyword(builtin, "id");
    if (builtin && builtin->call.args.count) {
        Str name = builtin->call.args.items[0]->text;
        cls->name = text_copy(program->arena, name.bytes, name.length);
    }
    cls->id = id ? (int)id->number.value : -1;
    cls->has_attributes = is_true(call_keyword(builtin, "attributes"));
    cls->is_cyclic = is_true(call_keyword(builtin, "cyclic"));
}

static void join_family(Program *program, Class *cls)
{
    VEC_EACH (i, cls->bases) {
        Family *family = cls->bases.items[i]->family;
        if (!cls->family || !family || family == cls->family) {
            cls->family = cls->family ? cls->family : family;
            continue;
        }
        if (family->fields.entries.count) {
            // Too late to share a layout; only library classes are resolved this late.
            class_demote(program, cls->bases.items[i]);
            continue;
        }
        VEC_EACH (j, family->classes) {
            family->classes.items[j]->family = cls->family;
            VEC_PUSH(program->arena, cls->family->classes, family->classes.items[j]);
        }
        owners_dissolve(program, family);
    }
    if (!cls->family) {
        cls->family = ARENA_NEW(program->arena, Family);
        cls->family->slot_count = class_primitive_base(cls)->field_count;
    }
    VEC_PUSH(program->arena, cls->family->classes, cls);
}

static void resolve_inner_classes(Program *program, const Class *cls)
{
    VEC_EACH (i, cls->def->body) {
        const Stmt *stmt = cls->def->body.items[i];
        if (stmt->kind != STMT_CLASS_DEF)
            continue;
        Symbol *symbol = map_get(&cls->def->scope->symbols, stmt->class_def->name);
        if (!program_was_revised(program, symbol->span))
            class_resolve(program, symbol, stmt->class_def);
    }
}

void class_resolve(Program *program, Symbol *symbol, ClassDef *def)
{
    Class *cls = ARENA_NEW(program->arena, Class);
    *cls =
        (Class){.name = WRITTEN_NAME(def), .id = -1, .def = def, .module = symbol->scope->module};
    cls->is_primitive = cls->module->is_typed;
    if (cls->is_primitive)
        read_builtin_decorator(program, cls);
    else if (decorators_without_gm(program, def->scope, def->decorators).count ||
             def->keywords.count)
        return;
    if (!class_read_bases(program, cls))
        return;
    if (cls->is_primitive && cls->bases.count) {
        const Class *base = cls->bases.items[0];
        cls->field_count = base->field_count;
        cls->has_attributes |= base->has_attributes && !class_is_object(base);
        cls->is_cyclic |= base->is_cyclic && !class_is_object(base);
    }
    bool is_static = class_read_members(program, cls);
    if (!cls->is_primitive &&
        (!is_static || program_was_revised(program, class_revision_place(def))))
        return;

    class_settle_members(program, cls);
    if (class_is_game_object(cls))
        game_object_join_family(program, cls);
    else if (!cls->is_primitive)
        join_family(program, cls);
    if (cls->id < 0)
        cls->id = program->next_class_id++;
    VEC_EACH (i, cls->mro) {
        VEC_PUSH(program->arena, cls->mro.items[i]->descendants, cls);
        if (!cls->is_primitive)
            watch_notify(&program->agenda, &cls->mro.items[i]->descendants_changed);
    }
    VEC_PUSH(program->arena, program->classes, cls);
    symbol->meaning = MEANING_CLASS;
    symbol->cls = cls;
    resolve_inner_classes(program, cls);
}
