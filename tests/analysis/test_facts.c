#include "analysis/facts.h"
#include "unit.h"

static void wakes_only_those_who_asked(void **state)
{
    Task asker = {0};
    Task other = {0};
    Fact fact = {0};
    Agenda agenda = {.arena = ARENA, .current = &asker};
    assert_false(fact_holds(&agenda, &fact));
    agenda.current = &other;
    assert_true(fact_establish(&agenda, &fact));
    assert_true(fact_holds(&agenda, &fact));
    assert_ptr_equal(agenda_take(&agenda), &asker);
    assert_null(agenda_take(&agenda));
}

static void is_news_once(void **state)
{
    Task task = {0};
    Fact fact = {0};
    Agenda agenda = {.arena = ARENA, .current = &task};
    fact_establish(&agenda, &fact);
    assert_true(fact_holds(&agenda, &fact));
    assert_false(fact_establish(&agenda, &fact));
    assert_null(agenda_take(&agenda));
}

static void queues_a_task_once_and_in_order(void **state)
{
    Task first = {0};
    Task second = {0};
    Agenda agenda = {.arena = ARENA};
    agenda_add(&agenda, &first);
    agenda_add(&agenda, &second);
    agenda_add(&agenda, &first);
    assert_ptr_equal(agenda_take(&agenda), &first);
    agenda_add(&agenda, &first);
    assert_ptr_equal(agenda_take(&agenda), &second);
    assert_ptr_equal(agenda_take(&agenda), &first);
    assert_null(agenda_take(&agenda));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(wakes_only_those_who_asked),
        UNIT_TEST(is_news_once),
        UNIT_TEST(queues_a_task_once_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
