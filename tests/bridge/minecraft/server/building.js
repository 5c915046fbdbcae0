"use strict";
// Right clicks on blocks, by vanilla's rules. flying-squid checks too little, and answers no refusal.

const { Vec3 } = require("vec3");

const FACES = [[0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1], [-1, 0, 0], [1, 0, 0]];
const REACH = 6;
const EYE_HEIGHT = 1.62;

const isInReach = (player, cell) =>
  player.position.offset(0, EYE_HEIGHT, 0).distanceTo(cell.offset(0.5, 0.5, 0.5)) <= REACH;

/** Whether a body of this half width and height would stick in a block. */
function overlaps(position, cell, halfWidth, height) {
  const { x, y, z } = position.minus(cell.offset(0.5, 0, 0.5));
  return Math.max(Math.abs(x), Math.abs(z)) < 0.5 + halfWidth && y < 1 && y > -height;
}

function addBuilding(server) {
  const { overworld: world, registry } = server;

  async function build(player, cell) {
    const slot = 36 + player.heldItemSlot;
    const held = player.inventory.slots[slot];
    const kind = registry.blocksByName[held?.name];
    const mob = server.nearestMob(cell);
    const isTaken = overlaps(player.position, cell, 0.3, 1.8) || (mob && overlaps(mob.position, cell, 0.2, 0.7));
    if (!kind || isTaken || (await world.getBlock(cell)).name !== "air") return;
    player.inventory.updateSlot(slot, held.count > 1 ? server.newItem(held.name, held.count - 1) : null);
    await server.setBlock(world, cell, kind.defaultState);
  }

  async function click(player, { direction, location: { x, y, z } }) {
    const position = new Vec3(x, y, z);
    const beside = position.offset(...FACES[direction]);
    if (!isInReach(player, position)) return;
    const block = Object.assign(await world.getBlock(position), { position });
    if (!(await server.interactWithBlock({ block, player }))) await build(player, block.name === "air" ? position : beside);
    for (const location of [position, beside]) {
      player._client.write("block_change", { location, type: await world.getBlockStateId(location) });
    }
  }

  server.on("newPlayer", (player) => {
    player._client.removeAllListeners("block_place");
    player._client.on("block_place", (packet) => click(player, packet));
  });
}

module.exports = { addBuilding, isInReach };
