"use strict";
// A promise that fails while nothing waits for it ends a Node process, and so it ends a run.
// QuickJS does not report those, so the promises of traced calls, and those that are dropped, are watched.

const { then } = Promise.prototype;

let latest = null;

class Rejections {
  #run;
  #setTimeout;
  #failed = [];

  constructor(run, setTimeout) {
    this.#run = run;
    this.#setTimeout = setTimeout;
    latest = this;
  }

  /** `await`, `then` and `Promise.all` all read a promise's `constructor`, which is how it knows. */
  watch(promise) {
    if (!(promise instanceof Promise)) return promise;
    const { constructor } = Object.getPrototypeOf(promise);
    const watched = { isHandled: false };
    then.call(promise, undefined, (thrown) => {
      if (watched.isHandled) return;
      watched.error = this.#run.failures.explain(thrown, this.#run.site);
      this.#failed.push(watched);
      this.#setTimeout(() => this.check(), 0);
    });
    Reflect.defineProperty(promise, "constructor", {
      configurable: true,
      get() {
        watched.isHandled = true;
        return constructor;
      },
    });
    Reflect.defineProperty(promise, "then", {
      configurable: true,
      value: (...handlers) => this.watch(then.apply(promise, handlers)),
    });
    return promise;
  }

  /** Fails the run on an unhandled rejection, even if the skill has already returned. */
  check() {
    const run = this.#run;
    const error = this.#failed.splice(0).find(({ isHandled }) => !isHandled)?.error;
    if (!error || run.ending?.status === "error") return;
    run.ending = { status: "error", error: { ...error, message: `${error.message} (nothing awaited this)` } };
  }
}

/** Watches a value that nothing looks at: of a statement, a timer's callback, a listener or a `forEach`. */
function discard(value) {
  if (value instanceof Promise && !Object.hasOwn(value, "constructor")) latest?.watch(value);
}

module.exports = { Rejections, discard };
