"use strict";
// Logs what a bot changes in the world, from Mineflayer's events alone. `sandbox/deeds.py` reads it.

const MOST_DEEDS = 5000;
const AIR = /^(cave_|void_)?air$/;
/** Grass spreads and dies, snow falls, and water and lava flow without the bot's help. */
const COMES_BY_ITSELF = /^(grass_block|mycelium|snow|ice)$/;
const STORAGE = /generic_|hopper|shulker_box/;
const RANGED = /^(bow|crossbow|trident)$/;
const SWITCHES = ["open", "powered", "lit"];

/** A door, a bed or a tall plant fills two cells, and counts once. */
function isSecondHalf(block) {
  const { half, part } = block.getProperties();
  return half === "upper" || part === "head";
}

function isNatural(before, after, held) {
  if (/^(water|lava)$/.test(after.name)) return after.metadata > 0;
  if (before.name === "grass_block" && after.name === "dirt") return true;
  return COMES_BY_ITSELF.test(after.name) && after.name !== held;
}

function contentsOf(window) {
  const contents = {};
  for (const { name, count } of window.containerItems()) contents[name] = (contents[name] ?? 0) + count;
  return contents;
}

/**
 * Adds [verb, name, count, position] to `deeds`, until the function that it gives is called.
 * A server does not say who made a change, so there only those within `reach` blocks count.
 * `isMistaken` tells that the change which the bot is seeing has not happened on the server.
 */
function witness(bot, deeds, reach = Infinity, isMistaken = () => false) {
  const subscriptions = [];
  const isNear = (position) => reach === Infinity || position.distanceTo(bot.entity.position) <= reach;

  function on(emitter, event, listener) {
    emitter.on(event, listener);
    subscriptions.push(() => emitter.removeListener(event, listener));
  }

  function log(verb, name, count, at) {
    if (deeds.length < MOST_DEEDS) deeds.push([verb, name, count, at ? [at.x, at.y, at.z].map(Math.floor) : null]);
  }

  function logSwitches(old, block) {
    const now = block.getProperties();
    for (const key of SWITCHES) {
      if (now[key] !== old[key]) log("switched", `${block.name} ${key}=${now[key]}`, 1, block.position);
    }
  }

  on(bot, "blockUpdate", (before, after) => {
    if (!before || !after?.position || !isNear(after.position) || isMistaken()) return;
    if (isSecondHalf(AIR.test(after.name) ? before : after)) return;
    if (before.name === after.name) logSwitches(before.getProperties(), after);
    else if (AIR.test(after.name)) log("dug", before.name, 1, after.position);
    else if (!isNatural(before, after, bot.heldItem?.name)) log("placed", after.name, 1, after.position);
  });

  on(bot, "entityDead", (entity) => {
    const isOurs = isNear(entity.position) || RANGED.test(bot.heldItem?.name);
    if (entity !== bot.entity && isOurs) log("killed", entity.name, 1, entity.position);
  });

  on(bot, "windowOpen", (window) => {
    if (!STORAGE.test(window.type)) return;
    let known = contentsOf(window);
    function compare() {
      const now = contentsOf(window);
      for (const name of Object.keys({ ...known, ...now })) {
        const change = (now[name] ?? 0) - (known[name] ?? 0);
        if (change !== 0) log(change > 0 ? "stored" : "taken", name, Math.abs(change));
      }
      known = now;
    }
    on(window, "updateSlot", compare);
    on(window, "close", compare);
  });

  return () => subscriptions.forEach((unsubscribe) => unsubscribe());
}

module.exports = { witness };
