// The functions that GML may call. They keep their names, and convert what comes in and goes out.
#include "frontend/walk.h"
#include "lowering/constructs.h"

enum { MOST_CLASSIC_ARGUMENTS = 16 };

// Looks for a use of a parameter that only a number allows.
typedef struct {
    Walker walker;
    Lowerer *lw;
    const char *name;
    bool is_number;
} NumberFinder;

static bool needs_numbers(const Lowerer *lw, BinaryOp op, const Expr *other)
{
    const char *method = op == OP_ADD         ? "add"
                         : op == OP_SUB       ? "sub"
                         : op == OP_DIV       ? "truediv"
                         : op == OP_FLOOR_DIV ? "floordiv"
                         : op == OP_POW       ? "pow"
                         : op == OP_MULT      ? "mul"
                                              : NULL;
    const Map *names = &lw->program->method_names;
    if (!method || map_get(names, text_format(lw->arena, "__%s__", method)) ||
        map_get(names, text_format(lw->arena, "__r%s__", method)))
        return false;
    if (op == OP_MULT)
        return other->kind == EXPR_FLOAT;
    return op > OP_MULT || expr_is_number(other, &(double){0});
}

static void check_engine_call(NumberFinder *finder, const Expr *call)
{
    const Symbol *callee =
        symbol_of_expr(finder->lw->program, finder->lw->scope, call->call.callee);
    VEC_EACH (i, call->call.args) {
        bool takes_real = callee && callee->api && i < callee->api->parameters.count &&
                          text_equal(callee->api->parameters.items[i].type, "Real");
        finder->is_number |= (takes_real || symbol_is(callee, "builtins", "range")) &&
                             expr_is_name(call->call.args.items[i], finder->name);
    }
}

static void find_in_expr(Walker *walker, Expr *expr)
{
    NumberFinder *finder = (NumberFinder *)walker;
    if (expr->kind == EXPR_BINARY) {
        const Expr *left = expr->binary.left;
        const Expr *right = expr->binary.right;
        finder->is_number |=
            (expr_is_name(left, finder->name) &&
             needs_numbers(finder->lw, expr->binary.op, right)) ||
            (expr_is_name(right, finder->name) && needs_numbers(finder->lw, expr->binary.op, left));
    } else if (expr->kind == EXPR_CALL) {
        check_engine_call(finder, expr);
    }
    // Other scopes may have a variable of that name, and a guarded use proves nothing.
    bool is_guarded =
        expr->kind == EXPR_CONDITIONAL || expr->kind == EXPR_AND || expr->kind == EXPR_OR;
    if (!is_guarded && expr->kind != EXPR_LAMBDA &&
        (expr->kind < EXPR_LIST_COMP || expr->kind > EXPR_GENERATOR))
        walk_expr_children(walker, expr);
}

typedef struct {
    Walker walker;
    const char *name;
    bool is_found;
} TypeTestFinder;

static void find_type_test(Walker *walker, Expr *expr)
{
    TypeTestFinder *finder = (TypeTestFinder *)walker;
    if (expr->kind == EXPR_COMPARE && expr_is_name(expr->compare.left, finder->name))
        finder->is_found |= expr->compare.rest.items[0].right->kind == EXPR_NONE ||
                            expr->compare.rest.items[0].right->kind == EXPR_STR;
    if (expr->kind == EXPR_CALL && expr->call.args.count &&
        expr_is_name(expr->call.args.items[0], finder->name))
        finder->is_found |= expr_is_name(expr->call.callee, "isinstance") ||
                            expr_is_name(expr->call.callee, "type") ||
                            text_starts_with(expr_last_name(expr), "is_");
    walk_expr_children(walker, expr);
}

static void find_in_stmt(Walker *walker, Stmt *stmt)
{
    if (stmt->kind != STMT_FUNCTION_DEF && stmt->kind != STMT_CLASS_DEF)
        walk_stmt_children(walker, stmt);
}

static bool is_used_as_number(Lowerer *lw, const Param *param)
{
    const Symbol *symbol = map_get(&lw->scope->symbols, param->name);
    StmtVec body = lw->instance->function->def->body;
    NumberFinder uses = {{find_in_expr, find_in_stmt}, lw, param->name, false};
    TypeTestFinder tests = {{find_type_test, find_in_stmt}, param->name, false};
    walk_body(&uses.walker, body);
    walk_body(&tests.walker, body);
    return uses.is_number && !tests.is_found && symbol->binding_count == 1;
}

static Type believed_type(Lowerer *lw, const Param *param)
{
    const Hint *hint = hint_parse(lw->program, lw->scope->module->scope, param->annotation);
    const Expr *given = param->default_value;
    bool may_be_none = given && given->kind == EXPR_NONE;
    if (hint->kind == HINT_SCALAR && !hint->is_optional && may_be_none) {
        lw->span = param->span;
        report(lw, "W0403", "`%s` may be None, so its annotation is ignored", param->name)->help =
            "add `| None` to the annotation";
    }
    if (may_be_none || hint->is_optional)
        return TYPE_ANY;
    if (hint->kind == HINT_SCALAR)
        return TYPE_OF(hint->kinds);
    return !param->annotation && is_used_as_number(lw, param) ? TYPE_NUMBER : TYPE_ANY;
}

static Value take_argument(Lowerer *lw, const Param *param, IrExpr *expr)
{
    Type type = believed_type(lw, param);
    if (type.kinds & KIND_ANY)
        return value_from_gml(lw, expr);
    if (type.kinds == KIND_BOOL && !lw->is_classic)
        return held_value(lw, ir_template(lw->arena, "bool($0)", EFFECT_NONE, EXPRS(expr)), type);
    return (Value){expr, type};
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

static Value take_parameter(Lowerer *lw, int index, IrExpr *declared)
{
    Function *function = lw->instance->function;
    const Param *param = &function->def->params.items[index];
    IrExpr *position = ir_number(lw->arena, index);
    if (param->kind == PARAM_VAR_POSITIONAL)
        return take_rest(lw, index);
    if (param->kind == PARAM_VAR_KEYWORD)
        return make_dict(lw);
    if (param->kind == PARAM_KEYWORD_ONLY)
        return default_value(lw, function, NULL, index);
    Choice choice = {0};
    Branch branch = branch_begin(lw, param->default_value ? test_given(lw, position)
                                                          : ir_bool(lw->arena, true));
    choice_add(lw, &choice,
               take_argument(lw, param, declared ? declared : argument_at(lw, position)));
    branch_else(lw, &branch);
    if (param->default_value)
        choice_add(lw, &choice, default_value(lw, function, NULL, index));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

static void build_entry(Lowerer *lw)
{
    const FunctionDef *def = lw->instance->function->def;
    bool counts_arguments = false;
    VEC_EACH (i, def->params)
        counts_arguments |=
            def->params.items[i].default_value || def->params.items[i].kind == PARAM_VAR_POSITIONAL;
    // 1.4 does not allow `argument0` beside `argument[1]`.
    IrExpr **declared = ARENA_ARRAY(lw->arena, IrExpr *, def->params.count + 1);
    for (int i = 0; i < def->params.count && def->params.items[i].kind <= PARAM_ORDINARY &&
                    !(counts_arguments && lw->is_classic);
         i++) {
        declared[i] = ir_new_variable(lw->arena, lw->function, def->params.items[i].name);
        lw->function->parameter_count++;
    }
    ValueVec values = {0};
    VEC_EACH (i, def->params) {
        lw->node = &def->params.items[i];
        Value value = take_parameter(lw, i, declared[i]);
        VEC_PUSH(lw->arena, values, value);
    }
    lower_function_body(lw, values);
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

static void add_entry(Lowering *lowering, Function *function)
{
    Program *program = lowering->program;
    const FunctionDef *def = function->def;
    bool is_exported = decorator_find(def->decorators, "export");
    bool is_named = program->host && map_get(&program->host->identifiers, def->name);
    bool is_public = lowering->opens_public_functions && def->name[0] != '_';
    if (!is_exported && !is_named && !is_public)
        return;
    const char *obstacle = why_gml_cannot_call(program, def);
    if (obstacle) {
        diagnostics_report(program->diagnostics, is_exported ? "E0405" : "W0405", def->name_span,
                           "GML cannot call `%s`", def->name)
            ->help = obstacle;
        return;
    }
    bool is_new = false;
    Instance *instance = instance_find(
        lowering, text_format(program->arena, "entry %s", function->key), build_entry, &is_new);
    describe_instance(lowering, instance, function);
    instance->role = ROLE_ENTRY;
    instance->ir.is_entry = true;
    instance->ir.claim = is_exported ? NAME_PINNED : NAME_PUBLIC;
    VEC_PUSH(program->arena, lowering->roots, instance);
    VEC_PUSH(program->arena, lowering->output.entries, &instance->ir);
}

void add_entries(Lowering *lowering)
{
    Program *program = lowering->program;
    VEC_EACH (i, program->user_modules) {
        const Map *symbols = &program->user_modules.items[i]->scope->symbols;
        VEC_EACH (j, symbols->entries) {
            const Symbol *symbol = symbols->entries.items[j].value;
            if (symbol->meaning == MEANING_FUNCTION)
                add_entry(lowering, symbol->function);
        }
    }
}
