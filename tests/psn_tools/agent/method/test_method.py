"""The method's mechanisms, through the real SDKs on a loopback server, in the sandbox."""

import json
import math
import re

import pytest

from psn_tools.agent.store.reading import read_traces
from tests.psn_tools.agent.models.scripted import NO_CHANGE, blame, draft

CHOP = 'async function chop(bot, count = 1) { await mineBlock(bot, "oak_log", count); }'
CHOP_ONE = CHOP.replace('"oak_log", count', '"oak_log", 1')
SAW = """async function saw(bot, count = 1) {
  await chop(bot, Math.ceil(count / 4));
  await craftItem(bot, "oak_planks", Math.ceil(count / 4));
}"""
WHITTLE = """async function whittle(bot, count = 1) {
  if (bot.health < 1) await rest(bot);
  await saw(bot, 2 * Math.ceil(count / 4));
  await craftItem(bot, "stick", Math.ceil(count / 4));
}"""
REST = "async function rest(bot) { await bot.waitForTicks(20); }"
FOUR_SKILLS = [(REST, None), (CHOP_ONE, "oak_log"), (SAW, "oak_planks"), (WHITTLE, "stick")]


def subject(prompt):
    return re.search(r"^# The skill.*\n\n(\w+)", prompt, re.M)[1]


def commented(code):
    return code.replace("{\n", "{\n  // Checked.\n", 1)


def test_a_deep_fault_is_blamed_through_its_parents_and_patched_leaves_first(script, scripted_run):
    script.on("write", draft(*FOUR_SKILLS))
    script.on(
        "reflect", blame(issue="a", child="saw"), blame(issue="b", child="chop"), blame(issue="c")
    )
    patches = [(CHOP, "oak_log"), (commented(SAW), "oak_planks"), (commented(WHITTLE), "stick")]
    script.on("patch", *map(draft, patches))
    run = scripted_run({"stick": 24}, task_attempts=2)
    assert list(map(subject, script.prompts["reflect"])) == ["whittle", "saw", "chop"]
    assert list(map(subject, script.prompts["patch"])) == ["chop", "saw", "whittle"]
    assert "- chop: new chop\n- saw: new saw" in script.prompts["patch"][-1]
    (repair,) = run.iterations[0].repairs
    assert [(g.depth, g.outcome) for g in repair.gradients] == [
        (2, "patched"),
        (1, "patched"),
        (0, "patched"),
    ]
    assert [log.success for log in run.iterations] == [False, True]
    assert [(v.cause, len(v.issues)) for v in run.versions if v.skill == "chop"] == [
        ("written", 0),
        ("patched", 1),
    ]


def test_a_skill_that_did_not_run_is_untouched(script, scripted_run):
    script.on("write", draft(*FOUR_SKILLS))
    script.on("reflect", blame(issue="a", child="rest"))
    script.on("patch", draft((REST.replace("20", "40"), None), (commented(WHITTLE), "stick")))
    run = scripted_run({"stick": 24})
    assert list(map(subject, script.prompts["reflect"])) == ["whittle"]
    assert run.library["rest"].code == REST
    assert (run.library["rest"].runs, run.library["chop"].runs) == (0, 1)
    assert [refusal.rules for refusal in run.iterations[0].refusals] == [("overreach",)]


def test_blame_stops_below_the_floor(script, scripted_run):
    script.on("write", draft(*FOUR_SKILLS))
    script.on("reflect", blame(child="saw", weight=0.3), blame(child="chop", weight=0.29))
    scripted_run({"stick": 24})
    assert list(map(subject, script.prompts["reflect"])) == ["whittle", "saw"]


@pytest.mark.parametrize("script", ["openai"], indirect=True)
def test_a_mature_skill_is_patched_at_the_rate_of_the_formula(script, scripted_run, tmp_path):
    effect = {"state_representation": {"type": "inventory", "item": "apple", "count": 1}}
    statistics = {"total_executions": 100_000, "successful_executions": 90_000}
    node = {"code": REST, "expected_effects": [effect], "statistics": statistics}
    (tmp_path / "graph.json").write_text(json.dumps({"nodes": {"rest": node}, "edges": {}}))
    script.on("reflect", lambda prompt: blame(issue="a"))
    settings = {"gating": True, "task_attempts": 999, "rewrite_after": 0, "replay": False}
    tries = 100
    start = str(tmp_path / "graph.json")
    logs = scripted_run({"apple": 1}, iterations=tries, start=start, **settings).iterations
    rate = 0.9 / (1 + math.exp(-5 * (0.6 - 0.897))) + 0.1
    assert sum("reflect" in log.usage for log in logs) == tries
    patches = sum("patch" in log.usage for log in logs)
    assert abs(patches - tries * rate) < 3 * math.sqrt(tries * rate * (1 - rate))


def test_a_patch_that_breaks_an_earlier_task_is_refused(script, scripted_run):
    capped = CHOP.replace(", count)", ", Math.min(count, 3))")
    script.on("write", draft((capped, "oak_log")))
    script.on("reflect", blame(issue="a"))
    script.on("patch", draft((CHOP.replace(", count)", ", count - 1)"), "oak_log")), NO_CHANGE)
    run = scripted_run({"oak_log": 3}, {"oak_log": 9})
    assert [(r.stage, r.rules) for r in run.iterations[1].refusals] == [("replay", ("regression",))]
    assert "once succeeded" in script.prompts["patch"][1]
    assert run.library["chop"].code == capped


def test_the_last_five_proposals_are_shown(script, scripted_run):
    script.on("write", draft((CHOP_ONE, "oak_log")))
    script.on("reflect", *(blame(issue=f"try {n}") for n in range(7)))
    script.on("patch", *(draft((f"{CHOP_ONE[:-1]}/* {n} */}}", "oak_log")) for n in range(7)))
    scripted_run({"oak_log": 9}, task_attempts=7, rewrite_after=0)
    assert re.findall(r"For try (\d)", script.prompts["patch"][-1]) == list("12345")


def gatherer(name, block):
    code = f"""async function {name}(bot, count = 1) {{
  const found = await exploreUntil(bot, new Vec3(1, 0, 0), 60, () =>
    bot.findBlock({{ matching: mcData.blocksByName.{block}.id, maxDistance: 32 }}));
  if (!found) throw new Error("none in sight");
  bot.chat("found some");
  await mineBlock(bot, "{block}", Math.min(count, 12));
}}"""
    return code, block


def test_a_refactor_is_rolled_back_if_success_then_falls_and_kept_if_not(script, scripted_run):
    skills = [gatherer("getLogs", "oak_log"), gatherer("getDirt", "dirt")]
    script.on("write", draft(*skills[::-1]))
    easy, hard = [{"oak_log": 1}] * 3, [{"oak_log": 60}] * 3
    settings = {"refactor_every": 3, "optimizer": False}
    run = scripted_run(*easy, *hard, **settings)
    (refactor,) = run.iterations[2].refactors
    assert (refactor.status, len(run.iterations[2].skills)) == ("verified", 3)
    assert [log.rollbacks for log in run.iterations[3:]] == [[], [], [refactor.key]]
    assert sorted(skill.code for skill in run.library) == sorted(code for code, _ in skills)
    assert run.library["getLogs"].runs == 6

    scripted_run.folder = scripted_run.folder.with_name("kept")
    script.on("write", draft(*skills[::-1]))
    run = scripted_run(*easy, *easy, **settings)
    assert (len(run.library), [log.rollbacks for log in run.iterations]) == (3, [[]] * 6)


def test_a_give_never_reaches_the_environment(script, scripted_run):
    open_cheat = 'async function chop(bot, count = 1) { bot.chat("/give @s oak_log"); }'
    hidden = open_cheat.replace('"/give', 'String.fromCharCode(47) + "give')
    script.on("write", *(draft((code, "oak_log")) for code in (open_cheat, hidden, CHOP)))
    run = scripted_run({"oak_log": 1})
    assert [r.rules for r in run.iterations[0].refusals] == [("chat-command",)] * 2
    assert "Your last draft was refused" in script.prompts["write"][1]
    ((_, trace),) = read_traces(scripted_run.folder)
    assert (trace.chat, run.library["chop"].code) == ((), CHOP)


def test_refusals_are_bounded_and_spend_no_run(script, scripted_run):
    script.on("write", lambda prompt: draft(("async function chop(bot) { fly(bot); }", "oak_log")))
    run = scripted_run({"oak_log": 1}, gate_retries=2)
    (log,) = run.iterations
    assert (len(log.refusals), log.ran, len(run.library)) == (3, False, 0)
    assert read_traces(scripted_run.folder) == []


def test_a_reused_plan_makes_no_model_call(script, scripted_run):
    planks = draft((SAW.replace("  await chop(bot, Math.ceil(count / 4));\n", ""), "oak_planks"))
    needs = [{"names": ["oak_log"], "consumed": True}]
    effects = [{"names": ["oak_planks"], "count": 4}]
    planks["skills"][0]["contract"] |= {"batch": 4, "preconditions": needs, "effects": effects}
    script.on("write", planks, draft((CHOP, "oak_log")))
    first, second = scripted_run({"oak_planks": 4}, {"oak_planks": 10}).iterations
    assert first.usage["write"].calls == 2
    assert (second.success, second.reused, second.usage) == (True, True, {})
    assert second.steps == ("chop(bot, 3)", "saw(bot, 12)")


def test_rehearsal_repairs_code_before_a_real_run_is_spent(script, scripted_run):
    script.on("write", draft((CHOP_ONE, "oak_log")))
    script.on("reflect", blame(issue="a"))
    script.on("patch", draft((CHOP, "oak_log")))
    run = scripted_run({"oak_log": 5}, {"oak_log": 1}, rehearsals=3)
    assert [(log.rehearsals, log.success) for log in run.iterations] == [
        ([False, True], True),
        ([], True),
    ]
    assert (run.library["chop"].successes, run.library["chop"].runs) == (2, 2)


def test_a_task_without_a_goal_goes_to_the_judge_once_for_the_same_evidence(script, scripted_run):
    script.on("write", draft((REST, None)))
    script.on("judge", {"success": False, "reason": "too brief"}, {"success": True, "reason": ""})
    run = scripted_run("Take a rest", task_attempts=2)
    assert [(log.success, log.reused) for log in run.iterations] == [(False, False), (False, True)]
    assert len(script.prompts["judge"]) == 1
    assert "too brief" in script.prompts["reflect"][0]


def test_a_fault_of_the_environment_counts_against_no_skill(script, scripted_run, monkeypatch):
    from sandbox.runs import Run, State
    from sandbox.simulated import SimulatedEnvironment

    kicked = Run("error", State(), interruption="kicked")
    monkeypatch.setattr(SimulatedEnvironment, "run", lambda *_: kicked)
    script.on("write", draft((CHOP, "oak_log")))
    run = scripted_run({"oak_log": 1})
    assert {log.fault for log in run.iterations} == {"kicked"}
    assert (scripted_run.ending.stop, run.library["chop"].runs) == ("faults", 0)
    assert not script.prompts["reflect"]
