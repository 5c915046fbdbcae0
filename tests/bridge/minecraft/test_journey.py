"""From bare hands to smelted stone in a chest: a real bot runs what the gate admitted."""

import json

from click.testing import CliRunner

import psn_tools as psn
from psn_tools.cli.main import main
from tests.bridge.minecraft.servers import MODULES, VERSION
from tests.bridge.minecraft.stage import WOODS, Stage
from tests.libraries import library_of

PICKAXE = {"crafting_table": 1, "wooden_pickaxe": 1}
SPARE = {**PICKAXE, "oak_planks": 3, "stick": 2}
# fmt: off
STEPS = [
    ("chopWood", "await mineBlock(bot, 'oak_log', 3);", {"oak_log": 3}),
    ("sawPlanks", "await craftItem(bot, 'oak_planks', 3);", {"oak_planks": 12}),
    ("whittle", "await craftItem(bot, 'stick');", {"oak_planks": 10, "stick": 4}),
    ("buildTable", "await craftItem(bot, 'crafting_table');",
     {"oak_planks": 6, "stick": 4, "crafting_table": 1}),
    ("setDown", "await placeItem(bot, name, bot.entity.position.offset(0, 0, -2));", None),
    ("makePickaxe", "await setDown(bot); await craftItem(bot, 'wooden_pickaxe');", SPARE),
    ("quarry", "await mineBlock(bot, 'stone', 2);", {**SPARE, "cobblestone": 2}),
    ("bakeStone", "await smeltItem(bot, 'cobblestone', 'oak_planks');",
     {**SPARE, "oak_planks": 2, "cobblestone": 1, "stone": 1}),
    ("swapAtChest",
     """const { position } = bot.findBlock({ matching: (b) => b.name === 'chest', maxDistance: 32 })
       ?? bot.entity;
     await depositItemIntoChest(bot, position, { stone: 1, cobblestone: 1 });
     await getItemFromChest(bot, position, { apple: 2 });""",
     {**SPARE, "oak_planks": 2, "apple": 2}),
]
# fmt: on
CAMP = {**WOODS, (-3, 0, 3): "furnace", (-3, 0, 5): "chest"}


def test_gated_skills_play_from_logs_to_a_chest(server):
    with psn.Gate(library_of()) as gate, Stage(server) as stage:
        stage.set(blocks=CAMP, chest={"apple": 5})
        for name, body, inventory in STEPS:
            parameters = "bot" if inventory else "bot, name = 'crafting_table'"
            verdict = gate.check(f"```js\nasync function {name}({parameters}) {{ {body} }}\n```")
            assert verdict.accepted, verdict.feedback
            gate.accept(verdict)
            if inventory:
                run = stage.environment.run(gate.program, name)
                assert (run.status, run.chat, run.state.inventory) == ("ok", (), inventory), name


def test_the_command_runs_what_the_gate_admits_and_nothing_else(server, tmp_path):
    (tmp_path / "greet.js").write_text("async function greet(bot) { return bot.username; }")
    (tmp_path / "cheat.js").write_text("async function cheat(bot) { bot.chat('/time set day'); }")

    def run(skill):
        where = ["--env", "minecraft", "--server", server.address, "--game-version", VERSION]
        words = ["run", str(tmp_path), skill, *where, "--username", "guest", "--format", "json"]
        result = CliRunner().invoke(main, words, env={"PSN_NODE_MODULES": str(MODULES)})
        return result.exit_code, json.loads(result.stdout)

    status, report = run("greet")
    assert (status, report["status"], report["result"]) == (0, "ok", "guest")
    status, report = run("cheat")
    assert (status, report["trace"]) == (1, None)
    assert "server command" in report["refused"]
