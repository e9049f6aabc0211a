// An object's class attributes. Some are its settings in the IDE's sense. Those that an instance
// may change, or that GML may read, are copied to each instance in its Create event.
#include "analysis/scopes.h"
#include "frontend/walk.h"
#include "lowering/engine/game.h"

static bool names_sprite(const Member *member)
{
    return text_equal(member->name, "sprite_index") || text_equal(member->name, "mask_index");
}

static Symbol *assume_asset(Program *program, const char *name)
{
    HostName *host = ARENA_NEW(program->arena, HostName);
    *host = (HostName){.name = name, .kind = HOST_ASSET};
    Symbol *symbol = scope_declare(program, program->engine->scope, name, (Span){0});
    symbol->meaning = MEANING_ENGINE;
    symbol->host = host;
    return symbol;
}

static bool is_steady_name(const Symbol *symbol)
{
    if (symbol->meaning == MEANING_CLASS)
        return class_is_game_object(symbol->cls);
    return symbol->meaning == MEANING_ENGINE &&
           (symbol->host ? symbol->host->kind == HOST_ASSET && !symbol->host->is_instance
                         : symbol->api && symbol->api->kind == API_CONSTANT);
}

// One that names an asset, an object or a constant needs no variable, and so no start-up.
void settle_class_attributes(Program *program, Class *cls)
{
    VEC_EACH (i, cls->members.entries) {
        const Member *member = cls->members.entries.items[i].value;
        if (member->kind != MEMBER_DATA || !member->symbol || !member->value ||
            member->symbol->is_assigned_elsewhere)
            continue;
        const Expr *value = member->value;
        if (value->kind == EXPR_NAME && map_get(&cls->members, value->name))
            continue;
        Symbol *named = symbol_of_expr(program, cls->module->scope, value);
        if (!named && value->kind == EXPR_NAME && names_sprite(member) && is_loose(program))
            named = assume_asset(program, value->name);
        if (named && (is_steady_name(named) || named->meaning == MEANING_CONSTANT)) {
            member->symbol->meaning = MEANING_ALIAS;
            member->symbol->target = named;
        }
    }
}

Value load_class_attribute(Lowerer *lw, const Member *member)
{
    if (!member->symbol)
        return lower_in_scope(lw, member->value, member->owner->module->scope);
    return symbol_load(lw, symbol_resolve(lw->program, member->symbol));
}

Fact *class_attribute_changes(Lowerer *lw, const char *name)
{
    return named_fact(lw, "class attribute", name);
}

// Settings

static const char *sprite_setting(Program *program, const Member *member)
{
    const Symbol *symbol = member && member->symbol && names_sprite(member)
                               ? symbol_resolve(program, member->symbol)
                               : NULL;
    return symbol && symbol->host ? symbol->name : NULL;
}

static Setting flag_setting(Program *program, const Member *member)
{
    bool is_flag = member && member->symbol &&
                   (text_equal(member->name, "visible") || text_equal(member->name, "solid") ||
                    text_equal(member->name, "persistent"));
    const Symbol *symbol = is_flag ? symbol_resolve(program, member->symbol) : NULL;
    if (!symbol || symbol->meaning != MEANING_CONSTANT || symbol->constant->kind != EXPR_BOOL)
        return SETTING_UNSET;
    return symbol->constant->boolean ? SETTING_ON : SETTING_OFF;
}

void read_settings(Program *program, const Class *cls, BundleObject *settings)
{
    settings->sprite = sprite_setting(program, class_find_member(cls, "sprite_index", NULL));
    settings->mask = sprite_setting(program, class_find_member(cls, "mask_index", NULL));
    settings->visible = flag_setting(program, class_find_member(cls, "visible", NULL));
    settings->solid = flag_setting(program, class_find_member(cls, "solid", NULL));
    settings->persistent = flag_setting(program, class_find_member(cls, "persistent", NULL));
}

// Copies

bool is_data_attribute(Lowerer *lw, const Member *member)
{
    return member->kind == MEMBER_DATA && member->value && !member_may_be_descriptor(lw, member);
}

bool is_copied_attribute(Lowerer *lw, Class *cls, const Member *member)
{
    if (name_is_special(member->name) || !is_data_attribute(lw, member))
        return false;
    if (builtin_variable(lw, member->name))
        return !sprite_setting(lw->program, member) && !flag_setting(lw->program, member);
    return variable_may_exist(lw, cls, member->name) &&
           !holds(lw, &variable_field(lw, cls, member->name)->is_deleted) &&
           !holds(lw, class_attribute_changes(lw, member->name));
}

typedef VEC(const Member *) MemberVec;

static MemberVec copied_attributes(Lowerer *lw, Class *cls)
{
    MemberVec copied = {0};
    for (int i = cls->mro.count - 1; i-- > 0;) {
        const Map *members = &cls->mro.items[i]->members;
        VEC_EACH (j, members->entries) {
            const Member *member = members->entries.items[j].value;
            if (class_find_member(cls, member->name, NULL) == member &&
                is_copied_attribute(lw, cls, member))
                VEC_PUSH(lw->arena, copied, member);
        }
    }
    return copied;
}

bool has_own_defaults(Lowerer *lw, Class *cls)
{
    MemberVec copied = copied_attributes(lw, cls);
    VEC_EACH (i, copied) {
        if (object_introduces(cls, copied.items[i]->name))
            return true;
    }
    return false;
}

void copy_defaults(Lowerer *lw, Class *cls, Value self)
{
    MemberVec copied = copied_attributes(lw, cls);
    ClassGroup group = {.classes = {&cls, 1, 0}};
    Span span = lw->span;
    VEC_EACH (i, copied) {
        const Member *member = copied.items[i];
        lw->span = member->value->span;
        access_variable(lw, self, &group,
                        (Access){.kind = ACCESS_SET,
                                 .name = member->name,
                                 .args = ARGUMENTS(load_class_attribute(lw, member)),
                                 .is_private = true});
    }
    lw->span = span;
}

// What `create` sets

static bool is_attribute_of(const Expr *target, const char *self, const char *name)
{
    bool is_found = target->kind == EXPR_ATTRIBUTE && expr_is_name(target->attribute.value, self) &&
                    text_equal(target->attribute.name, name);
    for (int i = 0; target->kind == EXPR_TUPLE && i < target->items.count; i++)
        is_found |= is_attribute_of(target->items.items[i], self, name);
    return is_found;
}

// The method that the statement calls on `self` or `super()`, or NULL.
static const Member *called_method(const Class *cls, const Member *caller, const Stmt *stmt)
{
    if (stmt->kind != STMT_EXPR || stmt->value->kind != EXPR_CALL ||
        stmt->value->call.callee->kind != EXPR_ATTRIBUTE)
        return NULL;
    const Expr *owner = stmt->value->call.callee->attribute.value;
    bool is_super = owner->kind == EXPR_CALL && expr_is_name(owner->call.callee, "super");
    if (!is_super && !expr_is_name(owner, caller->function->def->params.items[0].name))
        return NULL;
    return class_find_member(cls, expr_last_name(stmt->value), is_super ? caller->owner : NULL);
}

typedef struct {
    Walker walker;
    bool is_found;
} ReturnFinder;

static void find_return(Walker *walker, Stmt *stmt)
{
    ((ReturnFinder *)walker)->is_found |= stmt->kind == STMT_RETURN;
    if (stmt->kind != STMT_FUNCTION_DEF)
        walk_stmt_children(walker, stmt);
}

static bool may_return(Stmt *stmt)
{
    ReturnFinder finder = {{walk_expr_children, find_return}, false};
    find_return(&finder.walker, stmt);
    return finder.is_found;
}

static bool method_sets(const Class *cls, const Member *method, const char *name, int depth)
{
    if (!method || method->kind != MEMBER_METHOD || !method->function->def->params.count || !depth)
        return false;
    const FunctionDef *def = method->function->def;
    const char *self = def->params.items[0].name;
    VEC_EACH (i, def->body) {
        const Stmt *stmt = def->body.items[i];
        for (int j = 0; stmt->kind == STMT_ASSIGN && j < stmt->assign.targets.count; j++) {
            if (is_attribute_of(stmt->assign.targets.items[j], self, name))
                return true;
        }
        if ((stmt->kind == STMT_ANN_ASSIGN &&
             is_attribute_of(stmt->ann_assign.target, self, name)) ||
            method_sets(cls, called_method(cls, method, stmt), name, depth - 1))
            return true;
        if (may_return(def->body.items[i]))
            break;
    }
    return false;
}

// Reading it any sooner is GameMaker's own error, which names the variable.
bool create_sets_variable(const Class *cls, const char *name)
{
    enum { DEEPEST_CALL = 6 };
    return method_sets(cls, class_find_member(cls, "create", NULL), name, DEEPEST_CALL);
}
