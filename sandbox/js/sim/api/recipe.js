"use strict";
// Recipes in the form of prismarine-recipe.

const { deepFreeze } = require("./sharing");

const EMPTY = -1;
const part = (id, count) => ({ id: id ?? EMPTY, metadata: null, count });
const grid = (shape) => shape?.map((row) => row.map((id) => part(id, 1))) ?? null;

/** How many more of each item the bot has after one run of the recipe. */
function balance({ inShape, outShape, ingredients, result }) {
  const totals = new Map();
  const add = (id, count) => totals.set(id, (totals.get(id) ?? 0) + count);
  for (const { id } of inShape?.flat() ?? []) add(id, -1);
  for (const { id } of outShape?.flat() ?? []) add(id, 1);
  for (const { id } of ingredients ?? []) add(id, -1);
  add(result.id, result.count);
  totals.delete(EMPTY);
  return [...totals].map(([id, count]) => part(id, count));
}

function fitsInHand({ inShape, ingredients }) {
  if (inShape) return inShape.length <= 2 && inShape.every((row) => row.length <= 2);
  return ingredients.length <= 4;
}

class Recipe {
  constructor(row) {
    this.result = part(row.result.id, row.result.count || 1);
    this.inShape = grid(row.inShape);
    this.outShape = grid(row.outShape);
    this.ingredients = row.ingredients?.map((id) => part(id, -1)) ?? null;
    this.delta = balance(this);
    this.requiresTable = !fitsInHand(this);
  }
}
Object.freeze(Object.freeze(Recipe).prototype);

/** A function from an item's id to its recipes, which are built once. */
function recipeBook(rows) {
  const book = Object.create(null);
  return (id) => {
    if (!Object.hasOwn(rows, id)) return [];
    return (book[id] ??= deepFreeze(rows[id].map((row) => new Recipe(row))));
  };
}

module.exports = { recipeBook };
