// The members that a class's body defines, and whether a static class can have them.
#include "analysis/classes.h"

#include "analysis/game_objects.h"
#include "analysis/hints.h"
#include "analysis/owners.h"
#include "analysis/symbols.h"
#include "analysis/syntax.h"
#include "frontend/walk.h"

#include <string.h>

static Member *add_member(Program *program, Class *cls, MemberKind kind, const char *name)
{
    Member *member = ARENA_NEW(program->arena, Member);
    *member = (Member){.kind = kind, .name = name, .owner = cls};
    map_put(program->arena, &cls->members, name, member);
    return member;
}

const Member *class_add_member(Program *program, Class *cls, const char *name)
{
    if (name_is_special(name) || class_is_game_object(cls))
        return NULL;
    // While it is unset, reading it goes on to the one next class.
    VEC_EACH (i, cls->descendants) {
        if (cls->descendants.items[i]->bases.count > 1)
            return NULL;
    }
    const Member *hidden = class_find_member(cls, name, NULL);
    if (hidden && hidden->function)
        return NULL;
    Member *member =
        add_member(program, cls, MEMBER_ADDED, text_format(program->arena, "%s", name));
    member->place = place_create(program);
    owners_add_name(program, cls->family, name);
    watch_notify(&program->agenda, &cls->family->members_changed);
    return member;
}

// These change how instances are made or how attributes are found.
static bool needs_dynamic_class(const char *name)
{
    static const char *const names[] = {
        "__new__",      "__getattr__", "__getattribute__",  "__setattr__",       "__delattr__",
        "__set_name__", "__dir__",     "__init_subclass__", "__class_getitem__", "__class__",
    };
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (text_equal(name, names[i]))
            return true;
    }
    return false;
}

static bool is_builtin_decorator(Program *program, const Class *cls, const Expr *decorator,
                                 const char *name)
{
    return expr_is_name(decorator, name) &&
           (cls->is_primitive ||
            symbol_is(symbol_lookup(program, cls->def->scope, name), "builtins", name));
}

// @name.setter and @name.deleter
static bool add_accessor(Class *cls, const Expr *decorator, Function *function)
{
    Member *member = map_get(&cls->members, function->def->name);
    if (!member || member->kind != MEMBER_PROPERTY ||
        !expr_is_name(decorator->attribute.value, function->def->name))
        return false;
    if (text_equal(decorator->attribute.name, "setter"))
        member->setter = function;
    else if (text_equal(decorator->attribute.name, "deleter"))
        member->deleter = function;
    else
        return false;
    return true;
}

// Whether the compiler knows what the decorators do.
static bool has_plain_decorators(Program *program, const Class *cls, ExprVec decorators)
{
    if (cls->is_primitive || !decorators.count)
        return true;
    const Expr *first = decorators.items[0];
    if (decorators.count > 1)
        return false;
    if (first->kind == EXPR_ATTRIBUTE)
        return first->attribute.value->kind == EXPR_NAME &&
               map_get(&cls->members, first->attribute.value->name);
    return is_builtin_decorator(program, cls, first, "property") ||
           is_builtin_decorator(program, cls, first, "staticmethod") ||
           is_builtin_decorator(program, cls, first, "classmethod");
}

// Whatever the decorators give is a class attribute like any other.
static bool add_decorated(Program *program, Class *cls, const FunctionDef *def)
{
    if (name_is_special(def->name) || map_get(&cls->members, def->name))
        return false;
    add_member(program, cls, MEMBER_DATA, def->name)->symbol =
        map_get(&cls->def->scope->symbols, def->name);
    return true;
}

static bool add_method(Program *program, Class *cls, const FunctionDef *def)
{
    Function *function = def->scope->function;
    bool is_exception_field =
        cls->is_primitive && decorator_find(def->decorators, "exception_field");
    MemberKind kind = is_exception_field ? MEMBER_PROPERTY : MEMBER_METHOD;
    ExprVec decorators = decorators_without_gm(program, def->scope, def->decorators);
    if (decorator_find(def->decorators, "overload"))
        return true;
    if (!cls->is_primitive && needs_dynamic_class(def->name))
        return false;
    if (!has_plain_decorators(program, cls, decorators))
        return add_decorated(program, cls, def);
    if (cls->is_primitive && text_equal(def->name, "__new__"))
        function->method_kind = METHOD_STATIC;
    VEC_EACH (i, decorators) {
        const Expr *decorator = decorators.items[i];
        if (decorator->kind == EXPR_ATTRIBUTE)
            return add_accessor(cls, decorator, function);
        if (is_builtin_decorator(program, cls, decorator, "property"))
            kind = MEMBER_PROPERTY;
        else if (is_builtin_decorator(program, cls, decorator, "staticmethod"))
            function->method_kind = METHOD_STATIC;
        else if (is_builtin_decorator(program, cls, decorator, "classmethod"))
            function->method_kind = METHOD_CLASS;
    }
    if (map_get(&cls->members, def->name))
        return false;
    Member *member = add_member(program, cls, kind, def->name);
    member->function = function;
    member->is_exception_field = is_exception_field;
    return true;
}

static bool is_plain_slot(const Expr *name)
{
    return name->kind == EXPR_STR &&
           (name->text.length < 2 || memcmp(name->text.bytes, "__", 2) != 0 ||
            str_equal(name->text, str_from("__dict__")) ||
            str_equal(name->text, str_from("__weakref__")));
}

static bool are_plain_slots(const Expr *slots)
{
    if (slots->kind != EXPR_TUPLE && slots->kind != EXPR_LIST)
        return is_plain_slot(slots);
    VEC_EACH (i, slots->items) {
        if (!is_plain_slot(slots->items.items[i]))
            return false;
    }
    return true;
}

// Looks for a property, or a static or class method, that the class body takes as an object.
typedef struct {
    Walker walker;
    const Class *cls;
    bool is_found;
} DescriptorFinder;

static void find_descriptor(Walker *walker, Expr *expr)
{
    DescriptorFinder *finder = (DescriptorFinder *)walker;
    const Member *member =
        expr->kind == EXPR_NAME ? map_get(&finder->cls->members, expr->name) : NULL;
    finder->is_found |=
        member && member->function &&
        (member->kind == MEMBER_PROPERTY || member->function->method_kind != METHOD_PLAIN);
    walk_expr_children(walker, expr);
}

static bool takes_descriptor(const Class *cls, Expr *value)
{
    DescriptorFinder finder = {{find_descriptor, walk_stmt_children}, cls, false};
    find_descriptor(&finder.walker, value);
    return finder.is_found;
}

static bool add_assignment(Program *program, Class *cls, const Expr *target, Expr *value)
{
    if (target->kind != EXPR_NAME || map_get(&cls->members, target->name) ||
        (!cls->is_primitive && needs_dynamic_class(target->name)))
        return false;
    if (text_equal(target->name, "__slots__") && !are_plain_slots(value))
        return false;
    const Member *same = value->kind == EXPR_NAME ? map_get(&cls->members, value->name) : NULL;
    Member *member = add_member(program, cls, MEMBER_DATA, target->name);
    if (same && same->kind == MEMBER_METHOD) {
        member->kind = MEMBER_METHOD;
        member->function = same->function;
    } else {
        member->symbol = map_get(&cls->def->scope->symbols, target->name);
        member->value = value;
    }
    return member->function || cls->is_primitive || !takes_descriptor(cls, value);
}

static bool add_inner_class(Program *program, Class *cls, const ClassDef *def)
{
    if (cls->module->kind != MODULE_USER || name_is_special(def->name) ||
        map_get(&cls->members, def->name))
        return false;
    add_member(program, cls, MEMBER_DATA, def->name)->symbol =
        map_get(&cls->def->scope->symbols, def->name);
    return true;
}

bool stmt_promises_member(const Stmt *stmt)
{
    return stmt->kind == STMT_ANN_ASSIGN &&
           expr_is_name(stmt->ann_assign.annotation, "__pygml_later__");
}

static bool add_statement(Program *program, Class *cls, const Stmt *stmt)
{
    if (stmt_promises_member(stmt)) {
        Member *member = add_member(program, cls, MEMBER_ADDED, stmt->ann_assign.target->name);
        member->place = place_create(program);
        member->is_promised = true;
        return true;
    }
    switch (stmt->kind) {
    case STMT_PASS:
        return true;
    case STMT_EXPR:
        return stmt->value->kind == EXPR_STR || stmt->value->kind == EXPR_ELLIPSIS;
    case STMT_FUNCTION_DEF:
        return add_method(program, cls, stmt->function);
    case STMT_CLASS_DEF:
        return add_inner_class(program, cls, stmt->class_def);
    case STMT_ASSIGN: {
        bool is_added = true;
        VEC_EACH (i, stmt->assign.targets)
            is_added &=
                add_assignment(program, cls, stmt->assign.targets.items[i], stmt->assign.value);
        return is_added;
    }
    case STMT_ANN_ASSIGN:
        if (stmt->ann_assign.value)
            return add_assignment(program, cls, stmt->ann_assign.target, stmt->ann_assign.value);
        if (cls->is_primitive) {
            const char *name = stmt->ann_assign.target->name;
            const Member *inherited = class_find_member(cls, name, NULL);
            Member *field = add_member(program, cls, MEMBER_FIELD, name);
            field->annotation = stmt->ann_assign.annotation;
            field->slot = inherited && inherited->kind == MEMBER_FIELD
                              ? inherited->slot
                              : FIRST_FIELD_SLOT + cls->field_count++;
        }
        return true;
    default:
        return false;
    }
}

static void add_implied_member(Program *program, Class *cls, const char *name, Expr *value)
{
    if (!map_get(&cls->members, name))
        add_member(program, cls, MEMBER_DATA, name)->value = value;
}

static void add_implied_members(Program *program, Class *cls)
{
    Span span = cls->def->name_span;
    Expr *none = expr_create(program->arena, EXPR_NONE, span);
    if (map_get(&cls->members, "__eq__"))
        add_implied_member(program, cls, "__hash__", none);
    bool has_doc = body_docstring(program->arena, cls->def->body);
    add_implied_member(program, cls, "__doc__", has_doc ? cls->def->body.items[0]->value : none);
    Expr *module = expr_create(program->arena, EXPR_NAME, span);
    module->name = "__name__";
    add_implied_member(program, cls, "__module__", module);
}

static bool may_change(Program *program, const Class *cls, const Symbol *symbol)
{
    const Map *stores = &program->class_stores;
    return program_was_revised(program, symbol->span) ||
           (stores->entries.count && cls->module->kind == MODULE_USER &&
            map_get(stores, text_format(program->arena, "%s.%s", cls->def->name, symbol->name)));
}

void class_settle_members(Program *program, Class *cls)
{
    Scope *scope = cls->def->scope;
    scope->cls = cls;
    VEC_EACH (i, cls->def->body) {
        const Stmt *stmt = cls->def->body.items[i];
        if (stmt->kind != STMT_FUNCTION_DEF)
            continue;
        const Member *member = map_get(&cls->members, stmt->function->name);
        if (member && member->kind == MEMBER_DATA)
            continue;
        Function *function = stmt->function->scope->function;
        function->owner = cls;
        function->is_static = true;
        if (cls->is_primitive)
            hints_read_decorators(program, function);
    }
    VEC_EACH (i, cls->members.entries) {
        const Member *member = cls->members.entries.items[i].value;
        Symbol *symbol = map_get(&scope->symbols, member->name);
        if (member->function) {
            symbol->meaning = MEANING_FUNCTION;
            symbol->function = member->function;
        } else if (symbol && may_change(program, cls, symbol)) {
            symbol->is_assigned_elsewhere = true;
        } else if (member->value && expr_is_literal(member->value)) {
            symbol->meaning = MEANING_CONSTANT;
            symbol->constant = member->value;
        }
    }
    if (scope->class_cell) {
        scope->class_cell->meaning = MEANING_CLASS;
        scope->class_cell->cls = cls;
    }
    if (!cls->is_primitive)
        add_implied_members(program, cls);
}

bool class_read_members(Program *program, Class *cls)
{
    Scope *scope = cls->def->scope;
    VEC_EACH (i, cls->def->body) {
        if (!add_statement(program, cls, cls->def->body.items[i]) && !scope->obstacle)
            scope->obstacle = &cls->def->body.items[i]->span;
    }
    return !scope->obstacle;
}
