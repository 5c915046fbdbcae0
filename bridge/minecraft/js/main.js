"use strict";
// The bot's process. It reads a [method, parameters] a line, and writes a [kind, content] a line.

const { createInterface } = require("node:readline");
const { Worker } = require("node:worker_threads");
const { connect } = require("./connect");
const { Player } = require("./player");
const { observe, situation } = require("./surroundings");

const HEARTBEAT_MS = 250;

let player = null;

function send(kind, content) {
  process.stdout.write(`${JSON.stringify([kind, content])}\n`);
}

const METHODS = {
  async join({ login, host }) {
    try {
      player = new Player(await connect(login, (text) => send("notice", text)), host);
      return null;
    } catch (error) {
      if (!error.problem) throw error;
      return { problem: error.problem, detail: error.message };
    }
  },
  state: () => player.state(),
  observe: () => observe(player.bot),
  situation: () => situation(player.bot),
  run: (job) => player.run(job),
};

function die(error) {
  console.error(error);
  process.exit(1);
}

// Standard output is for replies alone.
globalThis.console = new console.Console(process.stderr);
process.on("uncaughtException", (error) => player?.absorb(error) || die(error));
// A promise that a skill does not await may fail unheard, as in the sandbox.
process.on("unhandledRejection", () => {});
new Worker(require.resolve("./watchdog"), { workerData: process.ppid });
setInterval(() => send("alive", null), HEARTBEAT_MS);

createInterface({ input: process.stdin })
  .on("line", async (line) => {
    const [method, parameters] = JSON.parse(line);
    try {
      send("reply", await METHODS[method](parameters));
    } catch (error) {
      die(error);
    }
  })
  .on("close", () => process.exit(0));
