"""What a set of hit probes says about the code."""

from __future__ import annotations

from collections.abc import Set

from sandbox.instrument import Instrumented
from sandbox.outcomes import Hit


def branch_coverage(part: Instrumented, hits: Set[Hit]) -> float:
    """The share of one entry's branches that were taken."""
    taken = [(part.entry.name, n) in hits for n, probe in enumerate(part.probes) if probe.is_branch]
    return sum(taken) / len(taken) if taken else 0.0


def missed_lines(part: Instrumented, hits: Set[Hit]) -> tuple[int, ...]:
    """Where each branch that was never taken begins."""
    missed = (p for n, p in enumerate(part.probes) if (part.entry.name, n) not in hits)
    return tuple(sorted({probe.node.line for probe in missed if probe.is_branch}))
