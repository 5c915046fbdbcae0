"use strict";
// The bot's trips, one at a time, and what it leaves behind where it stops.

const { namedError } = require("../api/errors");
const { Vec3 } = require("../api/vec3");
const { TICK_MS, restingHeight } = require("./body");
const { SURFACE } = require("./geography");
const { breakBlock, pickUp } = require("./matter");
const { footing, routeTo } = require("./routes");
const { scatter } = require("./scatter");

/** After this much travel, what a world keeps `distant` comes into sight. */
const EXPLORING_MS = 3500;
const THINKING_MS = 5000;

class Travel {
  goal = null;
  #dynamic = false;
  #trip = null;

  constructor(sim, distant, travelled) {
    this.sim = sim;
    this.distant = distant;
    this.travelled = travelled;
  }

  get isMoving() { return this.sim.body.walk !== null; }

  /** Pursue a goal, or none. `settle` hears how it ends: with an error, or without. */
  pursue(goal, settle = null, dynamic = false) {
    this.abandon("GoalChanged", "The goal was changed before it could be completed!");
    this.goal = goal;
    this.#dynamic = dynamic;
    if (!goal) return;
    const { body, services } = this.sim;
    const route = routeTo(this.sim, goal);
    const duration = route ? Math.max(body.walkTo(route.cell), TICK_MS) : THINKING_MS;
    const timers = [services.setTimeout(() => this.#arrive(route), duration)];
    // A skill that does not wait for the end of its walk is looking around on the way.
    if (this.distant && !settle && this.travelled + duration > EXPLORING_MS) {
      timers.push(services.setTimeout(() => this.#reveal(), EXPLORING_MS - this.travelled));
    }
    this.#trip = { timers, settle, since: this.sim.now, hopeless: route?.reached === false };
  }

  /** Stop wherever the bot has got to. */
  abandon(name, message) {
    this.goal = null;
    const trip = this.#trip;
    if (!trip) return;
    this.halt();
    this.#close();
    trip.settle?.(namedError(name, message));
  }

  halt() {
    const { body, terrain } = this.sim;
    if (!body.walk) return;
    const { x, y, z } = body.cell;
    this.enter(new Vec3(x, footing(terrain, x, y, z, true), z));
    this.makeRoom();
  }

  #close() {
    const { timers, since, hopeless } = this.#trip;
    this.#trip = null;
    for (const timer of timers) this.sim.services.clearTimeout(timer);
    if (!this.distant) return;
    // Trying counts too, or exploring upwards from the surface would never show anything.
    this.travelled += Math.max(this.sim.now - since, hopeless ? EXPLORING_MS / 2 : 0);
    if (this.travelled >= EXPLORING_MS) this.#reveal();
  }

  #reveal() {
    const { distant } = this;
    this.distant = null;
    if (distant) scatter(this.sim, distant);
  }

  #arrive(route) {
    const { sim, goal } = this;
    const { settle } = this.#trip;
    if (route) this.enter(route.cell);
    this.#close();
    if (route?.reached) {
      if (!this.#dynamic) this.goal = null;
      sim.emit("goal_reached", goal);
      return settle?.();
    }
    sim.emit("path_update", { status: route ? "noPath" : "timeout", path: [] });
    return settle?.(route
      ? namedError("NoPath", "No path to the goal!")
      : namedError("Timeout", "Took to long to decide path to goal!"));
  }

  /** Stand in a cell, clearing it and building up to it as need be. Only ground that is `sought` drops. */
  enter({ x, y, z }, sought = null) {
    const { sim } = this;
    const { terrain } = sim;
    for (let height = y; height <= y + 1; height++) {
      if (!terrain.at(x, height, z).solid) continue;
      if (this.#isRubble(x, height, z, sought)) terrain.set(x, height, z, terrain.air);
      else breakBlock(sim, new Vec3(x, height, z));
    }
    for (let height = restingHeight(terrain, x, y, z); height < y; height++) {
      const item = sim.scaffolding(1);
      if (!item) break;
      sim.pack.take(item.id, 1);
      terrain.set(x, height, z, sim.catalog.kind(item.name));
    }
    sim.body.moveTo(new Vec3(x + 0.5, restingHeight(terrain, x, y, z), z + 0.5));
    pickUp(sim);
  }

  /** A real bot stands in the tunnel that it dug. This one gets the cells around it instead. */
  makeRoom(sought = null) {
    const { terrain, body } = this.sim;
    const { x, y, z } = body.cell;
    if (y >= SURFACE) return;
    for (let dx = -1; dx <= 1; dx++) {
      for (let dz = -1; dz <= 1; dz++) {
        for (let dy = 0; dy <= 1; dy++) {
          if (this.#isRubble(x + dx, y + dy, z + dz, sought)) terrain.set(x + dx, y + dy, z + dz, terrain.air);
        }
      }
    }
  }

  #isRubble(x, y, z, sought) {
    const { terrain } = this.sim;
    return terrain.isGround(x, y, z) && terrain.stratumAt(y).type !== sought;
  }
}

module.exports = { Travel };
