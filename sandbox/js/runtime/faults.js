"use strict";
// The failures that a world injects, and the record of where they could strike.

const FINDS_A_LIST = /\.(findBlocks|recipesFor|recipesAll)$/;
const STALL_MS = 400_000;

class Faults {
  /** How often each thing was called, or checked for. */
  #counts = new Map();
  #sites = new Map();
  #run;
  #wanted;

  constructor(run) {
    this.#run = run;
    this.#wanted = run.options.faults;
  }

  /** Count one call, or with `isCheck` one test for presence. Gives the fault that is due, if any. */
  due(name, isCheck = false) {
    const { entry, node } = this.#run;
    const key = isCheck ? `?${name}` : name;
    const count = (this.#counts.get(key) ?? 0) + 1;
    this.#counts.set(key, count);
    const site = node * 1024 + entry;
    if (!this.#sites.has(site)) this.#sites.set(site, [entry, node, name, count, isCheck]);
    if (this.#wanted.length === 0) return undefined;
    return this.#wanted.find(
      ({ call, kind, nth }) =>
        call === name && (kind === "missing") === isCheck && (nth ?? count) === count,
    );
  }

  /** What a call gives, or throws, in place of its own work. */
  inject(fault, _args, isAsync, setTimeout) {
    const { call, kind, message } = fault;
    if (kind === "nothing") {
      const nothing = FINDS_A_LIST.test(call) ? [] : null;
      return isAsync ? Promise.resolve(nothing) : nothing;
    }
    const noPath = call.endsWith(".goto");
    const error = new Error(message ?? (noPath ? "No path to the goal!" : "injected failure"));
    if (noPath) error.name = "NoPath";
    if (isAsync && kind === "stall") return new Promise((_, reject) => setTimeout(reject, STALL_MS, error));
    if (isAsync) return Promise.reject(error);
    throw error;
  }

  report() {
    const called = [...this.#counts].filter(([name]) => name[0] !== "?");
    return {
      called: Object.fromEntries(called),
      sites: [...this.#sites.values()],
    };
  }
}

module.exports = { Faults };
