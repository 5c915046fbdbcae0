"use strict";
// What Mindcraft's agent sets up before any code runs. The skills themselves are the checkout's own.

/** Some code is meant to run until a player stops it. Here that happens after one day of the game. */
const PATIENCE_MS = 20 * 60 * 1000;

/** The modes are reflexes of the agent's, which never act here. Skills only ask which are on. */
function createModes(unsupported) {
  const isOn = new Map([["cheat", false]]);
  const modelled = {
    isOn: (mode) => isOn.get(mode) ?? true,
    setOn: (mode, on) => (mode === "cheat" && on ? unsupported("the cheat mode") : void isOn.set(mode, on)),
    pause() {},
    unpause() {},
  };
  const lacking = (name) => (typeof name === "string" ? () => unsupported(`bot.modes.${name}`) : undefined);
  return new Proxy(modelled, { get: (_, name) => modelled[name] ?? lacking(name) });
}

const ARMOUR = { helmet: "head", chestplate: "torso", leggings: "legs", boots: "feet" };

/** Fills the empty armour slots, one after the other. */
async function equipAll(bot) {
  for (const item of bot.inventory.items()) {
    const place = ARMOUR[item.name.split("_").at(-1)];
    if (place && !bot.inventory.slots[bot.getEquipmentDestSlot(place)]) await bot.equip(item, place);
  }
}

function extendBot(bot, { say, unsupported }) {
  const members = {
    modes: createModes(unsupported),
    restrict_to_inventory: false,
    lastDamageTime: 0,
    lastDamageTaken: 0,
    armorManager: { equipAll: () => equipAll(bot).catch(() => {}) },
  };
  for (const [name, value] of Object.entries(members)) {
    Object.defineProperty(bot, name, { value, writable: true, configurable: true });
  }
  const start = Date.now();
  Object.defineProperty(bot, "interrupt_code", { get: () => Date.now() - start > PATIENCE_MS, configurable: true });
  // `log` adds a line to it for the model to read. Each is taken at once, as something that the bot said.
  const set = (line) => line && say(String(line).trimEnd());
  Object.defineProperty(bot, "output", { get: () => "", set, configurable: true });
}

/** Takes whatever `initBot` does to a new bot. Only its handlers of the login are called. */
function unbornBot(version) {
  const anything = new Proxy(function () {}, { get: () => anything, set: () => true, apply: () => anything });
  const once = (event, handler) => void (event === "login" && handler());
  const members = { __proto__: null, version, once, on: once };
  return new Proxy(members, { get: (_, name) => members[name] ?? anything });
}

/** Early versions read their settings from a file. No other use of the disk is modelled. */
function settingsFile(version, unsupported) {
  const refuse = () => unsupported("the module fs");
  const readFileSync = (path) => (path.endsWith("settings.json") ? JSON.stringify({ minecraft_version: version }) : refuse());
  return new Proxy({}, { get: (_, name) => (name === "readFileSync" ? readFileSync : refuse) });
}

function install(session) {
  const { bot, globals, packages, unsupported } = session;
  extendBot(bot, session);
  Object.assign(packages, {
    // The settings name the version only once the agent has started.
    "minecraft-data": () => globals.mcData,
    "prismarine-item": () => function Item() { unsupported("prismarine-item"); },
    "fs": settingsFile(bot.version, unsupported),
    "mineflayer": { createBot: () => unbornBot(bot.version) },
  });
  return {
    globals: { process: { env: {} } },
    // That module has the game's data only after it has made a bot.
    loaded: (path, exports) => path.endsWith("mcdata.js") && exports.initBot?.("psn"),
  };
}

module.exports = { install };
