// Runs the Coder of the checkout in the working folder. The model's replies are the arguments.
import { register } from "node:module";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { stillBot } from "./still_bot.mjs";

register("./mindcraft_hooks.mjs", import.meta.url);
const { Coder } = await import(pathToFileURL("src/agent/coder.js"));

const replies = process.argv.slice(2);
const prompts = [];
const bot = { ...stillBot({ oak_log: 1 }), modes: { pause() {} }, crafted: [] };
const prompter = {
  skill_libary: { getAllSkillDocs: () => [] },
  promptCoding(messages) {
    prompts.push(messages.at(-1).content);
    return replies.shift();
  },
};
const coder = new Coder({ name: "andy", bot, prompter, actions: { getBotOutputSummary: () => "" } });
while (!coder.code_template || !coder.code_lint_template) await setTimeout(5);
const summary = await coder.generateCode({ getHistory: () => [] });
console.log(JSON.stringify({ prompts, summary, crafted: bot.crafted }));
