"use strict";
// Loads a project's ES modules and CommonJS files within one run. `sandbox/modules.py` writes the
// calls of `define`, and says what a description holds.

const WHOLE = "*";

class Modules {
  #run;
  #packages;
  #loaded;
  #records = new Map();
  /** Until the skill starts, naming a part of a package that is not modelled does no harm. */
  isLoading = true;

  /** `loaded` hears the path and the exports of each ES module that has run. */
  constructor(run, packages, { loaded, traced }) {
    this.#loaded = loaded;
    this.traced = traced;
    this.#run = run;
    this.#packages = packages;
  }

  /** The names that a module has from outside. Imports are getters, and so stay live. */
  scope(description) {
    const require = (specifier) => this.#require(description, specifier);
    const scope = Object.create(null);
    for (const [local, wanted] of description.imports) {
      Object.defineProperty(scope, local, { get: () => this.#imported(description, wanted), configurable: true });
    }
    const given = {
      require,
      [description.load]: async (specifier) => {
        await this.#evaluate(this.#target(description, specifier));
        return this.#imported(description, [specifier, WHOLE]);
      },
      [description.meta]: this.#unmodelled("import.meta"),
    };
    for (const [name, value] of Object.entries(given)) if (!(name in scope)) scope[name] = value;
    return scope;
  }

  /** An ES module's code is a generator that first yields a getter for each of its exports. */
  define(description, code) {
    this.#records.set(description.path, { ...description, code });
  }

  /** Runs a module and all that it imports. Gives one export, or all of them. */
  async load(path, name = WHOLE) {
    const record = this.#records.get(path);
    await this.#evaluate(record);
    return this.#export(record, name);
  }

  /** An exported function, bound as in `module.name(…)`. */
  async method(path, name) {
    const exported = await this.load(path, name);
    return exported.bind(await this.load(path));
  }

  #target(importer, specifier) {
    return this.#records.get(importer.targets.find(([written]) => written === specifier)?.[1]);
  }

  #requested(record) {
    return record.requests.map((specifier) => this.#target(record, specifier)).filter(Boolean);
  }

  /** Functions are hoisted before any module runs, which modules that import each other need. */
  async #instantiate(record) {
    if (!record.isEs || record.steps) return;
    record.steps = record.code();
    record.getters = new Map((await record.steps.next()).value);
    for (const [name, wanted] of record.passedOn) record.getters.set(name, () => this.#imported(record, wanted));
    for (const other of this.#requested(record)) await this.#instantiate(other);
  }

  async #evaluate(record) {
    if (!record || record.hasBegun) return;
    if (!record.isEs) return void this.#commonJs(record);
    record.hasBegun = true;
    await this.#instantiate(record);
    for (const other of this.#requested(record)) await this.#evaluate(other);
    await record.steps.next();
    this.#loaded?.(record.path, this.#export(record, WHOLE));
  }

  #commonJs(record) {
    if (!record.module) {
      const { exports } = (record.module = { exports: {} });
      record.code.call(exports, record.module, exports);
    }
    return record.module.exports;
  }

  #require(importer, specifier) {
    const record = this.#target(importer, specifier);
    if (record?.isEs) this.#run.unsupported("`require` of an ES module");
    return record ? this.#commonJs(record) : this.#package(specifier);
  }

  #imported(importer, [specifier, name]) {
    const record = this.#target(importer, specifier);
    if (record) return this.#export(record, name);
    const whole = this.#package(specifier);
    return name === WHOLE || name === "default" ? whole : whole[name];
  }

  #export(record, name) {
    if (!record.isEs) {
      const whole = this.#commonJs(record);
      return name === WHOLE || name === "default" ? whole : whole[name];
    }
    const getters = this.#getters(record, new Set());
    if (name === WHOLE) {
      const members = [...getters].map(([key, get]) => [key, { get, enumerable: true }]);
      return (record.namespace ??= Object.create(null, Object.fromEntries(members)));
    }
    if (getters.has(name)) return getters.get(name)();
    if (!record.isComplete) this.#run.unsupported(`the export ${name} of ${record.path}`);
    throw new SyntaxError(`${record.path} does not export ${name}`);
  }

  #getters(record, seen) {
    if (record.stars.length === 0) return record.getters;
    seen.add(record);
    const starred = record.stars.map((specifier) => this.#target(record, specifier));
    const others = starred.filter((other) => other?.isEs && !seen.has(other));
    const theirs = others.flatMap((other) => [...this.#getters(other, seen)]);
    return new Map([...theirs.filter(([name]) => name !== "default"), ...record.getters]);
  }

  #package(specifier) {
    const name = String(specifier).replace(/^node:/, "");
    return Object.hasOwn(this.#packages, name) ? this.#packages[name] : this.#unmodelled(`the module ${specifier}`);
  }

  /** Any use of it makes the run `unsupported`. */
  #unmodelled(name) {
    const refuse = () => this.#run.unsupported(name);
    const get = (_, key) => {
      if (key === "then") return undefined;
      return this.isLoading && typeof key === "string" ? this.#unmodelled(name) : refuse();
    };
    const traps = { get, set: refuse, has: refuse, ownKeys: refuse, apply: refuse, construct: refuse };
    return new Proxy(function () {}, traps);
  }
}

module.exports = { Modules };
