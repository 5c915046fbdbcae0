"use strict";
// The goals of mineflayer-pathfinder. Those that need a line of sight here need only the distance,
// and a block with a shape for the ray to end on.

const { crash, requireMethod } = require("./errors");
const { freezeClass } = require("./sharing");
const { Vec3 } = require("./vec3");

const { abs, floor } = Math;

/** The length of a walk in straight and diagonal steps. */
function stride(dx, dz) {
  return abs(abs(dx) - abs(dz)) + Math.min(abs(dx), abs(dz)) * Math.SQRT2;
}

/** The height between a block and a body that is two blocks tall. */
const rise = (node, block) => (node.y < block.y ? block.y - node.y - 1 : node.y - block.y);
const steps = (node, block) => abs(node.x - block.x) + rise(node, block) + abs(node.z - block.z);
const toCell = (node, cell) => stride(cell.x - node.x, cell.z - node.z) + abs(cell.y - node.y);
const toBlock = (node, block) => stride(block.x - node.x, block.z - node.z) + rise(node, block);
const squared = (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2;

const NEIGHBOURS = [[0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1], [-1, 0, 0], [1, 0, 0]];
const hasShape = (world, position) => world.getBlock(position)?.shapes.length > 0;

function aim(goal, x, y, z) {
  goal.x = floor(x);
  goal.y = floor(y);
  goal.z = floor(z);
}

class Goal {
  heuristic() { return 0; }
  isEnd() { return true; }
  hasChanged() { return false; }
  isValid() { return true; }
}

class GoalBlock extends Goal {
  constructor(x, y, z) {
    super();
    aim(this, x, y, z);
  }
  heuristic(node) { return toCell(node, this); }
  isEnd(node) { return squared(node, this) === 0; }
}

class GoalNear extends Goal {
  constructor(x, y, z, range) {
    super();
    aim(this, x, y, z);
    this.rangeSq = range * range;
  }
  heuristic(node) { return toCell(node, this); }
  isEnd(node) { return squared(node, this) <= this.rangeSq; }
}

class GoalXZ extends Goal {
  constructor(x, z) {
    super();
    this.x = floor(x);
    this.z = floor(z);
  }
  heuristic(node) { return stride(this.x - node.x, this.z - node.z); }
  isEnd(node) { return node.x === this.x && node.z === this.z; }
}

class GoalNearXZ extends Goal {
  constructor(x, z, range) {
    super();
    this.x = floor(x);
    this.z = floor(z);
    this.rangeSq = range * range;
  }
  heuristic(node) { return stride(this.x - node.x, this.z - node.z); }
  isEnd(node) { return (this.x - node.x) ** 2 + (this.z - node.z) ** 2 <= this.rangeSq; }
}

class GoalY extends Goal {
  constructor(y) {
    super();
    this.y = floor(y);
  }
  heuristic(node) { return abs(this.y - node.y); }
  isEnd(node) { return node.y === this.y; }
}

class GoalGetToBlock extends Goal {
  constructor(x, y, z) {
    super();
    aim(this, x, y, z);
  }
  heuristic(node) { return toBlock(node, this); }
  isEnd(node) { return steps(node, this) === 1; }
}

class GoalFollow extends Goal {
  constructor(entity, range) {
    super();
    this.entity = entity;
    aim(this, entity.position.x, entity.position.y, entity.position.z);
    this.rangeSq = range * range;
  }
  heuristic(node) { return toCell(node, this); }
  isEnd(node) { return squared(node, this) <= this.rangeSq; }
}

class GoalLookAtBlock extends Goal {
  constructor(pos, world, options = {}) {
    super();
    this.pos = pos;
    this.world = world;
    this.reach = options.reach || 4.5;
    this.entityHeight = options.entityHeight || 1.6;
  }
  heuristic(node) { return toBlock(node, this.pos); }
  isEnd(node) {
    const above = requireMethod(this.pos, "this.pos", "offset").offset(0, this.entityHeight, 0);
    if (requireMethod(node, "node", "distanceTo").distanceTo(above) > this.reach) return false;
    // The ray has to end on the very coordinates, which only whole numbers can be.
    const isCell = this.pos.equals(this.pos.floored());
    return hasShape(requireMethod(this.world, "this.world", "raycast"), this.pos) && isCell && steps(node, this.pos) > 0;
  }
}

class GoalBreakBlock extends Goal {
  constructor(x, y, z, bot, options = {}) {
    super();
    this.goal = new GoalLookAtBlock(new Vec3(x, y, z), bot, options);
  }
  heuristic(node) { return this.goal.heuristic(node); }
  // The plugin forgets to pass the node on.
  isEnd() { return crash("Cannot read properties of undefined (reading 'distanceTo')"); }
}

class GoalPlaceBlock extends Goal {
  #hasSupport;

  constructor(pos, world, options) {
    super();
    this.pos = requireMethod(pos, "pos", "floored").floored();
    this.world = world;
    this.options = { ...options, range: options.range || 5 };
    requireMethod(world, "this.world", "getBlock");
    this.#hasSupport = NEIGHBOURS.some((step) => hasShape(world, this.pos.offset(...step)));
  }
  heuristic(node) { return toBlock(node, this.pos); }
  isEnd(node) {
    const inRange = squared(node, this.pos.offset(0, -2, 0)) <= this.options.range ** 2;
    if (!this.#hasSupport || !inRange || steps(node, this.pos) === 0) return false;
    return this.options.LOS === false || !hasShape(this.world, this.pos);
  }
}

class GoalCompositeAny extends Goal {
  constructor(goals = []) {
    super();
    this.goals = goals;
  }
  push(goal) { this.goals.push(goal); }
  heuristic(node) {
    return Math.min(Number.MAX_VALUE, ...this.goals.map((goal) => goal.heuristic(node)));
  }
  isEnd(node) { return this.goals.some((goal) => goal.isEnd(node)); }
}

class GoalCompositeAll extends Goal {
  constructor(goals = []) {
    super();
    this.goals = goals;
  }
  push(goal) { this.goals.push(goal); }
  heuristic(node) {
    return Math.max(Number.MIN_VALUE, ...this.goals.map((goal) => goal.heuristic(node)));
  }
  isEnd(node) { return this.goals.every((goal) => goal.isEnd(node)); }
}

class GoalInvert extends Goal {
  constructor(goal) {
    super();
    this.goal = goal;
  }
  heuristic(node) { return -this.goal.heuristic(node); }
  isEnd(node) { return !this.goal.isEnd(node); }
}

const goals = Object.freeze({
  Goal, GoalBlock, GoalNear, GoalXZ, GoalNearXZ, GoalY, GoalGetToBlock, GoalFollow,
  GoalLookAtBlock, GoalBreakBlock, GoalPlaceBlock, GoalCompositeAny, GoalCompositeAll, GoalInvert,
});
Object.values(goals).forEach(freezeClass);

module.exports = { goals };
