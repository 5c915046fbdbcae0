"""Skills for the tests of the gate's part and of the commands."""

from tests.libraries import library_of


def digger(block, count, guard="!found"):
    return f"""async function dig{block.capitalize()}(bot) {{
  // Look before digging
  const found = bot.findBlock({{ matching: mcData.blocksByName.{block}.id, maxDistance: 16 }});
  if ({guard}) {{
    throw new Error("No {block} is near.");
  }}
  await mineBlock(bot, "{block}", {count});
  bot.chat("Dug {count} {block}, déjà.");
}}"""


def diggers(**options):
    return library_of(digger("sand", 2), digger("clay", 3), digger("gravel", 5), **options)


def eater(name):
    return f"""async function {name}(bot) {{
  const food = bot.inventory.items().find(item => item.name === "bread");
  if (food) {{
    await bot.equip(food, "hand");
  }}
}}"""


def maker(name, item, coal, sticks):
    return f"""async function {name}(bot) {{
  const before = bot.inventory.count(mcData.itemsByName.{item}.id);
  bot.chat(`{name} starts with ${{before}}.`);
  const coal = bot.inventory.count(mcData.itemsByName.coal.id);
  if (coal < {coal}) {{
    await mineBlock(bot, "coal_ore", {coal} - coal);
    bot.chat("Mined coal.");
  }}
  const sticks = bot.inventory.count(mcData.itemsByName.stick.id);
  if (sticks < {sticks}) {{
    await craftItem(bot, "stick", 1);
    bot.chat("Crafted sticks.");
  }}
  const spot = bot.entity.position.offset(1, 0, 0);
  await placeItem(bot, "crafting_table", spot);
  await craftItem(bot, "{item}", 1);
  const after = bot.inventory.count(mcData.itemsByName.{item}.id);
  return after - before + bot.inventory.count(mcData.itemsByName.chest.id);
}}"""


def workshop():
    """Its proposals touch the same skills, and one of them edits the functions of others."""
    rows = [("lightUp", "torch", 2, 2), ("buildFire", "campfire", 3, 3)]
    rows += [("makeRails", "rail", 4, 9), ("climbOut", "ladder", 5, 7)]
    return library_of(*(maker(*row) for row in rows))
