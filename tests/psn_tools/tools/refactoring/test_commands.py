"""`psn refactor`, `psn rename` and `psn undo`, as a user runs them."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import psn_tools
from psn_tools.cli.main import main
from tests.libraries import library_of
from tests.psn_tools.tools.refactoring.examples import diggers, eater


def psn(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def save(tmp_path):
    def save(library):
        path = tmp_path / "my skills" / "skills.json"
        path.parent.mkdir()
        entries = {
            skill.name: {"code": skill.code, "description": "", "id": 7} for skill in library
        }
        path.write_text(json.dumps(entries, indent=4), encoding="utf-8-sig")
        return path

    return save


def files(path):
    return {each: each.read_bytes() for each in Path(path).parent.rglob("*") if each.is_file()}


def test_a_dry_run_shows_diffs_and_verdicts_and_writes_nothing(save):
    path = save(diggers())
    before = files(path)
    result = psn("refactor", path)
    assert result.exit_code == 0
    assert result.stdout.startswith("verified[sibling-specializations]: Extract digBlocks from")
    assert '+  await digBlocks(bot, "clay", 3);' in result.stdout
    assert "Nothing was written" in result.stderr
    assert files(path) == before


def test_the_json_tells_the_truth_about_the_copy(save, tmp_path):
    out = tmp_path / "copy.json"
    report = json.loads(psn("refactor", save(diggers()), "--out", out, "--format", "json").stdout)
    (refactor,) = report["refactors"]
    assert refactor.keys() >= {"kind", "skills", "status", "reason", "diff"}
    assert report["before"]["tokens"] - report["after"]["tokens"] == refactor["saved"] > 0
    again = json.loads(psn("refactor", out, "--format", "json").stdout)
    assert (again["refactors"], again["before"]) == ([], report["after"])


def test_apply_is_undone_to_the_byte(save):
    path = save(diggers())
    before = path.read_bytes()
    assert "psn undo" in psn("refactor", path, "--apply").stderr
    assert "digBlocks" in psn_tools.load(path)
    assert psn("undo", path).exit_code == 0
    assert path.read_bytes() == before


def test_a_checkpoint_with_a_vector_database_keeps_its_keys(save):
    path = save(diggers())
    (path.parent / "vectordb").mkdir()
    assert psn("refactor", path, "--apply").exit_code == 0
    library = psn_tools.load(path)
    assert list(library.skills) == list(diggers().skills)
    assert "await digBlocks(" in library["digClay"].code


def test_only_narrows_the_kinds(save):
    path = save(diggers())
    assert "Nothing to refactor" in psn("refactor", path, "--only", "duplication,parametric").stdout
    assert "1 verified" in psn("refactor", path, "--only", "sibling").stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--only", "coverage"], "is not one of the kinds"),
        (["--apply", "--out", "x.json"], "choose one"),
    ],
)
def test_bad_flags_are_refused(save, words, message):
    result = psn("refactor", save(diggers()), *words)
    assert result.exit_code == 2
    assert message in result.stderr


def test_pruning_removes_idle_aliases_and_helpers_only_on_request(save):
    idle = "function unused(a) {\n  return a;\n}\n\nasync function rest(bot) {\n  bot.chat('z');\n}"
    path = save(library_of(eater("holdFood"), eater("takeBread"), idle))
    psn("refactor", path, "--apply")
    assert list(psn_tools.load(path).skills) == ["holdFood", "takeBread", "rest"]
    psn("refactor", path, "--prune", "--apply")
    library = psn_tools.load(path)
    assert list(library.skills) == ["holdFood", "rest"]
    assert library["rest"].code == idle.split("\n\n")[1]


CALLER = """async function dine(bot) {
  const grab = () => "holdFood";
  await holdFood(bot);
  return Object.keys({ holdFood, [grab()]: 1 });
}"""


def test_rename_changes_every_use_and_nothing_that_only_looks_like_one(save):
    path = save(library_of(eater("holdFood"), CALLER))
    assert psn("rename", path, "holdFood", "holdBread", "--apply").exit_code == 0
    library = psn_tools.load(path)
    assert {skill.name: skill.code for skill in library} == {
        "holdBread": eater("holdBread"),
        "dine": CALLER.replace("holdFood(", "holdBread(").replace("Food,", "Food: holdBread,"),
    }


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("holdFod", "eat", "did you mean 'holdFood'"),
        ("holdFood", "dine", "already in use"),
        ("holdFood", "mineBlock", "already in use"),
        ("holdFood", "../x", "cannot be the name"),
        ("holdFood", "class", "cannot be the name"),
        ("holdFood", "grab", "dine has a `grab` of its own at line 3"),
    ],
)
def test_a_rename_that_cannot_be_done_says_why(save, old, new, message):
    path = save(library_of(eater("holdFood"), CALLER))
    before = files(path)
    result = psn("rename", path, old, new, "--apply")
    assert result.exit_code == 2
    assert message in result.stderr
    assert files(path) == before
