"use strict";
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  // Skills are linted by psn itself.
  { ignores: [".venv/", "build/", "examples/library/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2023, sourceType: "commonjs" },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      strict: ["error", "global"],
    },
  },
  { files: ["**/*.mjs"], languageOptions: { sourceType: "module" } },
  {
    // What runs in QuickJS has none of Node's globals.
    ignores: ["analyzer/hosts/**", "sandbox/js/**", "bridge/crafter/**", "psn_tools/studies/reporting/web/**"],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["psn_tools/studies/reporting/web/**"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
];
