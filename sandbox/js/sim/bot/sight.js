"use strict";
// Looking at the world: blocks, entities and lines of sight.

const { crash, positionOf, read, requireMethod } = require("../api/errors");
const { deepFreeze } = require("../api/sharing");
const { Vec3 } = require("../api/vec3");
const { castRay } = require("../world/rays");
const { FURTHEST, inStages, kindsAround, nearestBlocks } = require("../world/search");

const LOADED = FURTHEST + 32;
const MOST_FOUND = 4096;
/** A search for more than that is one for all there are. It gives the nearest of each type. */
const MOST_OF_EACH = 128;
/** How many blocks of one kind a test function may turn down before the search gives that kind up. */
const PATIENCE = 256;
const PATIENCE_WITHOUT_PALETTE = 16;
/** Mineflayer's numbers for the face of a block, by the step from it to its neighbour. */
const FACES = ["0,-1,0", "0,1,0", "0,0,-1", "0,0,1", "-1,0,0", "1,0,0"];

function blockAt(sim, point) {
  if (read(point, "x") === undefined) return null; // What is no point lies in no chunk.
  const cell = requireMethod(point, "pos", "floored").floored();
  const here = sim.body.place;
  const isLoaded = Math.abs(cell.x - here.x) <= LOADED && Math.abs(cell.z - here.z) <= LOADED;
  return isLoaded && Number.isFinite(cell.y) ? sim.blockAt(cell) : null;
}

/** Mineflayer tries a matcher on the palette of each chunk section first: blocks with no position. */
function typesMatching(sim, matcher, centre, distance, skipsPalette) {
  const types = new Set();
  for (const kind of kindsAround(sim.terrain, centre.y, distance)) {
    kind.sample ??= deepFreeze(new sim.classes.Block(kind, null, null));
    if (skipsPalette || matcher(kind.sample)) types.add(kind.type);
  }
  return [...types];
}

/** The nearest blocks that pass a test. The search widens only while the test turns blocks down. */
function nearestPassing(sim, types, passes, { centre, distance, count, patience }, stage) {
  const found = [];
  let tried = 0;
  for (let asked = count; ; asked = Math.min(asked * 4 + 4, count + patience)) {
    const cells = nearestBlocks(sim.terrain, types, centre, distance, asked, stage);
    for (; tried < cells.length && found.length < count; tried++) {
      if (passes(sim.blockAt(cells[tried]))) found.push(cells[tried]);
    }
    if (found.length >= count || cells.length < asked || asked >= count + patience) return found;
  }
}

const byDistance = (cells, centre) =>
  cells.sort((a, b) => a.distanceSquared(centre) - b.distanceSquared(centre) || a.x - b.x || a.y - b.y || a.z - b.z);

function findBlocks(sim, options) {
  const matching = read(options, "matching");
  const { useExtraInfo } = options;
  const centre = options.point ? requireMethod(options.point, "point", "floored").floored() : sim.body.cell;
  const distance = Number(options.maxDistance || 16);
  const count = Math.min(Math.floor(options.count || 1), MOST_FOUND);
  if (!(distance > 0 && count > 0 && Number.isFinite(centre.x + centre.y + centre.z))) return [];
  const isFunction = typeof matching === "function";
  const types = isFunction
    ? typesMatching(sim, matching, centre, distance, useExtraInfo === true)
    : [...new Set([matching].flat())].filter(Number.isInteger);
  const hasExtraTest = typeof useExtraInfo === "function";
  if (!isFunction && !hasExtraTest && options.count > MOST_FOUND) {
    return byDistance(types.flatMap((type) => nearestBlocks(sim.terrain, [type], centre, distance, MOST_OF_EACH)), centre);
  }
  if (!isFunction && !hasExtraTest) {
    return inStages(centre, distance, count, (stage) => nearestBlocks(sim.terrain, types, centre, distance, count, stage));
  }

  const passes = (block) => (!isFunction || matching(block)) && (!hasExtraTest || useExtraInfo(block));
  const patience = useExtraInfo === true ? PATIENCE_WITHOUT_PALETTE : PATIENCE;
  const search = { centre, distance, count, patience };
  // Each type has its own patience, or the stone underfoot would use up that of the ores.
  return inStages(centre, distance, count, (stage) =>
    byDistance(types.flatMap((type) => nearestPassing(sim, [type], passes, search, stage)), centre).slice(0, count));
}

function findBlock(sim, options) {
  const [cell] = findBlocks(sim, options);
  return cell ? sim.blockAt(cell) : null;
}

function nearestEntity(sim, match = () => true) {
  if (typeof match !== "function") crash("match is not a function");
  const { beings, body } = sim;
  const { x, y, z } = body.place;
  let nearest = null;
  let least = Infinity;
  for (const being of beings.inSight) {
    const { position } = being;
    const squared = (position.x - x) ** 2 + (position.y - y) ** 2 + (position.z - z) ** 2;
    if (squared < least && match(beings.entityOf(being))) {
      nearest = being.entity;
      least = squared;
    }
  }
  return nearest;
}

function raycast(sim, origin, direction, range, matcher) {
  for (const vector of [origin, direction]) read(vector, "x");
  if (matcher && typeof matcher !== "function") crash("matcher is not a function");
  const stops = matcher ? (_, cell) => matcher(sim.blockAt(cell)) : (kind) => kind.solid;
  const hit = castRay(sim.terrain, origin, direction, range, stops);
  if (!hit) return null;
  const face = FACES.indexOf(String(hit.before.minus(hit.cell).toArray()));
  return Object.assign(sim.blockAt(hit.cell), { face });
}

function canSeeBlock(sim, block) {
  const { eyes } = sim.body;
  const position = positionOf(block, "block");
  const line = position.offset(0.5, 0.5, 0.5).minus(eyes);
  const stops = (kind, cell) => kind.solid || cell.equals(position);
  return castRay(sim.terrain, eyes, line.unit(), eyes.distanceTo(position), stops)?.cell.equals(position) ?? null;
}

function entityAtCursor(sim, maxDistance = 3.5) {
  const { eyes, facing } = sim.body;
  return nearestEntity(sim, ({ name, position, width, height }) => {
    const line = position.offset(0, height / 2, 0).minus(eyes);
    const along = line.dot(facing);
    const isAimedAt = line.minus(facing.scaled(along)).norm() <= Math.max(width, height) / 2 + 0.3;
    return name !== "item" && along > 0 && along <= maxDistance && isAimedAt;
  });
}

/** Mineflayer takes a yaw or a pitch of zero for none at all, and looks from the top of the head. */
function blockAtCursor(sim, maxDistance = 256, matcher = null) {
  const { yaw, pitch, place, facing, row } = sim.body;
  return yaw && pitch ? raycast(sim, place.translate(0, row.height, 0), facing, maxDistance, matcher) : null;
}

/** A forced turn of the head does not wait for the next tick. */
const turn = (sim, force) => sim.wait(force ? 1 : undefined);

async function lookAt(sim, point, force) {
  requireMethod(point, "point", "minus");
  sim.body.lookAt(new Vec3(point.x, point.y, point.z));
  await turn(sim, force);
}

async function look(sim, yaw, pitch, force) {
  sim.body.turn(yaw, pitch);
  await turn(sim, force);
}

const sight = {
  methods: {
    blockAt, blockAtCursor, canSeeBlock, entityAtCursor, findBlock, findBlocks, look, lookAt, nearestEntity,
    blockInSight: (sim, steps = 256, length = 5 / 16) => blockAtCursor(sim, steps * length) ?? undefined,
  },
  lazy: {
    entity: (sim) => sim.beings.entityOf(sim.body),
    world: (sim) => new sim.classes.World(sim),
  },
  live: { entities: (sim) => sim.beings.entities },
};

const world = {
  methods: {
    raycast,
    getBlock: blockAt,
    // What is no point lies in no chunk, and is ignored. Any other would change the bot's own map.
    setBlock: (sim, point) => void (Number.isFinite(read(point, "x")) && sim.unsupported("bot.world.setBlock")),
    getBlockType: (sim, point) => blockAt(sim, point)?.type ?? 0,
    getBlockStateId: (sim, point) => blockAt(sim, point)?.stateId ?? 0,
    getBlockLight: (sim, point) => blockAt(sim, point)?.light ?? 0,
    getSkyLight: (sim, point) => blockAt(sim, point)?.skyLight ?? 0,
    getBiome: (sim, point) => blockAt(sim, point)?.biome.id ?? 0,
  },
};

module.exports = { blockAt, nearestEntity, sight, world };
