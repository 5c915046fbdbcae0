async function haveSupper(bot) {
  const meal = bot.inventory.items().find(item => item.name === "bread");
  if (!meal) {
    throw new Error("There is nothing to eat.");
  }
  await bot.equip(meal, "hand");
  await bot.consume();
}
