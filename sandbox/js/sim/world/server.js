"use strict";
// The server's side of an action. Mineflayer writes a packet and goes on, and what comes of it
// shows a tick later.

const { TICK_MS } = require("./body");

class Server {
  #pending = [];
  /** While a packet is handled: the hotbar slot that was chosen when it was sent. */
  hotbarSlot = null;

  constructor(sim) {
    this.sim = sim;
  }

  /** Have the server do something in answer to a packet that is sent now. */
  send(act) {
    const { services, hotbarSlot } = this.sim;
    this.#pending.push({ act, hotbarSlot, timer: services.setTimeout(() => this.#handleNext(), TICK_MS) });
  }

  /** Packets keep their order, so a click in the inventory comes after all that was sent before it. */
  catchUp() {
    while (this.#pending.length > 0) {
      this.sim.services.clearTimeout(this.#pending[0].timer);
      this.#handleNext();
    }
  }

  #handleNext() {
    const { act, hotbarSlot } = this.#pending.shift();
    this.hotbarSlot = hotbarSlot;
    try {
      act();
    } finally {
      this.hotbarSlot = null;
    }
  }
}

module.exports = { Server };
