async function readyWorkbench(bot) {
  const table = mcData.blocksByName.crafting_table.id;
  if (!bot.findBlock({ matching: table, maxDistance: 16 })) {
    await placeItem(bot, "crafting_table", bot.entity.position.offset(0, 0, 2));
  }
}
