// Prints the members that real objects of the npm packages have, by shape. No socket is opened.
"use strict";

const { EventEmitter } = require("node:events");
const mineflayer = require("mineflayer");
const { Movements, goals, pathfinder } = require("mineflayer-pathfinder");
const { Vec3 } = require("vec3");

const VERSION = "1.19.4";

function members(object) {
  if ([Object.prototype, EventEmitter.prototype, null].includes(object)) return [];
  const own = Object.getOwnPropertyNames(object).filter((name) => !/^(_|constructor$)/.test(name));
  return [...own, ...members(Object.getPrototypeOf(object))];
}

const ignore = () => {};
const client = Object.assign(new EventEmitter(), {
  version: VERSION,
  write: ignore,
  registerChannel: ignore,
  writeChannel: ignore,
});
const bot = mineflayer.createBot({ client, version: VERSION });
bot.loadPlugins([
  pathfinder,
  require("mineflayer-tool").plugin,
  require("mineflayer-collectblock").plugin,
  require("mineflayer-pvp").plugin,
  require("minecrafthawkeye").default,
]);

bot.once("inject_allowed", () => {
  const { registry } = bot;
  const Block = require("prismarine-block")(registry);
  const Item = require("prismarine-item")(registry);
  const Entity = require("prismarine-entity")(registry);
  const { Recipe } = require("prismarine-recipe")(registry);
  const objects = {
    Bot: [bot],
    Window: [bot.inventory],
    World: [new (require("prismarine-world")(registry))().sync],
    Time: [bot.time],
    Vec3: [new Vec3(0, 0, 0)],
    Block: registry.blocksArray.map((row) => Block.fromStateId(row.defaultState, 0)),
    Item: [new Item(registry.itemsByName.bow.id, 1)],
    Entity: [new Entity(1)],
    Recipe: Recipe.find(registry.itemsByName.stick.id),
    McData: [require("minecraft-data")(VERSION)],
    Pathfinder: [bot.pathfinder],
    Movements: [new Movements(bot)],
    Goals: [goals],
    GoalNear: [new goals.GoalNear(0, 0, 0, 1)],
    Tool: [bot.tool],
    CollectBlock: [bot.collectBlock],
    PVP: [bot.pvp],
    HawkEye: [bot.hawkEye],
  };
  const found = Object.entries(objects).map(([shape, all]) => [
    shape,
    [...new Set(all.flatMap(members))],
  ]);
  process.stdout.write(JSON.stringify(Object.fromEntries(found)), () => process.exit());
});
