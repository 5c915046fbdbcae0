"use strict";
// Takes a run past an API that is real but not modelled, to find the crashes behind it. The run
// stays `unsupported`, and a crash counts only if no made-up value can be its cause.

const OWN_CRASHES = ["TypeError", "ReferenceError", "SyntaxError"];
/** The one call that asks nothing of the world. */
const TALK = "bot.chat";

class StandIns {
  #run;
  #met = new Set();
  #first = null;
  /** How many calls had been made when the world or a value first became a guess. */
  #callsAtGuess = null;
  #isValueRead = false;
  /** How many steps came before any guess. Later ones are no evidence of a difference. */
  sureSteps = Infinity;

  constructor(run) {
    this.#run = run;
  }

  /** `type` and `shapes` are as `sandbox/sim_host.py` writes them. */
  give(name, type, shapes) {
    const error = { name: "Unsupported", message: `${name} is not modelled`, crash: false };
    this.#first ??= { ...error, ...this.#run.site };
    this.#met.add(name);
    this.sureSteps = Math.min(this.sureSteps, this.#run.steps.length);
    if (type[0] !== "void") this.#callsAtGuess ??= this.#modelledCalls();
    return this.#valueOf(type, shapes);
  }

  /** How the run ended, given how it would be reported if all had been modelled. */
  overrule(ending) {
    if (!this.#first) return ending;
    const unsupported = [...new Set([...this.#met, ...(ending?.unsupported ?? [])])];
    const error = this.#isOwnCrash(ending?.error) ? ending.error : this.#first;
    return { status: "unsupported", unsupported, error };
  }

  #isOwnCrash(error) {
    if (!error?.crash || !OWN_CRASHES.includes(error.name)) return false;
    const askedSince = this.#callsAtGuess !== null && this.#modelledCalls() > this.#callsAtGuess;
    return error.name === "ReferenceError" || !(askedSince || this.#isValueRead);
  }

  #modelledCalls() {
    const { faults, link } = this.#run;
    const skills = link.entries.map((entry) => entry.name);
    const isModelled = ([name]) => !this.#met.has(name) && !skills.includes(name) && name !== TALK;
    const calls = Object.entries(faults.report().called).filter(isModelled);
    return calls.reduce((sum, [, count]) => sum + count, 0);
  }

  #valueOf([kind, ...inner], shapes) {
    switch (kind) {
      case "void":
        return undefined;
      case "boolean":
        return true;
      case "number":
        return this.#read(1);
      case "string":
        return this.#read("stone");
      case "call":
        return () => this.#valueOf(inner, shapes);
      case "promise":
        return Promise.resolve(this.#valueOf(inner, shapes));
      case "array":
        return this.#read([this.#valueOf(inner, shapes)]);
      default:
        return this.#object(shapes[kind] ?? {}, shapes);
    }
  }

  #read(value) {
    this.#isValueRead = true;
    return value;
  }

  /** A stand-in object. Its known members have their declared types, and any other allows anything. */
  #object(members, shapes) {
    const anything = () => this.#object({}, shapes);
    const special = {
      __proto__: null,
      then: undefined,
      toJSON: undefined,
      [Symbol.toPrimitive]: () => this.#read(1),
      [Symbol.iterator]: () => [anything()].values(),
    };
    const get = (_, name) => {
      if (name in special || typeof name === "symbol") return special[name];
      return Object.hasOwn(members, name) ? this.#valueOf(members[name], shapes) : anything();
    };
    return new Proxy(function () {}, { get, set: () => true, apply: anything, construct: anything });
  }
}

module.exports = { StandIns };
