// Stores and removals in dicts and sets whose keys' codes are known. The upkeep of the size and of
// the order is done by calls of its own, which the range analysis drops if nothing reads them:
//
//     if (!ds_map_exists(bag[1], item)) { _py_Keyed__count(bag, 1); _py_Keyed__enter(bag, ...); }
//     ds_map_replace(bag[1], item, count);
#include "lowering/constructs.h"

static void call_own(Lowerer *lw, Value owner, const char *name, IrExprVec args)
{
    if (!lw->is_dead)
        call_typed_raw(lw, class_find_member(owner.type.cls, name, NULL)->function, args);
}

static void add_to_size(Lowerer *lw, Value owner, int change)
{
    call_own(lw, owner, "_count", EXPRS(owner.expr, ir_number(lw->arena, change)));
}

typedef struct {
    Value owner;
    IrExpr *code;
    IrExpr *key;
    IrExpr *value; // 0 in a set
    bool is_of_dict;
} Entry;

// The arguments are a set and a member, or a dict, a key and a value.
static bool prepare_entry(Lowerer *lw, Arguments args, Entry *entry)
{
    const Value *values = args.values.items;
    Type type = values[0].type;
    *entry = (Entry){.owner = values[0], .is_of_dict = type.count == 2};
    if (lw->is_dead || type_kinds(type) != KIND_OBJECT || type.count != args.values.count - 1)
        return false;
    // Reading the keys' type before this key is among them would only cost another run.
    place_add(lw->program, type.items[0], values[1].type);
    entry->code = short_key_code(lw, ARGUMENTS(values[0], values[1])).expr;
    if (!entry->code)
        return false;
    entry->key = place_store(lw, type.items[0], values[1]);
    entry->value = entry->is_of_dict
                       ? place_store_under(lw, type.items[1], values[1].expr, values[2])
                       : ir_number(lw->arena, 0);
    return true;
}

static void store_value(Lowerer *lw, const Entry *entry)
{
    call_raw(lw, "keyed_set", EXPRS(entry->owner.expr, entry->code, entry->value));
}

static void enter_key(Lowerer *lw, const Entry *entry)
{
    call_own(lw, entry->owner, "_enter", EXPRS(entry->owner.expr, entry->code, entry->key));
}

Value short_store(Lowerer *lw, Arguments args)
{
    Entry entry;
    if (!prepare_entry(lw, args, &entry))
        return GENERAL;
    IrExpr *is_present = call_raw(lw, "keyed_has", EXPRS(entry.owner.expr, entry.code));
    Branch branch = branch_begin(lw, ir_not(lw->arena, is_present));
    add_to_size(lw, entry.owner, 1);
    enter_key(lw, &entry);
    if (!entry.is_of_dict)
        store_value(lw, &entry);
    branch_end(lw, &branch);
    if (entry.is_of_dict)
        store_value(lw, &entry);
    return none_value(lw);
}

// What the factory of a defaultdict gives, where the type of its values tells; else GENERAL.
static Value known_default(Lowerer *lw, Type dict)
{
    if (may_be_subclassed(lw, dict.cls) || holds(lw, feature_is_needed(lw, "own factories")))
        return GENERAL;
    Type type = place_type(lw->program, dict.items[1]);
    if (type_kinds(type) == KIND_INT || type_kinds(type) == KIND_FLOAT)
        return (Value){ir_number(lw->arena, 0), TYPE_OF(type_kinds(type))};
    if (type_is_instance(type, CLASS_LIST))
        return make_list(lw, NO_VALUES);
    bool is_keyed = is_exact_builtin(lw, type, "set") || is_exact_builtin(lw, type, "dict");
    return is_keyed ? construct(lw, type.cls, NO_ARGUMENTS) : GENERAL;
}

// Gives what it has stored.
static IrExpr *supply_default(Lowerer *lw, Value dict, Value code, Value key)
{
    Place **places = dict.type.items;
    Value made = known_default(lw, dict.type);
    if (!made.expr) {
        Function *supply = class_find_member(dict.type.cls, "_supply", NULL)->function;
        return place_store(lw, places[1], call_typed(lw, supply, ARGUMENTS(dict, code, key)));
    }
    Entry entry = {dict, code.expr, place_store(lw, places[0], key), .is_of_dict = true};
    entry.value = place_store_under(lw, places[1], key.expr, made);
    add_to_size(lw, dict, 1);
    enter_key(lw, &entry);
    store_value(lw, &entry);
    return entry.value;
}

// The table gives None for an absent code, so None must not be among the values.
Value short_item_or_default(Lowerer *lw, Arguments args)
{
    Value dict = args.values.items[0];
    if (type_kinds(dict.type) != KIND_OBJECT || dict.type.count != 2 ||
        (place_type(lw->program, dict.type.items[1]).kinds & (KIND_NONE | KIND_ANY)))
        return GENERAL;
    Value code = short_key_code(lw, args);
    if (!code.expr)
        return GENERAL;
    IrExpr *found = new_temporary(lw);
    add_assign(lw, found, call_raw(lw, "keyed_get", EXPRS(dict.expr, code.expr)));
    Branch branch = branch_begin(lw, test_none(lw, (Value){found, TYPE_ANY}));
    add_assign(lw, found, supply_default(lw, dict, code, args.values.items[1]));
    branch_end(lw, &branch);
    // A subclass's `__missing__` need not store anything.
    if (!may_be_subclassed(lw, dict.type.cls))
        note_key_held(lw, dict, code.expr);
    return place_load(lw, dict.type.items[1], found);
}

bool store_in_display(Lowerer *lw, Arguments args, bool is_new_key)
{
    Entry entry;
    if (!knows_types(lw) || !prepare_entry(lw, args, &entry))
        return false;
    IrExpr *owner = entry.owner.expr;
    if (is_new_key) {
        store_value(lw, &entry);
        add_to_size(lw, entry.owner, 1);
        enter_key(lw, &entry);
    } else if (entry.is_of_dict && entry.key->kind == IR_STRING) {
        call_own(lw, entry.owner, "_put_text", EXPRS(owner, entry.key, entry.value));
    } else {
        call_own(lw, entry.owner, "_put", EXPRS(owner, entry.code, entry.key, entry.value));
    }
    return true;
}

Value short_remove(Lowerer *lw, Arguments args)
{
    Value owner = args.values.items[0];
    IrExprVec key = EXPRS(owner.expr, args.values.items[1].expr);
    if (type_kinds(owner.type) != KIND_OBJECT ||
        !type_within(args.values.items[1].type, KIND_STR | KIND_INT))
        return GENERAL;
    call_own(lw, owner, "_drop", key);
    add_to_size(lw, owner, -1);
    call_own(lw, owner, "_strike", key);
    return none_value(lw);
}

Value short_size(Lowerer *lw, Arguments args)
{
    Value owner = args.values.items[0];
    if (type_kinds(owner.type) != KIND_OBJECT)
        return GENERAL;
    return lw->is_dead ? unreachable(lw) : (Value){read_field_named(lw, owner, "size"), TYPE_INT};
}
