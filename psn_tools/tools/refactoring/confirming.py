"""Checks a plan once more, by a brief run of the combined result against the original."""

from __future__ import annotations

from dataclasses import replace

from analyzer.program import Program
from psn_tools.gate.gate import ParallelGate
from psn_tools.text.wording import describe_case
from psn_tools.tools.refactoring.results import Refactor
from sandbox.differential.compare import Comparison, witness
from sandbox.sandbox import Sandbox

_WORLDS = 3
"""The worlds for each skill. A new function is run in those of all its callers."""


def confirmed(
    gate: ParallelGate, original: Program, tried: list[Refactor], seed: int
) -> list[Refactor]:
    """Leaves the gate with as many of the verified refactors as also pass when taken together.

    Each stands on those before it, so they are withdrawn from the end.
    """
    verified = [each for each in tried if each.status == "verified"]
    withdrawn: dict[Refactor, Refactor] = {}
    while verified and (found := _difference(gate, original, seed)):
        skill, difference = found
        needed = set(gate.program.dependencies([skill]))
        touching = (n for n, each in enumerate(verified) if needed & set(each.changes.names))
        culprit = max(touching, default=0)
        for each in verified[culprit:]:
            reason = f"together with the others, {skill} {difference}"
            withdrawn[each] = replace(each, status="rejected", reason=reason, basis=None)
        verified, gate.program = verified[:culprit], original
        for each in verified:
            gate.program = gate.program.updated(each.changes)
    return [withdrawn.get(each, each) for each in tried]


def _difference(gate: ParallelGate, original: Program, seed: int) -> tuple[str, str] | None:
    """The first changed skill that behaves differently, and how."""
    changed = (skill.name for skill in original.library.changes_to(gate.library).put)
    skills = [name for name in changed if name in original.entries and original.entries[name].main]

    def run(sandbox: Sandbox, skill: str) -> Comparison:
        return witness(sandbox, original, gate.program, skill, seed, _WORLDS)

    for comparison in list(gate.pool.map(run, skills)):
        if example := comparison.counterexample:
            return comparison.name, (
                f"behaves differently when {describe_case(example.case)}: at step {example.step}, "
                f"the old version does `{example.old}` and the new one `{example.new}`"
            )
    return None
