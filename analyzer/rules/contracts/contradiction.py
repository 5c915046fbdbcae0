"""Notices that a library calls a primitive as if it had other parameters than the stock one."""

from __future__ import annotations

from analyzer.dependence import question
from analyzer.program import Program
from analyzer.rules.contracts import (
    argument_type,
    async_callback,
    extra_argument,
    missing_argument,
    swapped_arguments,
)
from analyzer.tree import Node
from analyzer.values.atoms import Api
from analyzer.values.facts import Facts

_OF_SIGNATURES = (
    argument_type,
    async_callback,
    extra_argument,
    missing_argument,
    swapped_arguments,
)
_ENOUGH = 3
"""So many calls that fit show that the signature holds, and as many that do not, that it fails."""
_MOST_SKILLS = 20


def contradicted_at(facts: Facts, place: Node | tuple[int, int]) -> str | None:
    """The primitive that is called at this place, if the library's calls of it hardly ever fit."""
    if (call := _primitive_call(facts, place)) is None:
        return None
    name = facts.calls[call].name
    return name if _is_contradicted(facts.program, name) else None


@question
def _is_contradicted(program: Program, primitive: str) -> bool:
    fitting, misfits = 0, list[int]()
    for skill in program.mentioners(primitive)[:_MOST_SKILLS]:
        facts = Facts.of(program, program.entries[skill])
        reports = (report for rule in _OF_SIGNATURES for report in rule.check.check(facts))
        faulty = {_primitive_call(facts, report.place) for report in reports}
        calls = {node for node, call in facts.calls.items() if call.name == primitive}
        fitting += len(calls - faulty)
        misfits += [len(calls & faulty)] if calls & faulty else []
        if fitting >= _ENOUGH:
            return False
    is_habit = len(misfits) > 1 or sum(misfits) >= _ENOUGH
    return is_habit and sum(misfits) >= _ENOUGH * fitting


def _primitive_call(facts: Facts, place: Node | tuple[int, int]) -> Node | None:
    """The innermost one around the place."""
    start = place.start if isinstance(place, Node) else place[0]
    around = (
        node
        for node, call in facts.calls.items()
        if node.start <= start < node.end
        and isinstance(call.target, Api)
        and call.name in facts.host.primitives
    )
    return max(around, key=lambda node: node.index, default=None)
