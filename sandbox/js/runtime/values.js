"use strict";
// Arguments and results as JSON of a bounded size, the same for equal values.

const MOST_VALUES = 2000;
const DEEPEST = 6;
const LONGEST_TEXT = 10000;

function entriesOf(object) {
  if (object instanceof Error) return [["error", object.name], ["message", object.message]];
  const isInstance = object.constructor !== undefined && object.constructor.name !== "Object";
  // A block, an item or an entity is known by its name and its place or amount.
  const isThing = isInstance && typeof object.name === "string";
  const thingKeys = () => (object.position ? ["name", "position"] : ["count", "name"]);
  const keys = isThing ? thingKeys() : Object.keys(object).sort();
  const entries = keys.map((key) => [key, object[key]]);
  const isTagged = isInstance && !isThing && object.constructor.name !== "Vec3";
  return isTagged ? [["class", object.constructor.name], ...entries] : entries;
}

function copyObject(object, depth, state) {
  if (state.labels?.has(object)) return `[${state.labels.get(object)}]`;
  if (depth > DEEPEST || state.left <= 0) return "[…]";
  if (Array.isArray(object) || object instanceof Set || object instanceof Map) {
    const items = Array.isArray(object) ? object.slice(0, state.left) : [...object];
    return Array.from(items, (item) => copy(item, depth + 1, state));
  }
  if (typeof object.then === "function") return "[promise]";
  const result = Object.create(null);
  for (const [key, value] of entriesOf(object)) {
    if (value !== undefined && state.left > 0) result[key] = copy(value, depth + 1, state);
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
