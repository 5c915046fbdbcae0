"""A task is done by what its run changed, and a proposed task must be worth a run."""

import pytest

from psn_tools.agent.store.reading import read_checkpoint
from tests.psn_tools.agent.models.scripted import blame, draft

pytestmark = pytest.mark.parametrize("script", ["openai"], indirect=True)

WALL = """async function wall(bot) {
  const here = bot.entity.position.floored();
  for (let x = 1; x <= 3; x++) await placeItem(bot, "dirt", here.offset(x, 0, 2));
  bot.chat("Wall built");
}"""
TALK = 'async function talk(bot) { bot.chat("All is done"); }'
CHOP = 'async function chop(bot, count = 1) { await mineBlock(bot, "oak_log", count); }'
YES = {"success": True, "reason": ""}
DIRT = {"dirt": 9}


def test_the_judge_sees_the_blocks_and_is_told_that_chat_is_a_claim(script, scripted_run):
    script.on("write", draft((WALL, None)))
    script.on("judge", YES)
    assert scripted_run("Build a wall", inventory=DIRT).iterations[0].success
    (prompt,) = script.prompts["judge"]
    assert "dirt at x 1..3, y 64, z 2" in prompt
    assert '"dirt", (3,64,2)) [-1 dirt; placed 1 dirt]' in prompt
    assert "not evidence\n\n- Wall built" in prompt


@pytest.mark.parametrize("code", [TALK, TALK.replace("{", '{ await killMob(bot, "ghast");', 1)])
def test_a_skill_that_only_talks_fails_whatever_the_judge_would_say(script, scripted_run, code):
    script.on("write", draft((code, None)))
    script.on("judge", YES)
    (log,) = scripted_run("Build a wall").iterations
    assert (log.success, "did nothing" in log.feedback) == (False, True)
    assert not script.prompts["judge"]


def test_a_goal_of_deeds_needs_no_judge_and_is_rehearsed_and_retained(script, scripted_run):
    built = draft((WALL, None))
    short = draft((WALL.replace("<= 3", "<= 2"), None))
    for each in (built, short):
        each["skills"][0]["contract"]["preconditions"] = [{"names": ["oak_log"]}]
    script.on("write", short, draft((CHOP, "oak_log")))
    script.on("reflect", blame(issue="a"))
    script.on("patch", built)
    tasks = ("Build a wall", "placed = { any = 3 }"), {"oak_log": 1}
    first, second = scripted_run(*tasks, inventory=DIRT, rehearsals=3, retention=True).iterations
    assert (first.rehearsals, first.success) == ([False, True], True)
    assert first.steps == ("chop(bot, 1)", "wall(bot)")
    assert (second.retention, script.prompts["judge"]) == ({"Build a wall": True}, [])
    assert "and there is 2" in script.prompts["reflect"][0]


def test_another_task_with_the_same_deeds_gets_its_own_skill(script, scripted_run):
    wall = draft((WALL, None))
    wall["skills"][0]["contract"]["effects"] = [{"names": ["dirt"], "count": 3, "kind": "placed"}]
    script.on("write", wall, draft((WALL.replace("wall", "path").replace("2)", "-2)"), None)))
    goal = "placed = { dirt = 3 }"
    run = scripted_run(("A wall", goal), ("A path", goal), inventory=DIRT)
    assert [log.steps for log in run.iterations] == [("wall(bot)",), ("path(bot)",)]


def test_reflect_sees_why_a_primitive_failed(script, scripted_run):
    script.on("write", draft(('async function f(bot) { await killMob(bot, "ghast"); }', None)))
    scripted_run(("Hunt", "killed = { ghast = 1 }"))
    assert 'said "There is no ghast nearby.' in script.prompts["reflect"][0]


def proposal(text, name, kind="inventory", gain=True):
    return {"text": text, "goal": [{"names": [name], "count": 1, "kind": kind}], "gain": gain}


def test_a_proposal_that_is_true_repeated_or_unknown_is_refused(script, scripted_run):
    logs = proposal("Logs", "oak_log")
    refused = [
        proposal("Dirt", "dirt", gain=False),
        {**logs, "text": "More"},
        proposal("?", "rubyy"),
    ]
    script.on("propose", logs, *refused, proposal("Live", "health", "vital"))
    script.on("write", draft((CHOP, "oak_log")))
    run = scripted_run(inventory=DIRT)
    assert [log.success for log in run.iterations] == [True, False]
    for reason in ("Dirt: its goal is already true", "More: it repeats", "has no 'rubyy'"):
        assert reason in script.prompts["propose"][-1]
    assert scripted_run.ending.stop == "outage"
    assert list(read_checkpoint(scripted_run.folder).memory.progress.mastered) == ["Logs"]
