"""Cuts a request down to a number of tokens, by leaving out first what matters least."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from psn_tools.agent.concepts.operators import Refused, Request

R = TypeVar("R")

# Each list with the fewest items to keep of it, in the order in which they are cut.
_CUTS = (
    ("sources", 0),
    ("facts", 16),
    ("mastered", 12),
    ("catalogue", 12),
    ("facts", 6),
    ("earlier", 2),
)
_LAST_CUTS = (("mastered", 0), ("failed", 3), ("facts", 2), ("earlier", 1), ("catalogue", 3))
_FILLED = 0.9
"""The share of the room that the first cuts leave filled."""
_NEWEST_LAST = ("mastered", "failed", "earlier")


def fitted(request: Request[R], size: Callable[[Request[R]], int], room: int) -> Request[R]:
    """The request, cut to fit `room`.

    The task, the skill and the feedback are never cut, so the result can still be too large.
    """
    cut = request
    for cuts, most in ((_CUTS, int(room * _FILLED)), (_LAST_CUTS, room)):
        for name, fewest in cuts:
            cut = _cut(cut, name, fewest, size, most)
    refused = getattr(request, "refused", None)
    if size(cut) > room and isinstance(refused, Refused) and refused.code:
        without_draft: dict[str, Any] = {"refused": replace(refused, code="")}
        return fitted(replace(request, **without_draft), size, room)
    return cut


def _cut(
    request: Request[R], name: str, fewest: int, size: Callable[[Request[R]], int], most: int
) -> Request[R]:
    items = getattr(request, name, ())
    if len(items) <= fewest or size(request) <= most:
        return request

    def keeping(count: int) -> Request[R]:
        kept: dict[str, Any] = {name: _best(name, items, count)}
        return replace(request, **kept)

    counts = range(fewest + 1, len(items))
    return keeping(fewest + bisect_left(counts, True, key=lambda n: size(keeping(n)) > most))


def _best(name: str, items: tuple[Any, ...], count: int) -> tuple[Any, ...]:
    """The `count` items that matter most, in their order, so that successive prompts begin
    alike."""
    if name == "catalogue":
        chosen = {skill.name for skill in sorted(items, key=lambda skill: skill.rank)[:count]}
        return tuple(skill for skill in items if skill.name in chosen)
    return items[len(items) - count :] if name in _NEWEST_LAST else items[:count]
