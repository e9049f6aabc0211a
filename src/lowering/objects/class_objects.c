// The run-time objects of primitive and static classes, with the members that can be asked for.
#include "lowering/constructs.h"

#include <string.h>

static const char *qualified_name(const Class *cls)
{
    return cls->is_primitive ? cls->name : cls->def->scope->qualified_name;
}

static IrExpr *function_object(Lowerer *lw, Function *function)
{
    return function ? to_any(lw, create_function_value(lw, function)).expr
                    : ir_undefined(lw->arena);
}

static IrExpr *setter_object(Lowerer *lw, const Member *member)
{
    if (!member->is_exception_field)
        return function_object(lw, member->setter);
    Function *setter = core_function(lw->program, "set_exception_field");
    return bind_method(lw, setter, str_value(lw, member->name)).expr;
}

static IrExpr *member_object(Lowerer *lw, const Member *member)
{
    if (member->kind == MEMBER_DATA)
        return to_any(lw, lower_in_scope(lw, member->value, member->owner->module->scope)).expr;
    IrExpr *function = function_object(lw, member->function);
    if (member->kind == MEMBER_PROPERTY)
        return to_any(lw, call_runtime(
                              lw, "make_property",
                              VALUES({function, TYPE_ANY}, {setter_object(lw, member), TYPE_ANY})))
            .expr;
    if (member->function->method_kind == METHOD_PLAIN || text_equal(member->name, "_create"))
        return function;
    const char *maker =
        member->function->method_kind == METHOD_STATIC ? "make_staticmethod" : "make_classmethod";
    return to_any(lw, call_runtime(lw, maker, VALUES({function, TYPE_ANY}))).expr;
}

static bool is_wanted(Lowerer *lw, const Member *member, const Map *words)
{
    bool is_maker = text_equal(member->name, "_create") || text_equal(member->name, "__new__") ||
                    text_equal(member->name, "__init__");
    bool may_be_inherited = holds(lw, &member->owner->has_escaped) ||
                            (class_is_object(member->owner) && member_is_public(member));
    if (is_maker ? !may_be_inherited && !class_is_exception(member->owner)
                 : !member_is_public(member))
        return false;
    if (may_be_inherited && holds(lw, name_is_special_method(lw, member->name)))
        return true;
    // `object.__getattribute__(self, "args")`
    if (map_get(&lw->program->strings, member->name) &&
        holds(lw, feature_is_needed(lw, "attribute dicts")))
        return true;
    return holds(lw, name_is_looked_up(lw, member->name)) ||
           is_among_words(lw, words, member->name);
}

// A computed name that turns out to be one of those left out is an error, not an absence. The
// runtime itself takes the absence of hooks such as `object.__setattr__` for their usual work.
static void add_members(Lowerer *lw, const Class *cls, IrExpr *object, const Map *words)
{
    Buffer left_out = {.arena = lw->arena};
    VEC_EACH (i, cls->members.entries) {
        const Member *member = cls->members.entries.items[i].value;
        if (is_wanted(lw, member, words))
            call_raw(lw, "add_member",
                     EXPRS(object, ir_text(lw->arena, member->name), member_object(lw, member)));
        else if (member_is_public(member) && !exposes_layout(member->name))
            buffer_format(&left_out, " %s", member->name);
    }
    if (holds(lw, feature_is_needed(lw, "computed names")) && buffer_str(&left_out).length)
        call_raw(lw, "leave_out_members",
                 EXPRS(object, ir_string(lw->arena, buffer_str(&left_out))));
}

// The parts of a library package are its own affair.
Value module_name(Lowerer *lw, Module *module)
{
    if (module->kind == MODULE_USER)
        return module_attribute(lw, module, "__name__");
    return str_value(lw, text_copy(lw->arena, module->name, strcspn(module->name, ".")));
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

    return call_raw(lw, "declare_class",
                    EXPRS(ir_number(arena, cls->id), ir_text(arena, cls->name),
                          module_name(lw, cls->module).expr, make_raw_tuple(lw, bases),
                          ir_bool(arena, cls->is_primitive),
                          ir_bool(arena, cls->is_complete.holds)));
}

// A script that switches on the id of each class that needs describing.
static IrStmt *begin_class_switch(Lowerer *lw, Value id)
{
    Program *program = lw->program;
    class_describe(program, core_class(program, "NoneType"));
    class_describe(program, core_class(program, "int"));
    class_describe(program, core_class(program, "str"));
    watch_add(&program->agenda, &program->classes_changed);
    return add_stmt(lw, (IrStmt){.kind = IR_SWITCH, .value = id.expr});
}

static void build_definitions(Lowerer *lw)
{
    Program *program = lw->program;
    IrStmt *choice = begin_class_switch(lw, next_parameter(lw, "class_id"));
    Map words = {0};
    if (holds(lw, &program->reflects)) {
        establish(lw, feature_is_needed(lw, "computed names"));
        words = collect_words(lw);
    }
    VEC_EACH (i, program->classes) {
        Class *cls = program->classes.items[i];
        if (!cls->is_described)
            continue;
        begin_case(lw, choice, (ClassVec){&cls, 1, 0});
        IrExpr *object = declare(lw, cls);
        if (cls->is_complete.holds)
            add_members(lw, cls, object, &words);
        lower_jump(lw, JUMP_RETURN, object);
    }
    begin_default_case(lw, choice);
    call_raw(lw, "give_up",
             EXPRS(ir_text(lw->arena, "this value is of no class that the program knows")));
}

static void build_subclass_test(Lowerer *lw)
{
    Value id = next_parameter(lw, "class_id");
    Value base = next_parameter(lw, "base_id");
    IrStmt *choice = begin_class_switch(lw, id);
    VEC_EACH (i, lw->program->classes) {
        Class *cls = lw->program->classes.items[i];
        if (!cls->is_described || cls->mro.count <= 2)
            continue;
        begin_case(lw, choice, (ClassVec){&cls, 1, 0});
        ClassVec bases = {cls->mro.items + 1, cls->mro.count - 2, 0};
        lower_return(lw, (Value){test_class_ids(lw, base.expr, bases), TYPE_BOOL});
    }
    begin_default_case(lw, choice);
    lower_return(lw, bool_value(lw, false));
}

static void switch_over_names(Lowerer *lw, bool is_qualified)
{
    IrStmt *choice = begin_class_switch(lw, next_parameter(lw, "class_id"));
    VEC_EACH (i, lw->program->classes) {
        Class *cls = lw->program->classes.items[i];
        if (!cls->is_described || class_is_object(cls))
            continue;
        begin_case(lw, choice, (ClassVec){&cls, 1, 0});
        lower_return(lw, str_value(lw, is_qualified ? qualified_name(cls) : cls->name));
    }
    begin_default_case(lw, choice);
    lower_return(lw, str_value(lw, "object"));
}

static void build_names(Lowerer *lw)
{
    switch_over_names(lw, false);
}

static void build_qualified_names(Lowerer *lw)
{
    switch_over_names(lw, true);
}

static void build_module_names(Lowerer *lw)
{
    IrStmt *choice = begin_class_switch(lw, next_parameter(lw, "class_id"));
    Map by_module = {0};
    VEC_EACH (i, lw->program->classes) {
        Class *cls = lw->program->classes.items[i];
        if (!cls->is_described || cls->module->kind == MODULE_CORE)
            continue;
        ClassVec *classes = map_get(&by_module, cls->module->name);
        if (!classes) {
            classes = ARENA_NEW(lw->arena, ClassVec);
            map_put(lw->arena, &by_module, cls->module->name, classes);
        }
        VEC_PUSH(lw->arena, *classes, cls);
    }
    VEC_EACH (i, by_module.entries) {
        const ClassVec *classes = by_module.entries.items[i].value;
        begin_case(lw, choice, *classes);
        lower_return(lw, module_name(lw, classes->items[0]->module));
    }
    begin_default_case(lw, choice);
    lower_return(lw, str_value(lw, "builtins"));
}

static Value call_class_switch(Lowerer *lw, const char *name, void (*build)(Lowerer *),
                               ValueVec ids, Type result)
{
    bool is_new = false;
    Instance *instance = instance_find(lw->lowering, name, build, &is_new);
    if (is_new) {
        instance->ir.name = name;
        instance->ir.is_cold = true;
        instance->result = place_declared(lw->program, result);
        VEC_EACH (i, ids) {
            Place *place = place_declared(lw->program, TYPE_INT);
            VEC_PUSH(lw->program->arena, instance->parameters, place);
        }
    }
    return instance_call(lw, instance, ids);
}

Value define_class(Lowerer *lw, Value id)
{
    return call_class_switch(lw, "_py_define_class", build_definitions, VALUES(id), TYPE_ANY);
}

Value known_class_inherits(Lowerer *lw, ValueVec ids)
{
    return call_class_switch(lw, "_py_class_inherits", build_subclass_test, ids, TYPE_BOOL);
}

Value known_class_name(Lowerer *lw, Value id)
{
    return call_class_switch(lw, "_py_name_of_class", build_names, VALUES(id), TYPE_STR);
}

Value known_qualified_name(Lowerer *lw, Value id)
{
    if (!holds(lw, feature_is_needed(lw, "inner classes")))
        return known_class_name(lw, id);
    return call_class_switch(lw, "_py_qualified_name_of_class", build_qualified_names, VALUES(id),
                             TYPE_STR);
}

Value known_class_module(Lowerer *lw, Value id)
{
    return call_class_switch(lw, "_py_class_module", build_module_names, VALUES(id), TYPE_STR);
}

void describe_class_value(Lowerer *lw, Type type)
{
    ClassVec options = type.cls ? class_value_options(lw->program, lw->arena, type) : (ClassVec){0};
    VEC_EACH (i, options)
        class_describe(lw->program, options.items[i]);
}

Value class_name_of(Lowerer *lw, Value cls, const char *attribute)
{
    bool is_plain = text_equal(attribute, "__name__");
    if (cls.type.cls && !(cls.type.kinds & KIND_INEXACT))
        return str_value(lw, is_plain ? cls.type.cls->name : qualified_name(cls.type.cls));
    describe_class_value(lw, cls.type);
    const char *function = is_plain ? "class_name" : "qualified_class_name";
    return untag(lw, call_raw(lw, function, EXPRS(cls.expr)), TYPE_STR);
}
