#include "analysis/scopes.h"
#include "analysis/symbols.h"
#include "sample.h"
#include "unit.h"

static Module *analyse(Program *program, const char *text)
{
    Module *module = ARENA_NEW(program->arena, Module);
    *module = (Module){.kind = MODULE_USER, .name = "sample"};
    module->scope = scope_create(program, SCOPE_MODULE, NULL, module);
    module->body = program_parse(program, "sample.py", str_from(text))->body;
    scopes_analyse(program, module, module->body);
    return module;
}

static Meaning meaning_of(Program *program, const Module *module, const char *name)
{
    return symbol_lookup(program, module->scope, name)->meaning;
}

static void a_closure_carries_cells_for_those_inside_it(void **state)
{
    const Module *module = analyse(sample_program(ARENA), "def outer(a, b):\n"
                                                          "    def middle():\n"
                                                          "        return lambda: a\n");
    const FunctionDef *outer = module->body.items[0]->function;
    const Function *middle = outer->body.items[0]->function->scope->function;
    assert_true(scope_find(outer->scope, "a")->is_captured);
    assert_false(scope_find(outer->scope, "b")->is_captured);
    assert_int_equal(middle->free_symbols.count, 1);
    assert_ptr_equal(middle->free_symbols.items[0], scope_find(outer->scope, "a"));
}

static void a_method_does_not_see_its_class(void **state)
{
    const Module *module = analyse(sample_program(ARENA), "hp = 1\n"
                                                          "class Bat:\n"
                                                          "    hp = 2\n"
                                                          "    def hit(self): return hp\n");
    const ClassDef *bat = module->body.items[1]->class_def;
    assert_ptr_equal(scope_find(bat->scope, "hp")->scope, bat->scope);
    assert_ptr_equal(scope_find(bat->body.items[1]->function->scope, "hp")->scope, module->scope);
}

static void a_comprehension_keeps_its_targets_only(void **state)
{
    const Module *module = analyse(sample_program(ARENA), "[(last := n) for n in range(3)]\n");
    assert_null(scope_find(module->scope, "n"));
    assert_true(scope_find(module->scope, "last")->is_bound_in_expression);
}

static void only_a_name_bound_once_needs_no_variable(void **state)
{
    Program *program = sample_program(ARENA);
    const Module *module = analyse(program, "TILE = 16\n"
                                            "gold = 0\n"
                                            "def earn():\n"
                                            "    global gold\n"
                                            "    gold += 1\n"
                                            "if __name__ == '__main__':\n"
                                            "    TILE = 8\n");
    assert_int_equal(meaning_of(program, module, "TILE"), MEANING_CONSTANT);
    assert_int_equal(meaning_of(program, module, "gold"), MEANING_VARIABLE);
    assert_int_equal(meaning_of(program, module, "earn"), MEANING_FUNCTION);
    assert_int_equal(meaning_of(program, module, "dcos"), MEANING_ENGINE);
    assert_int_equal(meaning_of(program, module, "round"), MEANING_FUNCTION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(a_closure_carries_cells_for_those_inside_it),
        UNIT_TEST(a_method_does_not_see_its_class),
        UNIT_TEST(a_comprehension_keeps_its_targets_only),
        UNIT_TEST(only_a_name_bound_once_needs_no_variable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
