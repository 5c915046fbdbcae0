"""Reads how many blocks a building takes from the words that describe it."""

from __future__ import annotations

import math
import re
from itertools import takewhile

from sandbox.jobs.claims import Claim, goal_for
from sandbox.jobs.goals import ANY
from sandbox.jobs.sentences import Clause

_LINES = {"pillar", "tower", "column", "bridge", "line", "row", "path"}
_SHEETS = {"platform", "floor", "wall", "roof", "square", "pad"}
BUILDINGS = _LINES | _SHEETS | {"shelter", "house", "hut", "walls", "ring", "staircase"}
_OPENINGS = {"hollow", "ring", "around", "door", "gap", "shelter", "house", "hut", "walls"}
_SIZE = re.compile(
    r"\d+(?:x\d+)+|\d+ by \d+|\d+ (?:blocks? )?(?:long|high|tall|wide)|of \d+\b|^(?:a )?\d+ block"
)


def building_claims(clause: Clause) -> list[Claim]:
    """The claims to build something. Only a size says when a building is whole."""
    words = set(clause.rest)
    if not words & BUILDINGS:
        return []
    text = " ".join(takewhile(lambda word: word not in ("within", "at", "from"), clause.rest))
    sizes = [int(n) for found in _SIZE.findall(text) for n in re.findall(r"\d+", found)]
    is_counted = len(sizes) == 1 and (words & _LINES or " of " in f" {text} ")
    is_sheet = len(sizes) == 2 and words & _SHEETS and not words & _OPENINGS
    is_bounded = "most" in words or "up to" in text
    any_block = goal_for("placed", [ANY], 1)
    if not (is_counted or is_sheet) or is_bounded:
        return [Claim((), any_block)]
    # A bridge is laid only where the ground is missing.
    doubts = any_block * ("bridge" in words)
    return [Claim(goal_for("placed", [ANY], math.prod(sizes)), doubts, is_counted=True)]
