// A client of `psn serve` for Node programs. `psn serve --node-client` prints this file.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const BLOCK_VIEW = { across: 8, up: 2 };
const MOB_VIEW = 32;

/** A warm gate for one library. It starts on first use, and again if it has ended. */
export class Gate {
  #command;
  #server = null;

  /** `flags` are those of `psn serve`, and `psn` is the path of the command. */
  constructor(library, { flags = [], psn = "psn" } = {}) {
    this.#command = [psn, ["serve", ...flags, "--", library]];
  }

  /**
   * Gives the verdict on a reply: `accepted`, `feedback` and the rest of `psn gate --format json`.
   * With a `bot`, the code is also tried from its present state. Rejects if psn cannot be run.
   */
  check(code, { bot, ...options } = {}) {
    return this.#ask({ code, world: bot && observe(bot), ...options });
  }

  close() {
    this.#server?.child.stdin.end();
    this.#server = null;
  }

  #ask(request) {
    const line = `${JSON.stringify(request)}\n`;
    const { child, waiting } = (this.#server ??= this.#start());
    return new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      keepAlive(child, true);
      child.stdin.write(line);
    });
  }

  #start() {
    const child = spawn(...this.#command, { stdio: ["pipe", "pipe", "inherit"] });
    const server = { child, waiting: [] };
    const fail = (cause) => {
      if (this.#server === server) this.#server = null;
      for (const { reject } of server.waiting.splice(0)) reject(new Error(`psn serve: ${cause}`));
    };
    child.on("error", (error) => fail(error.message));
    child.on("close", (status, signal) => fail(`it ended with ${signal ?? `status ${status}`}`));
    child.stdin.on("error", () => {}); // "close" follows, and says more.
    createInterface({ input: child.stdout }).on("line", (line) => {
      server.waiting.shift()?.resolve(JSON.parse(line));
      keepAlive(child, server.waiting.length > 0);
    });
    return server;
  }
}

/** An idle gate does not keep the program from ending. */
function keepAlive(child, isBusy) {
  for (const handle of [child, child.stdin, child.stdout]) handle[isBusy ? "ref" : "unref"]();
}

/** What a Mineflayer bot holds and sees, in the form of Voyager's observations. */
export function observe(bot) {
  const { position } = bot.entity;
  const { slots } = bot.inventory;
  const inventory = {};
  for (const { name, count } of bot.inventory.items()) inventory[name] = (inventory[name] ?? 0) + count;
  const status = {
    position: { x: position.x, y: position.y, z: position.z },
    health: bot.health,
    food: bot.food,
    saturation: bot.foodSaturation,
    equipment: [...slots.slice(5, 9), bot.heldItem, slots[45]].map((item) => item?.name ?? null),
    biome: bot.registry.biomes[bot.blockAt(position)?.biome?.id]?.name,
    entities: nearestMobs(bot),
    timeOfDay: bot.time.timeOfDay ?? undefined,
  };
  return { status, inventory, voxels: blocksAround(bot) };
}

function nearestMobs(bot) {
  const distances = {};
  for (const { name, position } of Object.values(bot.entities)) {
    const distance = position.distanceTo(bot.entity.position);
    if (name && name !== "player" && name !== "item" && distance < (distances[name] ?? MOB_VIEW)) {
      distances[name] = distance;
    }
  }
  return distances;
}

function blocksAround(bot) {
  const { across, up } = BLOCK_VIEW;
  const names = new Set();
  for (let x = -across; x <= across; x++) {
    for (let y = -up; y <= up; y++) {
      for (let z = -across; z <= across; z++) names.add(bot.blockAt(bot.entity.position.offset(x, y, z))?.name);
    }
  }
  return [...names].filter((name) => name && name !== "air");
}
