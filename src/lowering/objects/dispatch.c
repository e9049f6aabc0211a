// An access whose receiver may have several classes goes through a script that switches on its
// class id. Dynamic classes are left to the runtime.
#include "analysis/owners.h"
#include "lowering/constructs.h"

enum { FIRST_DYNAMIC_ID = 10000, MOST_TESTS_IN_PLACE = 3 };

IrExpr *test_dynamic_id(Lowerer *lw, IrExpr *id)
{
    return ir_binary(lw->arena, id, ">=", ir_number(lw->arena, FIRST_DYNAMIC_ID));
}

Fact *name_is_looked_up(Lowerer *lw, const char *name)
{
    return named_fact(lw, "looked up", name);
}

Fact *name_is_special_method(Lowerer *lw, const char *name)
{
    return named_fact(lw, "special", name);
}

bool calls_even_none(Access access)
{
    return access.kind == ACCESS_SPECIAL && !text_equal(access.name, "__hash__");
}

static Value call_if_found(Lowerer *lw, IrExpr *found, Arguments args)
{
    Choice choice = {0};
    Branch branch = branch_begin(lw, test_missing(lw, found));
    choice_add(lw, &choice, missing_value(lw));
    branch_else(lw, &branch);
    choice_add(lw, &choice, call_dynamically(lw, (Value){found, TYPE_ANY}, args));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

Value access_dynamically(Lowerer *lw, Value receiver, Access access)
{
    if (lw->is_dead)
        return unreachable(lw);
    establish(lw, access.kind >= ACCESS_SPECIAL ? name_is_special_method(lw, access.name)
                                                : name_is_looked_up(lw, access.name));
    IrExpr *self = receiver.expr;
    IrExpr *name = ir_text(lw->arena, access.name);
    const char *finder = access.kind >= ACCESS_SPECIAL ? "find_special" : "find_attribute";
    switch (access.kind) {
    case ACCESS_GET:
        return untag(lw, call_raw(lw, "get_attribute", EXPRS(self, name)), TYPE_ANY);
    case ACCESS_SET:
        call_raw(lw, "set_attribute",
                 EXPRS(self, name, to_any(lw, access.args.values.items[0]).expr));
        return none_value(lw);
    case ACCESS_DELETE:
        call_raw(lw, "delete_attribute", EXPRS(self, name));
        return none_value(lw);
    case ACCESS_CALL: {
        const Value *packed = arguments_pack(lw, access.args).values.items;
        return untag(lw,
                     call_raw(lw, "call_method", EXPRS(self, name, packed[0].expr, packed[1].expr)),
                     TYPE_ANY);
    }
    case ACCESS_HAS:
    case ACCESS_HAS_SPECIAL:
        return held_value(
            lw, ir_not(lw->arena, test_missing(lw, call_raw(lw, finder, EXPRS(self, name)))),
            TYPE_BOOL);
    case ACCESS_SPECIAL:
        finder = calls_even_none(access) ? "bind_special" : finder;
        return call_if_found(lw, call_raw(lw, finder, EXPRS(self, name)), access.args);
    default:
        return untag(lw, call_raw(lw, finder, EXPRS(self, name)), TYPE_ANY);
    }
}

void begin_case(Lowerer *lw, IrStmt *choice, ClassVec classes)
{
    IrCase arm = {0};
    VEC_EACH (i, classes)
        VEC_PUSH(lw->arena, arm.values, classes.items[i]->id);
    VEC_PUSH(lw->arena, choice->cases, arm);
    lw->block = &VEC_LAST(choice->cases).body;
    lw->is_dead = false;
}

void begin_default_case(Lowerer *lw, IrStmt *choice)
{
    lw->block = &choice->otherwise;
    lw->is_dead = false;
}

static Value narrow_receiver(Lowerer *lw, Value receiver, const ClassGroup *group)
{
    Class *cls = group->classes.items[0];
    const Member *member = group->member;
    bool is_one = group->classes.count == 1;
    if (group->is_dynamic || (cls->is_primitive && !member) ||
        (member && class_is_object(member->owner) && !is_one))
        return receiver;
    if (cls->id <= CLASS_STR)
        return convert(lw, receiver, type_of_instance(lw->program, cls, NULL));
    for (int i = 1; i < group->classes.count; i++) {
        Class *base = class_common_base(cls, group->classes.items[i]);
        cls = base ? base : member ? member->owner : cls;
    }
    Type type = receiver.type.kinds & KIND_OBJECT ? type_as_class(lw->program, receiver.type, cls)
                                                  : type_of_instance(lw->program, cls, NULL);
    type.kinds = is_one ? type.kinds & ~(unsigned)KIND_INEXACT : type.kinds | KIND_INEXACT;
    return (Value){receiver.expr, type};
}

bool is_worth_choosing_in_place(const Lowerer *lw, ClassGroupVec groups, Access access)
{
    if (!is_in_loop(lw) || access.kind != ACCESS_CALL || groups.count < 2)
        return false;
    int tests = 0;
    VEC_EACH (i, groups) {
        const Member *member = groups.items[i].member;
        if (!member || member->kind != MEMBER_METHOD || member->owner->is_primitive ||
            class_is_game_object(member->owner))
            return false;
        tests += i < groups.count - 1 ? groups.items[i].classes.count : 0;
    }
    return tests <= MOST_TESTS_IN_PLACE;
}

static void add_arms(Lowerer *lw, Choice *choice, Value receiver, IrExpr *id, ClassGroupVec groups,
                     Access access)
{
    ClassGroup *group = groups.items;
    Branch branch = branch_begin(lw, groups.count > 1 ? test_class_ids(lw, id, group->classes)
                                                      : ir_bool(lw->arena, true));
    choice_add(lw, choice, access_group(lw, narrow_receiver(lw, receiver, group), group, access));
    branch_else(lw, &branch);
    if (groups.count > 1)
        add_arms(lw, choice, receiver, id, (ClassGroupVec){group + 1, groups.count - 1, 0}, access);
    branch_end(lw, &branch);
}

Value choose_in_place(Lowerer *lw, Value receiver, ClassGroupVec groups, Access access)
{
    Choice choice = {.keeps_kinds = true};
    add_arms(lw, &choice, receiver, class_id_of(lw, receiver), groups, access);
    return choice_end(lw, &choice);
}

// A value of unknown type may have other classes too, which certainly lack the name.
static ClassVec tagged_classes_for(Lowerer *lw, Access access)
{
    Program *program = lw->program;
    bool is_universal = class_find_member(core_class(program, "object"), access.name, NULL);
    if (access.kind == ACCESS_SET ? access.spills : !is_universal)
        return owners_find(program, lw->arena, access.name);
    watch_add(&program->agenda, &program->classes_changed);
    return program->tagged_classes;
}

static ClassVec receiver_classes(Lowerer *lw, Type type, Access access)
{
    Program *program = lw->program;
    if (!(type.kinds & KIND_ANY))
        return classes_of_type(lw, type);
    tag_common_scalars(lw, core_class(program, "NoneType"));
    tag_common_scalars(lw, core_class(program, "int"));
    tag_common_scalars(lw, core_class(program, "str"));
    ClassVec tagged = tagged_classes_for(lw, access);
    if (access.kind >= ACCESS_SPECIAL || holds(lw, &core_class(program, "object")->has_escaped) ||
        holds(lw, &lw->lowering->has_dynamic_classes))
        return tagged;

    // Until a class escapes, only the runtime meets class objects among unknown values.
    ClassVec classes = {0};
    VEC_EACH (i, tagged) {
        if (!class_is_core(tagged.items[i], "type"))
            VEC_PUSH(lw->arena, classes, tagged.items[i]);
    }
    return classes;
}

static bool lacks_name(Lowerer *lw, const ClassGroup *group, Access access)
{
    Class *cls = group->classes.items[0];
    if (group->member || group->is_dynamic)
        return false;
    if (class_is_game_object(cls))
        return !object_may_have(lw, cls, access);
    if (has_extra_fields(cls) && access.kind < ACCESS_CONSTRUCT)
        return access.kind != ACCESS_SET &&
               !holds(lw, &class_extra_field(lw->program, access.name)->is_stored);
    if (cls->is_primitive || access.kind >= ACCESS_SPECIAL || access.after)
        return true;
    if (access.kind == ACCESS_SET)
        return false;
    // Every class is asked for every name, so it gets a field only if it may need one.
    VEC_EACH (i, group->classes) {
        if (holds(lw, &group->classes.items[i]->takes_any_name))
            class_field(lw->program, cls, access.name);
    }
    Field *field = map_get(&cls->family->fields, access.name);
    if (!field)
        watch_add(&lw->program->agenda, &cls->family->fields_changed);
    return !field || !holds(lw, &field->is_stored);
}

static IrExpr *look_up(Lowerer *lw, Value receiver, Access access)
{
    receiver = adopt_instance_id(lw, receiver, access);
    ClassVec classes = receiver_classes(lw, receiver.type, access);
    ClassGroupVec groups = group_classes(lw, classes, access);
    ClassVec owners = {0};
    VEC_EACH (i, groups) {
        if (lacks_name(lw, &groups.items[i], access))
            continue;
        VEC_EACH (j, groups.items[i].classes)
            VEC_PUSH(lw->arena, owners, groups.items[i].classes.items[j]);
    }
    // Where all classes agree, the call itself does the right thing.
    bool is_any = receiver.type.kinds & KIND_ANY;
    if (!is_any && (!owners.count || owners.count == classes.count))
        return lw->missing;
    IrExpr *id = class_id_of(lw, receiver);
    IrExpr *found = lw->missing;
    IrExpr *is_dynamic = ir_bool(lw->arena, false);
    if (is_any && holds(lw, &lw->lowering->has_dynamic_classes)) {
        is_dynamic = test_dynamic_id(lw, id);
        found = new_temporary(lw);
        add_assign(lw, found, lw->missing);
    }
    Branch dynamic = branch_begin(lw, is_dynamic);
    Access reading = {.kind = ACCESS_GET, .name = access.name};
    add_assign(lw, found, access_dynamically(lw, receiver, reading).expr);
    branch_else(lw, &dynamic);
    Branch unowned = branch_begin(lw, ir_not(lw->arena, test_class_ids(lw, id, owners)));
    Branch absent = branch_begin(lw, ir_not(lw->arena, test_spilled(lw, receiver, access.name)));
    access_absent(lw, receiver, access);
    branch_end(lw, &absent);
    branch_end(lw, &unowned);
    branch_end(lw, &dynamic);
    return found;
}

// On modern, where only records have the name, the class of any other value does not matter.
static IrExpr *id_for_switch(Lowerer *lw, Value receiver, ClassGroupVec groups, Access access)
{
    bool is_for_records =
        !lw->is_classic && (receiver.type.kinds & KIND_ANY) && access.kind < ACCESS_CONSTRUCT;
    for (int i = 0; is_for_records && i < groups.count; i++)
        is_for_records = !groups.items[i].classes.items[0]->is_primitive ||
                         lacks_name(lw, &groups.items[i], access);
    return is_for_records ? call_raw(lw, "record_id_or_zero", EXPRS(receiver.expr))
                          : class_id_of(lw, receiver);
}

static void dispatch_instance(Lowerer *lw, Value receiver, Access access)
{
    receiver = adopt_instance_id(lw, receiver, access);
    bool is_any = receiver.type.kinds & KIND_ANY;
    access.spills = is_any && spills_attribute(lw, access);
    ClassGroupVec groups = group_classes(lw, receiver_classes(lw, receiver.type, access), access);
    IrExpr *id = id_for_switch(lw, receiver, groups, access);
    // To the runtime, an instance of a dynamic class is one of its primitive base.
    if ((receiver.type.kinds & KIND_OBJECT) && receiver.type.cls->is_primitive &&
        holds(lw, &lw->lowering->has_dynamic_classes))
        id = call_raw(lw, "layout_id", EXPRS(id));
    IrStmt *choice = add_stmt(lw, (IrStmt){.kind = IR_SWITCH, .value = id});
    const ClassGroup *fallback = NULL;
    // If every class has a case, the last one needs no test.
    bool is_complete = !is_any && !(receiver.type.cls && receiver.type.cls->is_primitive);
    VEC_EACH (i, groups)
        is_complete = is_complete && !lacks_name(lw, &groups.items[i], access) &&
                      !class_is_game_object(groups.items[i].classes.items[0]);
    ClassVec strangers = {0};
    VEC_EACH (i, groups) {
        ClassGroup *group = &groups.items[i];
        if (access.is_at_large && !lacks_name(lw, group, access))
            group->classes = classes_at_large(lw, group->classes, &strangers);
        if (!group->classes.count)
            continue;
        bool has_base = !is_any && (receiver.type.kinds & KIND_OBJECT) && group->member &&
                        group->member == find_member(lw, receiver.type.cls, access);
        if (has_base && receiver.type.cls->is_primitive) {
            fallback = group;
        } else if (!lacks_name(lw, group, access)) {
            if (is_complete && i == groups.count - 1)
                begin_default_case(lw, choice);
            else
                begin_case(lw, choice, group->classes);
            lower_return(lw, access_group(lw, narrow_receiver(lw, receiver, group), group, access));
        }
    }
    if (is_complete && groups.count)
        return;
    if (strangers.count) {
        begin_case(lw, choice, strangers);
        ruled_out(lw);
    }
    begin_default_case(lw, choice);
    if (is_any && holds(lw, &lw->lowering->has_dynamic_classes)) {
        Branch branch = branch_begin(lw, test_dynamic_id(lw, id));
        lower_return(lw, access_dynamically(lw, receiver, access));
        branch_end(lw, &branch);
    }
    lower_return(lw, fallback ? access_group(lw, receiver, fallback, access)
                              : access_without_slot(lw, receiver, id, access));
}

static void dispatch_class(Lowerer *lw, Value receiver, Access access)
{
    ClassVec options = class_value_options(lw->program, lw->arena, receiver.type);
    if (!options.count)
        return;
    IrStmt *choice = add_stmt(lw, (IrStmt){.kind = IR_SWITCH, .value = receiver.expr});
    for (int i = 1; i < options.count; i++) {
        begin_case(lw, choice, (ClassVec){&options.items[i], 1, 0});
        lower_return(lw, access_class(lw, options.items[i], access));
    }
    begin_default_case(lw, choice);
    lower_return(lw, access_class(lw, options.items[0], access));
}

static void build_dispatch(Lowerer *lw)
{
    Access access = *(Access *)lw->instance->subject;
    Arguments shape = access.args;
    Value receiver = next_parameter(lw, "receiver");
    access.args = (Arguments){.is_packed = shape.is_packed};
    for (int i = 0; i < shape.values.count + shape.keywords.count; i++) {
        NamedValue keyword = {.name = i < shape.values.count
                                          ? NULL
                                          : shape.keywords.items[i - shape.values.count].name};
        keyword.value = next_parameter(lw, keyword.name ? keyword.name : "value");
        lw->is_dead |= !keyword.value.type.kinds;
        if (keyword.name)
            VEC_PUSH(lw->arena, access.args.keywords, keyword);
        else
            VEC_PUSH(lw->arena, access.args.values, keyword.value);
    }
    if (lw->is_dead || !receiver.type.kinds)
        return;
    if (type_kinds(receiver.type) == KIND_CLASS)
        dispatch_class(lw, receiver, access);
    else
        dispatch_instance(lw, receiver, access);
}

// What the script needs to know of the access, without the values.
static Access *remember_shape(Arena *arena, Access access)
{
    Access *shape = ARENA_NEW(arena, Access);
    *shape = access;
    shape->name = text_format(arena, "%s", access.name);
    shape->args =
        (Arguments){.values.count = access.args.values.count, .is_packed = access.args.is_packed};
    VEC_EACH (i, access.args.keywords)
        VEC_PUSH(arena, shape->args.keywords,
                 ((NamedValue){.name = access.args.keywords.items[i].name}));
    return shape;
}

static void build_look_up(Lowerer *lw)
{
    IrExpr *found = look_up(lw, next_parameter(lw, "receiver"), *(Access *)lw->instance->subject);
    lower_jump(lw, JUMP_RETURN, found);
}

// For an unknown receiver the test names every class that has the method, so it gets a script.
IrExpr *look_up_before_call(Lowerer *lw, Value receiver, Access access)
{
    if (!(receiver.type.kinds & KIND_ANY))
        return look_up(lw, receiver, access);
    if (access.is_on_dynamic_self)
        return access_dynamic_self(lw, receiver, (Access){.kind = ACCESS_GET, .name = access.name})
            .expr;
    Program *program = lw->program;
    const char *key = text_format(lw->arena, "look up %s %d %d", access.name, access.is_private,
                                  access.after ? access.after->id : 0);
    bool is_new = false;
    Instance *instance = instance_find(lw->lowering, key, build_look_up, &is_new);
    if (is_new) {
        instance->subject = remember_shape(program->arena, access);
        instance->ir.name = text_format(program->arena, "_py_look_up_%s", access.name);
        instance->result = program->any_place;
        VEC_PUSH(program->arena, instance->parameters, program->any_place);
    }
    IrExpr *found = instance_call_raw(lw, instance, EXPRS(receiver.expr));
    return holds(lw, &lw->lowering->has_dynamic_classes) ? found : lw->missing;
}

Value access_by_dispatch(Lowerer *lw, Value receiver, Access access)
{
    static const char *const verbs[] = {"get",  "find", "has", "set", "delete",
                                        "call", "make", "try", "has", "bind"};
    Program *program = lw->program;
    if (lw->is_dead)
        return unreachable(lw);
    ValueVec values =
        arguments_with_self(lw, receiver, (Arguments){.values = access.args.values}).values;
    access.is_at_large = (receiver.type.kinds & KIND_ANY) && access.kind < ACCESS_CONSTRUCT &&
                         meets_only_classes_at_large(lw, access.name);
    Buffer key = {.arena = lw->arena};
    buffer_format(&key, "dispatch %d %s %d %d %d %d %d", access.kind, access.name,
                  access.after ? access.after->id : 0, access.is_private, access.is_at_large,
                  access.args.is_packed, receiver.type.cls ? receiver.type.cls->id : 0);
    VEC_EACH (i, access.args.keywords) {
        buffer_format(&key, " %s", access.args.keywords.items[i].name);
        VEC_PUSH(lw->arena, values, access.args.keywords.items[i].value);
    }
    buffer_format(&key, " %d", values.count);
    add_type_key(lw, &key, receiver.type, 2);
    Map *instances = map_get(&lw->lowering->dispatches, key.bytes);
    if (!instances) {
        instances = ARENA_NEW(program->inference, Map);
        map_put(program->inference, &lw->lowering->dispatches,
                text_copy(program->inference, key.bytes, key.length), instances);
    }
    bool is_new = false;
    Instance *instance = instance_for_types(lw, instances, values, build_dispatch, &is_new);
    if (is_new) {
        instance->subject = remember_shape(program->arena, access);
        instance->ir.name =
            text_format(program->arena, "_py_%s_%s", verbs[access.kind], access.name);
        instance_add_parameters(lw->lowering, instance, values.count);
        instance->result->keeps_kinds = true;
        if (access.kind == ACCESS_HAS || access.kind == ACCESS_HAS_SPECIAL)
            instance->result = place_declared(program, TYPE_BOOL);
        else if (access.kind == ACCESS_FIND || access.kind >= ACCESS_SPECIAL ||
                 (receiver.type.kinds & KIND_ANY && lw->is_typed))
            instance->result = program->any_place;
    }
    return instance_call(lw, instance, values);
}
