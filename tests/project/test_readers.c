#include "project/gml_scan.h"
#include "project/json.h"
#include "project/seal.h"
#include "project/xml.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const char json_sample[] = "\xEF\xBB\xBF{\r\n  \"a\": [1, -2.5e1, true, null,],\r\n"
                                  "  \"id\":{\"name\":\"caf\\u00e9 \\ud83d\\ude00\\n\",},\r\n}";

static const char xml_sample[] = "<?xml version=\"1.0\"?><!-- note -->\n<a k='1 &lt; 2'>\n"
                                 "  <b>x &amp;&#65;&#x42; <![CDATA[<y>]]></b>\n  <c/>\n</a>\n";

static int set_up(void **state)
{
    Arena *arena = arena_create();
    Diagnostics *diagnostics = ARENA_NEW(arena, Diagnostics);
    diagnostics->arena = arena;
    *state = diagnostics;
    return 0;
}

static int tear_down(void **state)
{
    arena_destroy(((Diagnostics *)*state)->arena);
    return 0;
}

static const Json *parse_json(Diagnostics *diagnostics, Str text)
{
    return json_parse(diagnostics->arena, diagnostics,
                      source_create(diagnostics->arena, "f.yy", text));
}

static const Xml *parse_xml(Diagnostics *diagnostics, Str text)
{
    return xml_parse(diagnostics->arena, diagnostics,
                     source_create(diagnostics->arena, "f.gmx", text));
}

static void json_keeps_values_and_their_bytes(void **state)
{
    const Json *root = parse_json(*state, str_from(json_sample));
    const Json *list = json_member(root, "a");
    assert_int_equal(json_count(list), 4);
    assert_true(json_item(list, 1)->number == -25);
    assert_true(str_equal(span_text(json_item(list, 1)->span), str_from("-2.5e1")));
    assert_int_equal(json_item(list, 3)->kind, JSON_NULL);
    assert_string_equal(json_reference(root, "id"), "caf\xC3\xA9 \xF0\x9F\x98\x80\n");
    assert_null(json_string(json_member(json_item(list, 9), "x"), "y"));
}

static void xml_keeps_values_and_their_bytes(void **state)
{
    const Xml *root = parse_xml(*state, str_from(xml_sample));
    assert_string_equal(xml_attribute(root, "k"), "1 < 2");
    assert_string_equal(xml_child_text(root, "b"), "x &AB <y>");
    assert_true(xml_child(root, "c")->is_self_closed);
    assert_true(str_equal(span_text(xml_child(root, "c")->span), str_from("<c/>")));
    assert_null(xml_reference(root, "c"));
}

static void errors_give_the_line(void **state)
{
    Diagnostics *diagnostics = *state;
    assert_null(parse_json(diagnostics, str_from("{\n\"a\": 1,\n<<<<<<< HEAD\n")));
    assert_int_equal(span_line(VEC_LAST(diagnostics->list)->span), 3);
    assert_non_null(strstr(VEC_LAST(diagnostics->list)->help, "merge conflict"));
    assert_null(parse_xml(diagnostics, str_from("<a>\n<b>\n</a>")));
    assert_int_equal(span_line(VEC_LAST(diagnostics->list)->span), 3);
    assert_non_null(strstr(VEC_LAST(diagnostics->list)->message, "`</b>`"));
}

static void deep_nesting_is_an_error(void **state)
{
    Diagnostics *diagnostics = *state;
    Buffer json = {.arena = diagnostics->arena};
    Buffer xml = json;
    for (int i = 0; i < 200000; i++) {
        buffer_add(&json, "[");
        buffer_add(&xml, "<a>");
    }
    assert_null(parse_json(diagnostics, buffer_str(&json)));
    assert_null(parse_xml(diagnostics, buffer_str(&xml)));
    assert_int_equal(diagnostics->error_count, 2);
}

// The copy has no NUL after it, so the sanitizers see any read past the end.
static void read_every_way(const char *bytes, size_t length)
{
    char *copy = malloc(length + !length);
    memcpy(copy, bytes, length);
    Str text = {copy, length};
    Diagnostics diagnostics = {.arena = arena_create()};
    int failures = !parse_json(&diagnostics, text) + !parse_xml(&diagnostics, text);
    assert_int_equal(diagnostics.error_count, failures);
    VEC_EACH (i, diagnostics.list)
        assert_true(diagnostics.list.items[i]->span.end <= length);
    Host host = {0};
    gml_scan(diagnostics.arena, &host, TARGET_CLASSIC, text, true);
    gml_scan(diagnostics.arena, &host, TARGET_MODERN, text, true);
    arena_destroy(diagnostics.arena);
    free(copy);
}

static void any_bytes_give_a_tree_or_one_error(void **state)
{
    (void)state;
    static const char gml_sample[] =
        "#macro C:A \\\n{\nenum E {a = f(1, 2), b}\n/* c */ globalvar g, h;\n"
        "function F(a = {}) : G() constructor { s = $\"{x}\\\"\" + @'y'; }";
    static const char swaps[] = "\0\"'\\<>&{}[],:#/\n\xFF";
    const char *const samples[] = {json_sample, xml_sample, gml_sample};
    for (int i = 0; i < COUNT_OF(samples); i++) {
        size_t length = strlen(samples[i]);
        for (size_t at = 0; at < length; at++) {
            read_every_way(samples[i], at);
            for (size_t swap = 0; swap < sizeof swaps - 1; swap++) {
                char changed[256];
                memcpy(changed, samples[i], length + 1);
                changed[at] = swaps[swap];
                read_every_way(changed, length);
            }
        }
    }
}

// The hash is FNV-1a's published one for "a".
static void the_seal_is_a_stored_format(void **state)
{
    Arena *arena = ((Diagnostics *)*state)->arena;
    const char *sealed = seal_code(arena, "main", str_from("a\n"));
    assert_string_equal(
        sealed, "a\n\n// pygml:1 main af63dc4c8601ec8c (generated; edit the Python instead)\n");
    assert_int_equal(seal_check(arena, "main", str_from(sealed)), SEAL_INTACT);
    assert_int_equal(seal_check(arena, "copy", str_from(sealed)), SEAL_NONE);
    assert_int_equal(seal_check(arena, "main", str_from(text_format(arena, "b%s", sealed))),
                     SEAL_BROKEN);
    assert_int_equal(seal_check(arena, "main", str_from(text_format(arena, "%sb", sealed))),
                     SEAL_BROKEN);
    assert_int_equal(seal_check(arena, "main", str_from(seal_code(arena, "main", str_from("")))),
                     SEAL_INTACT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(json_keeps_values_and_their_bytes, set_up, tear_down),
        cmocka_unit_test_setup_teardown(xml_keeps_values_and_their_bytes, set_up, tear_down),
        cmocka_unit_test_setup_teardown(errors_give_the_line, set_up, tear_down),
        cmocka_unit_test_setup_teardown(deep_nesting_is_an_error, set_up, tear_down),
        cmocka_unit_test(any_bytes_give_a_tree_or_one_error),
        cmocka_unit_test_setup_teardown(the_seal_is_a_stored_format, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
