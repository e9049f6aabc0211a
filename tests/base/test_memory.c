// Arenas, vectors and maps.
#include "base/map.h"
#include "base/pair_map.h"
#include "unit.h"

#include <stdalign.h>
#include <string.h>

static void arena_gives_zeroed_aligned_memory(void **state)
{
    static const size_t sizes[] = {0, 1, 7, 2048, 3, 3 << 20, 5};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        char *memory = arena_alloc(ARENA, sizes[i]);
        assert_non_null(memory);
        assert_int_equal((uintptr_t)memory % alignof(double), 0);
        for (size_t j = 0; j < sizes[i]; j++)
            assert_true(memory[j] == 0);
        memset(memory, 0x55, sizes[i]);
    }
}

static void cleared_arena_gives_zeroed_memory(void **state)
{
    (void)state;
    Arena *arena = arena_create();
    for (size_t size = 1; size < 8 << 20; size = size * 5 + 1) {
        for (int i = 0; i < 3; i++) {
            char *memory = arena_alloc(arena, size);
            assert_null(memchr(memory, 0x55, size));
            assert_true(arena_may_own(arena, memory));
            memset(memory, 0x55, size);
        }
        arena_clear(arena);
    }
    assert_false(arena_may_own(arena, "a literal"));
    arena_destroy(arena);
}

static void arena_keeps_what_it_absorbs(void **state)
{
    (void)state;
    Arena *arena = arena_create();
    char *texts[3];
    arena_absorb(arena, arena_create());
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Arena *other = arena_create();
        texts[i] = arena_copy(other, "kept", sizeof "kept");
        arena_absorb(arena, other);
        assert_null(memchr(arena_alloc(arena, 64), 'k', 64));
    }
    for (int i = 0; i < COUNT_OF(texts); i++)
        assert_string_equal(texts[i], "kept");
    arena_destroy(arena);
}

static void vector_keeps_items_as_it_grows(void **state)
{
    VEC(int) squares = {0};
    for (int i = 0; i < 1000; i++) {
        if (i % 100 == 0)
            VEC_RESERVE(ARENA, squares, i + 50);
        VEC_PUSH(ARENA, squares, i * i);
    }
    assert_int_equal(squares.count, 1000);
    VEC_EACH (i, squares)
        assert_int_equal(squares.items[i], i * i);
}

static void map_keeps_insertion_order(void **state)
{
    Map map = {0};
    int values[500];
    assert_null(map_get(&map, "anything"));
    for (int i = 0; i < COUNT_OF(values); i++)
        map_put(ARENA, &map, text_format(ARENA, "key%d", 500 - i), &values[i]);
    for (int i = 0; i < COUNT_OF(values); i++) {
        assert_ptr_equal(map.entries.items[i].value, &values[i]);
        assert_ptr_equal(map_get(&map, text_format(ARENA, "key%d", 500 - i)), &values[i]);
    }
    assert_null(map_get(&map, "key0"));
}

static void map_replaces_in_place(void **state)
{
    Map map = {0};
    map_put(ARENA, &map, "a", "first");
    map_put(ARENA, &map, "", "empty");
    map_put(ARENA, &map, "a", "second");
    assert_int_equal(map.entries.count, 2);
    assert_string_equal(map.entries.items[0].value, "second");
    assert_string_equal(map_get(&map, ""), "empty");
}

static void pair_map_tells_both_addresses_apart(void **state)
{
    PairMap map = {0};
    int keys[20];
    int values[20][20];
    for (int i = 0; i < 20 * 20; i++) {
        assert_null(pair_map_get(&map, &keys[i / 20], &keys[i % 20]));
        void **slot = pair_map_slot(ARENA, &map, &keys[i / 20], &keys[i % 20]);
        assert_null(*slot);
        *slot = &values[i / 20][i % 20];
    }
    for (int i = 0; i < 20 * 20; i++)
        assert_ptr_equal(*pair_map_slot(ARENA, &map, &keys[i / 20], &keys[i % 20]),
                         &values[i / 20][i % 20]);
    assert_ptr_equal(pair_map_get(&map, &keys[3], &keys[4]), &values[3][4]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(arena_gives_zeroed_aligned_memory),
        UNIT_TEST(cleared_arena_gives_zeroed_memory),
        UNIT_TEST(arena_keeps_what_it_absorbs),
        UNIT_TEST(vector_keeps_items_as_it_grows),
        UNIT_TEST(map_keeps_insertion_order),
        UNIT_TEST(map_replaces_in_place),
        UNIT_TEST(pair_map_tells_both_addresses_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
