"use strict";
// Chat, and the few commands that skills send through it. The bot is an operator, as under Voyager.

const { Vec3 } = require("../api/vec3");
const { changeBlock, give } = require("../world/matter");

const TIMES = { day: 1000, noon: 6000, night: 13000, midnight: 18000 };
const MOST_GIVEN = 6400;

const bare = (name = "") => name.replace(/^minecraft:/, "");

/** Three words such as `~ ~1 40`, as a point, or null. */
function pointOf(sim, words) {
  const here = sim.body.place.toArray();
  const parts = words.map((word, axis) => (word.startsWith("~") ? here[axis] + Number(word.slice(1)) : Number(word)));
  return parts.length === 3 && parts.every(Number.isFinite) ? new Vec3(...parts) : null;
}

// As on a server, a command with a mistake in it does nothing.
const COMMANDS = {
  give(sim, [, name, count = "1"]) {
    const row = sim.catalog.item(bare(name));
    if (row && /^\d+$/.test(count) && Number(count) <= MOST_GIVEN) give(sim, row, Number(count));
  },
  clear({ pack, catalog }, [, name, count = Infinity]) {
    if (name) pack.take(catalog.item(bare(name))?.id ?? NaN, Number(count));
    else pack.slots.forEach((item, slot) => item && pack.shrink(slot, item.count));
  },
  setblock(sim, words) {
    const cell = pointOf(sim, words.slice(0, 3))?.floored();
    const kind = sim.catalog.kind(bare(words[3]));
    if (!cell || !kind) return;
    sim.containers.remove(cell);
    changeBlock(sim, cell, kind);
    sim.body.fall();
  },
  tp(sim, words) {
    const point = pointOf(sim, words.slice(-3));
    if (!point) return;
    sim.travel.pursue(null);
    sim.body.moveTo(point);
    sim.body.fall();
    sim.emit("forcedMove");
  },
  time(sim, [verb, value]) {
    const ticks = Object.hasOwn(TIMES, value) ? TIMES[value] : Number(value);
    if (verb === "set" && ticks >= 0) sim.timeOfDay = ticks;
  },
  weather(sim, [weather]) { sim.isRaining = weather !== "clear"; },
  gamerule(sim, [rule, value]) {
    if (rule === "doTileDrops") sim.rules.doTileDrops = value === "true";
    if (rule !== "doDaylightCycle") return;
    const { skyTicks } = sim;
    sim.daylightCycle = value === "true";
    sim.dayOffset += skyTicks - sim.skyTicks;
  },
  say() {},
  tell() {},
  msg() {},
};

function chat(sim, message) {
  if (typeof message !== "string" && typeof message !== "number") {
    throw new Error(`Chat message type must be a string or number: ${typeof message}`);
  }
  if (message[0] !== "/") return;
  const [command, ...words] = message.slice(1).trim().split(/\s+/);
  if (Object.hasOwn(COMMANDS, command)) sim.server.send(() => COMMANDS[command](sim, words));
  else sim.unsupported(`the command /${command}`);
}

module.exports = { chatting: { methods: { chat, whisper: (sim, _to, message) => chat(sim, `/tell ${message}`) } } };
