"use strict";
// Joins a server, or says why that failed.

const { guardChat } = require("./chat");
const { mend } = require("./mends");
const { requirePackage } = require("./packages");
const { joinAs } = require("./session");

const JOIN_MS = 60000;
const PING_MS = 15000;

/** `problem` picks the advice that the user gets. */
class JoinError extends Error {
  constructor(problem, message) {
    super(message);
    this.problem = problem;
  }
}

async function checkVersion({ host, port, version }) {
  const asked = { host, port, version, closeTimeout: PING_MS };
  const status = await requirePackage("minecraft-protocol")
    .ping(asked)
    .catch((error) => Promise.reject(new JoinError("unreachable", error.code ?? error.message)));
  if (status.version.protocol !== requirePackage("minecraft-data")(version).version.version) {
    throw new JoinError("version", status.version.name);
  }
}

function kickText(bot, reason) {
  return requirePackage("prismarine-chat")(bot.registry).fromNotch(reason).toString();
}

function spawned(bot) {
  return new Promise((resolve, reject) => {
    const fail = (problem, message) => reject(new JoinError(problem, message));
    setTimeout(fail, JOIN_MS, "unreachable", "the bot never spawned");
    bot.once("kicked", (reason) => fail("kicked", kickText(bot, reason)));
    bot.once("end", (reason) => fail("unreachable", reason));
    bot.on("error", (error) => fail("login", error.message));
    bot.once("spawn", resolve);
  });
}

/** Wait for the chunks around the bot. A server with a short view never sends them all. */
async function settle(bot) {
  await bot.waitForChunksToLoad().catch(() => {});
  await bot._syncWindow(bot.inventory);
}

/** `session` is what sign_in.js gave, or null on an offline server. */
async function connect({ host, port, version, username }, session) {
  const bot = requirePackage("mineflayer").createBot({
    ...{ host, port, version, username },
    auth: session ? joinAs(session) : "offline",
    viewDistance: "short",
    logErrors: false,
  });
  bot.loadPlugins([
    requirePackage("mineflayer-pathfinder").pathfinder,
    requirePackage("mineflayer-tool").plugin,
    requirePackage("mineflayer-collectblock").plugin,
    requirePackage("mineflayer-pvp").plugin,
    requirePackage("minecrafthawkeye").default,
  ]);
  await spawned(bot);
  guardChat(bot);
  mend(bot);
  await settle(bot);
  return bot;
}

module.exports = { checkVersion, connect, kickText };
