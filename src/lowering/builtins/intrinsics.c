// The functions of core/intrinsics.py, and `cast`, which the compiler answers itself.
#include "analysis/owners.h"
#include "lowering/constructs.h"

typedef Value (*Intrinsic)(Lowerer *lw, ExprVec args);

static Class *class_argument(Lowerer *lw, const Expr *expr)
{
    const Symbol *symbol = symbol_of_expr(
        lw->program, lw->scope, expr->kind == EXPR_SUBSCRIPT ? expr->subscript.value : expr);
    if (symbol && symbol->meaning == MEANING_CLASS)
        return symbol->cls;
    report(lw, "E0499", "internal error: the runtime names no class here");
    return core_class(lw->program, "object");
}

static const char *text_argument(Lowerer *lw, const Expr *expr)
{
    return text_copy(lw->arena, expr->text.bytes, expr->text.length);
}

static Value lower_cast(Lowerer *lw, ExprVec args)
{
    Type type = hint_type(lw->program, hint_parse(lw->program, lw->scope, args.items[0]));
    Value value = lower_expr(lw, args.items[1]);
    // A copy knows more of a container than the annotation says.
    if (is_in_copy(lw) && !(value.type.kinds & KIND_ANY) && !type_within(type, KINDS_SCALAR))
        return type.kinds & value.type.kinds & KIND_OBJECT
                   ? (Value){value.expr, type_without(value.type, KINDS_SCALAR)}
                   : value;
    if ((type.kinds & KIND_ANY) || (value.type.kinds & (KIND_FUNCTION | KIND_CLASS)))
        value = to_any(lw, value);
    return convert(lw, value, type);
}

static Value lower_class_id(Lowerer *lw, ExprVec args)
{
    Class *cls = class_argument(lw, args.items[0]);
    class_instantiate(lw->program, cls);
    class_describe(lw->program, cls);
    return int_value(lw, cls->id);
}

static Value lower_is_subclassed(Lowerer *lw, ExprVec args)
{
    return bool_value(lw, may_be_subclassed(lw, class_argument(lw, args.items[0])));
}

static Value lower_is_tagged(Lowerer *lw, ExprVec args)
{
    return bool_value(lw, tagged_descendants(lw, class_argument(lw, args.items[0])).count > 0);
}

static bool may_be_exactly(Lowerer *lw, Type type, Class *cls)
{
    if (type.kinds & KIND_ANY)
        return class_is_tagged(lw->program, cls);
    if (lw->is_typed)
        return true;
    ClassVec classes = classes_of_type(lw, type);
    VEC_EACH (i, classes) {
        if (classes.items[i] == cls)
            return true;
    }
    return false;
}

static Value lower_is_exact(Lowerer *lw, ExprVec args)
{
    Value value = lower_expr(lw, args.items[0]);
    Class *cls = class_argument(lw, args.items[1]);
    tag_common_scalars(lw, cls);
    if (lw->is_dead || !may_be_exactly(lw, value.type, cls))
        return bool_value(lw, false);
    return (Value){test_class_ids(lw, class_id_of(lw, value), (ClassVec){&cls, 1, 0}), TYPE_BOOL};
}

static Value lower_is_primitive(Lowerer *lw, ExprVec args)
{
    Value value = to_any(lw, lower_expr(lw, args.items[0]));
    return (Value){test_tagged_instance(lw, value, class_argument(lw, args.items[1]), false),
                   TYPE_BOOL};
}

// Classic's kernel makes a dict or a set together with its table and its entries.
static Value allocate_keyed(Lowerer *lw, Class *cls, IrExpr *id)
{
    class_instantiate(lw->program, cls);
    Type type = {.kinds = KIND_OBJECT, .cls = cls, .count = cls->parameter_count};
    type.items = site_places(lw, cls, type.count);
    return untag(lw, call_raw(lw, "classic_keyed", EXPRS(id)), type);
}

static Value lower_allocate(Lowerer *lw, ExprVec args)
{
    IrExpr *id = check_index(lw, lower_expr(lw, args.items[1])).expr;
    Class *cls = class_argument(lw, args.items[0]);
    Value record = lw->is_classic && class_inherits_core(cls, "Keyed")
                       ? allocate_keyed(lw, cls, id)
                       : allocate_primitive(lw, cls, id);
    record.type.kinds |= id->kind == IR_NUMBER ? 0 : KIND_INEXACT;
    return record;
}

static Value access_special(Lowerer *lw, ExprVec args, AccessKind kind)
{
    Value receiver = to_any(lw, lower_expr(lw, args.items[0]));
    Access access = {.kind = kind, .name = text_argument(lw, args.items[1])};
    access.args.values = lower_all(lw, (ExprVec){args.items + 2, args.count - 2, 0});
    return access_value(lw, receiver, access);
}

static Value lower_special(Lowerer *lw, ExprVec args)
{
    return access_special(lw, args, ACCESS_SPECIAL);
}

static Value lower_has_special(Lowerer *lw, ExprVec args)
{
    return access_special(lw, args, ACCESS_HAS_SPECIAL);
}

static Value lower_bound_special(Lowerer *lw, ExprVec args)
{
    return access_special(lw, args, ACCESS_BOUND_SPECIAL);
}

static Value lower_keep(Lowerer *lw, ExprVec args)
{
    establish(lw, name_is_looked_up(lw, text_argument(lw, args.items[0])));
    return lower_expr(lw, args.items[0]);
}

static Value lower_define_class(Lowerer *lw, ExprVec args)
{
    return define_class(lw, lower_expr(lw, args.items[0]));
}

static Value lower_throw(Lowerer *lw, ExprVec args)
{
    IrExpr *error = to_any(lw, lower_expr(lw, args.items[0])).expr;
    add_stmt(lw, (IrStmt){.kind = IR_THROW, .value = error});
    return unreachable(lw);
}

static Value lower_holds_only(Lowerer *lw, ExprVec args)
{
    Type type = lower_expr(lw, args.items[0]).type;
    return bool_value(lw, type_is_instance(type, CLASS_LIST) &&
                              type_class(lw->program, place_type(lw->program, type.items[0])) ==
                                  class_argument(lw, args.items[1]));
}

static Value lower_holds_raw_floats(Lowerer *lw, ExprVec args)
{
    Type type = lower_expr(lw, args.items[0]).type;
    bool is_list = type_is_instance(type, CLASS_LIST) && is_in_copy(lw);
    const Place *items = is_list ? place_read(lw->program, type.items[0]) : NULL;
    return bool_value(lw, items && !items->is_tagged && type_kinds(items->type) == KIND_FLOAT);
}

static Value lower_holds_plain_data(Lowerer *lw, ExprVec args)
{
    Type type = lower_expr(lw, args.items[0]).type;
    return bool_value(lw, is_in_copy(lw) && is_plain_data(lw, type));
}

// A list may hold its own kind.
enum { DEEPEST_LEAD = 8 };

static Value lower_has_coarse_ranks(Lowerer *lw, ExprVec args)
{
    Type type = lower_expr(lw, args.items[0]).type;
    return bool_value(lw, type_is_instance(type, CLASS_LIST) &&
                              has_total_order(lw, place_type(lw->program, type.items[0]), true));
}

static Value lower_has_exact_order(Lowerer *lw, ExprVec args)
{
    Type type = lower_expr(lw, args.items[0]).type;
    bool is_list = type_is_instance(type, CLASS_LIST) && is_in_copy(lw);
    Type item = is_list ? place_type(lw->program, type.items[0]) : TYPE_ANY;
    // Code that takes an item before it tests for one cannot serve a list that never has any.
    bool has_order = item.kinds && has_total_order(lw, item, false);
    lw->lowering->output.may_sort_heaps |= has_order;
    return bool_value(lw, has_order);
}

static Value lower_coarse_rank(Lowerer *lw, ExprVec args)
{
    Value lead = lower_expr(lw, args.items[0]);
    while (!lw->is_dead && is_fixed_tuple(lead.type) && lead.type.count)
        lead = tuple_item(lw, lead, 0);
    if (lw->is_dead || type_kinds(lead.type) == KIND_STR)
        return call_runtime(lw, "text_rank", VALUES(lead));
    // Another type is one that has just widened, so this code will not be the last.
    if (!type_within(lead.type, KINDS_NUMBER | KIND_BOOL))
        return int_value(lw, 0);
    if (!(lead.type.kinds & KIND_FLOAT))
        return as_raw_number(lw, lead);
    IrExpr *scale = as_raw_number(lw, lower_expr(lw, args.items[1])).expr;
    return pure_value(lw, "floor($0 * $1)", EXPRS(as_raw_number(lw, lead).expr, scale), TYPE_INT);
}

static Value lower_leads_with_floats(Lowerer *lw, ExprVec args)
{
    Type lead = lower_expr(lw, args.items[0]).type;
    for (int depth = 0; lead.count && depth < DEEPEST_LEAD; depth++)
        lead = place_type(lw->program, lead.items[0]);
    return bool_value(lw, lead.kinds & KIND_FLOAT);
}

static Value lower_has_int_columns(Lowerer *lw, ExprVec args)
{
    Type list = lower_expr(lw, args.items[0]).type;
    Type row =
        type_is_instance(list, CLASS_LIST) ? place_type(lw->program, list.items[0]) : TYPE_ANY;
    bool has_them = is_fixed_tuple(row) && row.count == args.items[1]->number.value;
    for (int i = 0; has_them && i < row.count; i++) {
        unsigned kinds = type_kinds(place_type(lw->program, row.items[i]));
        has_them = kinds == KIND_INT || kinds == KIND_BOOL;
    }
    return bool_value(lw, has_them);
}

static Value lower_has_custom_keys(Lowerer *lw, ExprVec args)
{
    (void)args;
    return bool_value(lw,
                      holds(lw, &lw->lowering->meets_codeless_keys) && may_have_custom_keys(lw));
}

static Value lower_may_define(Lowerer *lw, ExprVec args)
{
    return bool_value(lw, map_get(&lw->program->method_names, text_argument(lw, args.items[0])) ||
                              holds(lw, &lw->lowering->has_dynamic_classes));
}

static Value lower_may_meet(Lowerer *lw, ExprVec args)
{
    bool may_meet = holds(lw, &lw->lowering->has_dynamic_classes);
    const char *name = text_argument(lw, args.items[0]);
    ClassVec owners = owners_find(lw->program, lw->arena, name);
    VEC_EACH (i, owners)
        may_meet |=
            !owners.items[i]->is_primitive && class_find_member(owners.items[i], name, NULL);
    return bool_value(lw, may_meet);
}

static Value lower_has_own_equality(Lowerer *lw, ExprVec args)
{
    IrExpr *id = class_id_of(lw, lower_expr(lw, args.items[0]));
    IrExpr *found = test_class_ids(lw, id, custom_key_classes(lw));
    if (holds(lw, &lw->lowering->has_dynamic_classes))
        found = ir_or(lw->arena, found, test_dynamic_id(lw, id));
    return held_value(lw, found, TYPE_BOOL);
}

static bool answer_constant(Lowerer *lw, const char *name, Value *result)
{
    Lowering *lowering = lw->lowering;
    Fact *fact = text_equal(name, "catches")               ? &lowering->catches
                 : text_equal(name, "has_dynamic_classes") ? &lowering->has_dynamic_classes
                 : text_equal(name, "has_partial_lines")   ? &lowering->has_partial_lines
                                                           : NULL;
    if (fact)
        *result = bool_value(lw, holds(lw, fact));
    else if (text_equal(name, "is_classic"))
        *result = bool_value(lw, lw->is_classic);
    else if (text_equal(name, "has_text_enums"))
        *result = bool_value(lw, may_pass_for(lw, TYPE_ANY, CLASS_STR));
    else if (text_equal(name, "has_deepcopy_hooks"))
        *result = bool_value(lw, lw->program->has_deepcopy_hooks);
    else if (text_equal(name, "formats_attributes"))
        *result = bool_value(lw, lw->program->formats_attributes);
    else
        return false;
    return true;
}

bool lower_intrinsic_call(Lowerer *lw, const char *name, Expr *call, Value *result)
{
    static const struct {
        const char *name;
        Intrinsic lower;
    } intrinsics[] = {
        {"cast", lower_cast},
        {"class_id", lower_class_id},
        {"is_tagged", lower_is_tagged},
        {"is_subclassed", lower_is_subclassed},
        {"is_exact", lower_is_exact},
        {"is_primitive", lower_is_primitive},
        {"allocate", lower_allocate},
        {"special", lower_special},
        {"has_special", lower_has_special},
        {"bound_special", lower_bound_special},
        {"keep", lower_keep},
        {"define_class", lower_define_class},
        {"throw", lower_throw},
        {"holds_only", lower_holds_only},
        {"holds_raw_floats", lower_holds_raw_floats},
        {"holds_plain_data", lower_holds_plain_data},
        {"has_coarse_ranks", lower_has_coarse_ranks},
        {"coarse_rank", lower_coarse_rank},
        {"leads_with_floats", lower_leads_with_floats},
        {"has_int_columns", lower_has_int_columns},
        {"has_exact_order", lower_has_exact_order},
        {"may_define", lower_may_define},
        {"may_meet", lower_may_meet},
        {"has_custom_keys", lower_has_custom_keys},
        {"has_own_equality", lower_has_own_equality},

    };
    if (lower_engine_intrinsic(lw, name, call, result) ||
        lower_object_intrinsic(lw, name, call, result))
        return true;
    for (int i = 0; i < COUNT_OF(intrinsics); i++) {
        if (text_equal(name, intrinsics[i].name)) {
            *result = intrinsics[i].lower(lw, call->call.args);
            return true;
        }
    }
    if (!text_equal(name, "reflect"))
        return answer_constant(lw, name, result);
    classes_reflect(lw->program);
    *result = none_value(lw);
    return true;
}
