"use strict";
// flying-squid on loopback, with the survival rules that it lacks.
// Usage: node main.js GAME_EXTRACT.json PORT. It prints its ports, and ends with its standard input.

const fs = require("node:fs");
const { createMCServer } = require("flying-squid");
const { Vec3 } = require("vec3");
const { addActors } = require("./actors");
const { addCommands } = require("./commands");
const { addContainers } = require("./containers");
const { addPlayerRules } = require("./players");
const { listenForRcon } = require("./rcon");

const LOOPBACK = "127.0.0.1";

async function main([extractPath, port]) {
  const game = JSON.parse(fs.readFileSync(extractPath, "utf8"));
  const server = createMCServer({
    host: LOOPBACK,
    port: Number(port),
    version: game.version.minecraftVersion,
    "online-mode": false,
    "everybody-op": true,
    "max-players": 20,
    "max-entities": 100,
    "view-distance": 3,
    "player-list-text": { header: { text: "" }, footer: { text: "" } },
    gameMode: 0,
    difficulty: 0,
    generation: { name: require.resolve("./terrain"), options: { seed: 1 } },
    plugins: {},
    noConsoleOutput: true,
    // Without this, flying-squid swallows its own errors.
    debug: () => {},
  });
  await server.waitForReady(60000);
  server.getSpawnPoint = async () => new Vec3(0.5, -60, 0.5);
  // There is no world folder to load an unloaded column from.
  server.overworld.unloadColumn = () => {};
  // Its sound packets are malformed in this version.
  server.playSound = () => {};
  addContainers(server, game);
  addActors(server, game);
  addPlayerRules(server, game);
  const rcon = await listenForRcon(LOOPBACK, addCommands(server));
  console.log(`\nports ${server.listeningPort} ${rcon}`);
}

process.stdin.on("end", () => process.kill(process.pid, "SIGKILL")).resume();
main(process.argv.slice(2));
