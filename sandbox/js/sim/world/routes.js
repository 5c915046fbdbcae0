"use strict";
// Where a goal ends. No route is planned: the bot gets to any cell that it could stand in, and
// tunnels to those in the ground.

const { goals } = require("../api/goals");
const { Vec3 } = require("../api/vec3");
const { restingHeight } = require("./body");
const { roomAround } = require("./enclosures");
const { BOTTOM, TOP, WORLD_EDGE } = require("./geography");

/** From this deep or less, a bot that is sent across country climbs out first. */
const SHALLOW = 8;
/** About how far from a block the bot stops when it is to look at it or place it. */
const ARM = 4;
const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1]];

/** The nearest height at which the bot can stand in a column, when it may or may not tunnel. */
function footing(terrain, x, from, z, mayDig) {
  const blocks = (y) => terrain.at(x, y, z).solid && !(mayDig && terrain.isGround(x, y, z));
  let y = Math.min(Math.max(from, BOTTOM + 1), TOP);
  while (blocks(y) || blocks(y + 1)) y++;
  return restingHeight(terrain, x, y, z);
}

/** Where a walk that is cut off in a cell leaves the bot: beside a trunk, say, and not on top of it. */
function footingAround(terrain, { x, y, z }) {
  const places = [[0, 0], ...SIDES].values().map(([dx, dz]) => new Vec3(x + dx, footing(terrain, x + dx, y, z + dz, true), z + dz));
  return places.find((place) => place.y <= y + 1) ?? new Vec3(x, footing(terrain, x, y, z, true), z);
}

/** The columns to try around a target: on the way from the bot, then beside it, then its own. */
function columnsAround(target, here, range) {
  const dx = here.x - target.x, dz = here.z - target.z;
  const onTheWay = (distance) => {
    const share = Math.min(distance / (Math.hypot(dx, dz) || 1), 1);
    return [Math.trunc(dx * share), Math.trunc(dz * share)];
  };
  const sides = SIDES.toSorted((a, b) => (b[0] - a[0]) * dx + (b[1] - a[1]) * dz);
  return [onTheWay(range), ...(range > 2 ? [onTheWay(2)] : []), ...sides, [0, 0]];
}

class Router {
  constructor(sim, { mayDig = sim.movements?.canDig ?? true, mayBuild = true }) {
    this.sim = sim;
    this.terrain = sim.terrain;
    this.here = sim.body.cell;
    this.mayDig = mayDig;
    this.mayBuild = mayBuild;
  }

  /** `{cell, reached}`, where `cell` is as near as it gets. */
  resolve(goal) {
    if (goal.isEnd(this.here)) return { cell: this.here, reached: true };
    if (goal instanceof goals.GoalInvert) return this.#away(goal);
    if (Array.isArray(goal.goals)) return this.#composite(goal);
    const target = this.#target(goal);
    const isPlace = Math.max(Math.abs(target.x), Math.abs(target.y), Math.abs(target.z)) < WORLD_EDGE;
    return isPlace ? this.#near(goal, target) : { cell: this.here, reached: false };
  }

  #target(goal) {
    const { here, terrain: { ground } } = this;
    if (goal.pos) return goal.pos.floored();
    if (goal instanceof goals.GoalY) return new Vec3(here.x, goal.y, here.z);
    if (goal instanceof goals.GoalXZ || goal instanceof goals.GoalNearXZ) {
      return new Vec3(goal.x, here.y >= ground - SHALLOW ? ground : here.y, goal.z);
    }
    if (!("x" in goal)) this.sim.unsupported("a pathfinder goal of the skill's own");
    return new Vec3(goal.x, goal.y, goal.z);
  }

  #near(goal, target) {
    const { terrain, here, mayDig } = this;
    const range = goal.pos ? ARM : Math.sqrt(goal.rangeSq ?? 0) || 0;
    const columns = columnsAround(target, here, range);
    const attempt = (heightIn) => {
      for (const [dx, dz] of columns) {
        const cell = new Vec3(target.x + dx, 0, target.z + dz);
        cell.y = heightIn(cell.x, cell.z);
        if (goal.isEnd(cell)) return { cell, reached: true };
      }
      return null;
    };
    const open = (x, z) => footing(terrain, x, target.y, z, false);
    const tunnel = (x, z) => footing(terrain, x, target.y, z, true);
    const ways = !mayDig ? [open] : target.y < terrain.ground - 3 ? [tunnel] : [open, tunnel];
    for (const way of ways) {
      const found = attempt(way);
      if (found) return found;
    }
    const forced = !this.mayBuild ? null : attempt((x, z) => (this.#canForce(x, target.y, z) ? target.y : NaN));
    return forced ?? { cell: new Vec3(target.x, ways.at(-1)(target.x, target.z), target.z), reached: false };
  }

  /** Whether breaking what is there, and building up from below, gets the bot into a cell. */
  #canForce(x, y, z) {
    const { terrain, sim } = this;
    const yields = (kind) => !kind.solid || (this.mayDig && sim.mayBreak(kind));
    if (y <= BOTTOM || y > TOP || !yields(terrain.at(x, y, z)) || !yields(terrain.at(x, y + 1, z))) {
      return false;
    }
    return restingHeight(terrain, x, y, z) === y || sim.scaffolding(y - restingHeight(terrain, x, y, z));
  }

  #composite(goal) {
    const byEffort = goal.goals.toSorted((a, b) => a.heuristic(this.here) - b.heuristic(this.here));
    for (const part of byEffort) {
      const end = this.resolve(part);
      if (end.reached && goal.isEnd(end.cell)) return end;
    }
    return { cell: this.here, reached: false };
  }

  #away(goal) {
    const { here } = this;
    for (let distance = 1; distance <= 256; distance *= 2) {
      for (const [dx, dz] of SIDES) {
        const cell = here.offset(dx * distance, 0, dz * distance);
        cell.y = footing(this.terrain, cell.x, here.y, cell.z, this.mayDig);
        if (goal.isEnd(cell)) return { cell, reached: true };
      }
    }
    return { cell: here, reached: false };
  }
}

/** `{cell, reached, isShutIn}`. Nothing on the way stops the bot but walls all around it, or around the goal. */
function routeTo(sim, goal, means = {}) {
  const router = new Router(sim, means);
  const { here, mayDig } = router;
  const room = roomAround(sim, here, mayDig);
  if (room) {
    const nearest = room.reduce((best, cell) => (goal.heuristic(cell) < goal.heuristic(best) ? cell : best));
    const cell = room.find((each) => goal.isEnd(each));
    return { cell: cell ?? nearest, reached: Boolean(cell), isShutIn: true };
  }
  const route = router.resolve(goal);
  const closed = route.reached && roomAround(sim, route.cell, mayDig);
  // A pit that the bot cannot leave is still one that it can drop into.
  if (!closed || closed.some(({ x, y, z }) => !sim.terrain.at(x, y + 2, z).solid && y < here.y)) return route;
  const isOutside = (cell) => !closed.some((each) => each.equals(cell)) && !sim.terrain.at(cell.x, cell.y, cell.z).solid;
  const way = here.minus(route.cell).unit();
  const steps = Array.from({ length: Math.ceil(here.distanceTo(route.cell)) }, (_, n) => route.cell.plus(way.scaled(n)).rounded());
  const cell = steps.find(isOutside) ?? here;
  return { cell, reached: goal.isEnd(cell) };
}

module.exports = { footing, footingAround, routeTo };
