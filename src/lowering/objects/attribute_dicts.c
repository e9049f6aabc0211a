// The attributes that an instance of a static class keeps in a dict, as it has no slot for them.
//
// A name that the program never spells is one. So is, in a program with many classes, a name that
// is stored on a value of unknown type and that the class never uses. To give each class a slot for
// each of those would make the instances large, and the work grow with the square of the program.
#include "analysis/owners.h"
#include "lowering/constructs.h"

enum { MOST_CLASSES_WITH_SPARE_SLOTS = 32 };

static Fact *name_is_spilled(Lowerer *lw, const char *name)
{
    return named_fact(lw, "spilled", name);
}

static Fact *class_is_set_by_name(Lowerer *lw, const Class *cls)
{
    return named_fact(lw, "set by name", key_of(lw, cls));
}

static bool is_set_by_name(Lowerer *lw, ClassVec classes)
{
    VEC_EACH (i, classes) {
        if (holds(lw, class_is_set_by_name(lw, classes.items[i])))
            return true;
    }
    return false;
}

bool copy_needs_attribute_dict(Lowerer *lw, Type type, ClassVec classes)
{
    if (type.kinds & KIND_ANY) {
        establish(lw, &lw->lowering->reads_attribute_dicts);
        return holds(lw, &lw->lowering->spills_attributes) || is_set_by_name(lw, classes);
    }
    // Slots keep their types, where a copy of the dict would have to allow for every class.
    VEC_EACH (i, classes)
        owners_open_class(lw->program, classes.items[i]);
    return is_set_by_name(lw, classes);
}

static void build_room_test(Lowerer *lw)
{
    Program *program = lw->program;
    IrExpr *id = next_parameter(lw, "id").expr;
    ClassVec roomy = {0};
    watch_add(&program->agenda, &program->classes_changed);
    VEC_EACH (i, program->tagged_classes) {
        Class *cls = program->tagged_classes.items[i];
        if (class_is_static(cls) && class_allows_field(cls, ""))
            VEC_PUSH(lw->arena, roomy, cls);
    }
    IrStmt *choice = add_stmt(lw, (IrStmt){.kind = IR_SWITCH, .value = id});
    if (roomy.count) {
        begin_case(lw, choice, roomy);
        lower_return(lw, bool_value(lw, true));
    }
    begin_default_case(lw, choice);
    lower_return(lw, bool_value(lw, false));
}

// Whether the class is static and has no `__slots__`. One script serves all names.
static IrExpr *test_room(Lowerer *lw, IrExpr *id)
{
    Program *program = lw->program;
    bool is_new = false;
    Instance *instance = instance_find(lw->lowering, "room", build_room_test, &is_new);
    if (is_new) {
        instance->ir.name = "_py_takes_any_attribute";
        instance->result = place_declared(program, TYPE_BOOL);
        VEC_PUSH(program->arena, instance->parameters, place_declared(program, TYPE_INT));
    }
    return instance_call_raw(lw, instance, EXPRS(id));
}

// Names that are computed

static Value set_unnamed(Lowerer *lw, Value receiver, Value name, Value value)
{
    ClassVec classes = possible_classes(lw, receiver.type);
    int roomy_count = 0;
    VEC_EACH (i, classes) {
        if (!class_allows_field(classes.items[i], ""))
            continue;
        roomy_count++;
        owners_open_class(lw->program, classes.items[i]);
        establish(lw, class_is_set_by_name(lw, classes.items[i]));
    }
    IrExpr *self = spread(lw, receiver, REACH_COMPARED).expr;
    IrExpr *has_room = roomy_count && roomy_count < classes.count
                           ? test_room(lw, class_id_of(lw, receiver))
                           : ir_bool(lw->arena, roomy_count);
    Branch branch = branch_begin(lw, ir_not(lw->arena, has_room));
    call_raw(lw, "check_unnamed_attribute", EXPRS(name.expr));
    call_raw(lw, "raise_no_attribute", EXPRS(self, name.expr));
    branch_end(lw, &branch);
    call_raw(lw, "set_extra_attribute", EXPRS(self, name.expr, to_any(lw, value).expr));
    return none_value(lw);
}

Value access_unnamed(Lowerer *lw, Value receiver, Value name, Access access)
{
    if (access.kind == ACCESS_SET)
        return set_unnamed(lw, receiver, name, access.args.values.items[0]);
    IrExpr *self = spread(lw, receiver, REACH_COMPARED).expr;
    ClassVec classes = possible_classes(lw, receiver.type);
    call_raw(lw, "check_unnamed_attribute", EXPRS(name.expr));
    IrExpr *found = lw->missing;
    if (is_set_by_name(lw, classes) || holds(lw, &lw->lowering->spills_attributes)) {
        establish(lw, &lw->lowering->reads_attribute_dicts);
        found = call_raw(lw, "stored_attribute", EXPRS(self, name.expr));
    }
    if (access.kind == ACCESS_HAS)
        return (Value){ir_not(lw->arena, test_missing(lw, found)), TYPE_BOOL};
    if (access.kind == ACCESS_GET) {
        Branch branch = branch_begin(lw, test_missing(lw, found));
        call_raw(lw, "raise_no_attribute", EXPRS(self, name.expr));
        branch_end(lw, &branch);
    }
    return untag(lw, found, TYPE_ANY);
}

// Names that are stored on values of unknown type

bool spills_attribute(Lowerer *lw, Access access)
{
    const Program *program = lw->program;
    int class_count = program->tagged_classes.count - program->open_classes.count;
    return access.kind == ACCESS_SET && class_count > MOST_CLASSES_WITH_SPARE_SLOTS &&
           !class_find_member(core_class(lw->program, "object"), access.name, NULL);
}

static Value spill(Lowerer *lw, Value receiver, IrExpr *id, Access access)
{
    Branch branch = branch_begin(lw, ir_not(lw->arena, test_room(lw, id)));
    access_absent(lw, receiver, access);
    branch_end(lw, &branch);
    establish(lw, name_is_spilled(lw, access.name));
    establish(lw, &lw->lowering->spills_attributes);
    return access_extra_field(lw, receiver, access);
}

IrExpr *test_spilled(Lowerer *lw, Value receiver, const char *name)
{
    if (!(receiver.type.kinds & KIND_ANY) || !holds(lw, name_is_spilled(lw, name)))
        return ir_bool(lw->arena, false);
    IrExpr *found = call_raw(lw, "extra_attribute", EXPRS(receiver.expr, ir_text(lw->arena, name)));
    return ir_not(lw->arena, test_missing(lw, found));
}

Value access_without_slot(Lowerer *lw, Value receiver, IrExpr *id, Access access)
{
    if (access.spills)
        return spill(lw, receiver, id, access);
    if (!(receiver.type.kinds & KIND_ANY) || access.kind == ACCESS_SET ||
        access.kind >= ACCESS_CONSTRUCT || !holds(lw, name_is_spilled(lw, access.name)))
        return access_absent(lw, receiver, access);
    return access_extra_field(lw, receiver, access);
}
