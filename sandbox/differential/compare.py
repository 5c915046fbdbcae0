"""The one comparison of two versions: a proof first, then runs on a fixed budget."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from analyzer.equivalence.proof import Prover
from analyzer.modules.reach import code_in_reach, loaded_modules
from analyzer.program import Program
from sandbox.differential.agreement import ending
from sandbox.differential.gaps import is_bound
from sandbox.differential.trial import Counterexample, Hits, Trial
from sandbox.link import link, running_entry
from sandbox.pool import SandboxPool, in_parallel
from sandbox.sandbox import Sandbox
from sandbox.search.coverage import Site, branch_coverage, own_sites

BUDGET = 300
"""The worlds that every skill gets before it is called equivalent, whatever the edit's size."""
OVERTIME = 900
"""The most further worlds for a skill, while changed code is untried or a doubt remains."""
_WORLDS_OF_A_WITNESS = 6

Basis = Literal["proof", "runs"]


@dataclass(frozen=True)
class Comparison:
    name: str
    verdict: Literal["equivalent", "different", "inconclusive", "removed"]
    coverage: float
    """The share of the new version's own branches that ran."""
    worlds: int
    counterexample: Counterexample | None = None
    reason: str = ""
    """Why the verdict is `inconclusive`."""
    missed: tuple[tuple[str, str, int], ...] = ()
    """Changed code that was left untried: `old` or `new`, the skill, and the line."""
    basis: Basis = "runs"
    """With a proof, `worlds` and `coverage` are only those of the brief run that confirms it."""
    unproved: str = ""
    """Why there is no proof."""


def compare(
    sandbox: Sandbox,
    old: Program,
    new: Program,
    skills: Iterable[str],
    *,
    seed: int = 0,
    ignore_chat: bool = False,
    pool: SandboxPool | None = None,
    progress: Callable[[int, int], None] | None = None,
    first_difference_only: bool = False,
    witnessed: bool = True,
) -> list[Comparison]:
    """Proves the skills that can be proved, and searches for a difference in the others.

    A proved skill whose own code has changed is also run briefly, if it is `witnessed`. A `pool`
    does the searches in place of the sandbox, with the same verdicts.
    """
    prover = Prover(old, new)
    doubts = {name: _doubt(prover, old, new, name) for name in skills}
    unproved = [name for name, doubt in doubts.items() if doubt]
    trials = [Trial(sandbox.game, old, new, name, seed, ignore_chat) for name in unproved]
    _search(sandbox, pool, trials, progress, first_difference_only)
    hits = _pooled(trials)
    ran = {t.skill: replace(_verdict(t, new, hits), unproved=doubts[t.skill]) for t in trials}
    if first_difference_only and (refuted := [c for c in ran.values() if c.counterexample]):
        return refuted[:1]

    def proved(name: str) -> Comparison:
        if witnessed and old.skills[name].skill.code != new.skills[name].skill.code:
            return witness(sandbox, old, new, name, seed)
        return Comparison(name, "equivalent", 0, 0, basis="proof")

    return [ran.get(name) or proved(name) for name in doubts]


def changed_out_of_reach(old: Program, new: Program) -> list[Comparison]:
    """A verdict on each module that differs, and that no skill loads."""
    after = new.modules.by_path
    changed = [
        name
        for name, module in old.modules.by_path.items()
        if name not in after or after[name].skill.code != module.skill.code
    ]
    loaded = loaded_modules(old) | loaded_modules(new) if changed else set()
    why = "it has changed, and no exported function leads to it"
    return [Comparison(n, "inconclusive", 0, 0, reason=why) for n in changed if n not in loaded]


def witness(
    sandbox: Sandbox,
    old: Program,
    new: Program,
    skill: str,
    seed: int = 0,
    worlds: int = _WORLDS_OF_A_WITNESS,
) -> Comparison:
    """A brief run of a skill that is already proved. A difference overrules the proof."""
    trial = Trial(sandbox.game, old, new, skill, seed, ignore_chat=False)
    trial.start(sandbox, worlds)
    if trial.counterexample:
        return _verdict(trial, new, trial.hits)
    return Comparison(skill, "equivalent", *_evidence(trial, new), basis="proof")


def _doubt(prover: Prover, old: Program, new: Program, skill: str) -> str:
    """Why the skill is not proved equivalent, or empty if it is.

    An identical script needs no proof.
    """
    before, after = old.skills[skill], new.skills[skill]
    if before.is_module and after.is_module:
        is_same = old.host is new.host and code_in_reach(old, before) == code_in_reach(new, after)
        return "" if is_same else "only scripts are proved, and this is a module"
    reason = prover.prove(skill).reason
    return reason if reason and link(old, skill).key != link(new, skill).key else ""


def _search(
    sandbox: Sandbox,
    pool: SandboxPool | None,
    trials: Sequence[Trial],
    progress: Callable[[int, int], None] | None,
    first_difference_only: bool,
) -> None:
    """Runs each trial for its budget, then overtime.

    A changed line is tried if any skill tried it.
    """
    # The pool serves either several skills at once, or both versions of one.
    for_skills, for_versions = (pool, None) if len(trials) > 1 else (None, pool)

    def search(sandbox: Sandbox, place: int) -> None:
        if not (first_difference_only and any(each.counterexample for each in trials[:place])):
            trials[place].search(sandbox, BUDGET * sandbox.game.effort, for_versions)

    for count, _ in enumerate(in_parallel(search, range(len(trials)), sandbox, for_skills), 1):
        if progress:
            progress(count, len(trials))
    if first_difference_only and any(each.counterexample for each in trials):
        return
    _settle_values(sandbox, trials)
    tried = {trial.skill for trial in trials}
    for trial in trials:
        if first_difference_only and any(each.counterexample for each in trials):
            return
        # Changed code in a skill that has a trial of its own is best reached from there.
        if trial.skill in trial.changed.edited or trial.changed.edited.isdisjoint(tried):
            trial.search(sandbox, OVERTIME * sandbox.game.effort, pool, _pooled(trials))
    _settle_values(sandbox, trials)


def _settle_values(sandbox: Sandbox, trials: Sequence[Trial]) -> None:
    """Finds which changed values the runs used. A value is used if any skill used it."""
    hits = _pooled(trials)
    agreeing = [trial for trial in trials if not trial.counterexample]
    # A value is soonest seen to matter in the skill that holds it.
    agreeing.sort(key=lambda trial: trial.skill not in trial.changed.edited)
    for trial in agreeing:
        trial.usage.others = [each.usage for each in agreeing]
    for trial in agreeing:
        if not (trial.doubt or any(trial.changed.gaps(hits))):
            trial.usage.settle(sandbox, hits)


def _evidence(trial: Trial, new: Program) -> tuple[float, int]:
    return round(branch_coverage(own_sites(new, trial.skill), trial.hits[1]), 4), trial.worlds


def _pooled(trials: Sequence[Trial]) -> Hits:
    agreeing = [trial for trial in trials if not trial.counterexample]
    return [{hit for trial in agreeing for hit in trial.hits[side]} for side in (0, 1)]


def _verdict(trial: Trial, new: Program, hits: Hits) -> Comparison:
    skill, evidence = trial.skill, _evidence(trial, new)
    if trial.counterexample:
        return Comparison(skill, "different", *evidence, trial.counterexample)
    sides = zip(("old", "new"), trial.changed.gaps(hits), strict=True)
    gaps = [(side, site) for side, sites in sides for site in sites]
    reasons = [trial.doubt] if trial.doubt else []
    if unrun := [gap for gap in gaps if not is_bound(gap[1])]:
        reasons.append(f"no world took every way through the changed code: {_list_lines(unrun)}")
    elif gaps:
        reasons.append(f"no world tried a changed comparison at its bounds: {_list_lines(gaps)}")
    if gaps and trial.cut_off and not trial.doubt:
        reasons.append(f"in some worlds it {ending(trial.cut_off)}")
    if gaps and (runner := running_entry(new, skill).name) != new.skills[skill].name:
        reasons.append(f"{runner} declares the function again, and the host runs that one")
    missed = tuple(dict.fromkeys((side, site.hit[0], site.node.line) for side, site in gaps))
    if not reasons and (unused := trial.usage.unused(hits)):
        version, value = ("old", "new")[unused[0].side], unused[0].value
        missed = ((version, value.part.entry.name, value.node.line),)
        where = "the {} {}, line {}".format(*missed[0])
        reasons.append(f"no run depended on the changed value `{value.excerpt}`: {where}")
    verdict: Literal["equivalent", "inconclusive"] = "inconclusive" if reasons else "equivalent"
    return Comparison(skill, verdict, *evidence, None, "; ".join(reasons), missed)


def _list_lines(gaps: Sequence[tuple[str, Site]]) -> str:
    lines: dict[str, set[int]] = {}
    for side, site in gaps:
        lines.setdefault(f"the {side} {site.hit[0]}", set()).add(site.node.line)
    return "; ".join(
        f"{place}, line{'s' * (len(numbers) > 1)} {', '.join(map(str, sorted(numbers)))}"
        for place, numbers in lines.items()
    )
