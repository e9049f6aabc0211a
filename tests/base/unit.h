// cmocka, with an arena for each test: list a test as UNIT_TEST(name) and use ARENA in it.
#ifndef PYGML_TESTS_UNIT_H
#define PYGML_TESTS_UNIT_H

#include "base/text.h"

#include <setjmp.h>

#include <cmocka.h>

#define ARENA ((Arena *)*state)
#define UNIT_TEST(name) cmocka_unit_test_setup_teardown(name, unit_set_up, unit_tear_down)

static inline int unit_set_up(void **state)
{
    *state = arena_create();
    return 0;
}

static inline int unit_tear_down(void **state)
{
    arena_destroy(*state);
    return 0;
}

#endif
