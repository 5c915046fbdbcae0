"""Worlds and arguments in a few words, for people and for prompts."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from psn_tools.text.terminal import counted
from sandbox.runs import Failure
from sandbox.world import Case, Fault, WorldChange

if TYPE_CHECKING:
    from sandbox.differential.compare import Comparison

_MOST_NAMES = 12
_DETAILS = {
    "timeOfDay": "at time {}",
    "daylightCycle": "with doDaylightCycle {}",
    "raining": "in the rain",
    "reversed": "with the stacks in reverse order",
    "callTwice": "called twice",
    "push": "pushed by {}",
    "wander": "with the mobs moved by {}",
    "chat": "hearing {!r}",
    "echo": "hearing itself say {!r}",
    "player": "with a player named {}",
    "dropped": "with {} as the dropped item",
}
_DETAILS_BY_NAME = {
    "split": "with a first stack of {1} {0}",
    "wear": "with the first {} worn by {}",
    "states": "with every second {} in state {}",
}


def describe_evidence(result: Comparison) -> str:
    if result.basis == "proof":
        return "by proof"
    if not result.worlds:
        return "not run"
    return f"in {counted(result.worlds, 'world')}, with {result.coverage:.0%} of branches"


def describe_case(case: Case) -> str:
    world = case.world
    parts = [f"holding {describe_counts(world.inventory) or 'nothing'}"]
    if case.args:
        parts.insert(0, f"called with {json.dumps(case.args)[1:-1]}")
    parts += (f"with {item} equipped" for item in world.equipment.values())
    parts += (f"with {vital} at {level:g}" for vital, level in world.vitals.items())
    if world.nearby:
        parts.append(f"near {describe_counts(world.nearby)}")
    if world.distant:
        parts.append(f"with {describe_counts(world.distant)} further off")
    parts += (f"with {b.name} at {b.position}" for b in world.blocks[:3])
    if len(world.blocks) > 3:
        parts[-1] += f" and {len(world.blocks) - 3} more blocks"
    if world.position:
        parts.append(f"standing at {tuple(map(math.floor, world.position))}")
    parts += _describe_details(world.details)
    if "callReturned" in world.details:
        passed = json.dumps(world.details["callReturned"])[1:-1]
        parts.append(f"calling the functions that it returns with {passed or 'nothing'}")
    if world.terrain == "flat":
        parts.append("on bare ground")
    return ", ".join(
        [*parts, *map(_describe_change, world.changes), *map(_describe_fault, world.faults)]
    )


def describe_failure(error: Failure) -> str:
    place = f" ({error.skill}, line {error.line})" if error.skill else ""
    kind = (
        "" if error.name in ("Error", "Limit", "Unsupported", "Interrupted") else f"{error.name}: "
    )
    return f"{kind}{error.message}{place}"


def describe_counts(counts: Mapping[str, int], sign: str = "") -> str:
    listed = [f"{sign}{count} {name}" for name, count in counts.items()]
    more = f" and {len(listed) - _MOST_NAMES} more" if len(listed) > _MOST_NAMES else ""
    return ", ".join(listed[:_MOST_NAMES]) + more


def _describe_details(details: Mapping[str, Any]) -> Iterator[str]:
    for key, value in details.items():
        if key in _DETAILS:
            yield (
                "in dry weather"
                if (key, value) == ("raining", False)
                else _DETAILS[key].format(value)
            )
        elif key in _DETAILS_BY_NAME:
            yield from (_DETAILS_BY_NAME[key].format(*pair) for pair in value.items())


def _describe_change(change: WorldChange) -> str:
    parts = [f"holding {count} {item}" for item, count in change.inventory.items()]
    parts += (f"with {vital} at {level:g}" for vital, level in change.vitals.items())
    parts += (f"near {count} {name}" for name, count in change.nearby.items())
    moment = f"action {change.after}" if change.after else "the start"
    delay = f"{change.delay} ms " if change.delay else ""
    return f"{delay}after {moment} {' and '.join([*parts, *_describe_details(change.details)])}"


def _describe_fault(fault: Fault) -> str:
    which = fault.call if fault.nth is None else f"call {fault.nth} of {fault.call}"
    if fault.kind == "missing":
        return f"when a check finds {fault.call} missing"
    if fault.kind == "stall":
        return f"when {which} stalls"
    if fault.kind == "nothing":
        return f"when {which} comes up empty"
    return f"when {which} throws" + ("" if fault.message is None else f" {fault.message!r}")
