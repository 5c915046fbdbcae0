"use strict";
// What a crafting grid makes.

/** Rows of item ids, without the empty rows and columns around them. */
function trimmed(rows) {
  const filled = rows.flatMap((row, y) => row.flatMap((id, x) => (id === null ? [] : [{ x, y, id }])));
  const left = Math.min(...filled.map(({ x }) => x));
  const top = Math.min(...filled.map(({ y }) => y));
  return filled.map(({ x, y, id }) => `${x - left},${y - top}:${id}`).join();
}

const unordered = (ids) => ids.filter((id) => id !== null).sort().join();

/** Gives a function from a square grid of items to the {id, count} that they make, if any. */
function recipeBook(registry) {
  const results = new Map();
  for (const { inShape, ingredients, result } of Object.values(registry.recipes).flat()) {
    results.set(inShape ? trimmed(inShape) : unordered(ingredients), result);
  }
  return (grid) => {
    const ids = grid.map((item) => item?.type ?? null);
    const width = Math.sqrt(ids.length);
    const rows = Array.from({ length: width }, (_, y) => ids.slice(y * width, (y + 1) * width));
    return results.get(trimmed(rows)) ?? results.get(unordered(ids));
  };
}

module.exports = { recipeBook };
