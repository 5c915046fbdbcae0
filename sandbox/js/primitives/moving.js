"use strict";
// Walking and collecting with a deadline: on a real server either can wait for ever.

const SEARCH_RADIUS = 32;
const WALK_MS = 60000;
const COLLECT_MS = 60000;
const UNREACHABLE = ["NoPath", "Timeout"];

/** Settle as `promise` does, or call `cancel` and reject after `ms`. */
function withDeadline({ setTimeout, clearTimeout }, promise, ms, message, cancel) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(Object.assign(new Error(message), { name: "Timeout" }));
      cancel?.();
    }, ms);
    const settle = (how) => (outcome) => {
      clearTimeout(timer);
      how(outcome);
    };
    Promise.resolve(promise).then(settle(resolve), settle(reject));
  });
}

// pathfinder.stop() only sets a flag, which would cancel the next walk instead of this one.
function halt(bot) {
  bot.pathfinder.setGoal(null);
}

function walk(context, bot, goal, what, ms = WALK_MS) {
  const message = `I did not reach ${what} in ${ms / 1000} s`;
  return withDeadline(context, bot.pathfinder.goto(goal), ms, message, () => halt(bot));
}

function approach(context, bot, block) {
  const goal = new context.goals.GoalLookAtBlock(block.position, bot.world);
  return walk(context, bot, goal, `the ${block.name}`);
}

/** Mine blocks and pick up their drops, or pick up dropped items. */
function collect(context, bot, targets, what, options = {}, ms = COLLECT_MS) {
  const message = `I did not collect ${what} in ${ms / 1000} s`;
  return withDeadline(context, bot.collectBlock.collect(targets, options), ms, message, () => {
    bot.collectBlock.targets.clear();
    bot.stopDigging();
    halt(bot);
  });
}

function isUnreachable(error) {
  return UNREACHABLE.includes(error?.name);
}

function nearestBlock({ mcData }, bot, name) {
  return bot.findBlock({ matching: mcData.blocksByName[name].id, maxDistance: SEARCH_RADIUS });
}

module.exports = {
  COLLECT_MS,
  SEARCH_RADIUS,
  approach,
  collect,
  halt,
  isUnreachable,
  nearestBlock,
  walk,
  withDeadline,
};
