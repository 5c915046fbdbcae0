"""A fragment split into what must be equal in its siblings, and the values that may differ."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from analyzer.scopes import Binding
from analyzer.tree import Node
from rewriter.flow.exits import Exits, exits_of
from rewriter.flow.purity import import_of
from rewriter.flow.timing import UnsafeError, may_repeat
from rewriter.flow.variables import variables_of
from rewriter.matching.fragments import Fragment
from rewriter.matching.terms import (
    ARITHMETIC,
    ARRAY,
    CONSTANT,
    STRING,
    TEXT,
    VARIABLE,
    VECTOR,
    Term,
)


@dataclass(frozen=True, eq=False)
class Site:
    """A fragment that a call can replace."""

    fragment: Fragment
    exits: Exits
    assigned: tuple[Binding, ...]
    results: tuple[Binding, ...]
    skeleton: tuple[object, ...]
    slots: tuple[Term, ...]
    """The values that could be computed before the fragment starts, and so be arguments."""
    variables: tuple[Binding, ...]
    """The variables that the fragment declares or assigns, in the same order for equal
    skeletons."""

    @property
    def skill(self) -> str:
        return self.fragment.skill


def site_of(fragment: Fragment) -> Site | str:
    """The fragment as a site, or the reason why it cannot move."""
    try:
        exits, flow = exits_of(fragment), variables_of(fragment)
    except UnsafeError as error:
        return str(error)
    stops_early = exits.returns and not exits.ends_function
    if stops_early and not (len(flow.results) <= 1 and set(flow.results) <= set(exits.proven)):
        return "it both returns early and leaves values for the rest of the skill"
    reader = _Reader(fragment, flow.assigned)
    for term in fragment.terms:
        reader.read(term)
    results = () if exits.always_returns else flow.results
    parts = tuple(reader.skeleton), tuple(reader.slots), tuple(reader.numbers)
    return Site(fragment, exits, flow.assigned, results, *parts)


def apart(sites: Iterable[Site]) -> tuple[Site, ...]:
    """The sites, without any that overlaps an earlier one."""
    kept, taken = list[Site](), set[tuple[str, int]]()
    for site in sites:
        marks = {(site.skill, node.index) for node in site.fragment.nodes}
        if taken.isdisjoint(marks):
            kept.append(site)
            taken |= marks
    return tuple(kept)


def is_bot(term: Term) -> bool:
    return term.label == VARIABLE and term.value == "bot"


def is_passable(term: Term, fragment: Fragment, assigned: tuple[Binding, ...]) -> bool:
    """Whether the value is the same if it is worked out once, before the fragment starts."""
    if term.label in (STRING, CONSTANT, TEXT):
        return True
    if term.label == VARIABLE:
        own = fragment.declares(term.binding) or term.binding in assigned
        return not (own or is_bot(term) or import_of(term.binding))
    if term.label in (ARRAY, VECTOR):
        # An object that is made anew each time could be changed in between.
        if may_repeat(term.node, fragment.run[0].parent or term.node) or (
            term.label == VECTOR
            and fragment.declares(fragment.outline.scopes.binding(term.node["constructor"]))
        ):
            return False
    elif term.label not in ARITHMETIC or any(child.label == STRING for child in term.children):
        return False
    return all(is_passable(child, fragment, assigned) for child in term.children)


def import_key(term: Term) -> tuple[str, str] | None:
    statement = import_of(term.binding)
    if statement is None:
        return None
    return term.value, "".join(statement.text.replace("'", '"').split()).rstrip(";")


def up_to_names(terms: Iterable[Term], within: Node) -> tuple[object, ...]:
    """A key that is equal for code that differs only in spelling and in its own declared names."""
    numbers: dict[Binding, int] = {}

    def key(term: Term) -> object:
        binding = term.binding
        if binding and binding.declarations and within.contains(binding.declarations[0]):
            return numbers.setdefault(binding, len(numbers))
        # A name that is private to its entry equals no name of another.
        private = binding if binding and binding.declarations else None
        return term.label, term.value, len(term.children), private

    return tuple(key(part) for term in terms for part in term.walk())


class _Reader:
    def __init__(self, fragment: Fragment, assigned: tuple[Binding, ...]) -> None:
        self.fragment, self.assigned = fragment, assigned
        self.skeleton: list[object] = []
        self.slots: list[Term] = []
        self.numbers: dict[Binding, int] = {}

    def read(self, term: Term) -> None:
        binding = term.binding
        if is_passable(term, self.fragment, self.assigned):
            self.skeleton.append(None)
            self.slots.append(term)
        elif binding and (binding in self.assigned or self.fragment.declares(binding)):
            number = self.numbers.setdefault(binding, len(self.numbers))
            self.skeleton.append((number, binding in self.assigned))
        else:
            self.skeleton.append(import_key(term) or (term.label, term.value, len(term.children)))
            for child in term.children:
                self.read(child)
