"""The charts of a run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

from psn_tools.agent.store.records import RunRecord
from psn_tools.studies.reporting import measures
from psn_tools.studies.reporting.charts import Chart, Point, Series

_NAMED_DOTS = 5
_FEWEST_BARS = 4


def run_charts(run: RunRecord) -> list[Chart]:
    objectives = measures.objectives(run)
    return [
        *_crafter(run.figures.get("crafter")),
        _milestones(run),
        _objective(objectives),
        _structure(run, objectives),
        _success(run),
        _retention(run),
        _size(run),
        _reuse(run),
        _repairs(run),
        _usage(run),
    ]


def _from_zero(values: Iterable[float]) -> tuple[Point, ...]:
    return tuple(Point(number, value) for number, value in enumerate(values))


def _running_total(values: Iterable[float]) -> tuple[Point, ...]:
    return _from_zero(accumulate(values, initial=0))


def _milestones(run: RunRecord) -> Chart:
    firsts = measures.milestones(run)
    reached = sorted(((at, n) for n, at in firsts.items() if at is not None), key=lambda p: p[0])
    missed = [name for name, at in firsts.items() if at is None]
    dots = tuple(Point(at, rank) for rank, (at, _) in enumerate(reached))
    steps = (*dots, Point(len(run.iterations), len(dots) - 1)) if dots else ()
    return Chart(
        "Milestones",
        f"When each was first reached: {len(reached)} of {len(firsts)}.",
        (Series("", steps, "step"), Series("", dots, "dots")),
        y_names=tuple(n.replace("_", " ") for n in (*(name for _, name in reached), *missed)),
        follows_slider=True,
    )


def _success(run: RunRecord) -> Chart:
    succeeded = (each.success for each in run.iterations)
    failed = (measures.is_judged(each) and not each.success for each in run.iterations)
    return Chart(
        "Cumulative success",
        "Iterations that met their task, and that did not.",
        (
            Series("succeeded", _running_total(succeeded), "step"),
            Series("failed", _running_total(failed), "step", 1),
        ),
        follows_slider=True,
    )


def _retention(run: RunRecord) -> Chart:
    rounds, overall, tries = [], [], list[bool]()
    for each in run.iterations:
        tries += each.retention.values()
        if (share := measures.mean(each.retention.values())) is not None:
            lost = [task for task, success in each.retention.items() if not success]
            rounds.append(Point(each.number, share, f"Failed: {'; '.join(lost)}" if lost else ""))
        if tries:
            overall.append(Point(each.number, sum(tries) / len(tries)))
    return Chart(
        "Retention",
        "Mastered tasks that succeed again when a later one is mastered.",
        (
            Series("all tries so far", tuple(overall), "step"),
            Series("round", (*rounds,), "dots", 2),
        ),
        most=1,
        percent=True,
        follows_slider=True,
    )


def _objective(objectives: Sequence[measures.Objective]) -> Chart:
    parts = (
        Series(name, _from_zero(getattr(each, name.lower()) for each in objectives), "line", colour)
        for colour, name in enumerate(("R_task", "R_reliab", "R_struct", "R_cons"))
    )
    return Chart(
        "Objective J",
        "0.4 R_task + 0.3 R_reliab + 0.2 R_struct + 0.1 R_cons.",
        (*parts, Series("J", _from_zero(each.j for each in objectives), "bold", 7)),
        most=1,
        follows_slider=True,
    )


def _structure(run: RunRecord, objectives: Sequence[measures.Objective]) -> Chart:
    applied, taken_back = [], []
    for each in run.iterations:
        height = objectives[each.number].r_struct
        verified = (refactor for refactor in each.refactors if refactor.status == "verified")
        applied += [Point(each.number, height, refactor.summary) for refactor in verified]
        taken_back += [Point(each.number, height) for _ in each.rollbacks]
    return Chart(
        "Reuse and refactors",
        "The share of skills with more than one caller.",
        (
            Series("R_struct", _from_zero(each.r_struct for each in objectives), "step", 2),
            Series("refactor", tuple(applied), "marks", 3),
            Series("rolled back", tuple(taken_back), "marks", 11),
        ),
        follows_slider=True,
    )


def _size(run: RunRecord) -> Chart:
    networks = [each.skills for each in (run.opening, *run.iterations)]
    calls = (measures.fan_in(skills).total() for skills in networks)
    return Chart(
        "Library size",
        "Skills, and the calls between them.",
        (
            Series("skills", _from_zero(map(len, networks)), "step"),
            Series("calls", _from_zero(calls), "step", 6),
        ),
        follows_slider=True,
    )


def _reuse(run: RunRecord) -> Chart:
    skills = (run.opening, *run.iterations)[-1].skills
    callers = measures.fan_in(skills)
    dots = tuple(Point(callers[name], each.runs, name) for name, each in skills.items())
    foremost = sorted(dots, key=lambda dot: -(dot.x + 1) * dot.y)[:_NAMED_DOTS]
    return Chart(
        "Fan-in against executions",
        "A dot for each skill, at the end of the run.",
        (Series("", dots, "dots"), Series("", tuple(foremost), "names")),
        x_label="Callers",
        y_label="Executions",
    )


def _repairs(run: RunRecord) -> Chart:
    sizes = Counter(map(len, measures.repairs(run)))
    places = range(1, max(*sizes, _FEWEST_BARS) + 1) if sizes else ()
    return Chart(
        "Skills per repair",
        "How many skills one failure had patched, in rehearsal or for real.",
        (Series("", tuple(Point(size - 1, sizes[size]) for size in places), "bars", 1),),
        x_label="Skills patched",
        y_label="Repairs",
        x_names=tuple(map(str, places)),
    )


def _usage(run: RunRecord) -> Chart:
    totals = measures.usage_by_operator(run.iterations)
    unit = "tokens" if any(usage.tokens for usage in totals.values()) else "calls"
    spent = {
        operator: [getattr(each.usage.get(operator), unit, 0) for each in run.iterations]
        for operator in totals
    }
    return Chart(
        "Tokens" if unit == "tokens" else "Model calls",
        "So far, by operator." + ("" if unit == "tokens" else " This model uses no tokens."),
        tuple(Series(n, _running_total(spent[n]), "step", i) for i, n in enumerate(spent)),
        follows_slider=True,
    )


def _crafter(figures: Mapping[str, Any] | None) -> Iterator[Chart]:
    if not figures or not figures["rewards"]:
        return
    rewards = tuple(Point(number, each) for number, each in enumerate(figures["rewards"], 1))
    caption = "Crafter's own: a point for each achievement, and a tenth for each point of health."
    yield Chart("Reward", caption, (Series("", rewards, "bars"),), "Episode", "Reward")
    rates = sorted(figures["success_rates"].items(), key=lambda pair: pair[1])
    shares = tuple(Point(rate / 100, rank) for rank, (_, rate) in enumerate(rates))
    yield Chart(
        "Achievements",
        f"The share of episodes that unlocked each. Crafter's score is {figures['score']:.1f}%.",
        (Series("", shares, "rows", 2),),
        x_label="Episodes",
        most=1,
        percent=True,
        y_names=tuple(name.replace("_", " ") for name, _ in rates),
    )
