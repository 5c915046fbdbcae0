"use strict";
// Mobs and dropped items. A being is the record, and an Entity is a skill's view.

const { read } = require("../api/errors");
const { Vec3 } = require("../api/vec3");
const { regionKey, regionOf } = require("./landscape");

/** The bot knows of the mobs in this many regions to each side: at least 64 blocks. */
const TRACKED_REGIONS = 2;
const FIRST_ID = 2;
const USUAL_HEALTH = 20;
const HEALTH = {
  chicken: 4, rabbit: 3, cod: 3, salmon: 3, tropical_fish: 3, pufferfish: 3, bat: 6, parrot: 6,
  sheep: 8, wolf: 8, cow: 10, mooshroom: 10, pig: 10, squid: 10, glow_squid: 10, frog: 10, fox: 10,
  goat: 10, bee: 10, cave_spider: 12, spider: 16, slime: 16, witch: 26, enderman: 40,
  iron_golem: 100, ender_dragon: 200, wither: 300, warden: 500,
};

const fullHealth = (name) => HEALTH[name] ?? USUAL_HEALTH;

class Beings {
  /** The beings that the world or the run added, and the natural ones met so far, by id. */
  #added = [];
  #natural = new Map();
  /** What `inSight` and `entities` last gave, and the region that the bot was in then. */
  #view = null;
  nextId = FIRST_ID;

  constructor(sim) {
    this.sim = sim;
  }

  #make(id, name, position) {
    const row = this.sim.catalog.entity(name);
    return { id, row, position, health: fullHealth(row.name), sheared: false, stack: null, gone: false };
  }

  entityOf(being) {
    return (being.entity ??= new this.sim.classes.Entity(being));
  }

  add(name, position, stack = null) {
    const being = this.#make(this.nextId++, name, position);
    being.stack = stack ?? (name === "item" ? this.#litter() : null);
    if (name === "player") being.username = this.players.length > 0 ? `Player${being.id}` : this.visitor;
    this.#added.push(being);
    this.#view = null;
    return being;
  }

  /** What an `item` of the world file is a stack of. */
  #litter() {
    const { catalog, world } = this.sim;
    return { type: catalog.item(world.details?.dropped ?? "stick").id, count: 1, wear: 0 };
  }

  remove(being) {
    being.gone = true;
    this.#added = this.#added.filter((other) => other !== being);
    this.#view = null;
    this.sim.emit("entityGone", this.entityOf(being));
  }

  get added() { return this.#added; }
  /** The name of the first other player, who is also the one that chats. */
  get visitor() { return this.sim.world.details?.player ?? "Steve"; }
  get players() { return this.#added.filter((being) => being.username); }
  get drops() { return this.#added.filter((being) => being.stack); }

  #naturalMob({ id, name, x, z }) {
    if (!this.#natural.has(id)) {
      this.#natural.set(id, this.#make(id, name, new Vec3(x + 0.5, this.sim.terrain.ground, z + 0.5)));
    }
    return this.#natural.get(id);
  }

  /** The mobs that the seed puts in a square of regions, and that are still there. */
  #naturalMobs(firstX, lastX, firstZ, lastZ) {
    const { terrain } = this.sim;
    const beings = [];
    for (let rx = firstX; terrain.natural && rx <= lastX; rx++) {
      for (let rz = firstZ; rz <= lastZ; rz++) {
        const { mobs } = terrain.region(rx, rz);
        for (let index = 0; index < mobs.length; index++) {
          const mob = mobs[index];
          if (terrain.absent.has(mob.name) || terrain.isSurveyed(mob.x, terrain.ground, mob.z, true)) continue;
          const being = this.#naturalMob(mob);
          if (!being.gone) beings.push(being);
        }
      }
    }
    return beings;
  }

  #gather(rx, rz) {
    const isTracked = ({ position: { x, z } }) =>
      Math.max(Math.abs(regionOf(x) - rx), Math.abs(regionOf(z) - rz)) <= TRACKED_REGIONS;
    const natural = this.#naturalMobs(rx - TRACKED_REGIONS, rx + TRACKED_REGIONS, rz - TRACKED_REGIONS, rz + TRACKED_REGIONS);
    return [...this.#added.filter(isTracked), ...natural];
  }

  within(place, range) {
    const { x, z } = place;
    const natural = this.#naturalMobs(regionOf(x - range), regionOf(x + range), regionOf(z - range), regionOf(z + range));
    return [...this.#added, ...natural].filter(({ position }) => position.distanceTo(place) <= range);
  }

  #currentView() {
    const { x, z } = this.sim.body.cell;
    const key = regionKey(regionOf(x), regionOf(z));
    if (this.#view?.key !== key) {
      this.#view = { key, beings: this.#gather(regionOf(x), regionOf(z)), entities: null };
    }
    return this.#view;
  }

  get inSight() { return this.#currentView().beings; }

  /** `bot.entities`. */
  get entities() {
    const view = this.#currentView();
    if (view.entities === null) {
      view.entities = { [this.sim.body.id]: this.entityOf(this.sim.body) };
      for (const being of view.beings) view.entities[being.id] = this.entityOf(being);
    }
    return view.entities;
  }

  /** The being behind an entity, if it is still there. */
  behind(entity) {
    const id = read(entity, "id");
    const being = this.#natural.get(id) ?? this.#added.find((each) => each.id === id);
    return being?.gone === false ? being : undefined;
  }

  /** All that the seed does not decide. */
  save() {
    const isChanged = ({ row, health, sheared, gone }) => gone || sheared || health < fullHealth(row.name);
    const plain = ({ id, row, position, health, sheared, stack, gone, username }) =>
      ({ id, name: row.name, position: position.toArray(), health, sheared, stack, gone, username });
    const changed = [...this.#natural.values()].filter(isChanged).sort((a, b) => a.id - b.id);
    return { added: this.#added.map(plain), changed: changed.map(plain), nextId: this.nextId };
  }

  restore({ added, changed, nextId }) {
    const revive = ({ name, position, ...rest }) =>
      Object.assign(this.#make(rest.id, name, new Vec3(...position)), rest);
    this.#added = added.map(revive);
    for (const saved of changed) this.#natural.set(saved.id, revive(saved));
    this.nextId = nextId;
  }
}

module.exports = { Beings };
