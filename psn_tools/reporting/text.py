"""A report's figures for a terminal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from psn_tools.reporting.figures import Figures
from psn_tools.terminal import counted, printable

Row = tuple[str, str]


def as_text(figures: Figures) -> str:
    if "iterations" not in figures:
        return _aligned(_library_rows(figures))
    reached = figures["milestones"].items()
    milestones = [(name, "not reached" if at is None else str(at)) for name, at in reached]
    parts = [
        f"{figures['setting']}.\n{figures['caveat']}".strip(),
        _aligned([*_run_rows(figures), *_crafter_rows(figures), *_library_rows(figures)]),
        _aligned([("Milestone", "Iteration"), *milestones]),
    ]
    return printable("\n\n".join(parts))


def _library_rows(figures: Figures) -> list[Row]:
    size = f"{counted(figures['calls'], 'call')} between them"
    findings = (counted(count, severity) for severity, count in figures["findings"].items())
    rows = [
        ("Skills", f"{figures['skills']:,}, with {size}"),
        ("Code", counted(figures["code_tokens"], "token")),
        ("R_struct", f"{figures['r_struct']:.2f}"),
        ("Findings", ", ".join(findings)),
    ]
    if figures["refactors"] is not None:
        rows.append(("Refactors", _listed(figures["refactors"])))
    return rows


def _run_rows(figures: Figures) -> list[Row]:
    ends = {"succeeded": "successes", "failed": "failures", "cut short by a fault": "faults"}
    outcomes = _listed({words: figures[key] for words, key in ends.items()})
    parts = (f"R_{n} {figures[f'r_{n}']:.2f}" for n in ("task", "reliab", "struct", "cons"))
    retention, repairs, usage = "not measured", "none", figures["usage"]
    if figures["retention_tries"]:
        retention = f"{figures['retention']:.1%} of {figures['retention_tries']:,} tries"
    if figures["repairs"]:
        repairs = f"{figures['repairs']:,}, of {figures['skills_per_repair']:.1f} skills each"
    return [
        ("Iterations", f"{figures['iterations']:,}: {outcomes}"),
        ("Retention", retention),
        ("Objective J", f"{figures['objective']:.2f}: {', '.join(parts)}"),
        ("Repairs", repairs),
        ("Refused", _listed(figures["refusals"], "at ")),
        ("Model", f"{counted(usage['calls'], 'call')}, {counted(usage['tokens'], 'token')}"),
    ]


def _crafter_rows(figures: Figures) -> list[Row]:
    crafter = figures.get("crafter")
    if not crafter or not crafter["rewards"]:
        return []
    rewards = crafter["rewards"]
    reward = f"{sum(rewards) / len(rewards):.1f} on average over {counted(len(rewards), 'episode')}"
    return [("Reward", reward), ("Crafter score", f"{crafter['score']:.1f}%")]


def _listed(counts: Mapping[str, int], link: str = "") -> str:
    return ", ".join(f"{count:,} {link}{name}" for name, count in counts.items() if count) or "none"


def _aligned(rows: Sequence[Row]) -> str:
    width = max(len(name) for name, _ in rows)
    return "\n".join(f"{name:{width}}  {value}" for name, value in rows)
