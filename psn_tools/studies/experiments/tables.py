"""An experiment's results as text, CSV and JSON."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from psn_tools.studies.experiments.metrics import GOAL, METRICS
from psn_tools.studies.experiments.plan import Prediction
from psn_tools.studies.experiments.predictions import tested
from psn_tools.studies.experiments.results import Results
from psn_tools.text.terminal import counted, printable

_ALL = (GOAL, *METRICS)


def shown_columns(results: Results) -> list[str]:
    """The columns for which some run has a value."""
    columns, variants = results.plan.columns, results.outcomes
    return [name for name in columns if any(results.values(each, name) for each in variants)]


def table(results: Results) -> list[list[str]]:
    """The headings, and a row for each variant."""
    columns = shown_columns(results)
    rows = (
        [name, f"{results.succeeded(name)}/{len(runs)}", *(cell(results, name, c) for c in columns)]
        for name, runs in results.outcomes.items()
    )
    return [["Variant", "Succeeded", *(results.metric(name).heading for name in columns)], *rows]


def cell(results: Results, variant: str, name: str) -> str:
    found, metric = results.statistic(variant, name), results.metric(name)
    if found is None:
        return "-"
    numbers = (number for number in (found.mean, found.deviation) if number is not None)
    scale, unit = (100, "%") if metric.percent else (1, "")
    return " ± ".join(f"{number * scale:z,.{metric.digits}f}" for number in numbers) + unit


def evidence(prediction: Prediction, results: Results) -> str:
    test = tested(prediction, results)
    higher = f"higher in {test.higher} and lower in {test.lower} of {counted(test.seeds, 'seed')}"
    return f"The last is {higher}; p = {test.p:.3f}."


def side_name(prediction: Prediction, variant: str, metric: str) -> str:
    return variant if len(prediction.variants) > 1 else metric


def scope(results: Results) -> str:
    plan = results.plan
    lengths = {"iteration": plan.iterations, "episode": plan.episodes}
    length = " or ".join(counted(count, unit) for unit, count in lengths.items() if count)
    return (
        f"Mean ± standard deviation over {counted(len(plan.seeds), 'seed')}, up to {length} each. "
        f"A run has succeeded if it reached {results.goal}."
    )


def as_text(results: Results) -> str:
    lines = [results.plan.title, *filter(None, [results.caveat]), ""]
    lines += [*_aligned(table(results)), "", scope(results)]
    for prediction in results.plan.predictions:
        sides = (f"{side_name(prediction, *s)} {cell(results, *s)}" for s in prediction.sides)
        subject = min(prediction.metrics, prediction.variants, key=len)[0]
        lines += ["", f"{prediction.claim}: {tested(prediction, results).verdict}"]
        lines += [f"  {subject}: {', '.join(sides)}", f"  {evidence(prediction, results)}"]
    return printable("\n".join(lines))


def as_json(results: Results) -> dict[str, Any]:
    def variant(name: str) -> dict[str, Any]:
        statistics = {metric: results.statistic(name, metric) for metric in _ALL}
        return {
            "name": name,
            "runs": len(results.outcomes[name]),
            "succeeded": results.succeeded(name),
            "metrics": {metric: each and asdict(each) for metric, each in statistics.items()},
        }

    predictions = results.plan.predictions
    return {
        "title": results.plan.title,
        "caveat": results.caveat,
        "goal": results.goal,
        "variants": [variant(name) for name in results.outcomes],
        "predictions": [{**p.model_dump(), **asdict(tested(p, results))} for p in predictions],
        "failures": results.failures,
    }


def table_csv(results: Results) -> str:
    """A CSV table of every metric, whichever the plan's columns are."""
    parts = [f"{metric} {part}" for metric in _ALL for part in ("mean", "deviation")]
    rows = []
    for name, runs in results.outcomes.items():
        statistics = (results.statistic(name, metric) for metric in _ALL)
        pairs = ((each.mean, each.deviation) if each else (None, None) for each in statistics)
        numbers = (number for pair in pairs for number in pair)
        rows.append([name, *_origin(results, name), len(runs), results.succeeded(name), *numbers])
    return _csv([["variant", "model", "env", "runs", "succeeded", *parts], *rows])


def runs_csv(results: Results) -> str:
    rows: list[Sequence[object]] = [["variant", "model", "env", "seed", "iterations", *_ALL]]
    for name, runs in results.outcomes.items():
        columns = [results.values(name, metric) for metric in _ALL]
        rows += (
            [name, *_origin(results, name), seed, run.iterations, *(c.get(seed) for c in columns)]
            for seed, run in runs.items()
        )
    return _csv(rows)


def _origin(results: Results, name: str) -> tuple[str, str]:
    options = next(each.options for each in results.plan.variants if each.name == name)
    return options.model, options.env


def _csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_plain, row) for row in rows)
    return text.getvalue()


def _plain(value: object) -> object:
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{printable(value)}"  # A spreadsheet would take it for a formula.
    if not isinstance(value, float):
        return printable(value) if isinstance(value, str) else value
    # A count comes back from a kept outcome as a float, and must not print differently then.
    return int(value) if value.is_integer() else round(value, 6)


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows]
