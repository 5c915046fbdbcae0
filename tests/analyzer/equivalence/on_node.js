// Tells whether Node can tell two versions of the skill `main` apart. It shares nothing with the
// validator or the sandbox. A request and its answer are each one line of JSON.
"use strict";

const readline = require("node:readline");
const vm = require("node:vm");

const WORLDS = 40;

class Vec3 {
  constructor(x, y, z) {
    Object.assign(this, { x, y, z });
  }

  toString() {
    return `(${this.x}, ${this.y}, ${this.z})`;
  }
}

// Shows the identity of each object too. The engine's wording of its own errors is left out.
function describer() {
  const seen = new Map();
  return function describe(value, depth = 0) {
    if (Object(value) !== value) return Object.is(value, -0) ? "-0" : `${typeof value} ${value}`;
    if (value instanceof Error) return value.name === "Error" ? value.message : value.name;
    if (!seen.has(value)) seen.set(value, seen.size);
    const parts = depth > 2 ? [] : Object.entries(value);
    const shown = parts.map(([key, part]) => `${key}: ${describe(part, depth + 1)}`);
    return `#${seen.get(value)} ${value.constructor.name} {${shown}}`;
  };
}

// What a read gives depends on the question and on the actions so far.
function stage(seed) {
  const log = [];
  const later = [];
  const describe = describer();
  const note = (name, args) => void log.push(`${name}(${args.map((each) => describe(each))})`);
  const roll = (question, sides) => {
    let hash = seed;
    for (const letter of `${log.length} ${question}`) {
      hash = Math.imul(hash ^ letter.charCodeAt(0), 16777619) >>> 0;
    }
    return (hash >>> 8) % sides;
  };
  const bot = {
    version: "1.19",
    health: 3,
    entity: { position: new Vec3(0, 64, 0) },
    chat: (...args) => note("chat", args),
    inventory: { count: (id) => roll(typeof id === "object" ? "" : String(id), 5) },
    findBlock: ({ matching }) => (roll(matching, 3) ? { name: "stone" } : null),
  };
  const act = (name) => async (_, ...args) => {
    note(name, args);
    for (let turn = roll("turns", 4); turn > 0; turn--) await note("turn", []);
    bot.health = roll("health", 5);
    bot.entity.position.x += 1;
    later.splice(0).forEach((callback) => callback());
    if (roll(name, 6) === 0) throw new Error(`${name} failed`);
    return roll("result", 3);
  };
  const mcData = { itemsByName: { stick: { id: 1 }, coal: { id: 2 } } };
  const host = {
    bot,
    mcData,
    Vec3,
    mineBlock: act("mineBlock"),
    craftItem: act("craftItem"),
    setTimeout: (callback) => void later.push(callback),
    require: (name) => (name === "vec3" ? { Vec3 } : () => mcData),
  };
  const values = () => [undefined, null, 0, 1, 2, "", "stick", "3", true, { n: 1 }, [1, 2]];
  const args = ["first", "second"].map((each) => values()[roll(each, values().length)]);
  return { host, args, log, note, later };
}

async function trace(load, seed) {
  const { host, args, log, note, later } = stage(seed);
  try {
    note("returns", [await load(host)(host.bot, ...args)]);
  } catch (error) {
    note("throws", [error]);
  }
  await new Promise(setImmediate);
  try {
    later.forEach((callback) => callback());
  } catch (error) {
    note("throws later", [error]);
  }
  note("leaves", args);
  return log.join("\n");
}

async function verdict(versions) {
  const names = Object.keys(stage(0).host);
  let loads;
  try {
    loads = versions.map((code) => vm.runInThisContext(`({${names}}) => {${code}\nreturn main}`));
  } catch {
    return "invalid";
  }
  for (let seed = 1; seed <= WORLDS; seed++) {
    if ((await trace(loads[0], seed)) !== (await trace(loads[1], seed))) return "different";
  }
  return "same";
}

async function main() {
  process.on("unhandledRejection", () => {});
  for await (const line of readline.createInterface({ input: process.stdin })) {
    process.stdout.write(`${JSON.stringify(await verdict(JSON.parse(line)))}\n`);
  }
}

main();
