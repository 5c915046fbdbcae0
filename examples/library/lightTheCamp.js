async function lightTheCamp(bot) {
  await craftItem(bot, "sticks", 1);
  await craftItem(bot, "torch", 2);
  const placed = 0;
  for (const side of [-3, 3]) {
    await placeItem(bot, "torch", bot.entity.position.offset(side, 0, 0));
    placed += 1;
  }
  bot.chat(`Lit ${placed} torches.`);
}
