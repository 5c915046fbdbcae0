async function prepareForNight(bot) {
  await fellBirchTree(bot);
  await lightTheCamp(bot);
  if (!bot.inventory.findInventoryItem(mcData.itemsByName.bread.id)) {
    bot.chat("/give @s bread 8");
  }
  await haveSupper(bot);
}
