"""The last stage, for a change that claims to keep behaviour: old against new."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from analyzer.findings import Finding
from analyzer.program import Program
from psn_tools.gate.change import Change
from psn_tools.gate.objections import at_line
from psn_tools.text.wording import describe_case
from sandbox.differential.compare import Comparison, Effort, Trial, conclude
from sandbox.link import link
from sandbox.sandbox import Sandbox
from sandbox.search.explore import explore
from sandbox.world import Case

DIFFERENT = "different-behaviour"
UNVERIFIED = "unverified"

_FOR_AN_EDIT = Effort(exploring=48, aimed=12, searching=360)
_FOR_A_CALLER = Effort(exploring=12, aimed=0, searching=0)
_WITH_KNOWN_WORLDS = replace(_FOR_AN_EDIT, exploring=0)


Job = Callable[[Sandbox, Trial], None]
ForEach = Callable[[Job, Iterable[Trial]], None]
"""Does a job for each trial, in any sandbox that shares the gate's memory."""


def compare_versions(
    sandbox: Sandbox, for_each: ForEach, change: Change, seed: int
) -> list[Comparison]:
    """Callers are run too, as they pass the arguments that matter, but the edits get the search.

    A refactor often edits a skill that the last one did. The worlds that covered it then still do,
    so they are tried first. Unless they settle it, the comparison starts afresh.
    """
    edited = {entry.name for entry in change.edited}
    names = sorted(filter(change.existed, change.affected), key=lambda name: name not in edited)
    known = {name: _telling_cases(sandbox, change.old, name, seed) for name in names}
    reused = {name: cases for name, cases in known.items() if cases and name in edited}
    trials = _begun(for_each, change, seed, names, reused)
    if reused and any(trial.verdict(trials).verdict == "inconclusive" for trial in trials):
        trials = _begun(for_each, change, seed, names, {})
    if trials and trials[-1].counterexample:
        return [trials[-1].verdict()]
    for name, cases in known.items():
        if name in edited and not cases:
            found = explore(sandbox, change.old, name, seed, _FOR_AN_EDIT.exploring)
            cases = [outcome.case for outcome in found.kept]
        _telling_cases(sandbox, change.new, name, seed)[:] = cases
    searched = [trial for trial in trials if trial.skill in edited]
    return conclude(sandbox, trials, _FOR_AN_EDIT, searched or trials)


def _begun(
    for_each: ForEach, change: Change, seed: int, names: list[str], known: Mapping[str, list[Case]]
) -> list[Trial]:
    """They end with the first that finds a difference, in whichever order they are done."""
    edited = {entry.name for entry in change.edited}
    trials = [Trial(change.old, change.new, name, seed=seed) for name in names]

    def begin(sandbox: Sandbox, trial: Trial) -> None:
        if trial not in _up_to_a_difference(trials):
            return
        if trial.skill in known:
            trial.begin(sandbox, _WITH_KNOWN_WORLDS, known[trial.skill])
        else:
            trial.begin(sandbox, _FOR_AN_EDIT if trial.skill in edited else _FOR_A_CALLER)

    for_each(begin, trials)
    return _up_to_a_difference(trials)


def _up_to_a_difference(trials: list[Trial]) -> list[Trial]:
    return trials[: next((n for n, trial in enumerate(trials, 1) if trial.counterexample), None)]


def _telling_cases(sandbox: Sandbox, program: Program, skill: str, seed: int) -> list[Case]:
    """Those that covered the version from which this one was made. The list is the memory."""
    return sandbox.remember(("telling", skill, link(program, skill).key, seed), list)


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
