// Strings, suggestions, places in a source file and diagnostics.
#include "base/diagnostics.h"
#include "unit.h"

#include <limits.h>
#include <string.h>

static void formats_agree_with_printf(void **state)
{
    assert_string_equal(text_format(ARENA, "%d|%s|%d|%d", INT_MIN, "", 0, 70), "-2147483648||0|70");
    assert_string_equal(text_format(ARENA, "%s%%d %03d", "%s", 7), "%s%d 007");
    for (int width = 250; width < 260; width++) {
        const char *padded = text_format(ARENA, "%*d", width, 1);
        assert_int_equal(strlen(padded), width);
        assert_string_equal(text_format(ARENA, "%s", padded), padded);
        Buffer buffer = {.arena = ARENA};
        buffer_format(&buffer, "%s%d", padded, 25);
        assert_string_equal(buffer.bytes + width - 1, "125");
    }
}

static void buffer_grows_and_ends_in_nul(void **state)
{
    Buffer buffer = {.arena = ARENA};
    assert_string_equal(buffer_str(&buffer).bytes, "");
    for (int i = 0; i < 100; i++)
        buffer_format(&buffer, "%02d", i);
    assert_int_equal(buffer.length, 200);
    assert_string_equal(buffer.bytes + 194, "979899");
}

static void utf8_round_trips_at_every_boundary(void **state)
{
    static const int32_t code_points[] = {0,      0x7F,   0x80,    0x7FF,   0x800,
                                          0xD800, 0xFFFF, 0x10000, 0x10FFFF};
    Buffer buffer = {.arena = ARENA};
    for (int i = 0; i < COUNT_OF(code_points); i++)
        buffer_add_code_point(&buffer, (uint32_t)code_points[i]);
    assert_int_equal(buffer.length, 1 + 1 + 2 + 2 + 3 + 3 + 3 + 4 + 4);
    size_t offset = 0;
    for (int i = 0; i < COUNT_OF(code_points); i++)
        assert_int_equal(utf8_next(buffer_str(&buffer), &offset), code_points[i]);
}

static void malformed_utf8_costs_one_byte(void **state)
{
    (void)state;
    static const char *const malformed[] = {
        "\x80", "\xC0\x80", "\xE2\x82", "\xE2\x28\xA1", "\xF4\x90\x80\x80", "\xFF",
    };
    for (int i = 0; i < COUNT_OF(malformed); i++) {
        size_t offset = 0;
        assert_true(utf8_next(str_from(malformed[i]), &offset) == UTF8_INVALID);
        assert_int_equal(offset, 1);
    }
}

static const char *suggest(const char *wanted)
{
    static const char *const names[] = {"length", "health", "height", "x", "Player"};
    Suggestion suggestion = {.wanted = wanted};
    for (int i = 0; i < COUNT_OF(names); i++)
        suggestion_offer(&suggestion, names[i]);
    return suggestion.best;
}

static void suggestions_are_near(void **state)
{
    (void)state;
    assert_string_equal(suggest("lenght"), "length");
    assert_string_equal(suggest("helth"), "health");
    assert_string_equal(suggest("player"), "Player");
    assert_null(suggest("y"));
    assert_null(suggest("inventory"));
}

static void places_count_code_points(void **state)
{
    const Source *source = source_create(ARENA, "a.py", str_from("one\n\n\xC3\xA9 = 2"));
    Span equals = {source, 8, 9};
    assert_int_equal(span_line(equals), 3);
    assert_int_equal(span_column(equals), 3);
    assert_true(str_equal(span_text(equals), str_from("=")));
    assert_int_equal(span_line((Span){source, 3, 3}), 1);
    assert_int_equal(source_line_text(source, 2).length, 0);
    assert_true(str_equal(source_line_text(source, 3), str_from("\xC3\xA9 = 2")));
}

static void only_errors_count(void **state)
{
    Diagnostics diagnostics = {.arena = ARENA};
    assert_int_equal(diagnostics_report(&diagnostics, "W0001", (Span){0}, "w")->severity,
                     SEVERITY_WARNING);
    assert_int_equal(diagnostics_report(&diagnostics, "N0001", (Span){0}, "n")->severity,
                     SEVERITY_NOTE);
    assert_string_equal(diagnostics_report(&diagnostics, "E0001", (Span){0}, "%d", 7)->message,
                        "7");
    assert_int_equal(diagnostics.list.count, 3);
    assert_int_equal(diagnostics.error_count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(formats_agree_with_printf),
        UNIT_TEST(buffer_grows_and_ends_in_nul),
        UNIT_TEST(utf8_round_trips_at_every_boundary),
        UNIT_TEST(malformed_utf8_costs_one_byte),
        UNIT_TEST(suggestions_are_near),
        UNIT_TEST(places_count_code_points),
        UNIT_TEST(only_errors_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
