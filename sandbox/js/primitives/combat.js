"use strict";

const { requireType } = require("./arguments");
const { collectDrops, dropsNear, halt, withDeadline } = require("./moving");

const SIGHT = 48;
const LOOT_RADIUS = 4;
const FIGHT_SECONDS = 300;
const RANGED = ["bow", "crossbow", "egg", "ender_pearl", "snowball", "splash_potion", "trident"];

function nearestMob(bot, name, sight) {
  const here = bot.entity.position;
  return bot.nearestEntity((mob) => mob.name === name && mob.position.distanceTo(here) < sight);
}

/** Wait until `mob` is gone, and give one of its drops or null. `stopped` is the event of giving up. */
async function outlast(context, bot, mob, seconds, { stopped, stop, awaitsEndOfFight }) {
  let onGone, onStopped;
  const gone = new Promise((resolve, reject) => {
    onGone = (entity) => entity === mob && resolve();
    onStopped = () => (mob.isValid ? reject(new Error(`The ${mob.name} got away`)) : resolve());
  });
  let onEnded;
  const ended = new Promise((resolve) => (onEnded = resolve));
  bot.on("entityGone", onGone);
  bot.on(stopped, onEnded);
  bot.on(stopped, onStopped);
  try {
    const message = `I did not kill the ${mob.name} in ${seconds} s`;
    if (mob.isValid) await withDeadline(context, gone, seconds * 1000, message);
  } finally {
    bot.removeListener("entityGone", onGone);
    bot.removeListener(stopped, onStopped);
    stop();
    if (awaitsEndOfFight) await ended;
    else halt(bot);
    bot.removeListener(stopped, onEnded);
  }
  return dropsNear(bot, mob.position, LOOT_RADIUS)[0] ?? null;
}

/** With `awaitsEndOfFight`, a wait ends only when the plugin says that the fight is over: never, if there was none. */
function combat(context, { awaitsEndOfFight }) {
  function waitForMobRemoved(bot, entity, timeout = FIGHT_SECONDS) {
    const stop = () => bot.pvp.stop();
    return outlast(context, bot, entity, timeout, { stopped: "stoppedAttacking", stop, awaitsEndOfFight });
  }

  function waitForMobShot(bot, entity, timeout = FIGHT_SECONDS) {
    const stop = () => bot.hawkEye.stop();
    return outlast(context, bot, entity, timeout, { stopped: "auto_shot_stopped", stop, awaitsEndOfFight });
  }

  async function killMob(bot, name, timeout = FIGHT_SECONDS) {
    requireType("string", name, "killMob", "the mob name");
    requireType("number", timeout, "killMob", "timeout");
    const mob = nearestMob(bot, name, SIGHT);
    if (!mob) return context.miss(bot, "killMob", `There is no ${name} nearby. Explore first.`);
    const weapon = bot.heldItem?.name;
    if (RANGED.includes(weapon)) {
      bot.hawkEye.autoAttack(mob, weapon);
      await waitForMobShot(bot, mob, timeout);
    } else {
      await bot.pvp.attack(mob);
      await waitForMobRemoved(bot, mob, timeout);
    }
    await collectDrops(context, bot, mob.position, LOOT_RADIUS);
  }

  /** Returns once the shooting has begun, and shoots with a bow whatever the weapon. */
  async function shoot(bot, weapon, name) {
    if (!RANGED.includes(weapon)) return bot.chat(`I cannot shoot with ${weapon}.`);
    if (!bot.inventory.findInventoryItem(weapon)) return bot.chat(`I have no ${weapon} to shoot with.`);
    const mob = nearestMob(bot, name, Infinity);
    if (!mob) return bot.chat(`There is no ${name} nearby. Explore first.`);
    bot.hawkEye.autoAttack(mob, "bow");
  }

  return { killMob, shoot, waitForMobRemoved, waitForMobShot };
}

module.exports = { combat };
