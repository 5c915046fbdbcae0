import runpy
from pathlib import Path

import pytest
from hypothesis import find, given, settings

from psn_tools import Fault, World
from psn_tools.testing import assert_equivalent, worlds
from tests.libraries import library_of

EXAMPLE = runpy.run_path(Path(__file__).parents[4] / "examples/test_refactor.py")


def digger(least):
    return library_of(f"""
        async function dig(bot, count = 1) {{
          if (bot.inventory.count(mcData.itemsByName.coal.id) < {least}) bot.chat(count);
        }}""")


@pytest.mark.parametrize("name", [name for name in EXAMPLE if name.startswith("test_")])
def test_the_example(name):
    EXAMPLE[name]()


def test_hypothesis_shrinks_to_the_world_that_parts_two_versions():
    old, new = digger(3), digger(9)

    @settings(max_examples=200)
    @given(worlds(items=["coal", "stick"], blocks=[]))
    def agree(world):
        assert_equivalent(old, new, "dig", world=world)

    with pytest.raises(AssertionError, match="differs at step 1, holding 3 coal, on bare ground"):
        agree()


def test_worlds_may_have_faults():
    world = find(worlds(failing=["mineBlock"]), lambda world: world.faults)
    assert world == World(terrain="flat", faults=(Fault("mineBlock"),))


def test_arguments_are_passed():
    with pytest.raises(AssertionError, match=r"new: bot.chat\(7\)"):
        assert_equivalent(digger(0), digger(1), args=[7])


@pytest.mark.parametrize("world", [None, World()])
def test_what_cannot_be_compared_fails(world):
    trade = "async function trade(bot) {{ await bot.openVillager(null); return {} }}"
    with pytest.raises(AssertionError, match="could not be compared"):
        assert_equivalent(library_of(trade.format(1)), library_of(trade.format(2)), world=world)


@pytest.mark.parametrize("world", [None, World()])
def test_a_lost_or_unparsable_skill_fails(world):
    kept = "async function kept(bot) {}"
    with pytest.raises(AssertionError, match=r"lost .* the new library lacks it"):
        assert_equivalent(library_of(kept, lost=kept), library_of(kept), world=world)
    torn = library_of(kept, torn="async function torn(bot) {")
    with pytest.raises(AssertionError, match="the old version does not parse"):
        assert_equivalent(torn, torn, world=world)
