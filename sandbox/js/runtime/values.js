"use strict";
// Arguments and results as JSON of a bounded size, the same for equal values.

const MOST_VALUES = 2000;
const DEEPEST = 6;
const LONGEST_TEXT = 10000;

/** The classes whose objects are recorded by just a name and a place or amount. */
const GAME_CLASSES = ["Block", "Entity", "Item"];

/** The keys worth copying. It tags `result` with the object's class, where that says something. */
function keysOf(object, result, isExact) {
  const className = object.constructor === undefined ? "Object" : object.constructor.name;
  if (object instanceof Error) {
    result.error = String(object.name);
    const fields = isExact ? Object.keys(object).filter((key) => key !== "name" && key !== "stack") : [];
    return [...new Set(["message", ...fields.sort(), ...(isExact ? ["cause"] : [])])];
  }
  if (className !== "Object") {
    const isNamed = isExact ? GAME_CLASSES.includes(className) : typeof object.name === "string";
    if (isNamed) return object.position ? ["name", "position"] : ["count", "name", ...(isExact ? ["slot"] : [])];
    if (isExact || className !== "Vec3") result.class = String(className);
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
    return state.isExact && items !== object ? { class: object.constructor.name, items: copies } : copies;
  }
  if (typeof object.then === "function") return "[promise]";
  if (object instanceof Date || object instanceof RegExp) return `[${object.toJSON?.() ?? object}]`;
  const result = Object.create(null);
  const keys = keysOf(object, result, state.isExact);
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
      return state.isExact ? "[undefined]" : null;
    case "object":
      return value && copyObject(value, depth, state);
    case "function":
      return "[function]";
    default:
      return `[${String(value)}]`;
  }
}

/** `labels` maps objects that are too large to show, such as the bot, to their names. */
function plain(value, labels, isExact = false) {
  try {
    return copy(value, 0, { left: MOST_VALUES, labels, isExact });
  } catch {
    return "[unreadable]";
  }
}

/** A value as JSON, with all that a caller could tell apart: classes, `undefined`, and the fields of an error. */
const exact = (value, labels) => plain(value, labels, true);

/** What an argument such as `{"$block": "stone"}` stands for. */
const REFERENCES = {
  $plain: (object) => object,
  $global: (name, globals) => globals[name],
  $function: (result) => async () => result,
  $goal: ([x, y, z], { GoalNear }) => GoalNear && new GoalNear(x, y, z, 1),
  $block: (name, _, bot) => bot.findBlock?.({ matching: (block) => block.name === name, maxDistance: 32 }),
  $entity: (name, _, bot) => bot.nearestEntity?.((entity) => entity.name === name),
  $item: (name, _, bot) => bot.inventory?.items?.().find((item) => item.name === name),
};

/** A value from a JSON argument, in which `{x, y, z}` is a Vec3. `bot` is the one that is not watched. */
function revive(value, globals, bot) {
  if (Array.isArray(value)) return value.map((item) => revive(item, globals, bot));
  if (typeof value !== "object" || value === null) return value;
  const keys = Object.keys(value).sort().join();
  if (keys === "x,y,z" && globals.Vec3) return new globals.Vec3(value.x, value.y, value.z);
  if (Object.hasOwn(REFERENCES, keys)) return REFERENCES[keys](value[keys], globals, bot);
  return Object.fromEntries(Object.entries(value).map(([key, v]) => [key, revive(v, globals, bot)]));
}

module.exports = { exact, plain, revive };
