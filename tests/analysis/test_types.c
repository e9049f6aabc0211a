#include "analysis/core.h"
#include "analysis/types.h"
#include "sample.h"
#include "unit.h"

static Type container_of(Program *program, const char *name, Type item)
{
    Place *place = place_create(program);
    place_add(program, place, item);
    return type_of_instance(program, core_class(program, name), place);
}

static unsigned item_kinds(Program *program, Type container)
{
    return type_kinds(place_type(program, container.items[0]));
}

static void scalars_join_without_loss(void **state)
{
    Program *program = sample_program(ARENA);
    Type number = type_join(program, TYPE_INT, TYPE_FLOAT);
    assert_int_equal(type_form(number), FORM_NUMBER);
    Type optional = type_join(program, number, TYPE_NONE);
    assert_int_equal(type_kinds(optional), KINDS_NUMBER | KIND_NONE);
    assert_int_equal(type_form(optional), FORM_TAGGED);
    assert_int_equal(type_form(type_without(optional, KIND_NONE)), FORM_TAGGED);
    assert_int_equal(type_join(program, TYPE_NEVER, TYPE_STR).kinds, KIND_STR);
}

static void lists_that_meet_share_their_items(void **state)
{
    Program *program = sample_program(ARENA);
    Type ints = container_of(program, "list", TYPE_INT);
    Type strings = container_of(program, "list", TYPE_STR);
    type_join(program, ints, strings);
    place_add(program, strings.items[0], TYPE_NONE);
    assert_int_equal(item_kinds(program, ints), KIND_INT | KIND_STR | KIND_NONE);
}

static void unrelated_classes_escape(void **state)
{
    Program *program = sample_program(ARENA);
    Type list = container_of(program, "list", TYPE_INT);
    Type set = container_of(program, "set", TYPE_INT);
    assert_int_equal(type_join(program, list, set).kinds, KIND_ANY);
    assert_int_equal(item_kinds(program, list), KIND_ANY);
}

static void a_list_that_holds_itself_escapes(void **state)
{
    Program *program = sample_program(ARENA);
    Type list = container_of(program, "list", TYPE_INT);
    place_add(program, list.items[0], list);
    type_spread(program, list, REACH_ESCAPED);
    assert_int_equal(item_kinds(program, list), KIND_ANY);
}

static void floats_are_tagged_only_once_shown(void **state)
{
    Program *program = sample_program(ARENA);
    Type list = container_of(program, "list", TYPE_FLOAT);
    type_spread(program, list, REACH_COMPARED);
    assert_false(place_read(program, list.items[0])->is_tagged);
    type_spread(program, list, REACH_SHOWN);
    assert_true(place_read(program, list.items[0])->is_tagged);
}

static void a_reader_runs_again_only_after_a_change(void **state)
{
    Program *program = sample_program(ARENA);
    Task reader = {0};
    Place *place = place_create(program);
    place_add(program, place, TYPE_INT);
    agenda_start(&program->agenda, &reader);
    place_read(program, place);
    place_add(program, place, TYPE_INT);
    assert_false(reader.is_queued);
    place_add(program, place, TYPE_STR);
    assert_true(reader.is_queued);
}

static void a_reader_of_the_form_wakes_only_for_another_form(void **state)
{
    Program *program = sample_program(ARENA);
    Place *place = place_create(program);
    Task reader = {0};
    place_add(program, place, TYPE_INT);
    agenda_start(&program->agenda, &reader);
    place_read_form(program, place);
    place_add(program, place, TYPE_FLOAT);
    assert_null(agenda_take(&program->agenda));
    place_add(program, place, TYPE_STR);
    assert_ptr_equal(agenda_take(&program->agenda), &reader);
}

static void a_reader_follows_its_place_into_a_like_one(void **state)
{
    Program *program = sample_program(ARENA);
    Place *kept = place_create(program);
    Place *merged = place_create(program);
    Task reader = {0};
    place_add(program, kept, TYPE_INT);
    place_add(program, merged, TYPE_INT);
    agenda_start(&program->agenda, &reader);
    place_read(program, merged);
    place_merge(program, kept, merged);
    assert_null(agenda_take(&program->agenda));
    place_add(program, kept, TYPE_NONE);
    assert_ptr_equal(agenda_take(&program->agenda), &reader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(scalars_join_without_loss),
        UNIT_TEST(lists_that_meet_share_their_items),
        UNIT_TEST(unrelated_classes_escape),
        UNIT_TEST(a_list_that_holds_itself_escapes),
        UNIT_TEST(floats_are_tagged_only_once_shown),
        UNIT_TEST(a_reader_runs_again_only_after_a_change),
        UNIT_TEST(a_reader_of_the_form_wakes_only_for_another_form),
        UNIT_TEST(a_reader_follows_its_place_into_a_like_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
