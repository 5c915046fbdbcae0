"use strict";
// Crafter for the engine. The game itself runs in Python, and answers each action with a view.

const { createBot, look } = require("./bot");
const handling = require("./handling");
const { Player } = require("./player");
const walking = require("./walking");

// A step costs about as much time as this much fuel, so a search gives a run some 250 steps.
const FUEL_FOR_A_STEP = 500;
const MOST_STEPS = 1000;

function primitivesOf(player, bot) {
  const takingBot = (name, act) => (given, ...args) => {
    if (given !== bot) throw new Error(`${name}: the first argument must be the bot`);
    return act(player, ...args);
  };
  const primitives = { look: takingBot("look", look) };
  for (const [name, act] of Object.entries({ ...handling, ...walking })) {
    const checked = takingBot(name, act);
    primitives[name] = async (...args) => checked(...args);
  }
  return primitives;
}

function createPlayer(rules, first, services) {
  function requireLife() {
    // To die is the skill's own failure, and so no kind of interruption.
    if (player.count("health") <= 0) services.interrupt(null, "the player died");
    if (player.sight.over) services.limit("the episode is over");
  }
  function act(action) {
    requireLife();
    if (player.sight.time - first.time >= MOST_STEPS) {
      services.limit(`it does not end within ${MOST_STEPS} steps`);
    }
    services.spend(FUEL_FOR_A_STEP);
    player.notice(JSON.parse(services.call(action)));
    requireLife();
  }
  const player = new Player(rules, first, { act, think: services.spend });
  return player;
}

function stateOf({ rules, sight }) {
  const counts = (names) => Object.fromEntries(names.map((name) => [name, sight.inventory[name]]));
  return {
    inventory: counts(rules.carried.filter((name) => sight.inventory[name])),
    vitals: counts(rules.vitals),
    position: [...sight.position, 0],
    achievements: sight.achievements,
  };
}

function inView(player) {
  const counts = {};
  for (const name of look(player).flat().sort()) {
    if (name && name !== "player") counts[name] = (counts[name] ?? 0) + 1;
  }
  return counts;
}

function createGame(rules) {
  function start(world, services) {
    if (world.invalid) throw new Error(world.invalid);
    const player = createPlayer(rules, world.first, services);
    const bot = createBot(player, services.said);
    let known = { sight: null, state: null };
    function snapshot() {
      if (known.sight !== player.sight) known = { sight: player.sight, state: stateOf(player) };
      return known.state;
    }
    return {
      bot,
      globals: {},
      modules: {},
      primitives: primitivesOf(player, bot),
      snapshot,
      observe: () => ({ ...snapshot(), nearby: inView(player) }),
      digest() {
        const { time, facing, played } = player.sight;
        return { ...snapshot(), time, facing, played };
      },
    };
  }

  return { start };
}

module.exports = { createGame };
