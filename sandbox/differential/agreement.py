"""When two runs agree, and how to say where they do not."""

from __future__ import annotations

import json
import re
from collections.abc import Set
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from sandbox.outcomes import Outcome, Step

# How the engine words a crash depends on how the code is spelt, and a skill may chat the message.
_ENGINE_WORDING = re.compile(
    r"cannot (read|set) property '[^']*' of (null|undefined)|value is not iterable"
    r"|[Cc]annot convert (undefined or )?(null|undefined) to object"
)
_CONTEXT = 80


@dataclass(frozen=True)
class Difference:
    step: int
    """The number of the first step that differs, from 1."""
    old: str
    new: str


def is_conclusive(outcome: Outcome) -> bool:
    return outcome.status in ("ok", "error")


def difference(old: Outcome, new: Outcome, unheard: Set[str] = frozenset()) -> Difference | None:
    """The first difference. A run that was cut off counts only as far as it got.

    The `unheard` steps are left out, unless they send a command.
    """
    if old.killed or new.killed:
        return None
    steps = _steps(old, unheard), _steps(new, unheard)
    for number, (ours, theirs) in enumerate(zip_longest(*steps), 1):
        if (ours is None and not is_conclusive(old)) or (theirs is None and not is_conclusive(new)):
            return None
        if ours != theirs and not (ours and theirs and _unworded(ours) == _unworded(theirs)):
            one = _describe(ours, theirs) if ours else ending(old)
            other = _describe(theirs, ours) if theirs else ending(new)
            return Difference(number, one, other)
    if not (is_conclusive(old) and is_conclusive(new)):
        return None
    parted = _at_the_end(old, new)
    return Difference(len(steps[0]) + 1, *_excerpts(*parted)) if parted else None


def ending(outcome: Outcome) -> str:
    if outcome.error and outcome.status == "error":
        return f"throws {outcome.error.name}: {outcome.error.message}"
    if outcome.unsupported:
        return f"uses {outcome.unsupported[0]}, which is not modelled"
    if outcome.error:
        return f"is stopped: {outcome.error.message}"
    value = f" {json.dumps(outcome.result[0])}" if outcome.result else ""
    return f"returns{value}{' while an action is still under way' if outcome.ends_early else ''}"


def _excerpts(one: str, other: str) -> list[str]:
    """Cuts two long descriptions down to their first word and the place where they differ."""
    start = next((n for n, (a, b) in enumerate(zip_longest(one, other)) if a != b), 0) - _CONTEXT
    head = f"{one.split()[0]} …"
    texts = (head + text[start:] if start > _CONTEXT else text for text in (one, other))
    return [text if len(text) <= 4 * _CONTEXT else f"{text[: 4 * _CONTEXT]}…" for text in texts]


def _steps(outcome: Outcome, unheard: Set[str]) -> list[Step]:
    return [s for s in outcome.steps if s.name not in unheard or s.arguments.startswith('["/')]


def _unworded(step: Step) -> Step:
    return step._replace(arguments=_ENGINE_WORDING.sub("", step.arguments))


def _describe(step: Step, other: Step | None) -> str:
    """The call, and where the other step is the same call, the circumstance that differs."""
    call = f"{step.name}({step.arguments[1:-1]})"
    if step.overlaps:
        call += ", while an earlier action is still under way"
    if other is None or step[:3] != other[:3]:
        return call
    if step.in_force != other.in_force:
        return f"{call}, with {step.in_force or 'no listener or setting of its own'}"
    return f"{call}, {step.time:g} ms after the start"


def _at_the_end(old: Outcome, new: Outcome) -> tuple[str, str] | None:
    """How two runs with the same steps differ, if they do."""
    if _result(old) != _result(new):
        if ending(old) == ending(new):
            return f"throws {json.dumps(old.thrown)}", f"throws {json.dumps(new.thrown)}"
        return ending(old), ending(new)
    if old.left != new.left:
        one, other = (", ".join(run.left) or "nothing" for run in (old, new))
        return f"leaves behind {one}", f"leaves behind {other}"
    if old.digest != new.digest:
        one, other = map(json.dumps, _differing_parts(old.digest, new.digest))
        return f"leaves the world with {one}", f"leaves the world with {other}"
    return None


def _result(outcome: Outcome) -> object:
    error = outcome.error
    if error and error.crash:
        return error.name
    value = (error.name, error.message, outcome.thrown) if error else outcome.result
    return _ENGINE_WORDING.sub("", json.dumps(value)), outcome.ends_early


def _differing_parts(ours: Any, theirs: Any) -> tuple[Any, Any]:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        keys = [key for key in {**ours, **theirs} if ours.get(key) != theirs.get(key)]
        return {key: ours.get(key) for key in keys}, {key: theirs.get(key) for key in keys}
    return ours, theirs
