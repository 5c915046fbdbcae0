"use strict";
// Beds. A bed is one block here, which stands for both of its halves.

const { positionOf, read } = require("../api/errors");
const { canDigBlock } = require("./digging");

const NIGHT = [12541, 23458];
const SLEEP_MS = 5000;
const BED_RANGE = { across: 3, up: 2 };
const MONSTER_RANGE = { across: 8, up: 5 };

const isABed = (_, block) => String(read(block, "name")).endsWith("_bed");

function isWithin({ across, up }, bed, position) {
  const { x, y, z } = position.floored().minus(bed);
  return Math.max(Math.abs(x), Math.abs(z)) <= across && Math.abs(y) <= up;
}

function requireRestful(sim, bed) {
  if (sim.timeOfDay < NIGHT[0] || sim.timeOfDay > NIGHT[1]) {
    throw new Error("it's not night and it's not a thunderstorm");
  }
  if (sim.isSleeping) throw new Error("already sleeping");
  if (!isABed(sim, bed)) throw new Error("wrong block : not a bed block");
  const place = positionOf(bed, "bedBlock");
  if (!canDigBlock(sim, bed)) throw new Error("cant click the bed");
  if (!isWithin(BED_RANGE, place, sim.body.place)) throw new Error("the bed is too far");
  const disturbs = ({ row, position }) => row.category === "Hostile mobs" && isWithin(MONSTER_RANGE, place, position);
  if (sim.beings.inSight.some(disturbs)) throw new Error("there are monsters nearby");
}

function getUp(sim) {
  if (!sim.isSleeping) return;
  sim.isSleeping = false;
  sim.emit("wake");
}

async function sleep(sim, bed) {
  requireRestful(sim, bed);
  await sim.wait();
  sim.isSleeping = true;
  sim.emit("sleep");
  sim.services.setTimeout(() => {
    if (sim.isSleeping && sim.daylightCycle) sim.timeOfDay = 0;
    getUp(sim);
  }, SLEEP_MS);
}

async function wake(sim) {
  if (!sim.isSleeping) throw new Error("already awake");
  sim.server.send(() => getUp(sim));
}

module.exports = { sleeping: { methods: { isABed, sleep, wake }, live: { isSleeping: (sim) => sim.isSleeping } } };
