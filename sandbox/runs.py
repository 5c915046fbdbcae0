"""What a run did, in the same terms for the sandbox and for a real game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Literal

from sandbox.deeds import Deed, Deeds
from sandbox.world import Position

Status = Literal["ok", "error", "limit", "unsupported"]
Interruption = Literal["kicked", "died", "crashed", "disconnected"]


@dataclass(frozen=True)
class State:
    """What the bot has and can see."""

    inventory: Mapping[str, int] = field(default_factory=dict)
    equipment: Mapping[str, str] = field(default_factory=dict)
    vitals: Mapping[str, float] = field(default_factory=dict)
    position: Position = (0, 0, 0)
    nearby: Mapping[str, int] = field(default_factory=dict)
    """Blocks and mobs in sight. Only `Environment.observe` pays for filling this in."""
    achievements: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Failure:
    """What was thrown, or why the run was stopped."""

    name: str
    message: str
    skill: str | None = None
    line: int | None = None
    crash: bool = False
    """Whether the engine threw the error, as a TypeError. A skill's own `throw` is no crash."""


@dataclass(frozen=True)
class Call:
    """One call of a skill or a primitive, or one action on the bot such as `bot.chat`."""

    name: str
    kind: Literal["skill", "primitive", "action"]
    args: tuple[Any, ...]
    """The arguments as JSON, without the bot."""
    before: State
    after: State
    result: Any = None
    error: Failure | None = None
    children: tuple[Call, ...] = ()
    log: tuple[Deed, ...] = ()
    """What changed in the world meanwhile. `deeds` sums it up."""
    chat: tuple[str, ...] = ()
    """What a primitive said, which is how most of them explain a failure."""

    @property
    def deeds(self) -> Deeds:
        return Deeds(self.log, tuple(point for point, _ in groupby(self._positions())))

    def _positions(self) -> Iterator[Position]:
        yield self.before.position
        for child in self.children:
            yield from child._positions()
        yield self.after.position

    def walk(self) -> Iterator[Call]:
        """This call and all below it, in the order in which they began."""
        pending = [self]
        while pending:
            call = pending.pop()
            yield call
            pending += reversed(call.children)


@dataclass(frozen=True)
class Run:
    status: Status
    state: State
    """The state at the end."""
    trace: Call | None = None
    """The call of the skill itself. None if the run ended before a trace could be had."""
    result: Any = None
    error: Failure | None = None
    chat: tuple[str, ...] = ()
    unsupported: tuple[str, ...] = ()
    """The APIs met that the environment does not model. `error` may be a crash behind them."""
    interruption: Interruption | None = None
    """Set, with the status `error`, when the environment ended the run and the skill did not."""
    left: tuple[str, ...] = ()
    """What the skill left behind: listeners, timers, settings and changed arguments."""
    compared: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """What a comparison sees beyond the trace: when each step began and whether it overlapped
    another, the game time at the end, and what was returned or thrown, with classes and fields."""

    @property
    def deeds(self) -> Deeds:
        """What the skill changed in the world, before the host tidied up after it."""
        return self.trace.deeds if self.trace else Deeds()
