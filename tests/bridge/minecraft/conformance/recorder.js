"use strict";
// What each generated skill calls first. `step` makes one call and writes down all that came of it.
/* global mcData, GoalBlock */
/* eslint no-unused-vars: ["error", { varsIgnorePattern: "^record$" }] */

function record(bot) {
  const home = bot.entity.position.floored();
  const cell = (x, y, z) => home.offset(x, y, z);
  const at = (x, y, z) => bot.blockAt(cell(x, y, z));
  const id = (name) => mcData.itemsByName[name].id;
  const mob = () => bot.nearestEntity(({ name }) => name === "chicken");
  const recipe = (name) => bot.recipesFor(id(name), null, 1, true)[0] ?? bot.recipesAll(id(name), null, true)[0];
  // Skills keep an Item for as long as they like, so each is looked up only once.
  const kept = {};
  const item = (name) => (kept[name] ??= bot.inventory.findInventoryItem(name));

  const EVENTS = [
    "blockPlaced", "collectBlock_finished", "diggingAborted", "diggingCompleted", "goal_reached", "path_stop",
    "startedAttacking", "stoppedAttacking", "windowClose", "windowOpen",
  ];
  const PICKUP_TICKS = 13;
  const lookAhead = () => bot.look(0.8, -0.5, true);
  const log = [];
  let events = [];
  let blocks = {};
  const listeners = EVENTS.map((event) => [event, () => events.push(event)]);
  listeners.push(["blockUpdate", (before, after) => {
    if (before.name !== after.name) blocks[after.position.minus(home)] = after.name;
  }]);
  for (const listener of listeners) bot.on(...listener);

  /** A trace cuts long text short, so the log comes back in pieces. */
  function report() {
    for (const listener of listeners) bot.removeListener(...listener);
    return JSON.stringify(log).match(/.{1,5000}/g);
  }

  function shown(value) {
    if (value === undefined) return "undefined";
    if (typeof value !== "object" || value === null) return typeof value === "function" ? "function" : value;
    if (Array.isArray(value)) return value.map(shown);
    if (value.slots) return `window ${value.type}`;
    if (value.stackSize) return `${value.count} ${value.name} in slot ${value.slot}`;
    if (value.boundingBox) return `${value.name} at ${value.position.minus(home)}`;
    if (value.position) return `entity ${value.name}`;
    if (value.delta) return value.delta.map(({ id, count }) => `${count} ${mcData.items[id].name}`).join();
    return value.floored ? String(value.floored().minus(home)) : "object";
  }

  function tally(items) {
    const counts = {};
    // The test server drops only what is certain.
    for (const { name, count } of items) if (name !== "feather") counts[name] = (counts[name] ?? 0) + count;
    return counts;
  }

  /** Where a walk ends and where the bot then looks is the pathfinder's choice, so each step begins at home. */
  async function goHome() {
    bot.pvp.forceStop();
    bot.clearControlStates();
    if (bot.pathfinder.goal) bot.pathfinder.setGoal(null);
    if (bot.entity.position.distanceTo(cell(0.5, 0, 0.5)) < 0.01) return;
    await bot.waitForTicks(8);
    await bot.pathfinder.goto(new GoalBlock(home.x, home.y, home.z)).catch(() => {});
    await bot.waitForTicks(2);
    await lookAhead();
  }

  async function step(acts, call) {
    if (log.length === 0) await lookAhead();
    const entry = {};
    log.push(entry);
    events = [];
    blocks = {};
    try {
      entry.result = shown(await call());
    } catch (error) {
      entry.error = [error.name, error.message];
    }
    if (!acts) return;
    entry["inventory at once"] = tally(bot.inventory.items());
    entry["moving at once"] = bot.pathfinder.isMoving();
    entry.events = events.slice();
    await bot.waitForTicks(2);
    if (Object.values(bot.entities).some(({ name }) => name === "item")) await bot.waitForTicks(PICKUP_TICKS);
    const open = bot.currentWindow;
    Object.assign(entry, {
      inventory: tally(bot.inventory.items()),
      equipment: bot.entity.equipment.map((worn) => worn?.name ?? null),
      window: open && [open.type, tally(open.containerItems()), tally(open.items())],
      blocks: { ...blocks },
    });
    await goHome();
  }

  return { at, cell, home, id, item, mob, recipe, report, step };
}
