"""Tables of cases for a rule. «These marks» enclose each span that the rule must report."""

import re
from dataclasses import dataclass
from textwrap import dedent

import pytest

from analyzer.edits import apply_edits
from analyzer.fixes import apply_fixes
from analyzer.library import HostSettings, Library, Skill
from analyzer.lint import lint
from analyzer.program import Program


@dataclass(frozen=True)
class Case:
    code: str
    """The body of the skill `act`, or its whole entry if it declares `act` itself."""
    says: str = ""
    fixed: str | None = None
    suggested: str | None = None
    severity: str = "error"
    beside: tuple[str, ...] = ()
    """Later entries, each named after its last function."""
    host: str | HostSettings = "voyager"
    description: str = ""


def warns(code, says="", **more):
    return Case(code, says, severity="warning", **more)


def entry(code):
    code = dedent(code).strip()
    return code if "function act(" in code else f"async function act(bot) {{\n{code}\n}}"


def findings(code, beside=(), host="voyager", name="act", description=""):
    others = [Skill(re.findall(r"function (\w+)", each)[-1], dedent(each)) for each in beside]
    settings = HostSettings(host) if isinstance(host, str) else host
    return lint(Program(Library.of([Skill(name, code, description), *others], settings)), [name])


def marked(code, found):
    lines = [[*line, ""] for line in code.split("\n")]
    for each in found:
        lines[each.end_line - 1][each.end_column - 2] += "»"
        start = lines[each.line - 1]
        start[each.column - 1] = "«" + start[each.column - 1]
    return "\n".join(map("".join, lines))


def check(rule, case):
    expected = entry(case.code)
    code = re.sub("[«»]", "", expected)
    everything = findings(code, case.beside, case.host, description=case.description)
    found = [each for each in everything if each.rule == rule]
    assert marked(code, found) == expected, everything
    if not found:
        assert [each for each in everything if each.severity == "error"] == []
    for each in found:
        assert each.severity == case.severity
        assert case.says in each.message
    assert apply_fixes(code, found) == (entry(case.fixed) if case.fixed else code)
    if case.suggested:
        assert apply_edits(code, found[0].suggestion.edits) == entry(case.suggested)


def table(rule, *cases):
    """A test of the rule. A plain string stands for a case with nothing more to say."""

    @pytest.mark.parametrize("case", cases, ids=range(len(cases)))
    def test(case):
        check(rule, case if isinstance(case, Case) else Case(case))

    return test


def item(name):
    return f"mcData.itemsByName.{name}.id"


def count(name):
    return f"bot.inventory.count({item(name)})"


def stack(name):
    return f'bot.inventory.findInventoryItem("{name}")'


def block(name, radius=4):
    return f"bot.findBlock({{ matching: mcData.blocksByName.{name}.id, maxDistance: {radius} }})"
