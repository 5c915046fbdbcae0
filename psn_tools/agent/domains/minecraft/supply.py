"""Chooses the cheapest way to each item, from what is in sight and what is familiar."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache

from analyzer.game.data import GameData
from psn_tools.agent.domains.minecraft.ways import FURNACE, TABLE, Way, all_ways

# The effort of finding one source. They only rank the ways.
_FAMILIAR, _IN_SIGHT, _NATURAL, _ANIMAL, _RARE, _BUILT = 1.0, 2.0, 6.0, 20.0, 60.0, 5000.0
_SHARE_OF_A_TOOL = 0.1


class Supply:
    """The cheapest way to each item. `familiar` items, got before, keep the choice steady."""

    def __init__(
        self, game: GameData, in_sight: Collection[str], familiar: Collection[str]
    ) -> None:
        self._game = game
        self._in_sight = set(in_sight) - {TABLE, FURNACE}
        self._familiar = familiar
        self.cost: dict[str, float] = {}
        self._best: dict[str, Way] = {}
        self._settle()

    def way(self, item: str) -> Way | None:
        """The best way to an item, with all the sources that are about as good as the best."""
        best = self._best.get(item)
        if best is None or not best.sources:
            return best
        alike = (
            w for w in _gathering(self._game)[item] if replace(w, sources=best.sources) == best
        )
        most = max(self._finding(best), _NATURAL)
        sources = [way.sources[0] for way in alike if self._finding(way) <= most]
        # Where stone gives it too, a block of the item itself is likely the bot's own pillar.
        return replace(best, sources=tuple(name for name in sources if name != item) or (item,))

    def chain(self, item: str, *, tools: bool = True, known: Collection[str] = ()) -> list[Way]:
        """The ways to the item and to what it takes but is not `known`, each after its inputs."""
        ordered: dict[str, Way] = {}

        def visit(name: str) -> None:
            if name not in ordered and name not in known and (way := self.way(name)):
                for needed in way.inputs if tools or not way.tools else ():
                    visit(needed)
                ordered[name] = way

        visit(item)
        return list(ordered.values())

    def _settle(self) -> None:
        """Dijkstra over recipes. A way counts once its inputs are settled, so none is a cycle."""
        ways = all_ways(self._game)
        waiting, users = [len(set(way.inputs)) for way in ways], _users(self._game)
        queue = sorted((self._effort(way), i) for i, way in enumerate(ways) if not waiting[i])
        while queue:
            cost, index = heapq.heappop(queue)
            item = ways[index].item
            if item in self._best:
                continue
            self._best[item], self.cost[item] = ways[index], cost
            for user in _released(users[item], waiting):
                if ways[user].item not in self._best:
                    heapq.heappush(queue, (self._effort(ways[user]), user))

    def _effort(self, way: Way) -> float:
        lasting = sum(self.cost[name] for name in (*way.tools[:1], way.station) if name)
        used_up = sum(self.cost[i.item] * i.count / i.lasts for i in way.ingredients)
        work = self._finding(way) / way.luck if way.sources else 1.0
        if way.sources and way.item in self._familiar and work <= _NATURAL:
            work *= _FAMILIAR / _NATURAL
        return (work + used_up) / way.yields + _SHARE_OF_A_TOOL * lasting

    def _finding(self, way: Way) -> float:
        game, source = self._game, way.sources[0]
        if source in self._in_sight:
            return _IN_SIGHT
        if way.method == "hunt":
            return _ANIMAL if game.entities[source].type == "animal" else _RARE
        if source == way.item and source in game.recipes:
            return _BUILT
        # What is crafted or cannot be held, such as a potted plant, was put there.
        made = source in game.recipes or source not in game.items
        return _RARE if made else _NATURAL


@cache
def _gathering(game: GameData) -> dict[str, list[Way]]:
    ways: dict[str, list[Way]] = defaultdict(list)
    for way in all_ways(game):
        if way.sources:
            ways[way.item].append(way)
    return ways


@cache
def _users(game: GameData) -> dict[str, list[int]]:
    """For each item, the ways that take it, by their place in `all_ways`."""
    users: dict[str, list[int]] = defaultdict(list)
    for index, way in enumerate(all_ways(game)):
        for name in set(way.inputs):
            users[name].append(index)
    return users


def _released(users: list[int], waiting: list[int]) -> Iterator[int]:
    for user in users:
        waiting[user] -= 1
        if not waiting[user]:
            yield user
