"""Refactors that must be proved, and traps that must not. Node confirms each label that it can."""

import pytest

from tests.analyzer.equivalence.judges import node, proof

COUNT = "bot.inventory.count(mcData.itemsByName.stick.id)"
COAL = "bot.inventory.count(mcData.itemsByName.coal.id)"
MINE = "await mineBlock(bot, 1);"
WORK = f"async function work(bot) {{ {MINE} }}"
CHATTY = "async function other(bot) { for (let i = 0; i < 9; i++) await bot.chat(i); }"


def main(body, before="", parameters="bot, a, b"):
    return f"{before}\nasync function main({parameters}) {{ {body} }}"


def either(old, new, body, before=""):
    """Two versions, with `old` and `new` for each @."""
    return [main(body.replace("@", each), before) for each in (old, new)]


SAME = {
    "renamed locals": (main("const x = a.n; bot.chat(x);"), main("const y = a.n; bot.chat(y);")),
    "an extracted await": (
        main(f"{MINE} bot.chat(1);"),
        main("await work(bot); bot.chat(1);", WORK),
    ),
    "a count and a template": (
        main(f'const n = {COUNT}; if (n < 4) bot.chat("Need " + (4 - n) + " stick of 4.");'),
        main(
            'await ensure(bot, "stick", 2 * 2);',
            "async function ensure(bot, name, count = 1) {"
            " const held = bot.inventory.count(mcData.itemsByName[name].id);"
            " if (held < count) bot.chat(`Need ${count - held} ${name} of ${count}.`); }",
        ),
    ),
    "a boolean in a guard": (
        main(f"if (a) {{ bot.chat(1); return; }} {MINE} bot.chat(2);"),
        main(
            "if (!(await ready(bot, a))) return; bot.chat(2);",
            f"async function ready(bot, x) {{ if (x) {{ bot.chat(1); return false; }} {MINE}"
            " return true; }",
        ),
    ),
    "a value in a guard": (
        main("const x = bot.findBlock({ matching: 1 }); if (!x) return; bot.chat(x);"),
        main(
            "const x = await find(bot); if (!x) return; bot.chat(x);",
            "async function find(bot) { const y = bot.findBlock({ matching: 1 });"
            " if (!y) return null; return y; }",
        ),
    ),
    "an options object": (
        main(f"{MINE} await craftItem(bot, new Vec3(1, 0, 1), 2, 5);"),
        main(
            "return make(bot, { sticks: 2, way: new Vec3(1, 0, 1) });",
            f"async function make(bot, {{ way, sticks, planks = 5 }} = {{}}) {{ {MINE}"
            " await craftItem(bot, way, sticks, planks); }",
        ),
    ),
    "swapped reads": (
        main(f"try {{ const x = {COUNT}, y = {COAL}; bot.chat(x, y); }} catch {{ bot.chat(0); }}"),
        main(f"try {{ const y = {COAL}, x = {COUNT}; bot.chat(x, y); }} catch {{ bot.chat(0); }}"),
    ),
    "a lifted helper, and its require": (
        main(
            'const { Vec3 } = require("vec3"); const at = (x) => bot.chat(new Vec3(x, 0, 0));'
            f"{MINE} [1].forEach((x) => at(x));"
        ),
        main(
            f"{MINE} [1].forEach((x) => at(bot, x));",
            'function at(bot, x) { const { Vec3 } = require("vec3");'
            " return bot.chat(new Vec3(x, 0, 0)); }",
        ),
    ),
    "a renamed function that recurses": (
        main("return f(3);", "function f(n) { return n > 0 ? f(n - 1) + 1 : 0; }"),
        main("return g(3);", "function g(n) { return n > 0 ? g(n - 1) + 1 : 0; }"),
    ),
    "an await that is extracted before work is left running": (
        main(f"{MINE} craftItem(bot, 1);"),
        main("await work(bot); craftItem(bot, 1);", WORK),
    ),
    "a caller that the validator could not lower": (
        {"work": WORK, "main": main("class A {} await work(bot);")},
        {
            "work": "async function work(bot) { const n = 1; await mineBlock(bot, n); }",
            "main": main("class A {} await work(bot);"),
        },
    ),
}

DIFFERENT = {
    "the order of arguments": (
        main("bot.chat(await mineBlock(bot, 1), bot.health);"),
        main("const health = bot.health; bot.chat(await mineBlock(bot, 1), health);"),
    ),
    "a default takes only undefined": (
        main("bot.chat(a ?? 1);"),
        main("say(bot, a);", "function say(bot, x = 1) { bot.chat(x); }"),
    ),
    "this": (
        main("const o = { n: 1, f: function () { return this?.n; } }; return o.f();"),
        main("const o = { n: 1, f: function () { return this?.n; } }; const f = o.f; return f();"),
    ),
    "arguments": (
        main("return arguments.length;", parameters="bot, a = 1"),
        main("return f(a);", "function f(a = 1) { return arguments.length; }", "bot, a = 1"),
    ),
    "arguments follows a plain parameter": (
        main("a = 7; return arguments[1];"),
        main("a = 8; return arguments[1];"),
    ),
    "the dead zone": (main("bot.chat(x); var x = 1;"), main("bot.chat(x); let x = 1;")),
    "the dead zone of a closure": (
        main("const x = 1; [1].forEach(() => bot.chat(x));"),
        main("[1].forEach(() => bot.chat(x)); const x = 1;"),
    ),
    "return within try": (
        main("try { return await work(bot); } catch { return 7; }", WORK),
        main("try { return work(bot); } catch { return 7; }", WORK),
    ),
    "return before finally": (
        main("try { return await mineBlock(bot, 1); } finally { bot.chat(1); }"),
        main("try { return mineBlock(bot, 1); } finally { bot.chat(1); }"),
    ),
    "the last declaration wins": (
        {"main": main(MINE), "later": "function work() {} function later() {}"},
        {"main": main("await work(bot);", WORK), "later": "function work() {} function later() {}"},
    ),
    "a function that another entry replaces": (
        {"main": main(MINE), "later": "function later() {} work = () => 1;"},
        {"main": main("await work(bot);", WORK), "later": "function later() {} work = () => 1;"},
    ),
    "a read that can throw, moved past an action": (
        main(f"{MINE} bot.chat(a.n);"),
        main(f"const n = a.n; {MINE} bot.chat(n);"),
    ),
    "a read that can throw, moved past a guard": (
        main("if (!a) return; bot.chat(a.n);"),
        main("const n = a.n; if (!a) return; bot.chat(n);"),
    ),
    "a read that can throw, moved out of a try": (
        main("try { const n = a.n; bot.chat(n); } catch {}"),
        main("const n = a.n; try { bot.chat(n); } catch {}"),
    ),
    "a read that can throw, moved past an assignment": (
        main("let x = 0; try { x = 1; a.n; } catch { return x; }"),
        main("let x = 0; try { a.n; x = 1; } catch { return x; }"),
    ),
    "a position that is printed before a move": (
        main(f"const p = bot.entity.position; {MINE} bot.chat(`${{p}}`);"),
        main(f"const p = bot.entity.position, text = `${{p}}`; {MINE} bot.chat(text);"),
    ),
    "a microtask beside unawaited work": (
        main(f"other(bot); {MINE} bot.chat('end');", CHATTY),
        main("other(bot); await work(bot); bot.chat('end');", CHATTY + WORK),
    ),
    "a microtask beside the caller's work": (
        main(
            "await Promise.all([other(bot), f(bot)]);",
            f"{CHATTY} async function f(bot) {{ {MINE} bot.chat(0); }}",
        ),
        main(
            "await Promise.all([other(bot), f(bot)]);",
            f"{CHATTY} {WORK} async function f(bot) {{ await work(bot); bot.chat(0); }}",
        ),
    ),
    "a microtask beside a callback's work": (
        main(f"[bot].forEach(other); {MINE} bot.chat('end');", CHATTY),
        main("[bot].forEach(other); await work(bot); bot.chat('end');", CHATTY + WORK),
    ),
    "one object for two": (
        main("bot.chat(new Vec3(1, 0, 1)); bot.chat(new Vec3(1, 0, 1));"),
        main("const v = new Vec3(1, 0, 1); bot.chat(v); bot.chat(v);"),
    ),
    "a variable for each turn": (
        main("for (let i = 0; i < 2; i++) setTimeout(() => bot.chat(i));"),
        main("for (var i = 0; i < 2; i++) setTimeout(() => bot.chat(i));"),
    ),
    "a difference in a late turn": (
        main("for (let i = 0; i < 50; i++) bot.chat(i);"),
        main("for (let i = 0; i < 50; i++) bot.chat(i === 40 ? 0 : i);"),
    ),
    "a counter that drifts": (
        main("for (let i = 0, j = 0; i < 9; i++, j = i * i) bot.chat(i);"),
        main("for (let i = 0, j = 0; i < 9; i++, j = i * i) bot.chat(j);"),
    ),
    "sums before text": (main("bot.chat(a + 1 + 2);"), main("bot.chat(a + 3);")),
    "negative zero": (main("bot.chat(0 * -1);"), main("bot.chat(0);")),
    "an inherited member": (main("return ({}).constructor;"), main("return undefined;")),
    "holes": (main("return [, 1];"), main("return [1];")),
    "a function of a block": (
        main("{ function f() { return 1; } } return f();"),
        main("function f() { return 2; } return f();"),
    ),
    "a top-level variable": (main("return n;", "let n = 1;"), main("return n;", "let n = 2;")),
    "a top-level constant": (main("return n;", "const n = 1;"), main("return n;", "const n = 2;")),
    "eval": (main("const x = 1; return eval('x');"), main("const x = 2; return eval('x');")),
    "this in a shared function": either(
        "1", "2", "return { n: @, f }.f();", "function f() { return this.n; }"
    ),
    "a function's name": either("f", "g", "const @ = () => 1; return @.name;"),
    "a function's text": either("1", "(1)", "const f = () => @; return `${f}`;"),
    "a stack": either("", "\n", "@ return { text: new Error().stack };"),
    "a caught undefined": either(
        "1", "2", "try { throw @; } catch (undefined) { return undefined; }"
    ),
    "an unpacked undefined": either(
        "1", "2", "const { undefined } = { undefined: @ }; return undefined;"
    ),
    "getters": either(
        "o.n; o.m",
        "o.m; o.n",
        "const o = make(bot); @;",
        "function make(bot) { return { get n() { bot.chat(1); }, get m() { bot.chat(2); } }; }",
    ),
    "a read that is made to act": either(
        "bot.inventory.count(1); bot.inventory.count(2)",
        "bot.inventory.count(2); bot.inventory.count(1)",
        "bot.inventory.count = (n) => bot.chat(n); @;",
    ),
    "a bot that is not passed": (
        main("await f();", f"async function f(bot) {{ const v = bot.version; {MINE} }}"),
        main("await f();", f"async function f(bot) {{ {MINE} const v = bot.version; }}"),
    ),
    "strict mode": (main("a.n = 1;"), main("'use strict'; a.n = 1;")),
}


@pytest.fixture(scope="module")
def on_node():
    with node() as verdict:
        yield verdict


@pytest.mark.parametrize("name", SAME)
def test_a_refactor_and_its_inverse_are_proved(name, on_node):
    old, new = SAME[name]
    assert on_node(old, new) == "same"
    assert (proof(old, new).reason, proof(new, old).reason) == ("", "")


@pytest.mark.parametrize("name", DIFFERENT)
def test_a_trap_is_unknown_with_a_reason(name, on_node):
    old, new = DIFFERENT[name]
    assert on_node(old, new) == "different"
    for found in (proof(old, new), proof(new, old)):
        assert not found.proved
        assert found.reason


def test_a_call_that_the_host_would_give_the_bot_is_not_taken_as_written():
    say = "function say(bot, x) { return x; }"
    old = {"say": say, "main": main("return b;")}
    assert proof(old, {"say": say, "main": main("return say(bot, b);")}, "psn").proved
    assert proof(old, {"say": say, "main": main("return say(a, b);")}, "voyager").proved
    assert not proof(old, {"say": say, "main": main("return say(a, b);")}, "psn").proved


def test_a_primitive_wins_over_an_entry_of_its_name():
    new = main("await mineBlock(bot);", "async function mineBlock(bot) { bot.chat(1); }")
    assert not proof(main("bot.chat(1);"), new).proved


@pytest.mark.parametrize(
    "body",
    [
        "for (;;) {}",
        "let s = 'ab'; for (let i = 0; i < 99; i++) s += s;",
        "let x = bot.health; " + "x = x + x; " * 60,
        "let list = null; while (a) list = { list };",
        "let x = [1]; for (let i = 0; i < 99; i++) x = [...x, ...x];",
        "return (;",
    ],
)
def test_code_that_grows_without_bound_or_is_broken_is_unknown(body):
    assert not proof(main(body), main(f"; {body}")).proved
