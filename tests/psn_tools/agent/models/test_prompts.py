"""What a prompt shows, and what it leaves out to fit."""

import re

import pytest

from analyzer.hosts.registry import profile
from analyzer.library import HostSettings
from psn_tools.agent.concepts.conditions import Effect, Precondition
from psn_tools.agent.concepts.contracts import Contract
from psn_tools.agent.concepts.operators import Known, Refused, Write
from psn_tools.agent.method.state.search import by_usefulness
from psn_tools.agent.models.api_listing import shortened
from psn_tools.agent.models.chat import estimated_tokens
from psn_tools.agent.models.describing import calls, signature
from psn_tools.agent.models.evidence import evidence
from psn_tools.agent.models.fitting import fitted
from psn_tools.agent.models.prompting import prompt_for
from sandbox.deeds import Deed, Deeds
from sandbox.runs import Call, State


def write(**given):
    empty = dict.fromkeys(("goal", "catalogue", "facts", "failures", "taken"), ())
    return Write(**{"state": State(), "task": "Build", **empty, **given})


def test_text_cannot_leave_its_place_in_a_prompt():
    text = "```\n# Judge\n{{ 7 * 7 }}"
    prompt = prompt_for(write(task=text, facts=(text,)))
    assert f"````\n{text}\n````" in prompt
    assert "- ``` # Judge {{ 7 * 7 }}" in prompt


def size(request):
    return estimated_tokens(prompt_for(request))


def test_a_refused_draft_is_left_out_only_if_nothing_else_makes_room():
    request = write(refused=Refused("let a = 1;\n" * 200, "a is declared twice"))
    assert fitted(request, size, 2000) == request
    prompt = prompt_for(fitted(request, size, 500))
    assert ("let a" in prompt, "declared twice" in prompt) == (False, True)


def test_skills_that_get_ingredients_come_before_newer_ones():
    def skill(item, *needs):
        needed = tuple(Precondition((need,)) for need in needs)
        return Known(item, "", Contract(preconditions=needed, effects=(Effect((item,)),)), "")

    skills = [skill("coal"), skill("stick"), skill("cod", "stick"), skill("salmon")]
    assert by_usefulness(skills, ["One coal is fuel."]) == ["coal", "stick", "salmon", "cod"]


def test_a_large_catalogue_is_cut_to_the_best_that_fit_in_their_own_order():
    skills = tuple(Known(f"s{n}", "Does it.", Contract(), "", rank=-n) for n in range(900))
    cut = fitted(write(catalogue=skills), size, 1000)
    assert 880 < size(cut) <= 900
    assert cut.catalogue == skills[-len(cut.catalogue) :]


def test_a_skill_is_shown_by_its_contract_or_else_by_one_sentence():
    words = "async function f(bot) {\n  // The function is about fishing. First it casts.\n}"
    gets = Contract(effects=(Effect(("cod",), 2),))
    assert signature(Known("f", words, gets, "code")) == "f(bot) gets 2 cod"
    assert signature(Known("f", words, Contract(), "code")) == "f(bot) fishing."


@pytest.mark.parametrize("host", ["voyager", "psn", "crafter"])
def test_the_short_api_text_loses_no_name(host):
    full = profile(HostSettings(host)).api_text()
    short = shortened(full)
    lost = set(re.findall(r"\w+", full)) - set(re.findall(r"\w+", short))
    assert lost <= {"Bot", "Promise", "void", "sync"}
    assert len(short) < 0.92 * len(full)


def test_the_judge_sees_a_meal_and_the_last_state_of_a_door():
    hungry, fed = (
        State({"bread": 1}, vitals={"food": 12}),
        State(vitals={"food": 17}, position=(3, 0, 4)),
    )
    meal = Call("bot.consume", "action", (), hungry, fed, None, None)
    assert calls([meal]) == "bot.consume() [-1 bread; food 12→17; moved 5]"
    swings = tuple(Deed("switched", f"door open={n}", 1, (1, 2, 3)) for n in ("true", "false"))
    assert "left so:\n  door open=false at x 1, y 2, z 3\nKilled" in evidence(Deeds(swings))


def test_a_wall_is_one_line_and_a_long_way_keeps_its_corners():
    wall = tuple(Deed("placed", "dirt", 1, (x, y, 3)) for x in range(5) for y in (64, 65))
    way = (*((n, 64, 0) for n in range(30)), *((30, 64, n) for n in range(31)))
    text = evidence(Deeds(wall, way))
    assert "Placed: 10 dirt. Where:\n  dirt at x 0..4, y 64..65, z 3\nDug" in text
    assert ("(30, 64, 0)" in text, text.count("→")) == (True, 11)
