// ESLint's configuration in lint_speed.py, which writes globals.json beside a copy of this file.
"use strict";

module.exports = [
  require("@eslint/js").configs.recommended,
  {
    languageOptions: { sourceType: "script", globals: require("./globals.json") },
    rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
  },
];
