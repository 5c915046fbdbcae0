"""What a name or a string in the code stands for."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from analyzer.game.data import GameData
from analyzer.hosts.types import Meaning
from analyzer.nodes import string_value
from analyzer.program import Definition, Entry, HostGlobal, Program
from analyzer.tree import Node
from analyzer.values.atoms import Closure, shape_of
from analyzer.values.facts import Facts
from psn_tools.servers import lookups

Spot = tuple[Entry, Node]


def declaration_of(program: Program, entry: Entry, name: Node) -> Spot | None:
    """Where a variable or a function is declared, also one that is reached as a member."""
    if access := _access_by(name):
        facts = Facts.of(program, entry)
        for function in (atom.node for atom in facts.value(access) if isinstance(atom, Closure)):
            holder = function.parent.field("name") if function.parent else None
            named = function.field("name") or holder or function
            return facts.inference.entries[function.source], named
        return None
    meaning = program.resolve(entry, name) if _is_variable(name) else None
    if isinstance(meaning, Definition) and meaning.binding and meaning.binding.declarations:
        return meaning.entry, meaning.binding.declarations[-1]
    return None


def mentions_of(program: Program, entry: Entry, name: Node) -> Iterator[Spot]:
    """Each name of the same spelling that means the same, its declaration among them."""
    meant = declaration_of(program, entry, name)
    for other in (each for each in program.entries.values() if name.text in each.skill.code):
        for node in other.source.nodes:
            is_alike = "identifier" in node.type and node.text == name.text
            if meant and is_alike and declaration_of(program, other, node) == meant:
                yield other, node


def explanation_of(program: Program, entry: Entry, leaf: Node) -> str | None:
    """A function's signature, the host's contract, or what the game says of a name."""
    game, word = program.host.game, string_value(leaf) or leaf.text
    if game and (leaf.type == "string" or names_for(program, entry, leaf)):
        is_known = any(word in names for names in (game.items, game.blocks, game.mobs))
        return lookups.about_game(game, word) if is_known else None
    if declared := declaration_of(program, entry, leaf):
        return _about_function(*declared)
    if access := _access_by(leaf):
        owners = map(shape_of, Facts.of(program, entry).value(access["object"]))
        known = (each for each in owners if each and program.host.member(each, word))
        return next((lookups.about_api(program.host, f"{each}.{word}") for each in known), None)
    is_global = _is_variable(leaf) and isinstance(program.resolve(entry, leaf), HostGlobal)
    return (
        lookups.about_api(program.host, word)
        if is_global and word in program.host.globals
        else None
    )


def names_for(program: Program, entry: Entry, leaf: Node) -> list[str]:
    """The game's names that would fit where this string or key goes."""
    if (game := program.host.game) is None:
        return []
    uses = Facts.of(program, entry).uses
    reached = (use for use in uses if any(atom.origin is leaf for atom in use.value))
    meanings = {meaning for use in reached for meaning in use.meanings}
    return sorted({name for meaning in meanings for name in _names_meaning(game, meaning)})


def _names_meaning(game: GameData, meaning: Meaning) -> Collection[str]:
    tables: dict[Meaning, Collection[str]] = {
        "ItemName": game.items,
        "CraftableName": game.recipes,
        "SmeltableName": game.smelting,
        "FuelName": game.fuels,
        "FoodName": game.foods,
        "BlockName": game.blocks,
        "MobName": game.mobs,
        "EntityName": game.entities,
        "BiomeName": game.biomes,
    }
    return tables.get(meaning, ())


def _about_function(entry: Entry, name: Node) -> str | None:
    binding = entry.scopes.binding(name)
    if binding is None or binding.function is None:
        return None
    head = entry.source.data[binding.function.start : binding.function["body"].start].decode()
    return f"{' '.join(head.split())}\nDeclared in {entry.name}, line {name.line}."


def _access_by(name: Node) -> Node | None:
    """The expression `a.name`, if the name is a member."""
    return (
        name.parent
        if name.parent and name.parent.type == "member_expression" and name.role == "property"
        else None
    )


def _is_variable(name: Node) -> bool:
    return name.type == "identifier" or name.type.startswith("shorthand_property_identifier")
