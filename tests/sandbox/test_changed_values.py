"""A changed value is tried only if some run depends on it."""

import pytest

from analyzer.library import HostSettings, Library, Skill
from analyzer.program import Program
from sandbox.differential import compare as differential
from sandbox.differential.exports import changed_exports
from tests.libraries import program_of
from tests.sandbox.playing import skill_of

NETHER = "if (bot.game.dimension === 'the_nether')"
HERE = "[bot.game.dimension]"


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(differential, "BUDGET", 48)
    monkeypatch.setattr(differential, "OVERTIME", 48)


def versions(text):
    """The two texts that `«old|new»` stands for."""
    head, *edits = text.split("«")
    pieces = [(choice.split("|"), rest) for choice, rest in (each.split("»") for each in edits)]
    return [head + "".join(choice[side] + rest for choice, rest in pieces) for side in (0, 1)]


def projects(**files):
    texts = {name.replace("_", "."): versions(text) for name, text in files.items()}
    forms = {name: "typescript" if name.endswith(".ts") else "module" for name in texts}
    sides = ([Skill(n, t[side], form=forms[n]) for n, t in texts.items()] for side in (0, 1))
    return [Program(Library.of(skills, HostSettings("mineflayer"))) for skills in sides]


def verdict_on(sandbox, programs):
    (result,) = differential.compare(sandbox, *programs, ["play"])
    return result


UNUSED = {
    "an object's entry": f"bot.chat({{overworld: 'a', the_end: '«b|c»'}}{HERE})",
    "entries that change places": f"return {{overworld: 1, x: «2|3», y: «3|2»}}{HERE}",
    "a value that another entry has": f"const t = {{overworld: 1, x: «2|1», y: 2}}; return t{HERE}",
    "a key": f"return {{overworld: 1, «the_end|the_nether»: 2}}{HERE}",
    "a lost entry": f"const t = {{overworld: 1«, the_end: 1|»}}; return t{HERE}",
    "a name as an entry": f"const a = 1, b = 2, t = {{overworld: a + b, x: «a|b»}}; return t{HERE}",
    "a flag": f"return {{overworld: true, x: false, y: «true|false»}}{HERE}",
    "an array": "return [1, «2|3»][bot.game.dimension === 'the_end' ? 1 : 0]",
    "a Map": "return new Map([['overworld', 1], ['the_end', «2|3»]]).get(bot.game.dimension)",
    "a Set": "return new Set(['overworld', '«the_end|the_nether»']).has(bot.game.dimension)",
    "names that are only looked up": "return ['sand', '«clay|flint»'].map(id)[0]",
    "a regular expression": "return /^over«|(?!x)»/.test(bot.game.dimension)",
    "two regular expressions": "return [/^over«|w»/, /^the«|_»/].map((r) => r.test('overworld'))",
    "a template": f"return {{overworld: 1, x: `«a|b» ${{bot.health}}`}}{HERE}",
    "a prefix": "return bot.game.dimension.startsWith('«over|overw»')",
    "a default": f"const f = (n = «3|4») => [n]; const [n] = f(); {NETHER} return [n]",
    "an argument": f"function f(n) {{ {NETHER} return n }} return f(«3|4»)",
    "a field": f"class A {{ n = «3|4»; f() {{ {NETHER} return this.n }} }} return new A().f()",
    "a property": f"const o = {{}}; o.n = «3|4»; {NETHER} return o.n",
    "a case": "switch (bot.game.dimension) { case '«a|b»': case 'overworld': return 1 }",
    "a destructured name": f"const {{a, b}} = {{a: 1, b: 2}}; {NETHER} return «a|b»",
}


@pytest.mark.parametrize("body", UNUSED.values(), ids=UNUSED)
def test_a_value_that_no_run_uses_is_in_doubt(sandbox, body):
    assert verdict_on(sandbox, map(skill_of, versions(body))).verdict == "inconclusive"


HARMLESS = {
    "a table for a choice": "const low = bot.food < 9; return «low ? 'a' : 'b'|['b', 'a'][+low]»",
    "a renamed table": f"const «t|u» = {{overworld: 1, x: 2}}; return «t|u»{HERE}",
    "reordered keys": f"const t = {{«overworld: 1, x: 2|x: 2, overworld: 1»}}; return t{HERE}",
    "a folded number": f"const t = {{overworld: 1, x: «2 * 60|120»}}; return t{HERE}",
    "an unused table": "«const spare = {a: [7, 'b']};|» return 1",
    "the console": "console.log('«a|b»')",
    "a moved bound": "return bot.food «>= 9|> 8»",
    "another unit": "const wait = «2|40»; await bot.waitForTicks(wait« * 20|»)",
}


@pytest.mark.parametrize("body", HARMLESS.values(), ids=HARMLESS)
def test_a_clean_up_of_values_is_equivalent(sandbox, monkeypatch, body):
    monkeypatch.setattr(differential, "_doubt", lambda *_: "no proof is tried")
    result = verdict_on(sandbox, map(skill_of, versions(body)))
    assert (result.verdict, result.reason) == ("equivalent", "")


def test_a_constant_in_another_entry_is_named_with_its_line(sandbox):
    play = f"async function play(bot) {{ {NETHER} await bot.waitForTicks(TRIES) }}"
    others = versions("async function other(bot) {}\nconst TRIES = «3|300»;")
    result = verdict_on(sandbox, (program_of(play=play, other=code) for code in others))
    assert result.reason == "no run depended on the changed value `3`: the old other, line 2"
    assert result.missed == (("old", "other", 2),)


IN_MODULES = {
    "a constant": ("export const A: number = «3|300», B = 1;", "A"),
    "constants that change places": ("export const A = «1|2», B = «2|1»;", "A"),
    "a computed constant": ("export const B = 3, A = B «*|+» B;", "A"),
    "an enum": ("export enum A { X = «3|4» }; export const B = 1;", "A.X"),
    "which one is read": ("export const A = 1, B = 2;", "«A|B»"),
}


@pytest.mark.parametrize(("config", "read"), IN_MODULES.values(), ids=IN_MODULES)
def test_a_value_in_another_module_is_in_doubt(sandbox, config, read):
    bot = f"import {{A, B}} from './config'; export function play(bot) {{ {NETHER} return {read} }}"
    assert verdict_on(sandbox, projects(config_ts=config, bot_ts=bot)).verdict == "inconclusive"


def test_a_value_that_moves_to_another_module_is_equivalent(sandbox):
    programs = projects(
        config_js="module.exports = {«|pause: 7»};",
        bot_js="const c = require('./config'); exports.play = (b) => b.waitForTicks(«7|c.pause»)",
    )
    assert verdict_on(sandbox, programs).verdict == "equivalent"
    assert not list(changed_exports(*programs))


EXPORTS = {
    "class A {}; const B = 1; module.exports = {«A, |»B}": [("A", True)],
    "const N = «4|400», A = {logs: N}; module.exports = {A}": [("A", False)],
    "export const A = «60 * 2|120», B = «'b'|`b`»": [],
    "export class A { «go|run»() {} }": [("A", False)],
    "export class A { go() {«|1»} «|more() {}» }": [],
    "export class A { static n = «1|2» }": [("A", False)],
    "export {«X|Y» as A} from './other.js'": [("A", False)],
    "«export * from './other.js'|export const X = 1»": [("Y", True)],
    "module.exports = [«1|2»]": [("default", False)],
    "module.exports = «{A: 1}|make()»": [("A", False)],
    "«export const A = 1|export const B = 2, A = 1»": [],
}


@pytest.mark.parametrize("code", EXPORTS)
def test_lost_and_changed_exports(code):
    found = changed_exports(*projects(lib_js=code, other_js="export const X = 1, Y = 2"))
    assert [(each.name, each.is_lost) for each in found] == EXPORTS[code]
