"""All that is known about one entry, gathered once for every rule."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, wraps
from typing import Any, TypeVar

from analyzer.hosts.types import Meaning
from analyzer.nodes import parameters, property_name
from analyzer.program import Entry, Program
from analyzer.tree import Node
from analyzer.values import sites
from analyzer.values.atoms import Closure, Value, contents, is_open, shape_of
from analyzer.values.calls import Call, passed_values, resolve_call
from analyzer.values.fitting import fits
from analyzer.values.frames import Frame, Inference
from analyzer.values.results import MAX_CALL_DEPTH
from analyzer.values.signatures import swapped
from analyzer.values.sites import Site
from analyzer.values.uses import Use, with_parts

T = TypeVar("T")

MAX_FOLLOWED = 40
"""How many calls the arguments of one call are followed through."""
_DEEPEST_ENTERED = 3
_LARGEST_ENTERED = 200
"""The most nodes in the entry of a function that is entered."""


class Facts:
    def __init__(self, program: Program, entry: Entry) -> None:
        self.program = program
        self.entry = entry
        self.host = program.host
        self.source = entry.source
        self.inference = Inference.of(program)
        self.inference.admit(entry)
        self.control = self.inference.control
        self.frame = self.inference.base
        self.value = self.frame.value
        self.answers: dict[object, Any] = {}
        """What `once` has worked out."""
        self._open: dict[Node, tuple[list[Site], list[Node]]] = {}

    @staticmethod
    def of(program: Program, entry: Entry) -> Facts:
        return program.memo((Facts, entry), lambda: Facts(program, entry))

    def inside(self, call: Call) -> Facts | None:
        """The facts of a small function of the library, with the arguments of one call of it."""
        if not isinstance(call.target, Closure) or len(self.frame.arguments) >= _DEEPEST_ENTERED:
            return None
        function = call.target.node
        entry = self.inference.entries[function.source]
        if function in self.frame.arguments or len(entry.source.nodes) > _LARGEST_ENTERED:
            return None
        if (Facts, call) not in self.answers:
            inner = self.answers[Facts, call] = Facts(self.program, entry)
            given = passed_values(self.frame, call, function, blame=False)
            inner.frame = self.frame.entering(function, given)
            inner.value = inner.frame.value
        found: Facts = self.answers[Facts, call]
        return found

    @cached_property
    def calls(self) -> dict[Node, Call]:
        """The calls and `new` expressions whose function is known."""
        nodes = self.source.of_type("call_expression", "new_expression")
        return {node: call for node in nodes if (call := resolve_call(self.frame, node))}

    def accesses(self, *names: str) -> list[Node]:
        """The expressions `a.name` and `a["name"]` with these names, on whatever object."""
        return [node for name in names for node in self._accesses.get(name, ())]

    @cached_property
    def _accesses(self) -> dict[str | None, list[Node]]:
        found: dict[str | None, list[Node]] = {}
        for node in self.source.of_type("member_expression", "subscript_expression"):
            found.setdefault(property_name(node), []).append(node)
        return found

    def methods(self, *names: str) -> list[Node]:
        """The calls of methods with these names, on whatever object."""
        return [call for name in names for call in self._methods.get(name, ())]

    @cached_property
    def _methods(self) -> dict[str, list[Node]]:
        found: dict[str, list[Node]] = {}
        for call in self.source.of_type("call_expression"):
            if call.children[0].type == "member_expression":
                found.setdefault(call.children[0].children[-1].text, []).append(call)
        return found

    @cached_property
    def swaps(self) -> dict[Call, tuple[int, int]]:
        return {call: pair for call in self.calls.values() if (pair := swapped(self.frame, call))}

    @cached_property
    def sites(self) -> list[Site]:
        found: list[Site] = []
        for call in self.calls.values():
            found += sites.argument_sites(self.frame, call, self.swaps.get(call, ()))
        of_type = self.source.of_type
        for finder, nodes in (
            (sites.access_sites, of_type("member_expression", "subscript_expression")),
            (sites.pattern_sites, of_type("object_pattern")),
            (sites.comparison_sites, of_type("binary_expression", "switch_statement")),
            (sites.comparison_sites, self.methods("includes", "has", "indexOf")),
            (sites.iteration_sites, self.methods("forEach", "map")),
        ):
            for node in nodes:
                found += finder(self.frame, node)
        return found

    @cached_property
    def entered(self) -> list[tuple[Call, Node, Frame]]:
        """Each function that a call's arguments reach, with the frame in which they have come."""
        found = []
        for call in self.calls.values():
            if not isinstance(call.target, Closure) or call in self.swaps:
                continue
            if self._passes_anything(call, call.target.node):
                given = passed_values(self.frame, call, call.target.node, blame=True)
                found += [(call, *step) for step in self._follow(call.target.node, given)]
        return found

    @cached_property
    def uses(self) -> list[Use]:
        uses = [Use(s, s.parameter, s.value(self.frame), s.node, False) for s in self.sites]
        for _, function, frame in self.entered:
            for site in self._open_parts(function)[0]:
                value = site.value(frame)
                if _is_blamed(value) and frame.reaches(site.node):
                    uses.append(Use(site, site.parameter, value, site.node, True))
        return [part for use in uses for part in with_parts(use)]

    def uses_of(self, *meanings: Meaning) -> list[Use]:
        """The uses that ask for something of one of these meanings."""
        return [use for meaning in meanings for use in self._by_meaning.get(meaning, ())]

    @cached_property
    def _by_meaning(self) -> dict[Meaning, list[Use]]:
        found: dict[Meaning, list[Use]] = {}
        for use in self.uses:
            for meaning in use.meanings:
                found.setdefault(meaning, []).append(use)
        return found

    def _passes_anything(self, call: Call, function: Node) -> bool:
        """Whether the call passes more than the bot, or omits a parameter that has no default."""
        if any(shape_of(a) != "Bot" for each in call.arguments for a in self.value(each)):
            return True
        return any(each.default is None for each in parameters(function)[call.count :])

    def _follow(self, function: Node, given: tuple[Value, ...]) -> Iterator[tuple[Node, Frame]]:
        steps = [(function, self.frame.entering(function, given))]
        for function, frame in steps:
            yield function, frame
            if len(frame.arguments) < MAX_CALL_DEPTH and len(steps) < MAX_FOLLOWED:
                for node in self._open_parts(function)[1]:
                    steps += _step(frame, node) if len(steps) < MAX_FOLLOWED else ()

    def _open_parts(self, function: Node) -> tuple[list[Site], list[Node]]:
        """The sites in a function, and its calls of others, that depend on a parameter."""
        owner = Facts.of(self.program, self.inference.entries[function.source])
        if function not in owner._open:
            inside = [site for site in owner.sites if function.contains(site.node)]
            miswired = {site.whole for site in inside if self._is_miswired(site)}
            onward = (
                node
                for node, call in owner.calls.items()
                if function.contains(node)
                and node not in miswired
                and isinstance(call.target, Closure)
                if any(is_open(self.value(each)) for each in call.arguments)
            )
            asking = [s for s in inside if s.whole not in miswired and is_open(s.value(self.frame))]
            owner._open[function] = asking, list(onward)
        return owner._open[function]

    def _is_miswired(self, site: Site) -> bool:
        """The function's own values do not fit here, so its callers are not to blame."""
        own = (atom for atom in site.value(self.frame) if atom.origin)
        return any(fits(self.host, atom, site.parameter.type) is False for atom in own)


def once(question: Callable[[Facts, Node], T]) -> Callable[[Facts, Node], T]:
    """Keeps the answer for each node, as many rules ask the same. It must not be changed."""

    @wraps(question)
    def answer(facts: Facts, node: Node) -> T:
        key = (question, node)
        if key not in facts.answers:
            facts.answers[key] = question(facts, node)
        found: T = facts.answers[key]
        return found

    return answer


def _step(frame: Frame, node: Node) -> list[tuple[Node, Frame]]:
    call = resolve_call(frame, node)
    if call is None or not isinstance(call.target, Closure) or call.target.node in frame.arguments:
        return []
    function = call.target.node
    given = passed_values(frame, call, function, blame=False)
    if not any(map(_is_blamed, given)) or not frame.reaches(node):
        return []
    return [(function, frame.entering(function, given))]


def _is_blamed(value: Value, depth: int = 3) -> bool:
    return any(
        atom.via or (depth and any(_is_blamed(inner, depth - 1) for inner in contents(atom)))
        for atom in value
    )
