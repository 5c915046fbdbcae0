"""Skills that return true on a real bot under Voyager. Each has the source that shows it."""

import json
from pathlib import Path

import pytest

from analyzer.library import HostSettings
from sandbox.world import Case, world_from_json
from tests.libraries import program_of

SCENES = json.loads(Path(__file__).with_name("scenes.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "scene", sorted(SCENES, key=lambda scene: scene["version"]), ids=lambda scene: scene["name"]
)
def test_it_is_true_in_the_sandbox(sandbox, scene):
    code = f"async function play(bot) {{\n{scene['code']}\n}}"
    program = program_of(play=code, host=HostSettings("voyager", scene["version"]))

    run = sandbox.run(program, "play", Case(world_from_json(scene["world"])))

    assert (run.status, run.error, run.result) == ("ok", None, True)
