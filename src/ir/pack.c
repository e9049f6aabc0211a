#include "ir/pack.h"

#include "base/hash.h"

#include <assert.h>
#include <math.h>
#include <stddef.h>

enum { SHARED_NUMBERS = 256, RECENT_TEXTS = 1024, RECENT_LINKS = 4 };

// Most nodes are temporaries and a few constants, so all functions share those. Any other leaf is
// found sooner beside its statement.
struct IrStore {
    Arena *arena;
    IrExprVec temporaries[2][2]; // by `holds_list`, `holds_scalar` and the index
    IrExpr undefined;
    IrExpr bools[2];
    IrExpr numbers[SHARED_NUMBERS];
    const char *texts[RECENT_TEXTS];
};

typedef struct {
    IrStore *store;
    Arena *arena;
    Arena *scratch;
    IrFunction *function;
    IrExpr **variables; // by index
} Packer;

IrStore *ir_store_create(void)
{
    Arena *arena = arena_create();
    IrStore *store = ARENA_NEW(arena, IrStore);
    store->arena = arena;
    store->undefined.kind = IR_UNDEFINED;
    for (int i = 0; i < COUNT_OF(store->bools); i++)
        store->bools[i] = (IrExpr){.kind = IR_BOOL, .number = i};
    for (int i = 0; i < COUNT_OF(store->numbers); i++)
        store->numbers[i] = (IrExpr){.kind = IR_NUMBER, .number = i};
    return store;
}

void ir_store_destroy(IrStore *store)
{
    arena_destroy(store->arena);
}

static const char *pack_bytes(const Packer *packer, Str text)
{
    if (!arena_may_own(packer->scratch, text.bytes))
        return text.bytes;
    const char **recent = &packer->store->texts[hash_text(0, text) % RECENT_TEXTS];
    if (!*recent || !str_equal(str_from(*recent), text))
        *recent = text_copy(packer->arena, text.bytes, text.length);
    return *recent;
}

static const char *pack_text(const Packer *packer, const char *text)
{
    return text && arena_may_own(packer->scratch, text) ? pack_bytes(packer, str_from(text)) : text;
}

static IrExpr *new_variable(const Packer *packer, IrVariable model)
{
    IrExpr *expr = ARENA_NEW(packer->arena, IrExpr);
    *expr = (IrExpr){.kind = IR_VARIABLE, .variable = ARENA_NEW(packer->arena, IrVariable)};
    *expr->variable = model;
    expr->variable->name = pack_text(packer, model.name);
    return expr;
}

static IrExpr *pack_variable(const Packer *packer, const IrVariable *variable)
{
    if (variable->name || variable->tuple_length)
        return new_variable(packer, *variable);
    IrExprVec *shared = &packer->store->temporaries[variable->holds_list][variable->holds_scalar];
    while (shared->count <= variable->index) {
        IrVariable model = *variable;
        model.index = shared->count;
        IrExpr *next = new_variable(packer, model);
        VEC_PUSH(packer->arena, *shared, next);
    }
    return shared->items[variable->index];
}

static bool is_shared_number(double number)
{
    return !signbit(number) && number < SHARED_NUMBERS && number == (int)number;
}

static IrExpr *pack_leaf(const Packer *packer, const IrExpr *leaf)
{
    IrStore *store = packer->store;
    if (leaf->kind == IR_NUMBER && is_shared_number(leaf->number))
        return &store->numbers[(int)leaf->number];
    if (leaf->kind == IR_BOOL)
        return &store->bools[leaf->number != 0];
    if (leaf->kind == IR_UNDEFINED)
        return &store->undefined;
    IrExpr *copy = ARENA_NEW(packer->arena, IrExpr);
    *copy = *leaf;
    if (leaf->kind == IR_STRING)
        copy->text.bytes = pack_bytes(packer, leaf->text);
    return copy;
}

static void add_link(const Packer *packer, IrLink link)
{
    IrFunction *function = packer->function;
    for (int i = 1; i <= RECENT_LINKS && i <= function->links.count; i++) {
        const IrLink *recent = &function->links.items[function->links.count - i];
        if (recent->kind == link.kind && recent->function == link.function)
            return;
    }
    VEC_PUSH(packer->scratch, function->links, link);
}

static IrExpr *pack_operation(const Packer *packer, const IrExpr *expr);

static inline IrExpr *pack_expr(const Packer *packer, const IrExpr *expr)
{
    if (expr->kind != IR_VARIABLE)
        return expr->kind < IR_REFERENCE ? pack_leaf(packer, expr) : pack_operation(packer, expr);
    assert(packer->function->variables.items[expr->variable->index] == expr->variable);
    return packer->variables[expr->variable->index];
}

static IrExpr *pack_operation(const Packer *packer, const IrExpr *expr)
{
    IrExpr *copy = ARENA_NEW(packer->arena, IrExpr);
    *copy = *expr;
    copy->op = pack_text(packer, expr->op);
    copy->args.capacity = expr->args.count;
    copy->args.items = ARENA_ARRAY(packer->arena, IrExpr *, expr->args.count);
    VEC_EACH (i, expr->args)
        copy->args.items[i] = pack_expr(packer, expr->args.items[i]);
    if (expr->kind == IR_CALL || expr->kind == IR_REFERENCE || expr->kind == IR_FRAME)
        add_link(packer, (IrLink){expr->kind, expr->function});
    else if (expr->kind == IR_TEMPLATE && expr->effect == EFFECT_CALLS)
        add_link(packer, (IrLink){IR_TEMPLATE, NULL});
    return copy;
}

static IrBlock pack_block(const Packer *packer, IrBlock block);

static void pack_cases(const Packer *packer, IrStmt *copy, const IrStmt *stmt)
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

static inline IrStmt *pack_start(const Packer *packer, const IrStmt *stmt, size_t size)
{
    IrStmt *copy = memcpy(arena_alloc(packer->arena, size), stmt, size);
    if (stmt->value)
        copy->value = pack_expr(packer, stmt->value);
    if (stmt->target)
        copy->target = pack_expr(packer, stmt->target);
    return copy;
}

static IrStmt *pack_stmt(const Packer *packer, IrStmt *stmt)
{
    if (ir_is_plain(stmt))
        return pack_start(packer, stmt, offsetof(IrStmt, body));
    IrStmt *copy = pack_start(packer, stmt, sizeof *stmt);
    // An old loop or block leads the jumps inside it to its copy.
    if (stmt->kind == IR_LOOP || stmt->kind == IR_BLOCK)
        stmt->construct = copy;
    else if (stmt->kind == IR_LEAVE || stmt->kind == IR_CONTINUE)
        copy->construct = stmt->construct->construct;
    else if (stmt->kind == IR_COMMENT)
        copy->comment = pack_text(packer, stmt->comment);
    if (stmt->body.items)
        copy->body = pack_block(packer, stmt->body);
    if (stmt->kind == IR_SWITCH)
        pack_cases(packer, copy, stmt);
    if (stmt->otherwise.items)
        copy->otherwise = pack_block(packer, stmt->otherwise);
    return copy;
}

static IrBlock pack_block(const Packer *packer, IrBlock block)
{
    IrBlock copy = {ARENA_ARRAY(packer->arena, IrStmt *, block.count), block.count, block.count};
    VEC_EACH (i, block)
        copy.items[i] = pack_stmt(packer, block.items[i]);
    return copy;
}

static IrVariable **pack_variables(const Packer *packer, IrVariable **variables, int count)
{
    IrVariable **copies = ARENA_ARRAY(packer->arena, IrVariable *, count);
    for (int i = 0; i < count; i++)
        copies[i] = packer->variables[variables[i]->index]->variable;
    return copies;
}

void ir_pack(IrStore *store, Arena *scratch, IrFunction *function)
{
    int count = function->variables.count;
    Packer packer = {store, store->arena, scratch, function, ARENA_ARRAY(scratch, IrExpr *, count)};
    VEC_EACH (i, function->variables)
        packer.variables[i] = pack_variable(&packer, function->variables.items[i]);
    function->links.count = function->links.capacity = 0;
    function->body = pack_block(&packer, function->body);
    function->variables.items = pack_variables(&packer, function->variables.items, count);
    function->variables.capacity = count;
    function->frame_inputs.items =
        pack_variables(&packer, function->frame_inputs.items, function->frame_inputs.count);
    function->frame_inputs.capacity = function->frame_inputs.count;
    VEC_MOVE_TO(store->arena, function->links);
}
