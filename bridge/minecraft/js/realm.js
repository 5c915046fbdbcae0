"use strict";
// The context in which skills run. It has the language's own names, and none of Node's.

const vm = require("node:vm");

const FILE_NAME = "psn-skills";
const SHARED_CLASSES = ["Array", "Error", "Map", "Promise", "RangeError", "Set", "TypeError"];
const isInstance = Function.prototype[Symbol.hasInstance];

/** Without this, `bot.chat.constructor("return process")()` would hand a skill all of Node. */
function sealFunctionConstructors() {
  for (const sample of [() => {}, async () => {}, function* () {}, async function* () {}]) {
    const prototype = Object.getPrototypeOf(sample);
    const refuse = () => {
      throw new EvalError("Skills may not compile code");
    };
    Object.defineProperty(refuse, "name", { value: prototype.constructor.name });
    Object.defineProperty(prototype, "constructor", { value: refuse });
  }
}

/** Let `instanceof` hold across the two realms, as it does in a host that has only one. */
function shareClasses(context) {
  for (const name of SHARED_CLASSES) {
    const [inner, outer] = [vm.runInContext(name, context), globalThis[name]];
    Object.defineProperty(inner, Symbol.hasInstance, {
      value(object) {
        return isInstance.call(this, object) || (this === inner && object instanceof outer);
      },
    });
    // The tracer tells these apart when it writes a value down.
    if (["Error", "Map", "Set"].includes(name)) {
      Object.setPrototypeOf(inner.prototype, outer.prototype);
    }
  }
}

/** Evaluate `source` in a new context. */
function evaluate(source) {
  const context = vm.createContext(
    { __proto__: null, performance: { now: () => performance.now() }, queueMicrotask },
    { codeGeneration: { strings: false, wasm: false } },
  );
  shareClasses(context);
  return vm.runInContext(source, context, { filename: FILE_NAME });
}

function isSkillFunction(value) {
  return typeof value === "function" && !(value instanceof Function);
}

function cameThroughSkill(thrown) {
  return typeof thrown?.stack !== "string" || thrown.stack.includes(FILE_NAME);
}

module.exports = { cameThroughSkill, evaluate, isSkillFunction, sealFunctionConstructors };
