"""Skills that return true on a real bot under Voyager. Each has the source that shows it."""

import json
from pathlib import Path

import pytest

from analyzer.library import HostSettings
from sandbox.differential.compare import compare
from sandbox.world import Case, world_from_json
from tests.libraries import program_of
from tests.sandbox.playing import skill_of

SCENES = json.loads(Path(__file__).with_name("scenes.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "scene", sorted(SCENES, key=lambda scene: scene["version"]), ids=lambda scene: scene["name"]
)
def test_it_is_true_in_the_sandbox(sandbox, scene):
    code = f"async function play(bot) {{\n{scene['code']}\n}}"
    program = program_of(play=code, host=HostSettings("voyager", scene["version"]))

    run = sandbox.run(program, "play", Case(world_from_json(scene["world"])))

    assert (run.status, run.error, run.result) == ("ok", None, True)


def test_a_comparison_lets_time_move_though_voyager_stops_it(sandbox):
    start = "const before = bot.time.timeOfDay; await bot.waitForTicks(40);"
    old = skill_of(f"{start} return bot.time.timeOfDay - before === 40;")
    new = skill_of(f"{start} return bot.time.timeOfDay - before === 40 && null;")

    (result,) = compare(sandbox, old, new, ["play"])

    assert result.counterexample.case.world.details["daylightCycle"] is True
