// CommonJS for QuickJS. This script's value takes the modules, by path, and gives `require`.
"use strict";

(function createLoader(sourcesJson) {
  const sources = JSON.parse(sourcesJson);
  const modules = new Map();
  const evaluate = eval;

  function resolve(from, relative) {
    const parts = from.split("/").slice(0, -1);
    for (const part of relative.split("/")) {
      if (part === "..") parts.pop();
      else if (part !== ".") parts.push(part);
    }
    return parts.join("/");
  }

  function load(path) {
    if (!modules.has(path)) {
      if (!(path in sources)) throw new Error(`there is no module ${path}`);
      const module = { exports: {} };
      modules.set(path, module);
      // See blame.js.
      const lines = "\n".repeat(path.includes("/sim/") && !path.includes("/api/") ? 10000 : 0);
      const define = evaluate(`${lines}(function (module, require) {${sources[path]}\n})`);
      define(module, (relative) => load(resolve(path, relative)));
    }
    return modules.get(path).exports;
  }

  return load;
});
