import json

import pytest

from analyzer.library import HostSettings
from sandbox.simulated import SimulatedEnvironment
from sandbox.world import Case, World
from tests.libraries import program_of

SKILLS = [
    """
    async function gather(bot, block, item, count, dy) {
      const held = () => bot.inventory.count(mcData.itemsByName[item].id);
      const look = () => bot.findBlock({
        matching: ({name}) => name === block || name === `deepslate_${block}`, maxDistance: 32,
      });
      for (let tries = 0; tries < 6 && held() < count; tries++) {
        const down = dy < 0 && bot.entity.position.y > 12;
        const found = await exploreUntil(bot, new Vec3(1, down ? -1 : 0, down ? 0 : 1), 120, look);
        await mineBlock(bot, found.name, count - held());
      }
    }""",
    """
    async function setDown(bot, station) {
      const here = bot.entity.position.floored();
      const spots = [[1, 0], [0, 1], [-1, 0], [0, -1]].map(([x, z]) => here.offset(x, 0, z));
      const floored = spots.filter((at) => bot.blockAt(at.offset(0, -1, 0)).name !== "air");
      const spot = floored.find((at) => bot.blockAt(at).name === "air") ?? floored[0];
      if (bot.blockAt(spot).name !== "air") await bot.dig(bot.blockAt(spot));
      await placeItem(bot, station, spot);
    }""",
    """
    async function make(bot, item, runs) {
      if (bot.inventory.count(mcData.itemsByName.crafting_table.id)) {
        await setDown(bot, "crafting_table");
      }
      await craftItem(bot, item, runs);
    }""",
    """
    async function refine(bot, count) {
      await setDown(bot, "furnace");
      await smeltItem(bot, "raw_iron", "coal", count);
    }""",
]
TO_DIAMOND_TOOLS = [
    ("gather", "oak_log", "oak_log", 5, 0),
    ("make", "oak_planks", 5),
    ("make", "stick", 3),
    ("make", "crafting_table", 1),
    ("make", "wooden_pickaxe", 1),
    ("gather", "stone", "cobblestone", 17, 0),
    ("make", "stone_pickaxe", 3),
    ("make", "furnace", 1),
    ("gather", "coal_ore", "coal", 2, -1),
    ("gather", "iron_ore", "raw_iron", 3, -1),
    ("refine", 3),
    ("make", "iron_pickaxe", 1),
    ("gather", "diamond_ore", "diamond", 3, -1),
    ("make", "diamond_pickaxe", 1),
]
RUBBLE = {"dirt", "cobblestone"}
PROGRAM = program_of(*SKILLS)


@pytest.fixture(scope="module")
def shared():
    environment = SimulatedEnvironment(World())
    yield environment
    environment.close()


@pytest.fixture
def start(shared):
    def restart(**world):
        shared.restore({"world": {"terrain": "calm", **world}, "runs": 0})
        return shared

    return restart


def play(environment, steps, program=PROGRAM):
    runs = [environment.run(program, skill, args) for skill, *args in steps]
    assert [run.error for run in runs if run.error] == []
    return runs


@pytest.mark.parametrize("host", ["voyager", "psn"])
def test_a_bot_gets_from_nothing_to_a_diamond_pickaxe(host):
    program = program_of(*SKILLS, host=host)
    environment = SimulatedEnvironment(World(), HostSettings(host))
    try:
        for seed in range(4):
            environment.restore({"world": {"seed": seed, "terrain": "calm"}, "runs": 0})
            play(environment, TO_DIAMOND_TOOLS, program)
            assert environment.observe().inventory["diamond_pickaxe"] == 1
    finally:
        environment.close()


@pytest.mark.parametrize("count", [1, 3, 20])
@pytest.mark.parametrize(("block", "drop"), [("stone", "cobblestone"), ("dirt", "dirt")])
def test_mining_the_ground_gives_what_was_asked_for(start, block, drop, count):
    environment = start(inventory={"wooden_pickaxe": 1})
    program = program_of("async function dig(bot, name, n) { await mineBlock(bot, name, n); }")

    (run,) = play(environment, [("dig", block, count)], program)

    assert run.state.inventory == {"wooden_pickaxe": 1, drop: count}


def test_a_saved_game_goes_on_exactly(start):
    environment = start(seed=5)
    play(environment, TO_DIAMOND_TOOLS[:9])
    saved = json.dumps(environment.save())
    onward = play(environment, TO_DIAMOND_TOOLS[9:])

    resumed = SimulatedEnvironment(World())
    try:
        resumed.restore(json.loads(saved))
        assert play(resumed, TO_DIAMOND_TOOLS[9:]) == onward
    finally:
        resumed.close()


def test_each_step_can_be_rehearsed_in_the_situation_before_it(start, sandbox):
    environment = start(seed=2)
    for skill, *args in TO_DIAMOND_TOOLS:
        rehearsal = sandbox.run(PROGRAM, skill, Case(environment.situation(), tuple(args)))
        (run,) = play(environment, [(skill, *args)])
        assert rehearsal.status == "ok"
        assert rehearsal.state.inventory.keys() >= run.state.inventory.keys() - RUBBLE


def test_the_situation_gives_away_nothing_that_is_out_of_sight(start):
    environment = start(seed=2, nearby={"melon": 2}, distant={"gold_block": 1})

    situation = environment.situation()

    assert situation.nearby["melon"] == 2
    assert situation.seed != 2
    assert "gold_block" not in {*situation.nearby, *situation.distant}


def test_the_host_takes_back_a_placed_table(start):
    environment = start(inventory={"crafting_table": 1})

    (run,) = play(environment, [("setDown", "crafting_table")])

    assert run.trace.after.inventory == {}
    assert environment.observe().inventory == {"crafting_table": 1}
