"use strict";
// Records each call of a skill, a primitive or an action, under the call that made it.

const { Footprint } = require("./footprint");
const { Rejections } = require("./rejections");
const { exact, plain } = require("./values");
const { watch } = require("./watch");

const DEEPEST_CALL = 120;
const MOST_QUESTIONS = 60;

class Tracer {
  #run;
  #session;
  #labels = new Map();
  #calls = 0;
  #deeds = [];
  #stopWitness;
  #rejections;
  #open = new Set();

  constructor(run, session) {
    this.#run = run;
    this.#session = session;
    this.#rejections = new Rejections(run, session.globals.setTimeout);
    if (run.options.trace) this.#stopWitness = session.witness?.(this.#deeds);
    /** The real objects behind those that skills hold. */
    this.originals = new Map();
    this.footprint = new Footprint(session, (value) => this.exact(value));
    /** The bot that skills hold. Primitives get the real one, so their own actions go unrecorded. */
    this.bot = watch(session.bot, "bot", this);
    this.#labels.set(this.bot, "bot").set(session.bot, "bot").set(session.bot.world, "world");
    this.#labels.set(session.globals.mcData, "mcData");
  }

  plain(value) {
    return plain(value, this.#labels);
  }

  exact(value) {
    return exact(value, this.#labels);
  }

  kindOf(label) {
    return this.#run.link.kinds[label];
  }

  skill(name, main) {
    const { faults } = this.#run;
    const isAsync = main[Symbol.toStringTag] === "AsyncFunction";
    const apply = (target, self, args) => {
      const fault = this.#run.root && faults.due(name);
      if (this.#run.root) this.noteQuestion(name, args);
      return this.#follow(this.#begin(name, "skill", args), () =>
        fault ? this.#inject(fault, args, isAsync) : Reflect.apply(target, self, args),
      );
    };
    return new Proxy(main, { apply });
  }

  primitive(name, primitive) {
    const defaults = this.#run.link.defaults[name] ?? [];
    return (...args) => {
      // Leaving an argument out is the same call as passing its default.
      const shown = [...args];
      defaults.forEach((value, index) => {
        if (value !== null && shown[index] === undefined) shown[index] = value;
      });
      const act = () => primitive(...this.unwatched(args));
      if (this.kindOf(name) !== "reads") return this.step(name, "primitive", shown, act);
      return this.traced(name, "primitive", shown, () => this.question(name, shown, act));
    };
  }

  unwatched(args) {
    return args.map((arg) => this.originals.get(arg) ?? arg);
  }

  /** Something that a skill does to the world. Two versions agree only if their steps do. */
  step(name, kind, args, act) {
    const run = this.#run;
    const call = this.#begin(name, kind, args);
    const shown = call.args ?? this.#arguments(args);
    const isAsync = this.#isAsync(name);
    const inForce = isAsync && !run.options.trace ? this.footprint.inForce().join(", ") : "";
    run.steps.push([name, JSON.stringify(shown), run.underWay > 0, run.options.now?.() ?? 0, inForce]);
    const fault = run.faults.due(name);
    return this.#follow(call, fault ? () => this.#inject(fault, args, isAsync) : act);
  }

  /** Something that the trace shows, but that is no step: the footprint has its effect. */
  traced(name, kind, args, act) {
    return this.#follow(this.#begin(name, kind, args), act);
  }

  /** Something that a skill only reads. */
  question(name, args, ask) {
    const run = this.#run;
    run.spend(name.startsWith("bot.findBlock") ? 100 : 10);
    this.noteQuestion(name, args);
    const fault = run.faults.due(name);
    return fault ? this.#inject(fault, args, false) : ask();
  }

  /** A call that two versions may make differently. Its arguments guide the search. */
  noteQuestion(name, args) {
    const { options, questions } = this.#run;
    if (options.trace || questions.length >= MOST_QUESTIONS) return;
    const isSimple = args.length === 1 && typeof args[0] === "number";
    questions.push([name, isSimple ? args : this.#arguments(args)]);
  }

  /** What a skill set off and did not wait for, such as a last click, is its doing too. */
  includeAftermath() {
    const { root } = this.#run;
    if (root?.after) Object.assign(root, { after: this.#session.snapshot(), log: this.#deeds.slice(root.since[0]) });
  }

  /** Calls that the end of the run cut off end with it. */
  closeAll() {
    this.#rejections.check();
    const error = this.#run.stopped?.error;
    for (const call of this.#open) this.#end(call, error ? { error } : {});
    this.#stopWitness?.();
  }

  #arguments(args) {
    let end = args.length;
    while (end > 0 && args[end - 1] === undefined) end--;
    return plain(args.slice(args[0] === this.bot ? 1 : 0, end), this.#labels);
  }

  #begin(name, kind, args) {
    const run = this.#run;
    run.spend(1);
    const parent = run.frame ?? run.root;
    const call = { name, kind, depth: (parent?.depth ?? 0) + 1, children: [] };
    if (call.depth > DEEPEST_CALL) run.abort("limit", `${name} recurses without end`);
    if (++this.#calls > run.options.limits.calls) {
      run.abort("limit", `it does not end within ${run.options.limits.calls} calls`);
    }
    if (run.options.trace) {
      call.args = this.#arguments(args);
      call.before = this.#session.snapshot();
      call.since = [this.#deeds.length, run.chat.length];
      parent?.children.push(call);
    }
    // What the library's top-level code does comes before the skill, and is not its root.
    if (kind === "skill") run.root ??= call;
    this.#open.add(call);
    return call;
  }

  #end(call, outcome) {
    if (!this.#open.delete(call) || !this.#run.options.trace) return;
    call.after = this.#session.snapshot();
    call.log = this.#deeds.slice(call.since[0]);
    if (call.kind === "primitive") call.chat = this.#run.chat.slice(call.since[1]);
    if (outcome.error) call.error = this.#run.stopped?.error ?? outcome.error;
    else call.result = this.plain(outcome.value);
  }

  /** The caller gets the very promise that `act` gives, so that tracing changes no timing. */
  #follow(call, act) {
    const run = this.#run;
    const { frame, entry, node } = run;
    const isSkill = call.kind === "skill";
    const fail = (thrown) =>
      this.#end(call, { error: run.failures.explain(thrown, isSkill ? run.site : { entry, node }) });
    let value;
    try {
      if (isSkill) run.frame = call;
      value = act();
    } catch (thrown) {
      fail(thrown);
      throw thrown;
    } finally {
      run.frame = frame;
    }
    if (typeof value?.then !== "function") {
      this.#end(call, { value });
      return value;
    }
    if (!isSkill) run.underWay++;
    const settle = () => {
      if (isSkill) return;
      run.underWay--;
      this.#session.afterActions?.(++run.actions);
    };
    value.then(
      (result) => {
        this.#end(call, { value: result });
        settle();
      },
      (thrown) => {
        fail(thrown);
        settle();
      },
    );
    return this.#rejections.watch(value);
  }

  #isAsync(name) {
    return this.#run.link.asynchronous.includes(name.slice(name.lastIndexOf(".") + 1));
  }

  #inject(fault, args, isAsync) {
    return this.#run.faults.inject(fault, this.#arguments(args), isAsync, this.#session.globals.setTimeout);
  }
}

module.exports = { Tracer };
