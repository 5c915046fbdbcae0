"use strict";
// Recipes and crafting.

const { assert, positionOf } = require("../api/errors");
const { give } = require("../world/matter");
const { requireOpenable } = require("./windows");

const CRAFTING_MS = 200;
/** The containers that come back empty from a recipe. */
const REMAINDERS = { milk_bucket: "bucket", honey_bottle: "glass_bottle" };

function recipesAll(sim, type, _metadata, table) {
  return sim.catalog.recipesOf(type).filter((recipe) => table || !recipe.requiresTable);
}

function countsByType({ pack }) {
  const counts = {};
  for (const slot of pack.order) {
    const item = pack.slots[slot];
    if (item) counts[item.type] = (counts[item.type] ?? 0) + item.count;
  }
  return counts;
}

function recipesFor(sim, type, metadata, least, table) {
  const held = countsByType(sim);
  return recipesAll(sim, type, metadata, table).filter(({ delta, result }) => {
    const runs = Math.ceil((least ?? 1) / result.count);
    return !delta.some(({ id, count }) => (held[id] ?? 0) + count * runs < 0);
  });
}

function craftOnce(sim, recipe) {
  const { catalog, pack } = sim;
  const held = countsByType(sim);
  const parts = (recipe.inShape?.flat() ?? recipe.ingredients).filter(({ id }) => id >= 0);
  const needed = new Map();
  for (const { id } of parts) needed.set(id, (needed.get(id) ?? 0) + 1);
  for (const [id, count] of needed) {
    if (!(held[id] >= count)) throw new Error("Error: missing ingredient");
  }
  for (const [id, count] of needed) {
    pack.take(id, count);
    const remainder = REMAINDERS[catalog.tables.items[id].name];
    if (remainder) give(sim, catalog.item(remainder), count);
  }
  give(sim, catalog.tables.items[recipe.result.id], recipe.result.count);
}

async function craft(sim, recipe, count, table) {
  assert(recipe);
  const runs = parseInt(count ?? 1, 10);
  if (recipe.requiresTable && !table) {
    throw new Error(`Recipe requires craftingTable, but one was not supplied: ${JSON.stringify(recipe)}`);
  }
  if (!(runs > 0)) return;
  if (table) {
    const { name } = await requireOpenable(sim, positionOf(table, "block"), "Error: ");
    if (name !== "crafting_table") {
      throw new Error(`Error: crafting: non craftingTable used as craftingTable: minecraft:${name}`);
    }
  }
  if (!recipe.inShape && !recipe.ingredients) {
    throw new Error("TypeError: Cannot read properties of undefined (reading '0')");
  }
  await sim.wait(CRAFTING_MS);
  for (let run = 0; run < runs; run++) craftOnce(sim, recipe);
}

module.exports = { crafting: { methods: { craft, recipesAll, recipesFor } } };
