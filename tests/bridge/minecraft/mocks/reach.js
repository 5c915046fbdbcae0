"use strict";
// Stands in for the bot's script, and tries what a package could. It answers with the error codes.

const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { Worker } = require("node:worker_threads");

function codeOf(attempt) {
  try {
    attempt();
    return "allowed";
  } catch (error) {
    return error.code;
  }
}

process.stdin.once("data", (line) => {
  const [, { file }] = JSON.parse(line);
  const codes = {
    "read a package": codeOf(() => fs.readFileSync(__filename)),
    "write a package": codeOf(() => fs.writeFileSync(path.join(__dirname, "new.js"), "")),
    "read": codeOf(() => fs.readFileSync(file)),
    "write": codeOf(() => fs.writeFileSync(file, "")),
    "start a process": codeOf(() => spawnSync(process.execPath, ["--version"])),
    "start a thread": codeOf(() => new Worker("", { eval: true })),
  };
  console.log(JSON.stringify(["reply", codes]));
});
