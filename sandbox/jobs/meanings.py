"""Turns a verb and its object into goals, by the game's data."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace

from analyzer.game.data import GameData
from sandbox.jobs.buildings import BUILDINGS, building_claims
from sandbox.jobs.claims import Claim, among, goal_for
from sandbox.jobs.goals import ANY, BED, GoalKind
from sandbox.jobs.nouns import FISH, Words, is_a_set, lexicon
from sandbox.jobs.sentences import Clause, Phrase, clauses_in, counted_in, word_set
from sandbox.jobs.supplies import is_sure, supplies
from sandbox.search.vocabulary import WORN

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
MAY_ONLY_LOOK = word_set("get fetch take grab retrieve ensure prepare pick top replenish")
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
    "discard": "discard toss drop dump throw",
    "use": "fill milk shear fish till",
    "sleep": "sleep",
    "feed": "feed breed",
    "tame": "tame",
    "flee": "flee escape retreat run",
    "unmeasured": "use pour light enchant brew trade ride",
}
VERBS = {verb: sense for sense, verbs in _SENSES.items() for verb in verbs.split()}
_LIVESTOCK = {"cow", "sheep", "pig", "chicken"}
_MOST_DIGS, _MOST_KILLS = 12, 3
"""Fewer than a generous world has blocks or mobs of a kind."""
_GOOD_LUCK = 3
_MORE_THAN_ONE_OF_EACH = 8
_CONTAINERS = {"chest", "chests", "barrel"}
_DIRECTIONS = ("north", "south", "east", "west", "up", "down")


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
        sense = self.sense(clause)
        if sense == "sleep":
            yield Claim(goal_for("slept", [BED], 1), is_counted=True)
            return
        if clause.refers_back:
            names = earlier.goals[0].names if earlier and earlier.goals else ()
            yield from filter(None, [self.of(sense, names)])
            return
        if sense == "flee":
            yield from self._flight(clause)
            return
        whole = {"go": self._journey, "use": self._use, "build": building_claims}.get(sense)
        if claim := whole(clause) if whole else self._journey(clause) * (sense == "dig"):
            yield from claim
            return
        for phrase in clause.objects:
            names = self._names(phrase, clause.objects[0], sense)
            said = phrase.count or self._limit(clause, names) or count
            if found := self.of(sense, names, said or self._all(clause, names)):
                found = self._of_a_set(found, clause) if is_a_set(phrase.words) else found
                yield _qualified(found, clause, sense)
        if sense == "kill":
            yield from self._loot(clause)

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
            "kill": lambda names, n: self._plain("killed", among(names, self.game.mobs), n),
            "equip": self._equipping,
            "eat": self._eating,
            "tame": lambda names, _: Claim((), goal_for("fed", names * (names == ("wolf",)), 1)),
            "place": self._placing,
            "plant": self._planting,
            "store": self._storing,
            "discard": lambda names, n: self._plain("discarded", among(names, self.game.items), n),
            "feed": lambda names, _: Claim(
                (), goal_for("fed", names * (set(names) <= _LIVESTOCK), 1)
            ),
        }
        claim = readers[sense](names, count or 1) if sense in readers else Claim(())
        return replace(claim, is_counted=count > 0) if claim.readings else None

    def sense(self, clause: Clause) -> str:
        """What the verb of a clause means there, or nothing if that is unclear."""
        sense, rest = VERBS[clause.verb], set(clause.rest)
        if clause.verb in ("ensure", "prepare", "setup") or clause.rest[:1] == ("sure",):
            return "ensure"
        if sense == "go" and "away" in rest:
            return "flee"
        if sense == "discard" and rest & _CONTAINERS:
            return "store"
        if clause.verb == "throw" and not rest & {"away", "out"}:
            return ""
        if sense == "dig" and "until" in rest and rest & {"has", "holds", "holding", "carries"}:
            return "mine"
        if sense == "place" and rest & {"in", "into", "inside"}:
            return "store" if rest & _CONTAINERS else "" if rest & {"hand", "furnace"} else sense
        if clause.verb == "put" and (clause.rest[:1] == ("on",) or clause.rest[-1:] == ("on",)):
            return "equip"
        heads = {phrase.words[-1] for phrase in clause.objects} | _shapes(clause)
        is_raised = clause.verb in ("make", "lay", "place") and heads & (
            BUILDINGS - {"wall", "walls"}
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

    def _loot(self, clause: Clause) -> Iterator[Claim]:
        """The claim on what a hunt is for, as in `hunt for feathers`.

        A thing that is crafted from the prey's loot is only a later aim, and is not claimed.
        """
        aim = re.search(r"\b(?:for|to (?:collect|get|obtain|gather)) (.+)", " ".join(clause.rest))
        phrases = clauses_in(("get", *aim[1].split()), VERBS)[0].objects if aim else ()
        loot = {drop.item for drops in self.game.mob_loot.values() for drop in drops}
        for phrase in phrases:
            names = among(self._lexicon.names(phrase.words), loot)
            is_raw = names and loot.isdisjoint(self._supplies.ancestors(names))
            if is_raw and (claim := self.of("gain", tuple(names), phrase.count or 0)):
                chancy = (mob for name in names for mob in self._supplies.chancy_sources(name))
                yield replace(claim, doubts=goal_for("killed", among(chancy, self.game.mobs), 1))

    def _all(self, clause: Clause, names: Words) -> int:
        """The least count that `all` means where there is plenty, or else 0."""
        is_single = any(self.game.items[n].stack_size == 1 for n in names if n in self.game.items)
        if clause.rest[:1] != ("all",) or is_single:
            return 0
        return _MORE_THAN_ONE_OF_EACH if self.sense(clause) in ("store", "discard") else 2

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
        return Claim(goal_for(kind, names, count))

    def _eating(self, names: Words, count: int) -> Claim:
        """The claim to eat or drink. A drink that stills no hunger may show only by being gone."""
        if foods := among(names, self.game.foods):
            return self._plain("eaten", foods, count)
        drinks = among(names, ("milk_bucket", "potion"))
        return Claim(goal_for("eaten", drinks, 1), goal_for("discarded", drinks, 1))

    def _equipping(self, names: Words, count: int) -> Claim:
        """The claim to equip something, of which each place on the body takes one."""
        items = among(names, self.game.items)
        places = {WORN.get(item.rpartition("_")[2]) for item in items}
        return self._plain("equipment", items, min(count, len(places)))

    def _storing(self, names: Words, count: int) -> Claim:
        """The claim to store something. An ore stands for its drop too."""
        raw = self._yields(tuple(name for name in names if name.endswith("_ore")))
        return self._plain("stored", among([*names, *raw], [*self.game.items, ANY]), count)

    def _crafting(self, names: Words, count: int) -> Claim:
        products = {*self.game.recipes, *self.game.smelting.values()}
        return self._plain("gained", among(names, products), count)

    def _setting_up(self, names: Words, count: int) -> Claim:
        gaining = self._gaining(names, count)
        built = (name for name in names if not self._supplies.is_wild(name))
        placed = goal_for("placed", among(built, self.game.blocks), count)
        return replace(gaining, goals=gaining.goals + placed)

    def _gaining(self, names: Words, count: int) -> Claim:
        scooped = (f"{name}_bucket" for name in names if name in ("water", "lava"))
        items = [*self._yields(names), *among(names, self.game.items), *scooped]
        chancy = [source for item in items for source in self._supplies.chancy_sources(item)]
        # Where chance decides what drops, it is enough to try as often as good luck would take.
        is_luck = not any(set(self._supplies.sources(item)) - set(chancy) for item in items)
        usual = min((self._supplies.tries_for(item, count) for item in items), default=0)
        fewest = max(int(usual / _GOOD_LUCK), 1) if count > 1 else 1
        tries = (
            *goal_for("dug", among(chancy, self.game.blocks), min(fewest, _MOST_DIGS)),
            *goal_for("killed", among(chancy, self.game.mobs), min(fewest, _MOST_KILLS)),
        )
        return Claim(goal_for("gained", items, count), tries if is_luck else ())

    def _mining(self, names: Words, count: int) -> Claim:
        """The claim to mine something, which is to get its drop. Digging alone leaves a doubt."""
        blocks = self._blocks(names)
        items = self._yields(names) or [n for n in names if n not in self.game.blocks]
        items = [item for item in items if self._supplies.sources(item) or item in blocks]
        if not items or self._gaining(tuple(items), count).doubts:
            return self._plain("dug", blocks, count)
        return Claim(goal_for("gained", items, count), goal_for("dug", blocks, count))

    def _smelting(self, names: Words, count: int) -> Claim:
        """The claim to smelt something. The words may name what goes in, or what comes out."""
        made = (self.game.smelting[name] for name in names if name in self.game.smelting)
        products = [*made, *among(names, self.game.smelting.values())]
        return self._plain("gained", products or among(names, self.game.recipes), count)

    def _placing(self, names: Words, count: int) -> Claim:
        blocks = [PLACED_AS.get(name, name) for name in names]
        on_walls = ("wall_torch" for name in blocks if name == "torch")
        return self._plain("placed", among([*blocks, *on_walls], self.game.blocks), count)

    def _planting(self, names: Words, count: int) -> Claim:
        """The claim to plant something: an oak tree means its sapling, and melons their seeds."""
        starts = (
            start
            for name in names
            for start in (name.replace("_log", "_sapling"), f"{name}_seeds")
            if start != name and start in self.game.items
        )
        return self._placing(tuple(starts) or names, count)

    def _use(self, clause: Clause) -> list[Claim]:
        count = next((phrase.count for phrase in clause.objects), None)
        fluids = [word for word in ("water", "lava", "milk") if word in clause.rest]
        is_bucket = {"bucket", "buckets"} & set(clause.rest)
        wool = self._lexicon.names(["wool"])
        goals = {
            "fill": goal_for(
                "gained",
                [f"{f}_bucket" for f in fluids or ("water", "lava", "milk") if is_bucket],
                count or 1,
            ),
            "milk": goal_for("gained", ["milk_bucket"], count or 1),
            "shear": goal_for("gained", wool * ("sheep" in clause.rest), count or 1),
            "fish": goal_for("gained", FISH, 1),
            "till": goal_for("placed", ["farmland"], count or 1),
        }[clause.verb]
        # The wool falls to the ground, and a skill that only shears may leave it there.
        doubts = goal_for("used", ["shears"] * (clause.verb == "shear"), 1)
        return [Claim(goals, doubts, is_counted=bool(count))] if goals else []

    def _journey(self, clause: Clause) -> list[Claim]:
        rest = ("down", *clause.rest) if clause.verb == "descend" else clause.rest
        is_digging = VERBS[clause.verb] == "dig"
        ways = [word for word in rest[:3] if word in _DIRECTIONS]
        if is_digging and (clause.verb != "dig" or not ways):
            return []
        if len(ways) == 1 and not {"back", "return"} & set(rest):
            is_exact = "blocks" in rest and not {"to", "until", "most"} & set(rest)
            far = next((int(word) for word in rest if word.isdigit() and is_exact), 0)
            nearly = goal_for("moved", ways, max(1, far * 3 // 4))
            dug = goal_for("dug", [ANY] * is_digging, far or 1)
            return [Claim(goal_for("moved", ways * bool(far), far), nearly + dug, is_counted=True)]
        if "from" in rest:
            return []
        words = [word for word in rest if word not in ("to", "the", "a", "nearest", "nearby")]
        names = self._names(Phrase(tuple(words)), Phrase(()), "go") if words else ()
        places = among(names, {*self.game.blocks, *self.game.mobs})
        walked = goal_for("moved", ["walked"], 1)
        return [Claim(goal_for("reached", places, 1), walked, is_counted=True)] if places else []

    def _flight(self, clause: Clause) -> list[Claim]:
        """The claim to get away from a mob, of which climbing out of its reach leaves a doubt."""
        if "from" not in clause.rest:
            return []
        threat = clauses_in(("get", *clause.rest[clause.rest.index("from") + 1 :]), VERBS)[0]
        names = (name for each in threat.objects for name in self._names(each, each, "flee"))
        goals = goal_for("fled", among(names, self.game.mobs), 1)
        return [Claim(goals, goal_for("moved", ["up"], 1), is_counted=True)] if goals else []

    def _blocks(self, names: Words) -> list[str]:
        """These blocks, and those that drop these items."""
        sources = (source for name in names for source in self._supplies.sources(name))
        return among([*names, *sources], self.game.blocks)

    def _yields(self, names: Words) -> list[str]:
        """What the blocks among these always drop. Of a crop, that is not its seeds."""
        sure = ([d.item for d in self.game.drops.get(name, ()) if is_sure(d)] for name in names)
        return [items[0] for items in sure if items]


def _shapes(clause: Clause) -> set[str]:
    """The words after a size, as `floor` in `a 3x3 floor of planks`."""
    return set(re.findall(r"\d+(?:x| by )\d+ (\w+)", " ".join(clause.rest)))


def _qualified(claim: Claim, clause: Clause, sense: str) -> Claim:
    """The claim, with what the rest of its clause says of how it is to be kept."""
    words = set(clause.rest)
    if sense != "equip":
        is_a_stock = sense == "ensure" or clause.verb == "top" or "until" in words
        said = next((int(word) for word in clause.rest if word.isdigit()), 0)
        return replace(claim, stock=said if is_a_stock and "or" not in words else None)
    if len(clause.objects) == 1 and re.search(r"\boff ?hand", " ".join(clause.rest)):
        return replace(claim, goals=tuple(replace(goal, kind="offhand") for goal in claim.goals))
    return replace(claim, wants_the_best=bool(words & {"best", "strongest"}) and "for" not in words)
