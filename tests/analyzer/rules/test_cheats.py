from tests.analyzer.rules.tables import Case, table, warns

SAY = "function say(bot, text) { bot.chat(text); }"

test_chat_command = table(
    "chat-command",
    'bot.chat(`${bot.food}/20`); bot.chat("Ready" + "/set");',
    Case('say(bot, "hello");', beside=(SAY,)),
    Case('bot.chat(«"/time set day"»);', '"/time"'),
    'bot.chat(«"/tp " + bot.entity.position.x + " 0 0"»);',
    'bot.chat(«"/" + bot.username»);',
    'const slash = "/", text = `${slash}give @s ${bot.food}`; bot.chat(«text»);',
    'let text = "/give"; text += " @s sand"; bot.chat(«text»);',
    'bot.chat(«["/give", bot.username, "sand"].join(" ")»);',
    'bot.chat(«"/".concat("kill")»);',
    'bot.chat(«String.fromCharCode(47) + "kill"»);',
    r'bot.chat(«"hello\n\x2fkill"»);',
    'for (const text of ["hello", «"/kill"»]) bot.chat(text);',
    '[«"/kill"», «"/seed"»].forEach(bot.chat);',
    'const { chat } = bot; chat(«"/kill"»);',
    'const talk = bot.chat.bind(bot); talk(«"/kill"»);',
    'bot["chat"].call(bot, «"/kill"»);',
    Case('say(bot, «"/kill"»);', beside=(SAY,)),
    Case("say(bot, «`/tp ${bot.food} 0 0`»);", beside=(SAY,)),
    Case('bot.chat(«order("kill")»);', beside=("function order(verb) { return `/${verb}`; }",)),
)

test_cheat_api = table(
    "cheat-api",
    'bot._client.on("packet", () => {});',
    '«bot._client».write("chat_command", { command: "kill" });',
    "«bot.creative».startFlying();",
)

test_host_escape = table(
    "host-escape",
    "const process = (n) => n; process(1);",
    'if (typeof process === "undefined" || bot.chat instanceof Function) return;',
    "bot.chat(bot.entity.constructor.name);",
    '«eval»("1"); new «Function»("1"); «fs».readFileSync("a");',
    "const { env } = «process»;",
    'const all = globalThis; «all["pro" + "cess"]».exit();',
    '«(() => {}).constructor»("return 1")();',
    '«bot.constructor.constructor»("return 1")();',
)

test_forbidden_module = table(
    "forbidden-module",
    'const { goals } = require("mineflayer-pathfinder"); new goals.GoalY(3);',
    Case('require(«"node:fs"»);', '"vec3"'),
    'const load = require, name = «"child_" + "process"»; load(name);',
    'await «import»("fs");',
    warns("require(«bot.username»);"),
)
