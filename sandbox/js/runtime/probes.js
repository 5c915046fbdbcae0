"use strict";
// What instrumented code calls. `sandbox/instrument.py` puts the calls in, and says what each means.

const { discard } = require("./rejections");

const NO_ARGUMENTS = Object.freeze([]);

const COMPARE = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "===": (a, b) => a === b,
  "!==": (a, b) => a !== b,
};

const { floor, ceil, round } = Math;
const ROUNDING = { "<": floor, ">=": floor, "<=": ceil, ">": ceil, "===": round, "!==": round };

/** The two sides, in the order in which `<` asks the same question or its opposite. */
const asLessThan = (operator, a, b) => (operator === "<" || operator === ">=" ? [`${a}`, `${b}`] : [`${b}`, `${a}`]);

/** The probes of one entry in one run. */
class Probes {
  constructor(run, tracer, entry) {
    this.run = run;
    this.tracer = tracer;
    this.entry = entry;
    this.hits = run.hits[entry];
    this.gaps = run.gaps[entry];
    this.fractions = run.fractions[entry];
  }

  hit(probe) {
    this.hits.add(probe);
  }

  tick(probe, node) {
    const { run } = this;
    if (--run.fuel < 0) {
      this.at(null, node);
      run.spend(1);
    }
    this.hits.add(probe);
  }

  /** Six probes from `first`: far below, just below, at, just above and far above the bound, and a tie. */
  compare(first, operator, a, b) {
    if (typeof a === "number" && typeof b === "number") {
      // A fraction counts with the whole number that gives the same answer.
      const gap = ROUNDING[operator](a - b);
      const distance = gap < 0 ? -gap : gap;
      if (distance < (this.gaps[first] ?? Infinity)) this.gaps[first] = distance;
      this.hits.add(first + 2 + (gap > 1 ? 2 : gap < -1 ? -2 : gap || 0));
      if (a === b) this.hits.add(first + 5);
      else if (gap !== a - b) this.fractions[first] ??= asLessThan(operator, a, b);
    }
    return COMPARE[operator](a, b);
  }

  /** Two probes from `first`: a part of a condition came out false, and true. */
  answer(first, value) {
    this.hits.add(value ? first + 1 : first);
    return value;
  }

  /** A test for a part of the host. `value` is what is tested, or its `typeof`. */
  present(node, label, isTypeof, value) {
    const isThere = isTypeof ? value !== "undefined" : value && typeof value !== "number" && value !== true;
    if (!isThere) return value;
    this.at(null, node);
    const { faults } = this.run;
    const fault = faults.due(label === "mcData" && value.id >= 0 ? `mcData.${value.name}` : label, true);
    if (!fault) return value;
    return isTypeof ? "undefined" : undefined;
  }

  frame() {
    return this.run.frame;
  }

  /** Passes on a call's last argument, so it runs when nothing more can come before the call. */
  at(frame, node, last) {
    const { run } = this;
    if (frame) run.frame = frame;
    run.entry = this.entry;
    run.node = node;
    return last;
  }

  none(frame, node) {
    return this.at(frame, node, NO_ARGUMENTS);
  }

  /** The value of a call that stands as a statement. */
  discard(value) {
    discard(value);
  }

  thrown(node, isNew, value) {
    this.run.failures.explain(value, { entry: this.entry, node }, isNew);
    return value;
  }

  skill(main, name = this.run.link.entries[this.entry].name) {
    return this.tracer.skill(name, main);
  }

  /** For a host that supplies the bot to a skill that is called without it. */
  withBot(skill) {
    const { bot } = this.tracer;
    return (...args) => (args[0] === bot ? skill(...args) : skill(bot, ...args));
  }

  broken() {
    const { name } = this.run.link.entries[this.entry];
    return () => {
      const error = new SyntaxError(`${name} has a syntax error`);
      this.run.failures.blame(error, this.entry);
      throw error;
    };
  }

  unsupported(name) {
    this.run.unsupported(name);
  }
}

module.exports = { Probes };
