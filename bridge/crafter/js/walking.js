"use strict";
// The primitives that move the player. They decide nothing but the way.

const { requireName, requirePace, requirePoint } = require("./arguments");
const { SIZE, cellAt } = require("./player");
const { findRoute } = require("./routes");

const DEFAULT_STEPS = 100;
const WANDER_DISTANCE = 12;
// A longer route is kept while it lasts, as planning it again on every step would cost too much.
const SHORT_ROUTE = 12;

/** Plays one step of the route. False if a creature or a change has put the route out of date. */
function advance(player, route) {
  const { heading, turns } = route[0];
  const [x, y] = [player.x + heading.dx, player.y + heading.dy];
  const tile = player.tileAt(x, y);
  const isOpen = player.rules.walkable.includes(tile);
  const isTaken = player.creatureAt(x, y) !== undefined;
  if (tile === "lava" || (turns ? isOpen && !isTaken : isTaken)) return false;
  const { front } = player;
  const digs = !turns && !isOpen && front.x === x && front.y === y;
  player.act(digs ? "do" : heading.action);
  if (turns || isOpen) route.shift();
  return true;
}

/** Follows `plan()` until `hasArrived()`. Finding no way costs a step, so no loop spins for free. */
function walk(player, { plan, hasArrived, follows = false }, { maxSteps, until }) {
  const deadline = player.sight.time + maxSteps;
  let route = [];
  while (!hasArrived()) {
    const { time } = player.sight;
    if (until() || !(time < deadline)) return false;
    // `until` is the skill's own code, and may have moved the player.
    const isStale = player.sight.time !== time || (follows && route.length < SHORT_ROUTE);
    if (!isStale && route.length && advance(player, route)) continue;
    route = plan();
    if (!route || !advance(player, route)) {
      player.act("noop");
      return false;
    }
  }
  return true;
}

function moveToward(player, target, options) {
  const pace = requirePace(options, DEFAULT_STEPS, "moveToward");
  const { tiles, creatures } = player.rules;
  const named = typeof target === "string";
  if (named) requireName(target, [...tiles, ...creatures], "moveToward");
  const point = named ? null : requirePoint(target, "moveToward");
  const plan = () => {
    const cells = new Set(named ? player.cellsOf(target) : [cellAt(point.x, point.y)]);
    if (tiles.includes(target)) for (const { x, y } of player.creatures) cells.delete(cellAt(x, y));
    cells.delete(-1);
    const faces = (x, y, { dx, dy }) => cells.has(cellAt(x + dx, y + dy));
    return cells.size ? findRoute(player, faces, pace.dig) : null;
  };
  const hasArrived = () => {
    const { x, y, name } = player.front;
    return named ? name === target : x === point.x && y === point.y;
  };
  return walk(player, { plan, hasArrived, follows: creatures.includes(target) }, pace);
}

function moveTo(player, position, options) {
  const pace = requirePace(options, DEFAULT_STEPS, "moveTo");
  const point = requirePoint(position, "moveTo");
  const isThere = (x, y) => x === point.x && y === point.y;
  const plan = () => findRoute(player, isThere, pace.dig);
  return walk(player, { plan, hasArrived: () => isThere(player.x, player.y) }, pace);
}

/** Whether a step to (x, y) brings unseen tiles into view, next to a tile `along` if given. */
function reveals({ map, rules }, along) {
  const [halfWidth, halfHeight] = rules.view.map((length) => length >> 1);
  const wanted = rules.tiles.indexOf(along);
  return (x, y, { dx, dy }) => {
    const edge = cellAt(x + dx * halfWidth, y + dy * halfHeight);
    return map[edge] === 0 && (wanted < 0 || map[edge - dx * SIZE - dy] === wanted);
  };
}

function explore(player, options) {
  const pace = requirePace(options, DEFAULT_STEPS, "explore");
  const along = options?.along;
  if (along !== undefined) requireName(along, player.rules.tiles, "explore");
  const isFar = (x, y) => player.distanceTo(x, y) >= WANDER_DISTANCE;
  const isFarAlong = (x, y) => isFar(x, y) && player.tileAt(x, y) === along;
  const goals = [...(along ? [reveals(player, along), isFarAlong] : []), reveals(player), isFar];
  const plan = () => {
    for (const isGoal of goals) {
      const route = findRoute(player, isGoal, pace.dig);
      if (route) return route;
    }
    return null;
  };
  return walk(player, { plan, hasArrived: pace.until }, { ...pace, until: () => false });
}

function wait(player, options) {
  const { maxSteps, until } = requirePace(options, 1, "wait");
  for (let steps = 0; !until(); steps++) {
    if (!(steps < maxSteps)) return false;
    player.act("noop");
  }
  return true;
}

module.exports = { explore, moveTo, moveToward, wait };
