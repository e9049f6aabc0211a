#include "analysis/dynamic_classes.h"

#include "analysis/classes.h"
#include "analysis/game_objects.h"
#include "analysis/scopes.h"
#include "frontend/walk.h"

typedef struct {
    Walker walker;
    Program *program;
    BundleDynamicClassVec found;
} Finder;

static BundleDynamicClass explain(Program *program, const ClassDef *def)
{
    Span name = def->name_span;
    const Span *use = program_revision_cause(program, class_revision_place(def));
    const Span *obstacle = def->scope->obstacle;
    if (scope_frame(def->scope)->kind != SCOPE_MODULE)
        return (BundleDynamicClass){name, .reason = "it is defined in a function"};
    if (use && use->source)
        return (BundleDynamicClass){name, "it or a relative is needed at run time by", *use};
    if (use)
        return (BundleDynamicClass){
            name,
            .reason = "`vars`, `dir` or their kin may be given it, a relative or an instance"};
    if (decorators_without_gm(program, def->scope, def->decorators).count || def->keywords.count)
        return (BundleDynamicClass){name,
                                    .reason = "it has a decorator, or a keyword among its bases"};
    if (!obstacle)
        return (BundleDynamicClass){
            name, .reason = "it is not defined just once, at the top of a module"};
    if (span_line(*obstacle) == span_line(name))
        return (BundleDynamicClass){
            name, .reason = "a base is built in or dynamic, or it is left to the library"};
    return (BundleDynamicClass){name, "a static class cannot have", *obstacle};
}

static void find_in_stmt(Walker *walker, Stmt *stmt)
{
    Finder *finder = (Finder *)walker;
    Program *program = finder->program;
    const ClassDef *def = stmt->kind == STMT_CLASS_DEF ? stmt->class_def : NULL;
    if (def && def->scope && !def->scope->cls)
        VEC_PUSH(program->memory->arena, finder->found, explain(program, def));
    walk_stmt_children(walker, stmt);
}

BundleDynamicClassVec dynamic_classes_find(Program *program)
{
    Finder finder = {{walk_ignore_expr, find_in_stmt}, .program = program};
    VEC_EACH (i, program->user_modules)
        walk_body(&finder.walker, program->user_modules.items[i]->body);
    return finder.found;
}
