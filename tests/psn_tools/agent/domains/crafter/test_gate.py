"""The toolchain on Crafter's skills."""

import pytest

import psn_tools as psn
from sandbox.world import Case, World
from tests.libraries import library_of

CHOP = """
async function chop(bot, count = 2) {
  while (bot.inventory.count("wood") < count) {
    if (!(await moveToward(bot, "tree"))) throw new Error("there is no tree");
    await collect(bot);
  }
}
"""
GROVE = World(terrain="flat", nearby={"tree": 4})


def edited(old, new):
    assert old in CHOP
    return CHOP.replace(old, new)


@pytest.fixture(scope="module")
def gate():
    with psn.Gate(library_of(CHOP, host="crafter")) as opened:
        yield opened


def test_a_change_of_names_is_proven_harmless_and_a_change_of_count_is_not(gate):
    assert gate.check(
        CHOP.replace("count = 2", "n = 2").replace("< count", "< n"), preserve=True
    ).accepted
    verdict = gate.check(edited("< count", "<= count"), preserve=True)
    assert (verdict.accepted, verdict.stage) == (False, "compare")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"tree"', '"oak_log"'),
        ("await collect(bot)", 'await mineBlock(bot, "tree")'),
        ('moveToward(bot, "tree")', 'moveTo(bot, bot.findBlock({ matching: "tree" }))'),
    ],
)
def test_lint_holds_skills_to_crafters_api(gate, old, new):
    verdict = gate.check(edited(old, new))
    assert (verdict.accepted, verdict.stage) == (False, "lint")


def test_a_regression_counts_only_if_it_is_more_than_bad_luck():
    def failing_if(test):
        return edited("  while", f'  if ({test}) throw new Error("no");\n  while')

    with psn.Gate(library_of(CHOP, host="crafter")) as gate:
        gate.record("chop", Case(GROVE), {"wood": 2})
        roll = psn.run(
            library_of("function roll() { return Math.random() }", host="crafter"),
            "roll",
            world=GROVE,
        )
        assert gate.check(failing_if(f"Math.random() === {roll.result}")).accepted
        verdict = gate.check(
            failing_if('bot.findBlocks({ matching: "tree", count: 9 }).length > 2')
        )
        assert (verdict.accepted, verdict.stage) == (False, "replay")
