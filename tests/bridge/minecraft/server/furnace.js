"use strict";

const [INPUT, FUEL, OUTPUT] = [0, 1, 2];
const COOK_TICKS = 200;

function takeOne(slots, slot) {
  if (--slots[slot].count === 0) slots[slot] = null;
}

/** Advance a furnace by one tick, and give the slots that changed. */
function tickFurnace(server, game, furnace) {
  const { slots } = furnace;
  const changed = [];
  const product = game.smelting[slots[INPUT]?.name];
  const canCook = product && (!slots[OUTPUT] || slots[OUTPUT].name === product);
  furnace.fire = Math.max((furnace.fire ?? 0) - 1, 0);
  if (furnace.fire === 0 && canCook && slots[FUEL]) {
    furnace.fire = furnace.fullFire = game.fuels[slots[FUEL].name];
    takeOne(slots, FUEL);
    changed.push(FUEL);
  }
  furnace.progress = canCook && furnace.fire > 0 ? (furnace.progress ?? 0) + 1 : 0;
  if (furnace.progress === COOK_TICKS) {
    furnace.progress = 0;
    takeOne(slots, INPUT);
    slots[OUTPUT] = server.newItem(product, (slots[OUTPUT]?.count ?? 0) + 1);
    changed.push(INPUT, OUTPUT);
  }
  return changed;
}

/** The window's properties, as [property, value], each total before its share. */
function furnaceGauges({ fire, fullFire, progress }) {
  return [
    [1, fullFire ?? 0],
    [0, fire],
    [3, COOK_TICKS],
    [2, progress],
  ];
}

function refusesItem(game, slot, item) {
  return slot === OUTPUT || (slot === FUEL && !game.fuels[item.name]);
}

module.exports = { furnaceGauges, refusesItem, tickFurnace };
