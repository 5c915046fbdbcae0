import math
from random import Random

from analyzer.library import Library, Skill
from psn_tools.agent.concepts.conditions import Condition, Effect, Precondition
from psn_tools.agent.concepts.contracts import Contract, Parameter
from psn_tools.agent.concepts.memory import Sample
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.agent.concepts.stored_conditions import stored_contract
from psn_tools.agent.method.consolidate.calibration import calibrate
from psn_tools.agent.method.plan.planner import Planner
from sandbox.runs import State


def maker(item, yields=1, tool=None, **ingredients):
    needs = [Precondition((name,), count, consumed=True) for name, count in ingredients.items()]
    needs += [Precondition((tool,))] if tool else []
    return Contract((Parameter("n", 1),), "n", yields, tuple(needs), (Effect((item,), yields),))


CONTRACTS = {
    "chop": maker("log"),
    "saw": maker("plank", 4, log=1),
    "whittle": maker("stick", 4, plank=2),
    "pick": maker("pick", stick=2, plank=3),
    "quarry": maker("stone", tool="pick"),
}


def plan(contracts, goal, held=None, records=None, random=None):
    library = Library.of(
        Skill(name, "", "", *(records or {}).get(name, (0, 0))) for name in contracts
    )
    wanted = [Condition((name,), count) for name, count in goal.items()]
    chain = Planner(library, contracts, 8, random or Random(0)).plan(wanted, State(held or {}))
    return " ".join(map(str, chain.steps)).replace("bot, ", ""), list(map(str, chain.missing))


def test_quantities_leftovers_and_tools():
    steps = "chop(1) saw(4) whittle(4) chop(1) saw(4) pick(1) quarry(9)"
    assert plan(CONTRACTS, {"stone": 9}) == (steps, [])
    assert plan(CONTRACTS, {"stone": 9}, {"pick": 1, "stone": 4}) == ("quarry(5)", [])


def test_what_the_goal_keeps_is_not_used_up_but_may_serve_as_a_tool():
    assert plan(CONTRACTS, {"log": 1, "plank": 1}, {"log": 1})[0] == "chop(1) saw(4)"
    assert plan(CONTRACTS, {"pick": 1, "stone": 1}, {"pick": 1})[0] == "quarry(1)"


def test_only_what_no_skill_reduces_is_missing():
    assert plan({"saw": CONTRACTS["saw"]}, {"plank": 9}, {"log": 1}) == ("saw(12)", ["2 log"])


def test_a_cycle_of_recipes_is_passed_over():
    contracts = {
        "pack": maker("block", bar=9),
        "unpack": maker("bar", 9, block=1),
        "cast": maker("bar"),
    }
    assert {plan(contracts, {"bar": 2}, random=Random(seed))[0] for seed in range(9)} == {"cast(2)"}


def test_a_parameter_can_name_the_item_and_a_fixed_skill_is_repeated():
    any_ore = Contract(
        (Parameter("ore"), Parameter("n", 1)), "n", effects=(Effect((), parameter="ore"),)
    )
    assert plan({"dig": any_ore}, {"coal": 3})[0] == 'dig("coal", 3)'
    assert (
        plan({"two": Contract(effects=(Effect(("log",), 2),))}, {"log": 3})[0]
        == "two(bot) two(bot)"
    )


def test_the_choice_is_boltzmann_over_value():
    contracts, records, random = (
        dict.fromkeys("ab", maker("log")),
        {"a": (8, 8), "b": (6, 8)},
        Random(1),
    )
    share = (
        sum(plan(contracts, {"log": 1}, None, records, random)[0] == "a(1)" for _ in range(2000))
        / 2000
    )
    assert math.isclose(share, 1 / (1 + math.exp(-8 * 0.2)), abs_tol=0.025)


def test_calibration_waits_for_evidence_and_then_corrects_the_contract():
    contract = Contract(preconditions=(Precondition(("charm",)),))
    good = [
        Sample({"axe": 1, "hat": 1}, {"log": 3, "apple": 1}, 1, True),
        Sample({"axe": 1, "hat": 1}, {"log": 2}, 1, True),
    ]
    bad = [Sample({"hat": 1}, {}, 1, False)] * 2
    assert calibrate(contract, good, LearnOptions()) == contract
    learned = calibrate(contract, good + bad, LearnOptions())
    assert (learned.preconditions, learned.effects) == (
        (Precondition(("axe",)),),
        (Effect(("log",), 2),),
    )


def test_a_bare_list_is_and_in_a_precondition_and_or_in_an_effect():
    atoms = [{"type": "inventory", "item": item, "count": 2} for item in ("a", "b")]
    both = [{"state_representation": atoms, "code": "never()"}, None]
    contract = stored_contract({"preconditions": both, "expected_effects": both})
    assert contract.preconditions == (Precondition(("a",), 2), Precondition(("b",), 2))
    assert contract.effects == (Effect(("a", "b"), 2),)
