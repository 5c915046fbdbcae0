// This script's value starts the engine, and takes the worker's callback out of the skills' reach.
"use strict";

(function boot(load, gameModule, setupJson) {
  const { callPython } = globalThis;
  delete globalThis.callPython;
  return load("sandbox/js/engine/main").start(load, gameModule, setupJson, callPython);
});
