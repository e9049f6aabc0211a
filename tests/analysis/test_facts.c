#include "analysis/facts.h"
#include "unit.h"

static void wakes_only_those_who_asked(void **state)
{
    Task asker = {0};
    Task other = {0};
    Fact fact = {0};
    Agenda agenda = {.arena = ARENA};
    agenda_start(&agenda, &asker);
    assert_false(fact_holds(&agenda, &fact));
    agenda_start(&agenda, &other);
    assert_true(fact_establish(&agenda, &fact));
    assert_true(fact_holds(&agenda, &fact));
    assert_ptr_equal(agenda_take(&agenda), &asker);
    assert_null(agenda_take(&agenda));
}

static void is_news_once(void **state)
{
    Task task = {0};
    Fact fact = {0};
    Agenda agenda = {.arena = ARENA};
    agenda_start(&agenda, &task);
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

static void forgets_what_an_earlier_run_asked(void **state)
{
    Task task = {0};
    Fact fact = {0};
    Agenda agenda = {.arena = ARENA};
    agenda_start(&agenda, &task);
    assert_false(fact_holds(&agenda, &fact));
    agenda_start(&agenda, &task);
    fact_establish(&agenda, &fact);
    assert_null(agenda_take(&agenda));
}

static void takes_woken_then_new_then_restless_tasks(void **state)
{
    Task restless = {.runs = 4};
    Task untouched = {0};
    Task woken = {.runs = 1};
    Agenda agenda = {.arena = ARENA};
    agenda_add(&agenda, &restless);
    agenda_add(&agenda, &untouched);
    agenda_add(&agenda, &woken);
    assert_ptr_equal(agenda_take(&agenda), &woken);
    assert_ptr_equal(agenda_take(&agenda), &untouched);
    assert_ptr_equal(agenda_take(&agenda), &restless);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(wakes_only_those_who_asked),
        UNIT_TEST(is_news_once),
        UNIT_TEST(forgets_what_an_earlier_run_asked),
        UNIT_TEST(takes_woken_then_new_then_restless_tasks),
        UNIT_TEST(queues_a_task_once_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
