"use strict";
// What Voyager wraps around the methods of Mineflayer's bot: pauses for the server, and refusals.

const { withDeadline } = require("../../../../sandbox/js/primitives/moving");

const PAUSE_TICKS = 20;
const NIGHT_TICKS = 135;
const FISHING_MS = 60000;
const FURTHEST_USE = 6;

function wrapBot(bot, deps) {
  const { activateBlock, chat, consume, fish, sleep, useOn } = bot;
  const pause = (ticks = PAUSE_TICKS) => bot.waitForTicks(ticks);
  const isTooFar = ({ position }) => position.distanceTo(bot.entity.position) > FURTHEST_USE;

  bot.chat = (message) => {
    bot.emit("chatEvent", "bot", message);
    // Voyager's log of the chat takes each message for a string.
    if (typeof message !== "string") throw new TypeError("message.startsWith is not a function");
    chat(message);
  };
  bot.fish = async () => {
    if (bot.heldItem?.name !== "fishing_rod") return bot.chat("I have no fishing rod in my hand.");
    await withDeadline(deps, fish(), FISHING_MS, "Nothing bit: get near water, and look at it", () => bot.activateItem());
    await pause();
  };
  bot.consume = async () => {
    await consume();
    await pause();
  };
  bot.sleep = async (bed) => {
    await pause();
    await sleep(bed);
    await pause(NIGHT_TICKS);
  };
  bot.useOn = async (entity) => {
    if (isTooFar(entity)) return bot.chat("I am too far from that entity.");
    useOn(entity);
    await pause();
  };
  bot.activateBlock = async (block) => {
    if (isTooFar(block)) return bot.chat("I am too far from that block.");
    await activateBlock(block);
  };
  // Mineflayer's physics stop in a vehicle, so Voyager gets out at once.
  bot.on("mount", () => bot.dismount());
}

module.exports = { wrapBot };
