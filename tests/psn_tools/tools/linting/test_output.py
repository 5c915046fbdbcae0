import json
from pathlib import Path

import jsonschema
import pytest

from analyzer.rules.registry import RULES
from scripts import rules_page

SCHEMA = "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
SKILLS = {
    "rest": "async function rest(bot) {\n  await bot.waitForTicks(5);\n  await dig(bot);\n}",
    "dig": 'async function dig(bot) {\n\tbot.chat("é 石"); await vanish(bot);\n}',
}


def marked_text(path, region):
    line = Path(path).read_text(encoding="utf-8").split("\n")[region["startLine"] - 1]
    return line[region["startColumn"] - 1 : region["endColumn"] - 1]


HOST = (
    "The host is voyager: the files are scripts that import nothing."
    " The game is Minecraft 1.19 (the host's own)."
)


def test_text_marks_the_span_and_names_the_callers(psn, save):
    result = psn("lint", save("lib", **SKILLS))
    assert result.exit_code == 1
    headline, *rest = result.stdout.splitlines()
    assert headline.startswith("error[undefined-name]: `vanish`")
    assert rest == [
        f" --> {Path('lib/dig.js')}:2:25",
        "  |",
        '2 |     bot.chat("é 石"); await vanish(bot);',
        "  |                             ^^^^^^",
        "  = reaches: rest",
        "",
        HOST,
        "1 error in 1 of 2 skills.",
    ]


def test_a_sound_library_passes(psn, save):
    result = psn("lint", save("lib", nap="async function nap(bot) { await bot.waitForTicks(5); }"))
    assert (result.exit_code, result.stdout) == (0, f"{HOST}\nNo findings in 1 skill.\n")


def test_a_broken_skill_does_not_stop_the_rest(psn, save):
    lib = save("skills.json", cut="async function cut(bot) {\n  if (\n", **SKILLS)
    output = psn("lint", lib).stdout
    assert "error[syntax-error]" in output
    assert "(dig, line 2)" in output


@pytest.mark.parametrize("form", ["text", "github"])
def test_a_skill_cannot_write_to_the_terminal_or_the_workflow(psn, save, form):
    code = f'async function go(bot) {{ bot.chat("{"x" * 5000}\x1b[2J"); await vanish(bot); }}'
    output = psn("lint", save("skills.json", **{"a\n::error::b": code}), "--format", form).stdout
    assert "\x1b" not in output
    assert "\n::error::" not in output
    assert max(map(len, output.splitlines())) < 500


def test_json_counts_lines_within_the_skill_and_columns_in_characters(psn, save):
    result = psn("lint", save("skills.json", **SKILLS), "--format", "json")
    (finding,) = json.loads(result.stdout)["findings"]
    assert "vanish" in finding.pop("message")
    assert finding == {
        "skill": "dig",
        "line": 2,
        "column": 25,
        "end_line": 2,
        "end_column": 31,
        "rule": "undefined-name",
        "severity": "error",
        "callers": ["rest"],
        "suggestion": None,
        "fix": None,
        "note": None,
        "location": {"path": "skills.json", "line": 7, "column": 78},
    }


@pytest.mark.parametrize(
    ("name", "file", "uri"),
    [("skills.json",) * 3, ("my lib", "my lib/dig.js", "my%20lib/dig.js")],
)
def test_sarif_is_valid_and_points_into_the_real_file(psn, save, pytestconfig, name, file, uri):
    log = json.loads(psn("lint", Path(save(name, **SKILLS)).resolve(), "--format", "sarif").stdout)
    jsonschema.validate(log, json.loads((pytestconfig.rootpath / SCHEMA).read_bytes()))
    (run,) = log["runs"]
    (result,) = run["results"]
    place = result["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == uri
    assert marked_text(file, place["region"]) == "vanish"
    assert result["ruleId"] in [rule["id"] for rule in run["tool"]["driver"]["rules"]]


def test_github_annotations(psn, save):
    output = psn("lint", save("a,b", **SKILLS), "--format", "github").stdout
    assert output.startswith(
        "::error title=psn (undefined-name),file=a%2Cb/dig.js,line=2,endLine=2,col=25,endColumn=31"
        "::dig, line 2: `vanish`"
    )
    assert output.endswith("(reaches rest)\n")


def test_rule_lists_and_explains(psn):
    listed = psn("rule").stdout
    assert all(f"  {name} " in listed for name in RULES)
    assert RULES["undefined-name"].bad.strip() in psn("rule", "undefined-name").stdout
    described = json.loads(psn("rule", "--format", "json").stdout)["rules"]
    assert [rule["name"] for rule in described] == list(RULES)
    assert psn("rule", "nonsense").exit_code == 2


def test_the_rules_page_is_current():
    stale = rules_page.PAGE.read_text(encoding="utf-8") != rules_page.page()
    assert not stale, "run `python -m scripts.rules_page`"
