"use strict";
// The primitives that act on the tile in front. Crafter ignores an impossible action in silence;
// these throw instead, before any time is spent, and say what is wrong.

const { requireName } = require("./arguments");

const inFront = (player) => player.front.name ?? "the edge of the world";

function requireItems(player, needs, doing) {
  const lacking = player.lacks(needs);
  if (lacking.length) throw new Error(`${doing} needs ${lacking.join(" and ")}`);
}

function requireFront(player, names, doing) {
  if (!names.includes(player.front.name)) {
    throw new Error(`${doing} needs ${names.join(" or ")} in front, not ${inFront(player)}`);
  }
}

function collect(player) {
  const rules = player.rules.collect;
  requireFront(player, Object.keys(rules), "collecting");
  const rule = rules[player.front.name];
  requireItems(player, rule.require, `collecting ${player.front.name}`);
  const [item] = Object.keys(rule.receive);
  const before = player.count(item);
  player.act("do");
  return player.count(item) > before ? item : null;
}

function place(player, name) {
  const rule = player.rules.place[requireName(name, Object.keys(player.rules.place), "place")];
  requireItems(player, rule.uses, `placing ${name}`);
  requireFront(player, rule.where, `placing ${name}`);
  player.act(`place_${name}`);
}

function make(player, name) {
  const rule = player.rules.make[requireName(name, Object.keys(player.rules.make), "make")];
  requireItems(player, rule.uses, `making ${name}`);
  // There, Crafter looks for stations in a slice from -1, which is empty.
  if (player.x === 0 || player.y === 0) {
    throw new Error(`making ${name} cannot be done on the world's top or left edge`);
  }
  const around = [-1, 0, 1].flatMap((dx) =>
    [-1, 0, 1].map((dy) => player.tileAt(player.x + dx, player.y + dy)),
  );
  const absent = rule.nearby.filter((station) => !around.includes(station));
  if (absent.length) throw new Error(`making ${name} needs a ${absent.join(" and a ")} nearby`);
  player.act(`make_${name}`);
}

/** Health is not in the picture. A creature that survives is seen at most one tile further on. */
function strike(player) {
  const { x, y, name } = player.front;
  const near = () =>
    player.creatures.filter((c) => c.name === name && Math.abs(c.x - x) + Math.abs(c.y - y) <= 1);
  const before = near().length;
  player.act("do");
  return near().length < before;
}

function attack(player) {
  const targets = player.rules.creatures.filter((name) => name !== "arrow");
  requireFront(player, targets, "attacking");
  return strike(player);
}

function drink(player) {
  requireFront(player, ["water"], "drinking");
  player.act("do");
}

function eat(player) {
  requireFront(player, ["cow", "ripe_plant"], "eating");
  const isPlant = player.front.name === "ripe_plant";
  return strike(player) || isPlant;
}

function sleep(player) {
  const isRested = () => player.count("energy") === player.rules.items.energy.max;
  if (isRested()) throw new Error("sleeping needs energy below its maximum");
  do player.act("sleep");
  while (player.sight.sleeping);
  return isRested();
}

module.exports = { attack, collect, drink, eat, make, place, sleep };
