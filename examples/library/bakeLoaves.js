async function bakeLoaves(bot) {
  const wheat = bot.inventory.count(mcData.itemsByName.wheat.id);
  if (wheat < 3) {
    throw new Error("A loaf takes three wheat.");
  }
  const table = mcData.blocksByName.crafting_table.id;
  if (!bot.findBlock({ matching: table, maxDistance: 16 })) {
    await placeItem(bot, "crafting_table", bot.entity.position.offset(0, 0, 2));
  }
  await craftItem(bot, "bread", Math.floor(wheat / 3));
}
