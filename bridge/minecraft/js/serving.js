"use strict";
// Answers node_process.py: it reads a [method, parameters] a line, and writes a [kind, content] a line.

const { createInterface } = require("node:readline");

const HEARTBEAT_MS = 250;

function send(kind, content) {
  process.stdout.write(`${JSON.stringify([kind, content])}\n`);
}

function die(error) {
  console.error(error);
  process.exit(1);
}

function serve(methods) {
  // Standard output is for replies alone.
  globalThis.console = new console.Console(process.stderr);
  setInterval(() => send("alive", null), HEARTBEAT_MS);
  createInterface({ input: process.stdin })
    .on("line", async (line) => {
      const [method, parameters] = JSON.parse(line);
      try {
        send("reply", await methods[method](parameters));
      } catch (error) {
        die(error);
      }
    })
    .on("close", () => process.exit(0));
}

module.exports = { die, send, serve };
