// The plain forms of indexes and slices of a str, and of `str(n)`.
#include "ranges/site.h"

enum { LARGEST_PLAIN_TEXT = 999999999 };

static IrExpr *length_of_text(const Site *site)
{
    return apply(site, "string_length($0)", EFFECT_NONE, EXPRS(site->args.items[0]));
}

// For the last character of an empty text, `string_char_at` has nothing to give but "".
static IrStmt *rewrite_character_from_end(const Site *site)
{
    Range index = range_at(site, 1);
    bool is_inside = -index.low <= site->finding->extent.low;
    if (index.low != index.high || !(is_inside || index.low == -1))
        return NULL;
    IrExpr *from_one = against(site, length_of_text(site), "-", -1 - index.low + 0.0);
    IrExpr *plain =
        apply(site, "string_char_at($0, $1)", EFFECT_NONE, EXPRS(site->args.items[0], from_one));
    if (is_inside)
        return new_stmt(site, IR_ASSIGN, plain);
    return with_repair(site, plain,
                       ir_binary(site->arena, site->stmt->target, "==", ir_text(site->arena, "")));
}

static IrStmt *rewrite_character(Site *site)
{
    if (range_at(site, 1).high < 0)
        return rewrite_character_from_end(site);
    IrExpr *from_one = against(site, site->args.items[1], "+", 1);
    if (site->args.items[1]->kind == IR_NUMBER)
        from_one = ir_number(site->arena, site->args.items[1]->number + 1);
    IrExpr *plain =
        apply(site, "string_char_at($0, $1)", EFFECT_NONE, EXPRS(site->args.items[0], from_one));
    Range length = site->finding->extent;
    if (site->finding->is_below_length || length.low == length.high) {
        require_within(site, 1, 0, site->finding->is_below_length ? INFINITY : length.low);
        return unless_in_doubt(site, IR_ASSIGN, plain);
    }
    IrStmt *from_start = with_repair(
        site, plain, ir_binary(site->arena, site->stmt->target, "==", ir_text(site->arena, "")));
    if (!from_start || range_at(site, 1).low >= 0)
        return from_start;
    IrStmt *choice = new_call_if(site, against(site, site->args.items[1], "<", 0), IR_ASSIGN);
    VEC_PUSH(site->arena, choice->otherwise, from_start);
    return choice;
}

// The sum turns -0 into 0.
static IrStmt *rewrite_int_text(const Site *site)
{
    Range number = range_at(site, 0);
    if (!range_within(number, -LARGEST_PLAIN_TEXT, LARGEST_PLAIN_TEXT))
        return NULL;
    const char *text = number.low > 0 ? "string($0)" : "string($0 + 0)";
    return new_stmt(site, IR_ASSIGN, apply(site, text, EFFECT_NONE, site->args));
}

// GML takes a count that is not negative, and has 32 bits.
static IrExpr *as_count(const Site *site, IrExpr *number, Range range)
{
    if (range.low == range.high)
        return ir_number(site->arena, least(greatest(0, range.low), LONGEST_TEXT));
    bool is_small = range.high < NARROW_LIMIT - 1;
    if (range.low >= 0 && is_small)
        return number;
    const char *text = is_small         ? "max(0, $0)"
                       : range.low >= 0 ? "min($0, 1073741824)"
                                        : "clamp($0, 0, 1073741824)";
    return apply(site, text, EFFECT_NONE, EXPRS(number));
}

static IrExpr *bound_from_end(const Site *site, int index, Range *range)
{
    *range = range_add(range_text_length(range_at(site, 0)), range_at(site, index));
    return ir_binary(site->arena, length_of_text(site), "+", site->args.items[index]);
}

static IrStmt *rewrite_text_after(Site *site)
{
    Range range = range_at(site, 1);
    IrExpr *start = site->args.items[1];
    if (range.high < 0) {
        start = bound_from_end(site, 1, &range);
    } else {
        require_within(site, 1, 0, INFINITY);
        range.low = greatest(0, range.low);
    }
    site->args.items[1] = as_count(site, start, range);
    return plain_unless_in_doubt(site, "string_delete($0, 1, $1)");
}

static IrStmt *rewrite_text_between(Site *site)
{
    Range first = range_at(site, 1);
    if (first.high < 0)
        return NULL;
    require_within(site, 1, 0, INFINITY);
    first.low = greatest(0, first.low);
    Range span = site->finding->extent;
    IrExpr *start = site->args.items[1];
    IrExpr *stop = site->args.items[2];
    if (range_at(site, 2).high < 0) {
        stop = bound_from_end(site, 2, &span);
        span = range_add(span, range_negate(first));
    } else if (span.low < 0) {
        require_within(site, 2, 0, INFINITY);
    }
    if (range_is(first, 0))
        span.low = range_at(site, 2).high < 0 ? span.low : greatest(0, span.low);
    IrExpr *count = as_count(site, ir_binary(site->arena, stop, "-", start), span);
    IrExprVec args =
        EXPRS(site->args.items[0], against(site, as_count(site, start, first), "+", 1), count);
    return unless_in_doubt(site, IR_ASSIGN,
                           apply(site, "string_copy($0, $1, $2)", EFFECT_NONE, args));
}

IrStmt *rewrite_on_text(Site *site, Operation operation)
{
    switch (operation) {
    case OPERATION_CHARACTER:
        return rewrite_character(site);
    case OPERATION_TEXT_AFTER:
        return rewrite_text_after(site);
    case OPERATION_TEXT_BETWEEN:
        return rewrite_text_between(site);
    case OPERATION_IS_ASCII:
        return range_is_character(range_at(site, 0))
                   ? plain_unless_in_doubt(site, "(ord($0) < 128)")
                   : NULL;
    default:
        return rewrite_int_text(site);
    }
}
