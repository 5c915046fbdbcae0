import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest

import psn_tools as psn
from psn_tools.testing import assert_equivalent

GOOD = "async function chop(bot) {\n  await mineBlock(bot, 'oak_log', 1);\n}\n"
BAD = "async function chop(bot) {\n  await noSuchThing(bot);\n}\n"


def skills_json(**codes):
    return json.dumps({name: {"code": code} for name, code in codes.items()})


def refusal(result):
    assert result.exit_code == 2
    return result.stderr


def test_linked_folders_and_every_kind_of_script_are_read_once(save):
    lib = save("lib/z/a.cjs", GOOD).parent.parent
    save("lib/b.mjs", GOOD)
    (lib / "linked").symlink_to(save("elsewhere/c.js", GOOD).parent)
    (lib / "again").symlink_to(lib / "z")
    (lib / "z/up").symlink_to(lib.parent)
    assert sorted(psn.load(lib).skills) == ["a", "b", "c"]


def test_a_folder_that_cannot_be_read_is_an_error(cli, save, monkeypatch):
    save("lib/a.js", GOOD)
    save("lib/locked/b.js", BAD)
    scandir = os.scandir

    def deny(path):
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", deny)
    assert "locked: Permission denied" in refusal(cli("lint", "lib"))


@pytest.mark.parametrize("make", [lambda: os.mkfifo("b.js"), lambda: Path("b").symlink_to("gone")])
def test_a_pipe_or_a_dangling_link_among_scripts_is_an_error(cli, save, make):
    save("a.js", GOOD)
    make()
    assert refusal(cli("lint", ".")).startswith("Error: b")


def test_a_projects_root_gives_its_real_library(cli, save):
    save("ckpt/skill/skills.json", skills_json(chop=BAD))
    save("ckpt/skill/code/chop.js", GOOD)
    save("runs/first/run.sqlite", "")
    assert cli("lint", ".").exit_code == 1
    assert "goes stale" in cli("lint", "ckpt/skill/code").stderr
    save("tools/extra.js", "function extra() {}")
    assert "more than one library" in refusal(cli("graph", "."))
    assert cli("lint", ".").stdout.count("The host is") == 2
    assert cli("lint", ".", "--helpers", "tools").exit_code == 1


def test_scripts_beside_a_json_library_are_mentioned(cli, save):
    save("skills.json", skills_json(chop=GOOD))
    save("other.js", BAD)
    assert "other.js are not read" in cli("lint", ".").stderr


def test_the_hook_runs_when_a_commit_only_deletes():
    hooks = (Path(__file__).parents[3] / ".pre-commit-hooks.yaml").read_text()
    assert "\n  always_run: true\n" in hooks


def test_a_helper_must_parse(cli, save):
    result = cli("lint", save("chop.js", GOOD), "--helpers", save("torn.js", "\nlet = = 1;"))
    assert "torn.js:2: this helper does not parse" in refusal(result)


def test_an_entry_must_have_code(cli, save):
    result = cli("lint", save("a.json", skills_json(chop=GOOD, odd=[BAD])))
    assert "'code' of 'odd'" in refusal(result)


def test_no_skill_to_test_is_no_pass(cli, save):
    assert "no skill to test" in refusal(cli("test", save("lib/a.js", "const a = 1;").parent))


def test_scripts_take_no_description(cli, save):
    lib = save("lib/chop.js", GOOD).parent
    result = cli("gate", lib, "-", "--apply", "--description", "Chops.", input=GOOD)
    assert "--description" in refusal(result)


def test_the_seed_counts_beside_a_world(cli, save):
    file = save("roll.js", "async function roll(bot) { bot.chat(`${Math.random()}`); }")
    given = cli("run", file, "roll", "--world", "{}", "--seed", 5).stdout
    assert given == cli("run", file, "roll", "--world", '{"seed": 5}').stdout
    assert given != cli("run", file, "roll", "--world", "{}").stdout


@pytest.mark.parametrize("flag", ["--world", "--inventory"])
def test_a_key_may_not_stand_twice(cli, save, flag):
    result = cli("run", save("chop.js", GOOD), "chop", flag, '{"seed": 1, "seed": 2}')
    assert "'seed' stands twice" in refusal(result)


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ({"call": "mineBlok"}, 2),
        ({"call": "bot.goto"}, 2),
        ({"call": "bot.entty", "kind": "missing"}, 2),
        ({"call": "mineBlock", "nth": 0}, 2),
        ({"call": "mineBlock"}, 1),
        ({"call": "bot.pathfinder.goto"}, 0),
        ({"call": "window.deposit"}, 0),
    ],
)
def test_a_fault_must_be_able_to_strike(cli, save, fault, status):
    world = json.dumps({"faults": [fault]})
    assert cli("run", save("chop.js", GOOD), "chop", "--world", world).exit_code == status


def test_the_settings_file_is_named_when_it_counts(cli, save):
    file, settings = save("lib/chop.js", GOOD), save("psn.toml", 'host = "psn"')
    assert f"Settings from {settings}: host." in cli("lint", file).stderr
    assert cli("lint", file, "--host", "voyager").stderr == ""


@pytest.mark.parametrize("text", ["tool = 3", 'dependencies = ["psn-tools"', "[tool.psn-x]\n["])
def test_a_foreign_pyproject_does_not_stop_us(cli, save, text):
    save("pyproject.toml", text)
    assert cli("lint", save("lib/chop.js", GOOD)).exit_code == 0


@pytest.mark.parametrize("text", ["[tool.psn]\nhost = ", "[tool]\npsn = 3"])
def test_our_own_broken_pyproject_does(cli, save, text):
    save("pyproject.toml", text)
    assert "pyproject.toml" in refusal(cli("lint", save("lib/chop.js", GOOD)))


@pytest.mark.parametrize(
    "line", ["lint {}", "gate chop.js {}", "run chop.js chop --world {}", "experiment {}"]
)
def test_an_endless_file_is_refused(cli, save, line):
    save("chop.js", GOOD)
    assert "larger than" in refusal(cli(*line.format("/dev/zero").split()))


@pytest.mark.parametrize(
    "line",
    [
        "lint a.json",
        "lint a.json --format json",
        "graph a.json",
        "test a.json --worlds 5",
        "run a.json shout",
        "compare a.json b.json",
    ],
)
def test_a_skill_cannot_give_orders_to_a_ci_runner(cli, save, line):
    order = r"x\n  ::error::a ##[error]b"
    shout = f"async function shout(bot) {{\n/*\n::error::c */ throw new TypeError('{order}');\n}}"
    save("a.json", skills_json(shout=shout, **{"::error::d\n::error::e ##[error]f": BAD}))
    save("b.json", skills_json(shout="async function shout(bot) {}"))
    output = cli(*line.split()).output
    assert "##[" not in output
    assert not [each for each in output.splitlines() if each.lstrip().startswith("::")]


def test_any_name_gives_valid_graphml(cli, save):
    file = save("a.json", skills_json(**{"a\uffff\ud800\x00<": GOOD}))
    graph = ElementTree.fromstring(cli("graph", file, "--format", "graphml").stdout)
    assert len(graph.findall(".//{*}node")) == 1


def test_a_misspelt_fault_fails_an_assertion_too(save):
    library, world = psn.load(save("chop.js", GOOD)), psn.World(faults=(psn.Fault("mineBlok"),))
    with pytest.raises(psn.PsnError, match="did you mean mineBlock"):
        assert_equivalent(library, library, world=world)
