// The functions of `math` that do better once their arguments are known to be numbers. The range
// analysis then sees each call.
#include "lowering/constructs.h"

Value rounded_number(Lowerer *lw, Value number, const char *helper)
{
    if (type_kinds(number.type) == KIND_INT)
        return number;
    Value whole = call_runtime(lw, helper, VALUES(number));
    whole.type.kinds |=
        lw->is_dead ? 0 : KIND_SIGNED_ZERO; // as `floor` may take the helper's place
    return whole;
}

static Value rounded_by(Lowerer *lw, Arguments args, const char *helper)
{
    Value number = args.values.items[0];
    if (type_kinds(number.type) == (KIND_FLOAT | KIND_NONE))
        number = reject_none(lw, number, "must be real number, not NoneType");
    return type_form(number.type) == FORM_NUMBER ? rounded_number(lw, number, helper) : GENERAL;
}

Value short_floor(Lowerer *lw, Arguments args)
{
    return rounded_by(lw, args, "float_floor");
}

Value short_ceil(Lowerer *lw, Arguments args)
{
    return rounded_by(lw, args, "float_ceil");
}

Value short_trunc(Lowerer *lw, Arguments args)
{
    return rounded_by(lw, args, "float_to_int");
}

static bool are_ints(ValueVec pair)
{
    return type_kinds(pair.items[0].type) == KIND_INT && type_kinds(pair.items[1].type) == KIND_INT;
}

Value short_gcd(Lowerer *lw, Arguments args)
{
    return are_ints(args.values) ? call_runtime(lw, "greatest_common_divisor", args.values)
                                 : GENERAL;
}

Value short_hypot(Lowerer *lw, Arguments args)
{
    const Value *sides = args.values.items;
    if (!type_within(sides[0].type, KINDS_NUMBER) || !type_within(sides[1].type, KINDS_NUMBER))
        return GENERAL;
    if (are_ints(args.values))
        return call_runtime(lw, "length_of_ints", args.values);
    Function *length = core_function(lw->program, "plane_length");
    lw->lowering->output.plane_length = &typed_instance(lw->lowering, length)->ir;
    return call_typed(lw, length, args);
}

static bool is_point(Lowerer *lw, Type type)
{
    return is_fixed_tuple(type) && type.count == 2 &&
           type_within(place_type(lw->program, type.items[0]), KINDS_NUMBER) &&
           type_within(place_type(lw->program, type.items[1]), KINDS_NUMBER);
}

Value short_dist(Lowerer *lw, Arguments args)
{
    Value points[2];
    for (int i = 0; i < 2; i++)
        points[i] = named_tuple_as_plain(lw, args.values.items[i]);
    if (!is_point(lw, points[0].type) || !is_point(lw, points[1].type))
        return GENERAL;
    Value sides[2];
    for (int i = 0; i < 2; i++) {
        Value from = tuple_item(lw, points[0], i);
        sides[i] = apply_binary(lw, OP_SUB, from, tuple_item(lw, points[1], i), false);
    }
    return lw->is_dead ? unreachable(lw) : short_hypot(lw, ARGUMENTS(sides[0], sides[1]));
}
