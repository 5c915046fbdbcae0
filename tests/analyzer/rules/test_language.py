from analyzer.library import HostSettings, Skill
from tests.analyzer.rules.tables import Case, findings, table, warns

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
