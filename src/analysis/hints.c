#include "analysis/hints.h"

#include "analysis/classes.h"
#include "analysis/core.h"
#include "analysis/scopes.h"
#include "analysis/symbols.h"
#include "analysis/syntax.h"

#include <ctype.h>

static Hint *new_hint(Program *program, Hint model)
{
    Hint *hint = ARENA_NEW(program->arena, Hint);
    *hint = model;
    return hint;
}

static Hint *class_hint(Program *program, Class *cls)
{
    if (class_is_object(cls))
        return new_hint(program, (Hint){.kind = HINT_OBJECT});
    if (cls->id <= CLASS_STR) {
        unsigned kinds = type_of_instance(program, cls, NULL).kinds;
        return new_hint(program, (Hint){.kind = HINT_SCALAR, .kinds = kinds});
    }
    return new_hint(program, (Hint){.kind = HINT_CLASS, .cls = cls});
}

const Hint *hint_of_self(Program *program, Class *cls)
{
    Hint *hint = class_hint(program, cls);
    hint->is_variadic = cls->id == CLASS_TUPLE;
    for (int i = 0; hint->kind == HINT_CLASS && i < cls->parameter_count; i++) {
        Hint *variable = new_hint(program, (Hint){.kind = HINT_VARIABLE});
        variable->letter = cls->parameters[i];
        VEC_PUSH(program->arena, hint->args, variable);
    }
    return hint;
}

static bool read_typing_name(const char *name, Hint *hint)
{
    static const struct {
        const char *name;
        HintKind kind;
    } names[] = {
        {"Any", HINT_ANY},           {"object", HINT_OBJECT},       {"NoReturn", HINT_NEVER},
        {"Iterable", HINT_ITERABLE}, {"Iterator", HINT_ITERABLE},   {"Sequence", HINT_ITERABLE},
        {"Callable", HINT_CALLABLE}, {"Reversible", HINT_ITERABLE},
    };
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (text_equal(name, names[i].name)) {
            hint->kind = names[i].kind;
            return true;
        }
    }
    if (text_equal(name, "Number"))
        *hint = (Hint){.kind = HINT_SCALAR, .kinds = KINDS_NUMBER};
    else if (isupper((unsigned char)name[0]) && !name[1])
        *hint = (Hint){.kind = HINT_VARIABLE, .letter = name[0]};
    else
        return false;
    return true;
}

static Hint *parse_name(Program *program, const Scope *scope, const Expr *expr)
{
    Hint hint = {.kind = HINT_ANY};
    const char *name = expr_last_name(expr);
    if (!name || read_typing_name(name, &hint))
        return new_hint(program, hint);
    for (const Scope *at = scope; at && text_equal(name, "Self"); at = at->parent) {
        if (at->cls)
            return new_hint(program, *hint_of_self(program, at->cls));
    }
    const Symbol *symbol = symbol_of_expr(program, scope->module->scope, expr);
    if (symbol && symbol->meaning == MEANING_CLASS && symbol->cls->is_primitive)
        return class_hint(program, symbol->cls);
    // An alias, such as `Pair = tuple[int, int]`.
    const Stmt *stmt = symbol && symbol->statements.count ? symbol->statements.items[0] : NULL;
    if (stmt && stmt->kind == STMT_ASSIGN && scope->module->is_typed)
        return new_hint(program, *hint_parse(program, symbol->scope, stmt->assign.value));
    return new_hint(program, hint);
}

static void add_argument(Program *program, const Scope *scope, Hint *hint, const Expr *expr)
{
    if (expr->kind == EXPR_ELLIPSIS) {
        hint->is_variadic = true;
    } else if (expr->kind == EXPR_TUPLE || expr->kind == EXPR_LIST) {
        VEC_EACH (i, expr->items)
            add_argument(program, scope, hint, expr->items.items[i]);
    } else {
        const Hint *argument = hint_parse(program, scope, expr);
        VEC_PUSH(program->arena, hint->args, argument);
    }
}

static void add_alternative(Program *program, const Scope *scope, Hint *all, const Expr *expr)
{
    if (expr->kind == EXPR_BINARY) {
        add_alternative(program, scope, all, expr->binary.left);
        add_alternative(program, scope, all, expr->binary.right);
    } else if (expr->kind == EXPR_NONE) {
        all->is_optional = true;
    } else {
        add_argument(program, scope, all, expr);
    }
}

const Hint *hint_parse(Program *program, const Scope *scope, const Expr *annotation)
{
    if (annotation && annotation->kind == EXPR_STR) {
        const char *path = text_format(program->arena, "annotation %.*s",
                                       (int)annotation->text.length, annotation->text.bytes);
        const SyntaxTree *tree =
            scope->module->is_typed ? program_parse(program, path, annotation->text) : NULL;
        annotation = tree && tree->body.count ? tree->body.items[0]->value : NULL;
    }
    if (!annotation)
        return new_hint(program, (Hint){.kind = HINT_ANY});
    if (annotation->kind == EXPR_NONE)
        return new_hint(program, (Hint){.kind = HINT_SCALAR, .kinds = KIND_NONE});
    if (annotation->kind == EXPR_SUBSCRIPT) {
        Hint *hint = parse_name(program, scope, annotation->subscript.value);
        add_argument(program, scope, hint, annotation->subscript.index);
        return hint;
    }
    if (annotation->kind != EXPR_BINARY)
        return parse_name(program, scope, annotation);
    Hint *all = new_hint(program, (Hint){.kind = HINT_UNION});
    add_alternative(program, scope, all, annotation);
    if (all->args.count == 1) {
        *all = *all->args.items[0];
        all->is_optional = true;
    }
    return all;
}

static Place *fixed_item(Program *program, const Hint *hint)
{
    Type type = hint_type(program, hint);
    return type.kinds & KIND_ANY ? program->any_place : place_fixed(program, type);
}

Type hint_type(Program *program, const Hint *hint)
{
    unsigned none = hint->is_optional ? KIND_NONE : 0;
    if (hint->kind == HINT_SCALAR)
        return TYPE_OF(hint->kinds | none);
    if (hint->kind != HINT_CLASS)
        return hint->kind == HINT_NEVER ? TYPE_NEVER : TYPE_ANY;
    Type type = type_of_instance(program, hint->cls, NULL);
    type.kinds |= none | (hint->cls->id > CLASS_TUPLE ? KIND_INEXACT : 0);
    if (hint->cls->id == CLASS_TUPLE && hint->args.count && !hint->is_variadic) {
        type.kinds &= ~(unsigned)KIND_VARIADIC;
        type.count = hint->args.count;
        type.items = ARENA_ARRAY(program->arena, Place *, type.count);
    }
    for (int i = 0; i < type.count && i < hint->args.count; i++)
        type.items[i] = fixed_item(program, hint->args.items[i]);
    return type;
}

static const Hint *parse_result(Program *program, const Function *function)
{
    const Hint *hint = hint_parse(program, function->scope, function->def->returns);
    if (!function->is_generator)
        return hint;
    Hint *generator = class_hint(program, core_class(program, "Generator"));
    if (hint->args.count)
        VEC_PUSH(program->arena, generator->args, hint->args.items[0]);
    return generator;
}

// A method may say more about its container's items, as by `self: list[Any]`.
static bool describes_items(const Expr *annotation)
{
    return annotation && (annotation->kind == EXPR_SUBSCRIPT || annotation->kind == EXPR_STR);
}

static const Hint **hints_of(Program *program, Function *function)
{
    if (function->hints)
        return function->hints;
    const FunctionDef *def = function->def;
    const Hint **hints = ARENA_ARRAY(program->arena, const Hint *, def->params.count + 1);
    VEC_EACH (i, def->params) {
        if (i == 0 && function->owner && function->method_kind == METHOD_PLAIN &&
            !describes_items(def->params.items[0].annotation))
            hints[i] = hint_of_self(program, function->owner);
        else
            hints[i] = hint_parse(program, function->scope, def->params.items[i].annotation);
    }
    hints[def->params.count] = parse_result(program, function);
    function->hints = hints;
    return hints;
}

const Hint *hint_of_parameter(Program *program, Function *function, int index)
{
    return hints_of(program, function)[index];
}

const Hint *hint_of_result(Program *program, Function *function)
{
    return hints_of(program, function)[function->def->params.count];
}

Type hint_parameter_type(Program *program, Function *function, int index)
{
    const Hint *hint = hint_of_parameter(program, function, index);
    switch (function->def->params.items[index].kind) {
    case PARAM_VAR_POSITIONAL:
        return type_of_instance(program, core_class(program, "tuple"), fixed_item(program, hint));
    case PARAM_VAR_KEYWORD:
        return type_of_instance(program, core_class(program, "dict"), NULL);
    default:
        return hint_type(program, hint);
    }
}

static const char *string_argument(Program *program, const Expr *call, const char *keyword,
                                   bool may_be_first)
{
    const Expr *value = call_keyword(call, keyword);
    if (!value && may_be_first && call && call->kind == EXPR_CALL && call->call.args.count)
        value = call->call.args.items[0];
    if (!value || value->kind != EXPR_STR)
        return NULL;
    return text_copy(program->arena, value->text.bytes, value->text.length);
}

void hints_read_decorators(Program *program, Function *function)
{
    ExprVec decorators = function->def->decorators;
    const Expr *native = decorator_find(decorators, "native");
    const char *target = program->target == TARGET_CLASSIC ? "classic" : "modern";
    function->native = string_argument(program, native, target, true);
    function->effect = string_argument(program, native, "effect", false);
    function->public_name =
        string_argument(program, decorator_find(decorators, "builtin"), "name", true);
    function->is_opaque = decorator_find(decorators, "opaque") != NULL;
    function->only_moves = decorator_find(decorators, "only_moves") != NULL;
}
