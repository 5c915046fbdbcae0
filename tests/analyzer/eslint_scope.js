// Reads a JSON list of programs, and prints how eslint-scope resolves each identifier in them.
"use strict";
const fs = require("node:fs");
const espree = require("espree");
const eslintScope = require("eslint-scope");

function resolve(code) {
  const options = { ecmaVersion: 2024, range: true, ecmaFeatures: { globalReturn: true } };
  const manager = eslintScope.analyze(espree.parse(code, options), {
    ecmaVersion: 2024,
    nodejsScope: true,
    ignoreEval: true,
  });
  const bytes = (node) => Buffer.byteLength(code.slice(0, node.range[0]));
  const declaring = new Set(manager.scopes.flatMap((s) => s.variables).flatMap((v) => v.identifiers));
  const meaning = (variable) => {
    // The wrapper function that nodejsScope assumes has an `arguments`, which an entry lacks.
    if (!variable || (!variable.defs.length && variable.scope.block.type === "Program")) return null;
    return variable.identifiers.map(bytes);
  };
  return manager.scopes
    .flatMap((scope) => scope.references)
    .filter(({ identifier }) => !declaring.has(identifier) && identifier.name !== "undefined")
    .map((use) => [bytes(use.identifier), meaning(use.resolved), use.isRead(), use.isWrite()]);
}

console.log(JSON.stringify(JSON.parse(fs.readFileSync(0, "utf8")).map(resolve)));
