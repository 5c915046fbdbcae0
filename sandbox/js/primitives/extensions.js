"use strict";
// Additions to Mineflayer's bot that several hosts make.

const { extendCollecting } = require("./collecting");
const { takeBack } = require("./mining");

const WORKSTATIONS = ["crafting_table", "furnace"];

function addSharedMembers(bot, deps) {
  bot.inventoryUsed = () => bot.inventory.items().length;
  bot.save = (event) => void bot.emit("save", event);
  extendCollecting(bot, deps);
}

/** Gives a function that mines back the tables and furnaces placed since its last call. That never throws. */
function watchWorkstations(bot, deps) {
  const placed = [];
  bot.on("blockPlaced", (_, block) => {
    if (WORKSTATIONS.includes(block.name)) placed.push(block);
  });

  return async () => {
    for (const { name, position } of placed.splice(0)) {
      // One that is out of reach stays where it is, and the next step can still walk to it.
      await takeBack(deps, bot, name, position).catch(() => {});
    }
  };
}

module.exports = { addSharedMembers, watchWorkstations };
