"""The game inside the sandbox's worker. It tells JavaScript what the player sees, and no more."""

from __future__ import annotations

import json
import zlib
from dataclasses import asdict
from typing import Any

from analyzer.errors import PsnError
from bridge.crafter import snapshots, worlds
from bridge.crafter.episodes import Episode, action_letter
from bridge.crafter.rules import ACTIONS
from bridge.crafter.sight import Sight
from bridge.crafter.steady import SteadyCrafter
from sandbox.world import World, world_from_json, world_to_json

_FOR_THE_ENGINE = ("callReturned", "callTwice")


def saved_world(game: SteadyCrafter, episode: Episode, seen: str | None = None) -> World:
    """A game in progress as a world. Its seed stays 0, as skills' random numbers come from that."""
    details = {"saved": snapshots.snapshot(game), "seen": seen, "episode": asdict(episode)}
    return World(details=details)


class CrafterSide:
    """A `sandbox.worker.PythonSide`."""

    _reward: float
    _played: int

    def __init__(self, setup: object = None) -> None:
        self._game = SteadyCrafter()

    @property
    def is_over(self) -> bool:
        return self._game.is_over

    def start(self, world: dict[str, Any]) -> dict[str, Any]:
        start = world_from_json(world)
        details = {key: value for key, value in start.details.items() if key in _FOR_THE_ENGINE}
        shown = {"seed": start.seed, "faults": world["faults"], "details": details}
        if start.changes:
            return shown | {"invalid": "a Crafter world takes no changes: it moves by itself"}
        try:
            self._set_up(start)
            return shown | {"first": self._view() | {"seen": self._sight.letters}}
        except PsnError as error:
            return shown | {"invalid": str(error)}
        except (ValueError, TypeError, LookupError, AttributeError, zlib.error) as error:
            return shown | {"invalid": f"its details are not those of a Crafter world ({error})"}

    def call(self, text: str) -> str:
        action = ACTIONS.index(text)
        self._reward = round(self._reward + self._game.step(action)[1], 1)
        self._actions += action_letter(action)
        # The same actions in the same world give the same game, so this stands for its state.
        self._played = zlib.crc32(text.encode(), self._played)
        return json.dumps(self._view())

    def keep(self) -> dict[str, Any]:
        unlocked = tuple(self._game.achievements)
        actions = self._before.actions + self._actions
        episode = Episode(self._before.number, actions, self._reward, unlocked, self.is_over)
        saved = saved_world(self._game, episode, self._sight.seen)
        situation = worlds.from_view(self._view(), self._sight.seen)
        return {"situation": world_to_json(situation), "saved": world_to_json(saved)}

    def _set_up(self, start: World) -> None:
        if "saved" in start.details:
            snapshots.restore(self._game, start.details["saved"])
        else:
            worlds.build(self._game, start)
        self._sight = Sight(self._game, start.details.get("seen"))
        self._before = Episode.from_json(start.details.get("episode", {"number": 0}))
        self._actions, self._reward, self._played = "", self._before.reward, 0

    def _view(self) -> dict[str, Any]:
        return self._sight.look() | {"played": self._played}
