"use strict";
// Stand-ins for the bot and its parts that report each use to the tracer and change nothing.

const PARTS = new Set([
  ...["inventory", "currentWindow", "creative"],
  ...["pathfinder", "collectBlock", "tool", "pvp", "hawkEye"],
]);

/** What a call is comes from the host's profile, by way of the link. One that it lacks acts. */
function watchedMethod(target, standIn, path, name, tracer) {
  const method = target[name];
  const label = `${path}.${name}`;
  // Mineflayer's actions are closures. A window's reads and an emitter's methods need their `this`.
  const owner = (self) => tracer.originals.get(self) ?? self;
  const call = (args, self = standIn) => {
    const result = Reflect.apply(method, owner(self), tracer.unwatched(args));
    return result === target ? standIn : result;
  };
  if (name in Object.prototype) return (...args) => call(args);
  switch (tracer.kindOf(label)) {
    case "reads":
      return function (...args) {
        return tracer.question(label, args, () => Reflect.apply(method, owner(this), args));
      };
    case "listens":
      return function (...args) {
        tracer.footprint.noteListener(target, path, args[1]);
        tracer.noteQuestion(`${path} listens`, [`${name} ${String(args[0])}`]);
        return tracer.traced(label, "action", args, () => call(args, this ?? null));
      };
    case "unlistens":
      return function (...args) {
        if (name === "removeAllListeners") tracer.footprint.noteClearing(path, args[0]);
        return tracer.traced(label, "action", args, () => call(args, this ?? null));
      };
    default:
      return watchingResult(label, tracer, (...args) =>
        tracer.step(label, "action", args, () => call(args)),
      );
  }
}

/** What is done with an opened chest or furnace is an action too. */
function watchingResult(label, tracer, open) {
  if (tracer.kindOf(label) !== "opens") return open;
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
    set(_, name, value) {
      const label = `${path}.${String(name)}`;
      tracer.footprint.noteProperty(target, name, label);
      return tracer.traced(`${label} =`, "action", [value], () => Reflect.set(target, name, value));
    },
    has: (_, name) => name in target,
    deleteProperty(_, name) {
      tracer.footprint.noteProperty(target, name, `${path}.${String(name)}`);
      return Reflect.deleteProperty(target, name);
    },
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
