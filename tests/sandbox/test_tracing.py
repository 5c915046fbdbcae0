import pytest

from analyzer.library import HostSettings, Skill
from sandbox.world import Case, Fault, World
from tests.libraries import program_of
from tests.sandbox.playing import play, result_of

SAY = "async function say(bot, word, ticks = 1) { await bot.waitForTicks(ticks); bot.chat(word); }"
UNSHOWN = ("bot.waitForTicks", "bot.once")
HOSTS = pytest.mark.parametrize("host", ["voyager", "psn"])


def run_last(sandbox, *snippets, host="voyager", args=(), **world):
    program = program_of(*snippets, host=host)
    return sandbox.run(
        program, list(program.entries)[-1], Case(World(terrain="flat", **world), args)
    )


def outline(call):
    """Such as `top(say(a) b)`: a chat is its text, and waiting is left out."""
    if call.name == "bot.chat":
        return str(call.args[0])
    inner = (outline(child) for child in call.children if child.name not in UNSHOWN)
    return f"{call.name}({' '.join(inner)})"


@HOSTS
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("await say(bot, 'a'); bot.chat('b')", "top(say(a) b)"),
        (
            "await Promise.all([say(bot, 'a', 9), say(bot, 'b')]); bot.chat('c')",
            "top(say(a) say(b) c)",
        ),
        (
            "const p = say(bot, 'a', 9); await bot.waitForTicks(2); bot.chat('b'); await p",
            "top(say(a) b)",
        ),
        ("await say(bot, 'a').then(() => bot.chat('b'))", "top(say(a) b)"),
        ("setTimeout(() => bot.chat('b'), 60); await say(bot, 'a', 9)", "top(say(a) b)"),
        ("bot.once('physicsTick', () => bot.chat('b')); await say(bot, 'a', 9)", "top(say(a) b)"),
        ("for (const w of 'ab') await [say][0](bot, w)", "top(say(a) say(b))"),
        ("bot.chat(await say(bot, 'a') ?? 'b')", "top(say(a) b)"),
        (
            "await exploreUntil(bot, new Vec3(1, 0, 0), 3, () => void bot.chat('a'))",
            "top(exploreUntil() a a)",
        ),
    ],
)
def test_a_call_stands_under_the_skill_that_made_it(sandbox, host, body, expected):
    run = run_last(sandbox, SAY, f"async function top(bot) {{ {body} }}", host=host)
    assert outline(run.trace) == expected


@HOSTS
def test_recursion_nests(sandbox, host):
    code = """
        async function down(bot, n) {
          await bot.waitForTicks(1);
          if (n > 0) await Promise.all([down(bot, n - 1), down(bot, 0)]);
          bot.chat(`${n}`);
          return n;
        }"""
    trace = run_last(sandbox, code, host=host, args=(2,)).trace
    assert outline(trace) == "down(down(down(0) down(0) 1) down(0) 2)"
    assert all(call.args == (call.result,) for call in trace.walk() if call.kind == "skill")


def test_a_call_has_its_arguments_and_the_state_before_and_after(sandbox):
    body = "await craftItem(bot, 'oak_planks', 2); await craftItem(bot, 'stick')"
    first, second = play(sandbox, body, inventory={"oak_log": 2}).trace.children

    assert (first.kind, first.args, second.args) == ("primitive", ("oak_planks", 2), ("stick", 1))
    assert first.before.inventory == {"oak_log": 2}
    assert first.after.inventory == second.before.inventory == {"oak_planks": 8}
    assert second.after.inventory == {"oak_planks": 6, "stick": 4}


@HOSTS
@pytest.mark.parametrize(
    ("statement", "name", "message", "crash"),
    [
        ("null.x", "TypeError", "cannot read property 'x' of null", True),
        ("bot.fly()", "TypeError", "bot.fly is not a function", True),
        ("nowhere()", "ReferenceError", "nowhere is not defined", True),
        ("throw new TypeError('mine')", "TypeError", "mine", False),
        ("throw 'text'", "Thrown", "text", False),
        ("await mineBlock(bot, 'no_such_ore')", "Error", "no_such_ore", False),
    ],
)
def test_an_error_names_its_skill_and_line(sandbox, host, statement, name, message, crash):
    inner = f"async function inner(bot) {{\n  await bot.waitForTicks(1);\n  {statement};\n}}"
    outer = "async function outer(bot) { try { await inner(bot) } catch (e) { throw e } }"
    run = run_last(sandbox, inner, outer, host=host)
    error = run.error

    assert (run.status, error.skill, error.line) == ("error", "inner", 3)
    assert (error.name, error.crash) == (name, crash)
    assert message in error.message
    assert run.trace.error == run.trace.children[0].error == error


def test_a_caught_error_stays_on_its_call(sandbox):
    run = play(sandbox, "await smeltItem(bot, 'sand', 'coal').catch(() => {})")
    assert (run.status, run.trace.error) == ("ok", None)
    assert "no furnace" in run.trace.children[0].error.message


def test_an_error_in_a_timer_fails_the_run(sandbox):
    run = play(sandbox, "setTimeout(() => null.x, 5);\nawait bot.waitForTicks(5)")
    assert (run.status, run.error.line) == ("error", 2)


def test_the_psn_host_supplies_the_bot(sandbox):
    run = run_last(sandbox, SAY, "async function top(bot) { await say('a') }", host="psn")
    assert outline(run.trace) == "top(say(a))"


@pytest.mark.parametrize(("host", "heard"), [("voyager", "late"), ("psn", "early")])
def test_the_last_declaration_wins_only_in_a_shared_scope(sandbox, host, heard):
    program = program_of(
        "function word() { return 'early' }\nasync function first(bot) { bot.chat(word()) }",
        "function word() { return 'late' }\nasync function second(bot) {}",
        host=host,
    )
    assert sandbox.run(program, "first", Case()).chat == (heard,)


def test_a_skill_that_another_entrys_helper_replaces_still_has_a_trace(sandbox):
    program = program_of(
        "async function greet(bot) { bot.chat('early') }",
        "async function greet(bot) { bot.chat('late') }\nasync function second(bot) {}",
    )
    assert outline(sandbox.run(program, "greet", Case()).trace) == "greet(late)"


def test_a_file_may_export_its_skill(sandbox):
    code = "async function top(bot) { return 1 }\nmodule.exports = { top };"
    assert run_last(sandbox, code).result == 1


def test_helpers_are_in_scope(sandbox):
    host = HostSettings(helpers=(Skill("extra", "function double(n) { return 2 * n }"),))
    assert run_last(sandbox, "async function top(bot) { return double(4) }", host=host).result == 8


@HOSTS
def test_a_broken_entry_fails_only_those_who_call_it(sandbox, host):
    top = "async function top(bot, go) { if (go) await broken(bot) }"
    program = program_of(top, broken="async function broken(bot) { ) }", host=host)
    statuses = [sandbox.run(program, "top", Case(args=(go,))).status for go in (False, True)]
    assert statuses == ["ok", "error"]


def test_arguments_can_stand_for_things_in_the_world(sandbox):
    code = (
        "async function top(bot, at, b, e, i) { return [at.floored().x, b.name, e.name, i.count] }"
    )
    args = ({"x": 1, "y": 2, "z": 3}, {"$block": "melon"}, {"$entity": "pig"}, {"$item": "sand"})
    run = run_last(sandbox, code, args=args, nearby={"melon": 1, "pig": 1}, inventory={"sand": 5})
    assert run.result == [1, "melon", "pig", 5]


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        (Fault("bot.lookAt", nth=2, message="dizzy"), [None, "dizzy", None]),
        (Fault("bot.lookAt", message="dizzy"), ["dizzy"] * 3),
        (Fault("bot.lookAt", "missing", nth=1), ["absent", None, None]),
    ],
)
def test_a_fault_strikes_the_calls_that_it_names(sandbox, fault, expected):
    body = """
        const look = () => typeof bot.lookAt !== "function" ? "absent"
          : bot.lookAt(new Vec3(0, 0, 0)).catch((error) => error.message);
        return [await look(), await look(), await look()];"""
    assert result_of(sandbox, body, faults=(fault,)) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("if (bot) if (!bot) return 1; else return 2", 2),
        ("outer: for (const a of [1, 2]) { for (;;) continue outer } return 3", 3),
        (
            "let n = 0; do n++; while (n < 3);"
            "switch (n) { case 3: case 4: n++; default: n++ } return n",
            5,
        ),
        ("class A { #p = 1; static q = 2; get p() { return this.#p } } return new A().p + A.q", 3),
        (
            "function* g() { yield 1 } return [...g(), bot.none?.(), String.raw`a${1}`]",
            [1, None, "a1"],
        ),
        ("return (function () { 'use strict'; return this === undefined })()", True),
        (
            "const f = (a, b = a + 1, {c = 3} = {}) => ({a, b, c}); return f(1)",
            {"a": 1, "b": 2, "c": 3},
        ),
        ("const seen = []; const n = (v) => (seen.push(v), v); n(1) < n(2); return seen", [1, 2]),
        (
            "let a = null; a ??= () => 1; return [typeof(nothing) == 'undefined' ? 1 : 2, a.name]",
            [1, "a"],
        ),
        ("const o = {m() { return this === o }}; return [o.m(), (o.m)(), o?.m(...[])]", [True] * 3),
        ("let é = '😀'\nlet b = é\n;[b] = [é.length]\nreturn b // done", 2),
        ("if(typeof bot.chat=='function')return(1<2)", True),
    ],
)
def test_probes_change_no_meaning(sandbox, body, expected):
    assert result_of(sandbox, body) == expected
