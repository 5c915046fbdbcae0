"use strict";
// How blocks turn into items, and items get into the inventory.

const { canHarvest } = require("../api/block");
const { Vec3 } = require("../api/vec3");
const { restingHeight } = require("./body");
const { slotCount } = require("./containers");

/** Generous, because real drops scatter and real bots wander over them. */
const PICKUP_RANGE = 3;
const SHEARABLE = /_leaves$|^(short_)?grass$|^fern$|^vine$|^dead_bush$|^cobweb$|^seagrass$/;
const SEEDS = { wheat: "wheat_seeds", beetroots: "beetroot_seeds", carrots: "carrot", potatoes: "potato" };

/** Let a stack fall from a cell. */
function drop(sim, { x, y, z }, type, count, wear = 0) {
  const position = new Vec3(x + 0.5, restingHeight(sim.terrain, x, y, z), z + 0.5);
  const being = sim.beings.add("item", position, { type, count, wear });
  if (sim.hears("entitySpawn")) sim.emit("entitySpawn", sim.beings.entityOf(being));
  if (sim.hears("itemDrop")) sim.emit("itemDrop", sim.beings.entityOf(being));
  return being;
}

/** Into the inventory. What does not fit falls to the ground. */
function give(sim, row, count, wear = 0) {
  const left = sim.pack.add(row, count, wear);
  if (left > 0) drop(sim, sim.body.cell, row.id, left, wear);
}

/** Take as much of a dropped stack as fits. */
function gather(sim, being) {
  if (being.gone) return;
  const { type, count, wear } = being.stack;
  const left = sim.pack.add(sim.catalog.tables.items[type], count, wear);
  if (left < count && sim.hears("playerCollect")) {
    sim.emit("playerCollect", sim.beings.entityOf(sim.body), sim.beings.entityOf(being));
  }
  if (left > 0) being.stack = { type, count: left, wear };
  else sim.beings.remove(being);
}

function pickUp(sim) {
  for (const being of sim.beings.drops) {
    if (being.position.distanceTo(sim.body.place) <= PICKUP_RANGE) gather(sim, being);
  }
}

/** Wear the held tool, which breaks when it is used up. */
function wearTool(sim, uses = 1) {
  const tool = sim.held;
  if (!tool?.maxDurability) return;
  const wear = tool.durabilityUsed + uses;
  sim.pack.put(tool.slot, tool.type, wear < tool.maxDurability ? 1 : 0, wear);
}

function yieldOf(sim, kind) {
  const { catalog, held } = sim;
  if (!sim.rules.doTileDrops || !canHarvest(kind.row, held?.type)) return [];
  if (held?.name === "shears" && SHEARABLE.test(kind.name)) return [[kind.name, 1]];
  if (SEEDS[kind.name] && catalog.ripe(kind) !== kind) return [[SEEDS[kind.name], 1]];
  return sim.luck.loot(catalog.data.blockDrops[kind.name]);
}

/** Change a block, and tell whoever listens. */
function changeBlock(sim, cell, kind) {
  const events = sim.hearsBlocks ? ["blockUpdate", `blockUpdate:${cell}`].filter((each) => sim.hears(each)) : [];
  const before = events.length > 0 && sim.blockAt(cell);
  sim.terrain.set(cell.x, cell.y, cell.z, kind);
  for (const event of events) sim.emit(event, before, sim.blockAt(cell));
}

/** Break a block with what the bot holds, and give the beings that drop. */
function breakBlock(sim, cell) {
  const kind = sim.terrain.at(cell.x, cell.y, cell.z);
  const contents = slotCount(kind.name) ? sim.containers.remove(cell) : [];
  const loot = yieldOf(sim, kind);
  changeBlock(sim, cell, sim.terrain.air);
  if (kind.row.hardness > 0 && /_(pickaxe|axe|shovel|hoe|sword)$|^shears$/.test(sim.held?.name)) {
    wearTool(sim);
  }
  return [
    ...loot.map(([name, count]) => drop(sim, cell, sim.catalog.item(name).id, count)),
    ...contents.map((item) => drop(sim, cell, item.type, item.count, item.durabilityUsed ?? 0)),
  ];
}

module.exports = { SEEDS, breakBlock, changeBlock, drop, gather, give, pickUp, wearTool };
