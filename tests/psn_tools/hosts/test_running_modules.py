import pytest

import psn_tools
from analyzer.library import HostSettings, Library, Skill

RUNS = {
    "live bindings and a cycle": {
        "a.js": 'import { n, bump } from "./b.js";\nexport function two() { return 2; }\n'
        "export async function go(bot) { bump(); return n; }",
        "b.js": 'import { two } from "./a.js";\nexport let n = await two();\n'
        "export const bump = () => { n += 1; };",
    },
    "defaults, namespaces and re-exports": {
        "a.js": 'import one, * as all from "./b.js";\n'
        "export const go = (bot) => one() + all.uno + all.other;",
        "b.js": 'export default function () { return 1; }\nexport * from "./c.js";\n'
        'export { uno as other } from "./c.js";',
        "c.js": "export const uno = 1;",
    },
    "CommonJS, with a package that is only named": {
        "a.js": 'const { createBot } = require("mineflayer");\nconst b = require("./b");\n'
        "module.exports = { one: 1, go(bot) { return this.one + b.two; } };",
        "b.js": "exports.two = 2;",
    },
    "TypeScript": {
        "a.ts": 'import type { Bot } from "mineflayer";\nimport { Box } from "./b.js";\n'
        'import { Vec3 } from "vec3";\nenum Size { Small = 1, Large }\n'
        "export async function go(player: Bot): Promise<number> {\n"
        "  return new Box<number>(Size.Large).size + new Vec3(1, 0, 0).x + player.health - 20;\n}",
        "b.ts": "export class Box<T> { constructor(public size: T) {} }",
    },
}


def library(files):
    skills = (
        Skill(name, code, form="typescript" if name.endswith(".ts") else "module")
        for name, code in files.items()
    )
    return Library.of(skills, HostSettings("mineflayer"))


@pytest.mark.parametrize("files", RUNS.values(), ids=RUNS)
def test_an_exported_function_runs_with_what_it_imports(files):
    ran = psn_tools.run(library(files), "go")
    assert (ran.status, ran.error, ran.result) == ("ok", None, 3)


def test_a_package_that_is_not_modelled_makes_the_run_unsupported_even_if_caught():
    code = 'import fs from "fs";\nexport function go(bot) { try { fs.statSync("x"); } catch {} }'
    ran = psn_tools.run(library({"a.js": code}), "go")
    assert (ran.status, ran.unsupported) == ("unsupported", ("the module fs",))


def test_a_crash_is_placed_in_the_imported_file_and_only_takers_of_the_bot_are_tested():
    files = {
        "a.js": 'import { held } from "./b.js";\nexport function go(bot) { return held([]); }',
        "b.js": "\nexport function held(items) { return items[0].name; }",
    }
    [tested] = psn_tools.test(library(files), worlds=5)
    assert (tested.name, tested.coverage) == ("go", 1)
    assert [(crash.error.skill, crash.error.line) for crash in tested.crashes] == [("b.js", 2)]


def test_compare_follows_each_version_into_its_own_imports(write, report):
    main = 'import { word } from "./word.js";\nexport function greet(bot) { bot.chat(word); }'
    for version in ("old", "new"):
        write({f"{version}/a.js": main, f"{version}/word.js": f'export const word = "{version}";'})
    [result] = report("compare", "old/a.js", "new/a.js")["skills"]
    assert (result["name"], result["verdict"]) == ("greet", "different")


def test_compare_keeps_functions_apart_and_passes_no_change_that_it_cannot_reach():
    def version(word):
        functions = f'export function a(bot) {{ bot.chat("{word}"); }}\nexport function b(bot) {{}}'
        return library({"lib.js": functions, "main.js": f'console.log("{word}");'})

    verdicts = {each.name: each.verdict for each in psn_tools.compare(version("x"), version("y"))}
    assert verdicts == {"a": "different", "b": "equivalent", "main.js": "inconclusive"}
