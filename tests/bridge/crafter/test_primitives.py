import json

import pytest

from analyzer.errors import PsnError
from analyzer.hosts.registry import profile
from analyzer.library import HostSettings
from bridge.crafter.side import CrafterSide
from sandbox.world import PlacedBlock, World, world_to_json

HOST = profile(HostSettings("crafter"))


def meadow(*things, **parts):
    """Things are (name, dx, dy) from the player, who faces (0, 1)."""
    blocks = tuple(PlacedBlock(name, (32 + dx, 32 + dy, 0)) for name, dx, dy in things)
    return World(terrain="flat", blocks=blocks, **parts)


def ring(name):
    return [(name, dx, dy) for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]]


PICKAXE = {"wood_pickaxe": 1}
ACHIEVING = {
    "collect_wood": ('await moveToward(bot, "tree"); await collect(bot)', meadow(("tree", 3, -2))),
    "collect_coal": ("await collect(bot)", meadow(("coal", 0, 1), inventory=PICKAXE)),
    "collect_drink": ("await drink(bot)", meadow(("water", 0, 1))),
    "place_table": ('await place(bot, "table")', meadow(inventory={"wood": 2})),
    "make_wood_sword": (
        'await make(bot, "wood_sword")',
        meadow(("table", 1, 1), inventory={"wood": 1}),
    ),
    "eat_plant": ("await eat(bot)", meadow(("ripe_plant", 0, 1))),
    "eat_cow": (
        'do await moveToward(bot, "cow"); while (!(await eat(bot)))',
        meadow(("cow", 2, 0)),
    ),
    "defeat_zombie": (
        "await attack(bot)",
        meadow(("zombie", 0, 1), inventory={"iron_sword": 1}),
    ),
    "wake_up": ("await sleep(bot)", meadow(*ring("stone"), vitals={"energy": 7})),
}


@pytest.mark.parametrize("achievement", ACHIEVING)
def test_the_primitives_earn_crafters_achievements(play, achievement):
    run = play(*ACHIEVING[achievement])
    assert (run.error, run.state.achievements) == (None, {achievement: 1})


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("await collect(bot)", "collecting stone needs 1 more wood_pickaxe"),
        ('await place(bot, "furnace")', "placing furnace needs 4 more stone"),
        ('await place(bot, "table")', "needs grass or sand or path in front, not stone"),
        ('await make(bot, "wood_sword")', "making wood_sword needs a table nearby"),
        ('await make(bot, "bow")', '"bow" is not one of wood_pickaxe'),
        ("await drink(bot)", "drinking needs water in front"),
        ("await eat(bot)", "eating needs cow or ripe_plant in front"),
        ("await attack(bot)", "attacking needs cow or zombie or skeleton in front"),
        ("await sleep(bot)", "sleeping needs energy below its maximum"),
        ("await moveTo(bot, { x: 1.5, y: 2 })", "whole numbers"),
        ('await moveToward("tree")', "the first argument must be the bot"),
    ],
)
def test_an_impossible_action_throws_and_takes_no_time(play, body, message):
    caught = f"try {{ {body} }} catch (error) {{ return [error.message, bot.time] }}"
    said, time = play(caught, meadow(("stone", 0, 1), inventory={"wood": 2})).result
    assert message in said
    assert time == 0


def test_walking_digs_only_when_asked(play):
    world = meadow(*ring("stone"), inventory=PICKAXE)
    goal = "{ x: 35, y: 32 }"
    assert play(f"return moveTo(bot, {goal})", world).result is False
    dug = play(f"return moveTo(bot, {goal}, {{ dig: true }})", world)
    assert (dug.result, dug.state.position, dug.state.inventory["stone"]) == (True, (35, 32, 0), 1)


def test_walking_never_enters_lava(play):
    body = 'await moveToward(bot, "lava"); await explore(bot); await moveTo(bot, { x: 33, y: 32 })'
    run = play(body, meadow(*ring("lava")[:2], ("lava", 0, -1), ("stone", 0, 1)))
    assert (run.error, run.state.position) == (None, (32, 32, 0))


def test_exploring_finds_what_is_out_of_sight(play):
    body = """
        const until = () => bot.findBlock({ matching: "tree" });
        return [until(), await explore(bot, { until })];
    """
    assert play(body, World(terrain="flat", distant={"tree": 9})).result == [None, True]


def test_the_view_has_the_player_in_its_middle(play):
    rows = play("return look(bot)", meadow(("tree", -4, -3), ("cow", 4, 3))).result
    assert [len(row) for row in rows] == [9] * 7
    assert (rows[0][0], rows[3][4], rows[6][8]) == ("tree", "player", "cow")


def test_death_ends_the_run_and_cannot_be_caught(play):
    body = "for (;;) try { await wait(bot) } catch {}"
    run = play(body, meadow(vitals={"health": 1, "food": 0}))
    assert (run.status, run.error.message, run.interruption) == ("error", "the player died", None)


def test_an_episode_ends_after_crafters_ten_thousand_steps(play):
    run = play("await wait(bot, { maxSteps: 20 })", meadow(details={"time": 9990}))
    assert (run.status, run.error.message) == ("limit", "the episode is over")


def test_the_runtime_has_just_what_the_profile_describes(play):
    kinds = ", ".join(f"typeof {name}" for name in HOST.primitives)
    body = f"""
        const block = bot.blockAt(bot.position), entity = bot.entities[0];
        const shapes = [bot, bot.inventory, bot.position, block, entity];
        return [[{kinds}], shapes.map((shape) => Object.keys(shape).sort())];
    """
    primitives, members = play(body, meadow(("cow", 1, 0))).result
    assert set(primitives) == {"function"}
    shapes = ("Bot", "Inventory", "Vec2", "Block", "Entity")
    assert members == [sorted(HOST.types[shape].members) for shape in shapes]


@pytest.mark.parametrize(
    ("world", "message"),
    [
        (World(inventory={"oak_log": 1}), "Crafter has no item named 'oak_log'"),
        (World(nearby={"pig": 1}), "no block or creature named 'pig'"),
        (World(position=(64, 0, 0)), "outside Crafter's 64 by 64 tiles"),
        (World(details={"facing": [2, 2]}), "details are not those of a Crafter world"),
        (World(details={"seen": "x"}), "details are not those of a Crafter world"),
        (World(details={"saved": 1}), "details are not those of a Crafter world"),
    ],
)
def test_a_world_that_crafter_cannot_have_is_refused(play, world, message):
    with pytest.raises(PsnError, match=message):
        play("", world)


@pytest.mark.parametrize(("x", "y"), [(0, 30), (30, 0), (63, 30), (1, 1)])
def test_making_is_refused_on_just_those_edges_where_crafter_ignores_it(play, x, y):
    table = PlacedBlock("table", (x, y + 1, 0))
    world = World(terrain="flat", position=(x, y, 0), inventory={"wood": 1}, blocks=(table,))
    side = CrafterSide()
    side.start(world_to_json(world))
    is_made = json.loads(side.call("make_wood_sword"))["inventory"]["wood_sword"] == 1
    assert is_made == (0 not in (x, y))
    assert (play('await make(bot, "wood_sword")', world).error is None) == is_made
