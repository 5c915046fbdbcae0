"""No program makes the linter raise, and no fix makes a program worse."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analyzer.fixes import apply_fixes
from analyzer.library import Library, Skill
from analyzer.lint import lint
from analyzer.program import Program
from analyzer.rules.registry import RULES
from analyzer.syntax import parse
from tests.analyzer.rules.tables import entry, findings

ATOMS = (
    *("bot", "mcData", "a", "b", "act", "other", "mineBlock", "smeltItem", "exploreUntil"),
    *("placeItem", "Vec3", "require", "null", "undefined", "true", "0", "1", "-1", "0.5"),
    *("1e999", "2n", '"sand"', '"Sand"', '"iron_ore"', '"/kill"', '""', '"vec3"', '"\\ud800"'),
    *("/x/", "[]", "({})", "this", "arguments", "bot.chat", "bot.findBlock"),
    *("bot.inventory.items()", "bot.entity.position", "bot.heldItem", "mcData.itemsByName"),
    *("Math.random()", "Object.entries", "Object.keys", "Array.isArray", "String", "Promise"),
    *("Set", "globalThis", "bot.fish()", "bot.mineBlock", "String.fromCharCode"),
)
EXPRESSIONS = (
    *("# + #", "# - #", "# / #", "# * #", "# === #", "# != #", "# < #", "# && #", "# || #"),
    *("(# ?? #)", "# in #", "!#", "(-#)", "typeof #", "void #", "(# ? # : #)", "(#, #)"),
    *("(await #)", "(#).name", "(#).position", "(#)?.id", "(#)[#]", "(#).length", "(#)()"),
    *("(#)(#)", "(#)(bot, #)", "(#)(bot, #, #, #)", "(#)(...#)", "(#)`x`", "new (#)(#)"),
    *("new Vec3(#, #, #)", "[#, #]", "[, ...#]", "({ matching: #, a })", "({ [#]: #, ...# })"),
    *("`${#}_${#}`", "({ get x() { return 1 }, matching(b) { return b.position.y } })"),
    *("((a) => #)", "(async () => #)", "(({ position }, ...b) => #)"),
    *("(function* (a = 1) { yield 1 })", "(a = #)", "(b += #)", "([a] = #)", "((a) = #)"),
    *("(a.x = #)", "a++", "(#).map(#)", "(#).filter(#)", "(#).forEach(#)", "(#).includes(#)"),
    *("(#).join(#)", "(#).push(#)", "(#).then(#)", "(#).call(#, #)", "(#).replace(#, #)"),
    *("import(#)", "(class { x = a; static [#]() {} })", "({ a, b: [b = #] } = #)"),
)
STATEMENTS = (
    *("#;", "await #;", "return #;", "throw #;", "var a = #;", "var b;", "{ const a = #; @ }"),
    *("{ let { a, x: [, b = #], ...c } = #; @ }", "if (#) { @ }", "if (!a) { @ } else { @ }"),
    *("while (#) { @ }", "do { @ break; } while (#);", "for (;;) { @ }", "for (a in #) { @ }"),
    *("for (const b of #) { @ continue; }", "for (let [a, b] = #; #; #) { @ }", "@ @", "@ @ @"),
    *("try { @ } catch ({ a }) { @ } finally { @ }", "switch (#) { case #: @ default: @ }"),
    *("{ async function other(a, b = 1) { @ } }", "with (#) { @ }", "{ class a {} @ }"),
)


@st.composite
def filled(draw, forms, depth):
    """One of the forms, with an expression for each # and a statement for each @."""
    if depth == 0:
        return draw(st.sampled_from(ATOMS)) if forms is EXPRESSIONS else ";"
    pieces = []
    for mark in draw(st.sampled_from(forms)):
        if mark == "#":
            mark = draw(filled(EXPRESSIONS, draw(st.integers(0, min(depth, 3) - 1))))
        elif mark == "@":
            mark = draw(filled(STATEMENTS, depth - 1))
        pieces.append(mark)
    return "".join(pieces)


BODIES = st.lists(filled(STATEMENTS, 3), min_size=1, max_size=4).map("\n".join)


def assert_fixes_converge(code, **options):
    parses = not parse(code).problems
    for _ in range(10):
        fixed = apply_fixes(code, findings(code, **options))
        if fixed == code:
            return
        assert parses
        assert not parse(fixed).problems, (code, fixed)
        code = fixed
    pytest.fail(f"the fixes go on and on:\n{code}")


@settings(max_examples=120)
@given(BODIES, BODIES, st.sampled_from(["voyager", "psn", "crafter"]))
def test_generated_programs(body, other, host):
    beside = (f"async function other(bot, a, b = 1) {{\n{other}\n}}\n// function other",)
    assert_fixes_converge(entry(body), beside=beside, host=host)


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_truncated_programs(rule):
    for end in range(0, len(rule.bad), 3):
        assert_fixes_converge(rule.bad[:end])
        assert_fixes_converge(rule.bad[:end] + "\n}")


def chain(link, count):
    return "\n".join(link.format(n=n, before=n - 1) for n in range(1, count))


@pytest.mark.parametrize(
    "body",
    [
        "const v0 = 'sandy';" + chain("const v{n} = v{before};", 3000) + "mineBlock(bot, v2999);",
        "const v0 = [1, 2];" + chain("const v{n} = [v{before}, v{before}];", 60) + "bot.chat(v59);",
        "const v0 = 'ab';" + chain("const v{n} = v{before} + v{before};", 60) + "bot.chat(v59);",
        "let v = 'sand';" + chain("if (v === '{n}') v += '{n}'; bot.chat(v);", 30),
        "function f0(x) { bot.chat(x); return x; }"
        + chain("function f{n}(x) {{ return f{before}(x) + f{before}(x); }}", 200)
        + "bot.chat(f199('/'));",
        "function f0() { throw 1; }" + chain("function f{n}() {{ f{before}(); throw 1; }}", 3000),
        "bot.chat(" + "[" * 180 + "]" * 180 + " + 1" * 180 + ");",
    ],
    ids=["aliases", "nested lists", "doubling", "branches", "calls", "throws", "depth"],
)
def test_programs_that_are_deep_or_that_multiply(body):
    assert all(each.rule != "syntax-error" for each in findings(entry(body)))


def test_a_long_chain_of_skills():
    code = "async function s{n}(bot, x) {{ return await s{next}(bot, x); }}"
    skills = [Skill(f"s{n}", code.format(n=n, next=(n + 1) % 1500)) for n in range(1500)]
    assert [each.rule for each in lint(Program(Library.of(skills)), ["s0"])] == ["call-cycle"]
