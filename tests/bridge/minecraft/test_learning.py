"""The learning loop, with the symbolic model, on a real Mineflayer bot."""

from click.testing import CliRunner

from psn_tools.cli.main import main
from psn_tools.store.reading import read_run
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
