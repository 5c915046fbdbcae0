"""Turns a verb and its object into goals, by the game's data."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from analyzer.game.data import GameData
from sandbox.jobs.goals import ANY, Goal, GoalKind
from sandbox.jobs.nouns import FISH, Words, is_a_set, lexicon
from sandbox.jobs.sentences import Clause, Phrase, counted_in
from sandbox.jobs.supplies import is_sure, supplies
from sandbox.runs import Run
from sandbox.world import World

PLACED_AS = {
    "wheat_seeds": "wheat",
    "beetroot_seeds": "beetroots",
    "carrot": "carrots",
    "potato": "potatoes",
    "melon_seeds": "melon_stem",
    "pumpkin_seeds": "pumpkin_stem",
    "sweet_berries": "sweet_berry_bush",
    "redstone": "redstone_wire",
    "water_bucket": "water",
    "lava_bucket": "lava",
}
MAY_ONLY_LOOK = ("get", "fetch", "take", "grab", "retrieve", "ensure", "prepare", "pick")
"""Verbs that may only look: `getPickaxe` may fetch one, or just find it in the inventory."""
_SENSES = {
    "craft": "craft make create produce forge",
    "gain": "obtain gather collect acquire harvest withdraw catch restock "
    + " ".join(MAY_ONLY_LOOK),
    "mine": "mine",
    "dig": "dig chop cut break fell",
    "smelt": "smelt cook bake roast dry",
    "kill": "kill slay hunt defeat slaughter",
    "equip": "equip wear wield hold",
    "eat": "eat consume drink",
    "place": "place put set setup lay",
    "plant": "plant sow replant",
    "build": "build construct erect",
    "store": "store deposit stash",
    "go": "go goto walk move travel approach reach return head climb descend",
    "use": "fill milk shear fish till",
    "unmeasured": "use pour sleep light breed feed tame enchant brew trade throw drop toss ride",
}
VERBS = {verb: sense for sense, verbs in _SENSES.items() for verb in verbs.split()}
_CONTAINERS = {"chest", "chests", "barrel"}
_DIRECTIONS = ("north", "south", "east", "west", "up", "down")
_LINES = {"pillar", "tower", "column", "bridge", "line", "row", "path"}
_SHEETS = {"platform", "floor", "wall", "roof", "square", "pad"}
_BUILDINGS = _LINES | _SHEETS | {"shelter", "house", "hut", "walls", "ring", "staircase"}
_OPENINGS = {"hollow", "ring", "around", "door", "gap", "shelter", "house", "hut", "walls"}
_SIZE = re.compile(
    r"\d+(?:x\d+)+|\d+ by \d+|\d+ (?:blocks? )?(?:long|high|tall|wide)|of \d+\b|^(?:a )?\d+ block"
)


@dataclass(frozen=True)
class Claim:
    """One thing that a skill promises."""

    goals: tuple[Goal, ...]
    """The goals of which any one keeps the claim. With none, no run can show that it is kept."""
    doubts: tuple[Goal, ...] = ()
    """Weaker readings. A run that meets one has neither kept the claim nor broken it."""
    is_counted: bool = False
    """The words said how many."""

    def is_kept_by(self, run: Run, world: World) -> bool:
        return any(goal.is_met_by(run, world) for goal in self.goals)

    def is_broken_by(self, run: Run, world: World) -> bool:
        return not any(goal.is_met_by(run, world) for goal in self.readings)

    @property
    def readings(self) -> tuple[Goal, ...]:
        return self.goals + self.doubts

    @property
    def names(self) -> set[str]:
        return {name for goal in self.goals or self.doubts for name in goal.names}

    def __str__(self) -> str:
        return " or ".join(map(str, self.goals or self.doubts[:1]))


class Meanings:
    """Reads clauses as claims.

    `mentioned`, the names in the code, say which of a family is meant.
    """

    def __init__(self, game: GameData, mentioned: Collection[str]) -> None:
        self.game, self._mentioned = game, mentioned
        self._lexicon, self._supplies = lexicon(game), supplies(game)

    def claims(self, clause: Clause, count: int, earlier: Claim | None) -> Iterator[Claim]:
        """The claims of a clause.

        `count` is how many are meant if the clause does not say, or else 0.
        """
        sense = self._sense(clause)
        if clause.refers_back:
            names = earlier.goals[0].names if earlier and earlier.goals else ()
            yield from filter(None, [self.of(sense, names)])
            return
        whole = {"go": self._journey, "use": self._use, "build": self._building}.get(sense)
        if claim := whole(clause) if whole else self._journey(clause) * (sense == "dig"):
            yield from claim
            return
        for phrase in clause.objects:
            names = self._names(phrase, clause.objects[0], sense)
            said = phrase.count or self._limit(clause, names) or count
            if found := self.of(sense, names, said or self._all(clause, names)):
                yield self._of_a_set(found, clause) if is_a_set(phrase.words) else found

    def of(self, sense: str, names: Words, count: int = 0) -> Claim | None:
        """The claim that a verb with this sense makes of these names.

        `count` is 0 if none was said.
        """
        readers: dict[str, Callable[[Words, int], Claim]] = {
            "craft": self._crafting,
            "build": self._setting_up,
            "ensure": self._setting_up,
            "gain": self._gaining,
            "mine": self._mining,
            "dig": lambda names, n: self._plain("dug", self._blocks(names), n),
            "smelt": self._smelting,
            "kill": lambda names, n: self._plain("killed", _among(names, self.game.mobs), n),
            "equip": lambda names, n: self._plain("equipment", _among(names, self.game.items), 1),
            "eat": lambda names, n: self._plain("eaten", _among(names, self.game.foods), n),
            "place": self._placing,
            "plant": self._planting,
            "store": lambda names, n: self._plain(
                "stored", _among(names, [*self.game.items, ANY]), n
            ),
        }
        claim = readers[sense](names, count or 1) if sense in readers else Claim(())
        return replace(claim, is_counted=count > 0) if claim.readings else None

    def _sense(self, clause: Clause) -> str:
        sense, rest = VERBS[clause.verb], set(clause.rest)
        if clause.verb in ("ensure", "prepare", "setup") or clause.rest[:1] == ("sure",):
            return "ensure"
        if sense == "place" and rest & {"in", "into", "inside"}:
            return "store" if rest & _CONTAINERS else "" if rest & {"hand", "furnace"} else sense
        if clause.verb == "put" and (clause.rest[:1] == ("on",) or clause.rest[-1:] == ("on",)):
            return "equip"
        heads = {phrase.words[-1] for phrase in clause.objects}
        is_raised = clause.verb in ("make", "lay", "place") and heads & (
            _BUILDINGS - {"wall", "walls"}
        )
        return "build" if is_raised else sense

    def _names(self, phrase: Phrase, first: Phrase, sense: str) -> Words:
        """The game's names for a phrase. `boots` after `iron leggings` are iron boots."""
        if sense in ("store", "place") and phrase.words[-1] in ("items", "everything", "junk"):
            return (ANY,) if sense == "store" else ()
        found: list[str] = []
        for option in " ".join(phrase.words).split(" or "):
            words = option.split()
            names = self._lexicon.names(words)
            if phrase is not first and len(names) > 2:
                names = self._lexicon.names([*first.words[:-1], *words]) or names
            if sense in ("mine", "gain", "dig") and words[-1] in ("block", "blocks"):
                names += self._lexicon.names(words[:-1])
            found += names
        return tuple(sorted(dict.fromkeys(found), key=lambda name: name not in self._mentioned))

    def _limit(self, clause: Clause, names: Words) -> int | None:
        """The count at which a clause stops, as in `until it has 8 coal`."""
        tail = clause.rest[clause.rest.index("until") :] if "until" in clause.rest else ()
        related = {*names, *self._yields(names)}
        counted = counted_in(tail)
        return next((p.count for p in counted if related & set(self._lexicon.names(p.words))), None)

    def _all(self, clause: Clause, names: Words) -> int:
        """The least count that `all` means where there is plenty, or else 0."""
        is_single = any(self.game.items[n].stack_size == 1 for n in names if n in self.game.items)
        return 2 if clause.rest[:1] == ("all",) and not is_single else 0

    def _of_a_set(self, claim: Claim, clause: Clause) -> Claim:
        """A claim on a set such as armour: all the pieces if the clause says so, else those in the
        code."""
        if not claim.goals or claim.is_counted:
            return claim
        goal = claim.goals[0]
        if {"full", "all", "complete"} & set(clause.rest) and len(goal.names) == 4:
            return Claim((replace(goal, count=4),), is_counted=True)
        named = sum(name in self._mentioned for name in goal.names)
        return Claim((replace(goal, count=max(named, 1)),), (goal,), is_counted=True)

    def _plain(self, kind: GoalKind, names: Iterable[str], count: int) -> Claim:
        return Claim(_goal(kind, names, count))

    def _crafting(self, names: Words, count: int) -> Claim:
        products = {*self.game.recipes, *self.game.smelting.values()}
        return self._plain("gained", _among(names, products), count)

    def _setting_up(self, names: Words, count: int) -> Claim:
        gaining = self._gaining(names, count)
        built = (name for name in names if not self._supplies.is_wild(name))
        placed = _goal("placed", _among(built, self.game.blocks), count)
        return replace(gaining, goals=gaining.goals + placed)

    def _gaining(self, names: Words, count: int) -> Claim:
        scooped = (f"{name}_bucket" for name in names if name in ("water", "lava"))
        items = [*self._yields(names), *_among(names, self.game.items), *scooped]
        chancy = [source for item in items for source in self._supplies.chancy_sources(item)]
        # Where chance decides what drops, even a hundred tries may bring nothing.
        is_luck = not any(set(self._supplies.sources(item)) - set(chancy) for item in items)
        tries = (
            *_goal("dug", _among(chancy, self.game.blocks), 1),
            *_goal("killed", _among(chancy, self.game.mobs), 1),
        )
        return Claim(_goal("gained", items, count), tries if is_luck else ())

    def _mining(self, names: Words, count: int) -> Claim:
        """The claim to mine something, which is to get its drop. Digging alone leaves a doubt."""
        blocks = self._blocks(names)
        items = self._yields(names) or [n for n in names if n not in self.game.blocks]
        items = [item for item in items if self._supplies.sources(item) or item in blocks]
        if not items or self._gaining(tuple(items), count).doubts:
            return self._plain("dug", blocks, count)
        return Claim(_goal("gained", items, count), _goal("dug", blocks, count))

    def _smelting(self, names: Words, count: int) -> Claim:
        """The claim to smelt something. The words may name what goes in, or what comes out."""
        made = (self.game.smelting[name] for name in names if name in self.game.smelting)
        products = [*made, *_among(names, self.game.smelting.values())]
        return self._plain("gained", products or _among(names, self.game.recipes), count)

    def _placing(self, names: Words, count: int) -> Claim:
        blocks = [PLACED_AS.get(name, name) for name in names]
        on_walls = ("wall_torch" for name in blocks if name == "torch")
        return self._plain("placed", _among([*blocks, *on_walls], self.game.blocks), count)

    def _planting(self, names: Words, count: int) -> Claim:
        """The claim to plant something: an oak tree means its sapling, and melons their seeds."""
        starts = (
            start
            for name in names
            for start in (name.replace("_log", "_sapling"), f"{name}_seeds")
            if start != name and start in self.game.items
        )
        return self._placing(tuple(starts) or names, count)

    def _building(self, clause: Clause) -> list[Claim]:
        """The claims to build something. Only a size says when a building is whole."""
        words = set(clause.rest)
        if not words & _BUILDINGS:
            return []
        text = " ".join(takewhile(lambda word: word not in ("within", "at", "from"), clause.rest))
        sizes = [int(n) for found in _SIZE.findall(text) for n in re.findall(r"\d+", found)]
        is_counted = len(sizes) == 1 and (words & _LINES or " of " in f" {text} ")
        is_sheet = len(sizes) == 2 and words & _SHEETS and not words & _OPENINGS
        is_bounded = "most" in words or "up to" in text
        any_block = _goal("placed", [ANY], 1)
        if not (is_counted or is_sheet) or is_bounded:
            return [Claim((), any_block)]
        # A bridge is laid only where the ground is missing.
        doubts = any_block * ("bridge" in words)
        return [Claim(_goal("placed", [ANY], math.prod(sizes)), doubts, is_counted=True)]

    def _use(self, clause: Clause) -> list[Claim]:
        count = next((phrase.count for phrase in clause.objects), None)
        fluids = [word for word in ("water", "lava", "milk") if word in clause.rest]
        is_bucket = {"bucket", "buckets"} & set(clause.rest)
        wool = self._lexicon.names(["wool"])
        goals = {
            "fill": _goal(
                "gained",
                [f"{f}_bucket" for f in fluids or ("water", "lava", "milk") if is_bucket],
                count or 1,
            ),
            "milk": _goal("gained", ["milk_bucket"], count or 1),
            "shear": _goal("gained", wool * ("sheep" in clause.rest), count or 1),
            "fish": _goal("gained", FISH, 1),
            "till": _goal("placed", ["farmland"], count or 1),
        }[clause.verb]
        return [Claim(goals, is_counted=bool(count))] if goals else []

    def _journey(self, clause: Clause) -> list[Claim]:
        rest = ("down", *clause.rest) if clause.verb == "descend" else clause.rest
        is_digging = VERBS[clause.verb] == "dig"
        ways = [word for word in rest[:3] if word in _DIRECTIONS]
        if is_digging and (clause.verb != "dig" or not ways):
            return []
        if len(ways) == 1 and not {"back", "return"} & set(rest):
            is_exact = "blocks" in rest and not {"to", "until", "most"} & set(rest)
            far = next((int(word) for word in rest if word.isdigit() and is_exact), 0)
            nearly = _goal("moved", ways, max(1, far * 3 // 4))
            dug = _goal("dug", [ANY] * is_digging, far or 1)
            return [Claim(_goal("moved", ways * bool(far), far), nearly + dug, is_counted=True)]
        words = [word for word in rest if word not in ("to", "the", "a", "nearest", "nearby")]
        names = self._names(Phrase(tuple(words)), Phrase(()), "go") if words else ()
        places = _among(names, {*self.game.blocks, *self.game.mobs})
        walked = _goal("moved", ["walked"], 1)
        return [Claim(_goal("reached", places, 1), walked, is_counted=True)] if places else []

    def _blocks(self, names: Words) -> list[str]:
        """These blocks, and those that drop these items."""
        sources = (source for name in names for source in self._supplies.sources(name))
        return _among([*names, *sources], self.game.blocks)

    def _yields(self, names: Words) -> list[str]:
        """What the blocks among these always drop. Of a crop, that is not its seeds."""
        sure = ([d.item for d in self.game.drops.get(name, ()) if is_sure(d)] for name in names)
        return [items[0] for items in sure if items]


def _among(names: Iterable[str], known: Collection[str]) -> list[str]:
    return [name for name in names if name in known]


def _goal(kind: GoalKind, names: Iterable[str], count: int) -> tuple[Goal, ...]:
    """A goal for these names, or no goal if there are none."""
    unique = tuple(dict.fromkeys(names))
    return (Goal(unique, count, kind),) if unique else ()
