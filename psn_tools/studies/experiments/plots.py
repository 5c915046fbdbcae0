"""An experiment's page: the table, a plot for each prediction, and the learning curves."""

from __future__ import annotations

from collections.abc import Iterator

from psn_tools.studies.experiments import tables
from psn_tools.studies.experiments.plan import Prediction
from psn_tools.studies.experiments.predictions import tested
from psn_tools.studies.experiments.results import Results, statistic
from psn_tools.studies.reporting.charts import Chart, Point, Series
from psn_tools.studies.reporting.page import Tile, render_page

_ASSETS = (
    "base.css",
    "experiment.css",
    "dom.js",
    "saving.js",
    "axes.js",
    "charts.js",
    "experiment.js",
)
_CURVES = {
    "milestones": ("Milestones", "How many have been reached.", False),
    "r_task": ("R_task", "Success over the last 20 iterations.", True),
    "retention": ("Retention", "Over all tries so far.", True),
    "r_struct": ("R_struct", "The share of skills with more than one caller.", False),
    "skills": ("Library size", "Skills.", False),
    "calls": ("Model calls", "So far.", False),
}


def experiment_page(results: Results) -> str:
    plan = results.plan
    headings, *rows = tables.table(results)
    data = {
        "predictions": [_prediction_chart(each, results) for each in plan.predictions],
        "curves": [_curve_chart(name, results) for name in _CURVES],
        "source": plan.title,
        "caveat": results.caveat,
    }
    runs = sum(map(len, results.outcomes.values()))
    counts = {"variants": len(plan.variants), "seeds": len(plan.seeds), "runs": runs}
    return render_page(
        "experiment.html",
        _ASSETS,
        data,
        title=plan.title,
        subtitle=tables.scope(results),
        caveat=results.caveat,
        tiles=[Tile(f"{count:,}", label) for label, count in counts.items()],
        headings=headings,
        rows=rows,
        metrics=[results.metric(name) for name in tables.shown_columns(results)],
        failures=results.failures,
    )


def _prediction_chart(prediction: Prediction, results: Results) -> Chart:
    means, seeds = [], list[Point]()
    for place, side in enumerate(prediction.sides):
        if found := results.statistic(*side):
            means.append(Point(place, found.mean, spread=found.deviation or 0))
        values = results.values(*side)
        seeds += (
            # Side by side, or equal values would hide each other.
            Point(place + 0.4 * ((rank + 0.5) / len(values) - 0.5), value, f"Seed {seed}")
            for rank, (seed, value) in enumerate(values.items())
        )
    metric, single = results.metric(prediction.metrics[0]), len(prediction.metrics) == 1
    return Chart(
        f"{prediction.claim}: {tested(prediction, results).verdict}",
        tables.evidence(prediction, results),
        (Series("mean ± deviation", (*means,), "bars", 12), Series("seed", (*seeds,), "dots")),
        x_label="" if single else prediction.variants[0],
        y_label=metric.heading if single else "",
        most=1 if metric.percent and any(each.y > 0.8 for each in seeds) else None,
        percent=metric.percent,
        x_names=tuple(tables.side_name(prediction, *side) for side in prediction.sides),
    )


def _curve_chart(curve: str, results: Results) -> Chart:
    title, caption, percent = _CURVES[curve]
    series = (
        Series(variant, tuple(_mean_curve(curve, variant, results)), "line", colour)
        for colour, variant in enumerate(results.outcomes)
    )
    return Chart(title, caption, tuple(series), most=1 if percent else None, percent=percent)


def _mean_curve(curve: str, variant: str, results: Results) -> Iterator[Point]:
    """The mean of a curve over a variant's runs. One that ended early stays at its last value."""
    runs = [outcome.curves[curve] for outcome in results.outcomes[variant].values()]
    for iteration in range(max(map(len, runs), default=0)):
        if found := statistic(run[min(iteration, len(run) - 1)] for run in runs):
            yield Point(iteration, found.mean, spread=found.deviation or 0)
