"use strict";
// Says what was thrown and where. The first answer for a value holds, so a rethrow changes nothing.

const { plain } = require("./values");

// Stack traces name no file in QuickJS, so a library is told apart by its line numbers.
const LINES_BEFORE_LIBRARY = 50000;
const PLACE = /:(\d+):\d+\)?$/gm;
const CRASHES = ["TypeError", "ReferenceError", "RangeError", "SyntaxError", "InternalError"];

function describe(thrown) {
  try {
    if (typeof thrown?.message === "string" && typeof thrown.name === "string") {
      return { name: thrown.name, message: thrown.message, stack: String(thrown.stack) };
    }
    const message = typeof thrown === "string" ? thrown : JSON.stringify(plain(thrown));
    return { name: "Thrown", message, stack: "" };
  } catch {
    return { name: "Thrown", message: "a value that cannot be read", stack: "" };
  }
}

class Failures {
  #known = new Map();
  #entries;

  constructor(link) {
    this.#entries = link.entries;
  }

  /** `site` is the last call that began. It is the place, unless the stack has a better one. */
  explain(thrown, site, deliberate = false) {
    if (!this.#known.has(thrown)) {
      const { name, message, stack } = describe(thrown);
      const crash = !deliberate && CRASHES.includes(name);
      const place = (crash && this.#placeIn(stack, site)) || site;
      this.#known.set(thrown, { name, message: message.slice(0, 2000), crash, ...place });
    }
    return this.#known.get(thrown);
  }

  /** Blames a crash on a whole entry, wherever it is met. */
  blame(error, entry) {
    this.#known.set(error, { name: error.name, message: error.message, crash: true, entry, node: 0 });
  }

  #placeIn(stack, site) {
    for (const [, number] of stack.matchAll(PLACE)) {
      const line = Number(number) - LINES_BEFORE_LIBRARY;
      const entry = this.#entries.findLastIndex(({ firstLine }) => firstLine <= line);
      if (entry < 0 || this.#entries[entry].isHosts) continue;
      const node = entry === site.entry ? site.node : 0;
      return { entry, node, line: line - this.#entries[entry].firstLine + 1 };
    }
    return null;
  }
}

module.exports = { Failures, LINES_BEFORE_LIBRARY };
