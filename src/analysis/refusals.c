#include "analysis/refusals.h"

#include "analysis/advice.h"
#include "analysis/core.h"
#include "analysis/modules.h"
#include "analysis/scopes.h"
#include "analysis/symbols.h"
#include "analysis/syntax.h"
#include "frontend/walk.h"

#include <string.h>

typedef struct {
    Walker walker;
    Program *program;
    const Scope *scope;
} Checker;

static void refuse(const Checker *checker, const char *code, Span span, const char *what,
                   const char *remedy)
{
    diagnostics_report(checker->program->diagnostics, code, span, "pygml does not support %s", what)
        ->help = remedy;
}

static void refuse_async(const Checker *checker, Span span)
{
    refuse(checker, "E0210", span, "`async` and `await`",
           "write a generator, and advance it once a frame with `next`");
}

bool name_is_module_attribute(const char *name)
{
    return text_equal(name, "__name__") || text_equal(name, "__doc__") ||
           text_equal(name, "__file__") || text_equal(name, "__package__") ||
           text_equal(name, "__debug__");
}

static void offer_scope(Suggestion *suggestion, const Scope *scope)
{
    VEC_EACH (i, scope->symbols.entries)
        suggestion_offer(suggestion, scope->symbols.entries.items[i].key);
}

static const char *did_you_mean(Program *program, const Suggestion *suggestion)
{
    return suggestion->best ? text_format(program->arena, "did you mean `%s`?", suggestion->best)
                            : NULL;
}

static const char *suggest_name(const Checker *checker, const char *name)
{
    Program *program = checker->program;
    Suggestion suggestion = {.wanted = name};
    for (const Scope *scope = checker->scope; scope; scope = scope->parent)
        offer_scope(&suggestion, scope);
    core_suggest(program, &suggestion);
    for (int i = 0; program->host && i < program->host->names.entries.count; i++)
        suggestion_offer(&suggestion, program->host->names.entries.items[i].key);
    api_suggest(program->arena, program->target, &suggestion);
    return did_you_mean(program, &suggestion);
}

static const char *target_title(Target target)
{
    return target == TARGET_CLASSIC ? "GameMaker: Studio 1.4" : "today's GameMaker";
}

static void report_other_target(const Checker *checker, const char *name, Span span)
{
    Program *program = checker->program;
    Diagnostic *diagnostic =
        diagnostics_report(program->diagnostics, "E0301", span, "`%s` does not exist in %s", name,
                           target_title(program->target));
    if (text_starts_with(name, "instance_create_"))
        diagnostic->help = "use `instance_create(x, y, object)`";
    else if (text_equal(name, "instance_create"))
        diagnostic->help = "use `instance_create_depth(x, y, depth, object)`";
    else if (!program->host)
        diagnostic->help = program->target == TARGET_CLASSIC
                               ? "for today's GameMaker, pass `--target modern`"
                               : "for Studio 1.4, pass `--target classic`";
}

static void report_unknown(const Checker *checker, const char *name, Span span)
{
    Program *program = checker->program;
    Target other = program->target == TARGET_CLASSIC ? TARGET_MODERN : TARGET_CLASSIC;
    const char *habit = advice_on_habit(name);
    const char *remedy = advice_on_builtin(name);
    if (remedy) {
        refuse(checker, "E0211", span, text_format(program->arena, "`%s`", name), remedy);
    } else if (!habit && strchr(name, '_') && api_has(other, name)) {
        report_other_target(checker, name, span);
    } else {
        bool is_error = habit || program->host;
        Diagnostic *diagnostic = diagnostics_report(
            program->diagnostics, is_error ? "E0203" : "W0203", span, "`%s` is not defined", name);
        diagnostic->help = habit ? habit : suggest_name(checker, name);
        if (!is_error)
            diagnostic->note = program->is_run ? "using it raises NameError"
                                               : "it is taken for a script or an asset of yours";
    }
}

static void check_name(const Checker *checker, const Expr *expr)
{
    Program *program = checker->program;
    if (scope_find_name(checker->scope, expr) || core_has_public(program, expr->name) ||
        name_is_module_attribute(expr->name))
        return;
    if (checker->scope->kind == SCOPE_CLASS &&
        (text_equal(expr->name, "__qualname__") || text_equal(expr->name, "__module__")))
        return;
    if (!symbol_builtin(program, checker->scope->module, expr->name))
        report_unknown(checker, expr->name, expr->span);
}

static void report_missing_member(const Checker *checker, const Module *module, const char *name,
                                  Span span)
{
    Program *program = checker->program;
    if (module->kind == MODULE_ENGINE && !program->host && !program->is_run) {
        report_unknown(checker, name, span);
        return;
    }
    Suggestion suggestion = {.wanted = name};
    offer_scope(&suggestion, module->scope);
    if (module->kind == MODULE_ENGINE)
        api_suggest(program->arena, program->target, &suggestion);
    const char *remedy = advice_on_import(text_format(program->arena, "%s.%s", module->name, name));
    const char *whose = module->kind == MODULE_LIBRARY ? "pygml's " : "";
    diagnostics_report(program->diagnostics, "E0205", span, "%s`%s` has no `%s`", whose,
                       module->name, name)
        ->help = remedy ? remedy : did_you_mean(program, &suggestion);
}

static void check_is_imported(const Checker *checker, const Expr *expr)
{
    Program *program = checker->program;
    const Symbol *symbol = symbol_of_expr(program, checker->scope, expr);
    const Module *module = symbol && symbol->meaning == MEANING_MODULE ? symbol->module : NULL;
    if (module && module->kind == MODULE_USER && module->source && !module->is_imported &&
        !module->is_given)
        diagnostics_report(program->diagnostics, "E0205", expr->span, "nothing imports `%s`",
                           module->name)
            ->help = text_format(program->arena, "add `import %s`", module->name);
}

static void check_attribute(const Checker *checker, const Expr *expr)
{
    Program *program = checker->program;
    const Expr *root = expr;
    while (root->kind == EXPR_ATTRIBUTE)
        root = root->attribute.value;
    const Symbol *named = root->kind == EXPR_NAME ? scope_find_name(checker->scope, root) : NULL;
    if (!named || !named->import)
        return;
    check_is_imported(checker, expr);
    const Symbol *owner = symbol_of_expr(program, checker->scope, expr->attribute.value);
    const char *name = expr->attribute.name;
    // The user's own modules may gain attributes as the program runs.
    if (owner && owner->meaning == MEANING_MODULE && owner->module->kind != MODULE_USER &&
        !name_is_module_attribute(name) && !symbol_in_module(program, owner->module, name))
        report_missing_member(checker, owner->module, name, expr->span);
}

static void check_import(const Checker *checker, const Stmt *stmt)
{
    Program *program = checker->program;
    const Module *importer = checker->scope->module;
    VEC_EACH (i, stmt->import.aliases) {
        const Alias *alias = &stmt->import.aliases.items[i];
        bool is_from = stmt->kind == STMT_IMPORT_FROM;
        const char *name = is_from ? import_source_name(program, importer, stmt) : alias->name;
        if (text_equal(name, "__future__"))
            return;
        if (!name) {
            diagnostics_report(program->diagnostics, "E0206", stmt->span,
                               "this relative import leads out of every package")
                ->help = "import the module by its full name";
            return;
        }
        const Module *module = module_load(program, name);
        if (!module) {
            const char *top = text_copy(program->arena, name, strcspn(name, "."));
            const char *remedy = advice_on_import(top);
            diagnostics_report(program->diagnostics, "E0204", is_from ? stmt->span : alias->span,
                               "there is no module `%s` in your program or in pygml's library",
                               name)
                ->help =
                remedy ? remedy : "put its .py file beside your own, if it is plain Python";
            if (is_from)
                return;
        } else if (is_from && !text_equal(alias->name, "*") &&
                   !symbol_in_module(program, module, alias->name) &&
                   (module->source || module->kind != MODULE_USER || module->folder)) {
            report_missing_member(checker, module, alias->name, alias->span);
        }
    }
}

static void walk_scope(const Checker *outer, const Scope *scope, StmtVec body)
{
    Checker inner = {outer->walker, outer->program, scope};
    walk_body(&inner.walker, body);
}

static void check_function(Checker *checker, const FunctionDef *def)
{
    if (def->is_async)
        refuse_async(checker, def->name_span);
    if (checker->scope->kind == SCOPE_CLASS && text_equal(def->name, "__del__"))
        refuse(checker, "E0212", def->name_span, "`__del__`",
               "give the class a `close` method, or use `with`");
    walk_function_header(&checker->walker, def);
    walk_scope(checker, def->scope, def->body);
}

static void check_class(Checker *checker, const ClassDef *def)
{
    static const char remedy[] = "use `__init_subclass__` or a class decorator";
    Program *program = checker->program;
    VEC_EACH (i, def->keywords) {
        const Keyword *keyword = &def->keywords.items[i];
        if (text_equal(keyword->name, "metaclass") &&
            !symbol_is(symbol_of_expr(program, checker->scope, keyword->value), "abc", "ABCMeta"))
            refuse(checker, "E0213", keyword->span, "metaclasses", remedy);
    }
    VEC_EACH (i, def->bases) {
        if (symbol_is(symbol_of_expr(program, checker->scope, def->bases.items[i]), "builtins",
                      "type"))
            refuse(checker, "E0213", def->bases.items[i]->span, "metaclasses", remedy);
    }
    walk_class_header(&checker->walker, def);
    walk_scope(checker, def->scope, def->body);
}

static void check_comprehension(Checker *checker, const Expr *expr)
{
    Checker inner = {checker->walker, checker->program, expr->comprehension.scope};
    VEC_EACH (i, expr->comprehension.clauses) {
        const ForClause *clause = &expr->comprehension.clauses.items[i];
        if (clause->is_async)
            refuse_async(checker, expr->span);
        checker->walker.expr(i ? &inner.walker : &checker->walker, clause->iter);
        walk_exprs(&inner.walker, clause->ifs);
    }
    inner.walker.expr(&inner.walker, expr->comprehension.element);
    if (expr->comprehension.value)
        inner.walker.expr(&inner.walker, expr->comprehension.value);
}

static void check_string(const Checker *checker, const Expr *expr)
{
    for (size_t at = 0; at < expr->text.length;) {
        int32_t code_point = utf8_next(expr->text, &at);
        if (code_point == 0 || (code_point >= 0xD800 && code_point <= 0xDFFF)) {
            refuse(checker, "E0216", expr->span,
                   code_point ? "a lone surrogate in a string" : "the NUL character in a string",
                   "GML strings cannot hold it; use bytes");
            return;
        }
    }
}

static void check_expr(Walker *walker, Expr *expr)
{
    Checker *checker = (Checker *)walker;
    switch (expr->kind) {
    case EXPR_NAME:
        check_name(checker, expr);
        break;
    case EXPR_ATTRIBUTE:
        check_attribute(checker, expr);
        break;
    case EXPR_STR:
        check_string(checker, expr);
        break;
    case EXPR_INT:
        if (expr->number.is_too_large)
            refuse(checker, "E0214", expr->span, "ints above 2**53",
                   "write it as a float, if the last digits do not matter");
        break;
    case EXPR_IMAGINARY:
        refuse(checker, "E0215", expr->span, "complex numbers",
               "keep the two parts in a tuple or a class of your own");
        break;
    case EXPR_LAMBDA:
        check_function(checker, expr->lambda);
        return;
    case EXPR_LIST_COMP:
    case EXPR_SET_COMP:
    case EXPR_DICT_COMP:
    case EXPR_GENERATOR:
        check_comprehension(checker, expr);
        return;
    default:
        break;
    }
    walk_expr_children(walker, expr);
}

static bool names_import_error(const Expr *classes)
{
    for (int i = 0; classes && classes->kind == EXPR_TUPLE && i < classes->items.count; i++) {
        if (names_import_error(classes->items.items[i]))
            return true;
    }
    return expr_is_name(classes, "ImportError") || expr_is_name(classes, "ModuleNotFoundError");
}

static bool expects_import_error(const Stmt *attempt)
{
    VEC_EACH (i, attempt->attempt.handlers) {
        if (!attempt->attempt.is_star &&
            names_import_error(attempt->attempt.handlers.items[i].type))
            return true;
    }
    return false;
}

// The program is ready for these imports to fail, so they may fail as it runs.
static void check_optional_imports(Checker *checker, const Stmt *attempt)
{
    Stmt rest = *attempt;
    rest.attempt.body = (StmtVec){0};
    VEC_EACH (i, attempt->attempt.body) {
        Stmt *stmt = attempt->attempt.body.items[i];
        if (stmt->kind != STMT_IMPORT && stmt->kind != STMT_IMPORT_FROM)
            checker->walker.stmt(&checker->walker, stmt);
    }
    walk_stmt_children(&checker->walker, &rest);
}

static void check_stmt(Walker *walker, Stmt *stmt)
{
    Checker *checker = (Checker *)walker;
    if (stmt->kind == STMT_FUNCTION_DEF) {
        check_function(checker, stmt->function);
    } else if (stmt->kind == STMT_CLASS_DEF) {
        check_class(checker, stmt->class_def);
    } else if (stmt->kind == STMT_IMPORT || stmt->kind == STMT_IMPORT_FROM) {
        check_import(checker, stmt);
    } else if (stmt->kind == STMT_IF &&
               text_equal(expr_last_name(stmt->branch.test), "TYPE_CHECKING")) {
        walk_body(walker, stmt->branch.orelse);
    } else if (stmt->kind == STMT_TRY && expects_import_error(stmt)) {
        check_optional_imports(checker, stmt);
    } else if (stmt->kind != STMT_TYPE_ALIAS) {
        if (stmt->kind == STMT_TRY && stmt->attempt.is_star)
            refuse(checker, "E0217", stmt->span, "`except*`", "use a plain `except`");
        walk_stmt_children(walker, stmt);
    }
}

void refusals_check(Program *program, Module *module)
{
    Checker checker = {{check_expr, check_stmt}, program, module->scope};
    walk_body(&checker.walker, module->body);
}
