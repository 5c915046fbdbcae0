"use strict";
// Runs skills on the real bot, with the sandbox's own primitives and tracer.

const { setTimeout: sleep } = require("node:timers/promises");
const { execute, sourceOf } = require("../../../sandbox/js/runtime/execute");
const { loadHost } = require("../../../sandbox/js/runtime/host");
const { Run } = require("../../../sandbox/js/runtime/run");
const { overhear, snapshot } = require("../../../sandbox/js/runtime/snapshot");
const { witness } = require("../../../sandbox/js/runtime/witness");
const { kickText } = require("./connect");
const { createTimers, rememberBot, standStill } = require("./leftovers");
const { cameThroughSkill, evaluate, sealFunctionConstructors } = require("./realm");
const { createScope } = require("./scope");

// Fuel is refilled whenever the event loop turns, so only a skill that never yields runs out.
const LIMITS = { fuel: 5_000_000, calls: 10_000 };
const TURN_MS = 20;
const UNAWAITED_MS = 10_000;
/** How far from the feet a change counts as the bot's: a little over a server's 6 blocks from the eyes. */
const REACH = 8;

/** Entries that are sound alone can still clash when they are joined. */
function compile(link) {
  try {
    return evaluate(sourceOf(link));
  } catch ({ message }) {
    return { library: () => Promise.reject(new SyntaxError(`the joined library is invalid: ${message}`)) };
  }
}

class Player {
  #host;
  #scope;
  #tidyUp;
  #run = null;
  /** Whether the connection is in a state to run another skill on. */
  #sound = true;

  constructor(bot, host) {
    this.bot = bot;
    this.#host = loadHost(host.module);
    this.#scope = createScope(bot, host);
    const deps = this.#dependencies({ setTimeout, clearTimeout });
    this.#tidyUp = this.#host.extendBot(bot, deps);
    sealFunctionConstructors();
    bot.on("kicked", (reason) => this.#interrupt("kicked", `was kicked: ${kickText(bot, reason)}`));
    bot.on("death", () => this.#interrupt("died", "died"));
    bot.on("end", (reason) => this.#interrupt("disconnected", `lost its connection: ${reason}`));
  }

  /** The bot's state, or null if it has to join again. */
  state() {
    return this.#sound ? snapshot(this.bot) : null;
  }

  /** Take an uncaught exception as the end of the run. Gives false if there is no run to end. */
  absorb(thrown) {
    if (!this.#run) return false;
    // The exception went up through Mineflayer, which may have been in the middle of a packet.
    this.#sound = false;
    if (cameThroughSkill(thrown)) this.#fail(thrown);
    else this.#interrupt("crashed", `crashed in Mineflayer: ${thrown.message}`);
    return true;
  }

  /** A skill's unhandled rejection ends its run, as it would end a host's process. The plugins leave some of their own. */
  absorbRejection(thrown) {
    if (this.#run && cameThroughSkill(thrown)) this.#fail(thrown);
  }

  async run({ link, args, seconds }) {
    const { timers, clearTimers } = createTimers((thrown) => this.#fail(thrown));
    const restoreBot = rememberBot(this.bot);
    const clearAway = () => {
      clearTimers();
      restoreBot();
    };
    // At once on a stop: from then on a skill's listener throws, in the middle of Mineflayer.
    const run = (this.#run = new Run(link, { limits: LIMITS, faults: [], trace: true }, clearAway));
    overhear(this.bot, run.chat);
    const { close } = execute(run, compile(link), this.#session(timers), args);

    const ended = await this.#refuelUntil(() => run.ending, seconds * 1000);
    if (!ended) run.stop("limit", `it does not end within ${seconds} s`);
    await this.#refuelUntil(() => run.underWay === 0, UNAWAITED_MS);
    close();
    const report = run.report();
    // Whatever the skill still has waiting throws when it wakes.
    run.stop("limit", "the run is over");
    clearAway();
    this.#run = null;

    // Mineflayer cannot call off a craft or a click. Leaving the server does.
    if (run.underWay > 0) this.#sound = false;
    if (this.#sound) await this.#tidy();
    return { ...report, state: snapshot(this.bot), sound: this.#sound };
  }

  #dependencies(timers) {
    const { mcData, Vec3 } = this.#scope.globals;
    const { goals } = this.#scope.modules["mineflayer-pathfinder"];
    return { ...timers, mcData, Vec3, goals, random: Math.random };
  }

  #session(timers) {
    return {
      bot: this.bot,
      globals: { ...this.#scope.globals, ...timers },
      modules: this.#scope.modules,
      primitives: this.#host.createPrimitives(this.#dependencies(timers)),
      snapshot: () => snapshot(this.bot),
      witness: (deeds) => witness(this.bot, deeds, REACH),
    };
  }

  /** Keeps the run fuelled until `isDone`. Gives false if the time ran out first. */
  async #refuelUntil(isDone, ms) {
    const deadline = performance.now() + ms;
    while (!isDone() && !this.#run.stopped) {
      if (performance.now() > deadline) return false;
      this.#run.fuel = LIMITS.fuel;
      await sleep(TURN_MS);
    }
    return true;
  }

  async #tidy() {
    try {
      await standStill(this.bot, new this.#scope.globals.Movements());
      await this.#tidyUp();
      // The last clicks are only predictions until the server has answered.
      await this.bot._syncWindow(this.bot.inventory);
    } catch {
      this.#sound = false;
    }
  }

  /** An error in a timer or a listener ends the run, as it ends a step of the hosts. */
  #fail(thrown) {
    const run = this.#run;
    run.ending ??= { status: "error", error: run.failures.explain(thrown, run.site) };
  }

  #interrupt(interruption, what) {
    this.#sound = false;
    this.#run?.stop("error", `the bot ${what}`, { interruption });
  }
}

module.exports = { Player };
