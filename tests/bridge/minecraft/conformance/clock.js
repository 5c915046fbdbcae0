"use strict";
// A clock for a process that holds both a bot and its server. It jumps to the next timer whenever
// no packet is on its way, so nobody waits, and a busy machine changes no result.

const timers = require("node:timers/promises");

/** The pathfinder reads the time once for each node, and would never run out of a time that stood still. */
const MS_PER_READING = 0.2;
const QUIET_TURNS = 2;

const pending = new Set();
let connection = null;
let now = 0;

class Timer {
  constructor(repeats, callback, ms, args) {
    Object.assign(this, { repeats, ms: ms >= 1 ? Number(ms) : 1, fire: () => callback(...args) });
    this.refresh();
  }

  refresh() {
    this.due = now + this.ms;
    pending.add(this);
    return this;
  }

  ref() { return this; }
  unref() { return this; }
}

function install() {
  const clear = (timer) => void pending.delete(timer);
  const epoch = Date.UTC(2024, 0, 1);
  Object.assign(globalThis, {
    setTimeout: (callback, ms, ...args) => new Timer(false, callback, ms, args),
    setInterval: (callback, ms, ...args) => new Timer(true, callback, ms, args),
    clearTimeout: clear,
    clearInterval: clear,
    Date: class extends Date {
      constructor(...parts) { super(...(parts.length > 0 ? parts : [Date.now()])); }
      static now() { return epoch + Math.floor(now); }
    },
  });
  timers.setTimeout = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  performance.now = () => (now += MS_PER_READING);
}

/** `ends` holds the two sockets of a connection, as soon as they exist. */
function watchConnection(ends) {
  connection = ends;
}

/** NaN while some are on their way. */
function bytesSent() {
  const [one, other] = connection ?? [];
  if (!one || (one.destroyed && other?.destroyed)) return 0;
  const isDelivered = one.bytesWritten === other?.bytesRead && other.bytesWritten === one.bytesRead;
  return isDelivered && one.writable && other.writable ? one.bytesRead + other.bytesRead : NaN;
}

/** Such as the server's reading of a file. */
const isRequest = (resource) => resource.includes("Req");
let settledAt = 0;

/** Most timers send nothing, and then one turn of the event loop is enough. */
async function quiet() {
  for (let turns = QUIET_TURNS - 1; turns < QUIET_TURNS;) {
    await new Promise(setImmediate);
    const sent = bytesSent();
    turns = sent === settledAt && !process.getActiveResourcesInfo().some(isRequest) ? turns + 1 : 0;
    settledAt = sent;
  }
}

/** Let time pass until a promise has settled, and give its value. */
async function runUntil(promise) {
  let isSettled = false;
  const settle = () => (isSettled = true);
  promise.then(settle, settle);
  for (await quiet(); !isSettled; await quiet()) {
    let next = null;
    for (const timer of pending) if (!(next?.due <= timer.due)) next = timer;
    if (!next) continue;
    now = Math.max(now, next.due);
    if (next.repeats) next.due = Math.max(next.due + next.ms, now);
    else pending.delete(next);
    // An error in a timer is an uncaught exception, as it is in Node.
    queueMicrotask(next.fire);
  }
  return promise;
}

module.exports = { install, runUntil, watchConnection };
