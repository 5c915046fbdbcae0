"use strict";
// Tables, furnaces and chests in the world.

const { recipeBook } = require("./crafting");
const { furnaceGauges, tickFurnace } = require("./furnace");
const { PlayerWindows } = require("./windows");

const KINDS = {
  chest: { type: "minecraft:generic_9x3", size: 27 },
  crafting_table: { type: "minecraft:crafting", size: 10 },
  furnace: { type: "minecraft:furnace", size: 3 },
};

function addContainers(server, game) {
  const { registry } = server;
  const Item = require("prismarine-item")(registry);
  const containers = new Map();
  const rules = { game, craft: recipeBook(registry) };

  server.newItem = (name, count) => new Item(registry.itemsByName[name].id, count);
  server.containerAt = (position, kind) => {
    const key = String(position);
    const { type, size } = KINDS[kind];
    if (!containers.has(key)) containers.set(key, { kind, type, slots: Array(size).fill(null) });
    return containers.get(key);
  };
  /** Gives what it held. */
  server.removeContainer = (position) => {
    const slots = containers.get(String(position))?.slots ?? [];
    containers.delete(String(position));
    return slots.filter(Boolean);
  };

  for (const kind of Object.keys(KINDS)) {
    server.onBlockInteraction(kind, ({ block, player }) => {
      if (!player.crouching) player.windows.open(server.containerAt(block.position, kind));
      return !player.crouching;
    });
  }

  server.on("newPlayer", (player) => {
    player.windows = new PlayerWindows(player, registry, rules);
    player.give = (name, count) => player.windows.give(registry.itemsByName[name], count);
    player.sendWindow = () => player.windows.sendAll();
  });

  server.on("tick", () => {
    for (const furnace of containers.values()) {
      if (furnace.kind !== "furnace") continue;
      const changed = tickFurnace(server, game, furnace);
      for (const { windows } of server.players) {
        if (windows.container !== furnace) continue;
        for (const slot of changed) windows.sendSlot(slot);
        for (const [property, value] of furnaceGauges(furnace)) windows.sendGauge(property, value);
      }
    }
  });
}

module.exports = { addContainers };
