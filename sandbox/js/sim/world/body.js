"use strict";
// Where the bot is. A walk is a straight line and a jump an arc, both read off the clock on demand.

const { Vec3 } = require("../api/vec3");
const { BOTTOM } = require("./geography");
const { HOTBAR, WORN } = require("./store");

const { floor } = Math;

const TICK_MS = 50;
const MS_PER_BLOCK = 1000 / 4.3;
const MS_PER_SPRINTED_BLOCK = 1000 / 5.6;
const MS_PER_LEVEL = 500;
const MOUSE_STEP = (0.15 * Math.PI) / 180;
/** The height of the feet at each tick of a jump. */
const JUMP_ARC = [0, 0.42, 0.75, 1.001, 1.17, 1.25, 1.25, 1.18, 1.02, 0.8, 0.5, 0.12];

function walkingTime(from, to, { tunnel, sprints }) {
  const across = Math.hypot(to.x - from.x, to.z - from.z) * (sprints ? MS_PER_SPRINTED_BLOCK : MS_PER_BLOCK);
  const ms = Math.max(across, Math.abs(to.y - from.y) * MS_PER_LEVEL) + (tunnel?.ms ?? 0);
  return Math.ceil(ms / TICK_MS) * TICK_MS;
}

class Body {
  id = 1;
  username = "bot";
  eyeHeight = 1.62;
  yaw = 0;
  pitch = 0;
  /** The point that the bot last looked at. */
  gaze = null;
  /** `{from, to, since, duration}` and its manner while it walks, and `{since, until}` while it jumps. */
  walk = null;
  jump = null;
  /** Where it stands, or where its walk began. */
  #anchor;
  #shown = null;
  #shownAt = 0;

  constructor(sim, position) {
    this.sim = sim;
    this.row = sim.catalog.entity("player");
    this.#anchor = position;
  }

  get #lift() {
    const { jump, sim } = this;
    if (jump === null || sim.now >= jump.until) return 0;
    return JUMP_ARC[floor((sim.now - jump.since) / TICK_MS) % JUMP_ARC.length];
  }

  /** The share of its walk that lies behind it. */
  get walked() {
    const { walk } = this;
    return walk?.duration > 0 ? Math.min((this.sim.now - walk.since) / walk.duration, 1) : 1;
  }

  /** The true position, as a vector of the caller's own. */
  get place() {
    const { x, y, z } = this.#anchor;
    if (this.walk === null) return new Vec3(x, this.jump === null ? y : y + this.#lift, z);
    const { walk: { to }, walked: share } = this;
    const along = (from, end) => from + Math.round((end - from) * share * 16) / 16;
    return new Vec3(along(x, to.x), Math.round(along(y, to.y)), along(z, to.z));
  }

  /** What skills see. As in Mineflayer, a change that a skill makes to it lasts until the next tick. */
  get position() {
    const { now } = this.sim;
    if (this.#shown === null || this.#shownAt !== now) {
      this.#shown = this.place;
      this.#shownAt = now;
    }
    return this.#shown;
  }

  get cell() {
    const { x, y, z } = this.walk === null && this.jump === null ? this.#anchor : this.place;
    return new Vec3(floor(x), floor(y), floor(z));
  }

  get eyes() { return this.place.translate(0, this.eyeHeight, 0); }
  get onGround() { return this.#lift === 0; }
  get health() { return this.sim.vitals.health; }

  get equipment() {
    const { pack, hotbarSlot } = this.sim;
    const slots = [HOTBAR + hotbarSlot, WORN["off-hand"], WORN.feet, WORN.legs, WORN.torso, WORN.head];
    return slots.map((slot) => pack.shown[slot]);
  }

  isIn(fluid) {
    const { x, y, z } = this.cell;
    return this.sim.terrain.at(x, y, z).name === fluid;
  }

  occupies({ x, y, z }) {
    const feet = this.cell;
    return x === feet.x && z === feet.z && (y === feet.y || y === feet.y + 1);
  }

  moveTo(position) {
    this.#anchor = position;
    this.#shown = null;
    this.walk = null;
  }

  /** Set out for the middle of a cell, and give the time that it will take. `manner` is `{tunnel, sprints, byKeys}`. */
  walkTo(cell, manner) {
    const from = this.walk ? this.place : this.#anchor;
    const to = cell.offset(0.5, 0, 0.5);
    this.moveTo(from);
    this.walk = { from, to, since: this.sim.now, duration: walkingTime(from, to, manner), ...manner };
    return this.walk.duration;
  }

  /** Drop onto whatever is below. */
  fall() {
    if (this.walk) return;
    const { x, y, z } = this.#anchor;
    this.moveTo(new Vec3(x, restingHeight(this.sim.terrain, floor(x), Math.ceil(y), floor(z)), z));
    if (this.#anchor.y < y) this.land(y);
  }

  /** Take the consequences of having come down from a height. */
  land(from) {
    const { x, y, z } = this.cell;
    this.sim.needs.land(from - y, this.sim.terrain.at(x, y - 1, z));
  }

  /** A block was placed under the jumping bot, which lands on it. */
  landOn(y) {
    if (y < this.#anchor.y) return;
    this.moveTo(new Vec3(this.#anchor.x, y + 1, this.#anchor.z));
    this.jump = this.jump.until === Infinity ? { since: this.sim.now, until: Infinity } : null;
  }

  setJumping(isHeld) {
    const { jump, sim: { now } } = this;
    const period = JUMP_ARC.length * TICK_MS;
    if (isHeld) this.jump = { since: jump && now < jump.until ? jump.since : now, until: Infinity };
    else if (jump) jump.until = jump.since + Math.ceil((now - jump.since) / period) * period;
  }

  /** Mineflayer turns the head in the steps of a mouse. */
  turn(yaw, pitch) {
    this.yaw += Math.round((yaw - this.yaw) / MOUSE_STEP) * MOUSE_STEP || 0;
    this.pitch += Math.round((pitch - this.pitch) / MOUSE_STEP) * MOUSE_STEP || 0;
    this.gaze = null;
  }

  lookAt(point) {
    const { x, y, z } = point.minus(this.eyes);
    this.turn(Math.atan2(-x, -z), Math.atan2(y, Math.hypot(x, z)));
    this.gaze = point;
  }

  get facing() {
    const level = Math.cos(this.pitch);
    return new Vec3(-Math.sin(this.yaw) * level, Math.sin(this.pitch), -Math.cos(this.yaw) * level);
  }
}

/** Where something that falls from a cell comes to rest. Everything floats. */
function restingHeight(terrain, x, from, z) {
  let y = from;
  for (; y > BOTTOM; y--) {
    const below = terrain.at(x, y - 1, z);
    if (below.solid || below.fluid) break;
  }
  return y;
}

module.exports = { Body, TICK_MS, restingHeight };
