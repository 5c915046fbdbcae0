import json

import pytest
from click.testing import CliRunner

from psn_tools.cli.main import main

WOODS = ("oak", "birch", "spruce")


def report(*words):
    return CliRunner().invoke(main, ["report", *map(str, words)], catch_exceptions=False)


@pytest.fixture
def library(tmp_path):
    code = "async function {0}(bot) {{ await mineBlock(bot, '{0}_log', 2); {1} }}"
    skills = {wood: {"code": code.format(wood, "")} for wood in WOODS}
    skills["acacia"] = {"code": code.format("acacia", "await oak(bot); nowhere();")}
    (tmp_path / "skills.json").write_text(json.dumps(skills))
    return tmp_path / "skills.json"


def test_a_library_as_json_and_as_text(library):
    figures = json.loads(report(library, "--no-refactors", "--no-tests", "--format", "json").stdout)
    assert (figures["skills"], figures["calls"], figures["refactors"]) == (4, 1, None)
    assert figures["findings"]["error"] == 1
    assert "1 error, 0 warnings" in report(library, "--no-refactors", "--no-tests").stdout


def test_the_findings_are_those_that_the_settings_choose(library):
    (library.parent / "psn.toml").write_text("[lint]\nignore = ['undefined-name']")
    assert "0 errors" in report(library, "--no-refactors", "--no-tests").stdout


def test_the_page_never_takes_the_place_of_the_library(library):
    before = library.read_bytes()
    result = report(library, "--out", library)
    assert (result.exit_code, library.read_bytes()) == (2, before)
    assert "ends in .html" in result.stderr


def test_the_page_is_the_same_each_time_and_leaves_standard_output_alone(library):
    pages = [library.parent / "new folder" / name for name in ("a.html", "b.html")]
    assert [report(library, "--no-refactors", "--no-tests", "--out", p).stdout for p in pages] == [
        "",
        "",
    ]
    assert pages[0].read_bytes() == pages[1].read_bytes()


def test_a_run_has_the_keys_that_scripts_rely_on(tmp_path):
    learn = ["learn", str(tmp_path), "--model", "symbolic", "--iterations", "4"]
    assert CliRunner().invoke(main, learn).exit_code == 0
    figures = json.loads(report(tmp_path, "--format", "json").stdout)
    assert figures.keys() >= {"milestones", "retention", "r_struct", "objective", "usage"}
    assert (figures["iterations"], figures["milestones"]["diamond_pickaxe"]) == (4, None)
    assert any(figures["milestones"].values())
    assert "Not from an LLM" in report(tmp_path).stdout
