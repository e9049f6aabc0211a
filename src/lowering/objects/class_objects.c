// The run-time objects of primitive and static classes, with the members that can be asked for.
#include "lowering/constructs.h"

static IrExpr *function_object(Lowerer *lw, Function *function)
{
    return function ? to_any(lw, create_function_value(lw, function)).expr
                    : ir_undefined(lw->arena);
}

static IrExpr *member_object(Lowerer *lw, const Member *member)
{
    if (member->kind == MEMBER_DATA)
        return to_any(lw, lower_in_scope(lw, member->value, member->owner->module->scope)).expr;
    IrExpr *function = function_object(lw, member->function);
    if (member->kind == MEMBER_PROPERTY)
        return to_any(lw, call_runtime(lw, "make_property",
                                       VALUES({function, TYPE_ANY},
                                              {function_object(lw, member->setter), TYPE_ANY})))
            .expr;
    if (member->function->method_kind == METHOD_PLAIN || text_equal(member->name, "_create"))
        return function;
    const char *maker =
        member->function->method_kind == METHOD_STATIC ? "make_staticmethod" : "make_classmethod";
    return to_any(lw, call_runtime(lw, maker, VALUES({function, TYPE_ANY}))).expr;
}

static bool is_wanted(Lowerer *lw, const Member *member)
{
    if (member->kind == MEMBER_FIELD ||
        (!member_is_public(member) && !text_equal(member->name, "_create")))
        return false;
    return holds(lw, name_is_looked_up(lw, member->name)) || holds(lw, &lw->program->reflects);
}

static IrExpr *declare(Lowerer *lw, const Class *cls)
{
    Arena *arena = lw->arena;
    IrExprVec bases = {0};
    VEC_EACH (i, cls->bases) {
        const Class *base = cls->bases.items[i];
        if (!class_is_object(base)) {
            IrExpr *object = call_raw(lw, "class_of_id", EXPRS(ir_number(arena, base->id)));
            VEC_PUSH(arena, bases, object);
        }
    }
    IrExpr *module = cls->is_primitive ? ir_text(arena, "builtins")
                                       : module_attribute(lw, cls->module, "__name__").expr;
    return call_raw(lw, "declare_class",
                    EXPRS(ir_number(arena, cls->id), ir_text(arena, cls->name), module,
                          make_raw_tuple(lw, bases), ir_bool(arena, cls->is_complete)));
}

static void build_definitions(Lowerer *lw)
{
    Program *program = lw->program;
    Value id = next_parameter(lw, "class_id");
    IrStmt *choice = add_stmt(lw, (IrStmt){.kind = IR_SWITCH, .value = id.expr});
    class_describe(program, core_class(program, "NoneType"));
    class_describe(program, core_class(program, "int"));
    class_describe(program, core_class(program, "str"));
    watch_add(&program->agenda, &program->classes_changed);
    VEC_EACH (i, program->classes) {
        Class *cls = program->classes.items[i];
        if (!cls->is_described)
            continue;
        begin_case(lw, choice, (ClassVec){&cls, 1, 0});
        IrExpr *object = declare(lw, cls);
        for (int j = 0; cls->is_complete && j < cls->members.entries.count; j++) {
            const Member *member = cls->members.entries.items[j].value;
            if (is_wanted(lw, member))
                call_raw(
                    lw, "add_member",
                    EXPRS(object, ir_text(lw->arena, member->name), member_object(lw, member)));
        }
        lower_jump(lw, JUMP_RETURN, object);
    }
    lw->block = &choice->otherwise;
    lw->is_dead = false;
    call_raw(lw, "give_up",
             EXPRS(ir_text(lw->arena, "this value is of no class that the program knows")));
}

Value define_class(Lowerer *lw, Value id)
{
    bool is_new = false;
    Instance *instance = instance_find(lw->lowering, "define class", build_definitions, &is_new);
    if (is_new) {
        instance->ir.name = "_py_define_class";
        instance->result = lw->program->any_place;
        Place *place = place_declared(lw->program, TYPE_INT);
        VEC_PUSH(lw->program->arena, instance->parameters, place);
    }
    return instance_call(lw, instance, VALUES(id));
}

Value class_name_of(Lowerer *lw, Value cls, const char *attribute)
{
    if (cls.type.cls && !(cls.type.kinds & KIND_INEXACT))
        return str_value(lw, cls.type.cls->name);
    ClassVec options =
        cls.type.cls ? class_value_options(lw->program, lw->arena, cls.type) : (ClassVec){0};
    VEC_EACH (i, options)
        class_describe(lw->program, options.items[i]);
    Value object = {call_raw(lw, "class_of_id", EXPRS(cls.expr)),
                    type_of_instance(lw->program, core_class(lw->program, "type"), NULL)};
    const char *field = text_equal(attribute, "__name__") ? "name" : "qualified_name";
    return access_value(lw, object,
                        (Access){.kind = ACCESS_GET, .name = field, .is_private = true});
}
