"use strict";
// Loads the `js/index.js` of a host's folder. docs/new-host.md says what that may export.

const DEFAULTS = {
  createPrimitives: () => ({}),
  extendBot: () => async () => {},
  stopsTheClock: false,
};

/** `path` is from the folder that holds the packages, or null for a host with no such module. */
function loadHost(path) {
  return { ...DEFAULTS, ...(path && require(`../../../${path}`)) };
}

module.exports = { loadHost };
