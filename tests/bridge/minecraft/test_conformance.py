"""The same skills from the same start, in the sandbox and on the real bot."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import Empty, SimpleQueue

import pytest

from sandbox.sandbox import Sandbox
from tests.bridge.minecraft.conformance import comparing
from tests.bridge.minecraft.conformance.comparing import first_difference
from tests.bridge.minecraft.conformance.programs import contracts, generate
from tests.bridge.minecraft.stage import Stage
from tests.sandbox.primitive_scenes import SCENES

# A real bot mostly waits, so several play at once.
BOTS = {"voyager": 3, "psn": 1}


def play(server, host, waiting):
    runs = {}
    with Stage(server, host, time_limit=240) as stage:
        while True:
            try:
                scene = waiting.get_nowait()
            except Empty:
                return runs
            stage.set(scene.has, scene.blocks, scene.chest, scene.mobs)
            runs[str(scene)] = stage.environment.run(scene.program(), "play")


def play_all(server):
    waiting = {host: SimpleQueue() for host in BOTS}
    for scene in SCENES:
        waiting[scene.host].put(scene)
    hosts = [host for host, bots in BOTS.items() for _ in range(bots)]
    with ThreadPoolExecutor(len(hosts)) as pool:
        shares = pool.map(lambda host: play(server, host, waiting[host]), hosts)
        return {title: run for share in shares for title, run in share.items()}


def summary(scene, run):
    return {
        "status": run.status,
        "inventory": scene.certain(run.trace.after.inventory),
        "handed back": {name: run.state.inventory.get(name) for name in scene.handed_back},
        "result": run.result,
        "error": run.error and (run.error.name, run.error.line, run.error.crash),
        "messages": len(run.chat),
        "calls": [(call.name, call.kind, call.error is None) for call in run.trace.walk()],
    }


def test_the_real_bot_agrees_with_the_sandbox(server, subtests):
    real = play_all(server)

    assert len(real) == len(SCENES)
    with Sandbox() as sandbox:
        for scene in SCENES:
            with subtests.test(str(scene)):
                simulated = sandbox.run(scene.program(), "play", scene.case())
                run = real[str(scene)]
                assert summary(scene, run) == summary(scene, simulated), (run.error, run.chat)


@pytest.mark.parametrize("of_voyager", [False, True])
def test_generated_programs_agree(of_voyager):
    projects = os.environ.get("PSN_PROJECTS")
    if of_voyager and not projects:
        pytest.skip("PSN_PROJECTS names no folder with a checkout of Voyager")
    voyager = Path(projects, "Voyager") if of_voyager else None
    with Sandbox() as sandbox:
        calls = contracts(sandbox, of_the_host=of_voyager)
        programs = [generate(seed, calls) for seed in range(8 if of_voyager else 16)]
        differences = [
            first_difference(program, comparing.simulate(sandbox, program), log, of_voyager)
            for program, log in zip(programs, comparing.play(programs, voyager), strict=True)
        ]
    assert differences == [None] * len(programs)
