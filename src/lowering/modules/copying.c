// The functions of core/copy_intrinsics.py, by which `copy` leaves static classes static.
#include "analysis/key_kinds.h"
#include "lowering/constructs.h"

enum { DEEPEST_TUPLE = 4 };

static bool is_immutable(Program *program, Type type, int depth)
{
    // A bound method is copied with its receiver.
    if (!(type.kinds & (KIND_OBJECT | KIND_ANY | KIND_BOUND)))
        return true;
    bool are_items =
        (type.kinds & KIND_OBJECT) && type.cls->id == CLASS_TUPLE && depth < DEEPEST_TUPLE;
    for (int i = 0; are_items && i < type.count; i++)
        are_items = is_immutable(program, place_type(program, type.items[i]), depth + 1);
    return are_items;
}

static bool is_flat(Lowerer *lw, Type type)
{
    bool holds_no_more = type_is_instance(type, CLASS_LIST) || is_exact_builtin(lw, type, "dict") ||
                         is_exact_builtin(lw, type, "set");
    holds_no_more &= !hides_objects(lw, type);
    for (int i = 0; holds_no_more && i < type.count; i++)
        holds_no_more = is_immutable(lw->program, place_type(lw->program, type.items[i]), 0);
    return holds_no_more;
}

static bool is_board(Lowerer *lw, Type type)
{
    return type_is_instance(type, CLASS_LIST) &&
           is_flat(lw, place_type(lw->program, type.items[0]));
}

static bool keeps_keys(Lowerer *lw, Value value)
{
    return is_plain_dict_of(lw, value, KIND_STR) && !lw->program->has_deepcopy_hooks &&
           !holds(lw, &lw->lowering->has_dynamic_classes);
}

static bool has_keyed_objects(Lowerer *lw, Value value)
{
    return keeps_keys(lw, value) && hides_objects(lw, value.type) &&
           !(place_peek(lw->program, value.type.items[1])->type.kinds &
             (KIND_OBJECT | KIND_ANY | KIND_BOUND));
}

static void map_keyed_objects(Lowerer *lw, Value dict, Function *function, Value extra)
{
    // The dict has just been read in another way, so this code will not be the last.
    if (!hides_objects(lw, dict.type))
        return;
    KeyVec keys = key_kinds_keys_of_objects(lw->program, lw->arena,
                                            place_peek(lw->program, dict.type.items[1]));
    VEC_EACH (i, keys) {
        Index key = {.parts = {{ir_string(lw->arena, keys.items[i]), TYPE_STR}}};
        Branch branch = branch_begin(lw, test_contains(lw, dict, key.parts[0]));
        Value old = subscript_get(lw, dict, key);
        subscript_set(lw, dict, key, call_function(lw, function, NULL, ARGUMENTS(old, extra)));
        branch_end(lw, &branch);
    }
}

static IrExpr *test_dynamic(Lowerer *lw, Value value)
{
    unsigned kinds = value.type.kinds;
    bool may_be = (kinds & KIND_ANY) ||
                  ((kinds & KIND_OBJECT) && (kinds & KIND_INEXACT) && value.type.cls->is_primitive);
    if (!may_be || !holds(lw, &lw->lowering->has_dynamic_classes))
        return ir_bool(lw->arena, false);
    return hold(lw, test_dynamic_id(lw, class_id_of(lw, value)));
}

// These hooks decide how an instance is copied, and expect it to have a `__dict__`. An exception's
// slots are left behind.
static bool is_copied_by_its_dict(const Class *cls)
{
    static const char *const names[] = {"__getstate__", "__setstate__", "__reduce__",
                                        "__reduce_ex__"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (class_find_member(cls, names[i], NULL))
            return true;
    }
    return class_is_exception(cls) && class_find_member(cls, "__slots__", NULL);
}

// Each field of these has to be copied, which may widen it. So a value of unknown type is taken to
// have only the classes that are at large; see strangers.c.
static ClassVec static_classes(Lowerer *lw, Type type)
{
    bool is_unknown = type.kinds & KIND_ANY;
    if (is_unknown)
        watch_add(&lw->program->agenda, &lw->program->classes_changed);
    ClassVec all = is_unknown ? tagged_descendants(lw, core_class(lw->program, "object"))
                              : classes_of_type(lw, type);
    ClassVec found = {0};
    VEC_EACH (i, all) {
        Class *cls = all.items[i];
        if (!(class_is_static(cls) || class_is_exception(cls)) ||
            (is_unknown && !class_is_at_large(cls)))
            continue;
        VEC_PUSH(lw->arena, found, cls);
        if (cls->is_primitive)
            continue;
        if (is_copied_by_its_dict(cls))
            class_demote(lw->program, cls);
        watch_add(&lw->program->agenda, &cls->family->fields_changed);
    }
    return found;
}

static IrExpr *test_classes(Lowerer *lw, Value value, ClassVec classes)
{
    bool is_certain = type_kinds(value.type) == KIND_OBJECT &&
                      classes.count == possible_classes(lw, value.type).count;
    if (is_certain || !classes.count)
        return ir_bool(lw->arena, classes.count > 0);
    return hold(lw, test_class_ids(lw, class_id_of(lw, value), classes));
}

static const Map *fields_of(const Class *cls)
{
    static const Map none;
    return cls->is_primitive ? &none : &cls->family->fields;
}

static Value clone_instance(Lowerer *lw, Value value)
{
    ClassVec classes = static_classes(lw, value.type);
    IrExpr *clone = new_temporary(lw);
    add_assign(lw, clone, value.expr);
    VEC_EACH (i, classes) {
        if (class_is_exception(classes.items[i]))
            continue;
        const Map *fields = fields_of(classes.items[i]);
        Branch branch =
            branch_begin(lw, test_classes(lw, value, (ClassVec){&classes.items[i], 1, 0}));
        add_assign(lw, clone, allocate_static(lw, classes.items[i]));
        VEC_EACH (j, fields->entries) {
            Field *field = fields->entries.items[j].value;
            if (holds(lw, &field->is_stored))
                add_assign(lw, static_field(lw, clone, field), static_field(lw, value.expr, field));
        }
        branch_end(lw, &branch);
    }
    return (Value){clone, value.type};
}

// What the original lacks stays as `__init__` has made it.
static void take_over_fields(Lowerer *lw, IrExpr *copy, IrExpr *original, const Map *fields)
{
    VEC_EACH (i, fields->entries) {
        Field *field = fields->entries.items[i].value;
        if (!holds(lw, &field->is_stored))
            continue;
        IrExpr *old = hold(lw, static_field(lw, original, field));
        Branch branch = branch_begin(lw, ir_not(lw->arena, test_missing(lw, old)));
        add_assign(lw, static_field(lw, copy, field), old);
        branch_end(lw, &branch);
    }
}

static Value remake_exception(Lowerer *lw, Value error, Value arguments)
{
    ClassVec classes = static_classes(lw, error.type);
    Arguments args = {.values = VALUES(to_any(lw, arguments), none_value(lw)), .is_packed = true};
    IrExpr *copy = new_temporary(lw);
    add_assign(lw, copy, error.expr);
    establish(lw, &lw->lowering->reads_attribute_dicts);
    VEC_EACH (i, classes) {
        Class *cls = classes.items[i];
        if (!class_is_exception(cls))
            continue;
        Branch branch = branch_begin(lw, test_classes(lw, error, (ClassVec){&cls, 1, 0}));
        add_assign(lw, copy, construct(lw, cls, args).expr);
        take_over_fields(lw, copy, error.expr, fields_of(cls));
        branch_end(lw, &branch);
    }
    return (Value){copy, error.type};
}

static bool is_copied_as_it_is(Lowerer *lw, Type type)
{
    if (!type_within(type, KIND_OBJECT | KIND_NONE) || !type.cls || type.cls->is_primitive)
        return false;
    ClassVec classes = possible_classes(lw, type);
    VEC_EACH (i, classes) {
        if (find_member(lw, classes.items[i], (Access){.name = "__deepcopy__"}) &&
            !has_serial_from_birth(classes.items[i]))
            return false;
    }
    return true;
}

// The copier may have lost track of types. A field need not, if its copy has the same class.
static Value as_original(Lowerer *lw, Value copy, Value original)
{
    if (!(copy.type.kinds & KIND_ANY) || !is_copied_as_it_is(lw, original.type))
        return copy;
    call_raw(lw, "check_copied_class", EXPRS(original.expr, copy.expr));
    return (Value){copy.expr, original.type};
}

static void map_field(Lowerer *lw, Value value, Field *field, Function *function, Value extra)
{
    if (!holds(lw, &field->is_stored) ||
        is_immutable(lw->program, place_type(lw->program, field->place), 0))
        return;
    IrExpr *old = hold(lw, static_field(lw, value.expr, field));
    Branch branch = branch_begin(lw, ir_not(lw->arena, test_missing(lw, old)));
    Value original = place_load(lw, field->place, old);
    Value mapped =
        as_original(lw, call_function(lw, function, NULL, ARGUMENTS(original, extra)), original);
    if (!lw->is_dead)
        add_assign(lw, static_field(lw, value.expr, field), place_store(lw, field->place, mapped));
    branch_end(lw, &branch);
}

static void map_fields(Lowerer *lw, Value value, Function *function, Value extra)
{
    ClassVec classes = static_classes(lw, value.type);
    VEC_EACH (i, classes) {
        const Map *fields = fields_of(classes.items[i]);
        Branch branch =
            branch_begin(lw, test_classes(lw, value, (ClassVec){&classes.items[i], 1, 0}));
        VEC_EACH (j, fields->entries)
            map_field(lw, value, fields->entries.items[j].value, function, extra);
        branch_end(lw, &branch);
    }
}

bool lower_copy_intrinsic(Lowerer *lw, const char *name, Expr *call, Value *result)
{
    if (!text_starts_with(name, "copying_"))
        return false;
    ExprVec args = call->call.args;
    Value value = lower_expr(lw, args.items[0]);
    *result = none_value(lw);
    if (lw->is_dead)
        *result = value;
    else if (text_equal(name, "copying_is_needless"))
        *result = bool_value(lw, is_immutable(lw->program, value.type, 0));
    else if (text_equal(name, "copying_is_flat"))
        *result = bool_value(lw, is_flat(lw, value.type));
    else if (text_equal(name, "copying_is_board"))
        *result = bool_value(lw, is_board(lw, value.type));
    else if (text_equal(name, "copying_keeps_keys"))
        *result = bool_value(lw, keeps_keys(lw, value));
    else if (text_equal(name, "copying_has_keyed_objects"))
        *result = bool_value(lw, has_keyed_objects(lw, value));
    else if (text_equal(name, "copying_map_keyed_objects"))
        map_keyed_objects(lw, value, known_symbol(lw, args.items[1])->function,
                          lower_expr(lw, args.items[2]));
    else if (text_equal(name, "copying_is_dynamic"))
        *result = (Value){test_dynamic(lw, value), TYPE_BOOL};
    else if (text_equal(name, "copying_is_static"))
        *result = (Value){test_classes(lw, value, static_classes(lw, value.type)), TYPE_BOOL};
    else if (text_equal(name, "copying_has_attribute_dict"))
        *result = bool_value(
            lw, copy_needs_attribute_dict(lw, value.type, static_classes(lw, value.type)));
    else if (text_equal(name, "copying_refuse_strangers"))
        refuse_strangers(lw, value);
    else if (text_equal(name, "copying_clone"))
        *result = clone_instance(lw, value);
    else if (text_equal(name, "copying_remake"))
        *result = remake_exception(lw, value, lower_expr(lw, args.items[1]));
    else
        map_fields(lw, value, known_symbol(lw, args.items[1])->function,
                   lower_expr(lw, args.items[2]));
    return true;
}
