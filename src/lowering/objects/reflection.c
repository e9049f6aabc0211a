// The built-ins that look at classes and attributes, where the types let them do without the
// run-time class objects.
#include "lowering/constructs.h"

// An access by a name that is computed, though its start may be known.
typedef struct {
    AccessKind kind;
    const char *prefix;
} Search;

static const char *known_prefix(Lowerer *lw, const Expr *name)
{
    if (name->kind == EXPR_BINARY && name->binary.op == OP_ADD)
        return known_prefix(lw, name->binary.left);
    if (name->kind == EXPR_JOINED_STR && name->items.count)
        return known_prefix(lw, name->items.items[0]);
    return name->kind == EXPR_STR ? text_copy(lw->arena, name->text.bytes, name->text.length) : "";
}

static void add_candidates(Lowerer *lw, Map *names, const Map *candidates, const Search *search)
{
    VEC_EACH (i, candidates->entries) {
        const char *name = candidates->entries.items[i].key;
        if (text_starts_with(name, search->prefix) &&
            (!name_is_special(name) || map_get(&lw->program->strings, name)))
            map_put(lw->arena, names, name, lw);
    }
}

// To set a method would make the class dynamic, which is worth it only if the program names it.
static bool is_worth_a_case(Lowerer *lw, ClassVec classes, Access access)
{
    if (!access_writes(access) || map_get(&lw->program->strings, access.name))
        return true;
    VEC_EACH (i, classes) {
        const Member *member = class_find_member(classes.items[i], access.name, NULL);
        if (member && member->kind == MEMBER_METHOD)
            return false;
    }
    return true;
}

static Map candidate_names(Lowerer *lw, Class *base, ClassVec classes, const Search *search)
{
    Map names = {0};
    watch_add(&lw->program->agenda, &base->family->fields_changed);
    watch_add(&lw->program->agenda, &base->family->members_changed);
    VEC_EACH (i, classes)
        class_declare_slots(lw->program, classes.items[i]);
    add_candidates(lw, &names, &base->family->fields, search);
    VEC_EACH (i, classes) {
        VEC_EACH (j, classes.items[i]->mro)
            add_candidates(lw, &names, &classes.items[i]->mro.items[j]->members, search);
    }
    return names;
}

// A name that the program never spells lives in the instance's dict.
static Value access_unnamed(Lowerer *lw, Value receiver, Value name, Access access)
{
    Class *cls = receiver.type.cls;
    IrExpr *self = spread(lw, receiver, REACH_COMPARED).expr;
    Fact *is_stored = named_fact(lw, "set by name", cls->family->classes.items[0]->name);
    if (access.kind == ACCESS_SET && class_allows_field(cls, "")) {
        establish(lw, is_stored);
        establish(lw, &lw->lowering->sets_by_name);
        call_raw(lw, "set_extra_attribute",
                 EXPRS(self, name.expr, to_any(lw, access.args.values.items[0]).expr));
        return none_value(lw);
    }
    call_raw(lw, "check_unnamed_attribute", EXPRS(name.expr));
    IrExpr *found = holds(lw, is_stored) && access.kind != ACCESS_SET
                        ? call_raw(lw, "stored_attribute", EXPRS(self, name.expr))
                        : lw->missing;
    if (access.kind == ACCESS_HAS)
        return (Value){ir_not(lw->arena, test_missing(lw, found)), TYPE_BOOL};
    if (access.kind == ACCESS_GET || access.kind == ACCESS_SET) {
        Branch branch = branch_begin(lw, test_missing(lw, found));
        call_raw(lw, "raise_no_attribute", EXPRS(self, name.expr));
        branch_end(lw, &branch);
    }
    return untag(lw, found, TYPE_ANY);
}

static void build_search(Lowerer *lw)
{
    const Search *search = lw->instance->subject;
    Value receiver = next_parameter(lw, "receiver");
    Value name = next_parameter(lw, "name");
    Value stored = search->kind == ACCESS_SET ? next_parameter(lw, "value") : none_value(lw);
    if (!receiver.type.kinds || !stored.type.kinds)
        return;
    Access access = {.kind = search->kind, .args.values = {&stored, search->kind == ACCESS_SET, 0}};
    ClassVec classes = possible_classes(lw, receiver.type);
    Map names = candidate_names(lw, receiver.type.cls, classes, search);
    VEC_EACH (i, names.entries) {
        access.name = names.entries.items[i].key;
        IrExpr *wanted = ir_text(lw->arena, access.name);
        Branch branch = branch_begin(lw, ir_binary(lw->arena, name.expr, "==", wanted));
        if (is_worth_a_case(lw, classes, access))
            lower_return(lw, access_value(lw, receiver, access));
        else
            call_raw(lw, "refuse_method_change", EXPRS(name.expr));
        branch_end(lw, &branch);
    }
    lower_return(lw, access_unnamed(lw, receiver, name, access));
}

// Through a script that compares the name with each one that the class has.
static Value access_by_search(Lowerer *lw, ValueVec values, Search search)
{
    static const char *const verbs[] = {"get", "find", "has", "set"};
    Arena *arena = lw->program->arena;
    const Class *cls = values.items[0].type.cls;
    Buffer key = {.arena = lw->arena};
    buffer_format(&key, "search %d %d %s", search.kind, cls->id, search.prefix);
    VEC_EACH (i, values)
        add_type_key(lw, &key, values.items[i].type, 2);
    bool is_new = false;
    Instance *instance = instance_find(lw->lowering, buffer_str(&key).bytes, build_search, &is_new);
    if (is_new) {
        Search *kept = ARENA_NEW(arena, Search);
        *kept = (Search){search.kind, text_format(arena, "%s", search.prefix)};
        instance->subject = kept;
        instance->ir.name = text_format(arena, "_py_%s_%sattr", cls->name, verbs[search.kind]);
        instance_add_parameters(lw->lowering, instance, values.count);
        instance->result->keeps_kinds = true;
        if (search.kind == ACCESS_FIND)
            instance->result = lw->program->any_place;
    }
    return instance_call(lw, instance, values);
}

static bool can_search(Value receiver, Value name, const Search *search)
{
    const Class *cls = receiver.type.cls;
    return type_kinds(receiver.type) == KIND_OBJECT && !cls->is_primitive &&
           !class_is_game_object(cls) && !class_is_exception(cls) &&
           type_kinds(name.type) == KIND_STR && search->kind != ACCESS_DELETE &&
           !text_starts_with(search->prefix, "__");
}

static Value found_or(Lowerer *lw, Value found, Value otherwise)
{
    Choice choice = {0};
    Branch branch = branch_begin(lw, test_missing(lw, found.expr));
    choice_add(lw, &choice, to_any(lw, otherwise));
    branch_else(lw, &branch);
    choice_add(lw, &choice, found);
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

// `getattr` and its kin, with the right number of arguments.
static Value lower_attribute_call(Lowerer *lw, const char *function, AccessKind kind, ExprVec args)
{
    ValueVec values = lower_all(lw, args);
    if (lw->is_dead)
        return unreachable(lw);
    Value receiver = values.items[0];
    const IrExpr *name = values.items[1].expr;
    Search search = {kind, known_prefix(lw, args.items[1])};
    ValueVec stored = {values.items + 2, kind == ACCESS_SET, 0};
    Value result;
    if (name->kind == IR_STRING)
        result =
            access_value(lw, receiver,
                         (Access){.kind = kind,
                                  .name = text_copy(lw->arena, name->text.bytes, name->text.length),
                                  .args.values = stored});
    else if (can_search(receiver, values.items[1], &search))
        result = access_by_search(lw, (ValueVec){values.items, 2 + stored.count, 0}, search);
    else
        return call_runtime(lw, text_format(lw->arena, "builtin_%s", function), values);
    if (kind == ACCESS_FIND)
        return found_or(lw, result, values.items[2]);
    return kind == ACCESS_GET || kind == ACCESS_HAS ? result : none_value(lw);
}

static Value lower_callable(Lowerer *lw, Value value)
{
    if (type_within(value.type, KIND_FUNCTION | KIND_CLASS))
        return bool_value(lw, true);
    return call_runtime(lw, "builtin_callable", VALUES(value));
}

static Value lower_issubclass(Lowerer *lw, Value cls, Value base)
{
    bool is_base_known = type_kinds(base.type) == KIND_CLASS && base.type.cls;
    if (!is_base_known || !type_within(cls.type, KIND_CLASS))
        return call_runtime(lw, "builtin_issubclass", VALUES(cls, base));
    if (cls.type.cls && !((cls.type.kinds | base.type.kinds) & KIND_INEXACT))
        return bool_value(lw, class_inherits(cls.type.cls, base.type.cls));
    describe_class_value(lw, cls.type);
    return (Value){call_raw(lw, "is_subclass_id", EXPRS(cls.expr, base.expr)), TYPE_BOOL};
}

bool lower_object_builtin(Lowerer *lw, const char *name, Expr *call, Value *result)
{
    static const struct {
        const char *name;
        int count;
        AccessKind kind;
    } accesses[] = {
        {"getattr", 2, ACCESS_GET}, {"getattr", 3, ACCESS_FIND},   {"hasattr", 2, ACCESS_HAS},
        {"setattr", 3, ACCESS_SET}, {"delattr", 2, ACCESS_DELETE},
    };
    ExprVec args = call->call.args;
    for (int i = 0; i < COUNT_OF(accesses); i++) {
        if (text_equal(name, accesses[i].name) && args.count == accesses[i].count) {
            *result = lower_attribute_call(lw, name, accesses[i].kind, args);
            return true;
        }
    }
    if (text_equal(name, "callable") && args.count == 1) {
        *result = lower_callable(lw, lower_expr(lw, args.items[0]));
    } else if (text_equal(name, "next") && args.count == 2) {
        ValueVec values = lower_all(lw, args);
        bool is_generator =
            class_is_core(type_class(lw->program, values.items[0].type), "generator");
        *result = call_runtime(lw, is_generator ? "advance_or" : "builtin_next", values);
    } else if (text_equal(name, "issubclass") && args.count == 2) {
        ValueVec values = lower_all(lw, args);
        *result = lower_issubclass(lw, values.items[0], values.items[1]);
    } else {
        return lower_scope_builtin(lw, name, call, result);
    }
    return true;
}
