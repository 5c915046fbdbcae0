"use strict";
// Arguments and results as JSON of a bounded size, the same for equal values.

const MOST_VALUES = 2000;
const DEEPEST = 6;
const LONGEST_TEXT = 10000;

/** The keys worth copying. It tags `result` with the object's class, where that says something. */
function keysOf(object, result) {
  if (object instanceof Error) {
    result.error = String(object.name);
    return ["message"];
  }
  const className = object.constructor === undefined ? "Object" : object.constructor.name;
  if (className !== "Object") {
    // A block, an item or an entity is known by its name and its place or amount.
    if (typeof object.name === "string") return object.position ? ["name", "position"] : ["count", "name"];
    if (className !== "Vec3") result.class = String(className);
  }
  return Object.keys(object).sort();
}

function copyObject(object, depth, state) {
  if (state.labels?.has(object)) return `[${state.labels.get(object)}]`;
  if (depth > DEEPEST || state.left <= 0) return "[…]";
  if (Array.isArray(object) || object instanceof Set || object instanceof Map) {
    const items = Array.isArray(object) ? object : [...object];
    const length = Math.min(items.length, state.left);
    const copies = [];
    for (let index = 0; index < length; index++) copies.push(copy(items[index], depth + 1, state));
    return copies;
  }
  if (typeof object.then === "function") return "[promise]";
  const result = Object.create(null);
  const keys = keysOf(object, result);
  for (let index = 0; index < keys.length && state.left > 0; index++) {
    const value = object[keys[index]];
    if (value !== undefined) result[keys[index]] = copy(value, depth + 1, state);
  }
  return result;
}

function copy(value, depth, state) {
  state.left--;
  switch (typeof value) {
    case "string":
      return value.slice(0, LONGEST_TEXT);
    case "number":
      return Number.isFinite(value) ? value : `[${value}]`;
    case "boolean":
      return value;
    case "undefined":
      return null;
    case "object":
      return value && copyObject(value, depth, state);
    case "function":
      return "[function]";
    default:
      return `[${String(value)}]`;
  }
}

/** `labels` maps objects that are too large to show, such as the bot, to their names. */
function plain(value, labels) {
  try {
    return copy(value, 0, { left: MOST_VALUES, labels });
  } catch {
    return "[unreadable]";
  }
}

/** What an argument such as `{"$block": "stone"}` stands for. */
const REFERENCES = {
  $plain: (object) => object,
  $global: (name, globals) => globals[name],
  $block: (name, _, bot) => bot.findBlock?.({ matching: (block) => block.name === name, maxDistance: 32 }),
  $entity: (name, _, bot) => bot.nearestEntity?.((entity) => entity.name === name),
  $item: (name, _, bot) => bot.inventory?.items?.().find((item) => item.name === name),
};

/** From a JSON argument, in which `{x, y, z}` is a Vec3. `bot` is the one that is not watched. */
function revive(value, globals, bot) {
  if (Array.isArray(value)) return value.map((item) => revive(item, globals, bot));
  if (typeof value !== "object" || value === null) return value;
  const keys = Object.keys(value).sort().join();
  if (keys === "x,y,z" && globals.Vec3) return new globals.Vec3(value.x, value.y, value.z);
  if (Object.hasOwn(REFERENCES, keys)) return REFERENCES[keys](value[keys], globals, bot);
  return Object.fromEntries(Object.entries(value).map(([key, v]) => [key, revive(v, globals, bot)]));
}

module.exports = { plain, revive };
