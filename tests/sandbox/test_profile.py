"""Holds the sandbox's runtime to the host profile that the linter and the prompts use."""

import json

import pytest

from analyzer.hosts.registry import profile
from analyzer.library import HostSettings
from sandbox.world import PlacedBlock
from tests.sandbox.playing import play, result_of

pytestmark = pytest.mark.parametrize("host", ["voyager", "psn"])

EXAMPLES = {
    "Bot": "bot",
    "Window": "bot.inventory",
    "Pathfinder": "bot.pathfinder",
    "Tool": "bot.tool",
    "CollectBlock": "bot.collectBlock",
    "PVP": "bot.pvp",
    "HawkEye": "bot.hawkEye",
    "World": "bot.world",
    "McData": "mcData",
    "Vec3": "new Vec3(0, 0, 0)",
    "Movements": "new Movements(bot)",
    "Block": "at(0, 63, 0)",
    "Item": "bot.inventory.items()[0]",
    "Entity": "bot.entity",
    "Chest": "await bot.openContainer(at(2, 64, 0))",
    "Furnace": "await bot.openFurnace(at(-2, 64, 0))",
}
WORLD = {
    "inventory": {"stick": 1},
    "blocks": (PlacedBlock("chest", (2, 64, 0)), PlacedBlock("furnace", (-2, 64, 0))),
}
# What skills use most, and so what must never make a run `unsupported`.
USED_BY_REAL_SKILLS = """
    chat inventory entity findBlock equip blockAt waitForTicks findBlocks pathfinder version
    nearestEntity dig lookAt consume recipesFor tool collectBlock openContainer world on
    activateItem removeListener useOn fish hawkEye placeBlock food getEquipmentDestSlot craft emit
    pvp save activateBlock toss heldItem recipesAll sleep closeWindow openFurnace
    activateEntity moveVehicle dismount mount
"""


def test_every_global_of_the_profile_is_defined(sandbox, host):
    names = sorted(profile(HostSettings(host)).globals.keys() - {"undefined"})
    tests = ", ".join(f'typeof {name} === "undefined" && "{name}"' for name in names)
    assert result_of(sandbox, f"return [{tests}].filter(Boolean)", host) == []


def test_every_module_of_the_profile_that_skills_use_loads(sandbox, host):
    modules = ["minecraft-data", "vec3", "mineflayer-pathfinder"]
    assert set(modules) <= profile(HostSettings(host)).modules.keys()
    assert result_of(sandbox, f"return {modules}.every((name) => require(name))", host)


def test_the_other_hosts_primitives_are_not_defined(sandbox, host):
    every = {name for each in ("voyager", "psn") for name in profile(HostSettings(each)).primitives}
    foreign = every - profile(HostSettings(host)).primitives.keys()
    tests = ", ".join(f"typeof {name}" for name in foreign)
    assert set(result_of(sandbox, f"return [{tests}]", host)) == {"undefined"}


@pytest.mark.parametrize("shape", EXAMPLES)
def test_a_member_of_the_profile_is_never_silently_undefined(sandbox, host, shape):
    """It is modelled, or using it makes the run `unsupported`."""
    members = profile(HostSettings(host)).types[shape].members
    methods = [name for name, member in members.items() if member.signatures]
    body = f"""
        const it = {EXAMPLES[shape]};
        return [
          ...{json.dumps(list(members))}.filter((name) => !(name in it)),
          ...{json.dumps(methods)}.filter((name) => typeof it[name] !== "function"),
        ];"""
    assert result_of(sandbox, body, host, **WORLD) == []


def test_an_invented_member_is_undefined(sandbox, host):
    assert result_of(sandbox, "return [bot.fly, bot.inventory.has]", host) == [None, None]


def test_what_real_skills_use_is_modelled(sandbox, host):
    def is_modelled(name):
        body = f"try {{ const it = bot.{name}; if (typeof it === 'function') it() }} catch {{}}"
        return play(sandbox, body, host).status != "unsupported"

    assert [name for name in USED_BY_REAL_SKILLS.split() if not is_modelled(name)] == []
