import json

import pytest

from psn_tools.gate.placement import place
from psn_tools.gate.replies import code_in
from tests.libraries import program_of

WAVE = 'async function wave(bot) {\n  if (bot.food) {\n    bot.chat("hi");\n  }\n}'
TALLY = "function tally(bot) {\n  return bot.food;\n}"


@pytest.mark.parametrize(
    "reply",
    [
        WAVE,
        "\ufeff" + WAVE.replace("\n", "\r\n"),
        f"```\n{WAVE}\n```",
        f"Plan:\n1) Wave.\nCode:```javascript\n{WAVE}```\nThat's it.",
        f"```js\n{WAVE}",
        f"~~~js\n{WAVE}\n~~~",
        "1. Code:\n   ```js\n   " + WAVE.replace("\n", "\n   ") + "\n   ```",
        f"Here is a function that waves:\n\n{WAVE}\n\nThe function isn't long {{really}}.",
        f"<think>\n```js\nasync function draft(bot) {{}}\n```\n</think>\n```js\n{WAVE}\n```",
        f"```js\n{WAVE}\n```\nUse it so:\n```js\nawait wave(bot);\n```\n```json\n{{}}\n```",
        f"Before:\n```js\nasync function wave(bot) {{}}\n```\nAfter:\n```js\n{WAVE}\n```",
        f"```js\n{WAVE}``` It waves.",
        f"```mjs\n{WAVE}\n```",
        f"```js {WAVE} ```",
        f"<plan>Wave.</plan><code>{WAVE}</code>",
        f"Code: {WAVE}",
        "> ```js\n> " + WAVE.replace("\n", "\n> ") + "\n> ```",
        json.dumps({"plan": ["Wave."], "code": WAVE}),
        "```json\n" + json.dumps({"code": f"```js\n{WAVE}\n```"}, indent=2) + "\n```",
        f"Wrong:\n```js\nconst b = list.find((b) => b, ...);\n```\nRight:\n```js\n{WAVE}\n```",
        f"Wrong:\n```js\nconst b = list.find((b) => b);\n```\nRight:\n```js\n{WAVE}\n```",
    ],
)
def test_finds_the_code(reply):
    assert code_in(reply) == WAVE


@pytest.mark.parametrize("form", ["A:\n```js\n{}\n```\nB:\n```js\n{}\n```", "A:\n{}\nAnd B:\n{}"])
def test_joins_several_functions(form):
    assert code_in(form.format(TALLY, WAVE)) == f"{TALLY}\n\n{WAVE}"


def test_a_block_of_constants_is_kept_if_the_function_uses_it():
    greeting, wave = 'const GREETING = "hi";', WAVE.replace('"hi"', "GREETING")
    reply = "".join(f"```js\n{block}\n```\n" for block in (greeting, "const spare = 1;", wave))
    assert code_in(reply) == f"{greeting}\n\n{wave}"


def test_keeps_broken_code_so_that_its_error_can_be_told():
    broken = WAVE.replace(");", ";")
    assert code_in(f"Try this:\n{broken}\nDone.") == broken


def test_prose_holds_no_code():
    assert code_in("I can't write a function for that, sorry.") == ""


def placed(code, program, *skills):
    return {skill.name: skill.code for skill in place(code, program, skills, "").put}


def test_the_main_function_names_the_entry_wherever_it_stands():
    code = "async function top(bot) { await step(bot); }\nasync function step(bot) {}"
    assert placed(code, program_of()) == {"top": code}


def test_example_calls_exports_and_unchanged_copies_are_left_out():
    main = "async function greet(bot) { await wave(bot); }"
    copy = WAVE.replace('"hi");', "'hi') // the same")
    code = f"{copy}\n{main}\nawait greet(bot);\nmodule.exports = {{ greet }};"
    assert placed(code, program_of(WAVE)) == {"greet": main}


@pytest.mark.parametrize(
    ("statement", "is_left_out"),
    [
        ("wave(bot).then(() => console.log('done')).catch(console.error);", True),
        ("(async () => { await wave(bot); })();", True),
        ("exports.wave = wave;", True),
        ("(async () => { await wave(bot); await bot.fish(); })();", False),
    ],
)
def test_a_wrapped_example_is_left_out_unless_it_does_more(statement, is_left_out):
    code = f"{WAVE}\n{statement}"
    assert placed(code, program_of()) == {"wave": WAVE if is_left_out else code}


def test_an_edit_goes_to_the_entry_of_its_function_and_keeps_the_others():
    program = program_of(hello=f"{TALLY}\nfunction spare() {{}}\nasync function wave(bot) {{}}")
    edit = "async function wave(bot) { tally(bot); }"
    assert placed(edit, program) == {"hello": f"{TALLY}\nfunction spare() {{}}\n{edit}"}


def test_named_skills_each_get_their_entry_and_helpers():
    count = "async function count(bot) { tally(bot); }"
    code = f"{TALLY}\n{WAVE}\n{count}"
    assert placed(code, program_of(), "wave", "count") == {
        "wave": WAVE,
        "count": f"{TALLY}\n{count}",
    }
