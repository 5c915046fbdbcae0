"""What a step adds to the inventory, and what a test says of it."""

from __future__ import annotations

import math
from typing import NamedTuple

from analyzer.game.data import GameData
from analyzer.hosts.mineflayer.demands import OF_A_CONTAINER
from analyzer.hosts.types import Basic, TableOf
from analyzer.nodes import operator, property_name, unwrap
from analyzer.steps.sources import number, source, sources
from analyzer.steps.things import only, things
from analyzer.steps.timeline import Step, Timeline
from analyzer.tree import Node
from analyzer.values.atoms import Closure, Hosted, Record
from analyzer.values.calls import Call
from analyzer.values.control import Condition
from analyzer.values.facts import Facts, once

PLENTY = math.inf
"""An amount that is not known is taken to be enough."""

Gains = dict[str, float]
_YIELDING = ("mines", "crafts", "smelts", "kills", "takes", "fishes")
_DEEPEST = 4
_COUNTS = TableOf(Basic("string", "ItemName"), Basic("number"))
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_DENIED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


def times(step: Step) -> float:
    """The step's count: blocks mined, runs of a recipe, items smelted."""
    call = step.call
    if call is None or call.role is None or call.role.count is None or call.spreads:
        return PLENTY
    given = call.given(call.role.count)
    count = 1 if given is None else number(step.facts, given)
    return PLENTY if count is None or count <= 0 else count


def gains(game: GameData, step: Step, depth: int = _DEEPEST) -> Gains | None:
    """At most how many of each item the step gives. None if it may give anything."""
    if step.is_opaque:
        return _of_function(game, step, depth)
    if step.verb not in _YIELDING:
        return {}
    if (gains, step) not in step.facts.answers:
        step.facts.answers[gains, step] = _of_host(game, step)
    found: Gains | None = step.facts.answers[gains, step]
    return found


def _of_host(game: GameData, step: Step) -> Gains | None:
    if step.verb == "takes":
        return dict.fromkeys(listed(step), PLENTY) or None
    count = times(step) if len(step.things) == 1 else PLENTY
    each = [pair for name in step.things for pair in _yields(game, step, name)]
    return {item: amount * count for item, amount in each} if step.things else None


def listed(step: Step) -> list[str]:
    """The items that a step moves, which some functions take as `{name: count}`."""
    given = step.given("thing")
    match step.facts.value(given) if given else ():
        case (Record(fields, exact=True),):
            return list(fields)
    return sorted(step.things)


def _yields(game: GameData, step: Step, name: str) -> list[tuple[str, float]]:
    if step.verb == "crafts":
        return [(name, max((each.count for each in game.recipes.get(name, ())), default=PLENTY))]
    if step.verb == "smelts":
        return [(game.smelting.get(name, name), 1)]
    loot = game.drops if step.verb == "mines" else game.mob_loot
    return [(drop.item, drop.max or PLENTY) for drop in loot.get(name, ())]


def _of_function(game: GameData, step: Step, depth: int) -> Gains | None:
    if step.call is None or not isinstance(step.call.target, Closure) or depth == 0:
        return None
    function, facts = step.call.target.node, step.facts

    def gathered() -> Gains | None:
        owner = Facts.of(facts.program, facts.inference.entries[function.source])
        found: Gains = {}
        for inner in Timeline.of(owner).within(function):
            if (more := gains(game, inner, depth - 1)) is None:
                return None
            found |= dict.fromkeys(more, PLENTY)
        return found

    return facts.program.memo((gains, function, depth), gathered)


class Tally(NamedTuple):
    """An expression that tells how many of an item the bot holds."""

    item: str
    read: Node


@once
def tally(facts: Facts, node: Node) -> Tally | None:
    reads = [each for each in sources(facts, node) if each.text != "0"]
    if len(reads) != 1:
        return None
    read, call = reads[0], facts.calls.get(reads[0])
    if call and call.role and call.verb == "counts" and call.name not in OF_A_CONTAINER:
        item = only(things(facts, call.given(call.role.thing)))
    elif property_name(read) == "count" and is_own_stack(facts, read["object"]):
        item = only(things(facts, read["object"]))
    elif is_count(facts, read):
        item = property_name(read) or only(things(facts, read["index"]))
    elif call and (given := returned(facts, call)) and (counted := tally(*given)):
        item = counted.item
    else:
        return None
    return Tally(item, read) if item else None


def is_count(facts: Facts, node: Node) -> bool:
    """Whether it is a lookup in the host's table of how many of each item are held."""
    is_lookup = node.type in ("member_expression", "subscript_expression")
    owners = facts.value(node.children[0]) if is_lookup else ()
    return len(owners) == 1 and isinstance(owners[0], Hosted) and owners[0].type == _COUNTS


def returned(facts: Facts, call: Call) -> tuple[Facts, Node] | None:
    """The expression that a function of the library returns at once, as this call makes it."""
    if isinstance(call.target, Closure) and (inner := facts.inside(call)):
        statements = call.target.node["body"].children
        if [(each.type, len(each.children)) for each in statements] == [("return_statement", 1)]:
            return inner, statements[0].children[0]
    return None


def is_own_stack(facts: Facts, node: Node) -> bool:
    """Whether an Item was picked out of the bot's inventory."""
    made = source(facts, node)
    calls = [facts.calls[each] for each in made.walk() if each in facts.calls] if made else []
    searches = [call for call in calls if call.verb in ("finds", "lists")]
    return bool(searches) and all(call.name not in OF_A_CONTAINER for call in searches)


def comparison(facts: Facts, condition: Condition) -> tuple[Node, str, float] | None:
    """A test against a fixed number as it came out: `!(3 > n)` gives `n`, `>=` and 3."""
    test = unwrap(condition.test)
    sign = operator(test)[:2] if test.type == "binary_expression" else ""
    if sign not in _DENIED:
        return None
    sign = sign if condition.outcome else _DENIED[sign]
    left, right = test.children
    if (limit := number(facts, right)) is not None:
        return unwrap(left), sign, limit
    limit = number(facts, left)
    return None if limit is None else (unwrap(right), _MIRRORED.get(sign, sign), limit)


def least(facts: Facts, condition: Condition) -> tuple[Tally, float] | None:
    """The fewest of an item that pass a test. It is 0 if the test only says that they are few."""
    compared = comparison(facts, condition)
    if compared is None:
        return None
    subject, sign, limit = compared
    made = source(facts, subject)
    if made and made.tokens == ("-",) and len(made.children) == 2:
        # As in `const missing = 8 - held; if (missing > 0) ...`
        if (wanted := number(facts, made.children[0])) is None:
            return None
        subject, sign, limit = made.children[1], _MIRRORED.get(sign, sign), wanted - limit
    if (counted := tally(facts, subject)) is None:
        return None
    if sign == "!=" and limit == 0:
        return counted, 1
    return counted, {">=": math.ceil(limit), ">": math.floor(limit) + 1}.get(sign, 0)
