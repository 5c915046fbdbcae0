"""Worlds and arguments in a few words, for people and for prompts."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping

from sandbox.runs import Failure
from sandbox.world import Case, Fault

_MOST_NAMES = 12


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
    if "timeOfDay" in world.details:
        parts.append(f"at time {world.details['timeOfDay']}")
    if "callReturned" in world.details:
        passed = json.dumps(world.details["callReturned"])[1:-1]
        parts.append(f"calling the functions that it returns with {passed or 'nothing'}")
    if world.terrain == "flat":
        parts.append("on bare ground")
    return ", ".join([*parts, *map(_describe_fault, world.faults)])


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


def _describe_fault(fault: Fault) -> str:
    which = fault.call if fault.nth is None else f"call {fault.nth} of {fault.call}"
    if fault.kind == "missing":
        return f"when a check finds {fault.call} missing"
    if fault.kind == "nothing":
        return f"when {which} comes up empty"
    return f"when {which} throws" + ("" if fault.message is None else f" {fault.message!r}")
