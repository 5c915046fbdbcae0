"use strict";
// How blocks turn into items, and items get into the inventory.

const { canHarvest } = require("../api/block");
const { Vec3 } = require("../api/vec3");
const { restingHeight } = require("./body");
const { slotCount } = require("./containers");

/** A dropped stack can be picked up after ten ticks, by a player whose feet are this near. */
const PICKUP_DELAY_MS = 500;
const PICKUP_RANGE = { across: 1.425, below: 0.75, above: 2.3 };
const EXHAUSTION_OF_DIGGING = 0.005;
const SHEARABLE = /_leaves$|^(short_)?grass$|^fern$|^vine$|^dead_bush$|^cobweb$|^seagrass$/;
const FALLING = /^(red_)?sand$|^gravel$|_concrete_powder$/;
const ROOTED = /^(sugar_cane|cactus|bamboo|torch|poppy|dandelion|(short_)?grass|fern|wheat|carrots|potatoes)$|_sapling$/;
const SEEDS = { wheat: "wheat_seeds", beetroots: "beetroot_seeds", carrots: "carrot", potatoes: "potato" };

/** Let a stack, `{type, count, wear}`, fall from a cell. */
function drop(sim, { x, y, z }, stack, delay = PICKUP_DELAY_MS) {
  const position = new Vec3(x + 0.5, restingHeight(sim.terrain, x, y, z), z + 0.5);
  const being = sim.beings.add("item", position, { wear: 0, ...stack });
  being.readyAt = sim.now + delay;
  if (delay > 0) sim.services.setTimeout(() => pickUp(sim), delay);
  if (sim.hears("entitySpawn")) sim.emit("entitySpawn", sim.beings.entityOf(being));
  if (sim.hears("itemDrop")) sim.emit("itemDrop", sim.beings.entityOf(being));
  return being;
}

/** Into the inventory. What does not fit falls to the ground. */
function give(sim, row, count, wear = 0) {
  const left = sim.pack.add(row, count, wear);
  if (left > 0) drop(sim, sim.body.cell, { type: row.id, count: left, wear });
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

/** Whether the bot, on its straight way between two places, comes near enough to pick something up. */
function passes(from, to, position) {
  const way = to.minus(from);
  const share = Math.min(Math.max(position.minus(from).dot(way) / way.dot(way) || 0, 0), 1);
  const { x, y, z } = position.minus(from.plus(way.scaled(share)));
  return Math.max(Math.abs(x), Math.abs(z)) < PICKUP_RANGE.across && y > -PICKUP_RANGE.below && y < PICKUP_RANGE.above;
}

/** Pick up what is ready where the bot is, and on the way there if it comes `from` somewhere. */
function pickUp(sim, from, now = sim.now) {
  for (const being of sim.beings.drops) {
    const here = sim.body.place;
    if (!(being.readyAt > now) && passes(from ?? here, here, being.position)) gather(sim, being);
  }
}

/** Wear the held tool, which breaks when it is used up. */
function wearTool(sim, uses = 1) {
  const tool = sim.held;
  if (!tool?.maxDurability) return;
  const wear = tool.durabilityUsed + uses;
  sim.pack.put(tool.slot, tool.type, wear < tool.maxDurability ? 1 : 0, wear);
}

function wearByDigging(sim, kind, blocks) {
  const name = sim.held?.name ?? "";
  if (kind.row.hardness > 0 && /_(pickaxe|axe|shovel|hoe|sword)$|^shears$/.test(name)) {
    wearTool(sim, name.endsWith("_sword") ? 2 * blocks : blocks);
  }
  sim.needs.exert(EXHAUSTION_OF_DIGGING * blocks);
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

/** The server's part in breaking a block with what the bot holds. Gives the beings that drop. */
function harvest(sim, cell, kind, delay) {
  const contents = slotCount(kind.name) ? sim.containers.remove(cell) : [];
  const loot = yieldOf(sim, kind);
  wearByDigging(sim, kind, 1);
  return [
    ...loot.map(([name, count]) => drop(sim, cell, { type: sim.catalog.item(name).id, count }, delay)),
    ...contents.map(({ type, count, durabilityUsed: wear }) => drop(sim, cell, { type, count, wear }, delay)),
    ...loosenAbove(sim, cell, delay),
  ];
}

/** Sand falls into a cell that was emptied, and plants over it break. Gives the beings that drop. */
function loosenAbove(sim, emptied, delay) {
  const { terrain, catalog } = sim;
  const drops = [];
  for (let cell = emptied; ; cell = cell.offset(0, 1, 0)) {
    const above = cell.offset(0, 1, 0);
    const kind = terrain.at(above.x, above.y, above.z);
    const falls = FALLING.test(kind.name) && !sim.body.occupies(cell);
    if (!falls && !ROOTED.test(kind.name)) return drops;
    changeBlock(sim, above, terrain.air);
    if (falls) changeBlock(sim, new Vec3(cell.x, restingHeight(terrain, cell.x, cell.y, cell.z), cell.z), kind);
    for (const [name, count] of falls ? [] : yieldOf(sim, kind)) {
      drops.push(drop(sim, above, { type: catalog.item(name).id, count }, delay));
    }
  }
}

module.exports = { SEEDS, changeBlock, drop, gather, give, harvest, pickUp, wearByDigging, wearTool, yieldOf };
