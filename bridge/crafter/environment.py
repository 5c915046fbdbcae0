"""The benchmark itself: one episode after another, in the worlds that Crafter makes for a seed."""

from __future__ import annotations

from analyzer.library import HostSettings
from bridge.crafter.episodes import Episode
from bridge.crafter.game import CRAFTER
from bridge.crafter.side import CrafterSide, saved_world
from bridge.crafter.steady import SteadyCrafter
from sandbox.simulated import SimulatedEnvironment
from sandbox.world import World, world_from_json, world_to_json


class CrafterEnvironment(SimulatedEnvironment):
    """The real Crafter. An episode that is over stays so until `next_episode` is called."""

    def __init__(self, seed: int, host: HostSettings | None = None) -> None:
        self.seed = seed
        super().__init__(self._world_of(1), host or HostSettings("crafter"), CRAFTER)

    @property
    def episode(self) -> Episode:
        """The present episode, as far as it has been played."""
        return Episode.from_json(self._world.details["episode"])

    def pass_time(self, steps: int) -> None:
        """Stand still, with no skill running."""
        side = CrafterSide()
        side.start(world_to_json(self._world))
        for _ in range(steps):
            if not side.is_over:
                side.call("noop")
        self._world, self._aftermath = world_from_json(side.keep()["saved"]), None

    def next_episode(self) -> None:
        self._world, self._aftermath = self._world_of(self.episode.number + 1), None

    def _world_of(self, number: int) -> World:
        """The world of an episode. It takes a second to make, which is too long for the worker."""
        game = SteadyCrafter()
        game.generate(self.seed, number)
        return saved_world(game, Episode(number))
