"use strict";
// What a Mineflayer bot has and says, as traces show it.

const ARMOUR_SLOTS = { head: 5, torso: 6, legs: 7, feet: 8, "off-hand": 45 };

function snapshot(bot) {
  const inventory = {};
  for (const { name, count } of bot.inventory.items()) {
    inventory[name] = (inventory[name] ?? 0) + count;
  }
  const equipment = bot.heldItem ? { hand: bot.heldItem.name } : {};
  for (const [place, slot] of Object.entries(ARMOUR_SLOTS)) {
    const item = bot.inventory.slots[slot];
    if (item) equipment[place] = item.name;
  }
  const { x, y, z } = bot.entity.position;
  const position = [x, y, z].map((value) => Math.round(value * 100) / 100);
  return { inventory, equipment, vitals: { health: bot.health, food: bot.food }, position };
}

/** Collect what is said, by skills and primitives alike. */
function overhear(bot, said) {
  const chat = bot.chat;
  bot.chat = (message) => {
    if (typeof message === "string" && said.length < 1000) said.push(message.slice(0, 1000));
    return chat(message);
  };
}

module.exports = { overhear, snapshot };
