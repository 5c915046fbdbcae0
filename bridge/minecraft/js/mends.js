"use strict";
// Faults of Mineflayer and its plugins that would be blamed on a skill.

/** With no tool and no chest to fetch one from, mineflayer-tool retries for ever without yielding. */
function mendToolSearch({ tool }) {
  const equipForBlock = tool.equipForBlock.bind(tool);
  tool.equipForBlock = (block, options, callback) => {
    const getFromChest = options?.getFromChest && tool.chestLocations.length > 0;
    return equipForBlock(block, { ...options, getFromChest }, callback);
  };
}

/**
 * A dig ends by the bot's own clock, and collectblock then watches for drops for half a second. On
 * a server that lags they come later, so a dig also waits for an answer to a request sent after it.
 */
function mendLateDrops(bot) {
  const dig = bot.dig;
  bot.dig = async (...how) => {
    await dig(...how);
    await bot._syncWindow(bot.currentWindow ?? bot.inventory);
  };
}

/**
 * findBlocks skips a section whose palette has no match. One of a single block, such as the sky, has
 * no palette and is read cell by cell, which blocks the process for up to a second in each search.
 */
function mendBlockSearch(bot) {
  const givePalettes = (column) => {
    for (const section of column?.sections ?? []) {
      if (section?.data.value !== undefined) section.palette = [section.data.value];
    }
  };
  for (const { column } of bot.world.getColumns()) givePalettes(column);
  bot.on("chunkColumnLoad", (corner) => givePalettes(bot.world.getColumnAt(corner)));
}

function mend(bot) {
  mendToolSearch(bot);
  mendLateDrops(bot);
  mendBlockSearch(bot);
}

module.exports = { mend, mendBlockSearch };
