// `value.name` and `value.name(...)` as the program writes them: through super(), on a module, and
// in Python's order of evaluation.
#include "analysis/scopes.h"
#include "lowering/constructs.h"

Value lower_first_parameter(Lowerer *lw)
{
    const Function *function = scope_frame(lw->scope)->function;
    if (function && text_equal(function->def->name, "<genexpr>"))
        function = NULL;
    if (!function || !function->def->params.count)
        return raise_certainly(lw, "RuntimeError", "super(): no arguments");
    return lower_name(lw, function->def->params.items[0].name);
}

// The class named by `super()` or `super(Class, self)`, if it is known.
static Class *super_class(Lowerer *lw, const Expr *expr)
{
    if (expr->kind != EXPR_CALL || !expr_is_name(expr->call.callee, "super") ||
        scope_find(lw->scope, "super") || expr->call.args.count == 1)
        return NULL;
    const Symbol *symbol = expr->call.args.count
                               ? symbol_of_expr(lw->program, lw->scope, expr->call.args.items[0])
                               : scope_find(lw->scope, "__class__");
    return symbol && symbol->meaning == MEANING_CLASS && symbol->cls->is_primitive == lw->is_typed
               ? symbol->cls
               : NULL;
}

static Value checked_super_receiver(Lowerer *lw, Value self, Class *cls)
{
    bool is_class = type_kinds(self.type) == KIND_CLASS && self.type.cls;
    if (!lw->is_typed && !class_is_game_object(cls)) {
        IrExpr *fits = is_class ? ir_bool(lw->arena, class_inherits(self.type.cls, cls) ||
                                                         (self.type.kinds & KIND_INEXACT))
                                : test_instance(lw, self, cls);
        Branch branch = branch_begin(lw, ir_not(lw->arena, fits));
        const char *message = "super(type, obj): obj must be an instance or subtype of type";
        raise_builtin(lw, "TypeError", ARGUMENTS(str_value(lw, message)));
        branch_end(lw, &branch);
    }
    if (!is_class && (type_kinds(self.type) != KIND_OBJECT || !class_inherits(self.type.cls, cls)))
        self.type = (Type){.kinds = KIND_OBJECT | KIND_INEXACT, .cls = cls};
    return self;
}

static Value lower_receiver(Lowerer *lw, Expr *expr, Access *access)
{
    access->after = super_class(lw, expr);
    if (!access->after)
        return lower_expr(lw, expr);
    Value self = expr->call.args.count ? lower_expr(lw, expr->call.args.items[1])
                                       : lower_first_parameter(lw);
    return checked_super_receiver(lw, self, access->after);
}

static Module *module_named(Lowerer *lw, const Expr *expr)
{
    const Symbol *symbol = symbol_of_expr(lw->program, lw->scope, expr);
    return symbol && symbol->meaning == MEANING_MODULE ? symbol->module : NULL;
}

Value lower_attribute(Lowerer *lw, Expr *expr, Access access)
{
    Value result;
    if (access.kind != ACCESS_DELETE && engine_access(lw, expr, access.args.values.items, &result))
        return result;
    access.name = expr->attribute.name;
    if (lw->shown == expr)
        establish(lw, name_is_shown(lw, access.name));
    Module *module = module_named(lw, expr->attribute.value);
    if (module)
        return access_module(lw, module, access);
    Value receiver = lower_receiver(lw, expr->attribute.value, &access);
    return access_value(lw, receiver, access);
}

// Whether evaluating it can neither fail nor change anything.
static bool is_inert(Lowerer *lw, const Expr *expr)
{
    if (expr->kind != EXPR_NAME)
        return expr_is_literal(expr);
    Symbol *symbol = symbol_lookup(lw->program, lw->scope, expr->name);
    return symbol && !symbol_may_be_unbound(lw, symbol);
}

static bool has_inert_arguments(Lowerer *lw, const Expr *call)
{
    bool are_inert = true;
    VEC_EACH (i, call->call.args)
        are_inert &= is_inert(lw, call->call.args.items[i]);
    VEC_EACH (i, call->call.keywords) {
        const Keyword *keyword = &call->call.keywords.items[i];
        are_inert &= keyword->name && is_inert(lw, keyword->value);
    }
    return are_inert;
}

// Whether an argument could change what the name means, or run although it means nothing.
static bool is_looked_up_first(Lowerer *lw, Type type, Access access, const Expr *call)
{
    if ((type.kinds & (KIND_ANY | KIND_CLASS)) || access.after || lw->scope->module->is_typed ||
        ((type.kinds & KIND_OBJECT) && class_is_game_object(type.cls)))
        return false;
    ClassVec classes = classes_of_type(lw, type);
    VEC_EACH (i, classes) {
        const Member *member = find_member(lw, classes.items[i], access);
        if (member ? member->kind == MEMBER_METHOD || member->kind == MEMBER_DATA
                   : classes.items[i]->has_attributes)
            return false;
    }
    return classes.count && (classes.items[0]->is_primitive || !has_inert_arguments(lw, call));
}

static Value reject_none_receiver(Lowerer *lw, Value receiver, const char *name)
{
    if (!(receiver.type.kinds & KIND_NONE) || lw->is_typed || name_is_special(name))
        return receiver;
    Branch branch = branch_begin(lw, test_none(lw, receiver));
    Access access = {.kind = ACCESS_GET, .name = name};
    if (type_kinds(receiver.type) == KIND_NONE)
        access_value(lw, receiver, access);
    else
        access_absent(lw, none_value(lw), access);
    branch_end(lw, &branch);
    return without_none(lw, receiver);
}

// Whether the program could go on, and see that the arguments ran or failed before the look-up did.
static bool may_see_late_failure(Lowerer *lw, Type type, Access access, const Expr *call)
{
    bool is_handled_apart =
        (type.kinds & KIND_CLASS) || ((type.kinds & KIND_OBJECT) && class_is_game_object(type.cls));
    return ((type.kinds & KIND_ANY) || !is_handled_apart) && !access.after && !lw->is_dead &&
           lw->scope->module->kind == MODULE_USER && !has_inert_arguments(lw, call) &&
           holds(lw, class_is_caught(lw, NULL));
}

static Value call_after_look_up(Lowerer *lw, Value receiver, Access access, const Expr *call)
{
    IrExpr *found = look_up_before_call(lw, receiver, access);
    access.args = lower_arguments(lw, call->call.args, call->call.keywords);
    if (found == lw->missing)
        return access_value(lw, receiver, access);
    Choice choice = {.keeps_kinds = true};
    Branch branch = branch_begin(lw, test_missing(lw, found));
    choice_add(lw, &choice, access_value(lw, receiver, access));
    branch_else(lw, &branch);
    choice_add(lw, &choice, call_value(lw, (Value){found, TYPE_ANY}, access.args));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

static void add_to_container(Lowerer *lw, Value item, void *context)
{
    const Value *container = context;
    bool is_set = is_exact_builtin(lw, container->type, "set");
    call_method(lw, *container, is_set ? "add" : "append", ARGUMENTS(item));
}

static bool is_list_or_deque(Lowerer *lw, Type type)
{
    return is_exact_builtin(lw, type, "list") ||
           (type_kinds(type) == KIND_OBJECT && type.cls->is_primitive &&
            text_equal(type.cls->name, "deque") && !holds(lw, &lw->lowering->has_dynamic_classes));
}

// An `extend` or a set's `update` with a generator expression, `map` or `filter` is a loop,
// which can take in their code.
static bool try_filling(Lowerer *lw, Value receiver, const Expr *call)
{
    const char *name = call->call.callee->attribute.name;
    if (call_has_plain_arguments(call, 1) && text_equal(name, "extend") &&
        try_extend_by_display(lw, receiver, call->call.args.items[0]))
        return true;
    if (call_has_plain_arguments(call, 1) && text_equal(name, "update") &&
        try_update_by_display(lw, receiver, call->call.args.items[0]))
        return true;
    if (call->call.args.count != 1 || call->call.keywords.count ||
        !(is_lazy_generator_expression(call->call.args.items[0]) ||
          is_stage(lw, call->call.args.items[0])) ||
        !(text_equal(name, "extend")
              ? is_list_or_deque(lw, receiver.type)
              : text_equal(name, "update") && is_exact_builtin(lw, receiver.type, "set")))
        return false;
    iterable_each(lw, call->call.args.items[0], add_to_container, &receiver);
    return true;
}

static bool passes_dynamic_self(const Lowerer *lw, const Expr *call)
{
    const Scope *owner = lw->scope->function ? lw->scope->parent : NULL;
    if (!owner || owner->kind != SCOPE_CLASS || owner->cls || !call->call.args.count)
        return false;
    const FunctionDef *def = lw->scope->function->def;
    const char *self = def->params.count && !def->decorators.count ? def->params.items[0].name : "";
    return expr_is_name(call->call.args.items[0], self) &&
           scope_find(lw->scope, self)->binding_count == 1;
}

Value lower_call_on(Lowerer *lw, Value receiver, Access access, Expr *call)
{
    receiver = reject_none_receiver(lw, receiver, access.name);
    Value result;
    if (try_set_default(lw, receiver, call, &result) ||
        try_get_or_empty(lw, receiver, call, &result))
        return result;
    if (try_filling(lw, receiver, call))
        return none_value(lw);
    if (is_looked_up_first(lw, receiver.type, access, call)) {
        Value value = get_attribute(lw, receiver, access.name);
        return call_value(lw, value, lower_arguments(lw, call->call.args, call->call.keywords));
    }
    if (may_see_late_failure(lw, receiver.type, access, call))
        return call_after_look_up(lw, receiver, access, call);
    if (type_kinds(receiver.type) == KIND_STR && text_equal(access.name, "join") &&
        call_has_plain_arguments(call, 1) &&
        is_lazy_generator_expression(call->call.args.items[0])) {
        Value pieces = make_list(lw, NO_VALUES);
        iterable_each(lw, call->call.args.items[0], append_item, &pieces);
        return call_method(lw, receiver, "join", ARGUMENTS(pieces));
    }
    const Function *caller = lw->scope->function;
    if (text_equal(access.name, "__init__") && lw->scope->module->kind == MODULE_USER &&
        !(caller && text_equal(caller->def->name, "__init__")))
        establish(lw, &lw->lowering->initialises_again);
    bool is_initialiser = call->call.keywords.count && text_equal(access.name, "__init__");
    Function *method =
        is_initialiser ? sure_method(lw, receiver.type, access.name, access.after) : NULL;
    access.args = lower_arguments_of(lw, method, 1, call);
    if (type_kinds(receiver.type) == KIND_STR && text_equal(access.name, "format") &&
        access.args.is_packed && !call->call.args.count && !lw->is_dead) {
        IrExprVec args = EXPRS(receiver.expr, access.args.values.items[1].expr);
        return untag(lw, call_raw(lw, "text_with_keywords", args), TYPE_STR);
    }
    access.passes_dynamic_self = passes_dynamic_self(lw, call);
    result = access_value(lw, receiver, access);
    const Value *values = access.args.values.items;
    if (text_equal(access.name, "get") && arguments_are_plain(access.args, 1))
        return narrow_by_key(lw, result, receiver, values[0], KIND_NONE);
    if (text_equal(access.name, "get") && arguments_are_plain(access.args, 2))
        return narrow_by_key(lw, result, receiver, values[0], values[1].type.kinds);
    return result;
}

Value lower_method_call(Lowerer *lw, Expr *call)
{
    Expr *callee = call->call.callee;
    const Symbol *owner = symbol_of_expr(lw->program, lw->scope, callee->attribute.value);
    if (owner && (owner->meaning == MEANING_MODULE || owner->meaning == MEANING_ENGINE)) {
        Value value = lower_expr(lw, callee);
        return call_value(lw, value, lower_arguments(lw, call->call.args, call->call.keywords));
    }
    Access access = {.kind = ACCESS_CALL, .name = callee->attribute.name};
    Expr *table = callee->attribute.value;
    Value receiver = table->kind == EXPR_DICT && text_equal(access.name, "get")
                         ? lower_looked_into(lw, table)
                         : lower_receiver(lw, table, &access);
    return lower_call_on(lw, receiver, access, call);
}
