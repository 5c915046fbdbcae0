"""The figures of a run or a library, as `psn report` prints them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, get_args

from analyzer.findings import Finding
from analyzer.graph import r_struct, token_count
from analyzer.program import Program
from psn_tools.agent.concepts.operators import Usage
from psn_tools.agent.store.records import RunRecord
from psn_tools.studies.reporting import measures
from psn_tools.studies.reporting.provenance import caveat, setting
from psn_tools.studies.reporting.refactors import RefactorList
from psn_tools.studies.reporting.trials import Trial
from sandbox.jobs.judging import JobVerdict

Figures = Mapping[str, Any]


def library_figures(
    program: Program,
    findings: Sequence[Finding],
    refactors: RefactorList | None,
    trials: Sequence[Trial],
) -> Figures:
    severities = Counter(finding.severity for finding in findings)
    verdicts = Counter(trial.verdict for trial in trials)
    return {
        "skills": len(program.entries),
        "calls": sum(len(program.callees(name)) for name in program.entries),
        "code_tokens": token_count(program),
        "r_struct": r_struct(program),
        "findings": {name: severities[name] for name in ("error", "warning", "note")},
        "verdicts": {name: verdicts[name] for name in get_args(JobVerdict)} if trials else None,
        "refactors": refactors and _tally(entry.status for entry in refactors.entries),
    }


def run_figures(run: RunRecord) -> Figures:
    end = measures.objectives(run)[-1]
    outcomes, tries = measures.outcomes(run), measures.retention_tries(run)
    repairs = measures.repairs(run)
    by_operator = measures.usage_by_operator(run.iterations)
    return {
        "setting": setting(run.options),
        "caveat": caveat([run.options]),
        "iterations": len(run.iterations),
        "successes": sum(outcomes),
        "failures": len(outcomes) - sum(outcomes),
        "faults": len(run.iterations) - len(outcomes),
        "milestones": measures.milestones(run),
        "retention": measures.mean(tries),
        "retention_tries": len(tries),
        "objective": end.j,
        **asdict(end),
        "repairs": len(repairs),
        "skills_per_repair": measures.mean(map(len, repairs)),
        "refusals": _tally(r.stage for each in run.iterations for r in each.refusals),
        "usage": {
            **_usage(measures.total_usage(run.iterations)),
            "by_operator": {name: _usage(usage) for name, usage in by_operator.items()},
        },
        **run.figures,
    }


def _usage(usage: Usage) -> dict[str, int]:
    return {**asdict(usage), "tokens": usage.tokens}


def _tally(names: Iterable[str]) -> dict[str, int]:
    return dict(Counter(names).most_common())
