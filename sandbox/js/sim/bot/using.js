"use strict";
// Using the held item: food, buckets, fishing rods, shears.

const { positionOf, read } = require("../api/errors");
const { armourSlotFor } = require("../world/hands");
const { changeBlock, drop, give, wearTool } = require("../world/matter");
const { castRay } = require("../world/rays");
const { nearestBlocks } = require("../world/search");
const { launch, mount } = require("./riding");
const { isInReach } = require("./windows");

const FULL = 20;
const EATING_MS = 1600;
const NO_ANSWER_MS = 2500;
const BUCKET_REACH = 5;
const CASTING_RANGE = 16;
const ALWAYS_EDIBLE = ["potion", "milk_bucket", "golden_apple", "enchanted_golden_apple"];
const LEFTOVERS = [[/_(stew|soup)$/, "bowl"], [/^milk_bucket$/, "bucket"], [/^(potion|honey_bottle)$/, "glass_bottle"]];
const THROWN = ["egg", "snowball", "ender_pearl", "ender_eye", "splash_potion", "experience_bottle"];
/** Each catch, and the share of all catches that it and those before it make up. */
const CATCHES = [["cod", 0.6], ["salmon", 0.85], ["pufferfish", 0.98], ["tropical_fish", 1]];
const FEED = {
  cow: /^wheat$/, sheep: /^wheat$/, goat: /^wheat$/, mooshroom: /^wheat$/, chicken: /_seeds$/,
  pig: /^(carrot|potato|beetroot)$/, rabbit: /^(carrot|dandelion)$/, wolf: /^bone$/,
};

/** Use up one of the held item and get another for it, in the same slot if that is free. */
function exchange(sim, name) {
  const { slot, count } = sim.held;
  const row = sim.catalog.item(name);
  if (count === 1) return sim.pack.put(slot, row.id, 1);
  sim.pack.shrink(slot, 1);
  return give(sim, row, 1);
}

function isEdible({ catalog, vitals }, name) {
  return ALWAYS_EDIBLE.includes(name) || (Boolean(catalog.food(name)) && vitals.food < FULL);
}

function swallow(sim) {
  const { held, vitals } = sim;
  const food = sim.catalog.food(held.name);
  const leftover = LEFTOVERS.find(([dish]) => dish.test(held.name));
  if (leftover) exchange(sim, leftover[1]);
  else sim.pack.shrink(held.slot, 1);
  vitals.food = Math.min(vitals.food + (food?.foodPoints ?? 0), FULL);
  vitals.saturation = Math.min(vitals.saturation + (food?.saturation ?? 0), vitals.food);
  sim.needs.announce();
}

/** Chew the held item. Gives whether it was still in use when the time was up. */
async function eat(sim) {
  const { type } = sim.held;
  const use = (sim.usingHeldItem = {});
  await sim.wait(EATING_MS);
  if (sim.usingHeldItem !== use || sim.held?.type !== type) return false;
  sim.usingHeldItem = null;
  swallow(sim);
  return true;
}

async function consume(sim) {
  const name = read(sim.held, "name");
  if (!ALWAYS_EDIBLE.includes(name) && sim.vitals.food === FULL) throw new Error("Food is full");
  if (isEdible(sim, name)) return void (await eat(sim));
  await sim.wait(NO_ANSWER_MS);
  throw new Error("Promise timed out.");
}

/** Skills look at a block's corner, where a ray may miss it, so the block looked at comes first. */
function aimedAt(sim, { gaze, eyes, facing }, stops) {
  const cell = gaze?.floored();
  if (cell && stops(sim.terrain.at(cell.x, cell.y, cell.z)) && isInReach(sim, cell)) {
    return { cell, before: cell.offset(0, 1, 0) };
  }
  return castRay(sim.terrain, eyes, facing, BUCKET_REACH, stops);
}

function scoop(sim, aim) {
  const cell = aimedAt(sim, aim, (kind) => kind.fluid || kind.solid)?.cell;
  const fluid = cell && sim.terrain.at(cell.x, cell.y, cell.z).name;
  if (sim.held.name === "glass_bottle") return fluid === "water" && exchange(sim, "potion");
  if (fluid !== "water" && fluid !== "lava") return undefined;
  // Water flows back, and lava does not.
  if (fluid === "lava") changeBlock(sim, cell, sim.terrain.air);
  return exchange(sim, `${fluid}_bucket`);
}

function pour(sim, aim, fluid) {
  const { catalog, terrain } = sim;
  const cell = aimedAt(sim, aim, (kind) => kind.solid || kind.name === "lava")?.before;
  if (!cell || !terrain.at(cell.x, cell.y, cell.z).replaceable) return;
  changeBlock(sim, cell, catalog.kind(fluid));
  exchange(sim, "bucket");
  if (fluid !== "water") return;
  for (const lava of nearestBlocks(terrain, [catalog.kind("lava").type], cell, 4, 64)) {
    changeBlock(sim, lava, catalog.kind("obsidian"));
  }
}

function cancelFishing(sim, message) {
  const { fishing } = sim;
  if (!fishing) return;
  sim.fishing = null;
  sim.services.clearTimeout(fishing.timer);
  fishing.reject(new Error(message));
}

function useHeld(sim, aim) {
  const name = sim.held?.name;
  if (!name) return;
  if (name === "bucket" || name === "glass_bottle") scoop(sim, aim);
  else if (name === "water_bucket" || name === "lava_bucket") pour(sim, aim, name.split("_")[0]);
  else if (name === "fishing_rod") cancelFishing(sim, "Fishing cancelled");
  else if (/_(boat|raft)$/.test(name)) launch(sim, aimedAt(sim, aim, (kind) => kind.fluid || kind.solid)?.cell.offset(0, 1, 0));
  else if (THROWN.includes(name)) sim.pack.shrink(sim.held.slot, 1);
  else if (armourSlotFor(name)) sim.pack.swap(sim.held.slot, armourSlotFor(name));
}

function activateItem(sim, offHand = false) {
  sim.usingHeldItem = {};
  if (offHand || !sim.held) return;
  const { gaze, eyes, facing } = sim.body;
  if (isEdible(sim, sim.held.name)) eat(sim);
  else sim.server.send(() => useHeld(sim, { gaze, eyes, facing }));
}

function landCatch(sim) {
  const roll = sim.luck.roll();
  wearTool(sim);
  give(sim, sim.catalog.item(CATCHES.find(([, share]) => roll < share)[0]), 1);
}

/** Without a rod in hand or water to cast into, nothing bites and the promise never settles. */
function fish(sim) {
  cancelFishing(sim, "Fishing cancelled due to calling bot.fish() again");
  const water = nearestBlocks(sim.terrain, [sim.catalog.kind("water").type], sim.body.cell, CASTING_RANGE, 1);
  return new Promise((resolve, reject) => {
    const bite = () => {
      if (sim.held?.name !== "fishing_rod") return cancelFishing(sim, "Fishing cancelled");
      sim.fishing = null;
      landCatch(sim);
      return resolve();
    };
    const canBite = sim.held?.name === "fishing_rod" && water.length > 0;
    const timer = canBite ? sim.services.setTimeout(bite, 5000 + Math.floor(sim.luck.roll() * 26) * 1000) : null;
    sim.fishing = { timer, reject };
  });
}

function useHeldOn(sim, being) {
  const item = sim.held?.name;
  if (being.gone || !item || !isInReach(sim, being.position.floored())) return;
  const mob = being.row.name;
  if (item === "shears" && mob === "sheep" && !being.sheared) {
    being.sheared = true;
    wearTool(sim);
    drop(sim, being.position.floored(), { type: sim.catalog.item("white_wool").id, count: 1 + Math.floor(sim.luck.roll() * 3) });
  } else if (item === "bucket" && /^(cow|goat|mooshroom)$/.test(mob)) {
    exchange(sim, "milk_bucket");
  } else if (item === "water_bucket" && sim.catalog.item(`${mob}_bucket`)) {
    exchange(sim, `${mob}_bucket`);
    sim.beings.remove(being);
  } else if (FEED[mob]?.test(item)) {
    sim.pack.shrink(sim.held.slot, 1);
  }
}

function useOn(sim, entity) {
  const being = sim.beings.behind(entity);
  mount(sim, entity);
  if (being) sim.server.send(() => useHeldOn(sim, being));
}

async function activateEntity(sim, entity) {
  sim.body.lookAt(positionOf(entity, "entity").offset(0, 1, 0));
  await sim.wait();
  useOn(sim, entity);
}

const using = {
  methods: {
    activateEntity, activateItem, consume, fish, useOn,
    activateEntityAt: activateEntity,
    deactivateItem(sim) { sim.usingHeldItem = null; },
    swingArm() {},
  },
  live: { usingHeldItem: (sim) => sim.usingHeldItem !== null },
};

module.exports = { using };
