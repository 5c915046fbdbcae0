"use strict";
// What Voyager gives the bot after each step. It takes commands, which only the sandbox allows.

const RANGE = 128;
const CROWDED_SLOTS = 32;

/** Call this before the step, and what it gives after the step. */
function prepareHandBack(bot, { mcData, command }) {
  const holds = (name) => bot.inventory.count(mcData.itemsByName[name].id) > 0;
  const hadIronPickaxe = holds("iron_pickaxe");
  return () => {
    for (const name of ["crafting_table", "furnace"]) {
      const position = bot.findBlock({ matching: mcData.blocksByName[name].id, maxDistance: RANGE })?.position;
      if (!position) continue;
      command(`/setblock ${position.x} ${position.y} ${position.z} air`);
      command(`/give @s ${name}`);
    }
    if (bot.inventory.items().length >= CROWDED_SLOTS && !holds("chest")) command("/give @s chest");
    if (hadIronPickaxe && !holds("iron_pickaxe")) command("/give @s iron_pickaxe");
  };
}

module.exports = { prepareHandBack };
