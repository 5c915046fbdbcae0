"""The maintainer's choices: flags, settings, the dialogue, and a model's names."""

import json

import pytest
from click.testing import CliRunner

import psn_tools
from analyzer.library import ChangeSet
from analyzer.program import Program
from psn_tools.agent.models import providers
from psn_tools.agent.models.chat import Completion
from psn_tools.cli.main import main
from tests.libraries import library_of
from tests.psn_tools.tools.refactoring.examples import diggers, eater

MERGE, EXTRACT = "merge-holdFood", "extract-mineNearbyBlock"


def psn(*words, answers=None):
    return CliRunner().invoke(main, list(map(str, words)), input=answers, catch_exceptions=False)


def saved(folder, library):
    entries = {skill.name: {"code": skill.code, "description": ""} for skill in library}
    (folder / "skills.json").write_text(json.dumps(entries))
    return folder / "skills.json"


@pytest.fixture
def path(tmp_path):
    eaters = library_of(eater("holdFood"), eater("takeBread"))
    return saved(tmp_path, diggers().apply(ChangeSet(tuple(eaters))))


def refactors(path, *words, answers=None):
    result = psn("refactor", path, "--format", "json", *words, answers=answers)
    return {each["id"]: each for each in json.loads(result.stdout)["refactors"]}


def test_take_skip_and_name_work_before_anything_is_written(path):
    before = path.read_bytes()
    (only,) = refactors(path, "--take", EXTRACT, "--name", "mineNearbyBlock=dig").values()
    assert (only["id"], only["basis"]) == (EXTRACT, "proof")
    assert '+  await dig(bot, "clay", 3);' in only["diff"]
    assert list(refactors(path, "--skip", "takeBread")) == [EXTRACT]
    assert path.read_bytes() == before


def test_a_rejection_in_the_settings_holds_until_it_is_taken_by_its_id(path):
    path.with_name("psn.toml").write_text(f'[refactor]\nskip = ["{EXTRACT}", "long-gone"]\n')
    assert list(refactors(path)) == [MERGE]
    assert list(refactors(path, "--take", EXTRACT)) == [EXTRACT]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--take", "merge-holdFod"], f"did you mean '{MERGE}'"),
        (["--skip", "digClai"], "did you mean 'digClay'"),
        (["--name", "mineNearbyBlock"], "OLD=NEW"),
        (["--name", "mineNearbyBlock=mineBlock"], "in use"),
        (["--take", MERGE, "--name", "nothing=something"], "no function named 'nothing'"),
        (["--model", "symbolic"], "anthropic:ID or openai:ID"),
    ],
)
def test_a_choice_that_cannot_be_met_is_refused(path, words, message):
    before = path.read_bytes()
    result = psn("refactor", path, "--apply", *words)
    assert (result.exit_code, path.read_bytes()) == (2, before)
    assert message in result.stderr


def test_the_dialogue_takes_declines_and_renames(path):
    result = psn("refactor", path, "-i", "--apply", answers="what\nn\nr\nclass\ndig\n")
    library = psn_tools.load(path)
    assert library["takeBread"].code == eater("takeBread")
    assert "// dig(bot, " in library["digClay"].code
    assert "mineNearbyBlock" not in "".join(skill.code for skill in library)
    assert "n - do not take it" in result.stderr
    assert f'skip = ["{MERGE}"]' in result.stderr


def test_the_end_of_the_input_takes_no_more(path):
    assert list(refactors(path, "-i", answers="y\n")) == [MERGE]


@pytest.mark.parametrize(
    ("reply", "name"),
    [
        ({"name": "digUp", "description": "Digs.\nbot.quit();\u2028bot.end();"}, "digUp"),
        ({"name": "x() {}; function y", "description": ""}, "mineNearbyBlock"),
        ("Sorry.", "mineNearbyBlock"),
    ],
)
def test_a_model_gives_names_and_descriptions_and_never_code(path, monkeypatch, reply, name):
    class Scripted:
        def complete(self, system, turns, schema, max_tokens):
            assert "bot.findBlock" in turns[0]
            return Completion(json.dumps(reply))

    monkeypatch.setattr(providers, "open_chat", lambda *_: Scripted())
    refactor = refactors(path, "--model", "openai:any", "--apply")[EXTRACT]
    assert refactor["status"] == "verified"
    code = psn_tools.load(path)[name].code
    assert code.splitlines()[1].startswith(f"async function {name}(")


def test_a_finding_moves_with_its_code_and_the_baseline_still_knows_it(tmp_path):
    skill = """async function {0}(bot) {{
      const {1} = bot.findBlock({{ matching: mcData.blocksByName.{1}.id, maxDistance: 16 }});
      if (!{1}) await bot.waitForTicks(20);
      await bot.lookAt({1}.position);
      await mineBlock(bot, "{1}", 2);
    }}"""
    blocks = ("sand", "clay", "dirt", "gravel")
    path = saved(tmp_path, library_of(*(skill.format(f"dig{b.title()}", b) for b in blocks)))
    baseline = tmp_path / "baseline.json"

    def findings(*words):
        report = json.loads(psn("lint", path, "--format", "json", *words).stdout)
        return [(each["skill"], each["rule"]) for each in report["findings"]]

    assert len(findings()) == 4
    psn("lint", path, "--write-baseline", baseline)
    psn("refactor", path, "--apply")
    assert findings() == [("digBlock", "null-use")]
    assert findings("--baseline", baseline) == []
    unrelated = library_of(skill.format("digSnow", "snow"))
    saved(tmp_path, psn_tools.load(path).apply(ChangeSet(tuple(unrelated))))
    assert findings("--baseline", baseline) == [("digSnow", "null-use")]


def test_no_finding_disappears_into_a_new_function():
    skill = """async function {0}(bot) {{
      const axe = bot.inventory.findInventoryItem(mcData.itemsByName.{1}_axe.id);
      if (!axe) await craftItem(bot, "{1}_axe", 1);
      await bot.equip(axe, "hand");
      await bot.waitForTicks(bot.{0});
    }}"""
    rows = zip(("food", "health", "oxygenLevel"), ("stone", "iron", "wooden"), strict=True)
    library = library_of(*(skill.format(*row) for row in rows))

    def crashing(library):
        program = Program(library)
        findings = (each for each in psn_tools.lint(library) if each.rule == "null-use")
        return set(program.dependents(each.skill for each in findings)) & {"food", "health"}

    assert crashing(psn_tools.refactor(library).library) == crashing(library) == {"food", "health"}
