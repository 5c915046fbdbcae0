"use strict";
// The bot's trips, one at a time, and what it leaves behind where it stops.

const { namedError } = require("../api/errors");
const { goals } = require("../api/goals");
const { Vec3 } = require("../api/vec3");
const { TICK_MS, restingHeight } = require("./body");
const { hold, pathTool, timeWith } = require("./hands");
const { changeBlock, harvest, pickUp } = require("./matter");
const { footingAround, routeTo } = require("./routes");
const { scatter } = require("./scatter");
const { digThrough, planTunnel } = require("./tunnels");

/** After this much travel, what a world keeps `distant` comes into sight. */
const EXPLORING_MS = 3500;
const THINKING_MS = 5000;
/** The pathfinder heeds `stop` when it gets to the next cell. */
const STEP_MS = 200;
const EXHAUSTION_PER_BLOCK = 0.1;
const ENDINGS = {
  GoalChanged: "The goal was changed before it could be completed!",
  PathStopped: "Path was stopped before it could be completed! Thus, the desired goal was not reached.",
  NoPath: "No path to the goal!",
  Timeout: "Took to long to decide path to goal!",
};

class Travel {
  goal = null;
  /** Set by `pathfinder.stop()`, until a walk or a new goal takes notice of it. */
  mustStop = false;
  #trip = null;
  #onStop = null;

  constructor(sim, distant, travelled) {
    this.sim = sim;
    this.distant = distant;
    this.travelled = travelled;
  }

  get isMoving() { return this.sim.body.walk !== null && !this.sim.body.walk.byKeys; }

  /** Pursue a goal, or none, from the next tick on. `settle` hears how it ends: with an error, or without. */
  pursue(goal, settle = null, dynamic = false) {
    this.#abandon("GoalChanged");
    if (!goal) return;
    this.goal = goal;
    this.#trip = { timers: [], settle, dynamic, since: this.sim.now, hopeless: false };
    this.#after(TICK_MS, () => this.#plan());
  }

  stop(onStop = null) {
    this.mustStop = true;
    this.#onStop ??= onStop;
    if (this.#trip && this.isMoving) this.#after(STEP_MS, () => this.heedStop());
  }

  heedStop() {
    if (!this.mustStop) return;
    this.mustStop = false;
    this.#abandon("PathStopped");
    this.sim.emit("path_stop");
    this.#onStop?.();
    this.#onStop = null;
  }

  #after(ms, act) { this.#trip.timers.push(this.sim.services.setTimeout(act, ms)); }

  #settle(ending, trip = this.#trip) {
    const { settle } = trip;
    trip.settle = null;
    settle?.(ending && namedError(ending, ENDINGS[ending]));
  }

  #plan() {
    const { sim, goal } = this;
    const trip = this.#trip;
    const here = sim.body.cell;
    if (goal.isEnd(here)) return this.#reach();
    const { cell, reached, isShutIn } = routeTo(sim, goal);
    if (!reached && !isShutIn && goal instanceof goals.GoalPlaceBlock && this.#breakInto(goal.pos)) return undefined;
    // `goto` takes an empty path for a success, and that is the path if no step gets nearer.
    const isStuck = !reached && !(goal.heuristic(cell) < goal.heuristic(here));
    trip.hopeless = !reached;
    if (isStuck) {
      this.#close();
      this.#settle(null, trip);
    } else {
      this.#walk(cell, reached);
      // The search runs out of cells at once where the bot is shut in, and out of time in the open.
      if (!reached && isShutIn) this.#settle("NoPath");
    }
    const status = reached ? "success" : isShutIn ? "noPath" : "partial";
    return sim.emit("path_update", { status, path: isStuck ? [] : [cell] });
  }

  /**
   * While it searches in vain, the pathfinder heads for the very cell, and digs what is in it. If that
   * is done before the search gives up, a block can be placed there after all. Gives whether it is.
   */
  #breakInto(cell) {
    const { sim } = this;
    const kind = sim.terrain.at(cell.x, cell.y, cell.z);
    if (!kind.solid || sim.movements?.canDig === false || !sim.mayBreak(kind)) return false;
    const tool = pathTool(sim, kind.row);
    const ms = sim.body.place.distanceTo(cell) * STEP_MS + timeWith(sim, kind.row, tool);
    if (!(ms < THINKING_MS)) return false;
    this.#after(ms, () => {
      if (tool && !sim.openWindow) hold(sim, tool.slot);
      changeBlock(sim, cell, sim.terrain.air);
      harvest(sim, cell, kind);
      sim.emit("diggingCompleted", sim.blockAt(cell));
      if (this.#trip) this.#plan();
    });
    return true;
  }

  #walk(cell, reached) {
    const { body } = this.sim;
    const way = cell.minus(body.cell);
    body.turn(Math.atan2(-way.x, -way.z), 0);
    const duration = Math.max(this.setOut(cell), TICK_MS);
    this.#after(duration, () => {
      this.enter(cell);
      if (reached) this.#reach();
      else if (duration >= THINKING_MS) this.#close();
    });
    if (!reached) this.#after(THINKING_MS - 1, () => this.#giveUp(duration < THINKING_MS));
    if (this.mustStop) this.stop();
    // A skill that does not wait for the end of its walk is looking around on the way.
    if (this.distant && !this.#trip.settle && this.travelled + duration > EXPLORING_MS) {
      this.#after(EXPLORING_MS - this.travelled, () => this.#reveal());
    }
  }

  #reach() {
    const { goal } = this;
    const trip = this.#trip;
    if (!trip) return;
    this.#close();
    if (trip.dynamic) return;
    this.goal = null;
    this.#settle(null, trip);
    this.sim.emit("goal_reached", goal);
  }

  #giveUp(hasArrived) {
    const { sim } = this;
    this.#settle("Timeout");
    if (hasArrived) this.#close();
    sim.emit("path_update", { status: "timeout", path: [sim.body.cell] });
  }

  /** Stop wherever the bot has got to. */
  #abandon(ending) {
    this.goal = null;
    const trip = this.#trip;
    if (!trip) return;
    this.#close();
    this.#settle(ending, trip);
    this.halt();
  }

  halt() {
    const { body, terrain } = this.sim;
    if (!body.walk) return;
    const { byKeys } = body.walk;
    const { y } = body.cell;
    this.enter(footingAround(terrain, body.cell));
    this.makeRoom();
    // The pathfinder keeps clear of cliffs and lava, and the keys do not.
    if (byKeys) body.land(y);
  }

  #close() {
    if (!this.#trip) return;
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

  /** Have the pathfinder take the bot to a cell, and give the milliseconds that it will need. */
  setOut(cell) {
    const { sim } = this;
    const tunnel = sim.movements?.canDig === false ? null : planTunnel(sim, sim.body.cell, cell);
    const sprints = !tunnel && sim.needs.canSprint && sim.movements?.allowSprinting !== false;
    return sim.body.walkTo(cell, { tunnel, sprints });
  }

  /** Stand in a cell, clearing it and building up to it as need be. */
  enter({ x, y, z }) {
    const { sim } = this;
    const { body, terrain } = sim;
    const { walk, walked } = body;
    for (const [kind, count] of walk?.tunnel?.counts ?? []) digThrough(sim, kind, Math.round(count * walked));
    for (let height = y + 1; height >= y; height--) this.#clear(new Vec3(x, height, z));
    for (let height = restingHeight(terrain, x, y, z); height < y; height++) {
      const item = sim.scaffolding(1);
      if (!item) break;
      sim.pack.take(item.id, 1);
      terrain.set(x, height, z, sim.catalog.kind(item.name));
    }
    body.moveTo(new Vec3(x + 0.5, restingHeight(terrain, x, y, z), z + 0.5));
    pickUp(sim, walk?.from);
    if (walk?.sprints) sim.needs.exert(walk.from.distanceTo(body.place) * EXHAUSTION_PER_BLOCK);
    sim.threats.notice(true);
  }

  #clear(cell) {
    const { sim } = this;
    const kind = sim.terrain.at(cell.x, cell.y, cell.z);
    if (!kind.solid) return;
    sim.containers.remove(cell);
    changeBlock(sim, cell, sim.terrain.air);
    digThrough(sim, kind, 1);
  }

  /** A real bot stands in the tunnel that it dug. This one gets the cells around it, unless they are `sought`. */
  makeRoom(sought = null) {
    const { terrain, body } = this.sim;
    const { x, y, z } = body.cell;
    if (y >= terrain.ground - 1) return;
    for (let dx = -1; dx <= 1; dx++) {
      for (let dz = -1; dz <= 1; dz++) {
        for (let height = y; height <= y + 1; height++) {
          const isRubble = terrain.isGround(x + dx, height, z + dz) && terrain.stratumAt(height).type !== sought;
          if (isRubble) terrain.set(x + dx, height, z + dz, terrain.air);
        }
      }
    }
  }
}

module.exports = { Travel };
