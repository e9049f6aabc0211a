// A bundle as one text.
#include "cli/listing.h"
#include "unit.h"

static Bundle example(Arena *arena, Target target)
{
    Bundle bundle = {.target = target};
    VEC_PUSH(arena, bundle.scripts, ((BundleScript){"first", str_from("a();"), false}));
    VEC_PUSH(arena, bundle.scripts, ((BundleScript){"_py_helper", str_from("b();\n"), true}));
    BundleObject bat = {.name = "Bat", .parent = "Enemy", .solid = SETTING_OFF};
    VEC_PUSH(arena, bat.events, ((BundleEvent){3, 2, NULL, str_from("c();\n\nd(); /* */\n")}));
    VEC_PUSH(arena, bat.events, ((BundleEvent){4, 0, "obj_wall", str_from("e();\n")}));
    VEC_PUSH(arena, bundle.objects, bat);
    VEC_PUSH(arena, bundle.objects, ((BundleObject){.name = "Enemy", .visible = SETTING_ON}));
    return bundle;
}

static void classic_has_a_define_for_each_script(void **state)
{
    Bundle bundle = example(ARENA, TARGET_CLASSIC);
    assert_string_equal(listing_write(ARENA, &bundle).bytes, "#define first\n"
                                                             "a();\n"
                                                             "\n"
                                                             "// pygml object Bat\n"
                                                             "//   parent: Enemy\n"
                                                             "//   solid: false\n"
                                                             "//   event: Step_2\n"
                                                             "//     c();\n"
                                                             "//     \n"
                                                             "//     d(); /* */\n"
                                                             "//   event: Collision_obj_wall\n"
                                                             "//     e();\n"
                                                             "\n"
                                                             "// pygml object Enemy\n"
                                                             "//   visible: true\n"
                                                             "\n"
                                                             "// pygml runtime\n"
                                                             "\n"
                                                             "#define _py_helper\n"
                                                             "b();\n");
}

static void modern_is_the_code_alone(void **state)
{
    Bundle bundle = example(ARENA, TARGET_MODERN);
    bundle.objects.count = 0;
    assert_string_equal(listing_write(ARENA, &bundle).bytes, "a();\n\n// pygml runtime\n\nb();\n");
    bundle.scripts.count = 1;
    assert_string_equal(listing_write(ARENA, &bundle).bytes, "a();\n");
}

static void objects_can_be_read_back(void **state)
{
    Bundle written = example(ARENA, TARGET_MODERN);
    Str text = listing_write(ARENA, &written);
    Bundle read = example(ARENA, TARGET_MODERN);
    read.objects.count = 0;
    listing_read_objects(ARENA, text, &read);
    assert_int_equal(read.objects.count, 2);
    assert_string_equal(listing_write(ARENA, &read).bytes, text.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(classic_has_a_define_for_each_script),
        UNIT_TEST(modern_is_the_code_alone),
        UNIT_TEST(objects_can_be_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
