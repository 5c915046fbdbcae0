"""Mistakes to plant in a skill, one kind for each cause of a repair that the paper counts."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from analyzer.edits import Edit
from analyzer.nodes import arguments, number_value, operator
from analyzer.tree import Node
from psn_tools.agent.concepts.operators import IssueType


@dataclass(frozen=True)
class Target:
    function: Node
    primitives: Collection[str]

    def calls(self, *, primitive: bool) -> Iterator[Node]:
        """The function's calls of primitives, or else of other skills. Both take `bot` first."""
        for node in self.nodes("call_expression"):
            takes_bot = [each.text for each in arguments(node)[:1]] == ["bot"]
            if takes_bot and (node["function"].text in self.primitives) == primitive:
                yield node

    def nodes(self, kind: str) -> Iterator[Node]:
        return (node for node in self.function.walk() if node.type == kind)


def _put(node: Node, text: str) -> Edit:
    return Edit(node.start, node.end, text)


def _all_calls(target: Target) -> list[Node]:
    return [*target.calls(primitive=True), *target.calls(primitive=False)]


def _miscount(target: Target) -> Iterator[Edit]:
    """Edits that get a count wrong, but not for small amounts, so that the fault may stay
    hidden."""
    for node in target.nodes("binary_expression"):
        factor = number_value(node["left"])
        if operator(node) == "*" and factor and factor > 1:
            yield _put(node, node["left"].text)
    for call in _all_calls(target):
        if (last := arguments(call)[-1]).type == "identifier" and last.text != "bot":
            yield _put(last, "1")


def _break_contract(target: Target) -> Iterator[Edit]:
    for call in target.calls(primitive=True):
        if len(given := arguments(call)) > 2:
            yield Edit(given[1].start, given[2].end, f"{given[2].text}, {given[1].text}")
        if call.parent and call.parent.type == "await_expression":
            yield _put(call.parent, call.text)


def _skip_preparation(target: Target) -> Iterator[Edit]:
    """Edits that drop a preparing `if`, which does no harm while the thing is at hand."""
    calls = _all_calls(target)
    for statement in target.function["body"].children:
        if statement.type == "if_statement" and any(map(statement.contains, calls)):
            yield _put(statement, "")


def _skip_check(target: Target) -> Iterator[Edit]:
    for statement in target.nodes("if_statement"):
        body = statement["consequence"]
        if any(node.type == "throw_statement" for node in body.walk()):
            yield _put(statement, "")
        elif statement["condition"].children[0].type == "identifier":
            yield _put(statement, body.text)


def _misplace(target: Target) -> Iterator[Edit]:
    """Edits that keep the bot from changing height as it explores, or misjudge a spot's height."""
    for node in target.nodes("new_expression"):
        if len(parts := arguments(node)) == 3:
            yield _put(parts[1], "0")
    for call in target.nodes("call_expression"):
        if call["function"].text.endswith(".offset") and len(parts := arguments(call)) == 3:
            yield _put(parts[1], f"{parts[1].text} + 2")


def _trust_result(target: Target) -> Iterator[Edit]:
    for call in _all_calls(target):
        awaited = call.parent
        if awaited and awaited.parent and awaited.parent.type == "expression_statement":
            yield _put(
                awaited.parent, f'{{ if (!({awaited.text})) throw new Error("It failed"); }}'
            )


def _ignore_child(target: Target) -> Iterator[Edit]:
    return (_put(call, f"{call.text}.catch(() => {{}})") for call in target.calls(primitive=False))


def _mismatch(target: Target) -> Iterator[Edit]:
    for call in target.calls(primitive=False):
        if len(given := arguments(call)) > 1:
            yield _put(given[1], f"{{ count: {given[1].text} }}")


def _invent(target: Target) -> Iterator[Edit]:
    return (_put(c["function"], f"bot.{c['function'].text}") for c in target.calls(primitive=True))


MISTAKES: dict[IssueType, tuple[float, Callable[[Target], Iterator[Edit]]]] = {
    "miscounted_resources": (50, _miscount),
    "api_contract": (28, _break_contract),
    "missing_precondition": (24, _skip_preparation),
    "missing_check": (23, _skip_check),
    "placement_or_movement": (21, _misplace),
    "return_value": (9, _trust_result),
    "unchecked_child_effect": (6, _ignore_child),
    "parameter_mismatch": (2, _mismatch),
    "invented_api": (0.3, _invent),
}
"""Each kind of mistake, with the percentage of the paper's repairs that had this cause."""
