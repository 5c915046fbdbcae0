"""Reads the conditions of a PSN checkpoint. Their `code` is never run."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from psn_tools.agent.concepts.conditions import Condition, Effect, Precondition
from psn_tools.agent.concepts.contracts import Contract
from sandbox.jobs.goals import Kind

_KINDS: dict[str, Kind] = {"inventory": "inventory", "equipment": "equipment", "nearby": "nearby"}
_DEEPEST = 16


def stored_contract(record: Mapping[str, Any]) -> Contract:
    """A stored skill's contract. What ours cannot express is left for calibration to find."""
    needs = _conditions(record.get("preconditions"), "AND")
    effects = list(_conditions(record.get("expected_effects"), "OR"))
    used_up = {name for each, removes in effects if removes for name in each.names}
    return Contract(
        preconditions=tuple(
            Precondition(c.names, c.count, c.kind, not used_up.isdisjoint(c.names))
            for c, _ in needs
        ),
        effects=tuple(Effect(c.names, c.count, c.kind) for c, removes in effects if not removes),
    )


def _conditions(stored: Any, bare_list: str) -> Iterator[tuple[Condition, bool]]:
    for each in stored if isinstance(stored, list) else ():
        if isinstance(each, dict):
            yield from _read(each.get("state_representation"), bare_list, 0)


def _read(value: Any, bare_list: str, depth: int) -> Iterator[tuple[Condition, bool]]:
    """Each condition that must hold, and whether it is about taking something away."""
    if isinstance(value, list):
        value = {"logic": bare_list, "conditions": value}
    if not isinstance(value, dict) or depth > _DEEPEST:
        return
    if not isinstance(value.get("conditions"), list):
        yield from _atom(value)
        return
    parts = [found for part in value["conditions"] for found in _read(part, bare_list, depth + 1)]
    if str(value.get("logic")).upper() != "OR":
        yield from parts
        return
    yield from (part for part in parts if part[1])
    if wanted := [condition for condition, removes in parts if not removes]:
        alike = [each for each in wanted if each.kind == wanted[0].kind]
        names = tuple(dict.fromkeys(name for each in alike for name in each.names))
        yield Condition(names, min(each.count for each in alike), alike[0].kind), False


def _atom(value: Mapping[str, Any]) -> Iterator[tuple[Condition, bool]]:
    kind = _KINDS.get(str(value.get("type")).partition("_")[0])
    item, count = value.get("item"), value.get("count", 1)
    if kind and isinstance(item, str):
        count = count if type(count) is int else 1
        removes = count < 0 or value.get("operation") in ("remove", "consume", "subtract")
        yield Condition((item,), max(abs(count), 1), kind), removes
