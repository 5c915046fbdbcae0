"""What a run changed in the world, as its trace tells it."""

from sandbox.world import PlacedBlock
from tests.sandbox.playing import play


def test_a_block_counts_as_placed_only_while_it_stands(sandbox):
    body = """
    for (const x of [2, 3]) await placeItem(bot, "cobblestone", new Vec3(x, 64, 0));
    await bot.dig(at(3, 64, 0));
    await bot.dig(at(1, 63, 1));"""
    run = play(sandbox, body, inventory={"cobblestone": 2})
    assert run.deeds.blocks("placed") == {(2, 64, 0): "cobblestone"}
    assert run.deeds.tally("dug") == {"grass_block": 1}
    assert [len(call.deeds.log) for call in run.trace.children] == [1, 1, 1, 1]


def test_a_door_is_one_block_and_is_seen_to_open(sandbox):
    body = """
    await placeItem(bot, "oak_door", new Vec3(2, 64, 0));
    await bot.activateBlock(at(2, 64, 0));
    await bot.waitForTicks(5);"""
    log = play(sandbox, body, inventory={"oak_door": 1}).deeds.log
    assert [(deed.verb, deed.name) for deed in log] == [
        ("placed", "oak_door"),
        ("switched", "oak_door open=true"),
    ]


def test_kills_and_the_way_are_seen(sandbox):
    body = 'await killMob(bot, "pig"); await bot.pathfinder.goto(new GoalBlock(0, 64, -20));'
    deeds = play(sandbox, body, blocks=(PlacedBlock("pig", (15, 64, 0)),)).deeds
    moved = deeds.movement()
    assert deeds.tally("killed") == {"pig": 1}
    assert (moved["north"], moved["south"], moved["away"]) == (20, 0, 20)
    assert moved["walked"] > 30


def test_containers_count_what_stays_moved_even_if_left_open(sandbox):
    body = """
    const chest = await bot.openContainer(at(2, 64, 0));
    await chest.deposit(id("dirt"), null, 5);
    await chest.withdraw(id("dirt"), null, 2);
    await chest.withdraw(id("coal"), null, 1);"""
    chest = PlacedBlock("chest", (2, 64, 0), {"coal": 4})
    deeds = play(sandbox, body, inventory={"dirt": 5}, blocks=(chest,)).deeds
    assert (deeds.tally("stored"), deeds.tally("taken")) == ({"dirt": 3}, {"coal": 1})


def test_talk_is_no_deed_and_each_call_keeps_its_own(sandbox):
    run = play(sandbox, 'bot.chat("Shelter built"); await killMob(bot, "pig");')
    assert (run.deeds.log, any(run.deeds.movement().values())) == ((), False)
    assert run.trace.children[1].chat == ("There is no pig nearby. Explore first.",)
