"""A tiny checkout in Mindcraft's layout, whose library is its own."""

from pathlib import Path

import pytest

import psn_tools
from analyzer.program import Program

SKILLS = """import * as mc from "../../utils/mcdata.js";
import * as world from "./world.js";

export function log(bot, message) {
    bot.output += message + "\\n";
}

export async function collectBlock(bot, kind, num=1) {
    /**
     * Digs some.
     * @param {MinecraftBot} bot, the bot.
     * @param {string} kind, what to dig.
     * @param {number} num, how many.
     * @returns {Promise<boolean>} whether it found enough.
     **/
    if (kind === "turf") kind = "grass_block";
    for (let i = 0; i < num && !bot.interrupt_code; i++) {
        const block = world.getNearestBlock(bot, kind);
        if (!block || bot.modes.isOn("cheat")) return false;
        await bot.collectBlock.collect(block);
    }
    log(bot, `Dug ${num}.`);
    return true;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} z
 */
export async function stare(bot, x, y, z) {
    await bot.lookAt(bot.blockAt(bot.entity.position.scaled(0).offset(x, y, z)).position);
}

export async function greet(bot, username) {
    await bot.lookAt(bot.players[username].entity.position);
}

export async function tillAndSow(bot, x, y, z) {
    return bot.blockAt(bot.entity.position.scaled(0).offset(x, y, z)).name === "grass_block";
}

export async function craftRecipe(bot, itemName) {
    if (!mc.getItemCraftingRecipes(itemName)) await placeBlock(bot, "crafting_table");
}

async function placeBlock(bot, name) {
    await bot.equip(bot.inventory.findInventoryItem(name), "hand");
}
"""
WORLD = """import * as mc from "../../utils/mcdata.js";

export function getNearestBlock(bot, name) {
    /** @returns {Block} */
    const found = bot.findBlock({ matching: mc.getBlockId(name) });
    if (found) return found;
}

/**
 * @param {number} x, relative to the bot.
 * @param {number} y, relative too.
 */
export function near(bot, x, y) {
    return bot.blockAt(bot.entity.position.offset(x, y, 0));
}

export function getInventoryCounts(bot) {
    const counts = {};
    for (const item of bot.inventory.items()) {
        counts[item.name] ??= 0;
        counts[item.name] += item.count;
    }
    return counts;
}
"""
MCDATA = """import minecraftData from "minecraft-data";
import { createBot } from "mineflayer";
let data = null;
export function initBot(username) {
    const made = createBot({ username });
    made.once("login", () => { data = minecraftData(made.version); });
    return made;
}
export function getBlockId(name) { return data.blocksByName[name]?.id; }
export function getItemCraftingRecipes(name) { return data.recipes[data.itemsByName[name].id]; }
"""
CHECK = ' if(bot.interrupt_code) {log(bot, "Code interrupted.");return;}'
CODER = f"""export function stage(code, makeCompartment, skills, world, Vec3, memory) {{
    code = code.replaceAll('console.log(', 'log(bot,');
    code = code.replaceAll('log("', 'log(bot,"');
    code = code.replaceAll(';\\n', ';{CHECK}\\n');
    return makeCompartment({{ skills, log: skills.log, world, Vec3, memory }}).evaluate(code);
}}
"""
DIG = 'await skills.collectBlock(bot, "turf", 2);'
STORED = "mc/bots/andy/action-code/3.js"


def stored(*lines):
    body = "".join(f"    {line}\n" for line in lines)
    return f"(async (bot) => {{\n\n{body}\nlog(bot, 'Code finished.');\n\n}})"


def checkout(root, skills=SKILLS):
    return {
        f"{root}/settings.js": 'export default {\n  "minecraft_version": "1.20.4",\n};\n',
        f"{root}/src/agent/library/skills.js": skills,
        f"{root}/src/agent/library/world.js": WORLD,
        f"{root}/src/agent/coder.js": CODER,
        f"{root}/src/utils/mcdata.js": MCDATA,
        f"{root}/bots/execTemplate.js": "(async (bot) => {\n/* CODE HERE */\nlog(bot, 1);\n})",
        f"{root}/bots/andy/action-code/3.js": stored(DIG + CHECK, 'log(bot,"done");'),
    }


@pytest.fixture(autouse=True)
def project(write):
    write(checkout("mc"))


def test_a_checkout_is_detected_with_its_version_and_has_no_finding(psn):
    result = psn("lint", "mc")
    assert result.exit_code == 0
    assert "The host is mindcraft" in result.stdout
    assert "1.20.4 (named in settings.js)" in result.stdout


def test_contracts_come_from_jsdoc_and_from_use():
    primitives = Program(psn_tools.load("mc")).host.primitives
    assert str(primitives["skills.collectBlock"].type) == (
        '(bot: Bot, kind: BlockName | "turf", num: number = 1) => Promise<boolean>'
    )
    assert primitives["skills.collectBlock"].verb == "mines"
    assert str(primitives["skills.stare"].type).startswith("(bot: Bot, x: number, y: number")
    assert str(primitives["world.getNearestBlock"].type).endswith("BlockName) => Block | null")


@pytest.mark.parametrize(
    ("body", "rule"),
    [
        (f'console.log("a", 1);\nlog("b");\nmemory.add(1);\n{DIG}', None),
        (
            "await skills.craftRecipe(bot, 'crafting_table');\n"
            "await skills.craftRecipe(bot, 'chest');",
            None,
        ),
        (f"if ((world.getInventoryCounts(bot).dirt ?? 0) < 2) {DIG}", None),
        (f"if (world.getInventoryCounts(bot).dirt < 2) {DIG}", "unchecked-null"),
        (f"if (world.getInventoryCounts(bot).drit > 2) {DIG}", "unknown-name"),
        (
            "if ((await skills.collectBlock(bot, 'dirt', 4)) >= 4) log(bot, 1);",
            "impossible-comparison",
        ),
        ("if (await skills.greet(bot, 'ann')) log(bot, 1);", "void-result"),
        (
            "const p = bot.entity.position;\nlog(bot, world.near(bot, p.x, p.y - 1));",
            "out-of-range",
        ),
        ("log(bot, world.near(bot, 0, -1));", None),
        ("log('b');", "missing-argument"),
        ("console.error(1);", "unknown-member"),
        ("setTimeout(() => {}, 1);", "undefined-name"),
        ("await skills.placeBlock(bot, 'dirt');", "unknown-member"),
        ("await skills.collectBlock(bot, 'truf');", "unknown-name"),
        ("skills.collectBlock(bot, 'dirt');", "unawaited-action"),
        (f"if (bot.food) {DIG}\nelse {DIG}", "syntax-error"),
        (f"for (let i = 0;\ni < 2; i++) {DIG}", "syntax-error"),
        (f"async function main() {{ {DIG} }}", "uncalled-function"),
    ],
)
def test_a_bare_body_is_linted_as_the_coder_stages_it(found, body, rule):
    findings = found("-", "--host", "mindcraft", "--helpers", "mc", stdin=body)
    assert [each[0] for each in findings] == [rule] * bool(rule)


def test_a_body_without_a_checkout_names_the_flag(psn):
    result = psn("lint", "-", stdin="await skills.anything(bot);")
    assert result.exit_code == 0
    assert "--helpers CHECKOUT" in result.stderr


def test_a_stored_body_has_the_models_positions_and_is_fixed_in_its_form(write, report, psn):
    write({STORED: stored(DIG + CHECK, DIG.removeprefix("await ") + CHECK, "log(bot, 1);")})
    (finding,) = report("lint", STORED)["findings"]
    assert (finding["skill"], finding["line"], finding["column"]) == ("3", 2, 1)
    assert (finding["location"]["line"], finding["location"]["column"]) == (4, 5)
    psn("lint", STORED, "--fix")
    assert Path(STORED).read_text() == stored(DIG + CHECK, DIG + CHECK, "log(bot, 1);")


def test_the_graph_leads_from_a_body_into_the_library(report):
    (body,) = (each for each in report("graph", "mc")["skills"] if each["name"] == "3")
    assert body["calls"] == ["log", "collectBlock"]
    assert body["primitives"] == ["log", "skills.collectBlock"]


def test_the_checkouts_own_modules_run(report):
    assert report("run", "mc", "3")["inventory"] == {"dirt": 2}
    assert report("run", "mc", "collectBlock", "--args", '["turf"]')["inventory"] == {"dirt": 1}


def test_a_body_has_no_timers_when_it_runs(write, report):
    write({"mc/nap.js": "await new Promise((resolve) => setTimeout(resolve, 1));"})
    assert report("run", "mc", "nap")["status"] == "error"


def test_a_body_is_judged_by_its_name(write, report):
    write({"mc/a/mine_2_dirt.js": DIG, "mc/a/mine_5_dirt.js": DIG})
    assert [each["verdict"] for each in report("test", "mc/a")["skills"]] == ["works", "fails"]


def test_the_same_body_differs_on_another_library(write, report):
    write(checkout("fork", SKILLS.replace("i < num", "i <= num")))
    (compared,) = report("compare", "mc/bots", "fork/bots")["skills"]
    assert compared["verdict"] == "different"


def test_the_gate_judges_bodies_where_they_were_meant_to_run():
    till = "const p = bot.entity.position;\nawait skills.tillAndSow(bot, p.x + 1, {}, p.z);"
    bodies = {
        till.format("p.y - 1"): None,
        till.format("p.y"): "misaimed",
        "await skills.stare(bot, 900, 70, -400);\nawait skills.greet(bot, 'ann');": None,
        "log(bot, 1);\nawait bot.lookAt(world.getNearestBlock(bot, 'clay').position);": "may-crash",
        "while (!(await skills.collectBlock(bot, 'clay'))) {\n  log(bot, 1);\n}": "may-freeze",
    }
    with psn_tools.Gate(psn_tools.load("mc")) as gate:
        for body, rule in bodies.items():
            verdict = gate.check(f"Here:\n```javascript\n{body}\n```")
            assert [each.rule for each in verdict.findings] == [rule] * bool(rule)
            assert rule != "may-crash" or verdict.findings[0].line == 2
        assert gate.check("await skills.greet(bot, 'ann');", world=psn_tools.World()).accepted


def test_the_gate_stores_a_body_and_edits_a_function_of_the_library(psn):
    assert psn("gate", "mc", "-", "--apply", stdin=f"```js\n{DIG}\n```").exit_code == 0
    assert Path("mc/bots/psn/action-code/reply.js").read_text() == stored(DIG)
    old = 'export function log(bot, message) {\n    bot.output += message + "\\n";\n}'
    new = old.replace("message +", '"> " + message +')
    assert psn("gate", "mc", "-", "--apply", stdin=new).exit_code == 0
    assert Path("mc/src/agent/library/skills.js").read_text() == SKILLS.replace(old, new)


def test_an_unknown_export_is_no_body(report):
    verdict = report("gate", "mc", "-", stdin=f"export async function main(bot) {{ {DIG} }}")
    assert [each["rule"] for each in verdict["findings"]] == ["syntax-error"]
