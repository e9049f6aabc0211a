// How diagnostics look.
#include "cli/excerpt.h"
#include "cli/render.h"
#include "unit.h"

#include <string.h>

// The span of the first `part` in a new file that holds `text`.
static Span place(Arena *arena, const char *path, const char *text, const char *part)
{
    uint32_t start = (uint32_t)(strstr(text, part) - text);
    return (Span){source_create(arena, path, str_from(text)), start,
                  start + (uint32_t)strlen(part)};
}

static const char *as_text(const Diagnostics *diagnostics, Severity mildest, bool in_color)
{
    return render_text(diagnostics->arena, render_select(diagnostics, mildest), in_color).bytes;
}

static void shows_place_line_marker_and_remedy(void **state)
{
    Diagnostics diagnostics = {.arena = ARENA};
    Span span = place(ARENA, "a/b.py", "\n\n\n\n\n\n\n\n\nbat = make(x)\n", "make");
    Diagnostic *report = diagnostics_report(&diagnostics, "E0312", span, "no `make`");
    report->note = "it came later";
    report->help = "write\nthis";
    assert_string_equal(as_text(&diagnostics, SEVERITY_NOTE, false), "error[E0312]: no `make`\n"
                                                                     "  --> a/b.py:10:7\n"
                                                                     "   |\n"
                                                                     "10 | bat = make(x)\n"
                                                                     "   |       ^^^^\n"
                                                                     "   = note: it came later\n"
                                                                     "   = help: write\n"
                                                                     "           this\n");
    assert_true(text_starts_with(as_text(&diagnostics, SEVERITY_NOTE, true), "\033[1;31merror"));
}

static void leaves_out_a_carriage_return(void **state)
{
    Diagnostics diagnostics = {.arena = ARENA};
    diagnostics_report(&diagnostics, "E0606", place(ARENA, "a.gmx", "<a>\r\n", "<a>"), "wrong");
    assert_non_null(strstr(as_text(&diagnostics, SEVERITY_NOTE, false), "1 | <a>\n"));
}

static void sorts_by_place_and_drops_repeats(void **state)
{
    Diagnostics diagnostics = {.arena = ARENA};
    diagnostics_report(&diagnostics, "E0001", place(ARENA, "b.py", "x y", "x"), "5");
    diagnostics_report(&diagnostics, "W0002", place(ARENA, "a.py", "x y", "y"), "3");
    diagnostics_report(&diagnostics, "E0001", place(ARENA, "a.py", "x y", "y"), "4");
    diagnostics_report(&diagnostics, "W0002", place(ARENA, "a.py", "x y", "y"), "3");
    diagnostics_report(&diagnostics, "N0001", place(ARENA, "a.py", "x y", "x"), "2");
    diagnostics_report(&diagnostics, "E0001", (Span){0}, "1");
    DiagnosticVec list = render_select(&diagnostics, SEVERITY_NOTE);
    assert_int_equal(list.count, 5);
    VEC_EACH (i, list)
        assert_int_equal(list.items[i]->message[0], '1' + i);
    assert_int_equal(render_select(&diagnostics, SEVERITY_WARNING).count, 4);
}

static void check_excerpt(Arena *arena, Span span, const char *line, int start, int width)
{
    Excerpt excerpt = excerpt_of(arena, span);
    assert_string_equal(excerpt.line, line);
    assert_int_equal(excerpt.marker_start, start);
    assert_int_equal(excerpt.marker_width, width);
}

static void marker_stays_under_its_text(void **state)
{
    check_excerpt(ARENA, place(ARENA, "a", "\t\tx = y", "y"), "        x = y", 12, 1);
    check_excerpt(ARENA, place(ARENA, "a", "'日本' + é", "é"), "'日本' + é", 9, 1);
    check_excerpt(ARENA, place(ARENA, "a", "f(a,\n  b)", "(a,\n  b)"), "f(a,", 1, 3);
    check_excerpt(ARENA, place(ARENA, "a", "if x\n", "\n"), "if x", 4, 1);
    Span past_end = {source_create(ARENA, "a", str_from("x\n")), 2, 2};
    check_excerpt(ARENA, past_end, "", 0, 1);
}

static void control_codes_do_not_reach_the_terminal(void **state)
{
    check_excerpt(ARENA, place(ARENA, "a", "\033[2J\xFF x", "x"), "\uFFFD[2J\uFFFD x", 6, 1);
}

static void long_lines_are_cut_around_the_span(void **state)
{
    Buffer line = {.arena = ARENA};
    for (int i = 0; i < 2000; i++)
        buffer_add(&line, i == 1000 ? "wrong, " : "'é', ");
    Excerpt excerpt = excerpt_of(ARENA, place(ARENA, "a", line.bytes, "wrong"));
    assert_in_range(strlen(excerpt.line), 100, 150);
    assert_true(text_starts_with(excerpt.line, "...") && text_ends_with(excerpt.line, "..."));
    assert_null(strstr(excerpt.line, "\uFFFD"));
    assert_int_equal(span_column(place(ARENA, "a", excerpt.line, "wrong")) - 1,
                     excerpt.marker_start);
    assert_int_equal(excerpt.marker_width, 5);
}

static void json_is_valid_whatever_the_text(void **state)
{
    Diagnostics diagnostics = {.arena = ARENA};
    assert_string_equal(render_json(ARENA, (DiagnosticVec){0}).bytes, "[]\n");
    diagnostics_report(&diagnostics, "W0400", place(ARENA, "a\\b.py", "é(1,\n2)", "(1,\n2)"),
                       "\"\n\xFF");
    assert_string_equal(
        render_json(ARENA, render_select(&diagnostics, SEVERITY_NOTE)).bytes,
        "[\n  {\"file\": \"a\\\\b.py\", \"line\": 1, \"column\": 2, \"end_line\": 2, "
        "\"end_column\": 3, \"severity\": \"warning\", \"code\": \"W0400\", "
        "\"message\": \"\\\"\\u000a\\ufffd\", \"note\": null, \"help\": null}\n]\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(shows_place_line_marker_and_remedy),
        UNIT_TEST(leaves_out_a_carriage_return),
        UNIT_TEST(sorts_by_place_and_drops_repeats),
        UNIT_TEST(marker_stays_under_its_text),
        UNIT_TEST(control_codes_do_not_reach_the_terminal),
        UNIT_TEST(long_lines_are_cut_around_the_span),
        UNIT_TEST(json_is_valid_whatever_the_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
