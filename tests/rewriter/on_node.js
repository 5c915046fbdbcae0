// Runs every skill of a library on Node, against a bot that answers by dice and logs every call.
// It shares nothing with the sandbox. A request and its answer are each one line of JSON.
"use strict";

const readline = require("node:readline");
const vm = require("node:vm");

const ACTIONS = ["mineBlock", "craftItem", "smeltItem", "placeItem", "killMob"];

class Vec3 {
  constructor(x, y, z) {
    Object.assign(this, { x, y, z });
  }

  offset(x, y, z) {
    return new Vec3(this.x + x, this.y + y, this.z + z);
  }
}

// An answer depends on the question and on the actions so far, and not on other questions.
function stage(seed, log) {
  const roll = (question, sides) => {
    let hash = seed;
    for (const letter of `${log.length} ${JSON.stringify(question)}`) {
      hash = Math.imul(hash ^ letter.charCodeAt(0), 16777619) >>> 0;
    }
    return (hash >>> 8) % sides;
  };
  const act = (name) => async (...args) => {
    log.push([name, JSON.stringify(args.filter((each) => each !== bot))]);
    await new Promise(setImmediate);
    log.push(["ended", name]);
    if (roll(name, 9) === 0) throw new Error(`${name} failed`);
  };
  const table = new Proxy({}, { get: (_, name) => ({ id: name }) });
  const mcData = { itemsByName: table, blocksByName: table };
  const bot = {
    chat: (text) => void log.push(["chat", text]),
    entity: { position: new Vec3(0, 64, 0) },
    inventory: {
      count: (id) => roll(id, 7),
      items: () => [{ name: "stick", count: roll("sticks", 5) }, { name: "coal", count: 2 }],
    },
    findBlock: (options) => (roll(options, 3) ? { name: options.matching } : null),
    waitForTicks: act("waitForTicks"),
  };
  return {
    ...Object.fromEntries(ACTIONS.map((name) => [name, act(name)])),
    exploreUntil: async (_, direction, time, found) => {
      await act("exploreUntil")(direction, time);
      return found();
    },
    require: (name) => (name === "vec3" ? { Vec3 } : () => mcData),
    bot,
    mcData,
    Vec3,
  };
}

function linked({ entries, sharedScope }) {
  const scoped = ([name, code]) => `const ${name} = (() => {${code}\nreturn ${name};})();`;
  const code = Object.entries(entries).map(sharedScope ? ([, text]) => text : scoped);
  const names = Object.keys(stage(0, []));
  return vm.runInThisContext(`({${names}}) => {${code.join("\n")}\nreturn {${Object.keys(entries)}};}`);
}

async function trace(load, skill, seed) {
  const log = [];
  const host = stage(seed, log);
  try {
    log.push(["returns", JSON.stringify(await load(host)[skill](host.bot, seed % 3 || undefined))]);
  } catch (error) {
    log.push(["throws", error.name === "Error" ? error.message : error.name]);
  }
  return [...log];
}

async function main() {
  process.on("unhandledRejection", () => {});
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    const load = linked(request);
    const traces = {};
    for (const skill of request.skills) {
      traces[skill] = [];
      for (let seed = 1; seed <= request.seeds; seed++) traces[skill].push(await trace(load, skill, seed));
    }
    process.stdout.write(`${JSON.stringify(traces)}\n`);
  }
}

main();
