// The match statement. Each case is a block that is left as soon as its pattern fails.
#include "lowering/constructs.h"

enum { MOST_NESTED_VALUES = 24 };

// Names are bound only once the whole pattern has matched.
typedef struct {
    IrStmt *block;
    VEC(NamedValue) captures;
} Attempt;

static void match_pattern(Lowerer *lw, const Pattern *pattern, Value subject, Attempt *attempt);

static void capture(Lowerer *lw, Attempt *attempt, const char *name, Value value)
{
    VEC_PUSH(lw->arena, attempt->captures, ((NamedValue){name, value}));
}

static void match_and_bind(Lowerer *lw, const Pattern *pattern, Value subject, IrStmt *block)
{
    Attempt attempt = {.block = block};
    match_pattern(lw, pattern, subject, &attempt);
    VEC_EACH (i, attempt.captures)
        name_store(lw, attempt.captures.items[i].name, attempt.captures.items[i].value);
}

static void require(Lowerer *lw, IrExpr *condition, Attempt *attempt)
{
    add_leave_if(lw, ir_not(lw->arena, condition), attempt->block);
}

static Value require_found(Lowerer *lw, Value value, Attempt *attempt)
{
    add_leave_if(lw, test_missing(lw, value.expr), attempt->block);
    return value;
}

static int star_position(PatternVec patterns)
{
    VEC_EACH (i, patterns) {
        if (patterns.items[i]->kind == PATTERN_STAR)
            return i;
    }
    return -1;
}

// The length has been tested, and a tuple's cannot change.
static Value item_at(Lowerer *lw, Value sequence, Value position)
{
    if (lw->is_dead || sequence.type.cls->id != CLASS_TUPLE || is_fixed_tuple(sequence.type) ||
        position.expr->kind != IR_NUMBER)
        return subscript_get(lw, sequence, (Index){.parts = {position}});
    IrExpr *item = call_raw(lw, "tuple_field", EXPRS(sequence.expr, position.expr));
    return load_any_item(lw, sequence.type, item);
}

static void match_sequence(Lowerer *lw, const Pattern *pattern, Value subject, Attempt *attempt)
{
    PatternVec parts = pattern->patterns;
    int star = star_position(parts);
    if (subject.type.kinds & KIND_NONE) {
        add_leave_if(lw, test_none(lw, subject), attempt->block);
        subject = without_none(lw, subject);
    }
    if (!type_is_instance(subject.type, CLASS_LIST) &&
        !type_is_instance(subject.type, CLASS_TUPLE)) {
        subject = call_runtime(lw, "match_sequence", VALUES(to_any(lw, subject)));
        add_leave_if(lw, test_none(lw, subject), attempt->block);
        subject = without_none(lw, subject);
    }
    Value length = is_fixed_tuple(subject.type) ? int_value(lw, subject.type.count)
                                                : call_method(lw, subject, "__len__", NO_ARGUMENTS);
    Value wanted = int_value(lw, parts.count - (star >= 0));
    require(lw, compare_numbers(lw, star >= 0 ? CMP_GT_E : CMP_EQ, length, wanted), attempt);
    VEC_EACH (i, parts) {
        int after = parts.count - 1 - i;
        Value position = star >= 0 && i > star
                             ? apply_binary(lw, OP_SUB, length, int_value(lw, after + 1), false)
                             : int_value(lw, i);
        if (i != star) {
            match_pattern(lw, parts.items[i], item_at(lw, subject, position), attempt);
        } else if (parts.items[i]->name) {
            Value end = apply_binary(lw, OP_SUB, length, int_value(lw, after), false);
            Value rest = subscript_get(lw, subject,
                                       (Index){{position, end, none_value(lw)}, .is_slice = true});
            capture(lw, attempt, parts.items[i]->name,
                    construct(lw, core_class(lw->program, "list"), ARGUMENTS(rest)));
        }
    }
}

static void match_dict(Lowerer *lw, const Pattern *pattern, Value dict, Attempt *attempt)
{
    ValueVec keys = lower_all(lw, pattern->keys);
    VEC_EACH (i, keys) {
        require(lw, test_contains(lw, dict, keys.items[i]), attempt);
        Value found = subscript_get(lw, dict, (Index){.parts = {keys.items[i]}});
        match_pattern(lw, pattern->patterns.items[i], found, attempt);
    }
}

static void match_mapping(Lowerer *lw, const Pattern *pattern, Value subject, Attempt *attempt)
{
    if (is_exact_builtin(lw, subject.type, "dict") && !pattern->name) {
        match_dict(lw, pattern, subject, attempt);
        return;
    }
    subject = to_any(lw, subject);
    require(lw, call_runtime(lw, "match_mapping", VALUES(subject)).expr, attempt);
    ValueVec keys = lower_all(lw, pattern->keys);
    VEC_EACH (i, keys) {
        Value found = call_runtime(lw, "match_key", VALUES(subject, keys.items[i]));
        match_pattern(lw, pattern->patterns.items[i], require_found(lw, found, attempt), attempt);
    }
    if (pattern->name)
        capture(lw, attempt, pattern->name,
                call_runtime(lw, "match_rest", VALUES(subject, make_tuple(lw, keys))));
}

// Whether reading the attribute runs none of the program's code, so that it may be done twice.
static bool is_plain_attribute(Lowerer *lw, Type type, const char *name)
{
    ClassVec classes = possible_classes(lw, type);
    VEC_EACH (i, classes) {
        const Member *member = class_find_member(classes.items[i], name, NULL);
        if (member && member->kind == MEMBER_PROPERTY)
            return false;
    }
    return !(type.kinds & KIND_ANY);
}

static Value find_attribute(Lowerer *lw, Value subject, const char *name, Attempt *attempt)
{
    bool is_plain = is_plain_attribute(lw, subject.type, name);
    Value found = access_value(lw, subject,
                               (Access){.kind = is_plain ? ACCESS_HAS : ACCESS_FIND, .name = name});
    if (!is_plain)
        return require_found(lw, found, attempt);
    require(lw, found.expr, attempt);
    return get_attribute(lw, subject, name);
}

// The attribute that a static class gives to a position of its patterns, or NULL.
static const char *positional_name(Lowerer *lw, const Class *cls, int index)
{
    const Member *names = class_find_member(cls, "__match_args__", NULL);
    if (!names || !names->value || names->value->kind != EXPR_TUPLE ||
        index >= names->value->items.count)
        return NULL;
    const Expr *name = names->value->items.items[index];
    return name->kind == EXPR_STR ? text_copy(lw->arena, name->text.bytes, name->text.length)
                                  : NULL;
}

static Value match_position(Lowerer *lw, const Pattern *pattern, Value subject, int index,
                            Attempt *attempt)
{
    const Symbol *named = symbol_of_expr(lw->program, lw->scope, pattern->value);
    const Class *cls = named && named->meaning == MEANING_CLASS ? named->cls : NULL;
    const char *name = cls ? positional_name(lw, cls, index) : NULL;
    if (name)
        return find_attribute(lw, subject, name, attempt);
    if (cls && cls->id <= CLASS_TUPLE && pattern->patterns.count == 1)
        return subject;
    Value tagged = to_any(lw, subject);
    ValueVec args = VALUES(tagged, to_any(lw, lower_expr(lw, pattern->value)), int_value(lw, index),
                           int_value(lw, pattern->patterns.count));
    return require_found(lw, call_runtime(lw, "match_positional", args), attempt);
}

static void match_class(Lowerer *lw, const Pattern *pattern, Value subject, Attempt *attempt)
{
    require(lw, test_instance_of(lw, subject, pattern->value, false), attempt);
    const Symbol *named = symbol_of_expr(lw->program, lw->scope, pattern->value);
    if (named && named->meaning == MEANING_CLASS && !named->cls->is_primitive)
        subject.type = (Type){.kinds = KIND_OBJECT | KIND_INEXACT, .cls = named->cls};
    VEC_EACH (i, pattern->patterns)
        match_pattern(lw, pattern->patterns.items[i],
                      match_position(lw, pattern, subject, i, attempt), attempt);
    VEC_EACH (i, pattern->keyword_patterns) {
        Value value = find_attribute(lw, subject, pattern->keyword_names.items[i], attempt);
        match_pattern(lw, pattern->keyword_patterns.items[i], value, attempt);
    }
}

static bool is_value(const Pattern *pattern)
{
    return pattern->kind == PATTERN_VALUE || pattern->kind == PATTERN_SINGLETON;
}

// Whether it equals any of them, as `or` would find out.
static IrExpr *test_values(Lowerer *lw, PatternVec patterns, Value subject)
{
    const Pattern *first = patterns.items[0];
    lw->node = first;
    CompareOp op = first->kind == PATTERN_VALUE ? CMP_EQ : CMP_IS;
    Value value = lower_expr(lw, first->value);
    IrExpr *truth = test_truth(lw, apply_compare(lw, op, subject, value, true));
    PatternVec rest = {patterns.items + 1, patterns.count - 1, 0};
    if (lw->is_dead || !rest.count || ir_is_bool(truth, true))
        return truth;
    if (truth->kind == IR_BOOL)
        return test_values(lw, rest, subject);
    IrExpr *result = hold(lw, truth);
    Branch branch = branch_begin(lw, ir_not(lw->arena, result));
    add_assign(lw, result, test_values(lw, rest, subject));
    branch_end(lw, &branch);
    return result;
}

static void match_alternatives(Lowerer *lw, PatternVec alternatives, Value subject,
                               Attempt *attempt)
{
    bool are_values = alternatives.count <= MOST_NESTED_VALUES;
    VEC_EACH (i, alternatives)
        are_values &= is_value(alternatives.items[i]);
    if (are_values) {
        require(lw, test_values(lw, alternatives, subject), attempt);
        return;
    }
    Region matched = region_begin(lw, IR_BLOCK);
    VEC_EACH (i, alternatives) {
        Region alternative = region_begin(lw, IR_BLOCK);
        match_and_bind(lw, alternatives.items[i], subject, alternative.stmt);
        add_jump(lw, IR_LEAVE, matched.stmt);
        region_end(lw, &alternative);
    }
    add_jump(lw, IR_LEAVE, attempt->block);
    region_end(lw, &matched);
}

static void match_pattern(Lowerer *lw, const Pattern *pattern, Value subject, Attempt *attempt)
{
    if (lw->is_dead)
        return;
    const void *node = lw->node;
    lw->node = pattern;
    switch (pattern->kind) {
    case PATTERN_VALUE:
    case PATTERN_SINGLETON:
        require(lw, test_values(lw, (PatternVec){(Pattern **)&pattern, 1, 0}, subject), attempt);
        break;
    case PATTERN_SEQUENCE:
        match_sequence(lw, pattern, subject, attempt);
        break;
    case PATTERN_MAPPING:
        match_mapping(lw, pattern, subject, attempt);
        break;
    case PATTERN_CLASS:
        match_class(lw, pattern, subject, attempt);
        break;
    case PATTERN_OR:
        match_alternatives(lw, pattern->patterns, subject, attempt);
        break;
    case PATTERN_AS:
    case PATTERN_STAR:
        if (pattern->patterns.count)
            match_pattern(lw, pattern->patterns.items[0], subject, attempt);
        if (pattern->name)
            capture(lw, attempt, pattern->name, subject);
        break;
    }
    lw->node = node;
}

// Those that tell nothing new would pile up, case by case.
static Outcome without_idle_changes(Outcome outcome)
{
    int kept = 0;
    VEC_EACH (i, outcome.changes) {
        LocalChange change = outcome.changes.items[i];
        const LocalState *before = &change.local->state;
        if (change.state.has_type || before->has_type || change.state.is_bound != before->is_bound)
            outcome.changes.items[kept++] = change;
    }
    outcome.changes.count = kept;
    return outcome;
}

void lower_match(Lowerer *lw, Stmt *stmt)
{
    Value subject = lower_expr(lw, stmt->match.subject);
    flow_forget(lw, stmt);
    Region whole = region_begin(lw, IR_BLOCK);
    Outcome finished = {.is_dead = true}; // by any case so far
    VEC_EACH (i, stmt->match.cases) {
        const MatchCase *arm = &stmt->match.cases.items[i];
        Region attempt = region_begin(lw, IR_BLOCK);
        match_and_bind(lw, arm->pattern, subject, attempt.stmt);
        if (arm->guard)
            add_leave_if(lw, ir_not(lw->arena, lower_condition(lw, arm->guard)), attempt.stmt);
        lower_body(lw, arm->body);
        Outcome taken = flow_rewind(lw, attempt.mark);
        add_jump(lw, IR_LEAVE, whole.stmt);
        flow_merge(lw, finished, taken);
        finished = without_idle_changes(flow_rewind(lw, attempt.mark));
        region_end(lw, &attempt);
        lw->is_dead |=
            !arm->guard && arm->pattern->kind == PATTERN_AS && !arm->pattern->patterns.count;
    }
    Outcome unmatched = {.is_dead = lw->is_dead};
    region_end(lw, &whole);
    flow_merge(lw, finished, unmatched);
}
