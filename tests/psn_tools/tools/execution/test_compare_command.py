import json
import shlex

import pytest

from psn_tools import compare, load

LOGS = "bot.inventory.count(mcData.itemsByName.oak_log.id)"
CRAFT = f"if ({LOGS} > {{}}) await craftItem(bot, 'oak_planks');"
UNREACHED = "if (bot.food > 20)\nbot.chat('{}')"


def verdicts(result):
    return {skill["name"]: skill["verdict"] for skill in json.loads(result.stdout)["skills"]}


def test_each_shared_skill_gets_a_verdict(psn, write):
    old = write("old.json", saw=CRAFT.format(3), same="", odd=UNREACHED.format("a"), gone="")
    new = write("new.json", saw=CRAFT.format(4), same="// new", odd=UNREACHED.format("b"), come="")

    result = psn("compare", old, new, "--format", "json")

    assert result.exit_code == 1
    assert verdicts(result) == {"saw": "different", "same": "equivalent", "odd": "inconclusive"}
    assert {"version": "new", "skill": "odd", "line": 3} in json.loads(result.stdout)["skills"][2][
        "missed"
    ]
    assert psn("compare", old, new, "--skill", "same").exit_code == 0


def test_a_difference_comes_with_commands_that_replay_it(psn, write):
    old, new = write("old.json", saw=CRAFT.format(3)), write("new one.json", saw=CRAFT.format(4))

    lines = [line.strip() for line in psn("compare", old, new).stdout.splitlines()]
    replays = [psn(*shlex.split(line)[1:]).stdout for line in lines if line.startswith("psn run")]

    assert lines[1:4] == [
        "holding 4 oak_log, on bare ground, step 1 is",
        'old: craftItem("oak_planks",1)',
        "new: returns",
    ]
    assert ["craftItem" in output for output in replays] == [True, False]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("return new Vec3(1, 2, 3)", "return { x: 1, y: 2, z: 3 }"),
        ("throw Object.assign(new Error('no'), { code: 1 })", "throw new Error('no')"),
    ],
)
def test_a_replay_shows_what_the_trace_does_not(psn, write, before, after):
    old, new = write("old.json", act=before), write("new.json", act=after)
    (skill,) = json.loads(psn("compare", old, new, "--format", "json").stdout)["skills"]
    replays = (shlex.split(line)[1:] for line in skill["counterexample"]["replay"])
    one, other = (json.loads(psn(*words, "--format", "json").stdout) for words in replays)
    assert one["compared"] != other["compared"]


def test_chat_can_be_ignored(psn, write):
    old, new = write("old.json", talk="bot.chat('a')"), write("new.json", talk="bot.chat('b')")
    assert [psn("compare", old, new, *flags).exit_code for flags in ([], ["--ignore-chat"])] == [
        1,
        0,
    ]


def test_two_files_are_two_versions_of_one_skill(psn, tmp_path):
    (tmp_path / "a.js").write_text("async function talk(bot) { bot.chat(1) }")
    (tmp_path / "b.js").write_text("async function talk(bot) { bot.chat(2) }")
    assert verdicts(psn("compare", "a.js", "b.js", "--format", "json")) == {"a": "different"}


def test_a_version_that_does_not_parse_is_different(psn, write):
    old, new = write("old.json", talk="bot.chat(1)"), write("new.json", talk="bot.chat(1")
    assert verdicts(psn("compare", old, new, "--format", "json")) == {"talk": "different"}


@pytest.mark.parametrize(
    ("flags", "cause"), [([], "no skill in common"), (["--skill", "one"], "the new library has no")]
)
def test_nothing_to_compare_is_no_pass(psn, write, flags, cause):
    result = psn("compare", write("old.json", one=""), write("new.json", two=""), *flags)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_skill_that_the_new_library_lacks_fails(psn, write):
    old, new = write("old.json", kept="", lost="", gone=""), write("new.json", kept="")
    result = psn("compare", old, new, "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)["removed"]) == (1, ["lost", "gone"])
    assert "2 removed" in psn("compare", old, new).stdout
    assert psn("compare", new, old).exit_code == 0


@pytest.mark.parametrize("in_old", [{"torn": "if ("}, {}])
def test_a_skill_that_cannot_be_run_is_no_pass(psn, write, in_old):
    old, new = write("old.json", kept="", **in_old), write("new.json", kept="", torn="if (")
    result = psn("compare", old, new, "--format", "json")
    assert result.exit_code == 1
    assert verdicts(result) == {"kept": "equivalent", "torn": "inconclusive"}


def test_exports_that_are_no_skills_are_compared(psn, tmp_path):
    hi = "async function hi(bot) { bot.chat('hi'); }\n"
    for name, exports in (("old", "hi, bye: () => 1, Miner: class {}, N: 4"), ("new", "hi, N: 5")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "lib.js").write_text(f"{hi}module.exports = {{ {exports} }};")

    result = psn("compare", tmp_path / "old", tmp_path / "new", "--format", "json")

    assert result.exit_code == 1
    assert json.loads(result.stdout)["removed"] == ["bye", "lib.js:Miner"]
    assert verdicts(result)["lib.js:N"] == "inconclusive"


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ('{ "n": 3 }\n', {"go": "equivalent"}),
        ('{"n":300}', {"go": "inconclusive", "config.json": "inconclusive"}),
    ],
)
def test_an_imported_json_file_is_compared(psn, tmp_path, settings, expected):
    code = "const c = require('../config'); exports.go = (bot) => bot.waitForTicks(c.n);"
    for name, text in (("old", '{"n":3}'), ("new", settings)):
        (tmp_path / name / "src").mkdir(parents=True)
        (tmp_path / name / "src" / "bot.js").write_text(code)
        (tmp_path / name / "config.json").write_text(text)

    result = psn("compare", tmp_path / "old", tmp_path / "new", "--format", "json")

    assert verdicts(result) == expected
    from_python = compare(load(tmp_path / "old"), load(tmp_path / "new"))
    assert {each.name: each.verdict for each in from_python} == expected
