"""What holds for every rule."""

import re
from pathlib import Path

import pytest

from analyzer import rules
from analyzer.fixes import apply_fixes
from analyzer.rules.registry import RULES
from tests.analyzer.rules.tables import findings

every_rule = pytest.mark.parametrize("rule", RULES.values(), ids=RULES)


def lint_example(rule, code, **options):
    code, *beside = code.split("// Another entry")
    named = rule.good if rule.name == "key-mismatch" else code
    name = re.findall(r"^async function (\w+)", named, re.M)[-1]
    return findings(code, beside, name=name, description="Learned.", **options)


def test_every_rule_file_is_registered():
    files = Path(rules.__file__).parent.glob("*/*.py")
    declared = {file.stem.replace("_", "-") for file in files if "\n@rule(" in file.read_text()}
    assert declared == set(RULES)


@every_rule
def test_the_bad_example_shows_this_rule_alone(rule):
    assert {(f.rule, f.severity) for f in lint_example(rule, rule.bad)} == {
        (rule.name, rule.severity)
    }


@every_rule
@pytest.mark.parametrize("host", ["voyager", "psn"])
def test_the_good_example_is_clean(rule, host):
    assert rule.summary.endswith(".")
    assert rule.why
    assert lint_example(rule, rule.good, host=host) == []


@every_rule
def test_a_rule_fixes_its_example_if_it_claims_to(rule):
    found = lint_example(rule, rule.bad)
    fixed = apply_fixes(rule.bad, found)
    assert (fixed != rule.bad) == rule.fixable
    assert lint_example(rule, fixed) == ([] if rule.fixable else found)


@every_rule
def test_a_message_survives_moving_the_code(rule):
    moved = "// One.\n\n// Two: é.\n" + rule.bad.replace("\n", "\r\n")
    before, after = lint_example(rule, rule.bad), lint_example(rule, moved)
    assert [(f.message, f.line + 3, f.column) for f in before] == [
        (f.message, f.line, f.column) for f in after
    ]


@every_rule
def test_a_host_without_minecraft_gets_no_talk_of_it(rule):
    found = lint_example(rule, rule.bad, host="crafter")
    assert all(RULES[each.rule].family != "game" for each in found)
