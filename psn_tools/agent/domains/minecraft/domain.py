"""Minecraft, simulated or on a server, as the learning loop sees it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from analyzer.errors import PsnError
from analyzer.hosts.registry import profile
from analyzer.library import HostSettings
from psn_tools.agent.concepts.conditions import Condition
from psn_tools.agent.concepts.operators import Issue
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.agent.concepts.task_file import require_known
from psn_tools.agent.domains.minecraft.facts import facts_on
from psn_tools.agent.domains.minecraft.failures import diagnose
from psn_tools.agent.domains.minecraft.supply import Supply
from psn_tools.agent.domains.minecraft.symbolic import SymbolicModel
from psn_tools.agent.domains.minecraft.tech_tree import PICKAXES, TechTree
from psn_tools.agent.domains.minecraft.ways import FURNACE, TABLE
from psn_tools.games import Connection, open_environment
from sandbox.deeds import Deeds
from sandbox.jobs.goals import ANY, Kind
from sandbox.runs import Call, State
from sandbox.simulated import SimulatedEnvironment
from sandbox.world import World

_TEMPLATES = Path(__file__).with_name("templates")
_MOST_FACTS = 16
_MILESTONES = (TABLE, *PICKAXES[:2], FURNACE, *PICKAXES[2:])


class MinecraftDomain:
    episodes = None
    clock = ""

    def __init__(self, host: HostSettings, options: LearnOptions, connection: Connection) -> None:
        self._host = profile(host)
        assert self._host.game is not None
        self._game = self._host.game
        for goal in options.goals:
            require_known(Condition((goal,)), self, "--goal")
            if Supply(self._game, (), ()).way(goal) is None:
                raise PsnError(f"--goal: no recipe, block or mob gives {goal}; use --tasks for it")
        for item in options.inventory:
            require_known(Condition((item,)), self, "--inventory")
        start = World(options.seed, options.inventory)
        self.environment = open_environment(options.env, host, start, connection)
        self.curriculum = TechTree(self._game, options.goals or PICKAXES, options.task_attempts)
        self.symbolic = SymbolicModel(self._game)
        self.milestones = tuple(dict.fromkeys((*_MILESTONES, *options.goals)))

    @property
    def briefing(self) -> str:
        text = (_TEMPLATES / "briefing.md").read_text("utf-8")
        return text.replace("{version}", self._game.version)

    @property
    def goal_kinds(self) -> str:
        return (_TEMPLATES / "goals.md").read_text("utf-8")

    def begin_iteration(self) -> None:
        """Does nothing: Minecraft has no episodes."""

    def names(self, kind: Kind) -> Collection[str]:
        game = self._game
        known: dict[Kind, Collection[str]] = {
            "inventory": game.items,
            "equipment": game.items,
            "nearby": [*game.blocks, *sorted(game.mobs)],
            "vital": ("health", "food"),
            "placed": [*game.blocks, ANY],
            "dug": [*game.blocks, ANY],
            "killed": [*sorted(game.mobs), ANY],
            "stored": [*game.items, ANY],
            "taken": [*game.items, ANY],
            "moved": Deeds().movement(),
        }
        return known.get(kind, ())

    def facts_on(self, names: Sequence[str], state: State) -> Iterable[str]:
        facts = dict.fromkeys(facts_on(self._host, self._game, names, state.nearby))
        return islice(facts, _MOST_FACTS)

    def diagnose(self, call: Call) -> Iterable[Issue]:
        return diagnose(call, self._game)

    def retry_world(self, start: State, seed: int) -> World:
        return World(seed, start.inventory)

    def figures(self) -> Mapping[str, Any]:
        return {}

    def save(self) -> Any:
        """The simulated world, or None on a server, which keeps its own."""
        environment = self.environment
        return environment.save() if isinstance(environment, SimulatedEnvironment) else None

    def restore(self, saved: Any) -> None:
        if isinstance(self.environment, SimulatedEnvironment):
            self.environment.restore(saved)
