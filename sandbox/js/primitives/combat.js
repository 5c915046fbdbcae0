"use strict";

const { requireType } = require("./arguments");
const { collect, halt, isUnreachable, withDeadline } = require("./moving");

const SIGHT = 48;
const LOOT_RADIUS = 4;
const FIGHT_SECONDS = 300;
/** Each ranged weapon, and the item that it uses up. */
const AMMUNITION = new Map([
  ["bow", "arrow"],
  ["crossbow", "arrow"],
  ["egg", "egg"],
  ["ender_pearl", "ender_pearl"],
  ["snowball", "snowball"],
  ["splash_potion", "splash_potion"],
  ["trident", "trident"],
]);

function nearestMob(bot, name) {
  const here = bot.entity.position;
  return bot.nearestEntity((mob) => mob.name === name && mob.position.distanceTo(here) < SIGHT);
}

function holds(bot, name) {
  return bot.inventory.items().some((item) => item.name === name);
}

function lootNear(bot, position) {
  return Object.values(bot.entities).filter(
    (entity) => entity.name === "item" && entity.position.distanceTo(position) < LOOT_RADIUS,
  );
}

/** Wait until `mob` is gone, and give one of its drops or null. `stopped` is the event of giving up. */
async function outlast(context, bot, mob, seconds, stopped, stop) {
  let onGone, onStopped;
  const gone = new Promise((resolve, reject) => {
    onGone = (entity) => entity === mob && resolve();
    onStopped = () => (mob.isValid ? reject(new Error(`The ${mob.name} got away`)) : resolve());
  });
  bot.on("entityGone", onGone);
  bot.on(stopped, onStopped);
  try {
    const message = `I did not kill the ${mob.name} in ${seconds} s`;
    if (mob.isValid) await withDeadline(context, gone, seconds * 1000, message);
  } finally {
    bot.removeListener("entityGone", onGone);
    bot.removeListener(stopped, onStopped);
    stop();
    halt(bot);
  }
  return lootNear(bot, mob.position)[0] ?? null;
}

async function collectLoot(context, bot, mob) {
  const loot = lootNear(bot, mob.position);
  try {
    if (loot.length > 0) await collect(context, bot, loot, `the drops of the ${mob.name}`);
  } catch (error) {
    if (!isUnreachable(error)) throw error;
  }
}

function combat(context) {
  function waitForMobRemoved(bot, entity, timeout = FIGHT_SECONDS) {
    return outlast(context, bot, entity, timeout, "stoppedAttacking", () => bot.pvp.stop());
  }

  function waitForMobShot(bot, entity, timeout = FIGHT_SECONDS) {
    return outlast(context, bot, entity, timeout, "auto_shot_stopped", () => bot.hawkEye.stop());
  }

  async function killMob(bot, name, timeout = FIGHT_SECONDS) {
    requireType("string", name, "killMob", "the mob name");
    requireType("number", timeout, "killMob", "timeout");
    const mob = nearestMob(bot, name);
    if (!mob) return context.miss(bot, "killMob", `There is no ${name} nearby. Explore first.`);
    const weapon = bot.heldItem?.name;
    if (AMMUNITION.has(weapon) && holds(bot, AMMUNITION.get(weapon))) {
      bot.hawkEye.autoAttack(mob, weapon);
      await waitForMobShot(bot, mob, timeout);
    } else {
      await bot.pvp.attack(mob);
      await waitForMobRemoved(bot, mob, timeout);
    }
    await collectLoot(context, bot, mob);
  }

  async function shoot(bot, weapon, name) {
    requireType("string", weapon, "shoot", "the weapon name");
    requireType("string", name, "shoot", "the mob name");
    const miss = (reason) => context.miss(bot, "shoot", reason);
    if (!AMMUNITION.has(weapon)) return miss(`I cannot shoot with ${weapon}.`);
    const lacking = [weapon, AMMUNITION.get(weapon)].find((item) => !holds(bot, item));
    if (lacking) return miss(`I have no ${lacking} to shoot with.`);
    const mob = nearestMob(bot, name);
    if (!mob) return miss(`There is no ${name} nearby. Explore first.`);
    bot.hawkEye.autoAttack(mob, weapon);
    await waitForMobShot(bot, mob).catch((error) => miss(`${error.message}.`));
  }

  return { killMob, shoot, waitForMobRemoved, waitForMobShot };
}

module.exports = { combat };
