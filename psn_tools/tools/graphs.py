"""The call graph of a library, as a value and in the formats that other tools read."""

from __future__ import annotations

from dataclasses import dataclass

from analyzer.graph import call_graph, calls, fan_in, r_struct
from analyzer.library import Library
from analyzer.program import Program
from psn_tools.text.terminal import counted, printable


@dataclass(frozen=True)
class GraphSkill:
    name: str
    calls: tuple[str, ...]
    """The other skills that it calls or passes on as values."""
    primitives: tuple[str, ...]
    fan_in: int
    """How many other skills call it."""


@dataclass(frozen=True)
class Graph:
    skills: tuple[GraphSkill, ...]
    r_struct: float
    """The share of skills with more than one caller."""


def graph(library: Library) -> Graph:
    """Which skill calls which, taken from the code and not from any stored edges."""
    program = Program(library)
    callers = fan_in(program)
    skills = (
        GraphSkill(name, called, program.primitives(name) if name in library else (), callers[name])
        for name, called in calls(program).items()
    )
    return Graph(tuple(skills), r_struct(program))


def as_text(result: Graph) -> str:
    width = max((len(skill.name) for skill in result.skills), default=0)
    width = max(width, len("Skill"))
    lines = [f"{'Skill':{width}}  Callers  Calls [and primitives]"]
    for skill in sorted(result.skills, key=lambda skill: -skill.fan_in):
        primitives = f"[{', '.join(skill.primitives)}]" if skill.primitives else ""
        called = f"{', '.join(skill.calls)} {primitives}".strip()
        lines.append(f"{skill.name:{width}}  {skill.fan_in:7}  {called}".rstrip())
    edges = sum(len(skill.calls) for skill in result.skills)
    reused = sum(skill.fan_in > 1 for skill in result.skills)
    summary = (
        f"{counted(len(result.skills), 'skill')}, {counted(edges, 'call')} between them. "
        f"R_struct is {result.r_struct:.2f}: {reused} with more than one caller."
    )
    return printable("\n".join([*lines, "", summary]))


def as_dot(result: Graph) -> str:
    lines = [f"  {_quoted(skill.name)};" for skill in result.skills]
    lines += (f"  {_quoted(s.name)} -> {_quoted(to)};" for s in result.skills for to in s.calls)
    return "\n".join(["digraph skills {", "  rankdir=LR;", "  node [shape=box];", *lines, "}"])


def as_graphml(library: Library) -> str:
    import networkx

    arrows = networkx.relabel_nodes(call_graph(Program(library)), printable)
    networkx.set_node_attributes(arrows, dict(arrows.in_degree()), "fan_in")
    return "\n".join(networkx.generate_graphml(arrows))


def _quoted(name: str) -> str:
    return '"' + printable(name).replace("\\", "\\\\").replace('"', '\\"') + '"'
