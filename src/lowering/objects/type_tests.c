// isinstance() and type(), answered at compile time where the type is known.
#include "analysis/guesses.h"
#include "analysis/scopes.h"
#include "lowering/constructs.h"

enum { MOST_INLINE_IDS = 2, FIRST_NUMBERED_CLASS = 32 };

ClassVec tagged_descendants(Lowerer *lw, Class *cls)
{
    ClassVec found = {0};
    tag_common_scalars(lw, cls);
    watch_add(&lw->program->agenda, &cls->descendant_was_tagged);
    VEC_EACH (i, cls->descendants) {
        if (cls->descendants.items[i]->is_tagged.holds)
            VEC_PUSH(lw->arena, found, cls->descendants.items[i]);
    }
    return found;
}

// Ints, strings and None are the same raw and tagged, so nothing notes that they are tagged.
void tag_common_scalars(Lowerer *lw, Class *cls)
{
    if (cls->id == CLASS_NONE || cls->id == CLASS_INT || cls->id == CLASS_STR)
        class_tag(lw->program, cls, false);
}

IrExpr *test_class_ids(Lowerer *lw, IrExpr *id, ClassVec classes)
{
    IrExpr *found = ir_bool(lw->arena, false);
    VEC_EACH (i, classes) {
        IrExpr *own = ir_number(lw->arena, classes.items[i]->id);
        IrExpr *is_own = id->kind == IR_NUMBER ? ir_bool(lw->arena, id->number == own->number)
                                               : ir_binary(lw->arena, id, "==", own);
        found = ir_or(lw->arena, found, is_own);
    }
    return hold(lw, found);
}

// The result may be used as a value, and on HTML5 `is_string` and its kin give 1 or 0.
static IrExpr *test_bare(Lowerer *lw, Value value, const char *gml_type)
{
    bool is_text = text_equal(gml_type, "string");
    const char *test = lw->is_classic ? (is_text ? "is_string($0)" : "is_real($0)")
                       : is_text      ? "(typeof($0) == \"string\")"
                                      : "(typeof($0) == \"number\")";
    return pure_value(lw, test, EXPRS(value.expr), TYPE_BOOL).expr;
}

static IrExpr *test_exact_classes(Lowerer *lw, Value value, ClassVec classes)
{
    bool is_unsure = !type_class(lw->program, value.type) && type_form(value.type) == FORM_TAGGED;
    if (is_unsure && classes.count == 1 && classes.items[0]->id == CLASS_STR)
        return test_bare(lw, value, "string");
    bool are_records = is_unsure && !lw->is_classic && !lw->is_typed;
    VEC_EACH (i, classes)
        are_records &= classes.items[i]->id >= FIRST_NUMBERED_CLASS;
    return test_class_ids(lw,
                          are_records ? call_raw(lw, "record_id_or_zero", EXPRS(value.expr))
                                      : class_id_of(lw, value),
                          classes);
}

static void build_instance_test(Lowerer *lw)
{
    Class *cls = lw->instance->subject;
    Value value = next_parameter(lw, "value");
    IrExpr *id = class_id_of(lw, value);
    if (lw->instance->role == ROLE_DYNAMIC && may_be_subclassed(lw, cls)) {
        Branch branch = branch_begin(lw, test_dynamic_id(lw, id));
        IrExpr *found =
            call_raw(lw, "is_instance", EXPRS(value.expr, ir_number(lw->arena, cls->id)));
        lower_return(lw, (Value){found, TYPE_BOOL});
        branch_end(lw, &branch);
    }
    lower_return(lw, (Value){test_class_ids(lw, id, tagged_descendants(lw, cls)), TYPE_BOOL});
}

IrExpr *test_tagged_instance(Lowerer *lw, Value value, Class *cls, bool counts_dynamic)
{
    ClassVec classes = tagged_descendants(lw, cls);
    if (classes.count <= MOST_INLINE_IDS && !(counts_dynamic && may_be_subclassed(lw, cls)))
        return classes.count ? test_exact_classes(lw, value, classes) : ir_bool(lw->arena, false);
    bool is_new = false;
    const char *key = text_format(lw->arena, "is %d %d", cls->id, counts_dynamic);
    Instance *instance = instance_find(lw->lowering, key, build_instance_test, &is_new);
    if (is_new) {
        instance->subject = cls;
        instance->role = counts_dynamic ? ROLE_DYNAMIC : ROLE_PLAIN;
        instance->ir.name = text_format(lw->program->arena, "_py_is_%s", cls->name);
        instance->result = place_declared(lw->program, TYPE_BOOL);
        VEC_PUSH(lw->program->arena, instance->parameters, lw->program->any_place);
    }
    return instance_call(lw, instance, VALUES(value)).expr;
}

void warn_of_lost_kind(Lowerer *lw, Type type)
{
    if (type_kinds(type) != KINDS_NUMBER || type_form(type) != FORM_NUMBER)
        return;
    Diagnostic *warning = report(lw, "W0402",
                                 "this number may be an int or a float, and a whole "
                                 "float passes for an int here");
    warning->help = "keep to one kind of number, for example by starting from `0.0` instead of `0`";
}

ClassVec classes_of_type(Lowerer *lw, Type type)
{
    static const char *const names[] = {"NoneType", "bool", "int",      "float",
                                        "str",      NULL,   "function", "type"};
    ClassVec classes = type.kinds & KIND_OBJECT ? possible_classes(lw, type) : (ClassVec){0};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Class *cls = names[i] && (type.kinds & 1U << i) ? core_class(lw->program, names[i]) : NULL;
        if (cls)
            VEC_PUSH(lw->arena, classes, cls);
    }
    if (type.kinds & KIND_BOUND)
        VEC_PUSH(lw->arena, classes, core_class(lw->program, "method"));
    return classes;
}

IrExpr *test_instance(Lowerer *lw, Value value, Class *cls)
{
    if (lw->is_dead || class_is_object(cls))
        return ir_bool(lw->arena, true);
    value = adopt_as_instance_of(lw, value, cls);
    // Inside a built-in, a value of a primitive class may really be of a dynamic subclass.
    bool is_believed =
        lw->is_typed && (value.type.kinds & KIND_INEXACT) && !class_inherits(value.type.cls, cls);
    if ((value.type.kinds & KIND_ANY) || is_believed)
        return test_tagged_instance(lw, to_any(lw, value), cls, true);
    ClassVec possible = classes_of_type(lw, value.type);
    ClassVec matching = {0};
    const Class *other = NULL;
    VEC_EACH (i, possible) {
        if (class_inherits(possible.items[i], cls))
            VEC_PUSH(lw->arena, matching, possible.items[i]);
        else
            other = possible.items[i];
    }
    if (!matching.count || matching.count == possible.count)
        return ir_bool(lw->arena, matching.count > 0);
    warn_of_lost_kind(lw, value.type);
    if (matching.count == possible.count - 1 && other->id == CLASS_STR)
        return hold(lw, ir_not(lw->arena, test_bare(lw, value, "string")));
    if (matching.count == possible.count - 1 && other->id == CLASS_NONE)
        return hold(lw, ir_not(lw->arena, test_none(lw, value)));
    if ((type_kinds(value.type) & ~(unsigned)KIND_OBJECT) == KIND_INT && possible.count == 2) {
        IrExpr *is_int = test_bare(lw, value, "number");
        return other->id == CLASS_INT ? hold(lw, ir_not(lw->arena, is_int)) : is_int;
    }
    return test_exact_classes(lw, value, matching);
}

static bool collect_classes(Lowerer *lw, const Expr *expr, ClassVec *classes)
{
    if (expr->kind == EXPR_TUPLE) {
        VEC_EACH (i, expr->items) {
            if (!collect_classes(lw, expr->items.items[i], classes))
                return false;
        }
        return true;
    }
    if (expr->kind == EXPR_BINARY && expr->binary.op == OP_BIT_OR)
        return collect_classes(lw, expr->binary.left, classes) &&
               collect_classes(lw, expr->binary.right, classes);
    const Symbol *symbol = symbol_of_expr(lw->program, lw->scope, expr);
    if (!symbol || symbol->meaning != MEANING_CLASS)
        return false;
    VEC_PUSH(lw->arena, *classes, symbol->cls);
    return true;
}

static bool are_all_exceptions(ClassVec classes)
{
    VEC_EACH (i, classes) {
        if (!class_is_exception(classes.items[i]))
            return false;
    }
    return true;
}

// A built-in function is stored as any other, and only passes for one of a class of its own.
static bool may_be_builtin_function(Lowerer *lw, Type type)
{
    return (type.kinds & (KIND_ANY | KIND_FUNCTION)) && !lw->is_typed &&
           holds(lw, feature_is_needed(lw, "built-in functions"));
}

// What an expanded IntEnum, StrEnum or named tuple is known by.
static const char *stand_in_method(int id)
{
    return id == CLASS_INT   ? "__pygml_number__"
           : id == CLASS_STR ? "__pygml_str__"
                             : "__pygml_tuple__";
}

bool may_pass_for(Lowerer *lw, Type type, int id)
{
    bool may_be_static =
        (type.kinds & KIND_ANY) || ((type.kinds & KIND_OBJECT) && !type.cls->is_primitive);
    // The library has tests of its own for ints and tuples.
    bool is_asked = id == CLASS_STR || ((id == CLASS_INT || id == CLASS_TUPLE) &&
                                        lw->scope->module->kind == MODULE_USER);
    return is_asked && may_be_static && map_get(&lw->program->method_names, stand_in_method(id));
}

// `found`, or else whether the value passes for an instance of the class.
static IrExpr *or_passes_for(Lowerer *lw, IrExpr *found, Value value, const Class *cls)
{
    if (ir_is_bool(found, true) || !may_pass_for(lw, value.type, cls->id))
        return found;
    Access access = {.kind = ACCESS_HAS_SPECIAL, .name = stand_in_method(cls->id)};
    found = hold(lw, found);
    if (found->kind == IR_BOOL)
        return access_value(lw, value, access).expr;
    Branch branch = branch_begin(lw, ir_not(lw->arena, found));
    add_assign(lw, found, access_value(lw, value, access).expr);
    branch_end(lw, &branch);
    return found;
}

static IrExpr *test_instance_of_value(Lowerer *lw, Value value, Value cls)
{
    if (!(cls.type.kinds & KIND_INEXACT) && !may_be_builtin_function(lw, value.type))
        return or_passes_for(lw, test_instance(lw, value, cls.type.cls), value, cls.type.cls);
    const char *test = cls.type.cls->is_primitive ? "passes_for_instance" : "is_instance";
    return call_raw(lw, test, EXPRS(spread(lw, value, REACH_COMPARED).expr, cls.expr));
}

IrExpr *test_instance_of(Lowerer *lw, Value value, Expr *classes, bool in_except)
{
    ClassVec known = {0};
    if (!collect_classes(lw, classes, &known) || (in_except && !are_all_exceptions(known))) {
        Value wanted = lower_expr(lw, classes);
        if (!in_except && type_kinds(wanted.type) == KIND_CLASS && wanted.type.cls)
            return test_instance_of_value(lw, value, wanted);
        wanted = spread(lw, wanted, REACH_SHOWN);
        warn_of_lost_kind(lw, value.type);
        // Such a hook is handed the value's class.
        bool may_be_hooked = !in_except && map_get(&lw->program->method_names, "__subclasshook__");
        value = spread(lw, value, may_be_hooked ? REACH_ESCAPED : REACH_COMPARED);
        return call_raw(lw, in_except ? "exception_matches" : "isinstance",
                        EXPRS(value.expr, wanted.expr));
    }
    bool has_int = false;
    bool has_float = false;
    VEC_EACH (i, known) {
        has_int |= known.items[i]->id == CLASS_INT;
        has_float |= known.items[i]->id == CLASS_FLOAT;
    }
    if (has_int && has_float && type_within(value.type, KINDS_NUMBER | KIND_BOOL))
        return ir_bool(lw->arena, true);
    IrExpr *found = ir_bool(lw->arena, false);
    for (int i = 0; i < known.count && !ir_is_bool(found, true); i++)
        found = hold(lw, ir_or(lw->arena, found, test_instance(lw, value, known.items[i])));
    VEC_EACH (i, known)
        found = or_passes_for(lw, found, value, known.items[i]);
    return found;
}

static void note_class_taken(Lowerer *lw, Type type)
{
    const Function *function = scope_frame(lw->scope)->function;
    bool is_object = type.kinds & KIND_OBJECT;
    // The result will then be a class of which nothing is known.
    if (is_object && type_kinds(type) != KIND_OBJECT)
        class_set_at_large(lw->program, type.cls, type.kinds & KIND_INEXACT);
    if (lw->scope->module->kind == MODULE_USER && !(function && function->def->is_generated))
        guesses_note_type_taken(lw->program, type);
}

Value type_of_value(Lowerer *lw, Value value)
{
    if (lw->is_dead)
        return unreachable(lw);
    note_class_taken(lw, value.type);
    if (may_be_builtin_function(lw, value.type)) {
        class_tag(lw->program, core_class(lw->program, "builtin_function_or_method"), false);
        IrExpr *tagged = spread(lw, value, REACH_COMPARED).expr;
        return (Value){call_raw(lw, "apparent_class_id", EXPRS(tagged)), TYPE_OF(KIND_CLASS)};
    }
    Class *cls = type_class(lw->program, value.type);
    if (cls && !(value.type.kinds & KIND_INEXACT))
        return class_value(lw, cls);
    if (cls && !cls->is_primitive)
        return (Value){class_id_of(lw, value), {.kinds = KIND_CLASS | KIND_INEXACT, .cls = cls}};
    warn_of_lost_kind(lw, value.type);
    value = spread(lw, value, REACH_COMPARED);
    return (Value){class_id_of(lw, value), TYPE_OF(KIND_CLASS)};
}
