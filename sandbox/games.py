"""What the sandbox needs to know of a game. Everything else is the same for all of them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Protocol

from analyzer.hosts.profile import Host
from sandbox.search.clues import Clues
from sandbox.world import World


class WorldSpace(Protocol):
    """The worlds worth trying for one skill."""

    def starts(self, seed: int) -> list[World]:
        """The first worlds of a search, starting with the one where success is likeliest."""

    def vary(self, world: World, recent: Clues, random: Random) -> World:
        """The world with one small change.

        `recent` is what a run in it asked about and compared.
        """

    def names(self, parameter: str) -> list[str]:
        """Game names that a parameter with this name may stand for. Empty if it suggests none."""


class Variety(Protocol):
    """Draws widely different worlds, as a comparison needs more than those that reach new code."""

    def draw(self, world: World, focus: Clues, actions: int, random: Random) -> World:
        """This world with several things drawn anew. `actions` is how many a run in it took."""

    def relative(self, name: str, random: Random) -> str:
        """A name that could stand in this one's place. The same one, if the game has none."""


@dataclass(frozen=True)
class Game:
    module: str
    """The JavaScript module with `createGame(setup)`, by its path from the packages' folder."""
    setup: Callable[[Host], str]
    """The JSON for `createGame`."""
    worlds: Callable[[Host, Clues], WorldSpace]
    python_side: str | None = None
    """`module:factory` of a `sandbox.worker.PythonSide`."""
    effort: float = 1.0
    """Scales the number of worlds in a search, for a game whose runs are slow."""
    rerolls: int = 0
    """For a game of luck: under how many other seeds a regression must also show."""
    variety: Callable[[Host, Clues], Variety] | None = None
    """Without a variety, a comparison only varies worlds a step at a time."""
