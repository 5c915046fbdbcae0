"use strict";
// Checks on what a skill passes to a primitive. They throw a plain Error, as the hosts do.

function requireType(type, value, primitive, parameter) {
  if (typeof value !== type) {
    throw new Error(`${primitive}: ${parameter} must be a ${type}, not ${typeof value}`);
  }
}

/** The row of an mcData table, or undefined. Names such as "constructor" are not rows. */
function rowNamed(table, name) {
  const row = table[name];
  return row?.id === undefined ? undefined : row;
}

function requireRow(table, kind, name, primitive) {
  requireType("string", name, primitive, `the ${kind} name`);
  const row = rowNamed(table, name);
  if (!row) throw new Error(`${primitive}: there is no ${kind} named ${name}`);
  return row;
}

function requireItem({ mcData }, name, primitive) {
  return requireRow(mcData.itemsByName, "item", name, primitive);
}

function requireBlock({ mcData }, name, primitive) {
  return requireRow(mcData.blocksByName, "block", name, primitive);
}

function requireVec3({ Vec3 }, position, primitive) {
  if (!(position instanceof Vec3)) throw new Error(`${primitive}: the position must be a Vec3`);
  return position;
}

/** A Vec3 from anything with three finite coordinates. */
function requirePoint({ Vec3 }, point, primitive) {
  if (!point || ![point.x, point.y, point.z].every(Number.isFinite)) {
    throw new Error(`${primitive}: the position must have the numbers x, y and z`);
  }
  return new Vec3(point.x, point.y, point.z);
}

module.exports = { requireBlock, requireItem, requirePoint, requireType, requireVec3, rowNamed };
