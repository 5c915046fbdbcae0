"""Which findings are reported: by rule, by comment and by baseline."""

import json
from pathlib import Path

import pytest

import psn_tools
from tests.libraries import library_of

TWO_FAULTS = """\
async function dig(bot) {
  await mineBlock(bot, "cheese_ore", 1);
  await vanish(bot);
}"""
NAME, UNDEFINED = "unknown-name", "undefined-name"


def rules(code, **options):
    return [finding.rule for finding in psn_tools.lint(library_of(code), **options)]


def reported(result):
    return [finding["rule"] for finding in json.loads(result.stdout)["findings"]]


def test_select_and_ignore():
    assert rules(TWO_FAULTS) == [NAME, UNDEFINED]
    assert rules(TWO_FAULTS, select=[UNDEFINED]) == [UNDEFINED]
    assert rules(TWO_FAULTS, ignore=UNDEFINED) == [NAME]
    assert rules(TWO_FAULTS, select=[f"{NAME}, {UNDEFINED}"], ignore=[NAME]) == [UNDEFINED]


def test_a_misspelt_rule_is_refused_with_a_hint():
    with pytest.raises(psn_tools.PsnError, match=f"did you mean {UNDEFINED}"):
        rules(TWO_FAULTS, ignore=["undefind-name"])


@pytest.mark.parametrize(
    ("body", "left"),
    [
        (f"await vanish(); // psn-ignore: {UNDEFINED}\nawait vanish();", 1),
        (f"// psn-ignore: {NAME}, {UNDEFINED} -- from a plugin\n\n// why\nawait vanish();", 0),
        (f"/* psn-ignore: {UNDEFINED} */ await vanish();\nawait vanish();", 1),
        (f"await vanish();\nawait vanish();\n// psn-ignore-skill: {UNDEFINED}", 0),
        (f"await vanish(); // psn-ignore: {NAME} -- not {UNDEFINED}", 1),
        (f'await vanish("// psn-ignore: {UNDEFINED}");', 1),
        ("await vanish(); // psn-ignore", 1),
    ],
)
def test_suppression_comments(body, left):
    assert rules(f"async function go(bot) {{\n{body}\n}}").count(UNDEFINED) == left


def test_a_comment_does_not_silence_the_gate():
    reply = f"async function go(bot) {{\n  await vanish(bot); // psn-ignore: {UNDEFINED}\n}}"
    with psn_tools.Gate(library_of()) as gate:
        verdict = gate.check(reply)
    assert not verdict.accepted
    assert UNDEFINED in [finding.rule for finding in verdict.findings]


def test_flags_come_before_settings(psn, save):
    lib = save("lib", dig=TWO_FAULTS)
    Path("psn.toml").write_text(f'[lint]\nignore = ["{NAME}"]\n')
    assert reported(psn("lint", lib, "--format", "json")) == [UNDEFINED]
    assert reported(psn("lint", lib, "--format", "json", "--select", NAME)) == [NAME]
    assert psn("lint", lib, "--ignore", UNDEFINED).exit_code == 0


def test_a_bad_rule_in_the_settings_names_the_file(psn, save):
    Path("psn.toml").write_text('[lint]\nselect = ["nonsense"]\n')
    result = psn("lint", save("lib", dig=TWO_FAULTS))
    assert result.exit_code == 2
    assert "psn.toml: [lint] there is no rule 'nonsense'" in result.stderr


def test_a_baseline_hides_old_findings_even_when_they_move(psn, save):
    lib = save("skills.json", dig=TWO_FAULTS)
    assert psn("lint", lib, "--write-baseline", "known.json").exit_code == 0
    save(lib, dig="// moved\n\n" + TWO_FAULTS.replace("  ", "\t"))
    assert psn("lint", lib).exit_code == 1
    assert psn("lint", lib, "--baseline", "known.json").exit_code == 0
    assert psn_tools.lint(psn_tools.load(lib), baseline="known.json") == []


def test_a_baseline_does_not_hide_a_new_copy(psn, save):
    lib = save("lib", dig=TWO_FAULTS)
    psn("lint", lib, "--write-baseline", "known.json")
    Path("psn.toml").write_text('[lint]\nbaseline = "known.json"\n')
    save(lib, dig=TWO_FAULTS.replace("\n}", "\n  await vanish(bot);\n}"))
    assert reported(psn("lint", lib, "--format", "json")) == [UNDEFINED]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"psn_baseline": 1, "findings": [', "cut short"),
        ('{"psn_baseline": 2, "findings": []}', "format 2"),
        ('{"psn_baseline": 1, "findings": [{"skill": 3}]}', "needs skill, rule and code"),
        ("[]", "not a baseline"),
        ("", "not a baseline"),
    ],
)
def test_a_bad_baseline_is_refused(psn, save, text, cause):
    Path("known.json").write_text(text)
    result = psn("lint", save("lib", dig=TWO_FAULTS), "--baseline", "known.json")
    assert result.exit_code == 2
    assert "known.json" in result.stderr
    assert cause in result.stderr


def test_a_baseline_never_overwrites_another_file(psn, save):
    lib = save("skills.json", dig=TWO_FAULTS)
    before = Path(lib).read_bytes()
    assert psn("lint", lib, "--write-baseline", lib).exit_code == 2
    assert Path(lib).read_bytes() == before


def test_the_settings_give_a_rule_its_severity(psn, save):
    library = save("skills", dig=TWO_FAULTS)
    assert psn("lint", library).exit_code == 1
    Path("psn.toml").write_text(f'[lint.severity]\n{NAME} = "note"\n{UNDEFINED} = "warning"')
    result = psn("lint", library, "--format", "json")
    severities = [finding["severity"] for finding in json.loads(result.stdout)["findings"]]
    assert (result.exit_code, severities) == (0, ["note", "warning"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [('undefind-name = "note"', "did you mean"), (f'{NAME} = "off"', "or \"note\", not 'off'")],
)
def test_a_wrong_severity_is_refused(psn, save, line, cause):
    Path("psn.toml").write_text(f"[lint.severity]\n{line}")
    result = psn("lint", save("skills", dig=TWO_FAULTS))
    assert result.exit_code == 2
    assert "psn.toml: [lint.severity]" in result.stderr
    assert cause in result.stderr


def test_statistics_count_each_rule(psn, save):
    library = save("skills", dig=TWO_FAULTS, go="function go(bot) { lost(); gone(); }")
    table = psn("lint", library, "--statistics")
    assert table.exit_code == 1
    assert table.stdout.splitlines()[:2] == [
        "3  error    undefined-name  in 2 skills",
        "1  error    unknown-name    in 1 skill",
    ]
    document = json.loads(psn("lint", library, "--statistics", "--format", "json").stdout)
    first = {"rule": UNDEFINED, "severity": "error", "count": 3, "skills": 2, "fixable": 0}
    assert document["statistics"][0] == first
    assert psn("lint", library, "--statistics", "--format", "sarif").exit_code == 2
