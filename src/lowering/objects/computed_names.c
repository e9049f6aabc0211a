// `getattr` and its kin with a computed name, in a way that leaves static classes static.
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

static void add_candidate(Lowerer *lw, Map *names, const char *name, const Search *search)
{
    if (text_starts_with(name, search->prefix) &&
        (!name_is_special(name) || map_get(&lw->program->strings, name)))
        map_put(lw->arena, names, name, lw);
}

static void add_members(Lowerer *lw, Map *names, const Map *members, const Search *search)
{
    VEC_EACH (i, members->entries) {
        if (member_is_public(members->entries.items[i].value))
            add_candidate(lw, names, members->entries.items[i].key, search);
    }
}

// To set a method would make the class dynamic, which is worth it only if the program names it,
// or the start of it.
static bool is_worth_a_case(Lowerer *lw, ClassVec classes, Access access, const char *prefix)
{
    if (!access_writes(access) || *prefix || map_get(&lw->program->strings, access.name))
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
    VEC_EACH (i, base->family->fields.entries)
        add_candidate(lw, &names, base->family->fields.entries.items[i].key, search);
    VEC_EACH (i, classes) {
        VEC_EACH (j, classes.items[i]->mro)
            add_members(lw, &names, &classes.items[i]->mro.items[j]->members, search);
    }
    return names;
}

// Compares the name with each one that the class has.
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
        if (is_worth_a_case(lw, classes, access, search->prefix))
            lower_return(lw, access_value(lw, receiver, access));
        else
            call_raw(lw, "refuse_method_change", EXPRS(name.expr));
        branch_end(lw, &branch);
    }
    lower_return(lw, access_unnamed(lw, receiver, name, access));
}

// `cls` is NULL for a receiver of unknown type.
static Value call_search(Lowerer *lw, void (*build)(Lowerer *), const Class *cls, ValueVec values,
                         Search search)
{
    static const char *const verbs[] = {"get", "find", "has", "set"};
    Arena *arena = lw->program->arena;
    Buffer key = {.arena = lw->arena};
    buffer_format(&key, "search %d %d %s", search.kind, cls ? cls->id : 0, search.prefix);
    VEC_EACH (i, values)
        add_type_key(lw, &key, values.items[i].type, 2);
    bool is_new = false;
    Instance *instance = instance_find(lw->lowering, buffer_str(&key).bytes, build, &is_new);
    if (is_new) {
        search.prefix = text_format(arena, "%s", search.prefix);
        instance->subject = arena_copy(arena, &search, sizeof search);
        instance->ir.name =
            text_format(arena, "_py_%s_%sattr", cls ? cls->name : "any", verbs[search.kind]);
        instance_add_parameters(lw->lowering, instance, values.count);
        instance->result->keeps_kinds = true;
        if (search.kind == ACCESS_FIND)
            instance->result = lw->program->any_place;
    }
    return instance_call(lw, instance, values);
}

// By the runtime's own search, which does not know static classes.
static Value search_at_run_time(Lowerer *lw, ValueVec values, AccessKind kind)
{
    static const char *const helpers[] = {[ACCESS_GET] = "get_attribute",
                                          [ACCESS_FIND] = "find_attribute",
                                          [ACCESS_HAS] = "find_attribute",
                                          [ACCESS_SET] = "set_attribute",
                                          [ACCESS_DELETE] = "delete_attribute"};
    IrExpr *self = values.items[0].expr;
    IrExpr *name = values.items[1].expr;
    IrExpr *stored = kind == ACCESS_SET ? to_any(lw, values.items[2]).expr : NULL;
    IrExpr *found =
        call_raw(lw, helpers[kind], stored ? EXPRS(self, name, stored) : EXPRS(self, name));
    if (kind == ACCESS_HAS)
        return held_value(lw, ir_not(lw->arena, test_missing(lw, found)), TYPE_BOOL);
    return kind <= ACCESS_FIND ? untag(lw, found, TYPE_ANY) : none_value(lw);
}

// Each static class that is at large has a case that calls its own script.
static void build_search_of_any(Lowerer *lw)
{
    Search search = *(const Search *)lw->instance->subject;
    Value values[] = {next_parameter(lw, "receiver"), next_parameter(lw, "name"), none_value(lw)};
    ValueVec passed = {values, 2 + (search.kind == ACCESS_SET), 0};
    if (search.kind == ACCESS_SET)
        values[2] = next_parameter(lw, "value");
    if (!values[0].type.kinds || !values[2].type.kinds)
        return;
    Value receiver = values[0];
    ClassVec classes = static_classes_at_large(lw);
    IrStmt *choice = add_stmt(lw, (IrStmt){.kind = IR_SWITCH, .value = class_id_of(lw, receiver)});
    VEC_EACH (i, classes) {
        Class *cls = classes.items[i];
        begin_case(lw, choice, (ClassVec){&cls, 1, 0});
        values[0] = (Value){receiver.expr, {.kinds = KIND_OBJECT, .cls = cls}};
        lower_return(lw, call_search(lw, build_search, cls, passed, search));
    }
    begin_default_case(lw, choice);
    refuse_strangers(lw, receiver);
    values[0] = receiver;
    lower_return(lw, search_at_run_time(lw, passed, search.kind));
}

bool access_by_computed_name(Lowerer *lw, ValueVec values, const Expr *name, Access access,
                             Value *result)
{
    Search search = {access.kind, known_prefix(lw, name)};
    Type type = values.items[0].type;
    // A static class has only the special names that the program spells out, and deletes none.
    bool can_search = access.kind != ACCESS_DELETE && !text_starts_with(search.prefix, "__") &&
                      (type_is_static_instance(type) || !lw->program->spells_special_names);
    if (!can_search && !access.is_on_dynamic_self)
        return false;
    values.count = 2 + access.args.values.count;
    if (type_kinds(values.items[1].type) != KIND_STR)
        values.items[1] = call_runtime(lw, "checked_attribute_name", VALUES(values.items[1]));
    if (access.is_on_dynamic_self) {
        establish(lw, &lw->program->reflects);
        values.items[0] = checked_dynamic_self(lw, values.items[0]);
        *result = search_at_run_time(lw, values, access.kind);
    } else if (type_is_static_instance(type)) {
        *result = call_search(lw, build_search, type.cls, values, search);
    } else {
        classes_reflect_on_builtins(lw->program);
        values.items[0] = to_any(lw, values.items[0]);
        bool may_be_static =
            (type.kinds & KIND_ANY) ||
            ((type.kinds & KIND_OBJECT) &&
             (type.cls->is_primitive ? type.kinds & KIND_INEXACT : class_is_static(type.cls)));
        *result = may_be_static ? call_search(lw, build_search_of_any, NULL, values, search)
                                : search_at_run_time(lw, values, access.kind);
    }
    return true;
}
