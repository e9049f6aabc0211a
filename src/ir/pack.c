#include "ir/pack.h"

#include "base/hash.h"
#include "ir/build.h"

#include <assert.h>
#include <math.h>
#include <stddef.h>

enum { SHARED_NUMBERS = 256, RECENT_TEXTS = 1024, RECENT_LINKS = 4 };

// Most nodes are temporaries and a few constants, so all functions share those. Any other leaf is
// found sooner beside its statement.
struct IrStore {
    Arena *arena; // for what is shared
    Arena *code;
    IrExprVec temporaries[2][2]; // by `holds_list`, `holds_scalar` and the index
    IrExpr *undefined;
    IrExpr *bools[2];
    IrExpr *numbers[SHARED_NUMBERS];
    const char *texts[RECENT_TEXTS];
};

typedef struct {
    IrStore *store;
    Arena *scratch;
    IrFunction *function;
    IrExpr **variables; // by index
    IrRoom fresh;       // the latest memory that was new, as far as that is in one piece
    IrRoom old;         // what is left of the one that is being filled again
    int old_rooms_left; // besides that one; -1 once all are full
} Packer;

IrStore *ir_store_create(void)
{
    Arena *arena = arena_create();
    IrStore *store = ARENA_NEW(arena, IrStore);
    store->arena = arena;
    store->code = arena_create();
    store->undefined = ir_undefined(arena);
    for (int i = 0; i < COUNT_OF(store->bools); i++)
        store->bools[i] = ir_bool(arena, i);
    for (int i = 0; i < COUNT_OF(store->numbers); i++)
        store->numbers[i] = ir_number(arena, i);
    return store;
}

void ir_store_destroy(IrStore *store)
{
    arena_destroy(store->code);
    arena_destroy(store->arena);
}

// NULL if there is not that much left.
static void *take_old(Packer *packer, size_t size)
{
    while (size > (size_t)(packer->old.end - packer->old.start)) {
        if (!packer->old_rooms_left--)
            return NULL;
        packer->old = packer->function->rooms.items[packer->old_rooms_left];
    }
    packer->old.start += size;
    return packer->old.start - size;
}

static void note_fresh_room(const Packer *packer)
{
    if (packer->fresh.start)
        VEC_PUSH(packer->scratch, packer->function->rooms, packer->fresh);
}

// A function that is lowered again seldom gets shorter, so it first fills the memory of its last
// copy. That is not zeroed.
static inline void *take(Packer *packer, size_t size)
{
    size = arena_round_up(size);
    char *memory = packer->old_rooms_left >= 0 ? take_old(packer, size) : NULL;
    if (memory)
        return memory;
    memory = arena_alloc(packer->store->code, size);
    if (memory != packer->fresh.end) {
        note_fresh_room(packer);
        packer->fresh.start = memory;
    }
    packer->fresh.end = memory + size;
    return memory;
}

static void *take_copy(Packer *packer, const void *memory, size_t size)
{
    return size ? memcpy(take(packer, size), memory, size) : NULL;
}

// Like VEC_MOVE_TO.
#define PACK_ITEMS(packer, vec)                                                                 \
    ((vec).items = take_copy((packer), (vec).items, (size_t)(vec).count * sizeof *(vec).items), \
     (void)((vec).capacity = (vec).count))

static inline IrExpr *take_node(Packer *packer, const IrExpr *expr)
{
    IrExpr *copy = take(packer, ir_expr_size(expr->count));
    *copy = *expr;
    return copy;
}

static const char *pack_bytes(const Packer *packer, Str text)
{
    if (!arena_may_own(packer->scratch, text.bytes))
        return text.bytes;
    const char **recent = &packer->store->texts[hash_text(0, text) % RECENT_TEXTS];
    if (!*recent || !str_equal(str_from(*recent), text))
        *recent = text_copy(packer->store->arena, text.bytes, text.length);
    return *recent;
}

static const char *pack_text(const Packer *packer, const char *text)
{
    return text && arena_may_own(packer->scratch, text) ? pack_bytes(packer, str_from(text)) : text;
}

static IrExpr *make_variable(void *memory, const IrVariable *model)
{
    IrExpr *expr = memory;
    *expr = (IrExpr){.kind = IR_VARIABLE, .variable = (IrVariable *)(expr + 1)};
    *expr->variable = *model;
    return expr;
}

static IrExpr *pack_variable(Packer *packer, const IrVariable *variable)
{
    size_t size = sizeof(IrExpr) + sizeof(IrVariable);
    if (variable->name || variable->tuple_length) {
        IrExpr *own = make_variable(take(packer, size), variable);
        own->variable->name = pack_text(packer, variable->name);
        return own;
    }
    IrStore *store = packer->store;
    IrExprVec *shared = &store->temporaries[variable->holds_list][variable->holds_scalar];
    while (shared->count <= variable->index) {
        IrExpr *next = make_variable(arena_alloc(store->arena, size), variable);
        next->variable->index = shared->count;
        VEC_PUSH(store->arena, *shared, next);
    }
    return shared->items[variable->index];
}

static bool is_shared_number(double number)
{
    return !signbit(number) && number < SHARED_NUMBERS && number == (int)number;
}

static IrExpr *pack_leaf(Packer *packer, const IrExpr *leaf)
{
    IrStore *store = packer->store;
    if (leaf->kind == IR_NUMBER && is_shared_number(leaf->number))
        return store->numbers[(int)leaf->number];
    if (leaf->kind == IR_BOOL)
        return store->bools[leaf->number != 0];
    if (leaf->kind == IR_UNDEFINED)
        return store->undefined;
    IrExpr *copy = take_node(packer, leaf);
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

static IrExpr *pack_operation(Packer *packer, const IrExpr *expr);

static inline IrExpr *pack_expr(Packer *packer, const IrExpr *expr)
{
    if (expr->kind != IR_VARIABLE)
        return expr->kind < IR_REFERENCE ? pack_leaf(packer, expr) : pack_operation(packer, expr);
    assert(packer->function->variables.items[expr->variable->index] == expr->variable);
    return packer->variables[expr->variable->index];
}

static IrExpr *pack_operation(Packer *packer, const IrExpr *expr)
{
    IrExpr *copy = take_node(packer, expr);
    for (int i = 0; i < expr->count; i++)
        copy->args[i] = pack_expr(packer, expr->args[i]);
    if (expr->kind == IR_CALL || expr->kind == IR_REFERENCE || expr->kind == IR_FRAME)
        add_link(packer, (IrLink){expr->kind, expr->function});
    else
        copy->op = pack_text(packer, expr->op);
    if (expr->kind == IR_TEMPLATE && expr->effect == EFFECT_CALLS)
        add_link(packer, (IrLink){IR_TEMPLATE, NULL});
    return copy;
}

static IrBlock pack_block(Packer *packer, IrBlock block);

static void pack_cases(Packer *packer, IrStmt *copy)
{
    PACK_ITEMS(packer, copy->cases);
    VEC_EACH (i, copy->cases) {
        PACK_ITEMS(packer, copy->cases.items[i].values);
        copy->cases.items[i].body = pack_block(packer, copy->cases.items[i].body);
    }
}

static inline IrStmt *pack_start(Packer *packer, const IrStmt *stmt, size_t size)
{
    IrStmt *copy = memcpy(take(packer, size), stmt, size);
    if (stmt->value)
        copy->value = pack_expr(packer, stmt->value);
    if (stmt->target)
        copy->target = pack_expr(packer, stmt->target);
    return copy;
}

static IrStmt *pack_stmt(Packer *packer, IrStmt *stmt)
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
        pack_cases(packer, copy);
    if (stmt->otherwise.items)
        copy->otherwise = pack_block(packer, stmt->otherwise);
    return copy;
}

static IrBlock pack_block(Packer *packer, IrBlock block)
{
    PACK_ITEMS(packer, block);
    VEC_EACH (i, block)
        block.items[i] = pack_stmt(packer, block.items[i]);
    return block;
}

static void replace_variables(const Packer *packer, IrVariable **variables, int count)
{
    for (int i = 0; i < count; i++)
        variables[i] = packer->variables[variables[i]->index]->variable;
}

void ir_pack(IrStore *store, Arena *scratch, IrFunction *function)
{
    Packer packer = {store, scratch, function,
                     ARENA_ARRAY(scratch, IrExpr *, function->variables.count),
                     .old_rooms_left = function->rooms.count};
    VEC_EACH (i, function->variables)
        packer.variables[i] = pack_variable(&packer, function->variables.items[i]);
    function->links.count = function->links.capacity = 0;
    function->body = pack_block(&packer, function->body);
    PACK_ITEMS(&packer, function->variables);
    replace_variables(&packer, function->variables.items, function->variables.count);
    PACK_ITEMS(&packer, function->frame_inputs);
    replace_variables(&packer, function->frame_inputs.items, function->frame_inputs.count);
    PACK_ITEMS(&packer, function->links);
    note_fresh_room(&packer);
    if (packer.fresh.start)
        VEC_MOVE_TO(store->arena, function->rooms);
}
