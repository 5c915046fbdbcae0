"use strict";
// Stand-ins for the bot and its parts that report each use to the tracer and change nothing.

const PARTS = new Set([
  ...["inventory", "currentWindow", "creative"],
  ...["pathfinder", "collectBlock", "tool", "pvp", "hawkEye"],
]);
const OPENS_A_WINDOW = /^(open[A-Z]|listItemsInChest$)/;
// Whatever is none of these two counts as an action.
const BOOKKEEPING = /^(eventNames|toString|valueOf|hasOwnProperty|listeners|listenerCount)$/;
const QUESTION = new RegExp(
  "^(find|get|can|is|has|count|first|empty|nearest|recipes|items|container|block|entityAt|best)" +
    "|^(inventoryUsed|checkRecipe|distanceTo|digTime|supportFeature|(input|fuel|output)Item)$",
);

const kinds = new Map();

function kindOf(name) {
  if (!kinds.has(name)) {
    kinds.set(name, BOOKKEEPING.test(name) ? "silent" : QUESTION.test(name) ? "question" : "action");
  }
  return kinds.get(name);
}

function watchedMethod(target, standIn, path, name, tracer) {
  const method = target[name];
  const label = `${path}.${name}`;
  const call = (args) => {
    const result = Reflect.apply(method, target, tracer.unwatched(args));
    return result === target ? standIn : result;
  };
  switch (kindOf(name)) {
    case "question":
      return (...args) => tracer.question(label, args, () => Reflect.apply(method, target, args));
    case "action":
      return watchingResult(name, tracer, (...args) =>
        tracer.step(label, "action", args, () => call(args)),
      );
    default:
      return (...args) => call(args);
  }
}

/** What is done with an opened chest or furnace is an action too. */
function watchingResult(name, tracer, open) {
  if (!OPENS_A_WINDOW.test(name)) return open;
  return async (...args) => {
    const window = await open(...args);
    return window && watch(window, "window", tracer);
  };
}

function watch(target, path, tracer) {
  for (const [standIn, original] of tracer.originals) if (original === target) return standIn;
  const members = new Map();

  function member(name, value) {
    if (typeof value === "function") return watchedMethod(target, standIn, path, name, tracer);
    return watch(value, name === "currentWindow" ? "window" : `${path}.${name}`, tracer);
  }

  // The target is a blank, since a proxy may not differ from a frozen target.
  const standIn = new Proxy(Object.create(Object.getPrototypeOf(target)), {
    get(_, name) {
      const value = target[name];
      const isMethod = typeof value === "function" && typeof name === "string";
      if (isMethod ? name === "constructor" : !(value && PARTS.has(name))) return value;
      const known = members.get(name);
      if (known?.value === value) return known.watched;
      return members.set(name, { value, watched: member(name, value) }).get(name).watched;
    },
    set: (_, name, value) =>
      tracer.assignment(`${path}.${String(name)}`, value, () => Reflect.set(target, name, value)),
    has: (_, name) => name in target,
    deleteProperty: (_, name) => Reflect.deleteProperty(target, name),
    ownKeys: () => Object.keys(target),
    getOwnPropertyDescriptor: (_, name) =>
      Object.hasOwn(target, name)
        ? { value: standIn[name], writable: true, enumerable: true, configurable: true }
        : undefined,
  });
  tracer.originals.set(standIn, target);
  return standIn;
}

module.exports = { watch, watchingResult };
