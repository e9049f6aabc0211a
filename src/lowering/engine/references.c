// References to instances, and the engine's objects as classes.
#include "lowering/engine/game.h"

#include <string.h>

bool type_is_game_object(Type type)
{
    return type_kinds(type) == KIND_OBJECT && class_is_game_object(type.cls);
}

Type type_of_object(Class *cls, bool is_exact)
{
    return (Type){.kinds = KIND_OBJECT | (is_exact ? 0 : KIND_INEXACT), .cls = cls};
}

bool instances_change(Lowerer *lw)
{
    return host_mentions(lw->program, "instance_change") ||
           holds(lw, named_fact(lw, "engine", "changes objects"));
}

Type type_of_held_object(Lowerer *lw, Class *cls, bool is_exact)
{
    const Host *host = lw->program->host;
    bool may_be_adopted = host && host->adopts_objects && !is_exact && class_is_ide_object(cls);
    return instances_change(lw) || may_be_adopted
               ? type_of_object(game_object_root(lw->program), false)
               : type_of_object(cls, is_exact);
}

IrExpr *own_id(Lowerer *lw)
{
    return gml_text(lw, "id", EFFECT_READS);
}

IrExpr *other_id(Lowerer *lw)
{
    return gml_text(lw, "other.id", EFFECT_READS);
}

static bool is_text(const IrExpr *expr, const char *text)
{
    return expr->kind == IR_TEMPLATE && text_equal(expr->op, text);
}

bool is_own_id(const IrExpr *id)
{
    return is_text(id, "id");
}

Value reference_to(Lowerer *lw, IrExpr *id, Type type)
{
    Instance *fetch =
        typed_instance(lw->lowering, core_function(lw->program, "instance_reference"));
    instance_use(lw, fetch);
    return (Value){ir_call(lw->arena, &fetch->ir, EXPRS(id)), type};
}

// The result of any other call is held in a temporary.
IrExpr *id_at_hand(Value reference)
{
    return reference.expr->kind == IR_CALL ? reference.expr->args[0] : NULL;
}

IrExpr *id_of_instance(Lowerer *lw, Value reference)
{
    IrExpr *id = id_at_hand(reference);
    return id ? id : call_raw(lw, "foreign_value", EXPRS(reference.expr));
}

IrExpr *instance_variable(Lowerer *lw, IrExpr *id, const char *text, IrExpr *index)
{
    IrExprVec args = {0};
    if (id && is_text(id, "other.id")) {
        text = text_format(lw->arena, "other.%s", text);
    } else if (id && !is_own_id(id)) {
        VEC_PUSH(lw->arena, args, id);
        text =
            text_format(lw->arena, "$0.%.*s%s", (int)strcspn(text, "["), text, index ? "[$1]" : "");
    }
    if (index)
        VEC_PUSH(lw->arena, args, index);
    return ir_template(lw->arena, text, EFFECT_READS, args);
}

bool some_object_has(Lowerer *lw, Access access)
{
    if (access.kind >= ACCESS_CONSTRUCT || name_is_special(access.name))
        return false;
    ClassVec objects =
        class_instantiated_descendants(lw->program, lw->arena, game_object_root(lw->program));
    VEC_EACH (i, objects) {
        if (class_find_member(objects.items[i], access.name, NULL) ||
            object_may_have(lw, objects.items[i], access))
            return true;
    }
    return false;
}

Value adopt_instance_id(Lowerer *lw, Value receiver, Access access)
{
    if (lw->is_classic && (receiver.type.kinds & KIND_ANY) &&
        holds(lw, named_fact(lw, "engine", "gives ids")) && some_object_has(lw, access))
        return (Value){call_raw(lw, "adopt_id", EXPRS(receiver.expr)), TYPE_ANY};
    return receiver;
}

// Objects and classes. An object that the program does not name has no class, so as a value it is
// -1 minus its index.

static ClassVec known_objects(Lowerer *lw)
{
    ClassVec classes =
        class_instantiated_descendants(lw->program, lw->arena, game_object_root(lw->program));
    return (ClassVec){classes.items + 1, classes.count - 1, 0};
}

static IrExpr *mirrored(Lowerer *lw, IrExpr *number)
{
    return ir_template(lw->arena, "-1 - real($0)", EFFECT_NONE, EXPRS(number));
}

static void build_object_of_class(Lowerer *lw)
{
    IrExpr *id = next_parameter(lw, "class_id").expr;
    IrStmt *choice = add_stmt(lw, (IrStmt){.kind = IR_SWITCH, .value = id});
    ClassVec classes =
        class_instantiated_descendants(lw->program, lw->arena, game_object_root(lw->program));
    VEC_EACH (i, classes) {
        begin_case(lw, choice, (ClassVec){&classes.items[i], 1, 0});
        lower_jump(lw, JUMP_RETURN, object_index(lw, classes.items[i]));
    }
    lw->block = &choice->otherwise;
    lw->is_dead = false;
    lower_jump(lw, JUMP_RETURN, mirrored(lw, id));
}

static void build_class_of_object(Lowerer *lw)
{
    IrExpr *object = next_parameter(lw, "object").expr;
    ClassVec classes = known_objects(lw);
    VEC_EACH (i, classes) {
        Branch branch = branch_begin(
            lw, ir_binary(lw->arena, object, "==", object_index(lw, classes.items[i])));
        lower_jump(lw, JUMP_RETURN, ir_number(lw->arena, classes.items[i]->id));
        branch_end(lw, &branch);
    }
    lower_jump(lw, JUMP_RETURN, mirrored(lw, object));
}

static IrExpr *call_mapping(Lowerer *lw, const char *name, void (*build)(Lowerer *), IrExpr *from)
{
    bool is_new = false;
    Instance *instance = instance_find(lw->lowering, name, build, &is_new);
    if (is_new) {
        instance->ir.name = name;
        instance->ir.is_cold = true;
        instance->result = place_declared(lw->program, TYPE_INT);
        VEC_PUSH(lw->program->arena, instance->parameters, instance->result);
    }
    return instance_call_raw(lw, instance, EXPRS(from));
}

IrExpr *object_of_class(Lowerer *lw, Value cls)
{
    if (!(cls.type.kinds & KIND_INEXACT))
        return object_index(lw, cls.type.cls);
    return call_mapping(lw, "_py_object_of_class", build_object_of_class, cls.expr);
}

static IrExpr *class_id_of_object(Lowerer *lw, IrExpr *object)
{
    return call_mapping(lw, "_py_class_of_object", build_class_of_object, object);
}

Value class_of_object(Lowerer *lw, IrExpr *object)
{
    Type type = {.kinds = KIND_CLASS | KIND_INEXACT, .cls = game_object_root(lw->program)};
    return (Value){class_id_of_object(lw, object), type};
}

IrExpr *nearest_class_id(Lowerer *lw, IrExpr *object)
{
    Arena *arena = lw->arena;
    IrExpr *id = new_temporary(lw);
    add_assign(lw, id, ir_number(arena, game_object_root(lw->program)->id));
    if (!known_objects(lw).count)
        return id;
    IrExpr *ancestor = hold(lw, object);
    Region loop = region_begin(lw, IR_LOOP);
    add_leave_if(
        lw, ir_not(arena, ir_template(arena, "object_exists($0)", EFFECT_READS, EXPRS(ancestor))),
        loop.stmt);
    IrExpr *found = class_id_of_object(lw, ancestor);
    Branch branch = branch_begin(lw, ir_binary(arena, found, ">", ir_number(arena, 0)));
    add_assign(lw, id, found);
    add_jump(lw, IR_LEAVE, loop.stmt);
    branch_end(lw, &branch);
    add_assign(lw, ancestor,
               ir_template(arena, "object_get_parent($0)", EFFECT_READS, EXPRS(ancestor)));
    region_end(lw, &loop);
    return id;
}
