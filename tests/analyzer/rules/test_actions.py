from tests.analyzer.rules.tables import Case, block, item, stack, table, warns

FAR = f"const b = {block('sand', 32)};"
GO = "await bot.pathfinder.goto(new GoalNear(b.position.x, b.position.y, b.position.z, 2));"
FLOOR = "const floor = bot.blockAt(bot.entity.position.offset(2, -1, 0));"
UP = "new Vec3(0, 1, 0)"
CHEST = f"const c = await bot.openContainer({block('chest')});"
TAKE = f"c.withdraw({item('dirt')}, null, 1)"
NEAR_PIG = (
    'const pig = bot.nearestEntity((e) => e.name === "pig" && '
    "e.position.distanceTo(bot.entity.position) < 3);"
)


def hold(name, where="hand"):
    return f'await bot.equip({item(name)}, "{where}");'


test_out_of_reach = table(
    "out-of-reach",
    f"{FAR} await bot.dig(«b»);",
    f"const b = await exploreUntil(bot, {UP}, 9, () => {block('lever', 32)});"
    "await bot.activateBlock(«b»);",
    "await bot.dig(«bot.blockAt(bot.entity.position.offset(9, 0, 0))»);",
    f"{FAR} {GO.replace('2))', '«9»))')} await bot.dig(b);",
    warns('bot.attack(«bot.nearestEntity((e) => e.name === "pig")»);'),
    f"{FAR} {GO} await bot.dig(b);",
    f"{FAR} if (!bot.canDigBlock(b)) return; await bot.dig(b);",
    f"{FAR} const d = b.position.distanceTo(bot.entity.position); if (d < 4) await bot.dig(b);",
    f"{FAR} if (bot.food) {GO} await bot.dig(b);",
    f"{FAR} await bot.collectBlock.collect(b);",
    f"{NEAR_PIG} bot.attack(pig);",
    f'await placeItem(bot, "lever", {UP}); await bot.activateBlock({block("lever", 32)});',
    f"{FAR} const cut = async () => {{ await bot.dig(b); }}; {GO} await cut();",
)

test_wrong_hand = table(
    "wrong-hand",
    Case(f"{hold('stick')} await «bot.consume()»;", "cannot be eaten"),
    Case(f"{hold('stick')} await «bot.fish()»;", "fishing_rod"),
    Case(f"{hold('wheat_seeds')} «bot.activateItem()»;", "activateBlock"),
    Case(f"{hold('stone')} «bot.activateItem()»;", "placeBlock"),
    f"{FLOOR} {hold('iron_hoe')} await «bot.placeBlock(floor, {UP})»;".replace("iron_hoe", "coal"),
    warns(f"const food = {stack('bread')}; if (!food) return; await «bot.consume()»;", "never"),
    warns(f"{hold('shield', 'off-hand')} «bot.activateItem()»;"),
    warns(f"{FLOOR} {hold('water_bucket')} await «bot.activateBlock(floor)»;"),
    f"{hold('shield', 'off-hand')} bot.activateItem(true);",
    f"{hold('milk_bucket')} await bot.consume();",
    f"{hold('carrot')} {hold('shield', 'off-hand')} await bot.consume();",
    f"{hold('stick')} if (bot.food) {hold('bread')} await bot.consume();",
    f"{FLOOR} {hold('wheat_seeds')} await bot.placeBlock(floor, {UP});",
    f"{hold('stick')} while (bot.food) {{ if (bot.health) await bot.consume(); {hold('bread')} }}",
    "await bot.consume();",
)

test_wrong_slot = table(
    "wrong-slot",
    Case(
        hold("iron_helmet", "torso").replace('"torso"', '«"torso"»'),
        fixed=hold("iron_helmet", "head"),
    ),
    warns(f"await «bot.equip({item('iron_helmet')})»;", "only held"),
    hold("carved_pumpkin", "head"),
    hold("carved_pumpkin"),
    f"{hold('iron_helmet')} bot.activateItem();",
)

test_wrong_target = table(
    "wrong-target",
    Case(f"return bot.openChest(«{block('crafting_table')}»);", "a chest or the like"),
    f"await bot.sleep(«{block('bedrock')}»);",
    "await bot.pvp.attack(«bot.nearestEntity()»);",
    warns(f"const p = {block('chest')}.position; return new «GoalBlock»(p.x, p.y, p.z);"),
    f"const p = {block('chest')}.position; return new GoalBlock(p.x, p.y + 1, p.z);",
    f"return bot.openChest({block('barrel')});",
    f'const p = {block("grass")}.position; await placeItem(bot, "chest", p);'
    "return bot.openChest(bot.blockAt(p));",
    'await bot.sleep(bot.findBlock({ matching: (b) => b.name.includes("bed"), maxDistance: 3 }));',
    'const e = bot.nearestEntity(); if (e.type === "hostile") await bot.pvp.attack(e);',
)

BELOW = "const below = bot.blockAt(bot.entity.position.offset(0, -1, 0));"
test_illegal_placement = table(
    "illegal-placement",
    f"{FLOOR} await bot.placeBlock(floor, «floor.position»);",
    f"{FLOOR} await bot.placeBlock(floor, «new Vec3(0, 0, 0)»);",
    f'{FLOOR} if (floor.name !== "air") return; await bot.placeBlock(«floor», {UP});',
    f'await placeItem(bot, "chest", «{block("grass_block")}.position»);',
    f'await placeItem(bot, "chest", {block("grass_block")}.position.offset(0, 1, 0));',
    f'const p = {block("dirt")}.position; p.y += 1; await placeItem(bot, "chest", p);',
    f'{FLOOR} if (floor.name !== "air") await bot.placeBlock(floor, {UP});',
    f"{FLOOR} await bot.placeBlock(floor, bot.entity.position.floored().minus(floor.position));",
    f"{BELOW} {hold('torch')} await bot.placeBlock(below, {UP});",
    f'{BELOW} {hold("dirt")} bot.setControlState("jump", true); await bot.waitForTicks(5);'
    f"await bot.placeBlock(below, {UP}); bot.clearControlStates();",
)

SET_GOAL = "bot.pathfinder.setGoal(new GoalY(70))"
test_missing_wait = table(
    "missing-wait",
    f"{FLOOR} «{SET_GOAL}»; {hold('iron_axe')} await bot.dig(floor);",
    f"{hold('bow')} «bot.activateItem()»; bot.deactivateItem();",
    f"const f = await bot.openFurnace({block('furnace')}); await «f.putInput({item('sand')})»;"
    "await f.takeOutput(); f.close();",
    warns(f"{NEAR_PIG} for (let i = 0; i < 5; i++) «bot.attack(pig)»;"),
    f"{FLOOR} {SET_GOAL}; await bot.waitForTicks(99); await bot.dig(floor);",
    f"{FLOOR} bot.pathfinder.setGoal(null); await bot.dig(floor);",
    f'{FLOOR} {SET_GOAL}; bot.once("goal_reached", async () => {{ await bot.dig(floor); }});',
    f"{hold('bucket')} bot.activateItem(); bot.deactivateItem();",
    'bot.setControlState("left", true); await bot.look(3, 0); bot.clearControlStates();',
    'bot.setControlState("jump", true); bot.setControlState("jump", false);',
    'bot.setControlState("forward", true); bot.setControlState("sprint", true);'
    "await bot.waitForTicks(9); bot.clearControlStates();",
    f'{FLOOR} await bot.activateBlock(floor); await new Promise((r) => bot.once("windowOpen", r));'
    "await bot.clickWindow(0, 0, 0);",
)

test_colliding_actions = table(
    "colliding-actions",
    'await «Promise.all»(["sand", "clay"].map((name) => mineBlock(bot, name)));',
    "const walk = «bot.pathfinder.goto(new GoalY(9))»; await bot.waitForTicks(9);"
    "bot.pathfinder.stop(); await walk;",
    "const walk = bot.pathfinder.goto(new GoalY(9));"
    "setTimeout(() => bot.pathfinder.stop(), 900); await walk;",
    'await Promise.all([mineBlock(bot, "sand"), bot.waitForTicks(9)]);',
    "const walk = bot.pathfinder.goto(new GoalY(9));"
    "await Promise.race([walk, bot.waitForTicks(9)]); bot.pathfinder.stop();",
)

test_wrong_window = table(
    "wrong-window",
    f"{CHEST} if (c.«count»({item('dirt')})) await {TAKE}; c.close();",
    f"{CHEST} c.close(); await «{TAKE}»;",
    warns(f"{CHEST} await bot.pathfinder.goto(new GoalY(9)); await «{TAKE}»; c.close();"),
    f"{CHEST} for (const i of c.items()) await c.deposit(i.type, null, i.count); c.close();",
    f"{CHEST} if (bot.food) {{ c.close(); return; }} await {TAKE}; c.close();",
)

test_left_running = table(
    "left-running",
    warns("«setInterval»(() => bot.swingArm(), 500);"),
    warns('bot.setControlState(«"forward"», true); await bot.waitForTicks(9);'),
    warns(f"await «bot.openContainer({block('chest')})»;"),
    warns('bot.once("death", act); «bot.off("death", () => act(bot))»;'),
    "return setInterval(() => bot.swingArm(), 500);",
    f"return await bot.openContainer({block('chest')});",
    'bot.setControlState("sneak", true);',
)

test_chat_spam = table(
    "chat-spam",
    warns('bot.on("chat", (who) => «bot.chat(`Hello ${who}`)»);'),
    'bot.on("chat", (who) => { if (who === bot.username) return; bot.chat("Hello"); });',
    'for (let i = 0; i < 50; i++) { await bot.waitForTicks(20); bot.chat("Tick"); }',
    'for (let i = 0; i < 50; i++) { await bot.look(i, 0); if (i % 10 === 0) bot.chat("Tick"); }',
)

HERE = "const p = bot.entity.position.clone();"
test_idle_goal = table(
    "idle-goal",
    Case(
        f"{HERE} const t = new Vec3(p.x, 11, p.z);"
        "await bot.pathfinder.goto(«new GoalXZ(t.x, t.z)»);",
        "no height",
    ),
    f"{HERE} await bot.pathfinder.goto(new GoalNear(p.x + 5, p.y, p.z, 1));",
    f"{HERE} await bot.pathfinder.goto(new GoalNear(p.x + 1, p.y, p.z, 2)); bot.swingArm();",
    f"{HERE} p.x += 9; await bot.pathfinder.goto(new GoalXZ(p.x, p.z));",
    f'{HERE} await mineBlock(bot, "sand"); await bot.pathfinder.goto(new GoalXZ(p.x, p.z));',
)
