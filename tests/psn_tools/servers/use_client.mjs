// Uses the client as a Node program would, and never closes it.
import { pathToFileURL } from "node:url";
import { stillBot } from "./still_bot.mjs";

const [client, library] = process.argv.slice(2);
const { Gate } = await import(pathToFileURL(client));
const gate = new Gate(library);
const code = 'async function split(bot) { await craftItem(bot, "oak_planks", 1); }';
const from = (items) => gate.check(code, { bot: stillBot(items), goal: { oak_planks: 4 } });
const lost = new Gate(library, { psn: "no-such-command" }).check(code).catch((error) => error.message);
console.log(JSON.stringify(await Promise.all([from({ oak_log: 1 }), from({}), lost])));
