"use strict";
// Runs Voyager's own host, primitives and collectblock from a checkout. Its web server is replaced
// by direct calls of the two handlers, and its packages by those that are installed here.

const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const mineflayer = require("mineflayer");
const typescript = require("typescript");
const { Vec3 } = require("vec3");
const { mendBlockSearch } = require("../../../../bridge/minecraft/js/mends");

const WAIT_TICKS = 5;

function compileTypeScript(module, file) {
  const compilerOptions = { module: "commonjs", target: "es2020", esModuleInterop: true };
  module._compile(typescript.transpileModule(fs.readFileSync(file, "utf8"), { compilerOptions }).outputText, file);
}

let host = null;

/** Gives `{handlers, bot}`: the handlers by their route, and the bot that was made last. */
function loadHost(folder, login) {
  const loaded = { handlers: {}, bot: null };
  const app = { use() {}, listen() {}, post: (route, handler) => (loaded.handlers[route] = handler) };
  const standIns = {
    "express": () => () => app,
    "body-parser": () => ({ json() {}, urlencoded() {} }),
    "minecrafthawkeye": () => require("minecrafthawkeye").default,
    "mineflayer-collectblock": () => require(path.join(folder, "mineflayer-collectblock/src/index.ts")),
    "mineflayer": () => ({ createBot: (options) => (loaded.bot = mineflayer.createBot({ ...options, ...login })) }),
  };
  // npm has installed several copies of vec3, where Voyager counts on one.
  Object.defineProperty(Vec3, Symbol.hasInstance, { value: (object) => object?.constructor?.name === "Vec3" });
  const load = Module._load;
  Module._load = (name, parent, ...rest) => {
    if (!parent?.filename.startsWith(folder) || name.startsWith(".")) return load(name, parent, ...rest);
    return standIns[name]?.() ?? require(name);
  };
  require.extensions[".ts"] = compileTypeScript;
  require(path.join(folder, "index.js"));
  return loaded;
}

const post = (route, body) => new Promise((json) => host.handlers[route]({ body }, { json }));

/** Voyager's bot as `{bot, play}`. `play` gives a report like the bridge's, with the state after the step. */
async function joinVoyager(login, checkout) {
  const voyager = fs.realpathSync(path.join(checkout, "voyager"));
  const primitives = path.join(voyager, "control_primitives");
  const sources = fs.readdirSync(primitives).filter((name) => name.endsWith(".js"));
  const programs = sources.map((name) => fs.readFileSync(path.join(primitives, name), "utf8")).join("\n");
  host ??= loadHost(path.join(voyager, "env/mineflayer"), login);
  await post("/start", { waitTicks: WAIT_TICKS });
  const { bot } = host;
  // Far quicker than reading each cell of the sky, with the same answers.
  mendBlockSearch(bot);

  async function play({ code, seconds }) {
    // Voyager notes this when it joins, which it does anew for each task.
    bot.iron_pickaxe = bot.inventory.items().some(({ name }) => name === "iron_pickaxe");
    bot.outcome = { status: "limit" };
    const call = `await play(bot).then((result) => (bot.outcome = { status: "ok", result }));`;
    const events = await Promise.race([post("/step", { code: `${code}\n${call}`, programs }), sleep(seconds * 1000)]);
    if (!events) return { status: "limit", sound: false };
    const { inventory } = JSON.parse(events).at(-1)[1];
    const sound = bot.outcome.status === "ok";
    return { ...(sound ? bot.outcome : { status: "error" }), state: { inventory }, sound };
  }

  return { bot, play };
}

module.exports = { joinVoyager };
