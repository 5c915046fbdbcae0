"use strict";
// What the bot knows of itself and of the server.

const { TICK_MS } = require("../world/body");
const { BOTTOM, TOP } = require("../world/geography");
const { Vec3 } = require("../api/vec3");

const DUSK = 13000;
const NO_TICKS_MS = 5000;

function time(sim) {
  const { tick, day, timeOfDay } = sim;
  return {
    age: tick, day, timeOfDay, time: sim.skyTicks, isDay: timeOfDay < DUSK, moonPhase: day % 8,
    doDaylightCycle: sim.daylightCycle,
  };
}

function player({ body, beings }, being = body) {
  return { username: being.username, gamemode: 0, ping: 0, entity: beings.entityOf(being) };
}

function players(sim) {
  const others = sim.beings.players.map((being) => (being.player ??= player(sim, being)));
  return Object.fromEntries([sim.bot.player, ...others].map((each) => [each.username, each]));
}

async function waitForTicks(sim, ticks) {
  if (ticks <= 0) return;
  // Mineflayer counts down to exactly zero, which only a whole number ever reaches.
  const isReached = Number.isInteger(Number(ticks));
  await sim.wait(isReached ? ticks * TICK_MS : NO_TICKS_MS);
  if (!isReached) throw new Error(`Timeout waiting for ${ticks} ticks`);
}

const SKIN_PARTS = ["Cape", "Jacket", "LeftSleeve", "RightSleeve", "LeftPants", "RightPants", "Hat"];

function defaultSettings() {
  return {
    chat: "enabled", colorsEnabled: true, viewDistance: "far", difficulty: 2, mainHand: "right",
    skinParts: Object.fromEntries(SKIN_PARTS.map((part) => [`show${part}`, true])),
    enableTextFiltering: false, enableServerListing: true, particleStatus: "all",
  };
}

function setSettings({ bot }, changes) {
  const { chat, viewDistance: view, mainHand } = Object.assign(bot.settings, changes);
  const isView = typeof view === "number" ? view > 0 : ["far", "normal", "short", "tiny"].includes(view);
  if (!["enabled", "commandsOnly", "disabled"].includes(chat)) throw new Error(`invalid chat setting: ${chat}`);
  if (!isView) throw new Error(`invalid view distance setting: ${view}`);
  if (!["left", "right"].includes(mainHand)) throw new Error(`invalid main hand: ${mainHand}`);
}

const status = {
  methods: {
    waitForTicks,
    waitForChunksToLoad: async () => {},
    loadPlugin: (sim, plugin) => void sim.plugins.push(plugin),
    loadPlugins: (sim, plugins) => void (sim.plugins = sim.plugins.concat(plugins)),
    hasPlugin: (sim, plugin) => plugin?.name === "pathfinder" || sim.plugins.includes(plugin),
    setSettings,
    // The server offers no resource pack, and a living bot does not respawn.
    acceptResourcePack() {},
    denyResourcePack() {},
    respawn() {},
  },
  lazy: {
    player,
    username: (sim) => sim.body.username,
    registry: (sim) => sim.mcData,
    version: (sim) => sim.catalog.data.version.minecraftVersion,
    majorVersion: (sim) => sim.catalog.data.version.majorVersion,
    protocolVersion: (sim) => sim.catalog.data.version.version,
    spawnPoint: (sim) => new Vec3(0, sim.terrain.ground, 0),
    game: () => ({
      dimension: "overworld", gameMode: "survival", difficulty: "easy", levelType: "default",
      hardcore: false, maxPlayers: 1, minY: BOTTOM, height: TOP - BOTTOM + 1,
    }),
    isAlive: () => true,
    physicsEnabled: () => true,
    thunderState: () => 0,
    settings: defaultSettings,
  },
  live: {
    time,
    players,
    health: (sim) => sim.vitals.health,
    food: (sim) => sim.vitals.food,
    foodSaturation: (sim) => sim.vitals.saturation,
    oxygenLevel: (sim) => sim.vitals.oxygen,
    experience: (sim) => ({ level: sim.vitals.level, points: 0, progress: 0 }),
    isRaining: (sim) => sim.isRaining,
    rainState: (sim) => Number(sim.isRaining),
  },
};

module.exports = { status };
