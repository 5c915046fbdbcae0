from dataclasses import replace

import pytest

from analyzer.program import Program
from psn_tools.agent.store.records import Iteration
from psn_tools.studies.experiments.metrics import outcome_of
from psn_tools.studies.reporting import measures
from psn_tools.studies.reporting.figures import run_figures
from psn_tools.studies.reporting.refactors import tried_refactors
from psn_tools.studies.reporting.report import Report
from psn_tools.studies.reporting.run_charts import run_charts
from psn_tools.studies.reporting.text import as_text
from tests.psn_tools.studies.reporting.recorded import recorded_run

RUN = recorded_run()


def test_the_objective_is_the_papers():
    end = measures.objectives(RUN)[-1]
    # V is 8/10 - 1/3 for 7 of 8, 4/5 - 1/2 for 3 of 3, and below 0 for a skill that never ran.
    reliability = (8 / 10 - 1 / 3 + 0.3) / 3
    assert vars(end) == pytest.approx(
        {"r_task": 3 / 4, "r_reliab": reliability, "r_struct": 1 / 3, "r_cons": 2 / 4}
    )
    assert end.j == pytest.approx(0.4 * 0.75 + 0.3 * reliability + 0.2 / 3 + 0.05)


def test_a_fault_is_neither_success_nor_failure():
    assert [each.r_task for each in measures.objectives(RUN)[:4]] == [0, 1, 0.5, 0.5]


def test_r_task_forgets_what_is_twenty_iterations_old():
    run = replace(RUN, iterations=tuple(Iteration(n, "t", n > 10) for n in range(1, 26)))
    assert measures.objectives(run)[-1].r_task == 15 / 20


def test_the_figures_of_a_run():
    figures = run_figures(RUN)
    assert figures["milestones"] == {"log": 1, "plank": 4, "gem": None}
    assert figures["retention"] == pytest.approx(2 / 3)
    assert [figures[key] for key in ("successes", "failures", "faults")] == [3, 1, 1]
    assert (figures["repairs"], figures["skills_per_repair"]) == (1, 2)
    assert figures["refusals"] == {"lint": 1}
    assert (figures["usage"]["calls"], figures["usage"]["tokens"]) == (4, 400)
    assert figures["usage"]["by_operator"]["write"]["input"] == 150


def test_a_run_without_iterations_has_no_retention():
    figures = run_figures(replace(RUN, iterations=()))
    assert (figures["retention"], figures["objective"]) == (None, 0.1)


def test_a_refactor_that_was_taken_back_says_so():
    statuses = [entry.status for entry in tried_refactors(RUN).entries]
    assert statuses == ["rolled back", "rejected", "applied", "applied"]


def test_the_charts_count_each_operator_and_mark_refactors_on_the_curve():
    points = {
        (chart.title, series.name): [(point.x, point.y) for point in series.points]
        for chart in run_charts(RUN)
        for series in chart.series
        if series.style != "names"
    }
    assert points["Tokens", "write"][:3] == [(0, 0), (1, 120), (2, 180)]
    assert points["Tokens", "patch"][:3] == [(0, 0), (1, 0), (2, 220)]
    assert points["Reuse and refactors", "refactor"] == [(4, 1 / 3), (5, 1 / 3), (5, 1 / 3)]
    assert points["Cumulative success", "failed"][-1] == (5, 1)
    assert points["Fan-in against executions", ""] == [(2, 8), (1, 3), (0, 0)]
    assert points["Skills per repair", ""] == [(0, 0), (1, 1), (2, 0), (3, 0)]


def test_what_an_experiment_keeps():
    outcome = outcome_of(RUN)
    expected = {
        "flips": 2 / 3,
        "relapses": 1 / 2,
        "repair-depth": 1,
        "step-at-refactors": 1 / 6,
        "step-elsewhere": 0,
        "frozen": 1,
        "replay-refusals": 0,
        "tokens": 400,
        "score": None,
    }
    assert {name: outcome.figures[name] for name in expected} == pytest.approx(expected)
    assert outcome.curves["milestones"] == [0, 1, 1, 1, 2, 2]
    assert outcome.curves["retention"] == pytest.approx([None, None, None, None, 0, 2 / 3])


@pytest.mark.parametrize(
    ("options", "no_llm", "simulated"),
    [
        ({}, True, True),
        ({"env": "crafter"}, True, False),
        ({"model": "openai:some"}, False, True),
        ({"model": "openai:some", "env": "minecraft"}, False, False),
    ],
)
def test_figures_say_where_they_do_not_compare_with_the_paper(options, no_llm, simulated):
    caveat = run_figures(recorded_run(**options))["caveat"]
    assert ("Not from an LLM" in caveat) == no_llm
    assert ("not Minecraft" in caveat) == simulated
    assert ("not comparable" in caveat) == (no_llm or simulated)


def test_the_text_of_a_crafter_run_has_each_episode_and_achievement():
    crafter = {"rewards": [0.0, *[11.0] * 10], "score": 4.5, "success_rates": {"plank": 50.0}}
    run = recorded_run(figures={"crafter": crafter})
    text = as_text(Report("", Program(run.library), (), None, run=run).figures)
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert "Reward 10.0 on average over 11 episodes, 11.0 over the last 10" in lines
    assert lines[lines.index("By episode 0.0" + " 11.0" * 9) + 1] == "11.0"
    assert lines[-2:] == ["plank 4 50%", "gem not reached 0%"]
