"""A report's figures for a terminal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from statistics import fmean

from psn_tools.studies.reporting.figures import Figures
from psn_tools.text.terminal import counted, printable

Row = tuple[str, str]

_EPISODES_A_LINE = 10


def as_text(figures: Figures) -> str:
    if "iterations" not in figures:
        return _aligned(_library_rows(figures))
    parts = [
        f"{figures['setting']}.\n{figures['caveat']}".strip(),
        _aligned([*_run_rows(figures), *_crafter_rows(figures), *_library_rows(figures)]),
        _aligned(_milestone_rows(figures)),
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
    if figures["verdicts"]:
        rows.append(("Verdicts", _listed(figures["verdicts"])))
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
    reward = f"{fmean(rewards):.1f} on average over {counted(len(rewards), 'episode')}"
    if len(rewards) > _EPISODES_A_LINE:
        reward += f", {fmean(rewards[-_EPISODES_A_LINE:]):.1f} over the last {_EPISODES_A_LINE}"
    starts = range(0, len(rewards), _EPISODES_A_LINE)
    lines = (" ".join(f"{r:4.1f}" for r in rewards[i : i + _EPISODES_A_LINE]) for i in starts)
    by_episode = zip_longest(["By episode"], lines, fillvalue="")
    return [("Reward", reward), *by_episode, ("Crafter score", f"{crafter['score']:.1f}%")]


def _milestone_rows(figures: Figures) -> list[Row]:
    """The milestones in the order reached. Crafter adds the share of episodes with each."""
    firsts = sorted(figures["milestones"].items(), key=lambda pair: (pair[1] is None, pair[1]))
    rows = [("Milestone", "Iteration")]
    rows += ((name, "not reached" if at is None else str(at)) for name, at in firsts)
    crafter = figures.get("crafter")
    if not crafter or not crafter["rewards"]:
        return rows
    shares = ["Success", *(f"{crafter['success_rates'].get(name, 0):.0f}%" for name, _ in firsts)]
    return [(name, f"{at:11}{share:>9}") for (name, at), share in zip(rows, shares, strict=True)]


def _listed(counts: Mapping[str, int], link: str = "") -> str:
    return ", ".join(f"{count:,} {link}{name}" for name, count in counts.items() if count) or "none"


def _aligned(rows: Sequence[Row]) -> str:
    width = max(len(name) for name, _ in rows)
    return "\n".join(f"{name:{width}}  {value}" for name, value in rows)
