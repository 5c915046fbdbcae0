"""The last stage, for a change that claims to keep behaviour: old against new."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.findings import Finding
from psn_tools.gate.change import Change
from psn_tools.gate.objections import at_line
from psn_tools.text.wording import describe_case
from sandbox.differential.compare import Comparison, changed_out_of_reach, compare
from sandbox.differential.exports import changed_exports
from sandbox.pool import SandboxPool
from sandbox.sandbox import Sandbox

DIFFERENT = "different-behaviour"
UNVERIFIED = "unverified"


def compare_versions(
    sandbox: Sandbox, pool: SandboxPool | None, change: Change, seed: int, witnessed: bool
) -> list[Comparison]:
    """Compares the edited skills, and then their callers, which pass the arguments that matter."""
    edited = set(change.new.skills_in(entry.name for entry in change.edited))
    skills = filter(change.existed, change.new.skills_in(change.affected))
    names = sorted(filter(change.may_differ, skills), key=lambda name: name not in edited)
    if unreached := changed_out_of_reach(change.old, change.new):
        return unreached
    return compare(
        sandbox,
        change.old,
        change.new,
        names,
        seed=seed,
        pool=pool,
        first_difference_only=True,
        witnessed=witnessed,
    )


def objections_to(change: Change, comparisons: list[Comparison]) -> Iterator[Finding]:
    """The findings for these comparisons. One that is not conclusive does not pass."""
    told: set[str] = set()
    edited = {entry.name: entry for entry in change.edited}
    for export in changed_exports(change.old, change.new):
        if module := edited.get(export.module):
            yield at_line(module, None, DIFFERENT if export.is_lost else UNVERIFIED, export.reason)
    for comparison in comparisons:
        entry = change.new.skills.get(comparison.name) or change.new.entries[comparison.name]
        example = comparison.counterexample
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
