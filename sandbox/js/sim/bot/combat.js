"use strict";
// Fighting: single blows, mineflayer-pvp and minecrafthawkeye.

const { goals } = require("../api/goals");
const { TICK_MS } = require("../world/body");
const { hold } = require("../world/hands");
const { drop, wearTool } = require("../world/matter");
const { setGoal } = require("./moving");
const { nearestEntity } = require("./sight");
const { isInReach } = require("./windows");

const BLOW_MS = 650;
const ATTACK_RANGE = 3.5;
const FOLLOW_RANGE = 2;
const STOPPING_MS = 5000;
/** A mob that was hit takes no more damage for ten ticks. */
const IMMUNE_MS = 500;
const EXHAUSTION_OF_A_BLOW = 0.1;
const SHOT_MS = 1250;
const ARROW_DAMAGE = 9;
const TIERS = { wooden: 0, golden: 0, stone: 1, iron: 2, diamond: 3, netherite: 4 };
const WOODEN_DAMAGE = { sword: 4, axe: 7, pickaxe: 2, shovel: 2.5 };
const AMMUNITION = { bow: "arrow", crossbow: "arrow" };

function damageOf(item) {
  const [tier, tool] = item?.name.split("_") ?? [];
  return WOODEN_DAMAGE[tool] + TIERS[tier] || 1;
}

function hurt(sim, being, damage) {
  const entity = sim.beings.entityOf(being);
  being.health = Math.max(being.health - damage, 0);
  being.hurtAt = sim.now;
  sim.threats.repel(being);
  sim.emit("entityHurt", entity);
  if (being.health > 0) return;
  sim.emit("entityDead", entity);
  for (const [name, count] of sim.luck.loot(sim.catalog.data.mobLoot[being.row.name])) {
    if (being.sheared && name.endsWith("_wool")) continue;
    drop(sim, being.position.floored(), { type: sim.catalog.item(name).id, count });
  }
  sim.beings.remove(being);
}

function strike(sim, being) {
  if (being.gone || sim.now - being.hurtAt < IMMUNE_MS) return;
  const damage = damageOf(sim.held);
  sim.needs.exert(EXHAUSTION_OF_A_BLOW);
  if (damage > 1) wearTool(sim);
  hurt(sim, being, damage);
}

function mobBehind(sim, entity) {
  const being = sim.beings.behind(entity);
  return being?.stack ? undefined : being;
}

function attack(sim, entity) {
  const being = mobBehind(sim, entity);
  if (being && isInReach(sim, being.position.floored())) sim.server.send(() => strike(sim, being));
}

/** Ends the bot's fight, and gives that fight if there was one. */
function leaveFight(sim) {
  const { fight } = sim;
  sim.fight = null;
  if (fight) sim.services.clearTimeout(fight.timer);
  return fight;
}

function endFight(sim) {
  const fight = leaveFight(sim);
  if (fight?.endEvent === "stoppedAttacking") setGoal(sim, null);
  if (fight) sim.emit(fight.endEvent, fight.target);
}

/** Call `round` after `delay`, and again after what it gives, until that is nothing or the mob is dead. */
function startFight(sim, target, endEvent, delay, round, end = endFight) {
  const fight = (sim.fight = { target, endEvent, timer: null });
  const next = (ms) => {
    fight.timer = sim.services.setTimeout(() => {
      const being = mobBehind(sim, target);
      const pause = being && round(being);
      if (sim.fight !== fight) return;
      if (pause && !being.gone) next(pause);
      else end(sim);
    }, ms);
  };
  next(delay);
}

/** The plugin asks the pathfinder to stop, and waits until it has. One that stands still takes no notice. */
async function stopHunting(sim) {
  if (sim.fight?.endEvent !== "stoppedAttacking") return;
  leaveFight(sim);
  const hasStopped = await new Promise((resolve) => {
    const timer = sim.services.setTimeout(resolve, STOPPING_MS, false);
    sim.travel.stop(() => {
      sim.services.clearTimeout(timer);
      resolve(true);
    });
  });
  if (!hasStopped) {
    sim.bot.removeAllListeners("path_stop");
    setGoal(sim, null);
  }
  sim.emit("stoppedAttacking");
}

async function hunt(sim, target) {
  if (target === sim.fight?.target) return;
  await stopHunting(sim);
  endFight(sim);
  if (!target) return;
  const follow = () => setGoal(sim, new goals.GoalFollow(target, FOLLOW_RANGE), true);
  sim.travel.heedStop();
  follow();
  startFight(sim, target, "stoppedAttacking", 2 * TICK_MS, (being) => {
    const isNear = being.position.distanceTo(sim.body.place) <= ATTACK_RANGE;
    if (sim.travel.isMoving) return Math.max(sim.body.walk.duration * (1 - sim.body.walked), TICK_MS);
    if (isNear) strike(sim, being);
    else if (sim.travel.goal?.entity === target) follow();
    return BLOW_MS;
  }, stopHunting);
  sim.emit("startedAttacking");
}

/** Loose one shot. Gives false if the weapon or its ammunition is missing. */
function shoot(sim, being, weapon) {
  const { catalog, pack } = sim;
  const slot = pack.slotOf(catalog.item(weapon)?.id ?? NaN);
  if (slot === undefined) return false;
  hold(sim, slot);
  if (weapon !== "trident" && pack.take(catalog.item(AMMUNITION[weapon] ?? weapon).id, 1) === 0) return false;
  wearTool(sim);
  if (AMMUNITION[weapon] || weapon === "trident") hurt(sim, being, ARROW_DAMAGE);
  return true;
}

const shooting = (repeats) => (sim, target, weapon = "bow") => {
  if (!target) return false;
  endFight(sim);
  startFight(sim, target, "auto_shot_stopped", SHOT_MS, (being) => shoot(sim, being, weapon) && repeats && SHOT_MS);
  return true;
};

const stopping = (endEvent) => (sim) => {
  if (sim.fight?.endEvent === endEvent) endFight(sim);
};

const combat = {
  methods: { attack },
  lazy: { pvp: (sim) => new sim.classes.PVP(sim), hawkEye: (sim) => new sim.classes.HawkEye(sim) },
};

const pvp = {
  methods: { attack: hunt, stop: stopHunting, forceStop: stopping("stoppedAttacking") },
  lazy: {
    bot: (sim) => sim.bot,
    movements: (sim) => new sim.classes.Movements(sim.bot),
    attackRange: () => ATTACK_RANGE,
    followRange: () => FOLLOW_RANGE,
    viewDistance: () => 128,
  },
  live: { target: ({ fight }) => (fight?.endEvent === "stoppedAttacking" ? fight.target : undefined) },
};

const hawkEye = {
  methods: {
    autoAttack: shooting(true),
    oneShot: shooting(false),
    stop: stopping("auto_shot_stopped"),
    getPlayer: (sim) => nearestEntity(sim, (entity) => entity.type === "player") ?? undefined,
  },
};

module.exports = { combat, endFight, hawkEye, pvp };
