// Notes what the rewriting will need. A function's last walk has seen every cell at its widest, so
// the findings of that walk hold, and those of the others are dropped.
#include "ranges/flow.h"

typedef enum { INTEREST_NONE, INTEREST_IN_OPERANDS, INTEREST_IN_VALUE } Interest;

static Interest interest_in(Operation operation)
{
    switch (operation) {
    case OPERATION_MODULO:
    case OPERATION_WIDE_MODULO:
    case OPERATION_FLOOR_DIVIDE:
    case OPERATION_BIT_AND:
    case OPERATION_BIT_OR:
    case OPERATION_BIT_XOR:
    case OPERATION_FLOAT_TO_INT:
    case OPERATION_FLOAT_FLOOR:
    case OPERATION_FLOAT_CEIL:
    case OPERATION_FLOAT_ROUND:
    case OPERATION_FLOAT_MODULO:
    case OPERATION_SHIFT_LEFT:
    case OPERATION_SHIFT_RIGHT:
    case OPERATION_ROOT:
    case OPERATION_SINE:
    case OPERATION_COSINE:
    case OPERATION_IS_ASCII:
    case OPERATION_TEXT_AFTER:
    case OPERATION_TEXT_BETWEEN:
    case OPERATION_CHARACTER:
    case OPERATION_INT_TEXT:
    case OPERATION_CHECKED_GET:
    case OPERATION_CHECKED_SET:
    case OPERATION_KEY_CODE:
    case OPERATION_CODE_FOR_KEY:
    case OPERATION_IS_BEFORE:
    case OPERATION_IS_EXACT:
    case OPERATION_IS_WITHIN:
        return INTEREST_IN_OPERANDS;
    case OPERATION_TEXT_CODE:
    case OPERATION_DICT_GET:
    case OPERATION_DICT_HAS:
    case OPERATION_DICT_MAY_CHANGE:
    case OPERATION_LENGTH:
    case OPERATION_TEXT_LENGTH:
    case OPERATION_LEN_OF_TEXT:
    case OPERATION_IS_EMPTY_TEXT:
    case OPERATION_IS_FINITE:
    case OPERATION_IS_EXACT_FLOAT:
    case OPERATION_ARE_ORDINARY:
    case OPERATION_IS_NONE:
        return INTEREST_IN_VALUE;
    default:
        return INTEREST_NONE;
    }
}

// The plain forms name an operand more than once, and may set the target before they read it.
static bool can_be_rewritten(const Flow *flow, const IrStmt *stmt)
{
    const IrExpr *value = stmt->value;
    for (int i = 0; i < value->count; i++) {
        if (value->args[i]->kind != IR_VARIABLE && !ir_is_constant(value->args[i]))
            return false;
    }
    int most = operation_of(value) == OPERATION_KEY_CODE ? MOST_KEY_OPERANDS : MOST_OPERANDS;
    return value->count <= most && stmt->target->kind == IR_VARIABLE &&
           !variable_may_change(flow->procedure, stmt->target->variable);
}

static Range span_between(const Known *start, const Known *stop)
{
    bool is_offset = stop->base && stop->base == (start->base ? start->base : start);
    return is_offset ? range_of(stop->offset - start->offset) : known_difference(stop, start);
}

static bool is_temporary(const IrExpr *expr)
{
    return expr->kind == IR_VARIABLE && !expr->variable->name;
}

static void note_operands(Flow *flow, Finding *finding, const IrExpr *expr)
{
    Known *operands[MOST_OPERANDS] = {0};
    for (int i = 0; i < expr->count; i++) {
        operands[i] = estimate(flow, expr->args[i]);
        finding->operands[i] = known_range(operands[i]);
    }
    Operation operation = operation_of(expr);
    if (operation == OPERATION_TEXT_BETWEEN)
        finding->extent = span_between(operands[1], operands[2]);
    if (operation == OPERATION_CHARACTER) {
        finding->extent = known_range(known_text_length(flow, operands[0]));
        finding->is_below_length = finding->operands[1].high < finding->extent.low ||
                                   is_below_text_length(operands[1], operands[0]);
    }
    if (operation == OPERATION_CHECKED_GET || operation == OPERATION_CHECKED_SET) {
        Family *family = family_of(flow->analysis, expr->args[0]);
        if (finding->operands[1].low < 0 && !operands[1]->base && is_temporary(expr->args[1]))
            finding->index_holder = known_holder(operands[1]);
        finding->extent = known_range(known_length(flow, operands[0], family));
        finding->is_below_length = finding->operands[1].high >= 0 &&
                                   (finding->operands[1].high < finding->extent.low ||
                                    is_below_length(flow, operands[1], operands[0], family) ||
                                    (operation == OPERATION_CHECKED_SET &&
                                     recall_place(flow, family, operands[0], operands[1])));
    }
}

// Before more than two ints comes the tuple's shape.
static void note_key_operands(Flow *flow, Finding *finding, const IrExpr *code)
{
    finding->operands[0] = RANGE_EMPTY;
    for (int i = code->count > 2; i < code->count; i++) {
        Range size = range_abs(known_range(estimate(flow, code->args[i])));
        finding->operands[0] = range_hull(finding->operands[0], size);
    }
}

static bool is_on_numbers(const IrExpr *binary)
{
    char op = binary->op[0];
    return binary->compares_ints || op == '+' || op == '-' || op == '*' || op == '/';
}

// Such as a field that only ever gets one value. Only its use shows that it is a plain number.
// Outside loops a variable keeps its name, for the reader.
static void note_constant_operands(Flow *flow, IrStmt **assignment)
{
    const IrExpr *binary = (*assignment)->value;
    Range operands[2] = {RANGE_ANY, RANGE_ANY};
    bool is_found = false;
    for (int i = 0; i < binary->count; i++) {
        const IrExpr *operand = binary->args[i];
        if (operand->kind != IR_VARIABLE || (operand->variable->name && !flow->loop_depth))
            continue;
        Range range = known_range(flow->variables[operand->variable->index]);
        // Zero may be -0, and GameMaker refuses to compile a division by it.
        if (range.low == range.high && range.low == floor(range.low) && range.low != 0 &&
            fabs(range.low) < NARROW_LIMIT) {
            operands[i] = range;
            is_found = true;
        }
    }
    if (is_found)
        VEC_PUSH(flow->analysis->arena, flow->findings,
                 ((Finding){assignment, .operands = {operands[0], operands[1]}}));
}

// `<=` has a long form only because the difference of two infinities is NaN.
static void note_long_comparison(Flow *flow, IrStmt **assignment)
{
    Test test = float_comparison_parts(flow, (*assignment)->value, &(bool){false});
    if (test.kind == TEST_FLOAT_LESS_EQUAL &&
        (range_is_bounded(known_range(test.left)) || range_is_bounded(known_range(test.right))))
        VEC_PUSH(flow->analysis->arena, flow->findings, ((Finding){.stmt = assignment}));
}

Known *findings_estimate(Flow *flow, IrStmt **assignment)
{
    const IrExpr *expr = (*assignment)->value;
    if (expr->compares_floats && expr->op[0] == '&')
        note_long_comparison(flow, assignment);
    if (expr->kind == IR_BINARY && operation_of(expr) == OPERATION_OTHER && is_on_numbers(expr))
        note_constant_operands(flow, assignment);
    Interest interest = interest_in(operation_of(expr));
    // The item of a tuple that was made here is still at hand, so the tuple may not be needed.
    if (operation_of(expr) == OPERATION_TUPLE_FIELD && estimate(flow, expr->args[0])->fields)
        interest = INTEREST_IN_VALUE;
    if (interest == INTEREST_NONE || !can_be_rewritten(flow, *assignment))
        return estimate(flow, expr);
    Finding finding = {assignment, .is_in_loop = flow->loop_depth, .is_in_try = flow->try_depth};
    if (operation_of(expr) == OPERATION_KEY_CODE)
        note_key_operands(flow, &finding, expr);
    else if (interest == INTEREST_IN_OPERANDS)
        note_operands(flow, &finding, expr);
    Known *value = estimate(flow, expr);
    finding.value = known_range(value);
    finding.holder = known_holder(value);
    finding.is_present = value->is_found && range_is(known_range(value->is_found), true);
    if (interest == INTEREST_IN_OPERANDS || finding.holder || finding.is_present ||
        finding.value.low == finding.value.high)
        VEC_PUSH(flow->analysis->arena, flow->findings, finding);
    return value;
}

static bool only_raises(const IrBlock *block)
{
    const IrExpr *last = block->count ? VEC_LAST(*block)->value : NULL;
    return last && last->kind == IR_CALL && last->function->never_returns;
}

// The test is dropped if it is not the user's, or only serves to raise.
void findings_add_decided_if(Flow *flow, IrStmt **slot, Range truth)
{
    const IrStmt *stmt = *slot;
    if (stmt->value->kind == IR_VARIABLE &&
        (!flow->procedure->function->module || stmt->is_ours ||
         only_raises(truth.low != 0 ? &stmt->otherwise : &stmt->body)))
        VEC_PUSH(flow->analysis->arena, flow->findings, ((Finding){slot, .value = truth}));
}

void findings_keep(Flow *flow)
{
    FindingVec *kept = &flow->procedure->findings;
    if (kept->capacity < flow->findings.count) {
        kept->capacity = flow->findings.count;
        kept->items = ARENA_ARRAY(flow->analysis->arena, Finding, kept->capacity);
    }
    kept->count = flow->findings.count;
    VEC_EACH (i, *kept)
        kept->items[i] = flow->findings.items[i];
    flow->findings.count = 0;
}
