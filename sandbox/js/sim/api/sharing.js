"use strict";
// Classes and data outlive a run, so they are frozen: no run can leave anything for the next.

function deepFreeze(value) {
  Object.freeze(value);
  for (const key in value) {
    const part = value[key];
    if (typeof part === "object" && part !== null && !Object.isFrozen(part)) deepFreeze(part);
  }
  return value;
}

/** Define an inherited member that an instance can still overwrite once the class is frozen. */
function inherit(prototype, name, get) {
  const set = function (value) {
    const plain = { value, writable: true, enumerable: true, configurable: true };
    Object.defineProperty(this, name, plain);
  };
  Object.defineProperty(prototype, name, { get, set, configurable: true });
  for (const accessor of [get, set]) deepFreezeFunction(accessor);
}

function deepFreezeFunction(shared) {
  if (shared.prototype) Object.freeze(shared.prototype);
  return Object.freeze(shared);
}

function freezeClass(Class) {
  const members = Object.getOwnPropertyDescriptors(Class.prototype);
  for (const [name, { value, get, set }] of Object.entries(members)) {
    if (name === "constructor" || set) continue;
    if (typeof value === "function") deepFreezeFunction(value);
    inherit(Class.prototype, name, get ?? (() => value));
  }
  return deepFreezeFunction(Class);
}

/**
 * Give a class the members that the real API has and it lacks. A method reports itself when it is
 * called, so that a `typeof` test of it is still modelled; a value, when it is read.
 * `standIn` hears the report, with the type of the result, and gives a value to go on with.
 */
function declareUnmodelled(Class, members, label, standIn) {
  for (const [name, type] of members) {
    if (name in Class.prototype) continue;
    const isMethod = type[0] === "call";
    const report = Object.freeze(() => standIn(`${label}.${name}`, isMethod ? type.slice(1) : type));
    inherit(Class.prototype, name, isMethod ? () => report : report);
  }
}

module.exports = { declareUnmodelled, deepFreeze, freezeClass, inherit };
