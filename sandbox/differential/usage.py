"""Whether the runs that agreed made any use of the values that changed.

A version is run again with something else in the place of one value. If it then behaves as it did
in every world, those worlds say nothing about that value.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

from analyzer.edits import Edit, apply_edits
from analyzer.entries import Entry
from analyzer.library import ChangeSet, Skill
from analyzer.nodes import FUNCTIONS, outermost
from analyzer.program import Program
from analyzer.tree import Node
from sandbox.differential.agreement import difference, is_conclusive
from sandbox.differential.dead_code import is_never_read
from sandbox.differential.gaps import ChangedCode
from sandbox.differential.values import Value, lacking, values_in
from sandbox.instrument import TIE, Hit
from sandbox.outcomes import Outcome
from sandbox.sandbox import Sandbox

_FIRST_BATCH = 4


@dataclass
class Suspect:
    """A value that only one version has."""

    side: int
    value: Value
    guard: Hit | None
    """The probe in front of it. None if it is evaluated as its entry loads."""
    replayed: int = 0
    """How many of the runs are known not to depend on it."""
    mutants: list[Program] | None = None
    """Its version with each stand-in that has made no difference yet."""

    @property
    def key(self) -> tuple[int, str, int]:
        return self.side, self.value.part.entry.name, self.value.node.index


class Usage:
    def __init__(self, versions: Sequence[Program], skill: str, changed: ChangedCode) -> None:
        self._versions, self._skill, self._changed = versions, skill, changed
        self._runs: list[tuple[Outcome, Outcome]] = []
        self._used: set[tuple[int, str, int]] = set()
        self.others: Sequence[Usage] = ()
        """Those of other skills, whose runs count too."""

    def note(self, old: Outcome, new: Outcome) -> None:
        """Takes two runs that agreed to their end."""
        if self._suspects:
            self._runs.append((old, new))

    def unused(self, hits: Sequence[Set[Hit]]) -> list[Suspect]:
        """The values not yet seen to matter. Those in code that never ran are left to the gaps."""
        used = self._used.union(*(other._used for other in self.others))
        return [
            each
            for each in self._suspects
            if each.key not in used
            and (each.guard is None or each.guard in hits[each.side])
            and not _is_probed_bound(each.value, hits[each.side])
        ]

    def settle(self, sandbox: Sandbox, hits: Sequence[Set[Hit]]) -> bool:
        """Whether every value mattered in some run. It stops at the first that did not."""
        return all(self._matters(sandbox, suspect) for suspect in self.unused(hits))

    @cached_property
    def _suspects(self) -> list[Suspect]:
        values = [[v for part in own for v in values_in(part)] for own in self._changed.parts]
        return [each for side in (0, 1) for each in self._suspects_of(side, values)]

    def _suspects_of(self, side: int, values: Sequence[Sequence[Value]]) -> Iterator[Suspect]:
        live = {site.hit for site in self._changed.sites[side]}
        for value in lacking(values[side], values[1 - side]):
            entry, guard = value.part.entry, _guard(value)
            if (
                entry.name in self._changed.edited
                and (guard is None or guard in live)
                and not _is_inert(entry, value.node)
                and not is_never_read(self._versions[side], self._skill, entry, value.node)
            ):
                yield Suspect(side, value, guard)

    def _matters(self, sandbox: Sandbox, suspect: Suspect) -> bool:
        fresh = (pair[suspect.side] for pair in self._runs[suspect.replayed :])
        runs = [run for run in fresh if suspect.guard is None or suspect.guard in run.hits]
        suspect.replayed = len(self._runs)
        for batch in _growing_batches(runs):
            if suspect.mutants is None:
                suspect.mutants = list(_mutants(self._versions[suspect.side], suspect.value))
            for mutant in suspect.mutants[:]:
                if self._departs(sandbox, mutant, batch):
                    suspect.mutants.remove(mutant)
                    # Any of several rivals may be the one that took its place.
                    if not (suspect.value.rivals and suspect.mutants):
                        self._used.add(suspect.key)
                        return True
        return False

    def _departs(self, sandbox: Sandbox, mutant: Program, runs: Sequence[Outcome]) -> bool:
        """Whether a mutant acts, ends or reads otherwise than its original did in these runs."""
        again = sandbox.probe(mutant, self._skill, [run.case for run in runs])
        return any(
            not is_conclusive(after)
            or difference(before, after)
            or _reads(mutant, before) != _reads(mutant, after)
            for before, after in zip(runs, again, strict=False)
        )


def _growing_batches(runs: Sequence[Outcome]) -> Iterator[Sequence[Outcome]]:
    start, size = 0, _FIRST_BATCH
    while batch := runs[start : start + size]:
        yield batch
        start, size = start + size, size * 3


def _reads(program: Program, run: Outcome) -> list[object]:
    """What a run asked of the host. To hand a value to another skill is not yet to use it."""
    return [question for question in run.questions if question[0] not in program.skills]


def _guard(value: Value) -> Hit | None:
    part = value.part
    for node in (value.node, *value.node.ancestors()):
        if node.type in FUNCTIONS and node is not value.node:
            node = node["body"]
        if node in part.guards:
            return part.hits[part.guards[node]]
    return None


def _is_probed_bound(value: Value, hits: Set[Hit]) -> bool:
    """Whether it is one side of a comparison of numbers, which must be tried at its bounds."""
    holder = outermost(value.node).parent
    first = value.part.comparisons.get(holder) if holder else None
    return first is not None and not hits.isdisjoint(value.part.hits[first : first + TIE])


def _is_inert(entry: Entry, node: Node) -> bool:
    """Whether a value only goes to the console, names a type, or is a directive."""
    holder = outermost(node).parent or node
    beside = holder.children if holder.type == "binary_expression" else ()
    if holder.type == "expression_statement" or any("typeof" in each.tokens for each in beside):
        return True
    calls = (each.parent for each in node.ancestors() if each.type == "arguments")
    owners = (call.children[0].field("object") for call in calls if call)
    return any(o and o.text == "console" and not entry.scopes.binding(o) for o in owners)


def _mutants(program: Program, value: Value) -> Iterator[Program]:
    entry, node = value.part.entry, value.node
    start, end = (offset - entry.source.own.start for offset in (node.start, node.end))
    for text in value.stand_ins():
        code = apply_edits(entry.skill.code, [Edit(start, end, text)])
        if not Entry(replace(entry.skill, code=code)).source.problems:
            yield _with_code(program, entry.name, code)


def _with_code(program: Program, name: str, code: str) -> Program:
    """The program with other code for one of its entries or helper files."""
    library = program.library
    if name in library.skills:
        return program.updated(ChangeSet(put=(replace(library.skills[name], code=code),)))

    def edited(helper: Skill) -> Skill:
        return replace(helper, code=code) if name in (helper.name, f"{helper.name}.js") else helper

    helpers = tuple(map(edited, library.host.helpers))
    return Program(replace(library, host=replace(library.host, helpers=helpers)))
