"""A report: its figures, and the page that shows them with the network."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from analyzer.findings import Finding
from analyzer.program import Program
from psn_tools.agent.store.records import RunRecord
from psn_tools.studies.reporting.figures import Figures, library_figures, run_figures
from psn_tools.studies.reporting.flaws import find_flaws
from psn_tools.studies.reporting.nodes import Calls, RecordOf, library_nodes, run_frames, run_nodes
from psn_tools.studies.reporting.page import Tile, render_page
from psn_tools.studies.reporting.refactors import RefactorList
from psn_tools.studies.reporting.run_charts import run_charts
from psn_tools.studies.reporting.trials import Trial

_SEVERITIES = ("error", "warning", "note")
_ASSETS = (
    *("base.css", "report.css", "dom.js", "keyboard.js", "saving.js", "axes.js", "charts.js"),
    *("skills.js", "layout.js", "labels.js", "camera.js", "network.js", "legend.js", "code.js"),
    *("listing.js", "panel.js", "timeline.js", "exchanges.js", "report.js"),
)


@dataclass(frozen=True)
class Report:
    title: str
    program: Program
    findings: tuple[Finding, ...]
    refactors: RefactorList | None
    """The refactors, or None if nobody looked for any."""
    run: RunRecord | None = None
    record: RecordOf = lambda _: {}
    calls: Calls = ()
    trials: tuple[Trial, ...] = ()

    @cached_property
    def figures(self) -> Figures:
        of_library = library_figures(self.program, self.findings, self.refactors, self.trials)
        return {**run_figures(self.run), **of_library} if self.run else of_library

    def page(self) -> str:
        run, host = self.run, self.program.library.host
        nodes = list(run_nodes(run) if run else library_nodes(self.program, self.record))
        findings = sorted(self.findings, key=lambda finding: _SEVERITIES.index(finding.severity))
        has_statistics = any(each.runs for node in nodes for each in node.standings)
        caveat = self.figures.get("caveat", "")
        subtitle = self.figures.get("setting", f"A skill library for the {host.name} host")
        frames = list(run_frames(run, self.calls)) if run else []
        flaws = find_flaws(len(self.program.entries), findings, self.trials)
        data = {
            "nodes": nodes,
            "findings": [{**vars(finding), "fix": None} for finding in findings],
            "trials": self.trials,
            "flawed": flaws.flawed,
            "frames": frames,
            "charts": run_charts(run) if run else [],
            "diffs": [entry.diff for entry in self.refactors.entries] if self.refactors else [],
            "has_statistics": has_statistics,
            "source": f"{self.title}. {subtitle}.",
            "caveat": caveat,
        }
        return render_page(
            "report.html",
            _ASSETS,
            data,
            title=self.title,
            subtitle=subtitle,
            caveat=caveat,
            tiles=list(_run_tiles(self.figures) if run else _library_tiles(self.figures)),
            frames=frames,
            flaws=flaws,
            findings=findings,
            refactors=self.refactors,
            refusals=run and list(_refusals(run)),
        )


def _refusals(run: RunRecord) -> Iterator[dict[str, object]]:
    """The run's refusals, each with the first objection in the gate's feedback as its gist."""
    for iteration in run.iterations:
        for refusal in iteration.refusals:
            objections = (line[2:] for line in refusal.feedback.split("\n") if line[:2] == "- ")
            gist = next(objections, refusal.feedback)
            yield {**vars(refusal), "iteration": iteration.number, "gist": gist}


def _library_tiles(figures: Figures) -> Iterator[Tile]:
    yield Tile(f"{figures['skills']:,}", "skills")
    yield Tile(f"{figures['calls']:,}", "calls between them")
    yield Tile(f"{figures['r_struct']:.2f}", "R_struct")
    yield Tile(f"{figures['findings']['error']:,}", "lint errors")
    if verdicts := figures["verdicts"]:
        yield Tile(f"{verdicts['works']:,} / {sum(verdicts.values()):,}", "work in the sandbox")
    if figures["refactors"] is not None:
        yield Tile(f"{figures['refactors'].get('verified', 0):,}", "verified refactors")


def _run_tiles(figures: Figures) -> Iterator[Tile]:
    reached = [at for at in figures["milestones"].values() if at is not None]
    yield Tile(f"{figures['successes']:,} / {figures['iterations']:,}", "iterations succeeded")
    yield Tile(f"{len(reached)} / {len(figures['milestones'])}", "milestones")
    if figures.get("crafter", {}).get("rewards"):
        yield Tile(f"{figures['crafter']['score']:.1f}%", "Crafter score")
    if figures["retention"] is not None:
        yield Tile(f"{figures['retention']:.1%}".replace(".0%", "%"), "retention")
    yield Tile(f"{figures['skills']:,}", "skills")
    yield Tile(f"{figures['r_struct']:.2f}", "R_struct")
    yield Tile(f"{figures['objective']:.2f}", "objective J")
    unit = "tokens" if figures["usage"]["tokens"] else "calls"
    yield Tile(f"{figures['usage'][unit]:,}", f"model {unit}")
