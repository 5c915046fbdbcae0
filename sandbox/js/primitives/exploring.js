"use strict";

const { requireType } = require("./arguments");
const { halt } = require("./moving");

const LOOK_EVERY_MS = 2000;
const MOST_SECONDS = 1200;
const SHORTEST_LEG = 10;
const LEG_SPREAD = 20;
const ARRIVAL_RANGE = 2;

function requireDirection(direction) {
  const steps = [direction.x, direction.y, direction.z];
  if (!steps.every((step) => step === 0 || step === 1 || step === -1) || !steps.some(Boolean)) {
    throw new Error("exploreUntil: each part of the direction must be -1, 0 or 1, and not all 0");
  }
}

function nextLeg({ goals, random }, bot, direction) {
  const length = SHORTEST_LEG + Math.floor(random() * LEG_SPREAD);
  const { x, y, z } = bot.entity.position.offset(
    direction.x * length,
    direction.y * length,
    direction.z * length,
  );
  if (direction.y === 0) return new goals.GoalNearXZ(x, z, ARRIVAL_RANGE);
  return new goals.GoalNear(x, y, z, ARRIVAL_RANGE);
}

function walkAndLook(context, bot, direction, seconds, look, pausesFirst) {
  const { setTimeout, clearTimeout, setInterval, clearInterval } = context;
  // A new goal interrupts digging, so a leg is walked to its end before the next is set.
  const keepWalking = () => {
    if (!bot.pathfinder.isMoving()) bot.pathfinder.setGoal(nextLeg(context, bot, direction));
  };
  return new Promise((resolve, reject) => {
    if (!pausesFirst) keepWalking();
    const finish = (settle, outcome) => {
      clearInterval(looking);
      clearTimeout(deadline);
      settle(outcome);
    };
    const looking = setInterval(() => {
      try {
        const found = look();
        if (found) finish(resolve, found);
        else keepWalking();
      } catch (error) {
        finish(reject, error);
      }
    }, LOOK_EVERY_MS);
    const deadline = setTimeout(() => finish(resolve, null), seconds * 1000);
  });
}

/** With `pausesBeforeExploring`, the bot stands still until it has looked for the second time. */
function exploring(context, { pausesBeforeExploring }) {
  /** `callback` is not awaited: the promise of an async one counts as a find. */
  async function exploreUntil(bot, direction, maxTime = 60, callback = () => false) {
    requireType("number", maxTime, "exploreUntil", "maxTime");
    requireType("function", callback, "exploreUntil", "callback");
    const inSight = callback();
    if (inSight) return inSight;
    requireDirection(direction);
    try {
      const seconds = Math.min(maxTime, MOST_SECONDS);
      return await walkAndLook(context, bot, direction, seconds, callback, pausesBeforeExploring);
    } finally {
      halt(bot);
    }
  }

  return { exploreUntil };
}

module.exports = { exploring };
