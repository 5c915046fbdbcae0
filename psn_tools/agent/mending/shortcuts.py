"""Patches that silence a defect and do not mend it, as far as the code alone shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from analyzer.hosts.types import Verb
from analyzer.lint import lint
from analyzer.nodes import arguments, property_name
from analyzer.program import Program
from analyzer.tree import Node
from analyzer.values.atoms import Closure
from analyzer.values.calls import Call
from analyzer.values.facts import Facts
from psn_tools.gate.change import Change
from psn_tools.tools.linting.suppression import unsuppressed

_WORK: tuple[Verb, ...] = (
    "mines", "crafts", "smelts", "places", "kills", "attacks", "equips", "eats", "drinks", "sleeps",
    "stores", "takes", "drops", "uses", "fishes", "moves", "explores",
)  # fmt: skip


def shortcuts(change: Change) -> Iterator[str]:
    """Each is worded for the model."""
    old, new, names = change.old, change.new, [entry.name for entry in change.edited]
    if _suppressed(new, names) > _suppressed(old, names):
        yield "a psn-ignore comment mends nothing; remove the cause"
    if any(old.entries[name].source.problems for name in names):
        return  # What broken code was to do cannot be read from its tree.
    if _swallowed(new, names) > _swallowed(old, names):
        yield "it adds a handler that swallows errors; remove the cause, or throw again"
    if len(_nodes(new, names, "throw_statement")) < len(_nodes(old, names, "throw_statement")):
        yield "it removes a `throw`; keep each, so that a failure is still reported"
    if deleted := _deleted_work(old, new, names):
        yield f"it deletes work ({', '.join(deleted)}); mend each such call, and keep it"


def work_in(program: Program, entries: Iterable[str]) -> list[Call]:
    """The calls that change the game, by themselves or through a function of the library."""
    return [call for call in _calls(program, entries) if _verbs(program, call)]


def _calls(program: Program, entries: Iterable[str]) -> list[Call]:
    facts = (Facts.of(program, program.entries[name]) for name in entries)
    return [call for each in facts for call in each.calls.values()]


def _verbs(program: Program, call: Call) -> set[Verb]:
    """A function of the same entry has none, because its own calls are counted."""
    calls = [call]
    if isinstance(call.target, Closure) and call.target.node.source is not call.node.source:
        homes = (n for n, e in program.entries.items() if e.source is call.target.node.source)
        calls = _calls(program, program.dependencies(homes))
    return {each.verb for each in calls if each.verb and each.verb in _WORK}


def _deleted_work(old: Program, new: Program, names: list[str]) -> list[str]:
    """A call may give way to another of its kind, or to a skill that makes one."""
    before, after = work_in(old, names), work_in(new, names)
    done = Counter(verb for call in after for verb in _verbs(new, call))
    lost = Counter(call.verb for call in before if call.verb) - done
    if not lost and len(after) >= len(before):
        return []
    return list(Counter(call.name for call in before) - Counter(call.name for call in after))


def _suppressed(program: Program, names: list[str]) -> int:
    findings = lint(program, names)
    return len(findings) - len(unsuppressed(program, findings))


def _swallowed(program: Program, names: list[str]) -> int:
    """How many places end an error: handlers that do not throw, and `return` in `finally`."""
    calls = _nodes(program, names, "call_expression")
    chained = (each for each in calls if _handles_rejection(each))
    handlers = [*_nodes(program, names, "catch_clause"), *(c["arguments"] for c in chained)]
    endings = _nodes(program, names, "finally_clause")
    quiet = sum(not _holds(handler, "throw_statement") for handler in handlers)
    return quiet + sum(_holds(ending, "return_statement") for ending in endings)


def _handles_rejection(call: Node) -> bool:
    method = property_name(call["function"])
    return method in ("catch", "allSettled") or (method == "then" and len(arguments(call)) > 1)


def _holds(node: Node, kind: str) -> bool:
    return any(each.type == kind for each in node.walk())


def _nodes(program: Program, names: list[str], kind: str) -> list[Node]:
    return [node for name in names for node in program.entries[name].source.of_type(kind)]
