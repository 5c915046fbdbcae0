"""Every primitive and helper, in success and in failure, with the outcome that its host gives.

The sandbox is held to these outcomes, and the real bot to the sandbox's.
"""

from dataclasses import dataclass, field

from analyzer.library import HostSettings
from sandbox.world import Case, PlacedBlock, World
from tests.libraries import program_of

_FEET_Y = 64


@dataclass(frozen=True)
class Scene:
    """`at(x, y, z)` in `code`, and the keys of `blocks`, count from where the bot starts."""

    title: str
    code: str
    has: dict = field(default_factory=dict)
    blocks: dict = field(default_factory=dict)
    chest: dict = field(default_factory=dict)
    mobs: tuple = ()
    host: str = "voyager"
    ends_with: dict | None = None
    """The inventory when the skill ends, if it is not `has`."""
    handed_back: dict = field(default_factory=dict)
    by_chance: tuple = ()
    """Items whose final count is left to luck."""
    gives: object = None
    says: str | None = None
    throws: str | None = None

    def __str__(self):
        return f"{self.host}: {self.title}"

    def program(self, version="1.19.4"):
        skill = f"""async function play(bot) {{
          const start = bot.entity.position.floored();
          const at = (x, y, z) => start.offset(x, y, z);
          {self.code}
        }}"""
        return program_of(skill, host=HostSettings(self.host, version))

    def case(self):
        blocks = tuple(
            PlacedBlock(name, (x, _FEET_Y + y, z), self.chest if name == "chest" else {})
            for (x, y, z), name in self.blocks.items()
        )
        nearby = dict.fromkeys(self.mobs, 1)
        return Case(World(terrain="flat", inventory=self.has, blocks=blocks, nearby=nearby))

    def certain(self, inventory):
        return {name: count for name, count in inventory.items() if name not in self.by_chance}


ORE = {(3, 0, 0): "iron_ore", (3, 0, 2): "iron_ore", (-9, 0, 0): "iron_ore"}
TABLE = {(2, 0, 2): "crafting_table"}
FURNACE = {(2, 0, 2): "furnace"}
CHEST = {(2, 0, 2): "chest"}
PICK = {"iron_pickaxe": 1}
FOR_PICKAXE = {"oak_planks": 3, "stick": 2}
BOW = {"bow": 1, "arrow": 16}
FIND_GOLD = "bot.findBlock({ matching: mcData.blocksByName.gold_block.id, maxDistance: 8 })"

# fmt: off
MINING = [
    Scene("mines as many as asked", "return mineBlock(bot, 'iron_ore', 2);", PICK, ORE,
          ends_with={**PICK, "raw_iron": 2}),
    Scene("gives the drops gained", "return mineBlock(bot, 'iron_ore');", {**PICK, "raw_iron": 4},
          ORE, host="psn", ends_with={**PICK, "raw_iron": 5}, gives=1),
    Scene("picks a plant", "await mineBlock(bot, 'poppy');", blocks={(6, 0, 0): "poppy"},
          ends_with={"poppy": 1}),
    Scene("nothing to mine", "await mineBlock(bot, 'gold_ore');", says="no gold_ore nearby"),
    Scene("nothing to mine", "return mineBlock(bot, 'gold_ore');", host="psn", gives=0,
          says="no gold_ore nearby"),
    Scene("weak tool", "await mineBlock(bot, 'iron_ore');", {"wooden_pickaxe": 1}, ORE,
          says="at least a stone_pickaxe"),
    Scene("weak tool", "await mineBlock(bot, 'iron_ore');", {"wooden_pickaxe": 1}, ORE, host="psn",
          throws="at least a stone_pickaxe"),
    Scene("unknown block", "await mineBlock(bot, 'constructor');", throws="no block named"),
    Scene("count is text", "await mineBlock(bot, 'dirt', '2');", throws="count must be a number"),
    Scene("ten misses", "for (let i = 0; i < 10; i++) await mineBlock(bot, 'gold_ore');",
          says="no gold_ore nearby"),
    Scene("eleven misses", "for (let i = 0; i < 11; i++) await mineBlock(bot, 'gold_ore');",
          says="no gold_ore nearby", throws="missed 11 times"),
    Scene("takes a block back", "await givePlacedItemBack(bot, 'furnace', at(2, 0, 2));", PICK,
          FURNACE, ends_with={**PICK, "furnace": 1}),
    Scene("leaves what it would destroy", "await givePlacedItemBack(bot, 'furnace', at(2, 0, 2));",
          blocks=FURNACE),
]
CRAFTING = [
    Scene("count is runs", "await craftItem(bot, 'oak_planks', 2);", {"oak_log": 3},
          ends_with={"oak_log": 1, "oak_planks": 8}),
    Scene("crafts what it can", "await craftItem(bot, 'stick', 3);", {"birch_planks": 5},
          host="psn", ends_with={"birch_planks": 1, "stick": 8}, says="2 of 3"),
    Scene("uses a table", "await craftItem(bot, 'wooden_pickaxe');", FOR_PICKAXE, TABLE,
          ends_with={"wooden_pickaxe": 1}),
    Scene("no table", "await craftItem(bot, 'wooden_pickaxe');", FOR_PICKAXE,
          throws="needs a crafting table"),
    Scene("no recipe", "await craftItem(bot, 'oak_log');", throws="no crafting recipe"),
    Scene("too few ingredients", "await craftItem(bot, 'furnace');", {"cobblestone": 5}, TABLE,
          says="3 more cobblestone"),
    Scene("too few ingredients", "await craftItem(bot, 'furnace');", {"cobblestone": 5}, TABLE,
          host="psn", throws="3 more cobblestone"),
    Scene("item is no string", "await craftItem(bot, 7);", throws="must be a string"),
    Scene("explains a shortfall",
          "failedCraftFeedback(bot, 'oak_button', mcData.itemsByName.oak_button, null);",
          says="1 more oak_planks"),
    Scene("checks recipes",
          """return [['stick', 4], ['stick', 9], ['apple'], ['plank']].map(([name, count]) => {
            const { exists, available, reason = null, missing = [] } = bot.checkRecipe(name, count);
            return [exists, available, reason, missing.map(({ need, have }) => need - have)];
          });""", {"oak_planks": 4}, host="psn",
          gives=[[True, True, None, []], [True, False, "insufficient_materials", [2]],
                 [False, False, "no_recipe", []], [False, False, "unknown_item", []]]),
]
SMELTING = [
    Scene("smelts until the input ends", "await smeltItem(bot, 'raw_iron', 'coal', 2);",
          {"raw_iron": 1, "coal": 2}, FURNACE, ends_with={"iron_ingot": 1, "coal": 1},
          host="psn", says="1 of 2"),
    Scene("smelts", "await smeltItem(bot, 'raw_iron', 'coal');", {"raw_iron": 1, "coal": 2},
          FURNACE, ends_with={"iron_ingot": 1, "coal": 1}),
    Scene("no furnace", "await smeltItem(bot, 'raw_iron', 'coal');", {"raw_iron": 1, "coal": 1},
          throws="no furnace"),
    Scene("not a fuel", "await smeltItem(bot, 'raw_iron', 'dirt');", {"raw_iron": 1, "dirt": 2},
          FURNACE, host="psn", throws="dirt is not a fuel"),
    Scene("not an input", "await smeltItem(bot, 'dirt', 'coal');", {"dirt": 1, "coal": 1}, FURNACE,
          host="psn", throws="dirt cannot be smelted"),
    Scene("no fuel", "await smeltItem(bot, 'raw_iron', 'coal');", {"raw_iron": 1}, FURNACE,
          says="no coal"),
    Scene("no input", "await smeltItem(bot, 'raw_iron', 'coal');", {"coal": 1}, FURNACE,
          host="psn", throws="no raw_iron"),
]
PLACING = [
    Scene("places where it stood",
          "await placeItem(bot, 'oak_log', at(0, 0, 0)); return bot.blockAt(start).name;",
          {"oak_log": 2}, ends_with={"oak_log": 1}, gives="oak_log"),
    Scene("places on a table",
          """await placeItem(bot, 'oak_log', { ...at(2, 1, 2) });
          return bot.blockAt(at(2, 1, 2)).name;""",
          {"oak_log": 1}, TABLE, host="psn", ends_with={}, gives="oak_log"),
    Scene("a placed table comes back",
          "await placeItem(bot, 'crafting_table', at(2, 0, 0)); return bot.inventoryUsed();",
          {"crafting_table": 1, "iron_axe": 1}, ends_with={"iron_axe": 1}, gives=1,
          handed_back={"crafting_table": 1}),
    Scene("plain position", "await placeItem(bot, 'dirt', { x: 1, y: 2, z: 3 });", {"dirt": 1},
          throws="must be a Vec3"),
    Scene("not held", "await placeItem(bot, 'dirt', at(2, 0, 0));", says="I have none"),
    Scene("in mid-air", "await placeItem(bot, 'dirt', at(2, 3, 0));", {"dirt": 1},
          says="no block beside it"),
    Scene("occupied", "await placeItem(bot, 'dirt', at(2, -1, 0));", {"dirt": 1}, host="psn",
          throws="grass_block is in the way"),
]
FIGHTING = [
    Scene("kills and loots",
          "await bot.equip(mcData.itemsByName.iron_sword.id); await killMob(bot, 'chicken');",
          {"iron_sword": 1}, mobs=("chicken",), ends_with={"iron_sword": 1, "chicken": 1},
          by_chance=("feather",)),
    Scene("nothing to kill", "await killMob(bot, 'unicorn');", says="no unicorn nearby"),
    Scene("mob is no string", "await killMob(bot, {});", throws="must be a string"),
    Scene("outlasts the wait",
          """const cow = bot.nearestEntity((e) => e.name === 'cow');
          await bot.pvp.attack(cow);
          await waitForMobRemoved(bot, cow, 0.2);""",
          mobs=("cow",), throws="did not kill the cow"),
    Scene("outlasts the shooting",
          """await shoot(bot, 'bow', 'cow');
          await waitForMobShot(bot, bot.nearestEntity((e) => e.name === 'cow'), 0.2);""",
          BOW, by_chance=("arrow",), mobs=("cow",), throws="did not kill the cow"),
    Scene("shoots",
          """await shoot(bot, 'bow', 'chicken');
          await waitForMobShot(bot, bot.nearestEntity((e) => e.name === 'chicken'));
          return bot.nearestEntity((e) => e.name === 'chicken') === null;""",
          BOW, mobs=("chicken",), by_chance=("arrow", "chicken", "feather"), gives=True),
    Scene("no weapon", "await shoot(bot, 'stick', 'cow');", says="cannot shoot with stick"),
    Scene("no target", "await shoot(bot, 'bow', 'cow');", BOW, says="no cow nearby"),
]
EXPLORING = [
    Scene("walks until it finds",
          f"return (await exploreUntil(bot, new Vec3(1, 0, 0), 60, () => {FIND_GOLD})).name;",
          blocks={(x, 0, 3): "gold_block" for x in (12, 18)}, gives="gold_block"),
    Scene("digs downward",
          "return exploreUntil(bot, new Vec3(0, -1, 0), 60, () => bot.position.y < start.y);",
          {"iron_shovel": 1}, host="psn", gives=True,
          by_chance=("dirt", "cobblestone")),
    Scene("finds before the direction matters",
          "return exploreUntil(bot, new Vec3(0, 0, 0), 60, () => 'here');", gives="here"),
    Scene("time runs out", "return (await exploreUntil(bot, new Vec3(0, 0, 1), 0.5)) === null;",
          gives=True),
    Scene("an async callback is not awaited",
          "return exploreUntil(bot, new Vec3(1, 0, 0), 60, async () => false);", gives=False),
    Scene("long direction", "await exploreUntil(bot, new Vec3(2, 0, 0), 5, () => null);",
          throws="-1, 0 or 1"),
    Scene("callback in place of time", "await exploreUntil(bot, new Vec3(1, 0, 0), () => null);",
          throws="maxTime must be a number"),
]
CHESTS = [
    Scene("takes what there is",
          "await getItemFromChest(bot, at(2, 0, 2), { apple: 2, gem: 1, coal: 9 });", {}, CHEST,
          {"apple": 5, "coal": 3}, ends_with={"apple": 2, "coal": 3}, says="could not take 9 coal"),
    Scene("deposits what it has",
          """let seen;
          bot.once('closeChest', (contents) => (seen = contents));
          await depositItemIntoChest(bot, at(2, 0, 2), { coal: 1, dirt: 3 });
          return seen;""", {"dirt": 5}, CHEST, ends_with={"dirt": 2}, gives={"dirt": 3},
          says="could not deposit 1 coal"),
    Scene("looks inside", "await checkItemInsideChest(bot, at(2, 0, 2));", {}, CHEST, {"apple": 5},
          says="holds 5 apple"),
    Scene("opens and closes",
          """const block = await moveToChest(bot, at(2, 0, 2));
          const items = (await listItemsInChest(bot, block)).containerItems();
          await closeChest(bot, block);
          return [itemByName(items, 'apple').count, itemByName(items, 'coal'), bot.currentWindow];
          """, {}, CHEST, {"apple": 5}, gives=[5, None, None]),
    Scene("no chest to take from", "await getItemFromChest(bot, at(2, 0, 2), { apple: 1 });",
          throws="no chest at"),
    Scene("no chest to look in", "await checkItemInsideChest(bot, at(2, 0, 2));",
          throws="no chest at"),
    Scene("no position for a deposit", "await depositItemIntoChest(bot, [2, 0, 2], {});",
          throws="must be a Vec3"),
    Scene("no position to move to", "await moveToChest(bot);", throws="must be a Vec3"),
]
PSN_HELPERS = [
    Scene("in time", "return withTimeout(Promise.resolve(3), 50000, 'late');", host="psn", gives=3),
    Scene("too late", "await withTimeout(new Promise(() => {}), 100, 'so late');", host="psn",
          throws="so late"),
    Scene("walks",
          """await gotoWithTimeout(bot, new GoalXZ(start.x + 3, start.z));
          const first = bot.position.floored().x - start.x;
          await moveNear(bot, at(0, 0, 4), 1);
          return [first, bot.position.distanceTo(at(0, 0, 4)) < 2.5];""",
          host="psn", gives=[3, True]),
    Scene("walks too slowly",
          "await gotoWithTimeout(bot, new GoalXZ(start.x + 15, start.z), 200, 'the hill');",
          host="psn", throws="did not reach the hill"),
    Scene("nowhere to move near", "await moveNear(bot, {});", host="psn", throws="x, y and z"),
    Scene("collects",
          "await collectWithTimeout(bot, [at(3, 0, 0), at(3, 0, 2)].map((p) => bot.blockAt(p)));",
          PICK, ORE, host="psn", ends_with={**PICK, "raw_iron": 1}),
    Scene("collects without a tool", "await collectWithTimeout(bot, bot.blockAt(at(3, 0, 0)));",
          blocks=ORE, host="psn", throws="tool"),
    Scene("explores", "return exploreUntilFound(bot, new Vec3(1, 0, 0), 5, () => 'found');",
          host="psn", gives="found"),
    Scene("explores nowhere", "await exploreUntilFound(bot, new Vec3(0, 0, 0), 5, () => null);",
          host="psn", throws="not all 0"),
    Scene("digs",
          """const dug = await safeDig(bot, bot.blockAt(at(-9, 0, 0)));
          return [dug, await safeDig(bot, bot.blockAt(at(-9, 0, 0))), await safeDig(bot, null)];""",
          PICK, ORE, host="psn", gives=[True, False, False], by_chance=("raw_iron",)),
    Scene("pillars",
          """const placed = [await pillarUp(bot, 'dirt'), await pillarUp(bot, 'dirt')];
          return [placed, bot.blockAt(start).name];""",
          {"dirt": 1}, host="psn", ends_with={}, gives=[[True, False], "dirt"]),
    Scene("finds places",
          """const { referenceBlock, faceVector } = findValidReferenceBlock(bot, at(1, 0, 0));
          return [String((await findNearbyOpenArea(bot, null)).minus(start)), referenceBlock.name,
                  faceVector.y, findDiggableBlock(bot, start).name, canPlaceAt(bot, at(1, 0, 0)),
                  findBlockExpanded(bot, 'iron_ore', 1, 8).name, getBotPosStr(bot) === `${start}`];
          """, blocks=ORE, host="psn",
          gives=["(1, 0, 0)", "grass_block", 1, "grass_block", True, "iron_ore", True]),
    Scene("finds a block by its id",
          "return findBlockExpanded(bot, mcData.blocksByName.iron_ore.id, 1, 8).name;",
          blocks=ORE, host="psn", gives="iron_ore"),
    Scene("climbs on what it holds",
          "await bot.equip(mcData.itemsByName.dirt.id); return await pillarUp(bot);",
          {"dirt": 1}, host="psn", ends_with={}, gives=True),
    Scene("finds no places",
          """const sky = at(0, 9, 0);
          return [await findNearbyOpenArea(bot, sky, 2), findValidReferenceBlock(bot, sky),
                  findDiggableBlock(bot, sky), findBlockExpanded(bot, 'gold_ore', 8, 16),
                  canPlaceAt(bot, sky), canPlaceAt(bot, start)];""",
          host="psn", gives=[None, None, None, None, False, False]),
]
# fmt: on

SCENES = [*SMELTING, *MINING, *CRAFTING, *PLACING, *FIGHTING, *EXPLORING, *CHESTS, *PSN_HELPERS]
