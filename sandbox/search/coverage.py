"""What a set of hit probes says about the code."""

from __future__ import annotations

from collections.abc import Iterable, Set
from typing import NamedTuple

from analyzer.entries import Entry
from analyzer.modules.reach import out_of_reach
from analyzer.program import Definition, Program
from analyzer.tree import Node
from sandbox.instrument import Hit, Instrumented, instrumented
from sandbox.link import running_entry


class Site(NamedTuple):
    """One probe of an entry."""

    part: Instrumented
    probe: int

    @property
    def hit(self) -> Hit:
        return self.part.hits[self.probe]

    @property
    def node(self) -> Node:
        return self.part.probes[self.probe].node

    @property
    def is_branch(self) -> bool:
        return self.part.probes[self.probe].is_branch


def own_sites(program: Program, skill: str) -> tuple[Site, ...]:
    """The probes of a skill's entry, with its main function as the host would run it.

    A function that a later one of the same name replaces is left out, as nothing can call it.
    """
    return program.memo(("own sites", skill), lambda: _own_sites(program, skill))


def _own_sites(program: Program, skill: str) -> tuple[Site, ...]:
    entry, runner = program.skills[skill], running_entry(program, skill)
    dead = replaced_functions(program, entry) + out_of_reach(program, entry)
    sites = [site for site in _sites(entry) if not any(f.contains(site.node) for f in dead)]
    binding = runner.scopes.top.bindings.get(entry.main_name or "")
    if runner is not entry and runner not in program.helpers and binding and binding.function:
        sites += (site for site in _sites(runner) if binding.function.contains(site.node))
    return tuple(sites)


def _sites(entry: Entry) -> list[Site]:
    part = instrumented(entry)
    return [Site(part, number) for number in range(len(part.probes))]


def replaced_functions(program: Program, entry: Entry) -> list[Node]:
    """The top-level functions of an entry that lose to a later one, or to one of the host."""
    if entry.is_module or not program.host.linker.joins:
        return []
    replaced: list[Node] = []
    for name, binding in entry.scopes.top.bindings.items():
        meaning = program.lookup(name)
        wins = isinstance(meaning, Definition) and meaning.entry is entry
        losers = binding.declarations[: -1 if wins else None] if binding.kind == "function" else []
        replaced += (identifier.parent for identifier in losers if identifier.parent)
    return replaced


def branch_coverage(sites: Iterable[Site], hits: Set[Hit]) -> float:
    taken = [site.hit in hits for site in sites if site.is_branch]
    return sum(taken) / len(taken) if taken else 0.0


def missed_lines(sites: Iterable[Site], hits: Set[Hit], skill: str) -> tuple[int, ...]:
    """Where each branch of this skill's code that was never taken begins."""
    missed = (site for site in sites if site.is_branch and site.hit not in hits)
    return tuple(sorted({site.node.line for site in missed if site.hit[0] == skill}))
