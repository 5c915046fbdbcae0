"use strict";
// The bot's process, which runs under Node's permission model.

const { checkVersion, connect } = require("./connect");
const { Player } = require("./player");
const { die, serve } = require("./serving");
const { observe, situation } = require("./surroundings");

let player = null;

// A stack is what tells a skill's error from one of Mineflayer's own, and its calls go deep.
Error.stackTraceLimit = 50;

/** Gives null, or the problem that `step` met. */
async function refusalOf(step) {
  try {
    await step();
    return null;
  } catch (error) {
    if (!error.problem) throw error;
    return { problem: error.problem, detail: error.message };
  }
}

process.on("uncaughtException", (error) => player?.absorb(error) || die(error));
process.on("unhandledRejection", (thrown) => player?.absorbRejection(thrown));

serve({
  ping: (login) => refusalOf(() => checkVersion(login)),
  join: ({ login, session, host }) =>
    refusalOf(async () => {
      player = new Player(await connect(login, session), host);
    }),
  state: () => player.state(),
  observe: () => observe(player.bot),
  situation: () => situation(player.bot),
  run: (job) => player.run(job),
});
