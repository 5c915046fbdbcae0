from tests.analyzer.rules.tables import Case, table, warns

DIG = 'async function dig(bot) { await mineBlock(bot, "sand"); return 1; }'
FAIL = "async function fail(why) { throw new Error(why); }"
FIND = "let b = bot.findBlock({ matching: 1 });\n"

test_unawaited_action = table(
    "unawaited-action",
    "return bot.fish();",
    "const cast = bot.fish(); bot.chat('cast'); await cast;",
    "await Promise.race([bot.fish(), bot.waitForTicks(9)]);",
    "await (bot.food ? bot.fish() : bot.consume());",
    "await bot.fish().catch(() => {});",
    "await new Promise((done, fail) => { bot.fish().then(done, fail); });",
    "await Promise.all([1, 2].map((n) => bot.waitForTicks(n)));",
    "bot.activateItem(); bot.setControlState('jump', true);",
    Case("note(bot);", beside=("async function note(bot) { bot.chat('hi'); }",)),
    Case("«bot.fish()»;", "Write `await`", suggested="await bot.fish();"),
    Case("«dig(bot)»;", beside=(DIG,), fixed="await dig(bot);"),
    Case(
        "«go(bot)»;",
        beside=("function go(bot) { return bot.fish(); }",),
        suggested="await go(bot);",
    ),
    Case("const go = bot.fish; «go()»;", suggested="const go = bot.fish; await go();"),
    Case("bot.food && «bot.fish()»;", suggested="bot.food && await bot.fish();"),
    Case("const r = «bot.fish()»;", suggested="const r = await bot.fish();"),
    Case(
        "if (!«dig(bot)») return;",
        "as its result",
        beside=(DIG,),
        fixed="if (!await dig(bot)) return;",
    ),
    Case(
        "const c = «bot.openContainer(bot.entity)»; c.close();",
        fixed="const c = await bot.openContainer(bot.entity); c.close();",
    ),
    Case(
        "await «bot.openContainer(bot.entity)».close();",
        fixed="await (await bot.openContainer(bot.entity)).close();",
    ),
    Case(
        "«new Promise((r) => setTimeout(r, 9))»;",
        suggested="await new Promise((r) => setTimeout(r, 9));",
    ),
    Case("function cast() { «bot.fish()»; }", "cannot be awaited here"),
    Case("[1].«forEach»(async () => { await bot.fish(); });", "loop"),
    Case("await [1].«map»((n) => bot.waitForTicks(n));"),
    warns("setInterval(() => { «bot.look(0, 0)»; }, 9);"),
    warns("«bot.fish().catch(() => {})»;"),
)

test_null_use = table(
    "null-use",
    FIND + "if (!b) return;\nawait bot.dig(b);",
    FIND + "if (!b) b = bot.blockAt(bot.entity.position);\nawait bot.dig(b);",
    FIND + "if (!b) bot.chat('none');\nif (b) await bot.dig(b);",
    FIND + "if (!b) bot.chat('none'); else await bot.dig(b);",
    FIND + "if (!b) bot.chat('none');\nbot.chat(`${b?.name}`); "
    "await bot.craft(bot.recipesAll(1)[0], 1, b);",
    FIND + "let ok = true;\nif (!b) ok = false;\nif (ok) await bot.dig(b);",
    FIND + "if (!b && bot.food < 3) bot.chat('none');\nif (bot.food > 3) return;",
    FIND + "if (bot.food) { if (!b) bot.chat('none'); return; }\nawait bot.dig(b);",
    FIND
    + "if (!b) await exploreUntil(bot, new Vec3(1, 0, 0), 9, () => (b = bot.entity));\nb.position;",
    "function f(n) { if (!n) bot.chat('none'); return n.toFixed(); } f(0);",
    FIND + "if (bot.food) { if (!b) bot.chat('none'); } else await bot.dig(b);",
    "const n = bot.food; if (!n) bot.chat('none'); await bot.waitForTicks(n);",
    Case(FIND + "if (!b) await fail('none');\nawait bot.dig(b);", beside=(FAIL,)),
    FIND + "if (!b) await bot.fish();\nawait bot.dig(«b»); b.name;",
    FIND + "if (b === null) { bot.chat(«b».name); return; }",
    FIND + "if (!b || b.hardness > 3) await bot.fish();\n«b».position;",
    FIND + "if (b) bot.chat('some'); else await bot.fish();\n«b».position;",
    FIND + "if (!b) { await bot.fish(); if (!bot.food) return; }\n«b».position;",
    FIND + "if (!b) { const b = bot.entity; }\nconst { x } = «b».position;",
)

test_stuck_loop = table(
    "stuck-loop",
    "let n = 0; while (n < 3) n++;",
    "let done = false; bot.once('death', () => { done = true; }); while (!done) await bot.fish();",
    "while (bot.food < 20) await bot.consume();",
    "const end = Date.now() + 9; while (Date.now() < end) await bot.fish();",
    "while (true) { if (bot.food) break; await bot.fish(); }",
    "const all = bot.inventory.items(); while (all.length) await bot.tossStack(all.pop());",
    "let at = bot.entity.position; while (bot.blockAt(at).diggable) at = at.offset(0, 1, 0);",
    "const at = bot.entity.position.clone(); while (bot.blockAt(at).diggable) at.y++;",
    Case("let n = 0; while («n < 3») await bot.fish();", "`n`"),
    "for (let i = 0, j = 0; «i < 3»; j++) await bot.fish();",
    "const b = bot.heldItem; do { await bot.fish(); } while («!b»);",
    "const all = bot.inventory.items(); while («all.length < 3») await bot.fish();",
    "while «(true)» { for (;;) break; }",
    Case("while («bot.food < 20») bot.chat('hungry');", "never awaits"),
    warns("let n = 0; while («n < 3») { if (bot.food) return; await bot.fish(); }"),
)

test_use_before_declaration = table(
    "use-before-declaration",
    "later(); function later() {}",
    "const read = () => n; const n = 1; read();",
    "const { x, y = x } = bot.entity.position;",
    "const timer = setInterval(() => clearInterval(timer), 9);",
    "bot.chat(`${«n»}`); let n = 1;",
    "const mcData = «mcData».itemsByName;",
    "for (const n of «n») {}",
    "function read() { return «n»; } read(); const n = 1;",
)

test_unreachable_code = table(
    "unreachable-code",
    "return later(); function later() {}",
    "switch (bot.food) { case 1: return; break; default: await bot.fish(); }",
    "try { return await bot.fish(); } catch {} await bot.fish();",
    "done: { break done; } await bot.fish();",
    warns("if (bot.food) return; else throw 1; «await bot.fish();» bot.chat('a');"),
    warns("for (const n of [1]) { continue; «await bot.fish();» }"),
)

test_call_cycle = table(
    "call-cycle",
    Case("if (!bot.food) throw 1; for (const n of [1]) await «act(bot)»;", "always"),
    "async function act(bot, n = 3) { if (n) await act(bot, n - 1); }",
    "let n = 0; async function again() { if (++n < 3) await again(); } await again();",
    "function poll() { setTimeout(() => poll(), 9); } poll();",
    Case("await «act(bot)»;", "always leads back"),
    Case("await «back(bot)»;", beside=("async function back(bot) { await act(bot); }",)),
    warns("if (bot.food < 3) await «act(bot)»;", "can lead back"),
    warns("try { await bot.fish(); } catch { await «act(bot)»; }"),
    warns(
        "await «back(bot)»;", beside=("async function back(bot) { if (bot.food) await act(bot); }",)
    ),
)

HELD = "const { name } = bot.heldItem;\n"

test_constant_condition = table(
    "constant-condition",
    HELD + 'if (name === "sand" || name === "dirt" || (name !== "egg" && name !== "bow")) return;',
    HELD + 'bot.chat((name === "sand" && "soft") || "hard");',
    "let next; while ((next = bot.nearestEntity())) await killMob(bot, next.name);",
    "let done; bot.once('move', () => (done = true));",
    "const found = bot.findBlocks({ matching: 1 }); if (!found || !found.length) return;",
    "const found = bot.findBlocks({ matching: 1 }); if (found) bot.chat(`${found[0]}`);",
    Case(HELD + 'if («name === "sand" || name === "egg" || "dirt"») return;', "always counts"),
    Case(HELD + 'if («name !== "sand" || name !== "dirt"») return;', "always true"),
    Case(HELD + 'if («name === "sand" && name === "dirt"») return;', "always false"),
    Case(HELD + 'if («!name === "sand"») return;', "`!==`"),
    Case(HELD + 'if («typeof name === "array"») return;', "Array.isArray"),
    Case("if («bot.food === NaN») return;"),
    Case("let n = bot.food; if («n = 0») return;", "`===`"),
    Case('bot.inventory.items().find((item) => «item.name = "sand"»);'),
    warns("const found = bot.findBlocks({ matching: 1 }); if (!«found») return;", "`.length`"),
)

test_endless_wait = table(
    "endless-wait",
    "await new Promise((resolve) => bot.once('move', resolve));",
    "await Promise.race([bot.fish(), new Promise((_, reject) => setTimeout(reject, 9))]);",
    "await new Promise((...settlers) => settlers[0]());",
    Case("await new «Promise»((resolve) => bot.once('move', () => true));", "never ends"),
    Case("await new «Promise»(() => {});"),
)
