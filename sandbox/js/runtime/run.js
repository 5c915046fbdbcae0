"use strict";
// The record of one run, and the limits that end it. No skill ever holds this object.

const { Failures } = require("./failures");
const { Faults } = require("./faults");
const { StandIns } = require("./stand_ins");

class Run {
  /**
   * `options` is { limits: { fuel, calls }, faults, trace }. `onStop` hears when the run is cut off.
   */
  constructor(link, options, onStop = () => {}) {
    this.link = link;
    this.options = options;
    this.fuel = options.limits.fuel;
    this.onStop = onStop;
    this.failures = new Failures(link);
    this.faults = new Faults(this);
    this.standIns = new StandIns(this);

    /** Where the call that is about to happen stands: set by instrumented code. */
    this.frame = null;
    this.entry = 0;
    this.node = 0;

    this.root = null;
    this.steps = [];
    this.questions = [];
    /** How many of the steps that take time have ended. */
    this.actions = 0;
    this.chat = [];
    this.hits = link.entries.map(() => new Set());
    /** For each entry, by comparison, the least distance seen between its two sides. */
    this.gaps = link.entries.map(() => ({}));
    /** Likewise, the first two sides that were not a whole number apart. */
    this.fractions = link.entries.map(() => ({}));
    this.underWay = 0;
    this.ending = null;
    this.stopped = null;
  }

  get site() {
    return { entry: this.entry, node: this.node };
  }

  /** End the run for good: from now on, all that a skill does throws, whatever it catches. */
  stop(status, message, details = {}) {
    if (this.stopped) return;
    const name = { limit: "Limit", unsupported: "Unsupported" }[status] ?? "Interrupted";
    this.stopped = { status, error: { name, message, ...this.site, crash: false }, ...details };
    this.fuel = 0;
    this.onStop();
  }

  /** Stop, and unwind the code that is running. */
  abort(status, message, details) {
    this.stop(status, message, details);
    throw new Error(this.stopped.error.message);
  }

  spend(fuel) {
    if ((this.fuel -= fuel) < 0) this.abort("limit", "it loops without end: the fuel is spent");
  }

  unsupported(name) {
    this.abort("unsupported", `${name} is not modelled`, { unsupported: [name] });
  }

  /** All that is known, as JSON. `sandbox/outcomes.py` reads it. */
  report() {
    return {
      ...this.standIns.overrule(this.stopped ?? this.ending),
      trace: this.options.trace ? this.root : null,
      steps: this.steps.slice(0, this.standIns.sureSteps),
      questions: this.questions,
      actions: this.actions,
      chat: this.chat,
      ...this.faults.report(),
      hits: this.hits.map((hits) => [...hits]),
      gaps: this.gaps,
      fractions: this.fractions,
      fuel: this.options.limits.fuel - this.fuel,
    };
  }
}

module.exports = { Run };
