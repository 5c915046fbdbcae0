"""Facts for prompts, each made from the game's data or the host's profile."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from analyzer.game.data import GameData
from analyzer.hosts.profile import Host
from psn_tools.agent.domains.minecraft.supply import Supply
from psn_tools.agent.domains.minecraft.ways import Way
from psn_tools.text.wording import describe_counts

_SOURCES_SHOWN = 3


def facts_on(
    host: Host, game: GameData, names: Sequence[str], in_sight: Collection[str]
) -> Iterator[str]:
    """Facts on the named things, and then on all that it takes to get them."""
    supply = Supply(game, in_sight, ())
    for name in names:
        if way := supply.way(name):
            yield _how(way)
        yield from _about(host, game, name)
    for name in names:
        yield from map(_how, reversed(supply.chain(name)))


def _how(way: Way) -> str:
    if way.method == "craft":
        ingredients = describe_counts({each.item: each.count for each in way.ingredients})
        where = f" at a {way.station}" if way.station else ""
        recipe = f"one run of its recipe{where} makes {way.yields} from {ingredients}"
        return f"To get {way.item}: {recipe}."
    if way.method == "smelt":
        source, fuel = way.ingredients
        fire = f"One {fuel.item} is fuel for {fuel.lasts}"
        return f"To get {way.item}: smelt {source.item} in a {way.station}. {fire}."
    verb = "mine" if way.method == "mine" else "kill"
    luck = f" Only about 1 in {1 / way.luck:.0f} drops it." if way.luck <= 0.5 else ""
    sources = " or ".join(way.sources[:_SOURCES_SHOWN])
    return f"To get {way.item}: {verb} {sources}{_with(way.tools)}.{luck}"


def _about(host: Host, game: GameData, name: str) -> Iterator[str]:
    """What a block or a mob gives where that is not itself, and what a primitive does."""
    if name in host.primitives and host.primitives[name].doc:
        yield f"{name}: {host.primitives[name].doc}"
    dropped = " and ".join(drop.item for drop in game.drops.get(name, ()))
    if dropped not in ("", name) and name in game.blocks:
        yield f"Mining {name}{_with(game.blocks[name].tools)} drops {dropped}."
    if loot := game.mob_loot.get(name):
        yield f"Killing {name} drops {' and '.join(drop.item for drop in loot)}."


def _with(tools: Sequence[str]) -> str:
    return f" with {tools[0]} or better" if tools else ""
