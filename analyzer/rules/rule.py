"""What a rule is. Its name is its file's, its family its folder's, its manual its docstring."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from typing import NamedTuple

from analyzer.edits import Edit
from analyzer.findings import Fix, Severity
from analyzer.frozen import frozen
from analyzer.tree import Node
from analyzer.values.facts import Facts


class Report(NamedTuple):
    place: Node | tuple[int, int]
    """A node of the entry under lint, or a range of its bytes."""
    message: str
    fix: Fix | None = None
    severity: Severity | None = None
    """Where it is lower than the rule's."""
    is_sure: bool = True
    """False if there are other repairs, or the code may work: the fix is then a suggestion."""


Check = Callable[[Facts], Iterable[Report]]


@frozen
class Rule:
    name: str
    family: str
    severity: Severity
    fixable: bool
    check: Check

    @property
    def explanation(self) -> str:
        """Markdown: a summary, the reasons, a bad example and a good one."""
        return inspect.cleandoc(self.check.__doc__ or "")

    @property
    def summary(self) -> str:
        return self.explanation.partition("\n")[0]

    @property
    def why(self) -> str:
        return self.explanation.partition("\nBad:\n")[0].removeprefix(self.summary).strip()

    @property
    def bad(self) -> str:
        return self._example("Bad")

    @property
    def good(self) -> str:
        return self._example("Good")

    def _example(self, heading: str) -> str:
        return self.explanation.partition(f"\n{heading}:\n```js\n")[2].partition("\n```")[0]


def rule(severity: Severity, *, fixable: bool = False) -> Callable[[Check], Rule]:
    def declare(check: Check) -> Rule:
        *_, family, module = check.__module__.split(".")
        return Rule(module.replace("_", "-"), family, severity, fixable, check)

    return declare


def replacing(node: Node, text: str) -> Fix:
    return Fix(f"Write `{text}`", (Edit(node.start, node.end, text),))


def respelling(literal: Node, name: str) -> Fix | None:
    """Puts another name in a string, keeping its quotes, or after a dot."""
    if literal.type == "string":
        return replacing(literal, f"{literal.text[0]}{name}{literal.text[0]}")
    return replacing(literal, name) if literal.type == "property_identifier" else None
