// Removes what is there only for type checkers.
#include "expansion/model.h"

#define TYPE_MAKERS "typing.TypeVar typing.ParamSpec typing.TypeVarTuple typing.NewType"
#define BUILTIN_GENERICS \
    "builtins.list builtins.tuple builtins.dict builtins.set builtins.frozenset builtins.type"
#define BUILTIN_SCALARS \
    "builtins.int builtins.float builtins.str builtins.bool builtins.bytes builtins.object"

// The names in `typing` that stand for classes.
#define TYPING_CLASSES                                                                           \
    "AbstractSet ByteString Callable ChainMap Collection Container Counter DefaultDict Deque "   \
    "Dict FrozenSet Generator ItemsView Iterable Iterator KeysView List Mapping MutableMapping " \
    "MutableSequence MutableSet OrderedDict Reversible Sequence Set Tuple ValuesView"

static bool is_generic_class(Expansion *expansion, Referent referent)
{
    if (referent.kind != REFERENT_CLASS)
        return false;
    outline_study(expansion, referent.outline);
    return (referent.outline->traits & TRAIT_GENERIC) &&
           !outline_find_definer(referent.outline, "__class_getitem__");
}

static bool is_library_container(Referent referent)
{
    if (referent.kind != REFERENT_LIBRARY)
        return false;
    return text_starts_with(referent.name, "collections.") ||
           (text_starts_with(referent.name, "typing.") &&
            word_is_among(referent.name + sizeof "typing", TYPING_CLASSES));
}

static bool is_union_operand(Expansion *expansion, Namespace *names, const Expr *expr)
{
    Referent referent = referent_of(expansion, names, expr);
    return expr->kind == EXPR_NONE || referent.kind == REFERENT_CLASS ||
           (referent.kind == REFERENT_LIBRARY &&
            word_is_among(referent.name, BUILTIN_SCALARS " " BUILTIN_GENERICS)) ||
           erasure_is_type(expansion, names, expr);
}

bool erasure_is_type(Expansion *expansion, Namespace *names, const Expr *expr)
{
    if (expr->kind == EXPR_CALL)
        return word_is_among(library_name(expansion, names, expr->call.callee), TYPE_MAKERS);
    if (expr->kind == EXPR_BINARY)
        return expr->binary.op == OP_BIT_OR &&
               is_union_operand(expansion, names, expr->binary.right) &&
               is_union_operand(expansion, names, expr->binary.left);
    bool has_arguments = expr->kind == EXPR_SUBSCRIPT;
    Referent referent = referent_of(expansion, names, has_arguments ? expr->subscript.value : expr);
    if (referent.kind == REFERENT_CLASS)
        return has_arguments && is_generic_class(expansion, referent);
    if (referent.kind != REFERENT_LIBRARY)
        return referent.kind == REFERENT_TYPE_ALIAS;
    return text_starts_with(referent.name, "typing.") ||
           text_starts_with(referent.name, "collections.abc.") ||
           (has_arguments &&
            (is_library_container(referent) || word_is_among(referent.name, BUILTIN_GENERICS)));
}

static void drop_checking_block(Walker *walker, Stmt *stmt)
{
    Expr *test = stmt->kind == STMT_IF ? stmt->branch.test : NULL;
    if (test && test->kind != EXPR_CALL && text_equal(expr_last_name(test), "TYPE_CHECKING")) {
        *test = (Expr){.kind = EXPR_BOOL, .span = test->span, .boolean = true};
        stmt->branch.body = stmt->branch.orelse;
        stmt->branch.orelse = (StmtVec){0};
        stmt->kind = stmt->branch.body.count ? STMT_IF : STMT_PASS;
    }
    walk_stmt_children(walker, stmt);
}

// This comes before names are declared, so it goes by the name alone.
void erasure_drop_checking_blocks(StmtVec body)
{
    walk_body(&(Walker){walk_ignore_expr, drop_checking_block}, body);
}

static bool is_new_type(Expansion *expansion, Referent referent)
{
    if (referent.kind != REFERENT_TYPE_ALIAS)
        return false;
    const Expr *value = stmt_assigned_value(referent.binding->origins.items[0].stmt);
    return value->kind == EXPR_CALL &&
           text_equal(library_name(expansion, referent.binding->names, value->call.callee),
                      "typing.NewType");
}

// The operand that the expression hands on unchanged, or NULL.
static const Expr *plain_operand(Expansion *expansion, Namespace *names, const Expr *expr,
                                 bool is_called)
{
    if (expr->kind == EXPR_SUBSCRIPT) {
        Referent referent = referent_of(expansion, names, expr->subscript.value);
        bool is_erased = is_generic_class(expansion, referent) || is_library_container(referent) ||
                         (is_called && referent.kind == REFERENT_LIBRARY &&
                          word_is_among(referent.name, BUILTIN_GENERICS));
        return is_erased ? expr->subscript.value : NULL;
    }
    if (expr->kind != EXPR_CALL || expr->call.keywords.count || exprs_have_star(expr->call.args))
        return NULL;
    Referent callee = referent_of(expansion, names, expr->call.callee);
    ExprVec args = expr->call.args;
    if (args.count == 2 && text_equal(callee.name, "typing.cast"))
        return args.items[1];
    if (args.count == 2 && text_equal(callee.name, "typing.assert_type"))
        return args.items[0];
    return args.count == 1 && is_new_type(expansion, callee) ? args.items[0] : NULL;
}

void erasure_apply(Expansion *expansion, Namespace *names, Expr *expr, bool is_called)
{
    for (const Expr *operand; (operand = plain_operand(expansion, names, expr, is_called));)
        *expr = *operand;
}

void erasure_of_decorators(Expansion *expansion, Namespace *names, ExprVec *decorators)
{
    for (int i = decorators->count; i-- > 0;) {
        if (word_is_among(library_name(expansion, names, decorators->items[i]),
                          "typing.final typing.no_type_check"))
            exprs_remove(decorators, i);
    }
}

// The name stays, as a constant, for the modules that import it.
void erasure_drop_unused_aliases(Expansion *expansion)
{
    VEC_EACH (i, expansion->type_aliases) {
        const Binding *binding = expansion->type_aliases.items[i];
        if (binding->alias_state == ALIAS_UNUSED)
            stmt_assigned_value(binding->origins.items[0].stmt)->kind = EXPR_NONE;
    }
}

void erasure_of_class(Expansion *expansion, Outline *outline)
{
    Snippet snippet = snippet_for_class(expansion, outline);
    if (outline->traits & TRAIT_TYPED_DICT) {
        StmtVec replacement = {0};
        snippet_line(&snippet, "%s = %s", outline->def->name,
                     outline->uses.count ? "$dict" : "None");
        snippet_flush(&snippet, &replacement);
        replacement.items[0]->assign.targets.items[0]->span = outline->def->name_span;
        *outline->stmt = *replacement.items[0];
    } else if ((outline->traits & TRAIT_GENERIC) && !outline_is_settled(outline) &&
               !outline_find_definer(outline, "__class_getitem__")) {
        // Some subscripts of it may have been missed.
        snippet_method(&snippet, "__class_getitem__", "cls, arguments");
        snippet_line(&snippet, "    return cls");
        snippet_flush(&snippet, &outline->def->body);
    }
}

static bool is_registration(Expansion *expansion, Namespace *names, const Expr *decorator)
{
    if (decorator->kind != EXPR_ATTRIBUTE || !text_equal(decorator->attribute.name, "register"))
        return false;
    const Expr *owner = decorator->attribute.value;
    const Binding *binding =
        owner->kind == EXPR_NAME ? map_get(&names->bindings, owner->name) : NULL;
    binding = binding ? binding : referent_of(expansion, names, owner).binding;
    const Stmt *stmt = binding && binding->origins.count ? binding->origins.items[0].stmt : NULL;
    return stmt && stmt->kind == STMT_FUNCTION_DEF &&
           (decorator_find(stmt->function->decorators, "singledispatch") ||
            decorator_find(stmt->function->decorators, "singledispatchmethod"));
}

static void register_for(Expansion *expansion, Expr *decorator, Expr *annotation, ExprVec *into)
{
    if (annotation->kind == EXPR_BINARY) {
        register_for(expansion, decorator, annotation->binary.left, into);
        register_for(expansion, decorator, annotation->binary.right, into);
    } else {
        VEC_PUSH(expansion->arena, *into, node_call(expansion, decorator, annotation));
    }
}

void erasure_keep_dispatch_types(Expansion *expansion, Namespace *names, FunctionDef *def)
{
    int first = 0;
    while (first < def->params.count && !def->params.items[first].annotation)
        first++;
    ExprVec decorators = {0};
    VEC_EACH (i, def->decorators) {
        Expr *decorator = def->decorators.items[i];
        if (first < def->params.count && is_registration(expansion, names, decorator))
            register_for(expansion, decorator, def->params.items[first].annotation, &decorators);
        else
            VEC_PUSH(expansion->arena, decorators, decorator);
    }
    def->decorators = decorators;
}
