"""What a library, a host and the game say about a name, in a few lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from analyzer.errors import PsnError
from analyzer.game.data import GameData
from analyzer.hosts.profile import Host
from analyzer.hosts.types import Declaration, alternatives
from analyzer.program import Program
from psn_tools.text.wording import describe_counts

_MOST_LISTED = 8


def signature(program: Program, skill: str) -> str:
    entry = program.skills[skill]
    parameters = entry.main.field("parameters") if entry.main else None
    return skill + (" ".join(parameters.text.split()) if parameters else "")


def about_api(host: Host, path: str) -> str:
    """The contract of a global, a member (`bot.inventory.count`) or a type (`Block`)."""
    first, _, rest = path.partition(".")
    found = host.declaration(path) or host.member(first, rest)
    if found is None and path in host.types:
        return f"{path} has: {', '.join(host.types[path].members)}"
    if found is None:
        raise PsnError(f"the {host.name} host has no {path!r}{_nearest(path, _api_paths(host))}")
    members = [name for kind in _shapes(host, found) for name in host.types[kind].members]
    has = f"It has: {', '.join(members)}" if members else ""
    return "\n".join(filter(None, [f"{path}: {found.type}", found.doc, has]))


def about_game(game: GameData, name: str) -> str:
    """How to get an item, and what a block or a mob gives."""
    name = name.removeprefix("minecraft:").strip().lower().replace(" ", "_")
    kinds = {"an item": game.items, "a block": game.blocks, "a mob": game.mobs}
    if not (is_a := [kind for kind, names in kinds.items() if name in names]):
        known = {each for names in kinds.values() for each in names}
        raise PsnError(f"Minecraft {game.version} has no {name!r}{_nearest(name, sorted(known))}")
    return "\n".join(
        [f"{name} is {' and '.join(is_a)}.", *_sources(game, name), *_uses(game, name)]
    )


def _sources(game: GameData, item: str) -> Iterator[str]:
    recipes = game.recipes.get(item, ())
    for recipe in recipes[:2]:
        where = " at a crafting table" if recipe.needs_table else ""
        made = f"makes {recipe.count} from {describe_counts(recipe.ingredients)}"
        yield f"One run of its recipe{where} {made}."
    if others := {each for recipe in recipes[2:] for each in recipe.ingredients}:
        yield f"Its other recipes use {_listed(sorted(others))}."
    ways = {
        "Smelted from": game.smelted_from(item),
        "Mined from": tuple(name + _with_tool(game, name) for name in game.blocks_dropping(item)),
        "Dropped by": game.mobs_dropping(item),
    }
    yield from (f"{how} {_listed(sources)}." for how, sources in ways.items() if sources)


def _uses(game: GameData, name: str) -> Iterator[str]:
    if block := game.blocks.get(name):
        tool = _with_tool(game, name)
        drops = _listed(drop.item for drop in game.drops.get(name, ())) or "nothing"
        yield f"Mining it{tool} drops {drops}." if block.diggable else "It cannot be mined."
    if loot := game.mob_loot.get(name):
        yield f"Killing it drops {_listed(drop.item for drop in loot)}."
    if name in game.smelting:
        yield f"It smelts into {game.smelting[name]}."
    if name in game.fuels:
        yield f"As fuel, one burns for {game.fuels[name] / 200:g} items."
    if name in game.foods:
        yield f"Eating it restores {game.foods[name]:g} food points."


def _with_tool(game: GameData, block: str) -> str:
    tools = game.blocks[block].tools if block in game.blocks else ()
    return f" with {tools[0]} or better" if tools else ""


def _shapes(host: Host, declaration: Declaration) -> list[str]:
    return [name for name in map(str, alternatives(declaration.type)) if name in host.types]


def _api_paths(host: Host) -> Iterator[str]:
    for name, declaration in host.globals.items():
        yield name
        for shape in _shapes(host, declaration):
            for member, inner in host.types[shape].members.items():
                yield f"{name}.{member}"
                deeper = (
                    each for kind in _shapes(host, inner) for each in host.types[kind].members
                )
                yield from (f"{name}.{member}.{each}" for each in deeper)


def _nearest(name: str, known: Iterable[str]) -> str:
    """Those that end in it come first: `dig` is `bot.dig`, and `log` is `oak_log`."""
    known = list(known)
    ending = sorted((each for each in known if each.endswith((f".{name}", f"_{name}"))), key=len)
    close = dict.fromkeys([*ending, *get_close_matches(name[:100], known)])
    return f"; the nearest are {_listed(close)}" if close else ""


def _listed(names: Iterable[str]) -> str:
    names = list(names)
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")
