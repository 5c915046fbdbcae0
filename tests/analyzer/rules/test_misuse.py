"""Calls and members that exist, but do something else than the code expects."""

from tests.analyzer.rules.tables import Case, block, item, stack, table, warns

test_state_write = table(
    "state-write",
    "«bot.entity.position.y» += 1;",
    "«bot.entity.position» = new Vec3(0, 64, 0);",
    "const p = bot.entity.position; p.«translate»(1, 0, 0);",
    "«bot.quickBarSlot» = 2;",
    "const p = bot.entity.position.clone(); p.x += 1; p.floor();",
    "let p = bot.entity.position; p = p.offset(1, 0, 0); p.y -= 1;",
    "const p = bot.entity.position; await bot.waitForTicks(1); p.x += 1;",
)

MOVES = "const m = new Movements(bot); {} bot.pathfinder.setMovements(m);"
test_ignored_setting = table(
    "ignored-setting",
    Case(MOVES.format("m.«scaffoldingBlocks» = [];"), "`scafoldingBlocks`"),
    MOVES.format('m.canDig = «"false"»;'),
    MOVES.format('m.scafoldingBlocks = «["dirt"]»;'),
    "const m = «new Movements(bot)»; m.canDig = false;",
    MOVES.format(f"m.canDig = false; m.scafoldingBlocks = [{item('dirt')}];"),
)

test_table_as_list = table(
    "table-as-list",
    "return bot.players.«length»;",
    "return bot.entities.«cow»;",
    'return [bot.players.Alex, bot.entities[7], bot.entities["7"]];',
)

test_misleading_member = table(
    "misleading-member",
    "return bot.nearestEntity().«health» > 0;",
    "const now = bot.time.«time»; return now > 13000;",
    "const mob = bot.nearestEntity(); return !mob.isValid || mob.health <= 0;",
    "const mob = bot.nearestEntity(); return mob.health !== undefined && mob.health > 0;",
    "return bot.time.time % 24000 > 13000;",
    "await bot.clickWindow(9, 0, 0); return bot.inventory.selectedItem;",
    f"return {block('wheat')}.metadata === 7;",
)

test_count_as_metadata = table(
    "count-as-metadata",
    Case(
        f"const s = {stack('dirt')}; await bot.toss(s.type, «s.count»);",
        fixed=f"const s = {stack('dirt')}; await bot.toss(s.type, null, s.count);",
    ),
    f"return bot.inventory.count({item('dirt')}, «5»);",
    f"const s = {stack('dirt')}; await bot.toss(s.type, s.metadata, 1); await bot.toss(s.type, 0);",
)

SANDS = "bot.findBlocks({ matching: mcData.blocksByName.sand.id, count: 3 })"
test_single_result = table(
    "single-result",
    f"const all = «{SANDS}»; return all.length > 3;",
    f"const all = {SANDS}; return all.length >= 3;",
    "return bot.findBlocks({ matching: mcData.blocksByName.sand.id }).length > 0;",
)

test_numeric_id = table(
    "numeric-id",
    warns("await bot.equip(«264»);", "item id 264 is"),
    "bot.findBlock({ matching: 0 });",
)

test_out_of_range = table(
    "out-of-range",
    'await mineBlock(bot, "dirt", «0»);',
    "const p = bot.entity.position; return new GoalXZ(p.x, «p.y», p.z);",
    f"bot.setQuickBarSlot(«{stack('dirt')}.slot»);",
    warns('await killMob(bot, "cow", «30000»);', "seconds"),
    f"bot.setQuickBarSlot({stack('dirt')}.slot - 36); await bot.look(6.28, -1.57);",
)

test_false_wait = table(
    "false-wait",
    'await «setTimeout(() => bot.chat("Late"), 500)»;',
    'setTimeout(«bot.chat("Late")», 500);',
    'await «bot.once("spawn")»;',
    warns("await «bot.pathfinder.setGoal(new GoalY(9))»;"),
    "const pause = (ms) => new Promise((done) => setTimeout(done, ms));"
    "await bot.pathfinder.setGoal(new GoalY(9)); await pause(5000);",
    "const setTimeout = (ms) => bot.waitForTicks(ms / 50); await setTimeout(500);",
)

test_dead_branch = table(
    "dead-branch",
    "if («bot.food > 50») return;",
    "const y = bot.entity.position.y; if (y < 5 && «y > 10») return;",
    "for (let i = 9; «i < 0»; i--) await bot.waitForTicks(1);",
    "if (bot.food > 10) return 1; else if (bot.food === 10) return 2;",
    "if (bot.food < 50) return;",
    "if (Math.random() < 0.5) return 1; else if (Math.random() < 0.2) return 2;",
    "let n = bot.food; if (n > 5) return 1; else if ((n = bot.health) && n > 9) return 2;",
)

test_unchecked_null = table(
    "unchecked-null",
    "for (const s of bot.inventory.slots) await bot.toss(«s».type);",
    "const l = bot.inventory.items(); for (let i = 0; i <= l.length; i++) bot.chat(«l[i]».name);",
    warns('return «bot.heldItem».name === "dirt";'),
    warns(f'if («{stack("dirt")}».count < 3) await mineBlock(bot, "dirt");'),
    "for (const s of bot.inventory.slots) if (s) await bot.toss(s.type);",
    warns("return «bot.players.Alex.entity».position;", "out of sight"),
    "const who = bot.players.Alex; if (who?.entity) return who.entity.position;",
    "return bot.inventory.slots.filter(Boolean).map((s) => s.name);",
    'return bot.heldItem && bot.heldItem.name === "dirt";',
    f'await bot.equip({item("dirt")}); return bot.heldItem.name === "dirt";',
)

test_uncalled_test = table(
    "uncalled-function",
    "if (!«bot.pathfinder.isMoving») return;",
    "const rest = () => bot.waitForTicks(1); if (rest) await rest();",
    "if (!bot.findBlock) return;",
    "if (bot.canSeeBlock && bot.canSeeBlock(bot.blockAt(bot.spawnPoint))) return;",
    "const rest = () => bot.waitForTicks(1); if (!rest) return; await rest();",
)

test_runaway_loop = table(
    "stuck-loop",
    "for (let i = 0; i < 5; «i--») await bot.waitForTicks(1);",
    "for (let i = 5; i > 0; i--) await bot.waitForTicks(1);",
)

test_no_flag = table(
    "constant-condition",
    'if (["a"].«indexOf»(bot.username)) return;',
    "if (!bot.inventory.items().«filter»((i) => i.count > 1)) return;",
    'if (~["a"].indexOf(bot.username)) return;',
)

test_positions = table(
    "impossible-comparison",
    "const seen = new Set(); return seen.has(«bot.entity.position.floored()»);",
    warns(f"return «bot.entity.position.equals({block('sand')}.position)»;"),
    f"return bot.entity.position.floored().equals({block('sand')}.position);",
)

test_comparator = table(
    "constant-callback",
    "return bot.inventory.items().sort(«(a, b) => »a.count > b.count);",
    "return bot.inventory.items().sort((a, b) => (a.count > b.count ? 1 : -1));",
)

test_object_in_text = table(
    "object-in-text",
    warns("return `${«bot.nearestEntity()»}`;"),
    "return `${bot.entity.position}`;",
)
