"""Which entries a reply becomes."""

import pytest

STEP = "async function step(bot) { await bot.look(0, 0); }"
WALK = "async function walk(bot) { await step(bot); }"
RUN = "async function run(bot) { await step(bot); await step(bot); }"


def entries(verdict):
    assert verdict.accepted, verdict.feedback
    return {skill.name: skill.code for skill in verdict.changes.put}


@pytest.mark.parametrize("reply", [f"{STEP}\n{WALK}", f"{WALK}\n{STEP}"])
def test_helpers_stay_with_the_function_that_uses_them(gate_of, reply):
    assert entries(gate_of().check(reply)) == {"walk": reply}


@pytest.mark.parametrize("extra", ["await walk(bot);", "module.exports = { walk };", STEP])
def test_example_calls_exports_and_copies_of_other_skills_are_left_out(gate_of, extra):
    assert entries(gate_of(STEP).check(f"Here:\n```js\n{WALK}\n{extra}\n```")) == {"walk": WALK}


def test_named_skills_become_an_entry_each(gate_of):
    verdict = gate_of().check(f"{STEP}\n{WALK}", skills=["step", "walk"])
    assert entries(verdict) == {"step": STEP, "walk": WALK}


@pytest.mark.parametrize("skills", [["step"], ["stroll"], ["walk", "stroll"]])
def test_a_reply_is_held_to_the_names_that_were_asked_for(gate_of, skills):
    verdict = gate_of(STEP).check(WALK, skills=skills)
    assert not verdict.accepted
    assert f"must be named `{skills[-1]}`" in verdict.feedback


def test_of_several_old_skills_a_reply_may_leave_some_alone(gate_of):
    verdict = gate_of(STEP, WALK).check(RUN.replace("run", "walk"), skills=["step", "walk"])
    assert verdict.accepted
    assert verdict.library["step"].code == STEP


def test_an_edit_keeps_the_helpers_that_are_still_in_use(gate_of):
    gate = gate_of(f"{STEP}\n\n{WALK}", RUN)
    edit = "async function walk(bot) { await bot.look(1, 0); }"
    assert entries(gate.check(edit)) == {"walk": f"{STEP}\n\n{edit}"}


def test_an_edit_finds_a_function_whose_key_is_another(gate_of):
    edit = STEP.replace("0, 0", "1, 0")
    assert entries(gate_of(firstMove=STEP).check(edit)) == {"firstMove": edit}


TURNS = "const TURNS = [0];\n\nTURNS.push(1);"
TURN = "async function turn(bot) { for (const yaw of TURNS) await step(bot, yaw); }"
SPARE = "async function rest(bot) { await bot.waitForTicks(1); }"
OLD = f"// Copyright Ann\n\n{TURNS}\n\n{SPARE}\n\n{STEP}\n\n{TURN}"


@pytest.mark.parametrize("function", [STEP, TURN])
def test_an_edit_of_one_function_leaves_the_rest_of_the_entry(gate_of, function):
    edit = function.replace("; }", "; bot.swingArm(); }")
    assert entries(gate_of(turn=OLD).check(edit)) == {"turn": OLD.replace(function, edit)}


def test_an_edit_drops_the_set_up_of_a_value_that_it_declares_again(gate_of):
    (code,) = entries(gate_of(turn=OLD).check(f"const TURNS = [2];\n{TURN}")).values()
    assert "push" not in code
    assert code.startswith("// Copyright Ann")


def test_an_edit_drops_a_helper_that_it_leaves_without_a_use(gate_of):
    edit = "async function walk(bot) { await bot.look(1, 0); }"
    assert entries(gate_of(f"{STEP}\n\n{WALK}").check(edit)) == {"walk": edit}


def test_an_edit_under_the_key_replaces_a_main_function_of_another_name(gate_of):
    edit = STEP.replace("step", "firstMove")
    assert entries(gate_of(firstMove=STEP).check(edit)) == {"firstMove": edit}


def test_nothing_preserves_a_skill_that_is_not_there(gate_of):
    verdict = gate_of(STEP).check(STEP.replace("step", "steps"), preserve=True)
    assert not verdict.accepted
    assert "did you mean `step`" in verdict.feedback


NOTED = f"// Turns\nconst BASE = 2; // half\nconst YAW = BASE * 2;\n\n// Looks\n{STEP}\n// The end"


def test_a_constant_in_a_block_of_its_own_is_changed_in_place(gate_of):
    old = NOTED.replace("0, 0", "YAW, 0")
    reply = f"```js\nconst BASE = 1;\n```\nAnd:\n```js\n{STEP.replace('0, 0', 'YAW, 0')}\n```"
    assert entries(gate_of(step=old).check(reply)) == {"step": old.replace("= 2;", "= 1;")}


def test_a_comment_of_the_reply_replaces_the_one_in_its_place(gate_of):
    edit = f"// Looks ahead\n{STEP}"
    expected = NOTED.replace("// Looks", "// Looks ahead")
    assert entries(gate_of(step=NOTED).check(edit)) == {"step": expected}
