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
    assert result.stdout.startswith(
        "verified[sibling-specializations]: Extract mineNearbyBlock from"
    )
    assert '+  await mineNearbyBlock(bot, "clay", 3);' in result.stdout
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
    assert "mineNearbyBlock" in psn_tools.load(path)
    assert psn("undo", path).exit_code == 0
    assert path.read_bytes() == before


@pytest.fixture
def checkpoint(save, tmp_path):
    """A library beside a vector database, and the place for a file that its host would load."""
    path = save(diggers())
    (path.parent / "vectordb").mkdir()
    (tmp_path / "control primitives").mkdir()
    return path, tmp_path / "control primitives" / "shared.js"


def test_beside_a_vector_database_a_new_function_is_listed_and_not_applied(checkpoint):
    path, _ = checkpoint
    before = files(path)
    result = psn("refactor", path, "--apply")
    assert result.stdout.startswith("unverified[")
    assert "--shared-file" in result.stdout
    assert "+async function mineNearbyBlock" in result.stdout
    assert files(path) == before


@pytest.mark.parametrize("own", [None, b"\xef\xbb\xbffunction mine() {\r\n  return 1;\r\n}\r\n"])
def test_a_shared_file_is_written_seen_and_undone_with_the_library(checkpoint, own):
    path, shared = checkpoint
    if own:
        shared.write_bytes(own)
    before = files(path.parent)
    assert psn("refactor", path, "--shared-file", shared, "--apply").exit_code == 0
    entries = json.loads(path.read_text("utf-8-sig"))
    assert list(entries) == list(diggers().skills)
    assert not any("function mineNearbyBlock" in each["code"] for each in entries.values())
    assert shared.read_bytes().startswith(own or b"//")

    assert psn("lint", path).exit_code == 0
    assert psn("lint", path, "--helpers", shared.parent).exit_code == 0
    assert psn("rename", path, "mineNearbyBlock", "digUp", "--apply").exit_code == 0
    assert "async function digUp(" in shared.read_text("utf-8-sig")
    assert "await digUp(" in psn_tools.load(path)["digClay"].code
    assert [psn("undo", path).exit_code for _ in range(2)] == [0, 0]
    assert files(path.parent) == before


def test_a_copy_gets_a_shared_file_of_its_own(checkpoint, tmp_path):
    path, shared = checkpoint
    assert psn("refactor", path, "--shared-file", shared, "--out", tmp_path / "copy").exit_code == 0
    assert not shared.exists()
    assert "mineNearbyBlock" in psn_tools.load(tmp_path / "copy")


def test_a_history_cannot_name_a_script_that_is_no_shared_file(checkpoint):
    path, shared = checkpoint
    psn("refactor", path, "--shared-file", shared, "--apply")
    (step,) = path.parent.glob(".psn/*/1.json")
    record, name = json.loads(step.read_text()), "../control primitives/other.js"
    record["before"][name], record["after"][name] = "eA==", None
    step.write_text(json.dumps(record))
    assert "outside the library" in psn("undo", path).stderr
    assert not shared.with_name("other.js").exists()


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
  return { holdFood, }[grab()](bot);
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
