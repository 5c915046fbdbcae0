"use strict";
// Dropped items, which fall and are picked up, and mobs, which stand still until they are killed.

const { randomUUID } = require("node:crypto");

const PICKUP_DELAY_TICKS = 10;
const MOB_HEALTH = 4;
const ITEM_METADATA = 8;
const TRACKING_RANGE = 64;

function isInReach(player, { position }) {
  const { x, y, z } = position.minus(player.position);
  return Math.abs(x) < 1.425 && Math.abs(z) < 1.425 && y > -0.75 && y < 2.3;
}

function addActors(server, game) {
  const { overworld: world, registry } = server;
  const Item = require("prismarine-item")(registry);
  const actors = new Map();

  function tell(actor, name, packet) {
    for (const player of actor.watchers) player._client.write(name, packet);
  }

  function show(actor, player) {
    actor.watchers.add(player);
    player._client.write("spawn_entity", {
      ...actor.position,
      entityId: actor.id,
      objectUUID: randomUUID(),
      type: registry.entitiesByName[actor.name].id,
      velocity: { x: 0, y: 0, z: 0 },
      pitch: 0,
      yaw: 0,
      headPitch: 0,
      objectData: 0,
    });
    if (!actor.item) return;
    const stack = { key: ITEM_METADATA, type: "item_stack", value: Item.toNotch(actor.item) };
    player._client.write("entity_metadata", { entityId: actor.id, metadata: [stack] });
  }

  function showToNewcomers(actor) {
    for (const player of server.players) {
      const inRange = player.position.distanceTo(actor.position) < TRACKING_RANGE;
      if (inRange && player.hasJoined && !actor.watchers.has(player)) show(actor, player);
    }
  }

  function add(name, position, details) {
    const actor = { id: ++server.entityMaxId, name, position, watchers: new Set(), ...details };
    actors.set(actor.id, actor);
    showToNewcomers(actor);
  }

  function remove(actor) {
    actors.delete(actor.id);
    tell(actor, "entity_destroy", { entityIds: [actor.id] });
  }

  function fall(actor) {
    const cell = actor.position.floored();
    const below = world.sync.getBlock(cell.offset(0, -1, 0));
    const y = below?.boundingBox === "empty" ? cell.y - 1 : cell.y;
    if (y === actor.position.y) return;
    actor.position = actor.position.offset(0, y - actor.position.y, 0);
    tell(actor, "entity_teleport", { ...actor.position, entityId: actor.id, yaw: 0, pitch: 0 });
  }

  function tickItem(actor) {
    actor.age += 1;
    if (actor.age > 2) fall(actor);
    if (actor.age < PICKUP_DELAY_TICKS) return;
    const collector = server.players.find((player) => isInReach(player, actor));
    if (collector?.give(actor.item.name, actor.item.count)) remove(actor);
  }

  server.dropItem = (name, count, position) =>
    add("item", position, { item: server.newItem(name, count), age: 0 });
  // Only what is certain drops, so that a test has one outcome.
  server.dropLoot = (table, position) => {
    for (const { item, min, chance } of table ?? []) {
      if (chance === 1 && min > 0) server.dropItem(item, min, position);
    }
  };
  server.summon = (name, position) => add(name, position, { health: MOB_HEALTH });
  server.nearestMob = (position) =>
    [...actors.values()]
      .filter((actor) => !actor.item)
      .sort((a, b) => a.position.distanceTo(position) - b.position.distanceTo(position))[0];
  server.hurt = (id, damage) => {
    const mob = actors.get(id);
    if (!mob || mob.item || (mob.health -= damage) > 0) return;
    server.dropLoot(game.mobLoot[mob.name], mob.position);
    remove(mob);
  };
  server.removeActors = (center, radius) => {
    for (const actor of actors.values()) {
      if (actor.position.distanceTo(center) <= radius) remove(actor);
    }
  };

  server.on("newPlayer", (player) => player.on("spawned", () => (player.hasJoined = true)));
  server.on("tick", () => {
    for (const actor of actors.values()) {
      showToNewcomers(actor);
      if (actor.item) tickItem(actor);
    }
  });
}

module.exports = { addActors };
