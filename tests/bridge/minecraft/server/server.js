"use strict";
// flying-squid on loopback, with the survival rules that it lacks.

const { createMCServer } = require("flying-squid");
const { Vec3 } = require("vec3");
const { addActors } = require("./actors");
const { addBuilding } = require("./building");
const { addCommands } = require("./commands");
const { addContainers } = require("./containers");
const { addPlayerRules } = require("./players");

const LOOPBACK = "127.0.0.1";

/** `game` is our extract of the game's data. Gives the server, and the function that runs a command on it. */
async function startServer(game, port) {
  const server = createMCServer({
    host: LOOPBACK,
    port,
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
  addBuilding(server);
  return { server, command: addCommands(server) };
}

module.exports = { LOOPBACK, startServer };
