// What CPython's tree cannot vouch for: comments, and the order of a walk.
#include "frontend/frontend.h"
#include "frontend/walk.h"
#include "unit.h"

typedef struct {
    Walker walker;
    Buffer seen;
} Recorder;

static void record_name(Walker *walker, Expr *expr)
{
    if (expr->kind == EXPR_NAME)
        buffer_add(&((Recorder *)walker)->seen, expr->name);
    walk_expr_children(walker, expr);
}

static void record_comments(Walker *walker, Stmt *stmt)
{
    VEC_EACH (i, stmt->comments)
        buffer_format(&((Recorder *)walker)->seen, "<%d%s>", span_line(stmt->span),
                      stmt->comments.items[i]);
    walk_stmt_children(walker, stmt);
}

static void assert_walk(Arena *arena, const char *source, const char *expected)
{
    Diagnostics diagnostics = {.arena = arena};
    const SyntaxTree *tree = frontend_parse(arena, &diagnostics, "test.py", str_from(source));
    assert_non_null(tree);
    Recorder recorder = {{record_name, record_comments}, {.arena = arena}};
    walk_body(&recorder.walker, tree->body);
    assert_string_equal(buffer_str(&recorder.seen).bytes, expected);
}

static void comments_go_to_their_statement(void **state)
{
    assert_walk(ARENA, "# above\n\n# too\na  # beside\nb", "<4 above><4 too><4 beside>ab");
    assert_walk(ARENA, "a; b;  # last\nc = [  # inside\n d]", "a<1 last>b<2 inside>dc");
    assert_walk(ARENA, "if a:  # header\n # first\n b\nelse:  # other\n c",
                "<1 header>a<3 first>b<5 other>c");
    assert_walk(ARENA, "# above\n@a\ndef f(): b  # beside", "<3 above>a<3 beside>b");
    assert_walk(ARENA, "#!/usr/bin/env python3\n# coding: utf-8\na = '# no'", "a");
}

static void walks_follow_evaluation(void **state)
{
    assert_walk(ARENA, "c[d] = e = a + b", "abcde");
    assert_walk(ARENA, "b if a else c; {d: e, **f}; g(h, k=j, *i); (l := k)", "abcdefghijkl");
    assert_walk(ARENA, "[f for b in a if c for e in d]; f'{g:{h}}'", "abcdefgh");
    assert_walk(ARENA, "for b in a: c\nelse: d\nwith e as f, g: h", "abcdefgh");
    assert_walk(ARENA, "try: a\nexcept b: c\nelse: d\nfinally: e", "abcde");
    assert_walk(ARENA, "match a:\n case b.x | c(k={d.x: 1}) if e: f", "abcdef");
}

static void walks_skip_annotations(void **state)
{
    assert_walk(ARENA, "@a\ndef f(x: no = b) -> no: d: no = c\ntype e = no", "abcde");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(comments_go_to_their_statement),
        UNIT_TEST(walks_follow_evaluation),
        UNIT_TEST(walks_skip_annotations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
