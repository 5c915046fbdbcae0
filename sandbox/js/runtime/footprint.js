"use strict";
// What a skill has set up that outlasts the call that did it: listeners, properties and timers.

class Footprint {
  #describe;
  #session;
  /** By emitter, its label and the functions that skills gave it. */
  #emitters = new Map();
  /** By label, the object, the key and the value that was there first. */
  #properties = new Map();
  /** By id, the timers that have neither fired for good nor been cleared. */
  #timers = new Map();
  #clearings = new Set();

  constructor(session, describe) {
    this.#session = session;
    this.#describe = describe;
  }

  noteListener(emitter, label, listener) {
    if (!this.#emitters.has(emitter)) this.#emitters.set(emitter, { label, own: new Set() });
    this.#emitters.get(emitter).own.add(listener);
  }

  /** In a game, the host and other skills have listeners too, though a simulated run has none of theirs. */
  noteClearing(label, event) {
    const which = event === undefined ? "any event" : String(event);
    this.#clearings.add(`no listener of other code for ${which} on ${label}`);
  }

  /** To be called before the property is changed. */
  noteProperty(target, key, label) {
    if (!this.#properties.has(label)) this.#properties.set(label, { target, key, first: target[key] });
  }

  /** The host's timer functions, for skills. `onSet` hears the name and the delay of each timer. */
  timers(onSet) {
    const { globals } = this.#session;
    const set = (name, repeats) => (callback, delay, ...args) => {
      const fire = (...given) => {
        if (!repeats) this.#timers.delete(id);
        return callback(...given);
      };
      const id = globals[name](typeof callback === "function" ? fire : callback, delay, ...args);
      this.#timers.set(id, `${repeats ? "an interval" : "a timer"} of ${Number(delay) || 0} ms`);
      onSet(name, delay);
      return id;
    };
    const clear = (name) => (id) => {
      this.#timers.delete(id);
      globals[name](id);
    };
    return {
      setTimeout: set("setTimeout", false),
      setInterval: set("setInterval", true),
      clearTimeout: clear("clearTimeout"),
      clearInterval: clear("clearInterval"),
    };
  }

  /** What is in force while an action runs, as sorted phrases. */
  inForce() {
    const phrases = [...this.#clearings];
    for (const [emitter, { label, own }] of this.#emitters) {
      for (const event of emitter.eventNames()) {
        const listeners = emitter.listeners(event).filter((listener) => own.has(listener));
        phrases.push(...listeners.map(() => `a listener for ${String(event)} on ${label}`));
      }
    }
    for (const [label, { target, key, first }] of this.#properties) {
      if (target[key] !== first) phrases.push(`${label} = ${JSON.stringify(this.#describe(target[key]))}`);
    }
    return [...phrases, ...(this.#session.settings?.() ?? [])].sort();
  }

  leftBehind() {
    return [...this.inForce(), ...[...this.#timers.values()].sort()];
  }
}

module.exports = { Footprint };
