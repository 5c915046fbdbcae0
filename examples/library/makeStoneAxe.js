async function makeStoneAxe(bot) {
  const cobble = bot.inventory.count(mcData.itemsByName.cobblestone.id);
  if (cobble < 3) {
    await mineBlock(bot, "stone", 3 - cobble);
  }
  await readyWorkbench(bot);
  await craftItem(bot, "stone_axe", 1);
  bot.chat("The stone_axe is ready.");
}
