"""Crafter's curriculum: survival first, then the 22 achievements, by what the player has seen."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from bridge.crafter.rules import DAY, MAKE
from bridge.crafter.sight import tiles_in
from psn_tools.agent.concepts.conditions import Condition
from psn_tools.agent.concepts.tasks import Progress, Task
from psn_tools.agent.domains.crafter import facts
from sandbox.runs import State
from sandbox.world import World

# Each comes after those that it builds on, and swords come before the first night.
_TEXTS = {
    "collect_wood": "Collect wood",
    "place_table": "Place a table",
    "make_wood_sword": "Make a wood sword",
    "make_wood_pickaxe": "Make a wood pickaxe",
    "collect_sapling": "Collect a sapling",
    "place_plant": "Plant a sapling",
    "collect_stone": "Collect stone",
    "make_stone_sword": "Make a stone sword",
    "make_stone_pickaxe": "Make a stone pickaxe",
    "place_stone": "Place a stone",
    "collect_coal": "Collect coal",
    "collect_iron": "Collect iron",
    "place_furnace": "Place a furnace",
    "make_iron_pickaxe": "Make an iron pickaxe",
    "make_iron_sword": "Make an iron sword",
    "collect_diamond": "Collect a diamond",
    "eat_cow": "Eat a cow",
    "collect_drink": "Drink your fill",
    "defeat_zombie": "Defeat a zombie",
    "defeat_skeleton": "Defeat a skeleton",
    "eat_plant": "Eat a ripe plant",
    "wake_up": "Sleep in safety, and through the night if it is dark",
}
TASKS = {
    name: Task(text, (Condition((name,), kind="achievement"),), gain=True)
    for name, text in _TEXTS.items()
}
REMEDIES = {"drink": "collect_drink", "food": f"eat_{facts.PREY}", "energy": "wake_up"}
_EVENING = range(95, 145)
_ENOUGH_FOR_A_NIGHT = 6


@dataclass(frozen=True)
class CrafterCurriculum:
    situation: Callable[[], World]
    goals: tuple[str, ...] = (*TASKS,)

    def next_task(self, state: State, progress: Progress) -> Task:
        """The most urgent task, or the next in line if that one has just failed."""
        world = self.situation()
        urgent = [TASKS[name] for name in _needs(state.vitals, world)]
        wanted = (TASKS[name] for name in _ambitions(self.goals, state, world))
        failed = (
            progress.last if progress.last and progress.last.text in progress.failures else None
        )
        return urgent[0] if urgent else next(task for task in wanted if task != failed)


def low_vitals(vitals: Mapping[str, float]) -> list[str]:
    """The vitals that are low, the lowest first."""
    low = (name for name in facts.NEEDS if vitals[name] <= facts.LOW[name])
    return sorted(low, key=lambda name: vitals[name])


def _needs(vitals: Mapping[str, float], world: World) -> Iterator[str]:
    low = low_vitals(vitals)
    if world.details["daylight"] < facts.DUSK:
        can_last = vitals["health"] + min(vitals["drink"], vitals["food"]) > facts.RESERVE
        if can_last or not low:
            yield "wake_up"
    yield from (REMEDIES[name] for name in low)
    if vitals["health"] <= facts.LOW["health"]:
        yield "wake_up"
    if world.details["time"] % DAY in _EVENING:
        yield from (REMEDIES[n] for n in ("food", "drink") if vitals[n] < _ENOUGH_FOR_A_NIGHT)


def _ambitions(goals: tuple[str, ...], state: State, world: World) -> Iterator[str]:
    """The goals still open, those at hand before those that take a search or a wait."""
    known = tiles_in(world.details["seen"]) | state.nearby.keys()
    undone = [name for name in TASKS if name in goals and name not in state.achievements]
    if state.vitals["health"] < facts.FIT:
        undone = [name for name in undone if not name.startswith("defeat_")]
    yield from (name for name in undone if _is_at_hand(name, state, known))
    yield from (name for name in undone if name != "wake_up")
    yield from reversed(REMEDIES.values())


def _is_at_hand(achievement: str, state: State, known: set[str]) -> bool:
    verb, _, thing = achievement.partition("_")
    if verb in ("defeat", "eat"):
        return (facts.RIPE_CROP if thing == facts.CROP else thing) in known
    if verb == "collect":
        return _can_get(thing, state, known)
    if verb == "make":
        return all(_can_get(item, state, known) for item in MAKE[thing]["uses"])
    return verb == "place"


def _can_get(item: str, state: State, known: set[str]) -> bool:
    return item in state.inventory or facts.SOURCES[item] not in facts.ORES or item in known
