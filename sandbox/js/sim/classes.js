"use strict";
// The classes that skills see, made once for a game and completed from the host's profile.

const { blockClass } = require("./api/block");
const { entityClass } = require("./api/entity");
const { EventEmitter } = require("./api/events");
const { facade } = require("./api/facade");
const { itemClass } = require("./api/item");
const { mcDataMembers } = require("./api/mc_data");
const { movementsClass } = require("./api/movements");
const { declareUnmodelled, freezeClass } = require("./api/sharing");
const { windowClass } = require("./api/window");
const { chatting } = require("./bot/chat");
const { collectBlock, collecting } = require("./bot/collecting");
const { combat, hawkEye, pvp } = require("./bot/combat");
const { crafting } = require("./bot/crafting");
const { digging, tool } = require("./bot/digging");
const { inventory } = require("./bot/inventory");
const { moving, pathfinder } = require("./bot/moving");
const { placing } = require("./bot/placing");
const { riding } = require("./bot/riding");
const { sight, world } = require("./bot/sight");
const { sleeping } = require("./bot/sleeping");
const { status } = require("./bot/status");
const { using } = require("./bot/using");
const { chestWindow, furnaceWindow, windows } = require("./bot/windows");

const BOT_PARTS = [
  chatting, collecting, combat, crafting, digging, inventory, moving, placing, riding, sight, sleeping, status,
  using, windows,
];
/** How a skill names each shape, for the report of an unsupported member. */
const LABELS = {
  Bot: "bot", McData: "mcData", World: "bot.world", Pathfinder: "bot.pathfinder", Tool: "bot.tool",
  CollectBlock: "bot.collectBlock", PVP: "bot.pvp", HawkEye: "bot.hawkEye",
};

/** An instance of each class whose constructor sets members, to tell which those are. */
function samplesOf(catalog, { Block, Entity, Item, Movements, Window }) {
  const window = new Window(0, "", "", [], 0);
  return {
    Block: new Block(catalog.air, null, null),
    Entity: new Entity({ id: 0, row: catalog.entity("item") }),
    Item: new Item(catalog.item("stone").id, 1),
    Movements: new Movements({ registry: catalog.tables }),
    Window: window,
    Chest: window,
    Furnace: window,
  };
}

/** `members` holds, by shape, the members that the real API has. */
function makeClasses(catalog, members, standIn) {
  const Plain = freezeClass(class {});
  const Item = itemClass(catalog);
  const Window = windowClass();
  const classes = {
    Item,
    Window,
    Block: blockClass(catalog),
    Entity: entityClass(Item),
    Movements: movementsClass(catalog),
    Chest: facade("Window", Window, [chestWindow]),
    Furnace: facade("Window", Window, [chestWindow, furnaceWindow]),
    Bot: facade("EventEmitter", EventEmitter, BOT_PARTS),
    McData: facade("Object", Plain, [mcDataMembers(catalog)]),
    World: facade("WorldSync", EventEmitter, [world]),
    Pathfinder: facade("Object", Plain, [pathfinder]),
    Tool: facade("Tool", Plain, [tool]),
    CollectBlock: facade("CollectBlock", Plain, [collectBlock]),
    PVP: facade("PVP", Plain, [pvp]),
    HawkEye: facade("Object", Plain, [hawkEye]),
  };
  const samples = samplesOf(catalog, classes);
  for (const [shape, Class] of Object.entries(classes)) {
    const own = Object.keys(samples[shape] ?? {});
    const inherited = Object.entries(members[shape] ?? {}).filter(([name]) => !own.includes(name));
    declareUnmodelled(Class, inherited, LABELS[shape] ?? shape, (name, type) => standIn(name, type, members));
    freezeClass(Class);
  }
  return classes;
}

module.exports = { makeClasses };
