"use strict";
// Mineflayer builds its objects from closures, hundreds of them. A facade looks the same to a
// skill (methods work unbound and can be replaced), but makes each member only on first use, and
// keeps the simulation's state out of the skill's reach.

const { inherit } = require("./sharing");

/**
 * A class whose constructor takes the hidden state, then the arguments of `Base`. Each of `parts`
 * holds tables of functions that take this state first: `methods`, `lazy` values (worked out once)
 * and `live` values (worked out at every read).
 */
function facade(className, Base, parts) {
  class Facade extends Base {
    #state;

    constructor(state, ...rest) {
      super(...rest);
      this.#state = state;
    }

    static {
      const once = (name, make) => inherit(this.prototype, name, function () {
        const value = make(this.#state);
        if (Object.isExtensible(this)) {
          Object.defineProperty(this, name, { value, writable: true, configurable: true });
        }
        return value;
      });
      for (const { methods = {}, lazy = {}, live = {} } of parts) {
        for (const [name, method] of Object.entries(methods)) {
          once(name, (state) => method.bind(undefined, state));
        }
        for (const [name, make] of Object.entries(lazy)) once(name, make);
        for (const [name, read] of Object.entries(live)) {
          inherit(this.prototype, name, function () { return read(this.#state); });
        }
      }
    }
  }
  return Object.defineProperty(Facade, "name", { value: className });
}

module.exports = { facade };
