"""The last stage, for a change that claims to keep behaviour: old against new."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.findings import Finding
from psn_tools.gate.change import Change
from psn_tools.gate.objections import at_line
from psn_tools.wording import describe_case
from sandbox.differential.compare import Comparison, Effort, Trial, conclude
from sandbox.sandbox import Sandbox

DIFFERENT = "different-behaviour"
UNVERIFIED = "unverified"

_FOR_AN_EDIT = Effort(exploring=48, aimed=12, searching=360)
_FOR_A_CALLER = Effort(exploring=12, aimed=0, searching=0)


def compare_versions(sandbox: Sandbox, change: Change, seed: int) -> list[Comparison]:
    """Callers are run too, as they pass the arguments that matter, but the edits get the search."""
    edited = {entry.name for entry in change.edited}
    names = sorted(filter(change.existed, change.affected), key=lambda name: name not in edited)
    trials: list[Trial] = []
    for name in names:
        trial = Trial(change.old, change.new, name, seed=seed)
        trial.begin(sandbox, _FOR_AN_EDIT if name in edited else _FOR_A_CALLER)
        if trial.counterexample:
            return [trial.verdict()]
        trials.append(trial)
    searched = [trial for trial in trials if trial.skill in edited]
    return conclude(sandbox, trials, _FOR_AN_EDIT, searched or trials)


def objections_to(change: Change, comparisons: list[Comparison]) -> Iterator[Finding]:
    """A comparison that is not conclusive does not pass."""
    told: set[str] = set()
    for comparison in comparisons:
        entry, example = change.new.entries[comparison.name], comparison.counterexample
        if example:
            message = (
                f"it behaves differently when {describe_case(example.case)}: at step "
                f"{example.step}, the old version does `{example.old}` and the new one "
                f"`{example.new}`"
            )
            yield at_line(entry, None, DIFFERENT, message)
        elif comparison.verdict == "inconclusive" and comparison.reason not in told:
            told.add(comparison.reason)
            yield at_line(entry, None, UNVERIFIED, comparison.reason)
