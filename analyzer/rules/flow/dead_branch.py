"""Comparisons that the numbers have already settled."""

from __future__ import annotations

import math
from collections.abc import Iterator

from analyzer.hosts.mineflayer.demands import MEMBER_RANGES
from analyzer.nodes import property_name
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import code
from analyzer.steps.amounts import comparison
from analyzer.steps.sources import is_of_shape, number, source
from analyzer.tree import Node
from analyzer.values.control import MAX_CONDITIONS, Condition, split
from analyzer.values.facts import Facts

Span = tuple[float, float]
_HAIR = 1e-6


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A branch or a loop can never be entered, as no number passes its test.

    An earlier arm has taken all such numbers, the two halves of an `&&` exclude each other, a loop
    starts past its end, or the game's value never gets there: `bot.food` is at most 20.

    Bad:
    ```js
    async function mood(bot) {
      if (bot.food < 15) return "hungry";
      else if (bot.food < 5) return "starving";
    }
    ```

    Good:
    ```js
    async function mood(bot) {
      if (bot.food < 5) return "starving";
      else if (bot.food < 15) return "hungry";
    }
    ```
    """
    for branch in facts.source.of_type("if_statement"):
        own = split(branch["condition"], True)
        for index, condition in enumerate(own):
            if compared := comparison(facts, condition):
                known = (*_passed_over(branch), *own[:index])
                yield from _excluded(facts, condition, compared, known)
    for loop in facts.source.of_type("for_statement"):
        yield from _never_entered(facts, loop)


def _span(sign: str, limit: float) -> Span:
    low = limit + _HAIR if sign == ">" else limit if sign in (">=", "==") else -math.inf
    high = limit - _HAIR if sign == "<" else limit if sign in ("<=", "==") else math.inf
    return low, high


def _are_apart(one: Span, other: Span) -> bool:
    return max(one[0], other[0]) > min(one[1], other[1])


def _passed_over(branch: Node) -> Iterator[Condition]:
    """The tests of the earlier arms of an `else if` chain."""
    arm = branch.parent
    for _ in range(MAX_CONDITIONS):
        if arm is None or arm.type != "else_clause" or arm.parent is None:
            return
        yield from split(arm.parent["condition"], False)
        arm = arm.parent.parent


def _excluded(
    facts: Facts, own: Condition, compared: tuple[Node, str, float], known: tuple[Condition, ...]
) -> Iterator[Report]:
    subject, span = compared[0], _span(*compared[1:])
    is_steady = all(_is_steady(facts, each) for each in (subject, *(c.test for c in known)))
    for earlier in known if is_steady else ():
        other = comparison(facts, earlier)
        if other and other[0].text == subject.text and _are_apart(span, _span(*other[1:])):
            how = "holds" if earlier.outcome else "has failed"
            message = f"This never holds where {code(earlier.test)} {how}."
            yield Report(own.test, f"{message} Check the numbers, and the order of the tests.")
            return
    read = source(facts, subject) if facts.host.game else None
    for (shape, member), limits in MEMBER_RANGES.items():
        is_beyond = read and property_name(read) == member and _are_apart(span, limits)
        if read and is_beyond and is_of_shape(facts, read["object"], shape):
            message = f"This never holds: {code(read)} is from {limits[0]} to {limits[1]}."
            yield Report(own.test, message)


def _is_steady(facts: Facts, subject: Node) -> bool:
    """Reading it twice gives the same."""
    for node in subject.walk():
        call = facts.calls.get(node)
        if node.type == "call_expression" and not (call and call.effect in ("pure", "reads")):
            return False
        if node.type in ("update_expression", "assignment_expression", "await_expression"):
            return False
    return True


def _never_entered(facts: Facts, loop: Node) -> Iterator[Report]:
    declared = loop["initializer"].children
    if len(declared) != 1 or declared[0].type != "variable_declarator":
        return
    test, first = loop["condition"], declared[0].field("value")
    has_bound = len(test.children) == 2 and test.children[1].type == "number"
    compared = comparison(facts, Condition(test, True)) if has_bound else None
    start = number(facts, first)
    if compared is None or start is None or compared[0].text != declared[0]["name"].text:
        return
    if _are_apart((start, start), _span(*compared[1:])):
        yield Report(test, f"This loop starts at {start:g}, so it never runs. Check its bounds.")
