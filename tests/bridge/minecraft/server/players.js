"use strict";
// Digging with tool tiers, fighting, the kick for spam, and an inventory that outlasts a logout.

const { Vec3 } = require("vec3");
const { isInReach } = require("./building");

const FINISH_DIGGING = 2;
const RELEASE_ITEM = 5;
const ATTACK = 1;
const ARROW_DAMAGE = 9;
const DAMAGE = { iron_axe: 9, iron_pickaxe: 4, iron_sword: 6, stone_sword: 5, wooden_pickaxe: 2, wooden_sword: 4 };
const FULL_BREATH = { key: 1, type: "int", value: 300 };
// Vanilla's rule: each message costs 20 ticks, and a debt above 200 is spam.
const CHAT_COST = 20;
const CHAT_DEBT_LIMIT = 200;

function addPlayerRules(server, game) {
  const departed = new Map();
  const heldBy = (player) => player.inventory.slots[36 + player.heldItemSlot];

  async function dig(player, position) {
    const block = await player.world.getBlock(position);
    if (!block.diggable || block.name === "air" || !isInReach(player, position)) return;
    const contents = server.removeContainer(position);
    await server.setBlock(player.world, position, 0);
    const center = position.offset(0.5, 0.5, 0.5);
    for (const { name, count } of contents) server.dropItem(name, count, center);
    if (block.canHarvest(heldBy(player)?.type ?? null)) {
      server.dropLoot(game.blockDrops[block.name], center);
    }
  }

  function releaseBow(player) {
    const arrows = player.inventory.findInventoryItem("arrow");
    if (!player.drawsBow || !arrows) return;
    player.drawsBow = false;
    const rest = arrows.count > 1 ? server.newItem("arrow", arrows.count - 1) : null;
    player.inventory.updateSlot(arrows.slot, rest);
    server.hurt(server.nearestMob(player.position)?.id, ARROW_DAMAGE);
  }

  function onActions(player) {
    const client = player._client;
    for (const packet of ["block_dig", "use_entity", "use_item"]) client.removeAllListeners(packet);
    client.on("block_dig", ({ status, location: { x, y, z } }) => {
      if (status === FINISH_DIGGING) dig(player, new Vec3(x, y, z));
      if (status === RELEASE_ITEM) releaseBow(player);
    });
    client.on("entity_action", ({ actionId }) => {
      if (actionId.endsWith("_sneaking")) player.crouching = actionId === "start_sneaking";
    });
    client.on("use_item", () => (player.drawsBow = heldBy(player)?.name === "bow"));
    client.on("use_entity", ({ mouse, target }) => {
      if (mouse === ATTACK) server.hurt(target, DAMAGE[heldBy(player)?.name] ?? 1);
    });
  }

  function onChat(player) {
    let paidOffAt = 0;
    player.unread = [];
    player._client.on("chat_message", ({ message }) => {
      player.unread.push(message);
      const now = Date.now() / 50;
      paidOffAt = Math.max(paidOffAt, now) + CHAT_COST;
      if (paidOffAt - now > CHAT_DEBT_LIMIT) player.kick("Kicked for spamming");
      if (/[\p{Cc}§]/u.test(message)) player.kick("Illegal characters in chat");
    });
  }

  function onReturn(player) {
    const before = departed.get(player._client.username);
    if (before) {
      player.findSpawnPoint = async () => (player.spawnPoint = before.position);
      player.inventory.slots = before.inventory.slots;
    }
    player.on("connected", () => player.sendWindow());
    player.on("disconnected", () => departed.set(player.username, player));
  }

  /** As in vanilla, a step that was under way when the player was teleported does not count. */
  function onTeleport(player) {
    const { login, sendPosition, sendSelfPosition } = player;
    let unconfirmed = 0;
    player._client.on("teleport_confirm", () => unconfirmed--);
    player.sendSelfPosition = (position) => {
      unconfirmed++;
      sendSelfPosition(position);
    };
    player.sendPosition = async (...move) => unconfirmed === 0 && sendPosition(...move);
    // It would wait for the player to look around, which a bot need never do.
    player.waitPlayerLogin = async () => {};
    // The login ends by sending the player back to where it spawned.
    player.login = () => (player.loggedIn = login());
  }

  /** Vanilla tells a player of itself, which gives a bot its `player` and `oxygenLevel`. */
  function introduce({ _client: client, id, username: name, uuid }) {
    const data = [{ uuid, player: { name, properties: [] } }];
    client.write("player_info", { action: { add_player: true }, data });
    client.write("entity_metadata", { entityId: id, metadata: [FULL_BREATH] });
  }

  server.on("newPlayer", (player) => {
    player.on("connected", () => introduce(player));
    onTeleport(player);
    onActions(player);
    onChat(player);
    onReturn(player);
  });
}

module.exports = { addPlayerRules };
