// The fields that __init__ sets before anything can read them, which then need no test.
#include "analysis/classes.h"

#include "analysis/syntax.h"
#include "frontend/walk.h"

// Follows __init__ into the methods that it calls, for as long as `self` goes nowhere else.
typedef struct {
    Walker walker;
    Program *program;
    Class *cls;
    NameVec set;    // the fields that are sure to be set by now
    Map read_early; // those that something may read before
    const Member *method;
    int depth;
    int return_count;
    bool is_certain; // the code being scanned is sure to run
    bool is_over;
} Scanner;

enum { DEEPEST_SCAN = 4 };

static bool has_name(NameVec names, const char *name)
{
    VEC_EACH (i, names) {
        if (text_equal(names.items[i], name))
            return true;
    }
    return false;
}

static bool is_self(const Scanner *scanner, const Expr *expr)
{
    return expr_is_name(expr, scanner->method->function->def->params.items[0].name);
}

static bool is_super(const Expr *expr)
{
    return expr->kind == EXPR_CALL && expr_is_name(expr->call.callee, "super") &&
           !expr->call.args.count;
}

static bool is_own_attribute(const Scanner *scanner, const Expr *expr)
{
    return expr->kind == EXPR_ATTRIBUTE &&
           (is_self(scanner, expr->attribute.value) || is_super(expr->attribute.value));
}

static const Member *own_member(const Scanner *scanner, const Expr *attribute)
{
    const Class *after = is_super(attribute->attribute.value) ? scanner->method->owner : NULL;
    return class_find_member(scanner->cls, attribute->attribute.name, after);
}

static void note_set(Scanner *scanner, const char *name)
{
    if (scanner->is_certain && !scanner->is_over && !has_name(scanner->set, name))
        VEC_PUSH(scanner->program->arena, scanner->set, name);
}

// A method that is not called now may run at any later time, when no fewer fields are set.
static void scan_method(Scanner *scanner, const Member *member, bool is_called)
{
    const Function *function = member->function;
    if (member->owner->is_primitive && is_called && text_equal(member->name, "__init__")) {
        if (class_is_exception(member->owner))
            note_set(scanner, "args");
        return;
    }
    if (function->method_kind != METHOD_PLAIN)
        return;
    scanner->is_over |= member->owner->is_primitive || scanner->depth == DEEPEST_SCAN ||
                        !function->def->params.count ||
                        function->def->params.items[0].kind > PARAM_ORDINARY;
    if (scanner->is_over)
        return;
    const Member *caller = scanner->method;
    bool was_certain = scanner->is_certain;
    scanner->method = member;
    scanner->is_certain &= is_called && !function->is_generator;
    scanner->depth++;
    walk_body(&scanner->walker, function->def->body);
    scanner->depth--;
    scanner->method = caller;
    scanner->is_certain = was_certain;
}

static bool is_plain_data(const Expr *value)
{
    return expr_is_literal(value) || (value->kind >= EXPR_LIST && value->kind <= EXPR_DICT_COMP);
}

static void scan_attribute(Scanner *scanner, const Expr *expr, bool is_called)
{
    const Member *member = own_member(scanner, expr);
    if (member && member->function) {
        scan_method(scanner, member, is_called && member->kind == MEMBER_METHOD);
        return;
    }
    if (!has_name(scanner->set, expr->attribute.name))
        map_put(scanner->program->arena, &scanner->read_early, expr->attribute.name, scanner);
    // A class attribute may be a function, which would be given `self`.
    scanner->is_over |= member && !(member->value && is_plain_data(member->value));
}

static void scan_expr(Walker *walker, Expr *expr)
{
    Scanner *scanner = (Scanner *)walker;
    bool was_certain = scanner->is_certain;
    scanner->is_certain = false;
    if (is_own_attribute(scanner, expr))
        scan_attribute(scanner, expr, false);
    else if (is_self(scanner, expr) || expr_is_name(expr, "super"))
        scanner->is_over = true;
    else if (!scanner->is_over)
        walk_expr_children(walker, expr);
    scanner->is_certain = was_certain;
}

static void scan_target(Scanner *scanner, Expr *target)
{
    if (target->kind == EXPR_TUPLE) {
        VEC_EACH (i, target->items)
            scan_target(scanner, target->items.items[i]);
    } else if (!is_own_attribute(scanner, target)) {
        scan_expr(&scanner->walker, target);
    } else if (own_member(scanner, target) && own_member(scanner, target)->function) {
        scanner->is_over = true;
    } else {
        note_set(scanner, target->attribute.name);
    }
}

static void scan_call(Scanner *scanner, const Expr *call)
{
    VEC_EACH (i, call->call.args)
        scan_expr(&scanner->walker, call->call.args.items[i]);
    VEC_EACH (i, call->call.keywords)
        scan_expr(&scanner->walker, call->call.keywords.items[i].value);
    scan_attribute(scanner, call->call.callee, true);
}

// The fields that the body adds to those that are set, which are left as they were.
static NameVec scan_arm(Scanner *scanner, StmtVec body)
{
    int before = scanner->set.count;
    walk_body(&scanner->walker, body);
    NameVec added = {0};
    for (int i = before; i < scanner->set.count; i++)
        VEC_PUSH(scanner->program->arena, added, scanner->set.items[i]);
    scanner->set.count = before;
    return added;
}

static void scan_if(Scanner *scanner, const Stmt *stmt)
{
    scan_expr(&scanner->walker, stmt->branch.test);
    NameVec first = scan_arm(scanner, stmt->branch.body);
    NameVec second = scan_arm(scanner, stmt->branch.orelse);
    VEC_EACH (i, first) {
        if (has_name(second, first.items[i]))
            note_set(scanner, first.items[i]);
    }
}

static void scan_stmt(Walker *walker, Stmt *stmt)
{
    Scanner *scanner = (Scanner *)walker;
    if (stmt->kind == STMT_ASSIGN) {
        scan_expr(walker, stmt->assign.value);
        VEC_EACH (i, stmt->assign.targets)
            scan_target(scanner, stmt->assign.targets.items[i]);
    } else if (stmt->kind == STMT_ANN_ASSIGN && stmt->ann_assign.value) {
        scan_expr(walker, stmt->ann_assign.value);
        scan_target(scanner, stmt->ann_assign.target);
    } else if (stmt->kind == STMT_IF) {
        scan_if(scanner, stmt);
    } else if (stmt->kind == STMT_EXPR && stmt->value->kind == EXPR_CALL &&
               is_own_attribute(scanner, stmt->value->call.callee)) {
        scan_call(scanner, stmt->value);
    } else {
        bool was_certain = scanner->is_certain;
        int returns = scanner->return_count += stmt->kind == STMT_RETURN;
        scanner->is_certain = false;
        walk_stmt_children(walker, stmt);
        scanner->is_certain =
            was_certain && stmt->kind != STMT_RETURN && returns == scanner->return_count;
    }
}

bool class_initialises(Program *program, Class *cls, const char *name)
{
    if (!cls->initialised_fields) {
        cls->initialised_fields = ARENA_NEW(program->arena, Map);
        Scanner scanner = {{scan_expr, scan_stmt}, program, cls, .is_certain = true};
        const Member *initialiser = class_find_member(cls, "__init__", NULL);
        if (initialiser->kind == MEMBER_METHOD)
            scan_method(&scanner, initialiser, true);
        VEC_EACH (i, scanner.set) {
            if (!map_get(&scanner.read_early, scanner.set.items[i]))
                map_put(program->arena, cls->initialised_fields, scanner.set.items[i], cls);
        }
    }
    return map_get(cls->initialised_fields, name) != NULL;
}
