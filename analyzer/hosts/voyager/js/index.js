"use strict";
// Voyager's primitives, and its changes to the bot.

const shared = require("../../../../sandbox/js/primitives/index");
const { wrapBot } = require("./bot");
const { prepareHandBack } = require("./hand_back");
const { voyagerPrimitives } = require("./primitives");

function createPrimitives(deps) {
  const context = shared.createContext(deps);
  const options = { awaitsEndOfFight: true, pausesBeforeExploring: true };
  return { ...shared.sharedPrimitives(context, options), ...voyagerPrimitives(context) };
}

/** Voyager hands the workstations back by commands. Where none are allowed, the bot mines them. */
function extendBot(bot, deps) {
  shared.addSharedMembers(bot, deps);
  wrapBot(bot, deps);
  return deps.command ? prepareHandBack(bot, deps) : shared.watchWorkstations(bot, deps);
}

module.exports = { createPrimitives, extendBot, stopsTheClock: true };
