"use strict";
// Hunger, healing, injury and death, by the rules of the easy difficulty.

const { WORN } = require("./store");

const FULL = 20;
const EXHAUSTION_PER_POINT = 4;
const EXHAUSTION_OF_HEALING = 6;
const FOOD_TO_HEAL = 18;
const FOOD_TO_SPRINT = 7;
const STARVED_HEALTH = 10;
const HEALING_MS = 4000;
const SATURATED_HEALING_MS = 500;
const LAVA_DAMAGE = 4;
const LAVA_MS = 500;
const SAFE_FALL = 3;
/** Armour points by material, from the helmet down. Each point takes 4% off a blow. */
const ARMOUR = {
  leather: [1, 3, 2, 1], golden: [2, 5, 3, 1], chainmail: [2, 5, 4, 1], iron: [2, 6, 5, 2],
  diamond: [3, 8, 6, 3], netherite: [3, 8, 6, 3],
};

const freshVitals = () => ({ health: FULL, food: FULL, saturation: 5, oxygen: FULL, level: 0 });

class Needs {
  exhaustion = 0;
  #timer = null;
  #isBurning = false;

  constructor(sim) {
    this.sim = sim;
  }

  get canSprint() { return this.sim.vitals.food >= FOOD_TO_SPRINT; }

  exert(exhaustion) {
    const { vitals } = this.sim;
    this.exhaustion += exhaustion;
    if (this.exhaustion <= EXHAUSTION_PER_POINT) return;
    for (; this.exhaustion > EXHAUSTION_PER_POINT; this.exhaustion -= EXHAUSTION_PER_POINT) {
      if (vitals.saturation > 0) vitals.saturation = Math.max(vitals.saturation - 1, 0);
      else vitals.food = Math.max(vitals.food - 1, 0);
    }
    this.announce();
  }

  /** Tell the bot of its vitals, and let it heal or starve from there. */
  announce() {
    this.keepUp();
    this.sim.emit("health");
  }

  /** A timer runs only while health is about to change by itself. */
  keepUp() {
    const { vitals, services } = this.sim;
    if (this.#timer !== null || this.#drift === 0) return;
    const ms = vitals.food === FULL && vitals.saturation > 0 ? SATURATED_HEALING_MS : HEALING_MS;
    this.#timer = services.setTimeout(() => {
      const drift = this.#drift;
      this.#timer = null;
      if (drift === 0) return;
      vitals.health = Math.min(vitals.health + drift, FULL);
      if (drift > 0) this.exert(EXHAUSTION_OF_HEALING);
      this.announce();
    }, ms);
  }

  get #drift() {
    const { health, food } = this.sim.vitals;
    if (food >= FOOD_TO_HEAL && health < FULL && health > 0) return 1;
    return food === 0 && health > STARVED_HEALTH ? -1 : 0;
  }

  /** `how` completes "the bot …" if this kills it. Death ends the run, as it does with a real bot. */
  hurt(damage, how) {
    const { sim } = this;
    if (sim.isOver) return;
    sim.vitals.health = Math.max(Math.round((sim.vitals.health - damage) * 100) / 100, 0);
    if (sim.vitals.health === 0) sim.services.interrupt("died", `the bot ${how}`);
    if (sim.hears("entityHurt")) sim.emit("entityHurt", sim.beings.entityOf(sim.body));
    this.announce();
  }

  struck(damage, how) {
    const { slots } = this.sim.pack;
    const points = [0, 1, 2, 3].reduce(
      (sum, piece) => sum + (ARMOUR[slots[WORN.head + piece]?.name.split("_")[0]]?.[piece] ?? 0), 0);
    this.hurt(damage * (1 - 0.04 * points), how);
  }

  /** The bot has fallen `height` blocks onto a kind of block. */
  land(height, kind) {
    if (kind.name === "lava") this.#burn();
    else if (!kind.fluid && height > SAFE_FALL) this.hurt(Math.ceil(height - SAFE_FALL), "died of a fall");
  }

  #burn() {
    const { body, services, terrain } = this.sim;
    if (this.#isBurning) return;
    const scorch = () => {
      const { x, y, z } = body.cell;
      this.#isBurning = terrain.at(x, y - 1, z).name === "lava";
      if (!this.#isBurning) return;
      services.setTimeout(scorch, LAVA_MS);
      this.struck(LAVA_DAMAGE, "died in lava");
    };
    scorch();
  }
}

module.exports = { Needs, freshVitals };
