// An object's methods. One that is called on the running instance is a script with no `self`, as
// in GML. For any other instance it takes the id, and only its engine calls stand in a `with`.
#include "analysis/scopes.h"
#include "lowering/engine/game.h"

// Further ways of calling are left to the general rules, which bound them.
enum { MOST_METHOD_INSTANCES = 16 };

static Symbol *parameter_symbol(const Function *function, int index)
{
    return map_get(&function->scope->symbols, function->def->params.items[index].name);
}

// A generator outlives the event, and the instance may not.
static bool keeps_reference(const Function *function, int index)
{
    const Symbol *symbol = parameter_symbol(function, index);
    return !function->is_generator && symbol->binding_count == 1 && !symbol->is_deleted &&
           !symbol->is_assigned_elsewhere &&
           function->def->params.items[index].kind <= PARAM_ORDINARY;
}

Value bind_reference(Lowerer *lw, int index, Value reference)
{
    const Function *function = lw->instance->function;
    if (!keeps_reference(function, index))
        return held_value(lw, reference.expr, reference.type);
    local_of(lw, parameter_symbol(function, index))->alias = reference.expr;
    return reference;
}

static void build_method(Lowerer *lw)
{
    const FunctionDef *def = lw->instance->function->def;
    Place *receivers = lw->instance->subject;
    bool takes_id = lw->instance->parameters.count == def->params.count;
    IrExpr *id = takes_id ? next_parameter(lw, def->params.items[0].name).expr : own_id(lw);
    ValueVec values = {0};
    Value self = bind_reference(lw, 0, reference_to(lw, id, place_type(lw->program, receivers)));
    VEC_PUSH(lw->arena, values, self);
    for (int i = 1; i < def->params.count; i++) {
        Value value = next_parameter(lw, def->params.items[i].name);
        VEC_PUSH(lw->arena, values, value);
    }
    lower_function_body(lw, values);
}

static const char *running_object_name(Lowering *lowering, Class *receiver, const Function *method)
{
    return object_name(lowering, class_is_game_object(method->owner) ? method->owner : receiver);
}

// NULL if the method has too many already.
static Instance *method_instance(Lowerer *lw, Function *function, ValueVec values, bool is_own)
{
    Lowering *lowering = lw->lowering;
    Map *by_types = &instances_of(lw->program, function)->by_types;
    const char *key = types_key(lw, is_own ? "own " : "other ", values);
    if (by_types->entries.count >= MOST_METHOD_INSTANCES && !map_get(by_types, key))
        return NULL;
    bool is_new = false;
    Instance *instance = instance_find_among(lowering, by_types, key, build_method, &is_new);
    if (!is_new)
        return instance;
    describe_instance(lowering, instance, function);
    instance->ir.signature = NULL;
    if (is_own)
        instance->ir.self_object =
            running_object_name(lowering, values.items[0].type.cls, function);
    else
        instance->ir.name = text_format(lw->program->arena, "%s_of", instance->ir.name);
    instance->subject = place_create(lw->program);
    instance_add_parameters(lowering, instance, values.count - is_own);
    instance->result->keeps_kinds = true;
    return instance;
}

bool call_object_method(Lowerer *lw, Function *function, ValueVec values, Value *result)
{
    if (!function->owner || function->method_kind != METHOD_PLAIN || !values.count)
        return false;
    Value *self = values.items;
    if ((self->type.kinds & KIND_ANY) && class_is_game_object(function->owner))
        self->type = type_of_object(function->owner, false);
    if (!type_is_game_object(self->type) || !keeps_reference(function, 0))
        return false;
    bool is_own = id_at_hand(*self) && is_own_id(id_at_hand(*self));
    Instance *instance = method_instance(lw, function, values, is_own);
    if (!instance)
        return false;
    place_add(lw->program, instance->subject, self->type);
    ValueVec args = {0};
    if (!is_own) {
        Value id = {live_instance_id(lw, *self), TYPE_INT};
        VEC_PUSH(lw->arena, args, id);
    }
    for (int i = 1; i < values.count; i++)
        VEC_PUSH(lw->arena, args, values.items[i]);
    *result = instance_call(lw, instance, args);
    return true;
}

static bool has_object_below(const Class *cls)
{
    VEC_EACH (i, cls->descendants) {
        if (class_is_game_object(cls->descendants.items[i]))
            return true;
    }
    return false;
}

const FunctionDef *member_definition(const Member *member)
{
    if (member->kind == MEMBER_METHOD)
        return member->function->def;
    bool is_defined = member->kind == MEMBER_DATA && member->symbol && !member->value;
    for (int i = 0; is_defined && i < member->owner->def->body.count; i++) {
        const Stmt *stmt = member->owner->def->body.items[i];
        if (stmt->kind == STMT_FUNCTION_DEF && text_equal(stmt->function->name, member->name))
            return stmt->function;
    }
    return NULL;
}

void call_member(Lowerer *lw, const Member *member, Value self, Arguments args)
{
    if (member->function)
        use_function(lw, member->function, &self, (Access){.kind = ACCESS_CALL, .args = args});
    else
        read_object_member(lw, self, member, (Access){.kind = ACCESS_CALL, .args = args});
}

// Only the name of its first parameter tells what a decorated method is given.
static bool takes_instance(const Function *function)
{
    const FunctionDef *def = function->def;
    return def->params.count && (function->owner ? function->method_kind == METHOD_PLAIN
                                                 : text_equal(def->params.items[0].name, "self"));
}

const Function *enclosing_method(const Lowerer *lw)
{
    for (const Scope *scope = lw->scope; scope; scope = scope->parent) {
        const Class *cls = scope->function && scope->parent ? scope->parent->cls : NULL;
        if (cls)
            return takes_instance(scope->function) && !cls->is_primitive && has_object_below(cls)
                       ? scope->function
                       : NULL;
    }
    return NULL;
}

// A closure has `self` only if it mentions it. This adds a mention for the next round.
static bool closure_has(Lowerer *lw, const Function *closure, const Symbol *self)
{
    VEC_EACH (i, closure->free_symbols) {
        if (closure->free_symbols.items[i] == self)
            return true;
    }
    Arena *arena = lw->program->memory->arena;
    Stmt *mention = stmt_create(arena, STMT_EXPR, closure->span);
    mention->value = expr_create(arena, EXPR_NAME, closure->span);
    mention->value->name = text_format(arena, "%s", self->name);
    VEC_PUSH(arena, closure->def->body, mention);
    lw->program->needs_another_round = true;
    return false;
}

IrExpr *subject_id(Lowerer *lw)
{
    const Function *method = enclosing_method(lw);
    Symbol *symbol = method ? parameter_symbol(method, 0) : NULL;
    if (!symbol || lw->is_dead || scope_find(lw->scope, symbol->name) != symbol)
        return NULL;
    const Function *frame = scope_frame(lw->scope)->function;
    if (frame != method && (lw->program->needs_another_round || !closure_has(lw, frame, symbol)))
        return NULL;
    Value self = symbol_load(lw, symbol);
    if ((self.type.kinds & KIND_ANY) && class_is_game_object(method->scope->parent->cls))
        return call_raw(lw, "instance_to_gml", EXPRS(self.expr));
    return type_is_game_object(self.type) ? id_of_instance(lw, self) : NULL;
}
