"""Goals: what a run is to bring about, and how much of it a run did."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, get_args

from sandbox.deeds import Deeds, Verb
from sandbox.runs import Call, Run, State
from sandbox.search.vocabulary import WORN
from sandbox.world import Position, World

StateKind = Literal["inventory", "achievement", "vital", "nearby", "equipment"]
Kind = Literal[StateKind, Verb, "moved"]
"""What can be told from the last state and the deeds."""
GoalKind = Literal[
    Kind,
    "gained",
    "obtained",
    "eaten",
    "reached",
    "discarded",
    "slept",
    "fed",
    "used",
    "offhand",
    "fled",
]
"""`gained` is what the bot ends with beyond its start, whether held, worn, placed or stored.
`obtained` also counts what it used up again. `discarded` is what the bot no longer has, and `used`
what it held while it clicked on a mob."""
DEED_VERBS: tuple[Verb, ...] = get_args(Verb)
ANY = "any"
"""The name that stands for all blocks, mobs or items."""
BED = "bed"
"""The one name in a goal to sleep."""
_CLICKS = ("bot.activateEntity", "bot.activateEntityAt", "bot.useOn")
_WITHIN_REACH = 4.5
_MOST_NAMES = 3
_NO_DEEDS = Deeds()
_ACTS = {
    "inventory": "hold",
    "gained": "gain",
    "obtained": "obtain",
    "equipment": "equip",
    "eaten": "eat",
    "placed": "place",
    "dug": "dig",
    "killed": "kill",
    "stored": "store",
    "taken": "withdraw",
    "reached": "reach",
    "discarded": "discard",
    "slept": "sleep in",
    "fed": "feed",
    "used": "use",
    "fled": "flee from",
    "offhand": "hold in the off hand",
    "moved": "move",
    "nearby": "be near",
    "vital": "have",
    "achievement": "achieve",
}


@dataclass(frozen=True)
class Goal:
    """At least `count` of the named things, taken together."""

    names: tuple[str, ...]
    count: int = 1
    kind: GoalKind = "gained"

    def level_in(self, run: Run, world: World) -> float:
        """How many the run got to, having started in this world."""
        return self.among(levels_in(run, world, self.kind))

    def is_met_by(self, run: Run, world: World) -> bool:
        return self.level_in(run, world) >= self.count

    def among(self, levels: Mapping[str, float]) -> float:
        names = levels if ANY in self.names else dict.fromkeys(self.names)
        return sum(levels.get(name, 0) for name in names)

    @property
    def things(self) -> str:
        """Such as `3 oak_log or birch_log`."""
        if ANY in self.names:
            return f"{self.count} of any kind"
        if len(self.names) > _MOST_NAMES:
            return f"{self.count} {self.names[0]} or the like"
        return f"{self.count} {'blocks ' * (self.kind == 'moved')}{' or '.join(self.names)}"

    @property
    def act(self) -> str:
        return _ACTS[self.kind]

    def __str__(self) -> str:
        return f"{self.act} {self.things}"


def levels_of(state: State, kind: Kind, deeds: Deeds = _NO_DEEDS) -> Mapping[str, float]:
    if verb := next((each for each in DEED_VERBS if each == kind), None):
        return deeds.tally(verb)
    if kind == "moved":
        return deeds.movement()
    if kind == "equipment":
        return {item: 1 for place, item in state.equipment.items() if _belongs(item, place)}
    tables: dict[Kind, Mapping[str, float]] = {
        "inventory": state.inventory,
        "achievement": state.achievements,
        "vital": state.vitals,
        "nearby": state.nearby,
    }
    return tables[kind]


def levels_in(run: Run, world: World, kind: GoalKind) -> Mapping[str, float]:
    """The levels of one kind as the skill left them, before its host hands anything out."""
    if (call := run.trace) is None:
        return {}
    if kind == "gained":
        return gained(call)
    if kind == "obtained":
        return _obtained(call)
    if kind == "eaten":
        return _eaten(call)
    if kind == "discarded":
        return owned(call.before) - owned(call.after)
    if kind == "slept":
        return {BED: sum(each.name == "bot.sleep" and not each.error for each in call.walk())}
    if kind == "offhand":
        return {item: 1 for place, item in call.after.equipment.items() if place == "off-hand"}
    if kind == "used":
        return Counter(click.before.equipment.get("hand", "") for click in _clicks(call))
    if kind == "fed":
        return _fed(call, run.state)
    if kind == "fled":
        return {mob.name: 1 for mob in world.blocks if _has_gone_away(call, mob.position)}
    if kind == "reached":
        here = call.after.position
        return {b.name: 1 for b in world.blocks if math.dist(b.position, here) <= _WITHIN_REACH}
    return levels_of(call.after, kind, call.deeds)


def owned(state: State) -> Counter[str]:
    """What is in the hand is in the inventory too, and what is worn is not."""
    items = Counter(state.inventory)
    items.update([item for place, item in state.equipment.items() if place != "hand"])
    return items


def gained(call: Call) -> Counter[str]:
    put_away = call.deeds.tally("placed") + call.deeds.tally("stored")
    return _obtained(call) & (owned(call.after) + put_away - owned(call.before))


def used_up(call: Call) -> Counter[str]:
    """All that left the bot during a call, even if as much came back."""
    return _losses(pairwise(_states(call)))


def _obtained(call: Call) -> Counter[str]:
    return _losses((after, before) for before, after in pairwise(_states(call)))


def _losses(changes: Iterable[tuple[State, State]]) -> Counter[str]:
    """All that the first state of a pair owns beyond the second. Most pairs own the same."""
    lost: Counter[str] = Counter()
    for first, second in changes:
        if (first.inventory, first.equipment) != (second.inventory, second.equipment):
            kept = owned(second)
            lost.update(
                {item: n - kept[item] for item, n in owned(first).items() if n > kept[item]}
            )
    return lost


def _states(call: Call) -> Iterator[State]:
    yield call.before
    for child in call.children:
        yield from _states(child)
    yield call.after


def _eaten(call: Call) -> Counter[str]:
    meals = (pair for pair in pairwise(_states(call)) if _has_eaten(*pair))
    consumed = (each for each in call.walk() if each.name == "bot.consume")
    by_hunger = sum((owned(a) - owned(b) for a, b in meals), Counter[str]())
    return by_hunger | sum(map(used_up, consumed), Counter())


def _clicks(call: Call) -> list[Call]:
    return [each for each in call.walk() if each.name in _CLICKS and not each.error]


def _fed(call: Call, end: State) -> Counter[str]:
    """The mobs that were offered an item of which the bot has less in the end."""
    lost = used_up(call) + (owned(call.after) - owned(end))
    offers = (click for click in _clicks(call) if click.before.equipment.get("hand") in lost)
    mobs = (mob for click in offers for mob in click.args[:1] if isinstance(mob, dict))
    return Counter(str(mob.get("name")) for mob in mobs)


def _has_gone_away(call: Call, threat: Position) -> bool:
    """Whether the bot's way led from a place. To run past it does not count."""
    axes = zip(threat, call.before.position, call.after.position, strict=True)
    return sum((start - place) * (end - start) for place, start, end in axes) > _WITHIN_REACH


def _has_eaten(before: State, after: State) -> bool:
    return after.vitals.get("food", 0) > before.vitals.get("food", 0)


def _belongs(item: str, place: str) -> bool:
    """A helmet in the hand is not worn."""
    return WORN.get(item.rpartition("_")[2], place) == place
