"use strict";
// Entities in the form of prismarine-entity.

const { EventEmitter } = require("./events");
const { Vec3 } = require("./vec3");

// Where Minecraft's entity metadata keeps a dropped stack, health, and a sheep's wool.
const STACK = 8;
const HEALTH = 9;
const WOOL = 17;
const SHEARED = 0x10;

function entityClass(Item) {
  return class Entity extends EventEmitter {
    #being;
    #extras = null;

    /** `being` is the simulation's record: row, id, position, and what else its kind has. */
    constructor(being) {
      super();
      this.#being = being;
      this.id = being.id;
      this.type = being.row.type;
      this.name = being.row.name;
      this.displayName = being.row.displayName;
    }

    #own(name, value) {
      this.#extras ??= {};
      return (this.#extras[name] ??= value);
    }

    get position() { return this.#being.position; }
    get isValid() { return !this.#being.gone; }
    get kind() { return this.#being.row.category; }
    get entityType() { return this.#being.row.id; }
    get mobType() { return this.displayName; }
    get objectType() { return this.displayName; }
    get height() { return this.#being.row.height; }
    get width() { return this.#being.row.width; }
    get eyeHeight() { return this.#being.eyeHeight; }
    get yaw() { return this.#being.yaw ?? 0; }
    get pitch() { return this.#being.pitch ?? 0; }
    get onGround() { return this.#being.onGround ?? true; }
    get headYaw() { return this.yaw; }
    get uuid() { return `00000000-0000-4000-8000-${String(this.id).padStart(12, "0").slice(-12)}`; }
    get isCollidedHorizontally() { return false; }
    get isCollidedVertically() { return this.onGround; }
    get isInWater() { return this.#being.isIn?.("water"); }
    get isInLava() { return this.#being.isIn?.("lava"); }
    get velocity() { return this.#own("velocity", new Vec3(0, 0, 0)); }
    get effects() { return this.#own("effects", {}); }
    get passengers() { return []; }
    get vehicle() { return null; }
    get equipment() { return this.#being.equipment ?? new Array(6).fill(null); }
    get heldItem() { return this.equipment[0]; }
    get username() { return this.#being.username; }
    // Mineflayer fills this in for no mob, and the bot's own is on the bot.
    get health() { return undefined; }

    get metadata() {
      const { stack, health, sheared } = this.#being;
      const metadata = [];
      if (stack) metadata[STACK] = { present: true, itemId: stack.type, itemCount: stack.count };
      else metadata[HEALTH] = health;
      if (this.name === "sheep") metadata[WOOL] = sheared ? SHEARED : 0;
      return metadata;
    }

    getCustomName() { return null; }
    getDroppedItem() {
      const { stack } = this.#being;
      return stack ? new Item(stack.type, stack.count, stack.wear) : null;
    }
  };
}

module.exports = { entityClass };
