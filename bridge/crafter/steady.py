"""Crafter with its own rules, made to give the same game for the same seed and actions."""

from __future__ import annotations

from typing import Any

import numpy as np

from bridge.crafter.package import Env, objects

CREATURES: dict[str, Any] = {
    "cow": objects.Cow,
    "zombie": objects.Zombie,
    "skeleton": objects.Skeleton,
    "arrow": objects.Arrow,
    "plant": objects.Plant,
}
CREATURE_NAMES = {kind: name for name, kind in CREATURES.items()}


class _QuickPlayer(objects.Player):  # type: ignore[misc]
    def distance(self, target: Any) -> int:
        """Crafter's distance without NumPy, for speed: each step asks for it of every creature."""
        (x, y), (other_x, other_y) = self.pos.tolist(), getattr(target, "pos", target).tolist()
        return int(abs(other_x - x) + abs(other_y - y))


class SteadyCrafter(Env):  # type: ignore[misc]
    """Crafter, made repeatable. Only its drawing and the order of one set change, and no rule."""

    def __init__(self) -> None:
        super().__init__(seed=0)
        # The map of the whole world, which every step would otherwise draw and hand out.
        self._sem_view = lambda: None

    @property
    def world(self) -> Any:
        return self._world

    @property
    def player(self) -> Any:
        return self._player

    @property
    def terrain(self) -> Any:
        """The whole map, as an array of material numbers that can be written to."""
        return self._world._mat_map

    @property
    def time(self) -> int:
        return int(self._step)

    @property
    def achievements(self) -> dict[str, int]:
        """How often each has been done, leaving out those that have not."""
        return {name: count for name, count in self._player.achievements.items() if count}

    @property
    def is_over(self) -> bool:
        return bool(self._player.health <= 0 or self._step >= self._length)

    def generate(self, seed: int, episode: int) -> None:
        """Start the world that `crafter.Env(seed=seed)` makes on its `episode`-th reset."""
        self._seed, self._episode = seed, episode - 1
        self.reset()

    def clear(self, position: tuple[int, int], time: int, random_seed: int) -> None:
        """Start a world with no terrain and only a player, in a thousandth of a reset's time."""
        self._world.reset(seed=random_seed % 2**32)
        self._step = time
        self._update_time()
        self._player = _QuickPlayer(self._world, position)
        self._world.add(self._player)
        self.settle()

    def settle(self) -> None:
        """Take the player's health and achievements as given, so that they earn no reward."""
        self._last_health = self._player.health
        self._unlocked = set(self.achievements)

    def spawn(self, name: str, position: tuple[int, int]) -> Any:
        extra = {"zombie": (self._player,), "skeleton": (self._player,), "arrow": ((1, 0),)}
        creature = CREATURES[name](self._world, position, *extra.get(name, ()))
        self._world.add(creature)
        return creature

    def picture(self, size: int) -> Any:
        """Crafter's own picture. Night is drawn with noise, which must not use up the game's."""
        random = self._world.random
        self._world.random = np.random.RandomState(self._step)
        try:
            return self.render((size, size))
        finally:
            self._world.random = random

    def _obs(self) -> None:
        """Draw nothing on a step: skills read tiles, not pixels."""

    def _balance_chunk(self, chunk: Any, objs: Any) -> None:
        # Crafter picks the creature to despawn from a set, whose order follows memory addresses.
        super()._balance_chunk(chunk, sorted(objs, key=lambda creature: creature.pos.tolist()))
