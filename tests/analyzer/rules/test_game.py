from tests.analyzer.rules.tables import Case, table, warns

DIG = "async function dig(bot, name) { await mineBlock(bot, name); }"
TOOL = """
async function tool(bot, { material, kind = "axe" }) {
  if (material === "wood") material = "wooden";
  await craftItem(bot, `${material}_${kind}`);
}"""
OBTAIN = """
async function obtain(bot, name, how = "mine") {
  if (name === "logs") return mineBlock(bot, "oak_log");
  switch (how) {
    case "mine": await mineBlock(bot, name); break;
    case "hunt": await killMob(bot, name); break;
    default: await craftItem(bot, name);
  }
}"""
ANY_WAY = """
async function anyWay(bot, name) {
  const block = mcData.blocksByName[name];
  if (block) await mineBlock(bot, name);
  else await craftItem(bot, name);
}"""

test_unknown_name = table(
    "unknown-name",
    "mcData.itemsByName.leather_cap.id; mcData.blocksByName.lapis_lazuli_ore.id;",
    'bot.nearestEntity((entity) => entity.name === "item" || entity.name === "player");',
    'for (const n of ["sand", "sandy"].filter((n) => mcData.blocksByName[n])) '
    "await mineBlock(bot, n);",
    'for (const n of ["sand", "sandy"]) { if (!mcData.blocksByName[n]) continue; '
    "await mineBlock(bot, n); }",
    'for (const n of ["sand", "sandy"]) { const b = mcData.blocksByName[n]; if (b) '
    "await mineBlock(bot, n); }",
    '["sand", "sandy"].map((n) => mcData.blocksByName[n]?.id).filter(Boolean);',
    '["sand", "sandy"].filter((n) => n in mcData.blocksByName).map((n) '
    "=> mcData.blocksByName[n].id);",
    'const n = ["sand", "sandy"].find((n) => bot.inventory.findInventoryItem(n)); '
    "await mineBlock(bot, n);",
    "(mcData.blocksByName.grass_path || mcData.blocksByName.dirt_path).id;",
    "if (mcData.blocksByName.cherry_log) "
    "await mineBlock(bot, mcData.blocksByName.cherry_log.name);",
    'let name = "wood"; name = "oak_log"; await mineBlock(bot, name);',
    'let name = ""; for (const n of ["sand"]) name = n; await mineBlock(bot, name);',
    'let name = "?"; if (bot.food) name = "sand"; else name = "clay"; await mineBlock(bot, name);',
    'let name = "none"; if (bot.food) name = "sand"; if (name !== "none") '
    "await mineBlock(bot, name);",
    'for (const wood of ["oak", "birch"]) '
    'await craftItem(bot, `${wood}_log`.replace("log", "planks"));',
    """
    const jobs = [{ how: "hunt", name: "cow" }, { how: "mine", name: "sand" }];
    for (const job of jobs) if (job.how === "mine") await mineBlock(bot, job.name);
    for (const { how, name } of jobs) {
      await (how === "mine" ? mineBlock(bot, name) : killMob(bot, name));
    }
    """,
    Case('await tool(bot, { material: "wood" });', beside=(TOOL,)),
    Case('await obtain(bot, "logs"); await obtain(bot, "cow", "hunt");', beside=(OBTAIN,)),
    Case('await mineBlock(bot, «"cobble_stone"»);', '"cobblestone"'),
    Case('await killMob(bot, «"cows"»);', 'Did you mean "cow"?'),
    Case('await craftItem(bot, «"planks"»);', '"oak_planks"'),
    Case('await craftItem(bot, «"water"»);', "It is a block"),
    Case("await craftItem(bot, «'minecraft:Stick'»);", fixed="await craftItem(bot, 'stick');"),
    Case("mcData.itemsByName.«raw_beef».id;", 'Did you mean "beef"?'),
    Case('const row = mcData.itemsByName[«"wood"»]; row.id;'),
    Case('const row = mcData.itemsByName[«"wood"»]; if (!row) return;'),
    Case('const a = «"sandy"», b = a; await mineBlock(bot, b); await mineBlock(bot, a);'),
    Case('for (const n of ["sand", «"sandy"»]) await mineBlock(bot, n);'),
    Case('["sand", «"sandy"»].map((n) => mcData.blocksByName[n].id);'),
    Case(
        'const all = [«"sandy"»]; for (let i = 0; i < all.length; i++) '
        "await mineBlock(bot, all[i]);"
    ),
    Case('const all = []; all.push(«"sandy"»); for (const n of all) await mineBlock(bot, n);'),
    Case('await mineBlock(bot, bot.food ? "sand" : «"sandy"»);'),
    Case('const metal = "tin"; await mineBlock(bot, «`${metal}_ore`»);', '"tin_ore"'),
    Case(
        """
        for (const [name, count] of Object.entries({ stick: 1, «plank»: 2 })) {
          if (bot.inventory.items().filter((i) => i.name === name).length < count) {
            await craftItem(bot, name);
          }
        }
        """
    ),
    Case("await depositItemIntoChest(bot, bot.entity.position, { «cobble»: 3 });"),
    Case('bot.inventory.items().find((item) => item.name === «"wool"»);', '"white_wool"'),
    Case('async function act(bot, name = «"wood"») { await mineBlock(bot, name); }'),
    Case('await dig(bot, «"sandy"»);', beside=(DIG,)),
    Case(
        'await via(bot, «"sandy"»);', beside=(DIG, "function via(bot, n) { return dig(bot, n); }")
    ),
    Case('await tool(bot, «{ material: "copper" }»);', '"copper_axe"', beside=(TOOL,)),
    Case('await obtain(bot, «"sand"», "hunt");', "no mob", beside=(OBTAIN,)),
    warns('bot.findBlock({ matching: (b) => ["water", «"flowing_water"»].includes(b.name) });'),
    warns('bot.findBlock({ matching: (b) => b.name === "water" || b.name === «"pond"» });'),
    warns('switch (bot.heldItem.name) { case «"wood"»: return; }'),
)

test_not_a_block = table(
    "not-a-block",
    Case('await anyWay(bot, "stick"); await anyWay(bot, "sand");', beside=(ANY_WAY,)),
    Case('await mineBlock(bot, «"diamond"»);', 'Mine "diamond_ore"'),
    Case("mcData.blocksByName.«raw_iron».id;", 'Mine "iron_ore"'),
    Case('const n = "coal"; bot.inventory.findInventoryItem(n); await mineBlock(bot, «n»);'),
    Case('await dig(bot, «"beef"»);', 'Kill "cow"', beside=(DIG,)),
)

test_not_placeable = table(
    "not-placeable",
    'for (const n of ["torch", "wheat_seeds", "water_bucket"]) '
    "await placeItem(bot, n, bot.entity.position);",
    Case('await placeItem(bot, «"iron_ingot"», bot.entity.position);'),
)

test_no_recipe = table(
    "no-recipe",
    'await craftItem(bot, "iron_ingot");',
    Case('await craftItem(bot, «"oak_log"»);', 'Mine "oak_log"'),
    Case('await craftItem(bot, «"cooked_beef"»);', 'Smelt "beef"'),
    Case('await obtain(bot, «"charcoal"», "craft");', beside=(OBTAIN,)),
)

test_not_smeltable = table(
    "not-smeltable",
    'await smeltItem(bot, "oak_log", "oak_planks");',
    Case('await smeltItem(bot, «"iron_ingot"», "coal");', 'pass "raw_iron"'),
    Case('await smeltItem(bot, «"coal"», "sand");', "It is a fuel"),
)

test_ore_as_item = table(
    "ore-as-item",
    'await smeltItem(bot, "ancient_debris", "coal"); await smeltItem(bot, "stone", "coal");',
    'for (const n of ["raw_iron", "iron_ore"]) if (bot.inventory.findInventoryItem(n)) '
    'await smeltItem(bot, n, "coal");',
    Case(
        'await smeltItem(bot, «"copper_ore"», "coal");',
        suggested='await smeltItem(bot, "raw_copper", "coal");',
    ),
    Case('await smeltItem(bot, «"diamond_ore"», "coal");', "needs no smelting"),
    Case('const ore = "iron_ore"; await mineBlock(bot, ore); await smeltItem(bot, «ore», "coal");'),
    warns(
        'if (bot.inventory.findInventoryItem("gold_ore")) '
        'await smeltItem(bot, «"gold_ore"», "coal"); // raw_gold'
    ),
    warns("bot.inventory.count(«mcData.itemsByName.gold_ore.id»);", '"raw_gold"'),
)

test_not_a_fuel = table(
    "not-a-fuel",
    'for (const fuel of ["stick", "lava_bucket", "birch_log"]) await smeltItem(bot, "sand", fuel);',
    Case('await smeltItem(bot, "sand", «"cobblestone"»);', "does not burn"),
)


test_not_minable = table(
    "not-minable",
    "await mineBlock(bot, 'obsidian'); bot.findBlock({ matching: mcData.blocksByName.lava.id });",
    Case("await mineBlock(bot, «'lava'»);", "bucket"),
    Case("for (const name of ['stone', «'bedrock'»]) await mineBlock(bot, name);", "No tool"),
)

test_unmatched_name = table(
    "unmatched-name",
    'bot.findBlock({ matching: (block) => block.name.endsWith("_log") });',
    'bot.nearestEntity((entity) => entity.displayName === "Pig");',
    'if (bot.username.includes("tree")) return;',
    Case('bot.findBlock({ matching: (b) => b.name.includes(«"tree"») });', "No block's name"),
    Case('bot.inventory.items().find(({ name }) => name.endsWith(«"_logs"»));', "ends with"),
    Case('bot.nearestEntity((entity) => entity.mobType === «"pig"»);', "`.name`"),
    warns('bot.inventory.items().filter((item) => !item.name.includes(«"weapon"»));'),
)

test_a_name_that_is_vouched_for = table(
    "unknown-name",
    'if (mcData.itemsByName.cherry_planks) await craftItem(bot, "cherry_planks");',
    Case('if (mcData.itemsByName.oak_planks) await craftItem(bot, «"cherry_planks"»);'),
)

test_a_name_that_is_sorted_by_its_recipes = table(
    "not-a-block",
    Case(
        'await make(bot, "stick");',
        beside=(
            """async function make(bot, name) {
              const recipes = mcData.recipes[mcData.itemsByName[name].id];
              if (!recipes) await mineBlock(bot, name);
            }""",
        ),
    ),
)

test_an_ore_that_is_smelted_besides_its_drop = table(
    "ore-as-item",
    warns(
        """
        await smeltItem(bot, "raw_iron", "coal");
        if (bot.inventory.findInventoryItem("iron_ore")) await smeltItem(bot, «"iron_ore"», "coal");
        """
    ),
)

HELD_LOG = 'const log = ["oak_log", "birch_log"].find((n) => bot.inventory.findInventoryItem(n));'

test_a_name_that_is_built_from_sifted_candidates = table(
    "unknown-name",
    HELD_LOG + 'await craftItem(bot, log.replace("_log", "_planks"));',
    Case(HELD_LOG + 'await craftItem(bot, «log + "_planks"»);', "oak_log_planks"),
    Case(HELD_LOG + 'await craftItem(bot, «log.replace("_log", "_plank")»);', "oak_planks"),
)
