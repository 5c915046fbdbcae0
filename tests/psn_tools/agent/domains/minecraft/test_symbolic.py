"""The symbolic model, which is not an LLM, in the simulation, which is not Minecraft."""

from collections import Counter
from dataclasses import replace

import pytest

import psn_tools as psn
from analyzer.game.data import game_data
from psn_tools.agent.concepts.conditions import Condition, Effect, Precondition
from psn_tools.agent.concepts.operators import Write
from psn_tools.agent.domains.minecraft.supply import Supply
from psn_tools.agent.domains.minecraft.symbolic import SymbolicModel
from psn_tools.agent.models.noisy import NoisyModel
from psn_tools.agent.store.reading import read_run
from sandbox.runs import State

GAME = game_data("1.19.4")
QUICK = {"refactor": False, "retention": False}


def learned(folder, iterations, **settings):
    psn.learn(folder, psn.LearnOptions(**settings), iterations=iterations)
    return read_run(folder)


def test_it_reaches_the_diamond_pickaxe_with_a_clean_reused_library(tmp_path):
    run = learned(tmp_path, 14, seed=5, refactors_at_once=1)
    assert "diamond_pickaxe" in [name for log in run.iterations for name in log.milestones]
    assert all(ok for log in run.iterations for ok in log.retention.values())
    assert any(r.status == "verified" for log in run.iterations for r in log.refactors)
    assert not psn.lint(run.library)
    assert psn.graph(run.library).r_struct >= 0.3


def test_it_works_out_goals_that_no_curriculum_leads_to(tmp_path):
    (tmp_path / "tasks.toml").write_text(
        """\ufefftask = [
          { text = "Shears and a bucket", inventory = { shears = 1, bucket = 1 } },
          { text = "Supper", inventory = { cooked_porkchop = 2 } },
          { text = "Gear up", equipment = ["iron_helmet"], nearby = { sheep = 1 } },
        ]""",
        encoding="utf-8",
    )
    run = learned(tmp_path / "run", 9, tasks=str(tmp_path / "tasks.toml"), host="voyager", **QUICK)
    assert [log.task for log in run.iterations if log.success] == [
        "Shears and a bucket",
        "Supper",
        "Gear up",
    ]


def test_a_library_is_adopted_with_inferred_contracts_and_without_its_cheats(tmp_path):
    (library := tmp_path / "library").mkdir()
    (library / "saw.js").write_text(
        'async function saw(bot) { await craftItem(bot, "oak_planks"); }'
    )
    (library / "fly.js").write_text("async function fly(bot) { await bot.levitate(); }")
    (library / "wish.js").write_text('async function wish(bot) { bot.chat("/give @s stick"); }')
    (library / "old.js").write_text("async function old(bot) { await mineOakLog(bot, 1, 2, 3); }")
    run = learned(tmp_path / "run", 2, start=str(library), **QUICK)
    assert [refusal.skill for refusal in run.opening.refusals] == ["wish"]
    assert list(run.library.skills) == ["fly", "old", "saw", "mineOakLogV2"]
    assert run.contracts["saw"].preconditions == (Precondition(("oak_log",), consumed=True),)
    assert run.contracts["saw"].effects == (Effect(("oak_planks",), 4),)
    assert (run.iterations[1].reused, run.iterations[1].steps) == (True, ("saw(bot)",) * 3)


@pytest.mark.parametrize(
    ("settings", "names"),
    [
        ({"keep": "nothing", "planner": False}, []),
        ({"planner": False}, ["mineOakLog", "mineOakLogV2"]),
        ({"planner": False, "overwrite": True}, ["mineOakLog"]),
    ],
)
def test_what_a_baseline_keeps(tmp_path, settings, names):
    tasks = (f'[[task]]\ntext = "{n}"\ninventory = {{ oak_log = {n} }}\n' for n in (1, 9))
    (tmp_path / "tasks.toml").write_text("".join(tasks))
    run = learned(tmp_path / "run", 2, tasks=str(tmp_path / "tasks.toml"), **settings, **QUICK)
    assert (list(run.library.skills), [log.success for log in run.iterations]) == (
        names,
        [True] * 2,
    )


def test_the_wood_is_that_which_is_in_sight_unless_another_is_familiar():
    def first_step(familiar):
        return Supply(GAME, ["spruce_log", "stone"], familiar).chain("furnace")[0].item

    assert (first_step(()), first_step(["birch_log"])) == ("spruce_log", "birch_log")


def test_noise_is_seeded_and_comes_at_its_rate():
    empty = dict.fromkeys(("catalogue", "facts", "failures", "taken"), ())
    goal = (Condition(("oak_planks",)),)
    request = Write(state=State(), task="", goal=goal, **empty)
    right = SymbolicModel(GAME).answer(request)
    model = NoisyModel(
        type("Fixed", (), {"answer": lambda *_: right})(), 0.3, ["craftItem", "mineBlock"]
    )
    codes = [model.answer(replace(request, nonce=str(n % 300))).reply.code for n in range(600)]
    assert codes[:300] == codes[300:]
    assert Counter(codes)[right.reply.code] / 600 == pytest.approx(0.7**2, abs=0.08)
    assert len(set(codes)) > 15
