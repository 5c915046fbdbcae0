async function fellBirchTrees(bot) {
  // Walk until a trunk is in sight
  const trunk = await exploreUntil(bot, new Vec3(-1, 0, 1), 90, () =>
    bot.findBlock({ matching: mcData.blocksByName.birch_log.id, maxDistance: 24 })
  );
  if (!trunk) {
    throw new Error("There is no birch_log around here.");
  }
  await mineBlock(bot, "birch_log", 4);
  bot.chat("Felled 4 birch_log.");
}
