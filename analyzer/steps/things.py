"""Which items, blocks or mobs an expression stands for, be it a name, an id or a search's find."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from analyzer.hosts.mineflayer.demands import STANDS_FOR_ARGUMENT
from analyzer.nodes import arguments, operator, parameters, property_name, string_value, unwrap
from analyzer.steps.sources import MAX_HOPS, function_of, results, sources
from analyzer.tree import Node
from analyzer.values.atoms import Atom, Hosted, Items, meaning_of, present, shape_of, string_of
from analyzer.values.calls import Call
from analyzer.values.facts import Facts, once
from analyzer.values.members import elements

Names = frozenset[str]
"""Names in the game. Empty if they are not known."""

UNKNOWN: Names = frozenset()
_IDENTIFYING = ("name", "type", "id", "position")
_ROWS = ("ItemData", "BlockData", "EntityData")
_SELECTIONS = ("find", "findLast", "filter", "some", "slice", "sort", "at", "pop", "shift")
_PARTS: dict[str | None, Callable[[str, str], bool]] = {
    "includes": str.__contains__,
    "startsWith": str.startswith,
    "endsWith": str.endswith,
}


def things(facts: Facts, node: Node | None, hops: int = MAX_HOPS // 2) -> Names:
    """Every name that it may have. A list stands for its elements."""
    if node is None or hops == 0:
        return UNKNOWN
    atoms = present(facts.value(node))
    if all(isinstance(atom, Items) for atom in atoms):
        atoms = present(elements(atoms))
    if spelt := _all_of(map(_name_of, atoms)):
        return spelt
    return _all_of(_made_by(facts, each, hops - 1) for each in sources(facts, node))


def only(names: Names) -> str | None:
    return next(iter(names)) if len(names) == 1 else None


def _all_of(parts: Iterable[Names]) -> Names:
    found = UNKNOWN
    for part in parts:
        if not part:
            return UNKNOWN
        found |= part
    return found


def _name_of(atom: Atom) -> Names:
    is_row = isinstance(atom, Hosted) and (shape_of(atom) in _ROWS or meaning_of(atom))
    name = atom.subject if isinstance(atom, Hosted) and is_row else string_of(atom)
    return frozenset({name}) if name else UNKNOWN


def _made_by(facts: Facts, node: Node, hops: int) -> Names:
    if node.type == "member_expression" and property_name(node) in _IDENTIFYING:
        return things(facts, node["object"], hops)
    if node.type == "array":
        return _all_of(things(facts, each, hops) for each in node.children)
    if node.type != "call_expression":
        return UNKNOWN
    if call := facts.calls.get(node):
        if call.role and call.verb == "finds":
            sought = call.given(call.role.thing)
            return _sifted(facts, sought, hops) or things(facts, sought, hops)
        is_proxy = call.name in STANDS_FOR_ARGUMENT and not _may_be_replaced(facts, call)
        return things(facts, call.argument(0), hops) if is_proxy else UNKNOWN
    method, first = property_name(node["function"]), next(iter(arguments(node)), None)
    if method == "map":
        return _all_of(things(facts, each, hops) for each in results(facts, first) or ())
    if method in _SELECTIONS:
        return _sifted(facts, first, hops) or things(facts, node["function"]["object"], hops)
    return UNKNOWN


def _may_be_replaced(facts: Facts, lookup: Call) -> bool:
    """The cell in which something was found may have been built on by the time it is read."""
    return lookup.name == "bot.blockAt" and _builds(facts, facts.source.root)


@once
def _builds(facts: Facts, _: Node) -> bool:
    return any(c.verb in ("places", "uses") or c.effect is None for c in facts.calls.values())


def _sifted(facts: Facts, predicate: Node | None, hops: int) -> Names:
    """The names that a predicate may let through."""
    function = function_of(facts, predicate)
    declared = parameters(function) if function else []
    if not declared or declared[0].name is None:
        return UNKNOWN
    sieve = _Sieve(facts, declared[0].name, hops)
    return _all_of(map(sieve.passing, results(facts, predicate) or ()))


class _Sieve(NamedTuple):
    facts: Facts
    candidate: str
    """The predicate's parameter."""
    hops: int

    def passing(self, test: Node) -> Names:
        test = unwrap(test)
        if test.type == "call_expression":
            return self._by_method(test)
        if test.type != "binary_expression":
            return UNKNOWN
        sign, (left, right) = operator(test), test.children
        if sign == "||":
            return _all_of(map(self.passing, test.children))
        if sign == "&&":
            one, other = self.passing(left), self.passing(right)
            both = one & other if one and other else one | other
            return both - self._barred(left) - self._barred(right)
        if sign in ("==", "===") and self._identifies(left):
            return things(self.facts, right, self.hops)
        return UNKNOWN

    def _barred(self, test: Node) -> Names:
        """The one name that a test rules out."""
        is_denial = test.tokens in (("!=",), ("!==",)) and self._identifies(test["left"])
        name = only(things(self.facts, test["right"], self.hops)) if is_denial else None
        return frozenset({name}) if name else UNKNOWN

    def _identifies(self, node: Node) -> bool:
        """An entity's `type` is its kind, where an item's is its id."""
        if property_name(node) not in ("name", "type") or node["object"].text != self.candidate:
            return False
        return property_name(node) == "name" or any(map(meaning_of, self.facts.value(node)))

    def _by_method(self, call: Node) -> Names:
        method, given = property_name(call["function"]), arguments(call)
        game = self.facts.host.game
        if method is None or len(given) != 1 or game is None:
            return UNKNOWN
        owner, part = call["function"]["object"], string_value(given[0])
        if method in ("includes", "has") and self._identifies(given[0]):
            is_list = all(isinstance(atom, Items) for atom in self.facts.value(owner))
            return things(self.facts, owner, self.hops) if is_list else UNKNOWN
        if part and method in _PARTS and self._identifies(owner):
            tables = {"ItemName": game.items, "BlockName": game.blocks, "EntityName": game.entities}
            known = (tables.get(meaning_of(atom) or "", ()) for atom in self.facts.value(owner))
            return frozenset(name for each in known for name in each if _PARTS[method](name, part))
        return UNKNOWN
