from analyzer.lint import lint
from tests.analyzer.rules.tables import Case, block, count, item, stack, table, warns
from tests.libraries import program_of

IRON = 'await «mineBlock(bot, "iron_ore")»;'
MINE_IRON = 'await mineBlock(bot, "iron_ore", 3);'
UPGRADE = 'async function upgrade(bot) { await craftItem(bot, "stone_pickaxe"); }'

test_weak_tool = table(
    "weak-tool",
    Case(
        f'await bot.equip({stack("wooden_pickaxe")}, "hand"); {IRON}', '"stone_pickaxe" or better'
    ),
    f"const p = {stack('iron_pickaxe')} || {stack('wooden_pickaxe')}; await bot.equip(p); {IRON}",
    f"if ({count('wooden_pickaxe')} < 1) return; {IRON}",
    f'await craftItem(bot, "wooden_pickaxe"); {IRON}',
    f"await bot.equip({item('iron_axe')}); await «bot.dig({block('stone')})»;",
    warns(
        'const p = bot.inventory.items().find((i) => i.name.endsWith("_pickaxe"));'
        f"await bot.equip(p); {IRON}"
    ),
    f'await bot.equip({stack("stone_pickaxe")}, "hand"); {MINE_IRON}',
    f'await bot.equip({stack("wooden_pickaxe")}); await mineBlock(bot, "oak_log");',
    f'await bot.equip({stack("iron_sword")}); await mineBlock(bot, "stone");',
    f'await bot.equip({stack("wooden_pickaxe")}); await mineBlock(bot, "stone", 3);'
    f'await craftItem(bot, "stone_pickaxe"); {MINE_IRON}',
    f"let p = {stack('wooden_pickaxe')}; p = {stack('iron_pickaxe')}; "
    f"await bot.equip(p); {MINE_IRON}",
    'await craftItem(bot, "iron_pickaxe"); await mineBlock(bot, "cobweb");',
    f"if (!{stack('stone_pickaxe')}) return; if (!{stack('wooden_pickaxe')}) return; {MINE_IRON}",
    Case(
        f'await craftItem(bot, "wooden_pickaxe"); await upgrade(bot); {MINE_IRON}',
        beside=(UPGRADE,),
    ),
    'const p = bot.inventory.items().find((i) => i.name.endsWith("_pickaxe") && '
    "!/wood/.test(i.name));"
    f"await bot.equip(p); {MINE_IRON}",
    'const p = bot.inventory.items().find((i) => i.name.endsWith("_pickaxe") && '
    'i.name !== "wooden_pickaxe" && i.name !== "golden_pickaxe");'
    f"await bot.equip(p); {MINE_IRON}",
)

FURNACE = 'await craftItem(bot, "furnace");'
BAD_FURNACE = 'await «craftItem(bot, "furnace")»;'
STONES = f"const n = {count('cobblestone')};"
QUARRY = 'async function quarry(bot) { await mineBlock(bot, "stone", 8); }'
REST = "async function rest(bot) { await bot.waitForTicks(1); }"

test_shortfall = table(
    "shortfall",
    Case(f"{STONES} if (n < 6) return; {BAD_FURNACE}", "takes 8"),
    f"{STONES} if (n > 6) {BAD_FURNACE}",
    f'{STONES} if (n < 6) await mineBlock(bot, "stone", 6 - n); {BAD_FURNACE}',
    f'{STONES} const gap = 6 - n; if (gap > 0) await mineBlock(bot, "stone", gap); {BAD_FURNACE}',
    f"const s = {stack('cobblestone')}; if (!s || s.count < 6) return; {BAD_FURNACE}",
    f"{STONES} if (n < 6) return; try {{ {BAD_FURNACE} }} catch (e) {{ throw e; }}",
    Case(f"{STONES} if (n < 6) return; await rest(bot); {BAD_FURNACE}", beside=(REST,)),
    warns(f'await mineBlock(bot, "stone", 6); {BAD_FURNACE}', "gets only 6"),
    warns(f"{STONES} if (n < 8) return; {FURNACE} {BAD_FURNACE}", "Make sure of 16"),
    f'if ({count("coal")} < 1) return; await «smeltItem(bot, "sand", "coal", 9)»;',
    f'if ({count("coal")} < 1) return; await smeltItem(bot, "sand", "coal", 8);',
    f"{STONES} if (n < 8) return; {FURNACE}",
    f"{STONES} if (n > 7) {FURNACE}",
    f'{STONES} if (n >= 3) await craftItem(bot, "stone_axe"); {FURNACE}',
    f"{STONES} if (n < 2) return; if (n < 8) return; {FURNACE}",
    f"{STONES} if (n < 8) return; if (n >= 2) {FURNACE}",
    f'{STONES} if (n < 4) bot.chat("Few."); {FURNACE}',
    f'{STONES} if (n < 4) return; await mineBlock(bot, "stone", 4); {FURNACE}',
    f'{STONES} if (n < 4) return; if (bot.food) await mineBlock(bot, "stone", 4); {FURNACE}',
    f'{STONES} if (n < 4) return; while (bot.food) await mineBlock(bot, "stone"); {FURNACE}',
    f'{STONES} await mineBlock(bot, "stone", 4); if (n < 4) return; {FURNACE}',
    f"{STONES} if (n < 4 || n < bot.food) return; {FURNACE}",
    f"{STONES} if (n < bot.food || n < 4) return; {FURNACE}",
    f'{STONES} if (n >= 8) {FURNACE} else if (n >= 3) await craftItem(bot, "stone_axe");',
    Case(f"{STONES} if (n < 4) return; await quarry(bot); {FURNACE}", beside=(QUARRY,)),
    f"if ({count('oak_planks')} < 2 || {count('birch_planks')} < 4) return;"
    'await craftItem(bot, "crafting_table");',
    'await mineBlock(bot, "oak_log"); await craftItem(bot, "oak_planks");'
    'await craftItem(bot, "crafting_table");',
)

SHEARS = 'await craftItem(bot, "shears");'
test_missing_step = table(
    "missing-step",
    Case(f'{MINE_IRON} await «craftItem(bot, "shears")»;', "Smelt that"),
    f'if ({count("iron_ingot")} < 2) {{ {MINE_IRON} }} await «craftItem(bot, "shears")»;',
    Case('await mineBlock(bot, "oak_log"); await «craftItem(bot, "stick")»;', "Craft that"),
    'await mineBlock(bot, "stone", 4); await «craftItem(bot, "stone_bricks")»;',
    Case('await mineBlock(bot, "birch_log"); await «craftItem(bot, "oak_planks")»;', "one kind"),
    Case(f'{FURNACE} await «smeltItem(bot, "sand", "coal")»;', "Place it first"),
    'await craftItem(bot, "crafting_table"); await «craftItem(bot, "bread")»;',
    warns(f'if (bot.food) {{ {MINE_IRON} }} await «craftItem(bot, "shears")»;'),
    f'{MINE_IRON} await smeltItem(bot, "raw_iron", "coal", 3); {SHEARS}',
    f"if ({count('iron_ingot')} < 2) return; {MINE_IRON} {SHEARS}",
    f"if (bot.food) {{ {MINE_IRON} }} else {SHEARS}",
    f"if (bot.food) {{ {MINE_IRON} return; }} {SHEARS}",
    'await craftItem(bot, "crafting_table"); await craftItem(bot, "stick");',
    'await mineBlock(bot, "oak_log"); await craftItem(bot, "oak_planks");'
    'await craftItem(bot, "stick"); await craftItem(bot, "torch");',
    f'{FURNACE} await placeItem(bot, "furnace", new Vec3(0, 64, 0));'
    'await smeltItem(bot, "sand", "coal");',
)

LOADED = f"const f = await bot.openFurnace({block('furnace')});"
test_brief_fuel = table(
    "brief-fuel",
    'await smeltItem(bot, "sand", «"oak_sapling"»);',
    'await smeltItem(bot, "sand", "oak_log", 9);',
    warns(
        f"{LOADED} await «f.putFuel({item('coal')}, null, 1)»;"
        f"await f.putInput({item('sand')}, null, 9); f.close();"
    ),
    f"{LOADED} await f.putFuel({item('stick')}, null, 2);"
    f"await f.putInput({item('sand')}, null, 1); f.close();",
)

test_registry_as_inventory = table(
    "registry-as-inventory",
    'if (!«mcData.itemsByName.bread») await craftItem(bot, "bread");',
    'const row = «mcData.itemsByName["bread"]»; if (!row) await craftItem(bot, "bread");',
    'if (!mcData.itemsByName.bread) return; await craftItem(bot, "bread");',
    "await bot.equip((mcData.itemsByName.short_grass || mcData.itemsByName.grass).id);",
)

test_missing_table = table(
    "missing-table",
    f"return «bot.recipesFor({item('bread')}, null, 1)»;",
    f"const [r] = bot.recipesAll({item('bread')}, null, true); await «bot.craft(r, 1)»;",
    f"return bot.recipesFor({item('stick')}, null, 1, null);",
    f"return bot.recipesFor({item('bread')}, null, 1, {block('crafting_table')});",
    f"return bot.recipesFor({item('bread')})[0] ??"
    f"bot.recipesFor({item('bread')}, null, 1, true)[0];",
)

DIRT = 'bot.inventory.items().filter((i) => i.name === "dirt")'
test_one_stack = table(
    "one-stack",
    warns(f"const s = {stack('dirt')}; return s && «s.count» >= 100;"),
    warns(f"return «{DIRT}.length» >= 10;"),
    f"const s = {stack('dirt')}; return s && s.count >= 64;",
    f"return {DIRT}.length > 0;",
    f"const s = {stack('saddle')}; return s && s.count < 1;",
)

test_early_placement = table(
    "early-placement",
    warns(
        f'await «placeItem(bot, "crafting_table", new Vec3(0, 0, 0))»;'
        f"{STONES} if (n < 8) return; {FURNACE}"
    ),
    f'await placeItem(bot, "crafting_table", new Vec3(0, 0, 0)); {STONES}'
    f'if (n < 8) await mineBlock(bot, "stone", 8); {FURNACE}',
)

test_stale_read = table(
    "stale-read",
    f'{STONES} if (n < 8) await mineBlock(bot, "stone", 8); if («n < 8») return;',
    f'const t = {block("chest")}; if (!t) await placeItem(bot, "chest", new Vec3(0, 0, 0));'
    "if (!«t») return;",
    f'const b = {block("sand")}; while («b.name» !== "air") await bot.dig(b);',
    f'const b = {block("sand")}; await bot.dig(b); return «b.name» === "air";',
    f"const b = {block('sand')}; await exploreUntil(bot, new Vec3(1, 0, 0), 9, () => «b»);",
    f"let n = {count('dirt')};"
    f'if (n < 8) {{ await mineBlock(bot, "dirt", 8); n = {count("dirt")}; }}'
    "if (n < 8) return;",
    f'{STONES} if (n < 8) {{ await mineBlock(bot, "stone", 8); return; }} if (n < 8) return;',
    f'const b = {block("sand")}; if (b.name !== "air") await bot.dig(b);',
)


def test_a_shortfall_is_followed_through_the_functions_that_skills_share():
    shared = (
        "function held(bot, name) { return bot.inventory.count(mcData.itemsByName[name].id); }",
        """async function has(bot, name, count) {
          if (held(bot, name) < count) { return false; }
          return true;
        }""",
        "async function make(bot, name) { await craftItem(bot, name, 1); }",
    )
    skill = """async function makeBoots(bot) {{
      if (!(await has(bot, "leather", {}))) return;
      await make(bot, "leather_boots");
    }}"""

    def places(count):
        findings = lint(program_of(*shared, skill.format(count)))
        return [(each.skill, each.line) for each in findings if each.rule == "shortfall"]

    assert (places(3), places(4)) == ([("makeBoots", 3)], [])
