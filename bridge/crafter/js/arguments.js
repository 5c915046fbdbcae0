"use strict";
// Checks on what a skill passes to the bot and the primitives.

const describe = (value) => (typeof value === "string" ? `"${value}"` : typeof value);

function requireName(name, known, caller) {
  if (typeof name !== "string" || !known.includes(name)) {
    const choices = known.filter(Boolean).join(", ");
    throw new Error(`${caller}: ${describe(name)} is not one of ${choices}`);
  }
  return name;
}

function requireNames(names, known, caller) {
  return (Array.isArray(names) ? names : [names]).map((name) => requireName(name, known, caller));
}

function requirePoint(point, caller) {
  const [x, y] = [point?.x, point?.y];
  if (!Number.isInteger(x) || !Number.isInteger(y)) {
    throw new Error(`${caller}: the position must have the whole numbers x and y`);
  }
  return { x, y };
}

/** The options that every primitive of several steps takes. */
function requirePace(options, defaultSteps, caller) {
  const { maxSteps = defaultSteps, dig = false, until = () => false } = options ?? {};
  if (typeof maxSteps !== "number") throw new Error(`${caller}: maxSteps must be a number`);
  if (typeof until !== "function") throw new Error(`${caller}: until must be a function`);
  return { maxSteps, dig, until };
}

module.exports = { requireName, requireNames, requirePace, requirePoint };
