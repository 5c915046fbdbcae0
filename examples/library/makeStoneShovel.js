async function makeStoneShovel(bot) {
  const cobble = bot.inventory.count(mcData.itemsByName.cobblestone.id);
  if (cobble < 1) {
    await mineBlock(bot, "stone", 1 - cobble);
  }
  await readyWorkbench(bot);
  await craftItem(bot, "stone_shovel", 1);
  bot.chat("The stone_shovel is ready.");
}
