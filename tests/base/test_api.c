// The engine's names, and the embedded files that hold them.
#include "base/api.h"
#include "base/embedded.h"
#include "unit.h"

#include <string.h>

static void embedded_files_are_sorted_and_whole(void **state)
{
    (void)state;
    for (int i = 0; i < embedded_file_count; i++) {
        const EmbeddedFile *file = &embedded_files[i];
        assert_ptr_equal(embedded_find(file->path), file);
        assert_int_equal(strlen(file->text.bytes), file->text.length);
    }
    assert_null(embedded_find("api"));
    assert_null(embedded_find("api/README.md"));
}

static void check_every_row(Arena *arena, Target target, const char *path)
{
    const char *row = strchr(embedded_find(path)->text.bytes, '\n') + 1;
    for (; *row; row = strchr(row, '\n') + 1) {
        const char *name = text_copy(arena, row, strcspn(row, "\t"));
        const ApiName *entry = api_find(arena, target, name);
        assert_non_null(entry);
        assert_string_equal(entry->name, name);
        assert_true(entry->least_arguments <= entry->parameters.count);
        assert_false(api_has(target, text_format(arena, "%s!", name)));
    }
}

static void every_row_can_be_found(void **state)
{
    check_every_row(ARENA, TARGET_CLASSIC, "api/classic.tsv");
    check_every_row(ARENA, TARGET_MODERN, "api/modern.tsv");
}

static void targets_have_their_own_names(void **state)
{
    assert_true(api_has(TARGET_MODERN, "instance_create_layer"));
    assert_false(api_has(TARGET_CLASSIC, "instance_create_layer"));
    assert_null(api_find(ARENA, TARGET_MODERN, "name"));
    assert_null(api_find(ARENA, TARGET_MODERN, "draw_spri"));
    assert_null(api_find(ARENA, TARGET_MODERN, ""));
    assert_true(api_find(ARENA, TARGET_CLASSIC, "execute_string")->is_deprecated);
}

static void kinds_and_flags(void **state)
{
    assert_int_equal(api_find(ARENA, TARGET_MODERN, "c_red")->kind, API_CONSTANT);
    assert_int_equal(api_find(ARENA, TARGET_MODERN, "room")->kind, API_GLOBAL_VARIABLE);
    assert_int_equal(api_find(ARENA, TARGET_MODERN, "repeat")->kind, API_KEYWORD);
    assert_int_equal(api_find(ARENA, TARGET_CLASSIC, "x")->kind, API_INSTANCE_VARIABLE);
    assert_false(api_find(ARENA, TARGET_CLASSIC, "x")->is_read_only);
    assert_true(api_find(ARENA, TARGET_CLASSIC, "object_index")->is_read_only);
}

static void argument_counts(void **state)
{
    static const struct {
        Target target;
        const char *name;
        int least;
        int most;
    } cases[] = {
        {TARGET_CLASSIC, "lengthdir_x", 2, 2},          {TARGET_CLASSIC, "game_restart", 0, 0},
        {TARGET_CLASSIC, "min", 1, API_VARIADIC},       {TARGET_MODERN, "max", 1, API_VARIADIC},
        {TARGET_MODERN, "instance_create_depth", 4, 5},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const ApiName *entry = api_find(ARENA, cases[i].target, cases[i].name);
        assert_int_equal(entry->least_arguments, cases[i].least);
        assert_int_equal(entry->most_arguments, cases[i].most);
    }
    assert_string_equal(VEC_LAST(api_find(ARENA, TARGET_CLASSIC, "min")->parameters).name, "...");
}

static void classic_borrows_types(void **state)
{
    const ApiName *entry = api_find(ARENA, TARGET_CLASSIC, "place_meeting");
    assert_string_equal(entry->type, "Bool");
    assert_string_equal(entry->parameters.items[0].type, "Real");
    assert_string_equal(api_find(ARENA, TARGET_CLASSIC, "x")->type, "Real");
}

static void suggests_only_usable_names(void **state)
{
    Suggestion slip = {.wanted = "draw_sprit"};
    api_suggest(ARENA, TARGET_CLASSIC, &slip);
    assert_string_equal(slip.best, "draw_sprite");
    Suggestion obsolete = {.wanted = "execute_strin"};
    api_suggest(ARENA, TARGET_CLASSIC, &obsolete);
    assert_false(text_equal(obsolete.best, "execute_string"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(embedded_files_are_sorted_and_whole),
        UNIT_TEST(every_row_can_be_found),
        UNIT_TEST(targets_have_their_own_names),
        UNIT_TEST(kinds_and_flags),
        UNIT_TEST(argument_counts),
        UNIT_TEST(classic_borrows_types),
        UNIT_TEST(suggests_only_usable_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
