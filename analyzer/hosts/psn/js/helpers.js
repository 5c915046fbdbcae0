"use strict";
// The helpers that only the psn host has.

const { requireBlock, requireItem, requirePoint } = require("../../../../sandbox/js/primitives/arguments");
const { approach, collect, walk, withDeadline } = require("../../../../sandbox/js/primitives/moving");
const { findSupport, isOpen, isSolid, placeAgainst } = require("../../../../sandbox/js/primitives/placing");

const WIDEST_OPEN_AREA_SEARCH = 8;
const SEARCH_STEP = 16;
const JUMP_TICKS = 10;
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

function isAir(block) {
  return block?.name.endsWith("air") ?? false;
}

function standsIn(bot, cell) {
  const feet = bot.entity.position.floored();
  return cell.x === feet.x && cell.z === feet.z && (cell.y === feet.y || cell.y === feet.y + 1);
}

/** The cells at `distance` from `center` along the axes and diagonals, level ones first. */
function* spokes(center, distance) {
  for (const dy of [0, 1, -1]) {
    for (const [x, z] of SIDES) yield center.offset(x * distance, dy, z * distance);
    for (const [x, z] of SIDES) yield center.offset((x + z) * distance, dy, (z - x) * distance);
  }
}

function surroundings(context) {
  const cellAt = (bot, point, helper) =>
    requirePoint(context, point ?? bot.entity.position, helper).floored();

  async function findNearbyOpenArea(bot, center, radius = WIDEST_OPEN_AREA_SEARCH) {
    const origin = cellAt(bot, center, "findNearbyOpenArea");
    for (let distance = 1; distance <= Math.min(radius, 4 * WIDEST_OPEN_AREA_SEARCH); distance++) {
      for (const cell of spokes(origin, distance)) {
        if (!isAir(bot.blockAt(cell)) || standsIn(bot, cell)) continue;
        if (isSolid(bot.blockAt(cell.offset(0, -1, 0)))) return cell;
      }
    }
    return null;
  }

  function findValidReferenceBlock(bot, position) {
    return findSupport(context, bot, cellAt(bot, position, "findValidReferenceBlock"));
  }

  function findDiggableBlock(bot, center) {
    for (const cell of spokes(cellAt(bot, center, "findDiggableBlock"), 1)) {
      const block = bot.blockAt(cell);
      if (isSolid(block) && block.diggable) return block;
    }
    return null;
  }

  function findBlockExpanded(bot, nameOrId, start = 32, max = 64) {
    const isId = typeof nameOrId === "number";
    const matching = isId ? nameOrId : requireBlock(context, nameOrId, "findBlockExpanded").id;
    for (let radius = start; radius < max; radius += SEARCH_STEP) {
      const block = bot.findBlock({ matching, maxDistance: radius });
      if (block) return block;
    }
    return bot.findBlock({ matching, maxDistance: max });
  }

  function canPlaceAt(bot, position) {
    const cell = cellAt(bot, position, "canPlaceAt");
    return isOpen(bot.blockAt(cell)) && !standsIn(bot, cell) && !!findSupport(context, bot, cell);
  }

  function getBotPosStr(bot) {
    return String(bot.entity.position.floored());
  }

  return {
    findNearbyOpenArea,
    findValidReferenceBlock,
    findDiggableBlock,
    findBlockExpanded,
    canPlaceAt,
    getBotPosStr,
  };
}

function actions(context, { exploreUntil }) {
  function withTimeout(promise, ms, message = `Timed out after ${ms} ms`) {
    return withDeadline(context, promise, ms, message);
  }

  async function gotoWithTimeout(bot, goal, ms = 30000, what = "the goal") {
    await walk(context, bot, goal, what, ms);
  }

  async function collectWithTimeout(bot, targets, options, count = 1, what = "the targets") {
    const chosen = Array.isArray(targets) ? targets.slice(0, count) : targets;
    await collect(context, bot, chosen, what, options ?? {});
  }

  async function moveNear(bot, position, range = 2) {
    const { x, y, z } = requirePoint(context, position, "moveNear");
    await walk(context, bot, new context.goals.GoalNear(x, y, z, range), `(${x}, ${y}, ${z})`);
  }

  function exploreUntilFound(bot, direction, timeout, condition) {
    return exploreUntil(bot, direction, timeout, condition);
  }

  /** Gives whether the block was dug. */
  async function safeDig(bot, block, retries = 3) {
    if (!block?.diggable || isAir(block)) return false;
    for (let attempt = 1; attempt <= retries; attempt++) {
      try {
        if (!bot.canDigBlock(block)) await approach(context, bot, block);
        await bot.tool.equipForBlock(block);
        await bot.dig(block);
        return true;
      } catch (error) {
        if (attempt + 1 > retries) bot.chat(`I could not dig the ${block.name}: ${error.message}`);
      }
    }
    return false;
  }

  /** Jump and place `name` underfoot. Gives whether it was placed. */
  async function pillarUp(bot, name = bot.heldItem?.name) {
    const item = requireItem(context, name, "pillarUp");
    const feet = bot.entity.position.floored();
    const referenceBlock = bot.blockAt(feet.offset(0, -1, 0));
    const hasRoom = isSolid(referenceBlock) && isOpen(bot.blockAt(feet.offset(0, 2, 0)));
    if (!hasRoom || bot.inventory.count(item.id, null) === 0) return false;
    await bot.equip(item.id, "hand");
    await bot.lookAt(feet.offset(0.5, 0, 0.5), true);
    bot.setControlState("jump", true);
    try {
      for (let tick = 0; tick < JUMP_TICKS && bot.entity.position.y <= feet.y + 1; tick++) {
        await bot.waitForTicks(1);
      }
      await placeAgainst(bot, { referenceBlock, faceVector: new context.Vec3(0, 1, 0) });
    } finally {
      bot.setControlState("jump", false);
    }
    return true;
  }

  return {
    withTimeout,
    gotoWithTimeout,
    collectWithTimeout,
    moveNear,
    exploreUntilFound,
    safeDig,
    pillarUp,
  };
}

function psnHelpers(context, primitives) {
  return { ...surroundings(context), ...actions(context, primitives) };
}

module.exports = { psnHelpers };
