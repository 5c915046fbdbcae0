"use strict";
// Errors as Mineflayer and its plugins raise them: skills test their names and messages.

function namedError(name, message) {
  const property = { value: name, writable: true, configurable: true };
  return Object.defineProperty(new Error(message), "name", property);
}

function assert(holds, message = "The expression evaluated to a falsy value") {
  if (!holds) throw namedError("AssertionError", message);
}

/** A TypeError that Mineflayer itself would end in. One from anywhere else is a fault of ours. */
function crash(message) {
  throw new TypeError(message);
}

/** A property of something that a skill passed, which may be null or undefined. */
function read(value, property) {
  if (value === null || value === undefined) crash(`Cannot read properties of ${value} (reading '${property}')`);
  return value[property];
}

/** Mineflayer calls a method of what it is given, so a plain `{x, y, z}` for a Vec3 crashes it. */
function requireMethod(value, label, method) {
  if (typeof read(value, method) !== "function") crash(`${label}.${method} is not a function`);
  return value;
}

/** The position of a block or entity that a skill passed. */
const positionOf = (thing, label, method = "offset") =>
  requireMethod(read(thing, "position"), `${label}.position`, method);

module.exports = { assert, crash, namedError, positionOf, read, requireMethod };
