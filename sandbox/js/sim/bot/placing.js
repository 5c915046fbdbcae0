"use strict";
// Right clicks on blocks: placing, planting, tilling, opening.

const { assert, positionOf, read } = require("../api/errors");
const { Vec3 } = require("../api/vec3");
const { SEEDS, changeBlock, wearTool } = require("../world/matter");
const { hasWindow, isInReach, show } = require("./windows");

const NO_ANSWER_MS = 5000;
const UP = Object.freeze(new Vec3(0, 1, 0));
/** Items whose block has another name, and items that are not the block of their name. */
const BLOCK_OF = {
  ...Object.fromEntries(Object.entries(SEEDS).map(([crop, seed]) => [seed, crop])),
  melon_seeds: "melon_stem", pumpkin_seeds: "pumpkin_stem", sweet_berries: "sweet_berry_bush",
  redstone: "redstone_wire", string: "tripwire", flint_and_steel: "fire", wheat: "",
};
const EARTH = /^(grass_block|dirt|coarse_dirt|podzol|farmland|mud|moss_block)$/;
/** Plants, and what each must stand on. */
const SOILS = [
  [/^(wheat|carrots|potatoes|beetroots)$|^(melon|pumpkin)_stem$/, /^farmland$/],
  [/_sapling$|^(sweet_berry_bush|poppy|dandelion)$/, EARTH],
  [/^(sugar_cane|bamboo)$/, /^(grass_block|dirt|sand|red_sand|sugar_cane|bamboo)$/],
  [/^cactus$/, /^(sand|red_sand|cactus)$/],
];

/** What a click switches, and by which property. Iron doors answer only to redstone. */
const SWITCHES = [[/^(?!iron_).*(door|fence_gate)$/, "open"], [/^lever$/, "powered"]];

const kindAt = (sim, { x, y, z }) => sim.terrain.at(x, y, z);

function canStand(sim, kind, cell) {
  const soil = SOILS.find(([plant]) => plant.test(kind.name))?.[1];
  if (soil) return soil.test(kindAt(sim, cell.offset(0, -1, 0)).name);
  if (!kind.solid) return true;
  const isThere = ({ stack, position }) => !stack && position.floored().equals(cell);
  return !sim.body.occupies(cell) && !sim.beings.added.some(isThere);
}

/** Put the held item's block against a face, if the game's rules allow it. */
function build(sim, clicked, face) {
  const { held, catalog, body } = sim;
  const kind = catalog.kind(BLOCK_OF[held.name] ?? held.name);
  // A click on air or grass fills that very cell.
  const cell = kindAt(sim, clicked).replaceable ? clicked : clicked.plus(face);
  if (!kind || !kindAt(sim, cell).replaceable || !canStand(sim, kind, cell)) return;
  changeBlock(sim, cell, kind);
  if (held.maxDurability) wearTool(sim);
  else sim.pack.shrink(held.slot, 1);
  const feet = body.cell;
  if (!body.onGround && kind.solid && cell.x === feet.x && cell.z === feet.z && cell.y < feet.y) body.landOn(cell.y);
}

/** What the held item turns a block into, if it is a tool for that. */
function workedKind({ catalog, held }, kind) {
  const tool = held.name;
  if (tool.endsWith("_hoe") && /^(grass_block|dirt|dirt_path)$/.test(kind.name)) return catalog.kind("farmland");
  if (tool.endsWith("_shovel") && /^(grass_block|dirt)$/.test(kind.name)) return catalog.kind("dirt_path");
  if (tool.endsWith("_axe")) return catalog.kind(`stripped_${kind.name}`);
  return tool === "bone_meal" && catalog.ripe(kind) !== kind ? catalog.ripe(kind) : undefined;
}

function click(sim, cell, face) {
  const kind = kindAt(sim, cell);
  if (!isInReach(sim, cell)) return;
  if (!(sim.controls.sneak && sim.held)) {
    if (hasWindow(kind.name)) return void show(sim, cell, kind.name);
    const property = SWITCHES.find(([names]) => names.test(kind.name))?.[1];
    if (property) return changeBlock(sim, cell, sim.catalog.toggled(kind, property));
  }
  if (!sim.held) return;
  const worked = workedKind(sim, kind);
  if (!worked) return build(sim, cell, face);
  changeBlock(sim, cell, worked);
  if (sim.held.maxDurability) wearTool(sim);
  else sim.pack.shrink(sim.held.slot, 1);
}

/** The one step that Mineflayer makes of a face vector. */
function stepOf(face) {
  const axis = ["y", "z", "x"].find((each) => read(face, each) < 0 || face[each] > 0);
  assert(axis, `invalid direction vector ${face}`);
  return Object.assign(new Vec3(0, 0, 0), { [axis]: Math.sign(face[axis]) });
}

async function placeBlock(sim, reference, face) {
  const clicked = positionOf(reference, "referenceBlock", "plus").floored();
  const target = clicked.plus(face).floored();
  if (!sim.heldItem) throw new Error("must be holding an item to place");
  const step = stepOf(face);
  const before = sim.blockAt(target);
  sim.body.lookAt(clicked.offset(0.5, 0.5, 0.5).plus(step.scaled(0.5)));
  if (!isInReach(sim, clicked)) {
    await sim.waitInVain(`blockUpdate:${target}`, `Server did not answer the placement at ${target}: `, NO_ANSWER_MS);
  }
  await sim.wait();
  click(sim, clicked, step);
  const after = sim.blockAt(target);
  if (after.type === before.type) {
    const item = sim.held?.name ?? "block";
    throw new Error(`Server refused to place ${item} at ${target}: the block is still ${after.name}`);
  }
  sim.emit("blockPlaced", before, after);
}

async function activateBlock(sim, block, face) {
  const cell = positionOf(block, "block").floored();
  const step = stepOf(face ?? UP);
  sim.body.lookAt(cell.offset(0.5, 0.5, 0.5));
  await sim.wait();
  sim.server.send(() => click(sim, cell, step));
}

module.exports = { placing: { methods: { activateBlock, placeBlock, _placeBlockWithOptions: placeBlock } } };
