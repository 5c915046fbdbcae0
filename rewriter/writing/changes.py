"""From proposals to change sets."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from dataclasses import replace

from analyzer.edits import Edit
from analyzer.entries import Entry
from analyzer.library import ChangeSet, Library, Skill
from analyzer.program import Program
from analyzer.scopes import Binding
from analyzer.tree import Node
from rewriter.flow.purity import import_of
from rewriter.proposals import Proposal
from rewriter.writing.comments import span_of
from rewriter.writing.layout import WIDTH, removal, tidied


class Composition:
    """Some of a plan's proposals, taken in any order. Each skill is written from its first code."""

    def __init__(self, program: Program) -> None:
        self._first = dict(program.library.skills)
        self._edits: dict[str, list[Edit]] = {}

    def changes(self, proposal: Proposal) -> ChangeSet:
        """The change set that adds this proposal to those that were taken."""
        first, edits = self._first | _new_entries(proposal), _by_skill(proposal)
        put = (
            _edited(first[name], [*self._edits.get(name, ()), *own])
            for name, own in edits.items()
            if name in first
        )
        return ChangeSet(tuple(put), proposal.removed)

    def take(self, proposal: Proposal) -> None:
        self._first |= _new_entries(proposal)
        for name, edits in _by_skill(proposal).items():
            self._edits.setdefault(name, []).extend(edits)


def _new_entries(proposal: Proposal) -> dict[str, Skill]:
    return {proposal.added.name: proposal.added} if proposal.added and not proposal.home else {}


def _by_skill(proposal: Proposal) -> dict[str, list[Edit]]:
    """A proposal's edits by skill. A function that joins an entry goes above its first caller."""
    edits: dict[str, list[Edit]] = {name: [] for name in _new_entries(proposal)}
    if proposal.added and proposal.home:
        first = proposal.places[0].statements[0]
        top = next(each for each in first.source.root.children if each.contains(first))
        start = span_of(top, top)[0]
        edits[proposal.home] = [Edit(start, start, proposal.added.code.rstrip("\n") + "\n\n")]
    for name, edit in proposal.edits:
        edits.setdefault(name, []).append(edit)
    return edits


def new_function(name: str, code: str, description: str, beside: Skill) -> Skill:
    """A new function as a skill, with its description as a comment, in the style of `beside`."""
    lines = textwrap.wrap(" ".join(description.split()), WIDTH - 3)
    commented = "".join(f"// {line}\n" for line in lines) + code + "\n" * beside.code.endswith("\n")
    function = Skill(name, commented, " ".join(lines))
    return replace(function, description=_in_the_style_of(beside.description, function))


def saving(library: Library, changes: ChangeSet) -> int:
    """How many tokens the changes save."""
    before = (Entry(library[name]) for name in changes.names if name in library)
    after = map(Entry, changes.put)
    return sum(e.source.token_count for e in before) - sum(e.source.token_count for e in after)


def _edited(skill: Skill, edits: list[Edit]) -> Skill:
    """The skill after the edits, without imports that only the removed code needed."""
    old, new = Entry(skill), Entry(replace(skill, code=tidied(skill.code, edits)))
    if "require" not in old.scopes.free:
        return new.skill
    idle_before = {node.text for node in _idle_imports(old.scopes.declared.values())}
    removals = []
    for statement in _idle_imports(new.scopes.declared.values()):
        if statement.text not in idle_before:
            start, end = span_of(statement, statement)
            stands_alone = new.source.data[end : end + 2] == b"\n\n"
            removals.append(removal(new.source, start if stands_alone else statement.start, end))
    return replace(skill, code=tidied(new.skill.code, removals))


def _idle_imports(declared: Iterable[Binding]) -> list[Node]:
    """The unused imports in functions.

    One at the top of an entry may be there for other entries.
    """
    bindings = [each for each in declared if each.scope.kind != "entry"]
    needed = {import_of(binding) for binding in bindings if binding.references}
    return [each for each in dict.fromkeys(map(import_of, bindings)) if each and each not in needed]


def _in_the_style_of(model: str, function: Skill) -> str:
    """The function's description, in the form of `model`.

    Voyager stores a description as the body of a function, which its prompts then show.
    """
    main = Entry(function).main
    if main is None or not model.startswith(("async function ", "function ")):
        return function.description
    head = main.source.data[main.start : main["body"].start].decode()
    return f"{head}{{\n    // {function.description}\n}}"
