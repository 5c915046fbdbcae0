"""What the bot's main hand holds at a step, where the steps before it settle that."""

from __future__ import annotations

from typing import NamedTuple

from analyzer.hosts.mineflayer.demands import DESTINATIONS
from analyzer.steps.things import UNKNOWN, Names
from analyzer.steps.timeline import Step, Timeline
from analyzer.values.atoms import present, string_of

_LEAVE_THE_HAND = (
    "moves",
    "looks",
    "waits",
    "stops",
    "listens",
    "unlistens",
    "attacks",
    "explores",
)


class Hand(NamedTuple):
    names: Names = UNKNOWN
    is_empty: bool = False


def destination(step: Step) -> str | None:
    """Where an item is put, or taken from. None if it is not known."""
    given = step.argument(DESTINATIONS[step.name])
    atoms = present(step.facts.value(given)) if given else ()
    return "hand" if not atoms else string_of(atoms[0]) if len(atoms) == 1 else None


def in_hand(at: Step) -> Hand:
    for step, is_sure in Timeline.of(at.facts).earlier(at.node):
        if step.name in DESTINATIONS:
            where = destination(step)
            if where == "hand" and is_sure:
                return Hand(step.things, is_empty=step.verb is None)
            if where in ("hand", None):
                break
        elif step.verb not in _LEAVE_THE_HAND:
            break
    return Hand()
