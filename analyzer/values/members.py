"""The values of properties and elements."""

from __future__ import annotations

from typing import TYPE_CHECKING

from analyzer.game.data import GameData
from analyzer.hosts import types
from analyzer.tree import MODULE_FORMS, Node
from analyzer.values import holders
from analyzer.values.atoms import (
    NUMBER,
    OPEN,
    UNDEFINED,
    UNKNOWN,
    Api,
    Atom,
    Constant,
    Hosted,
    Items,
    Nothing,
    Record,
    Unknown,
    Value,
    declared,
    derived,
    doubted,
    kind_of,
    meaning_of,
    number_of,
    of_type,
    string_of,
    union,
    vague,
)

if TYPE_CHECKING:
    from analyzer.values.frames import Frame

OBJECT_MEMBERS = frozenset(
    {
        "__proto__",
        "constructor",
        "hasOwnProperty",
        "isPrototypeOf",
        "propertyIsEnumerable",
        "toLocaleString",
        "toString",
        "valueOf",
    }
)


def member(frame: Frame, node: Node) -> Value:
    owner = frame.value(node.children[0])
    value = property_of(frame, owner, node.children[-1].text)
    if node.source.form in MODULE_FORMS and holders.is_unknown(value):
        found = holders.held(frame, node)
        return value if found is UNKNOWN else found
    return value


def property_of(frame: Frame, owner: Value, name: str) -> Value:
    if len(owner) == 1:
        return derived(_property(frame, owner[0], name), owner[0])
    objects = [atom for atom in owner if not isinstance(atom, Api)] or owner
    return union(derived(_property(frame, atom, name), atom) for atom in objects)


def _property(frame: Frame, owner: Atom, name: str) -> Value:
    if isinstance(owner, Hosted) and isinstance(owner.type, types.Instance):
        return _host_member(frame, owner, owner.type.name, name)
    if isinstance(owner, Unknown):
        return (Unknown(path=f"{owner.path}.{name}"),) if owner.path else (owner,)
    if name in OBJECT_MEMBERS:
        return UNKNOWN
    if isinstance(owner, Hosted) and isinstance(owner.type, types.TableOf):
        return _row(frame, owner.type, name)
    if isinstance(owner, Record):
        return owner.fields.get(name, UNDEFINED if owner.exact else UNKNOWN)
    if isinstance(owner, Nothing):
        return UNDEFINED
    return NUMBER if name == "length" and kind_of(owner) in ("array", "string") else UNKNOWN


def _host_member(frame: Frame, owner: Hosted, shape: str, name: str) -> Value:
    known = frame.inference.host_values
    if (shape, name) not in known:
        declaration = frame.host.member(shape, name)
        label = name if name[:1].isupper() else f"{shape_label(shape)}.{name}"
        known[shape, name] = declared(declaration, label) if declaration else UNKNOWN
    value = known[shape, name]
    if owner.subject and name == "name":
        return (Constant(owner.subject),)
    if owner.subject and name == "id" and isinstance(value[0], Hosted):
        return (Hosted(value[0].type, owner.subject),)
    return value


def shape_label(shape: str) -> str:
    """How skills usually spell a thing of this shape."""
    return _LABELS.get(shape, shape)


_LABELS = {
    "Bot": "bot",
    "Window": "bot.inventory",
    "McData": "mcData",
    "Pathfinder": "bot.pathfinder",
    "Tool": "bot.tool",
    "CollectBlock": "bot.collectBlock",
    "MineflayerModule": "mineflayer",
    "PVP": "bot.pvp",
    "Modes": "bot.modes",
    "ArmorManager": "bot.armorManager",
    "HawkEye": "bot.hawkEye",
    "PaletteBlock": "Block",
}


def is_game_name(game: GameData, meaning: types.Meaning | None, name: str) -> bool | None:
    """Whether the name is a key of the tables of this meaning. None if it has no tables."""
    match meaning:
        case "ItemName" | "CraftableName" | "SmeltableName" | "FuelName":
            return name in game.items or name in game.item_aliases
        case "BlockName":
            return name in game.blocks or name in game.block_aliases
        case "MobName" | "EntityName":
            return name in game.entities
        case "FoodName":
            return name in game.foods
        case "BiomeName":
            return name in game.biomes
    return None


def _row(frame: Frame, table: types.TableOf, key: str) -> Value:
    game, meaning = frame.host.game, getattr(table.key, "meaning", None)
    exists = is_game_name(game, meaning, key) if game else None
    if exists is None or not isinstance(table.value, types.Instance):
        return of_type(table.value) + doubted(UNDEFINED)
    return (Hosted(table.value, key),) if exists else UNDEFINED


def subscript(frame: Frame, node: Node) -> Value:
    owners, keys = frame.value(node["object"]), frame.value(node["index"])
    return union(derived(_indexed(frame, one, key), one, key) for one in owners for key in keys)


def _indexed(frame: Frame, owner: Atom, key: Atom) -> Value:
    name, index = string_of(key), number_of(key)
    if name is not None:
        return _property(frame, owner, name)
    if isinstance(owner, Items):
        if owner.exact and isinstance(index, int) and 0 <= index < len(owner.elements):
            return owner.elements[index]
        return vague(union(owner.elements) + doubted(UNDEFINED), (key,))
    if isinstance(owner, Record):
        return vague(doubted(union(owner.fields.values())) + UNKNOWN, (key,))
    if isinstance(owner, Hosted) and isinstance(owner.type, types.TableOf):
        return vague(of_type(owner.type.value) + doubted(UNDEFINED), (key,))
    return vague(UNKNOWN, (owner, key))


def elements(value: Value) -> Value:
    """What iterating gives."""
    return union(derived(_elements(atom), atom) for atom in value)


def _elements(atom: Atom) -> Value:
    if isinstance(atom, Items):
        return union(atom.elements) if atom.elements else UNKNOWN
    if isinstance(atom, Nothing):
        return ()
    return OPEN if isinstance(atom, Unknown) and atom.open else UNKNOWN


def element_at(value: Value, index: int) -> Value:
    return union(
        derived(atom.elements[index], atom)
        if isinstance(atom, Items) and atom.exact and index < len(atom.elements)
        else doubted(elements((atom,))) + UNKNOWN
        for atom in value
    )


def entries_of(atom: Atom) -> list[tuple[Value, Value]]:
    """The keys and values of an object."""
    if isinstance(atom, Hosted) and isinstance(atom.type, types.TableOf):
        is_name = meaning_of(key := of_type(atom.type.key)[0]) and kind_of(key) == "string"
        return [((key,) if is_name else UNKNOWN, of_type(atom.type.value))]
    if not isinstance(atom, Record):
        return [(vague(UNKNOWN, (atom,)),) * 2]
    pairs = [
        (derived((Constant(name, origin=atom.keys.get(name)),), atom), derived(value, atom))
        for name, value in atom.fields.items()
    ]
    return pairs if atom.exact and pairs else [*pairs, (UNKNOWN, UNKNOWN)]
