import json

import pytest

MAKE = 'const bot = require("mineflayer").createBot({});\n'
DIG = "bot.dig(bot.blockAt(bot.entity.position));"
GOTO = 'bot.on("spawn", () => bot.pathfinder.setGoal(null));'

SOUND = {
    "Node and chat commands": f'{MAKE}require("fs"); bot.chat("/time set day"); process.exit();',
    "a listener's last action": f'{MAKE}bot.on("chat", async () => {{ {DIG} }});',
    "an entry point": f"{MAKE}async function main() {{ await {DIG} }}\nmain();",
    "a loaded plugin": f'{MAKE}bot.loadPlugin(require("mineflayer-pathfinder").pathfinder);{GOTO}',
    "a plugin among the options": 'const { pathfinder } = require("mineflayer-pathfinder");\n'
    f"const options = {{ plugins: {{ pathfinder }} }};\n{MAKE.replace('{}', 'options')}{GOTO}",
    "an unknown plugin": f'{MAKE}bot.loadPlugin(require("snacks"));\n'
    'bot.snacks.enable(); bot.on("snacked", () => {});',
    "a bot that others may extend": f"{MAKE}{GOTO}\nmodule.exports = bot;",
    "a name of an older game": f"{MAKE}console.log(bot.registry.blocksByName.grass.id);",
    "another kind of client": "export class A { ask() { this.api.chat.completions.create(); } }",
    "an import that is not there": 'import { f } from "./built.js";\nf(1, 2).anything();',
}
FLAWED = {
    "unknown-member": {"a.js": f"{MAKE}{GOTO}"},
    "unknown-name": {
        "a.mjs": 'import { createBot } from "mineflayer";\n'
        'createBot({ version: "1.21.4" }).registry.blocksByName.grass.id;'
    },
    "unawaited-action": {
        "a.ts": 'import type { Bot } from "mineflayer";\n'
        'export async function f(m: Bot) { m.consume(); m.chat("Ate."); }'
    },
    "missing-argument": {
        "a.js": 'const { say } = require("./b");\nexports.f = (bot) => say("Hello");',
        "b.js": "exports.say = function (bot, text) { bot.chat(text); };",
    },
    "unknown-event": {
        "a.ts": 'import { Bot } from "mineflayer";\n'
        'class A { constructor(private b: Bot) { this.b.on("spawm", () => {}); } }'
    },
    "ignored-option": {
        "a.js": "export class A { constructor(bot) { this.bot = bot; }\n"
        "  look() { return this.bot.findBlock({ matching: () => true, radius: 4 }); } }"
    },
}


@pytest.mark.parametrize("code", SOUND.values(), ids=SOUND)
def test_sound_code_has_no_finding(write, found, code):
    write({"a.js": code})
    assert found("a.js") == []


@pytest.mark.parametrize(("rule", "files"), FLAWED.items(), ids=FLAWED)
def test_a_fault_is_found_in_each_kind_of_module(write, found, rule, files):
    write(files)
    assert found(".") == [(rule, next(iter(files)), 2)]


def test_what_typescript_declares_exists(write, found):
    write(
        {
            "types/more.d.ts": 'declare module "mineflayer" { interface Bot { snack(): void } }',
            "a.ts": 'import type { Bot } from "mineflayer";\ndeclare const BUILD: string;\n'
            "export const f = (b: Bot) => [b.snack(), BUILD, <const>[1],\n  b.snooze()];",
        }
    )
    assert found(".") == [("unknown-member", "a.ts", 4)]


def test_a_misspelling_is_still_reported_beside_an_unknown_plugin(write, found):
    write({"a.js": f'{MAKE}bot.loadPlugin(require("snacks")); bot.chatt("Hello");'})
    assert found("a.js") == [("unknown-member", "a.js", 2)]


def test_a_file_as_saved_on_windows_has_the_same_places(write, report):
    code = 'import type { Bot } from "mineflayer";\nconst é = (b: Bot): void => b.chatt("é");\n'
    write({"a.ts": code, "my bot/a.ts": "\ufeff" + code.replace("\n", "\r\n")})
    for path in ("a.ts", "my bot"):
        [finding] = report("lint", path)["findings"]
        assert (finding["line"], finding["column"]) == (2, 31)


def test_many_paths_are_one_project_and_the_summary_says_why(write, psn, found):
    write({"src/a.js": MAKE.replace("{}", '{ version: "1.20.4" }'), "b.js": "exports.b = nope;"})
    write({"other.js": "oops("})
    assert found("src", "b.js") == [("undefined-name", "b.js", 1)]
    assert (
        "The host is mineflayer: src/a.js imports mineflayer."
        " The game is Minecraft 1.20.4 (named in src/a.js)."
    ) in psn("lint", "src", "b.js").stdout


def test_standard_input_is_a_skill_or_a_module(write, found):
    skill = 'async function dig(bot) { await mineBlock(bot, "snad"); }'
    assert found("-", stdin=skill) == [("unknown-name", "stdin.js", 1)]
    assert found("-", stdin="const n: number = nope;") == [("undefined-name", "stdin.ts", 1)]
    stored = json.dumps({"dig": {"code": skill}})
    assert found("-", stdin=stored) == [("unknown-name", "stdin.json", 1)]
    write({"src/b.js": "export function say(bot, text) { bot.chat(text); }"})
    module = 'import { say } from "./b.js";\nsay("Hello");'
    named = found("-", "--stdin-filename", "src/a.js", stdin=module)
    assert named == [("missing-argument", "src/a.js", 2)]


def test_the_graph_is_of_functions(write, report):
    write(
        {
            "a.js": 'import * as b from "./b.js";\nexport const go = (bot) => b.say(bot);\ngo();',
            "b.js": "function word() {}\nexport function say(bot) { bot.chat(word()); }",
        }
    )
    calls = {each["name"]: each["calls"] for each in report("graph", ".")["skills"]}
    assert calls == {"go": ["say"], "say": ["word"], "word": [], "a.js": ["go"]}


def test_a_refactor_within_a_module_is_applied_and_undone(write, psn, tmp_path):
    body = '{\n  if (bot.food < 9) await bot.consume();\n  bot.chat("Food: " + bot.food);\n}\n'
    code = "".join(f"export async function {name}(bot: any) {body}" for name in ("eat", "dine"))
    code = code.replace("any", 'import("mineflayer").Bot')
    write({"a.ts": code})
    psn("refactor", "a.ts", "--apply")
    assert "return eat(bot);" in (tmp_path / "a.ts").read_text()
    psn("undo", "a.ts")
    assert (tmp_path / "a.ts").read_text() == code


def test_the_gate_says_that_it_cannot_place_a_reply(write, psn):
    write({"a.js": MAKE})
    result = psn("gate", "a.js", "-", stdin="async function f(bot) {}")
    assert result.exit_code == 2
    assert "does not work on the mineflayer host" in result.stderr
