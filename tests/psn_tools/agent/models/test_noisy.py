from dataclasses import dataclass

import pytest

from analyzer.entries import Entry
from analyzer.library import Skill
from psn_tools.agent.concepts.contracts import Contract
from psn_tools.agent.concepts.operators import (
    Answer,
    Blame,
    Draft,
    Known,
    Patch,
    Reflect,
    Reflection,
)
from psn_tools.agent.models.mistakes import MISTAKES, Target
from psn_tools.agent.models.noisy import NoisyModel
from sandbox.runs import Call, State

CODE = """async function build(bot, count) {
  const lacking = 4 * count - bot.inventory.items().length;
  if (lacking > 0) await chop(bot, lacking);
  await placeItem(bot, "chest", bot.entity.position.offset(1, 0, 0));
  if (!bot.heldItem) throw new Error("Empty-handed");
}"""
BUILD, CHOP, SAW = (Known(name, "", Contract(), CODE) for name in ("build", "chop", "saw"))
TRIES = 300


@dataclass
class Always:
    reply: object

    def answer(self, request):
        return Answer(self.reply)


def replies(right, rate, kind, **fields):
    model = NoisyModel(Always(right), rate, ["placeItem"])
    requests = (kind(state=State(), nonce=str(n), facts=(), **fields) for n in range(TRIES))
    return [model.answer(request).reply for request in requests]


@pytest.mark.parametrize("cause", MISTAKES)
def test_each_cause_has_a_mistake_that_changes_the_code(cause):
    function = Entry(Skill("build", CODE)).scopes.top.bindings["build"].function
    edits = list(MISTAKES[cause][1](Target(function, ["placeItem"])))
    assert edits
    assert all(edit.text != CODE[edit.start : edit.end] for edit in edits)


@pytest.mark.parametrize("rate", [0, 0.4])
def test_a_skill_that_needs_no_patch_is_spoiled_at_the_rate(rate):
    nothing = dict.fromkeys(("issues", "reports", "earlier", "catalogue"), ())
    drafts = replies(Draft("", (), ""), rate, Patch, skill=BUILD, **nothing)
    spoiled = [draft.code for draft in drafts if draft.code]
    assert len(spoiled) / TRIES == pytest.approx(rate, rel=0.2)
    assert CODE not in spoiled


def test_blame_goes_to_the_innocent_at_the_rate():
    right = Reflection((), (Blame("chop", 0.9, "no logs"),))
    call = Call("build", "skill", (), State(), State(), None, None)
    fields = {"call": call, "feedback": "", "children": (CHOP, SAW), "diagnoses": ()}
    wrong = [each for each in replies(right, 0.4, Reflect, skill=BUILD, **fields) if each != right]
    assert len(wrong) / TRIES == pytest.approx(0.4, rel=0.2)
    assert {each.children[0].skill if each.children else "build" for each in wrong} == {
        "build",
        "saw",
    }
