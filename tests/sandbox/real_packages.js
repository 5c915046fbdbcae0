// Runs the function bodies on standard input against the real npm packages, and prints what each
// gives. The bot is Mineflayer's own, with no connection: no socket is opened.
"use strict";

const { EventEmitter } = require("node:events");
const { readFileSync } = require("node:fs");
const mineflayer = require("mineflayer");
const { goals } = require("mineflayer-pathfinder");
const { Vec3 } = require("vec3");

const { version, inventory, bodies } = JSON.parse(readFileSync(0, "utf8"));
const ignore = () => {};
const client = Object.assign(new EventEmitter(), {
  version,
  write: ignore,
  registerChannel: ignore,
  writeChannel: ignore,
});
const bot = mineflayer.createBot({ client, version });

bot.once("inject_allowed", () => {
  const mcData = require("minecraft-data")(version);
  const Block = require("prismarine-block")(bot.registry);
  const Item = require("prismarine-item")(bot.registry);
  for (const { name, count, slot } of inventory) {
    bot.inventory.updateSlot(slot, new Item(mcData.itemsByName[name].id, count));
  }
  const blockNamed = (name) => Block.fromStateId(mcData.blocksByName[name].defaultState, 0);
  const scope = { bot, mcData, Vec3, require, blockNamed, ...goals };
  const results = Object.entries(bodies).map(([name, body]) => [
    name,
    new Function(...Object.keys(scope), body)(...Object.values(scope)),
  ]);
  process.stdout.write(JSON.stringify(Object.fromEntries(results)), () => process.exit());
});
