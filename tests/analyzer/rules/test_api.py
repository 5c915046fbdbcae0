from analyzer.library import HostSettings
from tests.analyzer.rules.tables import Case, table, warns

test_unknown_member = table(
    "unknown-member",
    'if (typeof bot.sprint === "function") bot.sprint();',
    "if (bot.sprint) bot.sprint();",
    "bot.sprint && bot.sprint();",
    "if (!bot.sprint) return;\nbot.sprint();",
    'if ("sprint" in bot) bot.sprint();',
    "bot.visits = (bot.visits || 0) + 1;",
    "const thing = bot.heldItem || bot.entity; bot.chat(`${thing.position}`);",
    'const { Vec3 } = require("vec3"); new Vec3(0, 0, 0).floored().toString();',
    'const Vec3 = require("vec3").Vec3; await bot.lookAt(new Vec3(0, 0, 0));',
    'const v = require("vec3"); await bot.lookAt(v(0, 0, 0).plus(new v(1, 1, 1)));',
    Case("bot.chat(`${bot.home}`);", beside=("function settle(bot) { bot.home = 1; }",)),
    Case("bot.autoEat.enable();", host=HostSettings(bot_members=("autoEat",))),
    Case("bot.position.floored();", host="psn"),
    Case("bot.«position».floored();", "`bot.entity.position`"),
    Case("bot.inventory.«countItems»(1);", "`bot.inventory` has no member"),
    Case("const bag = bot.inventory; bag.«getAll»();"),
    Case("const { inventory: { «contents» } } = bot;"),
    Case("mcData.«itemByName».sand;", "`itemsByName`"),
    Case('const data = require("minecraft-data")(bot.version); data.«mobsByName»;'),
    Case('require("minecraft-data").«itemsByName»;', "Call it first"),
    Case("bot.inventory.items.«find»((item) => item.count);", "Call it first"),
    Case("bot.inventory.items().filter((item) => item.«amount» > 1);", "An Item"),
    Case("for (const item of bot.inventory.items()) bot.chat(`${item.«id»}`);", "item.type"),
    Case("bot.findBlocks({ matching: 1 })[0].«position»;", "only a position"),
    Case("bot.findBlocks({ matching: 1 }).«position»;", "one of its elements"),
    Case("bot.findBlock({ matching: 1 }).«offset»(0, 1, 0);", ".position.offset"),
    Case("bot.nearestEntity((entity) => entity.«isHostile»);"),
    Case("if (bot.«isOnFire») return;"),
    Case("for (const e of Object.values(bot.entities)) e.«distanceTo»(e.position);"),
    Case("const at = { x: 1, y: 2, z: 3 }; at.«offset»(1, 0, 0);", "new Vec3"),
    Case("(await bot.openFurnace(bot.blockAt(bot.entity.position))).«smelt»();"),
    Case(
        """
        const cow = await exploreUntil(bot, new Vec3(1, 0, 0), 9, () => bot.nearestEntity());
        cow.«location»;
        """
    ),
    Case("here(bot).«north»();", beside=("function here(bot) { return bot.entity.position; }",)),
    Case("same(bot.entity).«speed»;", beside=("function same(thing) { return thing; }",)),
    Case("if (mcData.itemsByName.sand.id) bot.chat(`${bot.heldItem.«id»}`);"),
    Case(
        "bot.chat(bot.entity.position.«name»);",
        beside=("function fail() { const error = new Error(); error.name = 'Lost'; }",),
    ),
    Case("bot.chat(`${bot.«home»}`);", beside=("function mark(bot) { bot.entity.home = 1; }",)),
    Case("bot.chat(`${bot.home}`);", beside=("function mark(thing) { thing.home = 1; }",)),
    Case("bot.chat(Math.«clamp»(bot.food, 0, Math.PI));", "`Math` has no"),
    warns("const reach = bot.«reach» ?? 4;"),
    warns("bot.«sprint»?.();"),
)

test_primitive_as_method = table(
    "primitive-as-method",
    'if (bot.craftItem) await bot.craftItem("stick");',
    Case('await «bot.craftItem»("stick");', fixed='await craftItem(bot, "stick");'),
    Case('await «bot.craftItem»(bot, "stick");', fixed='await craftItem(bot, "stick");'),
    Case('const craftItem = 1; await «bot.craftItem»("stick");'),
)

test_ignored_option = table(
    "ignored-option",
    "bot.findBlocks({ matching: 1, count: 2, maxDistance: 8, point: bot.entity.position });",
    Case("bot.findBlock({ matching: 1, «minY»: 3 });", "ignores the option `minY`"),
    Case("const how = { matching: 1, «maxDist»: 3 }; bot.findBlock(how);", "`maxDistance`?"),
    Case(
        "look(bot, { matching: 1, «maxY»: 3 });",
        beside=("function look(bot, how) { return bot.findBlock(how); }",),
    ),
)

test_not_callable = table(
    "not-callable",
    'require("vec3")(1, 2, 3);',
    Case("if («bot.health»() < 3) return;", "is a number"),
    Case("«bot.entity.position»();"),
    Case("const at = «Vec3»(1, 2, 3);", fixed="const at = new Vec3(1, 2, 3);"),
    Case('const craftItem = "stick"; await «craftItem»(bot, craftItem);'),
)

test_impossible_comparison = table(
    "impossible-comparison",
    "if (bot.inventory.items().map((item) => item.name).includes('stick')) await bot.fish();",
    Case("if (bot.inventory.items().includes(«'stick'»)) await bot.fish();", "`.name`"),
    Case("if (bot.heldItem !== «'stick'») await bot.fish();", "an Item"),
    "bot.findBlock({ matching: (block) => block.type === mcData.blocksByName.sand.id });",
    'bot.nearestEntity((entity) => entity.type === "player");',
    "if (bot.heldItem.name === undefined) return;",
    Case('bot.findBlock({ matching: (block) => block.type === «"sand"» });', "never equals"),
    Case("bot.findBlock({ matching: (block) => block.type === «mcData.itemsByName.sand.id» });"),
    Case("bot.inventory.items().find((item) => item.name === «mcData.itemsByName.sand.id»);"),
    Case('bot.nearestEntity((entity) => entity.type === «"cow"»);'),
    Case('if («bot.inventory.findInventoryItem("sand")» < 3) return;', "`.count`"),
    "if (bot.entity.position === bot.nearestEntity().position) return;",
    Case('bot.findBlock({ matching: (block) => ["sand"].includes(«block») });', "`.name`"),
    Case("if («bot.inventoryUsed» > 30) return;", "Call it"),
    Case("if («bot.entity.position.floored() === bot.spawnPoint») return;", "`a.equals(b)`"),
    warns('bot.nearestEntity((entity) => entity.type === «"mob"»);', '"hostile"'),
)

test_object_arithmetic = table(
    "object-arithmetic",
    'bot.chat("At " + bot.entity.position + bot.inventory.items());',
    "bot.chat(bot.entity.position + JSON.parse(bot.username));",
    "bot.chat(Math.floor(bot.entity.position.y) - bot.inventory.items().length);",
    Case("const ahead = «bot.entity.position» + new Vec3(1, 0, 0);", "`.plus`"),
    Case("const cell = Math.floor(«bot.entity.position»);"),
    Case("const free = 36 - «bot.inventory.items()»;", "`.length`"),
)

test_unknown_event = table(
    "unknown-event",
    *(
        f'bot.on("{event}", () => {{}});'
        for event in ("entityDead", "goal_reached", "chat", "chunkColumnLoad", "chat:hi", "save")
    ),
    'bot.inventory.on("updateSlot", () => {});',
    Case('bot.on("fed", () => {});', beside=('function feed(bot) { bot.emit("fed"); }',)),
    Case('bot.on("autoeat_started", () => {});', host=HostSettings(bot_members=("autoEat",))),
    Case('bot.once(«"entityDied"», () => {});', "`entityDead`"),
    Case('const event = "fishCaught"; bot.on(«event», () => {});', "no event"),
)
