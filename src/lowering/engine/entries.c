// The functions that GML may call. They keep their names, and convert what comes in and goes out.
#include "frontend/walk.h"
#include "lowering/engine/game.h"

enum { MOST_CLASSIC_ARGUMENTS = 16, MOST_INLINED_STATEMENTS = 24 };

static Type believed_type(Lowerer *lw, const Param *param)
{
    Type type = annotated_type(lw, lw->scope, param->annotation);
    bool may_be_none = param->default_value && param->default_value->kind == EXPR_NONE;
    if (may_be_none && !type_is_game_object(type)) {
        lw->span = param->span;
        if (!(type.kinds & KIND_ANY))
            report(lw, "W0403", "`%s` may be None, so its annotation is ignored", param->name)
                ->help = "add `| None` to the annotation";
        return TYPE_ANY;
    }
    return !param->annotation && is_used_as_number(lw, param) ? TYPE_NUMBER : type;
}

static Value given_value(Lowerer *lw, const Param *param, IrExpr *given)
{
    Type type = believed_type(lw, param);
    if ((type.kinds & KIND_ANY) && !param->annotation && is_used_as_instance(lw, param))
        return untag(lw, call_raw(lw, "maybe_instance_from_gml", EXPRS(given)), TYPE_ANY);
    return believe_parameter(lw, param, believed_from_gml(lw, given, type));
}

static IrExpr *argument_at(Lowerer *lw, IrExpr *index)
{
    return hold(lw, ir_template(lw->arena, "argument[$0]", EFFECT_READS, EXPRS(index)));
}

static IrExpr *test_given(Lowerer *lw, IrExpr *index)
{
    return ir_binary(lw->arena, ir_template(lw->arena, "argument_count", EFFECT_READS, NO_EXPRS),
                     ">", index);
}

static Value take_rest(Lowerer *lw, int first)
{
    Value list = make_list(lw, NO_VALUES);
    IrExpr *index = new_temporary(lw);
    add_assign(lw, index, ir_number(lw->arena, first));
    Region loop = region_begin(lw, IR_LOOP);
    add_leave_if(lw, ir_not(lw->arena, test_given(lw, index)), loop.stmt);
    list_append(lw, list, value_from_gml(lw, argument_at(lw, index)));
    add_assign(lw, index, ir_binary(lw->arena, index, "+", ir_number(lw->arena, 1)));
    region_end(lw, &loop);
    return list_as_tuple(lw, list);
}

static Value take_parameter(Lowerer *lw, int index, int first, IrExpr *declared)
{
    Function *function = lw->instance->function;
    const Param *param = &function->def->params.items[index];
    IrExpr *position = ir_number(lw->arena, index - first);
    if (param->kind == PARAM_VAR_POSITIONAL)
        return take_rest(lw, index - first);
    if (param->kind == PARAM_VAR_KEYWORD)
        return make_dict(lw);
    if (param->kind == PARAM_KEYWORD_ONLY)
        return default_value(lw, function, NULL, index);
    Choice choice = {0};
    Branch branch = branch_begin(lw, param->default_value ? test_given(lw, position)
                                                          : ir_bool(lw->arena, true));
    choice_add(lw, &choice,
               given_value(lw, param, declared ? declared : argument_at(lw, position)));
    branch_else(lw, &branch);
    if (param->default_value)
        choice_add(lw, &choice, default_value(lw, function, NULL, index));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

static void build_entry(Lowerer *lw)
{
    const FunctionDef *def = lw->instance->function->def;
    Class *cls = lw->instance->subject;
    int first = cls ? 1 : 0;
    bool counts_arguments = false;
    VEC_EACH (i, def->params)
        counts_arguments |=
            def->params.items[i].default_value || def->params.items[i].kind == PARAM_VAR_POSITIONAL;
    // 1.4 does not allow `argument0` beside `argument[1]`.
    IrExpr **declared = ARENA_ARRAY(lw->arena, IrExpr *, def->params.count + 1);
    for (int i = first; i < def->params.count && def->params.items[i].kind <= PARAM_ORDINARY &&
                        !(counts_arguments && lw->is_classic);
         i++) {
        declared[i] = ir_new_variable(lw->arena, lw->function, def->params.items[i].name);
        lw->function->parameter_count++;
    }
    ValueVec values = {0};
    VEC_EACH (i, def->params) {
        lw->node = &def->params.items[i];
        Value value =
            i < first
                ? bind_reference(lw, 0, reference_to(lw, own_id(lw), type_of_object(cls, false)))
                : take_parameter(lw, i, first, declared[i]);
        VEC_PUSH(lw->arena, values, value);
    }
    lower_function_body(lw, values);
}

// A decorated function is whatever its name holds by now, and that takes what it likes.
static void build_decorated_entry(Lowerer *lw)
{
    Symbol *symbol = lw->instance->subject;
    Arguments args = {.values = VALUES(to_any(lw, take_rest(lw, 0)), none_value(lw)),
                      .is_packed = true};
    lower_return(lw, call_dynamically(lw, symbol_load(lw, symbol), args));
    initialise_locals(lw);
}

static const char *why_gml_cannot_call(const Program *program, const FunctionDef *def)
{
    int positional = 0;
    VEC_EACH (i, def->params) {
        const Param *param = &def->params.items[i];
        if (param->kind == PARAM_KEYWORD_ONLY && !param->default_value)
            return "GML cannot pass a keyword-only argument; give it a default";
        positional += param->kind <= PARAM_ORDINARY;
    }
    return program->target == TARGET_CLASSIC && positional > MOST_CLASSIC_ARGUMENTS
               ? "a script in Studio 1.4 takes 16 arguments at most; pass some in a list"
               : NULL;
}

const char *exported_name(Program *program, const Scope *scope, ExprVec decorators,
                          const char *name)
{
    VEC_EACH (i, decorators) {
        const Expr *decorator = decorators.items[i];
        if (!text_equal(gm_decorator_name(program, scope, decorator), "export"))
            continue;
        ExprVec args = decorator->kind == EXPR_CALL ? decorator->call.args : (ExprVec){0};
        if (args.count == 1 && args.items[0]->kind == EXPR_STR)
            return text_copy(program->arena, args.items[0]->text.bytes, args.items[0]->text.length);
        if (args.count)
            diagnostics_report(program->diagnostics, "E0306", decorator->span,
                               "`export` takes one string literal")
                ->help = "write `@export`, or `@export(\"name\")`";
        return name;
    }
    return NULL;
}

static const char *signature_of(Arena *arena, const FunctionDef *def, const char *name, int first)
{
    Buffer text = {.arena = arena};
    buffer_format(&text, "%s(", name);
    for (int i = first; i < def->params.count && def->params.items[i].kind <= PARAM_VAR_POSITIONAL;
         i++)
        buffer_format(&text, "%s%s%s", i > first ? ", " : "", def->params.items[i].name,
                      def->params.items[i].kind == PARAM_VAR_POSITIONAL ? "..." : "");
    buffer_add_char(&text, ')');
    return text.bytes;
}

Instance *add_entry(Lowering *lowering, Function *function, Class *cls, const char *name,
                    bool is_exported)
{
    Program *program = lowering->program;
    const FunctionDef *def = function->def;
    const char *obstacle = why_gml_cannot_call(program, def);
    if (obstacle) {
        diagnostics_report(program->diagnostics, is_exported ? "E0405" : "W0405", def->name_span,
                           "GML cannot call `%s`", def->name)
            ->help = obstacle;
        return NULL;
    }
    Instance *instance = instance_new(lowering, build_entry);
    describe_instance(lowering, instance, function);
    instance->subject = cls;
    instance->role = ROLE_ENTRY;
    instance->ir.name = name;
    instance->ir.signature = signature_of(program->arena, def, name, cls ? 1 : 0);
    instance->ir.self_object = cls ? object_name(lowering, cls) : NULL;
    instance->ir.is_entry = true;
    instance->ir.claim = is_exported ? NAME_PINNED : NAME_PUBLIC;
    VEC_PUSH(program->arena, lowering->roots, instance);
    VEC_PUSH(program->arena, lowering->output.entries, &instance->ir);
    return instance;
}

// A script of that name would take the place of the variable in the user's own GML.
static bool host_has_variable(const Program *program, const char *name)
{
    return program->host && map_get(&program->host->assigned, name);
}

// If the GML calls a name that it also assigns, the function is renamed with a warning.
static bool host_wants_function(const Program *program, const char *name)
{
    const Host *host = program->host;
    return host_mentions(program, name) &&
           (map_get(&host->called, name) ||
            (!map_get(&host->assigned, name) && !map_get(&host->members, name)));
}

typedef struct {
    Walker walker;
    int statement_count;
    bool has_loop;
    bool returns_value;
} BodyMeasure;

static void measure_stmt(Walker *walker, Stmt *stmt)
{
    BodyMeasure *measure = (BodyMeasure *)walker;
    measure->statement_count++;
    measure->has_loop |= stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE;
    measure->returns_value |= stmt->kind == STMT_RETURN && stmt->value;
    if (!stmt_is_definition(stmt))
        walk_stmt_children(walker, stmt);
}

// With nothing to convert, a private copy would be the same, and only a short one could be inlined.
static bool needs_private_copy(const Function *function)
{
    if (function->def->params.count || function->is_generator)
        return true;
    BodyMeasure measure = {.walker = {walk_ignore_expr, measure_stmt}};
    walk_body(&measure.walker, function->def->body);
    return measure.returns_value ||
           (!measure.has_loop && measure.statement_count <= MOST_INLINED_STATEMENTS);
}

static void add_function(Lowering *lowering, Symbol *symbol, const FunctionDef *def)
{
    Program *program = lowering->program;
    const char *pinned = exported_name(program, def->scope, def->decorators, def->name);
    bool is_public = lowering->opens_public_functions && def->name[0] != '_';
    const char *fallback = legal_name(
        program->arena, text_format(program->arena, "%s_%s", def->scope->module->name, def->name));
    if (!pinned && !is_public && !host_wants_function(program, def->name) &&
        !host_mentions(program, fallback))
        return;
    const char *name = pinned ? pinned : def->name;
    if (host_has_variable(program, name))
        VEC_PUSH(program->arena, lowering->output.reserved_names, name);
    Instance *entry = add_entry(lowering, def->scope->function, NULL, name, pinned);
    if (entry && symbol->meaning != MEANING_FUNCTION) {
        entry->build = build_decorated_entry;
        entry->subject = symbol;
        entry->ir.python_name = NULL;
    } else if (entry && !needs_private_copy(symbol->function)) {
        instances_of(program, symbol->function)->entry = entry;
    }
}

void add_entries(Lowering *lowering)
{
    Program *program = lowering->program;
    ClassVec objects = check_objects(program);
    if (program->needs_another_round) {
        // Lowering a class that is about to become an object could leave it dynamic for good.
        while (agenda_take(&program->agenda))
            continue;
        return;
    }
    VEC_EACH (i, objects)
        add_object(lowering, objects.items[i]);
    VEC_EACH (i, program->user_modules) {
        const Map *symbols = &program->user_modules.items[i]->scope->symbols;
        VEC_EACH (j, symbols->entries) {
            Symbol *symbol = symbols->entries.items[j].value;
            const Stmt *stmt = symbol->statements.count ? VEC_LAST(symbol->statements) : NULL;
            if (stmt && stmt->kind == STMT_FUNCTION_DEF)
                add_function(lowering, symbol, stmt->function);
        }
    }
    add_method_entries(lowering, objects);
    add_keeper(lowering);
}
