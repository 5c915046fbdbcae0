async function makeStoneHoe(bot) {
  const cobble = bot.inventory.count(mcData.itemsByName.cobblestone.id);
  if (cobble < 2) {
    await mineBlock(bot, "stone", 2 - cobble);
  }
  await readyWorkbench(bot);
  await craftItem(bot, "stone_hoe", 1);
  bot.chat("The stone_hoe is ready.");
}
