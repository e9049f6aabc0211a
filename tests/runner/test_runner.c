// The runner's C interface, where the command line does not reach it.
#include "runner/runner.h"
#include "unit.h"

typedef struct {
    uint64_t total;
    uint64_t of_line[8];
    uint64_t of_helper;
} Totals;

static Runner *create(RunnerOptions options, const char *code)
{
    Runner *runner = runner_create(&options);
    runner_add_script(runner, "main", str_from(code));
    return runner;
}

static void add_line(void *context, const RunnerCost *cost)
{
    Totals *totals = context;
    assert_string_equal(cost->script, "main");
    assert_string_equal(cost->function, cost->line == 1 ? "f" : "main");
    totals->total += cost->ops;
    if (cost->helper) {
        assert_string_equal(cost->helper, "f");
        assert_int_equal(cost->line, 4);
        totals->of_helper += cost->ops;
    } else {
        totals->of_line[cost->line] += cost->ops;
    }
}

static Totals profile(const char *code, NameVec own, uint64_t *ops)
{
    Runner *runner = create((RunnerOptions){.target = TARGET_MODERN}, code);
    runner_enable_profile(runner, own);
    *ops = runner_run(runner, NULL).ops;
    Totals totals = {0};
    runner_visit_profile(runner, add_line, &totals);
    runner_destroy(runner);
    return totals;
}

static void profile_accounts_for_every_operation(void **state)
{
    static const char code[] = "function f(n) { return n + 1; }\n"
                               "var a = 0;\n"
                               "repeat (10) {\n"
                               "    a = f(a) * 2;\n"
                               "}\n";
    Runner *plain = create((RunnerOptions){.target = TARGET_MODERN}, code);
    uint64_t ops = 0;
    NameVec own = {0};
    VEC_PUSH(ARENA, own, "main");
    Totals totals = profile(code, own, &ops);
    assert_int_equal(runner_run(plain, NULL).ops, ops);
    assert_int_equal(totals.of_helper, 10 * 3);
    assert_int_equal(totals.of_line[4], 10 * 8);
    assert_int_equal(totals.total, ops - 5); // all but the engine's call of the script

    VEC_PUSH(ARENA, own, "f");
    totals = profile(code, own, &ops);
    assert_int_equal(totals.of_line[1], 10 * 3);
    assert_int_equal(totals.of_helper, 0);
    runner_destroy(plain);
}

static void plays_added_objects_until_the_game_ends(void **state)
{
    BundleObject object = {.name = "Timer"};
    BundleEvent step = {.type = 3, .code = str_from("if (++x == 3) game_end(9);")};
    VEC_PUSH(ARENA, object.events, step);
    Runner *runner = create((RunnerOptions){.target = TARGET_MODERN, .frames = 100},
                            "function start() { instance_create_depth(0, 0, 0, Timer); }");
    runner_add_object(runner, &object);
    RunnerOutcome outcome = runner_run(runner, "start");
    assert_int_equal(outcome.status, RUNNER_ENDED);
    assert_int_equal(outcome.exit_code, 9);
    assert_int_equal(outcome.frames_played, 3);
    runner_destroy(runner);
}

static void refuses_an_instance_before_the_first_room(void **state)
{
    (void)state;
    FILE *errors = tmpfile();
    Runner *runner = create((RunnerOptions){.target = TARGET_MODERN, .errors = errors},
                            "instance_create_depth(0, 0, 0, Thing);");
    runner_add_object(runner, &(BundleObject){.name = "Thing"});
    assert_int_equal(runner_run(runner, NULL).status, RUNNER_FAILED);
    char line[200];
    rewind(errors);
    assert_true(text_ends_with(fgets(line, sizeof line, errors), "before the first room\n"));
    runner_destroy(runner);
    fclose(errors);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(profile_accounts_for_every_operation),
        UNIT_TEST(plays_added_objects_until_the_game_ends),
        UNIT_TEST(refuses_an_instance_before_the_first_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
