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
        for name, called in calls_in_modules(program).items():
            found[name] = (*found.get(name, ()), *called)
    return found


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
