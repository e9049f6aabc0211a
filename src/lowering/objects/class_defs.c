// The `class` statement, and making instances.
#include "analysis/guesses.h"
#include "analysis/scopes.h"
#include "lowering/constructs.h"

static void lower_class_body(Lowerer *lw, const ClassDef *def)
{
    Scope *outer = lw->scope;
    lw->scope = def->scope;
    VEC_EACH (i, def->body) {
        if (!def->scope->cls || !stmt_promises_member(def->body.items[i]))
            lower_stmt(lw, def->body.items[i]);
    }
    lw->scope = outer;
}

static Value lower_namespace(Lowerer *lw, const ClassDef *def)
{
    Value outer = lw->namespace;
    Value namespace = lw->namespace = make_dict(lw);
    type_spread(lw->program, namespace.type, REACH_ESCAPED);
    const char *doc = body_docstring(lw->arena, def->body);
    if (doc && lw->scope->module->kind == MODULE_USER)
        subscript_set(lw, namespace, (Index){.parts = {str_value(lw, "__doc__")}},
                      str_value(lw, doc));
    lower_class_body(lw, def);
    lw->namespace = outer;
    return namespace;
}

static Value lower_dynamic_class(Lowerer *lw, const ClassDef *def)
{
    Program *program = lw->program;
    guess_withdraw(program, def);
    note_dynamic_comparisons(lw, def);
    KeywordVec keywords = {0};
    VEC_EACH (i, def->keywords) {
        if (!text_equal(def->keywords.items[i].name, "metaclass"))
            VEC_PUSH(lw->arena, keywords, def->keywords.items[i]);
    }
    const Value *bases = arguments_pack(lw, lower_arguments(lw, def->bases, keywords)).values.items;
    VEC_EACH (i, def->scope->symbols.entries)
        establish(lw, name_is_class_member(lw, def->scope->symbols.entries.items[i].key));
    Symbol *class_cell = def->scope->class_cell;
    IrExpr *cell = ir_undefined(lw->arena);
    if (class_cell) {
        class_cell->meaning = MEANING_VARIABLE;
        cell = call_raw(lw, "new_cell", EXPRS(lw->missing));
        add_assign(lw, cell_variable(lw, class_cell), cell);
        place_add(program, local_of(lw, class_cell)->place, TYPE_ANY);
    }
    Value namespace = lower_namespace(lw, def);
    IrExprVec args =
        EXPRS(ir_text(lw->arena, WRITTEN_NAME(def)), ir_text(lw->arena, def->scope->qualified_name),
              module_attribute(lw, lw->scope->module, "__name__").expr, bases[0].expr,
              namespace.expr, bases[1].expr, cell);
    return untag(lw, call_raw(lw, "build_class", args), TYPE_ANY);
}

void lower_class_def(Lowerer *lw, Stmt *stmt)
{
    const ClassDef *def = stmt->class_def;
    Symbol *symbol = scope_find(lw->scope, def->name);
    symbol_resolve(lw->program, symbol);
    if (def->scope->cls) {
        if (lw->scope->cls)
            establish(lw, feature_is_needed(lw, "inner classes"));
        lower_class_body(lw, def);
        mark_defined(lw, symbol);
        return;
    }
    ValueVec decorators = lower_all(lw, def->decorators);
    symbol_store(lw, symbol, apply_decorators(lw, decorators, lower_dynamic_class(lw, def)));
}

static IrExpr *new_record(Lowerer *lw, IrExpr *id, int field_count, bool is_tracked)
{
    return call_raw(lw, is_tracked ? "new_tracked_record" : "new_record",
                    EXPRS(id, ir_number(lw->arena, field_count)));
}

Value allocate_primitive(Lowerer *lw, Class *cls, IrExpr *id)
{
    class_instantiate(lw->program, cls);
    Type type = {.kinds = KIND_OBJECT, .cls = cls, .count = cls->parameter_count};
    type.items = site_places(lw, cls, type.count);
    return untag(lw, new_record(lw, id, cls->field_count, cls->is_cyclic), type);
}

// As BaseException.__new__ does. A class with an __init__ of its own calls it afterwards.
static void start_exception(Lowerer *lw, Value self, Arguments args)
{
    Class *cls = self.type.cls;
    const Member *initialiser = class_find_member(cls, "__init__", NULL);
    bool has_initialiser = !text_equal(initialiser->owner->name, "BaseException");
    Arguments kept = args;
    if (!initialiser->owner->is_primitive && class_initialises(lw->program, cls, "args"))
        kept = NO_ARGUMENTS;
    kept.keywords.count = 0;
    note_exception_arguments(lw, kept, 0);
    call_raw(lw, "start_exception",
             EXPRS(self.expr, arguments_pack(lw, kept).values.items[0].expr));
    if (has_initialiser ? initialiser->owner->is_primitive : args.is_packed)
        call_typed(lw, initialiser->function, arguments_with_self(lw, self, args));
    else if (!has_initialiser && args.keywords.count)
        raise_certainly(lw, "TypeError",
                        text_format(lw->arena, "%s() takes no keyword arguments", cls->name));
}

static Value construct_primitive(Lowerer *lw, Class *cls, Arguments args)
{
    Value result;
    if (cls->module->kind == MODULE_CORE && specialise_builtin(lw, cls->name, args, &result))
        return result;
    class_instantiate(lw->program, cls);
    const Member *create = map_get(&cls->members, "_create");
    if (class_is_object(cls))
        class_tag(lw->program, cls, false);
    if (class_is_exception(cls))
        note_exception_arguments(lw, args, 0);
    if (create)
        return call_typed(lw, create->function, args);
    if (cls->id == CLASS_NONE)
        return none_value(lw);
    Value self = allocate_primitive(lw, cls, ir_number(lw->arena, cls->id));
    const Member *initialiser = class_find_member(cls, "__init__", NULL);
    if (class_is_exception(cls))
        start_exception(lw, self, args);
    else if (!class_is_object(initialiser->owner) || !arguments_are_plain(args, 0))
        call_typed(lw, initialiser->function, arguments_with_self(lw, self, args));
    return lw->is_dead ? unreachable(lw) : self;
}

// A cycle through a list or a dict is tracked there.
static void search_for_cycles(Lowerer *lw)
{
    Family *family = lw->instance->subject;
    watch_add(&lw->program->agenda, &family->fields_changed);
    VEC_EACH (i, family->fields.entries) {
        const Field *field = family->fields.entries.items[i].value;
        Type type = place_read(lw->program, field->place)->type;
        bool is_tracked =
            (type.kinds & KIND_OBJECT) && (type.cls->id == CLASS_LIST || type.cls->is_cyclic);
        if ((type.kinds & (KIND_ANY | KIND_OBJECT)) && !is_tracked)
            establish(lw, &family->may_close_a_cycle);
    }
}

// One search, which makes no code, serves all the classes of a family.
static bool may_close_a_cycle(Lowerer *lw, Family *family)
{
    bool is_new = false;
    const char *key = text_format(lw->arena, "cycles %s", key_of(lw, family));
    Instance *search = instance_find(lw->lowering, key, search_for_cycles, &is_new);
    search->subject = family;
    instance_use(lw, search);
    return holds(lw, &family->may_close_a_cycle);
}

static void build_constructor(Lowerer *lw)
{
    Arena *arena = lw->arena;
    Class *cls = lw->instance->subject;
    IrExpr *self = ir_template(arena, "self", EFFECT_READS, NO_EXPRS);
    add_assign(lw, ir_field(arena, self, 0, "_py_type"), ir_number(arena, cls->id));
    // A copy reads every field.
    bool is_copied = holds(lw, feature_is_needed(lw, "copies"));
    const Map *fields = is_copied ? &cls->family->fields : &cls->tested_fields;
    watch_add(&lw->program->agenda,
              is_copied ? &cls->family->fields_changed : &cls->tested_fields_changed);
    VEC_EACH (i, fields->entries) {
        Field *field = fields->entries.items[i].value;
        if (holds(lw, &field->is_stored) && !class_initialises(lw->program, cls, field->name))
            add_assign(lw, static_field(lw, self, field), lw->missing);
    }
}

bool has_serial_from_birth(const Class *cls)
{
    return !cls->is_primitive && class_find_member(cls, "__pygml_member__", NULL);
}

// The emitter inlines it. It stands apart so that a new field need not wake those who call it.
static void build_allocator(Lowerer *lw)
{
    Class *cls = lw->instance->subject;
    watch_add(&lw->program->agenda, &cls->family->fields_changed);
    lower_jump(lw, JUMP_RETURN,
               new_record(lw, ir_number(lw->arena, cls->id), cls->family->slot_count,
                          class_is_exception(cls) || may_close_a_cycle(lw, cls->family)));
}

IrExpr *allocate_static(Lowerer *lw, Class *cls)
{
    bool is_new = false;
    Instance *instance =
        instance_find(lw->lowering, text_format(lw->arena, "new %d", cls->id),
                      lw->is_classic ? build_allocator : build_constructor, &is_new);
    if (is_new) {
        bool is_users = cls->module->kind == MODULE_USER && !lw->is_classic;
        instance->subject = cls;
        instance->result = lw->program->any_place; // so it can wait until the fields are known
        instance->ir.name =
            is_users ? cls->name : text_format(lw->program->arena, "_py_%s", cls->name);
        instance->ir.is_constructor = !lw->is_classic;
        instance->ir.module = is_users ? cls->module->name : NULL;
        instance->ir.origin = is_users ? cls->def->name_span : (Span){0};
    }
    IrExpr *record = instance_call_raw(lw, instance, NO_EXPRS);
    if (has_serial_from_birth(cls))
        call_raw(lw, "give_serial", EXPRS(record));
    return record;
}

static void check_initialiser_result(Lowerer *lw, Value result)
{
    Branch branch = branch_begin(lw, ir_not(lw->arena, test_none(lw, result)));
    const char *message = text_format(lw->arena, "__init__() should return None, not '%s'",
                                      type_name(lw->program, result.type));
    raise_builtin(lw, "TypeError", ARGUMENTS(str_value(lw, message)));
    branch_end(lw, &branch);
}

Value construct(Lowerer *lw, Class *cls, Arguments args)
{
    if (lw->is_dead)
        return unreachable(lw);
    if (class_is_game_object(cls))
        return create_instance(lw, cls, args);
    if (cls->is_primitive)
        return construct_primitive(lw, cls, args);
    class_instantiate(lw->program, cls);
    Value self = {allocate_static(lw, cls), {.kinds = KIND_OBJECT, .cls = cls}};
    bool has_initialiser = !class_find_member(cls, "__init__", NULL)->owner->is_primitive;
    if (class_is_exception(cls)) {
        start_exception(lw, self, args);
        if (!cls->module->is_main)
            establish(lw, feature_is_needed(lw, "exception modules"));
        if (!has_initialiser)
            return lw->is_dead ? unreachable(lw) : self;
    }
    if (has_initialiser || args.is_packed)
        check_initialiser_result(lw, call_method(lw, self, "__init__", args));
    else if (!arguments_are_plain(args, 0))
        raise_certainly(lw, "TypeError",
                        text_format(lw->arena, "%s() takes no arguments", cls->name));
    return lw->is_dead ? unreachable(lw) : self;
}
