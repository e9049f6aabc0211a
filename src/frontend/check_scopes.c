#include "base/map.h"
#include "frontend/check.h"
#include "frontend/walk.h"

#include <string.h>

// What a scope has done with a name so far.
enum {
    USED = 1 << 0,
    ASSIGNED = 1 << 1,
    IMPORTED = 1 << 2,
    PARAMETER = 1 << 3,
    GLOBAL = 1 << 4,
    NONLOCAL = 1 << 5,
    LOOP_TARGET = 1 << 6,   // of a comprehension
    WALRUS_TARGET = 1 << 7, // in a comprehension
};

typedef enum { MODULE, CLASS, FUNCTION, COMPREHENSION } TableKind;

// The names of one scope.
typedef struct Table Table;
struct Table {
    TableKind kind;
    Table *parent;
    Map uses;         // name to unsigned
    Map declarations; // name to its first `global` or `nonlocal`
    bool in_loop_target;
};

// It can be judged only at the end, as the variable may be assigned further down.
typedef struct {
    const Table *table;
    const char *name;
    Span span;
} Nonlocal;

typedef struct {
    Walker walker;
    Arena *arena;
    Reporter *reporter;
    Table *current;
    int iterable_depth; // how many comprehensions' iterables enclose the node
    VEC(Nonlocal) nonlocals;
    bool may_declare; // else no use of a name can be a mistake
} Checker;

static Diagnostic *refuse(Checker *checker, Span span, const char *name, const char *problem)
{
    return reporter_error(checker->reporter, ERROR_SCOPE, span, "`%s` %s", name, problem);
}

static unsigned uses_of(const Table *table, const char *name)
{
    const unsigned *uses = map_get(&table->uses, name);
    return uses ? *uses : 0;
}

static void record(Checker *checker, Table *table, const char *name, unsigned use)
{
    unsigned *uses = map_get(&table->uses, name);
    if (!uses) {
        uses = ARENA_NEW(checker->arena, unsigned);
        map_put(checker->arena, &table->uses, name, uses);
    }
    *uses |= use | (table->in_loop_target ? LOOP_TARGET : 0);
}

static void check_assignable(Checker *checker, const char *name, Span span)
{
    if (text_equal(name, "__debug__"))
        refuse(checker, span, name, "is a constant");
}

static void bind(Checker *checker, const char *name, unsigned use, Span span)
{
    check_assignable(checker, name, span);
    if (checker->current->in_loop_target && uses_of(checker->current, name) & WALRUS_TARGET)
        refuse(checker, span, name, "cannot be both a loop variable and the target of `:=`");
    record(checker, checker->current, name, use);
}

static void enter(Checker *checker, TableKind kind)
{
    Table *inner = ARENA_NEW(checker->arena, Table);
    *inner = (Table){.kind = kind, .parent = checker->current};
    checker->current = inner;
}

static void leave(Checker *checker)
{
    checker->current = checker->current->parent;
}

static void visit(Checker *checker, Expr *expr)
{
    if (expr)
        checker->walker.expr(&checker->walker, expr);
}

static void visit_all(Checker *checker, ExprVec exprs)
{
    VEC_EACH (i, exprs)
        visit(checker, exprs.items[i]);
}

static void visit_target(Checker *checker, Expr *target)
{
    if (target->kind == EXPR_NAME) {
        bind(checker, target->name, ASSIGNED, target->span);
    } else if (target->kind == EXPR_STARRED) {
        visit_target(checker, target->operand);
    } else if (target->kind == EXPR_TUPLE || target->kind == EXPR_LIST) {
        VEC_EACH (i, target->items)
            visit_target(checker, target->items.items[i]);
    } else {
        if (target->kind == EXPR_ATTRIBUTE)
            check_assignable(checker, target->attribute.name, target->span);
        visit(checker, target);
    }
}

static void visit_keywords(Checker *checker, KeywordVec keywords)
{
    VEC_EACH (i, keywords) {
        check_assignable(checker, keywords.items[i].name, keywords.items[i].span);
        visit(checker, keywords.items[i].value);
    }
}

static void visit_function(Checker *checker, const FunctionDef *function)
{
    visit_all(checker, function->decorators);
    VEC_EACH (i, function->params) {
        visit(checker, function->params.items[i].default_value);
        visit(checker, function->params.items[i].annotation);
    }
    visit(checker, function->returns);
    enter(checker, FUNCTION);
    VEC_EACH (i, function->params)
        bind(checker, function->params.items[i].name, PARAMETER, function->params.items[i].span);
    walk_body(&checker->walker, function->body);
    leave(checker);
}

static void visit_class(Checker *checker, const ClassDef *class_def)
{
    bind(checker, class_def->name, ASSIGNED, class_def->name_span);
    visit_all(checker, class_def->decorators);
    visit_all(checker, class_def->bases);
    visit_keywords(checker, class_def->keywords);
    enter(checker, CLASS);
    walk_body(&checker->walker, class_def->body);
    leave(checker);
}

static void visit_comprehension(Checker *checker, const Expr *expr)
{
    VEC_EACH (i, expr->comprehension.clauses) {
        const ForClause *clause = &expr->comprehension.clauses.items[i];
        checker->iterable_depth++;
        visit(checker, clause->iter);
        checker->iterable_depth--;
        if (i == 0)
            enter(checker, COMPREHENSION);
        checker->current->in_loop_target = true;
        visit_target(checker, clause->target);
        checker->current->in_loop_target = false;
        visit_all(checker, clause->ifs);
    }
    visit(checker, expr->comprehension.element);
    visit(checker, expr->comprehension.value);
    leave(checker);
}

// In a comprehension, `:=` assigns to a variable of the scope around it.
static void visit_walrus(Checker *checker, const Expr *expr)
{
    const Expr *target = expr->named.target;
    if (target->kind != EXPR_NAME)
        return; // already refused
    check_assignable(checker, target->name, target->span);
    if (checker->iterable_depth)
        refuse(checker, expr->span, ":=", "is not allowed in what a comprehension loops over");
    record(checker, checker->current, target->name, WALRUS_TARGET);
    Table *owner = checker->current;
    for (; owner->kind == COMPREHENSION; owner = owner->parent) {
        if (uses_of(owner, target->name) & LOOP_TARGET)
            refuse(checker, target->span, target->name,
                   "cannot be both a loop variable and the target of `:=`");
    }
    if (owner->kind == CLASS && owner != checker->current)
        refuse(checker, expr->span, ":=", "is not allowed in a comprehension in a class body");
    if (owner->kind != MODULE || owner == checker->current)
        record(checker, owner, target->name, ASSIGNED);
    visit(checker, expr->named.value);
}

static void check_expr(Walker *walker, Expr *expr)
{
    Checker *checker = (Checker *)walker;
    if (expr->kind == EXPR_NAME) {
        if (checker->may_declare)
            record(checker, checker->current, expr->name, USED);
    } else if (expr->kind == EXPR_NAMED) {
        visit_walrus(checker, expr);
    } else if (expr->kind == EXPR_LAMBDA) {
        visit_function(checker, expr->lambda);
    } else if (expr->kind >= EXPR_LIST_COMP && expr->kind <= EXPR_GENERATOR) {
        visit_comprehension(checker, expr);
    } else if (expr->kind == EXPR_CALL) {
        visit(checker, expr->call.callee);
        visit_all(checker, expr->call.args);
        visit_keywords(checker, expr->call.keywords);
    } else {
        walk_expr_children(walker, expr);
    }
}

static void declare(Checker *checker, const Stmt *stmt, const char *name)
{
    unsigned kind = stmt->kind == STMT_GLOBAL ? GLOBAL : NONLOCAL;
    unsigned uses = uses_of(checker->current, name);
    const Stmt *earlier = map_get(&checker->current->declarations, name);
    if (!earlier)
        map_put(checker->arena, &checker->current->declarations, name, (void *)stmt);
    if (uses & PARAMETER)
        refuse(checker, stmt->span, name, "is a parameter, so it is local");
    else if (uses & (USED | ASSIGNED))
        refuse(checker, stmt->span, name, "is used before this declaration")->help =
            "move the declaration above the first use";
    else if (earlier && earlier->kind != stmt->kind)
        refuse(checker, earlier->span, name, "cannot be both global and nonlocal");
    else if (kind == NONLOCAL)
        VEC_PUSH(checker->arena, checker->nonlocals,
                 ((Nonlocal){checker->current, name, stmt->span}));
    record(checker, checker->current, name, kind);
}

static void visit_annotated_assignment(Checker *checker, const Stmt *stmt)
{
    Expr *target = stmt->ann_assign.target;
    if (stmt->ann_assign.is_simple && checker->current->kind != MODULE &&
        uses_of(checker->current, target->name) & (GLOBAL | NONLOCAL))
        refuse(checker, target->span, target->name, "is not local, so it cannot be annotated here")
            ->help = "move the annotation to where the variable is first assigned";
    if (stmt->ann_assign.is_simple || stmt->ann_assign.value || target->kind != EXPR_NAME)
        visit_target(checker, target);
    visit(checker, stmt->ann_assign.annotation);
    visit(checker, stmt->ann_assign.value);
}

static void visit_import(Checker *checker, const Stmt *stmt)
{
    VEC_EACH (i, stmt->import.aliases) {
        const Alias *alias = &stmt->import.aliases.items[i];
        const char *package = text_copy(checker->arena, alias->name, strcspn(alias->name, "."));
        bind(checker, alias->as_name ? alias->as_name : package, IMPORTED, alias->span);
    }
}

// `else` comes before the handlers here, as it does for CPython.
static void visit_try(Checker *checker, const Stmt *stmt)
{
    walk_body(&checker->walker, stmt->attempt.body);
    walk_body(&checker->walker, stmt->attempt.orelse);
    VEC_EACH (i, stmt->attempt.handlers) {
        const ExceptHandler *handler = &stmt->attempt.handlers.items[i];
        checker->reporter->has_failed = false;
        visit(checker, handler->type);
        if (handler->name)
            bind(checker, handler->name, ASSIGNED, handler->span);
        walk_body(&checker->walker, handler->body);
    }
    walk_body(&checker->walker, stmt->attempt.finalbody);
}

static void visit_pattern_values(Checker *checker, const Pattern *pattern)
{
    visit(checker, pattern->value);
    visit_all(checker, pattern->keys);
    VEC_EACH (i, pattern->keyword_names)
        check_assignable(checker, pattern->keyword_names.items[i], pattern->span);
    VEC_EACH (i, pattern->patterns)
        visit_pattern_values(checker, pattern->patterns.items[i]);
    VEC_EACH (i, pattern->keyword_patterns)
        visit_pattern_values(checker, pattern->keyword_patterns.items[i]);
}

static void visit_match(Checker *checker, const Stmt *stmt)
{
    visit(checker, stmt->match.subject);
    VEC_EACH (i, stmt->match.cases) {
        const MatchCase *match_case = &stmt->match.cases.items[i];
        checker->reporter->has_failed = false;
        NameVec captures = check_pattern(checker->arena, checker->reporter, match_case,
                                         i + 1 == stmt->match.cases.count);
        VEC_EACH (j, captures)
            bind(checker, captures.items[j], ASSIGNED, match_case->pattern->span);
        visit_pattern_values(checker, match_case->pattern);
        visit(checker, match_case->guard);
        walk_body(&checker->walker, match_case->body);
    }
}

static void check_stmt(Walker *walker, Stmt *stmt)
{
    Checker *checker = (Checker *)walker;
    checker->reporter->has_failed = false;
    switch (stmt->kind) {
    case STMT_GLOBAL:
    case STMT_NONLOCAL:
        VEC_EACH (i, stmt->names)
            declare(checker, stmt, stmt->names.items[i]);
        break;
    case STMT_ASSIGN:
        VEC_EACH (i, stmt->assign.targets)
            visit_target(checker, stmt->assign.targets.items[i]);
        visit(checker, stmt->assign.value);
        break;
    case STMT_AUG_ASSIGN:
        visit_target(checker, stmt->aug_assign.target);
        visit(checker, stmt->aug_assign.value);
        break;
    case STMT_ANN_ASSIGN:
    case STMT_TYPE_ALIAS:
        visit_annotated_assignment(checker, stmt);
        break;
    case STMT_DELETE:
        VEC_EACH (i, stmt->targets)
            visit_target(checker, stmt->targets.items[i]);
        break;
    case STMT_IMPORT:
    case STMT_IMPORT_FROM:
        visit_import(checker, stmt);
        break;
    case STMT_FOR:
        visit_target(checker, stmt->loop.target);
        visit(checker, stmt->loop.iter);
        walk_body(walker, stmt->loop.body);
        walk_body(walker, stmt->loop.orelse);
        break;
    case STMT_WITH:
        VEC_EACH (i, stmt->with.items) {
            visit(checker, stmt->with.items.items[i].context);
            if (stmt->with.items.items[i].target)
                visit_target(checker, stmt->with.items.items[i].target);
        }
        walk_body(walker, stmt->with.body);
        break;
    case STMT_TRY:
        visit_try(checker, stmt);
        break;
    case STMT_MATCH:
        visit_match(checker, stmt);
        break;
    case STMT_FUNCTION_DEF:
        bind(checker, stmt->function->name, ASSIGNED, stmt->function->name_span);
        visit_function(checker, stmt->function);
        break;
    case STMT_CLASS_DEF:
        visit_class(checker, stmt->class_def);
        break;
    default:
        walk_stmt_children(walker, stmt);
    }
}

static bool has_binding(const Nonlocal *nonlocal)
{
    for (const Table *outer = nonlocal->table->parent; outer; outer = outer->parent) {
        if (outer->kind == CLASS && text_equal(nonlocal->name, "__class__"))
            return true;
        unsigned uses = outer->kind == FUNCTION ? uses_of(outer, nonlocal->name) : 0;
        if (uses & (ASSIGNED | IMPORTED | PARAMETER | NONLOCAL | GLOBAL))
            return !(uses & GLOBAL);
    }
    return false;
}

void check_scopes(Arena *scratch, Reporter *reporter, const SyntaxTree *tree)
{
    Rarities may_have = tree->may_have;
    if (!may_have.declaration && !may_have.walrus && !may_have.pattern && !may_have.debug)
        return;
    // A statement that was refused may have been the one to assign a nonlocal variable.
    bool is_complete = reporter->errors.list.count == 0;
    Checker checker = {{check_expr, check_stmt}, scratch, .reporter = reporter};
    checker.may_declare = may_have.declaration;
    enter(&checker, MODULE);
    walk_body(&checker.walker, tree->body);
    VEC_EACH (i, checker.nonlocals) {
        const Nonlocal *nonlocal = &checker.nonlocals.items[i];
        reporter->has_failed = false;
        if ((is_complete || nonlocal->table->kind == MODULE) && !has_binding(nonlocal))
            refuse(&checker, nonlocal->span, nonlocal->name,
                   "is not a variable of an enclosing function")
                ->help = "for a variable of the module, write `global`";
    }
}
