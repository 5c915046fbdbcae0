from difflib import get_close_matches

from analyzer.library import HostSettings, Skill
from analyzer.rules import wording
from tests.analyzer.rules.tables import Case, entry, findings, table, warns

test_undefined_name = table(
    "undefined-name",
    'if (typeof tidyUp === "function") await tidyUp(bot);',
    Case("await tidyUp(bot);", beside=("async function tidyUp(bot) {}",)),
    Case("await tidy(bot);", host=HostSettings(helpers=(Skill("own", "function tidy() {}"),))),
    Case("bot.chat(`${home}`);", host=HostSettings(globals=("home",))),
    Case("bot.chat(`${home}`);", beside=("function settle(bot) { home = 3; }",)),
    Case('await «mineBlok»(bot, "sand");', "Did you mean `mineBlock`?"),
    Case("await «waitForTicks»(2);", "`bot.waitForTicks`"),
    Case("const goal = new «goals».GoalY(3);", 'require("mineflayer-pathfinder")'),
    Case("{ const n = 1; }\nbot.chat(`${«n»}`);", "another block"),
    Case("«tries»++;"),
    Case("«inner»();", beside=("function inner() {}\nasync function outer(bot) {}",), host="psn"),
    warns("«tries» = 1; bot.chat(`${tries}`);", "never declared"),
)

test_constant_assignment = table(
    "constant-assignment",
    "const held = {}; held.sand = 1;",
    "const n = 1; { let n = 2; n++; }",
    Case("const n = 1; «n» += 1; «n»--;", fixed="let n = 1; n += 1; n--;"),
    Case(
        "const { x } = bot.entity.position; [«x»] = [1];",
        fixed="let { x } = bot.entity.position; [x] = [1];",
    ),
    Case("for (const n of [1]) «n» = 2;", fixed="for (let n of [1]) n = 2;"),
    Case("for (/* const */ const n of [1]) «n»++;", fixed="for (/* const */ let n of [1]) n++;"),
    Case("«LIMIT» = 2;", beside=("const LIMIT = 1;\nfunction other() {}",)),
)


def test_a_syntax_error_is_the_only_finding_of_its_entry():
    (found,) = findings("async function act(bot) {\n  missing();\n  let a = ;\n}")
    assert (found.rule, found.line) == ("syntax-error", 3)


def test_callers_of_a_broken_entry_are_not_blamed():
    code = "async function act(bot) { await broken(bot, 1, 2); }"
    assert findings(code, beside=("async function broken(bot) {",)) == []


test_not_iterable = table(
    "not-iterable",
    "for (const id in bot.entities) bot.attack(bot.entities[id]);",
    'const names = ["sand"]; for (const i in names) await mineBlock(bot, names[i]);',
    "const own = { find() {} }; own.find();",
    "const one = { n: 1 }; if (Array.isArray(one)) one.forEach(() => {});",
    'for (const letter of "abc") bot.chat(letter);',
    Case("for (const entity of «bot.entities») bot.attack(entity);", "Object.values"),
    Case("for (const block of «bot.findBlock({ matching: 1 })») await bot.dig(block);", "a Block"),
    Case("const held = { sand: 1 }; «held».forEach(() => {});", "a plain object"),
    Case('for (const name in «["sand"]») await mineBlock(bot, name);', "Write `of`"),
    Case("for (const item in «bot.inventory.items()») bot.chat(item.name);", "indexes"),
)

test_uncalled_function = table(
    "uncalled-function",
    "const cast = bot.fish(); await cast;",
    Case("«bot.clearControlStates»;"),
    Case("await «rest»;", beside=("async function rest(bot) {}",)),
)

test_duplicate_key = table(
    "duplicate-key",
    "const held = { sand: 1, sand: 1, [bot.food]: 1, [bot.health]: 2 };",
    Case('const held = { sand: 1, dirt: 2, «"sand"»: 3 };', "`sand`"),
)

test_unfilled_template = table(
    "unfilled-template",
    "bot.chat(`${bot.food}` + '${');",
    warns("bot.chat(«'I have ${bot.food}'»);", "backticks"),
)


def test_advice_for_an_undefined_name_costs_the_same_in_a_larger_library(monkeypatch):
    compared = []

    def counting(word, known, *rest):
        compared.append(len(known))
        return get_close_matches(word, known, *rest)

    monkeypatch.setattr(wording, "get_close_matches", counting)
    for size in (150, 600):
        others = [f"function fetch{n}Items() {{}}" for n in range(size)]
        for slip in ("fetch77Itmes", "fatch77Items"):
            (found,) = findings(entry(f"{slip}(); await bot.fish();"), others)
            assert "`fetch77Items`" in found.message
    assert max(compared[2:]) <= max(compared[:2])
