async function castGoldBars(bot) {
  await mineBlock(bot, "gold_ore", 4);
  placeItem(bot, "furnace", bot.entity.position.offset(2, 0, 0));
  await smeltItem(bot, "gold_ore", "coal", 4);
}
