"""How messages speak of values, types and near misses."""

from __future__ import annotations

import json
from bisect import bisect_left
from collections.abc import Iterable
from difflib import get_close_matches

from analyzer.hosts import types
from analyzer.nodes import parameters
from analyzer.tree import Node
from analyzer.values.atoms import Api, Atom, Constant, Hosted, Nothing, Record, kind_of, shape_of
from analyzer.values.calls import Call

_MAX_QUOTED = 60
_FEW_NAMES, _NEIGHBOURS = 100, 6
_NOUNS = {
    "ItemName": "an item's name",
    "CraftableName": "an item's name",
    "SmeltableName": "an item's name",
    "FuelName": "a fuel's name",
    "FoodName": "a food's name",
    "BlockName": "a block's name",
    "MobName": "a mob's name",
    "EntityName": "an entity's name",
    "BiomeName": "a biome's name",
    "ModuleName": "a module's name",
    "ItemId": "an item's id",
    "BlockId": "a block's id",
    "ChatText": "a string",
    "Position": "a Vec3",
    "Direction": "a Vec3",
    "Point": "a Vec3",
    "Bot": "the bot",
    "PaletteBlock": "a Block",
    "ItemData": "a row of mcData's items",
    "BlockData": "a row of mcData's blocks",
    "EntityData": "a row of mcData's entities",
}
_AMOUNTS = {
    "Item": "Use its `.count`.",
    "Vec3": "Use its `.x`, `.y` or `.z`, or a method such as `.plus` or `.distanceTo`.",
    "array": "Use its `.length`.",
    "function": "Call it.",
}


def quoted(text: str) -> str:
    return json.dumps(_shortened(text), ensure_ascii=False)


def code(node: Node) -> str:
    """A short quotation of an expression, on one line."""
    return f"`{_shortened(' '.join(node.text.split()))}`"


def _shortened(text: str) -> str:
    text = text.encode(errors="replace").decode()
    return text if len(text) <= _MAX_QUOTED else text[: _MAX_QUOTED - 3] + "..."


def with_article(noun: str) -> str:
    return _NOUNS.get(noun) or f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def either(words: Iterable[str]) -> str:
    *others, last = dict.fromkeys(words)
    return f"{', '.join(others)} or {last}" if others else last


def describe(atom: Atom) -> str:
    match atom:
        case Constant(str(text)):
            return f"the string {quoted(text)}"
        case Constant(value):
            return f"the {kind_of(atom)} {str(value).lower()}"
        case Nothing(spelling):
            return spelling
        case Hosted(type_):
            return describe_type(type_)
        case Record():
            return "a plain object"
    return with_article(kind_of(atom) or "value")


def not_a_number(atom: Atom) -> str:
    advice = _AMOUNTS.get(shape_of(atom) or kind_of(atom) or "", "Use one of its numbers.")
    return f"This is {describe(atom)}, not a number. {advice}"


def describe_type(type_: types.Type) -> str:
    match type_:
        case types.OneOf(options):
            return either(describe_type(each) for each in options if each != types.Basic("null"))
        case types.Choice(values):
            return either(map(quoted, values))
        case types.Basic() | types.Instance():
            return with_article(str(type_))
        case types.ArrayOf():
            return "an array"
        case types.Options(keys):
            return "an object {" + ", ".join(key.name for key in keys) + "}"
        case types.TableOf():
            return "an object"
    return "a function" if isinstance(type_, types.Function) else "a promise"


def usage(call: Call) -> str:
    """The function's name with its parameters, as in `mineBlock(bot, name, count = 1)`."""
    if isinstance(call.target, Api):
        longest = max(call.target.signatures, key=lambda each: len(each.parameters))
        listed = [_listed(parameter) for parameter in longest.parameters]
    else:
        listed = [code(each.node).strip("`") for each in parameters(call.target.node)]
    return f"`{call.name}({', '.join(listed)})`"


def _listed(parameter: types.Parameter) -> str:
    if parameter.default is not None:
        return f"{parameter.name} = {parameter.default}"
    return parameter.name + "?" * parameter.optional


def closest(word: str, known: Iterable[str], most: int = 1, cutoff: float = 0.72) -> list[str]:
    """The known words that are most like this one, whatever their case."""
    lowered = {each.lower(): each for each in known if each != word}
    word = word[:_MAX_QUOTED].lower()
    near = get_close_matches(word, _sharing_letters(word, lowered, cutoff), most, cutoff)
    return [lowered[each] for each in near]


def _sharing_letters(word: str, names: Iterable[str], cutoff: float) -> list[str]:
    """The names that could be so close. It spares difflib, which is slow, most of the others."""
    without = str.maketrans("", "", word)
    return [
        name
        for name in names
        if 2 * (len(name) - len(name.translate(without))) >= cutoff * (len(name) + len(word)) - 1e-9
    ]


class NameIndex:
    """Picks, from very many names, the few that are worth comparing with a misspelt one."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_start = sorted((name.lower(), name) for name in names)
        self._by_end = sorted((key[::-1], name) for key, name in self._by_start)

    def around(self, word: str) -> list[str]:
        """The names that start or end most like the word, as a typo spares one of the two."""
        if len(self._by_start) <= _FEW_NAMES:
            return [name for _, name in self._by_start]
        found = []
        for rows, key in ((self._by_start, word.lower()), (self._by_end, word.lower()[::-1])):
            place = bisect_left(rows, (key, ""))
            found += [name for _, name in rows[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS]]
        return found


def did_you_mean(word: str, known: Iterable[str]) -> str:
    return "".join(f" Did you mean `{each}`?" for each in closest(word, known))
