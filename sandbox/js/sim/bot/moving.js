"use strict";
// mineflayer-pathfinder, and the keys that move the bot by hand.

const { assert, read, requireMethod } = require("../api/errors");
const { Vec3 } = require("../api/vec3");
const { pathTool } = require("../world/hands");
const { routeTo } = require("../world/routes");

const CONTROLS = ["forward", "back", "left", "right", "jump", "sprint", "sneak"];
const FAR = 1024;

const requireGoal = (goal) => requireMethod(goal, "stateGoal", "isValid");

function setGoal(sim, goal, dynamic = false, settle = null) {
  sim.travel.pursue(goal ? requireGoal(goal) : null, settle, dynamic);
  sim.emit("goal_updated", goal, dynamic);
  sim.travel.heedStop();
}

function goto(sim, goal) {
  return new Promise((resolve, reject) => {
    setGoal(sim, goal, false, (error) => (error ? reject(error) : resolve()));
  });
}

function setMovements(sim, movements) {
  sim.movements = requireMethod(movements, "stateMovements", "safeToBreak");
  sim.travel.heedStop();
}

/** A path of one step: to its end. */
function getPathTo(sim, movements, goal) {
  const route = routeTo(sim, requireGoal(goal), { mayDig: read(movements, "canDig") });
  const status = route.reached ? "success" : "partial";
  const cost = route.cell.distanceTo(sim.body.cell);
  const path = cost > 0 ? [Object.assign(route.cell, { toBreak: [], toPlace: [] })] : [];
  return { status, cost, path, time: 0 };
}

const pathfinder = {
  methods: {
    getPathTo, goto, setMovements,
    stop: (sim) => sim.travel.stop(),
    setGoal: (sim, goal, dynamic) => setGoal(sim, goal, dynamic),
    bestHarvestTool: (sim, block) => sim.pack.shown[pathTool(sim, requireMethod(block, "block", "digTime"))?.slot] ?? null,
    isMoving: (sim) => sim.travel.isMoving,
    isMining: () => false,
    isBuilding: () => false,
  },
  lazy: {
    thinkTimeout: () => 5000,
    tickTimeout: () => 40,
    searchRadius: () => -1,
    enablePathShortcut: () => false,
    LOSWhenPlacingBlocks: () => true,
  },
  live: {
    goal: (sim) => sim.travel.goal,
    movements: (sim) => (sim.movements ??= new sim.classes.Movements(sim.bot)),
  },
};

/** Walk the way that the keys point, over whatever is there, until they change. */
function steer({ body, controls, needs, travel }) {
  const ahead = Number(Boolean(controls.forward)) - Number(Boolean(controls.back));
  const aside = Number(Boolean(controls.right)) - Number(Boolean(controls.left));
  if (travel.goal) return;
  travel.halt();
  if (ahead === 0 && aside === 0) return;
  const sin = Math.sin(body.yaw), cos = Math.cos(body.yaw);
  const heading = new Vec3(aside * cos - ahead * sin, 0, -aside * sin - ahead * cos);
  body.walkTo(body.cell.plus(heading.scaled(FAR)).rounded(), { byKeys: true, sprints: controls.sprint && needs.canSprint });
}

function getControlState(sim, control) {
  assert(CONTROLS.includes(control), `invalid control: ${control}`);
  return sim.controls[control] ?? false;
}

function setControlState(sim, control, state) {
  const before = getControlState(sim, control);
  assert(typeof state === "boolean", `invalid state: ${state}`);
  if (state === before) return;
  sim.controls[control] = state;
  if (control === "jump") sim.body.setJumping(state);
  else if (control !== "sprint" && control !== "sneak") steer(sim);
}

function clearControlStates(sim) {
  for (const control of Object.keys(sim.controls)) setControlState(sim, control, false);
}

function controlState(sim) {
  const key = (control) => [control, {
    enumerable: true,
    get: () => getControlState(sim, control),
    set: (state) => setControlState(sim, control, state),
  }];
  return Object.defineProperties({}, Object.fromEntries(CONTROLS.map(key)));
}

const moving = {
  methods: { clearControlStates, getControlState, setControlState },
  lazy: { controlState, pathfinder: (sim) => new sim.classes.Pathfinder(sim) },
};

module.exports = { clearControlStates, moving, pathfinder, setGoal };
