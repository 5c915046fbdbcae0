"""Names that the game does not have."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import partial

from analyzer.game.data import VERSIONS, GameData, game_data
from analyzer.hosts import types
from analyzer.nodes import property_name
from analyzer.rules.game.names import gravity, place_of, plain_name, suggestions
from analyzer.rules.rule import Report, respelling, rule
from analyzer.rules.wording import either, quoted, with_article
from analyzer.values.atoms import Atom, Text, present, string_of
from analyzer.values.facts import Facts
from analyzer.values.members import OBJECT_MEMBERS, is_game_name
from analyzer.values.uses import Use

_NOUNS: dict[types.Meaning, str] = {
    "ItemName": "item",
    "CraftableName": "item",
    "SmeltableName": "item",
    "FuelName": "item",
    "FoodName": "food",
    "BlockName": "block",
    "MobName": "mob",
    "EntityName": "entity",
    "BiomeName": "biome",
}
_OF_VERSIONS = ("supportFeature", "isNewerOrEqualTo", "isOlderThan")


@rule("error", fixable=True)
def check(facts: Facts) -> Iterator[Report]:
    """No item, block or mob has this name in the host's version of the game.

    A primitive throws or finds nothing, a table gives `undefined`, and a comparison never holds.
    Candidates that are filtered before use are fine, and a wrong name among right ones that is
    only compared is a warning. The fix of an error mends capitals, spaces and a `minecraft:`
    prefix.

    Bad:
    ```js
    async function makeAxe(bot) {
      await craftItem(bot, "Stone Axe", 1);
    }
    ```

    Good:
    ```js
    async function makeAxe(bot) {
      await craftItem(bot, "stone_axe", 1);
    }
    ```
    """
    game = facts.host.game
    if game is None:
        return
    for meaning, noun in _NOUNS.items():
        for use in facts.uses_of(meaning):
            exists = partial(is_game_name, game, meaning)
            for name, atom in (*use.names(), *_misbuilt(use, exists)):
                if (
                    exists(name)
                    or _is_placeholder(use, name)
                    or _may_exist(facts, use, meaning, name)
                    or (noun == "block" and name in game.items)
                ):
                    continue
                if severity := gravity(facts, use, exists):
                    report = _report(facts, game, use, atom, noun)
                    yield report._replace(
                        severity=severity, is_sure=report.is_sure and severity == "error"
                    )


def _misbuilt(use: Use, exists: Callable[[str], object]) -> list[tuple[str, Atom]]:
    """The names built as in `log + "_planks"`, if all are wrong whichever candidate was taken."""
    # Text that is in doubt is what a search that found nothing leaves.
    atoms = (atom for atom in present(use.value) if atom.sure or not isinstance(atom, Text))
    named = [(string_of(atom), atom) for atom in atoms]
    if use.indirect or use.site.kind != "argument" or len(named) < 2:
        return []
    for name, atom in named:
        if name is None or exists(name) or atom.sure or atom.origin is not use.node:
            return []
    return [(name or "", atom) for name, atom in named[:1]]


def _may_exist(facts: Facts, use: Use, meaning: types.Meaning, name: str) -> bool:
    """Whether the code adds the name itself, or may play a version of the game that has it."""
    whole = use.site.whole
    if whole.role == "left" and whole.parent and whole.parent.type == "assignment_expression":
        return True
    tests = () if use.indirect else facts.control.conditions(whole)
    if any(property_name(node) in _OF_VERSIONS for test, _ in tests for node in test.walk()):
        return True
    # A program's list of names often keeps an old one beside its successor.
    keeps_old = VERSIONS[:1] if facts.entry.is_module and use.site.is_list else ()
    versions = (*keeps_old, *facts.host.other_versions)
    return any(is_game_name(game_data(each), meaning, name) for each in versions)


def _is_placeholder(use: Use, name: str) -> bool:
    """Whether a name is only a start value, as in `let best = ""`, or a member of every object."""
    return (not name and len(use.value) > 1) or name in OBJECT_MEMBERS


def _table(game: GameData, noun: str) -> Collection[str]:
    tables = {"item": game.items, "block": game.blocks, "food": game.foods, "biome": game.biomes}
    return tables.get(noun) or (sorted(game.mobs) if noun == "mob" else game.entities)


def _report(facts: Facts, game: GameData, use: Use, atom: Atom, noun: str) -> Report:
    name, known = string_of(atom) or "", _table(game, noun)
    message = f"There is no {noun} {quoted(name)} in Minecraft {game.version}."
    if other := next((n for n in ("item", "block", "mob") if name in _table(game, n)), None):
        return Report(place_of(facts, use, atom), f"{message} It is {with_article(other)}.")
    near = suggestions(name, sorted(known) if noun == "biome" else known)
    advice = f" Did you mean {either(map(quoted, near))}?" if near else ""
    if not near and (items := suggestions(name, game.items)):
        advice = f" The nearest name is the item {quoted(items[0])}."
    place = use.written_at(atom)
    is_respelt = plain_name(name) in known
    meant = plain_name(name) if is_respelt else next(iter(near), None)
    is_here = place is atom.origin and place is use.node and not use.indirect
    fix = respelling(place, meant) if meant and is_here else None
    return Report(place, message + advice, fix, is_sure=is_respelt)
