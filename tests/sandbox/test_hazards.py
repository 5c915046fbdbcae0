"""What the world does to the bot, and what is never held against a skill."""

import pytest

from sandbox.world import PlacedBlock
from tests.sandbox.playing import play, result_of

NIGHT = {"timeOfDay": 14000}
ZOMBIE = (PlacedBlock("zombie", (0, 64, 0)),)
DIG_DOWN = "await bot.dig(at(0, 63, 0)); await bot.waitForTicks(100); return bot.health;"


def shaft(depth, bottom="stone"):
    cells = [PlacedBlock("air", (0, y, 0)) for y in range(62, 62 - depth, -1)]
    return (*cells, PlacedBlock(bottom, (0, 62 - depth, 0)))


@pytest.mark.parametrize(("terrain", "dies"), [("natural", True), ("calm", False), ("flat", False)])
def test_a_monster_kills_an_idle_bot_only_on_natural_terrain(sandbox, terrain, dies):
    run = play(
        sandbox, "await bot.waitForTicks(1200);", terrain=terrain, blocks=ZOMBIE, details=NIGHT
    )
    assert run.interruption == ("died" if dies else None)


def test_a_monster_comes_nearer_and_can_be_fought_off(sandbox):
    body = """
        await bot.waitForTicks(60);
        const zombie = bot.nearestEntity(({ name }) => name === "zombie");
        const distance = zombie.position.distanceTo(bot.entity.position);
        await killMob(bot, "zombie");
        return [distance < 3, bot.health > 10];"""
    world = {"terrain": "natural", "details": NIGHT, "equipment": {"hand": "stone_sword"}}
    assert result_of(sandbox, body, blocks=(PlacedBlock("zombie", (0, 66, 3)),), **world) == [
        True,
        True,
    ]


def test_a_fall_hurts_by_its_height_and_water_breaks_it(sandbox):
    hungry = {"food": 10}
    assert result_of(sandbox, DIG_DOWN, blocks=shaft(7), vitals=hungry) == 15
    assert result_of(sandbox, DIG_DOWN, blocks=shaft(7, "water"), vitals=hungry) == 20


@pytest.mark.parametrize(
    ("blocks", "how"), [(shaft(30), "of a fall"), (shaft(0, "lava"), "in lava")]
)
def test_a_death_ends_the_run_whatever_the_skill_catches(sandbox, blocks, how):
    run = play(sandbox, f"try {{ {DIG_DOWN} }} catch {{}}", blocks=blocks)
    assert (run.status, run.interruption, run.error.crash) == ("error", "died", False)
    assert how in run.error.message


def test_a_table_does_not_fit_beside_the_bot_on_every_natural_seed(sandbox):
    body = """
        await placeItem(bot, "crafting_table", bot.entity.position.offset(1, 0, 0));
        return Boolean(find("crafting_table"));"""

    def fits(terrain):
        start = {"terrain": terrain, "inventory": {"crafting_table": 1}}
        return {result_of(sandbox, body, seed=seed, **start) for seed in range(20)}

    assert (fits("natural"), fits("calm")) == ({True, False}, {True})


@pytest.mark.parametrize("shut_in", [0, 8])
def test_bedrock_all_around_stops_the_pathfinder(sandbox, shut_in):
    steps = (-1, 0, 1)
    cells = [(shut_in + x, y, z) for x in steps for z in steps for y in range(63, 67)]
    inside = [(shut_in, 64, 0), (shut_in, 65, 0)]
    walls = tuple(PlacedBlock("bedrock", cell) for cell in cells if cell not in inside)
    body = """
        const ending = await bot.pathfinder.goto(new GoalBlock(8, 64, 0)).catch(({ name }) => name);
        return [ending ?? "none", Math.floor(bot.entity.position.x)];"""
    assert result_of(sandbox, body, blocks=walls) == (["Timeout", 6] if shut_in else ["none", 0])


@pytest.mark.parametrize(
    ("statement", "status"),
    [
        ("bot.equip(null);", "error"),
        ("(async () => { throw new Error('lost'); })();", "error"),
        ("[1].forEach(async () => { await bot.equip(null); });", "error"),
        ("try { await bot.openFurnace(null); } catch {}", "error"),
        ("bot.equip(null).catch(() => {});", "ok"),
        ("await Promise.allSettled([bot.equip(null)]);", "ok"),
    ],
)
def test_a_rejection_that_nothing_handles_ends_the_run(sandbox, statement, status):
    assert play(sandbox, f"{statement} await bot.waitForTicks(5);").status == status


def test_a_crash_of_the_simulation_is_not_the_skills(sandbox):
    body = """
        const movements = new Movements(bot);
        bot.pathfinder.setMovements(Object.assign(movements, { scafoldingBlocks: 7 }));
        try { await bot.pathfinder.goto(new GoalBlock(0, 70, 0)); } catch {}"""
    run = play(sandbox, body)
    assert run.status == "unsupported"
    assert "made the simulation fail" in run.unsupported[0]
