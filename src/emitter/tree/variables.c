#include "emitter/tree/variables.h"

static inline bool is_assigned(const Variable *variable)
{
    return variable->scope && variable->scope->is_open;
}

static void survey_arguments(Variable *variables, const IrExpr *expr);

static inline void survey_expr(Variable *variables, const IrExpr *expr)
{
    if (expr->kind == IR_VARIABLE) {
        Variable *variable = &variables[expr->variable->index];
        variable->reads++;
        variable->strays |= !is_assigned(variable);
    } else if (expr->count) {
        survey_arguments(variables, expr);
    }
}

static void survey_arguments(Variable *variables, const IrExpr *expr)
{
    for (int i = 0; i < expr->count; i++)
        survey_expr(variables, expr->args[i]);
}

static void survey_block(Arena *arena, Variable *variables, const IrBlock *block);

static void survey_compound(Arena *arena, Variable *variables, const IrStmt *stmt)
{
    if (stmt->target) {
        survey_expr(variables, stmt->target);
        variables[stmt->target->variable->index].writes++;
    }
    if (stmt->body.count)
        survey_block(arena, variables, &stmt->body);
    VEC_EACH (i, stmt->cases)
        survey_block(arena, variables, &stmt->cases.items[i].body);
    if (stmt->otherwise.count)
        survey_block(arena, variables, &stmt->otherwise);
}

static void survey_block(Arena *arena, Variable *variables, const IrBlock *block)
{
    Scope *scope = ARENA_NEW(arena, Scope);
    scope->is_open = true;
    VEC_EACH (i, *block) {
        const IrStmt *stmt = block->items[i];
        if (stmt->value)
            survey_expr(variables, stmt->value);
        if (!ir_is_plain(stmt)) {
            survey_compound(arena, variables, stmt);
        } else if (stmt->kind != IR_ASSIGN) {
            continue;
        } else if (stmt->target->kind == IR_VARIABLE) {
            Variable *variable = &variables[stmt->target->variable->index];
            variable->writes++;
            variable->scope = is_assigned(variable) ? variable->scope : scope;
        } else {
            survey_arguments(variables, stmt->target);
        }
    }
    scope->is_open = false;
}

static Local *add_local(Unit *unit, Variable *variable, const IrVariable *source)
{
    Local *local = local_create(unit, source->name);
    local->source = source;
    local->is_foldable = variables_is_foldable(unit, variable, source);
    local->is_confined = !variable->strays || !source->name;
    local->is_read_again = variable->reads > 1;
    local->is_assigned_again = variable->writes > 1 || variable->strays;
    variable->atom = local->expr;
    return local;
}

static Local *add_input(Unit *unit, Variable *variables, const IrVariable *source)
{
    Variable *variable = &variables[source->index];
    variable->is_input = variable->strays = true;
    Local *local = add_local(unit, variable, source);
    local->is_confined = false;
    local->is_assigned_again = variable->writes || unit->function->is_generator;
    return local;
}

Variable *variables_survey(Unit *unit)
{
    const IrFunction *function = unit->function;
    Variable *variables = ARENA_ARRAY(unit->arena, Variable, function->variables.count);
    survey_block(unit->arena, variables, &function->body);
    unit->locals.capacity = function->variables.count;
    unit->locals.items = ARENA_ARRAY(unit->arena, Local *, unit->locals.capacity);
    for (int i = 0; i < function->parameter_count; i++)
        add_input(unit, variables, function->variables.items[i])->is_parameter = true;
    VEC_EACH (i, function->frame_inputs)
        VEC_PUSH(unit->arena, unit->frame_inputs,
                 add_input(unit, variables, function->frame_inputs.items[i]));
    return variables;
}

Expr *variables_local(Unit *unit, Variable *variable, const IrVariable *source, const Scope *scope)
{
    bool starts_anew = scope && source->name && !variable->strays && !is_assigned(variable);
    if (starts_anew)
        variable->scope = scope;
    if (starts_anew || !variable->atom)
        add_local(unit, variable, source);
    return variable->atom;
}

bool variables_replace(Variable *variable, const IrVariable *source, Expr *value)
{
    if (variable->writes > 1 || variable->strays || !expr_is_atom(value))
        return false;
    Local *local = expr_local(value);
    if (local ? local->is_assigned_again : variable->reads > 1 && value->width > WIDEST_REPEATED)
        return false;
    if (local && !local->name && !local->is_read_again && !local->is_parameter && source->name) {
        local->name = source->name;
        local->source = source;
    }
    if (local)
        local->is_read_again |= variable->reads > 1;
    variable->atom = value;
    return true;
}
