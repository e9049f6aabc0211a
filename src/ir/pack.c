#include "ir/pack.h"

#include <assert.h>

typedef struct {
    Arena *arena;
    Arena *scratch;
    const IrFunction *function;
    IrVariable *variables; // these two by index
    IrExpr **variable_exprs;
    IrExpr *undefined;
} Packer;

static const char *pack_text(const Packer *packer, const char *text)
{
    if (!text || !arena_may_own(packer->scratch, text))
        return text;
    return text_copy(packer->arena, text, strlen(text));
}

static IrExpr **shared_node(Packer *packer, const IrExpr *expr)
{
    if (expr->kind != IR_VARIABLE)
        return expr->kind == IR_UNDEFINED ? &packer->undefined : NULL;
    assert(packer->function->variables.items[expr->variable->index] == expr->variable);
    return &packer->variable_exprs[expr->variable->index];
}

static IrExpr *pack_expr(Packer *packer, const IrExpr *expr)
{
    IrExpr **shared = shared_node(packer, expr);
    if (shared && *shared)
        return *shared;
    IrExpr *copy = ARENA_NEW(packer->arena, IrExpr);
    *copy = *expr;
    if (shared)
        *shared = copy;
    if (expr->kind == IR_VARIABLE)
        copy->variable = &packer->variables[expr->variable->index];
    else if (expr->kind == IR_STRING && arena_may_own(packer->scratch, expr->text.bytes))
        copy->text.bytes = text_copy(packer->arena, expr->text.bytes, expr->text.length);
    copy->op = pack_text(packer, expr->op);
    copy->args.capacity = expr->args.count;
    copy->args.items =
        expr->args.count ? ARENA_ARRAY(packer->arena, IrExpr *, expr->args.count) : NULL;
    VEC_EACH (i, expr->args)
        copy->args.items[i] = pack_expr(packer, expr->args.items[i]);
    return copy;
}

static IrBlock pack_block(Packer *packer, IrBlock block);

static void pack_cases(Packer *packer, IrStmt *copy, const IrStmt *stmt)
{
    copy->cases.items = ARENA_ARRAY(packer->arena, IrCase, stmt->cases.count);
    copy->cases.capacity = stmt->cases.count;
    VEC_EACH (i, stmt->cases) {
        const IrCase *arm = &stmt->cases.items[i];
        VEC_EACH (j, arm->values)
            VEC_PUSH(packer->arena, copy->cases.items[i].values, arm->values.items[j]);
        copy->cases.items[i].body = pack_block(packer, arm->body);
    }
}

static IrStmt *pack_stmt(Packer *packer, IrStmt *stmt)
{
    IrStmt *copy = ARENA_NEW(packer->arena, IrStmt);
    *copy = *stmt;
    // An old loop or block leads the jumps inside it to its copy.
    if (stmt->kind == IR_LOOP || stmt->kind == IR_BLOCK)
        stmt->construct = copy;
    else if (stmt->kind == IR_LEAVE || stmt->kind == IR_CONTINUE)
        copy->construct = stmt->construct->construct;
    else if (stmt->kind == IR_COMMENT)
        copy->comment = pack_text(packer, stmt->comment);
    if (stmt->value)
        copy->value = pack_expr(packer, stmt->value);
    if (stmt->target)
        copy->target = pack_expr(packer, stmt->target);
    if (stmt->body.items)
        copy->body = pack_block(packer, stmt->body);
    if (stmt->cases.items)
        pack_cases(packer, copy, stmt);
    if (stmt->otherwise.items)
        copy->otherwise = pack_block(packer, stmt->otherwise);
    return copy;
}

static IrBlock pack_block(Packer *packer, IrBlock block)
{
    IrBlock copy = {ARENA_ARRAY(packer->arena, IrStmt *, block.count), block.count, block.count};
    VEC_EACH (i, block)
        copy.items[i] = pack_stmt(packer, block.items[i]);
    return copy;
}

// Gives the list of the copies of those variables.
static IrVariable **pack_list(const Packer *packer, IrVariable **variables, int count)
{
    IrVariable **copies = ARENA_ARRAY(packer->arena, IrVariable *, count);
    for (int i = 0; i < count; i++)
        copies[i] = &packer->variables[variables[i]->index];
    return copies;
}

void ir_pack(Arena *arena, Arena *scratch, IrFunction *function)
{
    int count = function->variables.count;
    Packer packer = {
        .arena = arena,
        .scratch = scratch,
        .function = function,
        .variables = ARENA_ARRAY(arena, IrVariable, count),
        .variable_exprs = ARENA_ARRAY(scratch, IrExpr *, count),
    };
    VEC_EACH (i, function->variables) {
        packer.variables[i] = *function->variables.items[i];
        packer.variables[i].name = pack_text(&packer, packer.variables[i].name);
    }
    function->body = pack_block(&packer, function->body);
    function->variables.items = pack_list(&packer, function->variables.items, count);
    function->variables.capacity = count;
    function->frame_inputs.items =
        pack_list(&packer, function->frame_inputs.items, function->frame_inputs.count);
    function->frame_inputs.capacity = function->frame_inputs.count;
}
