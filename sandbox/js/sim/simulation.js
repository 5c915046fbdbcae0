"use strict";
// The state of one run. Skills never see it: they get the facades in bot/.

const { emit, listenerCount } = require("./api/events");
const { Vec3 } = require("./api/vec3");
const { biomeOf } = require("./filling");
const { Beings } = require("./world/beings");
const { Body, TICK_MS } = require("./world/body");
const { Luck } = require("./world/chance");
const { Containers } = require("./world/containers");
const { Cursor } = require("./world/cursor");
const { BIOMES, BOTTOM, SURFACE, TOP } = require("./world/geography");
const { regionOf } = require("./world/landscape");
const { Needs, freshVitals } = require("./world/needs");
const { Server } = require("./world/server");
const { HOTBAR, PICKUP_ORDER, Store } = require("./world/store");
const { Terrain } = require("./world/terrain");
const { Threats } = require("./world/threats");

const INVENTORY_SIZE = 46;
const DAY_TICKS = 24000;
const MORNING = 1000;
const PATIENCE_MS = 20000;
const TICK_EVENTS = ["physicsTick", "physicTick", "move", "time"];
/** What a server and its other players bring about, and nothing here does. */
const OUTSIDE_EVENTS = new RegExp(
  "^(chat|whisper|message|title|actionBar|player(Joined|Left)|rain|weatherUpdate|death|respawn|spawn" +
    "|breath|experience|soundEffect|chunkColumn|entity(Moved|Update|Swing|Effect))",
);

/** Format 1 saved worlds whose `natural` terrain is what `calm` is now. */
function styleOf({ terrain = "natural", details }) {
  return terrain === "natural" && details?.saved?.format === 1 ? "calm" : terrain;
}

/** The regions around an observed bot have the biome that it saw. */
function homeOf({ seen, surveyed }) {
  if (!seen || !surveyed) return null;
  const biome = biomeOf(seen);
  return { rx: regionOf(surveyed.x), rz: regionOf(surveyed.z), biome: BIOMES.findIndex(({ name }) => name === biome) };
}

class Simulation {
  hotbarSlot = 0;
  /** How often a stack has had to leave a full hotbar. */
  evictions = 0;
  vitals = freshVitals();
  rules = { doTileDrops: true };
  /** Set by the facades as they are first used. */
  movements = null;
  inventory = null;
  openWindow = null;
  digging = null;
  fishing = null;
  fight = null;
  vehicle = null;
  controls = {};
  plugins = [];
  /** While the bot takes a block for dug that the server has kept. */
  isMistaken = false;
  isSleeping = false;
  usingHeldItem = null;
  travel = null;
  isOver = false;
  /** The events that anyone has subscribed to. Others are not even put together. */
  #heard = new Set();
  #ticker = null;

  constructor({ catalog, atlases, classes }, world, services) {
    const { details = {} } = world;
    const { ground = SURFACE } = details;
    if (!(Number.isInteger(ground) && ground >= BOTTOM + 4 && ground < TOP)) {
      throw new Error(`ground must be a whole number from ${BOTTOM + 4} to ${TOP - 1}`);
    }
    const seed = world.seed | 0;
    this.catalog = catalog;
    this.classes = classes;
    this.world = world;
    this.services = services;
    this.epoch = services.now();
    this.dayOffset = details.timeOfDay ?? MORNING;
    this.daylightCycle = details.daylightCycle ?? services.daylightCycle ?? true;
    this.isRaining = details.raining ?? false;
    this.luck = new Luck(seed);
    this.terrain = new Terrain(catalog, atlases, {
      seed,
      style: styleOf(world),
      ground,
      home: homeOf(details),
      absent: new Set(world.absent),
      surveyed: details.surveyed ?? null,
    });
    this.pack = new Store(this, INVENTORY_SIZE, PICKUP_ORDER);
    this.body = new Body(this, new Vec3(...(world.position ?? [0.5, this.terrain.ground, 0.5])));
    this.beings = new Beings(this);
    this.containers = new Containers(this);
    this.server = new Server(this);
    this.cursor = new Cursor(this);
    this.needs = new Needs(this);
    this.threats = new Threats(this);
    this.bot = new classes.Bot(this, (event) => this.#onListen(event));
    this.mcData = new classes.McData(this);
  }

  /** Milliseconds and ticks since the world began. */
  get now() { return this.services.now() - this.epoch; }
  get tick() { return Math.floor(this.now / TICK_MS); }
  /** The time that the sky shows, which may stand still. */
  get skyTicks() { return this.dayOffset + (this.daylightCycle ? this.tick : 0); }
  get timeOfDay() { return this.skyTicks % DAY_TICKS; }
  set timeOfDay(ticks) { this.dayOffset += (ticks - this.timeOfDay + DAY_TICKS) % DAY_TICKS; }
  get day() { return Math.floor(this.skyTicks / DAY_TICKS); }

  /** What the bot holds, as the server knows it and as the bot does. */
  get held() { return this.pack.slots[HOTBAR + (this.server.hotbarSlot ?? this.hotbarSlot)]; }
  get heldItem() { return this.pack.shown[HOTBAR + this.hotbarSlot]; }

  wait(ms = TICK_MS) {
    return new Promise((resolve) => this.services.setTimeout(resolve, ms));
  }

  /** Fail as Mineflayer does when an event that it waits for does not come. */
  async waitInVain(event, prefix = "", ms = PATIENCE_MS) {
    await this.wait(ms);
    throw new Error(`${prefix}Event ${event} did not fire within timeout of ${ms}ms`);
  }

  unsupported(name) { return this.services.unsupported(name); }

  blockAt({ x, y, z }) {
    return new this.classes.Block(this.terrain.at(x, y, z), new Vec3(x, y, z), this.terrain);
  }

  /** Whether the pathfinder may break a kind of block. */
  mayBreak({ type, name, row }) {
    return this.movements ? !this.movements.blocksCantBreak.has(type) : row.diggable && name !== "chest";
  }

  /** The row of an item that the pathfinder may build with and has this many of, if any. */
  scaffolding(count) {
    if (this.movements?.allow1by1towers === false) return undefined;
    const { items, itemsByName } = this.catalog.tables;
    const types = this.movements?.scafoldingBlocks ?? [itemsByName.dirt.id, itemsByName.cobblestone.id];
    const suffices = (row) => row && this.pack.count(row.id) >= Math.max(count, 1) && this.catalog.kind(row.name);
    return types.map((type) => items[type]).find(suffices);
  }

  /** An event that somebody listens for, and that would have to come from outside. */
  get outsideEvent() {
    const isAwaited = (event) => OUTSIDE_EVENTS.test(String(event)) && listenerCount(this.bot, event) > 0;
    return [...this.#heard].find(isAwaited);
  }

  /** From now on no listener hears anything, and nothing harms the bot. */
  end() {
    this.isOver = true;
    this.#heard.clear();
    this.inventory = null;
  }

  hears(event) { return this.#heard.has(event); }
  get hearsBlocks() { return this.#heard.has("blockUpdate:"); }

  emit(event, ...args) {
    if (this.#heard.has(event)) emit(this.bot, event, ...args);
  }

  #onListen(event) {
    this.#heard.add(event);
    if (String(event).startsWith("blockUpdate")) this.#heard.add("blockUpdate:");
    if (this.#ticker === null && TICK_EVENTS.includes(event)) {
      this.#ticker = this.services.setInterval(() => this.#onTick(), TICK_MS);
    }
  }

  #onTick() {
    this.emit("physicsTick");
    this.emit("physicTick");
    if (this.body.walk || !this.body.onGround) this.emit("move", this.body.position);
    if (this.tick % 20 === 0) this.emit("time");
    if (TICK_EVENTS.some((event) => listenerCount(this.bot, event) > 0)) return;
    this.services.clearInterval(this.#ticker);
    this.#ticker = null;
  }
}

module.exports = { Simulation };
