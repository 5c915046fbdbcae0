from analyzer.library import Library, Skill
from analyzer.lint import lint
from analyzer.program import Program
from tests.analyzer.rules.tables import Case, findings, table, warns
from tests.libraries import program_of

HELPER = "function {}() {{ return 'a'; }}\nasync function act(bot) {{}}"
SAME = 'function label() {\n  // The same.\n  return "a"\n}\nasync function other(bot) {}'
OTHER = "function label() { return 'b'; }\nasync function other(bot) {}"

test_replaced_function = table(
    "replaced-function",
    Case(HELPER.format("label"), beside=(SAME,)),
    Case(HELPER.format("label"), beside=(OTHER,), host="psn"),
    Case(HELPER.format("«label»"), "in `other`", beside=(OTHER,)),
    Case(HELPER.format("«killMob»"), "the host's primitive"),
    Case(HELPER.format("«label»") + "\nfunction label() {}", "further down", host="psn"),
    "let shoot = null; shoot = bot.heldItem; await bot.equip(shoot);",
    Case("«mineBlock» = async () => {};", "for every skill"),
    Case("«label» = 'c';", "for every skill", beside=(OTHER,)),
)

test_conflicting_declaration = table(
    "conflicting-declaration",
    'const mcData = require("minecraft-data")("1.19");\nasync function act(bot) {}',
    Case("const shoot = 1;\nasync function act(bot) {}", host="psn"),
    Case("const «shoot» = 1;\nasync function act(bot) {}", "the host"),
)

test_chat_only = table(
    "chat-only",
    "bot.chat('a'); return bot.food;",
    "bot.chat('a'); bot.setControlState('jump', true);",
    "async function act(bot, text) { bot.chat(text); }",
    warns("if (bot.inventory.items().length) «bot.chat('a')»; else bot.chat('b');"),
)


def test_the_later_of_two_equal_constants_conflicts():
    code = "const REACH = 4;\nasync function {}(bot) {{}}"

    (found,) = lint(program_of(code.format("first"), code.format("second")))
    assert (found.skill, found.rule) == ("second", "conflicting-declaration")


def test_a_key_must_name_a_function():
    (other,) = findings("async function main(bot) {}")
    (none,) = findings("// Nothing yet.")
    assert other.rule == none.rule == "key-mismatch"
    assert "`main`" in other.message
    assert "no function" in none.message


USER = "async function other(bot) { bot.chat(label()); }"

test_borrowed_helper = table(
    "borrowed-helper",
    warns(HELPER.format("«label»"), "learning `act` again", beside=(USER,), description="Acts."),
    Case(HELPER.format("label"), beside=(USER,)),
    Case(
        HELPER.format("label"), beside=(USER, SAME.replace("other", "third")), description="Acts."
    ),
    Case(
        HELPER.format("label"),
        beside=("async function other(bot) { await act(bot); }",),
        description="Acts.",
    ),
    Case(HELPER.format("label"), beside=(USER,), description="Acts.", host="psn"),
)


def test_a_vector_database_shows_that_entries_are_learned():
    skills = [Skill("act", HELPER.format("label")), Skill("other", USER)]
    found = lint(Program(Library.of(skills, fixed_keys=True)))
    assert "borrowed-helper" in {finding.rule for finding in found}
