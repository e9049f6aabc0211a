// A flag that is only computed to be tested at once is not needed. The test moves to each place
// where the flag gets its value:
//
//     t = a; if (t) { f(); t = b; } if (t) { g(); }      if (a) { f(); if (b) { g(); } }
//
// An arm of the test that is needed in several places has to be empty or one short statement.
#include "emitter/passes.h"

enum { DEEPEST_THREADING = 8 };

// Indexed by the flag's value.
typedef struct {
    Block arms[2];
} Test;

// How often each arm of a test would be written.
typedef struct {
    int copies[2];
    bool fails;
} Demand;

// The flag that the `if` tests, or NULL. `*taken` is the value for which its body runs.
static Local *flag_of(const Stmt *stmt, bool *taken)
{
    if (stmt->kind != STMT_IF)
        return NULL;
    *taken = stmt->value->kind != EXPR_NOT;
    Local *flag = expr_local(*taken ? stmt->value : stmt->value->args[0]);
    return flag && flag->is_foldable ? flag : NULL;
}

// Whether the block ends in `t = a; if (a) { ... }`, where folding has put `a` for the flag.
static bool ends_in_test_of_source(const Block *block, const Local *flag, bool *taken)
{
    const Stmt *last = block_last(block);
    const Stmt *copy = block->count > 1 ? block->items[block->count - 2] : NULL;
    *taken = last->value->kind != EXPR_NOT;
    return !last->otherwise.count && stmt_assigned_local(copy) == flag && expr_local(copy->value) &&
           copy->value == (*taken ? last->value : last->value->args[0]);
}

static Block without_last(Block block)
{
    block.count--;
    block.capacity = block.count;
    return block;
}

// Of the block's last statements, which give the flag its value. Counts in `*tests` how often they
// read it.
static Demand demand_of(Block block, const Local *flag, int *tests, int depth)
{
    const Stmt *last = block_last(&block);
    bool taken = false;
    if (!last || depth > DEEPEST_THREADING)
        return (Demand){.fails = true};
    if (stmt_assigned_local(last) == flag) {
        bool is_constant = last->value->kind == EXPR_BOOL;
        return (Demand){
            .copies = {!is_constant || !last->value->number, !is_constant || last->value->number}};
    }
    if (last->kind != STMT_IF)
        return (Demand){.fails = !block_never_ends(&block)};
    Demand body = demand_of(last->body, flag, tests, depth + 1);
    if (ends_in_test_of_source(&block, flag, &taken)) {
        body.copies[!taken]++;
        return body;
    }
    if (flag_of(last, &taken) != flag || last->otherwise.count) {
        Demand otherwise = demand_of(last->otherwise, flag, tests, depth + 1);
        return (Demand){
            {body.copies[0] + otherwise.copies[0], body.copies[1] + otherwise.copies[1]},
            body.fails || otherwise.fails};
    }
    ++*tests;
    Demand before = demand_of(without_last(block), flag, tests, depth + 1);
    body.copies[!taken] += before.copies[!taken];
    body.fails |= before.fails || before.copies[taken] != 1;
    return body;
}

static void add_arm(Unit *unit, Block *out, const Block *arm)
{
    if (arm->count == 1 && !stmt_block_count(arm->items[0]))
        block_add(unit, out, stmt_copy(unit, arm->items[0]));
    else
        block_extend(unit, out, arm);
}

static void sink_test(Unit *unit, Block *block, const Local *flag, Test test)
{
    Stmt *last = VEC_LAST(*block);
    bool taken = false;
    if (stmt_assigned_local(last) == flag) {
        block->count--;
        if (last->value->kind == EXPR_BOOL) {
            add_arm(unit, block, &test.arms[last->value->number != 0]);
            return;
        }
        Expr *value = last->value;
        unit->has_litter |= value->is_checked || expr_local(value);
        if (value->is_checked)
            value = block_add_temporary(unit, block, value, last->line);
        Stmt *choice = block_add_new(unit, block, STMT_IF, value, last->line);
        add_arm(unit, &choice->body, &test.arms[true]);
        add_arm(unit, &choice->otherwise, &test.arms[false]);
    } else if (last->kind == STMT_IF) {
        sink_test(unit, &last->body, flag, test);
        if (ends_in_test_of_source(block, flag, &taken)) {
            block->items[--block->count - 1] = last;
            add_arm(unit, &last->otherwise, &test.arms[!taken]);
            unit->has_litter = true;
            return;
        }
        if (flag_of(last, &taken) != flag || last->otherwise.count) {
            sink_test(unit, &last->otherwise, flag, test);
            return;
        }
        block->count--;
        test.arms[taken] = last->body;
        sink_test(unit, block, flag, test);
    }
}

// Whether it took the test into the statements before it.
static bool thread_test(Unit *unit, Block *before, const Local *flag, Test test)
{
    int tests = 1;
    Demand demand = demand_of(*before, flag, &tests, 0);
    for (int value = 0; value < 2; value++)
        demand.fails |= demand.copies[value] > 1 && test.arms[value].count &&
                        !block_is_one_short_statement(&test.arms[value]);
    if (demand.fails || tests != flag->uses)
        return false;
    // Each copy uses its locals again.
    for (int value = 0; value < 2; value++) {
        unit->has_litter |= !demand.copies[value];
        if (demand.copies[value] > 1)
            prune_count_block(&test.arms[value], demand.copies[value] - 1);
    }
    sink_test(unit, before, flag, test);
    return true;
}

// At the end of a loop's turn, `if (t) { a } else { b }` may be read as `if (t) { a continue; } b`.
// Then the arm for `!nested` is written only once.
static bool thread_with_continue(Unit *unit, Block *before, const Local *flag, Test test,
                                 bool nested, Stmt *jump)
{
    Test shorter = {0};
    block_extend(unit, &shorter.arms[nested], &test.arms[nested]);
    if (!block_never_ends(&test.arms[nested]))
        block_add(unit, &shorter.arms[nested], jump);
    if (!test.arms[!nested].count || !thread_test(unit, before, flag, shorter))
        return false;
    block_extend(unit, before, &test.arms[!nested]);
    return true;
}

// `ending` is the loop whose turn ends with the statement, or NULL.
static bool thread(Unit *unit, Block *before, const Stmt *stmt, Stmt *ending)
{
    bool taken = false;
    const Local *flag = flag_of(stmt, &taken);
    if (!flag || !before->count || VEC_LAST(*before)->kind != STMT_IF)
        return false;
    Test test;
    test.arms[taken] = stmt->body;
    test.arms[!taken] = stmt->otherwise;
    if (thread_test(unit, before, flag, test))
        return true;
    if (!ending)
        return false;
    Stmt *jump = block_add_jump(unit, &(Block){0}, (Exit){ending, true}, stmt->line);
    return thread_with_continue(unit, before, flag, test, !taken, jump) ||
           thread_with_continue(unit, before, flag, test, taken, jump);
}

static bool thread_block(Unit *unit, Block *block, Stmt *ending)
{
    if (!block->count)
        return false;
    bool has_threaded = false;
    Block out = block_with_room(unit, block);
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        Stmt *ended = i + 1 == block->count ? ending : NULL;
        for (int j = 0; j < stmt_block_count(stmt); j++) {
            Block *inner = stmt_block(stmt, j);
            bool is_turn = stmt->kind == STMT_LOOP && inner == &stmt->body;
            has_threaded |= thread_block(unit, inner,
                                         is_turn                 ? stmt
                                         : stmt->kind == STMT_IF ? ended
                                                                 : NULL);
        }
        if (thread(unit, &out, stmt, ended))
            has_threaded = true;
        else
            block_add(unit, &out, stmt);
    }
    *block = out;
    return has_threaded;
}

bool threading_sink_tests(Unit *unit)
{
    return thread_block(unit, &unit->body, NULL);
}
