"use strict";
// Monsters that come for the bot, on natural terrain only. They notice it where a walk ends, and a
// timer runs only while one is after it.

const { mix } = require("./chance");
const { restingHeight } = require("./body");
const { castRay } = require("./rays");

const NOTICE_RANGE = 16;
const FOLLOW_RANGE = 24;
const ROUND_MS = 1000;
const BLOCKS_PER_ROUND = 2.5;
const NIGHT = [13000, 23000];
/** The chance in 100 that a monster lurks in a dark cube of 16 blocks, and how far off it starts. */
const LURKING = 5;
const LURKING_DISTANCE = 8;
const LURKERS = ["zombie", "zombie", "skeleton", "spider", "creeper"];
/** On the easy difficulty. `rounds` is how long one takes over a blow. Most hunt only in the dark. */
const MONSTERS = {
  zombie: { damage: 2.5, reach: 2, rounds: 1 },
  husk: { damage: 2.5, reach: 2, rounds: 1, byDay: true },
  drowned: { damage: 2.5, reach: 2, rounds: 1 },
  spider: { damage: 2, reach: 2, rounds: 1 },
  cave_spider: { damage: 2, reach: 2, rounds: 1 },
  skeleton: { damage: 2, reach: 10, rounds: 3 },
  creeper: { damage: 12, reach: 3, rounds: 2, byDay: true, explodes: true },
};

class Threats {
  /** Each monster that is after the bot, and for how many rounds it has had the bot in reach. */
  #chasers = new Map();
  #searched = new Set();
  #timer = null;

  constructor(sim) {
    this.sim = sim;
  }

  get #isDark() {
    const { body, terrain, timeOfDay } = this.sim;
    return body.cell.y < terrain.soil || (timeOfDay >= NIGHT[0] && timeOfDay < NIGHT[1]);
  }

  /** `hasMoved` is false at the start of a run, when the world has said what is near. */
  notice(hasMoved) {
    const { beings, body, services, terrain } = this.sim;
    if (!terrain.rough) return;
    const isDark = this.#isDark;
    if (this.#isNewCube() && isDark && hasMoved) this.#wakeLurker();
    for (const being of beings.within(body.place, NOTICE_RANGE)) {
      const habits = MONSTERS[being.row.name];
      if (habits && (isDark || habits.byDay) && !this.#chasers.has(being) && this.#seesBot(being)) this.#chasers.set(being, 0);
    }
    if (this.#chasers.size > 0) this.#timer ??= services.setInterval(() => this.#round(), ROUND_MS);
  }

  #seesBot({ position }) {
    const { body: { eyes }, terrain } = this.sim;
    const line = position.offset(0, 1.5, 0).minus(eyes);
    return line.norm() === 0 || castRay(terrain, eyes, line.unit(), line.norm(), (kind) => kind.solid) === null;
  }

  /** A monster that is hit is thrown back, and has to begin its blow again. */
  repel(being) {
    if (this.#chasers.has(being)) this.#chasers.set(being, -1);
  }

  /** Removes the monsters that were after the bot, when it respawns. */
  disperse() {
    for (const being of this.#chasers.keys()) if (!being.gone) this.sim.beings.remove(being);
  }

  get #cube() {
    const { x, y, z } = this.sim.body.cell;
    return mix(mix(mix(this.sim.terrain.seed, x >> 4), y >> 4), z >> 4);
  }

  #isNewCube() {
    const cube = this.#cube;
    return !this.#searched.has(cube) && Boolean(this.#searched.add(cube));
  }

  #wakeLurker() {
    const { beings, body, terrain } = this.sim;
    const roll = mix(this.#cube, this.sim.day);
    const name = LURKERS[(roll >> 10) % LURKERS.length];
    if (roll % 100 >= LURKING || terrain.absent.has(name)) return;
    const being = beings.add(name, body.place.translate(LURKING_DISTANCE, 0, 0));
    this.#chasers.set(being, 0);
    if (this.sim.hears("entitySpawn")) this.sim.emit("entitySpawn", beings.entityOf(being));
  }

  #round() {
    const { body, services } = this.sim;
    for (const [being, rounds] of this.#chasers) {
      const distance = being.position.distanceTo(body.place);
      if (being.gone || distance > FOLLOW_RANGE) this.#chasers.delete(being);
      else if (distance > MONSTERS[being.row.name].reach) this.#approach(being, distance);
      else this.#strike(being, rounds + 1);
    }
    if (this.#chasers.size > 0) return;
    services.clearInterval(this.#timer);
    this.#timer = null;
  }

  #approach(being, distance) {
    const { body, terrain } = this.sim;
    const share = Math.min(BLOCKS_PER_ROUND, distance - 1) / distance;
    const place = being.position.plus(body.place.minus(being.position).scaled(share));
    const { x, y, z } = place.floored();
    being.position.set(place.x, restingHeight(terrain, x, y, z), place.z);
    this.#chasers.set(being, 0);
  }

  #strike(being, rounds) {
    const { name } = being.row;
    const habits = MONSTERS[name];
    this.#chasers.set(being, rounds < habits.rounds ? rounds : 0);
    if (rounds < habits.rounds) return;
    if (habits.explodes) this.sim.beings.remove(being);
    this.sim.needs.struck(habits.damage, `was killed by a ${name}`);
  }
}

const isMonster = (name) => Object.hasOwn(MONSTERS, name);

module.exports = { Threats, isMonster };
