// The fields of static classes.
#include "analysis/classes.h"

#include "analysis/core.h"
#include "analysis/syntax.h"
#include "analysis/types.h"
#include "frontend/walk.h"

static Field *add_field(Program *program, Map *fields, const char *name)
{
    Field *field = ARENA_NEW(program->arena, Field);
    name = text_format(program->arena, "%s", name);
    *field = (Field){.name = name, .stored_name = name, .slot = -1, .place = place_create(program)};
    map_put(program->arena, fields, name, field);
    return field;
}

Field *class_field(Program *program, Class *cls, const char *name)
{
    Field *field = map_get(&cls->family->fields, name);
    if (field)
        return field;
    field = add_field(program, &cls->family->fields, name);
    field->place->keeps_kinds = module_keeps_kinds(cls->module);
    const Member *hidden = class_find_member(class_primitive_base(cls), name, NULL);
    if (hidden && hidden->kind == MEMBER_FIELD)
        field->stored_name = text_format(program->arena, "_py_own_%s", name);
    watch_notify(&program->agenda, &cls->family->fields_changed);
    return field;
}

Field *class_extra_field(Program *program, const char *name)
{
    Map *fields = &core_class(program, "object")->extra_fields;
    Field *field = map_get(fields, name);
    if (!field) {
        field = add_field(program, fields, name);
        place_make_tagged(program, field->place);
    }
    return field;
}

void class_store_field(Program *program, Class *cls, Field *field)
{
    if (fact_establish(&program->agenda, &field->is_stored)) {
        field->slot = FIRST_FIELD_SLOT + cls->family->slot_count++;
        watch_notify(&program->agenda, &cls->family->fields_changed);
    }
}

static bool slots_list(const Expr *slots, const char *name)
{
    if (slots->kind == EXPR_STR)
        return str_equal(slots->text, str_from(name)) ||
               str_equal(slots->text, str_from("__dict__"));
    if (slots->kind != EXPR_TUPLE && slots->kind != EXPR_LIST)
        return false;
    VEC_EACH (i, slots->items) {
        if (slots_list(slots->items.items[i], name))
            return true;
    }
    return false;
}

bool class_allows_field(const Class *cls, const char *name)
{
    for (int i = 0; i < cls->mro.count - 1; i++) {
        const Member *slots = map_get(&cls->mro.items[i]->members, "__slots__");
        if (!slots || !slots->value || slots_list(slots->value, name))
            return true;
    }
    return false;
}

// Reads __init__ from the top, for as long as `self` goes nowhere but into its own fields.
typedef struct {
    Walker walker;
    Program *program;
    Class *cls;
    const char *self;
    bool is_over;
} Scanner;

static bool is_own_field(const Scanner *scanner, const Expr *expr)
{
    if (expr->kind != EXPR_ATTRIBUTE || !expr_is_name(expr->attribute.value, scanner->self))
        return false;
    const Member *member = class_find_member(scanner->cls, expr->attribute.name, NULL);
    return !member || !member->function;
}

static void scan_expr(Walker *walker, Expr *expr)
{
    Scanner *scanner = (Scanner *)walker;
    if (is_own_field(scanner, expr))
        scanner->is_over |= !map_get(scanner->cls->initialised_fields, expr->attribute.name);
    else if (expr_is_name(expr, scanner->self) || expr_is_name(expr, "super"))
        scanner->is_over = true;
    else
        walk_expr_children(walker, expr);
}

static void scan_stmt(Walker *walker, Stmt *stmt)
{
    ((Scanner *)walker)->is_over |= stmt->kind == STMT_RETURN;
    walk_stmt_children(walker, stmt);
}

static void scan_target(Scanner *scanner, Expr *target)
{
    if (target->kind == EXPR_TUPLE) {
        VEC_EACH (i, target->items)
            scan_target(scanner, target->items.items[i]);
    } else if (!is_own_field(scanner, target)) {
        scan_expr(&scanner->walker, target);
    } else if (!scanner->is_over) {
        map_put(scanner->program->arena, scanner->cls->initialised_fields, target->attribute.name,
                target);
    }
}

static bool is_super_init(const Stmt *stmt)
{
    if (stmt->kind != STMT_EXPR || stmt->value->kind != EXPR_CALL)
        return false;
    const Expr *callee = stmt->value->call.callee;
    if (callee->kind != EXPR_ATTRIBUTE || !text_equal(callee->attribute.name, "__init__"))
        return false;
    const Expr *owner = callee->attribute.value;
    return owner->kind == EXPR_CALL && expr_is_name(owner->call.callee, "super") &&
           !owner->call.args.count;
}

// Returns whether it came to the end.
static bool scan_initialiser(Program *program, Class *cls, const Class *after)
{
    const Member *member = class_find_member(cls, "__init__", after);
    if (member->owner->is_primitive) {
        if (class_is_exception(cls))
            map_put(program->arena, cls->initialised_fields, "args", cls);
        return true;
    }
    if (member->kind != MEMBER_METHOD || !member->function->def->params.count ||
        member->function->is_generator)
        return false;
    const FunctionDef *def = member->function->def;
    Scanner scanner = {{scan_expr, scan_stmt}, program, cls, def->params.items[0].name, false};
    for (int i = 0; i < def->body.count && !scanner.is_over; i++) {
        Stmt *stmt = def->body.items[i];
        if (stmt->kind == STMT_ASSIGN) {
            scan_expr(&scanner.walker, stmt->assign.value);
            VEC_EACH (j, stmt->assign.targets)
                scan_target(&scanner, stmt->assign.targets.items[j]);
        } else if (stmt->kind == STMT_ANN_ASSIGN && stmt->ann_assign.value) {
            scan_expr(&scanner.walker, stmt->ann_assign.value);
            scan_target(&scanner, stmt->ann_assign.target);
        } else if (is_super_init(stmt)) {
            VEC_EACH (j, stmt->value->call.args)
                scan_expr(&scanner.walker, stmt->value->call.args.items[j]);
            VEC_EACH (j, stmt->value->call.keywords)
                scan_expr(&scanner.walker, stmt->value->call.keywords.items[j].value);
            scanner.is_over = scanner.is_over || !scan_initialiser(program, cls, member->owner);
        } else {
            scan_stmt(&scanner.walker, stmt);
        }
    }
    return !scanner.is_over;
}

bool class_initialises(Program *program, Class *cls, const char *name)
{
    if (!cls->initialised_fields) {
        cls->initialised_fields = ARENA_NEW(program->arena, Map);
        scan_initialiser(program, cls, NULL);
    }
    return map_get(cls->initialised_fields, name) != NULL;
}
