"use strict";
// The engine as the worker drives it: `compile` a library, `begin` a run, `advance` its clock until
// that gives false, `finish`, and `sweep`. Promise jobs are the worker's to run, between these calls.

const { execute, sourceOf } = require("../runtime/execute");
const { Run } = require("../runtime/run");
const { createClock, createRandom } = require("./clock");
const { harden } = require("./harden");

/** The fuel charged for a timer, whose work is not instrumented. It only tells a slow run from a quick one. */
const FUEL_OF_A_TIMER = 30;

function servicesOf(run, clock, seed, callPython) {
  return {
    ...clock.timers,
    now: clock.now,
    random: createRandom(seed),
    said: run.chat,
    call: callPython,
    unsupported: (name) => run.unsupported(name),
    standIn: (name, type, shapes) => run.standIns.give(name, type, shapes),
    spend: (fuel) => run.spend(fuel),
    limit: (message) => run.abort("limit", message),
    interrupt: (interruption, message = `the bot ${interruption}`) =>
      run.abort("error", message, { interruption }),
  };
}

function createEngine(game, callPython) {
  const evaluate = eval;
  let current = null;
  const sweep = harden(() => current);

  /** Entries that are sound alone can still clash when they are joined. */
  function compile(linkJson) {
    const link = JSON.parse(linkJson);
    try {
      return { link, linked: evaluate(sourceOf(link)) };
    } catch ({ message }) {
      const library = () => Promise.reject(new SyntaxError(`the joined library is invalid: ${message}`));
      return { link, linked: { library } };
    }
  }

  function begin({ link, linked }, jobJson) {
    const { world, args, options } = JSON.parse(jobJson);
    const { callReturned, callTwice } = world.details;
    const clock = createClock();
    const run = new Run(link, { ...options, faults: world.faults, callReturned, callTwice, now: clock.now });
    let readings = 0;
    current = {
      run,
      clock,
      timersLeft: options.limits.timers,
      timersFired: 0,
      // Reading the time takes a little, so that a busy wait ends.
      wallClock: () => clock.now() + readings++ / 10,
      random: createRandom(world.seed + options.chance + 1),
      unsupported: (name) => run.unsupported(name),
    };
    const session = game.start(world, servicesOf(run, clock, world.seed + options.chance, callPython));
    session.globals = { ...session.globals, ...clock.timers, global: globalThis };
    Object.assign(current, { session, ...execute(run, linked, session, args) });
  }

  function stopWaiting(message) {
    const { run, session } = current;
    const event = session.outsideEvent?.();
    if (event === undefined) return run.stop("limit", message);
    const api = `the event ${JSON.stringify(String(event))}`;
    return run.stop("unsupported", `${api} is not modelled`, { unsupported: [api] });
  }

  function fireTimer() {
    const { run, clock } = current;
    current.timersFired++;
    try {
      if (current.timersLeft-- <= 0) stopWaiting("it waits without end");
      else if (clock.fireNext()) return;
      // The host does not wait for ever for an action that the skill left going.
      else if (run.ending && !current.tidying) current.timersLeft = 0;
      else stopWaiting("it waits for something that never happens");
    } catch (thrown) {
      // In Node, an error in a timer or a listener ends the whole step.
      run.ending ??= { status: "error", error: run.failures.explain(thrown, run.site) };
    }
  }

  function advance() {
    const { run, session, clock } = current;
    if (run.ending) current.endedAt ??= clock.now();
    if (run.stopped || current.tidied) return false;
    // Actions that nobody awaited get a while to finish before the host tidies up.
    const waiting = !run.ending || (run.underWay > 0 && current.timersLeft > 200);
    if (waiting || current.tidying) {
      fireTimer();
    } else if (!run.options.trace) {
      return false; // Runs that leave the world alike would be tidied alike.
    } else {
      const ending = current;
      session.catchUp?.();
      current.includeAftermath();
      ending.tidying = true;
      ending.timersLeft = 1000;
      const done = () => void (ending.tidied = true);
      Promise.resolve(session.finish?.()).then(done, done);
    }
    return true;
  }

  function finish() {
    const { run, session, close } = current;
    close();
    const report = run.report();
    const { trace, keep } = run.options;
    report.fuel += current.timersFired * FUEL_OF_A_TIMER;
    if (trace) Object.assign(report, { state: session.snapshot(), milliseconds: current.endedAt });
    else report.digest = { ...session.digest(), milliseconds: current.endedAt };
    if (keep) {
      report.kept = {
        observed: session.observe(),
        situation: session.situation?.(),
        saved: session.save?.(),
      };
    }
    return JSON.stringify(report);
  }

  return { compile, begin, advance, finish, sweep };
}

/** Gives a function that hands out the engine's functions, as the worker can only call. */
function start(load, gameModule, setupJson, callPython) {
  const engine = createEngine(load(gameModule).createGame(JSON.parse(setupJson)), callPython);
  return (name) => engine[name];
}

module.exports = { start };
