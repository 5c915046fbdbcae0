import csv
import io

import pytest

from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.studies.experiments import tables
from psn_tools.studies.experiments.metrics import METRICS, Outcome
from psn_tools.studies.experiments.plan import Plan, Prediction, Variant
from psn_tools.studies.experiments.predictions import chance_of
from psn_tools.studies.experiments.predictions import tested as judge
from psn_tools.studies.experiments.results import Results


def results_of(**retention):
    """A run reaches the goal, at ten times its seed, if its retention is over a half."""

    def outcome(seed, value):
        reached = 10 * seed if value and value > 0.5 else None
        figures = dict.fromkeys(METRICS) | {"retention": value}
        return Outcome(30, {"log": 1, "gem": reached}, figures, {})

    variants = tuple(Variant(name, LearnOptions(noise=0.1)) for name in retention)
    claim = Prediction(claim="It rises", metrics=["retention"], variants=list(retention))
    columns = ("to-goal", "retention", "tokens")
    plan = Plan("Trial", (0, 1, 2), 30, None, None, columns, variants, (claim,))
    outcomes = {
        name: {seed: outcome(seed, value) for seed, value in enumerate(values)}
        for name, values in retention.items()
    }
    return Results(plan, outcomes, {})


def test_the_table_has_means_sample_deviations_and_successes():
    assert tables.table(results_of(a=[0.2, 0.4, None], b=[0.4, 0.6, 0.8], c=[1.0], d=[])) == [
        ["Variant", "Succeeded", "To goal", "Retention"],
        ["a", "0/3", "-", "30 ± 14%"],
        ["b", "2/3", "15.0 ± 7.1", "60 ± 20%"],
        ["c", "1/1", "0.0", "100%"],
        ["d", "0/0", "-", "-"],
    ]


def test_every_form_says_that_no_llm_took_part():
    results = results_of(a=[0.2, 0.4], b=[0.6, 0.8])
    assert "Not from an LLM" in tables.as_text(results)
    assert "mistakes are simulated" in tables.as_json(results)["caveat"]
    summary, runs = (
        list(csv.DictReader(io.StringIO(text)))
        for text in (tables.table_csv(results), tables.runs_csv(results))
    )
    assert {row["model"] for row in summary + runs} == {"symbolic"}
    assert [row["retention mean"] for row in summary] == ["0.3", "0.7"]
    assert [row["to-goal"] for row in runs] == ["", "", "0", "10"]


@pytest.mark.parametrize(
    ("sides", "verdict"),
    [
        ([[0.1] * 6, [0.2] * 6], "holds"),
        ([[0.2] * 6, [0.1] * 6], "reversed"),
        ([[0.1] * 6, [0.1] * 6], "not shown"),
        ([[0.1] * 4, [0.9] * 4], "not shown"),
        ([[0.5] * 6, [0.9, 0.1] * 3], "not shown"),
        ([[0.1] * 6, [0.9] * 6, [0.2] * 6], "not shown"),
        ([[None] * 6, [0.2] * 6], "not shown"),
    ],
)
def test_a_prediction_needs_the_order_and_enough_seeds(sides, verdict):
    results = results_of(**dict(zip("abc", sides, strict=False)))
    assert judge(results.plan.predictions[0], results).verdict == verdict


def test_the_chance_is_exact_for_few_seeds_and_sampled_for_many():
    assert chance_of([1, 2, 3, 4, 5, 6]) == 1 / 64
    assert chance_of([-1, 2, 3]) == 2 / 8
    # Of 20 tosses of a coin, 14 or more are heads with a chance of 0.0577.
    assert chance_of([1] * 14 + [-1] * 6) == pytest.approx(0.0577, abs=0.006)
