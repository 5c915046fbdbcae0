"use strict";
// Plays programs on real Mineflayer against the test server, both in this process, over loopback.
// Usage: node rig.js NODE_MODULES [VOYAGER]. It reads the game's data and then a job a line, as JSON.

const clock = require("./clock");

clock.install();

// The physics ask for the game's data in each tick, which is a seventh of all the work.
const dataModule = require.resolve("minecraft-data");
const minecraftData = require(dataModule);
const loaded = {};
require.cache[dataModule].exports = Object.assign((version) => (loaded[version] ??= minecraftData(version)), minecraftData);

const net = require("node:net");
const { createInterface } = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");
const { connect } = require("../../../../bridge/minecraft/js/connect");
const { Player } = require("../../../../bridge/minecraft/js/player");
const { createRandom } = require("../../../../sandbox/js/engine/clock");
const { LOOPBACK, startServer } = require("../server/server");

const USERNAME = "bot";
const CONNECTING_MS = 10;
const SETTLING_MS = 150;

let player = null;

/** The bridge's own bot, as `{bot, play}`. */
async function joinBridge(login) {
  const host = { module: "analyzer/hosts/voyager/js/index", itemAliases: {}, blockAliases: {} };
  player = new Player(await connect(login, null), host);
  return { bot: player.bot, play: (job) => player.run(job) };
}

function connectTo(server) {
  net.connect = () => {
    const ends = [new net.Socket()];
    server._server.socketServer.once("connection", (socket) => ends.push(socket));
    // Mineflayer loads its plugins in a timer, and counts on no server being quicker than that.
    sleep(CONNECTING_MS).then(() => {
      clock.watchConnection(ends);
      ends[0].connect(server.listeningPort, LOOPBACK);
    });
    return ends[0];
  };
}

/** Gives a function that puts back each block that has changed since. */
function rememberBlocks(server) {
  const { overworld: world, setBlock } = server;
  const originals = new Map();
  server.setBlock = (where, position, state) => {
    if (!originals.has(String(position))) originals.set(String(position), [position, world.sync.getBlockStateId(position)]);
    return setBlock(where, position, state);
  };
  return async () => {
    for (const [position, state] of originals.values()) {
      server.removeContainer(position);
      await setBlock(world, position, state);
    }
    originals.clear();
  };
}

/** Mineflayer keeps some state of its own from one program to the next. */
async function freshen(bot, server) {
  if (bot.currentWindow) bot.closeWindow(bot.currentWindow);
  bot._client.removeAllListeners("craft_progress_bar");
  bot.pvp.forceStop();
  bot.pathfinder.setGoal(null);
  require("mineflayer/lib/plugins/simple_inventory")(bot);
  bot.setQuickBarSlot(0);
  bot.lastDigTime = null;
  await sleep(1);
  server.getPlayer(USERNAME).windows.close();
}

async function main(voyager) {
  const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  const game = JSON.parse((await lines.next()).value);
  const { server, command } = await clock.runUntil(startServer(game, 0));
  connectTo(server);
  const login = { host: LOOPBACK, port: server.listeningPort, version: game.version.minecraftVersion, username: USERNAME };
  const join = () => (voyager ? require("./voyager").joinVoyager(login, voyager) : joinBridge(login));
  const restoreBlocks = rememberBlocks(server);
  let joined = null;

  async function perform(job) {
    const { bot, play } = (joined ??= await join());
    await freshen(bot, server);
    await restoreBlocks();
    for (const line of job.scene) await command(line);
    await sleep(SETTLING_MS);
    await bot._syncWindow(bot.inventory);
    Math.random = createRandom(0);
    const report = await play(job);
    if (report.sound) return report;
    joined = null;
    bot.end();
    await sleep(SETTLING_MS);
    return report;
  }

  for await (const line of lines) {
    const report = await clock.runUntil(perform(JSON.parse(line)));
    process.stdout.write(`\nreport ${JSON.stringify(report)}\n`);
  }
}

process.on("uncaughtException", (error) => player?.absorb(error));
process.on("unhandledRejection", (thrown) => player?.absorbRejection(thrown));
Error.stackTraceLimit = 50;
console.log = console.warn = () => {};
main(process.argv[3]).catch(console.error).finally(() => process.kill(process.pid, "SIGKILL"));
