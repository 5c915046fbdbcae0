"""Writes docs/rules.md from the rules' own text: `python -m scripts.rules_page`."""

from __future__ import annotations

from pathlib import Path

from analyzer.rules.registry import RULES
from analyzer.rules.rule import Rule

PAGE = Path(__file__).parents[1] / "docs/rules.md"

_HEAD = """\
# Rules

<!-- Made from analyzer/rules/ by `python -m scripts.rules_page`. Edit the rules, not this page. -->

What [`psn lint`](lint.md) looks for. `psn rule NAME` prints one of these sections.

| Rule | Family | Severity | Fix | Finds |
|---|---|---|---|---|
"""


def page() -> str:
    rows = "".join(map(_row, RULES.values()))
    sections = (f"## {rule.name}\n\n{rule.explanation}" for rule in RULES.values())
    return f"{_HEAD}{rows}\n" + "\n\n".join(sections) + "\n"


def _row(rule: Rule) -> str:
    link, fix = f"[`{rule.name}`](#{rule.name})", "yes" if rule.fixable else ""
    return f"| {link} | {rule.family} | {rule.severity} | {fix} | {rule.summary} |\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
