"""The callbacks whose result is taken, at once, for yes or no."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from analyzer.hosts import types
from analyzer.nodes import FUNCTIONS, arguments
from analyzer.tree import Node
from analyzer.values.atoms import Closure
from analyzer.values.callbacks import SEARCHES
from analyzer.values.facts import Facts
from analyzer.values.uses import Use


class Predicate(NamedTuple):
    function: Node
    place: Node
    """Where the skill hands it over."""
    receiver: str


def predicates(facts: Facts) -> list[Predicate]:
    return facts.program.memo((Predicate, facts.entry), lambda: list(_found(facts)))


def _found(facts: Facts) -> Iterator[Predicate]:
    for use in facts.uses:
        for atom in use.value:
            if isinstance(atom, Closure) and atom in use.suspects and _is_asked(use):
                yield Predicate(atom.node, use.passed_at(atom), use.site.receiver)
    for method in facts.methods(*SEARCHES):
        for argument in arguments(method)[:1]:
            for atom in facts.value(argument):
                if isinstance(atom, Closure):
                    yield Predicate(atom.node, argument, method["function"]["property"].text)


def _is_asked(use: Use) -> bool:
    accepted = types.alternatives(use.parameter.type)
    return any(isinstance(each, types.Function) and each.synchronous for each in accepted)


def header(place: Node) -> Node | tuple[int, int]:
    """What to mark of a predicate.

    Of a function written in place, only the part before its body.
    """
    return (place.start, place["body"].start) if place.type in FUNCTIONS else place
