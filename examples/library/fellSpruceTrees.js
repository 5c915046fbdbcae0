async function fellSpruceTrees(bot) {
  // Walk until a trunk is in sight
  const trunk = await exploreUntil(bot, new Vec3(-1, 0, 1), 90, () =>
    bot.findBlock({ matching: mcData.blocksByName.spruce_log.id, maxDistance: 24 })
  );
  if (!trunk) {
    throw new Error("There is no spruce_log around here.");
  }
  await mineBlock(bot, "spruce_log", 6);
  bot.chat("Felled 6 spruce_log.");
}
