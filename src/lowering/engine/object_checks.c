// Finds the user's objects, and reports what the engine could not do with them.
#include "frontend/walk.h"
#include "lowering/engine/game.h"

typedef struct {
    Walker walker;
    Program *program;
    const Scope *scope;
    ClassVec objects;
} Finder;

static void check_handler(Program *program, const Class *cls, Event event)
{
    const Member *member = class_find_member(cls, event.method, NULL);
    if (member->kind != MEMBER_METHOD || !object_introduces(cls, event.method))
        return;
    const Function *function = member->function;
    const FunctionDef *def = function->def;
    const char *remedy = NULL;
    for (int i = event.collider ? 2 : 1; event.type != EVENT_CREATE && i < def->params.count; i++) {
        const Param *param = &def->params.items[i];
        if (!param->default_value && param->kind != PARAM_VAR_POSITIONAL &&
            param->kind != PARAM_VAR_KEYWORD)
            remedy = text_format(program->arena,
                                 "the engine has no value for `%s`; give it a default, or rename "
                                 "the method",
                                 param->name);
    }
    if (!def->params.count || def->params.items[0].kind > PARAM_ORDINARY ||
        function->method_kind != METHOD_PLAIN)
        remedy = "make it a plain method, with `self` as its first parameter";
    if (function->is_generator)
        remedy = "move the `yield`s to another method, keep its generator in an attribute, and "
                 "call `next` on that in `step`";
    if (remedy)
        diagnostics_report(program->diagnostics, "E0313", def->name_span,
                           "`%s` is an event, but the engine cannot call it", def->name)
            ->help = remedy;
}

static void check_object(Program *program, const Class *cls)
{
    int parents = 0;
    VEC_EACH (i, cls->bases)
        parents += class_is_game_object(cls->bases.items[i]);
    if (parents > 1)
        diagnostics_report(program->diagnostics, "E0314", cls->def->name_span,
                           "`%s` inherits %d objects, but an object has one parent", cls->name,
                           parents)
            ->help = "move what they share to a plain class, which any object may inherit as well";
    const Member *initialiser = class_find_member(cls, "__init__", NULL);
    if (!class_is_object(initialiser->owner) && object_introduces(cls, "__init__"))
        diagnostics_report(program->diagnostics, "E0315", cls->def->name_span,
                           "`%s` is an object, so `%s.__init__` would never run", cls->name,
                           initialiser->owner->name)
            ->help = "call the method `create`, and leave out its x and y";
    EventVec events = events_of(program, cls, true);
    VEC_EACH (i, events)
        check_handler(program, cls, events.items[i]);
}

void warn_if_assumed(Program *program, const Class *cls, Span span)
{
    if (is_loose(program) && class_is_ide_object(cls))
        diagnostics_report(program->diagnostics, "W0203", span, "`%s` is not defined", cls->name)
            ->note = "it is taken for an object of yours";
}

static bool inherits_object(Finder *finder, const ClassDef *def)
{
    Program *program = finder->program;
    bool is_found = false;
    VEC_EACH (i, def->bases) {
        const Expr *base = def->bases.items[i];
        const Symbol *symbol = symbol_of_expr(program, finder->scope, base);
        if (!symbol && base->kind == EXPR_NAME && is_loose(program))
            game_object_assume(program, base->name);
        if (!symbol || symbol->meaning != MEANING_CLASS || !class_is_game_object(symbol->cls))
            continue;
        is_found = true;
        warn_if_assumed(program, symbol->cls, base->span);
    }
    return is_found;
}

static void refuse_dynamic_object(const Finder *finder, const ClassDef *def)
{
    Diagnostic *error = diagnostics_report(
        finder->program->diagnostics, "E0316", def->name_span,
        "`%s` is an object, so it has to be known in full when building", def->name);
    error->help =
        finder->scope->kind != SCOPE_MODULE
            ? "define it at the top level of its module"
            : "define it once, with plain bases, and with only `name = value`, methods and "
              "classes in its body; use no `__getattr__`, `__new__` or decorator that may replace "
              "it";
}

static void refuse_stray_events(const Finder *finder, const FunctionDef *def)
{
    const Class *owner = finder->scope->cls;
    for (int i = 0; owner && i < owner->descendants.count; i++) {
        if (class_is_game_object(owner->descendants.items[i]))
            return;
    }
    VEC_EACH (i, def->decorators) {
        const Expr *decorator = def->decorators.items[i];
        const char *name = gm_decorator_name(finder->program, finder->scope, decorator);
        if (name && (!text_equal(name, "export") || finder->scope->kind != SCOPE_MODULE))
            diagnostics_report(finder->program->diagnostics, "E0317", decorator->span,
                               "`@%s` means nothing here", name)
                ->help = text_equal(name, "export")
                             ? "GML can call a module's functions and an object's methods"
                             : "it belongs on a method of a class that inherits `GameObject`";
    }
}

static void find_objects(Walker *walker, Stmt *stmt)
{
    Finder *finder = (Finder *)walker;
    const Scope *outer = finder->scope;
    if (stmt->kind == STMT_CLASS_DEF) {
        const ClassDef *def = stmt->class_def;
        Class *cls = def->scope->cls;
        if (inherits_object(finder, def) && !cls) {
            refuse_dynamic_object(finder, def);
            return;
        }
        if (class_is_game_object(cls))
            VEC_PUSH(finder->program->arena, finder->objects, cls);
        finder->scope = def->scope;
    } else if (stmt->kind == STMT_FUNCTION_DEF) {
        if (!finder->program->needs_another_round)
            refuse_stray_events(finder, stmt->function);
        finder->scope = stmt->function->scope;
    }
    if (finder->scope->has_definitions)
        walk_stmt_children(walker, stmt);
    finder->scope = outer;
}

ClassVec check_objects(Program *program)
{
    Finder finder = {.walker = {walk_ignore_expr, find_objects}, .program = program};
    rewrite_short_forms(program);
    if (program->needs_another_round)
        return finder.objects;
    VEC_EACH (i, program->user_modules) {
        finder.scope = program->user_modules.items[i]->scope;
        walk_body(&finder.walker, program->user_modules.items[i]->body);
    }
    int errors = program->diagnostics->error_count;
    VEC_EACH (i, finder.objects)
        check_object(program, finder.objects.items[i]);
    return program->diagnostics->error_count > errors ? (ClassVec){0} : finder.objects;
}
