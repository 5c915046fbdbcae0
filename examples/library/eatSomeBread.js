async function eatSomeBread(bot) {
  const loaf = bot.inventory.items().find(stack => stack.name === "bread");
  if (!loaf) {
    throw new Error("There is nothing to eat.");
  }
  await bot.equip(loaf, "hand");
  await bot.consume();
}
