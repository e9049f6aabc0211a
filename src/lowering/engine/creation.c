// `Bat(x, y, hp=5)` and `Bat.all()`.
//
// The engine has no way to pass arguments to a Create event, nor an exception out of it. So the
// event is told to stop short, and `create` is called like any method once the engine has returned:
//
//     Bat_create_of(_py_begin_instance(x, y, Bat), 5);
#include "lowering/engine/game.h"

static Fact *create_is_deferred(Lowerer *lw, const Class *cls)
{
    return named_fact(lw, "deferred create",
                      class_find_member(cls, "create", NULL)->owner->def->scope->qualified_name);
}

bool python_calls_create(Lowerer *lw, const Class *cls)
{
    return holds(lw, create_is_deferred(lw, cls));
}

void skip_deferred_create(Lowerer *lw, const Class *cls)
{
    if (!python_calls_create(lw, cls))
        return;
    IrExpr *object = gml_text(lw, "object_index", EFFECT_READS);
    Branch branch = branch_begin(lw, call_raw(lw, "python_calls_create", EXPRS(object)));
    lower_jump(lw, JUMP_RETURN, ir_undefined(lw->arena));
    branch_end(lw, &branch);
}

static bool take_argument(Lowerer *lw, Arguments *args, const char *name, Value *value)
{
    if (args->values.count) {
        *value = args->values.items[0];
        args->values = (ValueVec){args->values.items + 1, args->values.count - 1, 0};
        return true;
    }
    Arguments rest = {0};
    VEC_EACH (i, args->keywords) {
        if (text_equal(args->keywords.items[i].name, name))
            *value = args->keywords.items[i].value;
        else
            VEC_PUSH(lw->arena, rest.keywords, args->keywords.items[i]);
    }
    bool is_found = rest.keywords.count < args->keywords.count;
    *args = rest;
    return is_found;
}

// Leaves in `args` what goes to `create`.
static bool take_position(Lowerer *lw, Arguments *args, Value position[2])
{
    if (!args->is_packed)
        return take_argument(lw, args, "x", &position[0]) &&
               take_argument(lw, args, "y", &position[1]);
    Value parts = call_runtime(lw, "split_position", args->values);
    if (lw->is_dead)
        return false;
    position[0] = tuple_item(lw, parts, 0);
    position[1] = tuple_item(lw, parts, 1);
    args->values = (ValueVec){0};
    Value rest = tuple_item(lw, parts, 2);
    Value keywords = tuple_item(lw, parts, 3);
    VEC_PUSH(lw->arena, args->values, rest);
    VEC_PUSH(lw->arena, args->values, keywords);
    return true;
}

static bool needs_arguments(const FunctionDef *create)
{
    const Param *second = create->params.count > 1 ? &create->params.items[1] : NULL;
    return second && !second->default_value && second->kind != PARAM_VAR_POSITIONAL &&
           second->kind != PARAM_VAR_KEYWORD;
}

static Value refuse_call(Lowerer *lw, const Class *cls, const char *complaint)
{
    return raise_certainly(lw, "TypeError",
                           text_format(lw->arena, "%s() %s", cls->name, complaint));
}

// Module code runs before the first room, unless the program is only run.
static void refuse_at_start_up(Lowerer *lw, const Class *cls)
{
    if (lw->instance->scope->kind == SCOPE_MODULE && lw->instance->scope->module->source &&
        !lw->program->is_run)
        report(lw, "E0310", "module code cannot create a `%s`, as there is no room yet", cls->name)
            ->help = "place the object in a room, or create it in an event";
}

Value create_instance(Lowerer *lw, Class *cls, Arguments args)
{
    const Member *member = class_find_member(cls, "create", NULL);
    const FunctionDef *create = member ? member_definition(member) : NULL;
    bool is_discarded = lw->node && lw->discarded == lw->node;
    Value position[2];
    refuse_at_start_up(lw, cls);
    if (!game_object_parent(cls))
        return refuse_call(lw, cls, "cannot be called; inherit it, and call that class");
    if (!take_position(lw, &args, position))
        return refuse_call(lw, cls, "needs a position: its first arguments are x and y");
    if (!create && args.is_packed)
        call_runtime(lw, "refuse_create_arguments", args.values);
    else if (!create && !arguments_are_plain(args, 0))
        return refuse_call(lw, cls, "takes only x and y, as it has no `create` method");

    const Hint number = {.kind = HINT_SCALAR, .kinds = KINDS_NUMBER};
    IrExpr *x = check_argument(lw, &number, position[0]).expr;
    IrExpr *y = check_argument(lw, &number, position[1]).expr;
    IrExpr *object = object_index(lw, cls);
    bool is_deferred =
        create && (!arguments_are_plain(args, 0) || needs_arguments(create) || may_catch(lw));
    IrExpr *id = NULL;
    if (is_deferred) {
        establish(lw, create_is_deferred(lw, cls));
        id = call_raw(lw, "begin_instance", EXPRS(x, y, object));
    } else {
        const char *text = core_function(lw->program, "make_instance")->native;
        id = run_gml(lw, NULL, ir_template(lw->arena, text, EFFECT_CALLS, EXPRS(x, y, object)),
                     !is_discarded);
    }
    Value self = reference_to(lw, id, type_of_object(cls, true));
    if (is_deferred)
        call_member(lw, member, self, args);
    return is_discarded ? none_value(lw)
                        : held_value(lw, self.expr, type_of_held_object(lw, cls, true));
}

// A list of those that are there now, so a loop over it may create and destroy instances.
Value list_instances(Lowerer *lw, Class *cls)
{
    Value list = make_list(lw, NO_VALUES);
    IrBlock *outer = lw->block;
    lw->block = &add_stmt(lw, (IrStmt){.kind = IR_WITH, .value = object_index(lw, cls)})->body;
    Branch branch = branch_begin(lw, game_object_parent(cls) ? ir_bool(lw->arena, true)
                                                             : test_not_keeper(lw, own_id(lw)));
    list_append(lw, list, reference_to(lw, own_id(lw), type_of_held_object(lw, cls, false)));
    branch_end(lw, &branch);
    lw->block = outer;
    return list;
}
