"""A property-based test of a refactor, as you would write one for your own library.

pytest examples/test_refactor.py
"""

from pathlib import Path

import pytest
from hypothesis import given, settings

import psn_tools as psn
from psn_tools.testing import assert_equivalent, worlds

OLD = psn.load(Path(__file__).with_name("library"))

MAKE_STONE_TOOL = """
async function makeStoneTool(bot, tool, stones) {
  const missing = stones - bot.inventory.count(mcData.itemsByName.cobblestone.id);
  if (missing > 0) await mineBlock(bot, "stone", missing);
  await readyWorkbench(bot);
  await craftItem(bot, tool, 1);
  bot.chat(`The ${tool} is ready.`);
}
"""


def refactored(stones: int) -> psn.Library:
    axe = f'async function makeStoneAxe(bot) {{ await makeStoneTool(bot, "stone_axe", {stones}); }}'
    skills = psn.Skill("makeStoneTool", MAKE_STONE_TOOL), psn.Skill("makeStoneAxe", axe)
    return OLD.apply(psn.ChangeSet(put=skills))


NEW = refactored(stones=3)


@settings(deadline=None)
@given(
    worlds(
        items=["cobblestone", "stick", "crafting_table", "wooden_pickaxe"],
        blocks=["stone", "crafting_table"],
        failing=["mineBlock", "placeItem"],
    )
)
def test_the_axe_is_made_as_before(world):
    assert_equivalent(OLD, NEW, "makeStoneAxe", world=world)


def test_no_world_that_psn_can_find_parts_the_libraries():
    assert_equivalent(OLD, NEW)


def test_a_miscount_is_caught():
    with pytest.raises(AssertionError, match="makeStoneAxe differs at step 1"):
        assert_equivalent(OLD, refactored(stones=2), "makeStoneAxe")
