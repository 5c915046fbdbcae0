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
