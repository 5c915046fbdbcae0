"use strict";
// Node's EventEmitter, which the sandbox's engine lacks.

const { discard } = require("../../runtime/rejections");
const { freezeClass } = require("./sharing");

class EventEmitter {
  #events = null;
  #onListen;

  /** `onListen` hears of each subscription, so that costly events are made only on demand. */
  constructor(onListen) {
    this.#onListen = onListen;
  }

  #entries(event) { return this.#events?.get(event) ?? []; }

  // Lists are replaced, never changed, so an emit in progress keeps the listeners it began with.
  #replace(event, entries) {
    this.#events ??= new Map();
    if (entries.length > 0) this.#events.set(event, entries);
    else this.#events.delete(event);
    return this;
  }

  #add(event, listener, once, first) {
    if (typeof listener !== "function") {
      throw new TypeError('The "listener" argument must be of type function');
    }
    const entry = { listener, once };
    const others = this.#entries(event);
    this.#replace(event, first ? [entry, ...others] : [...others, entry]);
    this.#onListen?.(event);
    return this;
  }

  #drop(event, entry) {
    return this.#replace(event, this.#entries(event).filter((other) => other !== entry));
  }

  on(event, listener) { return this.#add(event, listener, false, false); }
  addListener(event, listener) { return this.#add(event, listener, false, false); }
  once(event, listener) { return this.#add(event, listener, true, false); }
  prependListener(event, listener) { return this.#add(event, listener, false, true); }
  prependOnceListener(event, listener) { return this.#add(event, listener, true, true); }
  off(event, listener) { return this.removeListener(event, listener); }

  removeListener(event, listener) {
    if (typeof listener !== "function") {
      throw new TypeError('The "listener" argument must be of type function');
    }
    return this.#drop(event, this.#entries(event).findLast((each) => each.listener === listener));
  }

  removeAllListeners(event) {
    if (event === undefined) this.#events = null;
    return this.#replace(event, []);
  }

  emit(event, ...args) {
    const entries = this.#events?.get(event);
    if (entries === undefined) {
      if (event !== "error") return false;
      throw args[0] instanceof Error ? args[0] : new Error("Unhandled error.");
    }
    for (const entry of entries) {
      if (entry.once) this.#drop(event, entry);
      discard(entry.listener.apply(this, args));
    }
    return true;
  }

  listeners(event) { return this.#entries(event).map((entry) => entry.listener); }
  rawListeners(event) { return this.listeners(event); }
  listenerCount(event) { return this.#entries(event).length; }
  eventNames() { return this.#events ? [...this.#events.keys()] : []; }
  getMaxListeners() { return 10; }
  setMaxListeners() { return this; }
}

// For the simulation's own use, which must not go through what a skill or the tracer put in place.
const unbound = (method) => Function.prototype.call.bind(method);
const emit = unbound(EventEmitter.prototype.emit);
const listenerCount = unbound(EventEmitter.prototype.listenerCount);

freezeClass(EventEmitter);

module.exports = { EventEmitter, emit, listenerCount };
