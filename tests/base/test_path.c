#include "base/path.h"
#include "unit.h"

static void joins(void **state)
{
    assert_string_equal(path_join(ARENA, "a", "b.py"), "a/b.py");
    assert_string_equal(path_join(ARENA, "a/", "b.py"), "a/b.py");
    assert_string_equal(path_join(ARENA, "/", "b.py"), "/b.py");
    assert_string_equal(path_join(ARENA, ".", "b.py"), "b.py");
    assert_string_equal(path_join(ARENA, "a", "/b.py"), "/b.py");
}

static void splits(void **state)
{
    assert_string_equal(path_parent(ARENA, "a/b/c.py"), "a/b");
    assert_string_equal(path_parent(ARENA, "a//b//"), "a");
    assert_string_equal(path_parent(ARENA, "c.py"), ".");
    assert_string_equal(path_parent(ARENA, "/c.py"), "/");
    assert_string_equal(path_parent(ARENA, "/"), "/");
    assert_string_equal(path_name("a/b/c.py"), "c.py");
    assert_string_equal(path_stem(ARENA, "a.d/Game.project.gmx"), "Game.project");
    assert_string_equal(path_stem(ARENA, "a.d/.hidden"), ".hidden");
    assert_true(path_has_extension("Game.YYP", ".yyp"));
    assert_false(path_has_extension("py", ".py"));
}

static void normalizes(void **state)
{
    static const char *const cases[][2] = {
        {"./a//b/../c/", "a/c"}, {"a/..", "."},         {"", "."},
        {"../../a", "../../a"},  {"a/../../b", "../b"}, {"/../a", "/a"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(path_normalize(ARENA, cases[i][0]), cases[i][1]);
}

static void knows_what_is_inside(void **state)
{
    (void)state;
    assert_string_equal(path_inside("/saves", "/saves/a/b"), "a/b");
    assert_string_equal(path_inside("/saves", "/saves"), "");
    assert_string_equal(path_inside("/", "/saves"), "saves");
    assert_string_equal(path_inside(".", "..a"), "..a");
    assert_null(path_inside("/saves", "/saves2/a"));
    assert_null(path_inside(".", "../a"));
    assert_null(path_inside(".", "/a"));
    assert_null(path_inside("..", "../../a"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(joins),
        UNIT_TEST(splits),
        UNIT_TEST(normalizes),
        UNIT_TEST(knows_what_is_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
