"use strict";
// Shortest ways over the tiles that the player has seen.

const { SIZE } = require("./player");

const DIRECTIONS = [
  { action: "move_left", dx: -1, dy: 0 },
  { action: "move_right", dx: 1, dy: 0 },
  { action: "move_up", dx: 0, dy: -1 },
  { action: "move_down", dx: 0, dy: 1 },
];
// To cut through a tile is to turn to it, collect it and step in.
const DIG_STEPS = 3;

/** The steps that it takes to enter each kind of tile. Zero stands for never. */
function entryCosts(player, dig) {
  const { tiles, walkable, collect } = player.rules;
  return tiles.map((name) => {
    if (walkable.includes(name)) return 1;
    const rule = collect[name];
    const clears = rule && walkable.includes(rule.leaves) && !player.lacks(rule.require).length;
    return dig && clears ? DIG_STEPS : 0;
  });
}

/**
 * The moves to the nearest goal, or null. A goal is a tile *and* a heading, since the player can
 * turn to open ground only by stepping onto it: `isGoal(x, y, heading)` is asked of each pose.
 */
function findRoute(player, isGoal, dig) {
  const { map } = player;
  const costs = entryCosts(player, dig);
  const occupied = new Set(player.creatures.map(({ x, y }) => x * SIZE + y));
  const headings = straightFirst(player.sight.facing);
  const reached = new Uint8Array(SIZE * SIZE);
  const rings = [[{ x: player.x, y: player.y, heading: null, from: null }]];
  for (let cost = 0; cost < rings.length; cost++) {
    const ring = rings[cost] ?? [];
    player.think(ring.length);
    for (const pose of ring) {
      if (pose.from && isGoal(pose.x, pose.y, pose.heading)) return movesTo(pose);
      if (reached[pose.x * SIZE + pose.y]) continue;
      reached[pose.x * SIZE + pose.y] = 1;
      for (const heading of headings) {
        const x = pose.x + heading.dx;
        const y = pose.y + heading.dy;
        if (x < 0 || x >= SIZE || y < 0 || y >= SIZE) continue;
        const cell = x * SIZE + y;
        const tile = map[cell];
        const price = occupied.has(cell) ? 0 : costs[tile];
        if (price && (!reached[cell] || isGoal(x, y, heading))) {
          (rings[cost + price] ??= []).push({ x, y, heading, from: pose, turns: false });
        }
        if (price !== 1 && isGoal(pose.x, pose.y, heading) && player.rules.tiles[tile] !== "lava") {
          (rings[cost + 1] ??= []).push({ x: pose.x, y: pose.y, heading, from: pose, turns: true });
        }
      }
    }
  }
  return null;
}

function straightFirst([dx, dy]) {
  const ahead = (heading) => heading.dx * dx + heading.dy * dy;
  return [...DIRECTIONS].sort((a, b) => ahead(b) - ahead(a));
}

function movesTo(pose) {
  const moves = [];
  for (let at = pose; at.from; at = at.from) moves.push(at);
  return moves.reverse();
}

module.exports = { findRoute };
