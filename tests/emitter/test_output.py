"""What the emitter writes for small pieces of IR, and what that does when it runs."""

import math
import unittest

from ir import (
    TARGETS,
    Claim,
    Effect,
    again,
    assign,
    attempt,
    block,
    call,
    comment,
    do,
    emit,
    field,
    function,
    give,
    gml,
    leave,
    loop,
    number,
    show,
    string,
    switch,
    throw,
    when,
)

STACK = gml(Effect.WRITES, "debug_get_callstack()")


def main(*body):
    return {"init": function([], [*body, give(None)])}


def entry(parameters, *body, **settings):
    return function(parameters, list(body), is_entry=True, **settings)


class Case(unittest.TestCase):
    def text(self, target, functions, **settings):
        result = emit(target, "text", functions, is_run_by_caller=False, **settings)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout.decode()

    def assert_writes(self, target, functions, *pieces):
        text = " ".join(self.text(target, functions).split())
        for piece in pieces:
            self.assertIn(piece, text)

    def printed(self, target, functions):
        result = emit(target, "run", functions)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout.decode().split()


class Shapes(Case):
    def test_a_pure_function_needs_no_runtime(self):
        body = [assign("%1", "x"), assign("%2", ["*", "%1", 2]), assign("%3", ["+", "%2", 1])]
        functions = {"f": entry(["x"], *body, give("%3"), docstring="Doubles.\n\n    And adds.\n")}
        self.assertEqual(
            self.text("classic", functions),
            "#define f\n///f(x_)\n// Doubles.\n//\n// And adds.\n"
            "var x_ = argument0;\nreturn (x_ * 2) + 1;\n",
        )
        self.assert_writes("modern", functions, "function f(x_) { return (x_ * 2) + 1; }")

    def test_only_modern_chains_accessors(self):
        functions = {"f": entry(["a"], assign(field(field("a", 5, "b"), 6, "end"), 1), give(0))}
        self.assert_writes("classic", functions, "var _t1 = a[5]; _t1[@ 6] = 1;")
        self.assert_writes("modern", functions, "a.b.end_ = 1;")

    def test_a_field_avoids_the_names_that_a_struct_may_not_have(self):
        for name, written in {
            "score": "score_",
            "score_": "score__",
            "pi": "pi_",
            "x": "x",
        }.items():
            functions = {"f": entry(["a"], assign(field("a", 5, name), 1), give(0))}
            self.assert_writes("modern", functions, f"a.{written} = 1;")

    def test_only_modern_guards_with_operators(self):
        flag = [
            assign("%t", gml(Effect.NONE, "is_real($0)", "a")),
            when("%t", [assign("%t", [">", "a", 0])]),
        ]
        functions = {"f": entry(["a"], *flag, when("%t", [give(1)]), give(0))}
        self.assert_writes("classic", functions, "if (is_real(a)) { if (a > 0) { return 1; } }")
        self.assert_writes("modern", functions, "if (is_real(a) && (a > 0)) { return 1; }")

    def test_a_counted_loop_is_a_for(self):
        body = [when(["!", ["<", "i", "n"]], [leave("l")]), when("c", [again("l")]), show("i")]
        counted = loop("l", body, [assign("i", ["+", "i", 1])])
        functions = {"f": entry(["n", "c"], assign("i", 0), counted, give(0))}
        for target in TARGETS:
            self.assert_writes(target, functions, "for (var i = 0; i < n; i += 1) { if (c) { con")

    def test_an_order_is_not_negated_because_of_nan(self):
        functions = {
            "f": entry(["a", "b"], give(["&&", ["!", ["<", "a", 1]], ["!", ["==", "b", 1]]]))
        }
        self.assert_writes("modern", functions, "!(a < 1) && (b != 1)")

    def test_no_constant_zero_divides(self):
        functions = {"f": entry(["a"], give(["/", "a", ["-", 1, 1]]))}
        self.assert_writes("classic", functions, "var _t1 = 0; return a / _t1;")

    def test_a_small_runtime_function_is_inlined(self):
        small = function(["v"], [give(gml(Effect.NONE, "abs($0)", "v"))], module=None)
        text = self.text("modern", {"small": small, "f": entry(["a"], give(call("small", "a")))})
        self.assertIn("return abs(a);", text)
        self.assertNotIn("small", text)

    def test_an_inlined_return_skips_what_follows_it(self):
        # The last round of folding decides the test, and so leaves code after the return.
        inner = when("%on", [assign("%flag", True), leave("b")])
        choice = block("b", [when("%on", [inner]), assign("%flag", False)])
        body = [assign("%on", True), choice, when("%flag", [give("v")]), show(0), give(2)]
        functions = main(loop("l", [show(call("small", 1)), leave("l")]))
        functions["small"] = function(["v"], body)
        for target in TARGETS:
            self.assertNotIn("small(1)", self.text(target, functions))
            self.assertEqual(self.printed(target, functions), ["1"])

    def test_only_code_under_a_try_tests_for_exceptions(self):
        functions = {
            "risky": function(["a"], [when("a", [throw(1)]), give(0)]),
            "f": entry([], do(call("risky", True)), show(1), give(0)),
        }
        self.assert_writes("classic", functions, "risky(true); show")
        functions["g"] = entry([], attempt([do(call("f"))], "%e", []), give(0))
        self.assert_writes("classic", functions, "risky(true); if (global._py_unwinding) { return")


class Names(Case):
    def test_clashes(self):
        functions = {name: entry([], give(0)) for name in ("lerp", "con", "Up", "up", "größe")}
        functions["spare"] = entry([], give(1), name="Up", claim=Claim.SPARE)
        functions["f"] = entry(["x", "x_", "up", "w"], give(gml(Effect.NONE, "w + $0", "w")))
        names = ["main_lerp", "main_con", "Up", "main_up", "gr_u00f6_u00dfe"]
        self.assert_writes("classic", functions, *(f"#define {name} " for name in names))
        self.assert_writes("modern", functions, "function con(", "f(x_2, x_, up_, w_)", "w + w_")
        self.assertNotIn("return 1", self.text("modern", functions))

    def test_a_pinned_name_must_be_free_and_legal(self):
        for name, code in (("lerp", b"E0501"), ("é", b"E0502"), ("a" * 65, b"E0502")):
            result = emit("modern", "text", {name: entry([], give(0), claim=Claim.PINNED)})
            self.assertEqual(result.returncode, 1)
            self.assertIn(code, result.stderr)

    def test_twins_merge_and_then_their_callers(self):
        functions = {"f": entry([], do(call("outer1")), give(call("outer2")))}
        for copy in "12":
            private = {"claim": Claim.PRIVATE}
            functions["inner" + copy] = function([], [show(1), give(0)], name="inner", **private)
            functions["outer" + copy] = function(
                [], [give(call("inner" + copy))], name="outer", **private
            )
        text = self.text("classic", functions)
        self.assertEqual(text.count("#define"), 3)
        self.assertIn("outer();\nreturn outer();", text)

    def test_copies_that_differ_in_one_detail_stay_apart(self):
        def nested(label):
            return loop("outer", [loop("inner", [when("a", [leave(label)]), show(1)]), show(2)])

        pairs = [
            (show(number(0.0)), show(number(-0.0))),
            (show(string("a")), show(string("b"))),
            (show("a"), show("b")),
            (show("@g"), show("@h")),
            (show(["+", "a", "b"]), show(["-", "a", "b"])),
            (show(field("a", 5, "x")), show(field("a", 6, "x"))),
            (show(call("one")), show(call("two"))),
            (assign("a", 1), assign("b", 1)),
            (comment("this"), comment("that")),
            (when("a", [show(1)], [show(2)]), when("a", [show(1)], [show(3)])),
            (switch("a", [[[1], [show(1)]]], []), switch("a", [[[2], [show(1)]]], [])),
            (nested("inner"), nested("outer")),
        ]
        for pair in pairs:
            functions = {"one": entry([], give(1)), "two": entry([], give(2))}
            functions["f"] = entry([], *(do(call(copy, 1, 2)) for copy in "AB"), give(0))
            for copy, detail in zip("AB", pair, strict=True):
                functions[copy] = function(
                    ["a", "b"], [detail, show("a"), give("b")], name="copy", claim=Claim.PRIVATE
                )
            with self.subTest(pair=pair):
                text = self.text("classic", functions, globals={"g": 1, "h": 2})
                self.assertIn("copy(1, 2);\ncopy_2(1, 2);", text)


class Literals(Case):
    def test_numbers_read_back_exactly(self):
        values = [0.1, 1 / 3, 1e-7, 1e-20, 3e-200, 5e-324, 2.0**53, 1e22, 1.7976931348623157e308]
        checks = []
        for value in [*values, *(-value for value in values)]:
            # Halves of the mantissa, scaled by hand, so that the test needs no long literal.
            mantissa, exponent = math.frexp(value)
            high, low = divmod(int(mantissa * 2**53), 2**26)
            halves = f"power(2, {(exponent - 53) // 2}) * power(2, {(exponent - 52) // 2})"
            text = f"sign($0 - ({high} * 67108864 + {low}) * {halves})"
            checks.append(show(gml(Effect.NONE, text, number(value))))
        for target in TARGETS:
            self.assertEqual(self.printed(target, main(*checks)), ["0"] * len(checks))
            self.assertNotRegex(self.text(target, main(*checks)), r"\d[eE]")

    def test_text_stays_text(self):
        texts = [
            '"',
            "'\"",
            "a\\",
            "\n#define x\n",
            "*/ // /*",
            "é\u2028\U0001f600",
            "\t\r\x01",
            "$0",
        ]
        for target in TARGETS:
            for text in texts:
                functions = main(comment(text), show(string(text)), do(call("f")))
                functions["f"] = function([], [show(1), give(0)], docstring=text)
                result = emit(target, "run-joined", functions)
                self.assertEqual(result.stdout.decode(), text + "\n1\n", result.stderr)
                self.assertNotIn("#define x", self.text(target, functions))


class Running(Case):
    def test_depth_is_limited_and_right_again_afterwards(self):
        depth = show(gml(Effect.READS, "global._py_depth"))
        for target in TARGETS:
            error = gml(Effect.NONE, "{_py_type: 1}" if target == "modern" else "1")
            descend = [when(["==", "n", 0], [give(0)]), give(["+", call("down", ["-", "n", 1]), 1])]
            functions = main(
                show(call("down", 999)),
                depth,
                attempt([show(call("down", 1000))], "%e", [show(-1)]),
                depth,
            )
            functions["down"] = function(["n"], descend, counts_depth=True)
            functions["too_deep"] = function([], [throw(error)], never_returns=True)
            self.assertEqual(self.printed(target, functions), ["999", "0", "-1", "0"])

    def test_a_handler_does_not_see_the_engines_errors(self):
        failing = show(gml(Effect.READS, "$0[3]", gml(Effect.NONE, "[1]")))
        result = emit("modern", "run", main(attempt([failing], "%e", [show(1)])))
        self.assertNotEqual(result.returncode, 0)
        self.assertEqual(result.stdout, b"")

    def test_start_up_runs_once(self):
        functions = main(show(1), do(call("f")))
        functions["f"] = entry([], show(2), give(0))
        for target in TARGETS:
            self.assertEqual(self.printed(target, functions), ["1", "2"])
        self.assertTrue(self.text("modern", functions).endswith("}\n\npy_init();\n"))


class Tracebacks(Case):
    def test_the_kernel_makes_way_for_a_function(self):
        functions = main(do(call("frames")), do(gml(Effect.WRITES, '_py_report($0, "E")', STACK)))
        functions["frames"] = function([], [show(7), give(0)])
        for target in TARGETS:
            self.assertIn("frames_ += ", self.text(target, functions))
            self.assertEqual(emit(target, "run", functions).returncode, 3)

    def test_traceback(self):
        report = gml(Effect.WRITES, '_py_report($0, "ValueError: no")', STACK)
        functions = main(do(call("first")))
        functions["first"] = function(
            [], [do(gml(Effect.WRITES, "random(1)"), 3), do(call("second"), 4), give(0)]
        )
        functions["second"] = function(
            [], [do(report, 12), do(report, 13), give(0)], module="other"
        )
        functions["first"]["python_name"] = "<module>"
        functions["second"]["python_name"] = "fail"
        for target in TARGETS:
            for mode in ("run", "run-joined"):
                result = emit(target, mode, functions)
                self.assertEqual(result.returncode, 3, result.stderr)
                self.assertIn(
                    "Traceback (most recent call last):\n"
                    '  File "main.py", line 4, in <module>\n'
                    '  File "main.py", line 12, in fail\n'
                    "ValueError: no",
                    result.stderr.decode(),
                )


class Sizes(Case):
    def chain(self, make_link):
        links = [stmt for i in range(1000) for stmt in make_link(i)]
        functions = main(do(call("f", 998)))
        functions["f"] = function(["a"], [when(True, links), give(0)])
        for target in TARGETS:
            self.assertEqual(self.printed(target, functions), ["998"])
            self.assertNotIn(" " * 24, self.text(target, functions))

    def test_a_long_chain_is_flat(self):
        self.chain(lambda i: [when(["==", "a", i], [show(i)]) | {"rest_is_else": True}])

    def test_a_very_long_chain_does_not_nest(self):
        links = [when(["==", "a", i], [show(i)]) | {"rest_is_else": True} for i in range(3000)]
        functions = main(do(call("f", 2998)))
        functions["f"] = function(["a"], [when(True, links), give(0)])
        for target in TARGETS:
            self.assertEqual(self.printed(target, functions), ["2998"])

    def test_a_chain_whose_conditions_need_statements_is_flat(self):
        self.chain(
            lambda i: [
                assign("b", ["-", "a", i]),
                when(["==", "b", 0], [show(i)]) | {"rest_is_else": True},
            ]
        )

    def test_a_long_sum(self):
        terms = [assign(f"%{i + 1}", ["+", f"%{i}", "a"]) for i in range(1000)]
        functions = main(assign("a", 2), assign("%0", 0), *terms, show("%1000"))
        for target in TARGETS:
            self.assertEqual(self.printed(target, functions), ["2000"])

    def test_a_long_literal(self):
        items = [["+", "a", i] for i in range(10000)]
        functions = main(
            assign("a", 1), show(gml(Effect.READS, "$0[9999]", gml(0, "[$*]", *items)))
        )
        self.assertEqual(self.printed("modern", functions), ["10000"])
        self.assertNotIn("_t2", self.text("modern", functions))


if __name__ == "__main__":
    unittest.main()
