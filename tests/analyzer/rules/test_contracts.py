from tests.analyzer.rules.tables import Case, table, warns

DIG = "async function dig(bot, name, count = 1) { await mineBlock(bot, name, count); }"
VISIT = "async function visit(bot, place) { await bot.lookAt(place.offset(0, 1, 0)); }"
EITHER = """
async function fetchSome(bot, how = {}) {
  const name = typeof how === "string" ? how : how.name;
  await mineBlock(bot, name);
}"""
FORGE = """
async function forge(bot, tool = "axe", count = 1) {
  const sticks = { axe: 2, hoe: 2 }[tool];
  if (count === 0) return;
  if (!sticks) throw new Error("no such tool");
  await craftItem(bot, "stick", sticks);
}"""
SEEK = "async function seek(bot, x) { await exploreUntil(bot, new Vec3(x, 0, 1), 9, () => 1); }"


def exploring(direction, before=""):
    return f"{before}\nawait exploreUntil(bot, {direction}, 60, () => null);"


def matching(function, more=""):
    return f"bot.findBlock({{ matching: {function}{more} }});"


test_missing_argument = table(
    "missing-argument",
    'await mineBlock(bot, "sand"); await bot.equip(mcData.itemsByName.sand.id);',
    'await mineBlock(...[bot, "sand"]);',
    Case('await dig(bot, "sand");', beside=(DIG,)),
    Case('await dig("sand", 2);', beside=(DIG,), host="psn"),
    Case("await say(bot);", beside=("async function say(bot, to) { if (to) to.trim(); }",)),
    Case("await say(bot);", beside=("async function say(bot, to) { to = to || 'a'; to.trim(); }",)),
    Case('await «killMob("cow")»;', "takes `bot` first", fixed='await killMob(bot, "cow");'),
    Case('await «dig("sand")»;', beside=(DIG,), fixed='await dig(bot, "sand");'),
    Case('await «smeltItem(bot, "sand")»;', "needs `fuelName`"),
    Case("const goal = «new GoalNear(1, 2)»;", "`z`"),
    Case("bot.findBlock(«{ maxDistance: 3 }»);", "`matching`"),
    Case("await «dig(bot)»;", "dig(bot, name, count = 1)", beside=(DIG,)),
    Case("await «visit(bot)»;", beside=(VISIT,)),
)

test_extra_argument = table(
    "extra-argument",
    Case("await rest(bot);", beside=("async function rest() {}",)),
    Case("await rest(bot, 1);", beside=("async function rest(bot) { return arguments[1]; }",)),
    Case("await rest(bot, 1, 2);", beside=("async function rest(bot, ...more) {}",)),
    warns(
        'await dig(bot, "sand", 2, «{ deep: true }», 1);',
        "dropped",
        beside=(DIG,),
        fixed='await dig(bot, "sand", 2);',
    ),
    warns('await dig("sand", 2, «3»);', beside=(DIG,), host="psn"),
    warns(
        'await craftItem(bot, "stick", 1, «bot.entity.position.offset(1, 0, 0)»);',
        fixed='await craftItem(bot, "stick", 1);',
    ),
    warns(
        'let n = 0; await craftItem(bot, "stick", 1, «n++»);',
        suggested='let n = 0; await craftItem(bot, "stick", 1);',
    ),
    "bot.pathfinder.setMovements(new Movements(bot, mcData));",
    warns('await bot.consume(«"bread"»,);', fixed="await bot.consume();"),
    Case("await bot.fish(«() => {}»);", "Await the call"),
)

test_swapped_arguments = table(
    "swapped-arguments",
    'const name = "sand", count = 2; await mineBlock(bot, name, count);',
    Case('await craftItem(bot, «2, "stick"»);', fixed='await craftItem(bot, "stick", 2);'),
    Case('await craftItem(«"stick", bot»);', fixed='await craftItem(bot, "stick");'),
    Case(
        'await placeItem(bot, «bot.entity.position, "torch"»);',
        fixed='await placeItem(bot, "torch", bot.entity.position);',
    ),
    Case('await dig(bot, «2, "sand"»);', beside=(DIG,)),
    Case("async function act(bot, name, count) { await dig(bot, «count, name»); }", beside=(DIG,)),
)

test_argument_type = table(
    "argument-type",
    Case("bot.activateItem(«bot.heldItem»);", "`offHand`"),
    'bot.inventory.findInventoryItem("sand"); await bot.equip(bot.heldItem, "off-hand");',
    "await bot.craft(bot.recipesFor(1)[0], 1, null);",
    "bot.entity.position.distanceTo({ x: 1, y: 2, z: 3 });",
    'let n = "all"; n = 3; await mineBlock(bot, "sand", n);',
    'let n = "all"; if (n === "all") n = 64; await mineBlock(bot, "sand", n);',
    "let at = bot.findBlock({ matching: 1 }); at = at.position; await bot.lookAt(at);",
    'for (const it of ["sand", 3]) if (typeof it === "string") await mineBlock(bot, it);',
    Case('await placeItem(bot, "torch", { x: 1, y: 2, z: 3 });', host="psn"),
    Case('await fetchSome(bot, "sand"); await fetchSome(bot, { name: "sand" });', beside=(EITHER,)),
    Case('await placeItem(bot, "torch", «{ x: 1, y: 2, z: 3 }»);', "new Vec3"),
    Case('bot.inventory.count(«"sand"»);', "mcData.itemsByName[name].id"),
    Case("bot.inventory.count(«mcData.blocksByName.sand.id»);", "numbered apart"),
    Case("bot.findBlock({ matching: «mcData.itemsByName.sand.id» });", "blocksByName"),
    Case("bot.findBlock({ matching: «mcData.blocksByName.sand» });", "`.id`"),
    Case('bot.findBlock({ matching: «["sand"].map((name) => mcData.blocksByName[name])» });'),
    Case('await bot.equip(1, «"offhand"»);', '"off-hand"'),
    Case("await bot.pathfinder.goto(«bot.entity.position»);", "new GoalNear"),
    Case("await bot.dig(«bot.findBlocks({ matching: 1 })[0]»);", "bot.blockAt"),
    Case("await bot.craft(«bot.recipesFor(1)», 1);", "one of its elements"),
    Case("await mineBlock(bot, «null»);"),
    Case('await mineBlock(bot, "sand", «"3"»);'),
    Case(
        "await mineBlock(bot, «mcData.blocksByName.sand.id»);",
        'Write "sand"',
        fixed='await mineBlock(bot, "sand");',
    ),
    Case(
        'const b = bot.findBlock({ matching: 1 }); await placeItem(bot, "torch", «b»);',
        suggested="const b = bot.findBlock({ matching: 1 }); "
        'await placeItem(bot, "torch", b.position);',
    ),
    Case('await dig(bot, "sand", «"many"»);', "`count = 1`", beside=(DIG,)),
    Case("await dig(bot, «mcData.blocksByName.sand.id»);", beside=(DIG,)),
    Case("await visit(bot, «bot.findBlock({ matching: 1 })»);", "`.offset`", beside=(VISIT,)),
    Case('await visit(bot, «"home"»);', beside=(VISIT,)),
)

test_rejected_argument = table(
    "rejected-argument",
    Case('await forge(bot, "hoe"); await forge(bot); await forge(bot, "saw", 0);', beside=(FORGE,)),
    Case("await forge(bot, bot.heldItem.name);", beside=(FORGE,)),
    Case('await forge(bot, «"saw"»);', "`!sticks`", beside=(FORGE,)),
    Case(
        "await «need(bot)»;",
        beside=('async function need(bot, what) { if (!what) throw new Error("what?"); }',),
    ),
)

test_illegal_direction = table(
    "illegal-direction",
    exploring("new Vec3(Math.floor(Math.random() * 3) - 1, 0, 1)"),
    exploring("new Vec3(Math.random() < 0.5 ? 1 : -1, 0, Math.sign(Math.random() - 0.5))"),
    exploring("way", "const way = new Vec3(0, 0, 0); way.x = 1;"),
    exploring("new Vec3(ways[bot.food], 0, ways[bot.health])", "const ways = [-1, 0, 1];"),
    Case("await seek(bot, -1);", beside=(SEEK,)),
    Case(exploring("«new Vec3(0, 0, 0)»"), "all zeros"),
    Case(exploring("«new Vec3(Math.random() - 0.5, 0, 1)»"), "not a whole number"),
    exploring("new Vec3(Math.round(Math.random() * 2 - 1), 0, Math.ceil(Math.random() * 3) - 2)"),
    exploring("new Vec3(Math.round(Math.cos(bot.entity.yaw)), 0, Math.floor(Math.random() * 2))"),
    Case(exploring("«new Vec3(Math.floor(Math.random() * 10) - 5, 0, 1)»"), "can be -5"),
    Case(exploring("«new Vec3(Math.round(Math.random() * 2), 0, 1)»"), "can be 2"),
    Case(exploring("«new Vec3(Math.cos(bot.entity.yaw), 0, 1)»"), "not a whole number"),
    exploring("new Vec3(n === 2 ? -1 : n, 0, 1)", "const n = Math.floor(Math.random() * 3);"),
    exploring("new Vec3(n, 0, 1)", "let n = 5; if (n > 1) n = 1;"),
    Case(exploring("«bot.entity.position.offset(9, 0, 0)»"), "a position"),
    Case(exploring("«way»", "const way = bot.entity.position;"), "a position"),
    Case(exploring("«new Vec3(far, 0, 0)»", "const far = 2 * 5;"), "is 10"),
    Case(exploring("way", "for (const way of [new Vec3(1, 0, 0), «new Vec3(0, -2, 0)»])")),
    Case(exploring("«{ x: 0.5, y: 0, z: 0 }»")),
    Case("await seek(bot, «8»);", beside=(SEEK,)),
)

test_async_callback = table(
    "async-callback",
    "await Promise.all([1].map(async (n) => bot.waitForTicks(n)));",
    Case(matching("«async (b) => »b.diggable"), fixed=matching("(b) => b.diggable")),
    Case("await exploreUntil(bot, new Vec3(1, 0, 0), 9, «async () => »{ await bot.fish(); });"),
    Case("const f = async () => 1; await exploreUntil(bot, new Vec3(1, 0, 0), 9, «f»);"),
    Case("[1].some(«async (n) => »await bot.waitForTicks(n));"),
)

test_constant_callback = table(
    "constant-callback",
    exploring("new Vec3(1, 0, 0)"),
    "bot.nearestEntity((e) => { if (e.health) return true; });",
    Case("bot.nearestEntity(«(e) => »{ e.health > 3; });", "Add a `return`"),
    Case(
        "await exploreUntil(bot, new Vec3(1, 0, 0), 9, «() => »bot.inventory.items());", ".length"
    ),
    warns("await exploreUntil(bot, new Vec3(1, 0, 0), 9, «() => »{ bot.nearestEntity(); });"),
)

test_matcher_position = table(
    "matcher-position",
    matching("(b) => !b.position || b.position.y > 3"),
    matching("(b) => { if (b.position === null) return true; return b.position.y > 3; }"),
    matching("(b) => b.position.y > 3", ", useExtraInfo: true"),
    matching("(b) => b.diggable", ", useExtraInfo: (b) => b.position.y > 3"),
    Case(matching("«(b) => »b.diggable && b.position.y > 3")),
    Case(matching("«(b) => »b.diggable && b.position && b.position.y > 3")),
    Case(matching("«(b) => »b.position?.y > 3")),
    Case(matching("«(b) => »{ if (!b.position) return false; return b.position.y > 3; }")),
    Case(matching("«(b) => »{ const at = b.position; return at.y > 3; }")),
    Case(matching("«(b) => »bot.entity.position.distanceTo(b.position) > 3")),
    Case(matching("«({ position }) => »position.y > 3")),
    Case("function high(b) { return b.position.y > 3; }\n" + matching("«high»")),
)

test_void_result = table(
    "void-result",
    'return await craftItem(bot, "stick");',
    'const done = await craftItem(bot, "stick"); return done;',
    Case('const n = await mineBlock(bot, "sand"); if (n < 2) return;', host="psn"),
    Case('if (await «craftItem(bot, "stick")») return;', "returns nothing"),
    Case("const held = await «checkItemInsideChest(bot, bot.entity.position)»; held.length;"),
    Case('let n = 0; n += await «mineBlock(bot, "sand")»;'),
    Case('const ok = await «dig(bot, "sand")»; if (!ok) return;', beside=(DIG,)),
    warns('const got = await «dig(bot, "sand")»; if (got && got.count) return;', beside=(DIG,)),
)
