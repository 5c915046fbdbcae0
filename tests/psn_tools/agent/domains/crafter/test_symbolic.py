from dataclasses import replace

import pytest

import psn_tools as psn
from analyzer.hosts.crafter import ACHIEVEMENTS
from analyzer.library import HostSettings, Library, Skill
from analyzer.program import Program
from bridge.crafter.game import CRAFTER
from psn_tools.agent.concepts.conditions import Condition
from psn_tools.agent.concepts.contracts import Contract
from psn_tools.agent.concepts.operators import Known, Patch, Reflect, Write
from psn_tools.agent.domains.crafter import knowledge, lessons, skills
from psn_tools.agent.domains.crafter.symbolic import SymbolicModel
from sandbox.runs import State
from sandbox.sandbox import Sandbox
from sandbox.world import Case, PlacedBlock, World

EVERY_LESSON = [lesson.name for lesson in lessons.LESSONS]
MODEL = SymbolicModel()


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox(CRAFTER) as opened:
        yield opened


def library_with(learned):
    written = (skills.write(name, learned) for name in skills.DESIGNS)
    return Library.of([Skill(w.name, w.code) for w in written], HostSettings("crafter"))


def known(library, name):
    return Known(name, "", Contract(), library[name].code)


def write_request(condition, taken=(), failures=()):
    nothing = dict.fromkeys(("catalogue", "facts"), ())
    return Write(
        state=State(),
        task="",
        goal=(condition,),
        failures=failures,
        taken=taken,
        **nothing,
    )


def repaired(library, call):
    """The issues of this call's skill, and the model's patch for them."""
    shared = {"state": call.after, "skill": known(library, call.name), "facts": ()}
    request = Reflect(call=call, feedback="", children=(), diagnoses=(), **shared)
    issues = MODEL.answer(request).reply.issues
    catalogue = tuple(known(library, name) for name in library.skills)
    patch = Patch(issues=issues, reports=(), earlier=(), catalogue=catalogue, **shared)
    return [issue.direction for issue in issues], MODEL.answer(patch).reply


@pytest.mark.parametrize("learned", [[], ["fight"], ["provide"], EVERY_LESSON])
def test_all_that_it_can_write_is_free_of_lint_errors(learned):
    assert [f for f in psn.lint(library_with(learned)) if f.severity == "error"] == []


@pytest.mark.parametrize("achievement", sorted(set(ACHIEVEMENTS) - {"eat_plant", "wake_up"}))
def test_each_skill_earns_its_achievement_from_nothing(sandbox, achievement):
    things = {"tree": 7, "stone": 7, "coal": 2, "iron": 1, "diamond": 1, "water": 1}
    creatures = [c for c in ("cow", "zombie", "skeleton") if achievement.endswith(c)]
    world = World(terrain="flat", nearby=things | dict.fromkeys(creatures, 1))
    if achievement == "collect_diamond" or "make_iron" in achievement:
        world = replace(world, inventory={"wood": 9, "stone": 9, "stone_pickaxe": 1})
    run = sandbox.run(Program(library_with([])), skills.skill_for(achievement), Case(world))
    assert run.error is None
    assert achievement in run.state.achievements


def test_a_draft_brings_the_skills_that_the_library_lacks():
    request = write_request(Condition(("wood_sword",)), taken=("reach", "collectWood"))
    names = [skill.name for skill in MODEL.answer(request).reply.skills]
    assert names == ["findWorkplace", "faceGround", "placeTable", "goToWorkplace", "makeWoodSword"]


def test_a_skill_that_failed_is_kept_and_a_second_one_gets_its_own_name():
    goal = Condition(("collect_wood",), kind="achievement")
    taken = ("reach", "collectWood")
    assert MODEL.answer(write_request(goal, taken, ("it died",))).reply.code == ""
    assert MODEL.answer(write_request(goal, taken)).reply.skills[-1].name == "collectWood2"


def test_it_declines_what_crafter_does_not_have():
    answer = MODEL.answer(write_request(Condition(("oak_log",))))
    assert answer.reply is None
    assert "only Crafter's" in answer.problem


def test_an_attack_in_its_sleep_teaches_it_to_dig_a_shelter(sandbox):
    rock = [PlacedBlock("stone", (x, y, 0)) for x in range(33, 38) for y in range(30, 35)]
    world = World(
        terrain="flat",
        inventory={"wood_pickaxe": 1, "iron_sword": 1},
        vitals={"energy": 3},
        blocks=(*rock, PlacedBlock("zombie", (25, 32, 0))),
    )
    naive = library_with([])
    hurt = sandbox.run(Program(naive), "wakeUp", Case(world))
    assert hurt.error.message == "was hurt while asleep"
    assert [issue.direction for issue in knowledge.diagnose(hurt.trace)] == ["stay alive"]

    taught, patch = repaired(naive, hurt.trace)
    wiser = library_with(taught)
    assert (taught, patch.code) == (["shelter"], wiser["wakeUp"].code)
    assert "wake_up" in sandbox.run(Program(wiser), "wakeUp", Case(world)).state.achievements
    assert repaired(wiser, hurt.trace)[1].code == ""


def test_a_miscount_is_diagnosed_and_mended(sandbox):
    sloppy = library_with([])
    code = sloppy["placeTable"].code.replace("(bot, 2)", "(bot, 1)")
    sloppy = replace(sloppy, skills={**sloppy.skills, "placeTable": Skill("placeTable", code)})
    run = sandbox.run(Program(sloppy), "placeTable", Case(World(inventory={"wood": 1})))
    assert [issue.type for issue in knowledge.diagnose(run.trace)] == ["miscounted_resources"]
    assert repaired(sloppy, run.trace)[1].code == library_with([])["placeTable"].code


def test_the_facts_come_from_the_rule_tables():
    facts = list(knowledge.facts())
    assert "Collecting iron needs 1 stone_pickaxe, gives 1 iron and leaves path." in facts
    assert "Making a wood_sword uses 1 wood, next to a table." in facts
