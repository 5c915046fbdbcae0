"use strict";
// `require` for the npm packages, which are not beside this file: the process is told their folder.

const { createRequire } = require("node:module");
const path = require("node:path");

module.exports = { requirePackage: createRequire(path.resolve(process.argv[2], "index.js")) };
