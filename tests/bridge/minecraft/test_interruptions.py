"""Whatever ends a run from outside has a type of its own, and the next run works."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.bridge.minecraft.servers import Squid
from tests.bridge.minecraft.stage import Stage, wait_until

BLOCK = "/^(a+)+$/.test('a'.repeat(60) + '!');"


@pytest.fixture(scope="module")
def squid():
    with Squid() as started:
        yield started


@pytest.fixture(scope="module")
def own_stage(squid):
    with Stage(squid, time_limit=90) as stage:
        yield stage


def run_until(stage, interrupt):
    stage.set({"oak_log": 1})
    with ThreadPoolExecutor() as pool:
        running = pool.submit(stage.play, "bot.chat('under way'); await new Promise(() => {});")
        wait_until(lambda: stage.server.heard(stage.player) == "under way")
        interrupt()
        return running.result()


def assert_works(stage):
    stage.set({"oak_log": 1})
    run = stage.play("await craftItem(bot, 'oak_planks');")
    assert (run.status, run.state.inventory) == ("ok", {"oak_planks": 4})


@pytest.mark.parametrize(
    ("command", "interruption", "message"),
    [
        ("kick {} Be gone", "kicked", "the bot was kicked: Be gone"),
        ("kill {}", "died", "the bot died"),
    ],
)
def test_a_kick_or_a_death(own_stage, squid, command, interruption, message):
    run = run_until(own_stage, lambda: squid.command(command.format(own_stage.player)))

    assert (run.status, run.interruption, run.error.message) == ("error", interruption, message)
    assert [call.name for call in run.trace.walk()] == ["play", "bot.chat"]
    assert_works(own_stage)


def test_the_node_process_is_killed(own_stage):
    run = run_until(own_stage, lambda: os.kill(own_stage.environment.pid, signal.SIGKILL))

    assert (run.status, run.interruption) == ("error", "crashed")
    assert run.state.inventory == {"oak_log": 1}
    assert_works(own_stage)


def test_the_server_is_killed(own_stage, squid):
    run = run_until(own_stage, squid.kill)

    assert (run.status, run.interruption) == ("error", "disconnected")
    with ThreadPoolExecutor() as pool:
        # The next run begins while the server is still down.
        next_run = pool.submit(own_stage.play, "return bot.health;")
        squid.start()
        assert next_run.result().result == 20
    assert_works(own_stage)


def test_a_kick_between_runs_is_not_held_against_the_next(own_stage, squid):
    own_stage.set()
    squid.command(f"kick {own_stage.player} Idle")
    pid = own_stage.environment.pid
    wait_until(lambda: own_stage.environment.observe() and own_stage.environment.pid != pid)
    assert_works(own_stage)


def test_a_server_that_lags_costs_no_drops(own_stage, squid):
    own_stage.set(blocks={(3, 0, 0): "dirt"})
    dig = """const block = bot.blockAt(bot.entity.position.offset(3, 0, 0));
        bot.chat('under way'); await bot.collectBlock.collect(block);"""
    with ThreadPoolExecutor() as pool:
        running = pool.submit(own_stage.play, dig)
        wait_until(lambda: squid.heard(own_stage.player) == "under way")
        with squid.frozen():
            time.sleep(3)
        assert running.result().state.inventory == {"dirt": 1}


def test_a_skill_that_blocks_the_process_is_stopped(squid, monkeypatch):
    with Stage(squid) as stage:
        stage.environment.observe()
        monkeypatch.setattr(stage.environment._process, "_silence_seconds", 1)

        run = stage.play(BLOCK)

        assert (run.status, run.interruption) == ("limit", None)
        assert_works(stage)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_blocked_process_does_not_outlive_its_parent(squid):
    script = f"""if True:
        from tests.bridge.minecraft.servers import Server
        from tests.bridge.minecraft.stage import Stage
        stage = Stage(Server(port={squid.port}), player="orphan")
        stage.environment.observe()
        print(stage.environment.pid, flush=True)
        stage.play("bot.chat('under way'); await bot.waitForTicks(1); {BLOCK}")
    """
    root = Path(__file__).parents[3]
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=root, stdout=subprocess.PIPE
    ) as parent:
        node = Path("/proc", parent.stdout.readline().decode().strip(), "cmdline")
        wait_until(lambda: squid.heard("orphan") == "under way")
        parent.kill()
    wait_until(lambda: not node.exists() or not node.read_bytes())
