async function fellAcaciaTrees(bot) {
  // Walk until a trunk is in sight
  const trunk = await exploreUntil(bot, new Vec3(-1, 0, 1), 90, () =>
    bot.findBlock({ matching: mcData.blocksByName.acacia_log.id, maxDistance: 24 })
  );
  if (!trunk) {
    throw new Error("There is no acacia_log around here.");
  }
  await mineBlock(bot, "acacia_log", 2);
  bot.chat("Felled 2 acacia_log.");
}
