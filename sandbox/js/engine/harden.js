"use strict";
// Runs share one context, so its built-ins are frozen, and those that could tell the real time,
// real chance or compile uncounted code are replaced.

const { discard } = require("../runtime/rejections");
const { watchForFaults } = require("./blame");

const EPOCH = Date.UTC(2024, 0, 1);
// Assigning to these on an instance must still work once the prototype is frozen.
const OVERRIDABLE = ["name", "message", "constructor", "toString", "valueOf", "toJSON"];
const FUNCTION_KINDS = [function () {}, async function () {}, function* () {}, async function* () {}];

function replaceSources(current) {
  const RealDate = Date;
  const now = () => EPOCH + Math.floor(current().wallClock());
  globalThis.Date = new Proxy(RealDate, {
    construct: (_, args, target) => Reflect.construct(RealDate, args.length ? args : [now()], target),
    apply: () => new RealDate(now()).toString(),
  });
  RealDate.prototype.constructor = globalThis.Date;
  RealDate.now = now;
  globalThis.performance = { now: () => current().wallClock() };
  Math.random = () => current().random();
  for (const name of ["WeakRef", "FinalizationRegistry", "Atomics"]) delete globalThis[name];

  // The true text would show the probes, and with them the name that keeps them from skills.
  Function.prototype.toString = function () {
    return `function ${this.name}() { [native code] }`;
  };

  const refuse = (name) => () => current().unsupported(name);
  for (const example of FUNCTION_KINDS) {
    const prototype = Object.getPrototypeOf(example);
    const traps = { apply: refuse("Function"), construct: refuse("Function") };
    // A stand-in, as the real one is the prototype of the other kinds' constructors.
    const standIn = Object.defineProperty(function () {}, "name", {
      value: prototype.constructor.name,
    });
    standIn.prototype = prototype;
    Object.defineProperty(prototype, "constructor", { value: new Proxy(standIn, traps) });
  }
  globalThis.Function = Function.prototype.constructor;
  globalThis.eval = refuse("eval");
}

function watchAsyncForEach() {
  const { forEach } = Array.prototype;
  Array.prototype.forEach = function (callback, self) {
    const isAsync = callback?.[Symbol.toStringTag] === "AsyncFunction";
    forEach.call(this, isAsync ? (...args) => discard(callback.apply(self, args)) : callback, self);
  };
}

function keepOverridable(prototype) {
  for (const name of OVERRIDABLE.filter((each) => Object.hasOwn(prototype, each))) {
    const value = prototype[name];
    const get = () => value;
    get.value = value; // So that freezing reaches it.
    Object.defineProperty(prototype, name, {
      get,
      set(own) {
        const plain = { value: own, writable: true, enumerable: true, configurable: true };
        Reflect.defineProperty(this, name, plain);
      },
    });
  }
}

function freezeFrom(roots) {
  const seen = new Set(roots);
  for (const object of seen) {
    if (Object(object) !== object || object === globalThis) continue;
    Object.freeze(object);
    seen.add(Object.getPrototypeOf(object));
    for (const key of Reflect.ownKeys(object)) {
      const { value, get, set } = Object.getOwnPropertyDescriptor(object, key);
      seen.add(value).add(get).add(set);
    }
  }
}

/** `current()` gives the running run's { wallClock, random, unsupported }. */
function harden(current) {
  replaceSources(current);
  watchAsyncForEach();
  watchForFaults((message) => current()?.unsupported(`what made the simulation fail here (${message})`));
  const errors = [Error, TypeError, RangeError, ReferenceError, SyntaxError, AggregateError];
  for (const { prototype } of [Object, ...errors]) keepOverridable(prototype);
  // As accessors, these would stay writable on a frozen object.
  for (const name of ["prepareStackTrace", "stackTraceLimit"]) {
    Object.defineProperty(Error, name, { value: Error[name], writable: true });
  }
  const names = Reflect.ownKeys(globalThis);
  const iterators = [[].values(), new Map().keys(), new Set().keys(), ""[Symbol.iterator]()];
  const hidden = [...iterators, "".matchAll(/./g), [].values().drop(0), ...FUNCTION_KINDS];
  freezeFrom([...names.map((name) => globalThis[name]), ...hidden]);
  for (const name of names) {
    Object.defineProperty(globalThis, name, { writable: false, configurable: false });
  }
  const prototype = Object.getPrototypeOf(globalThis);

  /** Remove the globals that a run made by assigning. False if the context is past cleaning. */
  return function sweep() {
    const now = Reflect.ownKeys(globalThis);
    const added = now.length > names.length ? now.filter((name) => !names.includes(name)) : [];
    const intact = Object.isExtensible(globalThis) && Object.getPrototypeOf(globalThis) === prototype;
    return intact && added.every((name) => Reflect.deleteProperty(globalThis, name));
  };
}

module.exports = { harden };
