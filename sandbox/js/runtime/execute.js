"use strict";
// Runs one skill of a linked library over a session: the simulated bot, or a real one.

const { LINES_BEFORE_LIBRARY } = require("./failures");
const { HostProbes, tracingImports } = require("./imports");
const { Modules } = require("./modules");
const { Probes } = require("./probes");
const { Tracer } = require("./tracer");
const { revive } = require("./values");
const { watchingResult } = require("./watch");

/** The text to evaluate, in sloppy mode, for the `linked` that `execute` takes. */
function sourceOf(link) {
  return "\n".repeat(LINES_BEFORE_LIBRARY) + link.source;
}

/** Any use of it makes the run `unsupported`. */
function unmodelled(run, name) {
  const refuse = () => run.unsupported(name);
  return new Proxy(function () {}, { get: refuse, set: refuse, apply: refuse, construct: refuse });
}

function quietConsole() {
  const levels = ["log", "info", "warn", "error", "debug", "trace", "table", "dir"];
  return Object.fromEntries(levels.map((level) => [level, () => {}]));
}

function promisedTimers({ setTimeout }) {
  return { setTimeout: (delay, value) => new Promise((resolve) => setTimeout(() => resolve(value), delay)) };
}

/** Runs the `runtime.js` of the host's folder. Gives the session with what that adds. */
async function install(run, files, session, packages) {
  const loaded = new Map();
  function require(specifier) {
    const stem = specifier.replace(/^\.\/|\.js$/g, "");
    if (!loaded.has(stem)) files[stem](loaded.set(stem, { exports: {} }).get(stem), require);
    return loaded.get(stem).exports;
  }
  const added = await require("runtime").install({
    bot: session.bot,
    globals: session.globals,
    packages,
    say: (line) => void run.chat.push(line),
    unsupported: (name) => run.unsupported(name),
  });
  return { ...session, primitives: {}, ...added, globals: { ...session.globals, ...added.globals } };
}

function globalNamed(name, run, tracer, session, timers) {
  if (name === "bot") return tracer.bot;
  if (Object.hasOwn(session.primitives, name)) {
    return watchingResult(name, tracer, tracer.primitive(name, session.primitives[name]));
  }
  if (Object.hasOwn(timers, name)) return timers[name];
  if (Object.hasOwn(session.globals, name)) return session.globals[name];
  if (name === "console") return quietConsole();
  // A file that Node can also load ends by exporting its skill.
  if (name === "module") return { exports: {} };
  if (name === "exports") return {};
  if (name !== "require") return unmodelled(run, name);
  return (module) =>
    Object.hasOwn(session.modules, module)
      ? session.modules[module]
      : run.unsupported(`require(${JSON.stringify(module)})`);
}

/**
 * `session` is { bot, globals, modules, primitives, snapshot() }; its globals include the timers.
 * Gives `done`, which never rejects and may never settle, and `close`, to call before the report.
 */
function execute(run, linked, session, args) {
  const { link } = run;
  const tracer = new Tracer(run, session);

  const timers = tracer.footprint.timers((name, delay) => tracer.noteQuestion(name, [delay]));
  const given = { before: [], values: [] };

  async function callSkill() {
    const packages = { ...session.modules, "timers/promises": promisedTimers(timers) };
    const hosted = linked.runtime?.runtime ? await install(run, linked.runtime, session, packages) : session;
    const modules = new Modules(run, packages, { loaded: hosted.loaded, traced: tracingImports(run, tracer) });
    const globals = link.globals.map((name) => globalNamed(name, run, tracer, hosted, timers));
    const probes = link.entries.map(({ isHosts }, entry) => new (isHosts ? HostProbes : Probes)(run, tracer, entry));
    const skill = await linked.library(...globals, ...probes, modules);
    modules.isLoading = false;
    session.afterActions?.(0);
    const call = () => {
      given.values = revive(args, { ...session.globals, bot: tracer.bot }, session.bot);
      given.before = given.values.map((value) => tracer.exact(value));
      return link.takesBot ? skill(tracer.bot, ...given.values) : skill(...given.values);
    };
    if (run.options.callTwice) {
      const first = tracer.exact(await call());
      run.steps.push(["the first call returns", JSON.stringify([first]), run.underWay > 0, run.options.now(), ""]);
    }
    return call();
  }

  function end(ending) {
    const changed = given.values.flatMap((value, place) => {
      const now = JSON.stringify(tracer.exact(value));
      return now === JSON.stringify(given.before[place]) ? [] : [`argument ${place + 1} changed to ${now}`];
    });
    run.ending ??= { ...ending, given: given.before, left: [...changed, ...tracer.footprint.leftBehind()] };
  }

  /** A function can be compared only by calling it, so a world may ask for what each one gives. */
  async function callReturned(result) {
    const give = (value) => (typeof value === "function" ? value(...run.options.callReturned) : value);
    if (typeof result !== "object" || result === null) return give(result);
    const answers = {};
    for (const [name, value] of Object.entries(result)) {
      try {
        answers[name] = await give(value);
      } catch (thrown) {
        answers[name] = { threw: thrown }; // It may be a class, and the others still deserve a call.
      }
    }
    return answers;
  }

  const called = callSkill();
  const done = (run.options.callReturned ? called.then(callReturned) : called).then(
    (value) => {
      const result = run.options.trace ? tracer.plain(value) : undefined;
      end({ status: "ok", result, exact: tracer.exact(value), returned: value !== undefined, early: run.underWay > 0 });
    },
    (thrown) => end({ status: "error", error: run.failures.explain(thrown, run.site), thrown: tracer.exact(thrown) }),
  );
  return { done, close: () => tracer.closeAll(), includeAftermath: () => tracer.includeAftermath() };
}

module.exports = { execute, sourceOf };
