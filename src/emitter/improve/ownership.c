#include "emitter/improve/ownership.h"

// Each way out of a block frees every owner in it, so the rest are left to the collector.
enum { MOST_LIVE_OWNERS = 8, MOST_SUMMARISED_PARAMETERS = 16 };

typedef struct {
    Unit *unit;
    const Extent *extents;
    Holding *holdings;
    VEC(Local *) declared; // in the order of the text
    Block returns;
    VEC(int) barriers; // for each statement, how many up to it may raise, yield or collect
} Survey;

Fresh ownership_fresh(const Expr *expr)
{
    if (expr->kind == EXPR_CALL)
        return expr->routine->returns_bare_list ? FRESH_NOT : expr->routine->fresh_result;
    Native native = expr_native(expr);
    if (native == NATIVE_WRAP || native == NATIVE_LIST)
        return FRESH_LIST;
    return native == NATIVE_KEYED ? FRESH_PARTS : FRESH_NOT;
}

bool ownership_keeps(const Expr *expr, int index)
{
    if (expr->kind == EXPR_CALL) {
        bool ends_game = expr->never_returns && !expr->is_checked;
        return !ends_game && (index >= MOST_SUMMARISED_PARAMETERS ||
                              !(expr->routine->borrowed_parameters >> index & 1));
    }
    if (expr->kind != EXPR_TEMPLATE || expr->args[index]->kind == EXPR_HANDLE)
        return false;
    const Template *template = expr->template;
    if (expr_native(expr) == NATIVE_INSPECT)
        return false;
    // `$0[1]` may be `ds_handle`, whose result is used for no one knows how long.
    const TemplateArgument *argument = template_argument(template, index);
    return !argument->is_base || argument->uses > 1 || text_ends_with(template->shape, "[1]");
}

bool ownership_is_barrier(const Stmt *stmt)
{
    return stmt->kind == STMT_THROW || stmt->kind == STMT_YIELD ||
           (stmt->value && stmt->value->is_checked) || expr_native(stmt->value) == NATIVE_COLLECT;
}

static Holding *holding_of(const Survey *survey, const Local *local)
{
    return &survey->holdings[local->index];
}

static Holding *group_of(Holding *holding)
{
    Holding *group = holding;
    while (group->group)
        group = group->group;
    if (group != holding)
        holding->group = group;
    return group;
}

static void escape(Holding *holding)
{
    holding->escapes = true;
    if (holding->lender)
        holding->lender->escapes = true;
}

// The local whose value the expression is, or may be a part of; or NULL.
static Local *whole_of(const Expr *expr)
{
    bool is_part = expr->kind == EXPR_FIELD && expr->slot < FIRST_FIELD_SLOT + OWNED_PART_COUNT;
    return is_part || expr->kind == EXPR_HANDLE ? whole_of(expr->args[0]) : expr_local(expr);
}

static void survey_expr(Survey *survey, const Expr *expr, bool is_kept)
{
    if (is_kept && whole_of(expr))
        escape(holding_of(survey, whole_of(expr)));
    if (expr->kind == EXPR_LOCAL)
        holding_of(survey, expr->local)->needs_pair = true;
    if (expr->kind == EXPR_HANDLE && expr_local(expr->args[0]))
        return;
    for (int i = 0; i < expr->count; i++) {
        const Expr *argument = expr->args[i];
        if (argument->kind == EXPR_LOCAL) {
            Holding *holding = holding_of(survey, argument->local);
            holding->needs_pair = true;
            if (ownership_keeps(expr, i))
                escape(holding);
        } else if (argument->count) {
            survey_expr(survey, argument, whole_of(argument) && ownership_keeps(expr, i));
        }
    }
}

static Fresh fresh_value(const Holding *holding)
{
    return holding->escapes ? FRESH_NOT : holding->fresh;
}

static void borrow(Survey *survey, const Local *borrower, const Local *source)
{
    Holding *holding = holding_of(survey, borrower);
    Holding *lender = holding_of(survey, source);
    lender = lender->lender ? lender->lender : lender;
    if (lender == holding)
        return;
    const Extent *own = &survey->extents[borrower->index];
    int index = (int)(lender - survey->holdings);
    const Extent *extent = &survey->extents[index];
    bool is_within = survey->unit->locals.items[index]->is_parameter ||
                     (own->is_confined && own->first->start > lender->assigned_at &&
                      own->last->end <= VEC_LAST(*extent->nest->block)->end);
    if (!is_within || holding->escapes || holding->lent_until || borrower->is_parameter ||
        (holding->lender && holding->lender != lender)) {
        lender->escapes = true;
        return;
    }
    holding->lender = lender;
    if (own->last->end > lender->lent_until)
        lender->lent_until = own->last->end;
}

static bool can_move(const Survey *survey, const Stmt *stmt, const Local *source)
{
    const Holding *holding = holding_of(survey, source);
    const Extent *extent = &survey->extents[source->index];
    return extent->is_declared && extent->last == stmt && holding->lent_until < stmt->start &&
           fresh_value(holding) != FRESH_NOT;
}

static void survey_assignment(Survey *survey, const Stmt *stmt)
{
    Local *local = stmt->target->local;
    Holding *holding = holding_of(survey, local);
    const Local *source = whole_of(stmt->value);
    Fresh fresh = ownership_fresh(stmt->value);
    if (expr_local(stmt->value) && can_move(survey, stmt, source)) {
        Holding *giver = holding_of(survey, source);
        fresh = fresh_value(giver);
        giver->is_moved = true;
        if (group_of(giver) != group_of(holding))
            group_of(giver)->group = group_of(holding);
    } else {
        survey_expr(survey, stmt->value, false);
        holding->needs_pair |=
            expr_native(stmt->value) != NATIVE_WRAP && expr_native(stmt->value) != NATIVE_KEYED;
        if (source)
            borrow(survey, local, source);
    }
    bool agrees = holding->assigned_at ? holding->fresh == fresh : !local->is_parameter;
    holding->fresh = agrees ? fresh : FRESH_NOT;
    holding->escapes |= holding->lent_until > stmt->start && !local->is_parameter;
    holding->assigned_at = stmt->start;
    const Extent *extent = &survey->extents[local->index];
    if (extent->is_declared && extent->first == stmt)
        VEC_PUSH(survey->unit->arena, survey->declared, local);
}

static void survey_value(Survey *survey, Stmt *stmt)
{
    const Expr *value = stmt->value;
    if (stmt->kind == STMT_RETURN)
        block_add(survey->unit, &survey->returns, stmt);
    if (stmt->kind == STMT_RETURN && expr_local(value)) {
        holding_of(survey, value->local)->is_returned = true;
    } else if (expr_native(value) == NATIVE_FREE && expr_local(value->args[0])) {
        holding_of(survey, value->args[0]->local)->is_freed = true;
    } else {
        bool only_looks =
            stmt->kind == STMT_EVALUATE || stmt->kind == STMT_IF || stmt->kind == STMT_SWITCH;
        survey_expr(survey, value, !only_looks);
    }
}

static void survey_block(Survey *survey, const Block *block)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        const Expr *value = stmt->value;
        int barriers = VEC_LAST(survey->barriers) + ownership_is_barrier(stmt);
        VEC_PUSH(survey->unit->arena, survey->barriers, barriers);
        if (stmt_assigned_local(stmt)) {
            survey_assignment(survey, stmt);
            continue;
        }
        if (value)
            survey_value(survey, stmt);
        if (stmt->target)
            survey_expr(survey, stmt->target, stmt->kind == STMT_TRY);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            survey_block(survey, stmt_block(stmt, j));
    }
}

static void choose_owners(Survey *survey)
{
    int live_until[MOST_LIVE_OWNERS] = {0};
    VEC_EACH (i, survey->declared) {
        Holding *holding = holding_of(survey, survey->declared.items[i]);
        const Extent *extent = &survey->extents[survey->declared.items[i]->index];
        holding->fresh = fresh_value(holding);
        holding->until =
            holding->lent_until > extent->last->end ? holding->lent_until : extent->last->end;
        for (int j = 0; j < MOST_LIVE_OWNERS && holding->fresh >= FRESH_LIST; j++) {
            if (live_until[j] < extent->first->start) {
                live_until[j] = holding->until;
                holding->is_owner = true;
                break;
            }
        }
    }
}

// Only if every call is yet to be compiled, and is one of ours.
static bool can_take_bare_lists(const Routine *routine)
{
    const IrFunction *function = routine->function;
    return !routine->has_compiled_caller && !routine->is_referenced && !function->is_entry &&
           function->claim == NAME_PRIVATE;
}

static bool can_be_returned_bare(const Survey *survey, const Expr *value)
{
    if (!expr_local(value))
        return expr_native(value) == NATIVE_WRAP;
    Holding *holding = holding_of(survey, value->local);
    return holding->is_owner && holding->fresh == FRESH_LIST && !group_of(holding)->needs_pair;
}

static void choose_bare_result(const Survey *survey)
{
    Routine *routine = survey->unit->routine;
    bool is_bare = survey->returns.count && routine->is_hot && !routine->function->is_generator &&
                   !routine->calls_itself && can_take_bare_lists(routine);
    for (int i = 0; is_bare && i < survey->returns.count; i++)
        is_bare = can_be_returned_bare(survey, survey->returns.items[i]->value);
    routine->returns_bare_list = is_bare;
    for (int i = 0; !is_bare && i < survey->returns.count; i++) {
        const Local *local = expr_local(survey->returns.items[i]->value);
        if (local)
            group_of(holding_of(survey, local))->needs_pair = true;
    }
}

// The collector does not know of a bare list, so nothing may come between it and its end.
static void choose_bare_lists(Survey *survey)
{
    VEC_EACH (i, survey->unit->locals) {
        Holding *holding = &survey->holdings[i];
        const Extent *extent = &survey->extents[i];
        bool is_safe =
            holding->is_owner && holding->lent_until <= extent->last->end &&
            survey->barriers.items[holding->until] == survey->barriers.items[extent->first->start];
        if (!survey->unit->locals.items[i]->is_parameter || holding->assigned_at)
            group_of(holding)->needs_pair |= holding->needs_pair || !is_safe;
    }
    choose_bare_result(survey);
    for (int i = survey->unit->function->parameter_count; i < survey->unit->locals.count; i++)
        survey->holdings[i].is_bare = !group_of(&survey->holdings[i])->needs_pair;
}

static void summarise_parameter(const Survey *survey, int index, unsigned may_be_bare)
{
    Routine *routine = survey->unit->routine;
    const Local *parameter = survey->unit->locals.items[index];
    Holding *holding = &survey->holdings[index];
    if (holding->escapes || holding->is_returned || holding->is_freed)
        return;
    routine->borrowed_parameters |= 1U << index;
    holding->is_bare = !holding->needs_pair && !holding->assigned_at && parameter->uses &&
                       parameter->source->holds_list && may_be_bare >> index & 1;
    routine->bare_parameters |= (unsigned)holding->is_bare << index;
}

static void summarise(const Survey *survey)
{
    Routine *routine = survey->unit->routine;
    const IrFunction *function = survey->unit->function;
    if (function->is_generator)
        return;
    unsigned may_be_bare = routine->calls_itself          ? routine->bare_parameters
                           : can_take_bare_lists(routine) ? ~0U
                                                          : 0;
    routine->borrowed_parameters = routine->bare_parameters = 0;
    for (int i = 0; i < function->parameter_count && i < MOST_SUMMARISED_PARAMETERS; i++)
        summarise_parameter(survey, i, may_be_bare);
    VEC_EACH (i, survey->returns) {
        const Expr *value = survey->returns.items[i]->value;
        Fresh fresh = expr_local(value) ? fresh_value(holding_of(survey, value->local))
                                        : ownership_fresh(value);
        routine->fresh_result = !i || fresh == routine->fresh_result ? fresh : FRESH_NOT;
    }
}

unsigned ownership_guess_bare_parameters(const Routine *routine)
{
    const IrFunction *function = routine->function;
    if (!routine->is_in_cycle || !function->module || function->is_generator ||
        !can_take_bare_lists(routine))
        return 0;
    unsigned lists = 0;
    for (int i = 0; i < function->parameter_count && i < MOST_SUMMARISED_PARAMETERS; i++)
        lists |= (unsigned)function->variables.items[i]->holds_list << i;
    return lists;
}

Holding *ownership_find(Unit *unit, const Extent *extents)
{
    Survey survey = {.unit = unit, .extents = extents};
    survey.holdings = ARENA_ARRAY(unit->arena, Holding, unit->locals.count + 1);
    VEC_PUSH(unit->arena, survey.barriers, 0);
    VEC_EACH (i, unit->frame_inputs)
        survey.holdings[unit->frame_inputs.items[i]->index].escapes = true;
    survey_block(&survey, &unit->body);
    VEC_EACH (i, unit->locals) {
        Holding *holding = &survey.holdings[i];
        if (holding->lender && (holding->is_returned || holding->is_freed))
            escape(holding);
    }
    choose_owners(&survey);
    choose_bare_lists(&survey);
    summarise(&survey);
    return survey.holdings;
}
