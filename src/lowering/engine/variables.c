// An instance's attributes, which are its instance variables. One that only Python uses has a type
// like any field. One that GML names is open: it holds GML's own values, and may hold anything.
#include "analysis/scopes.h"
#include "lowering/engine/game.h"

#include <string.h>

typedef struct {
    Class *cls;
    const char *name; // in GML
    Field *field;
    bool is_open;
    Type believed; // if it is open
} Variable;

const ApiName *builtin_variable(Lowerer *lw, const char *name)
{
    const ApiName *api = api_find(lw->arena, lw->program->target, name);
    return api && api->kind == API_INSTANCE_VARIABLE ? api : NULL;
}

const char *legal_name(Arena *arena, const char *name)
{
    enum { LONGEST_STEM = 62, HASH_LENGTH = 9 };
    Buffer legal = {.arena = arena};
    unsigned hash = 0;
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        hash = hash * 31 + *at;
        if (*at > 0x7F)
            buffer_format(&legal, "_%02x", *at);
        else
            buffer_add_char(&legal, (char)(*at == '.' ? '_' : *at));
    }
    return legal.length <= LONGEST_STEM
               ? buffer_str(&legal).bytes
               : text_format(arena, "%.*s_%08x", LONGEST_STEM - HASH_LENGTH, legal.bytes, hash);
}

static bool is_taken(const Program *program, const char *name)
{
    return api_has(program->target, name) || text_starts_with(name, "py_") ||
           (program->host && map_get(&program->host->names, name)) ||
           map_get(&program->definition_names, name);
}

// `health` becomes `health_`, which in turn makes way for it.
static const char *variable_name(Lowerer *lw, const char *attribute)
{
    const char *name = legal_name(lw->arena, attribute);
    if (is_taken(lw->program, name) || holds(lw, named_fact(lw, "displaced", name))) {
        name = text_format(lw->arena, "%s_", name);
        establish(lw, named_fact(lw, "displaced", name));
    }
    return name;
}

void open_variable(Lowerer *lw, const char *name)
{
    establish(lw, named_fact(lw, "open", name ? name : "*"));
}

static bool is_named_by_gml(Lowerer *lw, const char *name)
{
    return host_mentions(lw->program, name) || holds(lw, named_fact(lw, "open", name)) ||
           holds(lw, named_fact(lw, "open", "*")) || instances_change(lw);
}

Field *variable_field(Lowerer *lw, Class *cls, const char *name)
{
    Field *field = map_get(&cls->family->fields, name);
    return field ? field
                 : class_field(lw->program, cls, text_format(lw->program->arena, "%s", name));
}

// The GML around loose files is unknown. It is taken to own the variables of its own objects, and
// those that the Python never assigns.
static bool is_open(Lowerer *lw, Class *cls, const char *attribute)
{
    if (is_named_by_gml(lw, variable_name(lw, attribute)))
        return true;
    if (!is_loose(lw->program) || class_find_member(cls, attribute, NULL))
        return false;
    return cls->family->classes.items[0]->module->kind == MODULE_ENGINE ||
           (cls->module->kind == MODULE_USER && !python_uses(lw, USE_ASSIGNS_ATTRIBUTE, attribute));
}

bool variable_may_exist(Lowerer *lw, Class *cls, const char *name)
{
    return builtin_variable(lw, name) || holds(lw, &variable_field(lw, cls, name)->is_stored) ||
           is_open(lw, cls, name);
}

// `hp: int` in the class, or `self.hp: int = 3` in a method.
static const Expr *annotation_in(StmtVec body, const char *name, bool is_method)
{
    VEC_EACH (i, body) {
        const Stmt *stmt = body.items[i];
        const Expr *target = stmt->kind == STMT_ANN_ASSIGN ? stmt->ann_assign.target : NULL;
        if (target && (target->kind == EXPR_ATTRIBUTE) == is_method &&
            text_equal(expr_last_name(target), name))
            return stmt->ann_assign.annotation;
        const Expr *found = stmt->kind == STMT_FUNCTION_DEF && !is_method
                                ? annotation_in(stmt->function->body, name, true)
                                : NULL;
        if (found)
            return found;
    }
    return NULL;
}

static Type believed_type(Lowerer *lw, const Class *cls, const char *name)
{
    VEC_EACH (i, cls->mro) {
        const Class *owner = cls->mro.items[i];
        const Expr *annotation =
            owner->is_primitive ? NULL : annotation_in(owner->def->body, name, false);
        if (annotation)
            return annotated_type(lw, owner->module->scope, annotation);
    }
    return TYPE_ANY;
}

static Variable find_variable(Lowerer *lw, Class *cls, const char *attribute)
{
    Variable variable = {cls, variable_name(lw, attribute), variable_field(lw, cls, attribute),
                         is_open(lw, cls, attribute), TYPE_ANY};
    if (variable.is_open)
        variable.believed = believed_type(lw, cls, attribute);
    reserve_name(lw, variable.name);
    return variable;
}

static void store(Lowerer *lw, IrExpr *id, const Variable *variable, Value value)
{
    Field *field = variable->field;
    class_store_field(lw->program, variable->cls, field);
    IrExpr *stored = variable->is_open ? shared_to_gml(lw, field->place, value)
                                       : place_store(lw, field->place, value);
    add_assign(lw, instance_variable(lw, id, variable->name, NULL), stored);
    if (!needs_root(lw, value.type))
        return;
    establish(lw, named_fact(lw, "remembered", field->name));
    call_raw(lw, "remember_field", EXPRS(id, ir_text(lw->arena, variable->name)));
}

void remember_copied_variables(Lowerer *lw, IrExpr *id)
{
    ClassVec classes =
        class_instantiated_descendants(lw->program, lw->arena, game_object_root(lw->program));
    Map names = {0};
    VEC_EACH (i, classes) {
        Family *family = classes.items[i]->family;
        watch_add(&lw->program->agenda, &family->fields_changed);
        VEC_EACH (j, family->fields.entries) {
            Field *field = family->fields.entries.items[j].value;
            if (holds(lw, named_fact(lw, "remembered", field->name)))
                map_put(lw->arena, &names, variable_name(lw, field->name), field);
        }
    }
    VEC_EACH (i, names.entries)
        call_raw(lw, "remember_field", EXPRS(id, ir_text(lw->arena, names.entries.items[i].key)));
}

static Value load(Lowerer *lw, IrExpr *id, const Variable *variable)
{
    IrExpr *expr = hold(lw, instance_variable(lw, id, variable->name, NULL));
    if (!variable->is_open)
        return place_load(lw, variable->field->place, expr);
    // An annotation that the program contradicts with None is ignored.
    Type believed = variable->believed;
    bool holds_none = place_type(lw->program, variable->field->place).kinds & KIND_NONE;
    if ((believed.kinds & KIND_ANY) || (holds_none && !type_is_game_object(believed)))
        return shared_from_gml(lw, variable->field->name, variable->field->place, expr);
    return believed_from_gml(lw, expr, believed);
}

static IrExpr *test_exists(Lowerer *lw, IrExpr *id, const Variable *variable)
{
    return call_raw(lw, "has_gml_variable", EXPRS(id, ir_text(lw->arena, variable->name)));
}

// No instance variable can be removed, so a deleted one holds MISSING.
static IrExpr *test_set(Lowerer *lw, IrExpr *id, const Variable *variable)
{
    IrExpr *exists = test_exists(lw, id, variable);
    if (!holds(lw, &variable->field->is_deleted))
        return exists;
    IrExpr *is_set = new_temporary(lw);
    add_assign(lw, is_set, exists);
    Branch branch = branch_begin(lw, exists);
    IrExpr *value = hold(lw, instance_variable(lw, id, variable->name, NULL));
    add_assign(lw, is_set, ir_not(lw->arena, test_missing(lw, value)));
    branch_end(lw, &branch);
    return is_set;
}

static bool is_taken_for_set(Lowerer *lw, const ClassGroup *group, const Variable *variable,
                             Access access)
{
    if (holds(lw, &variable->field->is_deleted))
        return false;
    if (group->member)
        return is_copied_attribute(lw, variable->cls, group->member);
    if (access.kind == ACCESS_HAS || access.kind == ACCESS_FIND)
        return false;
    // GameMaker stops by itself, and names the variable.
    if (variable->is_open && !may_catch(lw))
        return true;
    VEC_EACH (i, group->classes) {
        if (!create_sets_variable(group->classes.items[i], access.name))
            return false;
    }
    return true;
}

static Value as_asked(Lowerer *lw, Value found, Access access)
{
    if (access.kind == ACCESS_HAS)
        return bool_value(lw, true);
    return access.kind == ACCESS_FIND ? to_any(lw, found) : found;
}

static Value read_builtin(Lowerer *lw, Value receiver, const ApiName *api)
{
    if (text_equal(api->name, "id"))
        return receiver;
    return access_builtin(lw, live_instance_id(lw, receiver), api, NULL, NULL);
}

static Value read_variable(Lowerer *lw, Value receiver, const ClassGroup *group, Access access)
{
    Class *cls = group->classes.items[0];
    const ApiName *api = builtin_variable(lw, access.name);
    if (api)
        return as_asked(lw, read_builtin(lw, receiver, api), access);
    if (!variable_may_exist(lw, cls, access.name)) {
        if (access.kind == ACCESS_GET)
            report(lw, "W0401",
                   "this always raises AttributeError: '%s' object has no attribute '%s'",
                   cls->name, access.name)
                ->help = "give it a first value in `create`";
        return access_absent(lw, receiver, access);
    }
    Variable variable = find_variable(lw, cls, access.name);
    IrExpr *id = live_instance_id(lw, receiver);
    Choice choice = {.keeps_kinds = true};
    Branch branch = branch_begin(lw, is_taken_for_set(lw, group, &variable, access)
                                         ? ir_bool(lw->arena, false)
                                         : ir_not(lw->arena, test_set(lw, id, &variable)));
    if (!lw->is_dead)
        choice_add(lw, &choice, read_object_member(lw, receiver, group->member, access));
    branch_else(lw, &branch);
    choice_add(lw, &choice,
               access.kind == ACCESS_HAS ? bool_value(lw, true)
                                         : as_asked(lw, load(lw, id, &variable), access));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

static void write_variable(Lowerer *lw, Value receiver, Class *cls, Access access)
{
    const ApiName *api = builtin_variable(lw, access.name);
    IrExpr *id = live_instance_id(lw, receiver);
    if (api) {
        access_builtin(lw, id, api, NULL, access.args.values.items);
        return;
    }
    Variable variable = find_variable(lw, cls, access.name);
    // The IDE's variable definitions, and the struct given to `instance_create_*`, come first.
    bool may_be_given = access.is_private && variable.is_open && !lw->is_classic;
    Branch branch =
        branch_begin(lw, may_be_given ? ir_not(lw->arena, test_exists(lw, id, &variable))
                                      : ir_bool(lw->arena, true));
    store(lw, id, &variable, access.args.values.items[0]);
    branch_end(lw, &branch);
}

static Value delete_variable(Lowerer *lw, Value receiver, Class *cls, Access access)
{
    if (builtin_variable(lw, access.name) ||
        host_mentions(lw->program, variable_name(lw, access.name)))
        return refuse_access(
            lw, "E0308",
            text_format(lw->arena, "`%s` cannot be deleted, as GML uses it", access.name),
            "assign it a value that stands for nothing, such as None");
    Variable variable = find_variable(lw, cls, access.name);
    IrExpr *id = live_instance_id(lw, receiver);
    establish(lw, &variable.field->is_deleted);
    Branch branch = branch_begin(lw, ir_not(lw->arena, test_set(lw, id, &variable)));
    access_absent(lw, receiver, access);
    branch_end(lw, &branch);
    add_assign(lw, instance_variable(lw, id, variable.name, NULL), lw->missing);
    return none_value(lw);
}

Value access_variable(Lowerer *lw, Value receiver, const ClassGroup *group, Access access)
{
    if (access.kind == ACCESS_DELETE)
        return delete_variable(lw, receiver, group->classes.items[0], access);
    if (access.kind == ACCESS_SET) {
        write_variable(lw, receiver, group->classes.items[0], access);
        return none_value(lw);
    }
    if (group->member && !variable_may_exist(lw, group->classes.items[0], access.name))
        return read_object_member(lw, receiver, group->member, access);
    if (access.kind != ACCESS_CALL)
        return read_variable(lw, receiver, group, access);
    Value callee =
        read_variable(lw, receiver, group, (Access){.kind = ACCESS_GET, .name = access.name});
    return call_value(lw, callee, access.args);
}
