"""The call graph between skills, and how much reuse it shows."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from analyzer.modules.calls import calls_in_modules
from analyzer.program import Program

if TYPE_CHECKING:
    import networkx


def calls(program: Program) -> dict[str, tuple[str, ...]]:
    """For each skill, the others that it calls or passes on. A module counts by its functions."""
    return program.memo(calls, lambda: _calls(program))


def _calls(program: Program) -> dict[str, tuple[str, ...]]:
    scripts = {name: None for name, entry in program.entries.items() if not entry.is_module}
    found = {name: tuple(n for n in program.callees(name) if n in scripts) for name in scripts}
    if program.modules.by_path:
        for name in scripts:
            found[name] += _imported_functions(program, name)
        for name, called in calls_in_modules(program).items():
            found[name] = (*found.get(name, ()), *called)
    return found


def _imported_functions(program: Program, script: str) -> tuple[str, ...]:
    """The skills of the library's own modules that are behind the primitives of a script."""
    meant = set()
    for owner, _, member in (each.partition(".") for each in program.primitives(script)):
        wanted = program.host.imports.get(owner)
        if wanted and (module := program.modules.target("", wanted.specifier)):
            meant.add((module.name, member or wanted.name))
    return tuple(name for name, each in program.skills.items() if (each.name, each.export) in meant)


def fan_in(program: Program) -> Counter[str]:
    """How many other skills call each."""
    return Counter(name for called in calls(program).values() for name in called)


def call_graph(program: Program) -> networkx.DiGraph[str]:
    import networkx  # It takes longer to import than a library takes to lint.

    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_nodes_from(calls(program))
    graph.add_edges_from((name, to) for name, called in calls(program).items() for to in called)
    return graph


def r_struct(program: Program) -> float:
    """The share of skills with more than one distinct caller."""
    reused = sum(count > 1 for count in fan_in(program).values())
    return reused / len(calls(program)) if reused else 0.0


def token_count(program: Program) -> int:
    """The size of the library, comments aside."""
    return sum(entry.source.token_count for entry in program.entries.values())
