"""The game's rules as the simulation has them, seen through the Mineflayer API."""

import pytest

from analyzer.errors import PsnError
from sandbox.world import PlacedBlock
from tests.sandbox.playing import play, result_of

BESIDE = (2, 64, 0)


def beside(name, **contents):
    return (PlacedBlock(name, BESIDE, contents),)


def gains(sandbox, body, **world):
    run = play(sandbox, body, **world)
    assert (run.status, run.error) == ("ok", None)
    before, after = run.trace.before.inventory, run.trace.after.inventory
    changes = {name: after.get(name, 0) - before.get(name, 0) for name in {**before, **after}}
    return {name: change for name, change in changes.items() if change}


@pytest.mark.parametrize(
    ("block", "tool", "drop"),
    [
        ("stone", None, None),
        ("stone", "wooden_pickaxe", "cobblestone"),
        ("stone", "iron_axe", None),
        ("iron_ore", "wooden_pickaxe", None),
        ("iron_ore", "stone_pickaxe", "raw_iron"),
        ("diamond_ore", "stone_pickaxe", None),
        ("diamond_ore", "golden_pickaxe", None),
        ("deepslate_diamond_ore", "iron_pickaxe", "diamond"),
        ("obsidian", "iron_pickaxe", None),
        ("obsidian", "diamond_pickaxe", "obsidian"),
        ("grass_block", None, "dirt"),
        ("glass", "iron_pickaxe", None),
        ("oak_leaves", "shears", "oak_leaves"),
    ],
)
def test_a_drop_needs_the_right_tool(sandbox, block, tool, drop):
    hand = {"hand": tool} if tool else {}
    body = "await bot.dig(at(2, 64, 0)); await bot.pathfinder.goto(new GoalXZ(2, 0));"
    got = gains(sandbox, f"{body} await bot.waitForTicks(10)", blocks=beside(block), equipment=hand)
    assert got == ({drop: 1} if drop else {})


def test_a_tool_wears_out(sandbox):
    body = "await mineBlock(bot, 'stone', 70)"
    got = gains(sandbox, body, inventory={"wooden_pickaxe": 1})
    assert got == {"wooden_pickaxe": -1, "cobblestone": 59}


def test_a_block_out_of_reach_only_seems_to_be_dug(sandbox):
    body = """
        await bot.dig(at(20, 63, 0));
        await bot.waitForTicks(5);
        return [at(20, 63, 0).name, bot.nearestEntity()];"""
    run = play(sandbox, body)
    assert (run.result, run.deeds.log) == (["air", None], ())


CRAFT = "await bot.craft(bot.recipesAll(id('{}'), null, true)[0], {}, find('crafting_table'))"


def test_crafting_uses_up_the_ingredients_of_each_run(sandbox):
    got = gains(sandbox, CRAFT.format("torch", 2), inventory={"coal": 3, "stick": 2})
    assert got == {"coal": -2, "stick": -2, "torch": 8}


def test_a_cake_gives_the_buckets_back(sandbox):
    held = {"milk_bucket": 3, "sugar": 2, "egg": 1, "wheat": 3}
    got = gains(sandbox, CRAFT.format("cake", 1), inventory=held, blocks=beside("crafting_table"))
    assert got == {"cake": 1, "bucket": 3} | {name: -count for name, count in held.items()}


@pytest.mark.parametrize(
    ("world", "message"),
    [
        ({"inventory": {"cobblestone": 8}}, "requires craftingTable"),
        ({"inventory": {"cobblestone": 7}, "blocks": beside("crafting_table")}, "missing"),
        (
            {
                "inventory": {"cobblestone": 8},
                "blocks": (PlacedBlock("crafting_table", (20, 64, 0)),),
            },
            "windowOpen did not fire",
        ),
    ],
)
def test_a_large_recipe_needs_its_ingredients_and_a_table_in_reach(sandbox, world, message):
    body = """
        const cobbled = ({delta}) => delta[0].id === id("cobblestone");
        const recipe = bot.recipesAll(id("furnace"), null, true).find(cobbled);
        await bot.craft(recipe, 1, find("crafting_table"));"""
    run = play(sandbox, body, **world)
    assert message in run.error.message
    assert run.state.inventory["cobblestone"] == world["inventory"]["cobblestone"]


@pytest.mark.parametrize(
    ("oven", "raw", "fuel", "ticks", "made"),
    [
        ("furnace", "raw_iron", "coal", 195, 0),
        ("furnace", "raw_iron", "coal", 205, 1),
        ("furnace", "raw_iron", "coal", 5000, 8),
        ("furnace", "raw_iron", "oak_planks", 5000, 1),
        ("furnace", "raw_iron", "stick", 5000, 0),
        ("furnace", "raw_iron", "dirt", 5000, 0),
        ("furnace", "dirt", "coal", 5000, 0),
        ("blast_furnace", "raw_iron", "coal", 205, 2),
        ("smoker", "raw_iron", "coal", 5000, 0),
        ("smoker", "beef", "coal", 205, 2),
    ],
)
def test_smelting_takes_time_and_fuel(sandbox, oven, raw, fuel, ticks, made):
    body = f"""
        const oven = await bot.openFurnace(at(2, 64, 0));
        await oven.putInput(id("{raw}"), null, 10);
        await oven.putFuel(id("{fuel}"), null, 1);
        await bot.waitForTicks({ticks});
        return oven.outputItem()?.count ?? 0;"""
    assert result_of(sandbox, body, inventory={raw: 10, fuel: 1}, blocks=beside(oven)) == made


def test_items_stack_as_far_as_their_kind_allows(sandbox):
    body = "return bot.inventory.items().map((item) => `${item.count} ${item.name}`).sort()"
    stacks = result_of(sandbox, body, inventory={"dirt": 70, "egg": 17, "shears": 2})
    assert stacks == ["1 egg", "1 shears", "1 shears", "16 egg", "6 dirt", "64 dirt"]


def test_a_full_inventory_leaves_the_drop_on_the_ground(sandbox):
    body = """
        await bot.dig(at(2, 64, 0));
        await bot.pathfinder.goto(new GoalXZ(2, 0));
        await bot.waitForTicks(20);
        return bot.nearestEntity().getDroppedItem().name;"""
    run = play(sandbox, body, inventory={"dirt": 36 * 64}, blocks=beside("sand"))
    assert (run.result, run.state.inventory) == ("sand", {"dirt": 36 * 64})


PLACE = "await bot.placeBlock(at({}, 63, 0), new Vec3(0, 1, 0)); return at({}, 64, 0).name"


def test_placing_takes_the_held_block(sandbox):
    run = play(sandbox, PLACE.format(1, 1), inventory={"sand": 2}, equipment={"hand": "sand"})
    assert (run.result, run.state.inventory) == ("sand", {"sand": 1})


@pytest.mark.parametrize(
    ("x", "item", "message"),
    [
        (0, "sand", "refused"),
        (2, "sand", "refused"),
        (20, "sand", "did not answer"),
        (1, "stick", "refused"),
        (1, "wheat_seeds", "refused"),
        (1, None, "must be holding"),
    ],
    ids=["on the bot", "taken", "too far", "no block", "no farmland", "empty hand"],
)
def test_placing_fails(sandbox, x, item, message):
    hand = {"hand": item} if item else {}
    run = play(sandbox, PLACE.format(x, x), equipment=hand, blocks=beside("stone"))
    assert message in run.error.message
    assert run.state.inventory == ({item: 1} if item else {})


def test_seeds_grow_on_what_a_hoe_has_tilled(sandbox):
    body = 'await bot.activateBlock(at(1, 63, 0)); await bot.equip(id("wheat_seeds"));'
    world = {"inventory": {"wheat_seeds": 1}, "equipment": {"hand": "stone_hoe"}}
    assert result_of(sandbox, body + PLACE.format(1, 1), **world) == "wheat"


def test_a_chest_keeps_what_is_put_in_and_gives_only_what_it_has(sandbox):
    body = """
        let chest = await bot.openContainer(at(2, 64, 0));
        await chest.deposit(id("sand"), null, 3);
        await chest.withdraw(id("coal"), null, 1);
        chest.close();
        chest = await bot.openContainer(at(2, 64, 0));
        const refusal = await chest.withdraw(id("diamond"), null, 1).catch((e) => e.message);
        return [chest.containerItems().map((item) => [item.name, item.count]), refusal];"""
    run = play(sandbox, body, inventory={"sand": 5}, blocks=beside("chest", coal=4))
    assert run.result[0] == [["coal", 3], ["sand", 3]]
    assert "Can't find diamond" in run.result[1]
    assert run.state.inventory == {"sand": 2, "coal": 1}


def test_armour_goes_only_where_it_fits(sandbox):
    body = """
        await bot.equip(id("iron_helmet"), "head");
        await bot.equip(id("iron_boots"), "torso");
        await bot.equip(id("shield"), "off-hand");"""
    state = play(sandbox, body, inventory={"iron_helmet": 1, "iron_boots": 1, "shield": 1}).state
    assert state.equipment.keys() - {"hand"} == {"head", "off-hand"}
    assert state.inventory == {"iron_boots": 1}


@pytest.mark.parametrize(
    ("dish", "food", "after", "left"),
    [
        ("bread", 10, 15, {}),
        ("cooked_beef", 19, 20, {}),
        ("mushroom_stew", 4, 10, {"bowl": 1}),
        ("bread", 20, 20, {"bread": 1}),
        ("stick", 10, 10, {"stick": 1}),
    ],
)
def test_eating(sandbox, dish, food, after, left):
    run = play(sandbox, "await bot.consume()", equipment={"hand": dish}, vitals={"food": food})
    assert (run.state.vitals["food"], run.state.inventory) == (after, left)
    assert (run.status == "error") == (dish in left)


@pytest.mark.parametrize("seed", range(3))
def test_a_mob_dies_and_drops_its_loot(sandbox, seed):
    got = gains(sandbox, "await killMob(bot, 'cow')", nearby={"cow": 2}, seed=seed)
    assert 1 <= got.pop("beef") <= 3
    assert got.keys() <= {"leather"}


@pytest.mark.parametrize(
    ("weapon", "blows"), [("stick", 10), ("wooden_sword", 3), ("iron_sword", 2)]
)
def test_a_better_weapon_needs_fewer_blows(sandbox, weapon, blows):
    body = """
        const pig = bot.nearestEntity();
        let blows = 0;
        for (; pig.isValid; blows++) {
          bot.attack(pig);
          await bot.waitForTicks(10);
        }
        return blows;"""
    assert result_of(sandbox, body, equipment={"hand": weapon}, blocks=beside("pig")) == blows


def test_a_bucket_fills_and_water_turns_lava_to_obsidian(sandbox):
    body = """
        for (const x of [2, -2]) {
          await bot.lookAt(new Vec3(x, 63, 0));
          bot.activateItem();
          await bot.waitForTicks(1);
        }
        return at(-2, 63, 0).name;"""
    pools = (PlacedBlock("water", (2, 63, 0)), PlacedBlock("lava", (-2, 63, 0)))
    assert result_of(sandbox, body, equipment={"hand": "bucket"}, blocks=pools) == "obsidian"


def test_fish_bite_only_where_there_is_water(sandbox):
    rod = {"hand": "fishing_rod"}
    assert sum(gains(sandbox, "await bot.fish()", equipment=rod, nearby={"water": 4}).values()) == 1
    assert play(sandbox, "await bot.fish()", "psn", equipment=rod).status == "limit"
    assert "Nothing bit" in play(sandbox, "await bot.fish()", equipment=rod).error.message


def test_a_boat_can_be_placed_boarded_and_left(sandbox):
    body = """
        const boat = await bot.placeEntity(at(2, 63, 0), new Vec3(0, 1, 0));
        bot.mount(boat);
        await new Promise((aboard) => bot.once("mount", aboard));
        const ridden = bot.vehicle.name;
        bot.dismount();
        await bot.waitForTicks(2);
        return [ridden, bot.vehicle, bot.entity.position.x, held("oak_boat")];"""
    assert result_of(sandbox, body, equipment={"hand": "oak_boat"}) == ["boat", None, 2.5, 0]
    assert "not mounted" in play(sandbox, "bot.dismount()").error.message


def test_a_search_reaches_as_far_as_it_is_told_and_gives_the_nearest_first(sandbox):
    body = """
        const matching = mcData.blocksByName.melon.id;
        return [4, 5, 9].map((maxDistance) =>
          bot.findBlocks({matching, maxDistance, count: 9}).map(({x}) => x));"""
    melons = tuple(PlacedBlock("melon", (x, 64, 0)) for x in (9, -5))
    assert result_of(sandbox, body, blocks=melons) == [[], [-5], [-5, 9]]


def test_finding_blocks_agrees_with_looking_at_each(sandbox):
    body = """
        const point = new Vec3(8, 57, 8), seen = {};
        const span = Array.from({length: 23}, (_, n) => n - 11);
        for (const x of span) for (const y of span) for (const z of span) {
          if (x * x + y * y + z * z > 121) continue;
          const {name, position} = bot.blockAt(point.offset(x, y, z));
          (seen[name] ??= []).push(String(position));
        }
        return Object.entries(seen).map(([name, places]) => {
          const matching = mcData.blocksByName[name].id;
          const found = bot.findBlocks({point, matching, maxDistance: 11, count: 4096});
          return [name, String(found.map(String).sort()) === String(places.sort())];
        });"""
    agreement = dict(result_of(sandbox, body, terrain="natural"))
    assert {"stone", "dirt", "air", "oak_log"} <= agreement.keys()
    assert all(agreement.values())


@pytest.mark.parametrize("seed", range(3))
def test_natural_terrain_has_trees_on_top_and_diamonds_only_deep_down(sandbox, seed):
    body = """
        const heights = (name, y) => bot.findBlocks({
          matching: mcData.blocksByName[name].id, point: new Vec3(0, y, 0),
          maxDistance: 60, count: 500,
        }).map((cell) => cell.y);
        return [heights("oak_log", 64), heights("diamond_ore", 30), find("diamond_ore")];"""
    logs, diamonds, in_sight = result_of(sandbox, body, terrain="natural", seed=seed)
    assert min(logs) == 64
    assert max(diamonds) < 16
    assert in_sight is None


def test_the_seed_decides_the_terrain(sandbox):
    body = "return ['coal_ore', 'iron_ore', 'birch_log'].map((name) => find(name, 60))"
    first, other, again = (result_of(sandbox, body, terrain="natural", seed=s) for s in (1, 2, 1))
    assert first == again != other


def test_what_is_distant_has_to_be_explored_for(sandbox):
    body = """
        const before = find("melon");
        const found = await exploreUntil(bot, new Vec3(0, 0, -1), 60, () => find("melon"));
        return [before, found.name];"""
    assert result_of(sandbox, body, distant={"melon": 1}) == [None, "melon"]


def test_what_is_absent_is_nowhere(sandbox):
    body = "return find('oak_log', 100)"
    assert result_of(sandbox, body, terrain="natural", absent=("oak_log",)) is None


def test_there_is_no_path_into_the_sky_without_blocks_to_build_with(sandbox):
    body = "await bot.pathfinder.goto(new GoalBlock(0, 70, 0))"
    assert play(sandbox, body).state.position[1] == 64
    aside = "await bot.pathfinder.goto(new GoalBlock(9, 70, 0))"
    assert play(sandbox, aside).error.name == "Timeout"
    state = play(sandbox, body, inventory={"dirt": 8}).state
    assert (state.position[1], state.inventory) == (70, {"dirt": 2})


@pytest.mark.parametrize(
    "world",
    [
        {"inventory": {"rubies": 1}},
        {"nearby": {"dragonfly": 1}},
        {"blocks": beside("dirt", coal=1)},
    ],
)
def test_a_world_that_cannot_be_is_refused(sandbox, world):
    with pytest.raises(PsnError, match="cannot be built"):
        play(sandbox, "", **world)
