"""What each call does: its effect, its verb, and the things that it is about."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from analyzer.entries import Entry
from analyzer.hosts.types import Effect, Verb
from analyzer.nodes import operator, parameters, property_name, unwrap
from analyzer.program import Program
from analyzer.tree import Node
from analyzer.values.atoms import Api, Unknown, shape_of
from analyzer.values.calls import Call
from analyzer.values.facts import Facts
from rewriter.matching.terms import STRING, TEMPLATE, VARIABLE, Term, Terms

Sort = Literal["item", "block", "mob", ""]

_CALLS = ("call_expression", "new_expression")
_BY_WEIGHT: tuple[Effect, ...] = ("pure", "reads", "talks", "acts")
_SORTS: dict[str, Sort] = {"Item": "item", "Mob": "mob", "Entity": "mob", "Block": "block"}
_DEEPEST = 6
"""How far calls of calls, and variables made from variables, are followed."""
# JavaScript's own, for which no host has a contract.
_PURE_GLOBALS = ("Math.", "Object.keys", "Object.values", "Object.entries", "Number", "Error")
_PURE_METHODS = frozenset(
    {"find", "filter", "map", "some", "every", "reduce", "includes", "indexOf", "join", "slice"}
    | {"startsWith", "endsWith"}
)


@dataclass(frozen=True)
class Deed:
    node: Node
    effect: Effect
    verb: Verb | None = None
    things: tuple[Term, ...] = ()
    """Names in the game, or the parameter that holds one."""
    sort: Sort = ""
    """What kind the things are. A query about items reads the inventory, any other the world."""
    is_of_several: bool = False
    inner: tuple[Deed, ...] = ()
    """For a call of a library function: the deeds in that function that have a verb."""

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the things. A parameter's is marked with `$`."""
        return tuple(t.value if t.label == STRING else f"${t.node.text}" for t in self.things)

    @property
    def parts(self) -> tuple[Deed, ...]:
        return self.inner or (self,)


class Deeds:
    """The deeds of one entry's calls."""

    def __init__(self, program: Program, entry: Entry) -> None:
        self._program, self._entry = program, entry
        self._facts, self._terms = Facts.of(program, entry), Terms(entry, program)
        self._known: dict[Node, Deed] = {}
        self._within: dict[Node, tuple[Deed, ...]] = {}

    @staticmethod
    def of(program: Program, entry: Entry) -> Deeds:
        return program.memo((Deeds, entry), lambda: Deeds(program, entry))

    def within(self, node: Node, depth: int = 0) -> tuple[Deed, ...]:
        """The deeds within a node, in source order, callbacks included."""
        if node not in self._within:
            calls = (each for each in node.walk() if each.type in _CALLS)
            self._within[node] = tuple(self._at(call, depth) for call in calls)
        return self._within[node]

    def effect(self, node: Node) -> Effect:
        return _gravest(self.within(node))

    def call(self, node: Node) -> Call | None:
        return self._facts.calls.get(node)

    def is_bot(self, node: Node) -> bool:
        return [shape_of(atom) for atom in self._facts.value(node)] == ["Bot"]

    def _at(self, node: Node, depth: int) -> Deed:
        if node not in self._known:
            self._known[node] = Deed(node, "acts")  # It stands while a recursion is followed.
            if (call := self.call(node)) is None:
                self._known[node] = Deed(node, self._effect_without_contract(node))
            elif isinstance(call.target, Api):
                self._known[node] = self._of_host(call, call.target, depth)
            elif depth < _DEEPEST:
                self._known[node] = self._of_library(call, call.target.node, depth)
        return self._known[node]

    def _effect_without_contract(self, node: Node) -> Effect:
        callee = unwrap(node.children[0])
        match self._facts.value(callee):
            case (Unknown(path=path),) if path:
                known = self._program.host.globals.get(path.partition(".")[0])
                is_pure = path.startswith(_PURE_GLOBALS) and path != "Math.random"
                return "pure" if is_pure else known.effect if known else "acts"
        return "pure" if property_name(callee) in _PURE_METHODS else "acts"

    def _of_host(self, call: Call, api: Api, depth: int) -> Deed:
        role = api.role
        if role is None or role.verb == "loads":
            return Deed(call.node, "pure" if role else api.effect)
        until = call.given(role.until)
        if role.verb == "explores" and until:
            looks = [each for each in self.within(until, depth) if each.verb == "finds"]
            if len(looks) == 1:
                return replace(looks[0], node=call.node, effect=api.effect, verb=role.verb)
        result = str(api.signatures[0].result)
        slot = role.thing and call.expected(role.thing.index)
        told = f"{slot.type if slot else ''} {result}"
        sort = min(
            ((told.find(word), sort) for word, sort in _SORTS.items() if word in told),
            default=(0, ""),
        )[1]
        sort = "item" if role.verb in ("counts", "lists", "crafts", "smelts", "eats") else sort
        thing = call.given(role.thing)
        things = () if thing and _asks_for_more(thing) else self._things(thing, depth)
        return Deed(call.node, api.effect, role.verb, things, sort, result.startswith("Array"))

    def _of_library(self, call: Call, function: Node, depth: int) -> Deed:
        """The deed of a call of a library function. One with a single main deed counts as that."""
        home = Deeds.of(self._program, self._facts.inference.entries[function.source])
        deeds = home.within(function["body"], depth + 1)
        given = {each.name: call.argument(n) for n, each in enumerate(parameters(function))}
        inner: dict[object, Deed] = {}
        for deed in (part for each in deeds for part in each.parts if part.verb):
            things = tuple(
                thing
                for own in deed.things
                for thing in (
                    self._things(given.get(own.value), depth) if own.label == VARIABLE else [own]
                )
            )
            passed = replace(deed, node=call.node, things=things)
            inner.setdefault((passed.verb, passed.names), passed)
        effect = _gravest(deeds)
        leading = [each for each in inner.values() if each.effect == effect]
        whole = leading[0] if len(leading) == 1 else Deed(call.node, effect)
        return replace(whole, inner=tuple(inner.values()))

    def _things(self, node: Node | None, depth: int) -> tuple[Term, ...]:
        found = list(self._mentioned(node, depth)) if node else []
        return tuple([each for each in found if each.label == STRING] or found[:1])

    def _mentioned(self, node: Node, depth: int) -> Iterator[Term]:
        game = self._program.host.game
        for term in self._terms.of(node).walk():
            binding = term.binding
            if term.label == STRING and term.value.isidentifier():
                tables = (game.items, game.blocks, game.entities) if game else ()
                if not tables or any(term.value in table for table in tables):
                    yield term
            elif term.label == TEMPLATE:
                yield term
            elif not binding or not binding.declarations or node.contains(binding.declarations[0]):
                continue
            elif binding.kind == "parameter" and not self.is_bot(term.node):
                yield term
            elif binding.initializer and depth < _DEEPEST:
                deeds = self.within(binding.initializer, depth + 1)
                things = [thing for deed in deeds for thing in deed.things]
                yield from dict.fromkeys(things) or self._mentioned(binding.initializer, depth + 1)


def _asks_for_more(matcher: Node) -> bool:
    """Whether a matcher tests more than a name, as in a search for low or ripe blocks."""
    return any(
        operator(node) in ("<", "<=", ">", ">=")
        and not any(property_name(each) == "distanceTo" for each in node.walk())
        for node in matcher.walk()
        if node.type == "binary_expression"
    )


def _gravest(deeds: Iterable[Deed]) -> Effect:
    return max((each.effect for each in deeds), key=_BY_WEIGHT.index, default="pure")
