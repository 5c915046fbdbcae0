"use strict";
// The game's data, indexed once for all runs.

const { recipeBook } = require("./api/recipe");
const { deepFreeze } = require("./api/sharing");

const FAMILIES = ["items", "blocks", "entities", "foods", "biomes", "enchantments", "effects"];
const FLUIDS = new Set(["water", "lava"]);
const REPLACEABLE = new Set([
  "air", "cave_air", "void_air", "water", "lava", "grass", "short_grass", "tall_grass", "fern",
  "large_fern", "dead_bush", "seagrass", "vine", "snow", "fire",
]);

function indexed(rows, key) {
  const table = {};
  for (const row of rows) table[row[key]] = row;
  return table;
}

function buildTables(data, { itemAliases = {}, blockAliases = {} }) {
  const tables = { recipes: data.recipes, materials: data.materials };
  for (const family of FAMILIES) {
    tables[family] = indexed(data[family], "id");
    tables[`${family}ByName`] = indexed(data[family], "name");
  }
  const aliased = [[tables.itemsByName, itemAliases], [tables.blocksByName, blockAliases]];
  for (const [table, aliases] of aliased) {
    for (const [alias, name] of Object.entries(aliases)) table[alias] = table[name];
  }
  Object.values(tables).forEach(Object.freeze);
  return tables;
}

const lookUp = (table, name) => (Object.hasOwn(table, name) ? table[name] : undefined);

function stateValue(state, index) {
  if (state.type === "bool") return index === 0;
  return state.values?.[index] ?? index;
}

class Catalog {
  #kinds = [];
  #kindsByName = new Map();

  constructor(data, host) {
    for (const key of [...FAMILIES, "recipes", "materials"]) deepFreeze(data[key]);
    this.data = data;
    this.families = FAMILIES;
    this.tables = buildTables(data, host);
    this.recipesOf = recipeBook(data.recipes);
    this.air = this.kind("air");
  }

  item(name) { return lookUp(this.tables.itemsByName, name); }
  entity(name) { return lookUp(this.tables.entitiesByName, name); }
  food(name) { return lookUp(this.tables.foodsByName, name); }
  biome(name) { return this.tables.biomesByName[name]; }

  /** A block in its default state, or undefined. Kinds are unique, so `===` compares them. */
  kind(name) {
    const known = this.#kindsByName.get(name);
    if (known) return known;
    const row = lookUp(this.tables.blocksByName, name);
    return row && this.#kindsByName.set(name, this.kindInState(row, row.defaultState)).get(name);
  }

  kindInState(row, stateId) {
    const states = (this.#kinds[row.id] ??= {});
    return (states[stateId] ??= {
      row,
      stateId,
      type: row.id,
      name: row.name,
      solid: row.boundingBox === "block",
      fluid: FLUIDS.has(row.name),
      replaceable: REPLACEABLE.has(row.name),
      /** The Block that matchers are first tried on, made on demand. */
      sample: null,
    });
  }

  /** The same plant fully grown. What does not grow stays as it is. */
  ripe(kind) {
    const { row } = kind;
    const grows = !kind.solid && row.states.length === 1 && row.states[0].name === "age";
    return grows && kind.name !== "sugar_cane" ? this.kindInState(row, row.maxStateId) : kind;
  }

  /** The same block with a boolean property the other way round. */
  toggled(kind, property) {
    const { row, stateId } = kind;
    const later = row.states.slice(row.states.findIndex(({ name }) => name === property) + 1);
    const stride = later.reduce((product, state) => product * state.num_values, 1);
    return this.kindInState(row, stateId + (this.properties(kind)[property] ? stride : -stride));
  }

  /** A state's number counts through its properties, the last one fastest. */
  properties({ row, stateId }) {
    const properties = {};
    let rest = stateId - row.minStateId;
    for (const state of row.states.toReversed()) {
      properties[state.name] = stateValue(state, rest % state.num_values);
      rest = Math.floor(rest / state.num_values);
    }
    return properties;
  }
}

module.exports = { Catalog };
