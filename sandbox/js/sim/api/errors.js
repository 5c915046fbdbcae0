"use strict";
// Errors as Mineflayer and its plugins raise them: skills test their names and messages.

function namedError(name, message) {
  const property = { value: name, writable: true, configurable: true };
  return Object.defineProperty(new Error(message), "name", property);
}

function assert(holds, message = "The expression evaluated to a falsy value") {
  if (!holds) throw namedError("AssertionError", message);
}

/** Mineflayer calls a method of the position it is given, so a plain `{x, y, z}` crashes it. */
function requireVec3(value, label, method) {
  if (value === null || value === undefined) {
    throw new TypeError(`Cannot read properties of ${value} (reading '${method}')`);
  }
  if (typeof value[method] !== "function") {
    throw new TypeError(`${label}.${method} is not a function`);
  }
  return value;
}

/** The position of a block or entity that a skill passed. */
function positionOf(thing, label, method = "offset") {
  if (thing === null || thing === undefined) {
    throw new TypeError(`Cannot read properties of ${thing} (reading 'position')`);
  }
  return requireVec3(thing.position, `${label}.position`, method);
}

module.exports = { assert, namedError, positionOf, requireVec3 };
