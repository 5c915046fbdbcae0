"use strict";
// Walking and collecting with a limit to their patience: on a real server either can wait for ever.

const SEARCH_RADIUS = 32;
const PATIENCE_MS = 60000;
const UNREACHABLE = ["NoPath", "Timeout", "Unsafe block"];

/** Settle as `promise` does, or call `cancel` and reject after `ms` in which `isBusy` was not true. */
function withDeadline({ setTimeout, clearTimeout }, promise, ms, message, cancel, isBusy) {
  return new Promise((resolve, reject) => {
    const expire = () => {
      if (isBusy?.()) return void (timer = setTimeout(expire, ms));
      reject(Object.assign(new Error(message), { name: "Timeout" }));
      cancel?.();
    };
    let timer = setTimeout(expire, ms);
    const settle = (how) => (outcome) => {
      clearTimeout(timer);
      how(outcome);
    };
    Promise.resolve(promise).then(settle(resolve), settle(reject));
  });
}

/** Gives a function that tells whether the bot is digging, or has moved since it was last asked. */
function watchProgress(bot) {
  let last = bot.entity.position.clone();
  return () => {
    const before = last;
    last = bot.entity.position.clone();
    return Boolean(bot.targetDigBlock) || last.distanceTo(before) > 1;
  };
}

// pathfinder.stop() only sets a flag, which would cancel the next walk instead of this one.
function halt(bot) {
  bot.pathfinder.setGoal(null);
}

/** Walks to a goal. Without `ms`, the bot gives up only when it makes no progress. */
function walk(context, bot, goal, what, ms) {
  const message = `I did not reach ${what} in ${(ms ?? PATIENCE_MS) / 1000} s`;
  const isBusy = ms === undefined ? watchProgress(bot) : null;
  return withDeadline(context, bot.pathfinder.goto(goal), ms ?? PATIENCE_MS, message, () => halt(bot), isBusy);
}

function approach(context, bot, block) {
  const goal = new context.goals.GoalLookAtBlock(block.position, bot.world);
  return walk(context, bot, goal, `the ${block.name}`);
}

/** Mine blocks and pick up their drops, or pick up dropped items. */
function collect(context, bot, targets, what, options = {}) {
  const message = `I did not collect ${what} in ${PATIENCE_MS / 1000} s`;
  const cancel = () => {
    bot.collectBlock.targets.clear();
    bot.stopDigging();
    halt(bot);
  };
  return withDeadline(context, bot.collectBlock.collect(targets, options), PATIENCE_MS, message, cancel, watchProgress(bot));
}

/** Pick up the dropped items near a place, as far as they can be reached. */
async function collectDrops(context, bot, place, radius) {
  const drops = dropsNear(bot, place, radius);
  try {
    if (drops.length > 0) await collect(context, bot, drops, "the drops");
  } catch (error) {
    if (!isUnreachable(error)) throw error;
  }
}

function dropsNear(bot, place, radius) {
  return Object.values(bot.entities).filter(({ name, position }) => name === "item" && position.distanceTo(place) < radius);
}

/** Remove from a list the thing that is nearest to the bot, and give it. */
function takeNearest(bot, things, placeOf) {
  const here = bot.entity.position;
  const distances = things.map((thing) => here.distanceSquared(placeOf(thing)));
  return things.splice(Math.max(distances.indexOf(Math.min(...distances)), 0), 1)[0];
}

function isUnreachable(error) {
  return UNREACHABLE.includes(error?.name);
}

function nearestBlock({ mcData }, bot, name) {
  return bot.findBlock({ matching: mcData.blocksByName[name].id, maxDistance: SEARCH_RADIUS });
}

module.exports = {
  SEARCH_RADIUS,
  approach,
  collect,
  collectDrops,
  dropsNear,
  halt,
  isUnreachable,
  nearestBlock,
  takeNearest,
  walk,
  withDeadline,
};
