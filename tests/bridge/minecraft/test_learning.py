"""The learning loop, with the symbolic model, on a real Mineflayer bot."""

from click.testing import CliRunner

from psn_tools.agent.store.reading import read_run
from psn_tools.cli.main import main
from tests.bridge.minecraft.servers import MODULES, VERSION
from tests.bridge.minecraft.stage import WOODS, Stage


def test_the_loop_reaches_a_wooden_pickaxe(server, tmp_path):
    with Stage(server, "psn") as stage:
        stage.set(blocks=WOODS)
    where = ["--env", "minecraft", "--server", server.address, "--username", stage.player]
    words = ["learn", str(tmp_path), "--model", "symbolic", "--game-version", VERSION, *where]
    for iterations in range(5, 9):
        asked = [*words, "--iterations", str(iterations)]
        result = CliRunner().invoke(main, asked, env={"PSN_NODE_MODULES": str(MODULES)})
        assert result.exit_code == 0, result.output
        if "wooden_pickaxe" in read_run(tmp_path).iterations[-1].milestones:
            break
    with stage:
        assert stage.environment.observe().inventory["wooden_pickaxe"] == 1


def test_a_starting_skill_that_the_gate_refuses_is_kept_from_the_bot(server, tmp_path):
    (library := tmp_path / "library").mkdir()
    (library / "fly.js").write_text("async function fly(bot) { await bot.levitate(); }")
    (library / "tour.js").write_text("async function tour(bot) { await fly(bot); }")
    (library / "rest.js").write_text("async function rest(bot) { await bot.waitForTicks(1); }")
    words = ["learn", str(tmp_path / "run"), "--model", "symbolic", "--from", str(library)]
    words += ["--env", "minecraft", "--server", server.address, "--iterations", "0"]
    result = CliRunner().invoke(main, words, env={"PSN_NODE_MODULES": str(MODULES)})
    assert result.exit_code == 0, result.output
    assert list(read_run(tmp_path / "run").library.skills) == ["rest"]
