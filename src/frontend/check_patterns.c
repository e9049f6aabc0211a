#include "base/map.h"
#include "frontend/check.h"

typedef struct {
    Arena *arena;
    Reporter *reporter;
} Checker;

static void check(Checker *checker, const Pattern *pattern, Map *captures, bool may_match_all);

static void add_unique(Checker *checker, Map *names, const char *name, Span span, const char *verb)
{
    if (map_get(names, name))
        reporter_error(checker->reporter, ERROR_PATTERN, span, "the pattern %s `%s` twice", verb,
                       name);
    map_put(checker->arena, names, name, names);
}

static void add_number(const Expr *expr, double sign, double parts[2])
{
    if (expr->kind == EXPR_UNARY) {
        add_number(expr->unary.operand, -sign, parts);
    } else if (expr->kind == EXPR_BINARY) {
        add_number(expr->binary.left, sign, parts);
        add_number(expr->binary.right, expr->binary.op == OP_SUB ? -sign : sign, parts);
    } else {
        parts[expr->kind == EXPR_IMAGINARY] +=
            sign * (expr->kind == EXPR_BOOL ? expr->boolean : expr->number.value);
    }
}

// Text that is the same for two literals if they are equal, as 1, 1.0 and True are.
static const char *identify_literal(Arena *arena, const Expr *literal)
{
    if (literal->kind == EXPR_NONE)
        return "None";
    if (literal->kind != EXPR_STR && literal->kind != EXPR_BYTES) {
        double parts[2] = {0};
        add_number(literal, 1, parts);
        return text_format(arena, "%a %a", parts[0], parts[1]);
    }
    Buffer text = {.arena = arena};
    buffer_add(&text, literal->kind == EXPR_STR ? "str " : "bytes ");
    for (size_t i = 0; i < literal->text.length; i++)
        buffer_format(&text, "%02x", (unsigned char)literal->text.bytes[i]);
    return buffer_str(&text).bytes;
}

static void check_keys(Checker *checker, const Pattern *mapping)
{
    Map seen = {0};
    VEC_EACH (i, mapping->keys) {
        const Expr *key = mapping->keys.items[i];
        if (key->kind == EXPR_ATTRIBUTE)
            continue;
        const char *identity = identify_literal(checker->arena, key);
        if (map_get(&seen, identity))
            reporter_error(checker->reporter, ERROR_PATTERN, key->span,
                           "the pattern has this key twice");
        map_put(checker->arena, &seen, identity, &seen);
    }
}

static bool have_same_keys(const Map *a, const Map *b)
{
    VEC_EACH (i, a->entries) {
        if (!map_get(b, a->entries.items[i].key))
            return false;
    }
    return a->entries.count == b->entries.count;
}

static void check_alternatives(Checker *checker, const Pattern *pattern, Map *captures,
                               bool may_match_all)
{
    Map first = {0};
    VEC_EACH (i, pattern->patterns) {
        const Pattern *alternative = pattern->patterns.items[i];
        Map own = {0};
        check(checker, alternative, &own, may_match_all && i + 1 == pattern->patterns.count);
        if (i == 0)
            first = own;
        else if (!have_same_keys(&first, &own))
            reporter_error(checker->reporter, ERROR_PATTERN, alternative->span,
                           "all alternatives must capture the same names");
    }
    VEC_EACH (i, first.entries)
        add_unique(checker, captures, first.entries.items[i].key, pattern->span, "captures");
}

static void check(Checker *checker, const Pattern *pattern, Map *captures, bool may_match_all)
{
    if (pattern->kind == PATTERN_OR) {
        check_alternatives(checker, pattern, captures, may_match_all);
        return;
    }
    if (pattern->kind == PATTERN_AS && pattern->patterns.count == 0 && !may_match_all)
        reporter_error(checker->reporter, ERROR_PATTERN, pattern->span,
                       "this pattern matches everything, so those after it can never match")
            ->help = pattern->name ? "a plain name captures the value; to compare with a constant, "
                                     "use a dotted name such as `State.IDLE`"
                                   : "move it to the end";
    check_keys(checker, pattern);
    Map attributes = {0};
    VEC_EACH (i, pattern->patterns)
        check(checker, pattern->patterns.items[i], captures,
              may_match_all || pattern->kind != PATTERN_AS);
    VEC_EACH (i, pattern->keyword_patterns) {
        const Pattern *inner = pattern->keyword_patterns.items[i];
        add_unique(checker, &attributes, pattern->keyword_names.items[i], inner->span, "tests");
        check(checker, inner, captures, true);
    }
    if (pattern->name)
        add_unique(checker, captures, pattern->name, pattern->span, "captures");
}

NameVec check_pattern(Arena *scratch, Reporter *reporter, const MatchCase *match_case, bool is_last)
{
    Map captures = {0};
    check(&(Checker){scratch, reporter}, match_case->pattern, &captures,
          is_last || match_case->guard);
    NameVec names = {0};
    VEC_EACH (i, captures.entries)
        VEC_PUSH(scratch, names, captures.entries.items[i].key);
    return names;
}
