"use strict";
// The `bot` that skills hold. It reads the player's own knowledge, and gives out only copies.

const { requireName, requireNames, requirePoint } = require("./arguments");
const { pointOf } = require("./player");

const MOST_CHAT = 1000;

function blockAt(player, { x, y }) {
  const name = player.tileAt(x, y);
  return name && { name, position: { x, y }, walkable: player.rules.walkable.includes(name) };
}

function findBlocks(player, { matching, maxDistance = Infinity, count = 1 } = {}) {
  const found = [];
  for (const name of requireNames(matching, player.rules.tiles, "findBlock")) {
    for (const cell of player.cellsOf(name)) {
      const point = pointOf(cell);
      const distance = player.distanceTo(point.x, point.y);
      if (distance <= maxDistance) (found[distance] ??= []).push(point);
    }
  }
  return found.flat().slice(0, count);
}

function createInventory(player) {
  const { carried } = player.rules;
  return {
    count: (name) => player.count(requireName(name, carried, "inventory.count")),
    items: () =>
      carried.map((name) => ({ name, count: player.count(name) })).filter(({ count }) => count),
  };
}

function createBot(player, said) {
  const entityOf = ({ name, x, y }) => ({ name, position: { x, y } });
  const bot = {
    inventory: createInventory(player),
    get daylight() {
      return player.sight.daylight;
    },
    get time() {
      return player.sight.time;
    },
    get position() {
      return { x: player.x, y: player.y };
    },
    get facing() {
      return { x: player.sight.facing[0], y: player.sight.facing[1] };
    },
    get entities() {
      return player.creatures.map(entityOf);
    },
    distanceTo(position) {
      const { x, y } = requirePoint(position, "distanceTo");
      return player.distanceTo(x, y);
    },
    blockAt: (position) => blockAt(player, requirePoint(position, "blockAt")),
    findBlocks: (options) => findBlocks(player, options),
    findBlock(options) {
      const [position] = findBlocks(player, { ...options, count: 1 });
      return position ? blockAt(player, position) : null;
    },
    nearestEntity(name, maxDistance = Infinity) {
      const names = requireNames(name, player.rules.creatures, "nearestEntity");
      const nearest = player.creatures.find((creature) => names.includes(creature.name));
      return nearest && nearest.distance <= maxDistance ? entityOf(nearest) : null;
    },
    chat(message) {
      if (said.length < MOST_CHAT) said.push(String(message).slice(0, MOST_CHAT));
    },
  };
  for (const vital of player.rules.vitals) {
    Object.defineProperty(bot, vital, { enumerable: true, get: () => player.count(vital) });
  }
  return bot;
}

function look(player) {
  const [width, height] = player.rules.view;
  const offsets = (length) => Array.from({ length }, (_, index) => index - (length >> 1));
  return offsets(height).map((dy) =>
    offsets(width).map((dx) => (dx || dy ? player.nameAt(player.x + dx, player.y + dy) : "player")),
  );
}

module.exports = { createBot, look };
