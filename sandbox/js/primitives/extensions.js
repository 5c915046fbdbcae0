"use strict";
// What the hosts add to Mineflayer's bot, and what they do after each step.

const { rowNamed } = require("./arguments");
const { extendCollecting } = require("./collecting");
const { takeBack } = require("./mining");
const { describeShortfall, smallestShortfall } = require("./recipes");
const { wrapBot } = require("./voyager/bot");
const { prepareHandBack } = require("./voyager/hand_back");

const WORKSTATIONS = ["crafting_table", "furnace"];

function checkRecipe(mcData, bot, name, count, table) {
  const refusal = (exists, reason, message, missing = []) => {
    return { exists, available: false, reason, message, missing };
  };
  const item = rowNamed(mcData.itemsByName, name);
  if (!item) return refusal(false, "unknown_item", `There is no item named ${name}`);
  const [recipe] = bot.recipesFor(item.id, null, count, table);
  if (recipe) return { exists: true, available: true, message: `I can craft ${name}`, recipe };
  const recipes = bot.recipesAll(item.id, null, table);
  if (recipes.length === 0) {
    return refusal(false, "no_recipe", `No recipe makes ${name}${table ? "" : " without a table"}`);
  }
  const runsOf = ({ result }) => Math.ceil(count / result.count);
  const missing = smallestShortfall(mcData, bot, recipes, runsOf);
  return refusal(true, "insufficient_materials", `I need ${describeShortfall(missing)}`, missing);
}

/**
 * Give `bot` the host's own members. Await the `returnWorkstations` that this gives after each
 * run: it mines back the tables and furnaces that the run placed, and never throws. Where commands
 * are allowed, Voyager's own hand-back takes its place.
 */
function extendBot(hostName, bot, deps) {
  if (hostName !== "voyager" && hostName !== "psn") return { async returnWorkstations() {} };
  bot.inventoryUsed = () => bot.inventory.items().length;
  bot.save = (event) => void bot.emit("save", event);
  extendCollecting(bot, deps);
  if (hostName === "voyager") wrapBot(bot, deps);
  if (hostName === "voyager" && deps.command) return { returnWorkstations: prepareHandBack(bot, deps) };
  if (hostName === "psn") {
    bot.checkRecipe = (name, count = 1, table = null) =>
      checkRecipe(deps.mcData, bot, name, count, table);
    Object.defineProperty(bot, "position", { get: () => bot.entity.position, configurable: true });
  }

  const placed = [];
  bot.on("blockPlaced", (_, block) => {
    if (WORKSTATIONS.includes(block.name)) placed.push(block);
  });

  async function returnWorkstations() {
    for (const { name, position } of placed.splice(0)) {
      // One that is out of reach stays where it is, and the next step can still walk to it.
      await takeBack(deps, bot, name, position).catch(() => {});
    }
  }

  return { returnWorkstations };
}

const stopsTheClock = (hostName) => hostName === "voyager";

module.exports = { extendBot, stopsTheClock };
