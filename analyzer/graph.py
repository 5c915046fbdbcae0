"""The call graph between skills, and how much reuse it shows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from analyzer.program import Program

if TYPE_CHECKING:
    import networkx


def call_graph(program: Program) -> networkx.DiGraph[str]:
    """An arrow leads from each skill to each other skill that it calls or passes on."""
    import networkx  # It takes longer to import than a library takes to lint.

    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_nodes_from(program.entries)
    graph.add_edges_from((name, to) for name in program.entries for to in program.callees(name))
    return graph


def r_struct(program: Program) -> float:
    """The share of skills with more than one distinct caller."""
    reused = sum(len(program.callers(name)) > 1 for name in program.entries)
    return reused / len(program.entries) if program.entries else 0.0


def token_count(program: Program) -> int:
    """The size of the library, comments aside."""
    return sum(entry.source.token_count for entry in program.entries.values())
