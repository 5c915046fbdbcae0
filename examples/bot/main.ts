// A hand-written bot, with one bug on purpose.
import { createBot } from "mineflayer";
import { pathfinder } from "mineflayer-pathfinder";
import { digSand } from "./digging";

const bot = createBot({ username: "digger", version: "1.20.4" });
bot.loadPlugin(pathfinder);

bot.on("chat", async (username, message) => {
  if (message !== "dig") return;
  const dug = await digSand(bot, 3);
  bot.wisper(username, `I dug ${dug} sand.`);
});
