"use strict";
// The vanilla commands that tests use, in the forms in which they use them, and `heard`.

const { Vec3 } = require("vec3");

const toVec3 = (words) => new Vec3(...words.map(Number));

/** Gives the function that runs one command line. */
function addCommands(server) {
  const { overworld: world, registry } = server;

  async function setBlock(position, name) {
    const state = registry.blocksByName[name].defaultState;
    if ((await world.getBlockStateId(position)) === state) return;
    server.removeContainer(position);
    await server.setBlock(world, position, state);
  }

  async function fill(low, high, name) {
    for (let x = low.x; x <= high.x; x++) {
      for (let z = low.z; z <= high.z; z++) {
        for (let y = low.y; y <= high.y; y++) await setBlock(new Vec3(x, y, z), name);
      }
    }
  }

  function clear(player, name) {
    player.inventory.slots.forEach((item, slot) => {
      if (item && (!name || item.name === name)) player.inventory.updateSlot(slot, null);
    });
  }

  function kill(target) {
    const area = /x=(\S+),y=(\S+),z=(\S+),distance=\.\.(\d+)/.exec(target);
    if (area) server.removeActors(toVec3(area.slice(1, 4)), Number(area[4]));
    else server.getPlayer(target).updateHealth(0);
  }

  async function teleport(player, position) {
    await player.loggedIn;
    player.sendSelfPosition(position);
    await player.worldSendRestOfChunks();
  }

  const commands = {
    clear: ([player, name]) => clear(server.getPlayer(player), name),
    fill: (words) => fill(toVec3(words.slice(0, 3)), toVec3(words.slice(3, 6)), words[6]),
    forceload: () => {},
    give: ([player, name, count = 1]) => server.getPlayer(player).give(name, Number(count)),
    heard: ([player]) => server.getPlayer(player).unread.splice(0).at(-1),
    item: ([, , x, y, z, slot, , name, count]) => {
      const { slots } = server.containerAt(toVec3([x, y, z]), "chest");
      slots[Number(slot.split(".")[1])] = server.newItem(name, Number(count));
    },
    kick: ([player, ...reason]) => server.getPlayer(player).kick(reason.join(" ")),
    kill: ([target]) => kill(target),
    setblock: ([x, y, z, name]) => setBlock(toVec3([x, y, z]), name),
    summon: ([name, x, y, z]) => server.summon(name, toVec3([x, y, z])),
    tp: ([player, x, y, z]) => teleport(server.getPlayer(player), toVec3([x, y, z])),
  };

  // What Voyager's host says in the chat. Its game rules change nothing here.
  server.on("newPlayer", (player) => {
    player._client.removeAllListeners("chat_command");
    player._client.on("chat_command", ({ command }) => {
      const [name, ...words] = command.replace("@s", player.username).split(" ");
      if (name === "give" || name === "setblock") commands[name](words);
    });
  });

  return async (line) => {
    const [name, ...words] = line.split(" ");
    try {
      const answer = await commands[name](words);
      return typeof answer === "string" ? answer : "";
    } catch (error) {
      return `Unknown or incomplete command: ${error.stack}`;
    }
  };
}

module.exports = { addCommands };
